// Shapes of model for which the compiler takes a shortcut so that its cost stays linear.
#include <gtest/gtest.h>

#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

constexpr const char* kRunningSums = R"(
  function runningSums
    input Real u[:];
    output Real y[size(u, 1)];
  protected
    Integer k = 1;
  algorithm
    y := u;
    while k < size(u, 1) and y[k] < 1e9 loop
      y[k + 1] := y[k] + u[k + 1];
      k := k + 1;
    end while;
  end runningSums;
)";

TEST(WideCalls, WaitForArgumentsAndTheirConditions) {
  const Result result = simulate(std::string(kRunningSums) + R"(model M
    Real y[100], u[100], gate;
  equation
    y = runningSums({if noEvent(gate > 0) then u[i] else 0 for i in 1:100});
    u = {i*time for i in 1:100};
    gate = time - 0.999;
  end M;)");
  EXPECT_DOUBLE_EQ(result.at("y[100]", 0.5), 0);
  EXPECT_DOUBLE_EQ(result.last("y[100]"), 5050);
}

TEST(WideCalls, JoinALoopThroughAnArgument) {
  const Result result = simulate(std::string(kRunningSums) + R"(model M
    Real y[100];
  equation
    y = runningSums({if i == 1 then y[100]/2 else time for i in 1:100});
  end M;)");
  EXPECT_NEAR(result.last("y[100]"), 198, 1e-6);
}

TEST(SharedModifiers, GiveEachComponentItsOwnElement) {
  const Result result = simulate(R"(model M
    model Part
      parameter Integer n;
      parameter Real gain;
      input Real u;
      Real y[n] = fill(gain*u, n);
    end Part;
    parameter Real step = 2;
    Real w[40] = {i*time for i in 1:40}, shifted[3];
    Part part[40](n = {1 + mod(i, 3) for i in 1:40}, gain = {step*i for i in 1:40}, u = 3*w);
  equation
    for k in 1:3 loop
      shifted[k] = ({k*100 + i*time for i in 1:40})[7];
    end for;
  end M;)");
  EXPECT_DOUBLE_EQ(result.last("part[1].y[2]"), 2 * 3);
  EXPECT_DOUBLE_EQ(result.last("part[38].y[3]"), 2 * 38 * 3 * 38);
  EXPECT_DOUBLE_EQ(result.last("shifted[1]"), 107);
  EXPECT_DOUBLE_EQ(result.last("shifted[3]"), 307);
}

}  // namespace
}  // namespace orrery::tests
