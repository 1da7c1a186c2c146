#include "instance/trace.h"

#include <algorithm>

namespace orrery::instance {
namespace {

/// Steps are searched one by one. A text that reaches more, such as a loop over components, is seldom copied.
constexpr int kMostSteps = 200;

}  // namespace

int Trace::add(const Step& step) {
  if (std::ssize(steps_) == kMostSteps) spoil();
  if (isSpoilt_) return 0;
  steps_.push_back(step);
  return static_cast<int>(steps_.size()) - 1;
}

int Trace::stepOf(Instance& instance) {
  if (isSpoilt_) return 0;
  const auto found = std::ranges::find(steps_, &instance, &Step::instance);
  if (found != steps_.end()) return static_cast<int>(found - steps_.begin());
  if (instance.array == nullptr || instance.subscripts.empty()) spoil();
  return isSpoilt_ ? 0 : add({Kind::Element, stepOf(*instance.array), &instance});
}

void Trace::reach(Kind kind, Instance& from, Instance& found) {
  const int source = stepOf(from);
  const auto known = std::ranges::find(steps_, &found, &Step::instance);
  if (known == steps_.end()) {
    add({kind, source, &found});
  } else if (known->kind != kind || known->from != source) {
    spoil();  // In a copy, the two ways might lead apart.
  }
}

void Trace::reachMember(Instance& owner, Instance* member) {
  // The members of a bus, and their sizes, change as it is connected.
  if (member == nullptr || member->parent != &owner || member->array != nullptr || owner.ancestry->expandable)
    return spoil();
  reach(Kind::Member, owner, *member);
}

void Trace::reachInner(Instance& outer, Instance& inner) {
  // A copy might share this inner, and then must not take what that reads of the root for its own.
  for (const Instance* around = inner.parent; around != nullptr; around = around->parent) {
    if (around == &root_) return spoil();
  }
  reach(Kind::Inner, outer, inner);
}

void Trace::note(Kind kind, Instance& instance) {
  if (instance.context != Context::Model) return;
  const int source = stepOf(instance);
  const auto isSame = [&](const Step& step) { return step.kind == kind && step.from == source; };
  // A parameter may become structural between two questions, and so whether it is tunable is noted each time.
  if (kind == Kind::FindTunable || std::ranges::none_of(steps_, isSame)) add({kind, source, &instance});
}

}  // namespace orrery::instance
