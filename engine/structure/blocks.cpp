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

/// Initialization mostly solves the same equations for the same variables as the simulation, and finds them here.
class SolvedBlocks {
 public:
  explicit SolvedBlocks(const SortedSystem& sorted)
      : equations_(sorted.equations), solutions_(sorted.simulation.empty() ? 0 : sorted.system->variables.size()) {
    for (const Block& block : sorted.simulation) {
      if (const auto* assignment = std::get_if<Assignment>(&block.work))
        solutions_[assignment->variable] = {&block, assignment->equation};
      // Any other loop is torn or differentiated in its own way at the start.
      const auto* loop = std::get_if<Loop>(&block.work);
      if (loop != nullptr && loop->linear && loop->discrete.empty() && std::ssize(loop->unknowns) <= kMostDense)
        add(block, *loop);
    }
  }

  /// The block that solves just these equations for just these variables, or null.
  const Block* find(const Equations& equations, std::span<const Pairing> pairings) const {
    const Solution solution = solutionOf(pairings.front().variable);
    if (solution.block == nullptr || solution.block->tick) return nullptr;
    const auto* loop = std::get_if<Loop>(&solution.block->work);
    if (pairings.size() != (loop != nullptr ? loop->unknowns.size() + loop->inner.size() : 1)) return nullptr;
    for (EquationId next = solution.first; const auto [equation, variable] : pairings) {
      const Equation& solved = equations_[EquationId(next.index++)];
      if (solutionOf(variable).block != solution.block || solved.left != equations[equation].left ||
          solved.right != equations[equation].right)
        return nullptr;
    }
    return solution.block;
  }

 private:
  struct Solution {
    const Block* block = nullptr;
    EquationId first;  ///< The equations of a block lie side by side.
  };

  void add(const Block& block, const Loop& loop) {
    EquationId first = equations_.nextId();
    for (const Assignment& inner : loop.inner) first = std::min(first, inner.equation);
    for (const Residual& residual : loop.residuals) first = std::min(first, residual.equation);
    for (const Assignment& inner : loop.inner) solutions_[inner.variable] = {&block, first};
    for (const VariableId unknown : loop.unknowns) solutions_[unknown] = {&block, first};
  }

  Solution solutionOf(VariableId variable) const {
    return variable < solutions_.nextId() ? solutions_[variable] : Solution();
  }

  const Equations& equations_;
  ByVariable<Solution> solutions_;
};

class Sorter {
 public:
  Sorter(Analysis& analysis, Rows& rows, const Matching& matching)
      : analysis_(analysis), rows_(rows), set_(rows.set()), matching_(matching), scan_(analysis, rows.phase()) {}

