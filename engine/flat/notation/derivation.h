#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flat/flatten.h"
#include "flat/notation/bond_graph.h"
#include "symbolic/typeset.h"

namespace orrery::flat {

/// A formula whose right side a student may try before seeing it.
struct Question {
  std::size_t row = 0;  ///< Among its step's formulas.
  std::size_t id = 0;
  symbolic::Formula left;
};

struct Verdict {
  bool right = false;
  std::string message;
  int element = -1;  ///< Of a bond graph: the one at fault.
};

struct Attempt {
  std::string component;
  std::size_t question = 0;
  const syntax::Expr* answer = nullptr;
  std::optional<Verdict> verdict = {};
};

struct DerivationStep {
  std::string title;
  std::string explanation;
  std::vector<symbolic::Formula> formulas = {};
  std::vector<Question> questions = {};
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

/// Flattens the class as `flatten` does, and gives the derivation of each such component in it. An `attempt`
/// gets its verdict, unless there is no such question.
std::vector<Derivation> derive(syntax::Sources& sources, const std::string& className,
                               const std::vector<Override>& overrides, externals::Context& context,
                               Diagnostics& diagnostics, Attempt* attempt = nullptr);

/// `strokes` gives for each bond the element that receives the effort, or -1.
Verdict judgeStrokes(const BondGraph& assigned, const std::vector<int>& strokes);

}  // namespace orrery::flat
