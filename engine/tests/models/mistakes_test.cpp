// Mistakes that beginners make, each with what its message must say.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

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
      {"parameter Real g = 9,81;", "a decimal point, not a comma"},
      {"parameter Real m = 2 kg;", "a number has no unit after it"},
      {"Real x start = 1;", "x(start = ...)"},
      {"Real x[2] = {1, 2}, y = x[1, 1];", "the array has only 1 dimension(s)"},
      {"parameter Integer k = 7; Real x(stateSelect = StateSelect(k)) = 1;", "StateSelect has no literal number 7"},
      {"Real x(unit = 'kg') = 1;", "stands in double quotes"},
      {"Real x; algorithm x += 1;", "write x := x + ..."},
      {"function f output Real y; algorithm return 1; end f;", "'return' takes no value"},
      {"Real x; equation if time > 1 then x = 1; else if time > 2 then x = 2; else x = 3; end if;", "write 'elseif'"},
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
      {"Real x = e^time;", "Modelica calls it 'Modelica.Constants.e'"},
      {"Real x = pow(time, 2);", "x^y"},
      {"Real x = 2*pi;", "import Modelica.Constants.pi;"},
      {"Resistor r(R = 1);", "import Modelica.Electrical.Analog.Basic.Resistor;"},
      {"SI.Voltage v = 1;", "import Modelica.Units.SI;"},
      {"Basic.Resistor r(r = 1);", "did you mean 'R'"},
      {"Modelica.Fluid.Vessels.OpenTank tank;", "lacks 'Modelica.Fluid'"},
  });
}

