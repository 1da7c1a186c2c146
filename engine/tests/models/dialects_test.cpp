#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "service/editor/modia_text.h"
#include "syntax/julia/units.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

Result attemptModia(const std::string& text) { return attempt(text, {.tolerance = 1e-8, .file = "test.jl"}); }
Result modia(const std::string& text) { return simulate(text, {.tolerance = 1e-8, .file = "test.jl"}); }
Result attemptEngee(const std::string& text) { return attempt(text, {.tolerance = 1e-8, .file = "test.ngpc"}); }
Result engee(const std::string& text) { return simulate(text, {.tolerance = 1e-8, .file = "test.ngpc"}); }

Result galleryRun(const std::string& path) {
  Result result = simulate(readFile("examples/" + path), {.tolerance = 1e-8, .file = path});
  EXPECT_THAT(result.messages, testing::Not(HasSubstr("warning"))) << path;
  return result;
}

/// The value of a Julia expression when `x` is 3, which is not known while compiling.
double juliaValue(const std::string& expression, const std::string& definitions = "") {
  return modia(definitions + "\n@model M begin x = Float(); y = Var()\n@equations begin x = 3time\n y = " + expression +
               "\nend end")
      .last("y");
}

TEST(Julia, OperatorsBindAsInJulia) {
  EXPECT_DOUBLE_EQ(juliaValue("1/2(x + 1) + 2x^2 + (x + 1)x"), 0.125 + 18 + 12);
  EXPECT_DOUBLE_EQ(juliaValue("-x^2 + 2^x^2 + x*-1 + 2^2x"), -9 + 512 - 3 + 64);
  EXPECT_DOUBLE_EQ(
      juliaValue("(1 < x <= 2 ? 10 : x > 2 && !(x > 5) ? 20 : 30) + if x > 5; 1 elseif x > 2; 2 else 3 end"), 22);
  EXPECT_DOUBLE_EQ(juliaValue("7 ÷ 2 + 7 % 4 + round(2.5) + round(3.5) + round(-0.6) + 1_000 #= a #= b =# =# +\n 2e3"),
                   3011);
}

TEST(Julia, ArraysAreJuliasOwn) {
  EXPECT_DOUBLE_EQ(juliaValue("length([x -1]) + 10length([x - 1]) + 100length([[1, 2]; x])"), 312);
  EXPECT_DOUBLE_EQ(juliaValue("[1, x]'*[1 2; 3 4]*[1; 1] + ([1, 2]*[x, 5]')[2, 1]"), 24 + 6);
  EXPECT_DOUBLE_EQ(juliaValue("[10i + j*x for i in 1:2, j = 1:3][2, end] + sum([1, 2] .* x + 1)"), 29 + 11);
  EXPECT_NEAR(juliaValue("([2 0; 1 1] \\ [4, x])[2] + norm([x, 4])"), 1 + 5, 1e-12);
}

TEST(Julia, FunctionsTakeTheTypesOfTheirCalls) {
  EXPECT_DOUBLE_EQ(juliaValue("f(x) + f([x, 1], 3)[2] + sum(g.([x, 1]))", "f(u, k = 2) = k*u; g(u) = u > 2 ? u : 0.5"),
                   12.5);
  EXPECT_DOUBLE_EQ(juliaValue("total([x, 0.5, 9])",
                              "function total(u)\n s = 0\n for v in u\n v > 5 && break\n s += v\n end\n s\nend"),
                   3.5);
  EXPECT_DOUBLE_EQ(juliaValue("ramp(4, x)[4]",
                              "function ramp(n, step)\n r = zeros(n); k = 1\n while k < n\n k += 1\n r[k] = r[k-1] + "
                              "step\n end\n return r\nend"),
                   9);
  EXPECT_DOUBLE_EQ(
      juliaValue("power(x, 4)", "function power(b, n)\n if n == 0\n return 1\n end\n b*power(b, n - 1)\nend"), 81);
  EXPECT_DOUBLE_EQ(juliaValue("f(x) + N", "N = 2\nf(u) = u*N\nN = N + 3"), 20);
}

