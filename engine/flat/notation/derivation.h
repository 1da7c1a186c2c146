#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flat/flatten.h"
#include "flat/notation/bond_graph.h"
#include "symbolic/typeset.h"

namespace orrery::flat {

struct DerivationStep {
  std::string title;
  std::string explanation;
  std::vector<symbolic::Formula> formulas = {};
};

/// An element's law, solved the way that causality asks for.
struct CausalLaw {
  symbolic::Formula input;
  symbolic::Formula output;
  symbolic::Formula law;
};

/// How one `bondgraph` or `lagrangian` component becomes equations.
struct Derivation {
  std::string component;
  std::string className;
  std::vector<DerivationStep> steps = {};
  std::optional<BondGraph> graph = {};
  std::vector<CausalLaw> laws = {};  ///< By element.
  std::vector<std::string> states = {};
};

/// Flattens the class as `flatten` does, and gives the derivation of each such component in it.
std::vector<Derivation> derive(syntax::Sources& sources, const std::string& className,
                               const std::vector<Override>& overrides, externals::Context& context,
                               Diagnostics& diagnostics);

}  // namespace orrery::flat
