#include "runtime/surfaces/motion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/instance.h"

namespace orrery::runtime {

SurfaceMotion::SurfaceMotion(Instance& instance)
    : instance_(instance),
      system_(instance.system()),
      slots_(instance.slots()),
      n_(system_.states.size()),
      states_(n_),
      rates_(n_) {
  std::vector<bool> held(system_.code.slotCount);
  for (const vm::SlotList* list : {&system_.held, &system_.rates})
    list->forEach([&](int, int slot) { held[slot] = true; });
  system_.computed.forEach([&](int, int slot) {
    if (!held[slot]) blended_.add(slot);
  });
  for (const vm::Delay& delay : system_.delays) blended_.add(delay.input);
  sampled_ = blended_;
  for (const Ports::Port& port : instance.model().ports().variables) {
    if (port.kind == Ports::Kind::DiscreteReal && port.reading.slot == system_.variables + port.key)
      sampled_.add(port.reading.slot);
  }
}

double SurfaceMotion::level(const Contact& contact, int order) const {
  return contact.side * slots_[system_.surfaces[contact.surface].levels[order]];
}

/// A second call swaps back.
void SurfaceMotion::swapSide(const Contact& contact) {
  const bool back = !swapped_.empty();
  for (std::size_t k = 0; const auto& [slot, value] : contact.otherSide) {
    if (!back) swapped_.push_back(slots_[slot]);
    slots_[slot] = back ? swapped_[k++] : value;
  }
  if (back) swapped_.clear();
}

void SurfaceMotion::impact(const Contact& contact, std::span<double> states, std::vector<double>* held) {
  constexpr int kMostPasses = 4;
  const Instance::Trial trial(instance_);
  double& bias = slots_[system_.surfaces[contact.surface].bias];
  system_.states.scatter(states.data(), slots_);
  bias = contact.side * kForced;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    instance_.update(0);
    if (!instance_.endPass(pass)) break;
  }
  bias = -bias;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    instance_.copyToPre(system_.continuousPre);
    instance_.update(0);
    if (!instance_.act().empty() || !instance_.endPass(pass)) break;
  }
  system_.states.gather(slots_, states.data());
  if (held != nullptr) *held = system_.held.gather(slots_);
}

void SurfaceMotion::measure(const Contacts& contacts) {
  const std::size_t count = contacts.size();
  directions_.resize(count * n_);
  responses_.resize(count * count);
  drifts_.resize(count);
  system_.states.gather(slots_, states_.data());
  for (std::size_t i = 0; const Contact& contact : contacts) {
    const std::span<double> direction(directions_.data() + i * n_, n_);
    if (contact.rests()) {
      for (const auto& [slot, amount] : contact.approach) slots_[slot] += amount;
      system_.states.gather(slots_, rates_.data());
      std::ranges::copy(rates_, direction.begin());
      system_.states.scatter(states_.data(), slots_);
      impact(contact, direction);
      for (std::size_t k = 0; k < n_; ++k) rates_[k] = states_[k] + (direction[k] -= rates_[k]);
      system_.states.scatter(rates_.data(), slots_);
    }
    swapSide(contact);
    const bool defined = instance_.machine().tryRun(system_.derivatives);
    swapSide(contact);
    system_.states.scatter(states_.data(), slots_);
    if (!defined) throw Error(instance_.machine().failure());
    if (!contact.rests()) system_.rates.gather(slots_, direction.data());
    for (std::size_t j = 0; j < count; ++j)
      responses_[i * count + j] = level(contacts[j], contacts[j].degree - (contact.rests() ? 1 : 0));
    ++i;
  }
  instance_.machine().run(system_.derivatives);
  instance_.countEvaluations(static_cast<int>(count));
  system_.rates.gather(slots_, rates_.data());
  for (std::size_t i = 0; i < count; ++i) {
    const bool rests = contacts[i].rests();
    drifts_[i] = level(contacts[i], contacts[i].degree);
    for (std::size_t j = 0; j < count; ++j)
      responses_[i * count + j] -= level(contacts[j], contacts[j].degree - (rests ? 1 : 0));
    for (std::size_t k = 0; k < n_ && !rests; ++k) directions_[i * n_ + k] -= rates_[k];
  }
  if (std::exchange(solverSize_, count) != count) solver_.emplace(static_cast<int>(count));
  solver_->factor(responses_.data());
}

