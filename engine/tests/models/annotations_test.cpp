// The result is that of a function's algorithm, whatever its `derivative` and `inverse` annotations claim.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

/// The rate of y = f(x) as x goes from `from` to `from` + 1. The annotation is on the second line.
Result differentiated(const char* algorithm, const char* claimedRate, double from = 1) {
  return simulate(fmt::format(R"(model M function f input Real x; output Real y; protected Real low, high; algorithm {}
        annotation(derivative = df); end f;
      function df input Real x, dx; output Real dy; algorithm dy := {}; end df;
      Real y = f({} + time), rate = der(y);
    end M;)",
                              algorithm, claimedRate, from));
}

/// Solves f(x) = `value` at time 1. The annotation is on the second line.
Result inverted(const char* formula, const char* claimedInverse, double value) {
  return simulate(fmt::format(R"(model M function f input Real x; output Real y; algorithm y := {};
        annotation(inverse(x = g(y))); end f;
      function g input Real y; output Real x; algorithm x := {}; end g;
      Real x;
    equation f(x) = {} + time; end M;)",
                              formula, claimedInverse, value - 1));
}

auto reportsThe(const std::string& annotation) {
  return testing::AllOf(testing::StartsWith("test.mo:2:"),
                        HasSubstr("warning: this " + annotation + " annotation disagrees with"));
}

TEST(DerivativeAnnotations, AWrongOneIsReportedAndNotUsed) {
  for (const char* claimed : {"2*x^2*dx", "3*x^2", "-3*x^2*dx", "0", "3.01*x^2*dx"}) {
    const Result r = differentiated("y := x^3;", claimed);
    EXPECT_NEAR(r.last("rate"), 12, 1e-9) << claimed;
    EXPECT_THAT(r.messages, reportsThe("derivative")) << claimed;
  }
}

TEST(DerivativeAnnotations, OneThatIsWrongOnlyWhereNoSampleFallsIsNotUsedEither) {
  const Result r = differentiated("y := if abs(x - 2) < 1e-6 then 5*x else x;", "dx");
  EXPECT_NEAR(r.last("rate"), 5, 1e-9);
}

TEST(DerivativeAnnotations, RightOnesAreNotReported) {
  for (const auto& [algorithm, claimed] : {std::pair("y := sin(50*x);", "50*cos(50*x)*dx"),
                                           {"y := 1e9 + tanh(x);", "dx/cosh(x)^2"},
                                           {"y := abs(x);", "if x >= 0 then dx else -dx"},
                                           {"assert(x > 0, \"negative\"); y := log(x);", "dx/x"}}) {
    EXPECT_EQ(differentiated(algorithm, claimed).messages, "") << algorithm;
  }
}

TEST(DerivativeAnnotations, ARightOneServesWhereTheAlgorithmHasNoUsefulDerivative) {
  const Result bisection = differentiated(R"(low := 0; high := 1 + x;
      while high - low > 1e-9 loop y := (low + high)/2; if y^2 > x then high := y; else low := y; end if; end while;)",
                                          "dx/(2*sqrt(x))", 3);
  EXPECT_NEAR(bisection.last("rate"), 0.25, 1e-9);
  EXPECT_EQ(bisection.messages, "");

  const Result singular = differentiated("y := x*sqrt(abs(x));", "1.5*sqrt(abs(x))*dx", 0);
  EXPECT_EQ(singular.at("rate", 0), 0);
  EXPECT_NEAR(singular.last("rate"), 1.5, 1e-9);
}

TEST(DerivativeAnnotations, AnIterationThatNeverEndsAtASampleDoesNoHarm) {
  const Result r =
      differentiated("y := 1; while abs(y^2 - x) > 1e-13 loop y := (y + x/y)/2; end while;", "dx/(2*f(x))", 3);
  EXPECT_NEAR(r.last("rate"), 0.25, 1e-6);
  EXPECT_EQ(r.messages, "");
}

