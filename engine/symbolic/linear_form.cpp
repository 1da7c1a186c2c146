#include <algorithm>
#include <array>
#include <utility>

#include "symbolic/derivative.h"
#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

/// Coefficients by unknown, in rising order. The rest is the last, as the coefficient of no unknown.
using Terms = std::vector<std::pair<std::size_t, NodeId>>;

template <class Combine>
Terms merge(const Terms& a, const Terms& b, Combine combine) {
  Terms merged;
  merged.reserve(a.size() + b.size() - 1);
  auto left = a.begin();
  auto right = b.begin();
  while (left != a.end()) {
    const std::size_t unknown = std::min(left->first, right->first);
    const NodeId x = left->first == unknown ? (left++)->second : Graph::kZero;
    const NodeId y = right->first == unknown ? (right++)->second : Graph::kZero;
    merged.emplace_back(unknown, combine(x, y));
  }
  return merged;
}

}  // namespace

std::optional<LinearForm> linearForm(Graph& graph, NodeId root, std::span<const NodeId> unknowns, bool holdRelations) {
  const std::size_t count = unknowns.size();
  std::vector<Terms> forms;
  NodeMap<std::size_t> formOf;  // Only of the nodes that contain an unknown.
  const auto define = [&](NodeId id, Terms terms) {
    formOf.set(id, forms.size());
    forms.push_back(std::move(terms));
  };
  // Of two operands, at most one has no unknown, so they never both need `rest`.
  Terms rest(1);
  const auto terms = [&](NodeId id) -> const Terms& {
    if (const std::size_t* known = formOf.find(id)) return forms[*known];
    rest.front() = {count, id};
    return rest;
  };
  const auto varies = [&](NodeId id) { return formOf.contains(id); };
  for (std::size_t k = 0; k < count; ++k) define(unknowns[k], {{k, Graph::kOne}, {count, Graph::kZero}});

  const NodeId oldest = unknowns.empty() ? root : std::ranges::min(unknowns);
  std::vector<NodeId> order;
  visit(graph, {&root, 1}, [&](NodeId id) {
    if (id <= oldest || isSymbol(graph.op(id)) || (holdRelations && graph[id].events)) return false;
    order.push_back(id);
    return true;
  });
  std::ranges::sort(order);
  forms.reserve(count + order.size());

  for (const NodeId id : order) {
    const auto operands = graph.operands(id);
    if (std::ranges::none_of(operands, varies)) continue;
    const Op op = graph.op(id);
    if (op == Op::Add || op == Op::Subtract || op == Op::Homotopy) {
      define(id, merge(terms(operands[0]), terms(operands[1]), [&](NodeId x, NodeId y) {
               return graph.rebuild(id, std::array{x, y});
             }));
    } else if (op == Op::If && !varies(operands[0])) {
      define(id, merge(terms(operands[1]), terms(operands[2]),
                       [&](NodeId x, NodeId y) { return graph.ifElse(operands[0], x, y); }));
    } else if (op == Op::Negate || ((op == Op::Multiply || op == Op::Divide) && !varies(operands[1])) ||
               (op == Op::Multiply && !varies(operands[0]))) {
      const std::size_t scaled = varies(operands[0]) ? 0 : 1;
      Terms result = terms(operands[scaled]);
      std::vector<NodeId> factors(operands.begin(), operands.end());
      for (auto& [unknown, coefficient] : result) {
        factors[scaled] = coefficient;
        coefficient = graph.rebuild(id, factors);
      }
      define(id, std::move(result));
    } else {
      return std::nullopt;
    }
  }

  LinearForm form{std::vector(count, Graph::kZero), {}};
  for (const auto& [unknown, coefficient] : terms(root)) {
    (unknown == count ? form.rest : form.coefficients[unknown]) = coefficient;
  }
  return form;
}

}  // namespace orrery::symbolic
