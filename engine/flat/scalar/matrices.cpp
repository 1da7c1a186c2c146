#include "flat/scalar/matrices.h"

#include <algorithm>

#include "base/limits.h"
#include "instance/evaluator.h"
#include "ir/arrays.h"
#include "ir/builder.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

bool isLargeMatrix(const ir::Type& type) {
  return type.rank() == 2 && (type.scalar == ir::Scalar::Real || type.scalar == ir::Scalar::Integer) &&
         ir::known(type.dims) && ir::elementCount(type.dims) >= limits::kLargeMatrix;
}

NodeId rowTimes(symbolic::Graph& graph, const ir::Value& matrix, int row, std::span<const NodeId> vector) {
  NodeId sum = symbolic::Graph::kZero;
  const double* element = &matrix.numbers[row * vector.size()];
  for (const NodeId item : vector) {
    if (const double factor = *element++; factor != 0)
      sum = graph.add(sum, graph.multiply(graph.constant(factor), item));
  }
  return sum;
}

}  // namespace

bool isLargeMatrix(const flat::Variable& variable) {
  return variable.variability <= ir::Variability::Parameter && variable.binding != nullptr && variable.min == nullptr &&
         variable.max == nullptr && isLargeMatrix(variable.type);
}

/// What a run must compute for itself cannot be, nor what would cost an assumption for each of many elements.
bool Matrices::canEvaluate(const ir::Expr& expr) const {
  return expr.variability <= ir::Variability::Parameter && !ir::anyPart(expr, [&](const ir::Expr& part) {
           if (part.op == ir::Op::Variable) return isLargeMatrix(part.type) && !system_.matrices.contains(part.index);
           return part.op > ir::Op::NoEvent || (part.op == ir::Op::Call && part.function->impure);
         });
}

