#include "flat/live/inlets.h"

#include "base/diagnostic.h"
#include "ir/arrays.h"
#include "ir/builder.h"

namespace orrery::flat {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using ir::Variability;

namespace {

constexpr int kMostInputs = 10'000;

const Expr* openElement(Model& model, const Variable& input, int element) {
  ir::Module& module = *model.module;
  ir::Builder builder(module);
  const SourceRange range = input.origin.range;
  const std::string name = input.elementName(element);
  const ir::Type type = input.type.withDims({});
  const Expr* resting = input.type.isScalar()
                            ? input.restingValue
                            : builder.element(*input.restingValue, ir::subscriptsAt(input.type.dims, element));
  if (type.scalar == Scalar::Boolean) resting = builder.choose(*resting, *module.real(1), *module.real(0), range);
  if (type.scalar == Scalar::Enumeration) resting = module.make(Op::Convert, {Scalar::Integer}, {resting}, range);
  const Expr* value = addInlet(model, name, type, resting);
  const auto quietly = [&](const Expr* exact) { return module.make(Op::NoEvent, exact->type, {exact}, range); };
  if (type.scalar == Scalar::Boolean) return quietly(module.make(Op::Greater, type, {value, module.real(0)}, range));
  if (type.scalar != Scalar::Real)
    return module.make(Op::Convert, type, {quietly(module.make(Op::Floor, {Scalar::Integer}, {value}, range))}, range);
  if (input.variability != Variability::Continuous) return value;

  const Expr* slope = addInlet(model, slopeInlet(name), {}, module.real(0));
  const Expr* since = addInlet(model, sinceInlet(name), {}, module.real(0));
  const Expr* time = module.make(Op::Time, {}, {}, range, 0, Variability::Continuous);
  const Expr* rise = module.make(Op::Multiply, {}, {slope, module.make(Op::Subtract, {}, {time, since}, range)}, range);
  return module.make(Op::Add, {}, {value, rise}, range);
}

}  // namespace

VariableId addHiddenVariable(Model& model, std::string name, ir::Shape dims, Variability variability) {
  Variable& added = model.variables.emplace_back();
  added.name = std::move(name);
  added.type.dims = dims;
  added.variability = variability;
  added.origin = {model.range, ComponentId(0)};
  added.isProtected = added.isHidden = added.startsByDefault = true;
  added.fixed = forAll(variability == Variability::Parameter);
  return model.lastVariable();
}

const Expr* addInlet(Model& model, const std::string& name, const ir::Type& type, const Expr* resting) {
  ir::Module& module = *model.module;
  const SourceRange range = model.range;
  const VariableId parameter = addHiddenVariable(model, "$set." + name, {}, Variability::Parameter);
  model.variable(parameter).binding = resting;
  const VariableId held = addHiddenVariable(model, "$held." + name, {}, Variability::Discrete);
  model.inlets.push_back({name, type, parameter, held});
  // `held := if terminal() then pre(held) else parameter` is an assignment that no stage can fold. So the model
  // meets a new value just as it meets a step of its own.
  const Expr* value = model.reference(held, range);
  const Expr* ends = module.make(Op::Terminal, {Scalar::Boolean}, {}, range, 0, Variability::Discrete);
  const Expr* last = module.make(Op::Pre, {}, {value}, range, 0, Variability::Discrete);
  const Expr* next = module.make(Op::If, {}, {ends, last, model.reference(parameter, range)}, range);
  model.equations.push_back({.kind = Equation::Kind::Algorithm,
                             .origin = model.variable(held).origin,
                             .statements = {{ir::Statement::Kind::Assign, range, {value}, {next}}}});
  return value;
}

void openInputs(Model& model) {
  std::int64_t inputs = 0;
  for (std::size_t k = 0, written = model.equations.size(); k < written; ++k) {
    const Expr* left = model.equations[k].left;
    if (left == nullptr || left->op != Op::Variable) continue;
    // A copy, since variables are added meanwhile.
    const Variable input = model.variables[left->index];
    if (input.restingValue != model.equations[k].right || input.type.scalar == Scalar::String) continue;
    const std::int64_t count = ir::elementCount(input.type.dims);
    inputs += count;
    if (inputs > kMostInputs)
      fail("limit", input.origin.range, "the model is past the limit of {} inputs to set", kMostInputs);
    ir::Exprs elements;
    for (int element = 0; element < count; ++element) elements.push_back(openElement(model, input, element));
    model.equations[k].right = input.type.isScalar()
                                   ? elements.front()
                                   : ir::Builder(*model.module).nest(elements, input.type.dims, input.origin.range);
  }
}

}  // namespace orrery::flat
