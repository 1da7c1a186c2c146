#include "service/linear/transfer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>

#include "base/diagnostic.h"
#include "externals/externals.h"
#include "service/linear/matrix.h"

namespace orrery::service::linear {
namespace {

/// The slopes of external code come from differences, so a sum that cancels to this fraction of its terms is zero.
constexpr double kCancelled = 1e-8;

class CancellingSum {
 public:
  void add(double term) {
    sum_ += term;
    magnitude_ += std::abs(term);
  }
  double value() const { return std::abs(sum_) > kCancelled * magnitude_ ? sum_ : 0; }

 private:
  double sum_ = 0;
  double magnitude_ = 0;
};

/// Holding the output of a channel without feedthrough at zero ties one state to the others, and makes the output's
/// derivative the new output. The zeros and the gain stay the same.
Channel deflate(const Channel& channel) {
  const std::size_t n = channel.b.size();
  const auto tied = static_cast<std::size_t>(
      std::ranges::max_element(channel.c, {}, [](double x) { return std::abs(x); }) - channel.c.begin());
  std::vector<CancellingSum> rate(n);
  CancellingSum feedthrough;
  for (std::size_t i = 0; i < n; ++i) {
    feedthrough.add(channel.c[i] * channel.b[i]);
    for (std::size_t j = 0; j < n; ++j) rate[j].add(channel.c[i] * channel.a[i * n + j]);
  }
  Channel smaller{{}, {}, {}, feedthrough.value()};
  for (std::size_t i = 0; i < n; ++i) {
    if (i == tied) continue;
    smaller.b.push_back(channel.b[i]);
    smaller.c.push_back(difference(rate[i].value(), rate[tied].value() * channel.c[i] / channel.c[tied]));
    for (std::size_t j = 0; j < n; ++j) {
      if (j == tied) continue;
      smaller.a.push_back(difference(channel.a[i * n + j], channel.a[i * n + tied] * channel.c[j] / channel.c[tied]));
    }
  }
  return smaller;
}

/// The states that those with a nonzero seed lead to, along the matrix or against it.
std::vector<bool> reached(const std::vector<double>& a, const std::vector<double>& seed, bool forwards) {
  const std::size_t n = seed.size();
  std::vector<bool> seen(n);
  std::vector<std::size_t> pending;
  const auto reach = [&](std::size_t i, double weight) {
    if (weight == 0 || seen[i]) return;
    seen[i] = true;
    pending.push_back(i);
  };
  for (std::size_t i = 0; i < n; ++i) reach(i, seed[i]);
  while (!pending.empty()) {
    const std::size_t j = pending.back();
    pending.pop_back();
    for (std::size_t i = 0; i < n; ++i) reach(i, forwards ? a[i * n + j] : a[j * n + i]);
  }
  return seen;
}

/// Takes the states that the input does not drive out of the output, which changes no zero. To tie one of them would
/// lead away from the input, and magnify rounding at each step along a chain.
void dropUndriven(Channel& channel) {
  const std::vector<bool> driven = reached(channel.a, channel.b, true);
  for (std::size_t i = 0; i < driven.size(); ++i) {
    if (!driven[i]) channel.c[i] = 0;
  }
}

/// Each deflation multiplies the output by a rate. This divides it by a power of ten if need be, and gives that power.
int keepInRange(Channel& channel) {
  constexpr int kMostDecades = 100;
  double largest = std::abs(channel.d);
  for (const double entry : channel.c) largest = std::max(largest, std::abs(entry));
  const int decades = std::isnormal(largest) ? static_cast<int>(std::log10(largest)) : 0;
  if (std::abs(decades) < kMostDecades) return 0;
  const double factor = std::pow(10.0, -decades);
  channel.d *= factor;
  for (double& entry : channel.c) entry *= factor;
  return decades;
}

/// Whether the polynomial with these roots is a power of (s - centre), but for errors such as the matrices have.
bool isMultipleRoot(std::span<const Complex> roots, Complex centre) {
  constexpr double kRounding = 1e-13;
  constexpr double kMatrixError = 1e-9;
  std::vector<Complex> coefficients = {1};
  for (const Complex root : roots) {
    coefficients.emplace_back(0);
    for (std::size_t k = coefficients.size() - 1; k > 0; --k) coefficients[k] -= (root - centre) * coefficients[k - 1];
  }
  for (std::size_t k = 2; k < coefficients.size(); ++k) {
    // Two lightly damped modes are distinct even where they are close for their frequency.
    const double allowed =
        kMatrixError * std::pow(std::abs(centre.real()), k) + kRounding * std::pow(std::abs(centre), k);
    if (std::abs(coefficients[k]) > allowed) return false;
  }
  return true;
}

/// An error e scatters a root of multiplicity m by the m-th root of e, but leaves the mean of the scattered ones.
void mergeMultipleRoots(std::vector<Complex>& roots) {
  constexpr std::ptrdiff_t kHighestMultiplicity = 10;
  for (auto first = roots.begin(); first != roots.end();) {
    const Complex seed = *first;
    std::ranges::sort(first, roots.end(), {}, [&](Complex root) { return std::abs(root - seed); });
    auto end = first + std::min(kHighestMultiplicity, roots.end() - first);
    for (; end > first + 1; --end) {
      Complex centre = std::accumulate(first, end, Complex()) / static_cast<double>(end - first);
      if (std::abs(centre.imag()) <= std::abs(end[-1] - seed)) centre.imag(0);
      if (!isMultipleRoot({first, end}, centre)) continue;
      std::fill(first, end, centre);
      break;
    }
    first = end;
  }
}

std::vector<Complex> lapackEigenvalues(const std::vector<double>& matrix) {
  const auto n = static_cast<int>(std::lround(std::sqrt(static_cast<double>(matrix.size()))));
  if (n == 0) return {};
  // LAPACK's dgeev takes: jobvl, jobvr, n, A, lda, wr, wi, VL, ldvl, VR, ldvr, work, lwork, info.
  const ir::Value column{{n}, std::vector<double>(n), {}};
  std::vector<ir::Value> arguments(14, ir::Value::number(n));
  arguments[0] = arguments[1] = ir::Value::string("N");
  arguments[3] = {{n, n}, matrix, {}};
  arguments[5] = arguments[6] = arguments[9] = column;
  externals::Context context;
  ir::Value unused;
  externals::find(Name("dgeev"))->routine(context, arguments, unused);
  if (arguments.back().asNumber() != 0) failRun("eigenvalues", {}, "the eigenvalues could not be found");

  double largest = 0;
  for (int k = 0; k < n; ++k) largest = std::max(largest, std::hypot(arguments[5].numbers[k], arguments[6].numbers[k]));
  std::vector<Complex> values;
  for (int k = 0; k < n; ++k) {
    const double imaginary = arguments[6].numbers[k];
    const double real = arguments[5].numbers[k];
    // An entry of the diagonal comes out where the matrix is triangular, and is exact however small.
    bool significant = std::abs(real) > std::max(1e-14 * largest, 1e-9 * std::abs(imaginary));
    for (std::size_t i = 0; i < matrix.size() && imaginary == 0; i += n + 1)
      significant = significant || std::abs(matrix[i] - real) < 1e-9 * std::abs(real);
    values.emplace_back(significant ? real : 0, imaginary);
  }
  return values;
}

/// Rounding alone is left of the two if they cancel to this fraction.
double cleanDifference(double a, double b) { return std::abs(a - b) > 1e-12 * std::abs(a) ? a - b : 0; }

/// A matrix with the same eigenvalues but for one of 0, if it is singular.
std::optional<Matrix> withoutZeroRoot(const Matrix& a) {
  // Gauss–Jordan elimination goes on until a column has no pivot. That column then gives a null vector.
  const std::size_t n = a.rows;
  Matrix reduced = a;
  std::size_t k = 0;
  for (; k < n; ++k) {
    std::size_t pivot = k;
    for (std::size_t i = k + 1; i < n; ++i) pivot = std::abs(reduced(i, k)) > std::abs(reduced(pivot, k)) ? i : pivot;
    if (reduced(pivot, k) == 0) break;
    const Matrix row = (1 / reduced(pivot, k)) * reduced.part(pivot, 1, 0, n);
    reduced.put(pivot, 0, reduced.part(k, 1, 0, n));
    for (std::size_t i = 0; i < n; ++i) {
      const double factor = reduced(i, k);
      for (std::size_t j = k; j < n && factor != 0; ++j)
        reduced(i, j) = cleanDifference(reduced(i, j), factor * row(0, j));
    }
    reduced.put(k, 0, row);
  }
  if (k == n) return std::nullopt;
  // With that vector in place of the k-th of the basis, column k is zero.
  std::vector<double> entries;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      if (i != k && j != k) entries.push_back(cleanDifference(a(i, j), i < k ? -reduced(i, k) * a(k, j) : 0));
    }
  }
  return Matrix(n - 1, n - 1, std::move(entries));
}

}  // namespace

