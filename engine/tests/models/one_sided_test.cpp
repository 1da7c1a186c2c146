// One-sided constraints in Lagrangians.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "service/derivations.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

constexpr double kGravity = 9.81;

/// The value of a variable where the first constraint first closes, or opens.
double atChange(const Result& r, const std::string& name, bool closes) {
  const std::vector<double> contact = r.column("energy.contact[1]");
  for (std::size_t row = 1; row < contact.size(); ++row) {
    if (contact[row] != contact[row - 1] && (contact[row] != 0) == closes) return r.column(name)[row];
  }
  return std::nan("");
}

constexpr const char* kDroppedBall = R"(
  lagrangian Ball
    parameter Real m = 2, e = 0.8, h = 1;
    coordinate Real y(start = h);
  energy
    kinetic m*der(y)^2/2;
    potential m*9.81*y;
    constraint y >= 0 restitution e;
  end Ball;)";

TEST(OneSided, ABallBouncesAndComesToRest) {
  const Result r = simulate(kDroppedBall, {.stopTime = 6});
  const double fall = std::sqrt(2 / kGravity);
  EXPECT_EQ(r.messages, "");
  EXPECT_NEAR(r.at("energy.total", 1.5 * fall), 0.64 * 2 * kGravity, 1e-4);
  EXPECT_NEAR(atChange(r, "time", true), fall * 1.8 / 0.2, 2e-5);
  EXPECT_NEAR(r.last("y"), 0, 1e-12);
  EXPECT_NEAR(r.last("energy.multiplier[1]"), 2 * kGravity, 1e-9);
}

TEST(OneSided, AnElasticBallKeepsItsEnergy) {
  EXPECT_NEAR(simulate(kDroppedBall, {.parameters = {{"e", "1"}}, .stopTime = 10}).last("energy.total"), 2 * kGravity,
              1e-4);
}

TEST(OneSided, AStartOnTheBoundaryIsInContact) {
  const Result r = simulate(kDroppedBall, {.parameters = {{"h", "0"}}});
  EXPECT_NEAR(r.column("energy.multiplier[1]").front(), 2 * kGravity, 1e-9);
  EXPECT_EQ(r.last("y"), 0);
}

TEST(OneSided, AStartOnTheBoundaryMayLeaveOrStrike) {
  for (const auto& [speed, height] : {std::pair("2", 2.0), {"-2", 1.0}}) {
    const Result r = simulate(fmt::format(R"(
      lagrangian L
        coordinate Real y;
      initial equation
        der(y) = {};
      energy
        kinetic der(y)^2/2;
        constraint y >= 0 restitution 0.5;
      end L;)",
                                          speed));
    EXPECT_NEAR(r.last("y"), height, 1e-6);
  }
}

TEST(OneSided, MistakesAreNamed) {
  const auto messagesWith = [](const char* constraint) {
    return attempt(fmt::format("lagrangian L coordinate Real y(start = 1); energy kinetic der(y)^2/2; potential 9*y; "
                               "constraint {}; end L;",
                               constraint))
        .messages;
  };
  EXPECT_THAT(messagesWith("y >= 2"), HasSubstr("starts on the wrong side of this constraint"));
  EXPECT_THAT(messagesWith("y >= 0 restitution 1.5"), HasSubstr("between 0 and 1"));
  EXPECT_THAT(messagesWith("y = 1 restitution 1"), HasSubstr("only a constraint with '>=' or '<='"));
  EXPECT_THAT(messagesWith("der(y) <= 1"), HasSubstr("must be holonomic"));
  EXPECT_THAT(messagesWith("y"), HasSubstr("'=', '>=' or '<='"));
  EXPECT_THAT(messagesWith("y >= (if time > 0.1 then 5 else 0)"), HasSubstr("has jumped past the model"));
}

TEST(OneSided, ABeadLeavesASphereAtTwoThirdsOfItsHeight) {
  const Result r = simulate(R"(
    lagrangian Bead
      coordinate Real x(start = sin(0.01)), y(start = cos(0.01));
    energy
      kinetic (der(x)^2 + der(y)^2)/2;
      potential 9.81*y;
      constraint sqrt(x^2 + y^2) >= 1;
    end Bead;)",
                            {.stopTime = 2, .tolerance = 1e-8});
  EXPECT_NEAR(atChange(r, "y", false), 2 * std::cos(0.01) / 3, 1e-6);
  EXPECT_NEAR(r.at("energy.multiplier[1]", 1), kGravity * (3 * r.at("y", 1) - 2 * std::cos(0.01)), 1e-5);
  EXPECT_NEAR(r.last("energy.total"), kGravity * std::cos(0.01), 1e-5);
}

