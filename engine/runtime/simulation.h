#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "externals/files.h"
#include "runtime/live/script.h"
#include "runtime/model.h"
#include "runtime/outcome.h"
#include "runtime/trace.h"

namespace orrery::runtime {

/// x' = A x + B u, y = C x + D u, about one row of a result. The matrices are row-major.
struct Linearization {
  std::vector<int> slots;     ///< Of the states; for one of a state set, of the candidate that it stands for.
  std::vector<double> point;  ///< Their values.
  std::vector<double> a;
  std::vector<double> b;
  std::vector<double> c;
  std::vector<double> d;
};

class Parts;
class Pass;
class Passes;
class SplitRun;

/// One run. It stores a frame for each row, from which any variable is computed when someone asks.
class Simulation {
 public:
  /// With `confirmed` outputs, the run is repeated at other tolerances until those and the states are settled; without,
  /// it has one pass. Throws a usage error for settings that make no sense. The model and its variants must outlive it.
  Simulation(const Model& model, Variants& variants, const Settings& settings, std::vector<Override> overrides,
             Environment environment, const std::optional<std::vector<vm::Reading>>& confirmed, Script script = {});
  ~Simulation();

  // These two come before the first call of `advance`.
  /// No other variable will be read, so the frames need not be kept.
  void keepOnly(std::span<const vm::Reading> readings);
  /// Lets the run go on in independent parts, if `find` gives any after initialization. All rows but the first then
  /// come at the end, and there is no `onlyPass` and nothing to `linearize`.
  void allowParts(std::function<std::unique_ptr<Parts>()> find) { findParts_ = std::move(find); }

  /// Initializes on the first call, then simulates for about this long on the clock; a limited time also ends with the
  /// first pass. A failure is not thrown: it ends `diagnostics()`, and the rows before it stay.
  Status advance(double milliseconds = std::numeric_limits<double>::infinity());
  /// To steer an endless run, which has no other. `advance` also ends at its pause.
  Pass& onlyPass();

  Status status() const;
  /// From 1. It rises when all rows have been replaced.
  int pass() const;
  /// The rows are complete, and are being checked.
  bool confirming() const;
  /// Once a run that confirms itself is done.
  const std::optional<Confirmation>& confirmation() const;

  /// How far the rows have come.
  double time() const;
  const Settings& settings() const;
  // These two only ever grow. They come from the result's pass alone, and so at the end, unless there is only one.
  std::span<const Diagnostic> diagnostics() const;
  std::span<const std::string> printed() const;
  /// What the model has written, likewise.
  std::vector<externals::WrittenFile> files() const;
  Statistics statistics() const;
  const std::vector<Event>& events() const;
  const std::vector<StepSpan>& steps() const;

  /// One for each row. An event has a row before and a row after it.
  std::span<const double> times() const;
  /// The variant that ran at a row.
  const Model& modelAt(std::size_t row) const;
  /// The readings in each row from `from` up to `to`, row by row. Ask for all that are wanted at once: each call
  /// evaluates the model at each row.
  std::vector<double> table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to);
  /// Whether it may differ from row to row, as a parameter does that a script has set.
  bool changes(const vm::Reading& reading) const;
  /// Takes one more pass, once the run has ended. Nothing if that does not come through.
  std::optional<Trace> trace(const TraceRequest& request);
  /// Exact, with all relations and discrete values held. The inputs are parameters, whose values here are ignored. If
  /// `steady`, the states first move to where their derivatives vanish.
  Linearization linearize(std::span<const Override> inputs, std::span<const vm::Reading> outputs, std::size_t row,
                          bool steady);

 private:
  void proceed();
  /// Null until it has ended.
  SplitRun* merged() const;

  std::unique_ptr<Passes> passes_;
  std::function<std::unique_ptr<Parts>()> findParts_;
  std::unique_ptr<SplitRun> split_;
  std::unique_ptr<Passes> whole_;  ///< Of a split run, once it is traced.
};

}  // namespace orrery::runtime
