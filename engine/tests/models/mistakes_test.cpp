// Mistakes that beginners make, each with what its message must say.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

struct Mistake {
  const char* body;
  const char* message;
};

std::string modelWith(const char* body) {
  return fmt::format("model M import Modelica.Electrical.Analog.*;\n{}\nend M;", body);
}

void expectErrors(std::initializer_list<Mistake> mistakes) {
  for (const Mistake& mistake : mistakes) {
    const Result r = attempt(modelWith(mistake.body));
    EXPECT_EQ(r.status, 1) << mistake.body;
    EXPECT_THAT(r.messages, testing::AllOf(testing::HasSubstr("test.mo:2:"), testing::HasSubstr(mistake.message)))
        << mistake.body;
  }
}

TEST(Mistakes, OfNotation) {
  expectErrors({
      {"Real x; equation der(x) == -x;", "'==' only compares"},
      {"Real x; equation der(x) := -x;", "':=' belongs in an algorithm"},
      {"Real x; algorithm x = 1;", "assigns with ':='"},
      {"Real x = if time = 1 then 1 else 2;", "compares with '=='"},
      {"Real x = 1 “height”;", "curly quotes"},
      {"Real x = 2time;", "needs its '*'"},
      {"Real x = time**2;", "'^' for '**'"},
      {"Real x; equation x' = -x;", "write der(x)"},
      {"Real x; equation dx/dt = -x;", "a rate is written 'der(x)'"},
      {"Real x; der(x) = -x;", "the word 'equation' must come before"},
      {"equation Real x;", "move it above 'equation'"},
      {"Boolean b = time > 1 && time < 2;", "'and' for '&&'"},
      {"Real x = 2*-3;", "put it in parentheses"},
      {"Real x = (1 + time;", "a ')' is missing"},
      {"Real x = 1; # height", "a comment starts with '//'"},
  });
}

TEST(Mistakes, OfNames) {
  expectErrors({
      {"real x = 1;", "did you mean 'Real'"},
      {"double x = 1;", "Modelica calls it 'Real'"},
      {"Real x = Sin(time);", "did you mean 'sin'"},
      {"Real x = sin(t);", "Modelica calls it 'time'"},
      {"Real x = ln(time + 1);", "Modelica calls it 'log'"},
      {"Real x(start = 1, fixed = True) = 1;", "did you mean 'true'"},
      {"Real x = 2*pi;", "import Modelica.Constants.pi;"},
      {"Resistor r(R = 1);", "import Modelica.Electrical.Analog.Basic.Resistor;"},
      {"SI.Voltage v = 1;", "import Modelica.Units.SI;"},
      {"Basic.Resistor r(r = 1);", "did you mean 'R'"},
      {"Modelica.Fluid.Vessels.OpenTank tank;", "lacks 'Modelica.Fluid' (to load the full library"},
  });
}

TEST(Mistakes, OfTypes) {
  expectErrors({
      {"Real x[3] = {1, 2, 3}; Real y = x[0];", "indices count from 1"},
      {"Real x[3] = [1, 2, 3];", "braces a vector"},
      {"Real x[2] = {1, 2}; Real y = x(1);", "index stands in square brackets"},
      {"Real x = 1; Real y = x(time);", "without '(time)'"},
      {"Integer n = 7/2;", "div(a, b)"},
      {"Boolean on = 1;", "write true, false"},
  });
}

TEST(Mistakes, OfModelling) {
  expectErrors({
      {"Real x; equation if time > 1 then x = 1; end if;", "needs an else"},
      {"Real x; equation der(x) = -1; when x < -1 then x = 0; end when;", "write reinit(x, value)"},
      {"Real x; equation der(x) = -1; if x < 0 then reinit(x, 1); end if;", "reinit belongs in a when"},
      {"Real x, y; equation der(x) = y;", "1 equation for 2 unknowns"},
      {"Basic.Resistor a(R = 1), b(R = 1); equation connect(a, b);", "name one of its ports: 'a.p', 'a.n'"},
      {"Modelica.Blocks.Math.Gain g(k = 1);", "'g.u' is not connected"},
      {"Basic.Resistor r(R = 1); Sources.ConstantVoltage u(V = 1); equation connect(r.p, u.p); connect(r.n, u.n);",
       "no ground"},
      {"Basic.Ground g; Modelica.Mechanics.Rotational.Components.Inertia j(J = 1); equation connect(g.p, j.flange_a);",
       "cannot be connected"},
  });
}

TEST(Mistakes, AFixMendsTheText) {
  for (const char* body : {"Real x = sin(t);", "Real x; equation dx/dt = 1;", "Real x = 2*pi;",
                           "parameter Real speed = 1; Real x = sped;"}) {
    std::string text = modelWith(body);
    const Result r = attempt(text);
    const Fix& fix = r.diagnostics.at(0).fixes.at(0);
    text.replace(fix.range.begin, fix.range.end - fix.range.begin, fix.replacement);
    EXPECT_EQ(attempt(text).status, 0) << text;
  }
}

TEST(Units, DimensionsThatDifferGiveAWarning) {
  const auto messages = [](const char* equation) {
    return simulate(fmt::format(R"(model M parameter Real m(unit = "kg") = 2, F(unit = "kN") = 3, k(unit = "N/m") = 1;
                                   Real v(unit = "m.s-1", fixed = true); equation {}; end M;)",
                                equation))
        .messages;
  };
  EXPECT_THAT(messages("m*der(v) = F*v"), testing::HasSubstr("the two sides have different units: N and W"));
  EXPECT_THAT(messages("m*der(v) = F - k*v"), testing::HasSubstr("these terms have different units: N and kg.m/s3"));
  EXPECT_EQ(messages("m*der(v) = F - sqrt(k*m)*v/2 - 9.81*m"), "");
}

}  // namespace
}  // namespace orrery::tests
