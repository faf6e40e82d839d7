// OGRE's reflected frustum. It gets its poses ready as quaternions, and is asked for two matrices only.
#include "../timing.hpp"
#include "peer_check.hpp"

#include <OgreDefaultHardwareBufferManager.h>
#include <OgreFrustum.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreRoot.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace bench {
namespace {

/// What a Frustum needs to exist, with no render system and no log.
class Engine {
public:
    Engine() { Ogre::MaterialManager::getSingleton().initialise(); }

private:
    Ogre::LogManager logs_;
    [[maybe_unused]] Ogre::Log* log_ = logs_.createLog("", true, false, true);
    Ogre::Root root_{"", "", ""};
    Ogre::DefaultHardwareBufferManager buffers_;
};

struct OgrePose {
    Ogre::Vector3 position;
    Ogre::Quaternion orientation;
};

/// Takes its pose directly, which spares it the cost of a scene node.
class PosedFrustum : public Ogre::Frustum {
public:
    void move_to(const OgrePose& pose) {
        pose_ = &pose;
        invalidateView();
    }

private:
    const Ogre::Vector3& getPositionForViewUpdate() const override { return pose_->position; }
    const Ogre::Quaternion& getOrientationForViewUpdate() const override { return pose_->orientation; }

    const OgrePose* pose_ = nullptr;
};

glm::mat4 to_glm(const Ogre::Matrix4& matrix) {
    return glm::transpose(glm::make_mat4(matrix[0]));
}

void ogre_frustum(benchmark::State& state) {
    const Engine engine;
    const std::vector<CameraPose> poses = poses_in(wall_mirror);
    std::vector<OgrePose> converted;
    for (const CameraPose& pose : poses) {
        const glm::quat turn = glm::quat_cast(pose.world);
        converted.push_back({Ogre::Vector3(glm::value_ptr(pose.world[3])), {turn.w, turn.x, turn.y, turn.z}});
    }

    PosedFrustum frustum;
    frustum.setFOVy(Ogre::Radian(vertical_fov));
    frustum.setAspectRatio(aspect);
    frustum.setNearClipDistance(near_distance);
    frustum.setFarClipDistance(far_distance);
    const Ogre::Plane glass(Ogre::Vector3::UNIT_Z, 0);
    frustum.enableReflection(glass);
    frustum.enableCustomNearClipPlane(glass);

    time_calls(state, converted, [&](const OgrePose& pose) {
        frustum.move_to(pose);
        return std::pair(&frustum.getViewMatrix(), &frustum.getProjectionMatrix());
    });

    frustum.move_to(converted[0]);
    const glm::mat4 view = to_glm(frustum.getViewMatrix());
    if (!reflects(poses[0], view, to_glm(frustum.getProjectionMatrix()), -1)) {
        state.SkipWithError("OGRE gave a wrong camera");
    }
}
BENCHMARK(ogre_frustum);

} // namespace
} // namespace bench
