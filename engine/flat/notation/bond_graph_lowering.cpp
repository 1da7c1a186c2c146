// From a `bondgraph` class to its graph, and from that to equations.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "flat/notation/notations.h"

namespace orrery::flat {
namespace {

using instance::Instance;

/// By kind: the variable that holds the modulus, if it has one.
constexpr std::array<const char*, 9> kModuli = {"", "", "R", "C", "I", "n", "r", "", ""};

std::optional<BondGraph::Kind> elementKind(const Instance& component) {
  const std::string name = instance::Tree::fullName(*component.ancestry->last);
  for (std::size_t kind = 0; kind < BondGraph::kKindNames.size(); ++kind) {
    if (name == fmt::format("Orrery.BondGraph.{}", BondGraph::kKindNames[kind]))
      return static_cast<BondGraph::Kind>(kind);
  }
  return std::nullopt;
}

/// Finds out what defines the element, and makes its modulus a parameter where the value allows.
void readLaw(instance::Typer& typer, Instance& component, BondGraph::Element& element) {
  using enum BondGraph::Kind;
  const auto part = [&](const char* name) { return typer.tree().member(component, Name(name)); };
  const auto given = [&](const char* name) {
    return part(name) != nullptr ? instance::bindingOf(part(name)->modifiers) : nullptr;
  };
  if (Instance* domain = part("domain"))
    element.domain =
        typer.values().evaluate(*typer.components().value(*domain, element.range), "a domain").asInteger() - 1;
  if (element.kind >= J0) return;
  const char* modulus = kModuli[static_cast<std::size_t>(element.kind)];
  const instance::Modifier* value = *modulus != 0 ? given(modulus) : nullptr;
  std::vector<const char*> choices;
  if (*modulus != 0) choices.push_back(modulus);
  if (element.kind == Se || element.kind == R || element.kind == C) choices.push_back("e");
  if (element.kind == Sf || element.kind == R || element.kind == I) choices.push_back("f");
  const int count = (value != nullptr ? 1 : 0) + (given("e") != nullptr ? 1 : 0) + (given("f") != nullptr ? 1 : 0);
  if (count != 1 || std::ranges::none_of(choices, [&](const char* name) { return given(name) != nullptr; })) {
    std::string list;
    for (const char* name : choices) addListed(list, fmt::format("{} = ...", name), " or ");
    fail("element-law", element.range, "'{}' needs {}{}", element.name, choices.size() > 1 ? "one of " : "", list);
  }
  if (value == nullptr) {
    element.given = given("e") != nullptr ? BondGraph::Given::Effort : BondGraph::Given::Flow;
    if (*modulus != 0) part(modulus)->enabled = false;
  } else if (typer.expressions().expression(*value->modification->binding, {value->scope})->variability <=
             ir::Variability::Parameter) {
    part(modulus)->variability = syntax::Variability::Parameter;
  }
}

class BondEquations {
 public:
  BondEquations(const NotationSite& site, const BoundGraph& bound, int index)
      : site_(site), bound_(bound), index_(index), element_(bound.graph.elements[index]) {}

  void add() {
    using enum BondGraph::Kind;
    const int first = element_.bonds.front();
    if (element_.kind >= J0) return junction(element_.kind == J0);
    if (element_.kind >= TF) {
      port("e1", "f1", first);
      port("e2", "f2", element_.bonds.back());
      const bool gyrator = element_.kind == GY;
      equate(own("e1"), times(own(gyrator ? "r" : "n"), own(gyrator ? "f2" : "e2")));
      return equate(own(gyrator ? "e2" : "f2"), times(own(gyrator ? "r" : "n"), own("f1")));
    }
    port("e", "f", first);
    const bool linear = element_.given == BondGraph::Given::Modulus;
    if (element_.kind == R && linear) equate(own("e"), times(own("R"), own("f")));
    if (!element_.stores()) return;
    const bool inertia = element_.kind == I;
    const char* state = inertia ? "p" : "q";
    const BondDomain& domain = kBondDomains[bound_.graph.bonds[first].domain];
    Variable& stored = describe(state, inertia ? domain.momentum : domain.displacement);
    if (!bound_.graph.inDerivativeCausality(index_) && stored.stateSelect.front() == StateSelect::Default)
      stored.stateSelect = forAll(StateSelect::Prefer);
    stored.startsByDefault = true;
    if (bound_.graph.inDerivativeCausality(index_) && stored.start != nullptr) checkStart(state, *stored.start);
    equate(make(ir::Op::Der, {own(state)}), own(inertia ? "e" : "f"));
    if (linear) equate(own(inertia ? "f" : "e"), make(ir::Op::Divide, {own(state), own(inertia ? "I" : "C")}));
  }

 private:
  VariableId slot(const char* name) const {
    return VariableId(site_.typer.tree().member(*bound_.instances[index_], Name(name))->slot);
  }
  const ir::Expr* variable(VariableId id) const { return site_.model.reference(id, element_.range); }
  const ir::Expr* own(const char* name) const { return variable(slot(name)); }
  const ir::Expr* make(ir::Op op, ir::Operands operands) const {
    return site_.model.module->make(op, {}, operands, element_.range);
  }
  const ir::Expr* times(const ir::Expr* a, const ir::Expr* b) const { return make(ir::Op::Multiply, {a, b}); }
  void equate(const ir::Expr* left, const ir::Expr* right) const { site_.equate(left, right, element_.range); }

  Variable& describe(const char* name, const BondQuantity& quantity) const {
    Variable& described = site_.model.variable(slot(name));
    if (*quantity.unit != 0) described.description = quantity.name;
    if (described.unit.empty()) described.unit = Name(quantity.unit);
    return described;
  }

