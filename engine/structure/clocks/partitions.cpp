#include "structure/clocks/partitions.h"

#include <fmt/core.h>

#include <numeric>

#include "base/disjoint_sets.h"
#include "structure/singularity.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// Union-find over the variables, the equations and each use of a clock operator.
class Partitioner {
 public:
  explicit Partitioner(const Analysis& analysis)
      : analysis_(analysis), graph_(analysis.graph), sets_(analysis.variableCount()), continuous_(sets_.add()) {}

  Partitions run() {
    for (const Equation& equation : analysis_.model.equations) {
      result_.ofEquation.push_back(place(equation.origin, {equation.left, equation.right, equation.tick}));
    }
    for (const Action& action : analysis_.actions) {
      result_.ofAction.push_back(place(action.origin, {action.guard, action.value, action.message, action.clock}));
    }
    for (const VariableId variable : analysis_.variables()) result_.ofVariable.push_back(variable.index);
    number();
    for (const Mark& mark : marks_) apply(mark);
    return std::move(result_);
  }

 private:
  /// An operator that tells something about the partition of `member`.
  struct Mark {
    int member;
    NodeId node;
    flat::Origin origin;
  };

  int place(const flat::Origin& origin, std::initializer_list<NodeId> roots) {
    origin_ = origin;
    const int member = sets_.add();
    for (const NodeId root : roots) {
      if (root) pending_.emplace_back(root, member);
    }
    while (!pending_.empty()) {
      const auto [root, owner] = pending_.back();
      pending_.pop_back();
      walk(root, owner);
    }
    return member;
  }

  void walk(NodeId root, int owner) {
    symbolic::visit(graph_, {&root, 1}, [&](NodeId id) {
      const Op op = graph_.op(id);
      if (symbolic::isClockOperator(op)) {
        sets_.join(owner, enter(id));
        return false;
      }
      if (op == Op::Variable && !isInvariant(graph_, id)) sets_.join(owner, analysis_.variableOf(id).index);
      if (op == Op::Previous || op == Op::Der) {
        marks_.push_back({owner, id, origin_});
      }
      return true;
    });
  }

  int enter(NodeId id) {
    if (result_.ofOperator.contains(id)) return result_.ofOperator[id];
    const int own = result_.ofOperator[id] = sets_.add();
    const Op op = graph_.op(id);
    const std::span<const NodeId> operands = graph_.operands(id);
    int first = own;
    if (op == Op::ClockedSample || op == Op::EventClock) first = continuous_;
    if (op >= Op::Hold && op <= Op::NoClock) first = result_.ofOperand[id] = sets_.add();
    if (op == Op::Hold) {
      sets_.join(own, continuous_);
    } else if (op > Op::Hold && op <= Op::NoClock) {
      result_.conversions.push_back({id, first, own});
    }
    if (op != Op::Hold) marks_.push_back({own, id, origin_});
    if (op >= Op::Hold && op <= Op::NoClock && !isInvariant(graph_, operands[0]))
      marks_.push_back({first, id, origin_});
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (operands[k]) pending_.emplace_back(operands[k], k == 0 ? first : own);
    }
    return own;
  }

  int partitionOf(int member) {
    const auto [entry, isNew] = numbers_.try_emplace(sets_.find(member), static_cast<int>(result_.all.size()));
    if (isNew) result_.all.emplace_back();
    return entry->second;
  }

  void number() {
    for (const std::span<int> list :
         {std::span(result_.ofEquation), std::span(result_.ofVariable), std::span(result_.ofAction)}) {
      for (int& member : list) member = partitionOf(member);
    }
    for (auto* map : {&result_.ofOperator, &result_.ofOperand}) {
      for (auto& [node, member] : *map) member = partitionOf(member);
    }
    for (Conversion& conversion : result_.conversions) {
      conversion.from = partitionOf(conversion.from);
      conversion.to = partitionOf(conversion.to);
    }
  }

  void apply(const Mark& mark) {
    Partition& partition = result_.all[partitionOf(mark.member)];
    const Op op = graph_.op(mark.node);
    if (op == Op::Der) partition.hasDerivatives = true;
    if (op == Op::Der) return;
    if (sets_.find(mark.member) == sets_.find(continuous_)) {
      fail("clock-mixed", placeOf(analysis_, mark.origin),
           fmt::format("{} is clocked, but is tied to continuous-time variables; pass values in with sample() and out "
                       "with hold()",
                       analysis_.system.print(mark.node)));
    }
    if (!partition.clocked) partition.origin = mark.origin;
    partition.clocked = true;
    if (op >= Op::RationalClock && op <= Op::EventClock) partition.constructors.push_back(mark.node);
    if (op == Op::SolverClock) {
      const NodeId method = graph_.operand(mark.node, 1);
      if (graph_.op(method) != Op::String) unsupported(mark.origin.range, "a solver method that is not a constant");
      if (!graph_.text(method).empty()) partition.method = graph_.text(method);
    }
  }

  const Analysis& analysis_;
  const Graph& graph_;
  DisjointSets sets_;
  int continuous_;
  flat::Origin origin_;
  std::vector<std::pair<NodeId, int>> pending_;
  std::vector<Mark> marks_;
  std::unordered_map<int, int> numbers_;
  Partitions result_;
};

}  // namespace

Ratio::Ratio(std::int64_t top, std::int64_t bottom) {
  const std::int64_t common = std::gcd(top, bottom) * (bottom < 0 ? -1 : 1);
  numerator = top / common;
  denominator = bottom / common;
}

Ratio Ratio::operator+(Ratio other) const {
  const std::int64_t common = std::lcm(denominator, other.denominator);
  return {(numerator * (common / denominator)) + (other.numerator * (common / other.denominator)), common};
}

Ratio Ratio::operator*(Ratio other) const {
  const Ratio a(numerator, other.denominator);
  const Ratio b(other.numerator, denominator);
  return {a.numerator * b.numerator, a.denominator * b.denominator};
}

Partitions findPartitions(const Analysis& analysis) { return Partitioner(analysis).run(); }

}  // namespace orrery::structure
