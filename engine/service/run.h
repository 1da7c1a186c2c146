#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "service/model.h"

namespace orrery::service {

/// Rows `from` up to `to`, as far as they exist.
struct Rows {
  std::size_t from = 0;
  std::size_t to = std::numeric_limits<std::size_t>::max();
};

/// A simulation whose results go by name. A name that has no result is a usage error.
class Run {
 public:
  explicit Run(Model model, const Choices& choices = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  const Model& model() const { return model_; }
  runtime::Simulation& simulation() { return simulation_; }
  /// Messages and printed lines that are new since the last call.
  std::vector<Diagnostic> takeDiagnostics();
  std::vector<std::string> takeOutput() { return std::exchange(output_, {}); }

  std::span<const double> times(Rows rows = {}) const;
  /// A column for each name, `time` among them. That of an array holds all its elements for one row after another.
  std::vector<std::vector<double>> values(std::span<const std::string> names, Rows rows = {});

  /// The scalars with these names; an array's name stands for all its elements. `time` is left out.
  std::vector<runtime::Quantity> select(std::span<const std::string> names) const;
  /// Every public number that can vary in time.
  std::vector<runtime::Quantity> selectAll() const;
  /// Time and the quantities, after a header if the rows start at the first.
  std::string csv(std::span<const runtime::Quantity> quantities, Rows rows = {});

 private:
  runtime::Environment environment();
  Rows existing(Rows rows) const;

  Model model_;
  std::vector<std::string> output_;
  std::size_t diagnosticsTaken_ = 0;
  runtime::Simulation simulation_;
};

}  // namespace orrery::service
