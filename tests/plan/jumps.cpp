#include "rooms.hpp"
#include "support/other_glass.hpp"

// A kept picture is never that of other glass, or of what has jumped away.
using namespace support;
using mc::Redraw;

namespace {

template <class T>
mc::SceneMirror<T> kept_for(int frames, const mc::Mirror<T>& mirror) {
    mc::SceneMirror<T> entry{mirror};
    entry.redraw_interval = frames;
    return entry;
}

template <class T>
mc::Mirror<T> tall_glass(const glm::dmat4& world = glm::dmat4(1)) {
    return rectangle_at<T>(world, {1, 2});
}

} // namespace

TEMPLATE_TEST_CASE("a kept picture is drawn at once after a jump, and is then kept again", "[keep][emulated]", float,
                   double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const glm::dmat4 head = moved({0, 0, 3});
    const auto portal = [](const glm::dmat4& exit) { return tall_glass<T>().portal_to(mc::Mat4<T>(exit)); };
    const auto turned = [](double angle, const glm::dvec3& axis) {
        return glm::rotate(glm::dmat4(1), glm::radians(angle), axis);
    };
    struct Jump {
        Mirror before;
        Mirror after;
        glm::dmat4 head;
    };
    const Mirror plain = tall_glass<T>();
    const std::vector<Jump> jumps{{portal(far_exit()), portal(moved({100, 0, 0}) * far_exit()), head},
                                  {portal(far_exit()), portal(moved({0, 0, 10}) * far_exit()), head},
                                  {portal(far_exit()), portal(far_exit() * turned(90, {0, 0, 1})), head},
                                  {portal(far_exit()), portal(glm::scale(far_exit(), glm::dvec3(2))), head},
                                  {plain.convex(50), plain.convex(5), head},
                                  {plain, tall_glass<T>(turned(45, {0, 1, 0})), head},
                                  {plain, tall_glass<T>(turned(20, {0, 0, 1})), head},
                                  {plain, tall_glass<T>(moved({100, 0, 0})), moved({100, 0, 3})},
                                  {plain, rectangle_at<T>(glm::dmat4(1), {0.5, 1}), head},
                                  {plain, plain, aimed({3, 0, 2}, {0, 0, 0})}};
    const int still_frames = GENERATE(1, 3);
    for (std::size_t i = 0; i < jumps.size(); ++i) {
        CAPTURE(i, still_frames);
        Film<T, 2> film;
        for (int frame = 0; frame < still_frames; ++frame)
            film.next(eyes_at<T, 2>(head), {kept_for(30, jumps[i].before)});
        const auto redraw = [&] {
            return film.next(eyes_at<T, 2>(jumps[i].head), {kept_for(30, jumps[i].after)}).of(0).redraw;
        };
        CHECK(redraw() != Redraw::skip);
        CHECK(redraw() == Redraw::skip);
    }
}

TEMPLATE_TEST_CASE("a kept picture is drawn again when the exit of a portal inside it jumps", "[keep]", float, double) {
    using T = TestType;
    Entries<T> entries = corridor<T>();
    entries[0].redraw_interval = 30;
    Film<T> film;
    const auto redraw_with_exit = [&](double x) {
        entries[1].mirror = entries[1].mirror.portal_to(mc::Mat4<T>(moved({x, 0, 0})));
        return film.next(entries).of(0).redraw;
    };
    CHECK(redraw_with_exit(50) == Redraw::due);
    CHECK(redraw_with_exit(50) == Redraw::skip);
    CHECK(redraw_with_exit(150) == Redraw::due);
}

