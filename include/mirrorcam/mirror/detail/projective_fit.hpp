#pragma once

#include "convex_rays.hpp"

// The homography that comes nearest to the rays off convex glass.
namespace MIRRORCAM_NAMESPACE::detail {

/// The direct linear transform, from points of about unit size to others, by weighted least squares.
class HomographyFit {
public:
    void add(const Vec3<double>& from, const Vec2<double>& to, double weight) {
        const Mat3<double> square = glm::outerProduct(from, from * weight);
        plain_ += square;
        by_x_ += square * to.x;
        by_y_ += square * to.y;
        by_square_ += square * glm::dot(to, to);
    }

    [[nodiscard]] Mat3<double> solve() const {
        // Given the third row, the first two are linear in it. What they leave over is a quadratic form in that row.
        const Mat3<double> inverse = glm::inverse(plain_);
        const Mat3<double> to_x = inverse * by_x_;
        const Mat3<double> to_y = inverse * by_y_;
        const Mat3<double> form =
            (by_square_ - by_x_ * to_x - by_y_ * to_y) / spread() + cost_of_tilt(to_x[2], to_y[2]);
        const Vec3<double> normal = glm::cross(form[0], form[1]);
        const Vec3<double> third = normal / (std::abs(normal.z) + tiny<double>);
        return glm::transpose(Mat3<double>(to_x * third, to_y * third, third));
    }

private:
    [[nodiscard]] double spread() const { return by_square_[2].z + tiny<double>; }

    /// A sliver says little about the perspective across it, so tilting the axis costs a hundredth of what a wrong tilt
    /// would along the whole field. `x` and `y` are the rows of the affine fit.
    [[nodiscard]] Mat3<double> cost_of_tilt(const Vec3<double>& x, const Vec3<double>& y) const {
        using Mat2 = glm::mat<2, 2, double>;
        const Mat2 rows(Vec2<double>{x}, Vec2<double>{y});
        return Mat3<double>(glm::inverse(rows * glm::transpose(rows) * (plain_[2].z / spread()) + Mat2(1e-12)) / 100.0);
    }

    // The sums of each point's outer product with itself, times 1, x, y and x² + y² of where it should go.
    Mat3<double> plain_{0};
    Mat3<double> by_x_{0};
    Mat3<double> by_y_{0};
    Mat3<double> by_square_{0};
};

/// From (NDC, 1) to the direction of the ray there, as nearly as a projective map can have it along the rim. The
/// errors are measured in the plane that is square to the unit `axis`.
inline Result<Mat3<double>> projective_fit(const ConvexRays& rays, const Vec3<double>& axis) {
    using Wide = Vec3<double>;
    const Wide right = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.7 ? Wide(0, 1, 0) : Wide(1, 0, 0)));
    const Mat3<double> axes(right, glm::cross(axis, right), axis);
    const Rect<double> bounds = bounds_of(rays.rim);
    const double step = rays.small_step();
    const Vec2<double> zoom = 2.0 / (bounds.high - bounds.low + step);
    const Mat3<double> centered = zoom_matrix<double>(zoom, -(bounds.low + bounds.high) * zoom / 2.0);

    HomographyFit fit;
    const auto add = [&](int /*step*/, const Vec2<double>& ndc, const Ray<double>& ray, double weight) {
        const Wide local = ray.direction * axes;
        if (local.z < least_axial_cosine) return false;
        fit.add(centered * Wide(ndc, 1), Vec2<double>(local) / local.z, weight);
        return true;
    };
    // A small square in the middle gives a sliver some width.
    const Vec2<double> middle = middle_of<double>(rays.rim);
    for (const Vec2<double>& ndc : corners_of<double>({middle - step, middle + step})) {
        const Result<Ray<double>> ray = rays.at(ndc);
        if (!ray || !add(0, ndc, *ray, step)) return Outcome::field_too_wide;
    }
    if (!rays.along_rim(add)) return Outcome::field_too_wide;
    return axes * fit.solve() * centered;
}

} // namespace MIRRORCAM_NAMESPACE::detail
