#include "flat/notation/workbench.h"

#include <algorithm>

namespace orrery::flat {

std::string NotationSite::prefix() const {
  const std::string& path = model.components[component.index].path;
  return path.empty() ? path : path + '.';
}

VariableId NotationSite::addVariable(const std::string& name, ir::Shape dims, std::string_view description,
                                     std::string_view unit, SourceRange range) const {
  Variable& added = model.variables.emplace_back();
  added.name = prefix() + name;
  added.type.dims = dims;
  added.origin = {range, component};
  added.description = Name(description).str();
  added.unit = Name(unit);
  return model.lastVariable();
}

void NotationSite::equate(const ir::Expr* left, const ir::Expr* right, SourceRange range) const {
  model.equations.push_back({Equation::Kind::Equal, {range, component}, left, right});
}

FreeSymbols::FreeSymbols(const NotationSite& site) {
  for (const instance::Instance* member : site.typer.tree().components(site.instance))
    taken_.insert(symbolic::symbolNamed(member->name.str()).latex);
}

std::string FreeSymbols::take(const std::string& usual, const std::string& otherwise) {
  std::string name = usual;
  for (int n = 1; taken_.contains(symbolic::symbolNamed(name).latex); ++n)
    name = n == 1 ? otherwise : otherwise + std::to_string(n);
  taken_.insert(symbolic::symbolNamed(name).latex);
  return name;
}

bool FreeSymbols::isDistinct(const std::string& name) const {
  return taken_.count(symbolic::symbolNamed(name).latex) <= 1;
}

symbolic::Formula FreeSymbols::matrixNamed(const std::string& letter) const {
  return {taken_.contains(letter) ? "[" + letter + "]" : letter, "\\mathbf{" + letter + "}"};
}

Workbench::Workbench(const NotationSite& site, const ir::Exprs& expressions)
    : prefix_(site.prefix()), nodes_(expressions.size()) {
  // The model stands in for itself, with only these equations, and a variable equated to each expression.
  Model& model = site.model;
  std::vector<Equation> equations;
  std::vector<Equation> initialEquations;
  std::ranges::copy_if(model.equations, std::back_inserter(equations), [&](const Equation& equation) {
    const Component& owner = model.components[equation.origin.component.index];
    const bool ofElement = equation.origin.kind == Origin::Kind::Binding && owner.parent == site.component;
    return equation.origin.component == site.component || ofElement;
  });
  model.equations.swap(equations);
  model.initialEquations.swap(initialEquations);
  const int firstProbe = static_cast<int>(model.variables.size());
  for (const ir::Expr* expression : expressions) {
    const VariableId probe = site.addVariable("", expression->type.dims, "", "", expression->range);
    site.equate(site.model.reference(probe, expression->range), expression, expression->range);
  }
  system_ = scalar::scalarize(model, site.context);
  for (const scalar::Family& family : system_.written->families)
    scalar::expand(system_, family, system_.written->equations);
  for (const scalar::Equation& equation : system_.written->equations) {
    if (graph().op(equation.left) == symbolic::Op::Variable) definitions_.emplace(equation.left, equation.right);
  }
  for (int i = 0; i < std::ssize(expressions); ++i) {
    for (int k = 0; k < ir::elementCount(expressions[i]->type.dims); ++k)
      nodes_[i].push_back(definition(symbol(VariableId(firstProbe + i), k)));
  }
  model.variables.resize(firstProbe);
  model.equations.swap(equations);
  model.initialEquations.swap(initialEquations);
}

symbolic::NodeId Workbench::definition(symbolic::NodeId variable) const {
  const auto found = definitions_.find(variable);
  return found != definitions_.end() ? found->second : symbolic::NodeId();
}

std::string Workbench::localName(int scalar) const {
  const std::string name = system_.name(scalar::VariableId(scalar));
  return name.starts_with(prefix_) ? name.substr(prefix_.size()) : name;
}

}  // namespace orrery::flat
