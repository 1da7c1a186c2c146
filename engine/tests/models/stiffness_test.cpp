#include <gtest/gtest.h>

#include <cmath>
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

TEST(Stiffness, SteepFrictionHoldsAMass) {
  EXPECT_NEAR(simulate(sliding("tanh(1e7*v)"), {.stopTime = 2}).last("x"), 0.25, 1e-5);
}

TEST(Stiffness, FrictionThatJumpsWithoutAnEventEndsTheRun) {
  const Result result = attempt(sliding("sign(v)"), {.stopTime = 20});
  EXPECT_EQ(result.status, 3);
  EXPECT_NEAR(result.last("x"), 0.25, 1e-3);
}

}  // namespace
}  // namespace orrery::tests
