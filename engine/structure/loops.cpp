#include "structure/loops.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "base/limits.h"
#include "structure/general_point.h"
#include "structure/graph/components.h"
#include "structure/graph/tearing.h"
#include "structure/solve.h"
#include "symbolic/derivative.h"
#include "symbolic/evaluate.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// A chain of assignments is cut where it has magnified the unknowns this much, since their errors grow with them.
constexpr double kGrowth = 1e6;
/// Newton's method converges only from within the inverse of the growth, so a nonlinear chain is cut sooner.
constexpr double kNonlinearGrowth = 1e3;
/// A linear loop computes, at every evaluation, up to one tangent for each equation and torn unknown.
constexpr int kMostTangents = 20'000;
/// The runtime differentiates a sparse loop along about as many directions as its longest row has entries.
constexpr int kMostDirections = 64;

/// Some pairings as a square pattern, in which row k is matched to column k.
Incidence patternOf(const Analysis& analysis, Scanner& scan, const Equations& equations,
                    std::span<const Pairing> pairings) {
  symbolic::NodeTable columns(analysis.graph);
  for (int column = 0; const Pairing& pairing : pairings) columns.set(analysis.node(pairing.variable), column++);
  Incidence pattern(static_cast<int>(pairings.size()));
  std::vector<int> needs;
  for (int row = 0; row < pattern.columnCount(); ++row) {
    needs.assign(1, row);
    for (const Occurrence& occurrence : scan(equations[pairings[row].equation])) {
      if (columns.contains(occurrence.symbol) && columns[occurrence.symbol] != row)
        needs.push_back(columns[occurrence.symbol]);
    }
    pattern.addRow(needs);
  }
  return pattern;
}

Incidence diagonalComponents(const Incidence& incidence) {
  std::vector<int> identity(incidence.rowCount());
  std::iota(identity.begin(), identity.end(), 0);
  return strongComponents(incidence, identity);
}

/// The Real part of a loop.
class Tearer {
 public:
  Tearer(Analysis& analysis, Scanner& scan, const Equations& equations, std::span<const Pairing> pairings)
      : analysis_(analysis), graph_(analysis.graph), equations_(equations), pairings_(pairings), phase_(scan.phase()) {
    const Incidence pattern = patternOf(analysis, scan, equations, pairings);
    incidence_ = Incidence(size());
    isNonlinear_.resize(size());
    findSettled(pattern);
    for (int row = 0; row < size(); ++row) readRow(row, pattern[row]);
  }

  void build(Loop& loop) {
    Tearing tearing = chooseTearing();
    limitGrowth(tearing);
    loop.linear = linear_;
    loop.mayMagnify = !linear_ || (!tearing.torn.empty() && hasUnknownFactor(tearing));
    if (!linear_) loop.guides = guides();
    for (const int column : tearing.torn) loop.unknowns.push_back(pairings_[column].variable);
    for (const auto [row, column] : tearing.steps) {
      const NodeId value = solveFor(analysis_, equation(row), symbol(column), Relations::Held);
      if (!value) internalError("an equation in a loop could not be solved", equation(row).origin.range);
      loop.inner.push_back({pairings_[column].variable, value, pairings_[row].equation});
      if (isNonlinear_[column]) loop.nonlinear.push_back(pairings_[column].variable);
    }
    for (const int row : tearing.residuals) {
      loop.residuals.push_back({analysis_.residual(equation(row)), pairings_[row].equation});
    }
    if (loop.mayMagnify && !tearing.steps.empty() && size() > kMostDense) loop.untornEntries = untornEntries(tearing);
    // Written out, a large Jacobian pays only in a linear loop of the simulation, which needs it at every evaluation.
    bool leftToRuntime = false;
    if (std::ssize(tearing.torn) > kMostDense && (!linear_ || phase_ == Phase::Initialization))
      leftToRuntime = listEntries(tearing, loop.entries) <= kMostDirections;
    if (!tearing.torn.empty() && !leftToRuntime && completeSlopes()) differentiate(tearing, loop);
    if (!loop.jacobian.empty()) loop.entries.clear();
  }

 private:
  /// The derivative of a row's residual by one column.
  struct Slope {
    int column = 0;
    NodeId value = {};    ///< No node until `completeSlopes`, unless the row is linear in this column.
    double constant = 0;  ///< Its present value, if that is all that it depends on.
  };
  /// By position among the torn columns, in rising order.
  using Tangent = std::vector<std::pair<int, NodeId>>;

