#pragma once

#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// Warns of parameters and results that lie outside their `min` and `max`. Nothing is ever clamped.
class Bounds {
 public:
  /// An excursion that the tolerance can explain is ignored.
  Bounds(Instance& instance, double tolerance);

  void checkParameters();
  /// With all variables computed.
  void observe();
  /// At the end, when each variable's size is known.
  void report();

 private:
  struct Excursion {
    double peak = 0;
    double depth = 0;  ///< The largest.
    report::OutOfBounds deepest;
  };

  void measure(const vm::Bound& bound, Excursion& excursion) const;
  double slack(const vm::Bound& bound, const Excursion& excursion) const;
  void warn(const report::OutOfBounds& breach);

  Instance& instance_;
  double tolerance_;
  std::vector<Excursion> excursions_;
  std::size_t warnings_ = 0;
};

}  // namespace orrery::runtime
