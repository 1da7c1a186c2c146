// Storage and identity of nodes. The arithmetic constructors are in simplify.cpp.
#include "symbolic/graph.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "ir/arithmetic.h"
#include "symbolic/derivative.h"
#include "symbolic/run_call.h"
#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

constexpr std::size_t kPoolChunk = 16384;
constexpr double kLargestInteger = 9007199254740992.0;

std::uint32_t hashOf(const Node& node, std::span<const NodeId> operands) {
  std::uint64_t hash = static_cast<std::uint64_t>(node.op) * 2 + (node.events ? 1 : 0);
  const auto mix = [&](std::int32_t word) {
    hash = (std::rotl(hash, 23) ^ static_cast<std::uint32_t>(word)) * 0x9E3779B97F4A7C15ULL;
  };
  mix(node.index);
  mix(node.element);
  for (const NodeId operand : operands) mix(operand.index);
  return static_cast<std::uint32_t>(hash >> 32U);
}

bool needsPlace(const Node& node) {
  const bool isContinuous = node.variability == Variability::Continuous;
  switch (node.op) {
    case Op::Divide:
    case Op::Power:
    case Op::Sqrt:
    case Op::Asin:
    case Op::Acos:
    case Op::Log:
    case Op::Log10:
    case Op::Sign: return true;
    default: return node.events || node.op >= Op::Select || (isRelation(node.op) && isContinuous);
  }
}

Scalar plain(Scalar type) { return type == Scalar::Enumeration ? Scalar::Integer : type; }

}  // namespace

ir::Op toIr(Op op) {
  const auto counted = [op](Op from, ir::Op to) {
    return static_cast<ir::Op>(static_cast<int>(to) + static_cast<int>(op) - static_cast<int>(from));
  };
  if (isArithmetic(op)) return counted(Op::Negate, ir::Op::Negate);
  if (op >= Op::SubSample) return counted(Op::SubSample, ir::Op::SubSample);
  if (op >= Op::Delay) return counted(Op::Delay, ir::Op::Delay);
  if (op >= Op::Initial) return counted(Op::Initial, ir::Op::Initial);
  switch (op) {
    case Op::Time: return ir::Op::Time;
    case Op::Der: return ir::Op::Der;
    case Op::Pre: return ir::Op::Pre;
    case Op::Previous: return ir::Op::Previous;
    case Op::If: return ir::Op::If;
    case Op::Select: return ir::Op::Subscript;
    case Op::Call: return ir::Op::Call;
    case Op::Output: return ir::Op::Output;
    case Op::ToString: return ir::Op::ToString;
    default: return ir::Op::Literal;
  }
}

double apply(Op op, double a, double b) { return op == Op::Truncate ? std::trunc(a) : ir::apply(toIr(op), a, b); }

Graph::Graph(ir::Module& module, externals::Context& context) : module_(module), context_(context) {
  constant(0);
  constant(1);
  // Booleans are never looked up, so they stay out of the table.
  for (const NodeId number : {kZero, kOne}) {
    Node truth = nodes_[number.index];
    truth.type = Scalar::Boolean;
    nodes_.push_back(truth);
  }
  intern({Op::Time, Scalar::Real, Variability::Continuous}, {});
  intern({Op::Initial, Scalar::Boolean, Variability::Discrete}, {});
  intern({Op::Terminal, Scalar::Boolean, Variability::Discrete}, {});
}

bool Graph::SameNode::operator()(Entry a, Entry b) const {
  if (a.hash != b.hash) return false;
  const Node& x = graph->nodes_[a.id.index];
  const Node& y = graph->nodes_[b.id.index];
  return x.op == y.op && x.index == y.index && x.element == y.element && x.events == y.events &&
         std::ranges::equal(graph->operands(a.id), graph->operands(b.id));
}

NodeId Graph::intern(Node node, std::span<const NodeId> operands) {
  // It joins the nodes on trial, with its operands where the caller has them.
  const NodeId id(nodes_.size());
  node.operands = operands.data();
  node.operandCount = static_cast<std::int32_t>(operands.size());
  nodes_.push_back(node);
  const auto [entry, isNew] = table_.insert({hashOf(node, operands), id});
  if (!isNew) {
    nodes_.pop_back();
    return entry->id;
  }
  if (operandPool_.empty() || operandPool_.back().size() + operands.size() > operandPool_.back().capacity()) {
    operandPool_.emplace_back().reserve(std::max(kPoolChunk, operands.size()));
  }
  std::vector<NodeId>& chunk = operandPool_.back();
  nodes_.back().operands = chunk.data() + chunk.size();
  for (const NodeId operand : operands) chunk.push_back(operand);
  if (place_ && needsPlace(node)) ranges_.emplace(id, place_);
  return id;
}

