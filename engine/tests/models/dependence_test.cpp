// Equations that depend on each other although each has an unknown of its own.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "base/disjoint_sets.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// The same compiled model with other parameters, as after a slider has moved. Nothing if it must compile again.
std::optional<Result> retuned(const Result& first, const std::vector<flat::Override>& parameters) {
  service::Model model = first.run->model();
  if (!model.tune(parameters)) return std::nullopt;
  Result result = first;
  result.run = std::make_shared<service::Run>(std::move(model), service::Choices{}, service::RunOptions{});
  result.run->simulation().advance();
  return result;
}

TEST(Dependence, AFloatingCapacitorHasOneStateHoweverItIsWritten) {
  for (const char* current :
       {"C*(der(b) - der(a))", "C*der(b) - C*der(a)", "der(b - a)/(1/C)", "der(C*b) - der(a)*C"}) {
    const Result r = simulate(fmt::format(R"(
      model M
        parameter Real C = 0.25;
        Real a, b;
      initial equation
        a - b = 0.2;
      equation
        C*(der(a) - der(b)) = 1 - a;
        {} = -b;
      end M;)",
                                          current));
    EXPECT_EQ(r.states(), 1) << current;
    EXPECT_NEAR(r.last("b"), 0.4 * std::exp(-2), 1e-5) << current;
    const Result tuned = retuned(r, {{"C", "1"}}).value_or(r);
    EXPECT_NEAR(tuned.last("b"), 0.4 * std::exp(-0.5), 1e-5) << current;
  }
}

TEST(Dependence, ALoopOfUnlikeCapacitorsAgreesWithItsBranchEquations) {
  const Result r = simulate(R"(
    model M
      parameter Real C1 = 1e-6, C2 = 2e-9, C3 = 3e-15, R = 1e6;
      Real a, b, c;
      Real u(start = 0, fixed = true), w(start = 0, fixed = true), low = (1 - u - 2*w)/3;
    initial equation
      a = b;
      b = c;
    equation
      C1*(der(a) - der(b)) + C3*der(a) - C3*der(c) = (1 - a)/R;
      C1*(der(b) - der(a)) + C2*(der(b) - der(c)) = -b/R;
      C2*(der(c) - der(b)) + C3*(der(c) - der(a)) = -c/R;
      C1*der(u) + C3*der(u + w) = (1 - low - u - w)/R;
      C2*der(w) + C3*der(u + w) = low/R;
    end M;)");
  EXPECT_EQ(r.states(), 4);
  EXPECT_NEAR(r.last("a") - r.last("b"), r.last("u"), 1e-6);
  EXPECT_NEAR(r.last("c"), r.last("low"), 1e-6);
  EXPECT_TRUE(retuned(r, {{"C2", "5e-9"}}));
}

constexpr const char* kTransformer = R"(
  model M
    parameter Real L1 = 2, L2 = 0.3, k = 1, M = k*sqrt(L1*L2);
    Real i1, i2;
  initial equation
    L1*i1 + M*i2 = 0;
  equation
    L1*der(i1) + M*der(i2) = 1 - i1;
    M*der(i1) + L2*der(i2) = -3*i2;
  end M;)";

TEST(Dependence, PerfectlyCoupledInductorsShareOneFlux) {
  const Result r = simulate(kTransformer);
  const double lag = 2 + 0.3 / 3;
  EXPECT_EQ(r.states(), 1);
  EXPECT_NEAR(r.last("i1"), 1 - 2 / lag * std::exp(-1 / lag), 1e-5);
}

TEST(Dependence, AParameterThatMakesOrBreaksItCompilesAgain) {
  EXPECT_FALSE(retuned(simulate(kTransformer), {{"k", "0.999999"}}));
  const Result loose = simulate(kTransformer, {.parameters = {{"k", "0.9"}}});
  EXPECT_EQ(loose.states(), 2);
  EXPECT_TRUE(retuned(loose, {{"k", "0.5"}}));
  EXPECT_FALSE(retuned(loose, {{"k", "1"}}));
}

