#pragma once

#include <optional>
#include <vector>

#include "runtime/parts/sorted_union.h"
#include "runtime/pass.h"

namespace orrery::runtime {

/// The events, messages and counts of the parts of a run, in the order in which one run of them all would give them.
class MergedLog {
 public:
  /// `doubtedFrom` is the time up to which the pass is confirmed.
  void add(const Pass& pass, const Model& whole, double doubtedFrom, bool hasWantedRows);
  /// A message that has no time, and so comes after those that have.
  void tell(const Diagnostic& diagnostic) { note(HUGE_VAL, diagnostic); }
  /// Drops what came after the end. The messages begin with those that were `told` before the parts ran.
  void finish(double endTime, const std::vector<Diagnostic>& told, const std::optional<Diagnostic>& ending);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  const std::vector<Event>& events() const { return events_; }
  /// Of the part that took the most.
  const std::vector<StepSpan>& steps() const { return steps_; }
  const Statistics& statistics() const { return statistics_; }

 private:
  struct Message {
    double time = 0;
    Diagnostic diagnostic;
  };

  struct Earlier {
    bool operator()(const Event& a, const Event& b) const { return a.time < b.time; }
  };

  void note(double time, const Diagnostic& diagnostic);

  std::vector<Message> messages_;  ///< By time.
  std::optional<Message> unconfirmed_;
  std::optional<Diagnostic> aliased_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Event> events_;
  SortedUnion<Event, Earlier> gathered_;  ///< Events of one instant are one event.
  std::vector<StepSpan> steps_;
  std::int64_t mostSteps_ = -1;
  Statistics statistics_;
};

}  // namespace orrery::runtime
