#pragma once

#include <cstring>

/// Two doubles in one SIMD register. Compilers will not vectorise a loop that finds a maximum or a sum, and they fall
/// back on single numbers when an array is updated in place.
namespace orrery::runtime {

using Pair = double __attribute__((vector_size(16)));

inline Pair loadPair(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void storePair(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

/// As `std::max`, of each half.
inline Pair larger(Pair a, Pair b) { return a < b ? b : a; }

inline Pair magnitude(Pair a) { return larger(a, -a); }

}  // namespace orrery::runtime
