// The state equations of a bond graph, found by following its causality.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "flat/notation/examiner.h"
#include "flat/notation/notations.h"
#include "symbolic/derivative.h"
#include "symbolic/latex.h"
#include "symbolic/walk.h"

namespace orrery::flat {
namespace {

using symbolic::Formula;
using symbolic::NodeId;
using symbolic::Polynomial;
using symbolic::Polynomials;

/// The effort or the flow of a bond.
struct Signal {
  int bond = 0;
  bool effort = false;
  auto operator<=>(const Signal&) const = default;
  Signal other() const { return {bond, !effort}; }
};

class CausalPaths {
 public:
  CausalPaths(const NotationSite& site, const BoundGraph& bound)
      : site_(site),
        bound_(bound),
        bonds_(bound.graph),
        bench_(site, {}),
        graph_(bench_.graph()),
        typeset_(graph_, [this](int scalar) { return spell(scalar); }),
        symbols_(site),
        examiner_(site, bench_),
        ports_(graph_, symbolic::Rewriter::Symbols::Entered) {
    for (int bond = 0; bond < std::ssize(bonds_.bonds); ++bond) {
      for (const bool effort : {true, false}) {
        signals_[symbol({bond, effort})] = {bond, effort};
        nameSignal({bond, effort});
      }
    }
    for (int element = 0; element < std::ssize(bonds_.elements); ++element) nameVariables(element);
  }

  Derivation derive() {
    Derivation derivation{site_.model.components[site_.component.index].path,
                          site_.model.components[site_.component.index].classes.front()};
    derivation.graph = bonds_;
    DerivationStep laws{"Laws", "Each element's law, solved for the variable that its causality makes it give."};
    for (int element = 0; element < std::ssize(bonds_.elements); ++element) {
      derivation.laws.push_back(causalLaw(element));
      laws.formulas.push_back(derivation.laws.back().law);
    }
    DerivationStep states{
        "States", "Each storage element in integral causality has one state: p for an inertia, q for a capacitor."};
    for (int element = 0; element < std::ssize(bonds_.elements); ++element) {
      const BondGraph::Element& own = bonds_.elements[element];
      if (bonds_.inDerivativeCausality(element))
        states.explanation +=
            fmt::format(" '{}' is in derivative causality, so its store follows from the states.", own.name);
      if (own.kind <= BondGraph::Kind::Sf) inputs_.push_back(symbol({own.bonds[0], own.kind == BondGraph::Kind::Se}));
      if (!own.stores() || bonds_.inDerivativeCausality(element)) continue;
      states_.push_back(stored(element));
      derivation.states.push_back(names_[graph_[states_.back()].index]);
      const Signal rate{own.bonds[0], own.kind == BondGraph::Kind::I};
      states.formulas.push_back(equals(typeset_(graph_.der(states_.back())), typeset_(symbol(rate))));
      unknowns_.push_back(graph_.der(states_.back()));
      rates_.push_back(rate);
    }
    derivation.steps = {std::move(laws), std::move(states)};
    if (!states_.empty()) addStateEquations(derivation.steps);
    derivation.steps.insert(derivation.steps.begin(), definitions());
    examiner_.judge({[this](int scalar) { return spell(scalar); }, [this](NodeId node) { return meaning(node); },
                     [this](NodeId node) { return isUnfinished(node); }});
    return derivation;
  }

 private:
  bool isInput(NodeId node) const { return std::ranges::count(inputs_, node) > 0; }

  NodeId meaning(NodeId node) {
    if (const auto found = solved_.find(node); found != solved_.end()) return found->second;
    if (graph_.op(node) != symbolic::Op::Variable) return {};
    if (std::ranges::count(states_, node) > 0) return node;
    if (const NodeId port = ports_(node); port != node) return port;
    if (!signals_.contains(node)) return {};
    return isInput(node) ? law(signals_[node]) : resolve(signals_[node]);
  }

  /// An effort or flow that no source gives, the rate of a state, or a store that is not one.
  bool isUnfinished(NodeId node) {
    if (std::ranges::count(unknowns_, node) > 0) return true;
    while (graph_.op(node) == symbolic::Op::Der) node = graph_.operand(node, 0);
    for (int element = 0; element < std::ssize(bonds_.elements); ++element) {
      if (bonds_.inDerivativeCausality(element) && node == stored(element)) return true;
    }
    return signals_.contains(ports_(node)) && !isInput(ports_(node));
  }

  NodeId symbol(Signal signal) const {
    return bench_.symbol(signal.effort ? bound_.effort(signal.bond) : bound_.flow(signal.bond));
  }
  instance::Instance* part(int element, const char* name) const {
    return site_.typer.tree().member(*bound_.instances[element], Name(name));
  }
  NodeId own(int element, const char* name) const { return bench_.symbol(VariableId(part(element, name)->slot)); }
  NodeId stored(int element) const {
    return own(element, bonds_.elements[element].kind == BondGraph::Kind::I ? "p" : "q");
  }