// It goes slack 30 degrees above the horizontal, and the parabola then ends at the lowest point.
TEST(OneSided, ARopeGoesSlackAndJerksTaut) {
  const Result r = simulate(R"(
    lagrangian Rope
      coordinate Real x, y(start = -1);
    initial equation
      der(x) = sqrt(3.5*9.81);
    energy
      kinetic (der(x)^2 + der(y)^2)/2;
      potential 9.81*y;
      constraint sqrt(x^2 + y^2) <= 1;
    end Rope;)",
                            {.stopTime = 3, .tolerance = 1e-8});
  EXPECT_NEAR(r.at("energy.multiplier[1]", 0), -4.5 * kGravity, 1e-6);
  EXPECT_NEAR(atChange(r, "y", false), 0.5, 1e-5);
  EXPECT_NEAR(atChange(r, "x", true), 0, 1e-5);
  EXPECT_NEAR(r.last("energy.total"), kGravity / 16 - kGravity, 1e-4);
}

TEST(OneSided, AnImpactRunsAlongARowOfBalls) {
  constexpr const char* kRow = R"(
    lagrangian Row
      parameter Real e = 1;
      coordinate Real x[4](start = {-0.5, 1, 2, 3});
    initial equation
      der(x[1]) = 1;
    energy
      kinetic der(x)*der(x)/2;
      for i in 1:3 loop
        constraint x[i + 1] - x[i] >= 1 restitution e;
      end for;
    end Row;)";
  const Result elastic = simulate(kRow, {.stopTime = 1.5});
  EXPECT_NEAR(elastic.last("x[1]"), 0, 1e-6);
  EXPECT_NEAR(elastic.last("x[3]"), 2, 1e-6);
  EXPECT_NEAR(elastic.last("x[4]"), 4, 1e-6);
  const Result plastic = simulate(kRow, {.parameters = {{"e", "0"}}, .stopTime = 1.5});
  EXPECT_NEAR(plastic.last("x[1]"), 0.25, 1e-6);
  EXPECT_NEAR(plastic.last("x[4]"), 3.25, 1e-6);
}

TEST(OneSided, ARodWithATwoSidedConstraintSettlesOnBothEnds) {
  const Result r = simulate(R"(
    lagrangian Rod
      coordinate Real p[2](start = {0, 1}), q[2](start = {0.8, 1.6});
    energy
      kinetic der(p)*der(p)/2 + 3*der(q)*der(q)/2;
      potential 9.81*(p[2] + 3*q[2]);
      constraint (p - q)*(p - q) = 1;
      constraint {p[2], q[2]} >= {0, 0} restitution 0.3;
    end Rod;)",
                            {.stopTime = 4, .tolerance = 1e-8});
  EXPECT_NEAR(r.last("p[1]") + 3 * r.last("q[1]"), 2.4, 1e-5);
  EXPECT_NEAR(r.last("energy.multiplier[2]"), kGravity, 1e-6);
  EXPECT_NEAR(r.last("energy.multiplier[3]"), 3 * kGravity, 1e-6);
}

TEST(OneSided, ALadderLeavesTheWallAtTwoThirdsOfItsHeight) {
  const Result r = simulate(R"(
    lagrangian Ladder
      coordinate Real x(start = sin(0.3)), y(start = cos(0.3)), theta(start = 0.3);
    energy
      kinetic (der(x)^2 + der(y)^2 + der(theta)^2/3)/2;
      potential 9.81*y;
      constraint x >= sin(theta);
      constraint y >= cos(theta);
    end Ladder;)",
                            {.stopTime = 0.8, .tolerance = 1e-8});
  EXPECT_NEAR(atChange(r, "y", false), 2 * std::cos(0.3) / 3, 1e-6);
}

TEST(OneSided, AShakingTableThrowsItsLoadWhereItFallsFasterThanGravity) {
  const Result r = simulate(R"(
    lagrangian Table
      coordinate Real y(start = -0.2);
    energy
      kinetic der(y)^2/2;
      potential 9.81*y;
      constraint y >= -0.2*cos(10*time) restitution 0.2;
    end Table;)");
  EXPECT_NEAR(atChange(r, "y", false), kGravity / 100, 1e-7);
}

// The floor rises at 1 m/s, stops at once, and cannot hold the load back.
TEST(OneSided, AnImpulseNeverPulls) {
  const Result r = simulate(R"(
    lagrangian Lift
      coordinate Real y;
    energy
      kinetic der(y)^2/2;
      potential y;
      constraint y >= min(max(0, time - 0.2), 0.3);
    end Lift;)");
  EXPECT_NEAR(r.at("y", 0.4), 0.2, 1e-7);
  EXPECT_NEAR(r.last("y"), 0.3 + 0.5 - 0.125, 1e-5);
}

TEST(OneSided, ARestitutionActsOnTheSpeedRelativeToAMovingWall) {
  const Result r = simulate(R"(
    lagrangian Bat
      coordinate Real x;
    initial equation
      der(x) = 1e-3;
    energy
      kinetic der(x)^2/2;
      constraint x >= max(0, time - 0.5) restitution 1;
    end Bat;)");
  EXPECT_NEAR(r.last("energy.kinetic"), 1.999 * 1.999 / 2, 1e-7);
}

TEST(OneSided, TheDerivationShowsTheComplementarity) {
  const Result r = simulate(kDroppedBall);
  EXPECT_THAT(service::toText(service::derivationsOf(*r.sources, r.run->model().compilation())),
              HasSubstr("y >= 0, lambda >= 0, lambda*(y) = 0"));
}

}  // namespace
}  // namespace orrery::tests
