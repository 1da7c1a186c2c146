#pragma once

#include <vector>

#include "flat/scalar/expander.h"

namespace orrery::flat::scalar {

using Equations = std::vector<Equation>;

/// Turns the equations of one section, initial or not, into scalar ones.
class EquationExpander {
 public:
  EquationExpander(System& system, Expander& expander, bool initial)
      : system_(system), graph_(*system.graph), expander_(expander), initial_(initial) {}

  /// Adds the equations and their actions to the system.
  void run(const std::vector<flat::Equation>& section);
  /// Writes out every loop and array.
  void expand(const flat::Equation& equation, Equations& out);

 private:
  Equations expandAll(const std::vector<flat::Equation>& body);
  void equal(const flat::Equation& equation, Equations& out);
  Equations conditional(std::span<const Branch> branches, const Origin& origin);
  Equations merge(NodeId condition, Equations first, Equations second, const Origin& origin);
  void when(const flat::Equation& equation, Equations& out);
  void algorithm(const flat::Equation& equation, Equations& out);

  System& system_;
  symbolic::Graph& graph_;
  Expander& expander_;
  bool initial_;
};

}  // namespace orrery::flat::scalar
