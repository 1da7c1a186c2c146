#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostic.h"

/// What a run has to tell, in numbers. A `Reporter` puts it into the modeller's words.
namespace orrery::runtime {

/// Why an integration formula could not take a step.
enum class StepFailure : std::uint8_t {
  ErrorTest,      ///< The error stayed above the tolerance.
  Convergence,    ///< The equations of an implicit step could not be solved.
  Undefined,      ///< The model had no value at the points tried.
  LinearAlgebra,  ///< Its matrix was singular.
  Precision,      ///< The tolerance, or the step, is finer than the rounding.
  Overflow,       ///< A state has become infinite.
  Pole,           ///< A divisor goes to zero, and the steps with it.
  Crawl,          ///< The steps stay minute and keep being rejected.
};

/// Why a run could not be confirmed.
enum class Doubt : std::uint8_t { None, Sensitive, Budget };

namespace report {

struct NotANumber {
  bool amongRates = false;
};
struct EndlessEvent {
  std::vector<int> slots;  ///< Those that go on changing.
};
struct UnsolvedLoop {
  enum class Problem : std::uint8_t { Singular, NoSolution, NoConsistentMode };
  int loop = 0;
  Problem problem = Problem::Singular;
  std::vector<double> guess = {};
  std::vector<double> residuals = {};  ///< Empty if they have no value at the guess.
  std::optional<Diagnostic> failure = {};
};
struct DelayOutOfRange {
  int delay = 0;
};
struct BadInitialPoints {
  int source = 0;
};
struct BadSampleInterval {
  int sample = 0;
};
struct ResultTooLarge {
  std::size_t bytes = 0;
  std::size_t rows = 0;
};
struct SolverStuck {
  StepFailure cause = StepFailure::ErrorTest;
  int state = 0;  ///< The one that changes fastest.
  double rate = 0;
};
struct Chattering {
  int source = 0;
  int events = 0;
  double duration = 0;
};
struct PileUp {
  int source = 0;
};
struct Contact {
  int surface = 0;
  bool rests = false;
};
struct FallsThrough {
  int surface = 0;
};
struct AmbiguousSliding {
  int surface = 0;
  int other = 0;
};
struct SharedBoundary {
  int surface = 0;
};
struct UndefinedJump {
  enum class Cause : std::uint8_t { NoBalance, Unbounded, Position };
  Cause cause = Cause::NoBalance;
  int slot = 0;
};
struct NewState {
  int state = 0;
};
struct NoConsistentPositions {};
struct NotSmooth {};
struct AssertionWarning {
  SourceRange range;
  std::string message;
};
struct Terminated {
  int action = 0;  ///< Negative for one of initialization.
  std::string message;
};
struct OutOfBounds {
  int variable = 0;
  double value = 0;
  double bound = 0;
  std::optional<double> since = {};  ///< None for a parameter.
};
struct NoSteadyState {};
struct InfiniteSlope {};
struct Unconfirmed {
  Doubt doubt = Doubt::Budget;
  int slot = -1;  ///< Of the curve that parts first, if two passes were compared.
  double until = 0;
  double error = 0;
  double tolerance = 0;  ///< The tightest that was tried.
};
struct Aliased {
  int slot = 0;
  double interval = 0;
  bool chosen = false;  ///< By the user.
};
struct FewerRows {
  double interval = 0;
};
struct Departure {
  int slot = 0;  ///< Of a state that does not fit the checkpoint.
  double time = 0;
  bool sameModel = false;
};
struct NeedsCompiling {
  int slot = 0;  ///< Of a parameter among those that were to change.
};

}  // namespace report

using Report =
    std::variant<report::NotANumber, report::EndlessEvent, report::UnsolvedLoop, report::DelayOutOfRange,
                 report::BadInitialPoints, report::BadSampleInterval, report::ResultTooLarge, report::SolverStuck,
                 report::Chattering, report::PileUp, report::Contact, report::FallsThrough, report::AmbiguousSliding,
                 report::SharedBoundary, report::UndefinedJump, report::NewState, report::NoConsistentPositions,
                 report::NotSmooth, report::AssertionWarning, report::Terminated, report::OutOfBounds,
                 report::NoSteadyState, report::InfiniteSlope, report::Unconfirmed, report::Aliased, report::Departure,
                 report::NeedsCompiling, report::FewerRows>;

/// Each call is given the run's slots as they are at that moment.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual Diagnostic describe(const Report& report, const double* slots) = 0;
  /// No place for `vm::kNoSource`.
  virtual SourceRange placeOf(int source) const = 0;
  /// Adds the expression and its values to the failure of the operation `source`.
  virtual Diagnostic explain(int source, Diagnostic failure, const double* slots) = 0;
  /// The last word on a failure that ends a run: when it came (never, in initialization), and in which component.
  virtual Diagnostic conclude(Diagnostic failure, std::optional<double> time) = 0;
};

inline constexpr Code kSingularLoop = "singular-loop";
inline constexpr Code kSingularMode = "singular-mode";
inline constexpr Code kUndefinedJump = "undefined-jump";
inline constexpr Code kEndlessEvent = "endless-event";
inline constexpr Code kResultTooLarge = "result-too-large";
inline constexpr Code kAssertion = "assertion";
inline constexpr Code kTerminated = "terminated";
inline constexpr Code kUnconfirmed = "unconfirmed";
inline constexpr Code kAliased = "aliased";

}  // namespace orrery::runtime
