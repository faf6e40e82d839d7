// Prints the library's answers for a fixed room, so that builds with different macros can be compared.
#include "support/conventions.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <cstdio>

namespace mc = mirrorcam;

namespace {

template <class T>
const char* const type_name = std::is_same_v<T, float> ? "float" : "double";

template <glm::length_t Length, class T, glm::qualifier Q>
void print(const char* name, const glm::vec<Length, T, Q>& vector) {
    std::printf("%s %s", type_name<T>, name);
    for (glm::length_t i = 0; i < Length; ++i) std::printf(" %.17g", static_cast<double>(vector[i]));
    std::printf("\n");
}

template <class T, glm::qualifier Q>
void print(const char* name, const glm::mat<4, 4, T, Q>& matrix) {
    for (glm::length_t row = 0; row < 4; ++row) print(name, glm::transpose(matrix)[row]);
}

template <class T>
void print(const char* name, const mc::Plane<T>& plane) {
    print(name, mc::Vec4<T>(plane.normal, plane.offset));
}

void print(const char* name, const mc::PixelRect& rect) {
    print(name, glm::ivec4(rect.x, rect.y, rect.width, rect.height));
}

template <class T>
void print_view(const mc::Result<mc::MirrorView<T>>& view) {
    std::printf("%s outcome %d\n", type_name<T>, static_cast<int>(view.outcome()));
    if (!view) return;
    print("view", view->view);
    print("projection", view->projection);
    print("plain_projection", view->plain_projection);
    print("texture_matrix", view->texture_matrix);
    print("viewport", view->viewport);
    print("scissor", view->scissor);
    print("uv_bounds", view->uv_bounds);
    const auto volume = mc::cull_volume(*view);
    for (const mc::Plane<T>& plane : volume.planes()) print("cull_plane", plane);
}

template <class T>
void print_builders(mc::ClipSpace clip) {
    const mc::Extents<T> extents{-1, 2, -3, 5};
    print("perspective", *mc::perspective(T(1), T(1.5), T(0.25), 100, clip));
    print("off_centre", *mc::perspective_from_extents(extents, 2, mc::unlimited<T>, clip));
    print("from_angles", *mc::perspective_from_angles<T>({-1, T(0.5), T(0.75), -1}, 1, 50, clip));
    print("orthographic", *mc::orthographic_from_extents(extents, 1, 50, clip));
}

template <class T>
void print_toolkit(const mc::Camera<T>& camera) {
    const mc::Vec2<T> cursor(700, 300);
    print("ray", mc::ray_through_pixel(camera, cursor)->direction);
    print("under_cursor", *mc::point_under_pixel(camera, cursor, 5));
    print("on_screen", mc::project_to_screen(camera, {0, 0, 0})->pixel);
    print("from_depth", *mc::position_from_depth(camera.projection, {T(0.25), T(0.5)}, T(0.5), camera.clip));
    for (const auto& plane : *mc::frustum_planes(camera.projection, camera.clip)) print("frustum_plane", plane);
    for (const auto& corner : *mc::frustum_corners(camera.projection, camera.clip, 9)) print("corner", corner);
}

template <class T>
mc::Mat4<T> pose(const mc::Vec3<T>& position, const mc::Vec3<T>& target) {
    return mc::world_matrix(*mc::look_at(position, target));
}

template <class T>
void print_mirrors(const mc::Camera<T>& camera) {
    const std::array mirrors{mc::Mirror<T>::rectangle(mc::Mat4<T>(1), {3, 2}),
                             mc::Mirror<T>::ellipse(pose<T>({-2, 0, 5}, {-3, 0, 9}), {8, 6}),
                             mc::Mirror<T>::unbounded(pose<T>({0, -2, 0}, {0, -3, 0}))};
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        mc::ViewOptions options;
        options.fit = fit;
        for (const mc::Mirror<T>& mirror : mirrors) print_view(mc::mirror_view(camera, mirror, options));
    }
    print("uniforms", mc::uniform_block(mc::mirror_view(camera, mirrors[0])).view_projection);
    for (const auto& pass : *mc::plan_frame(camera, mirrors)) print_view(pass.views[0]);
    for (const auto& leg : *mc::follow_ray(*mc::ray_through_pixel(camera, {900, 500}), mirrors, 3)) {
        print("leg", leg.ray.direction);
    }
}

template <class T>
void print_all() {
    support::Random random(1);
    for (const mc::ClipSpace clip : support::every_clip_space()) {
        print_builders<T>(clip);
        for (const support::Kind kind : support::every_kind) {
            const mc::Vec3<T> eye(glm::dvec3(1.5, 0.4, 3) + random.in_cube(0.5));
            const mc::Mat4<T> world = pose<T>(eye, kind == support::Kind::left_handed ? eye * T(2) : mc::Vec3<T>(0));
            const mc::Camera<T> camera{world, mc::Mat4<T>(projection_of(kind, clip, random)), {1920, 1080}, clip};
            print_toolkit(camera);
            print_mirrors(camera);
        }
    }
}

} // namespace

int main() {
    print_all<float>();
    print_all<double>();
}
