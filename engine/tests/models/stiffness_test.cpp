#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// A mass that slides to rest at 0.25, and is then shaken too gently to move.
std::string sliding(const std::string& direction) {
  return "model M Real x(start = 0, fixed = true), v(start = 1, fixed = true); equation der(x) = v;"
         "der(v) = -2*" +
         direction + " + sin(10*max(time - 1, 0)); end M;";
}

TEST(Stiffness, ThatHasPassedDoesNotFreezeAState) {
  for (const char* solver : {"auto", "bdf", "ida"}) {
    const Result result = simulate(R"(model M
        Real y(start = 1, fixed = true);
      equation
        der(y) = -1e12*exp(-1000*time)*(y - 1) + 1;
      end M;)",
                                   {.stopTime = 2, .solver = solver});
    // The state is let go when the rate has fallen to 1000/s, less Euler's constant.
    EXPECT_NEAR(result.last("y"), 3 - (std::log(1e9) + 0.5772157) / 1000, 1e-4) << solver;
  }
}

TEST(Stiffness, ALongStepFromAQuietSpellIsNotTrustedAfterAnEvent) {
  for (const char* solver : {"auto", "rk-like"}) {
    for (const int frequency : {30, 50, 70, 110}) {
      const std::string text = "model M Real E(start = 0, fixed = true), u = sin(2*Modelica.Constants.pi*" +
                               std::to_string(frequency) + "*time); equation der(E) = if u > 0 then u else 0; end M;";
      EXPECT_NEAR(simulate(text, {.solver = solver}).last("E"), 0.3183099, 2e-4) << solver << frequency;
    }
  }
}

/// A mass on a spring, pushed by a square wave in resonance, and a sensor with a lag.
constexpr const char* kPushed = R"(model M
    parameter Real lag = 1;
    Real x(start = 0, fixed = true), v(start = 0, fixed = true), y(start = 0, fixed = true);
    Real force = if sin(time) > 0 then 1 else -1;
  equation
    der(x) = v;
    der(v) = force - x;
    lag*der(y) = x - y;
  end M;)";

TEST(Stiffness, AMultistepMethodStaysAccurateAcrossEvents) {
  for (const auto& [solver, lag] : {std::pair("bdf", "1e-7"), {"ida", "1e-7"}, {"adams", "1"}}) {
    const Result result =
        simulate(kPushed, {.parameters = {{"lag", lag}}, .stopTime = 20 * std::numbers::pi, .solver = solver});
    // Each half period adds 2 to the amplitude.
    EXPECT_NEAR(result.last("x"), -40, 5e-3) << solver;
  }
}

TEST(Stiffness, AFastTransientAfterAnEventIsFollowed) {
  for (const char* solver : {"auto", "bdf", "ida"}) {
    const Result result = simulate(R"(model M
        Real x(start = 0, fixed = true), y(start = -1, fixed = true);
        discrete Real lag(start = 0, fixed = true);
      equation
        der(x) = cos(time);
        1e-6*der(y) = (if time > 0.5 then 1 else -1) - y;
        when y > 0 then lag = time - 0.5; end when;
      end M;)",
                                   {.solver = solver});
    EXPECT_NEAR(result.last("lag") / 1e-6, std::numbers::ln2, 1e-4) << solver;
  }
}

TEST(Stiffness, AShortPulseThatAnEventSetsOffIsNotSteppedOver) {
  // Each has the area 1, and the second starts from zero.
  for (const std::string pulse : {"exp(-s)", "s*exp(-s)"}) {
    for (const char* solver : {"auto", "bdf", "ida", "adams", "rk-like", "radau"}) {
      const Result result = simulate(R"(model M
          discrete Real fired(start = -1, fixed = true);
          Real s = (time - fired)/1e-5, q(start = 0, fixed = true);
        equation
          when sample(0.5, 1) then fired = time; end when;
          1e-5*der(q) = )" + pulse + "; end M;",
                                     {.stopTime = 10, .solver = solver});
      EXPECT_NEAR(result.last("q"), 10, 5e-3) << pulse << solver;
    }
  }
}

TEST(Stiffness, ABarelyDampedOscillationDiesOutWhileOtherStatesMove) {
  const Result result = simulate(R"(model M
      Real x(start = 1, fixed = true), v(start = 1e-2, fixed = true);
      Real c(start = 1, fixed = true), s(start = 0, fixed = true);
    equation
      der(c) = -s;
      der(s) = c;
      der(x) = v;
      der(v) = 1e10*(c - x) - 200*v;
    end M;)",
                                 {.stopTime = 10});
  EXPECT_NEAR(result.last("v"), -std::sin(10), 1e-4);
  EXPECT_LT(result.statistics().steps, 50'000);  // Its own period would take millions.
}

TEST(Stiffness, StatesThatTieForAMaximumDoNotDrift) {
  const Result result = simulate(R"(model M
      constant Integer n = 120;
      Real s[n](start = {k/n for k in 1:n}, each fixed = true), top = max(s);
    equation
      der(s) = 1000*(fill(top, n) - s);
    end M;)",
                                 {.solver = "bdf"});
  EXPECT_NEAR(result.last("s[1]"), 1, 1e-3);
  EXPECT_LT(result.statistics().jacobians, 12);
}

TEST(Stiffness, SteepFrictionGivesWayToASuddenPush) {
  for (const char* solver : {"auto", "bdf", "ida"}) {
    const Result result = simulate(R"(model M
        Real x(start = 0, fixed = true), v(start = 1, fixed = true);
      equation
        der(x) = v;
        der(v) = (if time > 5 and time < 5.1 then 2 else 0) - tanh(1e7*v);
      end M;)",
                                   {.stopTime = 10, .solver = solver});
    EXPECT_NEAR(result.last("x"), 0.51, 1e-4) << solver;
  }
}

TEST(Stiffness, ATankThatRunsDryStaysEmpty) {
  const Result result =
      simulate("model M Real h(start = 1, fixed = true); equation der(h) = -sqrt(h); end M;", {.stopTime = 3});
  EXPECT_NEAR(result.at("h", 1.002), 0.499 * 0.499, 1e-5);
  EXPECT_NEAR(result.last("h"), 0, 1e-9);
  EXPECT_LT(result.statistics().steps, 5000);
}

TEST(Stiffness, SteepFrictionHoldsAMass) {
  EXPECT_NEAR(simulate(sliding("tanh(1e7*v)"), {.stopTime = 2}).last("x"), 0.25, 1e-5);
}

TEST(Stiffness, FrictionThatJumpsWithoutAnEventHoldsAMass) {
  EXPECT_NEAR(simulate(sliding("sign(v)"), {.stopTime = 20}).last("x"), 0.25, 1e-5);
}

}  // namespace
}  // namespace orrery::tests