  /// A dependent store follows the others from the first instant, which its modeller may not expect.
  void checkStart(const char* state, const ir::Expr& start) const {
    ir::Module& module = *site_.model.module;
    if (!isUserText(start.range)) return;
    const ir::Expr* gap = make(ir::Op::Abs, {make(ir::Op::Subtract, {own(state), &start})});
    const ir::Expr* agrees = module.make(ir::Op::LessEqual, {ir::Scalar::Boolean},
                                         {gap, times(module.real(1e-6), make(ir::Op::Abs, {&start}))}, start.range);
    const std::string message = fmt::format(
        "this start value is not used: '{}' is in derivative causality, so the rest of the graph sets its {}",
        element_.name, state);
    site_.model.initialEquations.push_back(
        assertion(module, {start.range, site_.component}, agrees, message, AssertionLevel::Warning));
  }

  void port(const char* effort, const char* flow, int bond) const {
    const BondDomain& domain = kBondDomains[bound_.graph.bonds[bond].domain];
    describe(effort, domain.effort);
    describe(flow, domain.flow);
    equate(variable(bound_.effort(bond)), own(effort));
    equate(variable(bound_.flow(bond)), own(flow));
  }

  void junction(bool zero) const {
    const BondDomain& domain = kBondDomains[bound_.graph.bonds[element_.bonds.front()].domain];
    const char* common = zero ? "e" : "f";
    describe(common, zero ? domain.effort : domain.flow);
    ir::Exprs terms;
    for (const int bond : element_.bonds) {
      equate(variable(zero ? bound_.effort(bond) : bound_.flow(bond)), own(common));
      const ir::Expr* summed = variable(zero ? bound_.flow(bond) : bound_.effort(bond));
      terms.push_back(bound_.graph.bonds[bond].to == index_ ? summed : make(ir::Op::Negate, {summed}));
    }
    ir::Builder& builder = site_.typer.builder();
    equate(builder.reduce(ir::Op::Sum, *builder.array(terms, element_.range), element_.range),
           site_.model.module->real(0));
  }

  const NotationSite& site_;
  const BoundGraph& bound_;
  int index_;
  const BondGraph::Element& element_;
};

}  // namespace

BoundGraph readBondGraph(instance::Typer& typer, Instance& component) {
  BoundGraph bound;
  const std::size_t prefix = component.parent != nullptr ? component.path().size() + 1 : 0;
  for (Instance* member : typer.tree().components(component)) {
    if (!typer.components().enabled(*member) || typer.tree().ancestry(*member).primitive) continue;
    const std::optional<BondGraph::Kind> kind = elementKind(*member);
    for (std::size_t i = 0; kind && i < typer.components().elements(*member).size(); ++i) {
      Instance& element = *bound.instances.emplace_back(typer.components().elements(*member)[i]);
      readLaw(
          typer, element,
          bound.graph.elements.emplace_back(BondGraph::Element{element.path().substr(prefix), *kind, element.range()}));
    }
  }
  for (instance::Scope* scope : typer.tree().scopes(component)) {
    for (const syntax::Bond& written : scope->definition->bonds) {
      const auto from = typer.expressions().members(written.from, {scope});
      const auto to = typer.expressions().members(written.to, {scope});
      if (!from || !to) continue;
      const auto indexOf = [&](const instance::Members& named, const syntax::Reference& name) {
        const auto found = named.dims.empty() ? std::ranges::find(bound.instances, named.items.front().instance)
                                              : bound.instances.end();
        if (found == bound.instances.end())
          fail("bad-bond", name.range, "'{}' is not one element of this bond graph", name.range.text());
        bound.graph.elements[found - bound.instances.begin()].bonds.push_back(
            static_cast<int>(bound.graph.bonds.size()));
        return static_cast<int>(found - bound.instances.begin());
      };
      const BondGraph::Bond bond{indexOf(*from, written.from),
                                 indexOf(*to, written.to),
                                 {written.from.range.file, written.from.range.begin, written.to.range.end}};
      if (bond.from == bond.to) fail("bad-bond", bond.range, "a bond joins two different elements");
      bound.graph.bonds.push_back(bond);
    }
  }
  checkBonds(bound.graph);
  spreadDomains(bound.graph);
  assignCausality(bound.graph);
  return bound;
}

void lowerBondGraph(const NotationSite& site, BoundGraph& bound) {
  bound.firstBondVariable = VariableId(site.model.variables.size());
  for (std::size_t number = 1; number <= bound.graph.bonds.size(); ++number) {
    const BondGraph::Bond& bond = bound.graph.bonds[number - 1];
    const BondDomain& domain = kBondDomains[bond.domain];
    for (const auto& [letter, quantity] : {std::pair('e', domain.effort), std::pair('f', domain.flow)}) {
      site.addVariable(fmt::format("bonds.{}{}", letter, number), {},
                       fmt::format("{}, {} -> {}", quantity.name, bound.graph.elements[bond.from].name,
                                   bound.graph.elements[bond.to].name),
                       quantity.unit, bond.range);
    }
  }
  for (int index = 0; index < std::ssize(bound.graph.elements); ++index) {
    BondEquations(site, bound, index).add();
    if (!bound.graph.inDerivativeCausality(index)) continue;
    const BondGraph::Element& element = bound.graph.elements[index];
    site.diagnostics.note(
        "derivative-causality", element.range,
        fmt::format("'{}' is in derivative causality: the rest of the graph dictates its {}, so it adds no state",
                    element.name, element.kind == BondGraph::Kind::I ? "flow" : "effort"));
  }
  for (const int bond : bound.graph.freeChoices) {
    site.diagnostics.note(
        "algebraic-loop", bound.graph.bonds[bond].range,
        fmt::format("no source or store decides the causality of bond {}, so it lies on an algebraic loop", bond + 1));
  }
}

}  // namespace orrery::flat
