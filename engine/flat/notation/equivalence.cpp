#include "flat/notation/equivalence.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "symbolic/walk.h"

namespace orrery::flat {
namespace {

constexpr int kTrialPoints = 600;
constexpr int kFewestTrialPoints = 20;
/// Of one operation, with room for constants that were folded.
constexpr double kRoundingError = 1e-13;

/// Uniform in [0, 1), by SplitMix64, so that every platform tries the same points.
double nextUniform(std::uint64_t& state) {
  std::uint64_t z = state += 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
  return static_cast<double>((z ^ (z >> 31U)) >> 11U) * 0x1p-53;
}

}  // namespace

bool Equivalence::canCompare(const symbolic::Graph& graph, NodeId root) {
  using symbolic::Op;
  return std::ranges::all_of(symbolic::reachable(graph, std::array{root}), [&](NodeId node) {
    const Op op = graph.op(node);
    return op == Op::Constant || op == Op::If || isSymbol(op) || isArithmetic(op);
  });
}

void Equivalence::compute(const std::vector<NodeId>& nodes, int point, const std::vector<double>& scales,
                          std::vector<Number>& numbers) const {
  using symbolic::Op;
  std::uint64_t random = static_cast<std::uint64_t>(point) << 32U;
  for (const NodeId node : nodes) {
    const Op op = graph_.op(node);
    const auto operands = graph_.operands(node);
    Number& own = numbers[node.index];
    if (op == Op::Constant) {
      own.value = graph_.value(node);
      own.error = own.value == std::round(own.value) ? 0 : kRoundingError * std::abs(own.value);
    } else if (graph_.type(node) == symbolic::Scalar::Boolean && isSymbol(op)) {
      own = {std::round(nextUniform(random)), 0};
    } else if (isSymbol(op)) {
      double size = 0.2 + 2.3 * nextUniform(random);
      if (!scales.empty() && nextUniform(random) < 0.6) {
        const double scale = scales[static_cast<std::size_t>(nextUniform(random) * static_cast<double>(scales.size()))];
        // Now and then close beside it, where a condition may hold only briefly.
        size = scale * (nextUniform(random) < 0.5 ? size : 1 + (size - 1.35) * std::pow(1e-6, nextUniform(random)) / 2);
      }
      const double present = present_(node);
      const bool negative = present < 0 || (!(present > 0) && nextUniform(random) < 0.5);
      own = {negative ? -size : size, 0};
      if (graph_.type(node) == symbolic::Scalar::Integer) own.value = std::round(2 * own.value);
    } else if (op == Op::If) {
      own = numbers[operands[numbers[operands[0].index].value != 0 ? 1 : 2].index];
    } else {
      const Number a = numbers[operands[0].index];
      const Number b = operands.size() > 1 ? numbers[operands[1].index] : Number();
      const double value = symbolic::apply(op, a.value, b.value);
      own = {value, 0};
      if (graph_.type(node) == symbolic::Scalar::Boolean) continue;
      // A small result may have underflowed.
      if (graph_.type(node) == symbolic::Scalar::Real) own.error = kRoundingError * std::abs(value) + 1e-300;
      own.error += std::abs(symbolic::apply(op, a.value + a.error, b.value) - value) +
                   std::abs(symbolic::apply(op, a.value, b.value + b.error) - value);
    }
  }
}

Equivalence::Outcome Equivalence::compare(NodeId expected, NodeId given, NodeId slack) const {
  using symbolic::Op;
  if (expected == given) return Outcome::Equal;
  const std::vector<NodeId> nodes = symbolic::reachable(graph_, std::array{expected, given, slack});
  std::vector<double> scales = {0.01, 10, 1000};
  for (const NodeId node : nodes) {
    const Op op = graph_.op(node);
    const double size = std::abs(op == Op::Constant ? graph_.value(node) : isSymbol(op) ? present_(node) : 0);
    if (size > 0 && size != 1) scales.insert(scales.end(), {size, 1 / size});
  }
  std::vector<Number> numbers(graph_.size());
  std::vector<unsigned> branches(graph_.size());  // One bit for each that was taken.
  const std::vector<double> nearOne;
  int agreeing = 0;
  for (int point = 0; point < kTrialPoints; ++point) {
    compute(nodes, point, point % 4 == 0 ? nearOne : scales, numbers);
    const Number a = numbers[expected.index];
    const Number b = numbers[given.index];
    if (!std::isfinite(a.value + a.error)) continue;
    // Far from 1, a right answer may overflow on its way.
    if (std::isnan(b.value) && point % 4 == 0) return Outcome::Different;
    if (!std::isfinite(b.value + b.error)) continue;
    // The bound is of first order, and says nothing once rounding has swamped the answer.
    if (b.error > 1e-7 * (1 + std::abs(a.value)) + 1e3 * a.error) continue;
    const double allowed = numbers[slack.index].value;
    const double excess = std::abs(a.value - b.value) - 10 * (a.error + b.error);
    if (excess > allowed) return Outcome::Different;
    if (excess > 0 && !(allowed <= 5e-3 * std::abs(a.value))) continue;
    ++agreeing;
    for (const NodeId node : nodes) {
      const Op op = graph_.op(node);
      if (op != Op::If && op != Op::Min && op != Op::Max) continue;
      const double first = numbers[graph_.operand(node, 0).index].value;
      branches[node.index] |= first == (op == Op::If ? 0 : numbers[node.index].value) ? 1U : 2U;
    }
  }
  const bool allTaken = std::ranges::all_of(branches, [](unsigned taken) { return taken == 0 || taken == 3; });
  return agreeing >= kFewestTrialPoints && allTaken ? Outcome::Equal : Outcome::Undecided;
}

std::optional<double> Equivalence::multiple(NodeId given, NodeId base, NodeId part) const {
  const std::vector<NodeId> nodes = symbolic::reachable(graph_, std::array{given, base, part});
  std::vector<Number> numbers(graph_.size());
  for (int point = 0; point < kFewestTrialPoints; ++point) {
    compute(nodes, point, {}, numbers);
    const double k = (numbers[given.index].value - numbers[base.index].value) / numbers[part.index].value;
    const double fraction = std::round(720 * k) / 720;
    if (std::isfinite(k)) return std::abs(k - fraction) < 1e-9 ? fraction : k;
  }
  return std::nullopt;
}

}  // namespace orrery::flat
