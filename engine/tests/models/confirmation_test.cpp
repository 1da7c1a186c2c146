// What a run says of how far it can be trusted, and whether its rows show its curves.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

constexpr const char* kOscillator = R"(model M
    Real x(start = 1, fixed = true), v(start = 0, fixed = true), energy = x^2 + v^2;
  equation
    der(x) = v;
    der(v) = -x;
  end M;)";

TEST(Confirmation, AnEasyRunTakesOneCoarserPass) {
  const Result r = simulate("model M Real x(start = 1, fixed = true); equation der(x) = -x; end M;");
  EXPECT_TRUE(r.confirmed());
  EXPECT_EQ(r.statistics().passes, 2);
  EXPECT_EQ(r.messages, "");
}

TEST(Confirmation, TightensUntilErrorsNoLongerAddUp) {
  const Options options{.stopTime = 3000, .interval = 0.5, .tolerance = 1e-4};
  Options quick = options;
  quick.quick = true;
  EXPECT_GT(std::abs(simulate(kOscillator, quick).last("x") - std::cos(3000)), 1e-2);
  const Result r = simulate(kOscillator, options);
  EXPECT_TRUE(r.confirmed());
  EXPECT_NEAR(r.last("x"), std::cos(3000), 2e-3);
}

TEST(Confirmation, ChaosIsTrustedOnlyForAWhile) {
  const Result r = simulate(R"(model M
      Real x(start = 1, fixed = true), y(start = 1, fixed = true), z(start = 1, fixed = true);
    equation
      der({x, y, z}) = {10*(y - x), x*(28 - z) - y, x*y - 8/3*z};
    end M;)",
                            {.stopTime = 80});
  EXPECT_EQ(r.confirmation().doubt, runtime::Doubt::Sensitive);
  EXPECT_THAT(r.confirmation().until, testing::AllOf(testing::Gt(15), testing::Lt(50)));
  EXPECT_THAT(r.messages, HasSubstr("unconfirmed"));
}

TEST(Steps, AreNotDividedForARelationInALoopWhoseSidesDifferByRounding) {
  const Result r = simulate(R"(model M
      Real x(start = 0, fixed = true), a, b;
      Integer side;
    equation
      side = if a > 20*cos(time) + x then 1 else 0;
      0.7*a + 0.3*b = 20*cos(time) + x + 1e-30*side;
      0.9*a = 0.9*b + 1e-30*side;
      der(x) = b;
    end M;)",
                            {.quick = true});
  EXPECT_NEAR(r.last("x"), 10 * (std::exp(1) + std::sin(1) - std::cos(1)), 1e-3);
  EXPECT_LT(r.statistics().evaluations, 1500);  // There are 500 rows.
}

TEST(Confirmation, FindsATinySeedByItsEffect) {
  const Result r = simulate(R"(model M
      Real x(start = 1e-30, fixed = true), clock(start = 0, fixed = true);
    equation
      der(x) = x*(1 - x);
      der(clock) = 1;
    end M;)",
                            {.stopTime = 100, .interval = 1});
  EXPECT_TRUE(r.confirmed());
  EXPECT_NEAR(r.at("x", 69), 1 / (1 + 1e30 * std::exp(-69)), 1e-3);
}

TEST(Confirmation, OnlyTheResultsPassWarns) {
  const Result r = simulate(R"(model M
      Real x(start = 0, fixed = true);
    equation
      der(x) = 1;
      assert(x < 0.5, "past the middle", AssertionLevel.warning);
    end M;)");
  EXPECT_GT(r.statistics().passes, 1);
  EXPECT_EQ(r.diagnostics.size(), 1) << r.messages;
}

TEST(Confirmation, ComparesTheTimeThatARunLastsAndNotItsStopTime) {
  const Result r = simulate(R"(model M
      Real x(start = 1, fixed = true), v(start = 0, fixed = true);
    equation
      der(x) = v;
      der(v) = -100*x;
      when time > 100 then terminate("done"); end when;
    end M;)",
                            {.stopTime = 1e6, .tolerance = 1e-4});
  EXPECT_TRUE(r.confirmed());
  EXPECT_NEAR(r.last("x"), std::cos(1000), 2e-3);
}

TEST(Rows, ShowAPeakThatIsFarBrieferThanTheRun) {
  const Result states = simulate(R"(model M
      Real a(start = 1, fixed = true), b(start = 0, fixed = true);
    equation
      der(a) = -1000*a;
      der(b) = 1000*a - 500*b;
    end M;)",
                                 {.stopTime = 1000});
  EXPECT_NEAR(std::ranges::max(states.column("b")), 0.5, 5e-3);
  const Result output = simulate("model M Real y = exp(-((time - 37.31)/0.002)^2); end M;", {.stopTime = 100});
  EXPECT_GT(std::ranges::max(output.column("y")), 0.95);
}

TEST(Rows, AreAddedUntilTheLinesBetweenThemShowTheCurve) {
  const Result r = simulate(kOscillator, {.stopTime = 1000});
  const std::vector<double> times = r.column("time");
  const std::vector<double> x = r.column("x");
  for (std::size_t k = 1; k < times.size(); ++k) {
    ASSERT_NEAR((x[k - 1] + x[k]) / 2, std::cos((times[k - 1] + times[k]) / 2), 0.05) << times[k];
  }
}

TEST(Rows, AtAGivenIntervalThatAliasesACurveGetAWarning) {
  const Result r = simulate(kOscillator, {.stopTime = 1000, .interval = 6.25});
  EXPECT_EQ(r.column("time").size(), 161);
  EXPECT_THAT(r.diagnostics, testing::ElementsAre(testing::Field(&Diagnostic::code, Code("aliased"))));
}

}  // namespace
}  // namespace orrery::tests
