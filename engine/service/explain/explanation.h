#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source.h"
#include "service/json.h"

/// How the compiler solved a model's equations, for people. wasm-bindings/api/explanation-types.ts describes each
/// field.
namespace orrery::service {

struct ShownEquation {
  enum class Kind : std::uint8_t { Equation, Binding, Connection, Initial, Derivative, Generated, Choice };
  std::string text;
  std::string latex;
  Kind kind = Kind::Equation;
  SourceRange range;
  std::string component;
  std::int64_t count = 1;
};

struct ShownDifferentiation {
  ShownEquation equation;
  std::vector<ShownEquation> derivatives;
  std::vector<std::string> constrained;
  std::string reason;
};

struct ShownBlock {
  enum class Kind : std::uint8_t { Explicit, Linear, Nonlinear, Discrete };
  Kind kind = Kind::Explicit;
  std::vector<std::string> unknowns;     ///< Those that tearing leaves to the solver come first.
  std::vector<ShownEquation> equations;  ///< One for each unknown. The unknowns are in bold.
  int torn = 0;
  std::vector<ShownEquation> steps;
  std::string clock;
};

/// The equations of the sequence against their unknowns, in the same order.
struct ShownIncidence {
  std::vector<std::vector<int>> rows;
  std::vector<int> writtenRows;
  std::vector<int> writtenColumns;
};

struct ShownStateSet {
  int count = 0;
  std::vector<std::string> candidates;
};

struct ShownClock {
  std::string name;
  std::string description;
  SourceRange range;
  std::vector<std::string> variables;
};

struct Explanation {
  struct Counts {
    std::int64_t components = 0;
    std::int64_t unknowns = 0;
    std::int64_t equations = 0;
    std::int64_t aliases = 0;
    std::int64_t states = 0;
  };
  std::string model;
  Counts counts;
  std::vector<ShownEquation> equations;
  std::vector<ShownEquation> aliases;
  std::vector<ShownDifferentiation> differentiations;
  std::vector<std::string> states;
  std::vector<ShownEquation> stateDeclarations;
  std::vector<ShownStateSet> stateSets;
  std::vector<ShownBlock> sequence;
  ShownIncidence incidence;
  std::vector<ShownClock> clocks;
  std::vector<ShownBlock> initialization;
  std::vector<ShownEquation> assumed;
};

Explanation explain(const Compilation& compilation);
/// Of any variant.
Explanation explain(const structure::SortedSystem& sorted);

/// For a terminal.
std::string toText(const Explanation& explanation);
/// The body of a document that uses `amsmath`.
std::string toLatex(const Explanation& explanation);
Json toJson(const ShownEquation& equation);
Json toJson(const Explanation& explanation);

}  // namespace orrery::service
