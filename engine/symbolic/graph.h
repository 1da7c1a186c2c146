#pragma once

#include <tsl/robin_set.h>

#include <array>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/handle.h"
#include "ir/function_derivative.h"
#include "ir/module.h"

namespace orrery::externals {
struct Context;
}

/// One hash-consed graph of scalar expressions: equal expressions have equal ids, and an operand's id is below its
/// user's. Nodes simplify as they are made. A rewrite may drop an operand (0*x, a - a) but never changes a domain.
namespace orrery::symbolic {

using NodeId = Handle<struct NodeTag>;
using ir::Scalar;
using ir::Variability;

// clang-format off
enum class Op : std::uint8_t {
  Constant,  ///< `Graph::value`. Booleans are 0 and 1, and enumerations are Integers counted from 1.
  String,    ///< `Graph::text`
  Iterator,  ///< The counter, from 0, of a family's loop number `index`.

  // Symbols. Walks treat each as an atom, so der(x) does not depend on x.
  Time,
  Variable,  ///< Scalar variable or parameter number `index`.
  Element,   ///< Variable number `index` + operand 0, which is affine in the Iterators. Only in families.
  Der,       ///< Of a Variable, an Element or another Der.
  Pre,       ///< Of a Variable or an Element.
  Previous,  ///< Of a Variable.

  // As in `ir::apply`. Add also joins strings, and relations also compare them.
  Negate, Add, Subtract, Multiply, Divide, Power,
  Not, And, Or,
  Less, LessEqual, Greater, GreaterEqual,  // These may have `events`.
  Equal, NotEqual,
  Abs, Sign, Sqrt, Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Exp, Log, Log10, Min, Max,
  Floor, Ceil, Truncate,  // These may have `events`. div, mod and rem are written with them.

  If,      ///< condition, value, else. Only the chosen branch may be evaluated: the other may fail.
  Select,  ///< Operand number k, where k is operand 0. The run fails if there is none. Only that one may be evaluated.
  Call,    ///< `Graph::callee`, with the elements of all its arguments in a row. It has no value of its own.
  Output,  ///< Element `element` (row-major, from 0) of output number `index` of the Call in operand 0.
  ToString,  ///< Operands as in `ir::Op::ToString`; the value's type is `Graph::formattedType`.

  Initial, Terminal,
  Sample,    ///< start, interval
  Homotopy,  ///< actual, simplified
  Delay,     ///< value, delay, longest delay
  /// in0, in1, x, positiveVelocity, n initial points, n initial values; `index` picks out0 or out1.
  SpatialDistribution,

  // Operands as in `ir::Op`.
  InferredClock, RationalClock, RealClock, EventClock, SolverClock,
  ClockedSample, Hold, SubSample, SuperSample, ShiftSample, BackSample, NoClock, Interval, FirstTick,
};
// clang-format on

constexpr bool isSymbol(Op op) { return op >= Op::Time && op <= Op::Previous; }
constexpr bool isArithmetic(Op op) { return op >= Op::Negate && op <= Op::Truncate; }
constexpr bool isRelation(Op op) { return op >= Op::Less && op <= Op::NotEqual; }
constexpr bool isInequality(Op op) { return op >= Op::Less && op <= Op::GreaterEqual; }
constexpr bool isRounding(Op op) { return op >= Op::Floor && op <= Op::Truncate; }
constexpr bool isClockOperator(Op op) { return op >= Op::InferredClock; }

/// The `ir` operation with the same meaning, for arithmetic and what follows Select. Truncate(a) is Div(a, 1).
ir::Op toIr(Op op);
/// An arithmetic operation on numbers; one with a single operand ignores `b`.
double apply(Op op, double a, double b = 0);

/// Bits for what occurs in an expression. Every node knows them, so a pass can skip all that does not concern it.
using Contents = std::uint8_t;
constexpr Contents kVarying = 1;  ///< More than parameters.
constexpr Contents kCalls = 2;
constexpr Contents kDerivatives = 4;
constexpr Contents kPreValues = 8;
constexpr Contents kTimeOperators = 16;  ///< From Initial to SpatialDistribution.
constexpr Contents kClocks = 32;         ///< Clock operators and Previous.
constexpr Contents kChoices = 64;        ///< If, Sign and inequalities.
constexpr Contents kAnything = 128;      ///< Every expression holds it, so it needs none of the seven bits of a node.

struct Node {
  Op op = Op::Constant;
  /// Never Enumeration or Record. Constants are Boolean, Integer if whole, or Real. An Integer may stand for a Real.
  Scalar type = Scalar::Real;
  /// Discrete means that it changes only at events, as a relation with `events` does.
  Variability variability = Variability::Constant;
  /// A relation or rounding of continuous operands that holds its value between events. False under `noEvent`.
  bool events : 1 = false;
  Contents contents : 7 = 0;
  /// Its meaning depends on `op`. Where none is given, it only keeps apart nodes that must not merge: each inferred
  /// clock, and each use of a clock operator or of `delay`, has its own.
  std::int32_t index = 0;
  std::int32_t element = 0;
  std::int32_t operandCount = 0;
  const NodeId* operands = nullptr;  ///< They never move.
  /// The first node made whose newest operand this is. It is found here, which spares most nodes the hash table.
  NodeId firstUser = {};
};

/// What a Call node calls.
struct Callee {
  const ir::Function* function = nullptr;
  std::vector<ir::Dims> arguments;  ///< The sizes of each input.
  /// How many `derivative` annotations in a row led to this function.
  int order = 0;