TEST(Julia, FunctionsAreDifferentiated) {
  const Result result = modia(R"(
    function cube(u)
      p = 1
      for k in 1:3; p *= u end
      p
    end
    @model M begin
      x = Float(); v = Float()
      @equations begin x = cube(time); v = der(x) end
    end)");
  EXPECT_NEAR(result.at("v", 0.5), 0.75, 1e-9);
}

TEST(Julia, WhatIsBeyondTheSubsetIsNamed) {
  for (const auto& [definition, named] : std::vector<std::pair<std::string, std::string>>{
           {"f(u) = map(v -> v, u)", "anonymous function"},
           {"function f(u) a = zeros(2); b = a; b[1] = u; a[1] end", "copy("},
           {"function g(a) a[1] = 0; 1 end; f(u) = g([u, u])", "changes the elements"},
           {"f(u) = [u 1; 2 3][3]", "one index"},
           {"f(u) = 1; f(u, v) = 2", "several methods"},
           {"f(u) = 1; Tank = Model(area = 1, equations = :[der(h) = -h])", "Modia 0.4"}}) {
    const Result result =
        attemptModia(definition + "\n@model M begin y = Float(size = ())\n@equations begin y = f(time) end end");
    EXPECT_EQ(result.status, 4) << result.messages;
    EXPECT_THAT(result.messages, HasSubstr(named));
  }
}

