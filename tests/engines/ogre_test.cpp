#include "blocks.hpp"
#include "ogre_reflections.hpp"
#include "ogre_scene.hpp"

#include <set>

namespace render {
namespace {

constexpr glm::uvec2 size(400, 240);

demo::Picture planned(const OgreScene& ogre) {
    REQUIRE(ogre.mirrors->update().outcome() == mc::Outcome::ok);
    return ogre.numbers();
}

/// Which pass of the glass's material.
enum class Reflecting : std::uint8_t { first_pass, second_pass };

/// One mirror with no planner and no drop-in.
demo::Picture by_hand(const OgreScene& ogre, mc::ClipSpace clip, Reflecting where) {
    const Ogre::Camera& main = ogre.stage.camera();
    const auto mirror = demo::Mirrors(ogre.scene, {}).all().front().mirror;
    Ogre::Camera& behind = *ogre.stage.scene().createCamera("behind");
    ogre.stage.scene().getRootSceneNode()->attachObject(&behind);

    const auto to_glm = [](const Ogre::Matrix4& m) { return glm::transpose(glm::make_mat4(m[0])); };
    const auto to_ogre = [](const glm::mat4& m) { return Ogre::Matrix4(glm::value_ptr(m)).transpose(); };
    const auto camera =
        mc::camera_from_view(to_glm(main.getViewMatrix()), to_glm(main.getProjectionMatrix()), size, clip);
    const auto view = mc::mirror_view(*camera, mirror);
    behind.setCustomViewMatrix(true, Ogre::Affine3(to_ogre(view->view)));
    behind.setCustomProjectionMatrix(true, to_ogre(view->projection));

    const Ogre::TexturePtr texture = ogre_example::Stage::make_target("by hand", view->target_size, behind,
                                                                      main.getViewport()->getBackgroundColour());
    Ogre::Entity& glass = *ogre.stage.glass().front();
    glass.setVisible(false);
    texture->getBuffer()->getRenderTarget()->update(false);
    glass.setVisible(true);

    Ogre::Frustum projector;
    projector.setCustomViewMatrix(true, Ogre::Affine3::IDENTITY);
    projector.setCustomProjectionMatrix(true, Ogre::Matrix4::CLIPSPACE2DTOIMAGESPACE.inverse() *
                                                  to_ogre(view->texture_matrix));
    Ogre::Technique& technique = *glass.getSubEntity(0)->getTechnique();
    Ogre::Pass& pass = where == Reflecting::first_pass ? *technique.getPass(0) : *technique.createPass();
    Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
    unit.setTexture(texture);
    unit.setColourOperation(Ogre::LBO_REPLACE);
    unit.setProjectiveTexturing(true, &projector);
    return ogre.numbers();
}

/// The blocks, with a dressing mirror of three panes, a tilted pane and a ball, which OGRE has as one sub-entity.
struct Dresser {
    OgreScene ogre{blocks(0), size};
    demo::Mesh mesh;
    demo::Scene traced = ogre.scene;
    Ogre::Entity* entity = nullptr;

    explicit Dresser(demo::Sides sides) {
        const demo::Mesh ball = demo::sphere(0.25F, 12);
        traced.add(ball, demo::pose({0.3F, 1, -1.2F}), {});
        mesh.append(ball, traced.objects.back().world);
        const glm::mat4 middle = demo::pose({0, 1.4F, -2});
        const auto wing = [&](float x) { return middle * demo::pose({x, 0, 0}, -80 * x) * demo::pose({x, 0, 0}); };
        for (const glm::mat4& place : {middle, wing(-0.6F), wing(0.6F), demo::pose({-2.2F, 1.3F, 0}, 70, 8)}) {
            traced.add_mirror(demo::Shape::rectangle, {1.2F, 2}, place, {}, 0, sides);
            mesh.append(demo::flat(traced.mirrors.back().outline), place);
        }
        entity = ogre.stage.scene().createEntity(ogre_example::Stage::make_mesh(mesh, "dresser"));
        const Ogre::MaterialPtr material =
            Ogre::MaterialManager::getSingleton().getByName("surface 0")->clone("dresser");
        material->setSelfIllumination(Ogre::ColourValue(static_cast<float>(number()) / 255, 0, 0));
        if (sides == demo::Sides::both) material->setCullingMode(Ogre::CULL_NONE);
        entity->setMaterial(material);
        ogre.stage.scene().getRootSceneNode()->createChildSceneNode()->attachObject(entity);
        ogre.mirrors->budget.max_passes = mc::max_plan_passes;
        REQUIRE(ogre.mirrors->add(*entity) == mc::Outcome::ok);
    }

