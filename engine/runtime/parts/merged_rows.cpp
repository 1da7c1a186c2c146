#include "runtime/parts/merged_rows.h"

#include <algorithm>
#include <utility>

#include "runtime/parts/joint.h"
#include "runtime/pass.h"

namespace orrery::runtime {

Problem problemOf(Part& part, const Parts& parts, const Problem& whole, const PartRecipe& recipe) {
  Problem problem{part.model(), part.variants(), recipe.settings, {}, whole.environment};
  problem.parts = parts.count;
  problem.kept.emplace();
  if (!whole.curves) return problem;
  problem.curves.emplace(part.model().system, recipe.outputs, recipe.settings);
  problem.curves->samples = Curves::samplesFor(parts.largest);
  problem.curves->spread(recipe.settings.startTime, recipe.sampledUntil);
  return problem;
}

void MergedRows::begin(std::size_t mostRows) {
  recipes_.resize(parts_.count);
  mostRows_ = mostRows;
  givenUp_ = false;
  gathered_ = {};
}

void MergedRows::add(int part, PartRecipe recipe, std::span<const double> times) {
  recipes_[part] = std::move(recipe);
  if (!givenUp_) gathered_.add({times.begin(), times.end()});
  givenUp_ = givenUp_ || gathered_.leastSize() > mostRows_;
}

void MergedRows::finish(double endTime, bool complete) {
  times_ = gathered_.take();
  givenUp_ = givenUp_ || times_.size() > mostRows_;
  if (givenUp_ || times_.empty()) {
    const Settings& settings = whole_.settings;
    times_ = {settings.startTime};
    const auto next = [&] { return settings.startTime + static_cast<double>(times_.size()) * settings.interval; };
    while (next() <= endTime - 1e-6 * settings.interval) times_.push_back(next());
  }
  complete_ = complete;
  if (complete) {
    for (double& time : times_) time = std::min(time, endTime);
    if (times_.back() < endTime) times_.push_back(endTime);
  } else {
    while (times_.size() > 1 && times_.back() >= endTime - simultaneous(endTime)) times_.pop_back();
  }
  mergeInstants();
}

/// Times that differ by rounding are one instant, with a row before all its events and a row after them.
void MergedRows::mergeInstants() {
  std::size_t count = 0;
  for (const double time : times_) {
    const bool continues = count > 0 && time - times_[count - 1] <= simultaneous(time);
    const bool hasBoth = continues && count > 1 && times_[count - 2] == times_[count - 1];
    if (!hasBoth) ++count;
    times_[count - 1] = time;
    if (continues) times_[count - 2] = time;
  }
  times_.resize(count);
}

/// Among the rows of one part, the first or the last of this row's instant, or else the nearest.
std::size_t MergedRows::ownRow(std::span<const double> own, std::size_t row) const {
  if (complete_ && row + 1 == times_.size()) return own.size() - 1;
  const double time = times_[row];
  const bool isBefore = row + 1 < times_.size() && times_[row + 1] == time;
  const double edge = isBefore ? time - simultaneous(time) : time + simultaneous(time);
  const std::size_t next =
      (isBefore ? std::ranges::lower_bound(own, edge) : std::ranges::upper_bound(own, edge)) - own.begin();
  return next == 0 || (next < own.size() && own[next] - time < time - own[next - 1]) ? next : next - 1;
}

void MergedRows::repeatPass(int number, std::span<const int> slots) {
  const std::unique_ptr<Part> part = parts_.compile(number, slots_);
  Problem problem = problemOf(*part, parts_, whole_, recipes_[number]);
  std::vector<vm::Reading> readings;
  for (const int slot : slots) readings.push_back(part->view(slot));
  problem.kept.emplace(readings);
  Plan plan = recipes_[number].plan;
  plan.guestRows = std::span(times_).subspan(first_, last_ - first_);
  Pass pass(problem, std::move(plan));
  const double last = times_[last_ - 1];
  const double until = complete_ && last_ == times_.size() ? HUGE_VAL : last + simultaneous(last);
  while (pass.status() == Status::Running && (!pass.initialized() || pass.time() <= until)) pass.proceed();

  const std::span<const double> own = pass.frames().times();
  const bool endsAsBefore = pass.status() != Status::Failed || pass.time() >= last;
  if (own.empty() || !endsAsBefore) throw Error(pass.state().diagnostics.back());
  const std::size_t from = ownRow(own, first_);
  const std::vector<double> table = pass.frames().table(readings, from, ownRow(own, last_ - 1) + 1);
  std::vector<double*> columns;
  for (const int slot : slots) columns.push_back((columns_[slot] = std::vector<double>(last_ - first_)).data());
  for (std::size_t row = first_; row < last_; ++row) {
    const double* cells = table.data() + (ownRow(own, row) - from) * slots.size();
    for (double* column : columns) column[row - first_] = *cells++;
  }
}

bool MergedRows::hasColumn(const vm::Reading& reading) const {
  return reading.varies && reading.slot != whole_.model.system.time;
}

const double* MergedRows::columnOf(const vm::Reading& reading) const {
  return hasColumn(reading) ? columns_.at(reading.slot).data() : nullptr;
}

double MergedRows::valueAt(const vm::Reading& reading, const double* column, std::size_t row) const {
  if (column != nullptr) return reading.factor * column[row - first_];
  return reading.varies ? reading.factor * times_[row] : reading.in(slots_);
}

void MergedRows::join(std::unique_ptr<Part> part, std::span<const int> slots) {
  Joint joint(std::move(part), whole_);
  const std::vector<Part::Link>& links = joint.part().links;
  std::vector<const double*> sources;
  for (const Part::Link& link : links) sources.push_back(columnOf(link.whole));
  std::vector<vm::Reading> readings;
  for (const int slot : slots) readings.push_back(joint.part().view(slot));
  std::vector<std::vector<double>> results(slots.size());
  std::vector<double> inputs(links.size());
  for (std::size_t row = first_; row < last_; ++row) {
    for (std::size_t k = 0; k < links.size(); ++k) inputs[k] = valueAt(links[k].whole, sources[k], row);
    joint.evaluate(times_[row], inputs);
    for (std::size_t k = 0; k < slots.size(); ++k) results[k].push_back(readings[k].in(joint.instance().slots()));
  }
  for (std::size_t k = 0; k < slots.size(); ++k) columns_[slots[k]] = std::move(results[k]);
}

/// A caller that reads a piece at a time will go on, so as many rows are computed as there is room for.
void MergedRows::compute(std::span<const int> slots, std::size_t from, std::size_t to) {
  std::vector<int> joint;
  std::vector<int> plain;
  for (const int slot : slots) (parts_.ownerOf(slot) == Parts::kJoint ? joint : plain).push_back(slot);
  std::unique_ptr<Part> joining = joint.empty() ? nullptr : parts_.join(joint, slots_);
  for (const Part::Link& link : joining ? std::span(joining->links) : std::span<Part::Link>()) {
    if (hasColumn(link.whole)) plain.push_back(link.whole.slot);
  }
  std::ranges::sort(plain);
  plain.erase(std::unique(plain.begin(), plain.end()), plain.end());

  const std::size_t room = whole_.settings.resultBytes / 2 / sizeof(double);
  const std::size_t width = plain.size() + joint.size();
  if (from < first_ || to > last_ || columns_.size() + width > room / (last_ - first_)) {
    columns_.clear();
    first_ = room / width >= times_.size() ? 0 : from;
    last_ = std::min(times_.size(), std::max(to, first_ + room / width));
  }
  std::vector<std::vector<int>> byPart(parts_.count);
  for (const int slot : plain) {
    if (parts_.ownerOf(slot) < 0) internalError("a result belongs to no part of the model");
    if (!columns_.contains(slot)) byPart[parts_.ownerOf(slot)].push_back(slot);
  }
  for (int part = 0; part < parts_.count; ++part) {
    if (!byPart[part].empty()) repeatPass(part, byPart[part]);
  }
  if (joining) join(std::move(joining), joint);
}

std::vector<double> MergedRows::table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to) {
  std::vector<int> slots;
  for (const vm::Reading& reading : readings) {
    if (hasColumn(reading)) slots.push_back(reading.slot);
  }
  const auto isKnown = [&](int slot) { return from >= first_ && to <= last_ && columns_.contains(slot); };
  if (!std::ranges::all_of(slots, isKnown)) compute(slots, from, to);
  std::vector<double> result(readings.size() * (to - from));
  for (std::size_t k = 0; k < readings.size(); ++k) {
    const double* column = columnOf(readings[k]);
    for (std::size_t row = from; row < to; ++row)
      result[(row - from) * readings.size() + k] = valueAt(readings[k], column, row);
  }
  return result;
}

}  // namespace orrery::runtime
