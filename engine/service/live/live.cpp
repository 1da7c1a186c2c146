#include "service/live/live.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/pass.h"

namespace orrery::service {
namespace {

/// The named variables in these slots, and the candidates of state sets in place of their states.
std::vector<Quantity> variablesIn(const Model& model, std::initializer_list<const vm::SlotList*> lists) {
  const Executable& executable = *model.compilation().executable;
  std::vector<Quantity> quantities;
  const auto add = [&](int slot) {
    const std::optional<Quantity> quantity = executable.quantityAt(slot);
    if (quantity && executable.has(*quantity) && !model.flat().variables[quantity->variable].isHidden)
      quantities.push_back(*quantity);
  };
  for (const vm::SlotList* list : lists) list->forEach([&](int, int slot) { add(slot); });
  for (const vm::StateSet& set : executable.model().system.stateSets) std::ranges::for_each(set.candidates, add);
  return quantities;
}

const vm::System& systemOf(const Model& model) { return model.compilation().executable->model().system; }

/// The quantity of the same name and type in another model.
std::optional<Quantity> namesake(Quantity quantity, const Model& model, const Model& other) {
  const auto found = other.names().find(model.names().spell(quantity));
  if (!found || found->size() != 1 || !other.compilation().executable->has(found->front())) return std::nullopt;
  const ir::Scalar type = other.flat().variables[found->front().variable].type.scalar;
  return type == model.flat().variables[quantity.variable].type.scalar ? std::optional(found->front()) : std::nullopt;
}

/// The variables that are differentiated, whether or not they were chosen as states.
std::vector<Quantity> storesOf(const Model& model) {
  const Executable& executable = *model.compilation().executable;
  std::vector<Quantity> stores = variablesIn(model, {&systemOf(model).states});
  for (const runtime::Ports::Port& store : executable.model().ports().stores) {
    const std::optional<Quantity> quantity = executable.quantityOf(store.key);
    if (quantity && executable.has(*quantity) && !model.flat().variables[quantity->variable].isHidden)
      stores.push_back(*quantity);
  }
  return stores;
}

}  // namespace

Live::Live(Model model, const Choices& choices, Live* from)
    : model_(std::move(model)), states_(variablesIn(model_, {&systemOf(model_).states})) {
  const runtime::Settings settings = model_.settings(choices);
  const double span = settings.stopTime - settings.startTime;
  if (!(span > 0)) failUsage("a live run takes its time scale from the stop time, which must be after the start time");
  recording_.startTime = settings.startTime;
  recording_.seed = externals::seedFromClock();
  for (const Quantity state : states_) recording_.states.push_back(model_.names().spell(state));
  const bool carriesOn = from != nullptr && !from->run().times().empty();
  if (carriesOn) carryOver(*from);
  choices_ = {recording_.startTime, recording_.startTime + span, settings.interval, choices.tolerance, choices.solver};
  begin(nullptr);
  if (carriesOn && status() == runtime::Status::Running) tellWhatWasLost(*from);
}

void Live::carryOver(Live& from) {
  recording_.startTime = from.run().times().back();
  std::vector<Quantity> wanted = variablesIn(model_, {&systemOf(model_).frame, &systemOf(model_).held});
  for (const flat::Inlet& inlet : model_.flat().inlets) {
    if (from.valuesSet_.contains(inlet.name) && !inlet.name.starts_with('$'))
      recording_.origin[inlet.name] = from.valuesSet_.at(inlet.name);
  }
  std::vector<std::string> names;
  std::vector<Quantity> matches;
  const auto isNew = [&](Quantity state) { return !namesake(state, model_, from.model_); };
  if (std::ranges::any_of(states_, isNew)) {
    // The pass finds the new states from these.
    for (const Quantity store : storesOf(from.model_)) {
      if (const std::optional<Quantity> own = namesake(store, from.model_, model_)) wanted.push_back(*own);
    }
  }
  std::vector<bool> taken(systemOf(model_).code.slotCount);
  for (const Quantity quantity : wanted) {
    const std::optional<Quantity> old = namesake(quantity, model_, from.model_);
    const std::optional<vm::Reading> reading = model_.compilation().executable->reading(quantity);
    if (!old || !reading || !reading->varies || taken[reading->slot] ||
        model_.flat().variables[quantity.variable].restingValue != nullptr)
      continue;
    taken[reading->slot] = true;
    names.push_back(model_.names().spell(quantity));
    matches.push_back(*old);
  }
  valuesSet_ = recording_.origin;
  for (std::size_t k = 0; const double value : from.present(matches)) {
    if (std::isfinite(value)) recording_.origin[names[k]] = value;
    ++k;
  }
}

void Live::tellWhatWasLost(const Live& from) {
  constexpr int kMostNamed = 5;
  std::vector<Quantity> before;
  std::vector<Quantity> after;
  for (const Quantity state : from.states_) {
    const std::optional<Quantity> own = namesake(state, from.model_, model_);
    if (!own) continue;
    before.push_back(state);
    after.push_back(*own);
  }
  const std::vector<double> was = from.present(before);
  const std::vector<double> is = run_->table(after, {0, 1});
  Diagnostic loss{.code = "assumed-start", .message = "the edited model cannot go on from all of the present state"};
  for (std::size_t k = 0; k < is.size() && std::ssize(loss.notes) < kMostNamed; ++k) {
    if (std::abs(is[k] - was[k]) <= 1e-4 * std::abs(was[k]) + 1e-8) continue;
    loss.severity = Severity::Warning;
    loss.notes.push_back(
        {{}, fmt::format("'{}' jumps from {:.6g} to {:.6g}", model_.names().spell(after[k]), was[k], is[k])});
  }
  // A state that is gone has been replaced, as by a rename, only if there is a new one.
  const auto isNew = [&](Quantity state) { return !namesake(state, model_, from.model_); };
  if (std::ranges::any_of(states_, isNew)) {
    for (const Quantity state : from.states_) {
      if (std::ssize(loss.notes) < kMostNamed && !namesake(state, from.model_, model_))
        loss.notes.push_back({{}, fmt::format("it has no '{}'", from.model_.names().spell(state))});
    }
  }
  if (!loss.notes.empty()) run_->simulation().onlyPass().tell(std::move(loss));
}

void Live::begin(std::shared_ptr<const runtime::SavedState> saved) {
  RunOptions options{.quick = true, .script = startOf(recording_, model_, settables_)};
  options.script.endless = true;
  options.script.saved = std::move(saved);
  auto next = std::make_unique<Run>(model_, choices_, options);
  if (run_) firstRow_ += run_->times().size();
  run_ = std::move(next);
  run_->simulation().onlyPass().pauseAt(-HUGE_VAL);
  run_->simulation().advance();
  advances_ = 0;
}

runtime::Status Live::status() const { return run_->simulation().onlyPass().status(); }

double Live::valueSet(const std::string& name) const { return valuesSet_.contains(name) ? valuesSet_.at(name) : 0; }

std::vector<double> Live::present(std::span<const Quantity> quantities) const {
  return run_->table(quantities, {run_->times().size() - 1});
}

void Live::forgetOldRows() {
  constexpr int kKeptValues = 500'000;
  const std::size_t kept =
      std::clamp(kKeptValues / (systemOf(model_).frame.size() + systemOf(model_).held.size()), 2, 2048);
  const std::size_t rows = run_->times().size();
  const std::size_t dropped = rows >= 2 * kept ? rows - kept : 0;
  run_->forget(dropped);
  firstRow_ += dropped;
}

void Live::advance(double time, double milliseconds) {
  if (status() != runtime::Status::Running) return;
  forgetOldRows();
  const double before = this->time();
  runtime::Pass& pass = run_->simulation().onlyPass();
  pass.pauseAt(time);
  run_->simulation().advance(milliseconds);
  pass.catchUp();
  if (status() == runtime::Status::Running && this->time() > before) addCheckpointIfDue();
}

/// Whoever balances something unstable must act several times before it falls. So checkpoints go by the calls of
/// `advance`, which come at the pace of the hand or the controller, whatever the speed of the run.
void Live::addCheckpointIfDue() {
  constexpr int kUsualAdvances = 20;
  constexpr int kFewestAdvances = 3;
  constexpr std::size_t kMostValues = 100'000;
  std::vector<std::vector<double>>& checkpoints = recording_.checkpoints;
  const double since = time() - (checkpoints.empty() ? recording_.startTime : checkpoints.back()[0]);
  const runtime::Settings& settings = run_->simulation().settings();
  const bool isLong = since >= std::max(0.3, (settings.stopTime - settings.startTime) / 20);
  if (++advances_ < thinning_ * (isLong ? kFewestAdvances : kUsualAdvances) || states_.empty()) return;
  advances_ = 0;
  std::vector<double> row = present(states_);
  if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) return;
  row.insert(row.begin(), time());
  checkpoints.push_back(std::move(row));
  if (checkpoints.size() * (states_.size() + 1) <= kMostValues) return;
  std::vector<std::vector<double>> half;
  for (std::size_t k = 1; k < checkpoints.size(); k += 2) half.push_back(std::move(checkpoints[k]));
  checkpoints = std::move(half);
  thinning_ *= 2;
}

