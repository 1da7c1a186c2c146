#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/integration/accuracy.h"
#include "runtime/integration/ode.h"

namespace orrery::runtime {

/// The error that a step may make in state i is `relative() * (|x[i]| + scales()[i])`.
///
/// A state's scale is the largest magnitude that it has reached, up to its nominal value. It is less on a side of zero
/// where the state has stayed far smaller, as a diode's reverse current does, and a millionth, or less in a steady
/// decay, for a state that has never changed sign, such as a concentration. Until a state has left zero it has a
/// thousandth of its nominal value, or less if its start shows that it will stay small. No state is asked to be finer
/// than rounding.
class Tolerances {
 public:
  Tolerances(Ode& ode, const Accuracy& accuracy, double span);

  double relative() const { return accuracy_.relative; }
  std::span<const double> scales() const { return scales_; }
  double allowed(int state, double value) const { return relative() * (std::abs(value) + scales_[state]); }
  /// The magnitude by which the state is measured at large.
  double size(int state) const {
    return std::min(nominals_[state], std::max(std::max(highs_[state], -lows_[state]), floors_[state]));
  }
  double low(int state) const { return lows_[state]; }
  double high(int state) const { return highs_[state]; }

  /// Before each step, and at each restart.
  void update(double time, const double* states, double lastStep);

 private:
  void start(double time, const double* states);
  void measureRounding(double time, const double* states);

  Ode& ode_;
  const Accuracy& accuracy_;
  double span_;
  double startTime_ = 0;
  std::span<const double> nominals_;
  std::vector<double> scales_;
  std::vector<double> lows_;
  std::vector<double> highs_;
  std::vector<double> floors_;
  // The size of the terms of each rate, and that of the state then. They are empty until they matter.
  std::vector<double> terms_;
  std::vector<double> measuredAt_;
  std::int64_t updates_ = 0;
  std::int64_t nextMeasurement_;
};

}  // namespace orrery::runtime
