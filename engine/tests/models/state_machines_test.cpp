// Clocked state machines. The expected sequences are worked out tick by tick from the language's rules.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> atTicks(const Result& result, const std::string& name, int count) {
  std::vector<double> values;
  values.reserve(count);
  for (int tick = 0; tick < count; ++tick) values.push_back(result.at(name, tick + 0.5));
  return values;
}

const std::string kCounters = R"(
  block Up outer output Integer n; equation n = previous(n) + 3; end Up;
  block Down outer output Integer n; equation n = previous(n) - 2; end Down;
  block Idle end Idle;
  block Count Integer k(start = 10); equation k = previous(k) + 1; end Count;)";

Result runMachine(const std::string& model) { return simulate(kCounters + model, {.stopTime = 12}); }

TEST(StateMachines, StatesShareAnOuterOutput) {
  const Result r = runMachine(R"(
    model M inner Integer n(start = 0); Up up; Down down;
    equation
      initialState(up);
      transition(up, down, n > 7, immediate = false);
      transition(down, up, n < 4, immediate = false);
    end M;)");
  EXPECT_THAT(atTicks(r, "n", 9), ElementsAre(3, 6, 9, 7, 5, 3, 6, 9, 7));
  EXPECT_THAT(r.messages, HasSubstr("tick once a second"));
}

TEST(StateMachines, AStateIsResetOrResumed) {
  const Result r = runMachine(R"(
    model M Count a, b; Real t = sample(time, Clock(1, 1)); Boolean inA = activeState(a);
    equation
      initialState(a);
      transition(a, b, ticksInState() >= 2, immediate = false, reset = false);
      transition(b, a, timeInState() >= 2 and t > 0);
    end M;)");
  EXPECT_THAT(atTicks(r, "inA", 8), ElementsAre(1, 1, 0, 0, 1, 1, 0, 0));
  EXPECT_THAT(atTicks(r, "a.k", 8), ElementsAre(11, 12, 12, 12, 11, 12, 12, 12));
  EXPECT_THAT(atTicks(r, "b.k", 8), ElementsAre(10, 10, 11, 12, 12, 12, 13, 14));
  EXPECT_EQ(r.messages, "");
}

TEST(StateMachines, TheLowestPriorityNumberFires) {
  const Result r = runMachine(R"(
    model M Idle a, b, c; Integer where = if activeState(a) then 1 elseif activeState(b) then 2 else 3;
    equation
      initialState(a);
      transition(a, b, true, priority = 2);
      transition(a, c, true, immediate = false);
    end M;)");
  EXPECT_THAT(atTicks(r, "where", 3), ElementsAre(1, 3, 3));
}

TEST(StateMachines, ParallelMachinesInAStateSynchronize) {
  const Result r = runMachine(R"(
    block Work
      inner outer output Integer n;
      Up rise; Idle risen; Count wait; Idle waited;
    equation
      initialState(rise);
      transition(rise, risen, n >= 6, immediate = false);
      initialState(wait);
      transition(wait, waited, wait.k >= 13, immediate = false);
    end Work;
    model M inner Integer n(start = 0); Work work; Down rest;
    equation
      initialState(work);
      transition(work, rest, true, immediate = false, synchronize = true);
      transition(rest, work, n <= 2, immediate = false);
    end M;)");
  EXPECT_THAT(atTicks(r, "n", 11), ElementsAre(3, 6, 6, 6, 4, 2, 5, 8, 8, 8, 6));
  EXPECT_THAT(atTicks(r, "work.wait.k", 8), ElementsAre(11, 12, 13, 13, 13, 13, 11, 12));
}

TEST(StateMachines, OutputsOfStatesDriveOneSignal) {
  const Result r = runMachine(R"(
    block Scale
      parameter Real k; Modelica.Blocks.Interfaces.RealInput u; Modelica.Blocks.Interfaces.RealOutput y;
      Modelica.Blocks.Math.Gain gain(k = k);
    equation connect(u, gain.u); connect(gain.y, y); end Scale;
    model M
      Real t = sample(time, Clock(1, 1)); Real x(start = 0, fixed = true);
      Scale low(k = 1, u = t), high(k = 10, u = t); Modelica.Blocks.Math.Gain out(k = 1);
    equation
      connect(low.y, out.u); connect(high.y, out.u);
      initialState(low);
      transition(low, high, t > 2.5);
      der(x) = hold(out.y);
    end M;)");
  EXPECT_THAT(atTicks(r, "out.y", 5), ElementsAre(0, 1, 2, 30, 40));
  EXPECT_NEAR(r.at("x", 5), 73, 1e-3);
}

TEST(StateMachines, FaultsAreNamed) {
  const auto fault = [](const std::string& equations) {
    return attempt(kCounters + "model M Idle a, b, c; equation " + equations + " end M;").messages;
  };
  EXPECT_THAT(fault("transition(a, b, true);"), HasSubstr("needs an initialState"));
  EXPECT_THAT(fault("initialState(a); initialState(b); transition(a, b, true);"), HasSubstr("only one initial state"));
  EXPECT_THAT(fault("initialState(a); transition(a, b, true); transition(a, c, true);"), HasSubstr("with priority 1"));
  EXPECT_THAT(fault("initialState(a); transition(a, b, activeState(c));"), HasSubstr("'c' is not a state"));
}

}  // namespace
}  // namespace orrery::tests
