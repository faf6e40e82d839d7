// One mirror in Filament 1.9.
#include "filament_stage.hpp"

namespace render {
namespace {

constexpr std::uint8_t object_layer = 1;
constexpr std::uint8_t glass_layer = 2;
const CameraKind filament_camera{"filament", Lens::centered, mc::ClipSpace::opengl()};

filament::math::mat4f to_filament(const glm::mat4& m) {
    const auto column = [&](int i) { return filament::math::float4(m[i].x, m[i].y, m[i].z, m[i].w); };
    return filament::math::mat4f(column(0), column(1), column(2), column(3));
}

/// Adds the scene's one mirror to a stage that has its objects.
demo::Picture filament_picture(FilamentStage& stage, const demo::Scene& scene, const mc::Camera<float>& camera,
                               mc::ViewOptions options) {
    using filament::math::mat4;
    const double near_distance = 0.05;
    const double far_distance = 200;
    filament::View& main = stage.view(object_layer | glass_layer);
    main.getCamera().setModelMatrix(to_filament(camera.world));
    main.getCamera().setCustomProjection(mat4(to_filament(camera.projection)), near_distance, far_distance);

    filament::View& pass = stage.view(object_layer);
    filament::MaterialInstance& glass = stage.material("glass");
    glass.setParameter("reflection", &stage.target_for(pass), filament::TextureSampler());
    stage.add(triangles_of(demo::Batch(scene), scene.objects.size()), glass, glass_layer);
    const auto mirror = demo::Mirrors(scene, {}).all().front().mirror;

    options.target_size = camera.size;
    const auto view = mc::mirror_view(camera, mirror, options);
    pass.getCamera().setModelMatrix(to_filament(view->world));
    pass.getCamera().setCustomProjection(mat4(to_filament(view->projection)), mat4(to_filament(view->plain_projection)),
                                         near_distance, far_distance);
    const auto [x, y, width, height] = view->viewport;
    pass.setViewport({x, y, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)});
    glass.setParameter("textureMatrix", to_filament(view->texture_matrix));
    return stage.draw(pass, main);
}

} // namespace

TEST_CASE("Filament draws the ray tracer's picture", "[filament]") {
    const demo::Scene scene = blocks(1);
    const demo::Batch batch(scene);
    const TracedScene tracer(scene, Naming::last_surface);
    for (const Pose& pose : block_poses) {
        const Shot shot = make_shot(pose, filament_camera, {400, 240});
        FilamentStage stage(shot.eye.size);
        for (std::size_t object = 0; object < batch.first_mirror; ++object) {
            filament::MaterialInstance& paint = stage.material("flat");
            paint.setParameter("color", filament::math::float4(color_of(object).x, 0, 0, 1));
            stage.add(triangles_of(batch, object), paint, object_layer);
        }
        const Reference reference(tracer, shot.eye, 1);
        CHECK(reference.pixels_after(1) > 5000);
        check_matches(reference, filament_picture(stage, scene, shot.camera, {}), shot.name);
    }
}

TEST_CASE("Filament loses point lights under an oblique projection, and keeps them under the others", "[filament]") {
    demo::Scene scene = blocks(1);
    scene.objects.clear();
    scene.add(demo::flat(demo::rectangle_outline({16, 8})), demo::pose({0, 0, 2.2F}, 0, -90), demo::plaster);
    const Shot shot = make_shot(block_poses.front(), filament_camera, {400, 240});
    const TracedScene tracer(scene);
    const Reference reference(tracer, shot.eye, 1);

    // Of the floor in the mirror that is well within a lamp's reach.
    constexpr float reach = 1.5F;
    const std::array<glm::vec3, 3> lamps{{{-1.5F, 0.3F, 1.5F}, {-3, 0.3F, 4}, {0, 0.3F, 3.5F}}};
    const auto share_lit = [&](const mc::ViewOptions& options) {
        FilamentStage stage(shot.eye.size);
        stage.add(triangles_of(demo::Batch(scene), 0), stage.material("lit"), object_layer);
        for (const glm::vec3& lamp : lamps) stage.add_lamp(lamp, reach);
        const demo::Picture picture = filament_picture(stage, scene, shot.camera, options);
        double within = 0;
        double lit = 0;
        for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
            const Path& path = reference.paths()[i];
            if (!path.glass || !path.length) continue;
            const glm::dvec3 way = path.on_glass - glm::dvec3(shot.eye.world[3]);
            const glm::dvec3 normal(scene.mirrors.front().surface.world[2]);
            const glm::vec3 end = path.on_glass + glm::reflect(way, normal) * (*path.length / glm::length(way) - 1);
            const auto reaches = [&](glm::vec3 lamp) { return glm::distance(lamp, end) < 0.8F * reach; };
            if (std::none_of(lamps.begin(), lamps.end(), reaches)) continue;
            ++within;
            lit += picture.pixels[i] > 0xFF ? 1 : 0;
        }
        REQUIRE(within > 500);
        return lit / within;
    };
    CHECK(share_lit({}) < 0.9);
    CHECK(share_lit({mc::Fit::visible, false}) == 1);
    CHECK(share_lit({mc::Fit::window}) == 1);
}

} // namespace render
