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
  Samples fine(*problem_.curves);
  Witness coarse{Samples(*problem_.curves), endTime, std::move(history_)};
  Bounds bounds(instance, whole_.settings.tolerance);
  for (std::size_t k = 0; k < count_; ++k) {
    joint_.evaluate(problem_.curves->times[k], inputsAt(coarse_, k));
    coarse.samples.addSample(instance.slots());
    joint_.evaluate(problem_.curves->times[k], inputsAt(fine_, k));
    fine.addSample(instance.slots());
    bounds.observe();
  }
  bounds.report();
  const auto terms = [&](std::span<const double>, bool) { return termSizes(); };
  const Comparison comparison(problem_, Candidate{fine, endTime, tolerance, false, {}, terms}, coarse);
  history_ = comparison.history();
  Confirmation verdict = comparison.verdict();
  if (comparison.agrees()) return verdict;
  verdict.doubt = Doubt::Sensitive;
  verdict.slot = *std::ranges::find(outputs_, verdict.slot, [&](int slot) { return joint_.part().view(slot).slot; });
  return verdict;
}

}  // namespace orrery::runtime