NodeId Graph::node(Op op, Scalar type, std::initializer_list<NodeId> operands, bool events) {
  Node made{op, type};
  for (const NodeId operand : operands) made.variability = std::max(made.variability, variability(operand));
  if (events && made.variability == Variability::Continuous) {
    made.events = true;
    made.variability = Variability::Discrete;
  }
  return intern(made, {operands.begin(), operands.size()});
}

SourceRange Graph::range(NodeId id) const {
  const auto found = ranges_.find(id);
  return found == ranges_.end() ? SourceRange() : found->second;
}

SourceRange Graph::setPlace(SourceRange range) { return std::exchange(place_, range); }

// A constant's bits lie in `index` and `element`.
double Graph::value(NodeId constant) const {
  const Node& stored = nodes_[constant.index];
  return std::bit_cast<double>(std::uint64_t{static_cast<std::uint32_t>(stored.index)} << 32U |
                               static_cast<std::uint32_t>(stored.element));
}

NodeId Graph::constant(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x == 0 ? 0.0 : x);
  const bool whole = x == std::floor(x) && std::abs(x) < kLargestInteger;
  return intern({Op::Constant, whole ? Scalar::Integer : Scalar::Real, Variability::Constant, false,
                 static_cast<std::int32_t>(bits >> 32U), static_cast<std::int32_t>(bits)},
                {});
}

NodeId Graph::string(const std::string& text) {
  const auto [entry, added] = stringIndices_.emplace(text, static_cast<int>(strings_.size()));
  if (added) strings_.push_back(text);
  return intern({Op::String, Scalar::String, Variability::Constant, false, entry->second}, {});
}

NodeId Graph::iterator(int loop) {
  return intern({Op::Iterator, Scalar::Integer, Variability::Parameter, false, loop}, {});
}

NodeId Graph::variable(int index, Scalar type, Variability variability) {
  if (index >= std::ssize(variables_)) variables_.resize(index + 1);
  if (!variables_[index]) {
    variables_[index] = NodeId(nodes_.size());
    nodes_.push_back({Op::Variable, plain(type), variability, false, index});
  }
  return variables_[index];
}

NodeId Graph::element(int first, NodeId offset, Scalar type, Variability variability) {
  if (isConstant(offset)) return variable(first + static_cast<int>(value(offset)), type, variability);
  return intern({Op::Element, plain(type), variability, false, first}, {&offset, 1});
}

NodeId Graph::der(NodeId a) {
  if (type(a) != Scalar::Real || variability(a) != Variability::Continuous) return kZero;
  if (a == kTime) return kOne;
  return isSymbol(op(a)) ? node(Op::Der, Scalar::Real, {a}) : Differentiator::byTime(*this)(a);
}

NodeId Graph::shift(Op op, NodeId a) {
  const auto rule = [&](NodeId id) {
    if (variability(id) <= Variability::Parameter || id == kTime || this->op(id) == Op::Pre) return id;
    return isSymbol(this->op(id)) ? intern({op, type(id), Variability::Discrete}, {&id, 1}) : NodeId();
  };
  const NodeId direct = rule(a);
  return direct ? direct : Rewriter(*this, Rewriter::Symbols::Atomic, rule)(a);
}

NodeId Graph::pre(NodeId a) { return shift(Op::Pre, a); }

NodeId Graph::previous(NodeId a) { return shift(Op::Previous, a); }

NodeId Graph::select(NodeId position, std::span<const NodeId> choices) {
  if (isConstant(position) && value(position) >= 1 && value(position) <= static_cast<double>(choices.size())) {
    return choices[static_cast<std::size_t>(value(position)) - 1];
  }
  Node made{Op::Select, choices.empty() ? Scalar::Real : type(choices.front()), variability(position)};
  std::vector<NodeId> all = {position};
  for (const NodeId choice : choices) {
    all.push_back(choice);
    if (type(choice) == Scalar::Real) made.type = Scalar::Real;
    made.variability = std::max(made.variability, variability(choice));
  }
  return intern(made, all);
}

NodeId Graph::call(const Callee& callee, std::span<const NodeId> arguments) {
  std::vector<int>& known = calleeIndices_[callee.function];
  auto found = std::ranges::find_if(known, [&](int index) { return callees_[index] == callee; });
  if (found == known.end()) {
    found = known.insert(found, static_cast<int>(callees_.size()));
    callees_.push_back(callee);
  }
  Node made{Op::Call, Scalar::None, Variability::Constant, false, *found};
  if (callee.function->impure) {
    made.variability = Variability::Discrete;
    made.element = ++impureCalls_;
  }
  for (const NodeId argument : arguments) made.variability = std::max(made.variability, variability(argument));
  return intern(made, arguments);
}

