#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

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

TEST(Julia, RowsAndVectorsOfVectorsAreToldFromMatrices) {
  EXPECT_DOUBLE_EQ(juliaValue("0.5*[x, 4]'*[1 0; 0 2]*[x, 4] - transpose([x, 1])*[1, 1] + ([1, 2]'*[1 2; 3 4])'[2]"),
                   26.5);
  EXPECT_DOUBLE_EQ(
      juliaValue("sum([[x, i] for i in 1:2])[2] + 10length([[1, 2], [x, 4], [5, 6]]) + [[1, 2], [x, 4]][2][1]"), 36);
  EXPECT_DOUBLE_EQ(juliaValue("norm([x 4; 0 0]) + dot([x 1; 2 5], [1 1; 1 1]) + 100*[x 1; 2 5][2]"), 216);
  EXPECT_NEAR(juliaValue("([x + 1 0; 0 2] \\ [4 8; 2 2])[1, 2] + 2 \\ x + inv(x + 1)"), 2 + 1.5 + 0.25, 1e-12);
}

TEST(Julia, DotsStretchScalarsAndSingleDimensions) {
  EXPECT_DOUBLE_EQ(juliaValue("sum(clamp.([x, -1], 0, 2)) + sum([x 1; 2 5] .* [1, 10]) + sum([x, 1] .* [1 10])"),
                   2 + 74 + 44);
  EXPECT_DOUBLE_EQ(juliaValue("sum([x, 1, 5] .> 2) + 10(x > 2) + ([x, 1] == [x, 1] ? 100 : 0)"), 112);
}

TEST(Julia, SeveralNamesAreAssignedTogether) {
  EXPECT_DOUBLE_EQ(juliaValue("f([x 1 1; 1 1 1]) + a*b",
                              "a, b = 2, 3; b += 1\nfunction f(A)\n n, m = size(A); n, m = m, n; 10n + m\nend"),
                   40);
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
           {"f(u) = sum([u 1; 2 3][2:3])", "one index"},
           {"f(u) = sum(exp([u 1; 2 3]))", "square matrix"},
           {"A = zeros(2); for k in 1:2; A[k] = k end; f(u) = A[1]", "a script that computes 'A'"},
           {"A = zeros(2); fill!(A, 2); f(u) = A[1]", "a script that computes 'A'"},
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
    @time r = checkSimulation(M, 2*hour, "x", 0.0067, startTime = 1, relTol = 1e-9)
    @test r["x"][end] < 1
    end
    end)j");
  EXPECT_DOUBLE_EQ(result.last("time"), 6);
  EXPECT_NEAR(result.last("x"), std::exp(-5), 1e-6);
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

TEST(Modia, ComponentsAreChosenByConditions) {
  const std::string text = R"(
    @model Decay begin k = 1; x = Float(start = 1); @equations begin der(x) = -k*x end end
    @model Ramp begin k = 1; x = Float(); @equations begin der(x) = k end end
    @model Holder begin part = Decay() end
    Kinds = [Decay, Ramp]
    @model M begin
      fast = false; n = 2
      a = fast ? Decay(k = 3) : Ramp(k = 2)
      b = Holder(part = if n == 1; Decay() elseif n == 2; Decay(k = 2) else Ramp() end)
      kind = fast ? Decay : Ramp
      c = kind(k = 4)
      d = Kinds[n](k = 5)
      e = [Holder(part = Ramp(k = j, x = Float(start = 10j))) for j in 1:n]
      spare = if fast; Float() end
      @equations begin if fast; spare = 1 end end
    end)";
  const Result slow = modia(text);
  EXPECT_NEAR(slow.last("a.x") + slow.last("c.x") + slow.last("d.x") + slow.last("e[2].part.x"), 2 + 4 + 5 + 22, 1e-6);
  EXPECT_NEAR(slow.last("b.part.x"), std::exp(-2), 1e-6);
  const Result fast = simulate(text, {.parameters = {{"fast", "true"}}, .tolerance = 1e-8, .file = "test.jl"});
  EXPECT_NEAR(fast.last("a.x") + fast.last("c.x"), std::exp(-3) + std::exp(-4), 1e-6);
  EXPECT_EQ(attemptModia(text + "\n@model Z begin d = d.k > 0 ? Decay() : Ramp() end").status, 1);
}

