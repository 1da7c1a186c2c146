#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/simulation.h"
#include "service/model.h"
#include "service/variants.h"

namespace orrery::service {

/// Rows `from` up to `to`, as far as they exist.
struct Rows {
  std::size_t from = 0;
  std::size_t to = std::numeric_limits<std::size_t>::max();
};

/// Which results a run confirms without being told their names. All includes derivatives and protected variables.
enum class Coverage : std::uint8_t { None, Public, All };

struct RunOptions {
  /// One pass, with no confirmation.
  bool quick = false;
  /// The names of the results that must be confirmed besides the states.
  std::optional<std::vector<std::string>> outputs = {};
  runtime::Script script = {};
  std::optional<runtime::Settings> settings = {};  ///< In place of all choices.
  /// Nothing but `outputs` will be read, so nothing else is stored.
  bool onlyOutputs = false;
  /// Independent parts of a model with many events may be run apart. A run whose steps or frames are used must not be.
  bool maySplit = true;
  /// What else is confirmed. By default, that is the public variables unless there are `outputs`.
  std::optional<Coverage> coverage = {};
};

struct Linearization : runtime::Linearization {
  std::vector<Quantity> states;
};

/// A simulation whose results go by name. A name that has no result is a usage error.
class Run {
 public:
  explicit Run(Model model, const Choices& choices = {}, const RunOptions& options = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  const Model& model() const { return model_; }
  const Variants& variants() const { return variants_; }
  runtime::Simulation& simulation() { return simulation_; }
  /// Messages and printed lines that are new since the last call.
  std::vector<Diagnostic> takeDiagnostics();
  std::vector<std::string> takeOutput();
  /// Of an endless run: drops the oldest rows, its events, and the printed lines that were taken.
  void forget(std::size_t rows);

  std::span<const double> times(Rows rows = {}) const;
  /// A column for each name, `time` among them. That of an array holds all its elements for one row after another.
  std::vector<std::vector<double>> values(std::span<const std::string> names, Rows rows = {});

  /// Row by row.
  std::vector<double> table(std::span<const Quantity> quantities, Rows rows);
  /// The inputs are tunable parameters.
  Linearization linearize(std::span<const Quantity> inputs, std::span<const Quantity> outputs, std::size_t row,
                          bool steady);

  /// The scalars with these names; an array's name stands for all its elements. `time` is left out.
  std::vector<Quantity> select(std::span<const std::string> names) const;
  /// Every public number that can vary in time.
  std::vector<Quantity> selectAll() const { return covered(Coverage::Public); }
  /// Whether a derivative was confirmed along with the variables, or nothing was. In a stiff model it may be far off if
  /// not.
  bool coversDerivative(Quantity derivative) const;
  /// Time and the quantities, after a header if the rows start at the first.
  std::string csv(std::span<const Quantity> quantities, Rows rows = {});

 private:
  const Executable& executable() const { return *model_.compilation().executable; }
  std::vector<Quantity> covered(Coverage coverage) const;
  std::vector<vm::Reading> readings(std::span<const Quantity> quantities) const;
  std::optional<std::vector<vm::Reading>> confirmed(const RunOptions& options) const;
  runtime::Settings settingsFor(const Choices& choices, const RunOptions& options) const;
  Rows existing(Rows rows) const;

  Model model_;
  Variants variants_{model_.compilation()};
  std::map<std::string, std::string> headings_;  ///< Outputs that were asked for with literals as subscripts.
  bool coversAllDerivatives_;
  std::vector<Quantity> named_;  ///< The outputs.
  std::size_t linesTaken_ = 0;
  std::size_t diagnosticsTaken_ = 0;
  runtime::Simulation simulation_;
};

}  // namespace orrery::service
