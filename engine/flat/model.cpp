#include "flat/model.h"

#include "base/text.h"
#include "ir/arrays.h"

namespace orrery::flat {

std::string Variable::elementName(int element) const {
  if (type.isScalar()) return name;
  std::string subscripts;
  for (const int subscript : ir::subscriptsAt(type.dims, element))
    addListed(subscripts, std::to_string(subscript), ",");
  return name + '[' + subscripts + ']';
}

const ir::Expr* Model::reference(VariableId id, SourceRange range) const {
  const Variable& own = variable(id);
  return module->make(ir::Op::Variable, own.type, {}, range, id.index, own.variability);
}

Equation assertion(ir::Module& module, const Origin& origin, const ir::Expr* holds, std::string message,
                   AssertionLevel level) {
  ir::Statement check{ir::Statement::Kind::Assert,
                      origin.range,
                      {},
                      {holds, module.string(std::move(message)), module.integer(static_cast<int>(level))}};
  return {.kind = Equation::Kind::Action, .origin = origin, .statements = {std::move(check)}};
}

}  // namespace orrery::flat
