#include "structure/aliases.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

using flat::StateSelect;

/// An alias equation is short, so the search for one gives up early.
constexpr int kNodesInAlias = 24;

/// `constant` plus each coefficient times its variable, where all but the variables are expressions of parameters.
struct Sum {
  struct Term {
    VariableId variable;
    NodeId coefficient;
  };
  std::vector<Term> terms;
  NodeId constant = Graph::kZero;
  int budget = kNodesInAlias;

  void clear() {
    terms.clear();
    constant = Graph::kZero;
    budget = kNodesInAlias;
  }
};

class AliasElimination {
 public:
  explicit AliasElimination(Analysis& analysis)
      : analysis_(analysis),
        graph_(analysis.graph),
        kept_(analysis.operandsOf(Op::Pre)),
        differentiated_(analysis.operandsOf(Op::Der)),
        struck_(analysis.traits.size()),
        rewrite_(graph_, symbolic::kVarying, symbolic::Rewriter::Symbols::Entered,
                 [this](NodeId id) { return aliasOf(id); }) {}

  void run() {
    markKept();
    Equations& equations = analysis_.model.equations;
    // Constants travel along the equations, so sweeps in alternate directions settle a chain in few rounds.
    bool reversed = false;
    for (bool isFirst = true; sweep(equations, isFirst) || reversed; isFirst = false) {
      std::ranges::reverse(equations);
      reversed = !reversed;
    }
    equations.shrink_to_fit();
    for (NodeId* expression : analysis_.expressions()) *expression = rewrite_(*expression);
    for (const VariableId index : analysis_.variables()) {
      if (analysis_.traits[index].alias) resolve(index);
    }
  }

 private:
  /// Variables that must keep an identity of their own.
  void markKept() {
    for (const VariableId index : analysis_.variables()) {
      const Traits& traits = analysis_.traits[index];
      const bool drivesState = traits.primitive && analysis_.traits[traits.primitive].status == Status::State;
      kept_[index] = kept_[index] || traits.status != Status::Unknown || traits.assigned || traits.tick ||
                     drivesState || analysis_.variable(index).inFamily;
    }
    for (const StateSet& set : analysis_.stateSets) {
      for (const VariableId candidate : set.candidates) kept_[candidate] = true;
    }
    for (const Action& action : analysis_.actions) {
      if (!action.target) continue;
      kept_[analysis_.variableOf(action.target)] = true;
      struck_[analysis_.variableOf(action.target)] = true;
    }
  }

  /// What a node has been found to equal, if it is an eliminated variable.
  NodeId aliasOf(NodeId id) {
    const VariableId index = analysis_.variableOf(id);
    return index && analysis_.traits[index].alias ? resolve(index) : NodeId();
  }

  /// The variable in `v` or `-v`, unless that is a parameter.
  VariableId variableIn(NodeId id) const {
    if (isInvariant(graph_, id)) return {};
    return analysis_.variableOf(graph_.op(id) == Op::Negate ? graph_.operand(id, 0) : id);
  }

  /// Follows a chain of aliases to its end, and shortens it.
  NodeId resolve(VariableId index) {
    const VariableId next = variableIn(analysis_.traits[index].alias);
    if (!next || !analysis_.traits[next].alias) return analysis_.traits[index].alias;
    chain_.clear();
    for (VariableId link = index; link && analysis_.traits[link].alias;) {
      chain_.push_back(link);
      link = variableIn(analysis_.traits[link].alias);
    }
    for (std::size_t k = chain_.size() - 1; k-- > 0;) {
      NodeId& alias = analysis_.traits[chain_[k]].alias;
      const NodeId end = analysis_.traits[chain_[k + 1]].alias;
      alias = graph_.op(alias) == Op::Negate ? graph_.negate(end) : end;
    }
    return analysis_.traits[index].alias;
  }

  NodeId current(NodeId id) {
    const NodeId alias = aliasOf(id);
    return alias ? alias : id;
  }

