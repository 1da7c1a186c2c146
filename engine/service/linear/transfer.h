#pragma once

#include <complex>
#include <vector>

/// Linear systems with one input and one output.
namespace orrery::service::linear {

using Complex = std::complex<double>;

/// x' = A x + b u, y = c x + d u. `a` is row-major.
struct Channel {
  std::vector<double> a;
  std::vector<double> b;
  std::vector<double> c;
  double d = 0;
};

/// `gain` times the product of (s - zero) over the product of (s - pole).
struct Transfer {
  double gain = 0;
  std::vector<Complex> zeros;
  std::vector<Complex> poles;
};

/// Of a square row-major matrix, the slowest first, and of a pair the upper first.
std::vector<Complex> eigenvalues(const std::vector<double>& matrix);

/// Modes that the input does not reach or the output does not see cancel out.
Transfer transferOf(const Channel& channel, std::vector<Complex> poles);

/// The channel without the states that no chain of nonzero entries ties to both its input and its output.
Channel connectedPart(const Channel& channel);

}  // namespace orrery::service::linear