  std::string spell(int scalar) {
    const auto found = names_.find(scalar);
    if (found == names_.end()) return bench_.localName(scalar);
    shown_.insert(scalar);
    return found->second;
  }

  void nameSignal(Signal signal) {
    if (graph_.op(symbol(signal)) != symbolic::Op::Variable) return;
    const char letter = signal.effort ? 'e' : 'f';
    const std::string usual = fmt::format("{}{}", letter, signal.bond + 1);
    const int scalar = graph_[symbol(signal)].index;
    names_[scalar] = symbols_.take(usual, fmt::format("{}_bond{}", letter, signal.bond + 1));
    if (names_[scalar] != usual) defined_.push_back(scalar);
  }

  /// A store is named after its bond, as textbooks do. A modulus is named after its element, as the student did.
  std::string symbolOf(int element, const std::string& letter) {
    const BondGraph::Element& owner = bonds_.elements[element];
    const std::string subscripted = letter + "_" + owner.name;
    if (letter == "p" || letter == "q") return symbols_.take(letter + std::to_string(owner.bonds[0] + 1), subscripted);
    const bool isSymbol = owner.name.find_first_not_of("0123456789", 1) == std::string::npos || owner.name[1] == '_';
    return isSymbol && symbols_.isDistinct(owner.name) ? owner.name : symbols_.take(subscripted, subscripted);
  }

  DerivationStep definitions() {
    DerivationStep step{"Symbols", "Each bond has an effort e and a flow f, with the bond's number."};
    for (const int scalar : defined_) {
      if (!shown_.contains(scalar)) continue;
      const std::string meant = bench_.localName(scalar);
      step.formulas.push_back(equals(symbolic::symbolNamed(names_[scalar]), {meant, symbolic::latexName(meant)}));
    }
    if (!step.formulas.empty()) step.explanation += " These stand for variables and parameters of the model.";
    return step;
  }

  void nameVariables(int element) {
    const std::vector<int>& bonds = bonds_.elements[element].bonds;
    for (const char* letter : {"R", "C", "I", "n", "r", "p", "q"}) {
      if (part(element, letter) == nullptr || part(element, letter)->slot < 0) continue;
      if (graph_.op(own(element, letter)) != symbolic::Op::Variable) continue;
      defined_.push_back(graph_[own(element, letter)].index);
      names_[defined_.back()] = symbolOf(element, letter);
    }
    for (const char* port : {"e", "f", "e1", "f1", "e2", "f2"}) {
      if (part(element, port) != nullptr)
        ports_.set(own(element, port), symbol({port[1] == '2' ? bonds[1] : bonds[0], port[0] == 'e'}));
    }
  }

  /// A modulus written in the user's own parameters is shown in those, and any other by its symbol.
  NodeId modulus(int element, const char* letter) {
    const NodeId variable = own(element, letter);
    if (graph_.op(variable) != symbolic::Op::Variable) return variable;
    const NodeId binding = bench_.variable(variable).binding;
    const NodeId value = binding ? binding : ports_(bench_.definition(variable));
    return graph_.isConstant(value) ? variable : value;
  }

  NodeId givenLaw(int element) {
    return ports_(
        bench_.definition(own(element, bonds_.elements[element].given == BondGraph::Given::Effort ? "e" : "f")));
  }

  int giver(Signal signal) const {
    const BondGraph::Bond& bond = bonds_.bonds[signal.bond];
    return signal.effort ? bond.opposite(bond.stroke) : bond.stroke;
  }

  /// The signal in terms of what its giver receives. No node if a nonlinear law would have to be inverted.
  NodeId law(Signal signal) {
    using enum BondGraph::Kind;
    const int element = giver(signal);
    const BondGraph::Element& from = bonds_.elements[element];
    if (from.kind >= J0) return junctionLaw(element, signal);
    if (from.kind >= TF) {
      const bool first = signal.bond == from.bonds[0];
      const NodeId across = symbol({from.bonds[first ? 1 : 0], signal.effort == (from.kind == TF)});
      const NodeId ratio = modulus(element, from.kind == TF ? "n" : "r");
      return (from.kind == TF ? signal.effort == first : signal.effort) ? graph_.multiply(ratio, across)
                                                                        : graph_.divide(across, ratio);
    }
    if (from.given != BondGraph::Given::Modulus)
      return (from.given == BondGraph::Given::Effort) == signal.effort ? givenLaw(element) : NodeId();
    const NodeId factor = modulus(element, BondGraph::kKindNames[static_cast<std::size_t>(from.kind)]);
    if (from.kind == R)
      return signal.effort ? graph_.multiply(factor, symbol(signal.other()))
                           : graph_.divide(symbol(signal.other()), factor);
    if (bonds_.inDerivativeCausality(element)) return graph_.der(graph_.multiply(factor, symbol(signal.other())));
    return graph_.divide(stored(element), factor);
  }

