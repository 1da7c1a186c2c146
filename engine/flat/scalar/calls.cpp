// Calls: which are inlined, and how.
#include <algorithm>
#include <unordered_set>

#include "flat/scalar/expander.h"
#include "symbolic/run_call.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using Kind = ir::Statement::Kind;
using symbolic::Graph;
using symbolic::Op;

// A function that does not ask to be inlined is inlined within these bounds.
constexpr int kSmallStatements = 16;
constexpr int kSmallNodes = 600;
constexpr int kSmallPasses = 64;
constexpr int kMostPasses = 10'000;
constexpr int kTrialNodes = 3000;

/// Whether an annotation says more than the body does, which shows in a differentiated input that the body never reads:
/// the derivative of `density(p, h, cache) = cache.density` is given in terms of those of p and h.
bool annotationAddsToBody(const ir::Function& function) {
  std::unordered_set<const ir::Expr*> seen;
  std::vector<bool> read(function.locals.size());
  const std::function<void(const ir::Expr*)> mark = [&](const ir::Expr* expr) {
    if (expr == nullptr || !seen.insert(expr).second) return;
    if (expr->op == ir::Op::Local) read[expr->index] = true;
    std::ranges::for_each(expr->operands, mark);
  };
  forEachStatement(function.body, [&](const ir::Statement& statement) {
    std::ranges::for_each(statement.values, mark);
    for (const ir::Branch& branch : statement.branches) mark(branch.condition);
  });
  return std::ranges::any_of(function.derivatives, [&](const ir::Derivative& annotation) {
    return annotation.dependent.empty() || annotation.order > 1 ||
           std::ranges::any_of(annotation.differentiated, [&](int input) { return !read[input]; });
  });
}

std::vector<Tensor> argumentsOf(const Graph& graph, NodeId call) {
  std::vector<Tensor> arguments;
  auto next = graph.operands(call).begin();
  for (const ir::Dims& dims : graph.callee(call).arguments) {
    const auto end = next + static_cast<std::ptrdiff_t>(ir::elementCount(dims));
    arguments.push_back({dims, {next, end}});
    next = end;
  }
  return arguments;
}

}  // namespace

bool Expander::shouldInline(const ir::Function& function) {
  const auto [entry, added] = inlinable_.emplace(&function, false);
  if (!added || function.impure || inlining == Inlining::None) return entry->second;
  const bool forced = function.generatesEvents || inlining == Inlining::Everything;
  if (function.inlining == ir::Inlining::Never && !forced) return false;
  int statements = 0;
  bool opaque = false;
  forEachStatement(function.body, [&](const ir::Statement& statement) {
    statements += statement.kind == Kind::Allocate ? 0 : 1;
    opaque = opaque || statement.kind == Kind::External || statement.kind == Kind::While;
  });
  if (opaque) return false;
  if (forced) return entry->second = true;
  if (function.inlining == ir::Inlining::Unspecified) {
    return entry->second = statements <= kSmallStatements && function.derivatives.empty() && function.inverses.empty();
  }
  // Left as a call, it would seem to depend on inputs that only its derivative reads, and mislead the matching.
  return entry->second = inlining == Inlining::Late || !annotationAddsToBody(function);
}

Expander::Inlined Expander::executeCall(NodeId call) {
  const ir::Function& function = *graph_.callee(call).function;
  Frame frame{&function, argumentsOf(graph_, call)};
  for (const ir::Local& local : std::span(function.locals).subspan(function.inputCount)) {
    Tensor& value = frame.slots.emplace_back();
    value.dims = ir::known(local.type.dims) ? local.type.dims.list() : ir::Dims(local.type.dims.size(), 0);
    value.items.assign(ir::elementCount(value.dims),
                       local.type.scalar == ir::Scalar::String ? graph_.string("") : typed(0, local.type.scalar));
  }
  const bool asked =
      function.inlining != ir::Inlining::Unspecified || function.generatesEvents || inlining == Inlining::Everything;
  const int nodesBefore = graph_.size();
  Inlined result;
  const Nested nested(*this);
  scope.frame = &frame;
  scope.actions = &result.actions;
  scope.guard = Graph::kTrue;
  if (!function.generatesEvents) scope.events = Events::None;
  scope.passesLeft = asked ? kMostPasses : kSmallPasses;
  const Activation activation{&function, scope.activation};
  scope.activation = &activation;
  try {
    execute(function.body);
  } catch (const NotStatic&) {
    return {};
  }
  if (!asked && graph_.size() - nodesBefore > kSmallNodes) {
    inlinable_[&function] = false;
    return {};
  }
  result.outputs.emplace();
  for (const int output : function.outputs) result.outputs->push_back(std::move(frame.slots[output]));
  return result;
}

