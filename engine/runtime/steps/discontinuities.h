#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/events/stall.h"
#include "runtime/integration/integrator.h"

namespace orrery::runtime {

class Instance;

/// Finds the `sign`, or the relation without events, on which the solver is stuck. Its steps never get across such a
/// place, so now and then this looks a little way ahead along the rates.
class Discontinuities {
 public:
  /// `span` is the duration of the run.
  Discontinuities(Instance& instance, Integrator& integrator, double span);

  /// Between two steps.
  std::optional<Stall> review();
  /// Looks so far ahead from the integrator's point.
  std::optional<Stall> find(double reach);

 private:
  struct Point {
    double time = 0;
    std::vector<double> states = {};
    std::vector<double> rates = {};
    std::vector<double> arguments = {};  ///< Along `sources_`; NaN for one that was not evaluated.
  };

  bool evaluate(Point& point);
  std::optional<Point> ahead(const Point& from, double duration);
  std::optional<Stall> judge(const Point& start, Point far, double reach, std::size_t argument);

  Instance& instance_;
  Integrator& integrator_;
  double span_;
  std::vector<int> sources_;
  // At the last review.
  std::int64_t steps_ = 0;
  std::int64_t failures_ = 0;
  double time_ = 0;
  std::int64_t wait_;
  int findings_ = 0;  ///< Since the steps last went well.
};

}  // namespace orrery::runtime
