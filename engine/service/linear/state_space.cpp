#include "service/linear/state_space.h"

namespace orrery::service::linear {

Channel StateSpace::firstChannel() const {
  return {a().entries, all.part(0, states, states, 1).entries, all.part(states, 1, 0, states).entries,
          all(states, states)};
}

bool openLoop(StateSpace& system, bool beforeDisturbance) {
  // With the disturbance d and the signal r after it, the loop takes r to d - r. So d and r trade places.
  Matrix& m = system.all;
  const std::size_t k = system.states;
  const double through = m(k, k) + (beforeDisturbance ? 1 : 0);
  if (through == 0) return false;
  for (std::size_t i = 0; i < m.rows; ++i) {
    for (std::size_t j = 0; j < m.columns; ++j) {
      if (i != k && j != k) m(i, j) = difference(m(i, j), m(i, k) * m(k, j) / through);
    }
  }
  for (std::size_t i = 0; i < m.rows; ++i) m(i, k) /= through;
  for (std::size_t j = 0; j < m.columns; ++j) m(k, j) /= -through;
  m(k, k) = difference(1 / through, 1);
  return true;
}

}  // namespace orrery::service::linear
