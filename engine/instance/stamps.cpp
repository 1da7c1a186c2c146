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
  Lister(Trace& trace, const std::vector<Instance*>& variables) : trace_(trace), variables_(variables) {}

  void list(ir::Operands expressions, int depth = 0) {
    for (const Expr* expr : expressions) add(expr, depth);
    for (const Expr* expr : expressions) operands.push_back(places_[expr]);
  }

  std::vector<Node> nodes;
  std::vector<int> operands;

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
    places_.set(expr, static_cast<int>(nodes.size()));
    nodes.push_back(node);
  }

  Trace& trace_;
  const std::vector<Instance*>& variables_;
  HashMap<const Expr*, int> places_;
};

bool Stamps::serves(const Scope* scope) const {
  return tree_.trace == nullptr && patternOf(scope) != nullptr && scope->pattern->copies >= kFewestCopies &&
         scope->instance->context == Context::Model && !languageOf(scope).juliaOperations;
}

Stamps::Result Stamps::type(const void* text, Scope& scope, Typing typing) {
  const Key key{text, scope.pattern};
  for (Stamp* stamp = histories_[key].latest; stamp != nullptr; stamp = stamp->earlier) {
    const std::size_t mark = reached_.size();
    const bool isFit = fits(*stamp, *scope.instance);
    const ir::Operands copies = isFit ? copy(*stamp, Instances(reached_).subspan(mark)) : ir::Operands();
    reached_.resize(mark);
    if (isFit) return {copies, stamp->number, true};
  }
  return typeAnew(key, *scope.instance, typing);
}

Stamps::Result Stamps::typeAnew(const Key& key, Instance& root, Typing typing) {
  ir::Exprs expressions;
  if (histories_[key].traces >= kMostTraces) {
    typing(expressions);
    return {};
  }
  ++histories_[key].traces;
  Trace trace(root);
  const int messages = diagnostics_.timesAdded();
  {
    const syntax::Scoped tracing(tree_.trace, &trace);
    // A message may name the instance, so each copy must give its own.
    if (!typing(expressions) || diagnostics_.timesAdded() != messages) return {};
  }
  const auto hasNoValue = [](const Trace::Step& step) {
    return step.kind == Trace::Kind::ReadValue && step.instance->value == nullptr;
  };
  Lister lister(trace, typer_.components().variables());
  lister.list(expressions);
  if (trace.isSpoilt() || std::ranges::any_of(trace.steps(), hasNoValue)) return {};
  Arena& arena = tree_.arena();
  Stamp*& latest = histories_[key].latest;
  latest = &arena.add<Stamp>(Stamp{arena.copy<Trace::Step>(trace.steps()), arena.copy<Node>(lister.nodes),
                                   arena.copy<int>(lister.operands), count_++, latest});
  return {.stamp = latest->number};
}

/// Up to the first difference, this does only what typing would. So if the stamp does not fit, no harm is done.
bool Stamps::fits(Stamp& stamp, Instance& root) {
  if (stamp.hasFailed) return false;
  const std::size_t mark = reached_.size();
  reached_.push_back(&root);
  try {
    for (const Trace::Step& step : stamp.steps.subspan(1)) {
      Instance* found = follow(step, *reached_[mark + step.from]);
      if (found == nullptr || (step.kind <= Trace::Kind::Inner && !areAlike(*step.instance, *found))) return false;
      reached_.push_back(found);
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

ir::Operands Stamps::copy(const Stamp& stamp, Instances reached) {
  // The nodes come first, and then their operands and the outcome.
  if (made_.size() < stamp.nodes.size() + stamp.operands.size())
    made_.resize(stamp.nodes.size() + stamp.operands.size());
  const Expr** const nodes = made_.data();
  const Expr** const picked = nodes + stamp.nodes.size();
  const int* next = stamp.operands.data();
  const auto pick = [&](std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) picked[k] = nodes[*next++];
    return ir::Operands(std::span(picked, count));
  };
  const Expr** made = nodes;
  for (const auto& [original, step] : stamp.nodes) {
    if (isShared(original)) {
      *made++ = original;
      continue;
    }
    Expr node = *original;
    if (node.op == Op::Variable) node.index = reached[step]->slot;
    node.operands = pick(node.operands.size());
    *made++ = module_.add(node);
  }
  return pick(stamp.operands.data() + stamp.operands.size() - next);
}

}  // namespace orrery::instance
