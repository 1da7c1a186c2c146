#include "service/study/descent.h"

#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/LevenbergMarquardt>

namespace orrery::service::study {
namespace {

/// Eigen's solver knows no bounds. So a step is clipped to them, and a parameter that presses against one is held.
class BoundedDescent final : public Descent, public Eigen::DenseFunctor<double> {
 public:
  BoundedDescent(Residuals& residuals, const Point& start, SlopeMethod method, int mostIterations)
      : DenseFunctor(static_cast<int>(start.size()), static_cast<int>(residuals.size() + start.size())),
        residuals_(residuals),
        start_(start),
        method_(method),
        iterationsLeft_(mostIterations),
        place_(InputType::Ones(inputs())) {
    point = start;
    solver_.setExternalScaling(true);
    solver_.diag() = place_;
    // The first step may change a parameter by about a third. A longer one would often pass the nearest minimum.
    solver_.setFactor(0.3 / place_.norm());
    // A gain of a thousandth of one point's variance means nothing.
    solver_.setFtol(1e-3 / static_cast<double>(residuals.size()));
    solver_.setXtol(residuals.level > 0 ? 1e-9 : 1e-7);
  }

  bool step() override {
    if (predicted.empty()) {
      solver_.minimizeInit(place_);
      predicted = tried_;
      return !predicted.empty();
    }
    const InputType before = place_;
    const bool goesOn = solver_.minimizeOneStep(place_) == Eigen::LevenbergMarquardtSpace::Running;
    if (place_ != before) {
      point = triedAt_;
      predicted = tried_;
      for (int k = 0; k < inputs(); ++k) {
        if (varied(k).isAtBound(point[k]))
          place_[k] = 1 + varied(k).coordinate(point[k]) - varied(k).coordinate(start_[k]);
      }
    }
    return goesOn && --iterationsLeft_ > 0;
  }

  int operator()(const InputType& place, ValueType& values) {
    constexpr double kFailed = 1e100;
    triedAt_ = point;
    for (int k = 0; k < inputs(); ++k) {
      if (place[k] != place_[k]) triedAt_[k] = varied(k).valueAt(varied(k).coordinate(start_[k]) + (place[k] - 1));
    }
    tried_ = residuals_.predict(triedAt_).value_or(std::vector<double>());
    values.setConstant(tried_.empty() ? kFailed : 0);
    if (!tried_.empty()) std::ranges::copy(residuals_.weigh(tried_), values.data());
    return 0;
  }

  int df(const InputType& /*place*/, JacobianType& jacobian) {
    const std::optional<Slopes> slopes = residuals_.differentiate(point, method_);
    if (!slopes) return -1;
    const std::vector<double> weights = residuals_.weights();
    const std::vector<double> misses = residuals_.weigh(predicted);
    const auto count = static_cast<Eigen::Index>(weights.size());
    jacobian.setZero();
    double largest = 0;
    for (int k = 0; k < inputs(); ++k) {
      const double stretch = varied(k).stretch(point[k]);
      double gradient = 0;
      for (Eigen::Index i = 0; i < count; ++i) {
        jacobian(i, k) = weights[i] * slopes->byParameter[k][i] * stretch;
        gradient += jacobian(i, k) * misses[i];
      }
      if (gradient > 0 ? point[k] <= varied(k).low : point[k] >= varied(k).high) jacobian.col(k).setZero();
      largest = std::max(largest, jacobian.col(k).norm());
    }
    // These rows keep the errors of the slopes from driving parameters along directions that change nothing.
    const double noise = slopes->exact ? 3e-5 : 1e-3;
    for (int k = 0; k < inputs(); ++k)
      jacobian(count + k, k) = noise * std::max(jacobian.col(k).norm(), 1e-3 * largest);
    return jacobian.allFinite() ? 0 : -1;
  }

 private:
  const Varied& varied(int k) const { return residuals_.varied()[k]; }

  Residuals& residuals_;
  Point start_;
  SlopeMethod method_;
  int iterationsLeft_;
  InputType place_;  ///< The coordinates, counted from 1 at the start.
  // The last point that was tried, and what the model gave there.
  Point triedAt_;
  std::vector<double> tried_;
  Eigen::LevenbergMarquardt<BoundedDescent> solver_{*this};
};

}  // namespace

std::unique_ptr<Descent> makeDescent(Residuals& residuals, const Point& start, SlopeMethod method, int mostIterations) {
  return std::make_unique<BoundedDescent>(residuals, start, method, mostIterations);
}

}  // namespace orrery::service::study
