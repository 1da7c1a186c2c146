// Large loops and matrix products: their values, and that their cost stays in proportion to their size.
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "codegen/system/program.h"
#include "runtime/algebra/dense.h"
#include "service/linear/analysis.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

const vm::System& programOf(const Result& result) { return result.run->model().compilation().executable->program(); }

double instructionsOf(const Result& result) {
  double count = 0;
  for (const vm::Routine& routine : programOf(result).code.routines) count += static_cast<double>(routine.code.size());
  return count;
}

double loopEntriesOf(const Result& result) {
  return static_cast<double>(programOf(result).loops.back().entries.size());
}

/// By symmetry the voltage falls evenly, by s across each resistor, so that s' = -(s + s³).
constexpr const char* kMesh = R"(
  model Mesh
    function current input Real u; output Real i; algorithm i := u + u^3; annotation(Inline = false); end current;
    parameter Integer n = 10;
    input Real drive;
    Real s(start = 1, fixed = true), v[n, n], east[n, n + 1], south[n + 1, n];
  equation
    der(s) = drive - east[2, 3];
    for r in 1:n loop
      for c in 1:n + 1 loop
        east[r, c] = current((if c == 1 then (n + 1)*s else v[r, c - 1]) - (if c > n then 0 else v[r, c]));
        south[c, r] = if c == 1 or c > n then 0 else current(v[c - 1, r] - v[c, r]);
      end for;
    end for;
    east[:, 1:n] + south[1:n, :] = east[:, 2:n + 1] + south[2:n + 1, :];
  end Mesh;)";

/// Of a model whose one state is s.
double poleOf(const Result& compiled) {
  Diagnostics diagnostics;
  const auto analysis = service::linear::analyse(*compiled.sources, {}, {{"drive"}, {"s"}}, diagnostics);
  if (!analysis) throw Error(diagnostics.all().back());
  return analysis->system.a.front();
}

TEST(LargeLoops, AMeshThatCallsFunctionsIsSparseAndHasExactDerivatives) {
  const Result small = simulate(kMesh, {.interval = 0.25, .solver = "bdf"});
  EXPECT_NEAR(small.last("v[7,1]"), 10 / std::sqrt(2 * std::exp(2) - 1), 1e-4);
  EXPECT_NEAR(poleOf(small), -4, 1e-11);
  const Result large = simulate(kMesh, {.parameters = {{"n", "30"}}, .stopTime = 0});
  EXPECT_NEAR(large.last("v[17,1]"), 30, 1e-9);
  EXPECT_LE(loopEntriesOf(large), 5 * 30 * 30);
  EXPECT_LT(instructionsOf(large), 10 * instructionsOf(small));
}

TEST(LargeLoops, AMeshWithNoSlopeAtItsGuessIsSolved) {
  std::string text = kMesh;
  text.replace(text.find("u + u^3"), 7, "u*abs(u)");
  EXPECT_NEAR(simulate(text, {.parameters = {{"n", "24"}}, .stopTime = 0}).last("east[5,9]"), 1, 1e-7);
}

TEST(LargeLoops, ALinearMeshFollowsItsVaryingConductance) {
  const Result r = simulate(R"(
    model M
      constant Integer n = 30;
      Real g = 2 + sin(5*time), v[n, n];
    equation
      for r in 1:n, c in 1:n loop
        (if c == 1 then g*(1 - v[r, c]) else v[r, c - 1] - v[r, c]) + (if c == n then 0 else v[r, c + 1]) - v[r, c]
          + g*(v[max(r - 1, 1), c] - 2*v[r, c] + v[min(r + 1, n), c]) = 0;
      end for;
    end M;)",
                            {.stopTime = 0.02, .interval = 0.01, .quick = true});
  EXPECT_NEAR(r.last("v[20,30]"), 1 / (30 + 1 / (2 + std::sin(0.1))), 1e-12);
}

constexpr const char* kHingedChain = R"(
  model Chain
    import Modelica.Mechanics.MultiBody.*;
    parameter Integer n = 50;
    inner World world(g = 10, enableAnimation = false);
    Joints.Revolute hinge[n](phi(start = {sin(i) for i in 1:n}, each fixed = true), each w(start = 0.1, fixed = true));
    Parts.BodyBox link[n](each r = {1, 0, 0}, each width = 0.1, each height = 0.1, each density = 100);
  equation
    connect(world.frame_b, hinge[1].frame_a);
    connect(hinge.frame_b, link.frame_a);
    connect(link[1:n - 1].frame_b, hinge[2:n].frame_a);
  end Chain;)";