TEST(DerivativeAnnotations, OfAFunctionThatRefusesEverySampleYieldToItsAlgorithmUnlessItIterates) {
  const std::string guard = R"(assert(abs(x - 7000.5) < 0.6, "out of range");)";
  EXPECT_NEAR(differentiated((guard + "y := x^2;").c_str(), "x*dx", 7000).last("rate"), 14002, 1e-6);
  const std::string bisection = R"(low := 0; high := x;
      for k in 1:60 loop y := (low + high)/2; if y^2 > x then high := y; else low := y; end if; end for;)";
  EXPECT_NEAR(differentiated((guard + bisection).c_str(), "dx/(2*sqrt(x))", 7000).last("rate"), 0.5 / std::sqrt(7001),
              1e-12);
}

TEST(DerivativeAnnotations, ServeForExternalCode) {
  const Result r = simulate(R"(model M
      function f input Real x; output Real y; external "C" y = sinh(x); annotation(derivative = df); end f;
      function df input Real x, dx; output Real dy; algorithm dy := cosh(x)*dx; end df;
      Real y = f(time), rate = der(y);
    end M;)");
  EXPECT_NEAR(r.last("rate"), std::cosh(1), 1e-12);
  EXPECT_EQ(r.messages, "");
}

TEST(DerivativeAnnotations, OfArraysAndOfTheSecondOrderAreCheckedToo) {
  const auto withSecond = [](const char* claimed) {
    return simulate(fmt::format(R"(model M function df input Real x[:], dx[:]; output Real dy; algorithm dy := 2*x*dx;
          annotation(derivative(order = 2) = ddf); end df;
        function f input Real x[:]; output Real y; algorithm y := x*x; annotation(derivative = df); end f;
        function ddf input Real x[:], dx[:], ddx[:]; output Real ddy; algorithm ddy := {}; end ddf;
        Real y = f({{time, time^2}}), rate = der(y), curvature = der(rate);
      end M;)",
                                claimed));
  };
  EXPECT_EQ(withSecond("2*dx*dx + 2*x*ddx").messages, "");
  const Result r = withSecond("2*x*ddx");
  EXPECT_NEAR(r.last("curvature"), 14, 1e-9);
  EXPECT_THAT(r.messages, reportsThe("derivative"));
}

TEST(InverseAnnotations, AWrongOneIsReportedAndNotUsed) {
  for (const char* claimed : {"y/2", "y^(1/3)", "if y < 5 then 0 else y"}) {
    const Result r = inverted("x^3 + x", claimed, 10);
    EXPECT_NEAR(r.last("x"), 2, 1e-8) << claimed;
    EXPECT_THAT(r.messages, reportsThe("inverse")) << claimed;
  }
}

TEST(InverseAnnotations, OneThatIsWrongOnlyWhereNoSampleFallsIsNotUsedEither) {
  EXPECT_NEAR(inverted("2*x", "if abs(y - 10) < 1e-6 then 0 else y/2", 10).last("x"), 5, 1e-9);
}

TEST(InverseAnnotations, ARightOneChoosesTheRoot) {
  const Result r = inverted("x^2", "-sqrt(y)", 9);
  EXPECT_NEAR(r.last("x"), -3, 1e-9);
  EXPECT_EQ(r.messages, "");
}

TEST(InverseAnnotations, RightOnesAreNotReported) {
  const Result cube = inverted("x^3", "sign(y)*abs(y)^(1/3)", 8);
  EXPECT_NEAR(cube.last("x"), 2, 1e-8);
  EXPECT_EQ(cube.messages, "");
  const Result logarithm = inverted("log(x)^3", "exp(y^(1/3))", 8);
  EXPECT_NEAR(logarithm.last("x"), std::exp(2), 1e-8);
  EXPECT_EQ(logarithm.messages, "");
  EXPECT_EQ(inverted("x/(1 + abs(x)) + 5", "(y - 5)/(1 - abs(y - 5))", 5.5).messages, "");
}

}  // namespace
}  // namespace orrery::tests
