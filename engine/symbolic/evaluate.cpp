#include "symbolic/evaluate.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/diagnostic.h"
#include "instance/evaluator.h"
#include "ir/arithmetic.h"
#include "symbolic/run_call.h"

namespace orrery::symbolic {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

}  // namespace

std::optional<std::vector<ir::Value>> runCall(const Graph& graph, NodeId call, FunctionRef<double(NodeId)> number,
                                              FunctionRef<std::string(NodeId)> text) {
  const Callee& callee = graph.callee(call);
  std::vector<ir::Value> arguments(callee.arguments.size());
  int next = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i].dims = callee.arguments[i];
    const bool isText = callee.function->locals[i].type.scalar == Scalar::String;
    for (std::int64_t k = ir::elementCount(arguments[i].dims); k > 0; --k) {
      const NodeId operand = graph.operand(call, next++);
      if (isText) {
        arguments[i].strings.push_back(text(operand));
      } else {
        arguments[i].numbers.push_back(number(operand));
      }
    }
  }
  try {
    return instance::Evaluator(graph.context()).call(*callee.function, std::move(arguments));
  } catch (const Error&) {
    return std::nullopt;
  }
}

double Evaluation::operator()(NodeId root) {
  if (graph_.isConstant(root)) return graph_.value(root);
  if (const double* known = values_.find(root)) return *known;
  std::vector<NodeId>& stack = values_.stack();
  const std::size_t bottom = stack.size();
  stack.push_back(root);
  while (stack.size() > bottom) {
    const NodeId id = stack.back();
    if (values_.contains(id)) {
      stack.pop_back();
    } else if (const NodeId missing = missingOperand(id); !missing) {
      values_.set(id, compute(id));
    } else if (graph_.op(id) == Op::Call) {
      // All at once, since a table may have thousands.
      stack.insert(stack.end(), graph_.operands(id).begin(), graph_.operands(id).end());
    } else {
      stack.push_back(missing);
    }
  }
  return values_.at(root);
}

NodeId Evaluation::missingOperand(NodeId id) const {
  const Op op = graph_.op(id);
  const auto operands = graph_.operands(id);
  if (isSymbol(op) || operands.empty()) return {};
  const double* first = values_.find(operands[0]);
  if (first == nullptr) return operands[0];
  const auto missing = [&](std::size_t k) { return values_.contains(operands[k]) ? NodeId() : operands[k]; };
  if (std::isnan(*first) || op >= Op::Initial) return {};
  if (op == Op::If) return missing(*first != 0 ? 1 : 2);
  if (op == Op::Select) {
    return *first >= 1 && *first < static_cast<double>(operands.size()) ? missing(static_cast<std::size_t>(*first))
                                                                        : NodeId();
  }
  if ((op == Op::And && *first == 0) || (op == Op::Or && *first != 0)) return {};
  const auto found = std::ranges::find_if(operands, [&](NodeId operand) { return !values_.contains(operand); });
  return found == operands.end() ? NodeId() : *found;
}

double Evaluation::store(std::string text) {
  strings_.push_back(std::move(text));
  return static_cast<double>(strings_.size() - 1);
}

double Evaluation::call(NodeId id) {
  const auto number = [&](NodeId operand) { return values_.at(operand); };
  if (graph_.callee(id).function->impure ||
      std::ranges::any_of(graph_.operands(id), [&](NodeId operand) { return std::isnan(number(operand)); })) {
    return kUnknown;
  }
  auto outputs = runCall(graph_, id, number, [&](NodeId operand) { return text(number(operand)); });
  if (!outputs) return kUnknown;
  outputs_[id] = std::move(*outputs);
  return 0;
}

double Evaluation::compute(NodeId id) {
  const Node node = graph_[id];
  const auto at = [&](int k) { return values_.at(node.operands[k]); };
  // A symbol's value is a number, which cannot stand for a string of ours.
  if (isSymbol(node.op)) return node.type == Scalar::String ? kUnknown : symbols_(id);
  if (node.operandCount > 0 && std::isnan(at(0))) return kUnknown;
  switch (node.op) {
    case Op::Constant: return graph_.value(id);
    case Op::String: return store(graph_.text(id));
    case Op::If: return at(at(0) != 0 ? 1 : 2);
    case Op::And: return at(0) == 0 ? 0 : at(1);
    case Op::Or: return at(0) != 0 ? 1 : at(1);
    case Op::Select: return at(0) >= 1 && at(0) < node.operandCount ? at(static_cast<int>(at(0))) : kUnknown;
    case Op::Call: return call(id);
    case Op::Output: {
      const ir::Value& output = outputs_[node.operands[0]][node.index];
      if (node.element >= ir::elementCount(output.dims)) return kUnknown;
      return node.type == Scalar::String ? store(output.strings[node.element]) : output.numbers[node.element];
    }
    case Op::ToString:
      if (std::isnan(at(1) + at(2) + at(3) + at(4)) || graph_.type(node.operands[0]) == Scalar::String) return kUnknown;
      return store(ir::toString(at(0), graph_.formattedType(id), static_cast<int>(at(1)), at(2) != 0,
                                static_cast<int>(at(3)), text(at(4))));
    case Op::Initial: return 1;
    case Op::Terminal:
    case Op::Sample: return 0;
    case Op::Homotopy:
    case Op::Delay: return at(0);
    default: break;
  }
  if (!isArithmetic(node.op)) return kUnknown;
  const double a = at(0);
  const double b = node.operandCount > 1 ? at(1) : 0;
  if (std::isnan(b) || (node.op == Op::Divide && b == 0)) return kUnknown;
  if (graph_.type(node.operands[0]) != Scalar::String) return apply(node.op, a, b);
  return node.op == Op::Add ? store(text(a) + text(b)) : apply(node.op, text(a).compare(text(b)), 0);
}

}  // namespace orrery::symbolic
