#include "runtime/confirmation/passes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/confirmation/ladder.h"

namespace orrery::runtime {

namespace {

const Diagnostic& failureOf(Pass& pass) { return pass.state().diagnostics.back(); }

/// Whether another tolerance could get past the failure.
bool mayBeNumerical(Pass& pass) {
  const Diagnostic& failure = failureOf(pass);
  return pass.initialized() && failure.failure == Failure::Run && failure.code != kResultTooLarge &&
         failure.code != vm::kEndlessLoop;
}

}  // namespace

Passes::Passes(Problem problem)
    : problem_(std::move(problem)),
      result_(std::make_unique<Pass>(problem_, Plan{accuracyAt(0, problem_.settings.tolerance)})) {}

Statistics Passes::statistics() const {
  Statistics statistics = result_->statistics();
  statistics.passes = passes_;
  statistics.totalEvaluations = std::max(firstPass_ + spent_, statistics.evaluations);
  return statistics;
}

void Passes::proceed() {
  if (!trial_) {
    result_->proceed();
    if (result_->status() != Status::Running) afterFirstPass();
    return;
  }
  trial_->proceed();
  if (trial_->status() != Status::Running || trial_->state().evaluations > trialBudget_) afterTrial();
}

void Passes::begin(Purpose purpose, Plan plan) {
  // A coarse pass that is no cheaper has run into trouble of its own, and adding rows costs about a pass.
  const std::int64_t last = result_->state().evaluations;
  trialBudget_ = purpose == Purpose::Tighten ? budget_ - spent_ : 4 * last + 20'000;
  if (purpose == Purpose::AddRows) trialBudget_ += budget_ / 4;
  if (purpose == Purpose::Tighten && comparison_ && comparison_->agrees()) trialBudget_ /= 10;
  purpose_ = purpose;
  trial_ = std::make_unique<Pass>(problem_, std::move(plan));
  ++passes_;
}

void Passes::afterFirstPass() {
  firstPass_ = result_->state().evaluations;
  const bool failed = result_->status() == Status::Failed;
  if (!problem_.curves || (failed && !mayBeNumerical(*result_))) {
    status_ = result_->status();
    return;
  }
  budget_ = budgetFor(problem_.model.system, firstPass_, problem_.parts);
  if (failed) failureTime_ = result_->time();
  if (!failed && result_->time() == problem_.settings.startTime) return settle(Doubt::None);
  if (firstPass_ > budget_) return settle(Doubt::Budget);
  if (failed) return tighten();
  if (!result_->playback().gaps().empty()) {
    problem_.followsCheckpoints = false;
    return begin(Purpose::ReplayFreely, {accuracyAt(1, problem_.settings.tolerance), false});
  }
  if (!repeatsIfSamplesMiss()) check();
}

void Passes::afterReplayTrial(std::unique_ptr<Pass> trial) {
  const std::vector<double>& gaps = trial->playback().gaps();
  if (purpose_ == Purpose::ReplayFreely) {
    problem_.followsCheckpoints =
        gaps.size() < result_->playback().gaps().size() || std::ranges::max(gaps) > kAgreement;
    freeGaps_ = gaps;
    if (problem_.followsCheckpoints) return begin(Purpose::ReplayFollowing, trial->plan());
  } else {
    problem_.followsCheckpoints = isUnstable(freeGaps_, gaps);
  }
  if (repeatsIfSamplesMiss()) return;
  if (problem_.followsCheckpoints || result_->playback().largestMove() == 0) return check();
  begin(Purpose::Repeat, result_->plan());
}

bool Passes::repeatsIfSamplesMiss() {
  const double start = problem_.settings.startTime;
  const double share = (result_->time() - start) / problem_.curves->span;
  if (share == 0 || (share > 0.7 && share < 1.02)) return false;
  comparison_.reset();
  problem_.curves->spread(start, result_->time());
  begin(Purpose::Repeat, result_->plan());
  return true;
}

void Passes::check() {
  constexpr double kCoarsestChecked = 1e-3;
  // A growth from below the tolerance can go wrong alike in two passes that are both coarse.
  if (rung_ > 0 || problem_.settings.tolerance > kCoarsestChecked || result_->modes().heldByGrowth()) return tighten();
  begin(Purpose::Check, {accuracyAt(-1, problem_.settings.tolerance), false});
}

void Passes::afterTrial() {
  std::unique_ptr<Pass> trial = std::move(trial_);
  spent_ += trial->state().evaluations;
  if (purpose_ == Purpose::ReplayFreely || purpose_ == Purpose::ReplayFollowing)
    return afterReplayTrial(std::move(trial));
  const bool done = trial->status() == Status::Done;
  if (purpose_ == Purpose::AddRows) {
    if (!done || !(trial->addedRows() || comparison_->needsRows())) return end();
    // Its added points may have moved its steps, so it must agree for itself.
    if (doubt_ == Doubt::None && !Comparison(problem_, *trial, *witness_).agrees()) return end();
    adopt(std::move(trial));
    comparison_.emplace(problem_, *result_, *witness_);
    return end();
  }
  if (purpose_ == Purpose::Repeat) {
    if (!done) return settle(Doubt::Budget);
    adopt(std::move(trial));
    return check();
  }
  if (purpose_ == Purpose::Check) {
    if (!done) return tighten();
    witness_.emplace(Witness{trial->takeSamples(), trial->time()});
    coarserPass_ = trial->state().evaluations;
    trial.reset();  // Comparing needs its memory.
    return compare();
  }
  if (trial->status() == Status::Running) return settle(Doubt::Budget);
  if (!done) return afterFailure(std::move(trial));
  failureTime_.reset();
  const bool comparable = result_->status() == Status::Done;
  auto history = comparison_ ? comparison_->history() : std::vector<Witness::History>();
  comparison_.reset();
  if (comparable) witness_.emplace(Witness{result_->takeSamples(), result_->time(), std::move(history)});
  coarserPass_ = comparable ? result_->state().evaluations : 0;
  adopt(std::move(trial));
  if (repeatsIfSamplesMiss()) return;
  comparable ? compare() : tighten();
}

/// A failure counts once two passes have come to it at about the same time.
void Passes::afterFailure(std::unique_ptr<Pass> failed) {
  const double time = failed->time();
  const std::optional<double> before = std::exchange(failureTime_, time);
  const bool persists = before && std::abs(time - *before) <= 10 * kAgreement * (time - problem_.settings.startTime);
  const bool hopeless = persists || !mayBeNumerical(*failed);
  // A solver may founder on a tolerance that is too fine for the model. That takes nothing from a pass that came
  // through.
  const bool refutes = persists && failureOf(*failed).code == kAssertion;
  if (result_->status() == Status::Failed || refutes) adopt(std::move(failed));
  hopeless ? settle(Doubt::Sensitive) : tighten();
}

void Passes::adopt(std::unique_ptr<Pass> pass) {
  comparison_.reset();
  result_ = std::move(pass);
  ++resultNumber_;
}

void Passes::compare() {
  comparison_.emplace(problem_, *result_, *witness_);
  const bool looksCloser = spent_ < budget_ / 100 && comparison_->mayHideMotion();
  if (comparison_->agrees() && !looksCloser) return settle(Doubt::None);
  farApart_ = comparison_->verdict().error > 0.1 ? farApart_ + 1 : 0;
  tighten();
}

void Passes::tighten() {
  const double tolerance = problem_.settings.tolerance;
  if (isTopRung(rung_, tolerance)) return settle(Doubt::Sensitive);
  if (spent_ + expectedCost(result_->state().evaluations, coarserPass_) > budget_) return settle(Doubt::Budget);
  ++rung_;
  Accuracy accuracy = accuracyAt(rung_, tolerance);
  accuracy.sizes = comparison_ ? comparison_->stateSizes() : result_->plan().accuracy.sizes;
  begin(Purpose::Tighten, {std::move(accuracy)});
}

/// No finer pass will follow.
void Passes::settle(Doubt doubt) {
  constexpr int kEnoughTries = 3;
  if (result_->status() == Status::Failed) {
    status_ = Status::Failed;
    return;
  }
  doubt_ = doubt == Doubt::Budget && farApart_ >= kEnoughTries ? Doubt::Sensitive : doubt;
  if (!comparison_ || !problem_.settings.addsRows || !(comparison_->needsRows() || result_->modes().outputsMayHide()))
    return end();
  begin(Purpose::AddRows, {result_->plan().accuracy, true, comparison_->allowances()});
}

void Passes::end() {
  const Settings& settings = problem_.settings;
  const Confirmation unchecked =
      doubt_ == Doubt::None ? Confirmation{doubt_, 0, result_->time()} : Confirmation{doubt_, 1, settings.startTime};
  confirmation_ = comparison_ ? comparison_->verdict() : unchecked;
  confirmation_->doubt = doubt_ = comparison_ && comparison_->agrees() ? Doubt::None : doubt_;
  confirmation_->error = std::max(confirmation_->error, result_->playback().largestMove());
  if (problem_.followsCheckpoints && !result_->playback().gaps().empty() && doubt_ == Doubt::None) {
    result_->tell({.code = "recording-departs",
                   .message = "this replay is confirmed from each checkpoint to the next, and not as a whole",
                   .notes = {{{}, "the motion is unstable, so the recorded inputs alone would not repeat it"}},
                   .severity = Severity::Note});
  }
  Instance& instance = result_->modes().first().instance;
  if (const std::optional<int> slot = comparison_ ? comparison_->aliased() : std::nullopt) {
    instance.tell(report::Aliased{*slot, settings.interval, !settings.addsRows});
  }
  if (doubt_ != Doubt::None) {
    instance.tell(report::Unconfirmed{doubt_, confirmation_->slot, confirmation_->until, confirmation_->error,
                                      result_->plan().accuracy.relative});
  }
  comparison_.reset();
  if (problem_.parts == 1) witness_.reset();
  status_ = Status::Done;
}

}  // namespace orrery::runtime
