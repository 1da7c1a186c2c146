#include "runtime/integration/chebyshev.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace orrery::runtime {

namespace {

constexpr int kMostStages = 400;
constexpr int kStepsPerRadius = 50;
constexpr double kStabilityPerStage = 1.54;  // s² - 1 must exceed this times h times the spectral radius.

double norm(const std::vector<double>& v) { return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0)); }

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

}  // namespace

Chebyshev::Chebyshev(Ode& ode, const Tolerances& tolerances)
    : ode_(ode),
      tolerances_(tolerances),
      x_(ode.size()),
      f_(x_),
      oldX_(x_),
      oldF_(x_),
      earlierStage_(x_),
      dominant_(x_) {
  for (std::size_t i = 0; i < x_.size(); ++i) dominant_[i] = std::cos(2.4 * static_cast<double>(i * i % 1009));
}

void Chebyshev::restart(double time, const double* states, double firstStep) {
  origin_ = time;
  elapsed_ = 0;
  nextStep_ = firstStep;
  lastError_ = 0;
  rejections_ = 0;
  stepsSinceRadius_ = kStepsPerRadius;
  std::copy_n(states, x_.size(), x_.begin());
  defined_ = ode_.derivatives(time, x_.data(), f_.data());
}

bool Chebyshev::estimateRadius() {
  constexpr int kMostPasses = 50;
  const double distance = 1e-8 * std::max(norm(x_), std::min(1e4 * std::ranges::max(tolerances_.scales()), 1.0));
  double estimate = radius_ / 1.2;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const double scale = distance / norm(dominant_);
    for (std::size_t i = 0; i < x_.size(); ++i) oldX_[i] = x_[i] + scale * dominant_[i];
    if (!ode_.derivatives(origin_ + elapsed_, oldX_.data(), oldF_.data())) return false;
    for (std::size_t i = 0; i < x_.size(); ++i) oldF_[i] -= f_[i];
    const double previous = estimate;
    estimate = norm(oldF_) / distance;
    if (estimate == 0) break;
    dominant_.swap(oldF_);
    if (std::abs(estimate - previous) <= 0.01 * estimate) break;
  }
  radius_ = 1.2 * estimate;
  stepsSinceRadius_ = 0;
  return true;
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

bool Chebyshev::step(double limit) {
  constexpr int kMostAttempts = 25;
  if (!defined_) return false;
  for (int attempts = 0; attempts < kMostAttempts; ++attempts) {
    if (stepsSinceRadius_ >= kStepsPerRadius && !estimateRadius()) return false;
    if (nextStep_ == 0) nextStep_ = firstStep(limit);
    const double longest = (kMostStages * kMostStages - 1) / (kStabilityPerStage * radius_);
    const bool last = std::min(1.1 * nextStep_, longest) >= limit - elapsed_;
    const double h = last ? limit - elapsed_ : std::min(nextStep_, longest);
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
    return true;
  }
  return false;
}

void Chebyshev::interpolate(double elapsed, double* states) {
  // Cubic Hermite interpolation between the ends of the step.
  const double u = 1 - (elapsed_ - elapsed) / lastStep_;
  const double blend = u * u * (3 - 2 * u);
  const double oldSlope = lastStep_ * u * (1 - u) * (1 - u);
  const double newSlope = lastStep_ * u * u * (u - 1);
  for (std::size_t i = 0; i < x_.size(); ++i) {
    states[i] = oldX_[i] + blend * (x_[i] - oldX_[i]) + oldSlope * oldF_[i] + newSlope * f_[i];
  }
}

}  // namespace orrery::runtime