TEST(Julia, MistakesPointAtTheirLine) {
  EXPECT_THAT(attemptModia("@model M begin\n x = Float(\nend").messages, HasSubstr("test.jl:"));
  EXPECT_THAT(attemptModia("@model M begin\n x = 1\n").messages,
              HasSubstr("test.jl:1:10: error: this 'begin' has no 'end'"));
  EXPECT_THAT(attemptModia("@model M begin\n speed = Float()\n@equations begin\n sped = 1 end end").messages,
              HasSubstr("test.jl:4:2"));
  const Result wrongSign = attemptEngee("@engeemodel M begin\n@equations begin\n x = 1 end end");
  EXPECT_EQ(wrongSign.diagnostics.at(0).fixes.at(0).replacement, "~");
  for (const std::string opening : {"(", "[", "-", "if a ", "f(", "a ? ", "@m ", "x = ", "2^", "begin ", ":"}) {
    std::string text;
    for (int i = 0; i < 20'000; ++i) text += opening;
    EXPECT_EQ(attemptModia(text).status, 1) << opening;
  }
}

TEST(Modia, ScriptsGiveStopTimeAndPlots) {
  const Result result = modia(R"j(
    module Demo
    using Modia
    println("Running $(join(["a", "b"]))")
    hour = 3
    @testset "decay" begin
    "Decays" @model M begin
      x = Float(start = 1)
      @equations begin der(x) = -x end
    end
    r = checkSimulation(M, 2*hour, "x", 0.0024, tearing = true)
    @test r["x"][end] < 1
    end
    end)j");
  EXPECT_DOUBLE_EQ(result.last("time"), 6);
  EXPECT_THAT(result.messages, HasSubstr("2 other statement(s) were skipped"));
}

TEST(Modia, ModifiersReplaceWholeDeclarations) {
  const Result result = modia(R"(
    @model Decay begin
      rate = 1; x = Float(start = 1); u = Float()
      @equations begin der(x) = -rate*x + u end
    end
    @model Fast begin @extends Decay(rate = 2, u = 0) end
    @model Holder begin kind = Fast; part = kind(); spare = if false; Fast() end end
    @model Slow begin @extends Decay(rate = 0.5, u = 0) end
    @model M begin
      n = 2
      a = Fast(rate = 3, x = Float(start = [1, 2]), unknown = 1)
      b = Holder(kind = Slow)
      c = [Fast(rate = k) for k in 1:n]
      d = [Fast(); Slow()]
      y = Var()
      @equations begin y = this.d[2].x + c[n].x end
    end)");
  EXPECT_NEAR(result.last("a.x[2]"), 2 * std::exp(-3), 1e-6);
  EXPECT_NEAR(result.last("b.part.x"), std::exp(-0.5), 1e-6);
  EXPECT_NEAR(result.last("y"), std::exp(-0.5) + std::exp(-2), 1e-6);
  EXPECT_THAT(result.messages, HasSubstr("'unknown', so this is ignored"));
}

TEST(Modia, ShapesAreDeducedThroughComponents) {
  const Result result = modia(R"(
    @model M begin
      s = Switch(u1 = [1; 2], u2 = [0; 0])
      plant = ABCD(x = Float(start = zeros(2)), A = [-1 0; 0 -2], B = eye(2), C = [1 1], D = zeros(1, 2))
      a = Float()
      @equations begin
        s.sw = time < 5
        connect(s.y, plant.u)
        [2 0; 0 4]*a = plant.x
      end
    end)");
  EXPECT_NEAR(result.last("plant.y[1]"), 2 - std::exp(-1) - std::exp(-2), 1e-6);
  EXPECT_NEAR(result.last("a[2]"), (1 - std::exp(-2)) / 4, 1e-6);
}

TEST(Modia, ClocksWithOnePeriodAreOne) {
  const Result result = modia(R"(
    @model M begin
      tick = Var(); n = Float(start = 0); total = Float(start = 0); y = Float()
      @equations begin
        tick = Clock(0.3)
        n = previous(n, tick) + 1
        total = previous(total, Clock(0.3)) + sample(time, Clock(0.3))
        y = hold(n) + hold(total)
      end
    end)");
  EXPECT_NEAR(result.last("y"), 4 + 1.8, 1e-9);
}

TEST(Modia, ACircuitWithoutGroundRunsWithAWarning) {
  const Result result = modia(R"(
    @model M begin
      s = ConstantVoltage(V = 2); r = Resistor(R = 4); c = Capacitor(C = 0.5)
      @equations begin connect(s.p, r.p); connect(r.n, c.p); connect(c.n, s.n) end
    end)");
  EXPECT_NEAR(result.last("c.v"), 2 * (1 - std::exp(-0.5)), 1e-6);
  EXPECT_THAT(result.messages, HasSubstr("no ground"));
}

TEST(Modia, ADriveReachesItsSteadySpeed) {
  const Result result = simulate(R"(
    @model M begin
      step = Step(height = 2); error = Feedback(); control = PI(k = 2, T = 1); lag = FirstOrder(T = 0.01)
      supply = SignalVoltage(); coil = Inductor(L = 0.01); r = Modelica.Electrical.Analog.Basic.Resistor(R = 1)
      meter = CurrentSensor(); motor = EMF(k = 0.5); ground = Ground()
      rotor = Inertia(J = 0.1); gear = IdealGear(ratio = 2); shaft = SpringDamper(c = 100, d = 1); load = Inertia(J = 0.2)
      brake = Torque(tau = -3)
      @equations begin
        connect(step.y, error.u1); connect(load.w, error.u2); connect(error.y, control.u)
        connect(control.y, lag.u); connect(lag.y, supply.v)
        connect(supply.p, r.p); connect(r.n, coil.p); connect(coil.n, meter.p); connect(meter.n, motor.p)
        connect(motor.n, supply.n); connect(supply.n, ground.p); connect(motor.flange, rotor.flange_a)
        connect(rotor.flange_b, gear.flange_a); connect(gear.flange_b, shaft.flange_a)
        connect(shaft.flange_b, load.flange_a); connect(brake.flange, load.flange_b)
      end
    end)",
                                 {.stopTime = 30, .file = "test.jl"});
  EXPECT_NEAR(result.last("load.w"), 2, 1e-4);
  EXPECT_NEAR(result.last("meter.i"), 3.0 / 2 / 0.5, 1e-4);
}

