#include "gltf_scenes.hpp"
#include "stage.hpp"

#include <set>

namespace render {
namespace {

/// A middle of 0.8 by 1 at z = 0, and two wings of 0.4 by 1 that come forward at 30°.
Model dressing_mirror() {
    const double x = 0.4 + 0.4 * std::sqrt(0.75);
    return Model()
        .pane({0.4, 0.5, 0})
        .quad({0.4, -0.5, 0}, {x, -0.5, 0.2}, {x, 0.5, 0.2}, {0.4, 0.5, 0})
        .quad({-x, -0.5, 0.2}, {-0.4, -0.5, 0}, {-0.4, 0.5, 0}, {-x, 0.5, 0.2});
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

} // namespace

TEST_CASE("A glTF scene's smooth metal becomes mirrors, and the report says why the rest does not", "[gltf]") {
    const Import room(furnished_room().write(GENERATE("room.glb", "room.gltf")));
    INFO(room.report);
    REQUIRE(room.scene.mirrors.size() == 3);
    CHECK(room.says(R"(floor (no node name, material "silver"): mirror 0, with 4 corners, facing (0, 1, 0))"));
    CHECK(room.says(
        R"(slab (no node name, material "silver"): mirrors 1 to 2; the largest is mirror 1, with 4 corners)"));
    CHECK(room.says(R"(ball (no node name, material "silver"): not a mirror: its flat faces are facets)"));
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
    CHECK(error_of(path, {"gold"}) == "No material, mesh or node of the scene is called 'gold'.");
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

TEST_CASE("A bathroom's chrome taps take no pass from its mirror, and one line of the report", "[gltf]") {
    const std::string path = bathroom().write("bathroom.glb");
    const Import room(path);
    REQUIRE(room.scene.mirrors.size() == 1);
    CHECK(room.scene.mirrors[0].surface.world[3].z == Approx(-1.98));
    const Shot shot = make_shot({"bathroom", room.scene.eye, room.scene.target}, usual_camera, {320, 200});
    CHECK(planned_frame({room.scene, {}}, shot.camera, 2).mirror_passes.size() == 1);
    check_says(room.report, R"(rail (no node name, material "chrome") and 12 more: not a mirror)");
    CHECK(std::count(room.report.begin(), room.report.end(), '\n') == 4);
    CHECK(Import(path, {"spout"}).scene.mirrors.size() == 1 + 2 * 6);
}

TEST_CASE("A small face is a mirror on a thin sheet, and not on a thick solid", "[gltf]") {
    CHECK(alone(cylinder(0.12, 0.01)).scene.mirrors.size() == 2);
    CHECK(alone(cylinder(0.12, 0.06)).scene.mirrors.empty());
    CHECK(alone(box_of_size({0.25, 0.06, 0.01})).scene.mirrors.size() == 2);
    CHECK(alone(dressing_mirror().save(glm::scale(glm::dmat4(1), glm::dvec3(0.2)))).scene.mirrors.size() == 3);
    CHECK(alone(box_of_size(glm::dvec3(0.19))).scene.mirrors.empty());
    CHECK(alone(box_of_size(glm::dvec3(0.21))).scene.mirrors.size() == 6);
}

TEST_CASE("The report on a file of many parts fits a screen, and starts with the mirrors", "[gltf]") {
    GltfWriter file;
    file.roots.clear();
    for (int i = 0; i < 100; ++i) {
        file.materials += R"(,{"name":"paint )" + std::to_string(i) + "\"}";
        file.add_node(file.add_mesh("tile", Model().pane({1, 1, i}), 3 + i), R"("name":"")");
    }
    file.add_node(file.add_mesh("glass", Model().pane({1, 1, -2}), 0), R"("name":"")");
    const Import tiles(file.write("tiles.glb"));
    CHECK(tiles.report.find("glass (") == 0);
    CHECK(tiles.says("... and 91 more. In all, 1 of 101 primitives have glass"));
    CHECK(std::count(tiles.report.begin(), tiles.report.end(), '\n') == 11);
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
