#include "service/linear/delays.h"

#include <numeric>

#include "service/linear/response.h"

namespace orrery::service::linear {

Complex DelayedSystem::at(double frequency) const {
  // The unknowns are the states and the results of the delays: s x is the rate, and exp(s T) w the delayed value.
  const std::size_t n = system.states;
  const std::size_t size = n + times.size();
  const auto rowOf = [&](std::size_t k) { return k < n ? k : system.all.rows - (size - k); };
  const auto columnOf = [&](std::size_t k) { return k < n ? k : system.all.columns - (size - k); };
  Dense<Complex> left(size, size);
  Dense<Complex> right(size, 1);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) left(i, j) = -system.all(rowOf(i), columnOf(j));
    left(i, i) += i < n ? Complex(0, frequency) : std::polar(1.0, frequency * times[i - n]);
    right(i, 0) = system.all(rowOf(i), n);
  }
  const std::optional<Dense<Complex>> unknowns = solve(std::move(left), std::move(right));
  if (!unknowns) return HUGE_VAL;
  Complex output = system.all(n, n);
  for (std::size_t j = 0; j < size; ++j) output += system.all(n, columnOf(j)) * (*unknowns)(j, 0);
  return output;
}

std::optional<StateSpace> DelayedSystem::undelayed() const {
  const Matrix& m = system.all;
  const std::size_t count = times.size();
  const std::size_t rows = m.rows - count;
  const std::size_t columns = m.columns - count;
  const std::optional<Matrix> results =
      solve(Matrix::identity(count) - m.part(rows, count, columns, count), m.part(rows, count, 0, columns));
  if (!results) return std::nullopt;
  return StateSpace{system.states, m.part(0, rows, 0, columns) + m.part(0, rows, columns, count) * *results};
}

std::optional<double> DelayedSystem::delayInSeries(const Transfer& rational) const {
  constexpr double kAgreement = 1e-6;
  if (rational.gain == 0) return std::nullopt;
  // Below one radian for all delays together, the lag of the phase gives the time.
  const double slow = 1 / std::accumulate(times.begin(), times.end(), 0.0);
  const auto ratio = [&](double frequency) {
    const FrequencyPoint point = respond(rational, frequency);
    return at(frequency) / std::polar(point.gain, point.phase);
  };
  const double time = -std::arg(ratio(slow)) / slow;
  std::vector<double> probes = {slow, 0.013 * slow, 2.9 * slow};
  for (const Complex pole : rational.poles) probes.push_back(0.7 * std::abs(pole) + 0.01 * slow);
  for (const double frequency : probes) {
    if (!(std::abs(ratio(frequency) * std::polar(1.0, frequency * time) - 1.0) < kAgreement)) return std::nullopt;
  }
  return time * slow > kAgreement ? time : 0;
}

}  // namespace orrery::service::linear
