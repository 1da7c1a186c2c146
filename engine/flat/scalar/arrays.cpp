// Reading, building and storing arrays.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/limits.h"
#include "flat/scalar/box.h"
#include "flat/scalar/expander.h"
#include "flat/scalar/matrices.h"
#include "ir/arithmetic.h"

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;

ir::Dims selectedDims(const std::vector<Tensor>& lists) {
  ir::Dims dims;
  for (const Tensor& list : lists) dims.insert(dims.end(), list.dims.begin(), list.dims.end());
  return dims;
}

std::size_t product(std::span<const int> dims) {
  std::size_t total = 1;
  for (const int size : dims) total *= static_cast<std::size_t>(size);
  return total;
}

/// Whether it has the same value wherever it stands: it reads no enclosing loop's iterator, and has no state or clock.
bool isSelfContained(const ir::Expr& expr, std::vector<int>& iterators) {
  if (expr.op == ir::Op::Iterator) return std::ranges::find(iterators, expr.index) != iterators.end();
  if (expr.op >= ir::Op::Delay || (expr.op == ir::Op::Call && expr.function->impure)) return false;
  if (expr.op == ir::Op::Comprehension) iterators.push_back(expr.index);
  return std::ranges::all_of(expr.operands, [&](const ir::Expr* operand) {
    return operand == nullptr || isSelfContained(*operand, iterators);
  });
}

Tensor transposed(const Tensor& a) {
  Tensor result{a.dims, {}};
  std::swap(result.dims[0], result.dims[1]);
  const auto inner = static_cast<std::ptrdiff_t>(product(std::span(a.dims).subspan(2)));
  for (std::ptrdiff_t j = 0; j < a.dims[1]; ++j) {
    for (std::ptrdiff_t i = 0; i < a.dims[0]; ++i) {
      const auto from = a.items.begin() + (i * a.dims[1] + j) * inner;
      result.items.insert(result.items.end(), from, from + inner);
    }
  }
  return result;
}

}  // namespace

void forEachCombination(const std::vector<Tensor>& lists, FunctionRef<void(std::span<const NodeId>)> visit) {
  std::size_t total = 1;
  for (const Tensor& list : lists) total *= list.items.size();
  std::vector<NodeId> items(lists.size());
  for (std::size_t n = 0; n < total; ++n) {
    std::size_t rest = n;
    for (std::size_t k = lists.size(); k-- > 0;) {
      items[k] = lists[k].items[rest % lists[k].items.size()];
      rest /= lists[k].items.size();
    }
    visit(items);
  }
}

int Expander::count(const ir::Expr& expr) {
  const NodeId size = settle(scalar(expr));
  if (!graph_.isConstant(size) || graph_.value(size) < 0 || graph_.value(size) > limits::kScalars) {
    throw NotStatic{expr.range};
  }
  return static_cast<int>(graph_.value(size));
}

Tensor* Expander::slot(const ir::Expr& expr) const {
  if (scope.frame == nullptr) return nullptr;
  if (expr.op == ir::Op::Local) return &scope.frame->slots[expr.index];
  if (expr.op != ir::Op::Variable) return nullptr;
  const auto found = scope.frame->slotOfVariable.find(expr.index);
  return found == scope.frame->slotOfVariable.end() ? nullptr : &scope.frame->slots[found->second];
}

VariableId Expander::firstElement(const ir::Expr& variable) {
  if (system_.matrices.contains(variable.index)) throw NeedsScalars{variable.index};
  if (prepare) prepare(variable.index);
  return system_.firstElement[variable.index];
}

Tensor Expander::variable(const ir::Expr& expr) {
  if (const Tensor* value = slot(expr)) return *value;
  const VariableId first = firstElement(expr);
  const ir::Dims& dims = system_.model->variables[expr.index].type.dims;
  Tensor result{dims, std::vector<NodeId>(ir::elementCount(dims))};
  for (int k = 0; NodeId & item : result.items) item = system_.node(first + k++);
  return result;
}

