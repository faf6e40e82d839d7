// The playground as page/playground.d.ts declares it. The page makes the WebGL2 context first.
#include "costs.hpp"
#include "diagrams.hpp"
#include "renderer.hpp"

#include <emscripten/bind.h>

namespace playground {
namespace {

using emscripten::val;

val object_of(std::initializer_list<std::pair<const char*, val>> members) {
    val object = val::object();
    for (const auto& [name, value] : members) object.set(name, value);
    return object;
}

/// The numbers of GLM's vectors, end to end.
template <class Vector>
val floats_of(const std::vector<Vector>& vectors) {
    const auto* first = reinterpret_cast<const float*>(vectors.data());
    return val::global("Float32Array").new_(emscripten::typed_memory_view(vectors.size() * Vector::length(), first));
}

val passes_of(const Sight& sight) {
    val passes = val::array();
    for (const mc::Pass<float>& pass : sight.plan) {
        passes.call<void>("push", object_of({{"bounces", val(pass.bounces)},
                                             {"weight", val(pass.weight)},
                                             {"viewport", val(pass.viewport)},
                                             {"outline", floats_of(outline_on_screen(sight, *pass.views[0]))},
                                             {"beam", floats_of(beam_from_above(*pass.views[0]))}}));
    }
    return passes;
}

class Playground {
public:
    void enter(const std::string& name) {
        level_ = std::make_unique<Level>(scene_named(name));
        renderer_.load(level_->scene());
    }

    void advance(float seconds, glm::vec2 degrees, glm::vec3 metres) { level_->advance(seconds, degrees, metres); }

    val draw(const Settings& settings, unsigned width, unsigned height) {
        const Sight sight = level_->look(settings, {width, height});
        atlas_.resize(sight.frame.layers.front());
        const int draws = renderer_.draw(sight.frame, sight.lighting, settings, atlas_);
        const glm::mat4& eye = sight.camera.world;
        const FloorPlan objects = objects_from_above(sight);
        return object_of({{"passes", passes_of(sight)},
                          {"planned", val(planned_cost(sight, draws))},
                          {"ordinary", val(ordinary_cost(sight, renderer_.has_sky()))},
                          {"mirrors", val(count_mirrors(sight))},
                          {"triangles", val(level_->scene().opaque.indices.size() / 3)},
                          {"eye", val(glm::vec3(eye[3]))},
                          {"ahead", val(-glm::vec3(eye[2]))},
                          {"drawn", floats_of(objects.drawn)},
                          {"culled", floats_of(objects.culled)}});
    }

    void show_layer(std::size_t layer, int width, mc::PixelRect place) const { atlas_.show(layer, width, place); }

private:
    std::unique_ptr<Level> level_;
    Atlas atlas_;
    Renderer renderer_;
};

} // namespace

EMSCRIPTEN_BINDINGS(playground) {
    using emscripten::value_array;
    using emscripten::value_object;
    value_array<glm::vec2>("Vec2").element(&glm::vec2::x).element(&glm::vec2::y);
    value_array<glm::vec3>("Vec3").element(&glm::vec3::x).element(&glm::vec3::y).element(&glm::vec3::z);
    value_object<mc::PixelRect>("Rect")
        .field("x", &mc::PixelRect::x)
        .field("y", &mc::PixelRect::y)
        .field("width", &mc::PixelRect::width)
        .field("height", &mc::PixelRect::height);
    emscripten::enum_<Shading>("Shading")
        .value("lit", Shading::lit)
        .value("triangles", Shading::triangles)
        .value("paths", Shading::paths);
    value_object<Settings>("Settings")
        .field("walls", &Settings::walls)
        .field("steady", &Settings::steady)
        .field("byBounce", &Settings::by_bounce)
        .field("torch", &Settings::torch)
        .field("marks", &Settings::marks)
        .field("bounces", &Settings::bounces)
        .field("passes", &Settings::passes)
        .field("screens", &Settings::screens)
        .field("shading", &Settings::shading);
    value_object<Cost>("Cost")
        .field("pixels", &Cost::pixels)
        .field("objects", &Cost::objects)
        .field("draws", &Cost::draws);
    value_object<MirrorCount>("MirrorCount").field("facing", &MirrorCount::facing).field("drawn", &MirrorCount::drawn);
    emscripten::class_<Playground>("Playground")
        .constructor<>()
        .function("enter", &Playground::enter)
        .function("advance", &Playground::advance)
        .function("draw", &Playground::draw)
        .function("showLayer", &Playground::show_layer);
}

} // namespace playground
