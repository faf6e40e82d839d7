#include "gltf/import.hpp"
#include "gltf_files.hpp"
#include "stage.hpp"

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
    REQUIRE(room.scene.mirrors.size() == 2);
    CHECK(room.says(R"(floor (node "", material "silver"): mirror 0, with 4 corners, facing (0, 1, 0))"));
    CHECK(room.says(R"(slab (node "", material "silver"): mirror 1, with 4 corners, facing (0, 0, 1))"));
    CHECK(room.says(R"(ball (node "", material "silver"): not a mirror: No flat face)"));
    CHECK(room.says(R"(block (node "plinth", material "chalk"): not a mirror: metallic 0 and roughness 1)"));
    CHECK(room.scene.mirrors[1].surface.world[3].z == Approx(-2));

    CHECK(is_near(room.scene.eye, {0.5F, 1.2F, 3}));
    CHECK(is_near(glm::normalize(room.scene.target - room.scene.eye), {0, 0, -1}));
    CHECK(is_near(room.scene.lens.up, {-0.173648F, 0.984808F, 0}));
    CHECK(room.scene.lens.fov == Approx(40.107).epsilon(1e-4));
}

TEST_CASE("A material, a mesh or a node can be named as a mirror", "[gltf]") {
    const std::string path = furnished_room().write("named.glb");
    // The block is turned by 45°, and its face to the left is the more squarely seen.
    CHECK(Import(path, {"chalk"}).says("not a mirror: More than one face"));
    GltfWriter file = furnished_room();
    file.nodes.replace(file.nodes.find("0.3826834,0,0.9238795"), 21, "0,0,1");
    for (const std::string name : {"chalk", "block", "plinth"})
        CHECK(Import(file.write("named.glb"), {name}).scene.mirrors.size() == 3);
    CHECK_THROWS_WITH(Import(path, {"gold"}), "No material, mesh or node of the scene is called 'gold'.");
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

TEST_CASE("A glTF scene matches the ray tracer, from its own camera or from one that is found for it") {
    GltfWriter file = furnished_room();
    file.roots = GENERATE("0,2,3,4,5", "0,2,3,4", "0,3,4");
    Stage stage(Import(file.write("drawn.glb")).scene);
    const Shot shot = make_shot({"gltf", stage.scene.eye, stage.scene.target}, usual_camera, {320, 200});
    const Reference reference(stage.tracer, shot.eye, 2);
    CHECK(reference.pixels_after(1) > 4000);
    check_matches(reference, stage.draw(planned_frame({stage.scene, {}}, shot.camera, 2)), shot.name);
}

} // namespace render
