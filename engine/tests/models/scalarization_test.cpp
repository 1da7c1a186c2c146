#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(Parameters, AZeroInductanceLeavesNoState) {
  const Result result = simulate("model M parameter Real L = 0; Real i; equation L*der(i) + 2*i = time; end M;");
  EXPECT_EQ(result.states(), 0);
  EXPECT_NEAR(result.last("i"), 0.5, 1e-12);
}

TEST(Parameters, ACapacitanceThatAFunctionMakesZeroLeavesNoState) {
  const std::string model = R"(model M
    function junction input Real v, c0; output Real c;
    algorithm c := if v < 0.5 then c0/sqrt(1 - v) else c0*sqrt(2);
      annotation(Inline = false);
    end junction;
    parameter Real c0 = 0;
    Real v, c = junction(v, c0);
  equation
    c*der(v) + v = time;
  end M;)";
  EXPECT_NEAR(simulate(model).last("v"), 1, 1e-12);
  EXPECT_EQ(simulate(model, {.parameters = {{"c0", "1"}}}).states(), 1);
}

TEST(Parameters, WhatDependsOnAFreeParameterIsFoundByInitialization) {
  const Result result = simulate(R"(model M
    parameter Real a(fixed = false), b = 2*a;
    Real x = if b > 5 then b else 0;
  initial equation
    a + b = 9;
  end M;)");
  EXPECT_NEAR(result.last("x"), 6, 1e-9);
}

TEST(Parameters, SomeElementsOfAnArrayMayBeLeftToInitialization) {
  const Result r = simulate(R"(model M parameter Real k[3](start = {4, 1, 2}, fixed = {true, false, true});
      Real x(start = 0, fixed = true);
    initial equation der(x) = 9; equation der(x) = sum(k); end M;)");
  EXPECT_NEAR(r.last("k[2]"), 3, 1e-12);
  EXPECT_NEAR(r.last("x"), 9, 1e-9);
}

TEST(Reductions, MayRunOverARangeThatChangesAtEvents) {
  const Result r = simulate(R"(model M parameter Real stage[4] = {1, 2, 3, 4}; Integer k = 1 + integer(time);
      Real x[2](each start = 0, each fixed = true), dot = stage[1:k]*stage[1:k], most = max(stage[1:k]);
    equation for j in 1:2 loop der(x[j]) = sum(j*stage[i] for i in 1:k); end for; end M;)",
                            {.stopTime = 2.5});
  EXPECT_NEAR(r.last("x[2]"), 2 * (1 + 3 + 3), 1e-8);
  EXPECT_EQ(r.last("dot"), 14);
  EXPECT_EQ(r.last("most"), 3);
}

TEST(Inlining, KeepsAssertionsUnderTheirBranches) {
  const std::string model = R"(model M
    function root input Real x; output Real y;
    algorithm assert(x >= 0, "negative"); y := sqrt(x);
    end root;
    parameter Real from = 0.6;
    Real y = if time > from or time < 0.1 then root(abs(time - 0.3) - 0.1) else 0;
  end M;)";
  EXPECT_NEAR(simulate(model).last("y"), std::sqrt(0.6), 1e-12);
  EXPECT_EQ(attempt(model, {.parameters = {{"from", "0.3"}}}).status, 3);
}

TEST(Inlining, FollowsBreakAndReturnUnderUnknownConditions) {
  const Result result = simulate(R"(model M
    function place input Real x, edges[:]; output Real y;
    algorithm
      y := -1;
      if x < 0.1 then return; end if;
      for k in 1:size(edges, 1) loop
        if x < edges[k] then break; end if;
        y := k;
      end for;
      y := y + 10;
      annotation(Inline = true);
    end place;
    Real y = place(time, {0.3, 0.6, 0.2});
  end M;)");
  EXPECT_EQ(result.at("y", 0.05), -1);
  EXPECT_EQ(result.at("y", 0.25), 9);
  EXPECT_EQ(result.at("y", 0.5), 11);
  EXPECT_EQ(result.at("y", 0.9), 13);
}