    /// The ball's, in which the whole entity is painted.
    [[nodiscard]] std::uint32_t number() const { return static_cast<std::uint32_t>(2 * traced.objects.size()); }

    /// Gives the panes that are seen directly.
    std::size_t check(const Pose& pose, int bounces) const {
        ogre.mirrors->budget.max_bounces = bounces;
        const Shot shot = ogre.aim(pose);
        const TracedScene tracer(traced, Naming::last_surface);
        const Reference reference(tracer, shot.eye, bounces);
        demo::Picture drawn = planned(ogre);
        std::set<std::size_t> seen;
        for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
            const Path& path = reference.paths()[i];
            if (drawn.pixels[i] == number() && path.number > number()) drawn.pixels[i] = path.number;
            if (path.glass) seen.insert(*path.glass);
        }
        check_matches(reference, drawn, shot.name);
        return seen.size();
    }
};

} // namespace

TEST_CASE("In OGRE, each pane of one mesh has its own reflection, and shows the others", "[ogre]") {
    Dresser dresser(GENERATE(demo::Sides::front, demo::Sides::both));
    const Pose front{"dresser", {0.5F, 1.6F, 1.7F}, {-0.6F, 1.3F, -2}};
    for (const int bounces : {0, 1, 3}) CHECK(dresser.check(front, bounces) == (bounces > 0 ? 4 : 0));
    dresser.check({"dresser-from-behind", {-2.5F, 1.8F, -4}, {0, 1.3F, -1}}, 2);

    dresser.entity->getParentNode()->yaw(Ogre::Degree(10));
    dresser.entity->getParentNode()->translate(0.1F, 0.1F, 0.2F);
    const glm::mat4 move = demo::pose({0.1F, 0.1F, 0.2F}, 10);
    dresser.traced.objects.back().world = move * dresser.traced.objects.back().world;
    for (demo::Glass& glass : dresser.traced.mirrors) glass.surface.world = move * glass.surface.world;
    CHECK(dresser.check(front, 2) == 4);

    dresser.entity->setMaterialName("dresser");
    CHECK(dresser.check(front, 2) == 4);

    // Between the plan and the main pass.
    dresser.ogre.mirrors->remove(*dresser.entity);
    CHECK(dresser.entity->getSubEntity(0)->getMaterialName() == "dresser");
    const demo::Picture bare = dresser.ogre.numbers();
    CHECK(static_cast<bool>(bare.pixels == planned(dresser.ogre).pixels));
}

TEST_CASE("The OGRE drop-in draws the ray tracer's picture, with mirrors in mirrors", "[ogre]") {
    const OgreScene ogre(blocks(), size);
    ogre.add_mirrors(3);
    std::vector<Pose> poses = block_poses;
    poses.push_back({"behind-two-sided-glass", {5.5F, 1.5F, 1.5F}, {2.6F, 1.3F, 0}});
    int nested = 0;
    for (const Pose& pose : poses) {
        const Shot shot = ogre.aim(pose);
        const Reference reference(ogre.tracer, shot.eye, 3);
        CHECK(reference.pixels_after(1) > 5000);
        nested += reference.pixels_after(3);
        check_matches(reference, planned(ogre), shot.name);
    }
    CHECK(nested > 500);
}

TEST_CASE("The OGRE drop-in draws what enableReflection does, in twelve mirrors", "[ogre]") {
    const OgreScene ogre(demo::gallery(), {640, 360});
    const Shot shot = ogre.aim(own_pose("gallery", ogre.scene));
    const Reference reference(ogre.tracer, shot.eye, 1);
    const OgreReflections reflections(ogre.stage);
    reflections.update();
    const demo::Picture theirs = ogre.numbers();
    check_matches(reference, theirs, shot.name + "_enable-reflection");
    reflections.turn_off();

    ogre.add_mirrors(1);
    CHECK(ogre.mirrors->update()->size() == 12);
    const demo::Picture ours = ogre.numbers();
    check_matches(reference, ours, shot.name);
    // They may differ only where each rounds an edge its own way.
    const int differing = std::inner_product(ours.pixels.begin(), ours.pixels.end(), theirs.pixels.begin(), 0,
                                             std::plus(), std::not_equal_to());
    CHECK(differing < reference.pixels_after(1) / 100);
}

