#include <algorithm>
#include <array>

#include "symbolic/derivative.h"
#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

/// The linear forms of the nodes that contain an unknown. Each is a run of terms in the order of the unknowns, which
/// ends with the rest, as the coefficient of one unknown more.
class LinearForms {
 public:
  LinearForms(Graph& graph, std::span<const NodeId> unknowns)
      : graph_(graph), rest_(static_cast<int>(unknowns.size())), firstTerms_(graph) {
    terms_.reserve(kUsualTerms);
    for (int k = 0; k < rest_; ++k) {
      firstTerms_.set(unknowns[k], size());
      terms_.push_back({k, Graph::kOne});
      terms_.push_back({rest_, Graph::kZero});
    }
  }

  std::vector<NodeId>& stack() { return firstTerms_.stack(); }

  /// After its operands. False if the node is not linear.
  bool add(NodeId id) {
    const auto operands = graph_.operands(id);
    const auto varies = [&](NodeId operand) { return firstTerms_.contains(operand); };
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

  LinearForm of(NodeId root) {
    LinearForm form{std::vector(rest_, Graph::kZero), {}};
    int k = firstTermOf(root);
    for (; terms_[k].unknown != rest_; ++k) form.coefficients[terms_[k].unknown] = terms_[k].coefficient;
    form.rest = terms_[k].coefficient;
    return form;
  }

 private:
  static constexpr std::size_t kUsualTerms = 24;

  struct Term {
    int unknown = 0;
    NodeId coefficient;
  };

  int size() const { return static_cast<int>(terms_.size()); }

  int firstTermOf(NodeId id) {
    if (firstTerms_.contains(id)) return firstTerms_[id];
    terms_.push_back({rest_, id});
    return size() - 1;
  }

  /// Of an operation that is linear in its last two operands together.
  void merge(NodeId id) {
    const auto operands = graph_.operands(id);
    int left = firstTermOf(operands[operands.size() - 2]);
    int right = firstTermOf(operands.back());
    firstTerms_.set(id, size());
    for (int unknown = -1; unknown != rest_;) {
      unknown = std::min(terms_[left].unknown, terms_[right].unknown);
      const NodeId x = terms_[left].unknown == unknown ? terms_[left++].coefficient : Graph::kZero;
      const NodeId y = terms_[right].unknown == unknown ? terms_[right++].coefficient : Graph::kZero;
      terms_.push_back(
          {unknown, graph_.op(id) == Op::If ? graph_.ifElse(operands[0], x, y) : graph_.rebuild(id, std::array{x, y})});
    }
  }

  /// Of an operation that is linear in one operand.
  void scale(NodeId id, int scaled) {
    const auto operands = graph_.operands(id);
    std::array factors = {operands.front(), operands.back()};
    int next = firstTerms_[operands[scaled]];
    firstTerms_.set(id, size());
    for (int unknown = -1; unknown != rest_; ++next) {
      unknown = terms_[next].unknown;
      factors[scaled] = terms_[next].coefficient;
      terms_.push_back({unknown, graph_.rebuild(id, std::span(factors).first(operands.size()))});
    }
  }

  Graph& graph_;
  int rest_;
  NodeTable firstTerms_;
  std::vector<Term> terms_;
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
