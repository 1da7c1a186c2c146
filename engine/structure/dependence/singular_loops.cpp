#include "structure/dependence/singular_loops.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "structure/dependence/combination.h"
#include "structure/graph/components.h"
#include "structure/graph/matching.h"
#include "structure/occurrences.h"
#include "symbolic/evaluate.h"

namespace orrery::structure {
namespace {

/// A loop of derivatives that takes no more multiplications is compiled again when parameters bring a pivot near zero.
constexpr std::int64_t kLargestGuardedLoop = 1000;
constexpr double kNearCancellation = 1e-10;

class SingularLoops {
 public:
  explicit SingularLoops(Analysis& analysis)
      : analysis_(analysis),
        graph_(analysis.graph),
        model_(analysis.model),
        rows_(analysis, model_, Phase::Simulation, highestUnknownsOf(analysis)),
        matching_(rows_.incidence()),
        sample_(analysis) {}

  /// Before index reduction, some unknowns have too few equations. Those count as one more loop, the last.
  void run() {
    awaitsIndexReduction_ = !matching_.matchAll().empty();
    Part open = awaitsIndexReduction_ ? underdetermined(rows_.incidence(), matching_) : Part();
    std::erase_if(open.columns, [&](int column) { return !rows_.isUnknown(VariableId(column)); });
    const Incidence blocks = strongComponents(rows_.incidence(), matching_.rowsByColumn());
    for (int block = 0; block < blocks.rowCount(); ++block) {
      const int first = blocks[block].front();
      if (matching_.columnOf(first) == kNone || std::ranges::binary_search(open.rows, first)) continue;
      if (blocks[block].size() == 1) {
        unnoted_.push_back(first);
        continue;
      }
      Part loop{{blocks[block].begin(), blocks[block].end()}, {}};
      for (const int row : loop.rows) loop.columns.push_back(matching_.columnOf(row));
      if (holdsRates(loop)) expandFamilies(loop);
      examine(loop);
    }
    examine(open);
    if (changed_) analysis_.model = {model_.equations, rows_.wholeFamilies()};
  }

 private:
  /// What an expression holds. Of the factors of a product, the one that holds less is the weight.
  enum class Content : std::uint8_t { Invariant, Known, Unknown };

  void noteDefinition(int row) {
    if (!rows_.equationOf(row)) return;
    const Equation& equation = model_.equations[rows_.equationOf(row)];
    const NodeId variable = analysis_.node(variableOfRow(matching_, row));
    if (equation.assigns || equation.tick || (equation.left != variable && equation.right != variable)) return;
    const NodeId value = equation.left == variable ? equation.right : equation.left;
    const auto isVariable = [&](const Occurrence& occurrence) { return occurrence.symbol == variable; };
    if (std::ranges::none_of(scan_({value, Graph::kZero, {}}), isVariable)) sample_.define(variable, value);
  }

  bool holdsRates(const Part& loop) const {
    return std::ranges::any_of(
        loop.columns, [&](int column) { return static_cast<bool>(analysis_.traits[VariableId(column)].primitive); });
  }

  void expandFamilies(const Part& loop) {
    for (const int row : loop.rows) {
      if (rows_.familyOf(row) != kNone) rows_.expand(rows_.familyOf(row));
    }
  }

