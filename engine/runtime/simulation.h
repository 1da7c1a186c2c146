#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "ir/value.h"
#include "runtime/settings.h"
#include "runtime/step_log.h"

namespace orrery::codegen {
struct SystemProgram;
}

namespace orrery::runtime {

/// One scalar of the flat model, or a time derivative of it.
struct Quantity {
  int variable = 0;  ///< Position in `flat::Model::variables`.
  int element = 0;   ///< Row-major, from 0.
  int derivative = 0;
};

/// A value that takes the place of a parameter's binding. It has the parameter's shape.
struct Override {
  int variable = 0;
  ir::Value value;
};

/// What a model may do outside itself.
struct Environment {
  std::function<std::optional<std::string>(const std::string& pathOrUri)> readFile;
  std::function<void(const std::string& line)> print;
};

enum class Executor : std::uint8_t { Default, Interpreter };

/// A program made ready to run: as WebAssembly where the engine itself is, and otherwise interpreted. It is constant,
/// and shared by its runs. The flat model and the sorted system that the program came from must outlive it.
class Executable {
 public:
  explicit Executable(std::unique_ptr<codegen::SystemProgram> program, Executor executor = Executor::Default);
  ~Executable();

  const codegen::SystemProgram& program() const { return *program_; }
  std::size_t codeBytes() const;
  /// Scalars after index reduction, with one active choice from each state set.
  int stateCount() const;
  /// Whether results can show it. Every number of the flat model can be shown, and the derivative of every state.
  bool has(Quantity quantity) const;
  bool isState(Quantity quantity) const;
  /// Whether a run can give this parameter a new value at all.
  bool isTunable(int variable) const;
  /// False if the values break an assumption of the compiler, so that the model must be compiled again with them.
  bool accepts(std::span<const Override> overrides, const Environment& environment = {}) const;

  struct Code;
  Code& code() const { return *code_; }

 private:
  std::unique_ptr<codegen::SystemProgram> program_;
  std::unique_ptr<Code> code_;
};

struct Statistics {
  std::int64_t steps = 0;
  std::int64_t events = 0;
  std::int64_t evaluations = 0;  ///< Of the derivatives, or of the crossings.
  std::int64_t jacobians = 0;
  Solver solver = Solver::Bdf;  ///< The one that ran last, never `Auto`.
};

struct Event {
  enum class Cause : std::uint8_t { Crossing, Time, StateSelection };
  double time = 0;
  Cause cause = Cause::Time;
  SourceRange range;  ///< Of the relation, sample or clock, where there is one.
};

/// x' = A x + B u, y = C x + D u, about one row of a result. The matrices are row-major.
struct Linearization {
  std::vector<Quantity> states;
  std::vector<double> point;  ///< Their values.
  std::vector<double> a;
  std::vector<double> b;
  std::vector<double> c;
  std::vector<double> d;
};

enum class Status : std::uint8_t { Running, Done, Failed };

class Run;

/// One run. It stores a frame for each row, from which any variable is computed when someone asks.
class Simulation {
 public:
  /// Throws a usage error for settings that make no sense.
  Simulation(std::shared_ptr<const Executable> executable, const Settings& settings,
             std::vector<Override> overrides = {}, const Environment& environment = {});
  ~Simulation();

  /// Initializes on the first call, then simulates for about this long on the clock. A failure is not thrown: it ends
  /// `diagnostics()`, and the rows before it stay.
  Status advance(double milliseconds = std::numeric_limits<double>::infinity());

  double time() const;
  const Settings& settings() const;
  /// Only ever grows.
  const std::vector<Diagnostic>& diagnostics() const;
  Statistics statistics() const;
  const std::vector<Event>& events() const;
  const std::vector<StepSpan>& steps() const;

  /// One for each row. An event has a row before and a row after it.
  std::span<const double> times() const;
  /// The quantities in each row from `from` up to `to`, row by row. Ask for all that are wanted at once: each call
  /// evaluates the model at each row.
  std::vector<double> table(std::span<const Quantity> quantities, std::size_t from, std::size_t to);
  /// The inputs are tunable parameters. If `steady`, the states first move to where their derivatives vanish.
  Linearization linearize(std::span<const Quantity> inputs, std::span<const Quantity> outputs, std::size_t row,
                          bool steady);

 private:
  std::unique_ptr<Run> run_;
};

}  // namespace orrery::runtime
