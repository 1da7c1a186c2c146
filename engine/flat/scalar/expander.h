#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/function_ref.h"
#include "base/hash_map.h"
#include "flat/scalar/system.h"
#include "symbolic/evaluate.h"

namespace orrery::flat::scalar {

/// An array of scalar expressions, in row-major order.
struct Tensor {
  ir::Dims dims;
  std::vector<NodeId> items;

  static Tensor of(NodeId item) { return {{}, std::vector(1, item)}; }
  /// A scalar stands for every element.
  NodeId at(std::size_t k) const { return dims.empty() ? items.front() : items[k]; }
};

/// Thrown where symbolic execution needs a size or a trip count that only a run can tell.
struct NotStatic {
  SourceRange range;
};

class Matrices;

/// Turns `ir` into graph nodes by symbolic execution: expressions, the bodies of inlined functions, and algorithms.
class Expander {
 public:
  enum class Events : std::uint8_t { None, OfTime, All };

  /// The locals of a function, or the variables that an algorithm assigns, as execution has left them.
  struct Frame {
    const ir::Function* function = nullptr;
    std::vector<Tensor> slots = {};
    std::unordered_map<int, int> slotOfVariable = {};
    NodeId returned = symbolic::Graph::kFalse;
    NodeId broken = symbolic::Graph::kFalse;
  };

  /// A function that is being inlined.
  struct Activation {
    const ir::Function* function = nullptr;
    const Activation* caller = nullptr;
  };

  /// Where execution stands.
  struct Scope {
    Origin origin = {};
    Events events = Events::All;
    NodeId guard = symbolic::Graph::kTrue;  ///< The conditions of the branches that led here.
    bool inWhen = false;
    NodeId clock = {};
    Frame* frame = nullptr;
    const Activation* activation = nullptr;
    bool inLoop = false;
    int passesLeft = 0;                     ///< A longer loop is not written out.
    const std::vector<int>* box = nullptr;  ///< The sizes of the loops, in a family.
    std::vector<Action>* actions = nullptr;
    int serial = 0;  ///< Within one serial number, a Call in the `ir` is evaluated once.
  };

  /// Opens a scope that starts as a copy of the present one, until the end of the block.
  class Nested {
   public:
    explicit Nested(Expander& expander) : expander_(expander), outer_(expander.scope) {
      expander.scope.serial = ++expander.serials_;
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { expander_.scope = outer_; }

   private:
    Expander& expander_;
    Scope outer_;
  };

  explicit Expander(System& system);

  Scope scope;
  /// Called with a flat variable's number before its elements are read.
  std::function<void(int variable)> prepare;
  /// Takes over the products with large matrices, if there is one.
  Matrices* matrices = nullptr;
  /// Whether a product of a variable and a parameter that is now zero is dropped, on that assumption.
  bool dropsZeroFactors = true;
  enum class Inlining : std::uint8_t {
    None,
    Early,
    Late,        ///< Index reduction is over, so `derivative` annotations no longer stand in the way.
    Everything,  ///< To learn something about a call that then stays.
  };
  Inlining inlining = Inlining::Early;

  // expression.cpp
  Tensor expand(const ir::Expr& expr);
  /// The same for a scalar. Most need no `Tensor` on the way.
  NodeId scalar(const ir::Expr& expr);
  /// One element of an operation that works element by element.
  NodeId elementwise(const ir::Expr& expr, NodeId a, NodeId b = {});
  NodeId relation(symbolic::Op op, NodeId a, NodeId b);
  NodeId literal(const ir::Value& value, ir::Scalar type, std::size_t element);
  NodeId typed(double value, ir::Scalar type);
  /// The present value of an expression of parameters, or NaN.
  double presentValue(NodeId id) { return evaluation_(id); }
  /// A constant if the expression has a present value, which is then assumed to last. Otherwise the expression.
  NodeId settle(NodeId id);
  void bind(int iterator, NodeId value) { iterators_[iterator] = value; }
  /// Narrows the scope to where the condition holds.
  void require(NodeId condition) { scope.guard = graph_.logicalAnd(scope.guard, condition); }

  // arrays.cpp
  /// One element of a flat variable; the subscripts count from 1 and need not be constant.
  NodeId variableElement(const ir::Expr& variable, std::span<const NodeId> subscripts);

  // calls.cpp
  /// The outputs of a Call node, if its function can be inlined.
  std::optional<std::vector<Tensor>> inlined(NodeId call);
  bool shouldInline(const ir::Function& function);