  bool operator==(const Callee&) const = default;
};

class Graph {
 public:
  /// Derivatives of functions are added to `module`. Calls that are evaluated while compiling run in `context`.
  Graph(ir::Module& module, externals::Context& context);
  /// It has the same nodes under the same ids, and shares their operands. From then on each grows by itself.
  Graph(const Graph& other);
  Graph& operator=(const Graph&) = delete;
  ~Graph() = default;

  static constexpr NodeId kZero{0};
  static constexpr NodeId kOne{1};
  static constexpr NodeId kFalse{2};
  static constexpr NodeId kTrue{3};
  static constexpr NodeId kTime{4};
  static constexpr NodeId kInitial{5};
  static constexpr NodeId kTerminal{6};

  int size() const { return static_cast<int>(nodes_.size()); }
  /// A copy, since making a node may move the others.
  Node operator[](NodeId id) const { return nodes_[id.index]; }
  Op op(NodeId id) const { return nodes_[id.index].op; }
  Scalar type(NodeId id) const { return nodes_[id.index].type; }
  Variability variability(NodeId id) const { return nodes_[id.index].variability; }
  bool hasEvents(NodeId id) const { return nodes_[id.index].events; }
  /// Whether the expression has any of these.
  bool holds(NodeId id, Contents contents) const { return ((nodes_[id.index].contents | kAnything) & contents) != 0; }
  /// Stays valid while nodes are made.
  std::span<const NodeId> operands(NodeId id) const {
    return {nodes_[id.index].operands, static_cast<std::size_t>(nodes_[id.index].operandCount)};
  }
  NodeId operand(NodeId id, int k) const { return nodes_[id.index].operands[k]; }
  bool isConstant(NodeId id) const { return op(id) == Op::Constant; }
  double value(NodeId constant) const;
  const std::string& text(NodeId string) const { return strings_[nodes_[string.index].index]; }
  const Callee& callee(NodeId call) const { return callees_[nodes_[call.index].index]; }
  const ir::Type& formattedType(NodeId toString) const { return formattedTypes_[nodes_[toString.index].index]; }
  /// Where a node that can fail or switch was first written. It may be no place.
  SourceRange range(NodeId id) const;

  NodeId constant(double x);
  static NodeId boolean(bool b) { return b ? kTrue : kFalse; }
  NodeId string(const std::string& text);
  NodeId iterator(int loop);
  /// A variable is known by its number alone; the first call fixes its type and variability.
  NodeId variable(int index, Scalar type, Variability variability);
  /// A Variable if `offset` is constant.
  NodeId element(int first, NodeId offset, Scalar type, Variability variability);
  /// Of any expression: the symbol for a variable or its derivative, else the time derivative written out.
  NodeId der(NodeId a);
  /// Of any expression, pushed down to its variables. Parameters stay as they are.
  NodeId pre(NodeId a);
  NodeId previous(NodeId a);

