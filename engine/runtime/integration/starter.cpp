#include "runtime/integration/starter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

/// The zeros of L5. The step ends at the last.
constexpr std::array<double, Starter::kOrder> kNodes = {0.26356031971814092, 1.4134030591065168, 3.5964257710407221,
                                                        7.0858100058588376, 12.640800844275783};
/// Where L5, and so the defect, is largest; and the error at the end over the defect there.
constexpr double kCheckpoint = 10.5;
constexpr double kErrorPerDefect = 3.4;
/// The step whose error equals that of one step of BDF, in such steps.
constexpr double kStride = 3.6;
// In tolerances.
constexpr double kLargestTransient = 3;
constexpr double kLargestError = 0.5;

/// The derivative of the given order of the Laguerre polynomial L_degree.
double laguerre(int degree, double s, int order = 0) {
  double earlier = 0;
  double value = degree < order ? 0 : order % 2 == 0 ? 1 : -1;
  for (int k = 0; k < degree - order; ++k) {
    earlier = std::exchange(value, ((2 * k + 1 + order - s) * value - (k + order) * earlier) / (k + 1));
  }
  return value;
}

/// Of L_degree, from zero.
double laguerreIntegral(int degree, double s) { return laguerre(degree, s) - laguerre(degree + 1, s); }

void addMultiple(std::vector<double>& sum, double factor, const std::vector<double>& values) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * values[i];
}

}  // namespace

Starter::Starter(Ode& ode, const Tolerances& tolerances, Jacobian& jacobian, NewtonMatrix& matrix)
    : ode_(ode),
      tolerances_(tolerances),
      jacobian_(jacobian),
      matrix_(matrix),
      rates_(ode.size()),
      defect_(ode.size()) {}

/// One term of Gauss–Laguerre quadrature.
void Starter::addToModes(int node, const Vector& values, std::array<Vector, kOrder>& modes) const {
  const double s = kNodes.at(node);
  const double slope = laguerre(kOrder, s, 1);
  for (int k = 0; k < kOrder; ++k) addMultiple(modes.at(k), laguerre(k, s) / (s * slope * slope), values);
}

/// How far the polynomial's slope falls short of the equations, at `place` units after `time`.
bool Starter::findDefect(double time, double place, const double* base) {
  point_.assign(base, base + base_.size());
  for (int k = 0; k < kOrder; ++k) addMultiple(point_, laguerreIntegral(k, place), modes_.at(k));
  if (!ode_.derivatives(time + gamma_ * place, point_.data(), rates_.data())) return false;
  for (std::size_t i = 0; i < rates_.size(); ++i) defect_[i] = gamma_ * rates_[i];
  for (int k = 0; k < kOrder; ++k) addMultiple(defect_, -laguerre(k, place), modes_.at(k));
  return true;
}

Starter::Vector Starter::defectAtStart(const Start& start) const {
  Vector defect(start.rates, start.rates + base_.size());
  for (double& rate : defect) rate *= gamma_;
  for (const Vector& mode : modes_) addMultiple(defect, -1, mode);
  return defect;
}

/// Newton's correction for `residual_`, which it clears, and for a base that has moved by minus `carry`.
void Starter::correct(Vector& carry) {
  for (int k = 0; k < kOrder; ++k) {
    Vector& change = residual_.at(k);
    addMultiple(change, -1, carry);
    matrix_.solveInPlace(change.data());
    addMultiple(carry, 1, change);
    addMultiple(modes_.at(k), 1, carry);
    std::ranges::fill(change, 0);
  }
}

/// Moves the base to where the stiff states come to rest: the polynomial would swing widely to follow them there.
bool Starter::skipTransient(const Start& start) {
  transient_ = defectAtStart(start);
  matrix_.solveInPlace(transient_.data());
  defect_ = transient_;
  matrix_.solveInPlace(defect_.data());
  // Filtering again leaves the slow part of the defect as it is, and removes the stiff part.
  for (std::size_t i = 0; i < base_.size(); ++i) transient_[i] = defect_[i] - transient_[i];
  if (!(norm(transient_) <= kLargestTransient)) return false;
  addMultiple(base_, -1, transient_);
  defect_ = transient_;
  correct(defect_);
  return true;
}

/// The error is judged through the Jacobian, so a stiffness that gives way, as friction does, would hide it. This tries
/// the corrections at the checkpoint, which was the last point, and at the start.
bool Starter::isAsStiffAsAssumed(const Start& start) {
  Vector slack(base_.size());
  Vector skipped(base_.size());
  for (std::size_t i = 0; i < slack.size(); ++i) {
    slack[i] = tolerances_.relative() * (sizes_[i] + tolerances_.scales()[i]) / gamma_;
    skipped[i] = -transient_[i];
  }
  return jacobian_.predicts(start.time + gamma_ * kCheckpoint, point_.data(), rates_.data(), defect_, 0.3, slack) &&
         jacobian_.predicts(start.time, start.states, start.rates, skipped, 0.01, slack);
}