TEST(Dependence, AMassMatrixMayBeSingularToWithinRounding) {
  const Result r = simulate(R"(
    model M
      parameter Real M[2, 2] = [0.1, 0.3; 0.7, 2.1];
      Real x[2];
    initial equation
      x[1] = 1;
    equation
      M*der(x) = -x;
    end M;)");
  EXPECT_NEAR(r.last("x[2]"), 7 * std::exp(-1 / 2.2), 1e-4);
}

TEST(Dependence, ACapacitanceMayVary) {
  const Result r = simulate(R"(
    model M
      Real a, b, v = a - b, C = 1 + v^2;
    initial equation
      v = 0;
    equation
      C*(der(a) - der(b)) = 1 - a;
      C*der(b) - (1 + v^2)*der(a) = -b;
    end M;)");
  const double v = r.last("v");
  EXPECT_NEAR(-v * v - 2 * v - 4 * std::log(1 - v), 1, 1e-5);
}

TEST(Dependence, ALoopOfVaryingCapacitorsIsFoundBesideOtherConstraints) {
  const Result r = simulate(R"(
    model M
      Real a, b, c, source, load;
      Real C1 = 1 + (a - b)^2, C2 = 2 + (b - c)^2, C3 = 3 + (a - c)^2;
      Real passed(start = 0, fixed = true), stored = a - b + (a - b)^3/3 + 3*(a - c) + (a - c)^3/3;
    initial equation
      a = b;
      b = c;
    equation
      source = 1 + time;
      load = der(source);
      C1*der(a - b) + C3*der(a - c) = source - a;
      C1*der(b - a) + C2*der(b - c) = -b;
      C2*der(c - b) + C3*der(c - a) = -c;
      der(passed) = source - a;
    end M;)");
  EXPECT_EQ(r.states(), 3);
  EXPECT_NEAR(r.last("stored"), r.last("passed"), 1e-5);
}

TEST(Dependence, AStepLeavesTheChargeAsItWas) {
  const Result r = simulate(R"(
    model M
      parameter Real C = 1;
      Real a, b;
    initial equation
      a = b;
    equation
      C*der(a) - C*der(b) = (if time > 0.5 then 1 else 0) - a;
      C*der(b) - C*der(a) = -b;
    end M;)");
  EXPECT_NEAR(r.last("b"), 0.5 * std::exp(-0.25), 1e-5);
}

TEST(Dependence, ItIsFoundInALongLoopOfEquations) {
  const Result r = simulate(R"(
    model M
      parameter Real C = 0.5;
      Real a[500], b[500];
    initial equation
      a = b;
    equation
      for i in 1:500 loop
        C*der(a[i]) - C*der(b[i]) = 1 - a[i];
        C*der(b[i]) - C*der(a[i]) = -b[i];
      end for;
    end M;)",
                            {.interval = 0.5, .quick = true});
  EXPECT_NEAR(r.last("b[321]"), 0.5 * std::exp(-1), 1e-5);
}

TEST(Dependence, WhatIsNearlyOrOnlySometimesDependentKeepsItsStates) {
  for (const char* own : {"(C + stray)", "(if time < 2 then 2*C else C)", "max(C, C + 2 - time)"}) {
    const Result r = simulate(fmt::format(R"(
      model M
        parameter Real C = 1e-3, stray = 1e-15;
        Real a(start = 0, fixed = true), b(start = 0, fixed = true);
      equation
        C*der(a) - C*der(b) = 1 - a;
        {}*der(b) - C*der(a) = -b;
      end M;)",
                                          own),
                              {.stopTime = 0});
    EXPECT_EQ(r.states(), 2) << own;
  }
}

