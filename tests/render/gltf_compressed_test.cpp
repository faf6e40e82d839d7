// Files from gltfpack and from Draco's transcoder, beside the clean file that they were made from.
#include "gltf_scenes.hpp"
#include "stage.hpp"

#include <cstdlib>

namespace render {
namespace {

struct Compressor {
    std::string command;
    std::string mark; ///< Text that its files have, if they use the compression that is under test.
    int bits;         ///< Of a position.
};

const Compressor as_quantised{MIRRORCAM_GLTFPACK, "KHR_mesh_quantization", 14};
const Compressor as_normalised{MIRRORCAM_GLTFPACK " -vpn -vp 11", "KHR_mesh_quantization", 11};
const Compressor as_instanced{MIRRORCAM_GLTFPACK " -mi", "EXT_mesh_gpu_instancing", 14};
const Compressor as_meshopt{MIRRORCAM_GLTFPACK " -c", "EXT_meshopt_compression", 14};
/// With the usual bits, the rounding of an instance's transform would move a vertex by more than the grid does.
const Compressor as_fine_instances{MIRRORCAM_GLTFPACK " -cc -mi -at 24 -ar 16 -as 24", "QUATERNION", 14};
const Compressor as_smallest{MIRRORCAM_GLTFPACK " -cc -mi", "EXT_meshopt_compression", 14};
const Compressor as_draco{MIRRORCAM_DRACO_TRANSCODER, "KHR_draco_mesh_compression", 11};

std::string bytes_of(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// Gives the path of the new file, which is `clean` and then `ending`.
std::string compress(const Compressor& compressor, const std::string& clean, const std::string& ending = ".glb") {
    std::string path = clean + ending;
    const std::string command = compressor.command + " -i \"" + clean + "\" -o \"" + path + "\" > \"" + path + ".log\"";
    REQUIRE(std::system(command.c_str()) == 0);
    REQUIRE(bytes_of(path).find(compressor.mark) != std::string::npos);
    return path;
}

/// The bathroom, with three instances of a bevelled slab, and a batch of two small mirrors that stand far apart. Those
/// are tilted and finely divided, so rounding bends them.
GltfWriter mirrored_bathroom() {
    GltfWriter file = bathroom();
    const int slab = file.add_mesh("slab", Model().slab({0.19, 0.39, 0}, {0.2, 0.4, -0.01}), 0);
    file.add_node(slab, R"("translation":[-1.3,1.5,-1.6],"rotation":[0,0.258819,0,0.965926])");
    file.add_node(slab, R"("translation":[1.3,1.5,-1.6],"rotation":[0,-0.258819,0,0.965926])");
    file.add_node(slab, R"("translation":[1,0.6,-1],"scale":[1.5,1.2,1])");
    Model batch;
    add_to(batch, Model().pane({0.12, 0.15, 0}, 8), demo::pose({-0.7F, 1.2F, -1.2F}, 23, 11));
    add_to(batch, Model().pane({0.12, 0.15, 0}, 8), demo::pose({1.7F, 1.9F, 1.7F}, 200, -17));
    file.add_node(file.add_mesh("batch", batch, 0), R"("name":"batch")");
    return file;
}

/// Of the bathroom's 4 m. Rounding moves a point by up to √3 / 2 of this.
float grid_step(const Compressor& compressor) {
    return 4.0F / static_cast<float>((1 << compressor.bits) - 1);
}

std::vector<glm::vec4> vertices_of(const demo::Scene& scene, const demo::Glass& glass) {
    std::vector<glm::vec4> vertices;
    for (const demo::Vertex& vertex : scene.meshes[glass.surface.mesh].vertices)
        vertices.push_back(glass.surface.world * vertex.position);
    return vertices;
}

bool is_each_near_one(const std::vector<glm::vec4>& each, const std::vector<glm::vec4>& of, float distance) {
    return std::all_of(each.begin(), each.end(), [&](const glm::vec4& a) {
        return std::any_of(of.begin(), of.end(), [&](const glm::vec4& b) { return glm::distance(a, b) <= distance; });
    });
}

/// How many of the scene's mirrors have the sides and the normal of `glass` and, within `distance`, its vertices.
auto count_like(const demo::Scene& scene, const demo::Scene& clean, const demo::Glass& glass, float distance) {
    const std::vector<glm::vec4> wanted = vertices_of(clean, glass);
    return std::count_if(scene.mirrors.begin(), scene.mirrors.end(), [&](const demo::Glass& other) {
        const std::vector<glm::vec4> found = vertices_of(scene, other);
        return other.sides == glass.sides && glm::dot(other.surface.world[2], glass.surface.world[2]) > 0.9999F &&
               is_each_near_one(wanted, found, distance) && is_each_near_one(found, wanted, distance);
    });
}

demo::Picture picture_of(const demo::Scene& scene) {
    const Shot shot = make_shot({"bathroom", {0.3F, 1.4F, 1}, {0, 1.2F, -2}}, usual_camera, {240, 150});
    return open_or_skip([&] { return demo::Renderer(scene, {}); })
        .draw(planned_frame({scene, {}}, shot.camera, 2))
        .picture;
}

/// Pixels whose colour is not that of the same pixel of `clean`, nor of one beside it, within 8 of 255.
int count_strays(const demo::Picture& drawn, const demo::Picture& clean) {
    const glm::ivec2 size(clean.size);
    int strays = 0;
    for (int index = 0; index < size.x * size.y; ++index) {
        int least = 255;
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 at =
                glm::clamp(glm::ivec2(index % size.x + i % 3, index / size.x + i / 3) - 1, glm::ivec2(0), size - 1);
            least = std::min(least, color_distance(drawn.pixels[index], clean.pixels[at.y * size.x + at.x]));
        }
        strays += least > 8 ? 1 : 0;
    }
    return strays;
}

} // namespace

TEST_CASE("A compressed glTF file has the mirrors of the clean one", "[gltf]") {
    const std::string path = mirrored_bathroom().write("clean.glb");
    const demo::Scene clean = Import(path).scene;
    REQUIRE(clean.mirrors.size() == 1 + 3 * 2 + 2);
    for (const Compressor& compressor :
         {as_quantised, as_normalised, as_instanced, as_meshopt, as_fine_instances, as_draco}) {
        for (const std::string ending : {".glb", ".gltf"}) {
            const Import packed(compress(compressor, path, ending));
            INFO(compressor.command << " to " << ending << '\n' << packed.report);
            CHECK(packed.scene.mirrors.size() == clean.mirrors.size());
            CHECK(packed.scene.opaque.indices.size() == clean.opaque.indices.size());
            // One slab is stretched by 1.5, and its rounding with it.
            for (const demo::Glass& glass : clean.mirrors)
                CHECK(count_like(packed.scene, clean, glass, 1.5F * 0.87F * grid_step(compressor)) == 1);
        }
    }
}

TEST_CASE("A compressed glTF file has the normals of the clean one", "[gltf]") {
    // A ball of radius 1 is its own normals.
    const Model ball = Model().ball(8);
    GltfWriter file;
    const std::string positions = file.add(ball.positions_in<float>(), 5126, "VEC3");
    const std::string normals = file.add(ball.positions_in<float>(), 5126, "VEC3");
    file.add_mesh("ball", positions + R"(,"NORMAL":)" + normals, 1,
                  R"(,"indices":)" + file.add(ball.indices, 5125, "SCALAR"));
    file.nodes = R"({"mesh":0})";
    for (const Compressor& compressor : {as_quantised, as_smallest, as_draco}) {
        const demo::Scene scene = Import(compress(compressor, file.write("ball.glb"))).scene;
        float worst = 0;
        for (const demo::Vertex& vertex : scene.meshes.at(0).vertices)
            worst = std::max(worst, glm::distance(vertex.normal, glm::vec3(vertex.position)));
        INFO(compressor.command);
        // Eight bits of an octahedral map are good to 1°, and the flat normals would be 22° out.
        CHECK(worst < glm::radians(1.0F));
    }
}

TEST_CASE("A node's name still names its mesh after gltfpack has put that in a child", "[gltf]") {
    const Compressor keeping_names{MIRRORCAM_GLTFPACK " -kn", "KHR_mesh_quantization", 14};
    CHECK(Import(compress(keeping_names, furnished_room().write("names.glb")), {"plinth"}).scene.mirrors.size() ==
          3 + 6);
}

TEST_CASE("Damaged compressed data gets an error", "[gltf]") {
    const std::string clean = furnished_room().write("whole.glb");
    const auto error_after = [&](const Compressor& compressor, const std::string& from, const std::string& to) {
        std::string bytes = bytes_of(compress(compressor, clean));
        return error_of(write_file("damaged.glb", bytes.replace(bytes.find(from), from.size(), to)));
    };
    const std::string start("BIN\0", 4);
    check_says(error_after(as_meshopt, start + '\xA0', start + 'x'), "view is damaged.");
    check_says(error_after(as_meshopt, R"("byteStride":8,"mode")", R"("byteStride":7,"mode")"), "count or stride.");
    check_says(error_after(as_draco, "DRACO", "DRAKE"), "a Draco mesh is damaged");
}

TEST_CASE("A compressed glTF file gives the picture of the clean one") {
    const std::string path = mirrored_bathroom().write("pictured.glb");
    demo::Scene scene = Import(path).scene;
    const demo::Picture clean = picture_of(scene);
    // One pixel in a thousand may catch a sliver that the other picture misses. One lost mirror is far more.
    const int most_strays = static_cast<int>(clean.pixels.size() / 1000);
    scene.mirrors.pop_back();
    scene.mirrors.pop_back();
    REQUIRE(count_strays(picture_of(scene), clean) > 3 * most_strays);
    for (const Compressor& compressor : {as_quantised, as_smallest, as_draco}) {
        INFO(compressor.command);
        CHECK(count_strays(picture_of(Import(compress(compressor, path)).scene), clean) <= most_strays);
    }
}

} // namespace render
