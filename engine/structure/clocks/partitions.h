#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "structure/analysis.h"

namespace orrery::structure {

struct Ratio {
  Ratio(std::int64_t top = 0, std::int64_t bottom = 1);

  Ratio operator+(Ratio other) const;
  Ratio operator-(Ratio other) const { return *this + Ratio(-other.numerator, other.denominator); }
  Ratio operator*(Ratio other) const;
  Ratio operator/(Ratio other) const { return *this * Ratio(other.denominator, other.numerator); }
  bool operator==(const Ratio&) const = default;

  std::int64_t numerator;
  std::int64_t denominator;  ///< Positive, and without a factor in common.
};

/// Variables and equations that are tied together by more than clock conversions. One is the continuous-time part.
struct Partition {
  bool clocked = false;
  bool hasDerivatives = false;
  flat::Origin origin;
  std::vector<NodeId> constructors;  ///< The clocks that are given to it directly.
  std::string method;                ///< Of a solver clock.

  /// It ticks at `shift`, `shift + period` and so on, counted in intervals of the constructor `base`.
  NodeId base = {};
  Ratio period = 1;
  Ratio shift = 0;
};

/// A sub-clock operator.
struct Conversion {
  NodeId node;
  int from = kNone;
  int to = kNone;
};

struct Partitions {
  std::vector<Partition> all;
  std::vector<Conversion> conversions;
  // Positions in `all`.
  ByVariable<int> ofVariable;
  Table<EquationId, int> ofEquation;
  std::vector<int> ofAction;
  std::unordered_map<NodeId, int> ofOperator;
  std::unordered_map<NodeId, int> ofOperand;  ///< For the operators that take a value from another clock.
};

Partitions findPartitions(const Analysis& analysis);

/// Gives every clocked partition its base clock, period, shift and solver method, or fails.
void inferClocks(Analysis& analysis, Partitions& partitions);

/// Whether the constructor's ticks are evenly spaced.
bool isPeriodic(const Graph& graph, NodeId constructor);

}  // namespace orrery::structure
