#pragma once

#include "frame.hpp"
#include "scene/scene.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace demo {

/// The value of a result, or an exception that gives the cause and the cure.
template <class Value>
Value expect(const mc::Result<Value>& result) {
    if (!result) throw std::runtime_error(mc::describe(result.outcome()));
    return *result;
}

/// Turns a scene and its cameras into the passes of a frame.
class Mirrors {
public:
    /// With Target::in_place, only glass that moves its samples, and what is seen in that, draws to the atlas.
    Mirrors(const Scene& scene, const mc::ViewOptions& options, Target target = Target::own);

    /// Sets the margins of rough and rippled glass, by as far as it can move a sample on this camera's screen.
    void set_margins(const mc::Camera<float>& camera);

    void set_drawing(Drawing drawing) { drawing_ = drawing; }

    /// Draws a mirror's reflection in only one of so many frames.
    void set_redraw_interval(std::size_t mirror, int frames) { mirrors_.at(mirror).redraw_interval = frames; }

    /// Plans and culls as if nothing hid a mirror or an object.
    void drop_occluders() { occluders_.clear(); }

    /// A frame for each of one or two eyes, from the planner's next plan.
    template <std::size_t Eyes>
    [[nodiscard]] std::vector<Frame> frames(mc::Planner<float, Eyes>& planner,
                                            const std::array<mc::Camera<float>, Eyes>& eyes,
                                            const mc::Budget& budget) const {
        // One call chooses the passes, puts them in order and packs them into the atlas.
        return frames_of(planner, expect(planner.plan(eyes, mirrors_, occluders_, budget)), eyes, budget);
    }

    /// The same for a picture that stands alone, as after a cut.
    template <std::size_t Eyes>
    [[nodiscard]] std::vector<Frame> frames(const std::array<mc::Camera<float>, Eyes>& eyes,
                                            const mc::Budget& budget) const {
        return frames(*std::make_unique<mc::Planner<float, Eyes>>(), eyes, budget);
    }

    /// `plan` is the planner's last.
    template <std::size_t Eyes>
    [[nodiscard]] std::vector<Frame>
    frames_of(const mc::Planner<float, Eyes>& planner, const mc::FramePlan<float, Eyes>& plan,
              const std::array<mc::Camera<float>, Eyes>& eyes, const mc::Budget& budget) const;

    /// Fills the draw lists of `pass` with all that `is_seen`, given a box in world space, but for the glass that
    /// `is_left_out`, given its index. No glass has a reflection yet.
    template <class BoxTest, class IndexTest>
    void gather(Pass& pass, const BoxTest& is_seen, const IndexTest& is_left_out) const {
        for (std::size_t object = 0; object < object_bounds_.size(); ++object)
            if (is_seen(object_bounds_[object])) pass.objects.push_back(object);
        for (std::size_t mirror = 0; mirror < glass_.size(); ++mirror)
            if (is_seen(glass_bounds_[mirror]) && !is_left_out(mirror)) pass.glass.push_back({mirror, std::nullopt});
    }

    [[nodiscard]] const std::vector<mc::SceneMirror<float>>& all() const { return mirrors_; }
    [[nodiscard]] const std::vector<mc::Occluder<float>>& occluders() const { return occluders_; }
    [[nodiscard]] const std::vector<mc::Box<float>>& object_bounds() const { return object_bounds_; }
    [[nodiscard]] const std::vector<mc::Box<float>>& glass_bounds() const { return glass_bounds_; }

private:
    struct Surface {
        glm::mat4 world;
        float scatter; ///< The most that roughness and waves turn a ray by, in radians.
        bool is_portal;
        bool is_convex;                         ///< In place, it would have only the projective fit.
        std::optional<std::size_t> see_through; ///< Its second entry, if it is clear.
    };

    template <std::size_t Eyes>
    [[nodiscard]] bool goes_in_place(const mc::FramePlan<float, Eyes>& plan, std::size_t index, std::size_t eye) const;
    /// Tells each piece of glass in a pass which passes it samples.
    template <std::size_t Eyes>
    void link_glass(Pass& pass, const mc::FramePlan<float, Eyes>& plan, std::optional<std::size_t> index,
                    const std::vector<mc::GlassPasses>& table) const;
    void add_cap(Pass& main, const mc::Camera<float>& camera, const GlassDraw& portal) const;

    Target target_;
    int least_margin_;
    Drawing drawing_ = Drawing::by_bounce;
    std::vector<mc::SceneMirror<float>> mirrors_; ///< One for each of the scene's, and then the see-through ones.
    std::shared_ptr<const mc::OccluderMesh<float>> opaque_; ///< The last occluder refers to it, in every copy.
    std::vector<mc::Occluder<float>> occluders_;
    std::vector<mc::Box<float>> object_bounds_;
    std::vector<mc::Box<float>> glass_bounds_;
    std::vector<Surface> glass_;
};

} // namespace demo
