#include "structure/blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "flat/scalar/matrices.h"
#include "structure/graph/components.h"
#include "structure/loops.h"
#include "structure/solve.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

class Sorter {
 public:
  Sorter(Analysis& analysis, Rows& rows, const Matching& matching)
      : analysis_(analysis), rows_(rows), set_(rows.set()), matching_(matching), scan_(analysis, rows.phase()) {}

  std::vector<Block> run(std::vector<Equation>& listed) {
    solveFamilies();
    Incidence components;
    do {
      makeTasks();
      components = strongComponents(dependencies(), taskOf_);
    } while (expandEntangled(components));

    std::vector<Block> blocks;
    std::vector<Pairing> pairings;
    for (int k = 0; k < components.rowCount(); ++k) {
      const Task& first = tasks_[components[k].front()];
      if (first.family != kNone) {
        solved_[first.family].equation = static_cast<int>(listed.size());
        listed.push_back(set_.families[first.family].equation);
        blocks.push_back({std::move(solved_[first.family])});
        continue;
      }
      pairings.clear();
      for (const int task : components[k]) {
        pairings.push_back({static_cast<int>(listed.size()), matching_.columnOf(tasks_[task].row)});
        listed.push_back(set_.equations[rows_.equationOf(tasks_[task].row)]);
      }
      addBlock(listed, pairings, blocks);
    }
    return blocks;
  }

 private:
  /// One scalar equation, or one whole family.
  struct Task {
    int row = kNone;
    int family = kNone;
    bool needsItself = false;
  };

  int familyCount() const { return static_cast<int>(set_.families.size()); }

  void solveFamilies() {
    solved_.resize(set_.families.size());
    for (int family = 0; family < familyCount(); ++family) {
      if (rows_.isExpanded(family)) continue;
      const Family& f = set_.families[family];
      const NodeId target = commonTarget(family);
      solved_[family] = {target, target ? solveFor(analysis_, f.equation, target, Relations::Live) : NodeId(), f.sizes};
      if (!solved_[family].value) rows_.expand(family);
    }
  }

  /// The Element that every member is matched to, if there is one.
  NodeId commonTarget(int family) {
    const Family& f = set_.families[family];
    for (const Occurrence& occurrence : scan_(f.equation)) {
      if (analysis_.graph.op(occurrence.symbol) != Op::Element) continue;
      MemberCursor member(analysis_.graph, f, {&occurrence.symbol, 1});
      int row = rows_.firstRowOf(family);
      while (!member.done() && matching_.columnOf(row++) == member.variables().front()) member.advance();
      if (member.done()) return occurrence.symbol;
    }
    return {};
  }

  void makeTasks() {
    tasks_.clear();
    taskOf_.assign(rows_.incidence().columnCount(), kNone);
    // Free parameters go first where they can, since start values may depend on them.
    for (const bool parameters : {true, false}) {
      for (int row = 0; row < rows_.count(); ++row) {
        const int variable = matching_.columnOf(row);
        if (variable == kNone || rows_.equationOf(row) == kNone) continue;
        if ((analysis_.variable(variable).role == Role::FreeParameter) != parameters) continue;
        taskOf_[variable] = static_cast<int>(tasks_.size());
        tasks_.push_back({row});
      }
    }
    for (int family = 0; family < familyCount(); ++family) {
      if (rows_.isExpanded(family)) continue;
      const int first = rows_.firstRowOf(family);
      const int last = first + static_cast<int>(ir::elementCount(set_.families[family].sizes));
      for (int row = first; row < last; ++row) taskOf_[matching_.columnOf(row)] = static_cast<int>(tasks_.size());
      tasks_.push_back({kNone, family});
    }
  }