void SurfaceMotion::addDirections(std::span<const double> shares, std::span<double> rates) const {
  for (std::size_t i = 0; i < shares.size(); ++i) {
    for (std::size_t k = 0; k < n_; ++k) rates[k] += shares[i] * directions_[i * n_ + k];
  }
}

std::vector<double> SurfaceMotion::cause(std::span<const double> effects) {
  std::vector<double> shares(effects.size());
  solver_->solve(effects.data(), shares.data());
  std::vector<double> change(n_);
  addDirections(shares, change);
  return change;
}

void SurfaceMotion::solveShares(const Contacts& contacts) {
  measure(contacts);
  shares_.resize(contacts.size());
  solver_->solve(drifts_.data(), shares_.data());
  for (double& share : shares_) share = -share;
  addDirections(shares_, rates_);
}

void SurfaceMotion::derivatives(const Contacts& contacts) {
  solveShares(contacts);
  system_.rates.scatter(rates_.data(), slots_);
}

/// Each relation is as near to changing as it is on either side.
void SurfaceMotion::evaluateSide(bool withOutputs) {
  instance_.runMonitor();
  if (withOutputs) instance_.machine().run(system_.outputs);
  for (std::size_t k = 0; const vm::Crossing& crossing : system_.crossings) {
    margins_[k] = std::fmin(margins_[k], crossing.side(slots_[crossing.held]) * slots_[crossing.watched]);
    ++k;
  }
}

/// The contacts' own side comes last, so that all else is left as it is there.
template <class Evaluate>
void SurfaceMotion::blend(const Contacts& contacts, const vm::SlotList& list, const Evaluate& evaluate) {
  const std::size_t width = list.size();
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].rests()) continue;
    sides_.resize(contacts.size() * width);
    swapSide(contacts[i]);
    const bool defined = instance_.machine().attempt([&] { evaluate(sides_.data() + i * width); });
    swapSide(contacts[i]);
    if (!defined) throw Error(instance_.machine().failure());
  }
  evaluate(nullptr);
  sums_.assign(width, 0);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].rests()) continue;
    const double* side = sides_.data() + i * width;
    list.forEach([&](int k, int slot) { sums_[k] += shares_[i] * (side[k] - slots_[slot]); });
  }
  list.forEach([&](int k, int slot) { slots_[slot] += sums_[k]; });
}

void SurfaceMotion::update(const Contacts& contacts) {
  if (shares_.size() != contacts.size()) return instance_.runMonitor();
  blend(contacts, sampled_, [&](double* side) {
    if (side == nullptr) return instance_.runMonitor();
    const std::vector<double> held = system_.held.gather(slots_);
    instance_.runMonitor();
    sampled_.gather(slots_, side);
    system_.held.scatter(held.data(), slots_);
  });
}

void SurfaceMotion::monitor(const Contacts& contacts, bool withOutputs) {
  solveShares(contacts);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const bool drifts = contacts[i].degree == 2 && std::abs(level(contacts[i], 1)) > kLargestDrift * response(i, i);
    // A reaction has no upper limit.
    const double reaction = shares_[i] * response(i, i);
    slots_[system_.surfaces[contacts[i].surface].share] = !contacts[i].rests() ? shares_[i]
                                                          : drifts             ? -1
                                                                   : 0.5 * reaction / (1 + std::abs(reaction));
  }
  margins_.assign(system_.crossings.size(), std::nan(""));
  blend(contacts, blended_, [&](double* side) {
    evaluateSide(withOutputs);
    if (side != nullptr) blended_.gather(slots_, side);
  });
  system_.rates.scatter(rates_.data(), slots_);
  for (std::size_t k = 0; const vm::Crossing& crossing : system_.crossings) {
    if (crossing.kind == vm::Crossing::Kind::Relation)
      slots_[crossing.watched] = crossing.side(slots_[crossing.held]) * margins_[k];
    ++k;
  }
}

}  // namespace orrery::runtime
