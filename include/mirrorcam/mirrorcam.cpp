// The heavy code of the compiled mode. Add this file to a build that defines MIRRORCAM_SEPARATE_COMPILATION for all its
// files, or link CMake's mirrorcam::compiled, which does both. It may be optimised where the rest is not.
#include "mirrorcam.hpp"

namespace MIRRORCAM_NAMESPACE {

template Result<MirrorView<float>> mirror_view(const Camera<float>&, const Mirror<float>&, const ViewOptions&);
template Result<MirrorView<float>> mirror_view(const MirrorView<float>&, const Mirror<float>&, const ViewOptions&);
template CullVolume<float> cull_volume(const MirrorView<float>&);
template CullVolume<float> cull_volume(const Pass<float, 1>&);
template CullVolume<float> cull_volume(const Pass<float, 2>&);
template MirrorUniforms uniform_block<float>(const MirrorView<float>&, const Vec3<float>&);
template MirrorPassUniforms pass_block<float>(const MirrorView<float>&, const Vec3<float>&);
template Result<double> detail::finer_by(const detail::PassCamera<float>&, const detail::Footprint<float>&, Fit);
template Outcome detail::fit_convex(const detail::PassCamera<float>&, const detail::Footprint<float>&,
                                    const detail::Crop<float>&, const Vec4<float>&, const ViewOptions&,
                                    detail::PassCamera<float>&);
template class detail::PlannerCore<float, 1>;
template class detail::PlannerCore<float, 2>;
template struct detail::PassCuller<float, 1>;
template struct detail::PassCuller<float, 2>;

template Result<MirrorView<double>> mirror_view(const Camera<double>&, const Mirror<double>&, const ViewOptions&);
template Result<MirrorView<double>> mirror_view(const MirrorView<double>&, const Mirror<double>&, const ViewOptions&);
template CullVolume<double> cull_volume(const MirrorView<double>&);
template CullVolume<double> cull_volume(const Pass<double, 1>&);
template CullVolume<double> cull_volume(const Pass<double, 2>&);
template MirrorUniforms uniform_block<double>(const MirrorView<double>&, const Vec3<double>&);
template MirrorPassUniforms pass_block<double>(const MirrorView<double>&, const Vec3<double>&);
template Result<double> detail::finer_by(const detail::PassCamera<double>&, const detail::Footprint<double>&, Fit);
template Outcome detail::fit_convex(const detail::PassCamera<double>&, const detail::Footprint<double>&,
                                    const detail::Crop<double>&, const Vec4<double>&, const ViewOptions&,
                                    detail::PassCamera<double>&);
template class detail::PlannerCore<double, 1>;
template class detail::PlannerCore<double, 2>;
template struct detail::PassCuller<double, 1>;
template struct detail::PassCuller<double, 2>;

} // namespace MIRRORCAM_NAMESPACE