  int size() const { return static_cast<int>(pairings_.size()); }
  const Equation& equation(int row) const { return equations_[pairings_[row].equation]; }
  NodeId symbol(int column) const { return analysis_.node(pairings_[column].variable); }

  /// Reals that follow from the discrete variables alone are known while those are held, so they spoil no linearity.
  void findSettled(const Incidence& pattern) {
    settled_.assign(size(), false);
    const Incidence order = diagonalComponents(pattern);
    for (int k = 0; k < order.rowCount(); ++k) {
      const int row = order[k].front();
      settled_[row] =
          size() > 1 && order[k].size() == 1 &&
          std::ranges::all_of(pattern[row], [&](int column) { return column == row || settled_[column]; }) &&
          solveFor(analysis_, equation(row), symbol(row), Relations::Held);
    }
  }

  void readRow(int row, std::span<const int> all) {
    const NodeId residual = analysis_.residual(equation(row));
    std::vector<Slope>& slopes = slopes_.emplace_back();
    std::vector<int> present;
    std::vector<int> columns;
    std::vector<NodeId> symbols;
    slopes.reserve(all.size());
    present.reserve(all.size());
    columns.reserve(all.size());
    symbols.reserve(all.size());
    for (const int column : all) {
      if (settled_[column] && column != row) {
        slopes.push_back({column, Graph::kZero});
        present.push_back(column);
      } else {
        columns.push_back(column);
        symbols.push_back(symbol(column));
      }
    }
    const auto whole = symbolic::linearForm(graph_, residual, symbols, true);
    linear_ = linear_ && whole;
    for (std::size_t k = 0; k < columns.size(); ++k) {
      Slope slope = {columns[k]};
      if (whole) {
        slope.value = whole->coefficients[k];
      } else if (const auto single = symbolic::linearForm(graph_, residual, {&symbols[k], 1}, true)) {
        slope.value = single->coefficients[0];
      }
      if (!slope.value) isNonlinear_[slope.column] = true;
      // What stands only in held relations is no part of the system.
      if (slope.value == Graph::kZero && slope.column != row) continue;
      if (slope.value && isInvariant(graph_, slope.value)) {
        slope.constant = analysis_.system.valueOf(slope.value).value_or(0);
      }
      slopes.push_back(slope);
      present.push_back(slope.column);
    }
    incidence_.addRow(present);
  }

  /// Within a true loop, a step divides only by what cannot become zero. An equation that joins the loop only through
  /// discrete variables has to be solvable for its own unknown anyway.
  Incidence solvableEntries() {
    std::vector<bool> alone(size());
    const Incidence components = diagonalComponents(incidence_);
    for (int k = 0; k < components.rowCount(); ++k) alone[components[k].front()] = components[k].size() == 1;
    Incidence solvable(size());
    std::vector<int> columns;
    for (int row = 0; row < size(); ++row) {
      columns.clear();
      if (alone[row]) {
        if (size() > 1 && solveFor(analysis_, equation(row), symbol(row), Relations::Held)) columns.push_back(row);
      }
      for (const Slope& slope : slopes_[row]) {
        const bool eligible = !alone[row] || (columns.empty() && slope.column == row);
        if (eligible && slope.constant != 0 && std::isfinite(slope.constant)) columns.push_back(slope.column);
      }
      solvable.addRow(columns);
    }
    return solvable;
  }

  Tearing chooseTearing() {
    const Incidence solvable = solvableEntries();
    const std::vector<int> preferences = weights();
    const int mostTorn = linear_ ? std::min(kMostDense, kMostTangents / std::max(size(), 1)) : kMostDense;
    if (std::optional<Tearing> few = tearWithin(incidence_, solvable, preferences, mostTorn)) return std::move(*few);
    Tearing tearing = tearSparsely(incidence_, solvable, preferences);
    // Neighbours in an array are then copied in one piece.
    std::map<VariableId, int> byVariable;
    for (const int column : tearing.torn) byVariable[pairings_[column].variable] = column;
    for (std::size_t k = 0; const auto& entry : byVariable) tearing.torn[k++] = entry.second;
    return tearing;
  }

