// Tearing a chain shoots along it from one end. These chains magnify errors in ways that the compiler cannot foresee.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// Each node loses `loss`, a formula of `h` and of its distance `d` from `level`. The first node is driven.
struct Chain {
  int nodes;
  double level;
  std::string drive;
  std::string h;
  std::string loss;
};

Result simulateChain(const Chain& chain) {
  return simulate(
      fmt::format(R"(
    model Chain
      Real h = {3}, v[{0}](each start = {1});
    equation
      for i in 1:{0} loop
        (if i == 1 then {1} + ({2}) else v[i - 1]) - 2*v[i] + (if i == {0} then {1} else v[i + 1]) = {4};
      end for;
    end Chain;)",
                  chain.nodes, chain.level, chain.drive, chain.h,
                  fmt::format(fmt::runtime(chain.loss), fmt::arg("d", fmt::format("(v[i] - {})", chain.level)))),
      {.interval = 0.002});
}

/// The distances from the level, by Gauss and Seidel's iteration from zero. `slope` is the loss divided by the
/// distance.
std::vector<double> relaxed(int nodes, double drive, const std::function<double(double)>& slope) {
  std::vector<double> d(nodes + 2);
  d[0] = drive;
  for (int sweep = 0; sweep < 3000; ++sweep) {
    for (int i = 1; i <= nodes; ++i) d[i] = (d[i - 1] + d[i + 1]) / (2 + slope(d[i]));
  }
  return d;
}

void expectNodes(const Result& r, const Chain& chain, double time, const std::vector<double>& d, double error) {
  for (int i = 1; i <= chain.nodes; ++i)
    EXPECT_NEAR(r.at(fmt::format("v[{}]", i), time) - chain.level, d[i], error) << "node " << i << " at " << time;
}

double radiation(double d) { return 1e-10 * (d + 600) * ((d + 300) * (d + 300) + 9e4); }

/// The equations also hold with one node at thousands of kelvins below zero.
TEST(Shooting, ARadiatingFinKeepsItsRoot) {
  const Chain fin{12, 300, "sin(9*time)", "5 + time", "h*{d} + 1e-10*(v[i]^4 - 300^4)"};
  const Result r = simulateChain(fin);
  for (const double t : {0.002, 0.17, 0.6, 1.0})
    expectNodes(r, fin, t, relaxed(12, std::sin(9 * t), [&](double d) { return 5 + t + radiation(d); }), 1e-6);
}

TEST(Shooting, ASmallSignalOnALargeLevelIsExact) {
  for (const auto& [nodes, level] : {std::pair(4, 1e5), {12, 300.0}}) {
    const Chain chain{nodes, level, "1", "0.01 + 30*time", "h*{d} + 0.1*tanh({d})"};
    const Result r = simulateChain(chain);
    for (const double t : {0.162, 0.5, 0.75, 1.0}) {
      const auto slope = [&](double d) { return 0.01 + 30 * t + (d == 0 ? 0.1 : 0.1 * std::tanh(d) / d); };
      expectNodes(r, chain, t, relaxed(nodes, 1, slope), 1e-9 * level);
    }
  }
}

/// The old value of the torn unknown then shoots the last node right at the second zero of its loss.
TEST(Shooting, AStepOfTheDriveDoesNotLeadToAnotherRoot) {
  const std::string step = "if time > 0.55 then 1 else 0";
  const Chain square{3, 1e5, step, "20 + time", "h*({d} + {d}^2/20)"};
  const Chain cube{8, 300, step, "1 + 0.2*time", "h*({d} - {d}^3/25)"};
  expectNodes(simulateChain(square), square, 1, relaxed(3, 1, [](double d) { return 21 * (1 + d / 20); }), 1e-4);
  expectNodes(simulateChain(cube), cube, 1, relaxed(8, 1, [](double d) { return 1.2 * (1 - d * d / 25); }), 1e-6);
}

