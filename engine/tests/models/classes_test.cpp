// Lookup, inheritance, modification and redeclaration.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

TEST(Classes, TheOutermostModifierWinsAndKeepsItsScope) {
  const Result r = simulate(R"(
    model Inner parameter Real k = 1, j = 10; Real y = k + j; end Inner;
    model Middle parameter Real k = 2; Inner a(k = k, j = 20); end Middle;
    model M parameter Real k = 300; Middle m(a(j = k)); end M;)");
  EXPECT_EQ(r.last("m.a.y"), 302);
}

TEST(Classes, ArrayModifiersAreSplitUnlessMarkedEach) {
  const Result r = simulate(R"(
    model Cell parameter Real a[2], b; Real y = sum(a) + b; end Cell;
    model M Cell c[3](each a = {1, 2}, b = {10, 20, 30}); Real total = sum(c[2:end].y); end M;)");
  EXPECT_EQ(r.last("c[1].y"), 13);
  EXPECT_EQ(r.last("total"), 56);
}

TEST(Classes, ARedeclarationKeepsTheConstrainingModifiers) {
  const Result r = simulate(R"(
    partial model Law parameter Real k = 1; Real y; end Law;
    model Linear extends Law; equation y = k*time; end Linear;
    model Square extends Law; equation y = k*time^2; end Square;
    model Host replaceable Linear law(k = 7) constrainedby Law(k = 3); end Host;
    model M Host plain, changed(redeclare Square law); end M;)",
                            {.stopTime = 2});
  EXPECT_NEAR(r.last("plain.law.y"), 14, 1e-12);
  EXPECT_NEAR(r.last("changed.law.y"), 12, 1e-12);
}

TEST(Classes, APackageExtendsItsInheritedRecordsAndFunctions) {
  const Result r = simulate(R"(
    partial package Medium
      constant Real scale = 1;
      replaceable record State end State;
      replaceable partial function density input State s; output Real d; end density;
      function volume input State s; output Real v; algorithm v := scale/density(s); end volume;
    end Medium;
    package Gas
      extends Medium(scale = 6);
      redeclare record extends State Real p, T; end State;
      redeclare function extends density algorithm d := s.p/s.T; end density;
    end Gas;
    model Tank
      replaceable package Fluid = Medium;
      input Fluid.State state;
      Real v = Fluid.volume(state);
    end Tank;
    model M Tank tank(redeclare package Fluid = Gas, state = Gas.State(p = 1 + time, T = 4)); end M;)");
  EXPECT_NEAR(r.last("tank.v"), 12, 1e-12);
}

TEST(Classes, AFunctionIsCalledThroughAnOuterComponent) {
  const Result r = simulate(R"(
    function pull input Real m; input Real g = 1; output Real f = m*g; end pull;
    model World parameter Real g = 10; replaceable function weight = pull(g = g); end World;
    model Body outer World world; Real f = world.weight(2 + time); end Body;
    model M inner World world(g = 4); Body body; end M;)");
  EXPECT_NEAR(r.last("body.f"), 12, 1e-12);
}

TEST(Classes, AMissingInnerIsSuppliedWithAWarning) {
  const Result r = simulate(R"(
    model World parameter Real g = 10; end World;
    model Body outer World world; Real f = world.g; end Body;
    model M Body body; end M;)");
  EXPECT_EQ(r.last("body.f"), 10);
  EXPECT_THAT(r.messages, HasSubstr("no 'inner World world'"));
}

TEST(Classes, ImportsReachIntoEncapsulatedClasses) {
  const Result r = simulate(R"(
    package P constant Real a = 1, b = 20; package Q constant Real c = 300; end Q; end P;
    encapsulated model M import P.{a, b}; import R = P.Q; import P.Q.*; Real y = a + b + c + R.c; end M;)");
  EXPECT_EQ(r.last("y"), 621);
}

TEST(Classes, AnEnumerationLiteralCanBeImported) {
  const Result r =
      simulate("package P type E = enumeration(a, b); end P; model M import P.E.b; Integer i = Integer(b); end M;");
  EXPECT_EQ(r.last("i"), 2);
}

TEST(Classes, BreakLeavesOutInheritedComponentsAndValues) {
  const Result r = simulate(R"(
    model Base Real x = 1; Real unwanted; end Base;
    model M extends Base(break unwanted, x = break); equation x = 5; end M;)");
  EXPECT_EQ(r.last("x"), 5);
}

