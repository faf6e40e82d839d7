#include "support/toolkit.hpp"

#include <tuple>

using namespace support;

namespace {

auto members_of(mc::ClipSpace clip) {
    return std::tuple(clip.depth, clip.reversed_z, clip.first_row, clip.ndc_y);
}

} // namespace

TEST_CASE("each preset follows its graphics API") {
    using mc::ClipSpace;
    constexpr auto unit = mc::DepthRange::zero_to_one;
    for (const ClipSpace clip :
         {ClipSpace{}, ClipSpace::vulkan(), ClipSpace::direct3d(), ClipSpace::metal(), ClipSpace::webgpu()}) {
        CHECK(members_of(clip) == std::tuple(unit, false, mc::FirstRow::ndc_top, mc::NdcY::up));
        CHECK(members_of(clip.reversed()) == std::tuple(unit, true, mc::FirstRow::ndc_top, mc::NdcY::up));
    }

    constexpr auto bottom = mc::FirstRow::ndc_bottom;
    CHECK(members_of(ClipSpace::opengl()) == std::tuple(mc::DepthRange::minus_one_to_one, false, bottom, mc::NdcY::up));
    CHECK(members_of(ClipSpace::opengl().reversed()) == std::tuple(unit, true, bottom, mc::NdcY::up));
    constexpr ClipSpace positive = ClipSpace::vulkan_positive_viewport();
    CHECK(members_of(positive) == std::tuple(unit, false, bottom, mc::NdcY::down));
    CHECK(members_of(positive.reversed()) == std::tuple(unit, true, bottom, mc::NdcY::down));
}
