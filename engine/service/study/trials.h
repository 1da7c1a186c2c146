#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/derivatives/sensitivity.h"
#include "service/curves/measures.h"
#include "service/run.h"
#include "service/study/compiler.h"
#include "service/study/varied.h"

namespace orrery::service::study {

/// What all runs of one experiment have in common.
struct Setup {
  Request request;
  Choices choices;
  /// Gives the inputs, if there are any, and may fill in the choices.
  std::function<runtime::Script(const Model&, Choices&)> script = {};
};

/// The runs of a study.
struct Tally {
  std::int64_t runs = 0;
  std::int64_t failed = 0;
  std::optional<Diagnostic> firstFailure;
};

/// Each level up to 2 makes the tolerance a hundred times finer. From this one on, every run confirms itself.
constexpr int kConfirmingLevel = 3;
/// A line's width, as a fraction of a curve's range.
constexpr double kAgreement = 1e-3;

/// How one run is made.
struct Manner {
  int level = 0;
  bool confirms = false;
  /// In place of the user's solver.
  bool usesRadau = false;
  /// Of rows. A run that confirms itself adds more where its curves need them.
  int intervals = 1;
  /// If there are any, the rows are here instead, and the run ends at the last.
  std::span<const double> times = {};
  /// A search tries wild values, so its runs are given up when they take far more work than any that was confirmed.
  bool isTentative = false;
  /// These are taken of the solution itself, whatever the rows are.
  std::span<const Measurement> measurements = {};
};

/// The curves of one run.
struct Trace {
  std::vector<double> time;
  std::vector<std::vector<double>> columns;
  std::vector<double> measures;  ///< For the manner's measurements.
  std::optional<Diagnostic> failure;
  bool confirmed = false;
  std::vector<Diagnostic> diagnostics;
  std::int64_t work = 0;  ///< In evaluations, with the solver's own share.

  Curve curve(std::size_t column) const { return {time, columns[column]}; }
  /// After a run that `terminate` has ended, its last value.
  double at(std::size_t column, double when) const;
};

/// Of values whose range is at least their rounding.
double rangeOf(std::span<const double> values);

/// Runs a model with other values of some parameters. It compiles again only for values that no program so far takes.
class Trials {
 public:
  /// `model` is compiled from the setup's request. Each variable must be one number.
  Trials(Compiler& compiler, Tally& tally, Setup setup, Model model, std::vector<Varied> varied,
         std::vector<std::string> variables);

  const std::vector<Varied>& varied() const { return varied_; }
  const std::vector<std::string>& variables() const { return variables_; }
  double startTime() const { return settings_.startTime; }
  double stopTime() const { return settings_.stopTime; }
  std::vector<double> evenTimes(int intervals) const;

  /// Whether the user has left the solver open, and Radau's method does clearly less work. A run that is made once
  /// cannot afford to find that out.
  bool prefersRadau(const Point& point, Manner manner);
  /// A failure is counted, and is not thrown.
  Trace run(const Point& point, const Manner& manner);
  /// As `runtime::Sensitivity` gives them at the manner's times, per `sizeAt` of these parameters. Empty if there are
  /// no exact derivatives there.
  std::vector<runtime::Lanes> differentiate(const Point& point, std::span<const std::size_t> parameters,
                                            const Manner& manner);

 private:
  struct Program {
    Model model;
    runtime::Script script;
    Point compiled;
    /// None for a parameter that the program is built from.
    std::vector<std::optional<runtime::Override>> targets;
  };

  struct Ready {
    const Program& program;
    runtime::Script script;
  };

  void adopt(Model model, const Point& point);
  /// Nothing if the program does not take these values.
  static std::optional<runtime::Script> scriptFor(const Program& program, const Point& point);
  Ready prepare(const Point& point);
  runtime::Settings settingsFor(const Manner& manner) const;
  Trace simulate(Ready ready, const Manner& manner);

  Compiler& compiler_;
  int edition_;
  Tally& tally_;
  Setup setup_;
  std::vector<Varied> varied_;
  std::vector<std::string> variables_;
  runtime::Settings settings_;
  std::vector<std::shared_ptr<const Program>> programs_;  ///< The last one used comes first.
  std::int64_t usualWork_ = 0;
};

/// Adds or replaces one.
void setParameter(Request& request, const std::string& name, std::string value);

}  // namespace orrery::service::study