NodeId Graph::output(NodeId call, int output, int element) {
  const ir::Function& function = *callee(call).function;
  const Scalar scalar = plain(function.locals[function.outputs[output]].type.scalar);
  // An external object lives in the context of a run, so it is never a constant.
  if (scalar == Scalar::Object) {
    return intern({Op::Output, scalar, std::max(variability(call), Variability::Parameter), false, output, element},
                  {&call, 1});
  }
  if (variability(call) == Variability::Constant) {
    const auto [entry, added] = foldedCalls_.try_emplace(call);
    if (added && std::ranges::all_of(operands(call), [&](NodeId id) { return op(id) <= Op::String; })) {
      entry->second = runCall(
          *this, call, [&](NodeId id) { return value(id); }, [&](NodeId id) { return text(id); });
    }
    if (const auto& outputs = entry->second; outputs && element < ir::elementCount((*outputs)[output].dims)) {
      const ir::Value& result = (*outputs)[output];
      if (scalar == Scalar::String) return string(result.strings[element]);
      return scalar == Scalar::Boolean ? boolean(result.numbers[element] != 0) : constant(result.numbers[element]);
    }
  }
  return intern({Op::Output, scalar, variability(call), false, output, element}, {&call, 1});
}

NodeId Graph::toString(const ir::Type& type, std::span<const NodeId> operands) {
  if (type.scalar == Scalar::String && operands[1] == kZero) return operands[0];
  if (isConstant(operands[0]) && std::ranges::all_of(operands, [&](NodeId id) { return op(id) <= Op::String; })) {
    return string(ir::toString(value(operands[0]), type, static_cast<int>(value(operands[1])), value(operands[2]) != 0,
                               static_cast<int>(value(operands[3])), text(operands[4])));
  }
  const auto found = std::ranges::find_if(formattedTypes_, [&](const ir::Type& known) {
    return known.scalar == type.scalar && known.enumeration == type.enumeration;
  });
  Node made{Op::ToString, Scalar::String, Variability::Constant, false,
            static_cast<std::int32_t>(found - formattedTypes_.begin())};
  if (found == formattedTypes_.end()) formattedTypes_.push_back(type.withDims({}));
  for (const NodeId operand : operands) made.variability = std::max(made.variability, variability(operand));
  return intern(made, operands);
}

NodeId Graph::make(Op op, std::span<const NodeId> operands, int index) {
  Node made{op, Scalar::Real, Variability::Discrete, false, index};
  switch (op) {
    case Op::Homotopy:
      if (operands[0] == operands[1]) return operands[0];
      made.variability = std::max({made.variability, variability(operands[0]), variability(operands[1])});
      break;
    case Op::Delay:
      if (variability(operands[0]) <= Variability::Parameter || operands[1] == kZero) return operands[0];
      made.type = type(operands[0]);
      made.variability = Variability::Continuous;
      break;
    case Op::SpatialDistribution: made.variability = Variability::Continuous; break;
    case Op::Sample:
    case Op::FirstTick: made.type = Scalar::Boolean; break;
    case Op::Interval: break;
    default: made.type = op <= Op::SolverClock ? Scalar::Clock : type(operands[0]);
  }
  return intern(made, operands);
}

NodeId Graph::rebuild(NodeId id, std::span<const NodeId> operands) {
  if (std::ranges::equal(this->operands(id), operands)) return id;
  const Node old = nodes_[id.index];
  const SourceRange outer = needsPlace(old) ? setPlace(range(id)) : place_;
  const NodeId made = [&] {
    if (isArithmetic(old.op))
      return apply(old.op, operands[0], operands.size() > 1 ? operands[1] : NodeId(), old.events);
    switch (old.op) {
      case Op::Element: return element(old.index, operands[0], old.type, old.variability);
      case Op::Der: return der(operands[0]);
      case Op::Pre: return pre(operands[0]);
      case Op::Previous: return previous(operands[0]);
      case Op::If: return ifElse(operands[0], operands[1], operands[2]);
      case Op::Select: return select(operands[0], operands.subspan(1));
      case Op::Output: return output(operands[0], old.index, old.element);
      case Op::ToString: return toString(formattedType(id), operands);
      case Op::Call: {
        // An impure call keeps its serial number: it is still the same call.
        Node same = old;
        same.variability = old.element > 0 ? Variability::Discrete : Variability::Constant;
        for (const NodeId operand : operands) same.variability = std::max(same.variability, variability(operand));
        return intern(same, operands);
      }
      default: return make(old.op, operands, old.index);
    }
  }();
  place_ = outer;
  return made;
}

}  // namespace orrery::symbolic