TEMPLATE_TEST_CASE("a mirror never shows another's picture, however the range or its ids change", "[keep]", float,
                   double) {
    using T = TestType;
    // Two large mirrors, or two small ones that are less than 7° apart.
    const double size = GENERATE(1.0, 0.1);
    const auto entry = [size](double side, std::optional<std::uint64_t> id) {
        auto made = kept_for(30, rectangle_at<T>(moved({0.6 * size * side, 0, 0.01 * side}), {size, 2 * size}));
        made.id = id;
        return made;
    };
    const auto none = std::nullopt;
    const std::vector<std::array<Entries<T>, 2>> changes{
        {{{entry(-1, none), entry(1, none)}, {entry(1, none), entry(-1, none)}}},
        {{{entry(-1, none), entry(1, none)}, {entry(1, none)}}},
        {{{entry(-1, none)}, {entry(1, none)}}},
        {{{entry(-1, 7)}, {entry(1, 7)}}},
        {{{entry(-1, 7), entry(1, 8)}, {entry(-1, 8), entry(1, 7)}}},
        {{{entry(-1, 7), entry(1, 7)}, {entry(1, 7), entry(-1, 7)}}},
        {{{entry(-1, 7), entry(1, 7)}, {entry(-1, 7)}}}};
    const auto eyes = eyes_at<T>(moved({0, 0, 3}));
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Film<T> film;
        const auto first = film.next(eyes, changes[i][0]);
        const auto second = film.next(eyes, changes[i][1]);
        for (std::size_t mirror = 0; mirror < changes[i][1].size(); ++mirror) {
            CAPTURE(size, i, mirror);
            const auto& pass = second.of(mirror);
            const double z = static_cast<double>(-must(changes[i][1][mirror].mirror.plane()).offset);
            if (i < 2) CHECK(pass.redraw == Redraw::skip);
            // A skipped pass has the viewport that was drawn for a mirror in the same plane.
            const auto drew_it = [&](const mc::Pass<T>& old) {
                return parts(old.viewport) == parts(pass.viewport) &&
                       apart(old.views[0]->world[3], {0, 0, 2 * z - 3}) < 1e-5;
            };
            CHECK((pass.redraw != Redraw::skip || std::any_of(first.plan.begin(), first.plan.end(), drew_it)));
        }
    }
}

TEMPLATE_TEST_CASE("a walk and a drive skip as often as their interval says", "[keep]", float, double) {
    using T = TestType;
    const int interval = GENERATE(2, 3, 4);
    Film<T> walk;
    Film<T> drive;
    for (int frame = 0; frame < 60; ++frame) {
        CAPTURE(interval, frame);
        const Redraw expected = frame % interval == 0 ? Redraw::due : Redraw::skip;
        const glm::dmat4 head = moved(glm::dvec3(-0.5, 0, 4) + glm::dvec3(0.6, 0, -0.8) * (1.4 * frame / 60));
        CHECK(walk.next(eyes_at<T>(head), {kept_for(interval, tall_glass<T>())}).of(0).redraw == expected);
        // 30 m/s, round a bend of 100 m.
        const glm::dmat4 car = glm::rotate(moved({-100, 0, 0}), 0.005 * frame, {0, 1, 0}) * moved({100, 0, 0});
        const auto rear_view = rectangle_at<T>(car * moved({0.2, 0.1, -0.5}), {0.25, 0.07});
        CHECK(drive.next(eyes_at<T>(car), {kept_for(interval, rear_view)}).of(0).redraw == expected);
    }
}

TEMPLATE_TEST_CASE("a portal's cap agrees with its glass, though the portal has an interval", "[keep]", float, double) {
    using T = TestType;
    const auto door = rectangle_at<T>(glm::dmat4(1), {1.2, 2.2}).portal_to(mc::Mat4<T>(far_exit()));
    const glm::dvec3 ahead(std::sin(glm::radians(40.0)), 0, -std::cos(glm::radians(40.0)));
    Film<T> film;
    // A slow walk is no jump, even at the near plane.
    const double step = GENERATE(0.025, 0.003);
    int capped = 0;
    int skipped = 0;
    for (int left = 120; left > 0; --left) {
        const glm::dvec3 eye = ahead * (0.4 * step - step * left);
        const auto eyes = eyes_at<T>(aimed(eye, eye + ahead));
        const auto pass = film.next(eyes, {kept_for(4, door)}).of(0);
        skipped += pass.redraw == Redraw::skip ? 1 : 0;
        const auto cap = mc::near_cap(eyes[0], door);
        capped += cap ? 1 : 0;
        for (std::size_t i = 0; cap && i < cap->size(); ++i) {
            const glm::dvec3 corner((*cap)[i]);
            const glm::dvec3 on_glass = glm::mix(eye, corner, eye.z / (eye.z - corner.z));
            CHECK(larger_part(sampled_at(*pass.views[0], corner) - sampled_at(*pass.views[0], on_glass)) < 0.05);
        }
    }
    CHECK(capped > 5);
    CHECK(skipped > 20);
}
