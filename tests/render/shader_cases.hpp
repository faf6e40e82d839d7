// One seeded set of questions for the shader functions, with the answers that C++ gives. Every language gets them all.
#pragma once

#include "support/other_glass.hpp"

#include <memory>

namespace render {

namespace mc = mirrorcam;

struct Blocks {
    mc::MirrorUniforms view;
    mc::MirrorPassUniforms more;
    mc::MirrorAtlasUniforms atlas = {};
    mc::MirrorLightUniforms light = {};
};

/// The nine vectors that a probe shader reads,
struct Question {
    glm::vec4 point{0, 0, 0, 1};
    glm::vec4 ripple_and_half_angle{0};
    glm::vec4 texel_and_depth{0};
    glm::vec4 object{0, 0, 0, 1};
    glm::vec4 box_low{0};
    glm::vec4 box_high{0};
    glm::vec4 frag_coord_and_sampled{0}; ///< The last is a mask of passes.
    glm::vec4 lit{0};                    ///< Perhaps in the light's beam.
    glm::vec4 normal_and_reach{0};       ///< Of a wave.
};

/// and the nine that it gives back.
struct Answer {
    glm::vec2 uv, rippled_uv;
    glm::vec3 view_position;
    float clip_distance;
    glm::vec2 previous_uv;
    float sees;
    float blend_from_10_to_20;
    glm::vec4 image;
    glm::vec2 blur_radius;
    float sees_box = 0;
    float sampled_pass = 0;
    glm::vec3 atlas_xyw{0}; ///< Of the clip-space position (1, -2, 3, 4), as the distances are.
    float in_scissor = 0;
    glm::vec4 scissor_distances{0};
    glm::vec3 on_glass{0};
    float in_beam = 0;
    glm::vec2 ripple{0};
    glm::vec2 unused{0};
};

struct ShaderCase {
    Blocks blocks;
    Question question;
    Answer expected;
};

inline float stored_depth(const mc::MirrorView<float>& view, const glm::dvec3& point) {
    const double fraction = support::drawn_at(view, view.projection, point).z;
    return static_cast<float>(view.clip.reversed_z ? 1 - fraction : fraction);
}

/// The most texels that a step of this length from the point can move it by, along each axis.
inline glm::dvec2 texels_spanned(const mc::MirrorView<float>& view, const glm::dvec3& point, double length) {
    constexpr double step = 1e-6;
    glm::dvec2 squared(0);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec2 moved(support::drawn_at(view, view.projection, point + glm::dmat3(step)[axis]) -
                               support::drawn_at(view, view.projection, point));
        squared += moved * moved;
    }
    return glm::sqrt(squared) * length / step;
}

/// For a ray that leaves the glass along `line`, and meets an object.
inline ShaderCase case_for(const mc::MirrorView<float>& view, const glm::dvec3& incoming,
                           const support::Sightline& line, support::Random& random) {
    const double beyond = random.uniform(0.1, 4);
    const glm::dvec3 object = line.at(beyond);
    // As the crest of a wave, or a trough. A curved mesh's point lies along the viewer's ray instead.
    const glm::dvec3 off_plane = line.is_off_sphere ? incoming : glm::dvec3(view.glass_plane.normal);
    const glm::vec3 point(line.entered + off_plane * random.uniform(-0.1, 0.1));
    const glm::vec2 ripple(random.in_square(60));
    const double half_angle = random.uniform(0, 0.2);
    mc::Pass<float> pass;
    pass.views[0] = view;
    pass.weight = static_cast<float>(random.uniform(0.1, 1));

    const glm::vec2 size(view.target_size);
    const glm::vec2 texel(line.is_off_sphere ? support::drawn_at(view, view.projection, object)
                                             : support::sampled_at(view, line.entered));
    const auto uv_at = [&](const glm::vec2& place) {
        const glm::vec4& bounds = view.uv_bounds;
        return glm::clamp(place / size, {bounds.x, bounds.y}, {bounds.z, bounds.w});
    };
    const glm::dvec4 drawn = support::drawn_at(view, view.unjittered_projection, point);
    return {{mc::uniform_block(view), mc::pass_block(pass)},
            {{point, 1}, {ripple, half_angle, 0}, {texel, stored_depth(view, object), 0}, {object, 1}},
            {uv_at(texel), uv_at(texel + ripple), view.view * glm::vec4(object, 1),
             mc::signed_distance(view.clip_plane, point), drawn.w > 0 ? glm::vec2(drawn) / size : glm::vec2(-1),
             mc::cull_volume(view).contains(point) ? 1.0F : 0.0F, 10 + 10 * pass.weight,
             *mc::mirror_image(view, {object, 1}), texels_spanned(view, object, beyond * std::tan(half_angle))}};
}

