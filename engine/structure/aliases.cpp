#include "structure/aliases.h"

#include <algorithm>
#include <tuple>

#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

using flat::StateSelect;

/// An alias equation is short, so the search for one gives up early.
constexpr int kNodesInAlias = 24;

/// `constant` plus each coefficient times its variable, where all but the variables are expressions of parameters.
struct Sum {
  struct Term {
    int variable;
    NodeId coefficient;
  };
  std::vector<Term> terms;
  NodeId constant = Graph::kZero;
  int budget = kNodesInAlias;
};

class AliasElimination {
 public:
  explicit AliasElimination(Analysis& analysis)
      : analysis_(analysis),
        graph_(analysis.graph),
        kept_(analysis.traits.size()),
        differentiated_(analysis.traits.size()),
        struck_(analysis.traits.size()) {}

  void run() {
    markKept();
    std::vector<Equation>& equations = analysis_.model.equations;
    // Constants travel along the equations, so sweeps in alternate directions settle a chain in few rounds.
    bool reversed = false;
    while (sweep(equations) || reversed) {
      std::ranges::reverse(equations);
      reversed = !reversed;
    }
    symbolic::Rewriter rewrite = rewriter();
    for (NodeId* expression : analysis_.expressions()) *expression = rewrite(*expression);
    for (int index = 0; index < analysis_.variableCount(); ++index) {
      if (analysis_.traits[index].alias) resolve(index);
    }
  }

 private:
  /// Variables that must keep an identity of their own.
  void markKept() {
    for (int index = 0; index < analysis_.variableCount(); ++index) {
      const Traits& traits = analysis_.traits[index];
      const bool drivesState = traits.primitive != kNone && analysis_.traits[traits.primitive].status == Status::State;
      kept_[index] = traits.status != Status::Unknown || traits.assigned || traits.tick || drivesState ||
                     analysis_.variable(index).inFamily;
    }
    for (const StateSet& set : analysis_.stateSets) {
      for (const int candidate : set.candidates) kept_[candidate] = true;
    }
    for (const Action& action : analysis_.actions) {
      if (!action.target) continue;
      kept_[analysis_.indexOf(action.target)] = true;
      struck_[analysis_.indexOf(action.target)] = true;
    }
    symbolic::visit(graph_, valuesOf(analysis_.expressions()), [&](NodeId id) {
      const Op op = graph_.op(id);
      const int index = op == Op::Pre || op == Op::Der ? analysis_.indexOf(graph_.operand(id, 0)) : kNone;
      if (index != kNone) (op == Op::Pre ? kept_ : differentiated_)[index] = true;
      return !isInvariant(graph_, id);
    });
  }

  symbolic::Rewriter rewriter() {
    return symbolic::Rewriter(graph_, symbolic::Rewriter::Symbols::Entered, [this](NodeId id) {
      if (isInvariant(graph_, id)) return id;
      const int index = analysis_.indexOf(id);
      return index != kNone && analysis_.traits[index].alias ? resolve(index) : NodeId();
    });
  }

  /// The variable in `v` or `-v`, unless that is a parameter.
  int variableIn(NodeId id) const {
    if (isInvariant(graph_, id)) return kNone;
    return analysis_.indexOf(graph_.op(id) == Op::Negate ? graph_.operand(id, 0) : id);
  }

