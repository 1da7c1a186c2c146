#pragma once

#include <span>
#include <vector>

#include "runtime/settings.h"
#include "vm/system.h"

namespace orrery::runtime {

/// What two passes must agree on: the states and the chosen outputs, at times that have nothing to do with the rows or
/// with any period of the model.
struct Curves {
  Curves(const vm::System& system, std::span<const vm::Reading> outputs, const Settings& settings);

  int size() const { return slots.size(); }
  /// How many samples there is room for.
  static int samplesFor(int curves);
  /// Places the times between these two.
  void spread(double from, double to);

  vm::SlotList slots;
  std::vector<int> states;  ///< The first curves are these states.
  std::vector<double> times;
  int samples = 0;
  // What they are spread over.
  double span = 0;
  double end = 0;
};

/// The curves of one pass.
class Samples {
 public:
  explicit Samples(const Curves& curves);

  /// Infinity after the last.
  double nextTime() const { return count_ < curves_.times.size() ? curves_.times[count_] : HUGE_VAL; }
  void addSample(const double* slots);
  void addRow(double time, const double* slots);
  /// For a value that the curve has had at neither.
  void include(int curve, double value);

  std::size_t count() const { return count_; }
  const double* sample(std::size_t k) const { return values_.data() + k * extents_.size(); }

  struct Extent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    // How far the curve is from the lines between its rows.
    double largestGap = 0;
    double totalGap = 0;  ///< Over the samples.
    // Of the rows alone.
    double rowLow = HUGE_VAL;
    double rowHigh = -HUGE_VAL;
  };
  const Extent& extent(int curve) const { return extents_[curve]; }

 private:
  const Curves& curves_;
  std::vector<double> values_;
  std::size_t count_ = 0;
  std::vector<Extent> extents_;
  std::vector<double> row_;
  std::vector<double> lastRow_;
  double lastRowTime_ = 0;
  std::size_t countAtLastRow_ = 0;
};

}  // namespace orrery::runtime
