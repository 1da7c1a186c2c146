#include "runtime/parts/merged_log.h"

#include <algorithm>

namespace orrery::runtime {

namespace {

bool repeats(const Diagnostic& a, const Diagnostic& b) { return a.code == b.code && a.range == b.range; }

}  // namespace

void MergedLog::add(const Pass& pass, const Model& whole, double doubtedFrom, bool hasWantedRows) {
  const PassState& state = pass.state();
  for (std::size_t k = 0; k < std::min(state.diagnostics.size(), state.toldAt.size()); ++k) {
    const Diagnostic& diagnostic = state.diagnostics[k];
    if (diagnostic.code == kUnconfirmed) {
      if (!unconfirmed_ || doubtedFrom < unconfirmed_->time) unconfirmed_ = {doubtedFrom, diagnostic};
    } else if (diagnostic.code == kAliased) {
      if (!aliased_ && hasWantedRows) aliased_ = diagnostic;
    } else if (diagnostic.code != kTerminated) {
      note(std::min(state.toldAt[k], pass.time()), diagnostic);
    }
  }
  std::vector<Event> events = pass.events();
  for (Event& event : events) event.model = &whole;
  gathered_.add(std::move(events));

  const Statistics own = pass.statistics();
  statistics_.steps += own.steps;
  statistics_.evaluations += own.evaluations;
  statistics_.jacobians += own.jacobians;
  if (own.steps <= mostSteps_) return;
  mostSteps_ = own.steps;
  steps_ = pass.steps().spans();
  statistics_.solver = own.solver;
}

/// Each part would repeat what is said of one place in the source, so only the earliest stays.
void MergedLog::note(double time, const Diagnostic& diagnostic) {
  const auto known =
      std::ranges::find_if(messages_, [&](const Message& other) { return repeats(other.diagnostic, diagnostic); });
  if (known != messages_.end() && known->time <= time) return;
  if (known != messages_.end()) messages_.erase(known);
  messages_.insert(std::ranges::upper_bound(messages_, time, {}, &Message::time), {time, diagnostic});
}

void MergedLog::finish(double endTime, const std::vector<Diagnostic>& told, const std::optional<Diagnostic>& ending) {
  events_ = gathered_.take();
  while (!events_.empty() && events_.back().time > endTime + simultaneous(endTime)) events_.pop_back();
  const auto isSame = [](const Event& a, const Event& b) {
    return a.time != b.time && b.time - a.time <= simultaneous(b.time) && a.cause == b.cause;
  };
  events_.erase(std::unique(events_.begin(), events_.end(), isSame), events_.end());
  statistics_.events =
      std::ranges::count_if(events_, [](const Event& event) { return event.cause != Event::Cause::StateSelection; });

  const bool failed = ending && ending->code != kTerminated;
  if (ending && !failed) note(endTime, *ending);
  if (aliased_ && !failed) tell(*aliased_);
  if (unconfirmed_ && !failed) tell(unconfirmed_->diagnostic);
  diagnostics_ = told;
  for (const Message& message : messages_) {
    // After a failure, what the other parts say in `when terminal()` is late.
    const bool late = failed && message.time > endTime + simultaneous(endTime) && message.time < HUGE_VAL;
    if (!late &&
        std::ranges::none_of(told, [&](const Diagnostic& other) { return repeats(other, message.diagnostic); }))
      diagnostics_.push_back(message.diagnostic);
  }
  if (failed) diagnostics_.push_back(*ending);
}

}  // namespace orrery::runtime
