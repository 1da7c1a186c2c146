#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "flat/scalar/system.h"
#include "service/run.h"

namespace orrery::service {

/// Reads the symbols of some expressions from the rows of a run.
class RowValues {
 public:
  /// `system` is the scalar system of any variant of the run's model.
  RowValues(Run& run, const flat::scalar::System& system, std::span<const symbolic::NodeId> roots);

  /// Goes to the mean of the rows `first` to `last`.
  void read(std::size_t first, std::size_t last);
  /// Just after that time, so that a condition on time has switched. NaN if the rows do not tell.
  double operator()(symbolic::NodeId expression) const;

 private:
  Run& run_;
  const symbolic::Graph& graph_;
  std::unordered_map<symbolic::NodeId, std::size_t> columns_;
  std::vector<Quantity> quantities_;
  std::vector<double> values_;
  double time_ = 0;
};

}  // namespace orrery::service
