#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/confirmation/comparison.h"

namespace orrery::runtime {

/// The passes of one run, and which of them is its result.
///
/// The first is at the user's tolerance, and is compared with a coarser one. While two passes disagree, or one fails, a
/// finer one follows. Last, if the rows miss a curve and nobody chose their interval, the result is computed once more
/// with rows added. A pass that ends early is repeated, with its samples spread over the time that it lasts.
///
/// Checkpoints would pull all passes of a replay onto the errors of the live run. So after the first pass, two finer
/// ones find out whether the motion is unstable, and only then are the checkpoints followed further.
class Passes {
 public:
  explicit Passes(Problem problem);

  void proceed();

  const Problem& problem() const { return problem_; }
  /// Before the first call of `proceed`.
  void keepOnly(Kept kept) { problem_.kept = std::move(kept); }
  /// Of a part that is done: what its result was compared with.
  const std::optional<Witness>& witness() const { return witness_; }
  Status status() const { return status_; }
  Pass& result() const { return *result_; }
  int resultNumber() const { return resultNumber_; }
  /// Whether no other pass can take its place.
  bool hasFinalResult() const { return !problem_.curves || status_ != Status::Running; }
  bool confirming() const { return trial_ != nullptr; }
  const std::optional<Confirmation>& confirmation() const { return confirmation_; }
  Statistics statistics() const;

 private:
  enum class Purpose : std::uint8_t { Check, Tighten, Repeat, AddRows, ReplayFreely, ReplayFollowing };

  void begin(Purpose purpose, Plan plan);
  void afterFirstPass();
  void afterTrial();
  void afterReplayTrial(std::unique_ptr<Pass> trial);
  void afterFailure(std::unique_ptr<Pass> failed);
  void adopt(std::unique_ptr<Pass> pass);
  bool repeatsIfSamplesMiss();
  void check();
  void compare();
  void tighten();
  void settle(Doubt doubt);
  void end();

  Problem problem_;
  Status status_ = Status::Running;
  std::unique_ptr<Pass> result_;
  int resultNumber_ = 1;
  std::unique_ptr<Pass> trial_;
  Purpose purpose_ = Purpose::Check;
  std::optional<Witness> witness_;        ///< The result was last compared with this.
  std::optional<Comparison> comparison_;  ///< And so it went.
  std::optional<double> failureTime_;     ///< Of the last pass, if it failed.
  std::vector<double> freeGaps_;          ///< Of the replay that did not follow its checkpoints.
  Doubt doubt_ = Doubt::None;
  std::optional<Confirmation> confirmation_;

  int rung_ = 0;
  int passes_ = 1;
  int farApart_ = 0;  ///< Comparisons in a row in which some curve had hardly a digit right.
  std::int64_t spent_ = 0;
  std::int64_t budget_ = 0;
  std::int64_t trialBudget_ = 0;
  std::int64_t firstPass_ = 0;
  std::int64_t coarserPass_ = 0;  ///< The evaluations of the witness, or 0.
};

}  // namespace orrery::runtime