TEST(FunctionDerivatives, GoThroughLoopsArraysAndRecursionToSecondOrder) {
  const Result result = simulate(R"(model M
    function power input Real x; input Integer n; output Real y;
    algorithm y := if n == 0 then 1 else x*power(x, n - 1);
    end power;
    function f input Real v[:]; output Real y;
    protected Real w[size(v, 1)]; Integer k = 0;
    algorithm
      while k < size(v, 1) loop
        k := k + 1;
        w[k] := power(v[k], k);
      end while;
      y := product(w) + max(w) + v*v;
    end f;
    Real y = f({time, 2*time, 1}), rate = der(y), curvature = der(rate);
  end M;)");
  // Past t = 0.5, y = 4 t^3 + 4 t^2 + 5 t^2 + 1.
  EXPECT_NEAR(result.last("rate"), 30, 1e-9);
  EXPECT_NEAR(result.last("curvature"), 42, 1e-9);
}

TEST(FunctionDerivatives, AnAnnotationThatSaysMoreThanTheBodyIsUsed) {
  const Result result = simulate(R"(model M
    function position input Real motion[2], clock; output Real q;
    algorithm q := motion[1];
      annotation(derivative(noDerivative = motion) = speed, InlineAfterIndexReduction = true);
    end position;
    function speed input Real motion[2], clock, rate; output Real v;
    algorithm v := motion[2];
    end speed;
    Real q = position({time, 7}, time), v = der(q);
  end M;)");
  EXPECT_EQ(result.last("v"), 7);
}

TEST(WhenEquations, OnlyThoseThatNameInitialFireAtTheStart) {
  const Result result = simulate(R"(model M
    function same input Boolean u; output Boolean y = u; end same;
    Integer a(start = 1, fixed = true), b(start = 1, fixed = true), c(start = 1, fixed = true);
    Integer d(start = 1, fixed = true);
  equation
    when same(initial()) then d = 2; end when;
    when time >= 0 then a = 2; end when;
    when {initial(), time > 0.5} then b = 2*pre(b); end when;
    when time > 0.5 then c = 5; elsewhen not initial() then c = 3; end when;
  end M;)");
  EXPECT_EQ(result.last("a"), 1);
  EXPECT_EQ(result.last("d"), 1);
  EXPECT_EQ(result.at("b", 0.2), 2);
  EXPECT_EQ(result.last("b"), 4);
  EXPECT_EQ(result.at("c", 0.2), 3);
  EXPECT_EQ(result.last("c"), 5);
}

TEST(Algorithms, AssignByRunTimeIndexAndOutlineLoopsOfUnknownLength) {
  const Result result = simulate(R"(model M
    Integer n(start = 0, fixed = true), slots[3](each start = 0, each fixed = true), total;
  algorithm
    when sample(0.1, 0.3) then
      n := n + 1;
      slots[n] := 10*n;
    end when;
    total := 0;
    for k in 1:n loop
      total := total + slots[k] + pre(slots[k]);
    end for;
    while total > 100 loop
      total := total - 100;
    end while;
  end M;)",
                                 {.stopTime = 0.9});
  EXPECT_EQ(result.at("total", 0.5), 60);
  EXPECT_EQ(result.last("total"), 20);
}

TEST(Families, GiveWhatTheirElementsWould) {
  const Result result = simulate(R"(model M
    parameter Integer n = 500;
    parameter Real rate[n] = {i/n for i in 1:n};
    Real x[n](each start = 1, each fixed = true), mirrored[n], wrapped[n];
  equation
    der(x) = -rate .* x;
    mirrored = x[n:-1:1];
    for i in 1:n loop
      wrapped[i] = x[mod(i, n) + 1];
    end for;
  end M;)",
                                 {.tolerance = 1e-9});
  EXPECT_NEAR(result.last("x[250]"), std::exp(-0.5), 1e-6);
  EXPECT_NEAR(result.last("mirrored[1]"), std::exp(-1), 1e-6);
  EXPECT_NEAR(result.last("wrapped[500]"), std::exp(-0.002), 1e-6);
}

}  // namespace
}  // namespace orrery::tests
