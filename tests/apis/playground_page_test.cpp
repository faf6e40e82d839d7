// The playground's text, figures, switches and layout.
#include "playground.hpp"

#include <set>

namespace render {
namespace {

using Catch::Matchers::Contains;
using Catch::Matchers::Equals;

struct Figures {
    double passes = 0;
    glm::dvec3 planned{0}; ///< Pixels, objects and draws.
    glm::dvec3 ordinary{0};
    double counted_draws = 0;

    explicit Figures(const std::string& line) {
        std::istringstream numbers(line);
        for (int row = 0; row < 3; ++row) numbers >> planned[row] >> ordinary[row];
        REQUIRE(numbers >> passes >> counted_draws);
    }
};

} // namespace

TEST_CASE("The playground says what mirrorcam is, what its colours mean, and what to try in each scene") {
    std::string script = "frames 1\nask textOf('header')\nask textOf('#legend')\nask textOf('.hint')\nask cutOff()\n";
    for (const std::string scene : {"gallery", "pool", "portals", "hotel"})
        script += "click scene " + scene + "\nask textOf('[data-scene]')\n";
    const auto answers = answers_of(script);
    REQUIRE(answers.size() == 8);
    CHECK_THAT(answers[0], Contains("mirrorcam") && Contains("library"));
    CHECK_THAT(answers[1], Contains("outline is a pass") && Contains("Hatched"));
    CHECK_THAT(answers[2], Contains("arrows") && !Contains("stick"));
    CHECK_THAT(answers[3], Equals(""));
    const std::set<std::string> scenes(answers.begin() + 4, answers.end());
    CHECK(scenes.size() == 4);
    for (const std::string& text : scenes) CHECK_THAT(text, Contains("Try"));
}

TEST_CASE("The playground's figures compare the same passes, and its draw calls are those that WebGL is given") {
    const std::string read = "frames 1\nask figures()\n";
    const auto answers = answers_of("click steady\n" + read + "click walls\n" + read +
                                    "click walls\nclick scene gallery\n" + read + "click byBounce\n" + read +
                                    "click byBounce\nclick scene pool\nframes 1\n" + read + "click budget sixteenth\n" +
                                    read + "click budget ample\nclick scene portals\n" + hold("KeyW", 10, 250) + read);
    REQUIRE(answers.size() == 7);
    const std::vector<Figures> all(answers.begin(), answers.end());
    for (const Figures& figures : all) {
        CHECK(figures.passes > 0);
        CHECK(glm::all(glm::lessThanEqual(figures.planned, figures.ordinary)));
        CHECK(figures.planned.z == figures.counted_draws);
    }
    // Pixels are shown to three digits. The pool's passes have margins too.
    for (const std::size_t index : {0U, 1U, 2U, 6U})
        CHECK(all[index].ordinary.x == Approx(all[index].passes * page_size.x * page_size.y).epsilon(0.005));
    CHECK(all[5].planned.x <= page_size.x * page_size.y / 16.0);
    // Walls spare passes and objects. In the gallery, one draw serves many objects.
    CHECK(all[0].passes < all[1].passes);
    CHECK(5 * all[0].planned.y < all[1].planned.y);
    CHECK(all[2].passes == 12);
    CHECK(all[3].planned.z == all[3].planned.y);
    CHECK(50 * all[2].planned.z < all[3].planned.z);
}

TEST_CASE("Each switch of the playground changes its picture, and switching back restores it") {
    const std::vector<std::pair<std::string, std::string>> switches{{"bounces 1", "bounces 5"},
                                                                    {"budget one", "budget ample"},
                                                                    {"shading triangles", "shading lit"},
                                                                    {"insets", "insets"},
                                                                    {"torch", "torch"}};
    // Only a large window has the map and the render targets.
    std::string script = "window 810 600\nclick steady\nframes 1\npicture\n";
    for (const auto& [there, back] : switches) {
        for (const std::string& input : {there, back}) script += "click " + input + "\nframes 1\npicture\n";
    }
    const auto pictures = pictures_of(script);
    REQUIRE(pictures.size() == 1 + 2 * switches.size());
    for (std::size_t i = 1; i < pictures.size(); ++i) {
        CAPTURE(i);
        CHECK(static_cast<bool>(pictures[i].pixels == pictures[0].pixels) == (i % 2 == 0));
    }
}

TEST_CASE("The playground shows a new budget at once, and no outlines where there are no passes") {
    const auto answers =
        answers_of("click scene pool\nframes 1\nask figures()\nclick budget sixteenth\nframes 1\nclick budget ample\n"
                   "frames 1\nask figures()\nask outlines.style.visibility\n" +
                   hold("ArrowUp", 4, 250) + "ask figures()\nask outlines.style.visibility\n");
    REQUIRE(answers.size() == 5);
    CHECK(answers[1] == answers[0]);
    CHECK(answers[2] == "visible");
    CHECK(Figures(answers[3]).passes == 0);
    CHECK(answers[4] == "hidden");
}

TEST_CASE("On a phone the playground has buttons for a finger, and whole text that speaks of no keys") {
    std::string script;
    for (const std::string size : {"320 568", "390 844", "740 360"})
        script += "phone " + size + "\nframes 1\nask smallestTarget()\nask cutOff()\nask textOf('.hint')\n";
    const auto answers = answers_of(script);
    REQUIRE(answers.size() == 9);
    for (std::size_t i = 0; i < answers.size(); i += 3) {
        CHECK(std::stoi(answers[i]) >= 44);
        CHECK_THAT(answers[i + 1], Equals(""));
        CHECK_THAT(answers[i + 2], Contains("stick") && !Contains("arrows"));
    }
}

TEST_CASE("With no WebGL2, the playground says so") {
    CHECK_THAT(answers_of("ask textOf('#notice')", "--disable-webgl2").at(0), Contains("This browser has no WebGL2"));
}

} // namespace render
