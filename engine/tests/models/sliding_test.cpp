// Conditions whose two sides drive the model back to their boundary.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

/// Each half swing loses 0.2, so the mass sticks at -0.05, at time 5 pi.
std::string rubbingOscillator(const std::string& friction) {
  return fmt::format(R"(
    function law input Real v; output Real f; algorithm if v > 0 then f := 1; else f := -1; end if; end law;
    function kept input Real v; output Real f; algorithm f := sign(v); annotation(Inline = false); end kept;
    model M
      Real x(start = 1.05, fixed = true), v(start = 0, fixed = true), f = 0.1*({});
    equation
      der(x) = v;
      der(v) = -x - f;
    end M;)",
                     friction);
}

TEST(Sliding, FrictionSticksHoweverItIsWritten) {
  for (const char* friction :
       {"if v > 0 then 1 else -1", "if v > 0 then 1 elseif v < 0 then -1 else 0", "sign(v)", "-sign(-3*v)",
        "noEvent(if v >= 0 then 1 else -1)", "law(v)", "kept(v)", "if 0 < v then 1 elseif 2*v < 0 then -1 else 0"}) {
    const Result r = attempt(rubbingOscillator(friction), {.stopTime = 30});
    ASSERT_EQ(r.status, 0) << friction << r.messages;
    EXPECT_NEAR(r.last("x"), -0.05, 1e-4) << friction;
    EXPECT_NEAR(r.last("v"), 0, 1e-9) << friction;
    EXPECT_NEAR(r.last("f"), 0.05, 1e-4) << friction;
    EXPECT_THAT(r.messages, HasSubstr("from time 15.70")) << friction;
    EXPECT_TRUE(r.confirmed()) << friction;
  }
}

TEST(Sliding, EverySolverAndToleranceFindsIt) {
  for (const char* solver : {"auto", "adams", "bdf", "ida", "rk-like", "radau"}) {
    for (const double tolerance : {1e-4, 1e-7, 1e-11}) {
      const Result r = attempt(rubbingOscillator("sign(v)"),
                               {.stopTime = 30, .tolerance = tolerance, .solver = solver, .quick = true});
      ASSERT_EQ(r.status, 0) << solver << tolerance << r.messages;
      EXPECT_NEAR(r.last("x"), -0.05, 300 * tolerance + 1e-7) << solver << tolerance;
      EXPECT_LT(r.statistics().steps, 20'000) << solver << tolerance;
    }
  }
}

TEST(Sliding, AMassThatStartsStuckBreaksAway) {
  for (const char* friction : {"sign(v)", "if v > 0 then 1 else -1", "if v > 0 then 1 elseif v < 0 then -1 else 0"}) {
    const Result r = simulate(fmt::format("model M Real v(start = 0, fixed = true), f = {}; "
                                          "equation der(v) = time - f; end M;",
                                          friction),
                              {.stopTime = 3});
    EXPECT_NEAR(r.at("v", 0.9), 0, 1e-9) << friction;
    EXPECT_NEAR(r.at("f", 0.6), 0.6, 1e-6) << friction;
    EXPECT_NEAR(r.last("v"), 2, 1e-5) << friction;
    EXPECT_TRUE(r.confirmed()) << friction;
  }
}

TEST(Sliding, AForceThatPassesTheLimitOnlyBrieflyIsNotMissed) {
  const Result r = simulate(R"(model M Real x(start = 0, fixed = true), v(start = 0, fixed = true);
    equation der(x) = v; der(v) = 1.01*sin(100*time)^2 - sign(v); end M;)",
                            {.stopTime = 10 * std::numbers::pi});
  const Result one = simulate(R"(model M Real x(start = 0, fixed = true), v(start = 0, fixed = true);
    equation der(x) = v; der(v) = 1.01*sin(100*time)^2 - (if v > 0 or sin(100*time)^2 > 1/1.01 then 1 else 1.01*sin(100*time)^2);
    end M;)",
                              {.stopTime = std::numbers::pi / 100, .tolerance = 1e-10});
  EXPECT_NEAR(r.last("x"), 1000 * one.last("x"), one.last("x"));
}

TEST(Sliding, WhatIsSwitchedShowsItsMean) {
  // The heater must give 0.1 of its 0.4, and a quarter of the time at 2 V is no steady 1 V.
  const Result r = simulate(R"(model M
      Real T(start = 20, fixed = true), u, P = u^2/10, charge(start = 0, fixed = true);
      Boolean on = T < 20;
    equation
      u = if on then 2 else 0;
      der(T) = (10 - T)/100 + P;
      der(charge) = u;
    end M;)",
                            {.stopTime = 100});
  EXPECT_NEAR(r.last("T"), 20, 1e-8);
  EXPECT_NEAR(r.at("u", 50), 0.5, 1e-7);
  EXPECT_NEAR(r.at("P", 50), 0.1, 1e-7);
  EXPECT_NEAR(r.last("charge"), 50, 1e-4);
}

