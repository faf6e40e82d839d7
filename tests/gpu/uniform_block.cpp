#include "shader.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the block holds a view's planes, eye, bounds and texel size", "[block][emulated]", float, double) {
    using T = TestType;
    // The glass covers pixels 374.75 to 625.25, so the crop is 252 square.
    mc::ViewOptions options = in_an_atlas();
    options.clip_offset = 0.25F;
    const auto view =
        mc::mirror_view(square_camera<T>(moved({3, 2, 5})), rectangle_at<T>(moved({3, 2, 1}), {2.004, 2.004}), options);
    const mc::MirrorUniforms block = mc::uniform_block(view);
    CHECK(glm::vec4(block.glass_plane) == glm::vec4(0, 0, 1, -1));
    CHECK(glm::vec4(block.clip_plane) == glm::vec4(0, 0, 1, -0.75));
    CHECK(glm::vec4(block.eye) == glm::vec4(3, 2, -3, 1));
    CHECK(glm::vec4(block.texel_size) == glm::vec4(1.0 / 4096, 1.0 / 2048, 4096, 2048));
    CHECK(glm::vec4(block.uv_bounds) * glm::vec4(4096, 2048, 4096, 2048) == glm::vec4(2100.5, 900.5, 2351.5, 1151.5));
    CHECK(apart(glm::mat4(block.view) * glm::vec4(4, 3, 2, 1), {-1, 1, -5}) < slack<float>);

    const mc::MirrorUniforms local = mc::uniform_block(view, {3, 2, 5});
    CHECK(glm::vec4(local.glass_plane) == glm::vec4(0, 0, 1, 4));
    CHECK(glm::vec4(local.clip_plane) == glm::vec4(0, 0, 1, 4.25));
    CHECK(glm::vec4(local.eye) == glm::vec4(0, 0, -8, 1));
}

TEMPLATE_TEST_CASE("the block's oblique depth starts at the glass, and its plain depth at the camera's near plane",
                   "[block][emulated]", float, double) {
    for (const mc::ClipSpace clip : every_clip_space()) {
        const auto view = view_of(example_camera<TestType>(clip), example_mirror<TestType>());
        const mc::MirrorUniforms block = mc::uniform_block(view);
        const auto from_near = [&](const mc::MirrorUniforms::Matrix& matrix) {
            const double stored = rasterised(matrix, {0, 0, 0}, view.viewport, clip).z;
            return clip.reversed_z ? 1 - stored : stored;
        };
        CHECK(from_near(block.view_projection) == Approx(0).margin(slack<float>));
        CHECK(from_near(block.plain_view_projection) == Approx((1 - 0.1 / std::sqrt(11.41)) * 100 / 99.9));
    }
}

TEMPLATE_TEST_CASE("the block draws a reflected point where the glass samples, and its depth gives the point back",
                   "[block][emulated]", float, double) {
    using T = TestType;
    Random random(120);
    int rays = 0;
    double misplaced = 0;
    double strayed = 0;
    for (int i = 0; i < 1500; ++i) {
        auto [camera, pane] = any_pose<T>(random);
        camera.jitter = mc::Vec2<T>(random.in_square(0.5));
        const auto line = bounce(sightline_through(camera, pixel_toward(camera, pane, random)), pane);
        if (!line) continue;
        ++rays;
        const auto view = view_of(camera, mirror_from<T>(pane), in_an_atlas(any_fit(random)));
        const glm::dvec3 origin(camera.world[3]);
        const mc::MirrorUniforms block = mc::uniform_block(view, mc::Vec3<T>(origin));
        const glm::vec3 point(line->at(random.uniform(0.1, 5)) - origin);
        const glm::dvec4 drawn = rasterised(block.view_projection, point, view.viewport, camera.clip);
        const glm::dvec2 plain(rasterised(block.plain_view_projection, point, view.viewport, camera.clip));
        const glm::dvec2 sample = looked_up(block.texture_matrix, line->origin - origin, view.target_size);
        misplaced = std::max<double>({misplaced, larger_part(glm::dvec2(drawn) - sample), larger_part(plain - sample)});

        const glm::vec4 found = glm::mat4(block.view_from_texel) * glm::vec4(glm::vec3(drawn), 1);
        strayed = std::max<double>(strayed, apart(found / found.w, glm::mat4(block.view) * glm::vec4(point, 1)));
    }
    CHECK(rays > 700);
    CHECK(misplaced <= texel_tolerance<float>);
    CHECK(strayed < 1e-3);
}

TEMPLATE_TEST_CASE("a new block, and that of a hidden or damaged view, clips everything", "[block][emulated]", float,
                   double) {
    using T = TestType;
    const auto sound = view_of(example_camera<T>(), example_mirror<T>());
    CHECK(!clips_everything(mc::uniform_block(sound)));
    CHECK(clips_everything({}));
    CHECK(clips_everything(mc::uniform_block(mc::mirror_view(square_camera<T>(moved({0, 0, -1})), wall_mirror<T>()))));
    CHECK(clips_everything(mc::uniform_block(mc::MirrorView<T>{})));
    for (const T bad : bad_numbers<T>()) CHECK(clips_everything(mc::uniform_block(sound, {0, bad, 0})));

    std::array<mc::MirrorView<T>, 4> damaged{sound, sound, sound, sound};
    damaged[0].projection[1][1] = std::numeric_limits<T>::quiet_NaN();
    damaged[1].projection = mc::Mat4<T>(0);
    damaged[2].viewport.width = 0;
    // Each factor fits a float, and their product does not.
    damaged[3].projection[2][2] = static_cast<T>(3e38);
    for (const auto& view : damaged) CHECK(clips_everything(mc::uniform_block(view)));
}

TEST_CASE("a view that float cannot hold clips everything", "[block][emulated]") {
    const auto view = view_of(example_camera<double>(), example_mirror<double>());
    CHECK(mc::relative_to(view, {1e40, 0, 0}).outcome() == mc::Outcome::invalid_argument);
    CHECK(clips_everything(mc::uniform_block(view, {1e40, 0, 0})));

    // One texel of this camera spans more than float can hold.
    auto camera = example_camera<double>();
    camera.projection[0].x *= 1e-45;
    const auto flattened =
        view_of(camera, mc::Mirror<double>::unbounded({0, 0, 0}, example_mirror<double>().plane()->normal));
    CHECK(clips_everything(mc::uniform_block(flattened)));
}

TEMPLATE_TEST_CASE("a block takes the plain projection that was put in a view, about any origin and for any glass",
                   "[gpu]", float, double) {
    using T = TestType;
    for (const mc::Mirror<T>& glass : {example_mirror<T>(), example_mirror<T>().convex(9)}) {
        mc::MirrorView<T> view = view_of(example_camera<T>(), glass);
        view.projection = view.plain_projection;
        for (const mc::Vec3<T>& origin : {mc::Vec3<T>(0), mc::Vec3<T>(1, 2, 3)}) {
            const mc::MirrorUniforms block = mc::uniform_block(view, origin);
            CHECK(block.view_projection == block.plain_view_projection);
        }
    }
}