NodeId Expander::variableElement(const ir::Expr& variable, std::span<const NodeId> subscripts) {
  const VariableId first = firstElement(variable);
  const ir::Dims& dims = system_.model->variables[variable.index].type.dims;
  if (scope.box == nullptr || std::ranges::all_of(subscripts, [&](NodeId id) { return graph_.isConstant(id); })) {
    return pick(
        dims, subscripts, [&](std::int64_t k) { return system_.node(first + static_cast<int>(k)); }, variable);
  }
  NodeId offset = Graph::kZero;
  for (std::size_t k = 0; k < dims.size(); ++k) {
    if (!staysWithin(graph_, subscripts[k], 1, dims[k], *scope.box)) throw NotUniform{};
    offset = graph_.add(graph_.multiply(graph_.constant(dims[k]), offset), graph_.subtract(subscripts[k], Graph::kOne));
  }
  const std::span elements(&system_.variables[first], product(dims));
  const Variable& head = elements.front();
  if (std::ranges::all_of(elements,
                          [&](const auto& v) { return v.role == Role::Constant && v.binding == head.binding; })) {
    return head.binding;
  }
  // In normal form, so that one element is one node however its subscripts were written.
  const Access found = accessAt(graph_, first, offset, static_cast<int>(scope.box->size()));
  offset = Graph::kZero;
  for (int k = 0; k < std::ssize(found.strides); ++k) {
    offset = graph_.add(offset, graph_.multiply(graph_.constant(found.strides[k]), graph_.iterator(k)));
  }
  if (offset == Graph::kZero) return system_.node(found.first);
  const ir::Variability variability = std::max(graph_.variability(system_.node(first)), ir::Variability::Parameter);
  return graph_.element(first.index, graph_.add(offset, graph_.constant(found.first.index - first.index)), head.type,
                        variability);
}

NodeId Expander::pick(const ir::Dims& dims, std::span<const NodeId> subscripts, Reader read, const ir::Expr& expr,
                      std::int64_t offset) {
  if (subscripts.empty()) return read(offset);
  const int size = dims[dims.size() - subscripts.size()];
  const auto choice = [&](int k) { return pick(dims, subscripts.subspan(1), read, expr, offset * size + k); };
  const NodeId position = settle(subscripts.front());
  if (graph_.isConstant(position)) {
    const double k = graph_.value(position);
    if (k >= 1 && k <= size) return choice(static_cast<int>(k) - 1);
    if (scope.guard == Graph::kTrue && scope.activation == nullptr) {
      fail("subscript-out-of-range", expr.range ? expr.range : scope.origin.range,
           fmt::format("the subscript {} lies outside a dimension of size {}", k, size));
    }
  }
  std::vector<NodeId> choices(size);
  for (int k = 0; k < size; ++k) choices[k] = choice(k);
  return graph_.select(position, choices);
}

std::vector<Tensor> Expander::subscripts(const ir::Expr& expr, const ir::Dims& dims) {
  std::vector<Tensor> lists(dims.size());
  for (std::size_t k = 0; k < dims.size(); ++k) {
    if (k + 1 < expr.operands.size() && expr.operands[k + 1] != nullptr) {
      lists[k] = expand(*expr.operands[k + 1]);
      continue;
    }
    lists[k].dims = {dims[k]};
    for (int i = 1; i <= dims[k]; ++i) lists[k].items.push_back(graph_.constant(i));
  }
  return lists;
}

/// Each of an array of components takes one element of its modifier, so a large value is expanded only once.
const Tensor& Expander::subscripted(const ir::Expr& array, Tensor& scratch) {
  constexpr int kLeastShared = 32;
  const bool plain = scope.frame == nullptr && scope.box == nullptr && scope.guard == Graph::kTrue && !scope.inWhen &&
                     !scope.clock && scope.actions != nullptr;
  if (!plain || ir::elementCount(array.type.dims) < kLeastShared) return scratch = expand(array);
  if (const auto known = shared_.find(&array); known != shared_.end() && known->second.events == scope.events) {
    return known->second.value;
  }
  const std::size_t actionCount = scope.actions->size();
  scratch = expand(array);
  std::vector<int> iterators;
  if (scope.actions->size() == actionCount && isSelfContained(array, iterators)) {
    shared_.try_emplace(&array, Shared{scope.events, scratch});
  }
  return scratch;
}

/// Of a Variable or a Local.
NodeId Expander::subscriptedScalar(const ir::Expr& expr) {
  const ir::Expr& array = *expr.operands[0];
  const Tensor* source = slot(array);
  std::vector<NodeId> at(expr.operands.size() - 1);
  for (std::size_t k = 0; k < at.size(); ++k) at[k] = scalar(*expr.operands[k + 1]);
  if (source == nullptr) return variableElement(array, at);
  return pick(
      source->dims, at, [&](std::int64_t k) { return source->items[k]; }, expr);
}

Tensor Expander::subscript(const ir::Expr& expr) {
  const ir::Expr& array = *expr.operands[0];
  const Tensor* source = slot(array);
  Tensor computed;
  const bool direct = source == nullptr && (array.op == ir::Op::Variable || array.op == ir::Op::Literal);
  if (source == nullptr && !direct) source = &subscripted(array, computed);
  const ir::Dims& dims = direct ? array.type.dims.list() : source->dims;
  const auto read = [&](std::int64_t k) {
    return direct ? literal(*array.value, array.type.scalar, k) : source->items[k];
  };
  const std::vector<Tensor> lists = subscripts(expr, dims);
  Tensor result{selectedDims(lists), {}};
  forEachCombination(lists, [&](auto at) {
    result.items.push_back(direct && array.op == ir::Op::Variable ? variableElement(array, at)
                                                                  : pick(dims, at, read, expr));
  });
  return result;
}