  void examine(const Part& loop) {
    std::vector<Equation*> equations;
    for (const int row : loop.rows) {
      if (!rows_.equationOf(row)) continue;
      Equation& equation = model_.equations[rows_.equationOf(row)];
      if (!equation.assigns && !equation.tick && analysis_.isReal(equation)) equations.push_back(&equation);
    }
    if (equations.size() < 2) return;
    for (const int row : std::exchange(unnoted_, {})) noteDefinition(row);
    contents_.clear();
    for (const int column : loop.columns) setContent(analysis_.node(VariableId(column)), Content::Unknown);
    std::vector<Combination> unknown(equations.size());
    std::vector<Combination> known(equations.size());
    const auto analyse = [&](bool inSymbols) {
      for (std::size_t k = 0; k < equations.size(); ++k)
        std::tie(unknown[k], known[k]) = split(*equations[k], inSymbols);
      return findDependence(graph_, unknown);
    };
    std::optional<Dependence> dependence = analyse(false);
    if (!dependence) return;
    const bool guarded = dependence->multiplications <= kLargestGuardedLoop &&
                         equations.size() <= kLargestGuardedLoop && holdsRates(loop);
    if (dependence->multipliers.empty() && !guarded) return;
    dependence = analyse(true);
    if (!dependence) return;
    keepProven(unknown, *dependence);
    bool replaced = false;
    for (const auto& [row, multipliers] : dependence->multipliers) {
      const NodeId constraint = constraintOf(multipliers, known, dependence->coincidences);
      if (!constraint) continue;
      equations[row]->left = Graph::kZero;
      equations[row]->right = constraint;
      changed_ = replaced = true;
    }
    if (replaced || guarded) assumePivots(dependence->pivots);
    if (replaced) assumeValues(dependence->coincidences);
  }

  /// The sum of the known terms, or no node if the equations had better stay as they are.
  NodeId constraintOf(const std::map<int, Weight>& multipliers, const std::vector<Combination>& known,
                      std::vector<NodeId>& coincidences) {
    Combination terms;
    const bool coincides = !coincidences.empty();
    for (auto [row, multiplier] : multipliers) {
      // It may have poles. The loop of a linkage must be spared those, as differentiation will make it regular.
      if (awaitsIndexReduction_ && !isInvariant(graph_, multiplier.node)) return {};
      // Where the outcome is tied to the present parameters anyway, a number saves a long expression.
      if (coincides && isInvariant(graph_, multiplier.node) && std::isfinite(value_(multiplier.node)))
        coincidences.push_back(std::exchange(multiplier.node, graph_.constant(multiplier.sample.value)));
      for (const auto& [term, weight] : known[row]) accumulate(terms, term, productOf(graph_, multiplier, weight));
    }
    NodeId sum = Graph::kZero;
    for (const auto& [term, weight] : terms) {
      if (!weight.sample.vanishes()) {
        sum = graph_.add(sum, graph_.multiply(weight.node, term));
      } else if (!weight.sample.alwaysVanishes()) {
        coincidences.push_back(weight.node);
      }
    }
    // Equations that merely repeat or contradict each other are left for the solver to report.
    return graph_.variability(sum) == ir::Variability::Continuous && !sample_(sum).vanishes() ? sum : NodeId();
  }

  void accumulate(Combination& terms, NodeId term, const Weight& weight) const {
    const auto [entry, isNew] = terms.try_emplace(term, weight);
    if (!isNew) entry->second = sumOf(graph_, entry->second, weight);
  }

  void assumePivots(const std::vector<Weight>& pivots) {
    for (const Weight& pivot : pivots) {
      if (graph_.isConstant(pivot.node) || !isInvariant(graph_, pivot.node) || !std::isnormal(value_(pivot.node)))
        continue;
      NodeId least = Graph::kZero;
      if (pivot.part && isInvariant(graph_, pivot.part)) {
        const double share = std::min(kNearCancellation, std::abs(value_(pivot.node) / value_(pivot.part)) / 2);
        least = graph_.multiply(graph_.constant(share), graph_.apply(Op::Abs, pivot.part));
      }
      analysis_.system.assumptions.push_back(graph_.apply(Op::Greater, graph_.apply(Op::Abs, pivot.node), least));
    }
  }

  void assumeValues(const std::vector<NodeId>& weights) const {
    for (const NodeId parameter : sample_.parametersOf(weights)) {
      const std::optional<double> value = analysis_.system.valueOf(parameter);
      if (value && graph_.type(parameter) != ir::Scalar::String)
        analysis_.system.assumptions.push_back(graph_.apply(Op::Equal, parameter, graph_.constant(*value)));
    }
  }

  void setContent(NodeId id, Content content) { contents_.set(id, static_cast<int>(content)); }

