#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "runtime/algebra/nonlinear.h"
#include "runtime/events/location.h"
#include "runtime/history.h"
#include "runtime/integration/integrator.h"

namespace orrery::runtime {
namespace {

using Vector = std::vector<double>;

/// Each derivative may depend on the states up to `reach` places away.
class BandedOde final : public Ode {
 public:
  using Rates = std::function<bool(double time, const double* x, double* rates)>;

  BandedOde(int size, int reach, Rates rates) : nominals_(size, 1), rates_(std::move(rates)) {
    sparsity_.rowStarts = {0};
    for (int i = 0; i < size; ++i) {
      for (int j = std::max(0, i - reach); j <= std::min(size - 1, i + reach); ++j) sparsity_.columns.push_back(j);
      sparsity_.rowStarts.push_back(static_cast<int>(sparsity_.columns.size()));
    }
  }

  std::span<const double> nominals() const override { return nominals_; }
  bool derivatives(double time, const double* x, double* rates) override {
    ++evaluations_;
    time_ = time;
    point_.assign(x, x + size());
    return rates_(time, x, rates);
  }
  bool differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) override {
    constexpr double kIncrement = 1e-7;
    evaluations_ += count;
    Vector centre(size());
    Vector moved(size());
    rates_(time_, point_.data(), centre.data());
    for (int lane = 0; lane < count; ++lane) {
      Vector x = point_;
      for (int i = 0; i < size(); ++i) x[i] += kIncrement * directions[i][lane];
      rates_(time_, x.data(), moved.data());
      for (int i = 0; i < size(); ++i) slopes[i][lane] = (moved[i] - centre[i]) / kIncrement;
    }
    return true;
  }
  bool measureTerms(double /*time*/, std::span<double> /*sizes*/) override { return false; }
  const Sparsity& sparsity() override { return sparsity_; }
  std::int64_t evaluations() const override { return evaluations_; }