TEST(Classes, SettingAStructuralParameterResizesTheModel) {
  const char* text = "model M parameter Integer n = 2; parameter Real w[n] = ones(n); Real y = sum(w); end M;";
  EXPECT_EQ(simulate(text, {.parameters = {{"n", "5"}}}).last("y"), 5);
  EXPECT_EQ(simulate(text, {.parameters = {{"w[2]", "0.5"}}}).last("y"), 1.5);
  EXPECT_EQ(attempt(text, {.parameters = {{"m", "5"}}}).status, 2);
  EXPECT_EQ(attempt(text, {.parameters = {{"n", "2.5"}}}).status, 2);
}

TEST(Classes, EndlessChainsAreRefused) {
  const auto chain = [](const std::string& link, int length, const char* last) {
    std::string text;
    for (int i = 0; i < length; ++i) text += fmt::format(fmt::runtime(link), i, i + 1);
    return attempt(text + last, {.model = "M"});
  };
  for (const Result& r : {
           chain("type T{0} = T{1};", 500, "type T500 = Real; model M T0 x = 1; end M;"),
           chain("model A{1} extends A{0}; extends A{0}; end A{1};", 40, "model A0 end A0; model M = A40;"),
           chain("function f{0} output Real y = f{1}(); end f{0};", 500,
                 "function f500 output Real y = 1; end f500; model M Real x = f0(); end M;"),
       }) {
    EXPECT_EQ(r.status, 1);
    EXPECT_THAT(r.messages, HasSubstr("past the limit"));
  }
}

TEST(Classes, AQuotedNameMayHaveEscapes) {
  EXPECT_EQ(simulate(R"(model 'a\?' Real x = 2; end 'a\?';)", {.model = R"('a\?')"}).last("x"), 2);
}

struct Illegal {
  const char* text;
  const char* message;
};

TEST(Classes, IllegalModelsAreRejectedAtTheirLine) {
  const std::initializer_list<Illegal> cases = {
      {"model M parameter Real damping = 1; Real x = dampnig; end M;", "did you mean 'damping'"},
      {"model M Real x(strat = 1) = 2; end M;", "did you mean 'start'"},
      {"model A final parameter Real k = 1; end A; model M A a(k = 2); end M;", "is final"},
      {"model A protected Real x = 1; end A; model M A a; Real y = a.x; end M;", "is protected"},
      {"model A Real x = 1; end A; model M A a(x = 2, x = 3); end M;", "modified twice"},
      {"model M Real x = 1; Integer x = 2; end M;", "declared twice"},
      {"model M model A Real A = 1; end A; extends A; end M;", "'A' is also inherited"},
      {"model M record R package P record B Real P; end B; end P; extends P.B; end R; R r; end M;", "also inherited"},
      {"model M extends M; end M;", "extends itself"},
      {"model M model N N n; end N; N n; end M;", "contains itself"},
      {"model M parameter Integer n = size(x, 1); Real x[n] = ones(n); end M;", "depends on itself"},
      {"model M Real x = time; parameter Real p = x; end M;", "is a parameter"},
      {"model M Real x[2] = {1, 2, 3}; end M;", "sizes do not agree"},
      {"model M Real x[2] = {1, 2}; Real y = x[3]; end M;", "outside the array"},
      {"model M Integer i = 1.5; end M;", "where Integer is needed"},
      {"model M Real x[100000, 100000]; end M;", "limit"},
      {"partial model A end A; model M A a; end M;", "partial"},
      {"model A Real x = 1; end A; model B end B; model H A a; end H; model M H h(redeclare B a); end M;",
       "not replaceable"},
      {"model A Real x = 1; end A; model B end B; model H replaceable A a; end H; model M H h(redeclare B a); end M;",
       "lacks 'x'"},
      {"function f input Real u; output Real y; algorithm u := 1; end f; model M Real y = f(1); end M;", "is an input"},
      {"model M Real x; equation if time > 1 then x = 1; end if; end M;", "needs an else"},
  };
  for (const Illegal& illegal : cases) {
    const Result r = attempt(illegal.text, {.model = "M", .strict = true});
    EXPECT_EQ(r.status, 1) << illegal.text;
    EXPECT_THAT(r.messages, testing::AllOf(HasSubstr("test.mo:1:"), HasSubstr(illegal.message))) << illegal.text;
  }
}

}  // namespace
}  // namespace orrery::tests
