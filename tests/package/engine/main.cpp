// An engine's first use of mirrorcam: the manual's worked example.
#include <mirrorcam/mirrorcam.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstdio>

namespace mc = mirrorcam;

static_assert(MIRRORCAM_VERSION / 100 == MIRRORCAM_VERSION_MAJOR * 100 + MIRRORCAM_VERSION_MINOR);

int main() {
    const glm::mat4 world = glm::inverse(glm::lookAtRH(glm::vec3(1.5f, 0.4f, 3), glm::vec3(0), glm::vec3(0, 1, 0)));
    const glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(60.0f), 1920.0f / 1080.0f, 0.1f, 100.0f);
    const auto view = mc::mirror_view(mc::Camera<float>{world, projection, {1920, 1080}},
                                      mc::Mirror<float>::rectangle(glm::mat4(1), {1, 2}));
    if (!view) {
        std::puts(mc::describe(view.outcome()));
        return 1;
    }
    std::printf("mirrorcam %d.%d.%d on GLM %d.%d draws %d x %d\n", MIRRORCAM_VERSION_MAJOR, MIRRORCAM_VERSION_MINOR,
                MIRRORCAM_VERSION_PATCH, GLM_VERSION_MAJOR, GLM_VERSION_MINOR, view->viewport.width,
                view->viewport.height);
}