  /// Newton's method does best on variables that have a start value and enter the nonlinear terms directly.
  std::vector<int> weights() const {
    std::vector<int> result(size(), 2);
    if (linear_) return result;
    for (int column = 0; column < size(); ++column) {
      if (isNonlinear_[column]) result[column] = 3;
      const VariableId variable = pairings_[column].variable;
      if (!analysis_.variable(variable).start) continue;
      // A start value that comes with a type, as 1 for every density, says little. That of a state is usually apt.
      const Traits& traits = analysis_.traits[variable];
      const bool own = traits.startDoubt < limits::kInstanceDepth;
      result[column] += own && traits.status == Status::State ? 40 : 2;
    }
    return result;
  }

  /// The variables whose start values were set furthest out, and so most deliberately. States go before others.
  std::vector<VariableId> guides() const {
    std::vector<VariableId> variables;
    std::pair least(limits::kInstanceDepth - 1, true);
    for (const Pairing& pairing : pairings_) {
      const Traits& traits = analysis_.traits[pairing.variable];
      const std::pair doubt(traits.startDoubt, traits.status != Status::State);
      if (!analysis_.variable(pairing.variable).start || doubt > least) continue;
      if (doubt < std::exchange(least, doubt)) variables.clear();
      variables.push_back(pairing.variable);
    }
    return variables;
  }

  /// Makes the steps that `isKept` turns down into torn unknowns and residuals. It sees them in their order.
  template <class Predicate>
  static void cut(Tearing& tearing, const Predicate& isKept) {
    std::vector<Tearing::Step> steps;
    for (const Tearing::Step& step : tearing.steps) {
      if (isKept(step)) {
        steps.push_back(step);
      } else {
        tearing.torn.push_back(step.column);
        tearing.residuals.push_back(step.row);
      }
    }
    tearing.steps = std::move(steps);
  }

  /// Follows a disturbance of the torn unknowns along the steps, and cuts the chain where it has grown too much. A
  /// nonlinear loop has variables of any unit, so there it is judged against the first pass through the same equation
  /// of the text. That finds a chain which shoots across a grid or a ladder.
  void limitGrowth(Tearing& tearing) {
    constexpr int kFewestPasses = 3;
    const auto place = [&](int row) {
      const SourceRange range = equation(row).origin.range;
      return std::pair(range.file, range.begin);
    };
    std::map<decltype(place(0)), int> passes;
    const auto recurs = [&](const Tearing::Step& step) { return ++passes[place(step.row)] >= kFewestPasses; };
    if (!linear_ && std::ranges::none_of(tearing.steps, recurs)) return;
    if (!linear_) completeSlopes();
    symbolic::Evaluation atStart(graph_, [&](NodeId symbol) {
      const VariableId index = analysis_.variableOf(symbol);
      if (!index) return 0.0;
      if (analysis_.variable(index).role <= Role::Parameter) return analysis_.variable(index).value;
      return analysis_.system.valueOf(analysis_.startOf(index)).value_or(0);
    });
    std::map<decltype(place(0)), double> firstSizes;
    std::vector<double> tangents(size());
    std::vector<bool> grown(size());
    // A cut takes in the whole front, or the growth and the dependence on all before it would go round it.
    std::vector<bool> beforeCut(size());
    for (const int column : tearing.torn) tangents[column] = scatter(column);
    cut(tearing, [&](const Tearing::Step& step) {
      double& tangent = tangents[step.column] = passOn(step, tangents, atStart);
      if (tangent == 0) return true;
      const double first = firstSizes.try_emplace(place(step.row), std::max(std::abs(tangent), 1.0)).first->second;
      const auto isBeforeCut = [&](int column) -> bool { return beforeCut[column]; };
      const double limit = linear_ ? kGrowth : kNonlinearGrowth * first;
      if (std::abs(tangent) <= limit && std::ranges::none_of(incidence_[step.row], isBeforeCut)) {
        grown[step.column] = std::abs(tangent) > 3 * first;
        return true;
      }
      for (const int column : incidence_[step.row]) beforeCut[column] = grown[column];
      tangent = (linear_ ? 1 : first) * scatter(step.column);
      return false;
    });
  }

