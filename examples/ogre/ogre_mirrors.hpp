// Planned mirrors for OGRE 1.12. Copy this file; it needs only OGRE and mirrorcam.
#pragma once

#include <mirrorcam/mirrorcam.hpp>

#include <Ogre.h>
#include <glm/gtc/type_ptr.hpp>

#include <list>
#include <map>
#include <numeric>

/// Call update() in every frame, after everything has moved and before the camera's viewport is drawn. It holds a
/// planner, so keep it on the heap, and destroy it before its camera and its entities.
class OgreMirrors : Ogre::SceneManager::Listener {
public:
    mirrorcam::Budget budget{16, 2, {2048, 2048}}; ///< Its `targets` must stay `atlas`.
    std::vector<mirrorcam::Occluder<float>> walls; ///< Beside the entities of add_wall.

    explicit OgreMirrors(Ogre::Camera& camera)
        : camera_(camera), scene_(*camera.getSceneManager()), behind_(*scene_.createCamera(unique_name())) {
        behind_.setCullingFrustum(&culler_);
        node_.attachObject(&behind_);
        scene_.addListener(this);
    }
    OgreMirrors(const OgreMirrors&) = delete;
    OgreMirrors& operator=(const OgreMirrors&) = delete;
    ~OgreMirrors() override {
        scene_.removeListener(this);
        while (!parts_.empty()) remove(*parts_.front().sub_entity->getParent());
        drop_layers();
        scene_.destroyCamera(&behind_);
    }

    /// Makes a mirror of each pane of a sub-entity, or says why it has none. The reflection is blended over its
    /// material, which is all that shows when the budget has run out. With CULL_NONE it has two sides.
    mirrorcam::Outcome add(Ogre::Entity& entity, float reflectance = 1, std::size_t part = 0) {
        if (part >= entity.getNumSubEntities() || is_glass(entity.getSubEntity(part)))
            return mirrorcam::Outcome::invalid_argument;
        const Shape mesh = shape_of(*entity.getSubEntity(part)->getSubMesh());
        Part added;
        added.sub_entity = entity.getSubEntity(part);
        added.reflectance = reflectance;
        const Mirror only = Mirror::from_mesh(glm::mat4(1), mesh.positions, mesh.indices);
        if (only.outcome() == mirrorcam::Outcome::ok)
            added.panes.emplace_back().local = only;
        else
            split(added, mesh);
        if (added.panes.empty()) return only.outcome();

        for (Pane& pane : added.panes) pane.id = added_++;
        wall_parts_.remove_if([&](const WallPart& wall) { return wall.sub_entity == added.sub_entity; });
        silver(parts_.emplace_back(std::move(added)));
        return mirrorcam::Outcome::ok;
    }

    /// Lets the entity hide mirrors, with those of its sub-entities that are drawn opaque and are not glass. Each mesh
    /// is read once, however many entities share it, so an animated one is refused.
    mirrorcam::Outcome add_wall(Ogre::Entity& entity) {
        if (entity.hasSkeleton() || entity.hasVertexAnimation()) return mirrorcam::Outcome::invalid_argument;
        for (Ogre::SubEntity* sub_entity : entity.getSubEntities()) {
            const Ogre::SubMesh* key = sub_entity->getSubMesh();
            std::shared_ptr<const OccluderMesh> mesh = wall_meshes_[key].lock();
            if (!mesh) {
                const Shape shape = shape_of(*key);
                wall_meshes_[key] = mesh = std::make_shared<const OccluderMesh>(shape.positions, shape.indices);
            }
            if (mesh->outcome() != mirrorcam::Outcome::ok) return mesh->outcome();
            if (!is_glass(sub_entity)) wall_parts_.push_back({sub_entity, mesh});
        }
        return mirrorcam::Outcome::ok;
    }