/// As a Literal, or null. A failure is left for the ordinary route to report.
const ir::Expr* Matrices::evaluate(const ir::Expr& expr) {
  if (expr.op == ir::Op::Literal) return &expr;
  if (!canEvaluate(expr)) return nullptr;
  if (expr.op == ir::Op::Variable) return &literalOf(expr.index);
  std::map<int, ir::Value> operands;
  const auto valueOf = [&](const ir::Expr& variable) -> const ir::Value& {
    if (system_.matrices.contains(variable.index)) return *literalOf(variable.index).value;
    const auto [entry, isNew] = operands.try_emplace(variable.index);
    if (!isNew) return entry->second;
    entry->second.dims = variable.type.dims;
    for (const Tensor elements = expander_.expand(variable); const NodeId element : elements.items) {
      const NodeId settled = mayAssume_ ? expander_.settle(element) : element;
      if (graph_.op(settled) == symbolic::Op::String) {
        entry->second.strings.push_back(graph_.text(settled));
      } else if (graph_.isConstant(settled)) {
        entry->second.numbers.push_back(graph_.value(settled));
      } else {
        fail("unknown-value", variable.range, "only a run can compute this value");
      }
    }
    return entry->second;
  };
  try {
    const std::int64_t steps = limits::kEvaluationSteps + 10 * ir::elementCount(expr.type.dims);
    ir::Value value = instance::Evaluator(graph_.context(), valueOf, steps).evaluate(expr);
    return value.dims == expr.type.dims ? graph_.module().literal(expr.type, std::move(value), expr.range) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

const ir::Expr& Matrices::literalOf(int variable) {
  const ir::Expr*& literal = system_.matrices.at(variable);
  if (literal != nullptr) return *literal;
  const flat::Variable& declared = system_.model->variables[variable];
  if (std::ranges::count(underWay_, variable) == 0 && declared.binding->type.dims == declared.type.dims) {
    underWay_.push_back(variable);
    literal = evaluate(*declared.binding);
    underWay_.pop_back();
  }
  if (literal == nullptr) throw NeedsScalars{variable};
  return *literal;
}

const ir::Function* Matrices::productWith(const ir::Expr& matrix) {
  // Sums of the few other elements cost less, and show the Jacobian's sparsity.
  constexpr int kSparsest = 8;
  const std::vector<double>& numbers = matrix.value->numbers;
  if ((std::ssize(numbers) - std::ranges::count(numbers, 0.0)) * kSparsest < std::ssize(numbers)) return nullptr;
  ir::Module& module = graph_.module();
  ir::Function& function = module.newFunction();
  function.name = "product";
  function.range = matrix.range;
  function.inlining = ir::Inlining::Never;
  const ir::Type result{ir::Scalar::Real, {matrix.type.dims[0]}};
  function.locals = {{"x", {ir::Scalar::Real, {matrix.type.dims[1]}}}, {"y", result}};
  function.inputCount = 1;
  function.outputs = {1};
  const ir::Expr* value =
      module.make(ir::Op::MatrixProduct, result, {&matrix, module.local(function, 0)}, matrix.range);
  function.body.push_back({ir::Statement::Kind::Assign, matrix.range, {module.local(function, 1)}, {value}});
  system_.products[&function] = matrix.value;
  return &function;
}

Matrices::Factor Matrices::factorOf(const ir::Expr& expr, bool transposes) {
  if (!isLargeMatrix(expr.type)) return {};
  const bool isListed = expr.op == ir::Op::Variable && system_.matrices.contains(expr.index);
  const ir::Expr& key = isListed ? literalOf(expr.index) : expr;
  const auto [entry, isNew] = factors_.try_emplace({&key, transposes});
  const ir::Expr* matrix = isNew ? evaluate(key) : nullptr;
  if (matrix == nullptr) return entry->second;
  if (transposes) matrix = graph_.module().literal(expr.type, ir::transpose(*matrix->value), expr.range);
  return entry->second = {matrix->value, productWith(*matrix)};
}

std::vector<NodeId> Matrices::multiply(Factor factor, std::span<const NodeId> vector) {
  std::vector<NodeId> result(factor.matrix->dims[0]);
  const NodeId call =
      factor.function != nullptr ? graph_.call({factor.function, {{factor.matrix->dims[1]}}}, vector) : NodeId();
  for (int row = 0; row < std::ssize(result); ++row)
    result[row] = call ? graph_.output(call, 0, row) : rowTimes(graph_, *factor.matrix, row, vector);
  return result;
}

std::optional<Tensor> Matrices::product(const ir::Expr& expr) {
  for (const bool onRight : {false, true}) {
    Factor factor = factorOf(*expr.operands[onRight ? 1 : 0], onRight);
    if (factor.matrix == nullptr) continue;
    const Tensor other = expander_.expand(*expr.operands[onRight ? 0 : 1]);
    // A derivative that meets only zeros must not make its variable a state.
    const auto isRate = [&](NodeId id) { return graph_.op(id) == symbolic::Op::Der; };
    if (expr.type.scalar != ir::Scalar::Real || std::ranges::any_of(symbolic::reachable(graph_, other.items), isRate))
      factor.function = nullptr;
    const std::size_t inner = factor.matrix->dims[1];
    if (!ir::known(expr.type.dims) || other.dims[onRight ? other.dims.size() - 1 : 0] != factor.matrix->dims[1])
      throw NotStatic{expr.range};
    // The other factor's columns one by one, or its rows if it is on the left.
    const std::size_t count = other.items.size() / inner;
    Tensor result{expr.type.dims, std::vector<NodeId>(ir::elementCount(expr.type.dims))};
    std::vector<NodeId> vector(inner);
    for (std::size_t j = 0; j < count; ++j) {
      for (std::size_t k = 0; k < inner; ++k) vector[k] = other.items[onRight ? j * inner + k : k * count + j];
      const std::vector<NodeId> part = multiply(factor, vector);
      for (std::size_t i = 0; i < part.size(); ++i)
        result.items[onRight ? j * part.size() + i : i * count + j] = part[i];
    }
    return result;
  }
  return std::nullopt;
}

void writeOutProducts(System& system, std::span<NodeId* const> expressions) {
  symbolic::Graph& graph = *system.graph;
  symbolic::Rewriter rewrite(graph, symbolic::kCalls, symbolic::Rewriter::Symbols::Atomic, {},
                             [&](NodeId /*original*/, NodeId id) {
                               if (graph.op(id) != symbolic::Op::Output) return id;
                               const NodeId call = graph.operand(id, 0);
                               const auto product = system.products.find(graph.callee(call).function);
                               if (product == system.products.end()) return id;
                               return rowTimes(graph, *product->second, graph[id].element, graph.operands(call));
                             });
  for (NodeId* expression : expressions) *expression = rewrite(*expression);
}

}  // namespace orrery::flat::scalar
