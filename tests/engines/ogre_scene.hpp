// A scene in OGRE, with the drop-in's mirrors, and a ray tracer for it.
#pragma once

#include "comparison.hpp"
#include "ogre/ogre_mirrors.hpp"
#include "ogre/stage.hpp"
#include "shots.hpp"

namespace render {

struct OgreScene {
    demo::Scene scene;
    TracedScene tracer{scene, Naming::last_surface};
    ogre_example::Stage stage;
    std::unique_ptr<OgreMirrors> mirrors = std::make_unique<OgreMirrors>(stage.camera());

    OgreScene(demo::Scene built, glm::uvec2 size, ogre_example::Paint paint = ogre_example::Paint::numbers)
        : scene(paint == ogre_example::Paint::lit ? std::move(built) : without_chequers(std::move(built))),
          stage(scene, size, paint) {}

    void add_mirrors(int bounces) const {
        mirrors->budget.max_passes = mc::max_plan_passes;
        mirrors->budget.max_bounces = bounces;
        for (Ogre::Entity* glass : stage.glass()) {
            const mc::Outcome outcome = mirrors->add(*glass);
            if (outcome != mc::Outcome::ok) throw std::runtime_error(mc::describe(outcome));
        }
    }

    void remove_mirrors() const {
        for (const Ogre::Entity* glass : stage.glass()) mirrors->remove(*glass);
    }

    /// As after a cut.
    [[nodiscard]] Shot aim(const Pose& pose) const {
        const Ogre::Viewport& viewport = *stage.camera().getViewport();
        Shot shot = make_shot(pose, usual_camera, {viewport.getActualWidth(), viewport.getActualHeight()});
        stage.aim(shot.camera.world, static_cast<float>(2 * std::atan(shot.eye.high.y)));
        mirrors->reset();
        shot.name = "ogre_" + shot.name;
        return shot;
    }

    [[nodiscard]] demo::Picture numbers() const { return without_alpha(stage.draw()); }

    static demo::Scene without_chequers(demo::Scene scene) {
        for (demo::Object& object : scene.objects) object.material.tile = 0;
        return scene;
    }
};

} // namespace render
