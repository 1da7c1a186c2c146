#include "structure/dependence/sample.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "structure/general_point.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

constexpr std::uint64_t kModulus = 4294967291;  // The largest prime whose square fits.
constexpr double kUnitRoundoff = std::numeric_limits<double>::epsilon() / 2;
/// A term that is smaller than this share of a sum has next to no digits left in it.
constexpr double kAbsorption = 1e-14;
/// However large the errors are, a sum with more than this share of its terms left is not zero by coincidence.
constexpr double kMostLeft = 1e-9;

std::uint64_t modularPower(std::uint64_t base, std::uint64_t exponent) {
  std::uint64_t result = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % kModulus) {
    if (exponent % 2 == 1) result = result * base % kModulus;
  }
  return result;
}

/// Adds the error of one rounding. Equal results get equal errors.
Sample rounded(Sample sample) {
  std::uint64_t bits = sample.residue + 1;
  for (double& error : sample.errors) {
    bits = (bits ^ (bits >> 29U)) * 0x9E3779B97F4A7C15ULL;
    error += kUnitRoundoff * sample.value * (static_cast<double>(bits >> 40U) * 0x1p-22 - 2);
  }
  return sample;
}

/// The errors of a result with these derivatives by its operands.
std::array<double, 3> propagated(const Sample& a, double byA, const Sample& b, double byB) {
  std::array<double, 3> errors = {};
  std::ranges::transform(a.errors, b.errors, errors.begin(), [&](double x, double y) { return x * byA + y * byB; });
  return errors;
}

double errorOf(const Sample& sample) {
  return std::abs(sample.errors[0]) + std::abs(sample.errors[1]) + std::abs(sample.errors[2]);
}

}  // namespace

Sample Sample::of(double number) {
  constexpr int kDigits = std::numeric_limits<double>::digits;
  if (!std::isfinite(number)) return arbitrary(0, number);
  int exponent = 0;
  const auto digits = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(number), &exponent), kDigits));
  const std::uint64_t scale = modularPower(exponent >= kDigits ? 2 : (kModulus + 1) / 2, std::abs(exponent - kDigits));
  const Sample size = rounded({std::abs(number), std::abs(number), {}, digits % kModulus * scale % kModulus});
  return number < 0 ? -size : size;
}

Sample Sample::arbitrary(int seed, double value) {
  if (!std::isfinite(value)) value = scatter(seed);
  return rounded({value, std::abs(value), {}, static_cast<std::uint64_t>(scatter(seed) * (kModulus - 1))});
}

bool Sample::vanishes() const {
  if (residue == 0) return std::abs(value) <= 1e4 * errorOf(*this);
  return !absorbed && std::abs(value) <= kMostLeft * terms && std::abs(value) <= 8 * errorOf(*this);
}

Sample operator-(const Sample& a) {
  return {-a.value, a.terms, propagated(a, -1, a, 0), (kModulus - a.residue) % kModulus, a.absorbed};
}

Sample operator+(const Sample& a, const Sample& b) {
  const double sum = a.value + b.value;
  const auto isLost = [&](const Sample& term) {
    return std::abs(term.value) < kAbsorption * std::abs(sum) && !term.vanishes();
  };
  return rounded({sum, std::max(a.terms, b.terms), propagated(a, 1, b, 1), (a.residue + b.residue) % kModulus,
                  a.absorbed || b.absorbed || isLost(a) || isLost(b)});
}

Sample operator*(const Sample& a, const Sample& b) {
  return rounded({a.value * b.value, std::max(a.terms * std::abs(b.value), b.terms * std::abs(a.value)),
                  propagated(a, b.value, b, a.value), a.residue * b.residue % kModulus, a.absorbed || b.absorbed});
}

Sample reciprocal(const Sample& a) {
  // What absorption has wiped out is taken to be as large as it could be.
  const double inverse = 1 / (a.value != 0 ? a.value : kUnitRoundoff * a.terms);
  return rounded({inverse, std::abs(inverse), propagated(a, -inverse * inverse, a, 0),
                  modularPower(a.residue, kModulus - 2), a.absorbed});
}

std::span<const NodeId> Sampler::inputsOf(NodeId id) const {
  if (const NodeId* definition = definitions_.find(id)) return {definition, 1};
  const Op op = graph_.op(id);
  const bool followed = (op >= Op::Negate && op <= Op::Power) || op == Op::Sin || op == Op::Cos;
  return followed ? graph_.operands(id) : std::span<const NodeId>();
}

/// A root of what varies may hide a kink, as in `x - sqrt(x^2)`, so only whole powers are followed.
Sample Sampler::function(NodeId id) const {
  const std::span<const NodeId> inputs = inputsOf(id);
  const bool isPower = graph_.op(id) == Op::Power;
  const double exponent = isPower && graph_.isConstant(inputs[1]) ? graph_.value(inputs[1]) : 0;
  if (exponent == 2 || exponent == 3 || exponent == 4) {
    Sample power = samples_.at(inputs[0]);
    for (int k = 1; k < exponent; ++k) power = power * samples_.at(inputs[0]);
    return power;
  }
  if (isInvariant(graph_, id)) return Sample::arbitrary(id.index, analysis_.system.valueOf(id).value_or(std::nan("")));
  if (inputs.empty() || isPower) return Sample::arbitrary(id.index, std::nan(""));
  const Sample& angle = samples_.at(inputs[0]);
  Sample result = Sample::arbitrary(id.index, symbolic::apply(graph_.op(id), angle.value));
  result.errors = propagated(result, 1, angle, 1);
  result.absorbed = angle.absorbed;
  return result;
}

Sample Sampler::compute(NodeId id) const {
  const std::span<const NodeId> inputs = inputsOf(id);
  const auto input = [&](int k) { return samples_.at(inputs[k]); };
  if (definitions_.contains(id)) return input(0);
  switch (graph_.op(id)) {
    case Op::Constant: return Sample::of(graph_.value(id));
    case Op::Negate: return -input(0);
    case Op::Add: return input(0) + input(1);
    case Op::Subtract: return input(0) + -input(1);
    case Op::Multiply: return input(0) * input(1);
    case Op::Divide: return input(0) * reciprocal(input(1));
    default: return function(id);
  }
}

Sample Sampler::operator()(NodeId root) {
  std::vector<NodeId>& stack = samples_.stack();
  for (stack.push_back(root); !stack.empty();) {
    const NodeId id = stack.back();
    if (!samples_.contains(id)) {
      for (const NodeId input : inputsOf(id)) {
        if (!samples_.contains(input)) stack.push_back(input);
      }
      if (stack.back() != id) continue;
      const Sample sample = compute(id);
      samples_.set(id,
                   std::isfinite(sample.value + errorOf(sample)) ? sample : Sample::arbitrary(id.index, std::nan("")));
    }
    stack.pop_back();
  }
  return samples_.at(root);
}

std::vector<NodeId> Sampler::parametersOf(std::span<const NodeId> roots) const {
  std::vector<NodeId> invariants;
  symbolic::NodeTable seen(graph_);
  for (std::vector<NodeId> stack(roots.begin(), roots.end()); !stack.empty();) {
    const NodeId id = stack.back();
    stack.pop_back();
    if (!seen.insert(id)) continue;
    if (isInvariant(graph_, id)) {
      invariants.push_back(id);
    } else {
      std::ranges::copy(inputsOf(id), std::back_inserter(stack));
    }
  }
  std::vector<NodeId> parameters = symbolic::reachable(graph_, invariants);
  std::erase_if(parameters, [&](NodeId id) { return graph_.op(id) != Op::Variable; });
  return parameters;
}

}  // namespace orrery::structure
