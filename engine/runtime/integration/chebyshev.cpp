#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "runtime/integration/method.h"

namespace orrery::runtime {

namespace {

constexpr int kMostStages = 400;
constexpr int kStepsPerRadius = 50;
constexpr double kStabilityPerStage = 1.54;  // s² - 1 must exceed this times h times the spectral radius.

/// T_j(w) and its first two derivatives.
struct Polynomial {
  double value;
  double slope;
  double curvature;
};

std::vector<Polynomial> chebyshevPolynomials(int degree, double w) {
  std::vector<Polynomial> t = {{1, 0, 0}, {w, 1, 0}};
  for (int j = 2; j <= degree; ++j) {
    const Polynomial a = t[j - 1];
    const Polynomial b = t[j - 2];
    t.push_back({2 * w * a.value - b.value, 2 * a.value + 2 * w * a.slope - b.slope,
                 4 * a.slope + 2 * w * a.curvature - b.curvature});
  }
  return t;
}

/// The second-order Runge–Kutta–Chebyshev method (Sommeijer, Shampine and Verwer, 1997). With s stages it is stable
/// along 0.65 s² of the negative real axis, so it integrates diffusion on large grids with no linear algebra.
class Chebyshev final : public Method {
 public:
  Chebyshev(Ode& ode, SpectralRadius& spectralRadius, const Tolerances& tolerances);

  void restart(double time, const double* states, double pace) override;
  std::optional<StepFailure> step(double limit, double longest) override;
  double elapsed() const override { return elapsed_; }
  const double* states() const override { return x_.data(); }
  void interpolate(double elapsed, int order, double* result) override;
  std::int64_t errorFailures() const override { return rejections_; }

 private:
  using Vector = std::vector<double>;

  double firstStep(double limit);
  /// Leaves the new states in `oldX_` and their rates in `oldF_`, and returns the weighted error.
  double attempt(double h);

  Ode& ode_;
  SpectralRadius& spectralRadius_;
  const Tolerances& tolerances_;
  double origin_ = 0;
  double elapsed_ = 0;
  double nextStep_ = 0;
  double lastStep_ = 0;
  double lastError_ = 0;
  double radius_ = 0;
  int stages_ = 0;
  int stepsSinceRadius_ = 0;
  std::int64_t rejections_ = 0;
  bool defined_ = false;
  Vector x_;
  Vector f_;
  Vector oldX_;
  Vector oldF_;
  Vector earlierStage_;
};

Chebyshev::Chebyshev(Ode& ode, SpectralRadius& spectralRadius, const Tolerances& tolerances)
    : ode_(ode),
      spectralRadius_(spectralRadius),
      tolerances_(tolerances),
      x_(ode.size()),
      f_(x_),
      oldX_(x_),
      oldF_(x_),
      earlierStage_(x_) {}

void Chebyshev::restart(double time, const double* states, double /*pace*/) {
  origin_ = time;
  elapsed_ = 0;
  nextStep_ = 0;
  lastError_ = 0;
  stepsSinceRadius_ = kStepsPerRadius;
  std::copy_n(states, x_.size(), x_.begin());
  defined_ = ode_.derivatives(time, x_.data(), f_.data());
}

double Chebyshev::firstStep(double limit) {
  const std::span<const double> scales = tolerances_.scales();
  const double h = radius_ * limit > 1 ? 1 / radius_ : limit;
  for (std::size_t i = 0; i < x_.size(); ++i) oldX_[i] = x_[i] + h * f_[i];
  if (!ode_.derivatives(origin_ + h, oldX_.data(), oldF_.data())) return h * 1e-3;
  double sum = 0;
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const double e = h * (oldF_[i] - f_[i]) / (tolerances_.relative() * (std::abs(x_[i]) + scales[i]));
    sum += e * e;
  }
  return h * std::min(1.0, 0.3 / std::pow(sum / static_cast<double>(x_.size()), 0.25));
}

double Chebyshev::attempt(double h) {
  const std::size_t n = x_.size();
  const double start = origin_ + elapsed_;
  const int s = stages_;
  const double w0 = 1 + 2.0 / (13.0 * s * s);
  const std::vector<Polynomial> t = chebyshevPolynomials(s, w0);
  const double w1 = t[s].slope / t[s].curvature;
  const auto b = [&](int j) {
    return t[std::max(j, 2)].curvature / (t[std::max(j, 2)].slope * t[std::max(j, 2)].slope);
  };

  earlierStage_ = x_;
  double c = w1 * b(1);
  for (std::size_t i = 0; i < n; ++i) oldX_[i] = x_[i] + h * c * f_[i];
  for (int j = 2; j <= s; ++j) {
    if (!ode_.derivatives(start + c * h, oldX_.data(), oldF_.data())) return std::numeric_limits<double>::infinity();
    const double mu = 2 * w0 * b(j) / b(j - 1);
    const double nu = -b(j) / b(j - 2);
    const double rest = 1 - mu - nu;
    const double gain = h * mu * w1 / w0;
    const double firstGain = -gain * (1 - b(j - 1) * t[j - 1].value);
    double* stage = earlierStage_.data();
    for (std::size_t i = 0; i < n; ++i) {
      stage[i] = mu * oldX_[i] + nu * stage[i] + rest * x_[i] + gain * oldF_[i] + firstGain * f_[i];
    }
    oldX_.swap(earlierStage_);
    c = w1 * t[j].curvature / t[j].slope;
  }
  if (!ode_.derivatives(start + h, oldX_.data(), oldF_.data())) return std::numeric_limits<double>::infinity();

  const std::span<const double> scales = tolerances_.scales();
  double sum = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const double e = (0.8 * (x_[i] - oldX_[i]) + 0.4 * h * (f_[i] + oldF_[i])) / (std::abs(x_[i]) + scales[i]);
    sum += e * e;
  }
  return std::sqrt(sum / static_cast<double>(n)) / tolerances_.relative();
}