std::optional<std::vector<Tensor>> Expander::inlined(NodeId call) {
  const ir::Function& function = *graph_.callee(call).function;
  if (graph_.variability(call) == ir::Variability::Constant || !shouldInline(function)) return std::nullopt;
  if (inlining == Inlining::Everything && graph_.size() - nodesAtStart_ > kTrialNodes) return std::nullopt;
  for (const Activation* open = scope.activation; open != nullptr; open = open->caller) {
    if (open->function == &function) throw NotStatic{function.range};
  }
  // In a family, or where the body causes events, the same call gives other nodes from one scope to the next.
  const bool reusable = scope.box == nullptr && !function.generatesEvents;
  const auto known = reusable ? inlined_.find(call) : inlined_.end();
  Inlined result = known != inlined_.end() ? known->second : executeCall(call);
  if (reusable) inlined_.try_emplace(call, result);
  for (const Action& action : result.actions) act(action);
  return std::move(result.outputs);
}

const Expander::Called& Expander::called(const ir::Expr& call) {
  if (const auto known = called_.find(&call); known != called_.end() && known->second.serial == scope.serial) {
    return known->second;
  }
  symbolic::Callee callee{call.function, {}};
  std::vector<NodeId> arguments;
  for (const ir::Expr* operand : call.operands) {
    Tensor argument = expand(*operand);
    // Within a function this size was open. A run of that function refuses a wrong one, if it comes this way.
    const ir::Dims& declared = call.function->locals[callee.arguments.size()].type.dims;
    if (scope.frame != nullptr && ir::known(declared) && argument.dims != declared) throw NotStatic{operand->range};
    arguments.insert(arguments.end(), argument.items.begin(), argument.items.end());
    callee.arguments.push_back(std::move(argument.dims));
  }
  const NodeId node = graph_.call(callee, arguments);
  Called result{scope.serial, node, inlined(node)};
  return called_[&call] = std::move(result);
}

Tensor Expander::output(const ir::Expr& expr) {
  const Called& call = called(*expr.operands[0]);
  if (call.outputs) return (*call.outputs)[expr.index];
  Tensor result{expr.type.dims, {}};
  if (!ir::known(result.dims)) {
    const auto constant = [&](NodeId id) { return graph_.op(id) <= Op::String; };
    if (expr.operands[0]->function->impure || !std::ranges::all_of(graph_.operands(call.call), constant)) {
      throw NotStatic{expr.range};
    }
    const auto outputs = symbolic::runCall(
        graph_, call.call, [&](NodeId id) { return graph_.value(id); }, [&](NodeId id) { return graph_.text(id); });
    if (!outputs) throw NotStatic{expr.range};
    result.dims = (*outputs)[expr.index].dims;
  }
  for (int k = 0; k < ir::elementCount(result.dims); ++k)
    result.items.push_back(graph_.output(call.call, expr.index, k));
  return result;
}

namespace {

/// Inlines calls whose place in the model is no longer known.
class LateInliner {
 public:
  LateInliner(System& system, Expander::Inlining inlining) : graph_(*system.graph), expander_(system) {
    expander_.inlining = inlining;
    expander_.dropsZeroFactors = false;
    expander_.scope.actions = &actions_;
    expander_.scope.events = Expander::Events::None;
  }

  NodeId operator()(NodeId id) {
    const symbolic::Node node = graph_[id];
    if (node.op != Op::Output) return id;
    actions_.clear();
    const auto outputs = expander_.inlined(node.operands[0]);
    // A body with assertions stays a call: the branch that guards it is no longer known here.
    if (!outputs || !actions_.empty() || node.element >= std::ssize((*outputs)[node.index].items)) return id;
    return (*outputs)[node.index].items[node.element];
  }

 private:
  const Graph& graph_;
  Expander expander_;
  std::vector<Action> actions_;
};

}  // namespace

void inlineLateCalls(System& system, std::span<NodeId* const> expressions) {
  const auto hasCall = [&](const NodeId* expression) { return system.graph->holds(*expression, symbolic::kCalls); };
  if (std::ranges::none_of(expressions, hasCall)) return;
  LateInliner inliner(system, Expander::Inlining::Late);
  symbolic::Rewriter rewrite(*system.graph, symbolic::kCalls, symbolic::Rewriter::Symbols::Atomic, {},
                             [&](NodeId /*original*/, NodeId id) { return inliner(id); });
  for (NodeId* expression : expressions) *expression = rewrite(*expression);
}

NodeId inlineCall(System& system, NodeId output) { return LateInliner(system, Expander::Inlining::Everything)(output); }

NodeId invertCall(System& system, NodeId output, NodeId argument, NodeId value) {
  Graph& graph = *system.graph;
  const NodeId call = graph.operand(output, 0);
  const ir::Function& function = *graph.callee(call).function;
  for (const ir::Inverse& inverse : function.inverses) {
    Expander::Frame frame{&function, argumentsOf(graph, call)};
    if (frame.slots[inverse.input].items != std::vector{argument}) continue;
    frame.slots.resize(function.locals.size());
    frame.slots[function.outputs.front()] = Tensor::of(value);
    Expander expander(system);
    expander.inlining = Expander::Inlining::None;
    expander.dropsZeroFactors = false;
    expander.scope.events = Expander::Events::None;
    expander.scope.frame = &frame;
    try {
      return expander.scalar(*inverse.value);
    } catch (const NotStatic&) {
      return {};
    }
  }
  return {};
}

}  // namespace orrery::flat::scalar
