#include "runtime/integration/jacobian.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace orrery::runtime {

namespace {

constexpr double kRootEpsilon = 1.4901161193847656e-8;

}  // namespace

void Jacobian::colour() {
  const Sparsity& pattern = ode_.sparsity();
  const int n = ode_.size();
  columnStarts_.assign(n + 1, 0);
  for (const int column : pattern.columns) ++columnStarts_[column + 1];
  std::partial_sum(columnStarts_.begin(), columnStarts_.end(), columnStarts_.begin());
  entries_.resize(pattern.columns.size());
  std::vector<int> next = columnStarts_;
  for (int row = 0; row < n; ++row) {
    for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
      entries_[next[pattern.columns[k]]++] = {row, k};
      if (pattern.columns[k] == row) diagonals_.push_back(k);
    }
  }

  std::vector<int> colours(n);
  std::vector<int> barredFor(n, -1);
  for (int column = 0; column < n; ++column) {
    for (int e = columnStarts_[column]; e < columnStarts_[column + 1]; ++e) {
      const int row = entries_[e].row;
      for (int k = pattern.rowStarts[row]; pattern.columns[k] < column; ++k) {
        barredFor[colours[pattern.columns[k]]] = column;
      }
    }
    std::size_t free = 0;
    while (barredFor[free] == column) ++free;
    colours[column] = static_cast<int>(free);
    if (free == groups_.size()) groups_.emplace_back();
    groups_[free].push_back(column);
  }
  values_.resize(entries_.size());
  shiftedRates_.resize(n);
}

double Jacobian::increment(int column, double state) const {
  // Near zero the increment stays below the absolute tolerance: a state may be far smaller than its nominal value.
  const double floor = std::clamp(tolerances_.relative() * 1e-2, 1e-10, kRootEpsilon);
  // A small scale may be about to grow, and its increment must outweigh the rounding of the other terms.
  const double size = std::min(ode_.nominals()[column], 1e4 * tolerances_.scales()[column]);
  return std::max(kRootEpsilon * std::abs(state), floor * size);
}

bool Jacobian::differences(double time, const double* states, const double* rates, const std::vector<int>& group,
                           double sign) {
  for (const int j : group) shifted_[j] += sign * increment(j, states[j]);
  const bool defined = ode_.derivatives(time, shifted_.data(), shiftedRates_.data());
  for (const int j : group) {
    const double inverse = 1 / (shifted_[j] - states[j]);
    shifted_[j] = states[j];
    for (int e = columnStarts_[j]; defined && e < columnStarts_[j + 1]; ++e) {
      values_[entries_[e].position] = (shiftedRates_[entries_[e].row] - rates[entries_[e].row]) * inverse;
    }
  }
  return defined;
}

bool Jacobian::differentiate(double time, const double* states, const double* rates) {
  shifted_.assign(states, states + ode_.size());
  return std::ranges::all_of(groups_, [&](const std::vector<int>& group) {
    return differences(time, states, rates, group, 1) || differences(time, states, rates, group, -1);
  });
}

Jacobian::Response Jacobian::respond(int row, const double* states) const {
  const Sparsity& pattern = ode_.sparsity();
  Response response{row};
  for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
    const double term = values_[k] * (shifted_[pattern.columns[k]] - states[pattern.columns[k]]);
    response.expected += term;
    response.largestTerm = std::max(response.largestTerm, std::abs(term));
  }
  return response;
}

void Jacobian::shiftAll(const double* states) {
  for (int j = 0; j < ode_.size(); ++j) shifted_[j] = states[j] + (1 + unequalShare(j)) * increment(j, states[j]);
}

template <class Test>
bool Jacobian::allResponses(double time, const double* states, const double* rates, Test test) {
  if (!ode_.derivatives(time, shifted_.data(), shiftedRates_.data())) return false;
  for (int row = 0; row < ode_.size(); ++row) {
    Response response = respond(row, states);
    response.actual = shiftedRates_[row] - rates[row];
    if (!test(response)) return false;
  }
  return true;
}

bool Jacobian::update(double time, const double* states, const double* rates) {
  constexpr int kManyTies = 8;
  if (groups_.empty()) colour();
  ++updates_;
  if (!differentiate(time, states, rates)) return false;
  // Where states tie for a maximum, each wins in its own difference, and the slope is counted as often as they tie.
  const auto countsOnce = [](const Response& response) {
    const double size = std::abs(response.expected);
    return size <= kManyTies * response.largestTerm / 2 || std::abs(response.actual) > size / 2;
  };
  if (std::ssize(groups_) < kManyTies) return true;
  shiftAll(states);
  if (allResponses(time, states, rates, countsOnce)) return true;
  const int n = ode_.size();
  std::vector<double> untied(n);
  std::vector<double> untiedRates(n);
  for (int j = 0; j < n; ++j) untied[j] = states[j] + 4 * n * unequalShare(j) * increment(j, states[j]);
  return !ode_.derivatives(time, untied.data(), untiedRates.data()) ||
         differentiate(time, untied.data(), untiedRates.data());
}

bool Jacobian::refresh(double time, const double* states, const double* rates) {
  constexpr int kCheapGroups = 4;
  const auto same = [](const Response& response) {
    return std::abs(response.actual - response.expected) <= 1e-4 * response.largestTerm;
  };
  if (std::ssize(groups_) <= kCheapGroups) return update(time, states, rates);
  shiftAll(states);
  return allResponses(time, states, rates, same) || update(time, states, rates);
}

bool Jacobian::holds(double time, const double* states, const double* rates, double step) {
  shiftAll(states);
  return allResponses(time, states, rates, [&](const Response& response) {
    const bool stiff = step * std::abs(diagonal(response.row)) > 1;
    return !stiff || std::abs(response.actual) >= 0.1 * std::abs(response.expected);
  });
}

bool Jacobian::predicts(double time, const double* states, const double* rates, std::span<const double> move,
                        double share, std::span<const double> slack) {
  for (int j = 0; j < ode_.size(); ++j) shifted_[j] = states[j] + move[j];
  bool matters = false;
  for (int row = 0; row < ode_.size() && !matters; ++row)
    matters = std::abs(respond(row, states).expected) > slack[row];
  return !matters || allResponses(time, states, rates, [&](const Response& response) {
    return std::abs(response.actual - response.expected) <= share * std::abs(response.expected) + slack[response.row];
  });
}

double Jacobian::spectralRadius() const {
  // The mean growth under repeated multiplication, which also converges for a complex pair.
  constexpr int kSettling = 8;
  constexpr int kMeasured = 16;
  const Sparsity& pattern = ode_.sparsity();
  const int n = ode_.size();
  std::vector<double> v(n);
  std::vector<double> product(n);
  for (int i = 0; i < n; ++i) v[i] = tolerances_.scales()[i] * std::cos(2.4 * i);
  double logGrowth = 0;
  for (int pass = 0; pass < kSettling + kMeasured; ++pass) {
    double norm = 0;
    for (int row = 0; row < n; ++row) {
      double sum = 0;
      for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
        sum += values_[k] * v[pattern.columns[k]];
      }
      product[row] = sum;
      norm = std::max(norm, std::abs(sum) / tolerances_.scales()[row]);
    }
    if (norm == 0) return 0;
    for (int i = 0; i < n; ++i) v[i] = product[i] / norm;
    if (pass >= kSettling) logGrowth += std::log(norm);
  }
  return std::exp(logGrowth / kMeasured);
}

}  // namespace orrery::runtime
