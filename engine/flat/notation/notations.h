#pragma once

#include "flat/notation/derivation.h"
#include "flat/notation/workbench.h"

/// The lowering of `bondgraph` and `lagrangian` classes to ordinary variables and equations.
namespace orrery::flat {

/// A bond graph with the instances of its elements.
struct BoundGraph {
  BondGraph graph;
  std::vector<instance::Instance*> instances;
  VariableId firstBondVariable = {};  ///< The effort of the first bond; its flow follows, then the next bond's.

  VariableId effort(int bond) const { return VariableId(firstBondVariable.index + (2 * bond)); }
  VariableId flow(int bond) const { return VariableId(effort(bond).index + 1); }
};

/// Reads the elements and bonds. It must come before the elements' variables are declared, since it settles whether a
/// modulus is a parameter, a variable or absent.
BoundGraph readBondGraph(instance::Typer& typer, instance::Instance& component);
void lowerBondGraph(const NotationSite& site, BoundGraph& bound);
Derivation deriveBondGraph(const NotationSite& site, const BoundGraph& bound);

/// The statements of the `energy` sections, with their loops unrolled.
struct Energies {
  struct Term {
    syntax::EnergyTerm::Kind kind;
    SourceRange range;
    const ir::Expr* value;
    const ir::Expr* target;
    int side = 0;  ///< Of a constraint: 1 for `value >= target`, -1 for `<=`, and 0 for `=`.
    const ir::Expr* restitution = nullptr;
    /// Of a force: a variable that is to be the part of the target's velocity that the coordinates give it.
    const ir::Expr* velocity = nullptr;
  };
  std::vector<Term> terms;
};

Energies readEnergies(instance::Typer& typer, instance::Instance& component);
/// Also fills in `derivation`, if one is given.
void lowerLagrangian(const NotationSite& site, const Energies& energies, Derivation* derivation);

}  // namespace orrery::flat
