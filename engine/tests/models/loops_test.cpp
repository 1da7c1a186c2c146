#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <utility>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// Tearing shoots from one end, which magnifies an error some twelve times at each node. Behind a call, the compiler
/// cannot see that.
TEST(TornLoops, ABoundaryValueProblemIsSolvedThoughShootingFails) {
  for (const auto& [nodes, isHidden] : {std::pair("40", "true"), {"40", "false"}, {"2000", "false"}}) {
    const Result r =
        simulate(R"(
      model Fin
        function loss input Real x; output Real y; algorithm y := 12*x + sin(x); annotation(Inline = false); end loss;
        parameter Boolean isHidden = false;
        parameter Integer n = 40;
        Real s(start = 1, fixed = true);
        Real x[n];
        Real exact[n] = {s*sin(i) for i in 1:n};
      equation
        der(s) = -x[20]/sin(20);
        x[1] = exact[1];
        x[n] = exact[n];
        for i in 2:n - 1 loop
          x[i - 1] + x[i + 1] - (if isHidden then loss(x[i]) else 12*x[i] + sin(x[i]))
            = exact[i - 1] + exact[i + 1] - loss(exact[i]);
        end for;
      end Fin;)",
                 {.parameters = {{"n", nodes}, {"isHidden", isHidden}}, .interval = 0.25, .solver = "bdf"});
    EXPECT_NEAR(r.last("x[30]"), std::exp(-1) * std::sin(30), 1e-5) << nodes;
  }
}

TEST(TornLoops, ThousandsOfUnknownsAreSolvedUntorn) {
  const Result r = simulate(R"(
    model Fin
      function loss input Real x; output Real y; algorithm y := 12*x + sin(x); annotation(Inline = false); end loss;
      Real x[2000];
    equation
      x[1] = sin(1);
      x[2000] = sin(2000);
      for i in 2:1999 loop
        x[i - 1] + x[i + 1] - loss(x[i]) = sin(i - 1) + sin(i + 1) - loss(sin(i));
      end for;
    end Fin;)",
                            {.stopTime = 0, .quick = true});
  EXPECT_NEAR(r.last("x[1234]"), std::sin(1234), 1e-9);
}

/// The compiler cannot know that shooting will magnify errors up to 22 times at each node, and then less again.
TEST(TornLoops, ALinearLadderIsSolvedThoughItsCoefficientGrows) {
  for (const int nodes : {30, 300}) {
    const Result r = simulate(R"(
      model Ladder
        parameter Integer n = 30;
        Real leak = 20*sin(2*time)^2, v[n];
        Real charge(start = 0, fixed = true);
      equation
        der(charge) = v[n - 1] + v[n - 1]*leak - v[n - 2] + v[n - 1] - v[n] + 1 - charge;
        for i in 1:n loop
          (if i == 1 then 1 + charge else v[i - 1]) - (2 + leak)*v[i] + (if i < n then v[i + 1] else 0) = 0;
        end for;
      end Ladder;)",
                              {.parameters = {{"n", std::to_string(nodes)}}, .interval = 0.25, .solver = "bdf"});
    const double decay = std::acosh(1 + 10 * std::pow(std::sin(2), 2));
    EXPECT_NEAR(r.last("charge"), 1 - std::exp(-1), 1e-5) << nodes;
    EXPECT_NEAR(r.last("v[20]") / std::exp(-20 * decay), 2 - std::exp(-1), 1e-5) << nodes;
  }
}