  /// The disturbance of a step's variable, from those of the others in its row. The varying coefficients of a linear
  /// loop are mostly switches and rotations, whose start values say nothing. Of their terms only the largest counts.
  double passOn(const Tearing::Step& step, const std::vector<double>& tangents, symbolic::Evaluation& atStart) const {
    double own = 0;
    double sum = 0;
    double largest = 0;
    for (const Slope& slope : slopes_[step.row]) {
      const bool unknown = linear_ && slope.constant == 0;
      const double value = slope.constant != 0 ? slope.constant : unknown ? 1 : slope.value ? atStart(slope.value) : 0;
      if (slope.column == step.column) {
        own = value;
      } else if (unknown) {
        largest = std::max(largest, std::abs(tangents[slope.column]) * switchedSize(slope.value));
      } else if (std::isfinite(value)) {
        sum += value * tangents[slope.column];
      }
    }
    return own != 0 && std::isfinite(own) ? -std::copysign(std::max(std::abs(sum), largest), sum) / own : 0;
  }

  /// The magnitude of a factor with all Booleans true or all false, if nothing else varies in it; and at least 1.
  double switchedSize(NodeId factor) const {
    double size = 1;
    for (const double truth : {0.0, 1.0}) {
      symbolic::Evaluation evaluate(graph_, [&](NodeId symbol) {
        if (isInvariant(graph_, symbol)) return analysis_.system.valueOf(symbol).value_or(NAN);
        return graph_.type(symbol) == ir::Scalar::Boolean ? truth : std::nan("");
      });
      size = std::fmax(size, std::abs(evaluate(factor)));
    }
    return size;
  }

  /// Whether a step multiplies or divides by what only a run can tell. One such factor is enough to magnify errors, and
  /// a parameter is one, since it may be tuned or found by initialization. One Boolean that switches between
  /// constants is left to `limitGrowth`: its loop is often singular, and would each time be tried untorn in vain.
  bool hasUnknownFactor(const Tearing& tearing) const {
    const auto isUnknown = [&](NodeId symbol) {
      return isInvariant(graph_, symbol) || graph_.type(symbol) != ir::Scalar::Boolean;
    };
    for (const Tearing::Step& step : tearing.steps) {
      for (const Slope& slope : slopes_[step.row]) {
        const std::vector<NodeId> symbols = symbolic::symbols(graph_, slope.value);
        if (symbols.size() > 1 || std::ranges::any_of(symbols, isUnknown)) return true;
      }
    }
    return false;
  }

  /// With each inner variable an unknown too, after the torn ones.
  std::vector<std::pair<int, int>> untornEntries(const Tearing& tearing) const {
    std::vector<int> rows = tearing.residuals;
    std::vector<int> positions(size());
    for (int k = 0; k < std::ssize(tearing.torn); ++k) positions[tearing.torn[k]] = k;
    for (const auto [row, column] : tearing.steps) {
      positions[column] = static_cast<int>(rows.size());
      rows.push_back(row);
    }
    std::vector<std::pair<int, int>> entries;
    for (int k = 0; k < size(); ++k) {
      for (const int column : incidence_[rows[k]]) entries.emplace_back(k, positions[column]);
    }
    return entries;
  }

  /// Where the residuals may depend on the torn unknowns. Gives the length of the longest row.
  int listEntries(const Tearing& tearing, std::vector<std::pair<int, int>>& entries) const {
    std::vector<std::vector<int>> sources(size());
    const auto gather = [&](int row) {
      std::vector<int> all;
      for (const int column : incidence_[row]) all.insert(all.end(), sources[column].begin(), sources[column].end());
      std::sort(all.data(), all.data() + all.size());
      all.erase(std::unique(all.begin(), all.end()), all.end());
      return all;
    };
    for (int k = 0; k < std::ssize(tearing.torn); ++k) sources[tearing.torn[k]] = {k};
    for (const auto [row, column] : tearing.steps) sources[column] = gather(row);
    int longest = 0;
    for (int k = 0; k < std::ssize(tearing.residuals); ++k) {
      const std::vector<int> columns = gather(tearing.residuals[k]);
      for (const int column : columns) entries.emplace_back(k, column);
      longest = std::max(longest, static_cast<int>(columns.size()));
    }
    return longest;
  }

  /// The derivative of a function's algorithm would cost much code, so calls are left to the runtime.
  bool completeSlopes() {
    for (int row = 0; row < size(); ++row) {
      const NodeId residual = analysis_.residual(equation(row));
      for (Slope& slope : slopes_[row]) {
        if (slope.value) continue;
        if (passesThroughCall(residual, symbol(slope.column))) return false;
        slope.value = symbolic::partial(graph_, residual, symbol(slope.column));
        if (!slope.value) return false;
      }
    }
    return true;
  }

