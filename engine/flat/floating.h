#pragma once

#include <vector>

#include "flat/model.h"

namespace orrery::flat {

/// Ports whose potentials could all shift together, and no equation would notice: a circuit without a ground.
struct FloatingCircuit {
  struct Port {
    VariableId potential;
    VariableId flow;
  };
  std::vector<Port> ports;
  bool electrical = false;
};

/// Finds them in the null space of the sums that the equations are made of, by exact elimination in integers (Otter
/// and Elmqvist, "Transformation of Differential Algebraic Array Equations to Index One Form", 2017). Only ports with
/// one scalar potential and one scalar flow are considered.
std::vector<FloatingCircuit> floatingCircuits(const Model& model);

/// Whether any circuit could be `electrical`, which is much quicker to tell than which ones float.
bool hasVoltages(const Model& model);

/// The flows that an equation of a connection balances; none for any other equation.
std::vector<VariableId> balancedFlows(const Model& model, const Equation& equation);
/// The parts of the model itself that have ports, none of which is connected.
std::vector<ComponentId> looseComponents(const Model& model);

}  // namespace orrery::flat
