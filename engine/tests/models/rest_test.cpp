// Impacts that pile up.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

std::string droppedBall(const std::string& clause, double height = 5) {
  return fmt::format(R"(model M parameter Real e = 0.5; Real h(start = {}, fixed = true), v(start = 0, fixed = true);
    equation der(h) = v; der(v) = -10; {} end when; end M;)",
                     height, clause);
}

TEST(Rest, TheReactionStaysOutOfTheCauseOfAnAcceleration) {
  const Result r = simulate(R"(model M Real h(start = 1, fixed = true), v(start = 0, fixed = true);
    Real g = 10 + sin(time), a = der(v);
    equation der(h) = v; der(v) = -g; when h <= 0 then reinit(v, -0.5*pre(v)); end when; end M;)",
                            {.stopTime = 4});
  EXPECT_NEAR(r.last("g"), 10 + std::sin(4), 1e-9);
  EXPECT_NEAR(r.last("a"), 0, 1e-3);
}

TEST(Rest, ABallRestsOnceItsBouncesAreOver) {
  for (const char* clause :
       {"when h < 0 then reinit(v, -e*pre(v));", "when h <= 0 and v < 0 then reinit(v, -e*v);",
        "when h <= 0 then reinit(v, -e*pre(v)); reinit(h, 0);", "when h < 0 then reinit(v, e*abs(v)); reinit(h, 0);"}) {
    for (const double e : {1e-6, 0.01, 0.1, 0.5, 0.98}) {
      const double limit = (1 + e) / (1 - e);
      const Result r = attempt(droppedBall(clause), {.parameters = {{"e", std::to_string(e)}}, .stopTime = 15 * limit});
      ASSERT_EQ(r.status, 0) << clause << e << r.messages;
      EXPECT_THAT(r.messages, HasSubstr("rests there")) << clause << e;
      EXPECT_EQ(r.last("time"), 15 * limit) << clause << e;
      EXPECT_NEAR(r.last("h"), 0, 1e-8) << clause << e;
      EXPECT_GT(std::ranges::min(r.column("h")), -1e-8) << clause << e;
      EXPECT_TRUE(r.confirmed()) << clause << e;
    }
  }
}

TEST(Rest, ItDoesAtAnyScale) {
  for (const double height : {1e-6, 1e4}) {
    const Result r =
        simulate(droppedBall("when h < 0 then reinit(v, -e*pre(v));", height), {.stopTime = 5 * std::sqrt(height)});
    EXPECT_NEAR(r.last("h"), 0, 1e-6 * height) << height;
  }
}

TEST(Rest, ABallThatStartsOnTheFloorStaysThere) {
  EXPECT_NEAR(simulate(droppedBall("when h < 0 then reinit(v, -e*pre(v));", 0)).last("h"), 0, 1e-9);
}

TEST(Rest, ReboundsThatEndBelowSomeSpeedEndInRest) {
  const Result r = simulate(droppedBall("when h < 0 then reinit(v, if v < -1 then -e*v else 0);"), {.stopTime = 9});
  EXPECT_NEAR(r.last("h"), 0, 1e-8);
}

TEST(Rest, ASingleImpactWithNoReboundFallsThroughWithAWarning) {
  const Result r = simulate(droppedBall("when h < 0 then reinit(v, 0);"), {.stopTime = 2});
  EXPECT_NEAR(r.last("h"), -5, 1e-5);
  EXPECT_THAT(r.messages, HasSubstr("warning: the impact at time 1"));
}

TEST(Rest, AKickOnTheWayIsNoImpact) {
  const Result r = simulate(droppedBall("when h < 0 then reinit(v, 0.5*v);"), {.stopTime = 2});
  EXPECT_NEAR(r.last("h"), -10, 1e-5);
  EXPECT_EQ(r.messages, "");
}

TEST(Rest, ABallLiftsOffWhenItsTableFallsAway) {
  // The table's acceleration, -time^2, passes that of gravity at time 3.
  const Result r =
      simulate(R"(model M Real h(start = 0.1, fixed = true), v(start = 0, fixed = true), table = -time^4/12;
    equation der(h) = v; der(v) = -9; when h < table then reinit(v, der(table) - 0.5*(v - der(table))); end when; end M;)",
               {.stopTime = 4});
  EXPECT_NEAR(r.at("h", 2), -16.0 / 12, 1e-4);
  EXPECT_NEAR(r.last("h"), -81.0 / 12 - 9 - 4.5, 1e-4);
  EXPECT_TRUE(r.confirmed());
}

TEST(Rest, ABallOnAShakingTableRestsAndLiftsOffInEachCycle) {
  const Result r =
      simulate(R"(model M Real h(start = 0, fixed = true), v(start = 1.2, fixed = true), gap = h - 0.12*sin(10*time);
      Real w = 1.2*cos(10*time);
    equation der(h) = v; der(v) = -10; when gap < 0 then reinit(v, w - 0.2*(v - w)); end when; end M;)",
               {.stopTime = 20});
  const double liftOff = (std::asin(10.0 / 12) + 60 * std::acos(-1.0)) / 10;
  const double flight = 0.12 * std::sin(10 * liftOff) + 1.2 * std::cos(10 * liftOff) * 0.1 - 5 * 0.01;
  EXPECT_NEAR(r.at("h", liftOff + 0.1), flight, 1e-3);
  EXPECT_GT(std::ranges::min(r.column("gap")), -1e-5);
  EXPECT_TRUE(r.confirmed());
}

