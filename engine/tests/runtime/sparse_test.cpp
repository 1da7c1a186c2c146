#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "runtime/algebra/fixed_pivot_lu.h"
#include "runtime/algebra/nonlinear.h"

namespace orrery::runtime {
namespace {

struct Entries {
  void add(int row, int column, double value) {
    places.emplace_back(row, column);
    values.push_back(value);
  }
  /// The right side whose solution is 1, 2, 3 and so on.
  std::vector<double> timesCounting(int size) const {
    std::vector<double> b(size);
    for (int k = 0; const auto& [row, column] : places) b[row] += values[k++] * (column + 1);
    return b;
  }

  std::vector<std::pair<int, int>> places;
  std::vector<double> values;
};

/// A ring of pairs. Each is turned by the angle, so that every entry of its block is zero at some angle.
Entries turningRing(int size, double angle, double firstRow) {
  Entries matrix;
  for (int i = 0; i < size; i += 2) {
    const double scale = i == 0 ? firstRow : 1;
    const double cosine = std::abs(std::cos(angle)) < 1e-15 ? 0 : std::cos(angle);
    matrix.add(i, i, scale * cosine);
    matrix.add(i, i + 1, -scale * std::sin(angle));
    matrix.add(i, (i + 2) % size, scale * 0.3);
    matrix.add(i + 1, i, std::sin(angle));
    matrix.add(i + 1, i + 1, cosine);
    matrix.add(i + 1, (i + size - 1) % size, 0.2);
  }
  return matrix;
}

TEST(SparseSolver, StaysExactWhilePivotsPassZeroAndRowsShrink) {
  constexpr int kSize = 60;
  const Entries first = turningRing(kSize, 0, 1);
  SparseSolver solver(kSize, first.places);
  for (int step = 0; step <= 64; ++step) {
    const double angle = step * std::numbers::pi / 16 + (step > 32 ? 1e-9 : 0);
    const double firstRow = step % 5 == 4 ? -1e-12 : 1;
    const Entries matrix = turningRing(kSize, angle, firstRow);
    ASSERT_TRUE(solver.factor(matrix.values.data())) << step;
    std::vector<double> x(kSize);
    solver.solve(matrix.timesCounting(kSize).data(), x.data());
    for (int k = 0; k < kSize; ++k) ASSERT_NEAR(x[k], k + 1, 1e-9) << step;
    // The rotations outweigh the rest, so only the first row can change the determinant's sign.
    EXPECT_EQ(solver.orientation(), firstRow > 0 ? 1 : -1) << step;
  }
}

TEST(FixedPivotLu, EliminatesATreeWithOneOperationForEachNode) {
  for (const int size : {100, 10'000}) {
    // The root comes first, from where the elimination would fill in.
    Entries matrix;
    for (int node = 0; node < size; ++node) {
      matrix.add(node, node, 5);
      if (node == 0) continue;
      matrix.add(node, (node - 1) / 3, -1);
      matrix.add((node - 1) / 3, node, 0.5);
    }
    auto lu = FixedPivotLu::plan(size, matrix.places, matrix.values.data(), size);
    ASSERT_TRUE(lu && lu->factor(matrix.values.data())) << size;
    std::vector<double> x(size);
    lu->solve(matrix.timesCounting(size).data(), x.data());
    for (int k = 0; k < size; ++k) ASSERT_NEAR(x[k], k + 1, 1e-9);
    EXPECT_FALSE(FixedPivotLu::plan(size, matrix.places, matrix.values.data(), size / 2));
  }
}

TEST(LoopMatrix, GivesTheShortestSolutionOfAVeryLargeSingularSystem) {
  // Differences round a ring leave the mean open.
  constexpr int kSize = 3000;
  Entries ring;
  for (int i = 0; i < kSize; ++i) {
    ring.add(i, i, 1);
    ring.add(i, (i + 1) % kSize, -1);
  }
  LoopMatrix matrix(kSize, ring.places);
  matrix.setEntries(ring.values.data());
  matrix.factor();
  EXPECT_TRUE(matrix.singular());
  std::vector<double> b = ring.timesCounting(kSize);
  std::vector<double> x(kSize);
  ASSERT_TRUE(matrix.solve(b.data(), x.data()));
  for (int k = 0; k < kSize; ++k) ASSERT_NEAR(x[k], k - (kSize - 1) / 2.0, 1e-2);
  b[7] += 1;
  EXPECT_FALSE(matrix.solve(b.data(), x.data()));
}

TEST(NonlinearSolver, TakesNoMoreDifferencesForALongerChain) {
  struct Chain final : Residuals {
    bool evaluate(const double* x, double* r) override {
      ++evaluations;
      for (int i = 0; i < size; ++i)
        r[i] = std::pow(x[i], 3) + 3 * x[i] - x[(i + 1) % size] - x[(i + size - 1) % size] - 10;
      return true;
    }
    int size = 0;
    int evaluations = 0;
  };
  for (const int size : {60, 6000}) {
    Entries pattern;
    for (int i = 0; i < 3 * size; ++i) pattern.add(i / 3, (i / 3 + i % 3 + size - 1) % size, 0);
    Chain chain;
    chain.size = size;
    std::vector<double> x(size, 1);
    NonlinearSolver solver(std::vector<Unknown>(size, {1, 1, -HUGE_VAL, HUGE_VAL}), pattern.places);
    ASSERT_TRUE(solver.solve(chain, x.data(), Effort::Local));
    EXPECT_NEAR(x[size / 2], 2, 1e-10);
    EXPECT_LT(chain.evaluations, 60) << size;
  }
}

}  // namespace
}  // namespace orrery::runtime
