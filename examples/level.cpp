// Plans one frame of a small level: a mirror from a mesh, a wall that hides another, and a portal to a third.
#include <mirrorcam/mirrorcam.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstdio>
#include <vector>

namespace mc = mirrorcam;

int main() {
    using Mirror = mc::Mirror<float>;
    const auto at = [](float x, float y, float z) { return glm::translate(glm::mat4(1), {x, y, z}); };
    const glm::mat4 half_turn = glm::scale(glm::mat4(1), {-1, 1, -1});

    const std::vector<glm::vec3> positions{{-0.5F, -1, 0}, {0.5F, -1, 0}, {0.5F, 1, 0}, {-0.5F, 1, 0}};
    const std::vector<std::uint16_t> indices{0, 1, 2, 0, 2, 3};
    const std::vector<Mirror> mirrors{
        Mirror::from_mesh(at(-1.2F, 1.5F, 0), positions, indices),               // 0: on the wall ahead
        Mirror::rectangle(at(0, 1.5F, -3), {2, 2}),                              // 1: in the next room
        Mirror::rectangle(at(1.5F, 1.1F, 0), {1, 2}).portal_to(at(20, 1.1F, 0)), // 2: a portal in the wall
        Mirror::rectangle(at(18, 1.2F, 5) * half_turn, {1, 1}),                  // 3: facing the portal's exit
    };
    // The corners are the bottom left, the bottom right and the top left.
    const std::vector<mc::Occluder<float>> walls{mc::Occluder<float>::from_corners({-4, 0, 0}, {4, 0, 0}, {-4, 3, 0})};

    // It looks along -Z.
    const glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(60.0F), 16.0F / 9, 0.1F, 100.0F);
    const mc::Camera<float> camera{at(0, 1.6F, 4), projection, {1920, 1080}};

    static mc::Planner<float> planner; // Keep it from frame to frame.
    std::vector<mc::Outcome> outcomes(mirrors.size());
    const auto& plan = planner.plan(camera, mirrors, walls, mc::Budget{}, outcomes);
    if (!plan) {
        std::puts(mc::describe(plan.outcome()));
        return 1;
    }

    // An engine draws these in order, and then its main pass.
    for (const mc::Pass<float>& pass : *plan) {
        std::printf("mirror %u, bounce %d: draw %d x %d in layer %d\n", pass.mirrors[0], pass.bounces,
                    pass.viewport.width, pass.viewport.height, pass.layer);
    }
    for (std::size_t index = 0; index < mirrors.size(); ++index) {
        if (const auto pass = plan->find(std::nullopt, index))
            std::printf("In the main pass, mirror %zu samples pass %zu.\n", index, *pass);
        else
            std::printf("In the main pass, mirror %zu has none. %s\n", index, mc::describe(outcomes[index]));
    }
}
