// Feeds every public entry point, with the sanitizers and the asserts on. Nothing may crash, hang or overflow, and no
// result that is ok may hold a number that is not finite.
#include "input.hpp"

#ifdef NDEBUG
#error "The library's asserts are part of what is fuzzed."
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace fuzz;
    constexpr std::array topics{frames_and_geometry<float>,
                                frames_and_geometry<double>,
                                projections_and_culling<float>,
                                projections_and_culling<double>,
                                mirrors_and_views<float>,
                                mirrors_and_views<double>,
                                meshes_and_portals<float>,
                                meshes_and_portals<double>,
                                whole_frames<float>,
                                whole_frames<double>,
                                c_interface};
    Input input(data, size);
    topics[static_cast<std::size_t>(input.choice(topics.size()))](input);
    return 0;
}
