#include "runtime/algebra/newton_path.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {
namespace {

using Vector = std::vector<double>;

/// Of a bound, as a share of the nominal value.
constexpr double kSlack = 1e-9;

bool isWithinBounds(const Unknown& unknown, double x) {
  const double slack = kSlack * unknown.nominal;
  return x >= unknown.min - slack && x <= unknown.max + slack;
}

/// A predictor along the tangent and a corrector across it (Allgower and Georg, Numerical Continuation Methods).
/// Lengths are those of the relative changes of `x` alone, since `s` may grow by many decades beyond a fold.
class NewtonPath {
 public:
  NewtonPath(Residuals& system, std::span<const Unknown> unknowns, LoopMatrix::Pattern pattern)
      : system_(system),
        unknowns_(unknowns),
        n_(unknowns.size()),
        jacobian_(static_cast<int>(n_), pattern),
        initial_(n_),
        r_(n_),
        move_(n_),
        scales_(n_) {}

  PathEnd follow(Vector& x, bool passesFolds) {
    constexpr int kMostTries = 400;
    constexpr int kMostCorners = 6;
    constexpr double kShortestStride = 1e-7;
    constexpr double kStrideAfterCorner = 1e-2;
    constexpr double kArrived = 1e-10;
    Point here{x, 1, Vector(n_)};
    if (!system_.evaluate(x.data(), initial_.data()) || !linearize(here)) return PathEnd::Lost;
    const int forward = here.orientation;
    Point next = here;
    double stride = HUGE_VAL;
    double side = 1;  // The sign of `s` where it last headed for zero.
    for (int tries = 0, failures = 0, corners = 0; tries < kMostTries; ++tries) {
      setScales(here.x, here.x);
      const double slope = norm(here.slopes);
      // At a fold the determinant changes its sign, and `s` turns away from zero.
      const bool headsForRoot = here.orientation == forward;
      if (!headsForRoot && !passesFolds) return PathEnd::Fold;
      if (headsForRoot) {
        side = std::copysign(1.0, here.s);
        const double toRoot = std::abs(here.s) * slope;
        if (toRoot <= kArrived) {
          x = here.x;
          return PathEnd::Root;
        }
        stride = std::min(stride, toRoot);
      }
      const double change = (headsForRoot ? -side : side) * stride / slope;
      if (step(here, change, next)) {
        stride *= 2;
      } else if (stride < kShortestStride) {
        if (++corners > kMostCorners || !crossCorner(here, change, next)) break;
        // A root may rightly leave its bounds, but the next branch is not sought beyond them.
        if (!headsForRoot && leavesBounds(unknowns_, here.x, next.x)) break;
        stride = kStrideAfterCorner;
      } else {
        stride /= 4;
        // Its tangent was taken before the correction, which may be to blame.
        if (failures++ == 0 && !linearize(here)) break;
        continue;
      }
      std::swap(here, next);
      failures = 0;
    }
    return PathEnd::Lost;
  }

 private:
  struct Point {
    Vector x;
    double s = 0;
    Vector slopes;  ///< Of `x`, by `s`.
    int orientation = 0;
    double error = 0;  ///< How far from the curve it may lie.
  };

  /// Near a bound, the distance from it is what counts, as it is for a small concentration.
  void setScales(const Vector& a, const Vector& b) {
    constexpr double kFloor = 1e-2;
    for (std::size_t k = 0; k < n_; ++k) {
      const auto& [start, nominal, min, max] = unknowns_[k];
      scales_[k] = kSlack * nominal;
      for (const double x : {a[k], b[k]}) {
        const double size = std::max(std::abs(x), kFloor * nominal);
        scales_[k] = std::max(scales_[k], std::min({size, std::abs(x - min), std::abs(max - x)}));
      }
    }
  }
  double dot(const Vector& a, const Vector& b) const {
    double sum = 0;
    for (std::size_t k = 0; k < n_; ++k) sum += a[k] * b[k] / (scales_[k] * scales_[k]);
    return sum;
  }
  double norm(const Vector& a) const { return std::sqrt(dot(a, a)); }

