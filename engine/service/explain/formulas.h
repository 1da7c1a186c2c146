#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/explain/explanation.h"
#include "structure/sorted_system.h"

namespace orrery::service {

using structure::ByVariable;
using structure::VariableId;

/// Writes the equations of a sorted system as text and as LaTeX.
class EquationWriter {
 public:
  explicit EquationWriter(const structure::SortedSystem& sorted);

  /// `unknown` is a symbol to set in bold, and `sizes` are those of the equation's family.
  ShownEquation write(const structure::Equation& equation, symbolic::NodeId unknown = {},
                      std::span<const int> sizes = {}) const;
  /// With all of a loop's variables in bold, since none of its equations is solved for one alone.
  ShownEquation writeInLoop(const structure::Equation& equation, const ByVariable<bool>& isUnknown) const;
  /// The same equation, solved.
  ShownEquation writeSolved(const structure::Equation& equation, symbolic::NodeId unknown, symbolic::NodeId value,
                            std::span<const int> sizes = {}) const;

  std::string name(VariableId variable) const;
  /// An Element as "T[i + 1,j]".
  std::string name(symbolic::NodeId symbol, std::span<const int> sizes) const;

 private:
  ShownEquation write(const structure::Equation& equation, symbolic::NodeId unknown, std::span<const int> sizes,
                      const char* sign, const ByVariable<bool>& alsoBold = {}) const;

  /// Nothing unless the equation ties a state of a set to its candidates.
  std::optional<ShownEquation> writeChoice(const structure::Equation& equation) const;

  const std::vector<structure::StateSet>& stateSets_;
  const flat::scalar::System& system_;
  symbolic::Graph& graph_;
  ByVariable<VariableId> primitives_;  ///< The one whose derivative it is, if any.
  /// The inputs by which the runtime shifts a relation of a variant. They are written as the zeros that they stand for.
  std::vector<symbolic::NodeId> shifts_;
};

}  // namespace orrery::service