double difference(double minuend, double subtrahend) {
  CancellingSum sum;
  sum.add(minuend);
  sum.add(-subtrahend);
  return sum.value();
}

Complex continuousRoot(Complex root, double period) { return period > 0 ? std::log(1.0 + root) / period : root; }

std::vector<Complex> eigenvalues(const std::vector<double>& matrix) {
  std::vector<Complex> values = lapackEigenvalues(matrix);
  // Rounding splits a multiple root at 0, as of two integrators, and one part would pass for an instability.
  double largest = 0;
  for (const Complex value : values) largest = std::max(largest, std::abs(value));
  if (std::ranges::any_of(values, [&](Complex value) { return value != 0.0 && std::abs(value) < 1e-3 * largest; })) {
    const std::size_t n = values.size();
    Matrix rest(n, n, matrix);
    while (std::optional<Matrix> smaller = withoutZeroRoot(rest)) rest = std::move(*smaller);
    if (rest.rows < n) values = lapackEigenvalues(rest.entries);
    values.resize(n);
  }
  // Where the rounding is in the entries themselves, the matrix is not singular, and the two parts are opposite.
  for (Complex& value : values) {
    if (value == 0.0 || std::abs(value) > 1e-11 * largest) continue;
    const auto twin =
        std::ranges::find_if(values, [&](Complex other) { return std::abs(other + value) < 0.05 * std::abs(value); });
    if (twin != values.end()) value = *twin = 0;
  }
  mergeMultipleRoots(values);
  std::ranges::sort(values, {}, [](Complex z) { return std::tuple(std::abs(z), z.real(), -z.imag()); });
  return values;
}