bool Live::set(const Values& values) {
  runtime::Change change{time()};
  Values changed;
  for (auto [name, value] : values) {
    if (const flat::Inlet* inlet = settables_.inlet(name)) name = inlet->name;
    if (valuesSet_.contains(name) && valuesSet_.at(name) == value) continue;
    if (!settables_.add(change, name, value)) return false;
    changed.emplace_back(std::move(name), value);
  }
  if (changed.empty() || status() != runtime::Status::Running) return true;
  runtime::Pass& pass = run_->simulation().onlyPass();
  if (!pass.steer(change)) return false;
  pass.catchUp();
  std::vector<std::string>& inputs = recording_.inputs;
  std::vector<double>& row = recording_.changes.emplace_back(1, change.time);
  for (const auto& [name, value] : changed) {
    valuesSet_[name] = value;
    const auto position = std::ranges::find(inputs, name) - inputs.begin();
    if (position == std::ssize(inputs)) inputs.push_back(name);
    row.insert(row.end(), {static_cast<double>(position), value});
  }
  return true;
}

int Live::save() {
  if (status() != runtime::Status::Running) failUsage("the run has ended, so it has no state to save");
  runtime::Change change;
  for (const auto& [name, value] : valuesSet_) settables_.require(change, name, value);
  saves_[++lastSave_] = {run_->simulation().onlyPass().save(std::move(change)), time(), valuesSet_,
                         recording_.changes.size()};
  return lastSave_;
}

void Live::restore(int state) {
  const auto found = saves_.find(state);
  if (found == saves_.end()) failUsage("this state has been disposed of, or was saved after one that was restored");
  if (model_.compilation().environment.cCode)
    unsupported({}, "restoring a state of a model that has C code of its own");
  const Save& save = found->second;
  saves_.erase(std::next(found), saves_.end());
  valuesSet_ = save.valuesSet;
  recording_.changes.resize(save.changes);
  std::erase_if(recording_.checkpoints, [&](const std::vector<double>& row) { return row[0] > save.time; });
  begin(save.state);
}

Recording Live::recording() const {
  Recording whole = recording_;
  whole.stopTime = time();
  whole.model = fingerprintOf(model_);
  return whole;
}

}  // namespace orrery::service