  Incidence dependencies() {
    Incidence needs(static_cast<int>(taskOf_.size()));
    std::vector<int> columns;
    for (int task = 0; task < static_cast<int>(tasks_.size()); ++task) {
      columns.clear();
      if (tasks_[task].family != kNone) {
        familyNeeds(task, columns);
      } else {
        for (const Occurrence& occurrence : scan_(set_.equations[rows_.equationOf(tasks_[task].row)])) {
          columns.push_back(analysis_.indexOf(occurrence.symbol));
        }
      }
      needs.addRow(columns);
    }
    return needs;
  }

  /// One variable for each task that the family needs.
  void familyNeeds(int task, std::vector<int>& columns) {
    const int family = tasks_[task].family;
    std::vector<NodeId> symbols;
    for (const Occurrence& occurrence : scan_(set_.families[family].equation)) {
      if (occurrence.symbol != solved_[family].target) symbols.push_back(occurrence.symbol);
    }
    std::vector<bool> seen(tasks_.size());
    for (MemberCursor member(analysis_.graph, set_.families[family], symbols); !member.done(); member.advance()) {
      for (const int variable : member.variables()) {
        const int other = taskOf_[variable];
        if (other == kNone || seen[other]) continue;
        seen[other] = true;
        columns.push_back(variable);
      }
    }
    tasks_[task].needsItself = seen[task];
  }

  bool expandEntangled(const Incidence& components) {
    bool any = false;
    for (int k = 0; k < components.rowCount(); ++k) {
      for (const int index : components[k]) {
        const Task& task = tasks_[index];
        if (task.family == kNone || (components[k].size() == 1 && !task.needsItself)) continue;
        rows_.expand(task.family);
        any = true;
      }
    }
    return any;
  }

  /// While its factor is zero, any value fits and `solveFor` gives zero. Libraries count on that; a modeller is told.
  void warnWhileOpen(const Equation& equation, int variable, NodeId factor) {
    Graph& graph = analysis_.graph;
    if (!isUserText(equation.origin.range) || equation.tick || isInvariant(graph, factor) ||
        otherSide(equation, analysis_.node(variable)))
      return;
    analysis_.actions.push_back(
        {.origin = equation.origin,
         .value = graph.apply(Op::NotEqual, factor, Graph::kZero),
         .message = graph.string(fmt::format("this equation leaves '{}' open while its factor is zero, so 0 is taken",
                                             analysis_.system.name(variable))),
         .warning = true});
  }

  /// Such an equation is solved as a loop, which tells the runtime when it is singular.
  bool switchesOff(NodeId factor) const {
    const Graph& graph = analysis_.graph;
    if (!factor || graph.variability(factor) != ir::Variability::Discrete) return false;
    bool found = false;
    symbolic::visit(graph, {&factor, 1}, [&](NodeId id) {
      found = found || (graph.op(id) == Op::If && std::ranges::count(graph.operands(id), Graph::kZero) > 0);
      return graph.type(id) != ir::Scalar::Boolean;
    });
    return found && !symbolic::contains(graph, factor, Graph::kInitial);
  }

  /// A loop must see the coefficients.
  void writeOutProducts(std::span<Equation> equations, std::span<const Pairing> pairings) {
    if (analysis_.system.products.empty()) return;
    std::vector<NodeId*> sides;
    for (const Pairing& pairing : pairings)
      sides.insert(sides.end(), {&equations[pairing.equation].left, &equations[pairing.equation].right});
    flat::scalar::writeOutProducts(analysis_.system, sides);
  }

  void addBlock(std::span<Equation> equations, std::span<const Pairing> pairings, std::vector<Block>& blocks) {
    const auto [first, variable] = pairings.front();
    const NodeId tick = equations[first].tick;
    for (const Pairing& pairing : pairings) {
      if (equations[pairing.equation].tick == tick) continue;
      fail("clock-loop", equations[first].origin.range,
           "this equation is in an algebraic loop with one on another clock; break the loop with previous()",
           {{equations[pairing.equation].origin.range, "the other equation"}});
    }
    if (pairings.size() == 1) {
      NodeId factor;
      const NodeId value = solveFor(analysis_, equations[first], analysis_.node(variable), Relations::Live, &factor);
      if (value && !switchesOff(factor)) {
        if (factor && rows_.phase() == Phase::Simulation) warnWhileOpen(equations[first], variable, factor);
        blocks.push_back({Assignment{variable, value, first}, tick});
        return;
      }
    }
    writeOutProducts(equations, pairings);
    Loop loop = buildLoop(analysis_, scan_, equations, pairings);
    if (rows_.phase() == Phase::Initialization && !loop.linear) {
      for (const int unknown : loop.unknowns) {
        const NodeId start = analysis_.startOf(unknown);
        if (hasFreeParameter(analysis_, start)) blocks.push_back({Assignment{unknown, start, first}});
      }
    }
    blocks.push_back({std::move(loop), tick});
  }