  bool sweep(Equations& equations, bool isFirst) {
    if (settled_) return false;
    rewrite_.forget();
    auto next = equations.begin();
    for (Equation& equation : equations) {
      const std::pair before(equation.left, equation.right);
      equation.left = rewrite_(equation.left);
      equation.right = rewrite_(equation.right);
      const bool wasTried = !isFirst && before == std::pair(equation.left, equation.right);
      const VariableId removed =
          wasTried || equation.assigns || equation.tick || equation.leak ? VariableId() : eliminate(equation);
      if (!removed) {
        *next++ = equation;
      } else {
        rewrite_.set(analysis_.node(removed), analysis_.traits[removed].alias);
      }
    }
    settled_ = next == equations.end();
    equations.erase(next, equations.end());
    return !settled_;
  }

  /// Returns the variable that the equation has been spent on, if any.
  VariableId eliminate(const Equation& equation) {
    if (!analysis_.isReal(equation)) {
      const NodeId left = current(equation.left);
      const NodeId right = current(equation.right);
      const VariableId a = isInvariant(graph_, left) ? VariableId() : analysis_.variableOf(left);
      const VariableId b = isInvariant(graph_, right) ? VariableId() : analysis_.variableOf(right);
      if (a && b) return a != b ? merge(a, b, false) : VariableId();
      if (a && isInvariant(graph_, right)) return bind(a, right);
      return b && isInvariant(graph_, left) ? bind(b, left) : VariableId();
    }
    sum_.clear();
    if (!collect(equation.left, Graph::kOne) || !collect(equation.right, graph_.constant(-1))) return {};
    std::erase_if(sum_.terms, [](const Sum::Term& term) { return term.coefficient == Graph::kZero; });
    if (sum_.terms.size() == 1) {
      const auto [variable, coefficient] = sum_.terms.front();
      if (kept_[variable] || maySlip(variable) || !analysis_.system.assumeNonzero(coefficient)) return {};
      return bind(variable, graph_.divide(graph_.negate(sum_.constant), coefficient));
    }
    if (sum_.terms.size() != 2 || sum_.constant != Graph::kZero) return {};
    const Sum::Term& a = sum_.terms[0];
    const Sum::Term& b = sum_.terms[1];
    if (takesReaction(a.variable, equation) || takesReaction(b.variable, equation)) return {};
    const bool opposite = a.coefficient == b.coefficient;
    if (!opposite && a.coefficient != graph_.negate(b.coefficient)) return {};
    return analysis_.system.assumeNonzero(a.coefficient) ? merge(a.variable, b.variable, opposite) : VariableId();
  }

  /// When impacts come to rest, a reaction is added to the rate that they strike. It belongs to `a` in `a = der(v)`,
  /// but not to `g` in `der(v) = -g`.
  bool takesReaction(VariableId index, const Equation& equation) {
    const VariableId state = analysis_.traits[index].primitive;
    return state && struck_[state] && variableIn(current(equation.right)) != index;
  }

  bool collect(NodeId original, NodeId factor) {
    if (--sum_.budget < 0) return false;
    const NodeId id = current(original);
    if (isInvariant(graph_, id)) {
      sum_.constant = graph_.add(sum_.constant, graph_.multiply(factor, id));
      return true;
    }
    const std::span<const NodeId> operands = graph_.operands(id);
    switch (graph_.op(id)) {
      case Op::Variable: {
        const VariableId index = analysis_.variableOf(id);
        const auto term = std::ranges::find(sum_.terms, index, &Sum::Term::variable);
        if (term == sum_.terms.end()) {
          sum_.terms.push_back({index, factor});
        } else {
          term->coefficient = graph_.add(term->coefficient, factor);
        }
        return graph_.type(id) == ir::Scalar::Real;
      }
      case Op::Negate: return collect(operands[0], graph_.negate(factor));
      case Op::Add: return collect(operands[0], factor) && collect(operands[1], factor);
      case Op::Subtract: return collect(operands[0], factor) && collect(operands[1], graph_.negate(factor));
      case Op::Multiply: {
        const int fixed = isInvariant(graph_, operands[0]) ? 0 : 1;
        return isInvariant(graph_, operands[fixed]) &&
               collect(operands[1 - fixed], graph_.multiply(factor, operands[fixed]));
      }
      case Op::Divide:
        return isInvariant(graph_, operands[1]) && collect(operands[0], graph_.divide(factor, operands[1]));
      default: return false;
    }
  }