void Expander::store(const ir::Expr& target, Tensor value) {
  Tensor& whole = *slot(assigned(target));
  if (target.op != ir::Op::Subscript) {
    if (ir::known(target.type.dims) && value.dims != target.type.dims) throw NotStatic{target.range};
    whole = std::move(value);
    return;
  }
  const std::vector<Tensor> lists = subscripts(target, whole.dims);
  if (selectedDims(lists) != value.dims) throw NotStatic{target.range};
  std::size_t next = 0;
  forEachCombination(lists, [&](std::span<const NodeId> at) {
    // A subscript that only a run can tell may reach any element of its dimension.
    std::vector<std::pair<std::size_t, NodeId>> reached = {{0, Graph::kTrue}};
    for (std::size_t k = 0; k < at.size(); ++k) {
      const NodeId position = settle(at[k]);
      const int size = whole.dims[k];
      const NodeId inside = graph_.logicalAnd(graph_.apply(Op::GreaterEqual, position, Graph::kOne),
                                              graph_.apply(Op::LessEqual, position, graph_.constant(size)));
      if (inside == Graph::kFalse) throw NotStatic{target.range};
      if (inside != Graph::kTrue) {
        const std::string message = fmt::format("a subscript lies outside a dimension of size {}", size);
        act({.origin = {target.range}, .value = inside, .message = graph_.string(message)});
      }
      const int low = graph_.isConstant(position) ? static_cast<int>(graph_.value(position)) : 1;
      const int high = graph_.isConstant(position) ? low : size;
      for (const auto& [offset, condition] : std::exchange(reached, {})) {
        for (int i = low; i <= high; ++i) {
          reached.emplace_back(offset * size + i - 1,
                               graph_.logicalAnd(condition, graph_.apply(Op::Equal, position, graph_.constant(i))));
        }
      }
    }
    for (const auto& [offset, condition] : reached) {
      whole.items[offset] = graph_.ifElse(condition, value.items[next], whole.items[offset]);
    }
    ++next;
  });
}

Tensor Expander::range(const ir::Expr& expr) {
  const NodeId start = scalar(*expr.operands[0]);
  const NodeId step = scalar(*expr.operands[1]);
  double length = expr.type.dims[0];
  if (length == ir::kUnknown) {
    const std::array bounds = {settle(start), settle(step), settle(scalar(*expr.operands[2]))};
    if (!std::ranges::all_of(bounds, [&](NodeId id) { return graph_.isConstant(id); })) throw NotStatic{expr.range};
    length = ir::rangeLength(graph_.value(bounds[0]), graph_.value(bounds[1]), graph_.value(bounds[2]));
    if (bounds[1] == Graph::kZero || length > limits::kScalars) throw NotStatic{expr.range};
  }
  Tensor result{{static_cast<int>(length)}, {}};
  for (int k = 0; k < result.dims[0]; ++k) {
    const NodeId item = graph_.add(start, graph_.multiply(graph_.constant(k), step));
    result.items.push_back(graph_.isConstant(item) ? typed(graph_.value(item), expr.type.scalar) : item);
  }
  return result;
}

Tensor Expander::stack(std::vector<Tensor> parts, const ir::Expr& expr) {
  Tensor result{expr.type.dims, {}};
  for (int& size : result.dims) size = std::max(size, 0);
  if (!parts.empty()) {
    result.dims = parts.front().dims;
    result.dims.insert(result.dims.begin(), 0);
  }
  result.dims[0] = static_cast<int>(parts.size());
  for (const Tensor& part : parts) {
    if (part.dims != parts.front().dims) throw NotStatic{expr.range};
    result.items.insert(result.items.end(), part.items.begin(), part.items.end());
  }
  return result;
}

Tensor Expander::concatenate(const ir::Expr& expr) {
  std::vector<Tensor> parts;
  for (const ir::Expr* operand : expr.operands) parts.push_back(expand(*operand));
  Tensor result{parts.front().dims, {}};
  result.dims[expr.index] = 0;
  for (const Tensor& part : parts) result.dims[expr.index] += part.dims[expr.index];
  const std::size_t rows = product(std::span(result.dims).first(expr.index));
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Tensor& part : parts) {
      const auto items = std::span(part.items).subspan(row * (part.items.size() / rows), part.items.size() / rows);
      result.items.insert(result.items.end(), items.begin(), items.end());
    }
  }
  if (result.items.size() != product(result.dims)) throw NotStatic{expr.range};
  return result;
}

