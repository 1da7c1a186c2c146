#include <fmt/core.h>

#include <Eigen/LU>
#include <algorithm>

#include "base/text.h"
#include "flat/notation/lagrange.h"
#include "symbolic/evaluate.h"

namespace orrery::flat {
namespace {

constexpr double kConstraintTolerance = 1e-9;
constexpr int kMostProjections = 200;

/// The new start values hold only for the present values of the parameters that they were computed from.
void freezeParameters(const NotationSite& site, Lagrange& lagrange, Lagrange::Nodes roots) {
  const scalar::System& system = lagrange.bench().system();
  for (const symbolic::NodeId coordinate : lagrange.coordinates) {
    roots.push_back(system.startOf(system.variableOf(coordinate)));
  }
  for (const symbolic::NodeId node : symbolic::reachable(*system.graph, roots)) {
    if (system.graph->op(node) != symbolic::Op::Variable ||
        system.graph->variability(node) > ir::Variability::Parameter)
      continue;
    site.typer.values().tryEvaluate(*site.model.reference(VariableId(lagrange.bench().variable(node).source), {}));
  }
}

}  // namespace

void projectStart(const NotationSite& site, Lagrange& lagrange) {
  using symbolic::NodeId;
  Lagrange::Nodes constraints;
  for (const Lagrange::Constraint& constraint : lagrange.constraints) {
    if (constraint.side == 0) constraints.push_back(constraint.difference);
  }
  if (constraints.empty()) return;
  const scalar::System& system = lagrange.bench().system();
  const symbolic::Graph& graph = *system.graph;
  const auto startOf = [&](NodeId symbol) {
    const scalar::Variable& variable = lagrange.bench().variable(symbol);
    if (variable.role <= scalar::Role::Parameter) return variable.value;
    return system.valueOf(system.startOf(system.variableOf(symbol))).value_or(NAN);
  };
  const Eigen::Index n = std::ssize(lagrange.coordinates);
  const Eigen::Index m = std::ssize(constraints);
  std::vector<Lagrange::Nodes> normals;
  normals.reserve(constraints.size());
  for (const NodeId constraint : constraints) normals.push_back(lagrange.gradient(constraint));
  Eigen::VectorXd given(n);
  for (Eigen::Index i = 0; i < n; ++i) given[i] = startOf(lagrange.coordinates[i]);

  // Gauss–Newton: the point nearest to the given one on the constraints, linearized where the last step ended.
  Eigen::VectorXd point = given;
  for (int round = 0;; ++round) {
    symbolic::Evaluation value(graph, [&](NodeId symbol) {
      const auto found = std::ranges::find(lagrange.coordinates, symbol);
      if (found != lagrange.coordinates.end()) return point[found - lagrange.coordinates.begin()];
      if (symbol == symbolic::Graph::kTime) return site.model.experiment.startTime.value_or(0);
      return graph.variability(symbol) <= ir::Variability::Parameter ? startOf(symbol) : NAN;
    });
    Eigen::VectorXd gaps(m);
    Eigen::MatrixXd jacobian(m, n);
    for (Eigen::Index c = 0; c < m; ++c) {
      gaps[c] = value(constraints[c]);
      for (Eigen::Index i = 0; i < n; ++i)
        jacobian(c, i) = lagrange.bench().variable(lagrange.coordinates[i]).fixed ? 0 : value(normals[c][i]);
    }
    // Where there is no projection, initialization solves the constraints or says why it cannot.
    const bool met = gaps.lpNorm<Eigen::Infinity>() < kConstraintTolerance;
    if (!gaps.allFinite() || round == kMostProjections || (met && round == 0)) return;
    const Eigen::MatrixXd gram = jacobian.lazyProduct(jacobian.transpose());
    const Eigen::VectorXd pull = gram.fullPivLu().solve(Eigen::VectorXd(gaps + jacobian.lazyProduct(given - point)));
    const Eigen::VectorXd next = given - jacobian.transpose().lazyProduct(pull);
    if (met && (next - point).norm() < kConstraintTolerance) break;
    point = round < kMostProjections / 4 ? next : (point + next) / 2;
  }

  freezeParameters(site, lagrange, constraints);
  std::string moved;
  Eigen::Index next = 0;
  for (const VariableId number : lagrange.variables) {
    Variable& variable = site.model.variable(number);
    ir::Value start{variable.type.dims, {}, {}};
    for (int k = 0; k < ir::elementCount(start.dims); ++k, ++next) {
      start.numbers.push_back(point[next]);
      addListed(moved, fmt::format("{} = {:.6g}", lagrange.bench().localName(graph[lagrange.coordinates[next]].index),
                                   point[next]));
    }
    variable.start = site.model.module->literal(variable.type, std::move(start));
  }
  site.diagnostics.warn("projected-start",
                        std::ranges::find(lagrange.constraints, 0, &Lagrange::Constraint::side)->range,
                        "the start values break the constraints, so the nearest that meet them are used: {}", moved);
}

}  // namespace orrery::flat
