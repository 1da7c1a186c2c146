#include "instance/stamps.h"

#include <algorithm>
#include <utility>

#include "instance/typer.h"
#include "syntax/scoped.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;

namespace {

/// Making a stamp costs about what one copy saves.
constexpr int kFewestCopies = 3;
/// For one text. Past this, its copies are taken to be all different.
constexpr int kMostTraces = 4;

bool isShared(const Expr* expr) { return expr == nullptr || expr->op == Op::Literal; }

const Pattern* patternOf(const Scope* scope) { return scope != nullptr ? scope->pattern : nullptr; }

/// Whether an expression cannot tell the two apart, short of asking for their members or values.
bool areAlike(const Instance& a, const Instance& b) {
  if (&a == &b) return true;
  if (a.declaration != b.declaration || a.outer != b.outer || a.inner != b.inner) return false;
  // Each instance has classes of its own, but a short name for a class shares that class's body.
  if (a.isClass) return a.outer || (a.body != nullptr && a.body == b.body);
  const auto isSameSize = [](const ScopedExpr& x, const ScopedExpr& y) {
    return x.expr == y.expr && patternOf(x.scope) == patternOf(y.scope);
  };
  return a.ancestry == b.ancestry && a.variability == b.variability && a.causality == b.causality &&
         a.transport == b.transport && a.isProtected == b.isProtected && a.condition.expr == b.condition.expr &&
         a.enabled == b.enabled && (a.slot < 0) == (b.slot < 0) && patternOf(a.body) == patternOf(b.body) &&
         (a.dimensions.empty() ? b.dimensions.empty()
                               : a.dims == b.dims && std::ranges::equal(a.dimensions, b.dimensions, isSameSize));
}

}  // namespace

/// Lists the nodes of expressions, operands first. What was shared stays shared, since outputs share their call.
class Stamps::Lister {
 public:
  Lister(Stamp& stamp, Trace& trace, const std::vector<Instance*>& variables)
      : stamp_(stamp), trace_(trace), variables_(variables) {}

  void list(const ir::Exprs& expressions, int depth = 0) {
    for (const Expr* expr : expressions) add(expr, depth);
    for (const Expr* expr : expressions) stamp_.operands.push_back(places_[expr]);
  }

 private:
  static constexpr int kDeepest = 100;

  void add(const Expr* expr, int depth) {
    if (trace_.isSpoilt() || places_.contains(expr)) return;
    Node node{expr};
    if (!isShared(expr)) {
      // Each loop has a number of its own.
      if (depth > kDeepest || expr->op == Op::Iterator || expr->op == Op::Comprehension) return trace_.spoil();
      if (expr->op == Op::Variable) node.step = trace_.stepOf(*variables_[expr->index]);
      list(expr->operands, depth + 1);
    }
    places_.set(expr, static_cast<int>(stamp_.nodes.size()));
    stamp_.nodes.push_back(node);
  }

  Stamp& stamp_;
  Trace& trace_;
  const std::vector<Instance*>& variables_;
  HashMap<const Expr*, int> places_;
};

bool Stamps::serves(const Scope* scope) const {
  return tree_.trace == nullptr && patternOf(scope) != nullptr && scope->pattern->copies >= kFewestCopies &&
         scope->instance->context == Context::Model && !languageOf(scope).juliaOperations;
}

Stamps::Result Stamps::type(const void* text, Scope& scope, const Typing& typing) {
  const Key key{text, scope.pattern};
  const History history = histories_[key];
  std::vector<Instance*> reached;
  for (int number = history.latest; number >= 0; number = stamps_[number].earlier) {
    if (fits(stamps_[number], *scope.instance, reached)) return {copy(stamps_[number], reached), number, true};
  }
  Result result;
  if (history.traces >= kMostTraces) {
    typing(result.expressions);
    return result;
  }
  ++histories_[key].traces;
  Trace trace(*scope.instance);
  const int messages = diagnostics_.timesAdded();
  {
    const syntax::Scoped tracing(tree_.trace, &trace);
    // A message may name the instance, so each copy must give its own.
    if (!typing(result.expressions) || diagnostics_.timesAdded() != messages) return result;
  }
  const auto hasNoValue = [](const Trace::Step& step) {
    return step.kind == Trace::Kind::ReadValue && step.instance->value == nullptr;
  };
  Stamp stamp;
  Lister(stamp, trace, typer_.components().variables()).list(result.expressions);
  if (trace.isSpoilt() || std::ranges::any_of(trace.steps(), hasNoValue)) return result;
  stamp.steps = trace.steps();
  result.stamp = static_cast<int>(stamps_.size());
  stamp.earlier = std::exchange(histories_[key].latest, result.stamp);
  stamps_.push_back(std::move(stamp));
  return result;
}

/// Up to the first difference, this does only what typing would. So if the stamp does not fit, no harm is done.
bool Stamps::fits(Stamp& stamp, Instance& root, std::vector<Instance*>& reached) {
  if (stamp.hasFailed) return false;
  reached.assign(stamp.steps.size(), &root);
  try {
    for (std::size_t k = 1; k < reached.size(); ++k) {
      const Trace::Step& step = stamp.steps[k];
      reached[k] = follow(step, *reached[step.from]);
      if (reached[k] == nullptr || (step.kind <= Trace::Kind::Inner && !areAlike(*step.instance, *reached[k])))
        return false;
    }
  } catch (const Error&) {
    // Typing meets the fault again. In a chain of values, trying both ways at each link would double the work.
    stamp.hasFailed = true;
  }
  return !stamp.hasFailed;
}

/// Null if the answer differs.
Instance* Stamps::follow(const Trace::Step& step, Instance& from) {
  const Instance& original = *step.instance;
  switch (step.kind) {
    case Trace::Kind::Member: return Tree::existingMember(from, original.name);
    case Trace::Kind::Inner: return &tree_.target(from);
    case Trace::Kind::Element: {
      std::size_t offset = 0;
      for (std::size_t d = 0; d < from.dims.size(); ++d) offset = offset * from.dims[d] + original.subscripts[d] - 1;
      return offset < from.elements.size() ? from.elements[offset] : nullptr;
    }
    case Trace::Kind::ReadValue: return typer_.values().knownValue(from) == *original.value ? &from : nullptr;
    case Trace::Kind::MakeStructural: typer_.values().makeStructural(from); return &from;
    default: return from.structural == (step.kind == Trace::Kind::FindStructural) ? &from : nullptr;
  }
}

ir::Exprs Stamps::copy(const Stamp& stamp, const std::vector<Instance*>& reached) {
  ir::Exprs made;
  made.reserve(stamp.nodes.size());
  auto next = stamp.operands.begin();
  for (const auto& [original, step] : stamp.nodes) {
    if (isShared(original)) {
      made.push_back(original);
      continue;
    }
    Expr& node = module_.copy(*original);
    if (node.op == Op::Variable) node.index = reached[step]->slot;
    for (const Expr*& operand : node.operands) operand = made[*next++];
    made.push_back(&node);
  }
  ir::Exprs outcome(stamp.operands.end() - next);
  for (const Expr*& expr : outcome) expr = made[*next++];
  return outcome;
}

}  // namespace orrery::instance
