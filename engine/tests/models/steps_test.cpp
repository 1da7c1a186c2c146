// What lies between the points that a solver samples: fast signals, pulses, kinks, crossings and poles.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(FastSignals, ASquareWaveIsOnHalfOfTheTime) {
  for (const double stop : {1.0, 7.0, 10.0}) {
    const Result r = simulate(R"(
      model M Real q(fixed = true); equation der(q) = if sin(100*Modelica.Constants.pi*time) > 0 then 1 else 0; end M;)",
                              {.stopTime = stop, .interval = stop / 10});
    EXPECT_NEAR(r.last("q"), stop / 2, 1e-6);
  }
}

TEST(FastSignals, EveryTurnOfAWheelIsCounted) {
  const Result r = simulate(R"(
    model M Real phi(start = 0.1, fixed = true); Integer n(start = 0, fixed = true);
    equation der(phi) = if time < 5 then 0.01 else 314; when sin(phi) > 0 then n = pre(n) + 1; end when; end M;)",
                            {.stopTime = 10});
  EXPECT_EQ(r.last("n"), std::floor((0.15 + 5 * 314) / (2 * std::numbers::pi)));
}

TEST(FastSignals, NarrowPeaksAreSeen) {
  const Result r =
      simulate("model M Real q(fixed = true); equation der(q) = if sin(200*time) > 0.99 then 1 else 0; end M;",
               {.stopTime = std::numbers::pi, .interval = 0.1});
  EXPECT_NEAR(r.last("q"), std::acos(0.99), 1e-6);
}

TEST(FastSignals, AWindowKeepsItsWidthHoweverShallowItsRelation) {
  const std::string model = R"(
    model M parameter Real c, d; Real q(fixed = true), r(fixed = true);
    equation der(q) = if (time - c)^2 < d then 0.5/sqrt(d) else 0; der(r) = if cos(time - c/2) > 1 - 1e-14 then 1 else 0;
    end M;)";
  for (const char* depth : {"1e-14", "1e-15", "1e-17"}) {
    for (const char* centre : {"0.5", "0.3137", "0.77123"}) {
      const Result r = simulate(model, {.parameters = {{"c", centre}, {"d", depth}}});
      EXPECT_NEAR(r.last("q"), 1, 1e-4) << depth << " at " << centre;
      // The cosine has only 90 different values in its window.
      EXPECT_NEAR(r.last("r") / (2 * std::sqrt(2e-14)), 1, 0.01) << centre;
    }
  }
}

TEST(FastSignals, AConditionWithNoRelationOnRealsFiresOnTime) {
  for (const std::string condition : {"sign(time - 0.33) > 0", "sign(time - 0.33) == 1"}) {
    const Result r = simulate("model M discrete Real t(start = 0, fixed = true); equation when " + condition +
                              " then t = time; end when; end M;");
    EXPECT_NEAR(r.last("t"), 0.33, 1e-12) << condition;
  }
}

TEST(FastSignals, AnIntegerThatAnAlgorithmTakesFromAFunctionChangesOnTime) {
  const Result r = simulate(R"(
    model M
      function level input Real x; output Integer n; algorithm n := if x > 0.33 then 1 else 0; end level;
      Integer now, sampled(start = 0, fixed = true);
      Real x(fixed = true), y(fixed = true);
    algorithm
      now := level(time);
      when sample(0, 0.25) then sampled := level(time); end when;
    equation
      der(x) = now;
      der(y) = sampled;
    end M;)");
  EXPECT_NEAR(r.last("x"), 0.67, 1e-5);
  EXPECT_NEAR(r.last("y"), 0.5, 1e-5);
}

TEST(Functions, ThatRecurseOrSearchATableHideNoPulse) {
  const Result r = simulate(R"(model M
      function pulses input Real t; output Real y;
      algorithm y := if t > 7 then pulses(t - 7) elseif abs(t - 3) < 0.005 then 1 else 0; end pulses;
      function peak input Real t; output Real y; protected Integer k = 1; Real knots[4] = {40, 40.01, 40.02, 1e9};
      algorithm while t >= knots[k] loop k := k + 1; end while; y := if k == 3 then 1 else 0; end peak;
      Real p(start = 0, fixed = true), q(start = 0, fixed = true);
    equation
      der(p) = pulses(time);
      der(q) = peak(time);
    end M;)",
                            {.stopTime = 70});
  EXPECT_NEAR(r.last("p"), 0.1, 1e-4);
  EXPECT_NEAR(r.last("q"), 0.01, 1e-5);
}

/// One quick pass must be right by itself: a second pass could stride over the same thing.
class OnePass : public testing::TestWithParam<const char*> {
 protected:
  static Result run(const std::string& body, double stopTime) {
    return attempt("model M\n" + body + "\nend M;", {.stopTime = stopTime, .solver = GetParam(), .quick = true});
  }
  static double integral(const std::string& rate, double stopTime) {
    const Result r = run("Real q(start = 0, fixed = true); equation der(q) = " + rate + ";", stopTime);
    EXPECT_EQ(r.status, 0) << r.messages;
    return r.last("q");
  }
};

TEST_P(OnePass, SeesEveryHalfWaveOfAClippedSine) {
  EXPECT_NEAR(integral("max(0, sin(100*Modelica.Constants.pi*time))", 1), 1 / std::numbers::pi, 2e-4);
}

TEST_P(OnePass, SeesANarrowSmoothPulse) {
  EXPECT_NEAR(integral("exp(-((time - 61.7)/0.01)^2)/0.01", 100), std::sqrt(std::numbers::pi), 1e-3);
}

TEST_P(OnePass, SeesAPulseThatRaisesNoEvent) {
  EXPECT_NEAR(integral("noEvent(if abs(time - 37.3) < 0.005 then 100 else 0)", 100), 1, 1e-3);
}