TEST(Modia, ModelicaShownAsModiaRunsTheSame) {
  const std::string text = R"(
    model Lag parameter Real T = 2 "lag"; Real x[2](start = {1, 2}); equation T*der(x) = -x; end Lag;
    model M
      import Modelica.Constants.pi;
      extends Lag(T = 0.5);
      Lag inner1(x(start = {3, 4}));
      Modelica.Units.SI.Length y(start = 0);
    equation
      der(y) = if time >= 0.5 and not x[1] > 2 then -(x*inner1.x)^2/(2*pi) else 1 - (2 - x[2]);
    end M;
    model Ball Real h; equation when h < 0 then reinit(h, 1); end when; end Ball;)";
  const Result original = simulate(text, {.model = "M", .tolerance = 1e-8});
  service::editor::Navigator navigator(*original.sources);
  const std::string translated = service::editor::modiaText(navigator, navigator.document("test.mo"));
  EXPECT_THAT(translated, HasSubstr("# Ball cannot be written in Modia"));
  EXPECT_NEAR(modia(translated).last("y"), original.last("y"), 1e-6) << translated;
}

TEST(Engee, UnitsAreConvertedToSi) {
  using syntax::julia::conversionOf;
  const auto expect = [](const char* unit, const char* si, double factor) {
    const auto found = conversionOf(unit).value_or(syntax::julia::Conversion());
    EXPECT_EQ(found.si, si);
    EXPECT_NEAR(found.factor / factor, 1, 1e-12) << unit;
  };
  expect("g*cm^2", "kg.m2", 1e-7);
  expect("mV/(rad/min)", "V.s/rad", 0.06);
  expect("1/K", "1/K", 1);
  expect("kJ/(kg*degC)", "J/(kg.K)", 1000);
  expect("cP", "Pa.s", 1e-3);
  expect("m*s^-2", "m/s2", 1);
  for (const char* wrong : {"furlong", "m/", "(m", "kdegC", "m^", ""}) EXPECT_FALSE(conversionOf(wrong)) << wrong;
}

TEST(Engee, ArgumentsAreInTheUnitOfTheChild) {
  const Result result = engee(R"(
    @engeemodel Body begin
      @parameters begin  tau = 500, [unit = "ms"]; rest = 32, [unit = "degF"]  end
      @variables begin  T = 0, [unit = "degC"]  end
      @equations begin  tau*der(T) ~ rest - T  end
    end
    @engeemodel M begin
      @components begin
        a = Body(tau = 2*plain, T = 10)
        b = [Body(tau = k*own, T = 100k) for k in 1:2]
      end
      @parameters begin  plain = 1000; own = 1/60, [unit = "min"]  end
      @intermediates begin  gap = b_2.T - b[1].T  end
    end)");
  EXPECT_NEAR(result.last("a.T"), 273.15 + (10 * std::exp(-0.5)), 1e-4);
  EXPECT_NEAR(result.last("b_2.T"), 273.15 + (200 * std::exp(-0.5)), 1e-4);
  EXPECT_NEAR(result.last("gap"), (200 * std::exp(-0.5)) - (100 * std::exp(-1)), 1e-4);
}

TEST(Engee, EventsReadOldValuesAndMayBeGuarded) {
  const Result result = engee(R"(
    @descriptive_enumeration Mode begin
      slow = 1, "Slow"
      fast = 2, "Fast"
    end
    @engeemodel M begin
      @parameters begin  mode::Mode = Mode.fast  end
      @variables [event = true] begin  a = 0; b = 0; n::Int = 0  end
      @outputs begin  y = 0  end
      @when initialevent begin
        a ~ 1; b ~ 2
      @elsewhen edge(t > 0.2) | (edge(t > 0.4) & (a > 5))
        a ~ b; b ~ a
      @elsewhen edge(t > 0.6) & gt(a, 1)
        n ~ n + 1
      end
      if mode == Mode.fast
        @equations begin  y.u ~ 100a + 10b + n  end
      else
        @equations begin  y ~ 0  end
      end
    end)");
  EXPECT_DOUBLE_EQ(result.at("y", 0.1), 120);
  EXPECT_DOUBLE_EQ(result.last("y"), 211);
}

