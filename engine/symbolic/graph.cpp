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

constexpr std::size_t kSmallestTable = 1024;
constexpr float kFullestTable = 0.75;
constexpr double kLargestInteger = 9007199254740992.0;

std::span<const NodeId> operandsOf(const Node& node) {
  return {node.operands, static_cast<std::size_t>(node.operandCount)};
}

std::uint32_t hashOf(const Node& node) {
  std::uint64_t hash = static_cast<std::uint64_t>(node.op) * 2 + (node.events ? 1 : 0);
  const auto mix = [&](std::int32_t word) {
    hash = (std::rotl(hash, 23) ^ static_cast<std::uint32_t>(word)) * 0x9E3779B97F4A7C15ULL;
  };
  mix(node.index);
  mix(node.element);
  for (const NodeId operand : operandsOf(node)) mix(operand.index);
  return static_cast<std::uint32_t>(hash >> 32U);
}

bool isSame(const Node& a, const Node& b) {
  bool same = a.op == b.op && a.index == b.index && a.element == b.element && a.events == b.events &&
              a.operandCount == b.operandCount;
  for (int k = 0; same && k < a.operandCount; ++k) same = a.operands[k] == b.operands[k];
  return same;
}

Contents ownContents(Op op) {
  if (op == Op::Call) return kCalls;
  if (op == Op::Der) return kDerivatives;
  if (op == Op::Pre) return kPreValues;
  if (op == Op::Previous || isClockOperator(op)) return kClocks;
  if (op >= Op::Initial) return kTimeOperators;
  return op == Op::If || op == Op::Sign || isInequality(op) ? kChoices : 0;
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

Node numbered(Op op, Scalar type, Variability variability, int index, int element = 0) {
  return {.op = op, .type = type, .variability = variability, .index = index, .element = element};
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

Graph::Graph(ir::Module& module, externals::Context& context)
    : module_(module), context_(context), table_(kSmallestTable) {
  table_.max_load_factor(kFullestTable);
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

Graph::Graph(const Graph& other)
    : module_(other.module_),
      context_(other.context_),
      table_(other.table_),
      variables_(other.variables_),
      smallNumbers_(other.smallNumbers_),
      operandArenas_(other.operandArenas_),
      strings_(other.strings_),
      stringIndices_(other.stringIndices_),
      callees_(other.callees_),
      calleeIndices_(other.calleeIndices_),
      formattedTypes_(other.formattedTypes_),
      places_(other.places_),
      impureCalls_(other.impureCalls_),
      functionDerivatives_(other.functionDerivatives_) {
  operandArenas_.push_back(std::make_shared<Arena>());
  // It is made in order to grow, so this copy stands for the first doubling.
  nodes_.reserve(2 * other.nodes_.size());
  nodes_ = other.nodes_;
}

bool Graph::SameNode::operator()(Entry entry, const Probe& probe) const {
  return entry.hash == probe.hash && isSame(probe.graph.nodes_[entry.id.index], probe.node);
}

NodeId Graph::intern(Node node, std::span<const NodeId> operands) {
  node.operands = operands.data();
  node.operandCount = static_cast<std::int32_t>(operands.size());
  NodeId newest;
  for (const NodeId operand : operands) newest.index = std::max(newest.index, operand.index);
  if (newest) {
    NodeId& first = nodes_[newest.index].firstUser;
    if (!first) {
      const NodeId id = append(node);
      return nodes_[newest.index].firstUser = id;
    }
    if (isSame(nodes_[first.index], node)) return first;
  }
  const std::uint32_t hash = hashOf(node);
  if (const auto found = table_.find(Probe{hash, *this, node}); found != table_.end()) return found->id;
  const NodeId id = append(node);
  table_.insert({hash, id});
  return id;
}

/// Its operands are still where the caller has them.
NodeId Graph::append(Node node) {
  const std::span<const NodeId> operands = operandsOf(node);
  Contents contents = ownContents(node.op) | (node.variability > Variability::Parameter ? kVarying : 0);
  for (const NodeId operand : operands) contents |= nodes_[operand.index].contents;
  node.contents = contents;
  node.operands = operands.empty() ? nullptr : operandArenas_.back()->copy(operands).data();
  node.firstUser = {};
  const NodeId id(nodes_.size());
  nodes_.push_back(node);
  if (place_ && needsPlace(node)) places_.push_back({id, place_});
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
  if (!needsPlace(nodes_[id.index])) return {};
  const auto found = std::ranges::lower_bound(places_, id, {}, &Place::id);
  return found != places_.end() && found->id == id ? found->range : SourceRange();
}

// A constant's bits lie in `index` and `element`.
double Graph::value(NodeId constant) const {
  const Node& stored = nodes_[constant.index];
  return std::bit_cast<double>(std::uint64_t{static_cast<std::uint32_t>(stored.index)} << 32U |
                               static_cast<std::uint32_t>(stored.element));
}

NodeId Graph::constant(double x) {
  const bool whole = x == std::floor(x) && std::abs(x) < kLargestInteger;
  const bool isSmall = whole && x >= -1 && x + 1 < static_cast<double>(smallNumbers_.size());
  NodeId other;
  NodeId& known = isSmall ? smallNumbers_[static_cast<int>(x + 1)] : other;
  if (known) return known;
  const auto bits = std::bit_cast<std::uint64_t>(x == 0 ? 0.0 : x);
  return known = intern({.type = whole ? Scalar::Integer : Scalar::Real,
                         .index = static_cast<std::int32_t>(bits >> 32U),
                         .element = static_cast<std::int32_t>(bits)},
                        {});
}

NodeId Graph::string(const std::string& text) {
  const auto [entry, added] = stringIndices_.try_emplace(text, static_cast<int>(strings_.size()));
  if (added) strings_.push_back(text);
  return intern(numbered(Op::String, Scalar::String, Variability::Constant, entry->second), {});
}

NodeId Graph::iterator(int loop) {
  return intern(numbered(Op::Iterator, Scalar::Integer, Variability::Parameter, loop), {});
}

NodeId Graph::variable(int index, Scalar type, Variability variability) {
  if (index >= std::ssize(variables_)) variables_.resize(index + 1 + index / 4);
  if (!variables_[index]) variables_[index] = append(numbered(Op::Variable, plain(type), variability, index));
  return variables_[index];
}

NodeId Graph::element(int first, NodeId offset, Scalar type, Variability variability) {
  if (isConstant(offset)) return variable(first + static_cast<int>(value(offset)), type, variability);
  return intern(numbered(Op::Element, plain(type), variability, first), {&offset, 1});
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
  Node made = numbered(Op::Call, Scalar::None, Variability::Constant, *found);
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
    return intern(numbered(Op::Output, scalar, std::max(variability(call), Variability::Parameter), output, element),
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
  return intern(numbered(Op::Output, scalar, variability(call), output, element), {&call, 1});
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
  Node made =
      numbered(Op::ToString, Scalar::String, Variability::Constant, static_cast<int>(found - formattedTypes_.begin()));
  if (found == formattedTypes_.end()) formattedTypes_.push_back(type.withDims({}));
  for (const NodeId operand : operands) made.variability = std::max(made.variability, variability(operand));
  return intern(made, operands);
}

NodeId Graph::make(Op op, std::span<const NodeId> operands, int index) {
  Node made = numbered(op, Scalar::Real, Variability::Discrete, index);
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
  const Node old = nodes_[id.index];
  if (std::ranges::equal(operandsOf(old), operands)) return id;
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
