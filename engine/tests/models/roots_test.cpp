// Loops with several roots. The run must take the one that the modelled system would reach.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

double bisect(const std::function<double(double)>& rising, double low, double high) {
  for (int k = 0; k < 200; ++k) (rising((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
  return low;
}

/// Tunnel diodes in series with a resistor. The supply rises from zero to `supply` in one second.
struct DiodeString {
  std::vector<double> gains;
  double resistance;
  double supply;
  bool isPiecewise = false;

  double current(double v) const {
    if (isPiecewise) return (2 * v) - (3 * std::max(v - 1, 0.0)) + (3.5 * std::max(v - 2, 0.0));
    return v * (5.5 + (v * (v - 4.5)));
  }

  std::string model(bool hasStates) const {
    std::string text = fmt::format("model Diodes Real i, e, v[{}](each min = 0);\n", gains.size());
    text += hasStates ? fmt::format("Real q; equation der(e) = {} + 1e-9*q; der(q) = v[1]*i;\n", supply)
                      : fmt::format("equation e = {}*time;\n", supply);
    for (int k = 1; const double gain : gains) {
      const std::string v = fmt::format("v[{}]", k++);
      const std::string law = isPiecewise ? fmt::format("2*{0} - 3*max({0} - 1, 0) + 3.5*max({0} - 2, 0)", v)
                                          : fmt::format("{0}^3 - 4.5*{0}^2 + 5.5*{0}", v);
      text += fmt::format("i = {}*({});\n", gain, law);
    }
    return text + fmt::format("e = {}*i + sum(v); end Diodes;", resistance);
  }

  /// With a small capacitor across each diode there is no loop, and Euler's method finds where the circuit settles.
  std::vector<double> settledVoltages() const {
    constexpr double kRamp = 200'000;
    std::vector<double> v(gains.size());
    for (int step = 0; step < 1.2 * kRamp; ++step) {
      const double i = ((supply * std::min(1.0, step / kRamp)) - std::reduce(v.begin(), v.end())) / resistance;
      for (std::size_t k = 0; k < v.size(); ++k) v[k] += 0.02 * (i - (gains[k] * current(v[k])));
    }
    return v;
  }
};

TEST(Roots, PastAFoldTheWeakestTunnelDiodeSwitchesFirst) {
  for (const DiodeString& string : std::vector<DiodeString>{
           {{1, 1.1}, 1.5, 5.5}, {{1.18, 0.936, 1.12}, 1.25, 6.07}, {{0.84, 0.94}, 1.5, 6.5, true}}) {
    const std::vector<double> expected = string.settledVoltages();
    for (const bool hasStates : {false, true}) {
      const Result r = simulate(string.model(hasStates));
      for (std::size_t k = 0; k < expected.size(); ++k)
        EXPECT_NEAR(r.at(fmt::format("v[{}]", k + 1), 1), expected[k], 1e-5) << string.model(hasStates);
    }
  }
}

TEST(Roots, ConcentrationsStayPositiveWhenTheirTotalsStep) {
  const Result r = simulate(R"(
    model Binding
      Real a(min = 0, start = 0.1), b(min = 0, start = 0.1), c(min = 0, start = 0.1), ab(min = 0), bc(min = 0);
    equation
      ab = 50000*a*b;
      bc = 10*b*c;
      a + ab = if time < 0.5 then 50 else 0.005;
      b + ab + bc = if time < 0.5 then 10 else 5;
      c + bc = if time < 0.5 then 0.02 else 0.005;
    end Binding;)");
  const auto unbound = [](double affinity, double b) { return 0.005 / (1 + (affinity * b)); };
  const double b = bisect([&](double x) { return x + 0.01 - unbound(50000, x) - unbound(10, x) - 5; }, 0, 5);
  EXPECT_NEAR(r.at("b", 1) / b, 1, 1e-6);
  EXPECT_NEAR(r.at("a", 1) / unbound(50000, b), 1, 1e-6);
  EXPECT_NEAR(r.at("c", 1) / unbound(10, b), 1, 1e-6);
}

TEST(Roots, AWeakAcidPassesItsEquivalencePointInOneStep) {
  const Result r = simulate(R"(
    model Titration
      Real H(min = 0, start = 1e-7, nominal = 1e-7), OH(min = 0, start = 1e-7, nominal = 1e-7);
      Real A(min = 0, start = 0.0006), HA(min = 0, start = 0.0006);
      Real Na = if time < 0.5 then 0.00124 else 0.00104;
    equation
      H*OH = 1e-14;
      H*A = 1.4e-5*HA;
      A + HA = 0.0012;
      H + Na = A + OH;
    end Titration;)");
  const auto charge = [](double h) { return h + 0.00104 - (0.0012 * 1.4e-5 / (1.4e-5 + h)) - (1e-14 / h); };
  EXPECT_NEAR(r.at("H", 1) / bisect(charge, 1e-14, 1), 1, 1e-6);
}

TEST(Roots, ABusKeepsItsHighVoltageWhenSupplyAndLoadsStep) {
  const Result r = simulate(R"(
    model Bus
      Real e = if time < 0.5 then 24 else 70.9, P = if time < 0.5 then 119 else 1470;
      Real v1(min = 0, start = 24), v2(min = 0, start = 24), i1, i2, j1, j2;
    equation
      e - v1 = 0.22*i1;
      v1 - v2 = 0.22*i2;
      i1 = j1 + i2;
      i2 = j2;
      v1*j1 = P;
      v2*j2 = P;
    end Bus;)");
  // The supply that the far voltage calls for rises with it on the stable branch.
  const auto excess = [](double v2) {
    const double v1 = v2 + (0.22 * 1470 / v2);
    return v1 + (0.22 * 1470 * ((1 / v1) + (1 / v2))) - 70.9;
  };
  EXPECT_NEAR(r.at("v2", 1), bisect(excess, 35, 70.9), 1e-6);
}

TEST(Roots, ARootIsFollowedBeyondItsBoundThoughAnotherLiesWithin) {
  const Result r = simulate(R"(
    model Leaving
      Real x(start = 1, min = 0), y, u = if time < 0.5 then 1 else -3;
    equation
      y = tanh(x - u);
      y*(x - 8) = 0;
    end Leaving;)");
  EXPECT_NEAR(r.at("x", 1), -3, 1e-9);
}

TEST(Roots, AnAngleKeepsItsTurnWhenItsSineSteps) {
  const Result r = simulate(R"(
    model Angle
      Real x(start = -1.4);
    equation
      sin(x) = if time < 0.5 then -0.993 else -0.133;
    end Angle;)");
  EXPECT_NEAR(r.at("x", 1), std::asin(-0.133), 1e-9);
}

TEST(Roots, AFlowStartsFromTheCuspOfASquareRoot) {
  for (const std::string flow : {"if time < 0.5 then 0 else 2", "noEvent(max(0, 4*time - 2))"}) {
    const Result r = simulate(R"(
      model Orifice
        Real p(start = 0.5);
      equation
        sign(p)*sqrt(abs(p)) + 0.01*p = )" +
                              flow + "; end Orifice;");
    EXPECT_NEAR(r.at("p", 1), std::pow((std::sqrt(1.08) - 1) / 0.02, 2), 1e-9) << flow;
  }
}

}  // namespace
}  // namespace orrery::tests