    /// Forgets a mirror or a wall, and gives the entity its own materials back. Call it before you destroy one.
    void remove(const Ogre::Entity& entity) {
        wall_parts_.remove_if([&](const WallPart& wall) { return wall.sub_entity->getParent() == &entity; });
        const auto is_its = [&](const Piece* piece) { return piece->sub_entity.getParent() == &entity; };
        queued_.erase(std::remove_if(queued_.begin(), queued_.end(), is_its), queued_.end());
        parts_.remove_if([&](const Part& part) {
            if (part.sub_entity->getParent() != &entity) return false;
            if (part.sub_entity->getMaterial() == part.copy) part.sub_entity->setMaterial(part.original);
            drop_materials(part);
            return true;
        });
    }

    /// After a cut, so that nothing fades.
    void reset() { planner_.reset(); }

    /// Plans the frame and draws its mirror passes. If there is no plan, every mirror shows its own material.
    const mirrorcam::Result<mirrorcam::FramePlan<float>>& update() {
        settle();
        gather();
        gather_walls();
        const auto& plan = planner_.plan(eye(), mirrors_, occluders_, budget);
        queued_.clear();
        for (const Part& part : parts_)
            for (const Pane& pane : part.panes) blend(pane, {}, 0);
        if (!plan) return plan;

        make_layers();
        for (std::size_t index = 0; index < plan->size(); ++index) {
            show_all(*plan, index);
            const std::vector<Ogre::SubEntity*> hidden = leave_out(*plan, index);
            draw((*plan)[index]);
            for (Ogre::SubEntity* sub_entity : hidden) sub_entity->setVisible(true);
        }
        show_all(*plan, std::nullopt);
        return plan;
    }

private:
    using Mirror = mirrorcam::Mirror<float>;
    using OccluderMesh = mirrorcam::OccluderMesh<float>;
    using Pass = mirrorcam::Pass<float>;

    struct Shape {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
    };

    /// Some of a sub-entity's triangles, which are drawn apart from it.
    struct Piece : Ogre::Renderable {
        Ogre::SubEntity& sub_entity;
        Ogre::IndexData indices;
        Ogre::MaterialPtr material;

        Piece(Ogre::SubEntity& whole, const Shape& mesh, const std::vector<std::uint32_t>& triangles)
            : sub_entity(whole) {
            std::vector<std::uint32_t> own;
            for (const std::size_t triangle : triangles)
                for (std::size_t corner = 0; corner < 3; ++corner) own.push_back(mesh.indices[3 * triangle + corner]);
            indices.indexCount = own.size();
            indices.indexBuffer = Ogre::HardwareBufferManager::getSingleton().createIndexBuffer(
                Ogre::HardwareIndexBuffer::IT_32BIT, own.size(), Ogre::HardwareBuffer::HBU_STATIC_WRITE_ONLY);
            indices.indexBuffer->writeData(0, indices.indexBuffer->getSizeInBytes(), own.data());
        }
        const Ogre::MaterialPtr& getMaterial() const override { return material; }
        const Ogre::LightList& getLights() const override { return sub_entity.getLights(); }
        void getWorldTransforms(Ogre::Matrix4* world) const override {
            *world = sub_entity.getParent()->_getParentNodeFullTransform();
        }
        void getRenderOperation(Ogre::RenderOperation& operation) override {
            sub_entity.getRenderOperation(operation);
            operation.useIndexes = true;
            operation.indexData = &indices;
        }
        /// A little nearer than the whole, so that a reflection is sorted just after a transparent material.
        Ogre::Real getSquaredViewDepth(const Ogre::Camera* camera) const override {
            return sub_entity.getSquaredViewDepth(camera) * 0.9999F;
        }
    };

    struct Pane {
        Mirror local;
        Mirror mirror; ///< In the world.
        std::uint64_t id = 0;
        Ogre::MaterialPtr silvered; ///< Its last pass draws the reflection.
        Ogre::Frustum projector;    ///< Carries the texture matrix to that pass.
        // These are null if the pane is its whole sub-entity.
        std::unique_ptr<Piece> surface;
        std::unique_ptr<Piece> reflection;
    };

