#include "runtime/modes/modes.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/modes/snapshot.h"

namespace orrery::runtime {

Modes::Modes(const Problem& problem, PassState& state)
    : problem_(problem),
      state_(state),
      current_(all_.emplace_back(std::make_unique<Mode>(problem, problem.model, state)).get()) {
  known_[{{}, false}] = current_;
}

bool Modes::heldByGrowth() const {
  return std::ranges::any_of(all_,
                             [](const auto& mode) { return mode->integrator && mode->integrator->heldByGrowth(); });
}

bool Modes::outputsMayHide() const {
  return std::ranges::any_of(all_,
                             [](const auto& mode) { return mode->inspector && mode->inspector->outputsMayHide(); });
}

double Modes::allowedError(int state) const {
  double largest = 0;
  for (const std::unique_ptr<Mode>& mode : all_) {
    if (mode->integrator && mode->stateOf(state) >= 0)
      largest = std::max(largest, mode->integrator->tolerances().allowed(mode->stateOf(state), 0));
  }
  return largest;
}

Mode& Modes::add(const vm::Variant& variant) {
  const Model& model = problem_.variants.compile(variant, allValues(current_->instance));
  Mode& mode = *all_.emplace_back(std::make_unique<Mode>(problem_, model, state_));
  copyParameters(current_->instance, mode.instance);
  return mode;
}

Mode& Modes::find(const std::vector<bool>& positions, bool slips) {
  const std::pair key(positions, slips);
  if (const auto known = known_.find(key); known != known_.end()) return *known->second;
  if (const auto failure = failures_.find(key); failure != failures_.end()) throw Error(failure->second);
  try {
    vm::Variant variant{positions, surfaces_, slips, false};
    // A jump needs only the biases. Further derivatives of the constraints would hide which one is the impulse.
    for (vm::SurfacePlace& place : variant.surfaces) place.order = slips ? 0 : place.order;
    Mode& mode = add(variant);
    mode.instance.joinRun();
    return *(known_[key] = &mode);
  } catch (const Error& error) {
    failures_.emplace(key, error.diagnostic);
    throw;
  }
}

Mode& Modes::create(const std::vector<bool>& positions) { return add({positions, surfaces_, false, true}); }

int Modes::orderAt(SourceRange place) const {
  const auto found = std::ranges::find(surfaces_, place, &vm::SurfacePlace::range);
  return found != surfaces_.end() ? found->order : 0;
}

bool Modes::addSurfaces(const vm::SurfacePlace& place) {
  if (!place.range || place.order <= orderAt(place.range) || std::ranges::count(refused_, place) > 0) return false;
  auto earlier = std::tuple(surfaces_, std::exchange(known_, {}), std::exchange(failures_, {}));
  std::erase_if(surfaces_, [&](const vm::SurfacePlace& other) { return other.range == place.range; });
  surfaces_.push_back(place);
  try {
    find(current_->instance.model().variant.positions);
    return true;
  } catch (const Error& error) {
    if (error.diagnostic.failure == Failure::Internal) throw;
    std::tie(surfaces_, known_, failures_) = std::move(earlier);
    refused_.push_back(place);
    return false;
  }
}

std::vector<bool> Modes::guessPositions() const { return problem_.variants.positions(allValues(current_->instance)); }

}  // namespace orrery::runtime
