#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "structure/analysis.h"
#include "symbolic/node_map.h"

namespace orrery::structure {

/// The value of an expression, taken in two ways that together tell a true zero from a small number.
struct Sample {
  static Sample of(double number);
  /// A quantity that has nothing to do with any other. It has this value if that is finite.
  static Sample arbitrary(int seed, double value);

  /// It is zero to within rounding, at the present values of the parameters.
  bool vanishes() const;
  /// And it would be at any others.
  bool alwaysVanishes() const { return residue == 0 && vanishes(); }

  double value = 0;  ///< With the parameters as they are, and arbitrary numbers for all that varies.
  double terms = 0;  ///< What its size would be if nothing had cancelled.
  /// Its errors in three trials with random rounding. Bounds would not do, as they grow without limit in an
  /// elimination.
  std::array<double, 3> errors = {};
  /// Computed exactly, modulo a prime, with arbitrary numbers for the parameters too (Schwartz and Zippel's test).
  std::uint64_t residue = 0;
  bool absorbed = false;  ///< A term that went into it was lost in the rounding of a far larger one.
};

Sample operator-(const Sample& a);
Sample operator+(const Sample& a, const Sample& b);
Sample operator*(const Sample& a, const Sample& b);
Sample reciprocal(const Sample& a);

/// Samples expressions. Branches, calls and all else that is not analytic count as arbitrary, so that what vanishes
/// here does so throughout a run.
class Sampler {
 public:
  explicit Sampler(const Analysis& analysis) : analysis_(analysis), graph_(analysis.graph) {}

  /// Has a variable stand for an expression. Definitions must not go round in a circle.
  void define(NodeId variable, NodeId value) { definitions_.set(variable, value); }
  Sample operator()(NodeId root);
  /// The parameters on which the sample of an expression depends.
  std::vector<NodeId> parametersOf(std::span<const NodeId> roots) const;

 private:
  std::span<const NodeId> inputsOf(NodeId id) const;
  Sample compute(NodeId id) const;
  Sample function(NodeId id) const;

  const Analysis& analysis_;
  const Graph& graph_;
  symbolic::NodeMap<NodeId> definitions_{graph_};
  symbolic::NodeMap<Sample> samples_{graph_};
};

}  // namespace orrery::structure