TEST(Modia, AllInstancesGathersAVariableFromEach) {
  // With springs between all pairs of n unit masses, each swings about their centre at sqrt(n).
  const Result result = modia(R"(
    spring(gap) = -gap
    pull(r, others, law) = sum([law(r - others[k]) for k in 1:length(others)])
    @model Body begin
      r = Var(); v = Var()
      @equations begin der(r) = v; der(v) = pull(r, allInstances(r), spring) end
    end
    @model M begin
      a = Body(r = Var(start = [1.0, 2.0]))
      rest = [Body(r = Var(start = [-0.5, -1.0])) for k in 1:2]
    end)");
  EXPECT_NEAR(result.last("a.r[2]"), 2 * std::cos(std::sqrt(3)), 1e-6);
}

TEST(Modia, OnlyADifferentiatedVariableStartsAtItsStartValue) {
  const Result result = modia(R"(
    Angle(; args...) = Variable(; start = 2, size = (), args...)
    @model M begin
      y = Float(start = 5); x = Float()
      p = Float(start = 5, state = false); q = Angle(); r = Angle(start = 3)
      slow = Inertia(J = 1); fast = Inertia(J = 1, w = Float(start = 2)); gear = IdealGear(ratio = 2)
      @equations begin
        der(x) = 1; y = x
        der(p) + der(q) = 2; p = q; der(r) = 1
        connect(fast.flange_b, gear.flange_a); connect(gear.flange_b, slow.flange_a)
      end
    end)");
  EXPECT_NEAR(result.last("y"), 1, 1e-9);
  EXPECT_NEAR(result.last("p"), 3, 1e-9);
  EXPECT_NEAR(result.last("r"), 4, 1e-9);
  EXPECT_NEAR(result.last("slow.w"), 1, 1e-9);
}

TEST(Modia, ShapesAreDeducedThroughPortsAndFactors) {
  const Result result = modia(R"(
    @model Joint begin r = Float(); f = Float(flow = true) end
    @model Mass begin p = Joint(); v = Float(start = zeros(2)); @equations begin der(p.r) = v; der(v)*2 = p.f end end
    @model Push begin p = Joint(); on = true; @equations begin if on; p.f/2 = -[1, 2] else p.f = 0 end end end
    @model M begin
      m = Mass(); push = Push(); E = Float()
      @equations begin connect(m.p, push.p); E = 0.5*m.v'*(2eye(2))*m.v end
    end)");
  EXPECT_NEAR(result.last("E"), 5, 1e-6);
}

/// The decay of one sine mode on a grid with fixed ends is known exactly.
TEST(Modia, ALoopOverALargeArrayStaysALoop) {
  const auto rod = [](const std::string& body, int n) {
    return "const N = " + std::to_string(n) + "\nfunction f(u, c)\n" + body + R"(
      end
      @model M begin
        c = 1e4; u = Float(start = [sin(pi*k/(N + 1)) for k in 1:N])
        @equations begin der(u) = f(u, c) end
      end)";
  };
  for (const std::string body :
       {"r = zeros(N); for k in 1:N; a = k > 1 ? u[k-1] : 0; if k < N; a += u[k+1] end; r[k] = c*(a - 2u[k]) end; r",
        "r = zeros(N); for k in 1:N-1; q = u[k+1] - u[k]; r[k] += q; r[k+1] -= q end; r[1] -= u[1]; r[N] -= u[N]; c*r",
        "w = [0; u; 0]; q = similar(w); for k in 2:N+2; q[k] = w[k] - w[k-1] end; c*(q[3:end] - q[2:end-1])"}) {
    const Result result = modia(rod(body, 499));
    EXPECT_NEAR(result.last("u[250]"), std::exp(-4e4 * std::pow(std::sin(std::numbers::pi / 1000), 2)), 1e-6) << body;
    const std::string scalar = dump(rod(body, 499), service::Stage::Scalar, {.file = "test.jl"});
    EXPECT_THAT(scalar, HasSubstr("for i1 <")) << body;
    EXPECT_THAT(scalar, testing::Not(HasSubstr("f({"))) << body;
  }
  // Here each round needs the one before, so it stays a call.
  const Result running = modia(rod("r = zeros(N); s = 0; for k in 1:N; s += 1 + 0u[k]; r[k] = s end; r", 401));
  EXPECT_NEAR(running.last("u[201]"), 1 + 201, 1e-6);
  const Result chained = modia(rod("r = ones(N); for k in 2:N; r[k] = r[k-1] + 1 + 0u[k] end; r", 401));
  EXPECT_NEAR(chained.last("u[201]"), 1 + 201, 1e-6);
}