  NodeId negate(NodeId a);
  NodeId add(NodeId a, NodeId b);
  NodeId subtract(NodeId a, NodeId b);
  NodeId multiply(NodeId a, NodeId b);
  NodeId divide(NodeId a, NodeId b);
  NodeId power(NodeId a, NodeId b);
  NodeId logicalNot(NodeId a);
  NodeId logicalAnd(NodeId a, NodeId b);
  NodeId logicalOr(NodeId a, NodeId b);
  NodeId ifElse(NodeId condition, NodeId a, NodeId b);
  /// Any arithmetic operation. `events` is dropped where it has no meaning.
  NodeId apply(Op op, NodeId a, NodeId b = {}, bool events = false);
  NodeId select(NodeId position, std::span<const NodeId> choices);
  /// Calls of impure functions never merge.
  NodeId call(const Callee& callee, std::span<const NodeId> arguments);
  /// Folds if the function is pure, its arguments are constant and it does not fail.
  NodeId output(NodeId call, int output, int element);
  NodeId toString(const ir::Type& type, std::span<const NodeId> operands);
  /// Any operation from Sample on.
  NodeId make(Op op, std::span<const NodeId> operands, int index = 0);
  /// The same operation on other operands, simplified. It inherits the range.
  NodeId rebuild(NodeId id, std::span<const NodeId> operands);

  /// Nodes made from now on that can fail or switch are placed here. Returns the place before.
  SourceRange setPlace(SourceRange range) { return std::exchange(place_, range); }
  /// Frees the memory that is kept for the next `NodeTable`s.
  void dropSpareTables() { spareTables_.reset(); }

  ir::Module& module() const { return module_; }
  externals::Context& context() const { return context_; }
  ir::FunctionDerivatives& functionDerivatives() { return *functionDerivatives_; }

 private:
  friend class NodeTable;

  /// With the hash beside it, a node need not be read unless it is very likely the one.
  struct Entry {
    std::uint32_t hash = 0;
    NodeId id;
  };
  /// A node that may not exist yet.
  struct Probe {
    std::uint32_t hash = 0;
    const Graph& graph;
    const Node& node;
  };
  struct EntryHash {
    std::size_t operator()(const auto& key) const { return key.hash; }
  };
  struct SameNode {
    using is_transparent = void;
    bool operator()(Entry a, Entry b) const { return a.id == b.id; }
    bool operator()(Entry entry, const Probe& probe) const;
  };
  struct Place {
    NodeId id;
    SourceRange range;
  };
  /// The memory of a `NodeTable`.
  struct TableMemory {
    std::vector<int> entries;
    std::vector<NodeId> keys;
    std::vector<NodeId> stack;
    std::unique_ptr<TableMemory> next;
  };

  NodeId intern(Node node, std::span<const NodeId> operands);
  NodeId append(Node node);
  NodeId node(Op op, Scalar type, std::initializer_list<NodeId> operands, bool events = false);
  NodeId shift(Op op, NodeId a);
  NodeId plus(NodeId a, NodeId b);
  NodeId minus(NodeId a, NodeId b);
  NodeId scale(double factor, NodeId a);
  NodeId relation(Op op, NodeId a, NodeId b, bool events);
  NodeId function(Op op, NodeId a, NodeId b, bool events);
  NodeId fold(Op op, NodeId a, NodeId b);

  ir::Module& module_;
  externals::Context& context_;
  std::vector<Node> nodes_;
  tsl::robin_set<Entry, EntryHash, SameNode> table_;  ///< Of the nodes that are no variable and no `firstUser`.
  std::vector<NodeId> variables_;                     ///< By number.
  std::array<NodeId, 16> smallNumbers_;               ///< From -1 on.
  /// The last is its own, and the others are those of the graphs that it was copied from.
  std::vector<std::shared_ptr<Arena>> operandArenas_ = {std::make_shared<Arena>()};
  std::deque<std::string> strings_;
  std::unordered_map<std::string, int> stringIndices_;
  std::deque<Callee> callees_;
  std::unordered_map<const ir::Function*, std::vector<int>> calleeIndices_;
  std::deque<ir::Type> formattedTypes_;
  std::vector<Place> places_;  ///< In the order of their nodes.
  std::unordered_map<NodeId, std::optional<std::vector<ir::Value>>> foldedCalls_;
  SourceRange place_;
  int impureCalls_ = 0;
  std::shared_ptr<ir::FunctionDerivatives> functionDerivatives_ = std::make_shared<ir::FunctionDerivatives>(module_);
  mutable std::unique_ptr<TableMemory> spareTables_;
};

}  // namespace orrery::symbolic
