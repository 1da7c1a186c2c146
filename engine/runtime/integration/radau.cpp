// The three-stage Radau IIA method, of order 5 and L-stable (Hairer and Wanner, Solving Ordinary Differential Equations
// II, section IV.8). It needs no history, so it is at full order in the first step after an event.
#include <algorithm>
#include <cmath>
#include <vector>

#include "runtime/integration/method.h"
#include "runtime/integration/radau_tableau.h"
#include "runtime/integration/shifted_lu.h"

namespace orrery::runtime {

namespace {

class Radau final : public Method {
 public:
  Radau(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : ode_(ode),
        jacobian_(jacobian),
        tolerances_(tolerances),
        n_(ode.size()),
        // The estimate is of order 3, and so far above the error of a step.
        looseness_(std::max(1.0, 0.1 / std::cbrt(tolerances.relative()))),
        realLu_(ode.sparsity()),
        complexLu_(ode.sparsity()),
        complexWork_(n_) {
    for (Vector* vector : {&x_, &f_, &start_, &end_, &endRates_, &point_, &work_, &weights_}) vector->resize(n_);
    for (Stages* stages : {&z_, &taken_, &residuals_}) stages->fill(Vector(n_));
  }

  void restart(double time, const double* states, double pace) override {
    origin_ = time;
    elapsed_ = lastStep_ = factoredStep_ = trustedStep_ = 0;
    nextStep_ = pace;
    contraction_ = 1;
    jacobianIsFresh_ = wantsJacobian_ = false;
    std::copy_n(states, n_, x_.begin());
    defined_ = ode_.derivatives(time, x_.data(), f_.data());
  }

  std::optional<StepFailure> step(double limit, double longest) override;
  double elapsed() const override { return elapsed_; }
  const double* states() const override { return x_.data(); }

  void interpolate(double elapsed, int order, double* result) override {
    combine(taken_, 1 + (elapsed - elapsed_) / lastStep_, order, lastStep_, start_, result);
  }

  void weigh(double* push) override {
    realLu_.solveInPlace(push);
    for (int i = 0; i < n_; ++i) push[i] *= tableau_.real.value.real() / (factoredStep_ * looseness_);
  }

  std::int64_t errorFailures() const override { return errorFailures_; }
  std::int64_t convergenceFailures() const override { return convergenceFailures_; }

 private:
  using Vector = std::vector<double>;
  using Stages = std::array<Vector, 3>;

  /// The collocation polynomial, or its slope, at the fraction `u` of a step of length `h`.
  void combine(const Stages& z, double u, int order, double h, const Vector& start, double* result) const {
    const auto [a, b, c] = tableau_.basis(u, order);
    for (int i = 0; i < n_; ++i) {
      const double sum = a * z[0][i] + b * z[1][i] + c * z[2][i];
      result[i] = order == 0 ? start[i] + sum : sum / h;
    }
  }
  double norm(const Vector& v) const {
    double sum = 0;
    for (int i = 0; i < n_; ++i) sum += v[i] * weights_[i] * v[i] * weights_[i];
    return std::sqrt(sum / n_);
  }

  void checkJacobian(double h);
  bool updateJacobian();
  double firstStep(double h);
  bool factor(double h);
  void predict(double h);
  std::optional<StepFailure> solveStages(double h);
  double estimateError(double h);

  const RadauTableau tableau_;
  Ode& ode_;
  Jacobian& jacobian_;
  const Tolerances& tolerances_;
  int n_;
  double looseness_;
  ShiftedLu<double> realLu_;
  ShiftedLu<std::complex<double>> complexLu_;

  double origin_ = 0;
  double elapsed_ = 0;
  double lastStep_ = 0;
  double nextStep_ = 0;
  double factoredStep_ = 0;
  double trustedStep_ = 0;  ///< The length for which the Jacobian was last found to serve.
  double contraction_ = 1;  ///< Of Newton's method, lately.
  bool defined_ = false;
  bool jacobianIsFresh_ = false;
  bool wantsJacobian_ = false;
  std::int64_t errorFailures_ = 0;
  std::int64_t convergenceFailures_ = 0;

  Vector x_;
  Vector f_;
  Vector start_;  ///< Of the last step.
  Vector end_;
  Vector endRates_;
  Vector point_;
  Vector work_;
  Vector weights_;
  Stages z_;      ///< The stages less `x_`.
  Stages taken_;  ///< Those of the last step.
  Stages residuals_;
  std::vector<std::complex<double>> complexWork_;
};

/// Steps that grow quickly may owe it to a Jacobian from a stiffness that has passed.
void Radau::checkJacobian(double h) {
  const double time = origin_ + elapsed_;
  const auto solve = [&](double* right) { realLu_.solveInPlace(right); };
  wantsJacobian_ = factoredStep_ == 0
                       ? !jacobian_.isUnchanged(time, x_.data(), f_.data())
                       : !jacobian_.serves(time, x_.data(), f_.data(), std::max(h / factoredStep_, 1.0), solve);
  trustedStep_ = h;
}

bool Radau::updateJacobian() {
  factoredStep_ = 0;
  wantsJacobian_ = false;
  jacobianIsFresh_ = true;
  return jacobian_.update(origin_ + elapsed_, x_.data());
}

/// An event may have set off a fast transient. Finding its length by rejections would take many.
double Radau::firstStep(double h) {
  jacobian_.multiply(f_.data(), work_.data());
  const double speed = norm(f_);
  const double rate = norm(work_) / speed;
  return speed > rate ? std::min(h, 2 / rate * std::pow(rate / speed, 0.25)) : h;
}

bool Radau::factor(double h) {
  if (h == factoredStep_) return true;
  const bool regular = realLu_.factor(jacobian_, tableau_.real.value.real() / h) &&
                       complexLu_.factor(jacobian_, tableau_.complex.value / h);
  factoredStep_ = regular ? h : 0;
  return regular;
}

void Radau::predict(double h) {
  for (int j = 0; j < 3; ++j) {
    if (lastStep_ == 0) {
      std::ranges::fill(z_[j], 0);
      continue;
    }
    combine(taken_, 1 + tableau_.nodes[j] * h / lastStep_, 0, lastStep_, start_, z_[j].data());
    for (int i = 0; i < n_; ++i) z_[j][i] -= x_[i];
  }
}

/// The simplified Newton's method. The eigenvectors of the tableau split it into one real and one complex system.
std::optional<StepFailure> Radau::solveStages(double h) {
  constexpr int kMostIterations = 7;
  const double enough = 0.1 / looseness_;
  const RadauTableau::Mode& real = tableau_.real;
  const RadauTableau::Mode& complex = tableau_.complex;
  // A rate from earlier steps is believed less and less.
  double contraction = std::pow(std::max(contraction_, 1e-12), 0.8);
  double previous = 0;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    for (int j = 0; j < 3; ++j) {
      for (int i = 0; i < n_; ++i) point_[i] = x_[i] + z_[j][i];
      Vector& r = residuals_[j];
      if (!ode_.derivatives(origin_ + elapsed_ + tableau_.nodes[j] * h, point_.data(), r.data()))
        return StepFailure::Undefined;
      const auto [a, b, c] = tableau_.slopes[j];
      for (int i = 0; i < n_; ++i) r[i] -= (a * z_[0][i] + b * z_[1][i] + c * z_[2][i]) / h;
    }
    for (int i = 0; i < n_; ++i) {
      work_[i] = 0;
      complexWork_[i] = 0;
      for (int j = 0; j < 3; ++j) {
        work_[i] += real.left[j].real() * residuals_[j][i];
        complexWork_[i] += complex.left[j] * residuals_[j][i];
      }
    }
    realLu_.solveInPlace(work_.data());
    complexLu_.solveInPlace(complexWork_.data());
    double length = 0;
    for (int j = 0; j < 3; ++j) {
      const std::complex<double> v = 2.0 * complex.right[j];
      for (int i = 0; i < n_; ++i) {
        point_[i] =
            real.right[j].real() * work_[i] + v.real() * complexWork_[i].real() - v.imag() * complexWork_[i].imag();
        z_[j][i] += point_[i];
      }
      length = std::max(length, norm(point_));
    }
    if (iteration > 0) contraction = length / previous;
    // A correction that is only rounding does not contract.
    if (length < 1e-3 * enough && iteration > 0) contraction = std::min(contraction, 0.1);
    if (length == 0 || (contraction < 1 && length * contraction <= enough * (1 - contraction))) {
      contraction_ = contraction;
      wantsJacobian_ = iteration > 2;
      return std::nullopt;
    }
    if (iteration > 0 && !(length * std::pow(contraction, kMostIterations - iteration) <= enough)) break;
    previous = length;
  }
  return StepFailure::Convergence;
}

/// From how far the polynomial misses the equations at the start, and between the stages: there a stiff state, which is
/// right at every stage, shows how well it is interpolated.
double Radau::estimateError(double h) {
  constexpr double kBetween = 0.4;
  for (int i = 0; i < n_; ++i) {
    end_[i] = x_[i] + z_[2][i];
    weights_[i] = 1 / (looseness_ * tolerances_.allowed(i, std::max(std::abs(x_[i]), std::abs(end_[i]))));
  }
  const auto defect = [&](double u, const Vector& rates) {
    combine(z_, u, 1, h, x_, work_.data());
    for (int i = 0; i < n_; ++i) work_[i] -= rates[i];
    realLu_.solveInPlace(work_.data());
    return norm(work_);
  };
  const double atStart = defect(0, f_);
  if (!(atStart <= 1)) return atStart;
  combine(z_, kBetween, 0, h, x_, point_.data());
  if (!ode_.derivatives(origin_ + elapsed_ + kBetween * h, point_.data(), endRates_.data())) return HUGE_VAL;
  const double error = std::max(atStart, defect(kBetween, endRates_));
  return error > 1 || ode_.derivatives(origin_ + elapsed_ + h, end_.data(), endRates_.data()) ? error : HUGE_VAL;
}

std::optional<StepFailure> Radau::step(double limit, double longest) {
  constexpr int kMostAttempts = 50;
  limit = std::min(limit, elapsed_ + longest);
  if (!defined_) return StepFailure::Undefined;
  double wanted = nextStep_ > 0 ? nextStep_ : 1e-3 * (limit - elapsed_);
  StepFailure failure = StepFailure::ErrorTest;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    for (int i = 0; i < n_; ++i) weights_[i] = 1 / (looseness_ * tolerances_.allowed(i, x_[i]));
    if (wanted > 4 * trustedStep_ && !jacobianIsFresh_ && !wantsJacobian_) checkJacobian(wanted);
    if (wantsJacobian_ && !jacobianIsFresh_ && !updateJacobian()) return StepFailure::Undefined;
    if (lastStep_ == 0 && attempt == 0) wanted = firstStep(wanted);
    const bool last = 1.05 * wanted >= limit - elapsed_;
    const double h = last ? limit - elapsed_ : wanted;
    if (elapsed_ + h == elapsed_) return attempt > 0 ? failure : StepFailure::Precision;
    trustedStep_ = jacobianIsFresh_ ? h : std::min(trustedStep_, wanted);

    predict(h);
    // A state that leaves zero is measured by where it is going.
    for (int i = 0; i < n_; ++i)
      weights_[i] = 1 / (looseness_ * tolerances_.allowed(i, std::max(std::abs(x_[i]), std::abs(x_[i] + z_[2][i]))));
    if (const std::optional<StepFailure> unsolved = factor(h) ? solveStages(h) : StepFailure::LinearAlgebra) {
      failure = *unsolved;
      ++convergenceFailures_;
      contraction_ = 1;
      wanted = h * (failure == StepFailure::Convergence && !jacobianIsFresh_ ? 0.7 : 0.25);
      wantsJacobian_ = true;
      continue;
    }
    const double error = estimateError(h);
    const double growth = 0.85 / std::pow(std::max(error, 1e-10), 0.25);
    if (!(error <= 1)) {
      failure = std::isinf(error) ? StepFailure::Undefined : StepFailure::ErrorTest;
      ++errorFailures_;
      wanted = h * (growth > 0.1 ? (attempt > 0 ? 0.5 : 1) * growth : 0.1);
      continue;
    }
    nextStep_ = h * std::min(growth, attempt > 0 ? 1.0 : 8.0);
    // Keeping the length saves factoring, and a step that was cut short says little.
    if (nextStep_ > h && nextStep_ < 1.2 * h) nextStep_ = h;
    if (last && growth > 1) nextStep_ = std::max(nextStep_, wanted);
    elapsed_ = last ? limit : elapsed_ + h;
    lastStep_ = h;
    jacobianIsFresh_ = false;
    start_.swap(x_);
    x_.swap(end_);
    f_.swap(endRates_);
    taken_.swap(z_);
    return std::nullopt;
  }
  return failure;
}

}  // namespace

std::unique_ptr<Method> makeRadau(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Radau>(ode, jacobian, tolerances);
}

}  // namespace orrery::runtime
