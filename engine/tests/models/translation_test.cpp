#include <gmock/gmock.h>

#include <cmath>

#include "service/editor/modelica_text.h"
#include "service/editor/modia_text.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Translates the text, and expects the translation to end with the same values.
std::string translated(const std::string& file, const std::string& text, std::initializer_list<const char*> names,
                       const std::string& model = "M") {
  const Result original = simulate(text, {.model = model, .tolerance = 1e-8, .file = file});
  service::editor::Navigator navigator(*original.sources);
  const bool isModelica = file.ends_with(".mo");
  std::string other = isModelica ? service::editor::modiaText(navigator, navigator.document(file))
                                 : service::editor::modelicaText(*original.sources, navigator.document(file));
  const Result result =
      attempt(other, {.model = model, .tolerance = 1e-8, .file = isModelica ? "other.jl" : "other.mo"});
  EXPECT_EQ(result.status, 0) << result.messages << other;
  for (const char* name : names) {
    if (result.status != 0) break;
    EXPECT_NEAR(result.last(name), original.last(name), 1e-5 * std::abs(original.last(name))) << name << "\n" << other;
  }
  return other;
}

TEST(Translation, ModelicaShownAsModiaRunsTheSame) {
  const std::string text = translated("test.mo", R"(
    package Data constant Real gain = 3; end Data;
    function norm input Real u[:]; output Real s = 0; algorithm for k in 1:size(u, 1) loop s := s + abs(u[k]); end for; end norm;
    model Lag parameter Real T = 2 "lag"; Real x[2](start = {1, 2}); equation T*der(x) = -x; end Lag;
    model M
      import Modelica.Constants.pi;
      extends Lag(T = 0.5);
      Lag inner1(x(start = {3, 4}));
      Modelica.Units.SI.Length y(start = 0, fixed = true);
      Real z = Data.gain*norm(x) + x*[1, 2; 3, 4]*inner1.x;
    equation
      der(y) = if time >= 0.5 and not x[1] > 2 then -(x*inner1.x)^2/(2*pi) else 1 - (2 - x[2]);
    end M;
    model Ball Real h; equation when h < 0 then reinit(h, 1); end when; end Ball;
    model Late Real x, y(start = 2, fixed = true); equation der(x) = 1; y = 2*x; end Late;)",
                                      {"y", "z"});
  EXPECT_THAT(text, HasSubstr("# Ball cannot be written in Modia"));
  EXPECT_THAT(text, HasSubstr("# Late cannot be written in Modia"));
}

TEST(Translation, ModiaKeepsItsClasses) {
  const std::string text = translated("test.jl", R"(
    const gain = 2
    limit(u, top = 0.5) = u > top ? top : u
    @model Filter begin
      in = Pin(); out = Pin(); r = Resistor(R = 2); c = Capacitor(C = 0.5)
      @equations begin connect(in, r.p); connect(r.n, c.p); connect(c.n, out) end
    end
    @model M begin
      s = SignalVoltage(); step = Step(height = gain); low = Filter(); high = Filter(c = Inductor(L = 3, i = Float(start = 1)))
      plant = ABCD(x = Float(start = [1, 2]), A = [-1 0; 1 -2], B = [1; 0], C = [1 1], D = [0], u = 1)
      y = Float(start = 7); n = Float(start = 1); E = Float()
      @equations begin
        connect(step.y, s.v); connect(s.p, low.in); connect(s.p, high.in); connect(s.n, low.out); connect(s.n, high.out)
        y = low.c.v; n = 2previous(n, Clock(0.3))
        E = 0.5*plant.x'*(plant.x + 1) + limit(y) + sum(max.(plant.x, 1))
      end
    end)",
                                      {"y", "high.c.i", "n", "E"});
  for (const char* part :
       {"connector Pin", "extends OnePort;", "model Filter_2", "Resistor r(R = 2);", "connect('in', r.p);"})
    EXPECT_THAT(text, HasSubstr(part));
}

TEST(Translation, EngeeKeepsItsUnitsAndItsLibrarysDefaults) {
  const std::string text = translated("test.ngpc", R"(
    @descriptive_enumeration Mode begin slow = 1, "Slow"; fast = 2, "Fast" end
    @engeemodel Coil begin
      @nodes begin p = EngeePhysicalFoundation.Electrical.Pin; n = EngeePhysicalFoundation.Electrical.Pin end
      @parameters begin L = 40, [unit = "mH"]; mode::Mode = Mode.fast end
      @variables begin i = 0, [unit = "mA"] end
      @branches begin i: (p.i, n.i) end
      @equations begin p.v - n.v ~ ifelse(mode == Mode.fast, 1, 2)*L*der(i) end
    end
    @engeemodel M begin
      @components begin
        coil = [Coil(L = 500k, i = 100) for k in 1:2]
        r = EngeePhysicalFoundation.Electrical.Elements.Resistor()
        s = EngeePhysicalFoundation.Electrical.Sources.DCVoltage()
        g = EngeePhysicalFoundation.Electrical.Elements.Ground()
      end
      @variables begin laps::Int = 0, [event = true] end
      @equations begin
        connect(s.p, r.p); connect(r.n, coil[1].p, coil_2.p); connect(s.n, g.p, coil[1].n, coil[2].n)
        @when edge(t > 0.5) begin laps ~ laps + 1 end
      end
    end)",
                                      {"r.i", "laps"});
  EXPECT_THAT(text, HasSubstr(R"(parameter Real L(unit = "H", displayUnit = "mH") = 0.04;)"));
  EXPECT_THAT(text, HasSubstr("laps = pre(laps) + 1;"));
}

TEST(Translation, TheGalleryTranslatesClassByClass) {
  const auto expect = [](const std::string& path, const char* model, const char* name) {
    EXPECT_THAT(translated(path, readFile("examples/" + path), {name}, model), Not(HasSubstr("Written flat")));
  };
  expect("modia/LevelControl.jl", "LevelControl", "inflow");
  expect("modia/FlippingBook.jl", "FlippingBook", "momentum[2]");
  expect("engee/Parachute.ngpc", "Parachute", "v");
  expect("engee/SumpPump.ngpc", "SumpPump", "level");
}

TEST(Translation, WhatHasNoClassesIsWrittenFlat) {
  EXPECT_THAT(translated("test.jl", R"(
    @model Cell begin x = Float(start = 1); @equations begin der(x) = -sum(allInstances(x)) end end
    @model M begin a = Cell(); b = Cell() end)",
                         {}),
              HasSubstr("// Written flat, because 'allInstances(x)'"));
}

}  // namespace
}  // namespace orrery::tests