TEST_CASE("In OGRE, a mirror follows its node, and has its own material back when it has no pass", "[ogre]") {
    OgreScene ogre(blocks(), size);
    ogre.add_mirrors(2);
    const Shot shot = ogre.aim(block_poses.front());
    planned(ogre);

    SECTION("moved") {
        ogre.stage.glass().front()->getParentNode()->translate(0.2F, 0.1F, 0.3F);
        ogre.scene.mirrors.front().surface.world[3] += glm::vec4(0.2F, 0.1F, 0.3F, 0);
        const TracedScene moved(ogre.scene, Naming::last_surface);
        check_matches(Reference(moved, shot.eye, 2), planned(ogre), "ogre_moved");
    }
    SECTION("when the parents of its node and of the camera's have moved") {
        const glm::vec3 step(0.1F, 0.05F, 0.2F);
        for (Ogre::MovableObject* object :
             std::array<Ogre::MovableObject*, 2>{&ogre.stage.camera(), ogre.stage.glass().front()}) {
            Ogre::SceneNode& root = *ogre.stage.scene().getRootSceneNode();
            root.removeChild(object->getParentNode());
            root.createChildSceneNode()->addChild(object->getParentNode());
        }
        planned(ogre);
        ogre.stage.camera().getParentNode()->getParent()->translate(-step.x, -step.y, -step.z);
        ogre.stage.glass().front()->getParentNode()->getParent()->translate(step.x, step.y, step.z);
        Eye eye = shot.eye;
        eye.world[3] -= glm::dvec4(step, 0);
        ogre.scene.mirrors.front().surface.world[3] += glm::vec4(step, 0);
        const TracedScene moved(ogre.scene, Naming::last_surface);
        check_matches(Reference(moved, eye, 2), planned(ogre), "ogre_parents-moved");
    }
    SECTION("given a material again") {
        ogre.stage.glass().front()->setMaterialName("surface " + std::to_string(ogre.scene.objects.size()));
        check_matches(Reference(ogre.tracer, shot.eye, 2), planned(ogre), "ogre_new-material");
    }
    SECTION("in a scene that has been cleared and filled again") {
        ogre.remove_mirrors();
        ogre.stage.scene().clearScene();
        Ogre::SceneNode& root = *ogre.stage.scene().getRootSceneNode();
        root.createChildSceneNode(Ogre::Vector3(0, 0, 150))->attachObject(&ogre.stage.camera());
        Ogre::Entity& plane = *ogre.stage.scene().createEntity(Ogre::SceneManager::PT_PLANE);
        root.attachObject(&plane);
        CHECK(ogre.mirrors->add(plane) == mc::Outcome::ok);
        CHECK(ogre.mirrors->update()->size() == 1);
        ogre.mirrors->remove(plane);
    }
    SECTION("hidden") {
        ogre.stage.glass().back()->setVisible(false);
        ogre.scene.mirrors.pop_back();
        const TracedScene fewer(ogre.scene, Naming::last_surface);
        check_matches(Reference(fewer, shot.eye, 2), planned(ogre), "ogre_hidden");
    }
    SECTION("in an atlas of another size") {
        ogre.mirrors->budget.atlas_size = {777, 555};
        check_matches(Reference(ogre.tracer, shot.eye, 2), planned(ogre), "ogre_resized");
    }
    const Reference unreflected(ogre.tracer, shot.eye, 0);
    SECTION("with no passes to give") {
        ogre.mirrors->budget.max_passes = 0;
        check_matches(unreflected, planned(ogre), "ogre_no-passes");
    }
    SECTION("with a bad budget") {
        ogre.mirrors->budget.atlas_size = {0, 0};
        CHECK(ogre.mirrors->update().outcome() == mc::Outcome::invalid_budget);
        check_matches(unreflected, ogre.numbers(), "ogre_bad-budget");
    }
    SECTION("after the drop-in is gone") {
        ogre.mirrors.reset();
        check_matches(unreflected, ogre.numbers(), "ogre_destroyed");
    }
}