std::optional<StepFailure> Chebyshev::step(double limit, double longest) {
  constexpr int kMostAttempts = 25;
  limit = std::min(limit, elapsed_ + longest);
  if (!defined_) return StepFailure::Undefined;
  for (int attempts = 0; attempts < kMostAttempts; ++attempts) {
    if (stepsSinceRadius_ >= kStepsPerRadius) {
      radius_ = 1.2 * spectralRadius_.estimate(origin_ + elapsed_, x_.data(), 0.01);
      if (std::isinf(radius_)) return StepFailure::Undefined;
      stepsSinceRadius_ = 0;
    }
    if (nextStep_ == 0) nextStep_ = firstStep(limit);
    const double stable = (kMostStages * kMostStages - 1) / (kStabilityPerStage * radius_);
    const bool last = std::min(1.1 * nextStep_, stable) >= limit - elapsed_;
    const double h = last ? limit - elapsed_ : std::min(nextStep_, stable);
    stages_ = std::max(2, static_cast<int>(std::ceil(std::sqrt(1 + kStabilityPerStage * h * radius_))));
    const double error = std::max(attempt(h), 1e-10);
    if (!(error <= 1)) {
      ++rejections_;
      if (stepsSinceRadius_ > 0) stepsSinceRadius_ = kStepsPerRadius;
      nextStep_ = h * (error < 1e3 ? 0.8 / std::cbrt(error) : 0.1);
      continue;
    }
    double growth = 0.8 / std::cbrt(error);
    if (lastError_ > 0) growth *= std::cbrt(lastError_ / error) * h / lastStep_;
    nextStep_ = h * std::clamp(growth, 0.1, 10.0);
    lastStep_ = h;
    lastError_ = error;
    elapsed_ = last ? limit : elapsed_ + h;
    ++stepsSinceRadius_;
    x_.swap(oldX_);
    f_.swap(oldF_);
    return std::nullopt;
  }
  return StepFailure::ErrorTest;
}

/// Cubic Hermite interpolation between the ends of the step.
void Chebyshev::interpolate(double elapsed, int order, double* result) {
  const double h = lastStep_;
  const double u = 1 - (elapsed_ - elapsed) / h;
  const double level = order == 0 ? 1 : 0;
  const double blend = order == 0 ? u * u * (3 - 2 * u) : 6 * u * (1 - u) / h;
  const double oldSlope = order == 0 ? h * u * (1 - u) * (1 - u) : (1 - u) * (1 - 3 * u);
  const double newSlope = order == 0 ? h * u * u * (u - 1) : u * (3 * u - 2);
  for (std::size_t i = 0; i < x_.size(); ++i) {
    result[i] = level * oldX_[i] + blend * (x_[i] - oldX_[i]) + oldSlope * oldF_[i] + newSlope * f_[i];
  }
}

}  // namespace

std::unique_ptr<Method> makeChebyshev(Ode& ode, SpectralRadius& radius, const Tolerances& tolerances) {
  return std::make_unique<Chebyshev>(ode, radius, tolerances);
}

}  // namespace orrery::runtime
