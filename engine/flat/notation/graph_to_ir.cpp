#include "flat/notation/graph_to_ir.h"

#include <fmt/core.h>

#include <unordered_set>

#include "ir/arrays.h"
#include "symbolic/walk.h"

namespace orrery::flat {
namespace {

constexpr int kLargestRepeatedTerm = 12;

}  // namespace

ir::Exprs GraphToIr::write(std::span<const symbolic::NodeId> roots) {
  using symbolic::NodeId;
  const symbolic::Graph& graph = bench_.graph();
  // What stands in a branch may fail when the branch is not taken, so it stays where it is.
  std::unordered_set<NodeId> certain;
  symbolic::visit(graph, roots, [&](NodeId id) {
    certain.insert(id);
    return graph.op(id) != symbolic::Op::If && graph.op(id) != symbolic::Op::Select;
  });
  const std::vector<NodeId> nodes = symbolic::reachable(graph, roots);
  std::unordered_map<NodeId, int> uses;
  for (const NodeId id : nodes) {
    for (const NodeId operand : graph.operands(id)) ++uses[operand];
  }
  std::unordered_map<NodeId, int> sizes;
  for (const NodeId id : nodes) {
    int& size = sizes[id] = 1;
    if (written_.contains(id)) continue;
    for (const NodeId operand : graph.operands(id)) size = std::min(size + sizes[operand], kLargestRepeatedTerm + 1);
    written_[id] = convert(id);
    const bool varies = graph.type(id) == ir::Scalar::Real && graph.variability(id) == ir::Variability::Continuous;
    if (size <= kLargestRepeatedTerm || uses[id] < 2 || !varies || !certain.contains(id) ||
        graph.op(id) == symbolic::Op::Call)
      continue;
    const VariableId term = site_.addVariable(fmt::format("energy.term{}", ++terms_), {}, "", "", range_);
    site_.model.variable(term).isProtected = true;
    site_.equate(site_.model.reference(term, range_), written_[id], range_);
    written_[id] = site_.model.reference(term, range_);
    size = 1;
  }
  ir::Exprs results;
  for (const NodeId root : roots) results.push_back(written_[root]);
  return results;
}

const ir::Expr* GraphToIr::symbol(symbolic::NodeId id) {
  const symbolic::Node node = bench_.graph()[id];
  ir::Module& module = *site_.model.module;
  if (written_.contains(id)) return written_[id];
  if (node.op == symbolic::Op::Time) return module.make(ir::Op::Time, {}, {}, range_, 0, ir::Variability::Continuous);
  if (node.op != symbolic::Op::Variable) {
    const ir::Expr* inner = symbol(node.operands[0]);
    return module.make(node.op == symbolic::Op::Der ? ir::Op::Der : ir::Op::Pre, inner->type, {inner}, range_);
  }
  const scalar::Variable& variable = bench_.system().variables[scalar::VariableId(node.index)];
  const ir::Expr& whole = *site_.model.reference(VariableId(variable.source), range_);
  const ir::Expr* element = site_.typer.builder().element(whole, ir::subscriptsAt(whole.type.dims, variable.element));
  return whole.type.scalar == ir::Scalar::Enumeration
             ? module.make(ir::Op::Convert, {ir::Scalar::Integer}, {element}, range_)
             : element;
}

const ir::Expr* GraphToIr::call(symbolic::NodeId id, const ir::Exprs& elements) {
  const symbolic::Callee& callee = bench_.graph().callee(id);
  ir::Builder& builder = site_.typer.builder();
  ir::Exprs arguments;
  auto next = elements.begin();
  for (const ir::Dims& dims : callee.arguments) {
    const ir::Type type = callee.function->locals[arguments.size()].type.withDims(dims);
    const std::int64_t count = ir::elementCount(dims);
    const ir::Expr* argument =
        count == 0 ? builder.zeros(type, range_) : builder.nest(ir::Exprs(next, next + count), dims, range_);
    arguments.push_back(type.scalar == ir::Scalar::Enumeration
                            ? builder.elementwise(ir::Op::Convert, type, {argument}, range_)
                            : argument);
    next += count;
  }
  return site_.model.module->call(*callee.function, arguments, range_);
}

const ir::Expr* GraphToIr::convert(symbolic::NodeId id) {
  using symbolic::Op;
  const symbolic::Graph& graph = bench_.graph();
  const symbolic::Node node = graph[id];
  ir::Module& module = *site_.model.module;
  ir::Builder& builder = site_.typer.builder();
  if (node.op == Op::Constant) return module.literal({node.type}, ir::Value::number(graph.value(id)));
  if (node.op == Op::String) return module.string(graph.text(id));
  if (isSymbol(node.op)) return symbol(id);
  const SourceRange range = graph.range(id) ? graph.range(id) : range_;
  ir::Exprs operands;
  for (const symbolic::NodeId operand : graph.operands(id)) operands.push_back(written_.at(operand));
  if (node.op == Op::Call) return call(id, operands);
  if (node.op == Op::If) return builder.choose(*operands[0], *operands[1], *operands[2], range);
  if (node.op == Op::Select)
    return builder.subscript(*builder.array(ir::Operands(operands).subspan(1), range), {operands[0]}, range);
  if (node.op == Op::Output) {
    const ir::Function& function = *operands[0]->function;
    const ir::Type& type = function.locals[function.outputs[node.index]].type;
    if (!ir::known(type.dims))
      unsupported(range, "in an energy, a function that is not inlined and whose result has no fixed size");
    return builder.element(*module.make(ir::Op::Output, type, operands, range, node.index),
                           ir::subscriptsAt(type.dims, node.element));
  }
  if (!isArithmetic(node.op) && node.op != Op::Delay) unsupported(range, "this operator in an energy");
  if (node.op == Op::Truncate) operands.push_back(module.integer(1));
  const ir::Expr* made = module.make(symbolic::toIr(node.op), {node.type}, operands, range);
  const bool quiet = (isRelation(node.op) || isRounding(node.op)) && node.variability == ir::Variability::Continuous;
  return quiet ? module.make(ir::Op::NoEvent, made->type, {made}, range) : made;
}

}  // namespace orrery::flat
