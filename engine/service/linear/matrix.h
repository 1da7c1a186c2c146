#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <optional>
#include <vector>

namespace orrery::service::linear {

/// A small matrix, row-major.
template <class Number>
struct Dense {
  Dense() = default;
  Dense(std::size_t rowCount, std::size_t columnCount, std::vector<Number> given = {})
      : rows(rowCount), columns(columnCount), entries(std::move(given)) {
    entries.resize(rows * columns);
  }

  static Dense identity(std::size_t size) {
    Dense result(size, size);
    for (std::size_t i = 0; i < size; ++i) result(i, i) = 1;
    return result;
  }

  Number& operator()(std::size_t i, std::size_t j) { return entries[i * columns + j]; }
  Number operator()(std::size_t i, std::size_t j) const { return entries[i * columns + j]; }

  Dense part(std::size_t top, std::size_t height, std::size_t left, std::size_t width) const {
    Dense result(height, width);
    for (std::size_t i = 0; i < height; ++i) {
      for (std::size_t j = 0; j < width; ++j) result(i, j) = (*this)(top + i, left + j);
    }
    return result;
  }

  void put(std::size_t top, std::size_t left, const Dense& block) {
    for (std::size_t i = 0; i < block.rows; ++i) {
      for (std::size_t j = 0; j < block.columns; ++j) (*this)(top + i, left + j) = block(i, j);
    }
  }

  bool isZero() const {
    return std::ranges::all_of(entries, [](Number entry) { return entry == Number(); });
  }

  friend Dense operator*(Number factor, Dense a) {
    for (Number& entry : a.entries) entry *= factor;
    return a;
  }
  friend Dense operator+(Dense a, const Dense& b) {
    for (std::size_t k = 0; k < a.entries.size(); ++k) a.entries[k] += b.entries[k];
    return a;
  }
  friend Dense operator-(Dense a, const Dense& b) { return std::move(a) + Number(-1) * b; }
  friend Dense operator*(const Dense& a, const Dense& b) {
    Dense result(a.rows, b.columns);
    for (std::size_t i = 0; i < a.rows; ++i) {
      for (std::size_t k = 0; k < a.columns; ++k) {
        for (std::size_t j = 0; j < b.columns; ++j) result(i, j) += a(i, k) * b(k, j);
      }
    }
    return result;
  }

  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<Number> entries;
};

using Matrix = Dense<double>;

/// The x of a x = b, by Gauss–Jordan elimination with partial pivoting. Nothing if a is singular.
template <class Number>
std::optional<Dense<Number>> solve(Dense<Number> a, Dense<Number> b) {
  for (std::size_t k = 0; k < a.rows; ++k) {
    std::size_t pivot = k;
    for (std::size_t i = k + 1; i < a.rows; ++i) pivot = std::norm(a(i, k)) > std::norm(a(pivot, k)) ? i : pivot;
    const Number divisor = a(pivot, k);
    if (divisor == Number()) return std::nullopt;
    for (Dense<Number>* side : {&a, &b}) {
      for (std::size_t j = 0; j < side->columns; ++j) {
        std::swap((*side)(k, j), (*side)(pivot, j));
        (*side)(k, j) /= divisor;
      }
    }
    for (std::size_t i = 0; i < a.rows; ++i) {
      const Number factor = a(i, k);
      if (i == k || factor == Number()) continue;
      for (Dense<Number>* side : {&a, &b}) {
        for (std::size_t j = 0; j < side->columns; ++j) (*side)(i, j) -= factor * (*side)(k, j);
      }
    }
  }
  return b;
}

/// exp(M) - I, by scaling and squaring. Leaving the identity out keeps the slow modes of a stiff system exact.
Matrix exponentialLessIdentity(Matrix m);

}  // namespace orrery::service::linear
