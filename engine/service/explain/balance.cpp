#include "service/explain/balance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "codegen/system/program.h"
#include "service/explain/formulas.h"
#include "service/explain/modes.h"
#include "service/explain/row_values.h"
#include "service/json_list.h"
#include "symbolic/derivative.h"
#include "symbolic/latex.h"
#include "symbolic/walk.h"

namespace orrery::service {
namespace {

using symbolic::NodeId;
using symbolic::Op;

/// Of the constraints, and of the balances, of one jump.
constexpr std::size_t kListedPerJump = 100;
constexpr std::int64_t kLargestExpandedFamily = 10000;

/// One side of an equation, integrated.
struct IntegratedSide {
  std::string text;
  std::string latex;
  std::vector<std::array<double, 2>> terms;  ///< A factor, and the change or strength that it multiplies.
  bool stores = false;
};

bool addsUp(const IntegratedSide& left, const IntegratedSide& right) {
  double difference = 0;
  double size = 0;
  for (const IntegratedSide* side : {&left, &right}) {
    for (const auto& [factor, amount] : side->terms) {
      difference += side == &left ? factor * amount : -factor * amount;
      size += std::abs(factor * amount);
    }
  }
  return std::abs(difference) <= 1e-4 * size;
}

class BalanceWriter {
 public:
  BalanceWriter(Run& run, double time, const runtime::Jump& jump)
      : mode_(equationsIn(run, jump.model->variant.positions)),
        system_(*mode_.owner.system),
        graph_(*system_.graph),
        writer_(mode_.owner),
        after_(run, system_, listSides()) {
    const int count = run.model().compilation().sorted->commonCount;
    const auto symbolOf = [&](int key) {
      NodeId symbol = system_.node(VariableId(key % count));
      for (int order = key / count; order > 0; --order) symbol = graph_.der(symbol);
      return symbol;
    };
    for (const runtime::Jump::Impulse& impulse : jump.impulses) {
      if (impulse.key < std::min<int>(count, static_cast<int>(system_.variables.size())))
        amounts_[symbolOf(impulse.key)] = impulse.strength;
    }
    for (const runtime::Jump::Change& change : jump.changes) {
      if (change.key % count >= std::ssize(system_.variables)) continue;
      amounts_[graph_.der(symbolOf(change.key))] = change.after - change.before;
    }
    const std::span<const double> times = run.times();
    const auto row = std::max<std::ptrdiff_t>(std::ranges::upper_bound(times, time) - times.begin() - 1, 0);
    after_.read(row, row);
  }

  /// Those in which something stored changes come first.
  Json run() {
    std::array<std::vector<Json>, 2> lists;
    for (const structure::Equation& equation : mode_.equations) {
      if (equation.assigns) continue;
      // A coefficient that steps, as a gear's ratio does, has its new value all through the impulse. Where those
      // values do not add up, a factor changes during the jump, as in C(v)*der(v), and must stay under the integral.
      std::optional<IntegratedSide> left = integrate(equation.left, true);
      std::optional<IntegratedSide> right = integrate(equation.right, true);
      if (left && right && !addsUp(*left, *right)) {
        left = integrate(equation.left, false);
        right = integrate(equation.right, false);
      }
      if (!left || !right || (left->terms.empty() && right->terms.empty())) continue;
      const bool stores = left->stores || right->stores;
      std::vector<Json>& list = lists.at(stores ? 0 : 1);
      if (list.size() == kListedPerJump) continue;
      Json& json = list.emplace_back(Json::object());
      json["equation"] = toJson(writer_.write(equation));
      json["integrated"] = {{"text", left->text + " = " + right->text}, {"latex", left->latex + " = " + right->latex}};
      json["stores"] = stores;
      if (addsUp(*left, *right)) json["numbers"] = {{"left", left->terms}, {"right", right->terms}};
    }
    lists[0].insert(lists[0].end(), lists[1].begin(), lists[1].end());
    return lists[0];
  }

 private:
  /// It adds the members of families to the equations.
  std::vector<NodeId> listSides() {
    std::vector<flat::scalar::Equation> members;
    for (const flat::scalar::Family& family : system_.written->families) {
      if (family.count() <= kLargestExpandedFamily) flat::scalar::expand(system_, family, members);
    }
    for (const flat::scalar::Equation& member : members)
      mode_.equations.push_back({member.left, member.right, member.origin});
    std::vector<NodeId> sides;
    for (const structure::Equation& equation : mode_.equations)
      sides.insert(sides.end(), {equation.left, equation.right});
    return sides;
  }

  std::string typeset(NodeId id) const {
    return symbolic::latex(graph_, id, [&](int index) { return symbolic::latexName(system_.name(VariableId(index))); });
  }