  std::vector<Block> run(Equations& listed, const SolvedBlocks& known) {
    solveFamilies();
    Incidence components;
    do {
      makeTasks();
      components = strongComponents(dependencies(), taskOf_);
    } while (expandEntangled(components));

    std::vector<Block> blocks;
    blocks.reserve(components.rowCount());
    if (listed.empty()) listed.reserve(tasks_.size() + analysis_.initial.equations.size());
    std::vector<Pairing> pairings;
    for (int k = 0; k < components.rowCount(); ++k) {
      const Task& first = tasks_[components[k].front()];
      if (first.family != kNone) {
        solved_[first.family].equation = listed.add(set_.families[first.family].equation);
        blocks.push_back({std::move(solved_[first.family])});
        continue;
      }
      pairings.clear();
      for (const int task : components[k])
        pairings.push_back({rows_.equationOf(tasks_[task].row), variableOfRow(matching_, tasks_[task].row)});
      if (const Block* block = known.find(set_.equations, pairings)) {
        blocks.push_back(*block);
        continue;
      }
      for (Pairing& pairing : pairings) pairing.equation = listed.add(set_.equations[pairing.equation]);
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
      while (!member.done() && variableOfRow(matching_, row++) == member.variables().front()) member.advance();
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
        const VariableId variable = variableOfRow(matching_, row);
        if (!variable || !rows_.equationOf(row)) continue;
        if ((analysis_.variable(variable).role == Role::FreeParameter) != parameters) continue;
        taskOf_[variable] = static_cast<int>(tasks_.size());
        tasks_.push_back({row});
      }
    }
    for (int family = 0; family < familyCount(); ++family) {
      if (rows_.isExpanded(family)) continue;
      const int first = rows_.firstRowOf(family);
      const int last = first + static_cast<int>(ir::elementCount(set_.families[family].sizes));
      for (int row = first; row < last; ++row) taskOf_[variableOfRow(matching_, row)] = static_cast<int>(tasks_.size());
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
          columns.push_back(analysis_.variableOf(occurrence.symbol).index);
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
      for (const VariableId variable : member.variables()) {
        const int other = taskOf_[variable];
        if (other == kNone || seen[other]) continue;
        seen[other] = true;
        columns.push_back(variable.index);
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
  void warnWhileOpen(const Equation& equation, VariableId variable, NodeId factor) {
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
  void writeOutProducts(Equations& equations, std::span<const Pairing> pairings) {
    if (analysis_.system.products.empty()) return;
    std::vector<NodeId*> sides;
    for (const Pairing& pairing : pairings)
      sides.insert(sides.end(), {&equations[pairing.equation].left, &equations[pairing.equation].right});
    flat::scalar::writeOutProducts(analysis_.system, sides);
  }

  void addBlock(Equations& equations, std::span<const Pairing> pairings, std::vector<Block>& blocks) {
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
      for (const VariableId unknown : loop.unknowns) {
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
  ByVariable<int> taskOf_;  ///< The task that computes it.
};

void listBlock(const Block& block, std::vector<VariableId>& targets, std::vector<NodeId>& reads) {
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

std::vector<Block> sortBlocks(Analysis& analysis, Rows& rows, const Matching& matching, SortedSystem& sorted) {
  return Sorter(analysis, rows, matching).run(sorted.equations, SolvedBlocks(sorted));
}

std::vector<VariableId> dropUnusedDerivatives(const Analysis& analysis, std::vector<NodeId> roots,
                                              std::vector<Block>& blocks) {
  if (std::ranges::none_of(analysis.traits, &Traits::introduced)) return {};
  const Graph& graph = analysis.graph;
  ByVariable<bool> used(analysis.traits.size());
  for (const VariableId index : analysis.variables()) {
    const Traits& traits = analysis.traits[index];
    if (traits.status == Status::State) used[traits.derivative] = true;
    if (traits.introduced) continue;
    used[index] = true;
    if (traits.alias) roots.push_back(traits.alias);
  }
  symbolic::NodeTable seen(graph);
  const auto markRoots = [&] {
    while (!roots.empty()) {
      const NodeId id = roots.back();
      roots.pop_back();
      if (isInvariant(graph, id) || !seen.insert(id)) continue;
      if (graph.op(id) == Op::Variable) used[analysis.variableOf(id)] = true;
      for (const NodeId operand : graph.operands(id)) roots.push_back(operand);
    }
  };
  // A delay or a `pre` can read what a later block computes, so one sweep may not do.
  std::vector<bool> live(blocks.size());
  std::vector<VariableId> dropped;
  std::vector<VariableId> targets;
  for (bool changed = true; std::exchange(changed, false);) {
    dropped.clear();
    for (std::size_t k = blocks.size(); k-- > 0;) {
      markRoots();
      if (live[k]) continue;
      targets.clear();
      listBlock(blocks[k], targets, roots);
      live[k] = targets.empty() || std::ranges::any_of(targets, [&](VariableId target) { return used[target]; });
      changed = changed || live[k];
      if (live[k]) continue;
      roots.clear();
      dropped.insert(dropped.end(), targets.begin(), targets.end());
    }
  }
  std::erase_if(blocks, [&](const Block& block) { return !live[&block - blocks.data()]; });
  return dropped;
}

}  // namespace orrery::structure
