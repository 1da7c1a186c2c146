// Where the equations leave a result open or drop part of it, the run says so.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

TEST(Warnings, ABounceThroughAGearIsNoLostImpulse) {
  const Result r = simulate(R"(
    model M Real h(start = 1, fixed = true), v(start = 0, fixed = true), w, f;
    equation der(h) = v; w = 2*v; der(v) = -9.81 - 2*f; der(w) = f; when h < 0 then reinit(v, -pre(v)); end when; end M;)",
                            {.stopTime = 2});
  EXPECT_GT(r.statistics().events, 0);
  EXPECT_EQ(r.messages, "");
}

TEST(Warnings, ADependentStoreCannotKeepItsStartValue) {
  const auto messages = [](const std::string& start) {
    return simulate("bondgraph B C a(C = 1, q(start = 1)), b(C = 2, q(start = " + start +
                    ")); R r(R = 1); J0 j; bonds j -> a, b, r; end B;")
        .messages;
  };
  EXPECT_THAT(messages("5"), HasSubstr("this start value is not used: 'b'"));
  EXPECT_THAT(messages("2"), testing::Not(HasSubstr("warning")));
}

TEST(Warnings, AFactorOfZeroLeavesAVariableOpen) {
  const auto run = [](const std::string& factor) {
    return simulate("model M Real a = " + factor + "; Real x; equation a*x = a*time; end M;");
  };
  EXPECT_THAT(run("if time < 0.5 then 1 else 0").messages, HasSubstr("leaves 'x' open while its factor is zero"));
  EXPECT_EQ(run("1 + time").messages, "");
}

TEST(Warnings, AResultOutsideItsBoundsIsToldOnceAndNotClamped) {
  const Result r =
      simulate("model M Real m(start = 1, fixed = true, min = 0); equation der(m) = -1; end M;", {.stopTime = 3});
  EXPECT_EQ(std::ranges::count(r.diagnostics, Code("out-of-bounds"), &Diagnostic::code), 1) << r.messages;
  EXPECT_NEAR(r.last("m"), -2, 1e-9);
}

TEST(Warnings, ADecayToItsBoundIsNotOutsideIt) {
  const Result r = simulate("model M Real m(start = 1, fixed = true, min = 0); equation der(m) = -1e3*m; end M;");
  EXPECT_EQ(r.messages, "");
}

TEST(Warnings, TheRootWithinBoundsIsPreferred) {
  const Result r = simulate("model M Real c(start = -3, min = 0); equation c^2 + c = 2 + 4*time; end M;");
  EXPECT_NEAR(r.last("c"), 2, 1e-9);
}

}  // namespace
}  // namespace orrery::tests
