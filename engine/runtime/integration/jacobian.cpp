#include "runtime/integration/jacobian.h"

#include <algorithm>
#include <cmath>

#include "runtime/algebra/colouring.h"

namespace orrery::runtime {

void Jacobian::colour() {
  const Sparsity& pattern = ode_.sparsity();
  const int n = ode_.size();
  colours_ = colourColumns(pattern);
  for (const int colour : colours_) colourCount_ = std::max(colourCount_, colour + 1);
  values_.resize(pattern.columns.size());
  lanes_.resize(n);
  for (std::vector<double>* vector : {&move_, &expected_, &mismatch_}) vector->resize(n);
}

bool Jacobian::update(double time, const double* states) {
  if (colours_.empty()) colour();
  ++updates_;
  if (!ode_.derivatives(time, states, mismatch_.data())) return false;
  const Sparsity& pattern = ode_.sparsity();
  for (int first = 0; first < colourCount_; first += kLanes) {
    const auto laneOf = [&](int column) { return static_cast<unsigned>(colours_[column] - first); };
    for (int column = 0; column < std::ssize(colours_); ++column) {
      lanes_[column] = {};
      if (laneOf(column) < kLanes) lanes_[column][laneOf(column)] = 1;
    }
    if (!ode_.differentiate(lanes_, std::min(kLanes, colourCount_ - first), lanes_)) return false;
    for (int row = 0; row < std::ssize(colours_); ++row) {
      for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
        const unsigned lane = laneOf(pattern.columns[k]);
        if (lane < kLanes) values_[k] = std::isfinite(lanes_[row][lane]) ? lanes_[row][lane] : 0;
      }
    }
  }
  return true;
}

bool Jacobian::measureMismatch(double time, const double* states, const double* rates) {
  if (updates_ == 0) return false;
  const int n = ode_.size();
  for (int j = 0; j < n; ++j) {
    const double size = 1e-8 * (std::abs(states[j]) + std::max(tolerances_.scales()[j], 1e-3 * tolerances_.size(j)));
    expected_[j] = states[j] + std::copysign((1 + unequalShare(j)) * size, states[j]);
    move_[j] = expected_[j] - states[j];
  }
  if (!ode_.derivatives(time, expected_.data(), mismatch_.data())) return false;
  multiply(move_.data(), expected_.data());
  for (int i = 0; i < n; ++i) mismatch_[i] -= rates[i] + expected_[i];
  return true;
}

bool Jacobian::isUnchanged(double time, const double* states, const double* rates) {
  if (!measureMismatch(time, states, rates)) return false;
  for (int i = 0; i < std::ssize(colours_); ++i) {
    if (std::abs(mismatch_[i]) > 1e-5 * std::abs(expected_[i]) + 1e-14 * std::abs(rates[i])) return false;
  }
  return true;
}

bool Jacobian::serves(double time, const double* states, const double* rates, double growth,
                      const std::function<void(double*)>& solve) {
  constexpr double kContraction = 0.5;
  if (!measureMismatch(time, states, rates)) return false;
  solve(mismatch_.data());
  for (int i = 0; i < std::ssize(colours_); ++i) {
    if (growth * std::abs(mismatch_[i]) > kContraction * std::abs(move_[i])) return false;
  }
  return true;
}

double Jacobian::diagonal(int row) const {
  const Sparsity& pattern = ode_.sparsity();
  return values_[std::find(pattern.columns.begin() + pattern.rowStarts[row], pattern.columns.end(), row) -
                 pattern.columns.begin()];
}

void Jacobian::multiply(const double* vector, double* product) const {
  const Sparsity& pattern = ode_.sparsity();
  for (int row = 0; row < std::ssize(colours_); ++row) {
    product[row] = 0;
    for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k)
      product[row] += values_[k] * vector[pattern.columns[k]];
  }
}

}  // namespace orrery::runtime