TEST(Engee, StartValuesHoldByTheirPriority) {
  const Result result = engee(R"(
    @engeemodel Base begin
      @variables begin  a = 1; b = 6; c = 1; d = 8, [priority = "low"]; e = 0; f = 7  end
      @equations begin  der(a) ~ 0; 2a ~ b; der(c) + der(d) ~ 0; 2c ~ d; der(f) ~ 0  end
    end
    @engeemodel M begin
      @extend Base(e = 3)
      @annotations begin  (b,), [priority = :high]  end
      @equations begin  e ~ f  end
    end)");
  EXPECT_NEAR(result.last("a"), 3, 1e-9);
  EXPECT_NEAR(result.last("c"), 4, 1e-9);
  EXPECT_NEAR(result.last("f"), 7, 1e-9);
}

TEST(Engee, AConditionReadsTheOldValueOfWhatItSets) {
  const Result result = engee(R"(
    @engeemodel M begin
      @variables [event = true] begin  next = 0.25; ticks::Int = 0; idle = 4  end
      @when edge(t > next) begin  next ~ next + 0.3; ticks ~ ticks + 1  end
    end)");
  EXPECT_EQ(result.last("ticks"), 3);
  EXPECT_EQ(result.last("idle"), 4);
}

TEST(Engee, BranchesOfAnIfMayDeclareOneNameAndLoopsMayHoldBranches) {
  const Result result = engee(R"(
    module Parts
    @engeemodel Bundle begin
      @nodes begin  p = EngeePhysicalFoundation.Electrical.Pin  end
      @parameters begin  thick::Bool = false  end
      @intermediates begin  if thick; G = 10 else G = 2 end  end
      @variables begin  i[:] = [0, 0]  end
      @branches begin  for k in 1:2; i[k]: (p.i, nothing) end  end
      @equations begin  i ~ G*[1, 2]*p.v  end
    end
    end
    using .Parts
    @engeemodel M begin
      @components begin
        b = Bundle(); s = AcausalFoundation.Electrical.Sources.DCVoltage(); g = AcausalFoundation.Electrical.Elements.Ground()
      end
      @equations begin  connect(s.p, b.p); connect(s.n, g.p)  end
    end)");
  EXPECT_NEAR(result.last("b.p.i"), 6, 1e-12);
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
        c = Body(tau = 500ratio, T = 10); d = Body(tau = twice, T = 10)
      end
      @parameters begin  plain = 1000; own = 1/60, [unit = "min"]; ratio = 4, [unit = "1"]; twice = 2own  end
      @intermediates begin  gap = b_2.T - b[1].T  end
    end)");
  for (const char* name : {"a.T", "c.T", "d.T"})
    EXPECT_NEAR(result.last(name), 273.15 + (10 * std::exp(-0.5)), 1e-4) << name;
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
              HasSubstr("error: nothing is connected to 'r_1' and 'r_2'"));
  EXPECT_THAT(attemptEngee(R"(@engeemodel M begin
                                @parameters begin a = 2, [unit = "mm"]; b = 1, [unit = "s"] end
                                @intermediates begin x = a + b end end)")
                  .messages,
              HasSubstr("different units"));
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
