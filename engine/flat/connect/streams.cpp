// The mixing of stream variables (Modelica 3.6, chapter 15).

#include <algorithm>

#include "flat/connect/connections.h"

namespace orrery::flat {

using instance::Instance;
using instance::Member;
using ir::Expr;
using ir::Op;

namespace {

/// Relative to the nominal flow. Below it, flows count alike, so that the mixture is defined when nothing flows.
constexpr double kSmallFlow = 1e-7;

}  // namespace

Member Connections::flowOf(Member stream) {
  for (Instance* owner = stream.instance->parent; owner != nullptr; owner = owner->parent) {
    for (Instance* sibling : typer_.tree().components(*owner)) {
      if (sibling->transport == syntax::Transport::Flow && typer_.components().dims(*sibling).empty()) return {sibling};
    }
    if (owner->ancestry->connector) break;
  }
  fail("class-rule", stream.instance->range(), "a connector with stream variables needs one scalar flow variable");
}

std::optional<double> Connections::flowAttribute(Member flow, std::string_view name) {
  const Expr* given = typer_.components().attribute(*flow.instance, Name(name));
  const std::optional<ir::Value> known = given != nullptr ? typer_.values().tryEvaluate(*given) : std::nullopt;
  return known ? std::optional(known->asNumber()) : std::nullopt;
}

/// What flows into a connection point from all its ends but one.
const Expr* Connections::mixture(const End& excluded, SourceRange range) {
  const int own = useOf(excluded.member).ends[excluded.outside ? 1 : 0];
  std::vector<End> others;
  for (int number = own >= 0 ? joined_.find(own) : -1; number >= 0; number = nodes_[number].next) {
    if (number != own) others.push_back(nodes_[number].end);
  }
  if (others.size() > 1) {
    std::erase_if(others, [&](const End& end) {
      const Member flow = flowOf(end.member);
      return end.outside ? flowAttribute(flow, "max").value_or(1) <= 0 : flowAttribute(flow, "min").value_or(-1) >= 0;
    });
  }
  const auto offered = [&](const End& end) {
    return end.outside ? inStream(end.member, range) : typer_.components().value(end.member, range);
  };
  if (others.empty()) return offered(excluded);
  if (others.size() == 1) return offered(others.front());
  ir::Builder& builder = typer_.builder();
  const auto real = [&](Op op, const ir::Exprs& operands) {
    return builder.elementwise(op, {ir::Scalar::Real}, operands, range);
  };
  double nominal = 1;
  for (const End& end : others) nominal = std::min(nominal, flowAttribute(flowOf(end.member), "nominal").value_or(1));
  ir::Exprs weights;
  ir::Exprs carried;
  for (const End& end : others) {
    const Expr* flow = typer_.components().value(flowOf(end.member), range);
    weights.push_back(
        real(Op::Max, {end.outside ? flow : real(Op::Negate, {flow}), typer_.module().real(kSmallFlow * nominal)}));
    carried.push_back(real(Op::Multiply, {weights.back(), offered(end)}));
  }
  const auto sum = [&](const ir::Exprs& terms) { return builder.reduce(Op::Sum, *builder.array(terms, range), range); };
  return real(Op::Divide, {sum(carried), sum(weights)});
}

const Expr* Connections::inStream(Member stream, SourceRange range) { return mixture({stream, false}, range); }

const Expr* Connections::actualStream(Member stream, SourceRange range) {
  const Member flow = flowOf(stream);
  if (flowAttribute(flow, "min").value_or(-1) >= 0) return inStream(stream, range);
  if (flowAttribute(flow, "max").value_or(1) <= 0) return typer_.components().value(stream, range);
  ir::Builder& builder = typer_.builder();
  const Expr* entering = builder.elementwise(Op::Greater, {ir::Scalar::Boolean},
                                             {typer_.components().value(flow, range), typer_.module().real(0)}, range);
  // It is meant to be multiplied by the flow, and that product is continuous.
  const Expr* quiet = typer_.module().make(Op::NoEvent, entering->type, {entering}, range);
  return builder.choose(*quiet, *inStream(stream, range), *typer_.components().value(stream, range), range);
}

}  // namespace orrery::flat
