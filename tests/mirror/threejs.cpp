#include "support/scenes.hpp"

#include <fstream>
#include <sstream>
#include <string>

using namespace support;

TEMPLATE_TEST_CASE("the screen fit has the pose, pixels and near plane of three.js's Reflector", "[peer]", float,
                   double) {
    using T = TestType;
    const double tolerance = std::is_same_v<T, float> ? 2e-5 : 1e-9; // The file has 12 digits.
    std::ifstream file(MIRRORCAM_TEST_DATA "/threejs-reflector.txt");
    int cases = 0;
    for (std::string line; std::getline(file, line);) {
        if (line[0] == '#') continue;
        CAPTURE(++cases);
        std::istringstream numbers(line);
        glm::dvec2 size(0);
        numbers >> size.x >> size.y;
        std::array<glm::dmat4, 5> matrices{};
        for (glm::dmat4& matrix : matrices) {
            for (int i = 0; i < 16; ++i) numbers >> matrix[i / 4][i % 4];
        }
        REQUIRE(!numbers.fail());
        const auto& [mirror, world, projection, their_world, their_projection] = matrices;

        const auto view = view_of(camera_of<T>(world, projection, mc::ClipSpace::opengl()),
                                  rectangle_at<T>(mirror, size), with_fit(mc::Fit::screen));
        CHECK(difference(view.world, their_world) < tolerance);
        const glm::dmat4 ours = glm::transpose(glm::dmat4(view.projection));
        const glm::dmat4 theirs = glm::transpose(their_projection);
        for (const int row : {0, 1, 3}) CHECK(glm::distance(ours[row], theirs[row]) < tolerance);
        const auto near_plane = [](const glm::dmat4& rows) {
            return (rows[2] + rows[3]) / glm::length(glm::dvec3(rows[2] + rows[3]));
        };
        CHECK(glm::distance(near_plane(ours), near_plane(theirs)) < tolerance * 10);
    }
    CHECK(cases == 30);
}
