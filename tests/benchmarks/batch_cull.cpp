// Culling 100,000 objects against a camera's six planes. Every side writes one byte for each object.
#include "poses.hpp"
#include "timing.hpp"

#include <cglm/cglm.h>
#include <glm/gtc/type_ptr.hpp>
#include <mirrorcam/camera/batch_cull.hpp>

#include <algorithm>

namespace bench {
namespace {

namespace mc = mirrorcam;
using Volume = mc::CullVolume<float>;

/// One array for each coordinate of some points.
class Columns {
public:
    void push_back(const glm::vec3& point) {
        x_.push_back(point.x);
        y_.push_back(point.y);
        z_.push_back(point.z);
    }
    [[nodiscard]] std::array<const float*, 3> axes() const { return {x_.data(), y_.data(), z_.data()}; }

private:
    std::vector<float> x_;
    std::vector<float> y_;
    std::vector<float> z_;
};

/// The same objects in every layout.
struct Objects {
    std::vector<mc::Sphere<float>> spheres;
    std::vector<mc::Box<float>> boxes;
    Columns centers;
    std::vector<float> radii;
    Columns lows;
    Columns highs;
};

Objects scattered_objects() {
    Objects all;
    for (const glm::vec3& center : object_centers()) {
        all.spheres.push_back({center, object_radius});
        all.boxes.push_back({center - object_radius, center + object_radius});
        all.centers.push_back(center);
        all.radii.push_back(object_radius);
        all.lows.push_back(all.boxes.back().low);
        all.highs.push_back(all.boxes.back().high);
    }
    return all;
}

const Objects objects = scattered_objects();

/// `cull` takes a volume and the bytes to write. It must keep what the single test keeps of `reference`.
template <class Object, class Cull>
void time_culling(benchmark::State& state, const std::vector<Object>& reference, Cull cull) {
    std::vector<Volume> volumes;
    for (const CameraPose& pose : poses_in(wall_mirror, 8)) volumes.push_back(mc::cull_volume(clip_from_world(pose)));
    std::vector<std::uint8_t> visible(reference.size());
    time_calls(state, volumes, [&](const Volume& volume) {
        cull(volume, visible.data());
        return visible.data();
    });

    cull(volumes[0], visible.data());
    const auto agrees = [&](const Object& object, std::uint8_t flag) {
        return volumes[0].intersects(object) == (flag == 1);
    };
    if (!std::equal(reference.begin(), reference.end(), visible.begin(), agrees)) state.SkipWithError("a wrong answer");
}

template <class Object, class Layout>
void batch(benchmark::State& state, const std::vector<Object>& reference, const Layout& layout) {
    time_culling(state, reference, [&](const Volume& volume, std::uint8_t* visible) {
        mc::batch_cull(volume, layout, reference.size(), visible);
    });
}

// The peers work on local copies of the planes, which their writes to `visible` cannot be taken to change.

template <class Object>
void plain_loop(benchmark::State& state, const std::vector<Object>& all) {
    time_culling(state, all, [&](const Volume& volume, std::uint8_t* visible) {
        const Volume copy = volume;
        for (const Object& object : all) *visible++ = copy.intersects(object) ? 1 : 0;
    });
}

void cglm(benchmark::State& state) {
    struct CglmBox {
        vec3 corners[2];
    };
    std::vector<CglmBox> boxes;
    boxes.reserve(objects.boxes.size());
    for (const auto& [low, high] : objects.boxes) boxes.push_back({{{low.x, low.y, low.z}, {high.x, high.y, high.z}}});

    time_culling(state, objects.boxes, [&](const Volume& volume, std::uint8_t* visible) {
        vec4 planes[6];
        for (std::size_t i = 0; i < std::size(planes); ++i) {
            mc::Plane<float> plane = volume.planes()[i];
            glm_vec4(glm::value_ptr(plane.normal), plane.offset, planes[i]);
        }
        for (CglmBox& box : boxes) *visible++ = glm_aabb_frustum(box.corners, planes) ? 1 : 0;
    });
}

BENCHMARK(cglm);
BENCHMARK_CAPTURE(plain_loop, boxes, objects.boxes);
BENCHMARK_CAPTURE(plain_loop, spheres, objects.spheres);
BENCHMARK_CAPTURE(batch, box_arrays, objects.boxes, mc::BoxArrays<float>{objects.lows.axes(), objects.highs.axes()});
BENCHMARK_CAPTURE(batch, sphere_arrays, objects.spheres,
                  mc::SphereArrays<float>{objects.centers.axes(), objects.radii.data()});
BENCHMARK_CAPTURE(batch, boxes, objects.boxes, objects.boxes.data());
BENCHMARK_CAPTURE(batch, spheres, objects.spheres, objects.spheres.data());

} // namespace
} // namespace bench