/// Tilts the glass under a ray, and finds where the pass drew what the new ray meets. Off convex glass only the ray's
/// direction counts. A ray that goes through the glass turns by as much as a reflected one.
inline ShaderCase with_wave(ShaderCase given, const mc::MirrorView<float>& view, const support::Sightline& incoming,
                            const support::Sightline& line, const support::Pane& pane, support::Random& random) {
    const bool goes_through = pane.exit || pane.see_through;
    const glm::dvec3 calm =
        goes_through ? glm::dvec3(view.glass_plane.normal) : glm::normalize(line.direction - incoming.direction);
    // No law says which way a portal ripples, and an orthographic camera has no w to choose by.
    const bool is_calm = pane.exit && view.projection[3][3] == 1;
    const glm::dvec3 normal = glm::normalize(calm + random.in_cube(is_calm ? 0 : 0.03));
    const double reach = random.uniform(0.1, 4);
    const auto texel_for = [&](const glm::dvec3& tilted) {
        const glm::dvec3 ray =
            glm::reflect(goes_through ? glm::reflect(incoming.direction, calm) : incoming.direction, tilted);
        if (pane.exit) return support::sampled_at(view, line.entered + ray * reach);
        const glm::dvec3 start = line.is_off_sphere ? glm::dvec3(view.world[3]) : line.entered;
        return glm::dvec2(support::drawn_at(view, view.projection, start + ray * reach));
    };
    given.question.normal_and_reach = {normal, reach};
    given.expected.ripple = texel_for(normal) - texel_for(calm);
    return given;
}

/// Asks about a box near the object, and about a pass that has the right half of its layer's top quarter.
inline ShaderCase with_atlas(ShaderCase given, const mc::MirrorView<float>& view, support::Random& random) {
    const glm::vec3 middle = glm::vec3(given.question.object) + glm::vec3(random.in_cube(1));
    const mc::Box<float> box{middle - 0.3F, middle + 0.3F};
    const glm::ivec2 first(view.scissor.x, view.scissor.y);
    const glm::ivec2 last = first + glm::ivec2(view.scissor.width, view.scissor.height) - 1;
    const glm::ivec2 outside(glm::round(random.in_square(0.9)));
    const glm::ivec2 texel = (random.coin() ? first : last) + outside;
    const auto pass = static_cast<unsigned>(random.index(32));
    // The passes from 0 to 7 are not its children, and so not sampled. The glass is also seen in another pass.
    const std::uint32_t sampled = 1U << pass | (pass < 24 ? 1U : 0U);
    given.blocks.atlas = {given.blocks.view, {0.5F, 0.25F, 0.5F, 0.75F}, {-0.5F, -1, 0.75F, 1}, 1, 0xFFFFFF00U};
    given.question.box_low = {box.low, 0};
    given.question.box_high = {box.high, 0};
    given.question.frag_coord_and_sampled = {glm::vec2(texel) + 0.5F, 0, sampled};
    given.expected.sees_box = mc::cull_volume(view).intersects(box) ? 1 : 0;
    given.expected.sampled_pass = pass < 8 ? -1 : static_cast<float>(pass);
    given.expected.atlas_xyw = {2.5F, 2.5F, 4};
    given.expected.in_scissor = glm::clamp(texel, first, last) == texel ? 1 : 0;
    given.expected.scissor_distances = {3, 2, 2, 6};
    return given;
}

/// Asks about a point that a lamp lights by way of an ellipse, a frame, a portal with a notch, or water.
inline ShaderCase with_light(ShaderCase given, mc::ClipSpace clip, support::Random& random) {
    using namespace support;
    const glm::mat4 here(1);
    const std::vector<glm::vec3> corners{{-1, -1, 0},      {1, -1, 0},     {1, 1, 0},     {-1, 1, 0},
                                         {-0.75, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.75, 0.5, 0}};
    const std::vector<int> frame{0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 3, 0, 4, 3, 4, 7, 2, 3, 7, 2, 7, 6};
    const std::vector<int> notched(frame.begin(), frame.end() - 6);
    const std::size_t shape = random.index(4);
    const std::array shapes{
        mc::Mirror<float>::ellipse(here, {2, 1.5F}), mc::Mirror<float>::from_mesh(here, corners, frame),
        mc::Mirror<float>::from_mesh(here, corners, notched).portal_to(far_exit()), mc::Mirror<float>::unbounded(here)};
    const std::array mirrors{shapes.at(shape)};
    static const auto planner = std::make_unique<mc::Planner<float>>();
    planner->reset();
    const auto lamp = camera_of<float>(moved({0, 0, 2}), frustum_of({-0.55, 0.55, -0.55, 0.55}, clip), clip);
    std::array<mc::MirrorLightUniforms, 1> blocks;
    REQUIRE(mc::light_blocks(*mc::plan_light(*planner, lamp, mirrors, {}), mirrors, blocks) == mc::Outcome::ok);

    // The lamp lights the plane to 1.1 each way. At a height of 2, the beam is twice as wide.
    const glm::dvec2 at = random.in_square(1.25);
    const double reach = std::max(std::abs(at.x), std::abs(at.y));
    const bool in_hole = at.x > -0.75 && at.x < 0.5 && std::abs(at.y) < 0.5;
    const bool in_notch = at.y >= 0.5 && at.x > -0.5 - at.y / 2 && at.x < at.y;
    const std::array is_glass{glm::length(at / glm::dvec2(1, 0.75)) < 1, reach < 1 && !in_hole,
                              reach < 1 && !in_hole && !in_notch, reach < 1.1};
    given.blocks.light = blocks[0];
    given.question.lit = shape == 2 ? far_exit() * glm::dvec4(-2 * at.x, 2 * at.y, 2, 1) : glm::dvec4(2.0 * at, 2, 1);
    given.expected.on_glass = {at, 0};
    given.expected.in_beam = is_glass.at(shape) ? 1 : 0;
    return given;
}