/// An event may set off a pulse that is over before the first node. It shows in the slope at the start, or else in the
/// curvature there.
bool Starter::beginsRight(const Start& start) {
  constexpr double kLargestDefect = 2;  // In tolerances.
  const double place = tolerances_.closestProbe();
  if (!findDefect(start.time, place, start.states)) return false;
  Vector first = defectAtStart(start);
  for (std::size_t i = 0; i < first.size(); ++i) defect_[i] = (defect_[i] - first[i]) * kNodes.front() / place;
  const auto isSmall = [&](Vector& defect) {
    matrix_.solveInPlace(defect.data());
    matrix_.solveInPlace(defect.data());
    return norm(defect) <= kLargestDefect;
  };
  return isSmall(first) && isSmall(defect_);
}

double Starter::norm(const Vector& values) const {
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double share = values[i] / (sizes_[i] + tolerances_.scales()[i]);
    sum += share * share;
  }
  return std::sqrt(sum / static_cast<double>(values.size())) / tolerances_.relative();
}

/// Gives the error in tolerances, which is infinite where a shorter step is no use.
double Starter::attempt(const Start& start, const Nordsieck& guess) {
  constexpr int kMostIterations = 5;
  constexpr double kSlowestContraction = 0.2;
  const std::size_t n = defect_.size();
  matrix_.assemble(jacobian_, 1, -gamma_);
  if (!matrix_.factor()) return HUGE_VAL;
  base_.assign(start.states, start.states + n);
  modes_.fill(Vector(n));
  residual_ = modes_;
  for (int node = 0; node < kOrder; ++node) {
    guess.slopes(gamma_ * kNodes.at(node), defect_.data());
    for (double& slope : defect_) slope *= gamma_;
    addToModes(node, defect_, modes_);
  }
  double error = HUGE_VAL;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    for (int node = 0; node < kOrder; ++node) {
      if (!findDefect(start.time, kNodes.at(node), base_.data())) return HUGE_VAL;
      addToModes(node, defect_, residual_);
    }
    std::ranges::fill(defect_, 0);
    correct(defect_);
    sizes_ = base_;
    for (int k = 0; k < kOrder; ++k) addMultiple(sizes_, laguerreIntegral(k, kNodes.back()), modes_.at(k));
    for (std::size_t i = 0; i < n; ++i) sizes_[i] = std::max(std::abs(sizes_[i]), std::abs(base_[i]));
    if ((iteration == 0 && !skipTransient(start)) || !findDefect(start.time, kCheckpoint, base_.data()))
      return HUGE_VAL;
    matrix_.solveInPlace(defect_.data());
    const double previous = std::exchange(error, kErrorPerDefect * norm(defect_));
    if (!(error > kLargestError && error < kSlowestContraction * previous)) break;
  }
  return error > kLargestError || (isAsStiffAsAssumed(start) && beginsRight(start)) ? error : HUGE_VAL;
}

void Starter::expand(double step, Nordsieck& history) const {
  history.step = step;
  history.terms.assign(kOrder + 1, Vector(base_.size()));
  history.terms[0] = base_;
  for (int k = 0; k < kOrder; ++k) {
    addMultiple(history.terms[0], laguerreIntegral(k, kNodes.back()), modes_.at(k));
    double factor = 1;
    for (int power = 1; power <= kOrder; ++power) {
      factor *= step / gamma_ / power;
      addMultiple(history.terms[power], factor * laguerre(k, kNodes.back(), power - 1), modes_.at(k));
    }
  }
}

/// After a step that was far shorter than it could be, the high terms are rounding noise, which the quickly growing
/// steps that follow would blow up to the size of the tolerance.
void Starter::dropNegligibleTerms(Nordsieck& history) const {
  constexpr double kNegligible = 1e-4;  // In tolerances.
  for (int power = kOrder; power > 1; --power) {
    if (norm(history.terms.back()) * std::pow(history.time / history.step, power) > kNegligible) return;
    history.terms.pop_back();
  }
}

bool Starter::step(const Start& start, Nordsieck& history) {
  constexpr double kAimedError = 0.04;  // As BDF's is on average.
  constexpr double kLeastShrinking = 0.2;
  double length = boldness_ * kStride * start.pace;
  if (1.1 * length >= start.limit) length = start.limit;
  for (int attempts = 0; attempts < 2; ++attempts) {
    gamma_ = length / kNodes.back();
    const double error = attempt(start, history);
    const double factor = std::pow(kAimedError / error, 1.0 / (kOrder + 1));
    if (!(factor >= kLeastShrinking)) return false;
    expand(std::min(factor / kStride, 1.0) * length, history);
    history.time = length;
    length *= factor;
    if (error > kLargestError) continue;
    dropNegligibleTerms(history);
    const double shown = std::clamp(length / (kStride * start.pace), kLeastShrinking, 1.0);
    if (history.time < start.limit) boldness_ = std::sqrt(boldness_ * shown);
    return true;
  }
  return false;
}

void Starter::addTransient(double elapsed, double* states) const {
  const double left = 1 - elapsed / (gamma_ * kNodes.front());
  for (std::size_t i = 0; left > 0 && i < transient_.size(); ++i) states[i] += left * transient_[i];
}

}  // namespace orrery::runtime
