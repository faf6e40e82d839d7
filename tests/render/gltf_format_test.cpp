// What the glTF specification and its extensions let a file say.
#include "gltf_scenes.hpp"

namespace render {
namespace {

/// The error for a room whose JSON has `to` in place of `from`.
std::string error_with(std::string GltfWriter::* member, const std::string& from, const std::string& to) {
    GltfWriter file = furnished_room();
    (file.*member).replace((file.*member).find(from), from.size(), to);
    return error_of(file.write("broken.glb"));
}

/// One triangle, (0, 0, 0), (1, 0, 0) and (0, 1, 0), as accessor 0 of a file with one node.
GltfWriter one_triangle() {
    GltfWriter file;
    file.add(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 5126, "VEC3");
    file.nodes = R"({"mesh":0})";
    return file;
}

/// Whether these are the corners of the file's triangles, in the world and in order.
bool has_corners(const std::string& path, const std::vector<glm::vec3>& expected) {
    std::vector<glm::vec3> corners;
    for (const demo::gltf::Part& part : demo::gltf::read_file(path).parts) {
        for (const std::uint32_t index : part.indices)
            corners.emplace_back(part.world * glm::vec4(part.positions.at(index), 1));
    }
    return std::equal(corners.begin(), corners.end(), expected.begin(), expected.end(), is_near);
}

} // namespace

TEST_CASE("A glTF file is known by its contents, whatever its name", "[gltf]") {
    const std::string path = furnished_room().write(GENERATE("renamed.glb", "renamed.gltf"));
    for (const std::string name : {"ROOM.GLB", "Room.Gltf", "download"}) {
        const auto copy = std::filesystem::path(path).replace_filename(name);
        std::filesystem::copy_file(path, copy, std::filesystem::copy_options::overwrite_existing);
        CHECK(Import(copy.string()).scene.mirrors.size() == 3);
    }
}

TEST_CASE("A buffer's URI is percent-encoded, a plus is a plus, and the buffer may be longer than it says", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add_mesh("triangle", "0", 0, "");
    const auto is_read = [&](const std::string& uri) {
        return has_corners(write_file("uri.gltf", file.json(R"("uri":")" + uri + "\",")),
                           {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    };
    const std::string padding = GENERATE("", "padding");
    write_file("bed+bath.bin", file.bytes + padding);
    CHECK(is_read("bed+bath.bin"));
    CHECK(is_read("bed%2Bbath.bin"));
    write_file("en suite/100% caf\xC3\xA9.bin", file.bytes + padding);
    CHECK(is_read("en%20suite/100%25%20caf%C3%A9.bin"));
    CHECK(is_read("en suite/100%25 caf\xC3\xA9.bin"));
    check_says(error_of(write_file("uri.gltf", file.json(R"("uri":"100%.bin",)"))), "write a % as %25.");
    // The float 1 is the bytes 00 00 80 3F. Three more bytes follow the nine floats.
    CHECK(is_read("data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAA"));
}

TEST_CASE("Sparse indices with no buffer view start as zeros", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add(std::vector<std::uint8_t>{0, 2}, 5121, "SCALAR");
    file.add(std::vector<std::uint16_t>{2, 1}, 5123, "SCALAR");
    file.accessors += R"(,{"componentType":5123,"count":3,"type":"SCALAR","sparse":{"count":2,)"
                      R"("indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}}})";
    file.add_mesh("triangle", "0", 0, R"(,"indices":3)");
    CHECK(has_corners(file.write("sparse.glb"), {{0, 1, 0}, {0, 0, 0}, {1, 0, 0}}));
}

