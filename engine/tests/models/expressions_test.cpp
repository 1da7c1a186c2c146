// Arrays, records and functions. Each model is also exported, and must give the same values from that text.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

void expectAtTheEnd(const std::string& text, std::initializer_list<std::pair<const char*, double>> values) {
  const std::string exported = dump(text, service::Stage::Flat);
  for (const std::string& source : {text, exported}) {
    const Result r = simulate(source, {.tolerance = 1e-10});
    for (const auto& [name, expected] : values) EXPECT_NEAR(r.last(name), expected, 1e-7) << name << " in\n" << source;
  }
}

TEST(Expressions, ArrayFunctionsFollowTheirDefinitions) {
  expectAtTheEnd(R"(
    model M
      Real A[2, 2] = [1, 2*time; 3, 4];
      Real square[2, 2] = A^2;
      Real joined[:] = cat(1, A[:, 2], linspace(0, time, 3));
      Real twist[3] = cross({time, 0, 0}, {0, 2, 0}) - skew({time, 0, 0})*{0, 3, 0};
      Real mirror[2, 2] = symmetric(transpose(A)) + diagonal({10, 20}) - identity(2);
      Real table[3, 2] = {10*i + j*time for j in 1:2, i in 1:3};
      Real triangle = sum(i*j*time for j in 1:i, i in 1:3);
      Real largest = max(outerProduct({1, 2}, {time, 5}));
    end M;)",
                 {{"square[2,1]", 15},
                  {"joined[2]", 4},
                  {"joined[4]", 0.5},
                  {"twist[3]", -1},
                  {"mirror[2,1]", 3},
                  {"mirror[2,2]", 23},
                  {"table[3,1]", 31},
                  {"triangle", 25},
                  {"largest", 10}});
}

TEST(Expressions, EnumerationsAndBooleansServeAsDimensions) {
  expectAtTheEnd(R"(
    model M
      type Phase = enumeration(ice, water, steam);
      parameter Real density[Phase] = {917, 1000, 0.6};
      Phase phase = if time < 0.5 then Phase.ice else Phase.water;
      Real now = density[phase];
      Real flag[Boolean] = {3, 4};
      Real picked = flag[time > 0.5];
      Real twice[Phase];
    equation
      for p loop twice[p] = 2*density[p]; end for;
    end M;)",
                 {{"now", 1000}, {"picked", 4}, {"twice[3]", 1.2}});
}

TEST(Expressions, ResultsGoByTheLiteralsOfTheirDimensions) {
  const Result r = simulate(R"(model M type Species = enumeration(A, B); type Other = enumeration(B, A);
      model Tank Real c[Species, Boolean]; end Tank;
      Tank tank[Other](c = {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}}*time); end M;)");
  EXPECT_EQ(r.last("tank[Other.A].c[M.Species.A, true]"), 6);
  EXPECT_THROW(r.last("tank[A].c[1,1]"), Error);
  service::Run run(r.run->model(), {}, {.outputs = {{"tank[1].c[Species.B,false]"}}});
  EXPECT_TRUE(run.csv(run.select(std::array{std::string("tank[1].c[2,1]")}))
                  .starts_with(R"("time","tank[1].c[Species.B,false]")"));
}

TEST(Expressions, OneFieldOfAConstructorMaySizeAnother) {
  const Result r = simulate(R"(record Field parameter Integer n; parameter Real x[:]; end Field;
    model M parameter Field field = Field(n = 3, x = x); parameter Integer n = field.n;
      parameter Real x[n] = {2*i for i in 1:n}; Real y = sum(field.x)*time; end M;)");
  EXPECT_EQ(r.last("y"), 12);
}

TEST(Expressions, RecordsPassThroughFunctionsFieldByField) {
  expectAtTheEnd(R"(
    record Pair Real a; Real b[2] = {a, 2*a}; end Pair;
    function swap input Pair p; output Pair q = p; algorithm q := Pair(q.b[2], {q.b[1], q.a}); end swap;
    function total input Pair ps[:]; output Real s = 0;
    algorithm for i in 1:size(ps, 1) loop s := s + ps[i].a + ps[i].b[end]; end for; end total;
    model M
      Pair p = swap(Pair(3*time));
      Real y = total({p, Pair(10)});
    end M;)",
                 {{"y", 39}});
}

TEST(Expressions, OperatorRecordsOverloadAndConvert) {
  expectAtTheEnd(R"(
    operator record Dual
      Real v, d;
      encapsulated operator 'constructor'
        import Dual;
        function plain input Real v; input Real d = 0; output Dual r(v = v, d = d); algorithm end plain;
      end 'constructor';
      encapsulated operator function '+' import Dual; input Dual a, b; output Dual r = Dual(a.v + b.v, a.d + b.d); end '+';
      encapsulated operator function '*'
        import Dual; input Dual a, b; output Dual r = Dual(a.v*b.v, a.v*b.d + a.d*b.v);
      end '*';
    end Dual;
    model M
      Dual x = Dual(2*time, 1);
      Dual p = sum({x*x, 3*x}) + 1;
      Real value = p.v, slope = p.d;
    end M;)",
                 {{"value", 11}, {"slope", 7}});
}

