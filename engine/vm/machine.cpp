#include "vm/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "externals/c_code.h"
#include "ir/arithmetic.h"
#include "vm/numerics.h"
#include "vm/watch.h"

namespace orrery::vm {
namespace {

/// Strings are kept for the whole run, since any slot may hold their handles.
constexpr std::size_t kMostTextBytes = 256'000'000;
constexpr std::size_t kBytesPerHandle = 64;
/// What a call to the machine counts for, against the limit on iterations.
constexpr double kStepsPerBuiltin = 50;

std::string fillIn(std::string message, const double* values) {
  for (std::size_t at = message.find("{}"); at != std::string::npos; at = message.find("{}", at)) {
    message.replace(at, 2, fmt::format("{}", *values++));
  }
  return message;
}

/// Whether an external call takes only numbers, leaves them alone, and gives one.
bool isScalarCall(const Site& site) {
  const auto isNumber = [](const ir::Type& type) { return type.isScalar() && type.scalar != ir::Scalar::String; };
  return std::ranges::all_of(site.types, isNumber) && site.written.back() &&
         std::count(site.written.begin(), site.written.end(), true) == 1;
}

void tracePlaces(const std::vector<double>& places, double* slots) {
  for (const double place : places) {
    if (slots[kTraceSlot] >= slots[kTraceEndSlot]) break;
    double* entry = slots + saturate(slots[kTraceSlot]);
    entry[0] = traceTag(0, WatchKind::Cell);
    entry[1] = place;
    slots[kTraceSlot] += 2;
  }
}

[[gnu::noinline]] void multiply(const ir::Value& matrix, const double* x, double* y) {
  // Several sums at once, so that no addition waits for the one before.
  constexpr int kSums = 8;
  const int columns = matrix.dims[1];
  const double* row = matrix.numbers.data();
  for (int i = 0; i < matrix.dims[0]; ++i, row += columns) {
    std::array<double, kSums> sums{};
    int j = 0;
    for (; j + kSums <= columns; j += kSums) {
      for (int k = 0; k < kSums; ++k) sums[k] += row[j + k] * x[j + k];
    }
    for (; j < columns; ++j) sums[0] += row[j] * x[j];
    y[i] = std::accumulate(sums.begin(), sums.end(), 0.0);
  }
}

}  // namespace

Machine::Machine(const Executor& executor, externals::Context& context, Host& host)
    : executor_(executor), context_(context), host_(host) {
  const Program& program = executor.program();
  const std::size_t count = static_cast<std::size_t>(program.slotCount) + executor.extraSlots();
  memory_.reset(new double[program.arenaSlots + count]);
  slots_ = memory_.get() + program.arenaSlots;
  std::fill_n(slots_, count, 0.0);
  for (const Program::Data& data : program.data) std::ranges::copy(data.values, slots_ + data.slot);
  const auto address = reinterpret_cast<std::uintptr_t>(this);
  std::memcpy(slots_ + kMachineSlot, &address, sizeof address);

  handles_ = program.strings;
  texts_.resize(handles_.size());
  for (const auto& [text, handle] : handles_) texts_[handle] = &text;
  linked_.resize(program.sites.size());
}

const std::string& Machine::text(double handle) const {
  const auto index = static_cast<std::size_t>(saturate(handle));
  if (index >= texts_.size()) internalError("a string's handle is not valid");
  return *texts_[index];
}

double Machine::intern(const std::string& text) {
  const auto [entry, added] = handles_.try_emplace(text, static_cast<int>(texts_.size()));
  if (added) {
    texts_.push_back(&entry->first);
    textBytes_ += text.size() + kBytesPerHandle;
    if (textBytes_ > kMostTextBytes) failRun("too-much-text", {}, "the run has made more than 256 MB of strings");
  }
  return entry->second;
}

void Machine::builtin(int site, double* values) {
  const Site& place = executor_.program().sites[site];
  if (place.action == Site::Action::Fail) {
    throw Error(host_.explain(
        place.subject,
        {.code = place.code, .range = place.range, .message = fillIn(place.message, values), .failure = Failure::Run}));
  }
  slots_[kStepsSlot] -= kStepsPerBuiltin;
  try {
    Linked& linked = linked_[site];
    linked.scalar ? callScalarExternal(linked, values) : perform(place, linked, values);
  } catch (Error& error) {
    if (!error.diagnostic.range) error.diagnostic.range = place.range;
    error.diagnostic = host_.explain(place.subject, std::move(error.diagnostic));
    throw;
  }
}

void Machine::perform(const Site& site, Linked& linked, double* values) {
  switch (site.action) {
    case Site::Action::Report:
      if (values[1] != 1) failRun("assertion", site.range, "assertion failed: " + text(values[0]));
      host_.warn(site.range, text(values[0]));
      break;
    case Site::Action::Join: values[0] = intern(text(values[0]) + text(values[1])); break;
    case Site::Action::Compare: values[0] = std::clamp(text(values[0]).compare(text(values[1])), -1, 1); break;
    case Site::Action::ToString:
      if (site.types[0].scalar == ir::Scalar::String) break;
      values[0] = intern(ir::toString(values[0], site.types[0], saturate(values[1]), values[2] != 0,
                                      saturate(values[3]), text(values[4])));
      break;
    case Site::Action::Product:
      multiply(*site.matrix, slots_ + saturate(values[0]), slots_ + saturate(values[1]));
      break;
    default: callExternal(site, linked, values);
  }
}

void Machine::callExternal(const Site& site, Linked& linked, double* values) {
  if (linked.external == nullptr && site.cFunction < 0) {
    linked.external = externals::find(site.external);
    if (linked.external == nullptr) unsupported(site.range, "the external function " + site.external.str());
  }
  linked.values.resize(site.types.size());
  const std::size_t argumentCount = site.types.size() - 1;
  const double* next = values;
  for (std::size_t i = 0; i < argumentCount; ++i) {
    const ir::Type& type = site.types[i];
    ir::Value& value = linked.values[i];
    const double* elements = type.isScalar() ? next : slots_ + saturate(*next);
    ++next;
    value.dims.resize(type.rank());
    std::size_t count = 1;
    for (int& size : value.dims) {
      size = saturate(*next++);
      count *= size;
    }
    if (type.scalar == ir::Scalar::String) {
      value.strings.resize(count);
      for (std::size_t k = 0; k < count; ++k) value.strings[k] = text(elements[k]);
    } else {
      value.numbers.assign(elements, elements + count);
    }
  }
  linked.values.back().numbers.assign(1, 0.0);
  if (site.types.back().scalar == ir::Scalar::String) linked.values.back().strings.assign(1, "");

  context_.places.clear();
  const std::span arguments = std::span(linked.values).first(argumentCount);
  if (site.cFunction < 0) {
    linked.external->routine(context_, arguments, linked.values.back());
  } else {
    externals::CCode::of(context_).call(site.cFunction, context_, arguments, linked.values.back());
  }
  tracePlaces(context_.places, slots_);

  // Results take the places of arguments, which never lie ahead of the one being read.
  double* result = values;
  next = values;
  for (std::size_t i = 0; i < site.types.size(); ++i) {
    const ir::Type& type = site.types[i];
    const ir::Value& value = linked.values[i];
    if (site.written[i]) {
      std::size_t count = 1;
      for (int d = 1; d <= type.rank(); ++d) count *= saturate(next[d]);
      const bool isText = type.scalar == ir::Scalar::String;
      if ((isText ? value.strings.size() : value.numbers.size()) != count) {
        failRun("external-mismatch", {}, fmt::format("{} is not declared as it should be", site.external.str()));
      }
      double* elements = type.isScalar() ? result++ : slots_ + saturate(*next);
      for (std::size_t k = 0; k < count; ++k) elements[k] = isText ? intern(value.strings[k]) : value.numbers[k];
    }
    if (i < argumentCount) next += 1 + type.rank();
  }
  linked.scalar = site.cFunction < 0 && isScalarCall(site);
}

void Machine::callScalarExternal(Linked& linked, double* values) {
  const std::span arguments = std::span(linked.values).first(linked.values.size() - 1);
  ir::Value& result = linked.values.back();
  for (const double* next = values; ir::Value & argument : arguments) argument.numbers.front() = *next++;
  context_.places.clear();
  linked.external->routine.body(context_, arguments, result);
  tracePlaces(context_.places, slots_);
  *values = result.asNumber();
}

}  // namespace orrery::vm