  /// Follows a chain of aliases to its end, and shortens it.
  NodeId resolve(int index) {
    chain_.clear();
    for (int link = index; link != kNone && analysis_.traits[link].alias;) {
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
    const int index = analysis_.indexOf(id);
    return index != kNone && analysis_.traits[index].alias ? resolve(index) : id;
  }

  bool sweep(std::vector<Equation>& equations) {
    if (settled_) return false;
    symbolic::Rewriter rewrite = rewriter();
    const std::size_t before = equations.size();
    std::size_t count = 0;
    for (Equation& equation : equations) {
      equation.left = rewrite(equation.left);
      equation.right = rewrite(equation.right);
      const int removed = equation.assigns || equation.tick || equation.leak ? kNone : eliminate(equation);
      if (removed == kNone) {
        equations[count++] = equation;
      } else {
        rewrite.set(analysis_.node(removed), analysis_.traits[removed].alias);
      }
    }
    equations.resize(count);
    settled_ = count == before;
    return !settled_;
  }

  /// Returns the variable that the equation has been spent on, or `kNone`.
  int eliminate(const Equation& equation) {
    if (!analysis_.isReal(equation)) {
      const NodeId left = current(equation.left);
      const NodeId right = current(equation.right);
      const int a = isInvariant(graph_, left) ? kNone : analysis_.indexOf(left);
      const int b = isInvariant(graph_, right) ? kNone : analysis_.indexOf(right);
      if (a != kNone && b != kNone) return a != b ? merge(a, b, false) : kNone;
      if (a != kNone && isInvariant(graph_, right)) return bind(a, right);
      return b != kNone && isInvariant(graph_, left) ? bind(b, left) : kNone;
    }
    Sum sum;
    if (!collect(equation.left, Graph::kOne, sum) || !collect(equation.right, graph_.constant(-1), sum)) return kNone;
    std::erase_if(sum.terms, [](const Sum::Term& term) { return term.coefficient == Graph::kZero; });
    if (sum.terms.size() == 1) {
      const auto [variable, coefficient] = sum.terms.front();
      if (kept_[variable] || maySlip(variable) || !analysis_.system.assumeNonzero(coefficient)) return kNone;
      return bind(variable, graph_.divide(graph_.negate(sum.constant), coefficient));
    }
    if (sum.terms.size() != 2 || sum.constant != Graph::kZero) return kNone;
    const Sum::Term& a = sum.terms[0];
    const Sum::Term& b = sum.terms[1];
    if (takesReaction(a.variable, equation) || takesReaction(b.variable, equation)) return kNone;
    const bool opposite = a.coefficient == b.coefficient;
    if (!opposite && a.coefficient != graph_.negate(b.coefficient)) return kNone;
    return analysis_.system.assumeNonzero(a.coefficient) ? merge(a.variable, b.variable, opposite) : kNone;
  }

  /// When impacts come to rest, a reaction is added to the rate that they strike. It belongs to `a` in `a = der(v)`,
  /// but not to `g` in `der(v) = -g`.
  bool takesReaction(int index, const Equation& equation) {
    const int state = analysis_.traits[index].primitive;
    return state != kNone && struck_[state] && variableIn(current(equation.right)) != index;
  }

  bool collect(NodeId original, NodeId factor, Sum& sum) {
    if (--sum.budget < 0) return false;
    const NodeId id = current(original);
    if (isInvariant(graph_, id)) {
      sum.constant = graph_.add(sum.constant, graph_.multiply(factor, id));
      return true;
    }
    const std::span<const NodeId> operands = graph_.operands(id);
    switch (graph_.op(id)) {
      case Op::Variable: {
        const int index = analysis_.indexOf(id);
        const auto term = std::ranges::find(sum.terms, index, &Sum::Term::variable);
        if (term == sum.terms.end()) {
          sum.terms.push_back({index, factor});
        } else {
          term->coefficient = graph_.add(term->coefficient, factor);
        }
        return graph_.type(id) == ir::Scalar::Real;
      }
      case Op::Negate: return collect(operands[0], graph_.negate(factor), sum);
      case Op::Add: return collect(operands[0], factor, sum) && collect(operands[1], factor, sum);
      case Op::Subtract: return collect(operands[0], factor, sum) && collect(operands[1], graph_.negate(factor), sum);
      case Op::Multiply: {
        const int fixed = isInvariant(graph_, operands[0]) ? 0 : 1;
        return isInvariant(graph_, operands[fixed]) &&
               collect(operands[1 - fixed], graph_.multiply(factor, operands[fixed]), sum);
      }
      case Op::Divide:
        return isInvariant(graph_, operands[1]) && collect(operands[0], graph_.divide(factor, operands[1]), sum);
      default: return false;
    }
  }

  /// An equation that constrains a store must then stay, so that it can be off.
  bool maySlip(int index) const { return analysis_.variant.slips && differentiated_[index]; }

  int bind(int index, NodeId value) {
    if (kept_[index]) return kNone;
    analysis_.traits[index].alias = value;
    analysis_.traits[index].status = Status::Known;
    return index;
  }

  /// The greater of two aliases stays: it is the one that a modeller would rather see as a state or in a message.
  auto merit(int index) const {
    const flat::scalar::Variable& variable = analysis_.variable(index);
    const bool written = variable.source >= 0;
    const auto depth = written ? std::ranges::count(analysis_.system.model->variables[variable.source].name, '.') : 0;
    return std::tuple(static_cast<bool>(kept_[index]), variable.role == Role::Discrete, written,
                      variable.stateSelect >= StateSelect::Prefer, static_cast<bool>(differentiated_[index]), -depth,
                      -index);
  }

  int merge(int a, int b, bool opposite) {
    if (merit(a) < merit(b)) std::swap(a, b);
    if (kept_[b]) return kNone;
    if (maySlip(b) && (differentiated_[a] || analysis_.variable(a).role != Role::Continuous)) return kNone;
    // What is clocked holds its start value until the first tick, whatever its aliases say.
    if (!analysis_.traits[a].startsFixed) mergeAttributes(a, b, opposite);
    if (differentiated_[b]) differentiated_[a] = true;
    return bind(b, opposite ? graph_.negate(analysis_.node(a)) : analysis_.node(a));
  }

  void mergeAttributes(int index, int from, bool opposite) {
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
  std::vector<bool> kept_;
  std::vector<bool> differentiated_;
  std::vector<bool> struck_;  ///< By `reinit`.
  std::vector<int> chain_;
  bool settled_ = false;
};

}  // namespace

void eliminateAliases(Analysis& analysis) { AliasElimination(analysis).run(); }

}  // namespace orrery::structure