    /// A sub-entity that has glass.
    struct Part {
        Ogre::SubEntity* sub_entity = nullptr;
        float reflectance = 1;
        std::list<Pane> panes;
        std::unique_ptr<Piece> rest; ///< What is not glass, if the panes are pieces.
        Ogre::MaterialPtr original;
        Ogre::MaterialPtr copy;
        glm::mat4 world{0}; ///< That the panes' mirrors were moved to.
    };

    struct WallPart {
        const Ogre::SubEntity* sub_entity;
        std::shared_ptr<const OccluderMesh> mesh;
    };

    struct Planned {
        Part* part;
        Pane* pane;
    };

    /// Lets OGRE cull by the glass's outline. It asks a frustum, and asserts on a subclass of Camera.
    struct Culler : Ogre::Frustum {
        mirrorcam::CullVolume<float> volume;

        using Frustum::isVisible;
        bool isVisible(const Ogre::AxisAlignedBox& box, Ogre::FrustumPlane* /*culled_by*/) const override {
            if (!box.isFinite()) return box.isInfinite();
            return volume.intersects(mirrorcam::Box<float>{to_glm(box.getMinimum()), to_glm(box.getMaximum())});
        }
        bool isVisible(const Ogre::Sphere& sphere, Ogre::FrustumPlane* /*culled_by*/) const override {
            return volume.intersects(mirrorcam::Sphere<float>{to_glm(sphere.getCenter()), sphere.getRadius()});
        }
    };

    // OGRE stores a matrix row by row.
    static glm::mat4 to_glm(const Ogre::Matrix4& matrix) { return glm::transpose(glm::make_mat4(matrix[0])); }
    static glm::vec3 to_glm(const Ogre::Vector3& vector) { return glm::make_vec3(vector.ptr()); }
    static Ogre::Matrix4 to_ogre(const glm::mat4& matrix) { return Ogre::Matrix4(glm::value_ptr(matrix)).transpose(); }

    static Ogre::String unique_name() {
        static Ogre::NameGenerator names("OgreMirrors/");
        return names.generate();
    }

    [[nodiscard]] bool is_glass(const Ogre::SubEntity* sub_entity) const {
        const auto is_its = [&](const Part& part) { return part.sub_entity == sub_entity; };
        return std::any_of(parts_.begin(), parts_.end(), is_its);
    }

    /// Empty unless it is a list of triangles.
    static Shape shape_of(const Ogre::SubMesh& mesh) {
        const Ogre::VertexData& vertices = *(mesh.useSharedVertices ? mesh.parent->sharedVertexData : mesh.vertexData);
        const Ogre::VertexElement* position = vertices.vertexDeclaration->findElementBySemantic(Ogre::VES_POSITION);
        if (mesh.operationType != Ogre::RenderOperation::OT_TRIANGLE_LIST || !position) return {};

        Shape shape{std::vector<glm::vec3>(vertices.vertexCount), {}};
        Ogre::HardwareVertexBuffer& buffer = *vertices.vertexBufferBinding->getBuffer(position->getSource());
        for (std::size_t i = 0; i < vertices.vertexCount; ++i) {
            buffer.readData((vertices.vertexStart + i) * buffer.getVertexSize() + position->getOffset(),
                            3 * sizeof(float), &shape.positions[i]);
        }
        const Ogre::IndexData& indices = *mesh.indexData;
        shape.indices.resize(indices.indexCount > 0 ? indices.indexCount : vertices.vertexCount);
        if (indices.indexCount == 0) std::iota(shape.indices.begin(), shape.indices.end(), 0);
        for (std::size_t i = 0; i < indices.indexCount; ++i) {
            // A 16-bit index fills the low half, on a little-endian processor.
            const std::size_t size = indices.indexBuffer->getIndexSize();
            indices.indexBuffer->readData((indices.indexStart + i) * size, size, &shape.indices[i]);
        }
        return shape;
    }

