#include "gltf/import.hpp"
#include "gltf_files.hpp"
#include "stage.hpp"

#include <set>
#include <sstream>

namespace render {
namespace {

using support::Model;

struct Import {
    std::ostringstream stream;
    demo::Scene scene;
    std::string report = stream.str();

    explicit Import(const std::string& path, const std::vector<std::string>& names = {})
        : scene(demo::gltf::scene_of(demo::gltf::read_file(path), names, stream)) {}

    [[nodiscard]] bool says(const std::string& words) const { return report.find(words) != std::string::npos; }
};

/// A bevelled slab at z = -2 under a mirrored and stretched parent, a floor at y = 0 that faces local +Y, a ball of the
/// same metal, and a block of chalk. Node 5 is a camera that is rolled.
GltfWriter furnished_room() {
    GltfWriter file;
    file.add_mesh("slab", Model().slab({0.49, 0.99, 0}, {0.5, 1, -0.02}), 0);
    file.add_mesh("floor", Model().quad({-3, 0, 3}, {3, 0, 3}, {3, 0, -3}, {-3, 0, -3}), 0);
    file.add_mesh("ball", Model().ball(16), 0);
    file.add_mesh("block", Model().slab({0.3, 0.3, 0.3}, {0.3, 0.3, -0.3}), 1);
    file.nodes =
        R"({"children":[1],"translation":[0,0,-2],"scale":[-3,1,1]},{"mesh":0,"translation":[0,1.2,0]},{"mesh":1},)"
        R"({"mesh":2,"matrix":[0.3,0,0,0, 0,0.3,0,0, 0,0,0.3,0, -0.8,0.5,0,1]},)"
        R"({"name":"plinth","mesh":3,"translation":[0.6,0.4,-0.5],"rotation":[0,0.3826834,0,0.9238795]},)"
        R"({"camera":0,"translation":[0.5,1.2,3],"rotation":[0,0,0.0871557,0.9961947]})";
    file.roots = "0,2,3,4,5";
    file.more = R"("cameras":[{"type":"perspective","perspective":{"yfov":0.7,"znear":0.2}}],)";
    return file;
}

/// A middle of 0.8 by 1 at z = 0, and two wings of 0.4 by 1 that come forward at 30°.
Model dressing_mirror() {
    const double x = 0.4 + 0.4 * std::sqrt(0.75);
    return Model()
        .pane({0.4, 0.5, 0})
        .quad({0.4, -0.5, 0}, {x, -0.5, 0.2}, {x, 0.5, 0.2}, {0.4, 0.5, 0})
        .quad({-x, -0.5, 0.2}, {-0.4, -0.5, 0}, {-0.4, 0.5, 0}, {-x, 0.5, 0.2});
}

Model& add_to(Model& batch, Model part, const glm::mat4& place) {
    for (const std::uint32_t index : part.indices)
        batch.indices.push_back(static_cast<std::uint32_t>(batch.positions.size()) + index);
    part.save(glm::dmat4(place));
    batch.positions.insert(batch.positions.end(), part.positions.begin(), part.positions.end());
    return batch;
}

Import alone(const Model& model, int material = 0, const std::vector<std::string>& names = {}) {
    GltfWriter file;
    file.add_mesh("model", model, material);
    file.nodes = R"({"mesh":0})";
    return Import(file.write("alone.glb"), names);
}

std::size_t triangles_in(const demo::Scene& scene, const demo::Object& surface) {
    return scene.meshes[surface.mesh].indices.size() / 3;
}

bool is_near(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-5F;
}

/// The error for a room whose JSON has `to` in place of `from`.
std::string error_with(std::string GltfWriter::* member, const std::string& from, const std::string& to) try {
    GltfWriter file = furnished_room();
    (file.*member).replace((file.*member).find(from), from.size(), to);
    return Import(file.write("broken.glb")).report;
} catch (const std::runtime_error& error) {
    return error.what();
}

} // namespace

TEST_CASE("A glTF scene's smooth metal becomes mirrors, and the report says why the rest does not", "[gltf]") {
    const Import room(furnished_room().write(GENERATE("room.glb", "room.gltf")));
    INFO(room.report);
    REQUIRE(room.scene.mirrors.size() == 3);
    CHECK(room.says(R"(floor (node "", material "silver"): mirror 0, with 4 corners, facing (0, 1, 0))"));
    CHECK(room.says(R"(slab (node "", material "silver"): mirrors 1 to 2; the largest is mirror 1, with 4 corners)"));
    CHECK(room.says(R"(ball (node "", material "silver"): not a mirror: its 256 flat faces are facets)"));
    CHECK(room.says(R"(block (node "plinth", material "chalk"): not a mirror: metallic 0 and roughness 1)"));
    // The slab's back is larger than its front.
    CHECK(room.scene.mirrors[1].surface.world[3].z == Approx(-2.02));
    CHECK(room.scene.mirrors[2].surface.world[3].z == Approx(-2));
    CHECK(is_near(room.scene.mirrors[2].surface.world[2], {0, 0, 1}));

    CHECK(is_near(room.scene.eye, {0.5F, 1.2F, 3}));
    CHECK(is_near(glm::normalize(room.scene.target - room.scene.eye), {0, 0, -1}));
    CHECK(is_near(room.scene.lens.up, {-0.173648F, 0.984808F, 0}));
    CHECK(room.scene.lens.fov == Approx(40.107).epsilon(1e-4));
}

TEST_CASE("A material, a mesh or a node can be named as a mirror", "[gltf]") {
    const std::string path = furnished_room().write("named.glb");
    for (const std::string name : {"chalk", "block", "plinth"})
        CHECK(Import(path, {name}).scene.mirrors.size() == 3 + 6);
    CHECK_THROWS_WITH(Import(path, {"gold"}), "No material, mesh or node of the scene is called 'gold'.");
}

TEST_CASE("Both faces of a slab are mirrors with one side, and its edges are an object", "[gltf]") {
    const demo::Scene scene = alone(Model().slab({0.5, 1, 0}, {0.5, 1, -0.01}), GENERATE(0, 2)).scene;
    REQUIRE(scene.mirrors.size() == 2);
    for (const demo::Glass& glass : scene.mirrors) CHECK(triangles_in(scene, glass.surface) == 2);
    CHECK(scene.objects.size() == 1);
    CHECK(scene.eye.z > 0);
}

TEST_CASE("Every pane of a dressing mirror or of a batch is a mirror, in one line of the report", "[gltf]") {
    const demo::Scene dresser = alone(dressing_mirror(), 2).scene;
    REQUIRE(dresser.mirrors.size() == 3);
    CHECK(dresser.objects.empty());
    for (const demo::Glass& glass : dresser.mirrors) CHECK(glass.sides == demo::Sides::both);

    Model batch;
    for (int i = 0; i < 200; ++i)
        add_to(batch, Model().pane({0.2, 0.3, 0}), demo::pose({i, 0, 0}, static_cast<float>(7 * i)));
    const Import many = alone(add_to(batch, Model().ball(32), demo::pose({0, 3, 0})));
    CHECK(many.scene.mirrors.size() == 200);
    CHECK(many.scene.objects.size() == 1);
    CHECK(many.says("mirrors 0 to 199;"));
    CHECK(std::count(many.report.begin(), many.report.end(), '\n') == 1);
}

TEST_CASE("A chrome ball of any size is no mirror, and nor is a small knob unless it is named", "[gltf]") {
    for (const double radius : {0.02, 1.0, 50.0}) {
        for (const int cells : {8, 64})
            CHECK(alone(Model().ball(cells).save(glm::scale(glm::dmat4(1), glm::dvec3(radius)))).scene.mirrors.empty());
    }
    const Model knob = Model().slab({0.02, 0.02, 0.02}, {0.02, 0.02, -0.02});
    CHECK(alone(knob).scene.mirrors.empty());
    CHECK(alone(knob, 0, {"model"}).scene.mirrors.size() == 6);
}

TEST_CASE("The report on a file of many parts fits a screen, and starts with the mirrors", "[gltf]") {
    GltfWriter file;
    file.add_mesh("tap", Model().ball(8), 0);
    file.add_mesh("glass", Model().pane({1, 1, -2}), 0);
    for (int i = 1; i <= 100; ++i) {
        file.nodes += R"({"mesh":0},)";
        file.roots += "," + std::to_string(i);
    }
    file.nodes += R"({"mesh":1})";
    const Import bathroom(file.write("bathroom.glb"));
    CHECK(bathroom.report.find("glass (") == 0);
    CHECK(bathroom.says("... and 81 more. In all, 1 of 101 primitives have glass"));
    CHECK(std::count(bathroom.report.begin(), bathroom.report.end(), '\n') == 21);
}

TEST_CASE("Strips, fans, quantised and sparse positions and double-sided glass are read", "[gltf]") {
    GltfWriter file;
    const std::string strip =
        file.add(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, 5126, "VEC3");
    file.add_mesh("strip", strip, 2, R"(,"mode":5)");
    file.add_mesh("lines", strip, 0, R"(,"mode":1)");
    // The last corner is wrong until the sparse value replaces it.
    const std::string fan = file.add(
        std::vector<glm::i16vec4>{{0, 0, 0, 0}, {0, 0, -32767, 0}, {0, 32767, -32767, 0}, {99, 0, 0, 0}}, 5122, "VEC3");
    file.views.insert(file.views.size() - 1, R"(,"byteStride":8)");
    file.accessors.insert(
        file.accessors.size() - 1,
        R"(,"normalized":true,"sparse":{"count":1,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}})");
    file.add(std::vector<std::uint8_t>{3}, 5121, "SCALAR");
    file.add(std::vector<glm::i16vec3>{{0, 32767, 0}}, 5122, "VEC3");
    file.add_mesh("fan", fan, 0, R"(,"mode":6)");
    file.nodes = R"({"mesh":0},{"mesh":1},{"mesh":2})";
    file.roots = "0,1,2";
    const Import shapes(file.write("shapes.glb"));
    INFO(shapes.report);
    CHECK(shapes.says("two-sided mirror 0, with 4 corners, facing (0, 0, 1)"));
    CHECK(shapes.says("left out: it is points or lines"));
    CHECK(shapes.says("mirror 1, with 4 corners, facing (1, 0, 0)"));
    CHECK(glm::distance(shapes.scene.mirrors.at(1).outline[0], shapes.scene.mirrors.at(1).outline[2]) ==
          Approx(std::sqrt(2)));
}

TEST_CASE("A broken glTF file gets an error that names its fault", "[gltf]") {
    const auto check = [](const std::string& error, const std::string& words) {
        INFO(error);
        CHECK(error.find(words) != std::string::npos);
    };
    check(error_with(&GltfWriter::nodes, "{", "{{"), "broken.glb: it does not load as glTF 2.0");
    check(error_with(&GltfWriter::nodes, R"("mesh":2)", R"("mesh":9)"), "it refers to mesh 9, which it does not have");
    check(error_with(&GltfWriter::nodes, R"("children":[1])", R"("children":[0])"), "do not form a tree");
    check(error_with(&GltfWriter::nodes, "[0,0,-2]", "[0,0]"), "wrong count of numbers");
    check(error_with(&GltfWriter::meshes, R"("POSITION":0)", R"("POSITION":77)"), "accessor 77");
    check(error_with(&GltfWriter::meshes, R"("POSITION":0)", R"("POSITION":1)"), "wrong type");
    check(error_with(&GltfWriter::meshes, R"("indices":1)", R"("indices":77)"), "accessor");
    check(error_with(&GltfWriter::accessors, R"("count":24)", R"("count":25)"), "runs past the end of buffer view 0");
    check(error_with(&GltfWriter::accessors, R"("count":24)", R"("count":4)"),
          "an index is 4 where there are 4 vertices");
    check(error_with(&GltfWriter::views, R"("byteOffset":0)", R"("byteOffset":99999)"), "runs past the end");
    check(error_with(&GltfWriter::bytes, std::string(4, '\0'), std::string(4, '\xFF')), "NaN");
    check(error_with(&GltfWriter::more, "", R"("extensionsRequired":["KHR_draco_mesh_compression"],)"),
          "without compression");
    check(error_with(&GltfWriter::roots, "0,2,3,4,5", "5"), "no triangles");

    const std::string path = furnished_room().write("short.glb");
    for (const std::uintmax_t size : {3000U, 100U, 10U, 0U}) {
        std::filesystem::resize_file(path, size);
        CHECK_THROWS_AS(Import(path), std::runtime_error);
    }
    CHECK_THROWS_WITH(Import("absent.glb"), "Cannot use absent.glb: there is no such file.");
    CHECK_THROWS_WITH(Import("room.fbx"), "Cannot use room.fbx: its name must end in .glb or .gltf.");
}

TEST_CASE("A glTF file's opaque triangles hide mirrors, from the sides that they are drawn on", "[gltf]") {
    const auto passes_behind = [](const std::string& material, double side) {
        GltfWriter file;
        file.add_mesh("glass", Model().pane({1, 1, -2}), 0);
        file.add_mesh("wall", Model().pane({3 * side, 3, -1}), 3);
        file.materials = R"(,{"pbrMetallicRoughness":{"metallicFactor":0})" + material + "}";
        file.nodes = R"({"mesh":0},{"mesh":1})";
        file.roots = "0,1";
        const Shot shot = make_shot({"walled", {0, 0, 2}, {0, 0, -2}}, usual_camera, {320, 200});
        return planned_frame({Import(file.write("walled.glb")).scene, {}}, shot.camera, 2).mirror_passes.size();
    };
    CHECK(passes_behind("", 1) == 0);
    CHECK(passes_behind("", -1) == 1);
    CHECK(passes_behind(R"(,"doubleSided":true)", -1) == 0);
    CHECK(passes_behind(R"(,"alphaMode":"BLEND")", 1) == 1);
    CHECK(passes_behind(R"(,"alphaMode":"MASK")", 1) == 1);
    CHECK(passes_behind(R"(,"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}})", 1) == 1);
}

