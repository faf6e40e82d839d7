#include "stage.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ogre_example {
namespace {

Ogre::ColourValue color_of_number(std::uint32_t number) {
    const glm::vec4 bytes = glm::unpackUnorm4x8(number);
    return Ogre::ColourValue(bytes.x, bytes.y, bytes.z);
}

/// `world` may turn, move and scale evenly.
void place(Ogre::SceneNode& node, const glm::mat4& world) {
    const float scale = glm::length(world[0]);
    const glm::quat turn = glm::quat_cast(glm::mat3(world) / scale);
    node.setPosition(world[3].x, world[3].y, world[3].z);
    node.setOrientation(turn.w, turn.x, turn.y, turn.z);
    node.setScale(scale, scale, scale);
}

void add_chequer(Ogre::Pass& pass, float tile, const Ogre::String& name) {
    std::array<Ogre::uchar, 4> shades{255, 60, 60, 255};
    Ogre::Image image;
    image.loadDynamicImage(shades.data(), 2, 2, 1, Ogre::PF_L8);
    Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
    unit.setTexture(
        Ogre::TextureManager::getSingleton().loadImage(name, Ogre::RGN_DEFAULT, image, Ogre::TEX_TYPE_2D, 0));
    unit.setTextureFiltering(Ogre::TFO_NONE);
    unit.setTextureScale(2 * tile, 2 * tile);
}

void light(Ogre::SceneManager& scene) {
    scene.setAmbientLight(Ogre::ColourValue(0.55F, 0.55F, 0.58F));
    for (const Ogre::Vector3& way : {Ogre::Vector3(0.4F, -0.7F, -0.6F), Ogre::Vector3(-0.5F, -0.3F, 0.8F)}) {
        Ogre::Light& lamp = *scene.createLight();
        lamp.setType(Ogre::Light::LT_DIRECTIONAL);
        lamp.setDiffuseColour(0.45F, 0.42F, 0.36F);
        lamp.setSpecularColour(0.5F, 0.5F, 0.5F);
        Ogre::SceneNode& node = *scene.getRootSceneNode()->createChildSceneNode();
        node.attachObject(&lamp);
        node.setDirection(way);
    }
}

} // namespace

Stage::Stage(const demo::Scene& scene, glm::uvec2 size, Paint paint) {
    log_.createLog("", true, false, true);
    root_ = std::make_unique<Ogre::Root>("", "", "");
    root_->loadPlugin(MIRRORCAM_OGRE_PLUGINS "/RenderSystem_GL");
    root_->setRenderSystem(root_->getAvailableRenderers().front());
    root_->initialise(false);
    root_->createRenderWindow("context", 64, 64, false);
    // A number must not be blended with its neighbours.
    if (paint == Paint::numbers) Ogre::MaterialManager::getSingleton().setDefaultTextureFiltering(Ogre::TFO_NONE);

    scene_ = root_->createSceneManager();
    light(*scene_);
    std::vector<Ogre::MeshPtr> meshes;
    meshes.reserve(scene.meshes.size());
    for (const demo::Mesh& mesh : scene.meshes)
        meshes.push_back(make_mesh(mesh, "mesh " + std::to_string(meshes.size())));
    for (const demo::Object& object : scene.objects) add(object, meshes[object.mesh], paint);
    for (const demo::Glass& glass : scene.mirrors) {
        // In OGRE, glass with two sides is one face that is not culled.
        const Ogre::MeshPtr face = make_mesh(demo::flat(glass.outline), "glass " + std::to_string(glass_.size()));
        glass_.push_back(&add(glass.surface, face, paint));
        if (glass.sides == demo::Sides::both)
            glass_.back()->getSubEntity(0)->getMaterial()->setCullingMode(Ogre::CULL_NONE);
    }

    camera_ = scene_->createCamera("main");
    camera_->setNearClipDistance(0.05F);
    camera_->setFarClipDistance(200);
    camera_->setAspectRatio(static_cast<float>(size.x) / static_cast<float>(size.y));
    scene_->getRootSceneNode()->createChildSceneNode()->attachObject(camera_);
    target_ = make_target("picture", size, *camera_, color_of_number(1))->getBuffer()->getRenderTarget();
}

Ogre::MeshPtr Stage::make_mesh(const demo::Mesh& mesh, const Ogre::String& name) {
    Ogre::ManualObject builder(name);
    builder.begin("BaseWhite");
    for (const auto& [position, normal] : mesh.vertices) {
        builder.position(position.x, position.y, position.z);
        builder.normal(normal.x, normal.y, normal.z);
        builder.textureCoord(position.x, position.y);
    }
    for (const std::uint32_t index : mesh.indices) builder.index(index);
    builder.end();
    return builder.convertToMesh(name);
}

Ogre::TexturePtr Stage::make_target(const Ogre::String& name, glm::uvec2 size, Ogre::Camera& camera,
                                    const Ogre::ColourValue& background) {
    Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
        name, Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, size.x, size.y, 0, Ogre::PF_BYTE_RGBA, Ogre::TU_RENDERTARGET);
    Ogre::RenderTarget& target = *texture->getBuffer()->getRenderTarget();
    target.setAutoUpdated(false);
    target.addViewport(&camera)->setBackgroundColour(background);
    return texture;
}

Ogre::Entity& Stage::add(const demo::Object& object, const Ogre::MeshPtr& mesh, Paint paint) {
    const std::uint32_t index = surfaces_++;
    const Ogre::String name = "surface " + std::to_string(index);
    const Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create(name, Ogre::RGN_DEFAULT);
    const glm::vec3 srgb = glm::convertLinearToSRGB(object.material.color);
    const Ogre::ColourValue color =
        paint == Paint::lit ? Ogre::ColourValue(srgb.x, srgb.y, srgb.z) : Ogre::ColourValue::Black;
    material->setAmbient(color);
    material->setDiffuse(color);
    if (paint == Paint::numbers) {
        material->setSelfIllumination(color_of_number(2 * index + 2));
    } else {
        material->setSelfIllumination(color * object.material.glow);
        material->setSpecular(Ogre::ColourValue::White * object.material.gloss);
        material->setShininess(40);
        if (object.material.tile > 0) add_chequer(*material->getTechnique(0)->getPass(0), object.material.tile, name);
    }

    Ogre::Entity& entity = *scene_->createEntity(mesh);
    entity.setMaterial(material);
    Ogre::SceneNode& node = *scene_->getRootSceneNode()->createChildSceneNode();
    node.attachObject(&entity);
    place(node, object.world);
    return entity;
}

void Stage::aim(const glm::mat4& world, float fov) const {
    place(*camera_->getParentSceneNode(), world);
    camera_->setFOVy(Ogre::Radian(fov));
}

demo::Picture Stage::draw() const {
    target_->update(false);
    demo::Picture picture({target_->getWidth(), target_->getHeight()});
    const Ogre::PixelBox box(picture.size.x, picture.size.y, 1, Ogre::PF_BYTE_RGBA, picture.pixels.data());
    target_->copyContentsToMemory(box, box);
    for (std::uint32_t& pixel : picture.pixels) pixel |= 0xFF000000;
    return picture;
}

} // namespace ogre_example