  bool passesThroughCall(NodeId root, NodeId unknown) const {
    bool found = false;
    symbolic::visit(graph_, {&root, 1}, symbolic::kCalls, [&](NodeId id) {
      if (graph_.op(id) != Op::Call) return !found;
      found = found || symbolic::contains(graph_, id, unknown);
      return false;
    });
    return found;
  }

  /// The sum over the row's columns, but for `without`, of slope times tangent.
  Tangent chain(int row, int without, const std::vector<Tangent>& tangents) const {
    Tangent sum;
    for (const Slope& slope : slopes_[row]) {
      if (slope.column == without) continue;
      for (const auto& [direction, tangent] : tangents[slope.column]) {
        auto entry = std::ranges::lower_bound(sum, direction, {}, &Tangent::value_type::first);
        if (entry == sum.end() || entry->first != direction) entry = sum.insert(entry, {direction, Graph::kZero});
        entry->second = graph_.add(entry->second, graph_.multiply(slope.value, tangent));
      }
    }
    std::erase_if(sum, [](const auto& entry) { return entry.second == Graph::kZero; });
    return sum;
  }

  /// Forward mode in all directions at once, over the steps that the residuals need.
  void differentiate(const Tearing& tearing, Loop& loop) {
    std::vector<bool> needed(size());
    const auto need = [&](int row) {
      for (const int column : incidence_[row]) needed[column] = true;
    };
    for (const int row : tearing.residuals) need(row);
    for (auto step = tearing.steps.rbegin(); step != tearing.steps.rend(); ++step) {
      if (needed[step->column]) need(step->row);
    }

    std::vector<Tangent> tangents(size());
    for (int k = 0; k < std::ssize(tearing.torn); ++k) tangents[tearing.torn[k]].emplace_back(k, Graph::kOne);
    for (const auto [row, column] : tearing.steps) {
      if (!needed[column]) continue;
      const NodeId own = std::ranges::find(slopes_[row], column, &Slope::column)->value;
      tangents[column] = chain(row, column, tangents);
      for (auto& [direction, tangent] : tangents[column]) {
        tangent = store(graph_.divide(graph_.negate(tangent), own), row, loop);
      }
    }
    for (int k = 0; k < static_cast<int>(tearing.residuals.size()); ++k) {
      for (const auto& [direction, value] : chain(tearing.residuals[k], kNone, tangents)) {
        loop.jacobian.push_back({k, direction, value});
      }
    }
  }

  /// Keeps a tangent in a variable, so that branches further down do not each compute it again.
  NodeId store(NodeId value, int row, Loop& loop) {
    const NodeId bare = graph_.op(value) == Op::Negate ? graph_.operand(value, 0) : value;
    if (isInvariant(graph_, value) || graph_.op(bare) == Op::Variable) return value;
    const VariableId scratch = analysis_.addVariables("tangent", equation(row).origin, 1);
    loop.tangents.push_back({scratch, value, pairings_[row].equation});
    return analysis_.node(scratch);
  }

  Analysis& analysis_;
  Graph& graph_;
  const Equations& equations_;
  std::span<const Pairing> pairings_;
  Phase phase_;
  Incidence incidence_;
  std::vector<std::vector<Slope>> slopes_;
  std::vector<bool> settled_;
  std::vector<bool> isNonlinear_;  ///< By column.
  bool linear_ = true;
};

}  // namespace

Loop buildLoop(Analysis& analysis, Scanner& scan, const Equations& equations, std::span<const Pairing> component) {
  std::vector<Pairing> reals;
  std::vector<Pairing> discretes;
  for (const Pairing& pairing : component) {
    const bool isReal = analysis.variable(pairing.variable).type == ir::Scalar::Real;
    (isReal && !equations[pairing.equation].assigns ? reals : discretes).push_back(pairing);
  }
  Loop loop;
  const SourceRange before = analysis.graph.setPlace(equations[component.front().equation].origin.range);
  Tearer(analysis, scan, equations, reals).build(loop);
  analysis.graph.setPlace(before);

  const Incidence order = diagonalComponents(patternOf(analysis, scan, equations, discretes));
  for (int k = 0; k < order.rowCount(); ++k) {
    for (const int row : order[k]) {
      const auto [equation, variable] = discretes[row];
      loop.discrete.push_back({variable, otherSide(equations[equation], analysis.node(variable)), equation});
    }
  }
  return loop;
}

}  // namespace orrery::structure
