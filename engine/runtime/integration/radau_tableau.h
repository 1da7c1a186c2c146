#pragma once

#include <array>
#include <cmath>
#include <complex>

namespace orrery::runtime {

/// The constants of the three-stage Radau IIA method, derived from its nodes.
struct RadauTableau {
  using Complex = std::complex<double>;
  template <class Number>
  using Triple = std::array<Number, 3>;

  /// An eigenvalue of `slopes`, with eigenvectors whose product is 1.
  struct Mode {
    Complex value;
    Triple<Complex> left;
    Triple<Complex> right;
  };

  RadauTableau() {
    for (int j = 0; j < 3; ++j) slopes[j] = basis(nodes[j], 1);
    // The roots of z³ - 9 z² + 36 z - 60.
    const double p = std::cbrt(3.0);
    real = modeOf(3 + p * p - p);
    complex = modeOf({3 + (p - p * p) / 2, std::sqrt(3.0) * (p + p * p) / 2});
  }

  /// The cubics that are 1 at one node, and 0 at the others and at the start; or their derivatives, for `order` 1.
  Triple<double> basis(double u, int order) const {
    Triple<double> values{};
    for (int k = 0; k < 3; ++k) {
      const double a = nodes[(k + 1) % 3];
      const double b = nodes[(k + 2) % 3];
      const double product = order == 0 ? u * (u - a) * (u - b) : (u - a) * (u - b) + u * (2 * u - a - b);
      values[k] = product / (nodes[k] * (nodes[k] - a) * (nodes[k] - b));
    }
    return values;
  }

  Triple<double> nodes = {(4 - std::sqrt(6.0)) / 10, (4 + std::sqrt(6.0)) / 10, 1};
  Triple<Triple<double>> slopes{};  ///< Of each cubic (column) at each node (row): the inverse of Butcher's matrix.
  Mode real;
  Mode complex;

 private:
  Mode modeOf(Complex value) const {
    const auto shifted = [&](int row, int column) { return slopes[row][column] - (row == column ? value : 0.0); };
    // The cross product of two rows of a singular matrix is in its kernel.
    Mode mode{value, {}, {}};
    Complex product = 0;
    for (int k = 0; k < 3; ++k) {
      const int a = (k + 1) % 3;
      const int b = (k + 2) % 3;
      mode.right[k] = shifted(0, a) * shifted(1, b) - shifted(0, b) * shifted(1, a);
      mode.left[k] = shifted(a, 0) * shifted(b, 1) - shifted(b, 0) * shifted(a, 1);
      product += mode.left[k] * mode.right[k];
    }
    for (Complex& component : mode.left) component /= product;
    return mode;
  }
};

}  // namespace orrery::runtime
