#include "runtime/frames.h"

#include <algorithm>
#include <functional>
#include <map>

namespace orrery::runtime {

namespace {

constexpr std::size_t kChunkValues = 16384;

}  // namespace

void Frames::charge(std::size_t values) {
  bytes_ += (values + 4) * sizeof(double);
  if (bytes_ > mostBytes_) first_.instance.fail(report::ResultTooLarge{mostBytes_, times_.size()});
}

bool Frames::hold(Mode& mode) {
  const vm::SlotList& held = mode.instance.system().held;
  present_.mode = &mode;
  present_.contacts = mode.instance.contacts();
  present_.values.resize(held.size());
  held.gather(mode.instance.slots(), present_.values.data());
  mode.tuning.gather(mode.instance.slots(), present_.tuned);
  first_.tuning.gather(first_.instance.slots(), present_.firstTuned);
  if (!held_.empty() && present_ == held_.back()) return false;
  // Values that no row shows need not be kept.
  if (!held_.empty() && (rows_.empty() || rows_.back().held + 1 < std::ssize(held_))) {
    held_.back() = present_;
    return true;
  }
  charge(present_.values.size() + present_.tuned.size() + present_.firstTuned.size());
  held_.push_back(present_);
  return true;
}

void Frames::add(double time) {
  const Instance& instance = held_.back().mode->instance;
  const vm::SlotList& frame = instance.system().frame;
  const std::size_t width = frame.size();
  charge(width);
  if (chunks_.empty() || chunks_.back().size() + width > chunks_.back().capacity())
    chunks_.emplace_back().reserve(std::max(kChunkValues, width));
  std::vector<double>& chunk = chunks_.back();
  chunk.resize(chunk.size() + width);
  double* values = chunk.data() + chunk.size() - width;
  frame.gather(instance.slots(), values);
  times_.push_back(time);
  rows_.push_back({values, static_cast<int>(held_.size()) - 1, instance.time()});
}

void Frames::forget(std::size_t count) {
  if (count == 0) return;
  const auto dropFirst = [](auto& items, auto number) {
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(number));
  };
  bytes_ = bytes_ / rows_.size() * (rows_.size() - count);
  dropFirst(times_, count);
  dropFirst(rows_, count);
  const Row oldest = rows_.front();
  dropFirst(held_, oldest.held);
  for (Row& row : rows_) row.held -= oldest.held;
  const auto holdsOldest = [&](const std::vector<double>& chunk) {
    return std::less_equal()(chunk.data(), oldest.frame) &&
           std::less_equal()(oldest.frame, chunk.data() + chunk.size());
  };
  chunks_.erase(chunks_.begin(), std::ranges::find_if(chunks_, holdsOldest));
}

void Frames::evaluate(std::size_t row) {
  const Held& held = held_[rows_[row].held];
  Instance& instance = held.mode->instance;
  const vm::System& system = instance.system();
  system.held.scatter(held.values.data(), instance.slots());
  held.mode->tuning.scatter(held.tuned, instance.slots());
  instance.shareContacts(held.contacts);
  instance.copyToPre(system.discretePre);
  system.frame.scatter(rows_[row].frame, instance.slots());
  instance.slots()[system.atRow] = 1;
  instance.moveTo(rows_[row].evaluationTime, rows_[row].frame);
  instance.monitor();
  instance.complete();
  instance.slots()[system.atRow] = 0;
}

void Frames::fill(Mode& mode, std::span<const vm::Reading> readings, std::span<const std::size_t> rows,
                  std::size_t from, std::span<double> table) {
  const auto cell = [&](std::size_t row, std::size_t k) -> double& {
    return table[(row - from) * readings.size() + k];
  };
  std::vector<std::pair<std::size_t, vm::Reading>> computed;
  for (std::size_t k = 0; k < readings.size(); ++k) {
    const vm::Reading reading = readings[k].varies ? mode.translate(readings[k]) : readings[k];
    const Mode& owner = readings[k].varies ? mode : first_;
    if (!reading.varies && owner.tuning.has(reading.slot)) {
      for (const std::size_t row : rows) {
        const Held& held = held_[rows_[row].held];
        cell(row, k) =
            reading.factor * owner.tuning.valueOf(reading.slot, owner.isFirst ? held.firstTuned : held.tuned);
      }
    } else if (!reading.varies) {
      const double value = reading.in(owner.instance.slots());
      for (const std::size_t row : rows) cell(row, k) = value;
    } else if (const int position = mode.instance.system().frame.find(reading.slot); position >= 0) {
      for (const std::size_t row : rows) cell(row, k) = reading.factor * rows_[row].frame[position];
    } else {
      computed.emplace_back(k, reading);
    }
  }
  if (computed.empty()) return;
  const Instance::Replay replay(mode.instance);
  for (const std::size_t row : rows) {
    evaluate(row);
    for (const auto& [k, reading] : computed) cell(row, k) = reading.in(mode.instance.slots());
  }
}

std::vector<double> Frames::table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to) {
  std::vector<double> result(readings.size() * (to - from));
  std::map<Mode*, std::vector<std::size_t>> rowsByMode;
  for (std::size_t row = from; row < to; ++row) rowsByMode[&modeAt(row)].push_back(row);
  for (const auto& [mode, rows] : rowsByMode) fill(*mode, readings, rows, from, result);
  return result;
}

}  // namespace orrery::runtime