TEST(LargeLoops, AChainOfBodiesObeysLagrangesEquations) {
  constexpr int kLinks = 50;
  const Result r = simulate(kHingedChain, {.stopTime = 0.2, .interval = 0.1, .quick = true});
  const auto hinge = [&](int k, const char* what) { return r.last("hinge[" + std::to_string(k + 1) + "]." + what); };
  // In absolute angles, for links of unit mass and length.
  std::vector<double> angles;
  std::vector<double> rates;
  for (int k = 0; k < kLinks; ++k) {
    angles.push_back(hinge(k, "phi") + (k > 0 ? angles.back() : 0));
    rates.push_back(hinge(k, "w") + (k > 0 ? rates.back() : 0));
  }
  std::vector<double> mass;
  std::vector<double> torques;
  for (int i = 0; i < kLinks; ++i) {
    torques.push_back(-10 * (kLinks - i - 0.5) * std::cos(angles[i]));
    for (int j = 0; j < kLinks; ++j) {
      const double coupling = i == j ? kLinks - i - 0.75 + 1.01 / 12 : kLinks - std::max(i, j) - 0.5;
      mass.push_back(coupling * std::cos(angles[i] - angles[j]));
      torques[i] -= coupling * std::sin(angles[i] - angles[j]) * rates[j] * rates[j];
    }
  }
  runtime::LinearSolver solver(kLinks);
  solver.factor(mass.data());
  std::vector<double> accelerations(kLinks);
  solver.solve(torques.data(), accelerations.data());
  for (int k = 1; k < kLinks; ++k) EXPECT_NEAR(hinge(k, "a"), accelerations[k] - accelerations[k - 1], 1e-8) << k;

  const Result longer = simulate(kHingedChain, {.parameters = {{"n", "150"}}, .stopTime = 0, .quick = true});
  EXPECT_LT(instructionsOf(longer), 3.3 * instructionsOf(r));
  EXPECT_LT(loopEntriesOf(longer), 3.3 * loopEntriesOf(r));
}

/// A has the eigenvalue k - 1 for the mean, and -1 for all else. The mean starts at 1, and x[1] at 0.
std::string withFullMatrix(const std::string& declarations, const std::string& equations) {
  return R"(model M
    parameter Integer n = 200;
    parameter Real k = 0.5;
    parameter Real A[n, n] = fill(k/n, n, n) - identity(n);
    Real x[n](start = linspace(0, 2, n), each fixed = true);
    )" + declarations +
         " equation " + equations + " end M;";
}

TEST(LargeProducts, StayLoopsHoweverTheyAreWritten) {
  for (const char* equations : {"der(x) = A*x; y = x;", "2*der(x) = y*(A + transpose(A)); y = x;",
                                "y = A*x; der(x) = y;", "[der(x), y] = A*[x, 2*x];"}) {
    const Result r = simulate(withFullMatrix("Real y[n];", equations), {.interval = 0.5, .solver = "bdf"});
    EXPECT_NEAR(r.last("x[1]"), std::exp(-0.5) - std::exp(-1), 1e-4) << equations;
    EXPECT_DOUBLE_EQ(r.last("A[3,3]"), 0.5 / 200 - 1);
    EXPECT_LT(instructionsOf(r), 100 * 200) << equations;
    EXPECT_LT(programOf(r).code.slotCount, 100 * 200) << equations;
  }
}

TEST(LargeProducts, KeepRowsAndColumnsApart) {
  const Result r = simulate(R"(model M
      parameter Real B[150, 300] = {{i + 1000*j for j in 1:300} for i in 1:150};
      Real down[150] = B*{if j == 7 then time else 0 for j in 1:300};
      Real across[2, 300] = {{if i == 5*r then time else 0 for i in 1:150} for r in 1:2}*B;
    end M;)",
                            {.interval = 1});
  EXPECT_EQ(r.last("down[149]"), 7149);
  EXPECT_EQ(r.last("across[2,299]"), 299010);
}

TEST(LargeProducts, HaveExactDerivatives) {
  const Result r = simulate(R"(model M
      parameter Real B[200, 200] = {{i - 3*j for j in 1:200} for i in 1:200};
      input Real drive;
      Real s(start = 1, fixed = true), y[200] = B*fill(s^2, 200);
    equation
      der(s) = y[5] + drive;
    end M;)",
                            {.stopTime = 0});
  EXPECT_NEAR(poleOf(r), 2 * (5 * 200 - 3 * 20100), 1e-9);
}

TEST(LargeProducts, FollowANewValueOfAParameterOfTheirMatrix) {
  const std::string text = withFullMatrix("", "der(x) = A*x;");
  const Result r = simulate(text, {.parameters = {{"k", "1"}}, .interval = 0.5});
  EXPECT_NEAR(r.last("x[1]"), 1 - std::exp(-1), 1e-4);
  service::Model model = r.run->model();
  EXPECT_FALSE(model.tune({{"k", "2"}}));
}

TEST(LargeProducts, AreWrittenOutWhereTheyMustBeSolvedOrTheirElementsAreRead) {
  for (const auto& [declarations, equations] : {std::pair("Real y[n];", "A*y = x; der(x) = zeros(n);"),
                                                {"Real y[n];", "A*der(x) = x; y = der(x);"},
                                                {"Real y[n], z[n];", "z = A*y; y = z - x + y; der(x) = zeros(n);"},
                                                {"Real y[n] = fill(A[1, 1] - A[1, 2], n);", "der(x) = A*x;"}}) {
    const Result r = simulate(withFullMatrix(declarations, equations), {.stopTime = 0, .quick = true});
    EXPECT_NEAR(r.last("y[1]"), -1, 1e-9) << equations;
  }
}

TEST(LargeProducts, DoNotHideAConstraintBehindTheirZeros) {
  // The last row has no part in the force f, and so ties the states together.
  const Result r = simulate(R"(model M
      constant Integer n = 200;
      parameter Real C[n, n] = {{if i == n and j == n then 0 else 1 for j in 1:n} for i in 1:n};
      Real x[n - 1](each start = 0), f, y[n];
    equation
      y = C*cat(1, x, {f});
      y[n] = 199*time;
      der(x) = fill(f, n - 1);
    end M;)",
                            {.stopTime = 0.01, .interval = 0.01, .quick = true});
  EXPECT_NEAR(r.last("f"), 1, 1e-9);
}

}  // namespace
}  // namespace orrery::tests
