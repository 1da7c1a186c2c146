#include "runtime/parts/joint.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

Joint::Joint(std::unique_ptr<Part> part, const Problem& whole)
    : part_(std::move(part)), state_(whole.environment), instance_(part_->model(), state_) {
  if (instance_.system().frame.size() > 0) unsupported({}, "a nonlinear equation that joins independent parts");
  instance_.prepare(whole.settings.startTime);
}

void Joint::evaluate(double time, std::span<const double> inputs) {
  for (std::size_t k = 0; k < inputs.size(); ++k) instance_.slots()[part_->links[k].slot] = inputs[k];
  instance_.moveTo(time, nullptr);
  try {
    instance_.machine().run(instance_.system().constants);
    instance_.monitor();
    instance_.complete();
  } catch (Error& error) {
    throw Error(part_->model().reporter.conclude(std::move(error.diagnostic), time));
  }
  // What follows from the inputs alone counts as a constant here, which `complete` does not check.
  for (const auto& [slot, view] : part_->views) {
    if (!std::isfinite(view.in(instance_.slots()))) unsupported({}, "a joint variable that is not a number");
  }
}

JointCheck::JointCheck(Joint& joint, const Problem& whole, std::vector<int> outputs)
    : joint_(joint),
      whole_(whole),
      outputs_(std::move(outputs)),
      problem_{joint.part().model(), joint.part().variants(), whole.settings, {}, {}} {
  std::vector<vm::Reading> curves;
  for (const int output : outputs_) {
    if (const int slot = joint.part().view(output).slot; slot != vm::kNoSlot) curves.push_back({slot, 1, true});
  }
  problem_.curves.emplace(problem_.model.system, curves, whole.settings);
}

void JointCheck::begin(std::span<const double> times) {
  const std::size_t inputs = joint_.part().links.size();
  const std::size_t fitting = Curves::samplesFor(static_cast<int>(inputs) + problem_.curves->size());
  stride_ = std::max<std::size_t>((times.size() + fitting / 2) / fitting, 1);
  std::vector<double>& own = problem_.curves->times;
  own.clear();
  for (std::size_t k = 0; k < times.size(); k += stride_) own.push_back(times[k]);
  count_ = own.size();
  fine_.resize(count_ * inputs);
  coarse_.resize(count_ * inputs);
}

void JointCheck::take(int input, double factor, int curve, const Samples& fine, const Samples& coarse) {
  const std::size_t inputs = joint_.part().links.size();
  if (curve >= 0) count_ = std::min(count_, (std::min(fine.count(), coarse.count()) + stride_ - 1) / stride_);
  for (std::size_t k = 0; k < count_; ++k) {
    fine_[k * inputs + input] = curve >= 0 ? factor * fine.sample(k * stride_)[curve] : factor;
    coarse_[k * inputs + input] = curve >= 0 ? factor * coarse.sample(k * stride_)[curve] : factor;
  }
}

std::span<const double> JointCheck::inputsAt(const std::vector<double>& all, std::size_t sample) const {
  const std::size_t inputs = joint_.part().links.size();
  return std::span(all).subspan(sample * inputs, inputs);
}

std::vector<double> JointCheck::termSizes() {
  constexpr std::size_t kPoints = 3;
  Instance& instance = joint_.instance();
  const vm::System& system = instance.system();
  std::vector<double> sizes(problem_.curves->size());
  for (std::size_t sample = count_ / (2 * kPoints); sample < count_; sample += count_ / kPoints + 1) {
    const std::span<const double> inputs = inputsAt(fine_, sample);
    joint_.evaluate(problem_.curves->times[sample], inputs);
    std::vector<std::pair<int, double>> seeds;
    for (std::size_t k = 0; k < inputs.size(); ++k) seeds.emplace_back(joint_.part().links[k].slot, inputs[k]);
    if (!instance.disturb({{}, instance.time(), 1, seeds}, {system.constants, system.monitor, system.outputs}))
      continue;
    problem_.curves->slots.forEach([&](int q, int slot) { sizes[q] = std::max(sizes[q], instance.spread(slot)); });
  }
  return sizes;
}

Confirmation JointCheck::conclude(double endTime, double tolerance) {
  Instance& instance = joint_.instance();
  Samples& fine = samples_.emplace(*problem_.curves);
  Witness& coarse = witness_.emplace(Witness{Samples(*problem_.curves), endTime, std::move(history_)});
  Bounds bounds(instance, whole_.settings.tolerance);
  for (std::size_t k = 0; k < count_; ++k) {
    joint_.evaluate(problem_.curves->times[k], inputsAt(coarse_, k));
    coarse.samples.addSample(instance.slots());
    joint_.evaluate(problem_.curves->times[k], inputsAt(fine_, k));
    fine.addSample(instance.slots());
    bounds.observe();
  }
  bounds.report();
  const Comparison comparison = compare(fine, tolerance);
  history_ = comparison.history();
  Confirmation verdict = comparison.verdict();
  if (comparison.agrees()) return verdict;
  verdict.doubt = Doubt::Sensitive;
  verdict.slot = outputAt(verdict.slot);
  return verdict;
}

Comparison JointCheck::compare(const Samples& fine, double tolerance) {
  const auto terms = [this](std::span<const double>, bool) { return termSizes(); };
  return {problem_, Candidate{fine, witness_->endTime, tolerance, false, {}, terms}, *witness_};
}

int JointCheck::outputAt(int slot) const {
  return *std::ranges::find(outputs_, slot, [&](int output) { return joint_.part().view(output).slot; });
}

JointCheck::RowVerdict JointCheck::judge(MergedRows& rows, double tolerance) {
  const Curves& curves = *problem_.curves;
  std::vector<vm::Reading> readings;
  curves.slots.forEach([&](int, int slot) {
    const int output = outputAt(slot);
    readings.push_back({output, 1 / joint_.part().view(output).factor, true});
  });
  const std::span<const double> times = rows.times();
  const std::vector<double> table = rows.table(readings, 0, times.size());
  double* slots = joint_.instance().slots();
  Samples shown(curves);
  for (std::size_t row = 0; row < times.size(); ++row) {
    while (shown.count() < count_ && shown.nextTime() <= times[row]) {
      curves.slots.scatter(samples_->sample(shown.count()), slots);
      shown.addSample(slots);
    }
    curves.slots.scatter(table.data() + row * readings.size(), slots);
    shown.addRow(times[row], slots);
  }
  const Comparison comparison = compare(shown, tolerance);
  RowVerdict verdict{comparison.needsRows(), comparison.aliased()};
  if (verdict.aliased) verdict.aliased = outputAt(*verdict.aliased);

  constexpr double kUncertainTime = 1e-4;  // Of the span.
  const std::vector<double> allowances = comparison.allowances();
  for (std::size_t row = 0, from = 0, to = 0; row < times.size(); ++row) {
    while (times[from] < times[row] - kUncertainTime * whole_.span()) ++from;
    while (to + 1 < times.size() && times[to + 1] <= times[row] + kUncertainTime * whole_.span()) ++to;
    for (std::size_t q = 0; q < readings.size(); ++q) {
      const auto [low, high] = std::minmax(table[from * readings.size() + q], table[to * readings.size() + q]);
      const double value = table[row * readings.size() + q];
      if (std::max(value - high, low - value) > allowances[q]) verdict.dependsOnOrder = true;
    }
  }
  return verdict;
}

}  // namespace orrery::runtime