TEST(Rest, TwoBodiesThatStopBouncingShareAForce) {
  const Result r = simulate(R"(model M Real x(start = -1, fixed = true), y(start = 0, fixed = true);
      Real u(start = 0, fixed = true), w(start = 0, fixed = true);
    equation der(x) = u; der(y) = w; 1*der(u) = 4; 3*der(w) = 0;
      when x > y then reinit(u, u - 1.5*0.75*(u - w)); reinit(w, w + 1.5*0.25*(u - w)); end when; end M;)",
                            {.stopTime = 10});
  EXPECT_NEAR(r.last("u"), 10, 1e-4);
  EXPECT_NEAR(r.last("y"), 50 - 0.25, 1e-3);
}

TEST(Rest, ABeadThatStopsBouncingSwingsInItsBowl) {
  const Result r = simulate(R"(model M Real x(start = 0.7, fixed = true), y(start = -0.6, fixed = true);
      Real u(start = 0, fixed = true), w(start = 0, fixed = true), out = (x*u + y*w)/(x^2 + y^2);
      Real energy = (u^2 + w^2)/2 + 10*y;
    equation der(x) = u; der(y) = w; der(u) = 0; der(w) = -10;
      when x^2 + y^2 > 1 then reinit(u, u - 1.3*out*x); reinit(w, w - 1.3*out*y); end when; end M;)",
                            {.stopTime = 20});
  EXPECT_NEAR(std::hypot(r.last("x"), r.last("y")), 1, 1e-4);
  EXPECT_NEAR(r.last("energy"), r.at("energy", 2), 2e-3);
  EXPECT_GT(r.last("energy"), -8);
}

TEST(Rest, ABallComesToRestOnAnother) {
  const Result r =
      simulate(R"(model M Real h[2](start = {0.1, 2}, each fixed = true), v[2](each start = 0, each fixed = true);
    equation der(h) = v; der(v) = {-10, -10};
      when h[1] < 0 then reinit(v[1], -0.5*pre(v[1]));
      elsewhen h[2] - h[1] < 1 then
        reinit(v[1], pre(v[1]) + 0.75*(pre(v[2]) - pre(v[1]))); reinit(v[2], pre(v[2]) - 0.75*(pre(v[2]) - pre(v[1])));
      end when; end M;)",
               {.stopTime = 10});
  EXPECT_NEAR(r.last("h[1]"), 0, 1e-6);
  EXPECT_NEAR(r.last("h[2]"), 1, 1e-6);
}

TEST(Rest, APileOfThreeComesToRest) {
  const Result r =
      simulate(R"(model M Real h[3](start = {1, 2, 3}, each fixed = true), v[3](each start = 0, each fixed = true);
    equation der(h) = v; der(v) = fill(-9.81, 3);
      when h[1] <= 0 then reinit(v[1], -0.5*pre(v[1]));
      elsewhen h[2] <= h[1] then reinit(v[1], 0.25*pre(v[1]) + 0.75*pre(v[2])); reinit(v[2], 0.75*pre(v[1]) + 0.25*pre(v[2]));
      elsewhen h[3] <= h[2] then reinit(v[2], 0.25*pre(v[2]) + 0.75*pre(v[3])); reinit(v[3], 0.75*pre(v[2]) + 0.25*pre(v[3]));
      end when; end M;)",
               {.stopTime = 10});
  for (const char* name : {"h[1]", "h[2]", "h[3]"}) EXPECT_NEAR(r.last(name), 0, 1e-6) << name;
}

TEST(Rest, SeveralBallsComeToRestOneAfterAnother) {
  const Result r = simulate(
      R"(model M Real h[8](start = {0.1*k for k in 1:8}, each fixed = true), v[8](each start = 0, each fixed = true);
    equation der(h) = v; der(v) = fill(-10, 8);
      for k in 1:8 loop when h[k] < 0 then reinit(v[k], -0.6*pre(v[k])); end when; end for; end M;)",
      {.stopTime = 5});
  for (const char* name : {"h[1]", "h[4]", "h[8]"}) EXPECT_NEAR(r.last(name), 0, 1e-8) << name;
}

TEST(Rest, AStateThatIsSetBackToItsLimitStaysThereUntilItWouldFall) {
  const Result r = simulate(R"(model M Real x(start = 0, fixed = true);
    equation der(x) = 2 - time; when x > 1 then reinit(x, 1); end when; end M;)",
                            {.stopTime = 3});
  EXPECT_NEAR(r.at("x", 1.5), 1, 1e-8);
  EXPECT_NEAR(r.last("x"), 0.5, 1e-5);
}

TEST(Rest, SoDoesOneWhoseConditionIsTrueFromTheStart) {
  EXPECT_NEAR(simulate(droppedBall("when h <= 0 then reinit(v, -e*pre(v));", 0)).last("h"), 0, 1e-9);
}

TEST(Rest, TheModelsOwnConditionsSeeThatItRests) {
  const Result r = simulate(
      R"(model M Real h(start = 2, fixed = true), v(start = 0, fixed = true); Boolean lying = h <= 0 and v <= 0;
    equation der(h) = v; der(v) = if lying then 0 else -10; when h < 0 then reinit(v, -0.6*pre(v)); end when; end M;)",
      {.stopTime = 4});
  EXPECT_EQ(r.last("lying"), 1);
  EXPECT_NEAR(r.last("h"), 0, 1e-9);
}

TEST(Rest, ABlockStopsRocking) {
  const Result r = simulate(R"(model M Real a(start = 0.2, fixed = true), w(start = 0, fixed = true);
    equation der(a) = w; der(w) = -10*sin(0.3*sign(a) - a); when {a > 0, a < 0} then reinit(w, 0.8*pre(w)); end when; end M;)",
                            {.stopTime = 20});
  EXPECT_NEAR(r.last("a"), 0, 1e-9);
}

}  // namespace
}  // namespace orrery::tests