  NodeId junctionLaw(int element, Signal signal) {
    const BondGraph::Element& junction = bonds_.elements[element];
    const bool common = signal.effort == (junction.kind == BondGraph::Kind::J0);
    NodeId sum = symbolic::Graph::kZero;
    for (const int bond : junction.bonds) {
      const Signal other{bond, signal.effort};
      if (common && giver(other) != element) return symbol(other);
      if (bond == signal.bond) continue;
      const bool alike = (bonds_.bonds[bond].to == element) == (bonds_.bonds[signal.bond].to == element);
      sum = alike ? graph_.subtract(sum, symbol(other)) : graph_.add(sum, symbol(other));
    }
    return sum;
  }

  CausalLaw causalLaw(int element) {
    std::vector<Formula> inputs;
    std::vector<Formula> outputs;
    std::vector<Formula> laws;
    for (const int bond : bonds_.elements[element].bonds) {
      const Signal given{bond, !bonds_.receivesEffort(element, bond)};
      inputs.push_back(typeset_(symbol(given.other())));
      outputs.push_back(typeset_(symbol(given)));
      const NodeId value = law(given);
      const bool ofEffort = bonds_.elements[element].given == BondGraph::Given::Effort;
      laws.push_back(value ? equals(outputs.back(), typeset_(value))
                           : equals(typeset_(symbol({bond, ofEffort})), typeset_(givenLaw(element))));
    }
    return {joined(inputs, symbolic::verbatim(", ")), joined(outputs, symbolic::verbatim(", ")),
            joined(laws, {", ", ",\\quad "})};
  }

  /// Follows causality back to states and sources. A signal met on its own path stays, as the unknown of a loop.
  NodeId resolve(Signal signal) {
    if (const auto known = resolved_.find(signal); known != resolved_.end()) return known->second;
    if (bonds_.elements[giver(signal)].kind <= BondGraph::Kind::Sf) return symbol(signal);
    if (!onPath_.insert(signal).second) {
      torn_.insert(signal);
      return symbol(signal);
    }
    const NodeId own = law(signal);
    const NodeId value = own ? expand(own) : symbol(signal);
    onPath_.erase(signal);
    if (own && !torn_.contains(signal)) return resolved_[signal] = value;
    resolved_[signal] = symbol(signal);
    loops_.emplace_back(symbol(signal), own ? std::pair(symbol(signal), value)
                                            : std::pair(resolve(signal.other()), expand(givenLaw(giver(signal)))));
    return symbol(signal);
  }

  NodeId expand(NodeId expression) {
    return symbolic::Rewriter(graph_, symbolic::Rewriter::Symbols::Entered, [&](NodeId node) {
      return signals_.contains(node) ? resolve(signals_[node]) : NodeId();
    })(expression);
  }

  /// Gauss–Jordan elimination; each unknown's value, or nothing if the equations are not linear in them.
  std::optional<std::vector<Polynomial>> solve(const std::vector<std::pair<NodeId, NodeId>>& equations) {
    Polynomials& algebra = typeset_.polynomials();
    const std::size_t n = unknowns_.size();
    std::vector<std::vector<Polynomial>> rows;
    for (const auto& [left, right] : equations) {
      const auto form = symbolic::linearForm(graph_, graph_.subtract(left, right), unknowns_);
      if (!form) return std::nullopt;
      std::vector<Polynomial>& row = rows.emplace_back();
      for (const NodeId coefficient : form->coefficients) row.push_back(algebra.of(coefficient));
      row.push_back(algebra.of(graph_.negate(form->rest)));
    }
    for (std::size_t k = n; k-- > 0;) {
      if (rows[k][k].empty()) return std::nullopt;
      const Polynomial inverse = algebra.invert(std::exchange(rows[k][k], {}));
      for (Polynomial& entry : rows[k]) entry = algebra.multiply(entry, inverse);
      for (std::vector<Polynomial>& row : rows) {
        const Polynomial factor = std::exchange(row[k], {});
        for (std::size_t j = 0; j <= n && !factor.empty(); ++j)
          row[j] = Polynomials::add(row[j], algebra.multiply(factor, rows[k][j]), -1);
      }
    }
    std::vector<Polynomial> values;
    for (const auto& row : rows) values.push_back(row.back());
    return values;
  }