/// The loop changes its form again and again, and each time forgets where its root was going.
TEST(Shooting, ARootIsNotPredictedFromTwoPointsOfOneInstant) {
  const Chain chain{5, 1e5, "0.05*sin(9*time)", "0.01 + 1e4*time", "h*({d} + {d}^2)"};
  const std::vector<double> first = simulateChain(chain).column("v[1]");
  EXPECT_GT(std::ranges::min(first), 1e5 - 0.05);
}

TEST(Shooting, TheFirstRootIsTheOneNearTheStartValues) {
  const Chain chain{8, 0, "1e-9*exp(-30*time)", "20 + time", "h*({d} - {d}^3/0.02^2)"};
  expectNodes(simulateChain(chain), chain, 0, relaxed(8, 1e-9, [](double) { return 20; }), 1e-16);
}

TEST(Shooting, ANanovoltSurvivesASwitch) {
  const Chain chain{12, 0, "1e-9*sin(9*time)", "if time > 0.5 then 100 else 0.01", "h*({d} + 0.1*tanh({d}))"};
  expectNodes(simulateChain(chain), chain, 0.51, relaxed(12, 1e-9 * std::sin(4.59), [](double) { return 110; }), 1e-16);
}

/// Against the Jacobian from before the switch, any residual asks for a step of nothing.
TEST(Shooting, ALossThatIsSwitchedOffLeavesNoTrace) {
  const Chain chain{3, 1e5, "if time > 0.3 then 0.05 else 0", "if time < 0.6 then 1e4 else 0", "h*{d} + 1e-4*{d}^2"};
  expectNodes(simulateChain(chain), chain, 0.7, relaxed(3, 0.05, [](double d) { return 1e-4 * d; }), 1e-5);
}

/// A pipe, a valve or a leak. Its flow rises with the drop across it, so a network of them has one solution.
struct Branch {
  enum class Law : std::uint8_t { Quadratic, Linear, Root };
  int from;
  int to;
  Law law;
  double k;

  std::string equation(int n) const {
    constexpr std::array kLaws = {"d{0} = {1}*i{0}*(abs(i{0}) + 0.01)", "i{0} = {1}*h*d{0}",
                                  "i{0} = {1}*d{0}/(d{0}*d{0} + 100)^0.25"};
    return fmt::format("d{0} = p{1} - p{2}; ", n, from, to) +
           fmt::format(fmt::runtime(kLaws.at(static_cast<std::size_t>(law))), n, k) + ";\n";
  }
  double flow(double drop, double h) const {
    if (law == Law::Quadratic) return std::copysign(std::sqrt(0.25e-4 + (std::abs(drop) / k)) - 0.005, drop);
    return law == Law::Linear ? k * h * drop : k * drop / std::pow((drop * drop) + 100, 0.25);
  }
};