/// Microvolts, or the currents of gigaohms, leave residuals that would be rounding in an ordinary circuit.
TEST(TornLoops, ALadderIsSolvedWhateverTheSizeOfItsValuesAndCoefficients) {
  for (const auto& [volts, siemens] : {std::pair("1e-6", "1"), {"1e-20", "1"}, {"1", "1e-12"}, {"1e9", "1e-30"}}) {
    const Result r = simulate(R"(
      model Ladder
        parameter Real u = 1, g = 1;
        Real leak = 20*sin(2*time)^2, v[21], i[22];
        Real last = v[21]/u;
      equation
        for k in 1:22 loop
          i[k] = g*((if k == 1 then u else v[k - 1]) - (if k == 22 then u else v[k]));
        end for;
        for k in 1:21 loop
          i[k] - i[k + 1] = g*leak*v[k];
        end for;
      end Ladder;)",
                              {.parameters = {{"u", volts}, {"g", siemens}}, .interval = 0.1});
    for (const double time : {0.1, 0.2, 0.3, 0.6}) {
      const double decay = std::acosh(1 + 10 * std::pow(std::sin(2 * time), 2));
      EXPECT_NEAR(r.at("last", time), std::cosh(10 * decay) / std::cosh(11 * decay), 1e-7) << volts << " " << siemens;
    }
  }
}

/// What was rounding while the source was large is all of the values afterwards.
TEST(TornLoops, ALadderIsSolvedAfterItsSourceHasFallen) {
  for (const std::string source : {"if time < 0.5 then 1e3 else 1e-6", "exp(-30*time)"}) {
    const Result r = simulate(R"(
      model Ladder
        Real u = )" + source + R"(, leak = 0.1 + 7*time, v[21], last = v[21]/u;
      equation
        for k in 1:21 loop
          (if k == 1 then u else v[k - 1]) - (2 + leak)*v[k] + (if k == 21 then u else v[k + 1]) = 0;
        end for;
      end Ladder;)",
                              {.interval = 0.1});
    for (const double time : {0.3, 0.6, 0.7, 0.8, 1.0}) {
      const double decay = std::acosh(1.05 + 3.5 * time);
      EXPECT_NEAR(r.at("last", time), std::cosh(10 * decay) / std::cosh(11 * decay), 1e-6) << source << " " << time;
    }
  }
}

TEST(TornLoops, ANonlinearLadderOfSmallValuesIsThatOfVoltsScaledDown) {
  for (const std::string source : {"1e-6", "1e-8", "exp(-30*time)", "1e6*exp(-20*time)"}) {
    const Result r = simulate(R"(
      model Ladders
        Real u = )" + source + R"(, leak = 0.1 + 5*time, v[21], w[21], last = v[21]/u;
      equation
        for k in 1:21 loop
          (if k == 1 then u else v[k - 1]) - (2 + leak)*v[k] - v[k]^3/u^2 + (if k == 21 then u else v[k + 1]) = 0;
          (if k == 1 then 1 else w[k - 1]) - (2 + leak)*w[k] - w[k]^3 + (if k == 21 then 1 else w[k + 1]) = 0;
        end for;
      end Ladders;)",
                              {.interval = 0.01});
    // The ladder is symmetric, and its first node is where the torn form is exact.
    for (int row = 0; row <= 100; ++row)
      ASSERT_NEAR(r.at("last", row / 100.0), r.at("w[1]", row / 100.0), 5e-4) << source << " " << row;
  }
}

TEST(TornLoops, ALinearLadderIsSolvedInEitherPositionOfItsSwitch) {
  const Result r = simulate(R"(
    model Ladder
      Boolean leaks = time > 0.5;
      Real v[30];
    equation
      for i in 1:30 loop
        (if i == 1 then 1 else v[i - 1]) - (2 + (if leaks then 20 else 0))*v[i] + (if i < 30 then v[i + 1] else 0) = 0;
      end for;
    end Ladder;)");
  EXPECT_NEAR(r.at("v[20]", 0.25), 11.0 / 31, 1e-12);
  EXPECT_NEAR(r.last("v[20]"), std::exp(-20 * std::acosh(11)), 1e-12);
}

