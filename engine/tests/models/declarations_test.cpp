// What a declaration implies: where a variable starts, and whether it has a `pre` value.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(PreValues, OfAContinuousVariableAreRefusedOutsideAWhen) {
  for (const std::string use : {
           "Real top; equation top = max(u[1], pre(top));",
           "Real y = pre(u[2]);",
           "Real y[2]; equation for i in 1:2 loop y[i] = pre(u[i]); end for;",
           "Real y; equation if time > 0.5 then y = sum(pre(u)); else y = 0; end if;",
           "Real y; algorithm y := 0; if u[1] > pre(u[1]) then y := 1; end if;",
           "Integer n; equation when u[1] > pre(u[1]) + 0.1 then n = pre(n) + 1; end when;",
           "Integer n; algorithm when change(u[1]) then n := pre(n) + 1; end when;",
           "equation assert(pre(u[1]) < 2, \"too high\");",
       }) {
    const Result r = attempt("model M Real u[2] = {sin(time), time};\n" + use + "\nend M;");
    EXPECT_EQ(r.status, 1) << use;
    EXPECT_THAT(r.messages, AllOf(testing::StartsWith("test.mo:2:"), HasSubstr("is continuous, so pre"))) << use;
  }
}

TEST(PreValues, AreReadInAWhenAndOfWhatOnlyEventsChange) {
  const Result r = simulate(R"(model M
      Real u = 2*time, held(start = 0, fixed = true), copied(start = 0, fixed = true), before = pre(held);
      discrete Real relay(start = 0, fixed = true);
    equation
      when time > 0.25 then held = pre(u); end when;
      relay = if u > 1 and u < 1.5 then 3 else pre(relay);
    algorithm
      when change(relay) then copied := pre(u); end when;
    end M;)");
  EXPECT_NEAR(r.last("before"), 0.5, 1e-9);
  EXPECT_EQ(r.last("relay"), 3);
  EXPECT_NEAR(r.last("copied"), 1, 1e-9);
}

TEST(DefaultStart, IsTheValueNearestToZeroThatTheBoundsAllow) {
  const Result r = simulate(R"(model M
      type Gear = enumeration(low, middle, high);
      Real above(min = 2, max = 5, fixed = true), below(max = -3), around(min = -1, max = 1);
      Real given(start = 4, min = 2), each_[2](min = {1, -1}), field[500](each min = 7, each fixed = true);
      Integer count(min = 3, fixed = true);
      Gear gear(min = Gear.middle, fixed = true);
    equation
      der({above, below, around, given}) = {1, -1, 0, 0};
      der(each_) = {0, 0};
      der(field) = ones(500);
      when time > 0.5 then count = pre(count) + 1; gear = Gear.high; end when;
    end M;)");
  for (const auto& [name, start] : std::initializer_list<std::pair<const char*, double>>{{"above", 2},
                                                                                         {"below", -3},
                                                                                         {"around", 0},
                                                                                         {"given", 4},
                                                                                         {"each_[1]", 1},
                                                                                         {"each_[2]", 0},
                                                                                         {"field[321]", 7},
                                                                                         {"count", 3},
                                                                                         {"gear", 2}}) {
    EXPECT_EQ(r.at(name, 0), start) << name;
  }
}

TEST(DefaultStart, HeedsTheBoundsOfAliasesButYieldsToTheirStartValues) {
  const Result r = simulate(R"(model M
      Real x, opposite(min = 2) = -x, y(min = 1), same(start = 5) = y;
    equation der(x) = -1; der(y) = 0; end M;)");
  EXPECT_EQ(r.at("x", 0), -2);
  EXPECT_EQ(r.at("y", 0), 5);
}

TEST(DefaultStart, IsTheGuessOfAnIteration) {
  // The roots are 2 and 10, and Newton's method goes from zero to the first.
  EXPECT_NEAR(simulate("model M Real v(min = 7); equation v*(12 - v) = 20; end M;").last("v"), 10, 1e-8);
  EXPECT_NEAR(simulate("model M Real v(max = -7); equation v*(12 + v) = -20; end M;").last("v"), -10, 1e-8);
}

TEST(DefaultStart, StandsInForAMissingParameterOrInput) {
  const std::string text = R"(model M
      parameter Real least = 3, k(min = 2), gains[2](min = {least, 3}, each max = 9), free(min = 0);
      input Real u(max = -1);
      Real y = k*u + sum(gains) + free;
    end M;)";
  const Result r = simulate(text);
  EXPECT_EQ(r.last("y"), 4);
  EXPECT_THAT(r.messages, AllOf(HasSubstr("'k' has no value, so the value nearest to zero"),
                                HasSubstr("'free' has no value, so zero")));
  EXPECT_EQ(simulate(dump(text, service::Stage::Flat)).last("y"), 4);
}

TEST(Attributes, OfATypeGiveWayToEachVariablesOwn) {
  const std::string flat = dump(R"(model M
      type Level = Real(unit = "m", min = -2*3, fixed = true);
      model Part parameter Real top; type Own = Real(max = top); Own x = 0; end Part;
      Level a, b(unit = "km", min = 1), c, d[2](fixed = {true, false}, each min = 0);
      Part low(top = 1), high(top = 2);
    equation
      der(a) = 1; der(b) = 1; der(c) = 1; der(d) = {1, 1};
    end M;)",
                                service::Stage::Flat);
  EXPECT_THAT(flat, AllOf(HasSubstr(R"(a(unit = "m", min = -2 * 3, fixed = true))"),
                          HasSubstr(R"(b(unit = "km", min = 1.0, fixed = true))"),
                          HasSubstr(R"(c(unit = "m", min = -2 * 3, fixed = true))"),
                          HasSubstr(R"((each unit = "m", each min = 0.0, fixed = {true, false}))"),
                          HasSubstr("'low.x'(max = 'low.top')"), HasSubstr("'high.x'(max = 'high.top')")));
}

}  // namespace
}  // namespace orrery::tests