  Content contentOf(NodeId root) {
    std::vector<NodeId>& stack = contents_.stack();
    if (!contents_.contains(root)) stack.push_back(root);
    while (!stack.empty()) {
      const NodeId id = stack.back();
      if (!contents_.contains(id)) {
        Content content = isInvariant(graph_, id) ? Content::Invariant : Content::Known;
        if (content == Content::Known && !symbolic::isSymbol(graph_.op(id))) {
          for (const NodeId operand : graph_.operands(id)) {
            if (contents_.contains(operand)) {
              content = std::max(content, static_cast<Content>(contents_[operand]));
            } else {
              stack.push_back(operand);
            }
          }
        }
        if (stack.back() != id) continue;
        setContent(id, content);
      }
      stack.pop_back();
    }
    return static_cast<Content>(contents_[root]);
  }

  /// Gives the terms with unknowns, and those without. Sums are multiplied out from the top down, so that a shared part
  /// is entered once. Without symbols, the weights have no nodes and the known terms are left out.
  std::pair<Combination, Combination> split(const Equation& equation, bool inSymbols) {
    const auto weigh = [&](NodeId id) { return Weight{sample_(id), inSymbols ? id : NodeId()}; };
    const auto negated = [&](const Weight& a) {
      return Weight{-a.sample, inSymbols ? graph_.negate(a.node) : NodeId()};
    };
    Combination waiting;
    const auto add = [&](NodeId id, Weight weight) {
      if (id == Graph::kZero || (!inSymbols && contentOf(id) != Content::Unknown)) return;
      if (contentOf(id) == Content::Invariant)
        weight = productOf(graph_, weight, weigh(std::exchange(id, Graph::kOne)));
      accumulate(waiting, id, weight);
    };
    add(equation.left, weigh(Graph::kOne));
    add(equation.right, negated(weigh(Graph::kOne)));
    Combination unknown;
    Combination known;
    while (!waiting.empty()) {
      const auto last = std::prev(waiting.end());
      const auto [id, weight] = *last;
      waiting.erase(last);
      const Op op = graph_.op(id);
      const std::span<const NodeId> parts = graph_.operands(id);
      if (op == Op::Negate) {
        add(parts[0], negated(weight));
      } else if (op == Op::Add || op == Op::Subtract) {
        add(parts[0], weight);
        add(parts[1], op == Op::Add ? weight : negated(weight));
      } else if (op == Op::Multiply && contentOf(parts[0]) != contentOf(parts[1])) {
        const int factor = contentOf(parts[0]) < contentOf(parts[1]) ? 0 : 1;
        add(parts[1 - factor], productOf(graph_, weight, weigh(parts[factor])));
      } else if (op == Op::Divide && contentOf(parts[1]) < contentOf(parts[0]) && !sample_(parts[1]).vanishes()) {
        add(parts[0], {weight.sample * reciprocal(sample_(parts[1])),
                       inSymbols ? graph_.divide(weight.node, parts[1]) : NodeId()});
      } else {
        (contentOf(id) == Content::Unknown ? unknown : known).emplace(id, weight);
      }
    }
    return {std::move(unknown), std::move(known)};
  }

  Analysis& analysis_;
  Graph& graph_;
  EquationSet model_;  ///< A copy, so that families stay whole if nothing is found.
  bool changed_ = false;
  bool awaitsIndexReduction_ = false;
  Rows rows_;
  Matching matching_;
  Scanner scan_{analysis_, Phase::Simulation};
  Sampler sample_;
  std::vector<int> unnoted_;  ///< Rows that are solved alone. Only a later loop needs what they define.
  /// Of expressions of parameters.
  symbolic::Evaluation value_{graph_, [this](NodeId symbol) { return analysis_.system.valueOf(symbol).value_or(NAN); }};
  symbolic::NodeTable contents_{graph_};  ///< For the present loop.
};

}  // namespace

void exposeSingularLoops(Analysis& analysis) { SingularLoops(analysis).run(); }

}  // namespace orrery::structure