/// Every kind of projection in every clip space. A third of the glass is not a flat mirror, and there is convex
/// glass for each.
inline std::vector<ShaderCase> shader_cases() {
    using namespace support;
    Random random(1500);
    Random waves(1501);
    std::vector<ShaderCase> cases;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (std::size_t i = 0; i < 2 * every_kind.size(); ++i) {
            const Kind kind = every_kind[i / 2];
            auto [camera, pane] = random_pose<float>(random, kind, clip);
            const glm::dmat4 exit = as_stored<float>(random.pose(10));
            if (i % 2 == 1 || random.index(3) == 0)
                give_optics(pane, i % 2 == 1 ? Optics::convex : every_optics[random.index(5)], exit, random);
            camera.jitter = random.in_square(0.5);
            mc::ViewOptions options = with_fit(any_fit(random));
            options.oblique_clip = random.coin();
            const Sightline direct =
                sightline_through(camera, pixel_toward(camera, rectangle_pane(pane.world, {0.2, 0.2}), random));
            const auto line = bounce(direct, pane);
            // In float, the depth of an image in convex glass is rough at a grazing angle.
            if (!line || (line->is_off_sphere && glm::dot(direct.direction, line->normal) > -0.25)) continue;
            const auto view = mc::mirror_view(camera, mirror_from<float>(pane), options);
            if (view.outcome() == mc::Outcome::field_too_wide) continue;
            const ShaderCase plain = case_for(must(view), direct.direction, as_drawn(*view, *line), random);
            cases.push_back(with_wave(with_atlas(plain, *view, random), *view, direct, *line, pane, waves));
        }
    }
    REQUIRE(cases.size() > 90);
    for (ShaderCase& given : cases) given = with_light(given, every_clip_space()[random.index(8)], random);
    return cases;
}

inline void check_answer(const ShaderCase& given, const Answer& answer) {
    const Answer& expected = given.expected;
    const glm::vec2 size(given.blocks.view.texel_size.z, given.blocks.view.texel_size.w);
    const auto texels_apart = [&](const glm::vec2& a, const glm::vec2& b) { return glm::length((a - b) * size); };
    CHECK(texels_apart(answer.uv, expected.uv) < 0.05F);
    CHECK(texels_apart(answer.rippled_uv, expected.rippled_uv) < 0.05F);
    CHECK(glm::distance(answer.ripple, expected.ripple) < 0.05F);
    // A portal's entry may lie far outside its view.
    CHECK(texels_apart(answer.previous_uv, expected.previous_uv) <
          0.05F * std::max(1.0F, glm::dot(expected.previous_uv, expected.previous_uv)));
    CHECK(glm::distance(answer.view_position, expected.view_position) < 1e-3F * glm::length(expected.view_position));
    CHECK(std::abs(answer.clip_distance - expected.clip_distance) < 1e-4F);
    CHECK(answer.sees == expected.sees);
    CHECK(answer.blend_from_10_to_20 == Approx(expected.blend_from_10_to_20));
    // Past convex glass the image is homogeneous, and its scale means nothing.
    CHECK(glm::distance(answer.image, expected.image) <
          (expected.image.w == 1 ? 1e-4F : 1e-4F * glm::length(expected.image)));
    CHECK(answer.sees_box == expected.sees_box);
    CHECK(answer.sampled_pass == expected.sampled_pass);
    CHECK(answer.atlas_xyw == expected.atlas_xyw);
    CHECK(answer.in_scissor == expected.in_scissor);
    CHECK(answer.scissor_distances == expected.scissor_distances);
    CHECK(answer.in_beam == expected.in_beam);
    if (expected.in_beam > 0) CHECK(glm::distance(answer.on_glass, expected.on_glass) < 1e-5F);
    // Vulkan lets a sine or a cosine be off by 2^-11, and so the tangent of a small angle too.
    const float slack = 0.002F + 5e-4F / given.question.ripple_and_half_angle.z;
    CHECK(glm::distance(answer.blur_radius, expected.blur_radius) <= slack * glm::length(expected.blur_radius));
}

} // namespace render