  Analysis& analysis_;
  Rows& rows_;
  EquationSet& set_;
  const Matching& matching_;
  Scanner scan_;
  std::vector<FamilyAssignment> solved_;  ///< For each family.
  std::vector<Task> tasks_;
  std::vector<int> taskOf_;  ///< For each variable, the task that computes it.
};

void listBlock(const Block& block, std::vector<int>& targets, std::vector<NodeId>& reads) {
  const auto list = [&](const Assignment& assignment) {
    targets.push_back(assignment.variable);
    reads.push_back(assignment.value);
  };
  if (const auto* assignment = std::get_if<Assignment>(&block.work)) {
    list(*assignment);
  } else if (const auto* loop = std::get_if<Loop>(&block.work)) {
    targets = loop->unknowns;
    for (const Assignment& inner : loop->inner) list(inner);
    for (const Assignment& discrete : loop->discrete) list(discrete);
    for (const Residual& residual : loop->residuals) reads.push_back(residual.value);
  } else {
    reads.push_back(std::get<FamilyAssignment>(block.work).value);
  }
}

}  // namespace

std::vector<Block> sortBlocks(Analysis& analysis, Rows& rows, const Matching& matching, std::vector<Equation>& listed) {
  return Sorter(analysis, rows, matching).run(listed);
}

std::vector<int> dropUnusedDerivatives(const Analysis& analysis, std::vector<NodeId> roots,
                                       std::vector<Block>& blocks) {
  if (std::ranges::none_of(analysis.traits, &Traits::introduced)) return {};
  const Graph& graph = analysis.graph;
  std::vector<bool> used(analysis.traits.size());
  for (int index = 0; index < analysis.variableCount(); ++index) {
    const Traits& traits = analysis.traits[index];
    if (traits.status == Status::State) used[traits.derivative] = true;
    if (traits.introduced) continue;
    used[index] = true;
    if (traits.alias) roots.push_back(traits.alias);
  }
  std::vector<bool> seen(graph.size());
  const auto markRoots = [&] {
    while (!roots.empty()) {
      const NodeId id = roots.back();
      roots.pop_back();
      if (seen[id.index]) continue;
      seen[id.index] = true;
      if (graph.op(id) == Op::Variable) used[analysis.indexOf(id)] = true;
      for (const NodeId operand : graph.operands(id)) roots.push_back(operand);
    }
  };
  // A delay or a `pre` can read what a later block computes, so one sweep may not do.
  std::vector<bool> live(blocks.size());
  std::vector<int> dropped;
  for (bool changed = true; std::exchange(changed, false);) {
    dropped.clear();
    for (std::size_t k = blocks.size(); k-- > 0;) {
      markRoots();
      if (live[k]) continue;
      std::vector<int> targets;
      listBlock(blocks[k], targets, roots);
      live[k] = targets.empty() || std::ranges::any_of(targets, [&](int target) { return used[target]; });
      changed = changed || live[k];
      if (live[k]) continue;
      roots.clear();
      dropped.insert(dropped.end(), targets.begin(), targets.end());
    }
  }
  std::vector<Block> kept;
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    if (live[k]) kept.push_back(std::move(blocks[k]));
  }
  blocks = std::move(kept);
  return dropped;
}

}  // namespace orrery::structure
