#include "flat/model.h"

namespace orrery::flat {

const ir::Expr* Model::reference(int variable, SourceRange range) const {
  const Variable& own = variables[variable];
  return module->make(ir::Op::Variable, own.type, {}, range, variable, own.variability);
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