  void addStateEquations(std::vector<DerivationStep>& steps) {
    std::vector<std::pair<NodeId, NodeId>> equations;
    for (std::size_t i = 0; i < rates_.size(); ++i) equations.emplace_back(unknowns_[i], resolve(rates_[i]));
    for (const auto& [unknown, equation] : loops_) {
      unknowns_.push_back(unknown);
      equations.push_back(equation);
    }
    DerivationStep substituted{"State equations",
                               "Following the causal strokes from each rate back to the states and sources."};
    const bool coupled = std::ranges::any_of(equations, [&](const auto& equation) {
      return std::ranges::any_of(unknowns_,
                                 [&](NodeId unknown) { return symbolic::contains(graph_, equation.second, unknown); });
    });
    for (const auto& [left, right] : equations) {
      substituted.formulas.push_back(equals(typeset_(left), typeset_(right)));
      if (!coupled) examiner_.ask(substituted, typeset_(left), right);
    }
    if (coupled) substituted.title = "Coupled equations";
    if (coupled)
      substituted.explanation +=
          " Derivative causality or an algebraic loop leaves unknowns on the right, so these must be solved together.";
    steps.push_back(std::move(substituted));
    try {
      const auto values = solve(equations);
      if (!values) return;
      DerivationStep solved{"State equations", "The same, solved for the rates."};
      for (std::size_t i = 0; i < unknowns_.size(); ++i) {
        solved_[unknowns_[i]] = nodeOf(graph_, typeset_.polynomials(), (*values)[i]);
        if (i >= states_.size() || !coupled) continue;
        solved.formulas.push_back(equals(typeset_(unknowns_[i]), typeset_((*values)[i])));
        examiner_.ask(solved, typeset_(unknowns_[i]), solved_[unknowns_[i]]);
      }
      if (coupled) steps.push_back(std::move(solved));
      addMatrices(*values, steps);
    } catch (const Polynomials::TooLong&) {
      steps.back().explanation += " Their solution is too long to show.";
    }
  }

  void addMatrices(const std::vector<Polynomial>& rates, std::vector<DerivationStep>& steps) {
    std::vector<NodeId> columns = states_;
    columns.insert(columns.end(), inputs_.begin(), inputs_.end());
    std::vector<std::vector<Formula>> a;
    std::vector<std::vector<Formula>> b;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const auto row = typeset_.coefficients(rates[i], columns);
      if (!row) return;
      const auto split = row->begin() + std::ssize(states_);
      a.emplace_back(row->begin(), split);
      b.emplace_back(split, row->end());
    }
    const auto column = [&](const std::vector<NodeId>& symbols) {
      std::vector<std::vector<Formula>> rows;
      for (const NodeId one : symbols) rows.push_back({typeset_(one)});
      return symbolic::matrix(rows);
    };
    const auto bold = [&](const char* letter) { return symbols_.matrixNamed(letter); };
    const Formula times{"*", "\\,"};
    Formula form =
        equals({"der(" + bold("x").text + ")", "\\dot{" + bold("x").latex + "}"}, bold("A") + times + bold("x"));
    if (!inputs_.empty()) form = form + symbolic::verbatim(" + ") + bold("B") + times + bold("u");
    DerivationStep step{"Matrices",
                        "The graph is linear, so its state equations have this form.",
                        {form, equals(bold("x"), column(states_)), equals(bold("A"), symbolic::matrix(a))}};
    if (!inputs_.empty())
      step.formulas.insert(step.formulas.end(),
                           {equals(bold("u"), column(inputs_)), equals(bold("B"), symbolic::matrix(b))});
    steps.push_back(std::move(step));
  }

  const NotationSite& site_;
  const BoundGraph& bound_;
  const BondGraph& bonds_;
  Workbench bench_;
  symbolic::Graph& graph_;
  symbolic::Typesetter typeset_;
  FreeSymbols symbols_;
  Examiner examiner_;
  std::map<NodeId, NodeId> solved_;  ///< The rates, and the unknowns of loops, in states and sources.
  symbolic::Rewriter ports_;         ///< From the elements' variables to those of their bonds.
  std::map<int, std::string> names_;
  std::vector<int> defined_;  ///< The scalars whose symbols need a definition, if they are `shown_`.
  std::set<int> shown_;
  std::map<NodeId, Signal> signals_;
  std::map<Signal, NodeId> resolved_;
  std::set<Signal> onPath_;
  std::set<Signal> torn_;
  std::vector<std::pair<NodeId, std::pair<NodeId, NodeId>>> loops_;  ///< An unknown, with the sides of its equation.
  std::vector<NodeId> states_;
  std::vector<NodeId> inputs_;
  std::vector<NodeId> unknowns_;
  std::vector<Signal> rates_;
};

}  // namespace

Derivation deriveBondGraph(const NotationSite& site, const BoundGraph& bound) {
  return CausalPaths(site, bound).derive();
}

}  // namespace orrery::flat