TEST(Sliding, ALibraryRelayWithNoBandFollowsAStepOfItsSetPoint) {
  const Result r = simulate(R"(model M import Modelica.Blocks.*;
      Logical.OnOffController relay(bandwidth = 0, u = x, reference = if time < 3 then 1 else 0.5);
      Math.BooleanToReal power(realTrue = 2, u = relay.y);
      Real x(start = 0, fixed = true);
    equation der(x) = power.y - x; end M;)",
                            {.stopTime = 6});
  EXPECT_NEAR(r.at("x", 2), 1, 1e-7);
  EXPECT_NEAR(r.at("x", 3.6), std::exp(-0.6), 1e-4);
  EXPECT_NEAR(r.last("x"), 0.5, 1e-7);
  EXPECT_NEAR(r.at("power.y", 5), 0.5, 1e-6);
}

TEST(Sliding, ARelayThatDrivesASwitchHoldsTheCurrent) {
  for (const char* leak : {"1e-5", "0"}) {
    const Result r = simulate(R"(model M import Modelica.Electrical.Analog.*; parameter Real r = 1;
        Sources.ConstantVoltage source(V = 10); Basic.Ground ground; Ideal.IdealDiode d(Ron = r, Goff = r);
        Ideal.IdealClosingSwitch s(Ron = r, Goff = r, control = L.i < 2);
        Basic.Inductor L(L = 0.01, i(start = 0, fixed = true)); Basic.Resistor R(R = 1);
      equation
        connect(source.p, s.p); connect(s.n, L.p); connect(d.n, L.p); connect(L.n, R.p);
        connect(R.n, ground.p); connect(d.p, ground.p); connect(source.n, ground.p);
      end M;)",
                              {.parameters = {{"r", leak}}, .stopTime = 0.1});
    EXPECT_NEAR(r.last("L.i"), 2, 1e-6) << leak;
    EXPECT_NEAR(r.at("source.i", 0.05), -0.4, 1e-3) << leak;
  }
}

TEST(Sliding, SeveralSurfacesHoldAtOnceAndLetGoOneByOne) {
  // The upper block holds to the lower with 1, and that to the ground with 3. The lower is pulled.
  const Result r = simulate(R"(model M Real a(start = 0, fixed = true), b(start = 0, fixed = true);
    equation der(a) = -sign(a - b); der(b) = time + sign(a - b) - 3*sign(b); end M;)",
                            {.stopTime = 7});
  EXPECT_NEAR(r.at("b", 2.8), 0, 1e-9);
  EXPECT_NEAR(r.at("a", 4.2), 0.36, 1e-5);
  EXPECT_NEAR(r.last("a"), 1 + 2, 1e-5);
  EXPECT_NEAR(r.last("b"), 1 + 4, 1e-5);
}

TEST(Sliding, MoreContactsThanFreedomsShareTheLoad) {
  const Result r = simulate(R"(model M Real a(start = 0, fixed = true), b(start = 0, fixed = true);
    equation der(a) = time - sign(a) - 5*sign(a - b); der(b) = -sign(b) + 5*sign(a - b); end M;)",
                            {.stopTime = 4});
  EXPECT_NEAR(r.at("a", 1.92), 0, 1e-8);
  EXPECT_NEAR(r.last("a"), 1, 1e-5);
  EXPECT_NEAR(r.last("b"), 1, 1e-5);
}

TEST(Sliding, ThreeBlocksHoldALoadThatTakesAllTheirContacts) {
  const Result r =
      simulate(R"(model M Real v[3](each start = 0, each fixed = true), f = sign(v[1] - v[2]), g = sign(v[2] - v[3]);
    equation der(v) = {-f, f - g - time, g} - {2, 1, 2}.*sign(v); end M;)",
               {.stopTime = 4});
  EXPECT_NEAR(r.at("v[2]", 2.96), 0, 1e-8);
  EXPECT_NEAR(r.last("v[2]"), -0.5, 1e-5);
}

TEST(Sliding, ACurvedSurfaceIsFollowed) {
  const Result r =
      simulate(R"(model M Real x(start = 2, fixed = true), y(start = 0, fixed = true), u = -sign(x^2 + y^2 - 1);
    equation der(x) = -y + u*x; der(y) = x + u*y; end M;)",
               {.stopTime = 50});
  EXPECT_NEAR(r.last("x"), std::cos(50.0), 1e-3);
  EXPECT_NEAR(r.last("y"), std::sin(50.0), 1e-3);
}