TEST_CASE("A glTF scene matches the ray tracer, from its own camera or from one that is found for it") {
    GltfWriter file = furnished_room();
    file.roots = GENERATE("0,2,3,4,5", "0,2,3,4", "0,3,4");
    Stage stage(Import(file.write("drawn.glb")).scene);
    const Shot shot = make_shot({"gltf", stage.scene.eye, stage.scene.target}, usual_camera, {320, 200});
    const Reference reference(stage.tracer, shot.eye, 2);
    CHECK(reference.pixels_after(1) > 4000);
    check_matches(reference, stage.draw(planned_frame({stage.scene, {}}, shot.camera, 2)), shot.name);
}

TEST_CASE("Each pane of a batched glTF mesh shows its own reflection, as in the ray tracer") {
    Model batch;
    add_to(batch, dressing_mirror(), demo::pose({0, 1, -1}));
    add_to(batch, Model().slab({0.4, 0.6, 0}, {0.4, 0.6, -0.02}), demo::pose({-1.3F, 1, -0.2F}, 65));
    add_to(batch, Model().pane({0.4, 0.5, 0}, 3), demo::pose({1.2F, 1.1F, -0.1F}, -60, 10));
    add_to(batch, Model().ball(12).save(glm::scale(glm::dmat4(1), glm::dvec3(0.15))), demo::pose({0.2F, 0.8F, -0.4F}));
    GltfWriter file;
    file.add_mesh("batch", batch, GENERATE(0, 2));
    file.add_mesh("room", Model().slab({3, 3, -3}, {3, 3, 3}).slab({0.2, 0.6, 0.6}, {0.2, 0.6, 0.3}), 1);
    file.nodes = R"({"mesh":0,"scale":[-1.1,1,1]},{"mesh":1})";
    file.roots = "0,1";
    Stage stage(Import(file.write("batch.glb")).scene);
    REQUIRE(stage.scene.mirrors.size() == 6);
    const Shot shot = make_shot({"gltf-batch", {0.1F, 1.2F, 1.3F}, {0, 1, -1}}, usual_camera, {400, 240});
    const Reference reference = check_plan(stage, shot, 2);
    std::set<std::optional<std::size_t>> seen;
    for (const Path& path : reference.paths()) seen.insert(path.glass);
    CHECK(seen.size() == 6); // All but the slab's back, and the pixels with no glass.
    CHECK(reference.pixels_after(2) > 500);
}

} // namespace render
