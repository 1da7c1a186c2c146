#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/bounds.h"
#include "runtime/confirmation/curves.h"
#include "runtime/confirmation/row_thinning.h"
#include "runtime/events/chattering.h"
#include "runtime/events/impulses.h"
#include "runtime/events/schedule.h"
#include "runtime/frames.h"
#include "runtime/outcome.h"
#include "runtime/steps/inspector.h"

namespace orrery::runtime {

/// What all passes of a run have in common.
struct Problem {
  const Model& model;
  Settings settings;
  std::vector<Override> overrides;
  Environment environment;
  std::optional<Curves> curves = {};  ///< None if there is to be only one pass.

  double span() const { return settings.stopTime - settings.startTime; }
};

/// What sets one pass apart.
struct Plan {
  Accuracy accuracy;
  /// A pass that is there only to be compared with has no rows.
  bool storesRows = true;
  /// If there are any, rows are added until each curve is so near to the lines between them.
  std::vector<double> allowances = {};
};

/// Takes a model from its start to its stop time, once. The integrator steps ahead; the pass follows through each step
/// from point to point, as far as the `Inspector` allows, and cuts the step short at the first event.
class Pass {
 public:
  Pass(const Problem& problem, Plan plan);

  /// Initializes, or goes on to the next point, or handles an event. A failure ends the instance's diagnostics.
  void proceed();

  Status status() const { return status_; }
  bool initialized() const { return integrator_ != nullptr; }
  double time() const { return here_.time; }
  const Plan& plan() const { return plan_; }
  Instance& instance() { return instance_; }
  Frames& frames() { return frames_; }
  const Samples& samples() const { return *samples_; }
  const Integrator& integrator() const { return *integrator_; }
  const std::vector<Event>& events() const { return events_; }
  const StepLog& steps() const { return steps_; }
  Statistics statistics() const;
  /// Whether the variables that only the rows show may do something between two rows.
  bool outputsMayHide() const { return inspector_->outputsMayHide(); }
  bool addedRows() const { return thinning_ && thinning_->hasAsked(); }

 private:
  void start();
  void finish();
  void fail(Diagnostic diagnostic);

  double rowTime() const;
  double longestStep() const;
  bool step(double limit);
  void advance();
  void acceptReached();
  void passKink();
  void cutStep();
  bool callsForEvent(const Probe& probe) const;
  void acceptPoint(bool asRow);
  void addRow();
  void restart();
  void rescue(StepFailure cause);
  [[noreturn]] void failStuck(StepFailure cause);

  void handleCrossing();
  void handleEvent(Event::Cause cause, int crossing = vm::kNoSource);
  void endAtPileUp(int relation);

  const Problem& problem_;
  const vm::System& system_;
  const Settings& settings_;
  Plan plan_;
  Instance instance_;
  Frames frames_;
  Crossings crossings_;
  Chattering chattering_;
  Impulses impulses_{instance_};
  Bounds bounds_{instance_, settings_.tolerance};
  std::optional<Samples> samples_;
  std::optional<RowThinning> thinning_;
  // These exist once the model is initialized.
  std::unique_ptr<Schedule> schedule_;
  std::unique_ptr<Integrator> integrator_;
  std::unique_ptr<Inspector> inspector_;

  Status status_ = Status::Running;
  bool checksSteps_;  ///< The end of each step must be looked at, even if nothing is watched.
  std::vector<double> states_;
  std::vector<double> rateInputs_;  ///< As they were when the integrator last started.
  std::vector<double> presentInputs_;
  Probe here_;                   ///< The last accepted point.
  double cutLength_ = HUGE_VAL;  ///< Holds the steps back for a while after one has strayed.
  std::int64_t nextRow_ = 1;
  bool rowIsCurrent_ = false;  ///< The last row shows the present values.
  std::vector<Event> events_;
  StepLog steps_;
};

}  // namespace orrery::runtime