    /// For each pane, its share of the area of all those that are joined to it by their corners.
    static std::vector<float> shares_of(const std::vector<mirrorcam::Pane<float>>& panes, const Shape& mesh) {
        std::vector<std::size_t> joined(panes.size()); // A union-find forest.
        std::iota(joined.begin(), joined.end(), 0);
        const auto root_of = [&](std::size_t pane) {
            while (joined[pane] != pane) pane = joined[pane] = joined[joined[pane]];
            return pane;
        };
        std::map<std::array<float, 3>, std::size_t> first_pane_at;
        std::vector<float> areas(panes.size());
        for (std::size_t pane = 0; pane < panes.size(); ++pane) {
            for (const std::size_t triangle : panes[pane].triangles) {
                const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[3 * triangle + corner]]; };
                areas[pane] += glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
                for (const glm::vec3& p : {at(0), at(1), at(2)}) {
                    const std::size_t other = root_of(first_pane_at.try_emplace({p.x, p.y, p.z}, pane).first->second);
                    joined[root_of(pane)] = other;
                }
            }
        }
        std::vector<float> totals(panes.size());
        for (std::size_t pane = 0; pane < panes.size(); ++pane) totals[root_of(pane)] += areas[pane];
        for (std::size_t pane = 0; pane < panes.size(); ++pane) areas[pane] /= totals[root_of(pane)];
        return areas;
    }

    /// Gives the part a pane for each flat face that is more than the edge of a slab or a facet of a curve.
    static void split(Part& part, const Shape& mesh) {
        const auto panes = mirrorcam::panes_of(glm::mat4(1), mesh.positions, mesh.indices);
        if (!panes) return;
        const std::vector<float> shares = shares_of(*panes, mesh);
        std::vector<std::uint32_t> rest;
        for (std::size_t index = 0; index < panes->size(); ++index) {
            const auto& [mirror, triangles] = (*panes)[index];
            if (32 * shares[index] < 1) {
                rest.insert(rest.end(), triangles.begin(), triangles.end());
                continue;
            }
            Pane& pane = part.panes.emplace_back();
            pane.local = mirror;
            pane.surface = std::make_unique<Piece>(*part.sub_entity, mesh, triangles);
            pane.reflection = std::make_unique<Piece>(*part.sub_entity, mesh, triangles);
        }
        if (!rest.empty()) part.rest = std::make_unique<Piece>(*part.sub_entity, mesh, rest);
    }

    static void drop_materials(const Part& part) {
        for (const Pane& pane : part.panes)
            if (pane.silvered != part.copy) Ogre::MaterialManager::getSingleton().remove(pane.silvered);
        Ogre::MaterialManager::getSingleton().remove(part.copy);
    }

    /// Gives the part a copy of its material. A lone pane's reflection is one more pass of that copy, and each of
    /// several has a material with that pass alone.
    static void silver(Part& part) {
        if (part.copy) drop_materials(part);
        part.original = part.sub_entity->getMaterial();
        part.copy = part.original->clone(unique_name());
        for (Pane& pane : part.panes) {
            pane.silvered = pane.reflection ? part.original->clone(unique_name()) : part.copy;
            for (Ogre::Technique* technique : pane.silvered->getTechniques()) add_reflection(*technique, pane);
            pane.projector.setCustomViewMatrix(true, Ogre::Affine3::IDENTITY);
            blend(pane, {}, 0);
            if (!pane.reflection) continue;
            pane.silvered->load();
            pane.surface->material = part.copy;
            pane.reflection->material = pane.silvered;
        }
        if (part.rest) part.rest->material = part.copy;
        part.sub_entity->setMaterial(part.copy);
    }

    static void add_reflection(Ogre::Technique& technique, const Pane& pane) {
        Ogre::Pass& pass = *technique.createPass();
        pass.setCullingMode(technique.getPass(0)->getCullingMode());
        pass.setLightingEnabled(false);
        pass.setFog(true, Ogre::FOG_NONE); // The mirror pass has fogged the whole path.
        pass.setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
        pass.setDepthWriteEnabled(false);
        pass.setDepthBias(1);
        // On opaque glass, a piece must come before the transparent things in front of it.
        pass.setTransparentSortingEnabled(technique.isTransparent());
        Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
        unit.setColourOperation(Ogre::LBO_REPLACE);
        unit.setProjectiveTexturing(true, &pane.projector);
        while (pane.reflection && technique.getNumPasses() > 1) technique.removePass(0);
    }

    static void blend(const Pane& pane, const Ogre::TexturePtr& texture, float share) {
        for (Ogre::Technique* technique : pane.silvered->getTechniques()) {
            Ogre::Pass& pass = *technique->getPasses().back();
            pass.setColourWriteEnabled(share > 0);
            if (texture) pass.getTextureUnitState(0)->setTexture(texture);
            pass.getTextureUnitState(0)->setAlphaOperation(Ogre::LBX_SOURCE1, Ogre::LBS_MANUAL, Ogre::LBS_CURRENT,
                                                           share);
        }
    }

    [[nodiscard]] mirrorcam::Camera<float> eye() const {
        const Ogre::Viewport* viewport = camera_.getViewport();
        if (!viewport) return {};
        // With every render system, depth is in [-1, 1] and a texture's first row is its top.
        const mirrorcam::ClipSpace clip{mirrorcam::DepthRange::minus_one_to_one, false, mirrorcam::FirstRow::ndc_top};
        return {glm::inverse(to_glm(camera_.getViewMatrix(true))), to_glm(camera_.getProjectionMatrix()),
                glm::uvec2(viewport->getActualWidth(), viewport->getActualHeight()), clip};
    }

    /// What OGRE does as it starts to draw. Until then, a node does not know that its parent has moved.
    void settle() const {
        scene_._applySceneAnimations();
        scene_._updateSceneGraph(&camera_);
        if (camera_.isAttached()) camera_.getParentSceneNode()->_autoTrack();
    }

    void gather() {
        mirrors_.clear();
        planned_.clear();
        for (Part& part : parts_) {
            const Ogre::Entity& entity = *part.sub_entity->getParent();
            if (!entity.isInScene() || !entity.getVisible() || !part.sub_entity->isVisible()) continue;
            if (part.sub_entity->getMaterial() != part.copy) silver(part);
            const glm::mat4 world = to_glm(entity._getParentNodeFullTransform());
            const bool has_moved = std::exchange(part.world, world) != world;
            const bool two_sided = part.copy->getTechnique(0)->getPass(0)->getCullingMode() == Ogre::CULL_NONE;
            for (Pane& pane : part.panes) {
                if (has_moved) pane.mirror = pane.local.moved_to(world);
                mirrorcam::SceneMirror<float> entry{two_sided ? pane.mirror.two_sided() : pane.mirror};
                entry.options.margin = 1; // The material cannot clamp its samples to the viewport.
                entry.id = pane.id;
                mirrors_.push_back(entry);
                planned_.push_back({&part, &pane});
            }
        }
    }

    /// Whether the sub-entity is drawn at every distance, in the main pass and in the mirrors' too.
    [[nodiscard]] bool is_always_drawn(const Ogre::SubEntity& sub_entity) const {
        const Ogre::Entity& entity = *sub_entity.getParent();
        const Ogre::Viewport* viewport = camera_.getViewport();
        return viewport != nullptr && entity.isInScene() && entity.getVisible() && sub_entity.isVisible() &&
               (entity.getVisibilityFlags() & viewport->getVisibilityMask() & scene_.getVisibilityMask()) != 0 &&
               entity.getRenderingDistance() <= 0;
    }

    static bool is_opaque(const Ogre::Pass& pass) {
        return !pass.isTransparent() && pass.getDepthWriteEnabled() && pass.getPolygonMode() == Ogre::PM_SOLID &&
               pass.getAlphaRejectFunction() == Ogre::CMPF_ALWAYS_PASS &&
               pass.getCullingMode() != Ogre::CULL_ANTICLOCKWISE;
    }

    void gather_walls() {
        occluders_ = walls;
        for (const auto& [sub_entity, mesh] : wall_parts_) {
            const Ogre::Technique* technique = sub_entity->getTechnique();
            if (!is_always_drawn(*sub_entity) || technique == nullptr || !is_opaque(*technique->getPass(0))) continue;
            const glm::mat4 world = to_glm(sub_entity->getParent()->_getParentNodeFullTransform());
            if (!scene_.getFlipCullingOnNegativeScale() && glm::determinant(world) < 0) continue;
            const auto wall = mirrorcam::Occluder<float>::from_mesh(world, *mesh);
            occluders_.push_back(technique->getPass(0)->getCullingMode() == Ogre::CULL_NONE ? wall.two_sided() : wall);
        }
    }

    void make_layers() {
        if (layers_[0] && budget.atlas_size == glm::uvec2(layers_[0]->getWidth(), layers_[0]->getHeight())) return;
        drop_layers();
        for (Ogre::TexturePtr& layer : layers_) {
            layer = Ogre::TextureManager::getSingleton().createManual(
                unique_name(), Ogre::RGN_INTERNAL, Ogre::TEX_TYPE_2D, budget.atlas_size.x, budget.atlas_size.y, 0,
                Ogre::PF_BYTE_RGBA, Ogre::TU_RENDERTARGET);
            Ogre::RenderTarget& target = *layer->getBuffer()->getRenderTarget();
            target.setAutoUpdated(false);
            target.addViewport(&behind_)->setOverlaysEnabled(false);
        }
    }

    void drop_layers() {
        for (Ogre::TexturePtr& layer : layers_) {
            if (!layer) continue;
            layer->getBuffer()->getRenderTarget()->removeAllViewports();
            Ogre::TextureManager::getSingleton().remove(std::exchange(layer, {}));
        }
    }

    /// Sets every mirror's material for drawing inside one pass, or inside the main pass.
    void show_all(const mirrorcam::FramePlan<float>& plan, std::optional<std::size_t> inside) {
        // All of them sample the layer that is not being drawn.
        const Ogre::TexturePtr& layer = layers_.at(inside && plan[*inside].layer == 0 ? 1 : 0);
        queued_.clear();
        for (std::size_t index = 0; index < planned_.size(); ++index) {
            Pane& pane = *planned_[index].pane;
            const std::optional<std::size_t> found = plan.find(inside, index);
            blend(pane, layer, found ? planned_[index].part->reflectance * plan[*found].weight : 0);
            if (!found) continue;
            if (pane.reflection) queued_.push_back(pane.reflection.get());
            // OGRE goes from a projector's clip space to UV by itself.
            pane.projector.setCustomProjectionMatrix(true, Ogre::Matrix4::CLIPSPACE2DTOIMAGESPACE.inverse() *
                                                               to_ogre(plan[*found].views[0]->texture_matrix));
        }
    }

    /// Hides each sub-entity that has glass on the pass's near plane, and queues its other pieces. Gives those hidden.
    std::vector<Ogre::SubEntity*> leave_out(const mirrorcam::FramePlan<float>& plan, std::size_t pass) {
        std::vector<Ogre::SubEntity*> hidden;
        for (std::size_t index = 0; index < planned_.size(); ++index) {
            const Part& part = *planned_[index].part;
            if (!plan.leaves_out(pass, index) || !part.sub_entity->isVisible()) continue;
            part.sub_entity->setVisible(false);
            hidden.push_back(part.sub_entity);
            if (part.rest) queued_.push_back(part.rest.get());
        }
        for (std::size_t index = 0; index < planned_.size(); ++index) {
            const auto [part, pane] = planned_[index];
            if (!part->sub_entity->isVisible() && !plan.leaves_out(pass, index)) queued_.push_back(pane->surface.get());
        }
        return hidden;
    }

    /// OGRE has queued what a camera sees, and the pieces join that.
    void postFindVisibleObjects(Ogre::SceneManager* /*source*/, Ogre::SceneManager::IlluminationRenderStage /*stage*/,
                                Ogre::Viewport* viewport) override {
        const Ogre::Camera* camera = viewport->getCamera();
        if (camera != &camera_ && camera != &behind_) return;
        Ogre::RenderQueue& queue = *scene_.getRenderQueue();
        for (Piece* piece : queued_) {
            const Ogre::SubEntity& whole = piece->sub_entity;
            const Ogre::Entity& entity = *whole.getParent();
            if (!entity.isVisible() || !camera->isVisible(entity.getWorldBoundingBox())) continue;
            queue.addRenderable(
                piece, whole.isRenderQueueGroupSet() ? whole.getRenderQueueGroup() : entity.getRenderQueueGroup(),
                whole.isRenderQueuePrioritySet() ? whole.getRenderQueuePriority()
                                                 : queue.getDefaultRenderablePriority());
        }
    }

    void draw(const Pass& pass) {
        const mirrorcam::MirrorView<float>& view = *pass.views[0];
        // The node is for sorting, levels of detail and highlights. The matrices are what is drawn with.
        const Ogre::Affine3 world(to_ogre(view.world));
        node_.setPosition(world.getTrans());
        node_.setOrientation(Ogre::Quaternion(world.linear()));
        for (Ogre::Frustum* frustum : std::array<Ogre::Frustum*, 2>{&behind_, &culler_}) {
            frustum->setCustomViewMatrix(true, Ogre::Affine3(to_ogre(view.view)));
            frustum->setCustomProjectionMatrix(true, to_ogre(view.projection));
            frustum->setNearClipDistance(camera_.getNearClipDistance());
            frustum->setFarClipDistance(camera_.getFarClipDistance());
        }
        culler_.volume = mirrorcam::cull_volume(pass);

        Ogre::RenderTarget& target = *layers_.at(static_cast<std::size_t>(pass.layer))->getBuffer()->getRenderTarget();
        Ogre::Viewport& viewport = *target.getViewport(0);
        // OGRE takes shares of the target, and rounds them down to pixels.
        const auto [x, y, width, height] = pass.viewport;
        const glm::vec4 shares =
            (glm::vec4(x, y, width, height) + 0.25F) / glm::vec4(budget.atlas_size, budget.atlas_size);
        viewport.setDimensions(shares.x, shares.y, shares.z, shares.w);
        const Ogre::Viewport& main = *camera_.getViewport();
        viewport.setBackgroundColour(main.getBackgroundColour());
        viewport.setMaterialScheme(main.getMaterialScheme());
        viewport.setVisibilityMask(main.getVisibilityMask());
        viewport.setShadowsEnabled(main.getShadowsEnabled());
        target.update(false);
    }

    Ogre::Camera& camera_;
    Ogre::SceneManager& scene_;
    Ogre::Camera& behind_;          ///< Draws every mirror pass.
    Ogre::SceneNode node_{&scene_}; ///< Its own. It is not in the scene, so that clearScene leaves it alone.
    Culler culler_;
    std::array<Ogre::TexturePtr, 2> layers_;
    std::list<Part> parts_;
    std::uint64_t added_ = 0;
    std::list<WallPart> wall_parts_;
    std::map<const Ogre::SubMesh*, std::weak_ptr<const OccluderMesh>> wall_meshes_;
    std::vector<mirrorcam::Occluder<float>> occluders_;  ///< This frame's.
    std::vector<mirrorcam::SceneMirror<float>> mirrors_; ///< This frame's,
    std::vector<Planned> planned_;                       ///< and the pane of each.
    std::vector<Piece*> queued_;                         ///< For the next pass to be drawn.
    mirrorcam::Planner<float> planner_;
};