Channel connectedPart(const Channel& channel) {
  const std::size_t n = channel.b.size();
  const std::vector<bool> driven = reached(channel.a, channel.b, true);
  const std::vector<bool> seen = reached(channel.a, channel.c, false);
  Channel part{{}, {}, {}, channel.d};
  for (std::size_t i = 0; i < n; ++i) {
    if (!driven[i] || !seen[i]) continue;
    part.b.push_back(channel.b[i]);
    part.c.push_back(channel.c[i]);
    for (std::size_t j = 0; j < n; ++j) {
      if (driven[j] && seen[j]) part.a.push_back(channel.a[i * n + j]);
    }
  }
  return part;
}

Transfer transferOf(const Channel& channel, std::vector<Complex> poles) {
  Channel rest = channel;
  int decades = 0;
  while (rest.d == 0) {
    dropUndriven(rest);
    if (std::ranges::all_of(rest.c, [](double x) { return x == 0; })) return {};
    rest = deflate(rest);
    decades += keepInRange(rest);
  }
  const std::size_t n = rest.b.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j)
      rest.a[i * n + j] = difference(rest.a[i * n + j], rest.b[i] * rest.c[j] / rest.d);
  }
  const double fastest = poles.empty() ? 0 : std::abs(poles.back());
  Transfer transfer{rest.d, {}, std::move(poles)};
  const double power = std::pow(10.0, decades);
  if (std::isnormal(power) && std::isnormal(rest.d * power)) {
    transfer.gain *= power;
  } else {
    transfer.gainDecades = decades;
  }
  for (const Complex zero : eigenvalues(rest.a)) {
    const auto twin = std::ranges::find_if(
        transfer.poles, [&](Complex pole) { return std::abs(pole - zero) <= 1e-7 * std::abs(pole) + 1e-11 * fastest; });
    if (twin != transfer.poles.end()) {
      transfer.poles.erase(twin);
    } else {
      transfer.zeros.push_back(zero);
    }
  }
  return transfer;
}

}  // namespace orrery::service::linear