 private:
  Vector nominals_;
  Sparsity sparsity_;
  Rates rates_;
  double time_ = 0;
  Vector point_;
  std::int64_t evaluations_ = 0;
};

/// The states at `time`, which the last step passes.
Vector integrate(Integrator& integrator, Vector x, double start, double time) {
  integrator.restart(start, x.data());
  while (integrator.time() < time) {
    if (integrator.step(time + 1, 1)) throw std::runtime_error("the step failed");
  }
  integrator.interpolate(time, x.data());
  return x;
}

BandedOde oscillator() {
  return {2, 1, [](double, const double* x, double* rates) {
            rates[0] = x[1];
            rates[1] = -x[0];
            return true;
          }};
}

/// Its slowest mode is sin(pi x), which decays at the rate that `heatDecay` gives.
BandedOde heat(int n, double c) {
  return {n, 1, [n, c](double, const double* x, double* rates) {
            for (int i = 0; i < n; ++i) rates[i] = c * ((i > 0 ? x[i - 1] : 0) - 2 * x[i] + (i < n - 1 ? x[i + 1] : 0));
            return true;
          }};
}

class EverySolver : public testing::TestWithParam<Solver> {};

TEST_P(EverySolver, FollowsAnOscillator) {
  BandedOde ode = oscillator();
  Integrator integrator(ode, GetParam(), {1e-9}, 20);
  EXPECT_NEAR(integrate(integrator, {0, 1}, 0, 20)[0], std::sin(20), 2e-6);
}

TEST_P(EverySolver, ShortensAStepThatLeavesTheDomain) {
  BandedOde ode(1, 0, [](double, const double* x, double* rates) {
    rates[0] = -50 * x[0];
    return x[0] > 0;
  });
  Integrator integrator(ode, GetParam(), {1e-6}, 20);
  EXPECT_NEAR(integrate(integrator, {1}, 0, 1)[0], 0, 1e-6);
}

TEST_P(EverySolver, GivesUpWhereTheSolutionEnds) {
  BandedOde ode(1, 0, [](double, const double* x, double* rates) {
    rates[0] = x[0] * x[0];
    return true;
  });
  Integrator integrator(ode, GetParam(), {1e-6}, 20);
  EXPECT_THROW(integrate(integrator, {1}, 0, 2), std::runtime_error);
  EXPECT_NEAR(integrator.time(), 1, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Integrator, EverySolver,
                         testing::Values(Solver::Auto, Solver::Adams, Solver::Bdf, Solver::Ida, Solver::RungeKutta,
                                         Solver::Radau));

TEST(Integrator, AutoFollowsTheStiffness) {
  BandedOde ode(2, 1, [](double time, const double* x, double* rates) {
    rates[0] = x[1];
    rates[1] = -x[0] - std::exp(time - 60) * (x[1] - std::cos(time));
    return true;
  });
  Integrator integrator(ode, Solver::Auto, {1e-9}, 20);
  const Vector x = integrate(integrator, {0, 1}, 0, 40);
  EXPECT_EQ(integrator.solver(), Solver::Adams);
  EXPECT_NEAR(integrate(integrator, x, 40, 80)[0], std::sin(80), 1e-5);
  EXPECT_TRUE(integrator.solver() == Solver::Bdf || integrator.solver() == Solver::Radau);
  EXPECT_LT(integrator.steps(), 10000);  // An explicit method would need a hundred million.
}

TEST(Integrator, ResolvesATransientShorterThanTheRoundingOfTime) {
  BandedOde ode(1, 0, [](double, const double* x, double* rates) {
    rates[0] = 1e13 * (1 - x[0]);
    return true;
  });
  Integrator integrator(ode, Solver::Auto, {1e-6}, 20);
  EXPECT_NEAR(integrate(integrator, {0}, 1e4, 1e4 + 1)[0], 1, 1e-6);
}

TEST(Integrator, SolvesLargeDiffusionWithSparseOrStabilizedMethods) {
  for (const auto& [n, c] : {std::pair{200, 4e3}, std::pair{3000, 1e3}, std::pair{3000, 1e6}}) {
    BandedOde ode = heat(n, c);
    const double angle = std::numbers::pi / (n + 1);
    Vector x(n);
    for (int i = 0; i < n; ++i) x[i] = std::sin(angle * (i + 1)) + std::sin(angle * n * (i + 1));
    Integrator integrator(ode, Solver::Auto, {1e-7}, 20);
    const double expected = std::sin(angle * (n / 2.0 + 1)) * std::exp(-2 * c * (1 - std::cos(angle)));
    EXPECT_NEAR(integrate(integrator, x, 0, 1)[n / 2], expected, 2e-5) << n << " " << c;
  }
}

TEST(Integrator, SolvesAGridTooLargeToFactorWithKrylovsMethod) {
  constexpr int kSize = 20'001;
  const double angle = 1000 * std::numbers::pi / (kSize + 1);
  for (const Solver solver : {Solver::Bdf, Solver::Ida}) {
    BandedOde chain = heat(kSize, 20);
    // The wider band passes for a grid's.
    BandedOde ode(kSize, 2,
                  [&](double time, const double* x, double* rates) { return chain.derivatives(time, x, rates); });
    Vector x(kSize);
    for (int i = 0; i < kSize; ++i) x[i] = std::sin(angle * (i + 1)) + std::sin(10 * angle * (i + 1));
    Integrator integrator(ode, solver, {1e-5}, 20);
    EXPECT_NEAR(integrate(integrator, x, 0, 1)[9], std::sin(10 * angle) * std::exp(-40 * (1 - std::cos(angle))), 2e-4);
    EXPECT_EQ(integrator.jacobians(), 0);
  }
}

TEST(Integrator, IsNotHeldToThePeriodOfAnOscillationThatHasDiedOut) {
  for (const double damping : {3e3, 1e4, 3e4}) {
    BandedOde ode(2, 1, [=](double time, const double* x, double* rates) {
      rates[0] = -damping * (x[0] - std::cos(time)) + 1e6 * x[1];
      rates[1] = -1e6 * (x[0] - std::cos(time)) - damping * x[1];
      return true;
    });
    Integrator integrator(ode, Solver::Auto, {1e-6}, 20);
    EXPECT_NEAR(integrate(integrator, {1 + 1e-4, 0}, 0, 1)[0], std::cos(1), 1e-5);
    EXPECT_LT(integrator.steps(), 30'000) << damping;
  }
}

TEST(Jacobian, SharesEvaluationsBetweenColumns) {
  BandedOde ode = heat(100, 1);
  const Accuracy accuracy;
  Tolerances tolerances(ode, accuracy, 1);
  Jacobian jacobian(ode, tolerances);
  const Vector zeros(100);
  ASSERT_TRUE(jacobian.update(0, zeros.data()));
  EXPECT_EQ(ode.evaluations(), 1 + 3);
  EXPECT_NEAR(jacobian.values()[0], -2, 1e-9);
  EXPECT_NEAR(jacobian.values()[1], 1, 1e-9);
  tolerances.update(0, zeros.data(), 0);
  EXPECT_NEAR(SpectralRadius(ode, tolerances).estimate(0, zeros.data(), 0.01), 4, 0.3);
}

TEST(LinearSolver, SolvesBadlyScaledAndSingularSystems) {
  LinearSolver solver(2);
  Vector x(2);
  solver.factor(Vector{1e-20, 1e10, 2e-20, 1e10}.data());
  ASSERT_TRUE(solver.solve(Vector{5e-20, 3e10}.data(), x.data()));
  EXPECT_NEAR(x[0], 1, 1e-14);
  EXPECT_NEAR(x[1], 2, 1e-14);

  solver.factor(Vector{1, 2, 1, 2}.data());
  EXPECT_TRUE(solver.singular());
  ASSERT_TRUE(solver.solve(Vector{3, 6}.data(), x.data()));
  EXPECT_NEAR(x[0] + x[1], 3, 1e-14);
  EXPECT_FALSE(solver.solve(Vector{3, 7}.data(), x.data()));
}

TEST(LoopMatrix, GivesTheSignOfASparseDeterminant) {
  // A cycle of n entries and a diagonal have the determinant d^n - (-c)^n.
  for (const int n : {50, 51}) {
    std::vector<std::pair<int, int>> pattern;
    for (int i = 0; i < n; ++i) pattern.insert(pattern.end(), {{i, i}, {i, (i + 1) % n}});
    LoopMatrix matrix(n, pattern);
    for (const auto& [d, c] : {std::pair(2.0, 1.0), {-2.0, 1.0}, {0.01, 1.0}, {0.01, -1.0}}) {
      Vector values;
      for (int i = 0; i < n; ++i) values.insert(values.end(), {d, c});
      matrix.setEntries(values.data());
      matrix.factor();
      EXPECT_EQ(matrix.orientation(), std::pow(d, n) > std::pow(-c, n) ? 1 : -1) << n << " " << d << " " << c;
    }
  }
}

TEST(LinearSolver, SolvesOddAndEvenSizesWithZerosAndRowExchanges) {
  for (int n = 1; n <= 9; ++n) {
    // Each column has its large entry one row below the diagonal, and a third of the others are zero.
    Vector matrix;
    Vector right(n);
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < n; ++i) {
        matrix.push_back(i == (j + 1) % n ? 2.0 * n : (i + 2 * j) % 3 - 1.0);
        right[i] += matrix.back() * (j + 1);
      }
    }
    LinearSolver solver(n);
    solver.factor(matrix.data());
    Vector x(n);
    ASSERT_TRUE(solver.solve(right.data(), x.data()));
    for (int j = 0; j < n; ++j) EXPECT_NEAR(x[j], j + 1, 1e-13) << n;
    EXPECT_EQ(solver.orientation(), n % 2 == 1 ? 1 : -1) << n;  // That of a cycle of n rows.
  }
}

struct Equations final : Residuals {
  explicit Equations(std::function<void(const double*, double*)> f) : f(std::move(f)) {}
  bool evaluate(const double* x, double* r) override {
    ++evaluations;
    f(x, r);
    return true;
  }
  std::function<void(const double*, double*)> f;
  int evaluations = 0;
};

Vector solve(const std::function<void(const double*, double*)>& f, Vector x, double min = -HUGE_VAL) {
  std::vector<Unknown> unknowns;
  unknowns.reserve(x.size());
  for (const double start : x) unknowns.push_back({start, 1, min, HUGE_VAL});
  Equations equations(f);
  if (!NonlinearSolver(unknowns).solve(equations, x.data(), NonlinearSolver::Effort::Persistent)) return {};
  return x;
}

TEST(NonlinearSolver, ConvergesFromPoorGuesses) {
  EXPECT_NEAR(solve([](const double* x, double* r) { r[0] = std::atan(x[0] - 1); }, {50}).at(0), 1, 1e-11);
  EXPECT_NEAR(solve([](const double* x, double* r) { r[0] = std::log(x[0]); }, {-3}).at(0), 1, 1e-11);
  EXPECT_NEAR(solve([](const double* x, double* r) { r[0] = x[0] * x[0] - 4; }, {0}, 0).at(0), 2, 1e-11);
  EXPECT_NEAR(solve([](const double* x, double* r) { r[0] = x[0] * std::abs(x[0]); }, {1}).at(0), 0, 1e-7);
  const auto diode = [](const double* x, double* r) { r[0] = 1e-14 * std::expm1(x[0] / 0.025) - 1e-3; };
  EXPECT_NEAR(solve(diode, {0}).at(0), 0.025 * std::log1p(1e11), 1e-11);
  EXPECT_NEAR(solve(diode, {3}).at(0), 0.025 * std::log1p(1e11), 1e-11);
  const auto junction = [](const double* x, double* r) {
    r[0] = x[1] * std::expm1(12 / x[0]) - 1e-5;
    r[1] = x[1] * std::expm1(24 / x[0]) - 2e-2;
  };
  EXPECT_NEAR(solve(junction, {1, 1e-6}).at(0), 12 / std::log(1999), 1e-9);
  const auto powell = [](const double* x, double* r) {
    r[0] = 1e4 * x[0] * x[1] - 1;
    r[1] = std::exp(-x[0]) + std::exp(-x[1]) - 1.0001;
  };
  EXPECT_NEAR(solve(powell, {0, 1}).at(1), 9.106146740, 1e-7);
}

TEST(NonlinearSolver, DoesNotMistakeAMinimumForARoot) {
  EXPECT_TRUE(solve([](const double* x, double* r) { r[0] = x[0] * x[0] + std::exp(x[0]) + 1; }, {1}).empty());
  EXPECT_TRUE(solve([](const double* x, double* r) { r[0] = x[0] * x[0] + 1e-6; }, {1}).empty());
  EXPECT_TRUE(solve([](const double* x, double* r) { r[0] = x[0] > 0.5 ? 1 : -1; }, {0.5}).empty());
}

TEST(NonlinearSolver, FollowsAMovingSolutionCheaply) {
  double angle = 0.5;
  Equations circle([&](const double* x, double* r) {
    r[0] = x[0] * x[0] + x[1] * x[1] - 1;
    r[1] = x[1] * std::cos(angle) - x[0] * std::sin(angle);
  });
  NonlinearSolver solver({{1, 1, -2, 2}, {0, 1, -2, 2}});
  Vector x = {1, 0};
  for (int k = 0; k < 1000; ++k) {
    angle += 0.005;
    ASSERT_TRUE(solver.solve(circle, x.data(), NonlinearSolver::Effort::Local));
    ASSERT_NEAR(x[1], std::sin(angle), 1e-11);
  }
  EXPECT_LT(circle.evaluations, 7000);
}

TEST(Location, FindsTheFirstCrossingInFewProbes) {
  int probes = 0;
  const auto crossed = [&](Probe& at) {
    ++probes;
    at.margins = {std::cos(at.time), 2 - at.time * at.time, std::nan("")};
    return at.margins[0] < 0 || at.margins[1] < 0;
  };
  Probe before{1, {}};
  Probe after{2, {}};
  crossed(before);
  crossed(after);
  Probe middle;
  locateCrossing(before, after, middle, 4e-15, crossed);
  EXPECT_NEAR(after.time, std::numbers::sqrt2, 2e-14);
  EXPECT_LT(after.margins[1], 0);
  EXPECT_LT(probes, 16);
}

TEST(DelayLine, InterpolatesSmoothlyAndHoldsAJumpUntilItIsReleased) {
  DelayLine line;
  for (int k = 0; k <= 100; ++k) line.record(0.01 * k, std::sin(0.01 * k), 0.6);
  line.recordBreak(1, 5, true);
  line.record(1.2, 5, 0.6);
  EXPECT_NEAR(line.at(0.705).value, std::sin(0.705), 1e-7);
  EXPECT_EQ(line.nextJump(), 1);
  EXPECT_NEAR(line.at(1.001).value, std::sin(1), 1e-15);
  line.release(1.2, 0.2);
  EXPECT_EQ(line.at(0.999).value, 5);
  line.release(1.2, 0.495);
  EXPECT_EQ(line.nextJump(), 1);
  EXPECT_NEAR(line.at(0.705).value, std::sin(0.705), 1e-7);
}

TEST(Transport, GivesBackWhatWentInWhenTheFlowTurns) {
  Transport pipe(Vector{0, 1}, Vector{0, 0}, 0);
  for (int k = 0; k <= 15; ++k) pipe.record(k, -1, 0.1 * k, true);
  EXPECT_NEAR(pipe.at(1, 1.5), 5, 1e-12);
  pipe.record(15, -1, 1.5, false);
  pipe.record(15, -1, 1.2, false);
  EXPECT_NEAR(pipe.at(0, 1.2), 12, 1e-12);
  EXPECT_NEAR(pipe.at(0, 0.4), -1, 1e-12);
}

}  // namespace
}  // namespace orrery::runtime
