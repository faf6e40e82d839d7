#include "arguments.hpp"
#include "bounces.hpp"
#include "light.hpp"
#include "meshes.hpp"
#include "promises.hpp"

#include <algorithm>

namespace fuzz {
namespace {

mc::Budget any_budget(Input& input) {
    mc::Budget budget;
    budget.max_passes = input(input.choice(4) == 1 ? mc::max_plan_passes : 4);
    budget.max_bounces = input(input.choice(mc::max_plan_passes) + 1);
    budget.atlas_size = any_size(input) * 4U;
    budget.max_pixels = input(input.random().coin() ? budget.max_pixels : std::uint64_t{1} << input.random().index(24));
    budget.min_screen_area = input.number<float>(0, 100);
    budget.min_resolution_scale = input.number<float>(0.1, 1);
    budget.pass_overhead = input.number<float>(0, 1e6);
    budget.targets = input.enumerator<mc::Targets>(3);
    budget.latch_margin = input.number<float>(0, input.random().coin() ? 64 : 0);
    return budget;
}

/// A pass's set is ascending, and every way of asking for its mirrors agrees.
template <class T, std::size_t Eyes>
void verify_mirrors(const mc::FramePlan<T, Eyes>& plan, std::size_t index, std::size_t mirror_count) {
    const mc::Pass<T, Eyes>& pass = plan[index];
    const std::vector<std::uint32_t> listed(pass.mirrors.begin(), pass.mirrors.end());
    assert(!listed.empty() && listed.size() == pass.mirrors.size() && listed.back() < mirror_count);
    assert(std::adjacent_find(listed.begin(), listed.end(), std::greater_equal()) == listed.end());
    assert(pass.mirrors[0] == listed.front() && pass.mirrors[listed.size() - 1] == listed.back());
    for (std::size_t mirror = 0; mirror <= mirror_count; ++mirror) {
        const bool is_listed = std::binary_search(listed.begin(), listed.end(), mirror);
        assert(pass.mirrors.contains(mirror) == is_listed && (plan.find(pass.parent, mirror) == index) == is_listed);
        assert(!plan.leaves_out(index, mirror) || mirror < mirror_count);
    }
    assert(!plan.leaves_out(std::nullopt, listed[0]) && !plan.leaves_out(plan.size(), listed[0]));
}

template <class T, std::size_t Eyes>
void verify_plan(const mc::Result<mc::FramePlan<T, Eyes>>& plan, const mc::Budget& budget, std::size_t mirror_count) {
    // A frame with nothing to draw is an empty plan, so only bad input fails.
    assert(!plan == mc::is_invalid(plan.outcome()));
    if (!plan) return;
    assert(plan->size() <= static_cast<std::size_t>(budget.max_passes) && plan->pixels() <= budget.max_pixels);
    verify(plan->resolution_scale());
    verify_blocks(*plan, mirror_count);
    for (std::size_t index = 0; index < plan->size(); ++index) {
        const mc::Pass<T, Eyes>& pass = (*plan)[index];
        assert(pass.view_mask != 0 && pass.bounces <= budget.max_bounces);
        assert(!pass.parent || (*pass.parent > index && *pass.parent < plan->size()));
        verify_mirrors(*plan, index, mirror_count);
        assert(pass.weight > 0 && pass.weight <= 1 && pass.layer >= 0 && pass.layer < std::max(2, budget.max_passes));
        verify_all(pass.views, pass.resolution_scale, mc::cull_volume(pass), mc::pass_block(pass, Eyes - 1).planes);
    }
}

/// One planner serves every run, so that whatever a frame leaves behind in it meets the next.
template <class T, std::size_t Eyes>
mc::Planner<T, Eyes>& lasting_planner(Input& input) {
    static mc::Planner<T, Eyes> planner;
    if (input.choice(16) == 1) planner.reset();
    return planner;
}

/// Tiles in one or two planes. Gaps in the range break up the runs of a pass's set.
template <class T>
void add_tiles(Input& input, std::vector<mc::Mirror<T>>& mirrors) {
    support::Random& random = input.random();
    const std::array walls{any_pose<T>(input, {0, 0, -2}), any_pose<T>(input, {0, 0, -2})};
    const mc::Vec2<T> size = input(mc::Vec2<T>(T(0.125)));
    const std::size_t odds = std::size_t{2} << random.index(9);
    for (std::size_t tile = random.index(256); tile > 0; --tile) {
        const mc::Vec3<T> center((mc::Vec2<T>(tile % 16, tile / 16) - T(8)) / T(8), 0);
        mirrors.push_back(mc::Mirror<T>::rectangle(walls[random.index(odds) == 0 ? 1 : 0], size, center));
    }
}

/// What a game does to its range between frames.
template <class Entry>
void rearrange(support::Random& random, std::vector<Entry>& range) {
    if (range.empty()) return;
    const auto any_place = [&] { return range.begin() + static_cast<std::ptrdiff_t>(random.index(range.size())); };
    const auto place = any_place();
    switch (random.index(8)) {
    case 0:
        range.erase(place);
        break;
    case 1:
        range.erase(place, range.end());
        break;
    case 2:
        std::rotate(range.begin(), place, range.end());
        break;
    case 3:
        std::iter_swap(place, any_place());
        break;
    case 4:
        range.insert(place, Entry(*any_place()));
        break;
    default:
        break;
    }
}

/// Now and then a crowd: more mirrors in one place than are ranked at a time, or a wall of tiles.
template <class T>
std::vector<mc::Mirror<T>> any_mirrors(Input& input) {
    std::vector<mc::Mirror<T>> mirrors(input.random().index(7));
    for (std::size_t wall = 0; wall < mirrors.size(); ++wall) mirrors[wall] = any_mirror<T>(input, wall);
    if (input.choice(64) == 1) mirrors.insert(mirrors.end(), mc::detail::batch_size + 2, any_mirror<T>(input, 0));
    if (input.choice(64) == 1) add_tiles(input, mirrors);
    return mirrors;
}

/// Some lie in the planes of the mirrors, and now and then a fence leaves more pieces than there is room for. Some
/// are placings of one mesh, which lasts until the next call.
template <class T>
std::vector<mc::Occluder<T>> any_occluders(Input& input) {
    std::vector<mc::Occluder<T>> occluders;
    if (input.random().coin()) {
        static mc::OccluderMesh<T> mesh;
        const Mesh<T> source = any_mesh<T>(input, 3);
        mesh = {source.positions, source.indices, source.winding};
        for (std::size_t count = 1 + input.random().index(3); count > 0; --count) {
            const auto placed =
                mc::Occluder<T>::from_mesh(any_pose<T>(input, {0, 0, input.random().coin() ? -2 : -1}), mesh);
            occluders.push_back(input.random().coin() ? placed : placed.two_sided());
        }
    }
    for (std::size_t count = input.random().index(8); count > 0; --count) {
        const mc::Mat4<T> world = any_pose<T>(input, {0, 0, input.random().coin() ? -2 : -1});
        const mc::Vec3<T> corner = input.random().coin() ? mc::Vec3<T>(world[3]) : any_point<T>(input);
        const mc::Vec2<T> size = any_vec2<T>(input, 4);
        const mc::Vec3<T> across = mc::Vec3<T>(world[0]) * size.x;
        const mc::Vec3<T> upward = input.random().coin() ? mc::Vec3<T>(world[1]) * size.y : any_point<T>(input);
        const int pickets = input.choice(64) == 1 ? 80 : 1;
        const mc::Vec3<T> width = across / static_cast<T>(2 * pickets - 1);
        for (int picket = 0; picket < pickets; ++picket) {
            const mc::Vec3<T> foot = corner + width * static_cast<T>(2 * picket);
            occluders.push_back(mc::Occluder<T>::from_corners(foot, foot + width, foot + upward));
        }
    }
    return occluders;
}

template <class T>
void plain_mirrors(Input& input) {
    const mc::Budget budget = any_budget(input);
    const mc::Camera<T> camera = any_camera<T>(input);
    std::vector<mc::Mirror<T>> mirrors = any_mirrors<T>(input);
    const auto occluders = any_occluders<T>(input);
    mc::Planner<T>& planner = lasting_planner<T, 1>(input);
    if (input.choice(2) == 0) {
        verify_plan(planner.plan(camera, mirrors, occluders, budget), budget, mirrors.size());
        rearrange(input.random(), mirrors);
        const auto& plan = planner.plan(camera, mirrors, occluders, budget);
        verify_plan(plan, budget, mirrors.size());
        cull_anything(input, planner, plan, occluders);
    } else {
        planner.reset();
        const auto& plan = planner.plan(camera, mirrors, budget);
        verify_plan(plan, budget, mirrors.size());
        cull_anything(input, planner, plan, occluders);
    }
    verify(mc::follow_ray(any_ray<T>(input), mirrors, occluders, budget.max_bounces));
}

template <class T>
void lights_and_paths(Input& input) {
    const mc::Budget budget = any_budget(input);
    const std::vector<mc::Mirror<T>> mirrors = any_mirrors<T>(input);
    const auto occluders = any_occluders<T>(input);
    mc::Planner<T>& planner = lasting_planner<T, 1>(input);
    const auto& plan = mc::plan_light(planner, any_camera<T>(input), mirrors, occluders, budget);
    verify_plan(plan, budget, mirrors.size());
    if (plan) verify_lights(input, *plan, mirrors);
    cull_anything(input, planner, plan, occluders);
    any_paths(input, mirrors, occluders);
}

template <class T>
void steer(Input& input, mc::SceneMirror<T>& entry) {
    entry.min_resolution_scale = input.number<float>(0, 1);
    entry.max_bounces = input(static_cast<int>(input.random().index(6)));
    entry.tags = input(static_cast<std::uint32_t>(input.random().index(4)));
    entry.shows = input(static_cast<std::uint32_t>(input.random().index(4)));
    entry.redraw_interval = input(1 + static_cast<int>(input.random().index(4)));
}

template <class T>
void stereo_with_settings(Input& input) {
    mc::Budget budget = any_budget(input);
    std::array<mc::Camera<T>, 2> eyes;
    eyes.fill(any_camera<T>(input));
    eyes[1].world[3].x += input(T(0.064));
    if (input.random().coin()) eyes[1] = any_camera<T>(input);

    std::vector<mc::SceneMirror<T>> mirrors;
    mc::ViewOptions options = any_options(input);
    const std::size_t odds_of_no_id = input.random().index(5);
    for (const mc::Mirror<T>& mirror : any_mirrors<T>(input)) {
        if (input.random().index(3) == 0) options = any_options(input);
        mirrors.push_back({mirror, options, input.number<float>(0, 4), input(std::uint64_t{mirrors.size()})});
        if (input.random().index(4) < odds_of_no_id) mirrors.back().id = std::nullopt;
        if (input.random().coin()) steer(input, mirrors.back());
    }
    std::vector<mc::Outcome> outcomes(input(mirrors.size() + 3) % 1024);
    const auto occluders = any_occluders<T>(input);
    const auto filter = [&](const mc::VisibilityQuery& query) {
        assert(query.mirror < mirrors.size() && query.seen_in.value_or(0) < mirrors.size());
        verify(query.origin);
        return input.random().index(16) != 0;
    };
    // A few frames that differ a little, so that passes fade, pictures are kept and poses are latched.
    mc::Planner<T, 2>& planner = lasting_planner<T, 2>(input);
    for (std::size_t frames = 1 + input.random().index(4); frames > 0; --frames) {
        const auto& plan = planner.plan(eyes, mirrors, occluders, filter, budget, outcomes);
        verify_plan(plan, budget, mirrors.size());
        for (auto& eye : eyes) eye.world[3].x += input.number<T>(-0.01, 0.01);
        if (planner.latch(eyes) == mc::Outcome::ok) verify_plan(plan, budget, mirrors.size());
        if (frames == 1) cull_anything(input, planner, plan, occluders);
        if (input.random().index(4) == 0) budget = any_budget(input);
        if (!mirrors.empty() && input.random().coin()) mirrors[0].mirror = any_mirror<T>(input, 0);
        rearrange(input.random(), mirrors);
    }
    verify(mc::follow_ray(any_ray<T>(input), mirrors, budget.max_bounces));
}

/// The distances at which a ray may first meet a triangle, and at which it must have.
template <class T>
std::pair<double, double> stops_of(const Mesh<T>& source, const glm::dvec3& start, const glm::dvec3& direction) {
    double surely = 1e9;
    double perhaps = 1e9;
    for (std::size_t first = 0; first < source.indices.size(); first += 3) {
        const auto at = [&](std::size_t k) {
            return glm::dvec3(source.positions[source.indices[first + k % 3]]) - start;
        };
        const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
        const double closing = glm::dot(area, direction);
        double inside = 1e9;
        for (std::size_t k = 0; k < 3; ++k) {
            const glm::dvec3 side = glm::cross(at(k + 1) - at(k), direction);
            inside = std::min(inside, glm::dot(side, at(k)) * (closing > 0 ? 1 : -1) / (glm::length(side) + 1e-300));
        }
        const double distance = glm::dot(area, at(0)) / (closing == 0 ? 1e-300 : closing);
        const bool is_steep = std::abs(closing) > 0.1 * glm::length(area);
        if (inside > 1e-3 && is_steep && distance > 0.1) surely = std::min(surely, distance);
        if (inside > -1e-3 && distance > -0.1) perhaps = std::min(perhaps, is_steep ? distance : 0);
    }
    return {perhaps, surely};
}

/// A built mesh stops a ray where one of its triangles does, and not before. Rays near an edge may go either way.
template <class T>
void mesh_against_its_triangles(Input& input) {
    const Mesh<T> source = any_mesh<T>(input, 4);
    const mc::OccluderMesh<T> mesh(source.positions, source.indices, source.winding);
    assert(mesh.outcome() == mc::Outcome::ok || mc::is_invalid(mesh.outcome()));
    const std::array walls{mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), mesh).two_sided()};
    const auto is_near = [](const mc::Vec3<T>& point) { return mc::detail::all_within(point, T(16)); };
    if (mesh.outcome() != mc::Outcome::ok || !std::all_of(source.positions.begin(), source.positions.end(), is_near))
        return;
    for (int i = 0; i < 8 && !source.indices.empty(); ++i) {
        const mc::Vec3<T> aim = source.positions[source.indices[input.random().index(source.indices.size())]];
        const glm::dvec3 direction = input.random().direction();
        const glm::dvec3 start = glm::dvec3(aim) + input.random().in_ball(0.3) - direction * 5.0;
        const auto [perhaps, surely] = stops_of(source, start, direction);
        const mc::Ray<T> ray{mc::Vec3<T>(start), mc::Vec3<T>(direction)};
        const auto length =
            static_cast<double>((*mc::follow_ray(ray, std::array<mc::Mirror<T>, 0>(), walls, 0))[0].length);
        assert(std::min(length, 1e9) <= surely + 0.01 && length >= perhaps - 0.01);
    }
}

} // namespace

template <class T>
void whole_frames(Input& input) {
    constexpr std::array parts{plain_mirrors<T>, stereo_with_settings<T>, lights_and_paths<T>,
                               mesh_against_its_triangles<T>};
    parts.at(input.choice(parts.size()))(input);
}

template void whole_frames<float>(Input&);
template void whole_frames<double>(Input&);

} // namespace fuzz
