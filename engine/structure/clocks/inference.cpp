#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/disjoint_sets.h"
#include "structure/clocks/partitions.h"
#include "structure/singularity.h"

namespace orrery::structure {
namespace {

/// Keeps products of periods and shifts well within 64 bits.
constexpr double kLargestFactor = 2e9;

/// The simplest fraction within rounding of x, by continued fractions; zero if there is none.
Ratio nearestRatio(double x) {
  std::pair<double, double> older = {0, 1};
  std::pair<double, double> newer = {1, 0};
  for (double rest = x; std::max(newer.first, newer.second) < kLargestFactor; rest = 1 / (rest - std::floor(rest))) {
    const double whole = std::floor(rest);
    older = std::exchange(newer, {(whole * newer.first) + older.first, (whole * newer.second) + older.second});
    if (std::abs((newer.first / newer.second) - x) <= 1e-12 * x && newer.first < kLargestFactor) {
      return {static_cast<std::int64_t>(newer.first), static_cast<std::int64_t>(newer.second)};
    }
  }
  return 0;
}

class Inference {
 public:
  Inference(Analysis& analysis, Partitions& partitions)
      : analysis_(analysis), graph_(analysis.graph), all_(partitions.all), conversions_(partitions.conversions) {}

  void run() {
    DisjointSets related(all_.size());
    for (const Conversion& conversion : conversions_) related.join(conversion.from, conversion.to);
    std::unordered_map<int, NodeId> bases;
    for (int k = 0; k < static_cast<int>(all_.size()); ++k) {
      for (const NodeId constructor : all_[k].constructors) {
        const NodeId base = bases.try_emplace(related.find(k), constructor).first->second;
        settle(k, base, ratioOf(constructor, base, all_[k]), 0);
      }
    }
    while (std::ranges::count_if(conversions_, [&](const Conversion& c) { return propagate(c); }) > 0) {
    }
    for (const Partition& partition : all_) {
      if (!partition.clocked) continue;
      if (!partition.base) reject(partition, "no clock can be inferred for this equation");
      if (partition.shift.numerator < 0) reject(partition, "this clock would tick before the clock that it comes from");
    }
    inferMethods(related);
  }

 private:
  [[noreturn]] void reject(const Partition& partition, const std::string& message) const {
    fail("clock", placeOf(analysis_, partition.origin), message);
  }

  /// A parameter that shapes the clocks cannot be tuned without compiling again.
  double structural(NodeId id, const Partition& partition) const {
    const std::optional<double> value = analysis_.system.valueOf(id);
    if (!value) reject(partition, fmt::format("{} must be known before the run", analysis_.system.print(id)));
    if (!graph_.isConstant(id)) {
      analysis_.system.assumptions.push_back(graph_.apply(Op::Equal, id, graph_.constant(*value)));
    }
    return *value;
  }

  std::int64_t count(NodeId id, int least, const Partition& partition) const {
    const double value = structural(id, partition);
    if (value < least || value > kLargestFactor)
      reject(partition, fmt::format("a clock factor of {} is out of range", value));
    return static_cast<std::int64_t>(value);
  }

  NodeId intervalOf(NodeId constructor) const {
    const std::span<const NodeId> operands = graph_.operands(constructor);
    return graph_.op(constructor) == Op::RealClock ? operands[0] : graph_.divide(operands[0], operands[1]);
  }

  Ratio ratioOf(NodeId constructor, NodeId base, const Partition& partition) const {
    const bool periodic = isPeriodic(graph_, constructor);
    if (periodic && analysis_.system.valueOf(intervalOf(constructor)).value_or(1) <= 0) {
      reject(partition, "the interval of a clock must be positive");
    }
    if (graph_.op(constructor) == graph_.op(base) &&
        std::ranges::equal(graph_.operands(constructor), graph_.operands(base))) {
      return 1;
    }
    const Ratio ratio =
        periodic && isPeriodic(graph_, base)
            ? nearestRatio(structural(graph_.divide(intervalOf(constructor), intervalOf(base)), partition))
            : 0;
    if (ratio == 0) reject(partition, "this equation ties together two clocks that are not in step");
    return ratio;
  }

  /// Returns whether this is news.
  bool settle(int index, NodeId base, Ratio period, Ratio shift) {
    Partition& partition = all_[index];
    if (partition.base) {
      if (partition.period == period && partition.shift == shift) return false;
      reject(partition, "this equation is on two different clocks; convert with subSample, superSample or shiftSample");
    }
    if (static_cast<double>(std::max({period.numerator, period.denominator, shift.numerator, shift.denominator})) >
        kLargestFactor) {
      reject(partition, "the factors between these clocks are past the limit");
    }
    partition.clocked = true;
    partition.base = base;
    partition.period = period;
    partition.shift = shift;
    return true;
  }

  bool propagate(const Conversion& conversion) {
    const Partition& from = all_[conversion.from];
    const Partition& to = all_[conversion.to];
    const Op op = graph_.op(conversion.node);
    if (op == Op::NoClock || (!from.base && !to.base)) return false;
    const std::span<const NodeId> operands = graph_.operands(conversion.node);
    Ratio factor = 1;
    Ratio delay = 0;  // In periods.
    if (op == Op::SubSample || op == Op::SuperSample) {
      const std::int64_t given = count(operands[1], 0, to);
      if (given == 0) {
        if (from.base && to.base) checkInferred(op == Op::SubSample ? to : from, op == Op::SubSample ? from : to);
        return false;
      }
      factor = op == Op::SubSample ? Ratio(given) : Ratio(1, given);
    } else {
      delay = Ratio(count(operands[1], 0, to) * (op == Op::BackSample ? -1 : 1), count(operands[2], 1, to));
    }
    if (from.base) return settle(conversion.to, from.base, from.period * factor, from.shift + (delay * from.period));
    return settle(conversion.from, to.base, to.period / factor, to.shift - (delay * to.period));
  }

  void checkInferred(const Partition& slow, const Partition& fast) const {
    if ((slow.period / fast.period).denominator != 1) reject(slow, "no whole factor leads from one clock to the other");
  }

  /// A partition without a solver method takes the one that the clocks related to it agree on.
  void inferMethods(DisjointSets& related) {
    for (int k = 0; k < static_cast<int>(all_.size()); ++k) {
      Partition& partition = all_[k];
      if (!partition.clocked || !partition.hasDerivatives) continue;
      const bool own = !partition.method.empty();
      for (int other = 0; other < static_cast<int>(all_.size()) && !own; ++other) {
        if (related.find(other) != related.find(k) || all_[other].method.empty()) continue;
        if (!partition.method.empty() && partition.method != all_[other].method) {
          reject(partition, "the clocks related to this one have different solver methods, so it needs its own");
        }
        partition.method = all_[other].method;
      }
      if (partition.method.empty()) {
        reject(partition,
               "this clocked equation is tied to a derivative; pass values out with hold(), or give the clock a "
               "solverMethod");
      }
    }
  }

  Analysis& analysis_;
  Graph& graph_;
  std::vector<Partition>& all_;
  const std::vector<Conversion>& conversions_;
};

}  // namespace

void inferClocks(Analysis& analysis, Partitions& partitions) { Inference(analysis, partitions).run(); }

bool isPeriodic(const Graph& graph, NodeId constructor) {
  return graph.op(constructor) != Op::EventClock && isInvariant(graph, graph.operand(constructor, 0));
}

}  // namespace orrery::structure