TEST_CASE("In OGRE, an entity hides mirrors for as long as it is drawn opaque before them", "[ogre]") {
    const OgreScene ogre(blocks(), size);
    Ogre::SceneManager& scene = ogre.stage.scene();
    scene.clearScene();
    // OGRE's plane is 200 wide, and faces +Z.
    const auto plane_at = [&](float z) {
        Ogre::Entity* plane = scene.createEntity(Ogre::SceneManager::PT_PLANE);
        scene.getRootSceneNode()->createChildSceneNode(Ogre::Vector3(0, 0, z))->attachObject(plane);
        return plane;
    };
    scene.getRootSceneNode()->createChildSceneNode(Ogre::Vector3(0, 0, 150))->attachObject(&ogre.stage.camera());
    Ogre::Entity& glass = *plane_at(0);
    Ogre::Entity& wall = *plane_at(20);
    const Ogre::MaterialPtr material = wall.getSubEntity(0)->getMaterial()->clone("wall");
    wall.setMaterial(material);
    REQUIRE(ogre.mirrors->add(glass) == mc::Outcome::ok);
    REQUIRE(ogre.mirrors->add_wall(glass) == mc::Outcome::ok);
    const auto is_hidden = [&] { return ogre.mirrors->update()->empty(); };
    CHECK(!is_hidden());
    REQUIRE(ogre.mirrors->add_wall(wall) == mc::Outcome::ok);
    CHECK(is_hidden());

    SECTION("moved") {
        wall.getParentNode()->translate(0, 0, -30);
    }
    SECTION("turned away") {
        wall.getParentNode()->yaw(Ogre::Degree(180));
        material->setCullingMode(Ogre::CULL_NONE);
        CHECK(is_hidden());
        material->setCullingMode(Ogre::CULL_CLOCKWISE);
    }
    SECTION("hidden") {
        wall.setVisible(false);
    }
    SECTION("masked") {
        wall.setVisibilityFlags(0);
    }
    SECTION("blended") {
        material->setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
    }
    SECTION("cut out") {
        material->getTechnique(0)->getPass(0)->setAlphaRejectSettings(Ogre::CMPF_GREATER, 128);
    }
    SECTION("made glass") {
        // It still hides the first glass from the eye, but the planner is no longer told so.
        REQUIRE(ogre.mirrors->add(wall) == mc::Outcome::ok);
        CHECK(ogre.mirrors->update()->find(std::nullopt, 0));
        REQUIRE(ogre.mirrors->add_wall(wall) == mc::Outcome::ok);
        CHECK(ogre.mirrors->update()->find(std::nullopt, 0));
    }
    SECTION("removed") {
        ogre.mirrors->remove(wall);
    }
    CHECK(!is_hidden());
}

TEST_CASE("The OGRE drop-in says why an entity is no mirror", "[ogre]") {
    const OgreScene ogre(blocks(), size);
    Ogre::Entity& ball = *ogre.stage.scene().createEntity(Ogre::SceneManager::PT_SPHERE);
    CHECK(mc::is_invalid(ogre.mirrors->add(ball)));
    Ogre::Entity& plane = *ogre.stage.scene().createEntity(Ogre::SceneManager::PT_PLANE);
    CHECK(ogre.mirrors->add(plane, 1, 1) == mc::Outcome::invalid_argument);
    CHECK(ogre.mirrors->add(plane) == mc::Outcome::ok);
    CHECK(ogre.mirrors->add(plane) == mc::Outcome::invalid_argument);
}

TEST_CASE("OGRE needs the first row at the top, and a pass before the one that projects", "[ogre]") {
    const OgreScene ogre(blocks(1), size);
    // Otherwise it is left to chance whether the glass is the first thing that is drawn.
    ogre.stage.glass().front()->setRenderQueueGroup(Ogre::RENDER_QUEUE_1);
    const mc::ClipSpace clip{mc::DepthRange::minus_one_to_one, false, mc::FirstRow::ndc_top};
    const Shot shot = ogre.aim(block_poses.front());
    const Reference reference(ogre.tracer, shot.eye, 1);
    SECTION("with both") {
        check_matches(reference, by_hand(ogre, clip, Reflecting::second_pass), "ogre_by-hand");
    }
    SECTION("with the drop-in") {
        ogre.add_mirrors(1);
        check_matches(reference, planned(ogre), "ogre_glass-first");
    }
    SECTION("with one pass") {
        CHECK(share_wrong(reference, by_hand(ogre, clip, Reflecting::first_pass)) > 0.1);
    }
    SECTION("with OpenGL's preset") {
        CHECK(share_wrong(reference, by_hand(ogre, mc::ClipSpace::opengl(), Reflecting::second_pass)) > 0.5);
    }
}

} // namespace render
