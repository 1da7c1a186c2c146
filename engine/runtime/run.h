#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/events/crossings.h"
#include "runtime/events/impulses.h"
#include "runtime/events/location.h"
#include "runtime/events/lookout.h"
#include "runtime/events/schedule.h"
#include "runtime/frames.h"
#include "runtime/instance.h"
#include "runtime/integration/integrator.h"

namespace orrery::runtime {

/// Takes a model from its start to its stop time. The integrator steps ahead; the run follows through each step from
/// point to point (rows, and the step's end), and cuts the step short at the first event.
class Run {
 public:
  Run(std::shared_ptr<const Executable> executable, const Settings& settings, std::vector<Override> overrides,
      const Environment& environment);

  /// Initializes, or goes on to the next point, or handles an event.
  void proceed();

 private:
  friend class Simulation;

  void start();
  void finish();
  void fail(Diagnostic diagnostic);

  double rowTime() const;
  double stepLimit(double limit) const;
  void advance();
  bool probe(Probe& at);
  bool callsForEvent() const;
  void acceptPoint(bool asRow);
  void addRow();
  void restart();
  void rescue();

  void handleCrossing();
  void handleEvent(Event::Cause cause, symbolic::NodeId crossing = {});
  void detectChattering(symbolic::NodeId crossing);
  void endAtPileUp(symbolic::NodeId relation);

  std::shared_ptr<const Executable> executable_;
  const codegen::SystemProgram& program_;
  Settings settings_;
  std::vector<Override> overrides_;
  Diagnostics diagnostics_;
  Instance instance_;
  Frames frames_;
  Crossings crossings_;
  Impulses impulses_{*executable_};
  Lookout lookout_{program_, settings_.stopTime - settings_.startTime};
  // These two exist once the model is initialized.
  std::unique_ptr<Schedule> schedule_;
  std::unique_ptr<Integrator> integrator_;

  Status status_ = Status::Running;
  bool watchesSteps_;  ///< The end of each step must be looked at, and not only the rows.
  std::vector<double> states_;
  std::vector<double> rateInputs_;  ///< As they were when the integrator last started.
  Probe here_;                      ///< The last accepted point.
  Probe next_;
  std::optional<Diagnostic> probeFailure_;
  std::int64_t nextRow_ = 1;
  bool rowIsCurrent_ = false;  ///< The last row shows the present values.
  std::vector<Event> events_;
  StepLog steps_;

  // Of the state events that have followed each other with hardly a step between them.
  int quickEvents_ = 0;
  int wideSwings_ = 0;
  double firstQuickEvent_ = 0;
  std::int64_t stepsAtLastEvent_ = 0;
};

}  // namespace orrery::runtime
