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
  if (bytes_ + (columns_.size() + condensed_) * sizeof(double) > mostBytes_)
    first_.instance.fail(report::ResultTooLarge{mostBytes_, times_.size()});
}

void Frames::keep(const Kept& kept) {
  const vm::System& system = first_.instance.system();
  if (std::ssize(kept.readings()) <= system.frame.size() + system.held.size()) kept_ = &kept;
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

void Frames::addFrame(double time) {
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

void Frames::add(double time) {
  addFrame(time);
  if (kept_ == nullptr || keptRows_ + 1 < times_.size()) return;
  const Mode& mode = *held_.back().mode;
  for (const vm::Reading& reading : kept_->readings())
    columns_.push_back(reading.varies ? mode.translate(reading).in(mode.instance.slots())
                                      : reading.in(first_.instance.slots()));
  ++keptRows_;
}

double* Frames::addBetween(double time) {
  addFrame(time);
  hasRowsBetween_ = true;
  rows_.back().evaluationTime = time;
  return chunks_.back().data() + (rows_.back().frame - chunks_.back().data());
}

Frames::Stored Frames::storedAt(std::size_t row) const {
  if (row >= condensed_) {
    const Row& own = rows_[row - condensed_];
    return {held_[own.held], own.frame, own.evaluationTime};
  }
  const Spare& spare = *std::ranges::lower_bound(spares_.begin(), spares_.end() - 1, row, {}, &Spare::row);
  return {spare.held, spare.frame.data(), spare.evaluationTime};
}

void Frames::keepSpare(std::size_t row) {
  constexpr std::size_t kMostSpares = 8;
  if (condensations_++ % spareStride_ != 0) return;
  if (spares_.size() == kMostSpares) {
    for (std::size_t k = 1; k < kMostSpares / 2; ++k) spares_[k] = std::move(spares_[2 * k]);
    spares_.resize(kMostSpares / 2);
    spareStride_ *= 2;
  }
  const Stored stored = storedAt(row);
  const int width = stored.held.mode->instance.system().frame.size();
  spares_.push_back({row, stored.held, {stored.frame, stored.frame + width}, stored.evaluationTime});
}

void Frames::condense() {
  for (const double value : table(kept_->readings(), keptRows_, times_.size())) columns_.push_back(value);
  keptRows_ = times_.size();
  const std::size_t count = rows_.size() - 1;
  keepSpare(condensed_ + count / 2);
  dropFrames(count);
  condensed_ += count;
}

void Frames::forget(std::size_t count) {
  if (count == 0) return;
  times_.erase(times_.begin(), times_.begin() + static_cast<std::ptrdiff_t>(count));
  dropFrames(count);
}

void Frames::dropFrames(std::size_t count) {
  const auto dropFirst = [](auto& items, auto number) {
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(number));
  };
  bytes_ = bytes_ / rows_.size() * (rows_.size() - count);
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
  const auto [held, frame, evaluationTime] = storedAt(row);
  Instance& instance = held.mode->instance;
  const vm::System& system = instance.system();
  system.held.scatter(held.values.data(), instance.slots());
  held.mode->tuning.scatter(held.tuned, instance.slots());
  instance.shareContacts(held.contacts);
  instance.copyToPre(system.discretePre);
  system.frame.scatter(frame, instance.slots());
  instance.slots()[system.atRow] = 1;
  instance.moveTo(evaluationTime, frame);
  instance.monitor();
  instance.complete();
  instance.slots()[system.atRow] = 0;
}

void Frames::fill(Mode& mode, std::span<const vm::Reading> readings, std::span<const std::size_t> rows,
                  std::size_t from, std::span<double> table) {
  const auto cell = [&](std::size_t row, std::size_t k) -> double& {
    return table[(row - from) * readings.size() + k];
  };
  const vm::System& system = mode.instance.system();
  const vm::SlotList& stored = hasRowsBetween_ ? system.states : system.frame;
  std::vector<std::pair<std::size_t, vm::Reading>> computed;
  for (std::size_t k = 0; k < readings.size(); ++k) {
    const vm::Reading reading = readings[k].varies ? mode.translate(readings[k]) : readings[k];
    const Mode& owner = readings[k].varies ? mode : first_;
    if (!reading.varies && owner.tuning.has(reading.slot)) {
      for (const std::size_t row : rows) {
        const Held& held = storedAt(row).held;
        cell(row, k) =
            reading.factor * owner.tuning.valueOf(reading.slot, owner.isFirst ? held.firstTuned : held.tuned);
      }
    } else if (!reading.varies) {
      const double value = reading.in(owner.instance.slots());
      for (const std::size_t row : rows) cell(row, k) = value;
    } else if (const int position = stored.find(reading.slot); position >= 0) {
      for (const std::size_t row : rows) cell(row, k) = reading.factor * rows_[row - condensed_].frame[position];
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
  for (std::size_t k = 0; k < readings.size() && from < keptRows_; ++k) {
    const int column = kept_->find(readings[k].slot);
    for (std::size_t row = from; row < std::min(to, keptRows_); ++row) {
      result[(row - from) * readings.size() + k] =
          column >= 0 ? readings[k].factor * columns_[row * kept_->readings().size() + column]
                      : readings[k].in(first_.instance.slots());
    }
  }
  std::map<Mode*, std::vector<std::size_t>> rowsByMode;
  for (std::size_t row = std::max(from, keptRows_); row < to; ++row) rowsByMode[&modeAt(row)].push_back(row);
  for (const auto& [mode, rows] : rowsByMode) fill(*mode, readings, rows, from, result);
  return result;
}

}  // namespace orrery::runtime
