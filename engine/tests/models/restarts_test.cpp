// Motions that tempt an integrator to take a short cut: just after an event, and while a fast mode rings.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using std::numbers::pi;

/// The models are stiff, so the explicit methods are left out.
class StiffMotion : public testing::TestWithParam<const char*> {
 protected:
  static Result run(const std::string& body, double stopTime) {
    return simulate("model M\n" + body + "\nend M;", {.stopTime = stopTime, .solver = GetParam()});
  }
};

TEST_P(StiffMotion, AShaftThatReallyRingsKeepsItsEnergy) {
  const Result r = run(R"(
      Real phi1(start = 1, fixed = true), phi2(start = 0, fixed = true), sensed(start = 0, fixed = true);
      Real w1(start = 0, fixed = true), w2(start = 0, fixed = true);
      Real energy = (w1 - w2)^2/4 + 5000*(phi1 - phi2)^2/2, momentum = w1 + w2;
    equation
      der({phi1, phi2}) = {w1, w2};
      der(w1) = 5000*(phi2 - phi1) + cos(time);
      der(w2) = 5000*(phi1 - phi2) + cos(time);
      1e-7*der(sensed) = w2 - sensed;)",
                       5);
  EXPECT_NEAR(r.last("energy"), 2500, 25);
  EXPECT_NEAR(r.last("momentum"), 2 * std::sin(5), 1e-4);
}

TEST_P(StiffMotion, AFastModeRingsOutAtItsOwnRateAndStaysDead) {
  for (const double decay : {2.0, 5.0, 20.0}) {
    const Result r = run(fmt::format(R"(
        Real x(start = 1, fixed = true), v(start = 1, fixed = true);
        Real offset = x - sin(time), slip = v - cos(time);
        Real amplitude = sqrt(offset^2 + ((slip + {0}*offset)/1000)^2);
      equation
        der(x) = v;
        der(v) = -sin(time) - (1e6 + {0}^2)*offset - 2*{0}*slip;)",
                                     decay),
                         20);
    EXPECT_NEAR(r.at("amplitude", 0.2), std::exp(-0.2 * decay), 2e-3) << decay;
    EXPECT_NEAR(r.last("x"), std::sin(20), 1e-4) << decay;
    EXPECT_NEAR(r.last("v"), std::cos(20), 5e-2) << decay;
  }
}

TEST_P(StiffMotion, ARelayThatIsThrownStraightBackKeepsItsPeriod) {
  // It is on for a ten-thousandth of each period of 1.
  const Result r = run(R"(
      Real x(start = 0.5, fixed = true), sensed(start = 0.5, fixed = true), onTime(start = 0, fixed = true);
      Boolean on(start = false, fixed = true);
      Integer n(start = 0, fixed = true);
    equation
      on = x < 0 or pre(on) and x < 1;
      der(x) = if on then 1e4 else -1/(1 - 1e-4);
      der(onTime) = if on then 1 else 0;
      1e-7*der(sensed) = x - sensed;
      when on then n = pre(n) + 1; end when;)",
                       20);
  EXPECT_EQ(r.last("n"), 20);
  EXPECT_NEAR(r.last("onTime"), 20e-4, 1e-7);
  EXPECT_NEAR(r.last("sensed"), 0.5, 1e-4);
}

TEST_P(StiffMotion, AnIdealDiodeWhoseCurrentHugsZeroPassesEachHalfWave) {
  const Result r = run(R"(
      Real u = sin(time - 1), i(start = 0, fixed = true), charge(start = 0, fixed = true);
    equation
      1e-6*der(i) = u - (if i > 0 then 1 else 1e6)*i;
      der(charge) = i;)",
                       20 * pi);
  EXPECT_NEAR(r.last("charge"), 20, 2e-3);
}

TEST_P(StiffMotion, TwoEventsInQuickSuccessionLeaveNoTrace) {
  for (const double gap : {1e-6, 1e-9, 1e-12}) {
    const Result r = run(fmt::format(R"(
        Real x(start = 0, fixed = true), v(start = 1, fixed = true), sensed(start = 0, fixed = true);
      equation
        der(x) = v;
        der(v) = (if time > 1 then 1 else 0) - (if time > 1 + {} then 1 else 0);
        1e-6*der(sensed) = x - sensed;)",
                                     gap),
                         1000);
    EXPECT_NEAR(r.last("v"), 1 + gap, 1e-6) << gap;
    EXPECT_NEAR(r.last("sensed"), 1000 + (999 * gap), 1e-3) << gap;
  }
}

TEST_P(StiffMotion, ASignalThatLeavesItsBoundarySlowlyDoesNotTurnBack) {
  // After t = 1, x is the integral of (1 - cos s)^2, which starts as s^5/20.
  const Result r = run(R"(
      Real x(start = 0, fixed = true), c(start = 1, fixed = true), s(start = 0, fixed = true);
      Real sensed(start = 0, fixed = true), pace = if time > 1 then 1 else 0;
      Integer n(start = 0, fixed = true);
    equation
      der({c, s}) = pace*{-s, c};
      der(x) = (1 - c)^2;
      1e-6*der(sensed) = x - sensed;
      when {x > 1e-9, x < 1e-9} then n = pre(n) + 1; end when;)",
                       1 + (2 * pi));
  EXPECT_EQ(r.last("n"), 1);
  EXPECT_NEAR(r.last("x"), 3 * pi, 1e-3);
}

TEST_P(StiffMotion, AShortDischargeAtEachCrossingConservesCharge) {
  const Result r = run(R"(
      Real phi(start = 0, fixed = true), held(start = 0, fixed = true), passed(start = 0, fixed = true);
    equation
      der(phi) = 1;
      der(held) = -1e6*held;
      der(passed) = 1e6*held;
      when sin(phi) > 0.5 then reinit(held, 1); end when;)",
                       20 * pi);
  EXPECT_NEAR(r.last("passed"), 10, 1e-4);
  EXPECT_NEAR(r.last("held"), 0, 1e-6);
}

TEST_P(StiffMotion, ManyWeakEventsDoNotDrainAnOscillator) {
  // The switched force is a spring's, so it stores what it takes.
  const Result r = run(R"(
      Real x(start = 1, fixed = true), v(start = 0, fixed = true), sensed(start = 1, fixed = true);
      Real energy = (v^2 + x^2)/2 + 1e-3*abs(x);
    equation
      der(x) = v;
      der(v) = -x - (if x > 0 then 1e-3 else -1e-3);
      1e-6*der(sensed) = x - sensed;)",
                       300);
  EXPECT_NEAR(r.last("energy"), 0.501, 2.5e-3);
}

INSTANTIATE_TEST_SUITE_P(Solvers, StiffMotion, testing::Values("auto", "bdf", "ida"));

}  // namespace
}  // namespace orrery::tests
