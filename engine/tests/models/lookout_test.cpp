// Signals that swing faster than the states that the integrator follows, and than the rows.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(Lookout, ASquareWaveIsOnHalfOfTheTime) {
  for (const double stop : {1.0, 7.0, 10.0}) {
    const Result r = simulate(R"(
      model M Real q(fixed = true); equation der(q) = if sin(100*Modelica.Constants.pi*time) > 0 then 1 else 0; end M;)",
                              {.stopTime = stop, .interval = stop / 10});
    EXPECT_NEAR(r.last("q"), stop / 2, 1e-6);
  }
}

TEST(Lookout, EveryTurnOfAWheelIsCounted) {
  const Result r = simulate(R"(
    model M Real phi(start = 0.1, fixed = true); Integer n(start = 0, fixed = true);
    equation der(phi) = if time < 5 then 0.01 else 314; when sin(phi) > 0 then n = pre(n) + 1; end when; end M;)",
                            {.stopTime = 10});
  EXPECT_EQ(r.last("n"), std::floor((0.15 + 5 * 314) / (2 * std::numbers::pi)));
}

TEST(Lookout, NarrowPeaksAreSeen) {
  const Result r =
      simulate("model M Real q(fixed = true); equation der(q) = if sin(200*time) > 0.99 then 1 else 0; end M;",
               {.stopTime = std::numbers::pi, .interval = 0.1});
  EXPECT_NEAR(r.last("q"), std::acos(0.99), 1e-6);
}

TEST(Lookout, AConditionWithNoRelationOnRealsFiresOnTime) {
  for (const std::string condition : {"sign(time - 0.33) > 0", "sign(time - 0.33) == 1"}) {
    const Result r = simulate("model M discrete Real t(start = 0, fixed = true); equation when " + condition +
                              " then t = time; end when; end M;");
    EXPECT_NEAR(r.last("t"), 0.33, 1e-12) << condition;
  }
}

TEST(Lookout, AnIntegerThatAnAlgorithmTakesFromAFunctionChangesOnTime) {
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

}  // namespace
}  // namespace orrery::tests