// Of the matrix 1/(1 + |i - j|), and of one whose last row is the sum of the others.
TEST(Dependence, TheRankOfALargeDenseMatrixIsFound) {
  for (const auto& [last, states] : {std::pair("{1/(1 + n - j) for j in 1:n}", 40), {"ones(n - 1)*A", 39}}) {
    const Result r = simulate(fmt::format(R"(
      model M
        parameter Integer n = 40;
        parameter Real A[n - 1, n] = {{1/(1 + abs(i - j)) for j in 1:n, i in 1:n - 1}}, b[n] = {};
        Real x[n];
      equation
        A*der(x) = -x[1:n - 1];
        b*der(x) = x[n];
      end M;)",
                                          last),
                              {.stopTime = 0});
    EXPECT_EQ(r.states(), states);
  }
}

// Node 0 is the ground.
TEST(Dependence, ANetworkHasAStateForEachCapacitorOfASpanningForest) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const int nodes = 2 + static_cast<int>(random() % 12);
    DisjointSets joined(nodes + 1);
    int states = 0;
    std::string text = "model M\n  parameter Real v0 = 0;\n";
    std::vector<std::string> currents(nodes + 1);
    for (int k = 0; k < nodes + 2; ++k) {
      const int a = static_cast<int>(random() % (nodes + 1));
      const int b = (a + 1 + static_cast<int>(random() % nodes)) % (nodes + 1);
      text += fmt::format("  parameter Real C{} = 1.{}e-{};\n", k, k, 3 + random() % 10);
      currents[a] += fmt::format(" + C{0}*(der(v{1}) - der(v{2}))", k, a, b);
      currents[b] += fmt::format(" + C{0}*der(v{2}) - C{0}*der(v{1})", k, a, b);
      if (joined.find(a) != joined.find(b)) ++states;
      joined.join(a, b);
    }
    for (int node = 1; node <= nodes; ++node) text += fmt::format("  Real v{};\n", node);
    text += "equation\n";
    for (int node = 1; node <= nodes; ++node) text += fmt::format("  {0}*v{0}{1} = time;\n", node, currents[node]);
    EXPECT_EQ(simulate(text + "end M;", {.stopTime = 0}).states(), states) << text;
  }
}

// The values are those of the Bari Test Set for IVP Solvers.
TEST(Dependence, TheTransistorAmplifierMeetsItsReference) {
  const Result r = simulate(R"(
    model M
      parameter Real Ub = 6, Uf = 0.026, alpha = 0.99, beta = 1e-6, R0 = 1000, R = 9000, C[5] = {1, 2, 3, 4, 5}*1e-6;
      Real y[8](start = {0, 3, 3, 6, 3, 3, 6, 0}, each fixed = true);
      Real g1 = beta*(exp((y[2] - y[3])/Uf) - 1), g2 = beta*(exp((y[5] - y[6])/Uf) - 1);
    equation
      C[1]*(der(y[2]) - der(y[1])) = (y[1] - 0.1*sin(200*Modelica.Constants.pi*time))/R0;
      C[1]*(der(y[1]) - der(y[2])) = y[2]/R + (y[2] - Ub)/R + (1 - alpha)*g1;
      -C[2]*der(y[3]) = y[3]/R - g1;
      C[3]*(der(y[5]) - der(y[4])) = (y[4] - Ub)/R + alpha*g1;
      C[3]*(der(y[4]) - der(y[5])) = y[5]/R + (y[5] - Ub)/R + (1 - alpha)*g2;
      -C[4]*der(y[6]) = y[6]/R - g2;
      C[5]*(der(y[8]) - der(y[7])) = (y[7] - Ub)/R + alpha*g2;
      C[5]*(der(y[7]) - der(y[8])) = y[8]/R;
    end M;)",
                            {.stopTime = 0.2, .tolerance = 1e-9});
  EXPECT_EQ(r.states(), 5);
  EXPECT_NEAR(r.last("y[2]"), 3.006522472, 1e-6);
  EXPECT_NEAR(r.last("y[8]"), 1.236995868, 1e-5);
}

}  // namespace
}  // namespace orrery::tests
