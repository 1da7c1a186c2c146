#include <algorithm>
#include <array>

#include "base/arena.h"
#include "symbolic/derivative.h"
#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

/// The linear forms of the nodes that contain an unknown. Each is a run of terms in the order of the unknowns, which
/// ends with the rest, as the coefficient of one unknown more.
class LinearForms {
 public:
  LinearForms(Graph& graph, std::span<const NodeId> unknowns)
      : graph_(graph), rest_(static_cast<int>(unknowns.size())), positions_(graph) {
    forms_.reserve(kUsualSize);
    terms_.reserve(kUsualSize);
    for (int k = 0; k < rest_; ++k) {
      terms_.push_back({k, Graph::kOne});
      terms_.push_back({rest_, Graph::kZero});
      define(unknowns[k]);
    }
  }

  std::vector<NodeId>& stack() { return positions_.stack(); }

  /// After its operands. False if the node is not linear.
  bool add(NodeId id) {
    const auto operands = graph_.operands(id);
    const auto varies = [&](NodeId operand) { return positions_.contains(operand); };
    if (std::ranges::none_of(operands, varies)) return true;
    const Op op = graph_.op(id);
    if (op == Op::Add || op == Op::Subtract || op == Op::Homotopy || (op == Op::If && !varies(operands[0]))) {
      merge(id);
    } else if (op == Op::Negate || ((op == Op::Multiply || op == Op::Divide) && !varies(operands[1])) ||
               (op == Op::Multiply && !varies(operands[0]))) {
      scale(id, varies(operands[0]) ? 0 : 1);
    } else {
      return false;
    }
    return true;
  }

  LinearForm of(NodeId root) const {
    LinearForm form{std::vector(rest_, Graph::kZero), {}};
    const Term whole{rest_, root};
    const Term* term = formOr(whole);
    for (; term->unknown != rest_; ++term) form.coefficients[term->unknown] = term->coefficient;
    form.rest = term->coefficient;
    return form;
  }

 private:
  static constexpr std::size_t kUsualSize = 16;

  struct Term {
    int unknown = 0;
    NodeId coefficient;
  };

  /// Takes away `terms_`.
  void define(NodeId id) {
    positions_.set(id, static_cast<int>(forms_.size()));
    forms_.push_back(arena_.copy<Term>(terms_).data());
    terms_.clear();
  }

  /// The first term of the node in `whole`. Without unknowns, it is all rest, and so is just that term.
  const Term* formOr(const Term& whole) const {
    return positions_.contains(whole.coefficient) ? forms_[positions_[whole.coefficient]] : &whole;
  }

  /// Of an operation that is linear in its last two operands together.
  void merge(NodeId id) {
    const auto operands = graph_.operands(id);
    const std::array wholes = {Term{rest_, operands[operands.size() - 2]}, Term{rest_, operands.back()}};
    const Term* left = formOr(wholes[0]);
    const Term* right = formOr(wholes[1]);
    for (int unknown = -1; unknown != rest_;) {
      unknown = std::min(left->unknown, right->unknown);
      const NodeId x = left->unknown == unknown ? (left++)->coefficient : Graph::kZero;
      const NodeId y = right->unknown == unknown ? (right++)->coefficient : Graph::kZero;
      terms_.push_back(
          {unknown, graph_.op(id) == Op::If ? graph_.ifElse(operands[0], x, y) : graph_.rebuild(id, std::array{x, y})});
    }
    define(id);
  }

  /// Of an operation that is linear in one operand.
  void scale(NodeId id, int scaled) {
    const auto operands = graph_.operands(id);
    std::array factors = {operands.front(), operands.back()};
    for (const Term* term = forms_[positions_[operands[scaled]]]; terms_.empty() || terms_.back().unknown != rest_;
         ++term) {
      factors[scaled] = term->coefficient;
      terms_.push_back({term->unknown, graph_.rebuild(id, std::span(factors).first(operands.size()))});
    }
    define(id);
  }

  Graph& graph_;
  int rest_;
  NodeTable positions_;  ///< In `forms_`.
  std::vector<const Term*> forms_;
  std::vector<Term> terms_;  ///< Of the form that is being made.
  Arena arena_;
};

}  // namespace

std::optional<LinearForm> linearForm(Graph& graph, NodeId root, std::span<const NodeId> unknowns, bool holdRelations) {
  LinearForms forms(graph, unknowns);
  NodeId oldest = root;
  Contents only = kVarying;
  for (const NodeId unknown : unknowns) {
    oldest = std::min(oldest, unknown);
    if (!graph.holds(unknown, kVarying)) only = kAnything;
  }
  std::vector<NodeId>& order = forms.stack();
  visit(graph, {&root, 1}, only, [&](NodeId id) {
    if (id <= oldest || isSymbol(graph.op(id)) || (holdRelations && graph.hasEvents(id))) return false;
    order.push_back(id);
    return true;
  });
  std::ranges::sort(order);
  for (const NodeId id : order) {
    if (!forms.add(id)) return std::nullopt;
  }
  return forms.of(root);
}

}  // namespace orrery::symbolic