  /// An equation that constrains a store must then stay, so that it can be off.
  bool maySlip(VariableId index) const { return analysis_.variant.slips && differentiated_[index]; }

  VariableId bind(VariableId index, NodeId value) {
    if (kept_[index]) return {};
    analysis_.traits[index].alias = value;
    analysis_.traits[index].status = Status::Known;
    return index;
  }

  /// The greater of two aliases stays: it is the one that a modeller would rather see as a state or in a message.
  auto merit(VariableId variable) const {
    const flat::scalar::Variable& scalar = analysis_.variable(variable);
    return std::tuple(static_cast<bool>(kept_[variable]), scalar.role == Role::Discrete, scalar.source >= 0,
                      scalar.stateSelect >= StateSelect::Prefer, static_cast<bool>(differentiated_[variable]),
                      -scalar.depth, -variable.index);
  }

  VariableId merge(VariableId a, VariableId b, bool opposite) {
    if (merit(a) < merit(b)) std::swap(a, b);
    if (kept_[b]) return {};
    if (maySlip(b) && (differentiated_[a] || analysis_.variable(a).role != Role::Continuous)) return {};
    // What is clocked holds its start value until the first tick, whatever its aliases say.
    if (!analysis_.traits[a].startsFixed) mergeAttributes(a, b, opposite);
    if (differentiated_[b]) differentiated_[a] = true;
    return bind(b, opposite ? graph_.negate(analysis_.node(a)) : analysis_.node(a));
  }

  void mergeAttributes(VariableId index, VariableId from, bool opposite) {
    flat::scalar::Variable& kept = analysis_.variable(index);
    const flat::scalar::Variable& other = analysis_.variable(from);
    const auto sign = [&](NodeId value) { return value && opposite ? graph_.negate(value) : value; };
    const auto tighten = [&](Op op, NodeId& bound, NodeId value) {
      if (value) bound = bound && bound != value ? graph_.apply(op, bound, value) : value;
    };
    Traits& traits = analysis_.traits[index];
    const int doubt = analysis_.traits[from].startDoubt;
    if (doubt < traits.startDoubt || (doubt == traits.startDoubt && other.start && kept.start == Graph::kZero)) {
      kept.start = sign(analysis_.startOf(from));
      traits.startDoubt = doubt;
    }
    if (kept.type != ir::Scalar::Real) return;
    tighten(Op::Max, kept.min, sign(opposite ? other.max : other.min));
    tighten(Op::Min, kept.max, sign(opposite ? other.min : other.max));
    if (!kept.nominal) kept.nominal = other.nominal;
    if (kept.stateSelect == StateSelect::Default) {
      kept.stateSelect = other.stateSelect;
    } else if (other.stateSelect != StateSelect::Default) {
      kept.stateSelect = std::max(kept.stateSelect, other.stateSelect);
    }
  }

  Analysis& analysis_;
  Graph& graph_;
  ByVariable<bool> kept_;
  ByVariable<bool> differentiated_;
  ByVariable<bool> struck_;  ///< By `reinit`.
  symbolic::Rewriter rewrite_;
  std::vector<VariableId> chain_;
  Sum sum_;
  bool settled_ = false;
};

}  // namespace

void eliminateAliases(Analysis& analysis) { AliasElimination(analysis).run(); }

}  // namespace orrery::structure