  bool linearize(Point& at) {
    if (!system_.differentiate(at.x.data(), jacobian_)) return false;
    jacobian_.factor();
    at.orientation = jacobian_.orientation();
    return !jacobian_.singular() && jacobian_.solve(initial_.data(), at.slopes.data()) &&
           std::isfinite(largestMagnitude(at.slopes.data(), static_cast<int>(n_)));
  }

  /// At the same `s`, once `r_` holds the point's residuals.
  const Vector& offsetFromCurve(double s) {
    for (std::size_t k = 0; k < n_; ++k) r_[k] -= s * initial_[k];
    jacobian_.solve(r_.data(), move_.data());
    return move_;
  }

  void predict(const Point& from, double change, Point& to) {
    to.s = from.s + change;
    for (std::size_t k = 0; k < n_; ++k) to.x[k] = from.x[k] + (change * from.slopes[k]);
    setScales(from.x, to.x);
  }

  /// Back to the curve, across the tangent at `from`. The moves may add up to `reach`.
  bool correct(const Point& from, Point& to, double reach) {
    constexpr int kIterations = 8;
    constexpr double kRounding = 1e-11;
    const double enough = std::max(1e-3 * reach, kRounding);
    for (int iteration = 0; iteration < kIterations && system_.evaluate(to.x.data(), r_.data()); ++iteration) {
      const double change = dot(from.slopes, offsetFromCurve(to.s)) / dot(from.slopes, to.slopes);
      to.s += change;
      for (std::size_t k = 0; k < n_; ++k) to.x[k] += move_[k] = (change * to.slopes[k]) - move_[k];
      to.error = norm(move_);
      if (to.error <= enough) return true;
      reach -= to.error;
      if (!(reach > -from.error)) break;
    }
    return false;
  }

  /// Of `s`, in the middle of the chord.
  double errorHalfway(const Point& from, const Point& to) {
    for (std::size_t k = 0; k < n_; ++k) move_[k] = (from.x[k] + to.x[k]) / 2;
    if (!system_.evaluate(move_.data(), r_.data())) return HUGE_VAL;
    return std::abs(dot(from.slopes, offsetFromCurve((from.s + to.s) / 2)) / dot(from.slopes, to.slopes));
  }

  /// False unless the curve is nearly straight over the step, and `s` nearly linear along it. Else it might have
  /// passed a root, or landed on another curve.
  bool step(const Point& from, double change, Point& to) {
    constexpr double kFurthestCorrection = 0.3;
    constexpr double kLeastCosine = 0.7;
    constexpr double kLargestErrorOfS = 0.5;
    predict(from, change, to);
    const double slope = norm(from.slopes);
    if (!linearize(to) || !correct(from, to, kFurthestCorrection * std::abs(change) * slope)) return false;
    const double cosine = from.orientation * to.orientation * dot(from.slopes, to.slopes) / (slope * norm(to.slopes));
    const double allowed = kLargestErrorOfS * std::max(std::abs(from.s), std::abs(to.s));
    return cosine >= kLeastCosine && !leavesBounds(unknowns_, from.x, to.x) &&
           std::abs(to.s - from.s - change) <= allowed && errorHalfway(from, to) <= allowed;
  }

  /// At a kink or a bound, the curve goes on along the tangent of the other side (Katzenelson, 1965).
  bool crossCorner(const Point& from, double change, Point& to) {
    predict(from, change, to);
    if (!linearize(to) || !system_.evaluate(to.x.data(), r_.data())) return false;
    to.error = norm(offsetFromCurve(to.s));
    return true;
  }

  Residuals& system_;
  std::span<const Unknown> unknowns_;
  std::size_t n_;
  LoopMatrix jacobian_;
  Vector initial_;
  Vector r_;
  Vector move_;
  Vector scales_;
};

}  // namespace

bool leavesBounds(std::span<const Unknown> unknowns, std::span<const double> from, std::span<const double> to) {
  for (std::size_t k = 0; k < unknowns.size(); ++k) {
    if (isWithinBounds(unknowns[k], from[k]) && !isWithinBounds(unknowns[k], to[k])) return true;
  }
  return false;
}

PathEnd followNewtonPath(Residuals& system, std::span<const Unknown> unknowns, LoopMatrix::Pattern pattern,
                         bool passesFolds, std::vector<double>& x) {
  return NewtonPath(system, unknowns, pattern).follow(x, passesFolds);
}

}  // namespace orrery::runtime
