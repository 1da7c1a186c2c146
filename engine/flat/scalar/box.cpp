#include "flat/scalar/box.h"

#include <algorithm>
#include <utility>

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;

constexpr int kDeepestSubscript = 40;

struct Affine {
  double constant = 0;
  std::vector<double> slopes;
};

bool accumulate(const Graph& graph, NodeId id, double factor, Affine& form, int depth) {
  const auto part = [&](int k, double scale) {
    return accumulate(graph, graph.operand(id, k), factor * scale, form, depth + 1);
  };
  if (depth > kDeepestSubscript || graph.variability(id) > ir::Variability::Parameter) return false;
  switch (graph.op(id)) {
    case Op::Constant: form.constant += factor * graph.value(id); return true;
    case Op::Iterator: form.slopes[graph[id].index] += factor; return true;
    case Op::Negate: return part(0, -1);
    case Op::Add: return part(0, 1) && part(1, 1);
    case Op::Subtract: return part(0, 1) && part(1, -1);
    case Op::Multiply: return graph.isConstant(graph.operand(id, 0)) && part(1, graph.value(graph.operand(id, 0)));
    default: return false;
  }
}

std::optional<Affine> affine(const Graph& graph, NodeId id, int loops) {
  Affine form{0, std::vector<double>(loops)};
  return accumulate(graph, id, 1, form, 0) ? std::optional(form) : std::nullopt;
}

std::pair<double, double> extremes(const Affine& form, const std::vector<int>& sizes) {
  std::pair result(form.constant, form.constant);
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    (form.slopes[k] < 0 ? result.first : result.second) += form.slopes[k] * (sizes[k] - 1);
  }
  return result;
}

}  // namespace

Access accessAt(const Graph& graph, VariableId first, NodeId offset, int loops) {
  const auto form = affine(graph, offset, loops);
  if (!form) internalError("an element of a family has a subscript that is not affine");
  Access result{first + static_cast<int>(form->constant), {}};
  for (const double slope : form->slopes) result.strides.push_back(static_cast<int>(slope));
  return result;
}

Access access(const Graph& graph, NodeId element, int loops) {
  return accessAt(graph, VariableId(graph[element].index), graph.operand(element, 0), loops);
}

std::optional<bool> decide(Graph& graph, Op op, NodeId a, NodeId b, const std::vector<int>& sizes) {
  if (graph.type(a) != ir::Scalar::Integer || graph.type(b) != ir::Scalar::Integer) return std::nullopt;
  const auto form = affine(graph, graph.subtract(a, b), static_cast<int>(sizes.size()));
  if (!form) return std::nullopt;
  const auto holds = [op](double difference) { return symbolic::apply(op, difference, 0) != 0; };
  const auto [low, high] = extremes(*form, sizes);
  if (holds(low) == holds(high) && holds(low) == holds(std::clamp(0.0, low, high))) return holds(low);
  const auto moves = [](double slope) { return slope != 0; };
  if (std::ranges::count_if(form->slopes, moves) > 1) throw NotUniform{};
  const int loop = static_cast<int>(std::ranges::find_if(form->slopes, moves) - form->slopes.begin());
  for (int position = 1; position < sizes[loop]; ++position) {
    if (holds(form->constant + form->slopes[loop] * position) != holds(form->constant)) throw Cut{loop, position};
  }
  return holds(form->constant);
}

bool staysWithin(const Graph& graph, NodeId id, double low, double high, const std::vector<int>& sizes) {
  const auto form = affine(graph, id, static_cast<int>(sizes.size()));
  if (!form) return false;
  const auto [least, greatest] = extremes(*form, sizes);
  return least >= low && greatest <= high;
}

}  // namespace orrery::flat::scalar
