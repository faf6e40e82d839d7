#include <glm/glm.hpp>

glm::mat4 inverted(const glm::mat4& matrix) {
    return glm::inverse(matrix);
}