TEST(Sliding, ATwistingControllerReachesTheOriginAndStays) {
  const Result r =
      simulate(R"(model M Real x(start = 1, fixed = true), v(start = 0, fixed = true), u = -2*sign(x) - sign(v);
    equation der(x) = v; der(v) = u + 0.3*sin(time); end M;)",
               {.stopTime = 20});
  EXPECT_NEAR(r.last("x"), 0, 1e-8);
  EXPECT_NEAR(r.at("u", 16), -0.3 * std::sin(16.0), 1e-3);
}

TEST(Sliding, ARelayOnThePositionHoldsALoad) {
  const Result r = simulate(R"(model M Real x(start = 0, fixed = true), v(start = 0, fixed = true);
    equation der(x) = v; der(v) = time - (if x > 0 then 1 else -1); end M;)",
                            {.stopTime = 2});
  EXPECT_NEAR(r.at("x", 0.9), 0, 1e-8);
  EXPECT_NEAR(r.last("x"), 1.0 / 6, 1e-4);
}

TEST(Sliding, SamplesAndDelaysGoOnThroughIt) {
  const Result r =
      simulate(R"(model M Real x(start = 1, fixed = true), late = delay(x, 1.5); Integer n(start = 0, fixed = true);
    equation der(x) = -sign(x); when sample(0, 0.25) then n = pre(n) + 1; end when; end M;)",
               {.stopTime = 3.1});
  EXPECT_NEAR(r.at("late", 2), 0.5, 1e-5);
  EXPECT_EQ(r.last("n"), 13);
}

TEST(Sliding, ASampleReadsTheMean) {
  const Result r =
      simulate(R"(model M Real v(start = 0, fixed = true), f = sign(v); discrete Real seen(start = 0, fixed = true);
    equation der(v) = 0.4*time - f; when sample(1, 1) then seen = f; end when;
      when terminal() then assert(abs(f - 0.88) < 1e-6, "not the mean"); end when; end M;)",
               {.stopTime = 2.2});
  EXPECT_NEAR(r.last("seen"), 0.8, 1e-9);
}

TEST(Sliding, CountingEndlessSwitchingHasNoAnswer) {
  const Result r = attempt(R"(model M Real x(start = 1, fixed = true); Integer n(start = 0, fixed = true);
    equation der(x) = if x > 0 then -1 else 1; when x > 0 then n = pre(n) + 1; end when; end M;)",
                           {.stopTime = 3});
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages, HasSubstr("chatters"));
}

TEST(Sliding, MotionThatDependsOnTheTimingOfTwoRelaysHasNoAnswer) {
  const Result r =
      attempt(R"(model M Real a(start = 1, fixed = true), b(start = 2, fixed = true), c(start = 0, fixed = true);
    equation der(a) = 0.2 - sign(a); der(b) = 0.1 - sign(b); der(c) = sign(a)*sign(b); end M;)",
              {.stopTime = 3});
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages, HasSubstr("how their switching is timed"));
}

TEST(Sliding, FrictionMayBeAQuotientOrActOnABelt) {
  const auto slide = [](const char* start, const char* friction) {
    return simulate(fmt::format("model M Real x(start = 0, fixed = true), v(start = {0} + 1, fixed = true); "
                                "equation der(x) = v - {0}; der(v) = -{1}; end M;",
                                start, friction),
                    {.stopTime = 3});
  };
  EXPECT_NEAR(slide("0", "2*v/abs(v)").last("x"), 0.25, 1e-6);
  EXPECT_NEAR(slide("1000", "sign(v - 1000)").last("x"), 0.5, 1e-6);
}

TEST(Sliding, ABranchForStandingStillIsStaticFriction) {
  const Result r = simulate(R"(model M Real v(start = 1, fixed = true), F = if time > 2 then 0.4*(time - 2) else 0;
    equation der(v) = F - (if v > 0 then 0.6 elseif v < 0 then -0.6 else max(-1, min(1, F))); end M;)",
                            {.stopTime = 5});
  EXPECT_NEAR(r.at("v", 4.4), 0, 1e-7);
  EXPECT_NEAR(r.last("v"), 0.25, 1e-4);
}

TEST(Sliding, ASpiralEndsWhereTwoSurfacesMeet) {
  const Result r = simulate(R"(model M Real x(start = 1, fixed = true), y(start = 0.3, fixed = true);
    equation der(x) = -sign(x) + 2*sign(y); der(y) = -2*sign(x) - sign(y); end M;)");
  EXPECT_NEAR(std::hypot(r.last("x"), r.last("y")), 0, 1e-9);
}

