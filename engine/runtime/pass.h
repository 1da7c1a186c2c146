#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/confirmation/row_thinning.h"
#include "runtime/events/chattering.h"
#include "runtime/events/schedule.h"
#include "runtime/frames.h"
#include "runtime/modes/switching.h"
#include "runtime/outcome.h"
#include "runtime/surfaces/surfaces.h"

namespace orrery::runtime {

/// Takes a model from its start to its stop time, once. The integrator steps ahead; the pass follows through each step
/// from point to point, as far as the `Inspector` allows, and cuts the step short at the first event.
class Pass {
 public:
  Pass(const Problem& problem, Plan plan);

  /// Initializes, or goes on to the next point, or handles an event. A failure ends the diagnostics.
  void proceed();

  Status status() const { return status_; }
  bool initialized() const { return initialized_; }
  double time() const { return here_.time; }
  const Plan& plan() const { return plan_; }
  const PassState& state() const { return state_; }
  const Modes& modes() const { return modes_; }
  Frames& frames() { return frames_; }
  const Samples& samples() const { return *samples_; }
  /// From a pass that is about to be dropped.
  Samples takeSamples() { return std::move(*samples_); }
  const std::vector<Event>& events() const { return events_; }
  const StepLog& steps() const { return steps_; }
  Statistics statistics() const;
  bool addedRows() const { return thinning_ && thinning_->hasAsked(); }

 private:
  Mode& mode() const { return modes_.current(); }
  Instance& instance() const { return mode().instance; }
  Integrator& integrator() const { return *mode().integrator; }
  Inspector& inspector() const { return *mode().inspector; }

  // pass.cpp
  void start();
  void finish();
  void fail(Diagnostic diagnostic);
  double rowTime() const;
  double longestStep() const;
  bool step(double limit);
  void advance();
  void advanceInStructure();
  void acceptReached();
  void passKink();
  void cutStep();
  void acceptPoint(bool asRow);
  void addRow();
  void restart();
  void rescue(StepFailure cause);
  [[noreturn]] void failStuck(StepFailure cause);

  // pass_events.cpp
  bool callsForEvent(const Probe& probe) const;
  bool takesLaterCrossings(Probe& beyond);
  void handleCrossing();
  void handleJump();
  void handleEvent(Event::Cause cause, const Probe* crossed = nullptr);
  bool iterate();
  bool handleStall(const Stall& stall);
  bool getsPast(const std::optional<Stall>& stall);
  void enterMode();
  bool changesStructure(const Error& failure);

  const Problem& problem_;
  const Settings& settings_;
  Plan plan_;
  PassState state_;
  Modes modes_;
  Switching switching_;
  Surfaces surfaces_;
  Frames frames_;
  Chattering chattering_;
  std::optional<Samples> samples_;
  std::optional<RowThinning> thinning_;
  Schedule schedule_{settings_.startTime};

  Status status_ = Status::Running;
  bool initialized_ = false;
  Mode* stepping_ = nullptr;  ///< The mode that the last step was taken in.
  std::vector<double> states_;
  std::vector<double> rateInputs_;  ///< As they were when the integrator last started.
  std::vector<double> presentInputs_;
  Probe here_;                   ///< The last accepted point.
  double cutLength_ = HUGE_VAL;  ///< Holds the steps back for a while after one has strayed.
  std::int64_t nextRow_ = 1;
  std::int64_t stepCount_ = 0;
  bool rowIsCurrent_ = false;  ///< The last row shows the present values.
  std::vector<Event> events_;
  StepLog steps_;
};

}  // namespace orrery::runtime