/// Only `h` can be the torn unknown, and from its guess of zero the logarithm has no value.
TEST(TornLoops, TheStartValueOfAnInnerVariableSteersTheSearch) {
  const Result r = simulate(R"(
    model Gas
      Real h;
      Real T(start = 300);
      Real s;
    equation
      T = h/1000 + tanh(h/1e5) - 5000;
      s = log(T/300);
      h + tanh(h/1e5) + 1000*s*T/350 = 5349001 + 1000*log(350/300);
    end Gas;)");
  EXPECT_NEAR(r.last("T"), 350, 1e-7);
}

TEST(TornLoops, TheRootIsTheOneNearTheStartValueOfAnInnerVariable) {
  // The other root is at i = 1.25.
  const Result r = simulate("model M Real v, i(start = 9); equation i = v^3/100 + v; v*(10 - i) = 6*1.84; end M;");
  EXPECT_NEAR(r.last("i"), 8.16, 1e-9);
}

TEST(TornLoops, AFieldWithManyRootsKeepsThePhaseThatItStartsIn) {
  for (const char* phase : {"-1", "1"}) {
    const Result r = simulate(R"(
      model Wall
        parameter Real s = 1;
        Real u[41](each start = s);
      equation
        for i in 1:41 loop
          (if i > 1 then u[i - 1] else 0.1*time) - 2*u[i] + (if i < 41 then u[i + 1] else 0) + u[i] - u[i]^3 = 0;
        end for;
      end Wall;)",
                              {.parameters = {{"s", phase}}});
    EXPECT_NEAR(r.last("u[21]"), std::stod(phase), 1e-9);
  }
}

TEST(TornLoops, TheBoundsOfInnerVariablesChooseTheRoot) {
  const Result r = simulate(R"(
    model Uptake
      Real c[30](each start = 0.5, each min = 0);
      Real least = min(c);
      Real taken = sum(0.5*c[i]/(0.1 + c[i]) for i in 1:30);
    equation
      for i in 1:30 loop
        (if i > 1 then c[i - 1] else 1 + time) - 2*c[i] + c[min(i + 1, 30)] = 0.5*c[i]/(0.1 + c[i]);
      end for;
    end Uptake;)");
  EXPECT_GT(r.last("least"), -1e-9);
  EXPECT_NEAR(r.last("taken"), 2 - r.last("c[1]"), 1e-9);
}

TEST(TornLoops, ASchmittTriggerJumpsAtTheEndOfItsSteepBranch) {
  const Result r = simulate(R"(
    model Trigger
      Real u = 2*sin(20*time);
      Real i, v, y(start = -15);
    equation
      v = u - 1000*i;
      y = noEvent(if 15000*v > 15 then 15 elseif 15000*v < -15 then -15 else 15000*v);
      15000*i = v - y;
    end Trigger;)",
                            {.stopTime = 0.1, .interval = 5e-5, .tolerance = 1e-7});
  // The branch ends where v is -0.001.
  const double flip = std::asin((1 - 0.001 * 16 / 15) / 2) / 20;
  EXPECT_NEAR(r.at("y", 0), -15, 1e-9);
  EXPECT_NEAR(r.at("y", flip - 1e-4), -15, 1e-9);
  EXPECT_NEAR(r.at("y", flip + 1e-4), 15, 1e-9);
}

TEST(SparseLoops, ANonlinearRingOfAThousandUnknownsIsFollowed) {
  const Result r = simulate(R"(
    model Ring
      constant Integer n = 1000;
      Real s(start = 1, fixed = true);
      Real x[n](each start = 2);
      Real exact[n] = {s*(2 + sin(i)) for i in 1:n};
    equation
      der(s) = -x[20]/(2 + sin(20));
      for i in 1:n loop
        3*x[i]^3 - x[mod(i, n) + 1]^3 = 3*exact[i]^3 - exact[mod(i, n) + 1]^3;
      end for;
    end Ring;)",
                            {.interval = 0.25, .solver = "bdf"});
  EXPECT_NEAR(r.last("x[700]"), std::exp(-1) * (2 + std::sin(700)), 1e-5);
}

}  // namespace
}  // namespace orrery::tests