TEST(Engee, TablesInterpolate) {
  const Result result = engee(R"(
    @engeemodel M begin
      @intermediates begin
        line = tablelookup([0, 1, 3], [0, 2, 3], 4t, "linear", "linear")
        held = tablelookup([0, 1, 3], [0, 2, 3], 4t, "linear", "nearest")
        flat = tablelookup([0, 1, 2, 3, 4, 5], [0, 0, 0, 1, 1, 1], 5t, "smooth", "linear")
        plane = tablelookup([0, 1], [0, 2], [0 2; 10 12], t, t, "linear", "linear")
      end
    end)");
  EXPECT_NEAR(result.at("line", 0.5), 2.5, 1e-12);
  EXPECT_NEAR(result.last("line"), 3.5, 1e-12);
  EXPECT_NEAR(result.last("held"), 3, 1e-12);
  EXPECT_NEAR(result.at("flat", 0.3), 0, 1e-12) << "it does not overshoot";
  EXPECT_NEAR(result.at("flat", 0.44), 0.2 * 0.2 * (3 - 0.4), 1e-12);
  EXPECT_NEAR(result.at("plane", 0.5), 5.5, 1e-12);
}

TEST(Engee, MistakesAreExplained) {
  EXPECT_THAT(attemptEngee("@engeemodel A begin end; @engeemodel M begin @extend A\n @extend A end").messages,
              HasSubstr("only one"));
  EXPECT_THAT(attemptEngee("@engeemodel M begin @components begin\n r = "
                           "[EngeePhysicalFoundation.Electrical.Elements.Resistor() for k in 1:2] end end")
                  .messages,
              HasSubstr("nothing is connected to r_1, r_2"));
  EXPECT_EQ(attemptEngee("@engeemodel M begin @equations begin assert(t < 0.5) end end").status, 3);
}

TEST(DialectGallery, ModiaExamplesAgreeWithTheory) {
  EXPECT_NEAR(galleryRun("modia/LevelControl.jl").last("inflow"), 0.1 * 1.2, 1e-4);
  EXPECT_NEAR(galleryRun("modia/Doubler.jl").last("store.v"), 20, 0.2);
  const Result book = galleryRun("modia/FlippingBook.jl");
  EXPECT_NEAR(book.last("momentum[1]"), 0.05, 1e-4);
  EXPECT_NEAR(book.last("momentum[2]"), 8, 1e-4);
  EXPECT_NEAR(galleryRun("modia/PluckedString.jl").at("y[35]", 1), -1, 0.03);
}

TEST(DialectGallery, EngeeExamplesAgreeWithTheory) {
  EXPECT_NEAR(galleryRun("engee/Parachute.ngpc").last("v"), std::sqrt(2 * 180 * 0.45359237 * 9.81 / (1.2 * 40)), 1e-4);
  const Result coil = galleryRun("engee/SaturatingCoil.ngpc");
  const double omega = 100 * std::numbers::pi;
  EXPECT_NEAR(coil.at("coil.flux", 0.0024), 12 / omega * (1 - std::cos(omega * 0.0024)), 2e-4);
  const Result line = galleryRun("engee/DelayLine.ngpc");
  EXPECT_LT(line.at("stage_20.v", 0.0003), 0.01);
  EXPECT_NEAR(line.last("stage_20.v"), 1, 0.05);
  // It fills in 600 s, and then a cycle takes 180 s + 900 s.
  const Result sump = galleryRun("engee/SumpPump.ngpc");
  EXPECT_EQ(sump.last("starts"), 3);
  EXPECT_NEAR(sump.last("level"), 0.1 + (660.0 / 3000), 1e-5);
}

}  // namespace
}  // namespace orrery::tests
