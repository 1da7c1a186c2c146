#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

/// Results do not depend on the units in which a model is written, though it declares no nominal values.
namespace orrery::tests {
namespace {

std::string withBody(const std::string& body) { return "model M\n" + body + "\nend M;"; }

class TinyStates : public testing::TestWithParam<const char*> {};

TEST_P(TinyStates, ANanofaradRings) {
  const Result result =
      simulate("bondgraph B C c(C = 1e-9, q(start = 5e-9)); I l(I = 1e-3); J0 j; bonds j -> c, l; end B;",
               {.stopTime = 1e-4, .solver = GetParam()});
  EXPECT_NEAR(result.last("c.e"), 5 * std::cos(100), 1e-2);
}

TEST_P(TinyStates, AChargeRisesFromZero) {
  for (const std::string capacitance : {"1e-9", "1e-15", "1e-24"}) {
    const std::string body = "parameter Real C = " + capacitance + R"(, R = 1e-3/C;
      Real q(start = 0, fixed = true), v = q/C;
      equation R*der(q) = 5 - v;)";
    const Result result = simulate(withBody(body), {.stopTime = 0.1, .interval = 1e-3, .solver = GetParam()});
    EXPECT_NEAR(result.at("v", 1e-3), 5 * (1 - std::exp(-1)), 1e-4) << capacitance;
  }
}

TEST_P(TinyStates, AreFollowedWhenTheyWakeLateBesideALargeOne) {
  const Result result = simulate(withBody(R"(
    Real T(start = 300, fixed = true), q(start = 0, fixed = true), p(start = 0, fixed = true);
  equation
    der(T) = -T;
    der(q) = p;
    der(p) = 1e4*((if time > 0.5 then 1e-12 else 0) - q);)"),
                                 {.solver = GetParam()});
  EXPECT_NEAR(result.last("q") / 1e-12, 1 - std::cos(50), 2e-3);
}

TEST_P(TinyStates, ThatAreOnlyNoiseDoNotHoldUpTheRun) {
  const Result result = simulate(withBody(R"(
    Real x(start = 0, fixed = true), rounding(start = 0, fixed = true), error(start = 0, fixed = true);
  equation
    der(x) = cos(time);
    der(rounding) = 1e3*(sin(time) + sin(time + 2*acos(-0.5)) + sin(time + acos(-0.5)));
    der(error) = x - sin(time);)"),
                                 {.stopTime = 20, .solver = GetParam(), .quick = true});
  EXPECT_NEAR(result.last("x"), std::sin(20), 1e-4);
  EXPECT_LT(result.statistics().steps, 1000);
}

TEST_P(TinyStates, LeaveZeroAtAJumpWithoutAnEvent) {
  const Result result = simulate(withBody("Real x(start = 0, fixed = true);"
                                          "equation der(x) = noEvent(if time > 0.3 then 1e3 else 0);"),
                                 {.solver = GetParam()});
  EXPECT_NEAR(result.last("x"), 700, 1e-3);
}

TEST_P(TinyStates, GrowBackFromNextToNothing) {
  const Result result = simulate(withBody("Real x(start = 1, fixed = true); equation der(x) = (time - 10)*x;"),
                                 {.stopTime = 20, .solver = GetParam()});
  EXPECT_NEAR(result.at("x", 10) / std::exp(-50), 1, 2e-3);
  EXPECT_NEAR(result.last("x"), 1, 4e-3);
}

TEST_P(TinyStates, DecayToAThresholdOnTime) {
  const Result result = simulate(withBody(R"(
    Real x(start = 1, fixed = true);
    discrete Real reached(start = 0, fixed = true);
  equation
    der(x) = -x;
    when x < 1e-12 then reached = time; end when;)"),
                                 {.stopTime = 40, .solver = GetParam()});
  EXPECT_NEAR(result.last("reached"), 12 * std::numbers::ln10, 1e-3);
}

TEST_P(TinyStates, RingAgainWhenTheirDampingTurnsNegative) {
  // The stiffness is chosen so that x = exp(0.1 t² - 4 t) cos(3 t), which dips to 4e-18.
  const Result result = simulate(withBody(R"(
    Real x(start = 1, fixed = true), v(start = -4, fixed = true), c = 4 - 0.2*time;
  equation
    der(x) = v;
    der(v) = -2*c*v - (9 + c^2 - 0.2)*x;)"),
                                 {.stopTime = 40, .solver = GetParam()});
  EXPECT_NEAR(result.last("x"), std::cos(120), 1e-2);
}

TEST_P(TinyStates, ThatHaveFadedCanBeDrivenAgain) {
  const Result result =
      simulate(withBody("Real x(start = 1, fixed = true); equation der(x) = (if time > 60 then 1 else 0) - x;"),
               {.stopTime = 61, .solver = GetParam()});
  EXPECT_NEAR(result.last("x"), 1 - std::exp(-1), 1e-5);
}

TEST_P(TinyStates, CrossZeroWithAnEvent) {
  const Result result = simulate(withBody(R"(
    Real x(start = 1e-18, fixed = true), v(start = 0, fixed = true);
    Integer crossings(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = -x;
    when x < 0 then crossings = pre(crossings) + 1; end when;)"),
                                 {.stopTime = 20, .solver = GetParam()});
  EXPECT_EQ(result.last("crossings"), 3);
}

INSTANTIATE_TEST_SUITE_P(Magnitudes, TinyStates, testing::Values("auto", "adams", "bdf", "ida", "rk-like", "radau"));

TEST(Magnitudes, AStiffChargeFollowsItsSourceBetweenSteps) {
  const Result result = simulate(withBody(R"(
    Real u(start = 1, fixed = true), q(start = 0, fixed = true), v = q/1e-12;
  equation
    der(u) = 0;
    1e3*der(q) = u*sin(200*time) - v;)"));
  for (const double time : {0.25, 0.5, 0.75}) EXPECT_NEAR(result.at("v", time), std::sin(200 * time), 1e-4);
}

TEST(Magnitudes, ATinyUnknownOfALoopHasAllItsDigits) {
  const Result result = simulate(withBody("Real q(start = 1e-16); equation q + q^3/1e-30 = 1e-15*(2 + 8*time);"));
  EXPECT_NEAR(result.at("q", 0) / 1e-15, 1, 1e-8);
  EXPECT_NEAR(result.last("q") / 1e-15, 2, 1e-8);
}

TEST(Magnitudes, ATinyRelaxationOscillatorKeepsItsThresholds) {
  const Result result = simulate(withBody(R"(
    Real q(start = 0, fixed = true);
    Integer resets(start = 0, fixed = true);
  equation
    der(q) = 1e-9;
    when q > 1e-12 then reinit(q, 0); resets = pre(resets) + 1; end when;)"),
                                 {.stopTime = 0.2005});
  EXPECT_EQ(result.last("resets"), 200);
  EXPECT_NEAR(result.last("q") / 1e-12, 0.5, 1e-6);
}

TEST(Magnitudes, ATinyStateIsLinearizedAtItsOwnSize) {
  const Result result = simulate(withBody("Real q(start = 1e-12, fixed = true); equation der(q) = -q^3/1e-24;"));
  EXPECT_NEAR(result.run->linearize({}, {}, 0, false).a.at(0), -3, 1e-4);
}

TEST(Magnitudes, TheElementsOfAnArrayMayDifferWidely) {
  const Result result = simulate(withBody(R"(
    Real x[6](each start = 0, each fixed = true);
  equation
    der(x[1:4]) = {1, 2, 3, 4};
    der(x[5]) = x[6];
    der(x[6]) = 1e4*(1e-12 - x[5]);)"));
  EXPECT_NEAR(result.last("x[5]") / 1e-12, 1 - std::cos(100), 2e-3);
}

TEST(Magnitudes, TheFarEndOfALadderCostsNothingBeforeTheWaveArrives) {
  const Result result = simulate(withBody(R"(
    Real v[50](each start = 0, each fixed = true);
  equation
    for i in 1:50 loop
      der(v[i]) = 100*((if i > 1 then v[i - 1] else 1) - 2*v[i] + v[min(i + 1, 50)]);
    end for;)"));
  EXPECT_NEAR(result.last("v[20]"), std::erfc(1), 2e-4);
  EXPECT_LT(result.statistics().steps, 1000);
}

TEST(Magnitudes, ATinyFieldDiffuses) {
  const Result result = simulate(withBody(R"(
    constant Integer n = 3000;
    Real c[n](start = {1e-12*sin(300*Modelica.Constants.pi*i/(n + 1)) for i in 1:n}, each fixed = true);
  equation
    for i in 1:n loop
      der(c[i]) = 20*((if i > 1 then c[i - 1] else 0) - 2*c[i] + (if i < n then c[i + 1] else 0));
    end for;)"),
                                 {.interval = 0.5});
  const double angle = 300 * std::numbers::pi / 3001;
  EXPECT_NEAR(result.last("c[5]") / 1e-12, std::sin(5 * angle) * std::exp(-40 * (1 - std::cos(angle))), 1e-4);
}

}  // namespace
}  // namespace orrery::tests