TEST_CASE("Morph targets move a mesh by its node's weights, or else by its own", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add(std::vector<glm::vec3>(3, {0, 0, 2}), 5126, "VEC3");
    file.add(std::vector<glm::vec3>{{0, 0, 0}, {4, 0, 0}, {0, 0, 0}}, 5126, "VEC3");
    file.add_mesh("triangle", "0", 0, R"(,"targets":[{"POSITION":1},{"POSITION":2}])");
    CHECK(has_corners(file.write("morph.glb"), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    file.meshes.insert(1, R"("weights":[0.5,0.25],)");
    CHECK(has_corners(file.write("morph.glb"), {{0, 0, 1}, {2, 0, 1}, {0, 1, 1}}));
    file.nodes = R"({"mesh":0,"weights":[-1,0]})";
    CHECK(has_corners(file.write("morph.glb"), {{0, 0, -2}, {1, 0, -2}, {0, 1, -2}}));
}

TEST_CASE("A skin places a mesh by its joints, and not by its node", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add(std::vector<glm::u8vec4>(3, {0, 1, 0, 0}), 5121, "VEC4");
    file.add(std::vector<glm::vec4>{{1, 0, 0, 0}, {0.5, 0.5, 0, 0}, {0, 1, 0, 0}}, 5126, "VEC4");
    file.add(std::vector<glm::mat4>{glm::mat4(1), demo::pose({0, -1, 0})}, 5126, "MAT4");
    file.add_mesh("triangle", R"(0,"JOINTS_0":1,"WEIGHTS_0":2)", 0, "");
    file.nodes = R"({"mesh":0,"skin":0,"translation":[9,9,9]},{"translation":[0,0,1],"children":[2]},)"
                 R"({"translation":[0,3,0]})";
    file.roots = "0,1";
    file.more = R"("skins":[{"joints":[1,2],"inverseBindMatrices":3}],)";
    // The first joint moves a vertex by (0, 0, 1), and the second by (0, 2, 1).
    CHECK(has_corners(file.write("skin.glb"), {{0, 0, 1}, {1, 1, 1}, {0, 3, 1}}));
}

TEST_CASE("An instance is scaled, turned and moved before its node's matrix acts", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add(std::vector<glm::vec3>{{0, 0, 0}, {5, 0, 0}}, 5126, "VEC3");
    file.add(std::vector<glm::vec4>{{0, 0, 0, 1}, {0, 0, std::sqrt(0.5), std::sqrt(0.5)}}, 5126, "VEC4");
    file.add(std::vector<glm::vec3>{{1, 1, 1}, {3, 1, 1}}, 5126, "VEC3");
    file.add_mesh("triangle", "0", 0, "");
    file.nodes = R"({"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":)"
                 R"({"attributes":{"TRANSLATION":1,"ROTATION":2,"SCALE":3}}}})";
    CHECK(
        has_corners(file.write("instances.glb"), {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {10, 0, 0}, {10, 6, 0}, {8, 0, 0}}));
}

TEST_CASE("A hidden node hides all the meshes under it, but no camera", "[gltf]") {
    GltfWriter file = one_triangle();
    file.add_mesh("triangle", "0", 0, "");
    file.nodes = R"({"mesh":0,"children":[1],"extensions":{"KHR_node_visibility":{"visible":false}}},)"
                 R"({"mesh":0,"camera":0,"extensions":{"KHR_node_visibility":{"visible":true}}},)"
                 R"({"mesh":0,"translation":[0,0,7],"extensions":{"KHR_node_visibility":{}}})";
    file.roots = "0,2";
    file.more = furnished_room().more + R"("extensionsRequired":["KHR_node_visibility"],)";
    CHECK(has_corners(file.write("hidden.glb"), {{0, 0, 7}, {1, 0, 7}, {0, 1, 7}}));
    CHECK(demo::gltf::read_file(file.write("hidden.glb")).camera.has_value());
}

TEST_CASE("A glossy material with a strong specular colour is a mirror, unless a texture dims them", "[gltf]") {
    const auto mirrors_of = [](const std::string& members) {
        GltfWriter file = one_triangle();
        file.add_mesh("triangle", "0", 3, "");
        file.materials = R"(,{"extensions":{"KHR_materials_pbrSpecularGlossiness":{)" + members + "}}}";
        return Import(file.write("glossy.glb")).scene.mirrors.size();
    };
    CHECK(mirrors_of(R"("specularFactor":[0.9,0.9,0.9],"glossinessFactor":0.95)") == 1);
    CHECK(mirrors_of(R"("specularFactor":[0.9,0.9,0.9],"glossinessFactor":0.5)") == 0);
    CHECK(mirrors_of(R"("specularFactor":[0.04,0.04,0.04])") == 0);
    CHECK(mirrors_of(R"("specularGlossinessTexture":{"index":0})") == 0);
}

TEST_CASE("An unknown required extension is refused by name, and one for textures or lights is not", "[gltf]") {
    GltfWriter file = furnished_room();
    file.more += R"("extensionsUsed":["ACME_sparkle"],"images":[{"uri":"absent.ktx2"}],)"
                 R"("extensionsRequired":["KHR_texture_basisu","EXT_texture_webp","KHR_lights_punctual"],)";
    CHECK(Import(file.write("textured.glb")).scene.mirrors.size() == 3);
    check_says(
        error_with(&GltfWriter::more, "", R"("extensionsRequired":["ACME_nurbs","EXT_texture_webp","ACME_csg"],)"),
        "it requires ACME_nurbs and ACME_csg, which the demo does not read.");
}

TEST_CASE("A file of another version of glTF is refused by its version", "[gltf]") {
    const std::string old = R"({"asset":{"version":"1.0"},"scene":"main","scenes":{"main":{"nodes":[]}}})";
    const std::string words = "it is glTF 1.0, and the demo reads glTF 2.0.";
    check_says(error_of(write_file("old.gltf", old)), words);
    const std::string header = "glTF" + word(1) + word(20 + old.size()) + word(old.size()) + word(0);
    check_says(error_of(write_file("old.glb", header + old)), words);
    check_says(error_of(write_file("new.gltf", R"({"asset":{"version":"2.3","minVersion":"2.2"}})")),
               "it is glTF 2.2, and the demo reads glTF 2.0.");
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
    check_says(error_with(&GltfWriter::nodes, "{", "{{"), "broken.glb: it is not valid glTF: parse error at line 1");
    check_says(error_with(&GltfWriter::nodes, R"("mesh":2)", R"("mesh":9)"),
               "it refers to meshes[9], which it does not have");
    check_says(error_with(&GltfWriter::nodes, R"("children":[1])", R"("children":[0])"), "do not form a tree");
    check_says(error_with(&GltfWriter::nodes, "[0,0,-2]", "[0,0]"), "wrong count of numbers");
    check_says(error_with(&GltfWriter::meshes, R"("POSITION":0)", R"("POSITION":77)"), "accessors[77]");
    check_says(error_with(&GltfWriter::meshes, R"("POSITION":0)", R"("POSITION":1)"), "accessor 1 is not a VEC3");
    check_says(error_with(&GltfWriter::meshes, R"("indices":1)", R"("indices":77)"), "accessors[77]");
    check_says(error_with(&GltfWriter::accessors, R"("count":24)", R"("count":25)"),
               "runs past the end of buffer view 0");
    check_says(error_with(&GltfWriter::accessors, R"("count":24)", R"("count":4)"),
               "an index is 4 where there are 4 vertices");
    check_says(error_with(&GltfWriter::views, R"("byteOffset":0)", R"("byteOffset":99999)"), "runs past the end");
    check_says(error_with(&GltfWriter::bytes, std::string(4, '\0'), std::string(4, '\xFF')), "NaN");
    check_says(error_with(&GltfWriter::nodes, R"("mesh":2)", R"("mesh":-1)"), "it has -1 as an index");
    check_says(error_with(&GltfWriter::nodes, R"("mesh":2)", R"("mesh":"ball")"),
               "(/nodes/3/mesh) type must be number");
    check_says(error_with(&GltfWriter::accessors, R"("count":24)", R"("count":4000000000)"), "accessor 0 is too large");
    check_says(error_with(&GltfWriter::roots, "0,2,3,4,5", "5"), "no triangles");

    const std::string path = furnished_room().write("short.glb");
    for (const std::uintmax_t size : {3000U, 100U, 10U, 0U}) {
        std::filesystem::resize_file(path, size);
        CHECK_THROWS_AS(Import(path), std::runtime_error);
    }
    check_says(error_of("absent.glb"), "Cannot use absent.glb: there is no such file.");
    check_says(error_of(write_file("room.obj", "v 0 0 0")), "room.obj: it is not valid glTF");
    const std::string lonely = furnished_room().write("lonely.gltf");
    std::filesystem::remove(lonely + ".bin");
    check_says(error_of(lonely), "its buffer lonely.gltf.bin is not beside it");
}

} // namespace render
