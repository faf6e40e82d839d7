// One of the demo's scenes in OGRE, drawn to a texture. Nothing here is about mirrors.
#pragma once

#include "picture.hpp"
#include "scene/scene.hpp"

#include <Ogre.h>

namespace ogre_example {

enum class Paint : std::uint8_t {
    lit,
    numbers ///< A surface's colour is twice its index, plus 2. The background's is 1.
};

/// There can be one at a time.
class Stage {
public:
    Stage(const demo::Scene& scene, glm::uvec2 size, Paint paint);

    [[nodiscard]] Ogre::SceneManager& scene() const { return *scene_; }
    [[nodiscard]] Ogre::Camera& camera() const { return *camera_; }
    /// An entity for each of the scene's mirrors.
    [[nodiscard]] const std::vector<Ogre::Entity*>& glass() const { return glass_; }

    /// `fov` is vertical, in radians.
    void aim(const glm::mat4& world, float fov) const;
    [[nodiscard]] demo::Picture draw() const;

    static Ogre::MeshPtr make_mesh(const demo::Mesh& mesh, const Ogre::String& name);
    /// A texture that is drawn only on request, by `camera`.
    static Ogre::TexturePtr make_target(const Ogre::String& name, glm::uvec2 size, Ogre::Camera& camera,
                                        const Ogre::ColourValue& background);

private:
    Ogre::Entity& add(const demo::Object& object, const Ogre::MeshPtr& mesh, Paint paint);

    Ogre::LogManager log_;
    std::unique_ptr<Ogre::Root> root_;
    Ogre::SceneManager* scene_ = nullptr;
    Ogre::Camera* camera_ = nullptr;
    Ogre::RenderTarget* target_ = nullptr;
    std::vector<Ogre::Entity*> glass_;
    std::uint32_t surfaces_ = 0;
};

} // namespace ogre_example
