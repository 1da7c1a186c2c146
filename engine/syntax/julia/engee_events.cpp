#include "syntax/julia/engee_events.h"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

bool isEither(const Node& node) { return node.is(Node::Kind::Operation, "|") || node.is(Node::Kind::Operation, "||"); }
bool isBoth(const Node& node) { return node.is(Node::Kind::Operation, "&") || node.is(Node::Kind::Operation, "&&"); }
bool isEdge(const Node& node) { return node.callee() == "edge" && node.parts.size() == 2; }

class Trigger {
 public:
  Trigger(Lowering& lowering, Class& model, std::vector<Clause>& equations)
      : lowering_(lowering), model_(model), equations_(equations) {}

  /// A `when` fires as any one of a vector of conditions turns true.
  const Expr* condition(const Node& node) {
    Exprs any;
    collect(node, any);
    return any.size() == 1 ? any[0] : &lowering_.make(Expr::Kind::Array, node.range, any);
  }

 private:
  void collect(const Node& node, Exprs& any) {
    if (isEither(node)) {
      for (const Node& part : node.parts) collect(part, any);
    } else {
      any.push_back(isEdge(node) ? lowering_.expression(node.parts[1]) : instant(node));
    }
  }

  /// True only in the instant of the event.
  const Expr* instant(const Node& node) {
    if (node.isName("initialevent")) return lowering_.call("initial", node.range, {});
    if (isEither(node) || isBoth(node)) {
      return lowering_.operation(isBoth(node) ? Operator::And : Operator::Or, node.range,
                                 {instant(node.parts[0]), instant(node.parts[1])});
    }
    if (!isEdge(node)) return lowering_.expression(node);
    // Modelica's `edge` takes only a variable.
    const std::string name = fmt::format("edge#{}", model_.elements.size());
    Element& held = lowering_.component({Node::Kind::Name, name, node.range}, node.range, "Boolean");
    held.isProtected = true;
    model_.elements.push_back(&held);
    equations_.push_back(
        {Clause::Kind::Equal, node.range, lowering_.named(name, node.range), lowering_.expression(node.parts[1])});
    return lowering_.call("edge", node.range, {lowering_.named(name, node.range)});
  }

  Lowering& lowering_;
  Class& model_;
  std::vector<Clause>& equations_;
};

}  // namespace

void lowerWhen(Lowering& lowering, const Node& node, Class& model, std::vector<Clause>& into) {
  if (node.parts.size() != 2 || node.parts[1].kind != Node::Kind::Block) {
    fail("syntax", node.range, "expected '@when condition begin ... end'");
  }
  // In a condition too: `edge(t > next)` must not wait for the `next` that it sets.
  const Scoped old(lowering.readsOldValues, true);
  Trigger trigger(lowering, model, into);
  Clause when{.kind = Clause::Kind::When, .range = node.range, .branches = {{trigger.condition(node.parts[0]), {}}}};
  std::vector<const Expr*> targets;
  const auto sameAs = [](const Expr* a) { return [a](const Expr* b) { return a->range.text() == b->range.text(); }; };
  for (const Node& line : node.parts[1].parts) {
    if (line.is(Node::Kind::Macro, "@elsewhen") && line.parts.size() == 1) {
      when.branches.push_back({trigger.condition(line.parts[0]), {}});
      continue;
    }
    std::vector<Clause>& body = when.branches.back().body;
    lowering.equations(line, body);
    if (body.empty() || body.back().kind != Clause::Kind::Equal) continue;
    if (std::ranges::none_of(targets, sameAs(body.back().left))) targets.push_back(body.back().left);
  }
  // In Modelica every branch sets the same variables.
  for (Branch& branch : when.branches) {
    for (const Expr* target : targets) {
      const auto sets = [&](const Clause& clause) {
        return clause.kind == Clause::Kind::Equal && sameAs(target)(clause.left);
      };
      if (std::ranges::any_of(branch.body, sets)) continue;
      branch.body.push_back(
          {Clause::Kind::Equal, target->range, target, lowering.call("pre", target->range, {target})});
    }
  }
  into.push_back(std::move(when));
}

}  // namespace orrery::syntax::julia