Tensor Expander::matrixProduct(const ir::Expr& expr) {
  if (matrices != nullptr && scope.box == nullptr && scope.frame == nullptr) {
    if (std::optional<Tensor> kept = matrices->product(expr)) return std::move(*kept);
  }
  const Tensor a = expand(*expr.operands[0]);
  const Tensor b = expand(*expr.operands[1]);
  if (a.dims.back() != b.dims.front()) throw NotStatic{expr.range};
  Tensor result;
  if (a.dims.size() == 2) result.dims.push_back(a.dims[0]);
  if (b.dims.size() == 2) result.dims.push_back(b.dims[1]);
  const std::size_t rows = a.dims.size() == 2 ? a.dims[0] : 1;
  const std::size_t columns = b.dims.size() == 2 ? b.dims[1] : 1;
  const std::size_t inner = a.dims.back();
  result.items.assign(rows * columns, Graph::kZero);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      NodeId& sum = result.items[i * columns + j];
      for (std::size_t k = 0; k < inner; ++k) {
        sum = graph_.add(sum, multiply(a.items[i * inner + k], b.items[k * columns + j]));
      }
    }
  }
  return result;
}

Tensor Expander::reduce(const ir::Expr& expr) {
  const Tensor all = expand(*expr.operands[0]);
  Op op = expr.op == ir::Op::Sum ? Op::Add : Op::Multiply;
  double empty = expr.op == ir::Op::Sum ? 0 : 1;
  if (expr.op == ir::Op::Smallest || expr.op == ir::Op::Largest) {
    op = expr.op == ir::Op::Smallest ? Op::Min : Op::Max;
    const double most = expr.type.scalar == ir::Scalar::Real ? std::numeric_limits<double>::max()
                                                             : std::numeric_limits<std::int32_t>::max();
    empty = op == Op::Min ? most : -most;
    if (expr.type.scalar == ir::Scalar::Boolean) empty = op == Op::Min ? 1 : 0;
  }
  Tensor result{ir::Dims(all.dims.begin() + 1, all.dims.end()), {}};
  result.items.assign(product(result.dims), typed(empty, expr.type.scalar));
  for (std::size_t k = 0; k < all.items.size(); ++k) {
    NodeId& total = result.items[k % result.items.size()];
    total = k < result.items.size() ? all.items[k] : graph_.apply(op, total, all.items[k]);
  }
  return result;
}

Tensor Expander::arrayOperation(const ir::Expr& expr) {
  std::vector<Tensor> parts;
  switch (expr.op) {
    case ir::Op::Array:
      if (expr.type.rank() == 1) {
        Tensor result{{static_cast<int>(expr.operands.size())}, std::vector<NodeId>(expr.operands.size())};
        for (std::size_t k = 0; k < result.items.size(); ++k) result.items[k] = scalar(*expr.operands[k]);
        return result;
      }
      for (const ir::Expr* operand : expr.operands) parts.push_back(expand(*operand));
      return stack(std::move(parts), expr);
    case ir::Op::Comprehension:
      for (const Tensor values = expand(*expr.operands[0]); const NodeId value : values.items) {
        const Nested nested(*this);
        bind(expr.index, value);
        parts.push_back(expand(*expr.operands[1]));
      }
      return stack(std::move(parts), expr);
    case ir::Op::Range: return range(expr);
    case ir::Op::Subscript: return subscript(expr);
    case ir::Op::Size: {
      const ir::Expr& array = *expr.operands[0];
      const Tensor* stored = slot(array);
      ir::Dims dims = stored != nullptr ? stored->dims : array.type.dims.list();
      if (!ir::known(dims)) dims = expand(array).dims;
      std::vector<NodeId> sizes;
      for (const int size : dims) sizes.push_back(graph_.constant(size));
      return Tensor::of(graph_.select(scalar(*expr.operands[1]), sizes));
    }
    case ir::Op::Fill:
    case ir::Op::Reshape: {
      const Tensor part = expand(*expr.operands[0]);
      Tensor result;
      for (const ir::Expr* size : std::span(expr.operands).subspan(1)) result.dims.push_back(count(*size));
      std::size_t copies = 1;
      if (expr.op == ir::Op::Fill) {
        copies = product(result.dims);
        result.dims.insert(result.dims.end(), part.dims.begin(), part.dims.end());
      }
      const std::size_t total = product(result.dims);
      if (total != copies * part.items.size() || total > limits::kScalars) throw NotStatic{expr.range};
      for (; copies > 0; --copies) result.items.insert(result.items.end(), part.items.begin(), part.items.end());
      return result;
    }
    case ir::Op::Concatenate: return concatenate(expr);
    case ir::Op::Transpose: return transposed(expand(*expr.operands[0]));
    case ir::Op::MatrixProduct: return matrixProduct(expr);
    default: return reduce(expr);
  }
}

}  // namespace orrery::flat::scalar
