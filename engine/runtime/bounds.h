#pragma once

#include <cmath>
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

  /// The values that the variables of one bound have had. Another between them changes nothing.
  struct Range {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    int slot = 0;
    int count = 0;
  };

  void measure(const vm::Bound& bound, Excursion& excursion) const;
  void update(std::size_t bound);
  double slack(const vm::Bound& bound, const Excursion& excursion) const;
  void warn(const report::OutOfBounds& breach);

  Instance& instance_;
  double tolerance_;
  std::vector<Excursion> excursions_;
  std::vector<Range> ranges_;
  std::size_t warnings_ = 0;
};

}  // namespace orrery::runtime