  // statements.cpp
  void execute(const ir::Block& block);
  /// For each condition of a `when`, whether it fires. The first that does is taken.
  std::vector<NodeId> whenBranches(std::span<const ir::Expr* const> conditions);

 private:
  using Reader = FunctionRef<NodeId(std::int64_t offset)>;
  struct Called {
    int serial = 0;
    NodeId call;
    std::optional<std::vector<Tensor>> outputs;
  };
  struct Shared {
    Events events = Events::All;
    Tensor value;
  };
  struct Inlined {
    std::optional<std::vector<Tensor>> outputs;
    std::vector<Action> actions;
  };

  // expression.cpp
  NodeId operation(const ir::Expr& expr);
  Tensor dispatch(const ir::Expr& expr);
  Tensor map(const ir::Expr& expr);
  Tensor conditional(const ir::Expr& expr);
  Tensor timeOperator(const ir::Expr& expr);
  NodeId multiply(NodeId a, NodeId b);
  NodeId rounded(symbolic::Op op, NodeId a);
  NodeId derivative(NodeId a);
  bool causesEvents(NodeId a, NodeId b) const;
  void assume(NodeId condition);

  // arrays.cpp
  Tensor arrayOperation(const ir::Expr& expr);
  VariableId firstElement(const ir::Expr& variable);
  Tensor variable(const ir::Expr& expr);
  Tensor* slot(const ir::Expr& expr) const;
  Tensor subscript(const ir::Expr& expr);
  NodeId subscriptedScalar(const ir::Expr& expr);
  const Tensor& subscripted(const ir::Expr& array, Tensor& scratch);
  /// One Tensor for each subscript, with `:` written out.
  std::vector<Tensor> subscripts(const ir::Expr& expr, const ir::Dims& dims);
  NodeId pick(const ir::Dims& dims, std::span<const NodeId> subscripts, Reader read, const ir::Expr& expr,
              std::int64_t offset = 0);
  Tensor range(const ir::Expr& expr);
  Tensor stack(std::vector<Tensor> parts, const ir::Expr& expr);
  Tensor concatenate(const ir::Expr& expr);
  Tensor matrixProduct(const ir::Expr& expr);
  Tensor reduce(const ir::Expr& expr);
  int count(const ir::Expr& expr);
  void store(const ir::Expr& target, Tensor value);

  // calls.cpp
  const Called& called(const ir::Expr& call);
  Tensor output(const ir::Expr& expr);
  Inlined executeCall(NodeId call);

  // statements.cpp
  void execute(const ir::Statement& statement);
  void executeOrOutline(const ir::Statement& statement);
  void unlessStopped(FunctionRef<void()> body);
  void branch(NodeId condition, FunctionRef<void()> ifTrue, FunctionRef<void()> ifFalse);
  void executeIf(std::span<const ir::Branch> branches);
  void executeWhen(const ir::Statement& statement);
  void executeFor(const ir::Statement& statement);
  void executeAction(const ir::Statement& statement);
  void act(Action action);
  NodeId fires(NodeId condition, bool initially);

  System& system_;
  symbolic::Graph& graph_;
  symbolic::Evaluation evaluation_;
  symbolic::NodeTable assumed_{graph_};
  std::unordered_map<int, NodeId> iterators_;
  std::unordered_map<const ir::Expr*, Called> called_;
  std::unordered_map<const ir::Expr*, Shared> shared_;
  std::unordered_map<NodeId, Inlined> inlined_;
  std::unordered_map<const ir::Function*, bool> inlinable_;
  HashMap<NodeId, NodeId> whenHelpers_;
  HashMap<NodeId, NodeId> storeHelpers_;
  int nodesAtStart_ = graph_.size();
  int serials_ = 0;
  int serialOperators_ = 0;
};

/// Calls `visit` with every combination of one item from each list, the last list running fastest.
void forEachCombination(const std::vector<Tensor>& lists, FunctionRef<void(std::span<const NodeId>)> visit);

/// Calls `visit` on each statement of a block, nested ones too.
void forEachStatement(std::span<const ir::Statement> block, FunctionRef<void(const ir::Statement&)> visit);

/// The Variable or Local that a statement's target names.
inline const ir::Expr& assigned(const ir::Expr& target) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): expressions live in their module
  return target.op == ir::Op::Subscript ? *target.operands[0] : target;
}

}  // namespace orrery::flat::scalar
