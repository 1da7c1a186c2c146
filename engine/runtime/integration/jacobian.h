#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/integration/ode.h"
#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

/// df/dx by forward differences. Columns that share no row are perturbed together (Curtis, Powell and Reid, 1974).
class Jacobian {
 public:
  Jacobian(Ode& ode, const Tolerances& tolerances) : ode_(ode), tolerances_(tolerances) {}

  /// `rates` is f(time, states). False if f has no value on either side of `states`.
  bool update(double time, const double* states, const double* rates);
  /// Like `update`, but keeps the values if one evaluation shows that they have not changed.
  bool refresh(double time, const double* states, const double* rates);
  /// Whether the values still fit at another point, in the rows that are stiff for a step of this length. Where they
  /// overstate the stiffness, Newton's corrections shrink to nothing, which would pass for convergence.
  bool holds(double time, const double* states, const double* rates, double step);
  /// Whether the rates answer `move` as the values say, within a share of that answer and `slack` for each. It needs no
  /// evaluation if the answer is within the slack.
  bool predicts(double time, const double* states, const double* rates, std::span<const double> move, double share,
                std::span<const double> slack);
  /// In the order of the problem's sparsity.
  const std::vector<double>& values() const { return values_; }
  /// Zero before the first update.
  double diagonal(int row) const { return values_.empty() ? 0 : values_[diagonals_[row]]; }
  /// An estimate of the largest modulus of an eigenvalue.
  double spectralRadius() const;
  std::int64_t updates() const { return updates_; }

 private:
  struct Entry {
    int row;
    int position;  ///< In `values_`.
  };

  /// How one rate answers when all states move at once.
  struct Response {
    int row = 0;
    double actual = 0;
    double expected = 0;  ///< By the values.
    double largestTerm = 0;
  };

  void colour();
  bool differentiate(double time, const double* states, const double* rates);
  Response respond(int row, const double* states) const;
  void shiftAll(const double* states);
  /// To the move from `states` to `shifted_`.
  template <class Test>
  bool allResponses(double time, const double* states, const double* rates, Test test);
  double increment(int column, double state) const;
  bool differences(double time, const double* states, const double* rates, const std::vector<int>& group, double sign);

  Ode& ode_;
  const Tolerances& tolerances_;
  std::vector<int> columnStarts_;
  std::vector<Entry> entries_;  ///< By columns.
  std::vector<std::vector<int>> groups_;
  std::vector<int> diagonals_;  ///< Positions in `values_`.
  std::vector<double> values_;
  std::vector<double> shifted_;
  std::vector<double> shiftedRates_;
  std::int64_t updates_ = 0;
};

}  // namespace orrery::runtime
