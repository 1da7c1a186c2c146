#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

std::string model(const std::string& body) { return "model M\n" + body + "\nend M;"; }

const char* const kBall = R"(
  parameter Real e = 0.5;
  Real h(start = 5, fixed = true), v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h < 0 then reinit(v, -e*pre(v)); end when;)";

class WithSolver : public testing::TestWithParam<const char*> {};

TEST_P(WithSolver, ABallBouncesWithARowBeforeAndAfter) {
  const Result result =
      simulate(model(kBall), {.stopTime = 2.2, .interval = 0.07, .tolerance = 1e-9, .solver = GetParam()});
  EXPECT_NEAR(result.last("h"), 2.5 * 0.2 - 5 * 0.04, 1e-6);
  const std::vector<double> time = result.column("time");
  const auto row = std::ranges::adjacent_find(time) - time.begin();
  EXPECT_NEAR(time.at(row), 1, 1e-8);
  EXPECT_NEAR(result.column("v")[row], -10, 1e-7);
  EXPECT_NEAR(result.column("v")[row + 1], 5, 1e-7);
}

TEST_P(WithSolver, ARelaySwitches) {
  const Result result = simulate(model(R"(
    Real x(start = 0, fixed = true);
    Boolean on(start = true, fixed = true);
  equation
    on = x < -1 or pre(on) and x <= 1;
    der(x) = if on then 1 else -2;)"),
                                 {.stopTime = 30.5, .solver = GetParam()});
  EXPECT_NEAR(result.last("x"), 0.5, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(Events, WithSolver, testing::Values("auto", "adams", "bdf", "ida", "rk-like", "radau"));

TEST(Events, ABallThatComesToRestGetsNoWarning) {
  const Result result = simulate(readFile("examples/events/BouncingBall.mo"),
                                 {.parameters = {{"e", "0.9"}, {"v_rest", "0.005"}}, .stopTime = 20});
  EXPECT_EQ(result.messages, "");
  EXPECT_EQ(result.last("time"), 20);
}

TEST(Events, TheSmallestHopsBeforeRestAreNotMissed) {
  const Result result = simulate(model(R"(
    Real h(start = 5, fixed = true), v(start = 0, fixed = true);
    Boolean flying(start = true, fixed = true);
  equation
    der(h) = v;
    der(v) = if flying then -10 else 0;
    when h < 0 then
      flying = pre(v) < -1e-4;
      reinit(v, if flying then -0.8*pre(v) else 0);
    end when;)"),
                                 {.stopTime = 12});
  EXPECT_EQ(result.messages, "");
  EXPECT_EQ(result.last("flying"), 0);
  EXPECT_NEAR(result.last("h"), 0, 1e-9);
}

TEST(Events, ABurstOfRealSwitchingIsNotChattering) {
  const Result result = simulate(model(R"(
    Real x(start = 0, fixed = true);
    Boolean up(start = true, fixed = true);
    Integer turns(start = 0, fixed = true);
  equation
    up = x < -1 or pre(up) and x <= 1;
    der(x) = if time > 1 then 0 elseif up then 5000 else -5000;
    when change(up) then turns = pre(turns) + 1; end when;)"),
                                 {.stopTime = 1000});
  EXPECT_EQ(result.last("turns"), 2500);
}

TEST(Events, SamplesThatDifferByRoundingAreSimultaneous) {
  const Result result = simulate(model(R"(
    Integer fast(start = 0, fixed = true), seen(start = 0, fixed = true);
  equation
    when sample(0, 0.1) then fast = pre(fast) + 1; end when;
    when sample(0, 0.3) then seen = fast; end when;)"),
                                 {.stopTime = 0.3});
  EXPECT_EQ(result.last("fast"), 4);
  EXPECT_EQ(result.last("seen"), 4);
}

TEST(Events, TimeEventsAreExact) {
  const Result result = simulate(model(R"(
    discrete Real next(start = 0.125, fixed = true), at(start = 0, fixed = true);
  equation
    when time > pre(next) then next = 3*pre(next); at = time; end when;)"));
  EXPECT_EQ(result.last("at"), 0.375);
  EXPECT_EQ(result.statistics().events, 2);
}

TEST(Events, RoundingsCauseEvents) {
  const Result result = simulate(model(R"(
    Real a(start = 0, fixed = true), b(start = 0, fixed = true), c(start = 0, fixed = true);
  equation
    der(a) = floor(3*time);
    der(b) = ceil(-3*time);
    der(c) = div(6*time - 3, 2);)"),
                                 {.stopTime = 2});
  EXPECT_NEAR(result.last("a"), 5, 1e-9);
  EXPECT_NEAR(result.last("b"), -5, 1e-9);
  EXPECT_NEAR(result.last("c"), (-1 + 2 + 4 + 6 + 4) / 6.0, 1e-9);
}

TEST(Events, ATinySignalStillSwitches) {
  const Result result = simulate(model("Real q = 1e-12*sin(time); Boolean positive = q > 0;"), {.stopTime = 4});
  EXPECT_EQ(result.at("positive", 3.1), 1);
  EXPECT_EQ(result.at("positive", 3.2), 0);
}

TEST(Events, AHeldBranchMayEndAtItsCondition) {
  const Result result = simulate(
      model("Real x(start = 0, fixed = true), u = cos(time); equation der(x) = if u > 0 then sqrt(u)^2 else 0;"),
      {.stopTime = 3, .tolerance = 1e-8});
  EXPECT_NEAR(result.last("x"), 1, 1e-6);
}

TEST(Events, AnEndlessIterationIsNamed) {
  EXPECT_THAT(
      attempt(model("Boolean b(start = false, fixed = true); equation b = time > 0.5 and not pre(b);")).messages,
      HasSubstr("never comes to rest: b"));
}

TEST(Events, TerminateEndsTheRunAfterTheTerminalEvent) {
  const Result result = simulate(model(R"(
    Real x = time;
    discrete Real last(start = 0, fixed = true);
  equation
    when x > 0.3 then terminate("far enough"); end when;
    when terminal() then last = x; end when;)"));
  EXPECT_NEAR(result.last("last"), 0.3, 1e-12);
  EXPECT_THAT(result.messages, HasSubstr("far enough"));
}

TEST(Loops, ADiodeBridgeFindsItsModes) {
  const Result result = simulate(model(R"(
    Real u = sin(time), p, n, i, s[4], v[4], j[4];
    Boolean off[4];
  equation
    for k in 1:4 loop
      off[k] = s[k] < 0;
      v[k] = if off[k] then s[k] else 0;
      j[k] = if off[k] then 0 else s[k];
    end for;
    v = {u - p, -p, n - u, n};
    i = j[1] + j[2];
    i = j[3] + j[4];
    p - n = 2*i;)"),
                                 {.stopTime = 10, .interval = 0.5});
  for (const double time : {1.0, 4.0, 7.0, 10.0})
    EXPECT_NEAR(result.at("i", time), std::abs(std::sin(time)) / 2, 1e-12);
}

TEST(Loops, RecomputedValuesStayOnTheBranchOfTheRun) {
  const Result result = simulate(model(R"(
    Real angle(start = 0), area(start = 0, fixed = true), twice = 2*angle;
  equation
    sin(angle)*cos(time) = cos(angle)*sin(time);
    der(area) = angle;)"),
                                 {.stopTime = 20, .interval = 1, .tolerance = 1e-8});
  EXPECT_NEAR(result.last("area"), 200, 1e-4);
  EXPECT_NEAR(result.at("twice", 3), 6, 1e-9);
  EXPECT_NEAR(result.at("twice", 17), 34, 1e-9);
}

TEST(Loops, ABistableLoopJumpsOnlyWhereItsBranchEnds) {
  const Result result = simulate(model(R"(
    Real x(start = 0, fixed = true), y(start = 1);
  equation
    y = max(-1, min(1, 1000*(y - x)));
    der(x) = y;)"),
                                 {.stopTime = 4, .interval = 0.5, .tolerance = 1e-8});
  EXPECT_NEAR(result.at("x", 2), 2 * 0.999 - 2, 1e-4);
  EXPECT_NEAR(result.last("x"), 4 - 4 * 0.999, 1e-4);
}

TEST(Loops, ANarrowLinearRangeIsFound) {
  const Result result = simulate(model(R"(
    Real i, v = max(-15, min(15, 1e4*(300*sin(time) - 1e5*i)));
  equation
    v = 1e3*i - (300*sin(time) - 1e5*i);)"),
                                 {.stopTime = 6, .interval = 1});
  const double gain = 300 * 1e-2 * 1e4 / (1e4 + 1.01);
  for (const double time : {1.0, 3.0, 5.0}) EXPECT_NEAR(result.at("v", time), gain * std::sin(time), 1e-6);
}

TEST(Loops, ALargeLinearLoopIsSolvedSparsely) {
  const Result result = simulate(model(R"(
    Real x[120], c = 2 + time;
  equation
    (c - 1)*x[1] - (c - 1)*x[2]/2 = 0;
    for k in 2:119 loop (c - 1)*x[k] = (c - 1)*x[k - 1]/2 + (c - 1)*x[k + 1]/2; end for;
    (c - 1)*x[120] - (c - 1)*x[119]/2 = 121*time;)"),
                                 {.interval = 0.5});
  EXPECT_NEAR(result.last("x[37]"), 37, 1e-9);
}

TEST(Loops, ASmallLinearLoopMayPassThroughASingularPoint) {
  const Result result = simulate(model(R"(
    Real x, y, c = abs(time - 0.5), d = 1 + time;
  equation
    d*x + d*y = 2*d;
    d*x + (d + c)*y = 2*d + 3*c;)"),
                                 {.interval = 0.25});
  EXPECT_NEAR(result.at("y", 0.25), 3, 1e-12);
  EXPECT_NEAR(result.at("x", 0.5) + result.at("y", 0.5), 2, 1e-12);
}

TEST(Events, FrequentEventsCostFewEvaluations) {
  const Result result = simulate(model(R"(
    Real x(start = 0, fixed = true);
    discrete Real u(start = -1, fixed = true);
  equation
    der(x) = 100*(u - x);
    when sample(0, 0.001) then u = -pre(u); end when;)"));
  EXPECT_NEAR(result.last("x"), -std::tanh(0.05), 1e-5);
  EXPECT_LT(result.statistics().evaluations, 20 * result.statistics().events);
}

TEST(Loops, HomotopyPicksTheSolution) {
  EXPECT_NEAR(simulate(model("Real x(start = 3); equation 0 = homotopy(x^3 - 4*x, x + 3);")).last("x"), -2, 1e-10);
}

TEST(Loops, AMissingSolutionIsReported) {
  const Result result = attempt(model("Real current(start = 1); equation current^2 + exp(current) + 1 = 0;"));
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.messages, HasSubstr("the equations for current have no solution"));
}

TEST(Failures, AnUnusedVariableStillFails) {
  const Result result = attempt(model("Real level = 1 - time, outflow = sqrt(level);"), {.stopTime = 2});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.messages, testing::ContainsRegex("at time 1\\.00[0-4]"));
  EXPECT_NEAR(result.at("outflow", 0.64), 0.6, 1e-12);
}

TEST(Failures, AnOverflowNamesItsVariable) {
  EXPECT_THAT(attempt(model("Real big = exp(1000*time);")).messages, HasSubstr("big has become infinite"));
}

TEST(Failures, AssertionsAreCheckedBetweenRows) {
  const Result result = attempt(model(R"(
    Real x(start = 0, fixed = true);
  equation
    der(x) = cos(time);
    assert(x < 0.9, "too high");)"),
                                {.stopTime = pi, .interval = pi});
  EXPECT_THAT(result.messages, HasSubstr("too high"));
}

TEST(Delays, FeedbackFollowsTheMethodOfSteps) {
  const Result result = simulate(model("Real x(start = 1, fixed = true); equation der(x) = -delay(x, 1);"),
                                 {.stopTime = 3, .tolerance = 1e-8});
  EXPECT_NEAR(result.at("x", 2), -0.5, 1e-5);
  EXPECT_NEAR(result.last("x"), -1.0 / 6, 1e-5);
}

TEST(Delays, AJumpStaysSharp) {
  const Result result = simulate(model(R"(
    Real pile(start = 0, fixed = true);
  equation
    der(pile) = delay(if time < 0.3 then 0 else 2, 0.45);)"),
                                 {.stopTime = 1.6, .interval = 0.2});
  EXPECT_NEAR(result.last("pile"), 1.7, 1e-9);
}

TEST(Delays, ASpatialDistributionCarriesItsInput) {
  const Result result = simulate(model(R"(
    Real left, right;
  equation
    (left, right) = spatialDistribution(sin(time), 0, 2*time, true, {0, 1}, {0, 0});)"));
  EXPECT_NEAR(result.last("right"), std::sin(0.5), 1e-5);
}

TEST(Lowering, SharedBranchesThatCanFailStayLazyAndSmall) {
  const Result result = simulate(model(R"(
    Real y, u = time - 0.5;
  algorithm
    y := u;
    for k in 1:40 loop
      y := noEvent(if u > 0 then sqrt(y) else 0) + noEvent(if u > 0.1*k then log(y) else 0);
    end for;)"),
                                 {.stopTime = 0.55, .interval = 0.11});
  EXPECT_EQ(result.at("y", 0.44), 0);
  EXPECT_NEAR(result.last("y"), 1, 1e-9);
}

TEST(Lowering, CodeDoesNotGrowWithAGrid) {
  const auto run = [](int n) {
    return simulate(model("parameter Integer n = " + std::to_string(n) + R"(;
      Real x[n](each start = 1, each fixed = true);
    equation
      for i in 1:n loop der(x[i]) = -x[i]*i/n; end for;)"),
                    {.interval = 0.5});
  };
  const auto bytes = [](const Result& result) { return result.run->model().compilation().executable->codeBytes(); };
  const Result large = run(5000);
  EXPECT_EQ(bytes(run(1000)), bytes(large));
  EXPECT_NEAR(large.last("x[2500]"), std::exp(-0.5), 1e-4);
}

}  // namespace
}  // namespace orrery::tests