TEST(Expressions, FunctionsTakeFunctionsAndRecur) {
  expectAtTheEnd(R"(
    partial function Scalar input Real u; output Real y; end Scalar;
    function power extends Scalar; input Real n; algorithm y := u^n; end power;
    function simpson
      input Scalar f; input Real a, b; input Integer depth; output Real area;
    algorithm
      area := if depth == 0 then (b - a)/6*(f(a) + 4*f((a + b)/2) + f(b))
        else simpson(f, a, (a + b)/2, depth - 1) + simpson(f, (a + b)/2, b, depth - 1);
    end simpson;
    model M Real area = simpson(function power(n = 2 + time), 0, 2, 2); end M;)",
                 {{"area", 4}});
}

TEST(Expressions, CallsHaveDefaultsSeveralOutputsAndApplyToArrays) {
  expectAtTheEnd(R"(
    function split input Real v[:]; input Integer k = size(v, 1) - 1; output Real head[k], tail[size(v, 1) - k];
    algorithm head := v[1:k]; tail := v[k + 1:end]; end split;
    function clip input Real u; input Real top = 2; output Real y = min(u, top); end clip;
    model M
      Real h[2], t[1];
      Real c[3] = clip({1, 2, 3}*time, top = 2.5);
    equation
      (h, t) = split({1, 2, 3}*time);
    end M;)",
                 {{"h[2]", 2}, {"t[1]", 3}, {"c[3]", 2.5}});
}

TEST(Expressions, EachItemOfALongComprehensionMakesItsOwnCall) {
  expectAtTheEnd(R"(
    model M
      function twice input Real u; output Real y = 0; algorithm for k in 1:2 loop y := y + u; end for; end twice;
      function head input Real v[:]; input Real w = v[1] + v[2]; output Real y; algorithm y := w; end head;
      constant Real c = head({twice(i) for i in 1:500});
      Real x = c*time;
    end M;)",
                 {{"x", 6}});
}

TEST(Expressions, EndBelongsToTheNearestSubscript) {
  expectAtTheEnd(R"(
    model M
      function same input Integer a; output Integer y; algorithm y := a; end same;
      constant Integer n[4] = {4, 3, 1, 2};
      Real x[3] = {10, 20, 30}*time;
      Real named = x[end - n[same(a = end)]];
      Real ranged = x[max(i for i in 1:end)];
    end M;)",
                 {{"named", 10}, {"ranged", 30}});
}

TEST(Expressions, ANegativeZeroIsExportedInBrackets) {
  expectAtTheEnd("model M constant Real z = -1*0.0; Real x = time*z + (1 + time)^z; end M;", {{"x", 1}});
}

TEST(Expressions, AnOutputMayGrowBeyondItsBinding) {
  expectAtTheEnd(R"(
    function evens input Integer n; output Real v[:] = fill(0, 0);
    algorithm for k in 1:n loop v := cat(1, v, {2*k}); end for; end evens;
    model M Real total = time*sum(evens(3)); end M;)",
                 {{"total", 12}});
}

TEST(Expressions, AFunctionMayBeThePartialDerivativeOfAnother) {
  expectAtTheEnd(
      R"(
    function energy input Real x, y; input Real k = 3; output Real e;
    algorithm e := 0; for n in 1:2 loop e := e + k*x^n*sin(y); end for; end energy;
    function force = der(energy, x);
    function mixed = der(energy, x, y);
    function same = force;
    model M
      parameter Real p = force(2, 1, k = 1);
      Real a = force(time, 1), b = mixed(time, 0), c = der(a), d = same(2*time, 1);
    end M;)",
      {{"p", 5 * std::sin(1)}, {"a", 9 * std::sin(1)}, {"b", 9}, {"c", 6 * std::sin(1)}, {"d", 15 * std::sin(1)}});
}

TEST(Expressions, AFunctionInputMayHaveADefault) {
  expectAtTheEnd(R"(
    partial function Curve input Real x; output Real y; end Curve;
    function square extends Curve; algorithm y := x^2; end square;
    function twice input Real x; input Curve f; output Real y; algorithm y := f(f(x)); end twice;
    function line extends Curve; input Real slope; algorithm y := slope*x; end line;
    model M
      parameter Real k = 3;
      function fourth = twice(f = square);
      function steep = line(slope = k);
      Real y = fourth(2*time), z = twice(time, steep);
    end M;)",
                 {{"y", 16}, {"z", 9}});
}

TEST(Expressions, ALongLoopStaysOneEquation) {
  const std::string text = R"(
    model M
      Real x[2000](each start = 1, each fixed = true);
    equation
      for i in 1:2000 loop der(x[i]) = -i/1000*x[i]; end for;
    end M;)";
  EXPECT_LT(dump(text, service::Stage::Flat).size(), 400U);
  expectAtTheEnd(text, {{"x[500]", std::exp(-0.5)}, {"x[2000]", std::exp(-2)}});
}

}  // namespace
}  // namespace orrery::tests