TEST(Sliding, AnotherConditionOnTheSurfaceHoldsForItsShareOfTheTime) {
  const Result r = simulate(R"(model M Real x(start = 1, fixed = true), below(start = 0, fixed = true);
    equation der(x) = if x > 0 then -1 else 1/3; der(below) = if 2*x < 0 then 1 else 0; end M;)",
                            {.stopTime = 5});
  EXPECT_NEAR(r.last("below"), 3, 1e-5);
}

TEST(Sliding, SoDoesOneThatIsWrittenInOtherVariables) {
  const Result r = simulate(R"(model M Real T(start = 293.15, fixed = true), below(start = 0, fixed = true);
      Real celsius = T - 273.15, fahrenheit = 32 + 1.8*celsius;
    equation der(T) = (283.15 - T)/100 + (if T < 293.15 then 0.4 else 0); der(below) = if 68 > fahrenheit then 1 else 0;
    end M;)",
                            {.stopTime = 100});
  EXPECT_NEAR(r.last("below"), 25, 1e-4);
}

TEST(Sliding, OneThatCannotBeToldToLieThereFailsTheRun) {
  const Result r = attempt(R"(model M Real x(start = 2, fixed = true), y(start = 0, fixed = true);
      Real u = if x^2 + y^2 > 1 then -1 else 1, inside(start = 0, fixed = true);
    equation der(x) = u*x - y; der(y) = u*y + x; der(inside) = if sqrt(x^2 + y^2) < 1 then 1 else 0; end M;)",
                           {.stopTime = 3});
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages, HasSubstr("another condition on that boundary"));
}

TEST(Sliding, AConditionThatIsAlikeOnBothSidesDoesNot) {
  const Result r = simulate(R"(model M Real v(start = 1, fixed = true), moving(start = 0, fixed = true);
    equation der(v) = 0.5 - sign(v); der(moving) = if abs(v) > 0 then 1 else 0; end M;)",
                            {.stopTime = 3});
  EXPECT_NEAR(r.last("moving"), 2, 1e-6);
}

TEST(Sliding, AnInflowToTheLowestOfThreeTanksIsNeverLost) {
  const Result r =
      attempt(R"(model M Real a(start = 0, fixed = true), b(start = 1, fixed = true), c(start = 2, fixed = true);
    equation der(a) = if a <= b and a <= c then 1 else 0; der(b) = if b < a and b <= c then 1 else 0;
      der(c) = if c < a and c < b then 1 else 0; end M;)",
              {.stopTime = 6});
  EXPECT_NEAR(r.last("a") + r.last("b") + r.last("c"), 3 + r.last("time"), 1e-4);
  EXPECT_GT(r.last("time"), 2.99);
}

TEST(Sliding, AQuantizerHoldsAtOneOfItsSteps) {
  for (const char* steps : {"floor(x)", "ceil(x) - 1", "div(x, 1)", "-div(-x, 1)", "x - mod(x, 1)", "integer(x)"}) {
    const Result r = simulate(
        fmt::format("model M Real x(start = 0, fixed = true), q = {}; equation der(x) = 1.25 - q; end M;", steps),
        {.stopTime = 8});
    EXPECT_NEAR(r.at("x", 4), 1.8, 1e-5) << steps;
    EXPECT_NEAR(r.last("x"), 2, 1e-8) << steps;
    EXPECT_NEAR(r.last("q"), 1.25, 1e-6) << steps;
  }
}

TEST(Sliding, ATankThatDrainsEitherWayStaysEmpty) {
  const Result r = simulate("model M Real h(start = 1, fixed = true); equation der(h) = -sign(h)*sqrt(abs(h)); end M;",
                            {.stopTime = 5});
  EXPECT_NEAR(r.at("h", 1), 0.25, 1e-4);
  EXPECT_NEAR(r.last("h"), 0, 1e-12);
  EXPECT_LT(r.statistics().steps, 5000);
}

TEST(Sliding, ATinyHysteresisIsNoBoundary) {
  const Result r = simulate(R"(model M Real x(start = 0, fixed = true); Boolean on(start = true, fixed = true);
      Integer n(start = 0, fixed = true);
    equation der(x) = if on then 1e-6 else -1e-6;
      when x > 1e-9 then on = false; elsewhen x < -1e-9 then on = true; end when;
      when not on then n = pre(n) + 1; end when; end M;)");
  EXPECT_EQ(r.last("n"), 250);
}

}  // namespace
}  // namespace orrery::tests