/// The torn equations of this grid lose their root at most steps, so it is mostly solved untorn.
TEST(Shooting, AGridOfPipesBalancesItsFlows) {
  using enum Branch::Law;
  const std::vector<Branch> branches = {{1, 2, Quadratic, 5.1},  {2, 3, Quadratic, 6.7}, {2, 5, Linear, 0.64},
                                        {3, 4, Quadratic, 0.11}, {3, 6, Linear, 7.7},    {4, 7, Quadratic, 3.3},
                                        {5, 6, Root, 3.2},       {6, 7, Quadratic, 5.1}, {3, 0, Root, 0.2},
                                        {4, 0, Root, 0.17},      {5, 0, Root, 0.03},     {6, 0, Root, 0.24},
                                        {7, 0, Linear, 2}};
  std::string variables;
  std::string equations;
  std::array<std::string, 8> balances;
  for (int n = 0; const Branch& branch : branches) {
    variables += fmt::format(", i{0}, d{0}", n);
    equations += branch.equation(n);
    balances.at(branch.from) += fmt::format(" + i{}", n);
    balances.at(branch.to) += fmt::format(" - i{}", n++);
  }
  for (int node = 2; node < 8; ++node) equations += fmt::format("0 = 0{};\n", balances.at(node));
  const Result r = simulate(fmt::format(R"(
    model Grid
      Real h = 0.501 + 0.45*sin(7*time), p0 = 0, p1 = 1e5*time, p2, p3, p4, p5, p6, p7{};
    equation
      {}
    end Grid;)",
                                        variables, equations),
                            {.interval = 0.002});
  for (const double t : {0.002, 0.038, 0.5, 0.674, 1.0}) {
    const auto pressure = [&](int node) { return r.at(fmt::format("p{}", node), t); };
    std::array<double, 8> outflows = {};
    for (const Branch& branch : branches) {
      const double flow = branch.flow(pressure(branch.from) - pressure(branch.to), 0.501 + (0.45 * std::sin(7 * t)));
      outflows.at(branch.from) += flow;
      outflows.at(branch.to) -= flow;
    }
    for (int node = 2; node < 8; ++node) EXPECT_NEAR(outflows.at(node), 0, 1e-7 * outflows[1]) << node << " at " << t;
  }
}

/// Each load also has a root at which its voltage has collapsed. The ramp takes the feeder through a wide range first.
TEST(Shooting, ConstantPowerLoadsRideThroughASag) {
  for (const std::string supply : {"48", "48*min(1, 0.5 + 2*time)"}) {
    const Result r = simulate(R"(
      model Feeder
        Real u = if time > 0.5 then 43.2 else )" +
                              supply + R"(;
        Real a(start = 48), b(start = 48), c(start = 48), i0, i1, i2, ib;
      equation
        u - a = 0.01*i0;  i0 = i1 + 0.01*a;
        a - b = 0.5*i1;  i1 = i2 + ib;  b*ib = 10;
        b - c = 0.5*i2;  c*i2 = 10;
      end Feeder;)");
    double b = 48;
    double c = 48;
    for (int sweep = 0; sweep < 50; ++sweep) {
      const double current = (10 / b) + (10 / c);
      b = ((43.2 - (0.01 * current)) / 1.0001) - (0.5 * current);
      c = b - (5 / c);
    }
    EXPECT_NEAR(r.last("c"), c, 1e-8) << supply;
  }
}

TEST(Shooting, AFactorIsKnownOnlyInAllPositionsOfItsSwitches) {
  const Result r = simulate(R"(
    model Ladder
      Boolean a = time > 0.3, b = time > 0.7;
      Real v[10];
    equation
      for i in 1:10 loop
        (if i == 1 then 1 else v[i - 1]) - 2*v[i] + (if i < 10 then v[i + 1] else 0)
          = (if a and not b then 100 else 0.01)*v[i];
      end for;
    end Ladder;)");
  const double decay = std::acosh(51);
  EXPECT_NEAR(r.at("v[10]", 0.5) * std::sinh(11 * decay) / std::sinh(decay), 1, 1e-6);
}

TEST(Shooting, ANanovoltIsNotExcusedByAVoltInTheSameLoop) {
  const Result r = simulate(R"(
    model Ladder
      Real v[12], w;
    equation
      w = 1 + v[1] + v[12];
      for i in 1:12 loop
        (if i == 1 then 1e-9*sin(9*time) else v[i - 1]) - 2*v[i] + (if i < 12 then v[i + 1] else 1e-30*w)
          = (0.01 + 30*time)*v[i];
      end for;
    end Ladder;)");
  const std::vector<double> d = relaxed(12, 1e-9 * std::sin(9), [](double) { return 30.01; });
  for (int i = 1; i <= 12; ++i) EXPECT_NEAR(r.last(fmt::format("v[{}]", i)), d[i], 1e-15) << i;
}

}  // namespace
}  // namespace orrery::tests