  void appendTerm(IntegratedSide& side, NodeId factor, NodeId symbol, bool varies) const {
    const bool isRate = graph_.op(symbol) == Op::Der;
    const bool negative = graph_.op(factor) == Op::Negate || (graph_.isConstant(factor) && graph_.value(factor) < 0);
    if (negative || !side.terms.empty()) {
      const char* sign = side.terms.empty() ? "-" : negative ? " - " : " + ";
      side.text += sign;
      side.latex += sign;
    }
    side.terms.push_back({varies ? std::nan("") : after_(factor), amounts_.at(symbol)});
    side.stores = side.stores || isRate;
    if (negative) factor = graph_.negate(factor);
    const Op op = graph_.op(factor);
    const bool loose = op == Op::Add || op == Op::Subtract || op == Op::If;
    std::string text;
    std::string latex;
    if (factor != symbolic::Graph::kOne) {
      text = (loose ? "(" + system_.print(factor) + ")" : system_.print(factor)) + "*";
      latex = (loose ? "\\left(" + typeset(factor) + "\\right)" : typeset(factor)) + " \\, ";
    }
    const NodeId named = isRate ? graph_.operand(symbol, 0) : symbol;
    const std::string name = system_.print(named);
    const std::string letter = symbolic::latexName(name);
    if (isRate) {
      side.text += varies ? "∫" + text + "d(" + name + ")" : text + "Δ" + name;
      side.latex += varies ? "\\int " + latex + "\\mathrm{d}" + letter : latex + "\\Delta " + letter;
    } else {
      side.text += (varies ? "∫" + text : text + "∫") + name + " dt";
      side.latex += (varies ? "\\int " + latex : latex + "\\int ") + letter + " \\, \\mathrm{d}t";
    }
  }

  /// What stays finite adds nothing in an instant. A side that is not linear in the impulses has no integral.
  std::optional<IntegratedSide> integrate(NodeId root, bool holdsFactors) const {
    std::vector<NodeId> impulsive = symbolic::symbols(graph_, root);
    std::erase_if(impulsive, [&](NodeId symbol) { return !amounts_.contains(symbol); });
    IntegratedSide side;
    if (!impulsive.empty()) {
      const std::optional<symbolic::LinearForm> form = symbolic::linearForm(graph_, root, impulsive, true);
      if (!form) return std::nullopt;
      for (std::size_t k = 0; k < impulsive.size(); ++k) {
        const NodeId factor = form->coefficients[k];
        if (factor != symbolic::Graph::kZero)
          appendTerm(side, factor, impulsive[k],
                     !holdsFactors && graph_.variability(factor) > ir::Variability::Parameter);
      }
    }
    if (side.terms.empty()) side.text = side.latex = "0";
    return side;
  }

  ModeEquations mode_;
  const flat::scalar::System& system_;
  symbolic::Graph& graph_;
  EquationWriter writer_;
  RowValues after_;
  std::map<NodeId, double> amounts_;  ///< The integral of each impulsive symbol.
};

/// Those that name something that jumps, or whose derivative does, come first.
Json constraintsToJson(const structure::SortedSystem& sorted, const runtime::Jump& jump) {
  const symbolic::Graph& graph = *sorted.system->graph;
  std::set<NodeId> changed;
  for (const runtime::Jump::Change& change : jump.changes)
    changed.insert(sorted.valueOf(VariableId(change.key % sorted.commonCount), change.key / sorted.commonCount));
  changed.erase(NodeId());
  const auto jumps = [&](NodeId symbol) {
    return graph.op(symbol) == Op::Variable &&
           (changed.contains(symbol) || changed.contains(sorted.valueOf(sorted.system->variableOf(symbol), 1)));
  };
  std::vector<structure::Slip> slips = sorted.slips;
  std::ranges::stable_partition(slips, [&](const structure::Slip& slip) {
    return std::ranges::any_of(symbolic::symbols(graph, slip.constraint.left), jumps) ||
           std::ranges::any_of(symbolic::symbols(graph, slip.constraint.right), jumps);
  });
  const EquationWriter writer(sorted);
  const auto write = [&](const structure::Slip& slip) {
    structure::Equation equation = slip.constraint;
    if (equation.left == symbolic::Graph::kZero && graph.op(equation.right) == Op::Subtract) {
      equation.left = graph.operand(equation.right, 0);
      equation.right = graph.operand(equation.right, 1);
    }
    return toJson(writer.write(equation));
  };
  return each(std::span(slips).first(std::min(slips.size(), kListedPerJump)), write);
}

}  // namespace

Json balanceToJson(Run& run, double time, const runtime::Jump& jump) {
  return {{"constraints", constraintsToJson(*run.variants().executableOf(*jump.model).program().sorted, jump)},
          {"balances", BalanceWriter(run, time, jump).run()}};
}

}  // namespace orrery::service
