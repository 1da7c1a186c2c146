#pragma once

#include <complex>
#include <functional>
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
  double delay = 0;   ///< A further factor exp(-s delay).
  double period = 0;  ///< Of a sampled system, for which z - 1 stands in place of s.
  /// The value at s = j frequency, where delays make it no such product. The roots then only say where to look.
  std::function<Complex(double)> irrational = {};
  int gainDecades = 0;  ///< A further power of ten, where the gain would pass the range of a double.
};

/// The root in s that a root of a sampled system stands for; the root itself if `period` is 0.
Complex continuousRoot(Complex root, double period);

/// Zero where the two cancel but for errors such as the matrices have.
double difference(double minuend, double subtrahend);

/// Of a square row-major matrix, the slowest first, and of a pair the upper first.
std::vector<Complex> eigenvalues(const std::vector<double>& matrix);

/// Modes that the input does not reach or the output does not see cancel out.
Transfer transferOf(const Channel& channel, std::vector<Complex> poles);

/// The channel without the states that no chain of nonzero entries ties to both its input and its output.
Channel connectedPart(const Channel& channel);

}  // namespace orrery::service::linear
