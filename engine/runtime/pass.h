#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/confirmation/row_thinning.h"
#include "runtime/events/chattering.h"
#include "runtime/events/schedule.h"
#include "runtime/frames.h"
#include "runtime/live/playback.h"
#include "runtime/modes/switching.h"
#include "runtime/observer.h"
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
  const Playback& playback() const { return playback_; }
  /// Adds what only those who run the pass can know.
  void tell(Diagnostic diagnostic) { state_.diagnostics.push_back(std::move(diagnostic)); }

  // For an endless pass that is running. They are in live/pass_live.cpp.
  using Setting = std::pair<vm::Reading, double>;
  void pauseAt(double time) { pause_ = time; }
  bool isPaused() const;
  /// Handles the events that are due, and adds a row for the present. The calls below come after it.
  void catchUp();
  /// An event at the present time. False, with nothing changed, if the model must be compiled again for it.
  bool steer(const Change& change);
  /// Drops the oldest rows and printed lines, and all events.
  void forget(std::size_t rows, std::size_t lines);
  /// `change` has all that has been set so far.
  std::shared_ptr<const SavedState> save(Change change);
  /// How much faster the readings change, through the states, with one setting of discrete variables than with another.
  /// It is exact for readings that are linear in the states concerned, as velocities are.
  std::vector<double> respond(std::span<const Setting> before, std::span<const Setting> after,
                              std::span<const vm::Reading> readings);

 private:
  Mode& mode() const { return modes_.current(); }
  Instance& instance() const { return mode().instance; }
  Integrator& integrator() const { return *mode().integrator; }
  Inspector& inspector() const { return *mode().inspector; }
  Observer* observer() const { return problem_.script.observer.get(); }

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
  void addGuestRows(double before);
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

  // live/pass_live.cpp
  void evaluateHere();
  void showHere();
  bool handleChange(const Change& change);
  void play();
  void meetCheckpoint();
  void restore(const SavedState& saved);
  void takeOrigin(const std::map<int, double>& origin);

  const Problem& problem_;
  Settings settings_;  ///< The stop time of an endless pass keeps ahead of it.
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
  Playback playback_{problem_.script, state_, problem_.followsCheckpoints};

  Status status_ = Status::Running;
  bool initialized_ = false;
  Mode* stepping_ = nullptr;  ///< The mode that the last step was taken in.
  std::vector<double> states_;
  std::vector<double> rateInputs_;  ///< As they were when the integrator last started.
  std::vector<double> presentInputs_;
  Probe here_;                   ///< The last accepted point.
  double cutLength_ = HUGE_VAL;  ///< Holds the steps back for a while after one has strayed.
  std::int64_t nextRow_ = 1;
  std::size_t nextGuest_ = 0;
  std::int64_t stepCount_ = 0;
  bool rowIsCurrent_ = false;  ///< The last row shows the present values.
  std::vector<Event> events_;
  StepLog steps_;
  double pause_ = HUGE_VAL;
  bool retuned_ = false;  ///< The coming event has changed parameters.
  std::int64_t forgottenEvents_ = 0;
};

}  // namespace orrery::runtime
