#pragma once

#include <optional>
#include <set>
#include <vector>

#include "flat/model.h"
#include "ir/builder.h"

/// A linearization holds the results of delays and of sampled equations. These functions add a parameter of zero to
/// each such result, and a variable for what it is made from, so that the linear system can be joined up again there.
/// The model runs as before. Each list holds positions in `flat::Model::variables`.
namespace orrery::service::linear {

/// A tunable parameter of zeros, in the shape of `like`.
int addZeroParameter(flat::Model& model, std::string name, const ir::Type& like, const flat::Origin& origin);

struct DelayTaps {
  std::vector<int> results;  ///< Parameters.
  std::vector<int> values;
  ir::Exprs times;
};

/// Nothing if a delay varies, is of an array, or lies within a loop, a branch or an algorithm.
std::optional<DelayTaps> tapDelays(flat::Model& model);

struct SampleTaps {
  /// The Real variables that are set at the ticks. The next three lists go along with it.
  std::vector<int> variables;
  std::vector<int> next;      ///< What a tick would set each to.
  std::vector<int> present;   ///< Parameters, added where it is read directly.
  std::vector<int> previous;  ///< Parameters, added where it is read through `pre`, `previous` or `hold`.
  /// Other variables whose `pre` is read at the ticks, each with a parameter that is added there.
  std::vector<int> recalled;
  std::vector<int> recalledOffsets;
  /// Of each `sample` or clock; a clock has no start.
  ir::Exprs periods;
  ir::Exprs starts;
  /// Those that other events set.
  std::set<int> untapped;
};

/// Taps the `clocked` variables if there are any, and otherwise each `when sample(...)` that sets one that is `wanted`.
/// Nothing if there is none, or if the model has clocks or equations of a kind that this cannot follow.
std::optional<SampleTaps> tapSamples(flat::Model& model, const std::set<int>& clocked, const std::set<int>& wanted);

}  // namespace orrery::service::linear
