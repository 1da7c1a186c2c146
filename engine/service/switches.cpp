#include "service/switches.h"

#include <set>
#include <vector>

#include "base/disjoint_sets.h"

namespace orrery::service {
namespace {

/// The scalar Boolean that the expression is, or is the opposite of; otherwise -1.
int booleanIn(const ir::Expr* expr) {
  while (expr != nullptr && expr->op == ir::Op::Not) expr = expr->operands[0];
  const bool isOne = expr != nullptr && expr->op == ir::Op::Variable && expr->type.isScalar();
  return isOne && expr->type.scalar == ir::Scalar::Boolean ? expr->index : -1;
}

bool isControl(const Model& model, int index) {
  const flat::Variable& variable = model.flat().variables[index];
  if (variable.type.scalar != ir::Scalar::Boolean || !variable.type.isScalar()) return false;
  if (variable.variability == ir::Variability::Parameter)
    return model.isSettable(index) && !variable.structural &&
           variable.binding->variability == ir::Variability::Constant;
  return variable.causality == flat::Causality::Input && !variable.isProtected &&
         variable.name.find('.') == std::string::npos;
}

}  // namespace

std::map<std::string, std::string> switchesOf(const Model& model) {
  const std::vector<flat::Variable>& variables = model.flat().variables;
  DisjointSets alike(variables.size());
  const auto join = [&](int a, int b) {
    if (a >= 0 && b >= 0) alike.join(a, b);
  };
  for (const flat::Equation& equation : model.flat().equations) {
    if (equation.kind == flat::Equation::Kind::Equal) join(booleanIn(equation.left), booleanIn(equation.right));
  }
  for (int index = 0; index < alike.size(); ++index) join(index, booleanIn(variables[index].binding));

  // An input comes before the parameter that is its default.
  std::map<int, int> controls;
  for (int index = 0; index < alike.size(); ++index) {
    if (!isControl(model, index)) continue;
    int& control = controls.try_emplace(alike.find(index), index).first->second;
    if (variables[index].variability > ir::Variability::Parameter) control = index;
  }

  std::map<std::string, std::set<int>> found;
  for (int index = 0; index < alike.size(); ++index) {
    const auto control = controls.find(alike.find(index));
    if (control == controls.end() || variables[index].causality == flat::Causality::None) continue;
    const std::string& name = variables[index].name;
    found[name.substr(0, name.rfind('.'))].insert(control->second);
  }
  std::map<std::string, std::string> switches;
  for (const auto& [component, drivers] : found) {
    if (drivers.size() == 1) switches[component] = variables[*drivers.begin()].name;
  }
  return switches;
}

}  // namespace orrery::service