TEST(Mistakes, OfTypes) {
  expectErrors({
      {"Real x[3] = {1, 2, 3}; Real y = x[0];", "indices count from 1"},
      {"Real x[3] = [1, 2, 3];", "braces a vector"},
      {"Real x[2] = {1, 2}; Real y = x(1);", "index stands in square brackets"},
      {"Real x = 1; Real y = x(time);", "without '(time)'"},
      {"Integer n = 7/2;", "div(a, b)"},
      {"Basic.Resistor r = 100;", "set its parameters by name"},
      {"parameter Real k = time;", "remove the word 'parameter'"},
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

/// With every fix of one kind of message applied at once, as the editor does.
std::string mended(std::string text) {
  const Result r = attempt(text);
  std::map<std::uint32_t, Fix, std::greater<>> fixes;
  for (const Diagnostic& diagnostic : r.diagnostics) {
    if (diagnostic.severity != r.diagnostics.back().severity) continue;
    for (const Fix& fix : diagnostic.fixes) fixes.emplace(fix.range.begin, fix);
  }
  for (const auto& [begin, fix] : fixes) text.replace(begin, fix.range.end - begin, fix.replacement);
  return text;
}

TEST(Mistakes, TheFixesMendTheText) {
  for (const char* body :
       {"Real x = sin(t);", "Real x; equation dx/dt = 1;", "Real x = 2*pi*e^time;", "parameter Real g = 9,81;",
        "Real x(unit = 'kg') = 1;",
        "Real x; equation if time > 1 then x = 1; else if time > 2 then x = 2; else x = 3; end if;",
        "parameter Real speed = 1, mass = 2; Real x = sped*Sin(t), y; equation mas*y = sum(X*i for i in 1:2);",
        ("Resistor a(R = 1); Basic.Resistor b(r = 1); Ground g; SI.Voltage v = b.V; equation connect(a.p, b.P); "
         "connect(a.n, g.p); connect(b.N, g.p);")}) {
    ASSERT_EQ(attempt(modelWith(body)).status, 1) << body;
    const Result r = attempt(mended(modelWith(body)));
    EXPECT_EQ(r.status, 0) << r.messages;
  }
}

TEST(Mistakes, NoKnownNameIsReportedBesideAnUnknownOne) {
  const Result r = attempt(modelWith(R"(
    expandable connector Bus end Bus;
    type Mode = enumeration(on, off);
    import M.Mode.on;
    Bus bus;
    Modelica.Blocks.Sources.Constant one(k = 1);
    Real x(start = 1, stateSelect = StateSelect.prefer) = max({abs(i*time) for i in 1:2}) + wrong
      annotation(Dialog(enable = nothing));
    String s = String(x, significantDigits = 2);
    Mode mode = if initial() then on else Mode.off;
  equation
    connect(one.y, bus.signal);
    assert(true, "", level = AssertionLevel.warning);)"));
  EXPECT_EQ(r.diagnostics.size(), 1U) << r.messages;
}

TEST(Mistakes, AMisspeltSettingIsNotIgnoredInSilence) {
  const std::string text = modelWith("Real x = time; annotation(experiment(stopTime = 10));");
  EXPECT_THAT(simulate(text).messages, testing::HasSubstr("did you mean 'StopTime'"));
  EXPECT_EQ(simulate(mended(text)).last("x"), 10);
}

TEST(Mistakes, AMissingLibraryIsNamed) {
  const std::string user = R"(model M Pumps.Vane pump; annotation(uses(Pumps(version = "2.1"))); end M;)";
  EXPECT_THAT(attempt(user).messages, testing::HasSubstr("M needs the library Pumps 2.1, which is not loaded"));
  EXPECT_THAT(attempt(R"(package Pumps annotation(version = "1.0"); end Pumps;)" + user).messages,
              testing::HasSubstr("M was written for Pumps 2.1, and 1.0 is loaded"));
}

TEST(Mistakes, AMisspeltNameMayBeOneThatIsImported) {
  expectErrors({{"import Modelica.Electrical.Analog.Basic.*; Resistr r;", "did you mean 'Resistor'"}});
  EXPECT_THAT(attempt("@model M begin r = Resistr(R = 1) end", {.file = "test.jl"}).messages,
              testing::HasSubstr("did you mean 'Resistor'"));
}

TEST(Mistakes, AMalformedModelSparesTheOthersOfItsFile) {
  for (const char* body : {"x = 1 +* 2", "x = Float(); @equations begin x == 1 end", "x = Float(); der(x) = 1"}) {
    const std::string text = fmt::format(R"(@model Bad begin {}
      end
      @model Heir begin @extends Bad() end
      @model Owner begin part = Bad() end
      @model Good begin y = Float(); @equations begin y = 2time end end)",
                                         body);
    const Result good = attempt(text, {.file = "test.jl"});
    ASSERT_EQ(good.status, 0) << good.messages;
    EXPECT_DOUBLE_EQ(good.last("y"), 2);
    EXPECT_THAT(good.messages, testing::ContainsRegex("test.jl:1:[0-9]+: warning"));
    for (const char* model : {"Bad", "Heir", "Owner"}) {
      const Result r = attempt(text, {.model = model, .file = "test.jl"});
      EXPECT_EQ(r.status, 1) << model;
      EXPECT_THAT(r.messages, testing::ContainsRegex("test.jl:1:[0-9]+: error"));
    }
  }
  // A line outside the models may be one that they depend on.
  EXPECT_EQ(attempt("k = 1\nk = 2 +* 3\n@model M begin y = k end", {.file = "test.jl"}).status, 1);
}

TEST(Mistakes, AChainOfParametersPastTheLimitSaysHowToShortenIt) {
  const auto chain = [](int length, bool backwards) {
    std::string body;
    for (int k = 0; k <= length; ++k) {
      const int own = backwards ? length - k : k;
      body += own == 0 ? "parameter Real p0 = 0;" : fmt::format("parameter Real p{} = p{} + 1;", own, own - 1);
    }
    return attempt(fmt::format("model M {} Real x = p{}*time; end M;", body, length));
  };
  EXPECT_DOUBLE_EQ(chain(300, true).last("x"), 300);
  EXPECT_THAT(chain(10'000, true).messages, testing::HasSubstr("declare each after the one that it needs"));
  EXPECT_DOUBLE_EQ(chain(10'000, false).last("x"), 10'000);
}

TEST(Mistakes, AMissingWorldHasAFix) {
  const auto pendulum = [](const char* world) {
    return fmt::format(R"(model M import Modelica.Mechanics.MultiBody.*; {}
      Joints.Revolute joint; Parts.Body body(m = 1, r_CM = {{1, 0, 0}});
      equation connect(world.frame_b, joint.frame_a); connect(joint.frame_b, body.frame_a); end M;)",
                       world);
  };
  EXPECT_THAT(attempt(pendulum("")).messages, testing::HasSubstr("a mechanism needs 'inner"));
  EXPECT_THAT(attempt(pendulum("World world;")).messages, testing::HasSubstr("must be declared 'inner'"));
  for (const char* world : {"", "World world;"}) EXPECT_EQ(attempt(mended(pendulum(world))).status, 0) << world;
}

TEST(Mistakes, AFailedRunPointsAtTheUsersComponent) {
  // Of two components of one class, the second is at fault.
  const auto expectFailure = [](const char* first, const char* second, const char* message) {
    const Result r = attempt(fmt::format("model M import Modelica.Blocks.*;\n{}\n{}\nend M;", first, second));
    EXPECT_EQ(r.status, 3) << r.messages;
    EXPECT_THAT(r.messages, testing::AllOf(testing::ContainsRegex("test.mo:3:[0-9]+: error"),
                                           testing::HasSubstr("in component b"), testing::HasSubstr(message)));
  };
  expectFailure("Math.Sqrt a(u = time);", "Math.Sqrt b(u = 0.5 - time);", "sqrt(b.u), where b.u = -0.00");
  expectFailure("Math.Division a(u1 = 1, u2 = time + 1);", "Math.Division b(u1 = 3 + time, u2 = 2*time);",
                "b.u1/b.u2, where b.u1 = 3, b.u2 = 0");
  expectFailure("Math.Exp a(u = time);", "Math.Exp b(u = 1000*time);", "exp(b.u), where b.u = 710");
  expectFailure("Nonlinear.Limiter a(u = 0, uMax = 1);", "Nonlinear.Limiter b(u = 0, uMax = -1);", "uMin is above");
  expectFailure(
      "Logical.GreaterThreshold a(u = time);",
      "Logical.GreaterThreshold b(u(start = 0.2, fixed = true)); Integer n(start = 0, fixed = true); equation "
      "der(b.u) = if b.y then -1 else 1; when b.y then n = pre(n) + 1; end when;",
      "chatters");
}

TEST(Mistakes, AFailedRunGivesTheOperands) {
  const auto messages = [](const char* body) { return attempt(modelWith(body)).messages; };
  EXPECT_THAT(messages("parameter Real k = 1000; Real x = 1 + 0.1*exp(k*time) - exp(1001*time);"),
              testing::HasSubstr("the expression is exp(time*k), where k = 1000"));
  EXPECT_THAT(messages("Real h(start = 1, fixed = true); equation der(h) = -3*sqrt(h) - 0.1;"),
              testing::ContainsRegex("sqrt\\(-[0-9.]+e-[0-9]+\\) is undefined"));
  EXPECT_THAT(messages("Real x(start = 2); equation x^2 + 1 = 0;"),
              testing::AllOf(testing::HasSubstr("the guess for x was 2"), testing::HasSubstr("is 5 there")));
  EXPECT_THAT(
      messages("Real v(start = 0); equation der(v) = noEvent(0.5 - floor(v)); annotation(experiment(StopTime = 20));"),
      testing::HasSubstr("chatters without events: v"));
  EXPECT_THAT(messages("Integer n; equation when time > 0.5 then n = n + 1; end when;"),
              testing::HasSubstr("write pre(n)"));
}

TEST(Mistakes, ASubscriptAtTheEndOfTheIntegersIsOutOfRange) {
  for (const char* shift : {"- 2147483647", "+ 2147483590"}) {
    const Result result = attempt(fmt::format(R"(
      model M
        function sumOf input Real y[:]; output Real s = 0;
        algorithm for k in 1:size(y, 1) loop s := s + y[k {}]; end for; annotation(Inline = false); end sumOf;
        Real z = sumOf(fill(time, 49));
      end M;)",
                                              shift));
    EXPECT_EQ(result.status, 3) << result.messages;
    EXPECT_THAT(result.messages, testing::HasSubstr("subscript")) << shift;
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