TEST_P(OnePass, SeesANarrowPulseAfterOthers) {
  std::string parabolas = "0";
  std::string windows = "0";
  for (const std::string at : {"6.8", "7.9", "13.3", "27.1", "60.5", "65.7"}) {
    parabolas += " + max(0, 1 - ((time - " + at + ")/1e-5)^2)*0.75e5";
    windows += " + noEvent(if (time - " + at + ")^2 < 1e-10 then 0.5e5 else 0)";
  }
  EXPECT_NEAR(integral(parabolas, 100), 6, 0.02);
  EXPECT_NEAR(integral(windows, 100), 6, 0.02);
}

TEST_P(OnePass, KeepsAStateThatLeavesZeroOnItsOwnSide) {
  const Result r = run(R"(
      function table
        input Real x;
        output Real y;
      algorithm
        assert(x >= 0, "out of range");
        y := x;
        annotation(Inline = false);
      end table;
      Real a(start = 0, fixed = true), b(start = 0, fixed = true), c(start = 0, fixed = true);
    equation
      der(a) = max(0, time - 17.3);
      der(b) = table(a);
      der(c) = table(b);)",
                       20);
  EXPECT_NEAR(r.last("c"), std::pow(2.7, 4) / 24, 1e-4);
}

TEST_P(OnePass, SeesTheInputOfADelay) {
  EXPECT_NEAR(integral("delay(sin(200*time), 0.5)", 10), (1 - std::cos(1900)) / 200, 5e-5);
}

TEST_P(OnePass, SeesTwoBodiesThatOnlyGraze) {
  const Result r = run(R"(
      Real x(start = -100, fixed = true);
      discrete Real met(start = 0, fixed = true);
    equation
      der(x) = 1;
      when x^2 + 0.08^2 < 0.1^2 then met = time; end when;)",
                       300);
  EXPECT_NEAR(r.last("met"), 100 - 0.06, 1e-6);
}

TEST_P(OnePass, SeesTheTopOfABellPassAThreshold) {
  EXPECT_NEAR(integral("if exp(-((time - 562.6)/1.07)^2) > 0.999 then 1 else 0", 2148),
              2 * 1.07 * std::sqrt(-std::log(0.999)), 1e-8);
}

TEST_P(OnePass, DoesNotCrossAPole) {
  // x = sqrt(1 - 2 t) ends at t = 1/2.
  const Result r = run("Real x(start = 1, fixed = true); equation der(x) = -1/x;", 2);
  EXPECT_EQ(r.status, 3);
  EXPECT_NEAR(r.last("time"), 0.5, 5e-3);
}

TEST_P(OnePass, FollowsARootThroughAnotherBranch) {
  // The roots sin(time) and -sin(time) meet twice in each period.
  const Result r = run("Real y(start = 0.5); equation y^2 = sin(time + 0.5)^2;", 10);
  EXPECT_NEAR(r.at("y", 4), std::sin(4.5), 1e-6);
  EXPECT_NEAR(r.last("y"), std::sin(10.5), 1e-6);
}

TEST_P(OnePass, SeesAWindowThatOpensOnARow) {
  EXPECT_NEAR(integral("noEvent(if time > 13 and time < 13.01 then 100 else 0)", 100), 1, 1e-3);
  EXPECT_NEAR(integral("noEvent(if time > 13 then (if time < 14 then (time - 13)*(14 - time) else 0) else 0)", 1000),
              1.0 / 6, 1e-4);
}

TEST_P(OnePass, SeesTheTopsOfSinesAndSawteeth) {
  const double angle = std::acos(0.99);
  const double top = (std::sin(angle) - 0.99 * angle) / 50;
  for (const int tops : {53, 200})
    EXPECT_NEAR(integral("max(0, sin(100*time) - 0.99)", tops * std::numbers::pi / 50) / top, tops, 0.5);
  EXPECT_NEAR(integral("noEvent(if mod(time, 1) > 0.99 then 1 else 0)", 20), 0.2, 1e-4);
  EXPECT_NEAR(integral("if atan2(sin(time), cos(time)) > 3.1 then 1 else 0", 200), 32 * (std::numbers::pi - 3.1), 1e-6);
}

TEST_P(OnePass, LetsGoOfTheCarrierOfABurstThatHasDiedOut) {
  // The run spans a thousand million radians.
  EXPECT_NEAR(integral("1e9*exp(-1e8*time)*sin(1e9*time)", 1), 1 / 1.01, 1e-4);
}

TEST_P(OnePass, KeepsTheDigitsOfASteadyDecay) {
  const Result r = run("Real x(start = 1, fixed = true), level = log(x); equation der(x) = -x;", 100);
  EXPECT_NEAR(r.last("level"), -100, 1e-2);
}

INSTANTIATE_TEST_SUITE_P(Solvers, OnePass, testing::Values("auto", "adams", "bdf", "ida", "rk-like", "radau"));

TEST(Steps, AVeryStiffContactLetsGoWhenItsLoadDoes) {
  // The bounces are over long before the load turns at time 1. From then on, x'' = time - 1.
  for (const double tolerance : {1e-6, 1e-8, 1e-10}) {
    const Result r =
        simulate(R"(model M Real x(start = 1e-3, fixed = true), v(start = 0, fixed = true), gap = x - 0.1*time;
      equation der(x) = v; der(v) = time - 1 + (if gap < 0 then -1e10*gap - 7e4*(v - 0.1) else 0); end M;)",
                 {.stopTime = 2, .tolerance = tolerance});
    EXPECT_NEAR(r.last("gap"), 1.0 / 6, 2e-4) << tolerance;
  }
}

}  // namespace
}  // namespace orrery::tests
