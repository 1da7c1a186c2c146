#pragma once

#include <unordered_set>
#include <vector>

#include "flat/notation/notations.h"
#include "symbolic/walk.h"

namespace orrery::flat {

/// The terms of Lagrange's equations, as nodes that hold only coordinates, their rates, time and what is held fixed.
class Lagrange {
 public:
  using NodeId = symbolic::NodeId;
  using Nodes = std::vector<NodeId>;

  struct Constraint {
    NodeId difference;  ///< Its left side less its right.
    SourceRange range;
    int side = 0;                           ///< The sign that the difference may have, or 0 if it must vanish.
    const ir::Expr* restitution = nullptr;  ///< Null if impacts do not rebound.
  };

  Lagrange(const NotationSite& site, const Energies& energies);

  Workbench& bench() { return bench_; }
  /// With the class's own explicit definitions put in.
  NodeId resolve(NodeId node) { return resolver_(node); }
  /// By each coordinate, or by each one's rate.
  Nodes gradient(NodeId node, bool byRates = false);
  /// Whether its value can jump while the coordinates and their rates do not.
  bool mayStep(NodeId node) const;
  /// Whether it is free of the coordinates and their rates.
  bool isPrescribed(NodeId node) const;

  std::vector<VariableId> variables;  ///< The coordinates among the model's variables.
  Nodes coordinates;
  Nodes defined;  ///< The variables that the energies reach through definitions.
  NodeId kinetic = symbolic::Graph::kZero;
  NodeId potential = symbolic::Graph::kZero;
  NodeId dissipation = symbolic::Graph::kZero;
  std::vector<Constraint> constraints;
  Nodes velocities;  ///< The elements of each `Energies::Term::velocity` in turn.

  // For each coordinate.
  Nodes momenta;
  Nodes forces;
  Nodes inertial;       ///< The left side of its equation.
  Nodes unaccelerated;  ///< That, less the rate of the momentum.

 private:
  NodeId replacement(NodeId node);

  const NotationSite& site_;
  Workbench bench_;
  symbolic::Graph& graph_;
  symbolic::Rewriter resolver_;
  std::unordered_set<NodeId> held_;
  std::unordered_set<NodeId> resolving_;
  SourceRange current_;
};

std::vector<DerivationStep> explain(const NotationSite& site, Lagrange& lagrange);
/// Moves start values that break the two-sided constraints to the nearest point that meets them.
void projectStart(const NotationSite& site, Lagrange& lagrange);

}  // namespace orrery::flat
