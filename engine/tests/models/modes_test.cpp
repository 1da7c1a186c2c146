// Models whose structure changes.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

std::string idealCircuit(const std::string& parts, const std::string& wires) {
  return fmt::format(R"(model M import Modelica.Electrical.Analog.*;
      parameter Real r = 0;
      model Diode = Ideal.IdealDiode(Ron = r, Goff = r);
      model Switch = Ideal.IdealClosingSwitch(Ron = r, Goff = r);
      Basic.Ground g; {}
    equation {} end M;)",
                     parts, wires);
}

/// The ideal circuit against the same with slightly real parts.
void expectLimit(const std::string& text, const std::vector<std::string>& names, double stop) {
  const Result ideal = attempt(text, {.stopTime = stop, .interval = stop / 100});
  ASSERT_EQ(ideal.status, 0) << ideal.messages;
  EXPECT_TRUE(ideal.confirmed()) << ideal.messages;
  const Result real = simulate(text, {.parameters = {{"r", "1e-6"}}, .stopTime = stop, .interval = stop / 100});
  for (const std::string& name : names) {
    const auto [low, high] = std::ranges::minmax(real.column(name));
    for (const int row : {13, 47, 71, 97})
      EXPECT_NEAR(ideal.at(name, row * stop / 100), real.at(name, row * stop / 100), 2e-3 * (high - low)) << name;
  }
}

TEST(Modes, AClutchConservesMomentumEachTimeItEngages) {
  const Result r = simulate(R"(model M Real w1(start = 100, fixed = true), w2(start = 0, fixed = true), tau;
    equation der(w1) = 8 - tau; 3*der(w2) = tau;
      if time > 1 and time < 2 or time > 3 then w1 = w2; else tau = 0; end if; end M;)",
                            {.stopTime = 4});
  EXPECT_NEAR(r.at("w2", 1.6), (100 + 8 * 1.6) / 4, 1e-6);
  EXPECT_NEAR(r.at("tau", 1.6), 6, 1e-9);
  EXPECT_NEAR(r.at("w1", 2.4), 29 + 3.2, 1e-6);
  EXPECT_NEAR(r.last("w1"), 33, 1e-6);
  EXPECT_TRUE(r.confirmed());
}

TEST(Modes, AClutchEngagesWhereAStateSaysSo) {
  const Result r = simulate(
      R"(model M Real w1(start = 10, fixed = true), w2(start = 0, fixed = true), x(start = 0, fixed = true), tau;
    equation der(x) = w1; 3*der(w1) = -tau; der(w2) = tau; if x > 5 then w1 = w2; else tau = 0; end if; end M;)");
  EXPECT_NEAR(r.last("w2"), 7.5, 1e-9);
  EXPECT_NEAR(r.last("x"), 8.75, 1e-8);
}

TEST(Modes, AFactorOfZeroOrOneIsASwitchToo) {
  const Result r = simulate(
      R"(model M Real w1(start = 0, fixed = true), w2(start = 0, fixed = true), tau, k = if time > 1 then 1 else 0;
    equation der(w1) = 4 - tau; 3*der(w2) = tau; k*(w1 - w2) = (1 - k)*tau; end M;)",
      {.stopTime = 2});
  EXPECT_NEAR(r.last("w2"), 2, 1e-7);
}

TEST(Modes, AVariableThatBecomesAStateGoesOnFromItsValue) {
  const Result r = simulate(R"(model M Real x, v = der(x);
    equation if time < 1 then x = 3 + time^2; else der(v) = -1; end if; end M;)",
                            {.stopTime = 3});
  EXPECT_NEAR(r.at("v", 0.6), 1.2, 1e-9);
  EXPECT_NEAR(r.last("x"), 4 + 4 - 2, 1e-5);
}

TEST(Modes, ARopeGoesTautAndSlack) {
  // It leaves the circle where the tension ends, at a third of the height that it could reach, and then flies freely.
  const Result r = simulate(R"(model M
      Real x(start = 0, fixed = true), y(start = -0.999, fixed = true), u(start = 6, fixed = true), w(start = 0, fixed = true), F;
      Boolean taut(start = false, fixed = true);
      Real left(start = 0, fixed = true), energy = (u^2 + w^2)/2 + 10*y;
    equation
      der({x, y}) = {u, w}; der({u, w}) = -F*{x, y} - {0, 10};
      when x^2 + y^2 > 1 + 1e-12 then taut = true; elsewhen F < 0 then taut = false; end when;
      when not taut then left = y/energy; end when;
      if pre(taut) then x^2 + y^2 = 1; else F = 0; end if;
    end M;)");
  EXPECT_NEAR(r.last("left"), 2.0 / 30, 1e-5);
}

TEST(Modes, ASwitchThatIsClosedAtTheStartSharesTheCharge) {
  const Result r =
      simulate(idealCircuit("Switch s(control = true); Basic.Capacitor a(C = 1, v(start = 8, fixed = true)), "
                            "b(C = 3, v(start = 0, fixed = true)); Switch other(control = time > 2);",
                            "connect(a.p, other.p); connect(other.n, b.p); connect(a.n, s.p); "
                            "connect(s.n, g.p); connect(b.n, g.p);"),
               {.startTime = 3, .stopTime = 4});
  EXPECT_NEAR(r.at("a.v", 3), 2, 1e-9);
}

TEST(Modes, ARectifierFollowsItsSourceAndLetsGo) {
  expectLimit(idealCircuit("Sources.SineVoltage u(V = 10, f = 50); Diode d; Basic.Resistor R(R = 100); "
                           "Basic.Capacitor C(C = 1e-3, v(start = 0, fixed = true));",
                           "connect(u.p, d.p); connect(d.n, C.p); connect(C.p, R.p); connect(u.n, g.p); "
                           "connect(C.n, g.p); connect(R.n, g.p);"),
              {"C.v"}, 0.107);
}

TEST(Modes, ADiodeMayRememberWhetherItConducts) {
  const auto rectifier = [](const char* law) {
    return simulate(fmt::format(
                        "model M Real u = 10*sin(314*time), v(start = 0, fixed = true), i; Boolean on(start = true); "
                        "equation on = {}; 1e-3*der(v) = i - v/100; if on then v = u; else i = 0; end if; end M;",
                        law),
                    {.stopTime = 0.1})
        .last("v");
  };
  // It lets go where the current ends, and then decays.
  const double angle = std::numbers::pi - std::atan(31.4);
  const double expected = 10 * std::sin(angle) * std::exp(-(0.1 - (angle + 8 * std::numbers::pi) / 314) / 0.1);
  EXPECT_NEAR(rectifier("if pre(on) then i >= 0 else u > v"), expected, 1e-4);
  EXPECT_NEAR(rectifier("i > 0 or u > v"), expected, 1e-4);
}

TEST(Modes, ASwitchMayBeWrittenWithNoEvent) {
  const Result diode = simulate(R"(model M Real u = 10*sin(314*time), v(start = 0, fixed = true), i;
    equation 1e-3*der(v) = i - v/100; 0 = min(i, v - u); end M;)",
                                {.stopTime = 0.1});
  const double angle = std::numbers::pi - std::atan(31.4);
  EXPECT_NEAR(diode.last("v"), 10 * std::sin(angle) * std::exp(-(0.1 - (angle + 8 * std::numbers::pi) / 314) / 0.1),
              1e-4);
  const Result clutch = simulate(R"(model M Real w1(start = 100, fixed = true), w2(start = 0, fixed = true), tau;
    equation der(w1) = -tau; 3*der(w2) = tau; 0 = noEvent(if time > 0.5 then w1 - w2 else tau); end M;)");
  EXPECT_NEAR(clutch.last("w2"), 25, 1e-8);
}

TEST(Modes, AnInverterOfFivePhasesNeedsNoModeForEachPattern) {
  const std::string text = idealCircuit(R"(
      model Transistor extends Interfaces.OnePort; parameter Real r; input Boolean fire; Real s; Boolean off = s < 0 or not fire;
      equation v = s*(if off then 1 else r); i = s*(if off then r else 1); end Transistor;
      Sources.ConstantVoltage u(V = 100); Diode high[5], low[5]; Basic.Resistor R[5](each R = 1);
      Basic.Inductor L[5](each L = 0.01);
      Boolean fire[5] = {0.8*sin(100*time + 1.2566*k) > sin(2000*time) for k in 1:5};
      Transistor up[5](each r = r, fire = fire), down[5](each r = r, fire = not fire);)",
                                        R"(connect(u.n, g.p);
      for k in 1:5 loop connect(u.p, up[k].p); connect(up[k].n, down[k].p); connect(down[k].n, g.p);
        connect(R[k].p, up[k].n); connect(R[k].n, L[k].p); connect(L[k].n, L[1 + mod(k, 5)].n); end for;
      connect(up.p, high.n); connect(up.n, high.p); connect(down.p, low.n); connect(down.n, low.p);)");
  expectLimit(text, {"L[1].i", "L[4].i"}, 0.03);
  const Result r = simulate(text, {.stopTime = 0.03, .quick = true});
  EXPECT_TRUE(r.run->simulation().events().back().model->variant.positions.empty());
}

TEST(Modes, ABridgeFeedsAnyLoad) {
  const std::string bridge =
      "connect(u.n, g.p); connect(u.p, d[1].p); connect(u.n, d[2].p); connect(u.p, d[3].n); connect(u.n, d[4].n); "
      "connect(d[1].n, d[2].n); connect(d[3].p, d[4].p); connect(R.n, d[3].p);";
  const std::string parts = "Sources.SineVoltage u(V = 10, f = 50); Diode d[4]; Basic.Resistor R(R = 10);";
  const std::string coil = "Basic.Inductor L(L = 0.05, i(start = 0, fixed = true));";
  const std::string store = "Basic.Capacitor C(C = 2e-3, v(start = 0, fixed = true));";
  const std::string across = "connect(C.p, R.p); connect(C.n, R.n);";
  const std::string through = "connect(d[1].n, L.p); connect(L.n, R.p);";
  expectLimit(idealCircuit(parts, bridge + "connect(d[1].n, R.p);"), {"R.v"}, 0.107);
  expectLimit(idealCircuit(parts + store, bridge + across + "connect(d[1].n, R.p);"), {"C.v"}, 0.107);
  expectLimit(idealCircuit(parts + coil, bridge + through), {"L.i"}, 0.107);
  expectLimit(idealCircuit(parts + coil + store, bridge + across + through), {"L.i", "C.v"}, 0.107);
}

TEST(Modes, ConvertersRunWithAndWithoutGapsInTheirCurrent) {
  for (const char* load : {"2", "200"}) {
    const std::string parts = fmt::format(
        "Sources.ConstantVoltage u(V = 12); Switch s(control = mod(time, 1e-4) < 4e-5); Diode d; Basic.Resistor R(R = "
        "{}); "
        "Basic.Inductor L(L = 3e-4, i(start = 0, fixed = true)); Basic.Capacitor C(C = 5e-5, v(start = 0, fixed = "
        "true));",
        load);
    const std::string common = "connect(u.n, g.p); connect(C.n, g.p); connect(R.n, g.p); connect(C.p, R.p);";
    expectLimit(idealCircuit(parts, common + "connect(u.p, s.p); connect(s.n, L.p); connect(d.n, L.p); "
                                             "connect(d.p, g.p); connect(L.n, C.p);"),
                {"L.i", "C.v"}, 0.00503);
    expectLimit(idealCircuit(parts, common + "connect(u.p, L.p); connect(L.n, s.p); connect(s.n, g.p); "
                                             "connect(L.n, d.p); connect(d.n, C.p);"),
                {"L.i", "C.v"}, 0.00503);
  }
}

TEST(Modes, AnInverterLegHasDiodesAcrossItsSwitches) {
  expectLimit(idealCircuit("Sources.ConstantVoltage a(V = 10), b(V = 10); Diode d[2]; Basic.Resistor R(R = 1); "
                           "Switch s[2](control = {sin(100*time) > 0.3, sin(100*time) < -0.3}); "
                           "Basic.Inductor L(L = 0.002, i(start = 0, fixed = true));",
                           "connect(a.n, g.p); connect(b.p, g.p); connect(a.p, s[1].p); connect(s[1].n, s[2].p); "
                           "connect(s[2].n, b.n); connect(s.p, d.n); connect(s.n, d.p); connect(s[1].n, L.p); "
                           "connect(L.n, R.p); connect(R.n, g.p);"),
              {"L.i"}, 0.2);
}

TEST(Modes, AChargePumpPassesImpulsesThroughItsDiodes) {
  expectLimit(
      idealCircuit("Sources.SignalVoltage u(v = if sin(10*time + 0.1) > 0 then 5 else -5); Diode d[2]; "
                   "Basic.Capacitor a(C = 1, v(start = 0, fixed = true)), b(C = 2, v(start = 0, fixed = true)); "
                   "Basic.Resistor R(R = 20);",
                   "connect(u.n, g.p); connect(u.p, a.p); connect(a.n, d[1].n); connect(d[1].p, g.p); "
                   "connect(a.n, d[2].p); connect(d[2].n, b.p); connect(b.n, g.p); connect(R.p, b.p); "
                   "connect(R.n, g.p);"),
      {"a.v", "b.v"}, 5);
}

TEST(Modes, NoImpulsePassesADiodeBackwards) {
  const auto capacitor = [](const char* name, double size) {
    return fmt::format("Basic.Capacitor {}(C = {}, v(start = 0, fixed = true));", name, size);
  };
  expectLimit(
      idealCircuit(
          "Sources.SignalVoltage u(v = 5*sin(7*time)); Diode d; Switch s(control = mod(time + 0.84, 0.53) > 0.3);" +
              capacitor("a", 0.2) + capacitor("b", 0.2) + capacitor("c", 0.25),
          "connect(u.n, g.p); connect(b.p, g.p); connect(d.n, g.p); connect(c.n, g.p); connect(u.p, a.p); "
          "connect(a.n, b.n); connect(a.n, d.p); connect(a.n, s.n); connect(c.p, s.p);"),
      {"c.v"}, 1.1);
  expectLimit(
      idealCircuit(
          "Sources.SignalVoltage u(v = if mod(time, 0.7) < 0.33 then 5 else -3); Diode d; Basic.Resistor R(R = 4);" +
              capacitor("a", 0.2) + capacitor("b", 0.1),
          "connect(u.n, g.p); connect(R.n, g.p); connect(d.p, g.p); connect(u.p, a.p); connect(a.n, R.p); "
          "connect(a.n, b.p); connect(b.n, d.n);"),
      {"b.v"}, 0.6);
}

TEST(Modes, AVeryGoodDiodeDoesNotSlide) {
  // The second capacitor has a diode at each end, and nothing can charge it. The third is pumped by halves to -9.5.
  const Result r = simulate(
      idealCircuit(
          "Sources.SignalVoltage u(v = 5*sin(7*time)); Diode d, e, clamp(Vknee = 0.5); "
          "Basic.Capacitor a(C = 0.2, v(fixed = true)), b(C = 0.15, v(fixed = true)), c(C = 0.2, v(fixed = true));",
          "connect(u.n, g.p); connect(c.n, g.p); connect(clamp.n, g.p); connect(u.p, a.p); connect(a.n, e.n); "
          "connect(a.n, b.p); connect(a.n, clamp.p); connect(d.p, e.p); connect(d.p, c.p); connect(d.n, b.n);"),
      {.parameters = {{"r", "1e-6"}}, .stopTime = 1.913, .quick = true});
  EXPECT_NEAR(r.last("b.v"), 0, 1e-3);
  EXPECT_NEAR(r.last("c.v"), -7.125, 1e-3);
}

TEST(Modes, ASwitchThatIsAlwaysClosedTakesNoShareOfAStep) {
  const Result r =
      simulate(idealCircuit("Sources.StepVoltage u(V = 10, startTime = 0.5); Switch s(control = true); "
                            "Basic.Capacitor a(C = 1, v(start = 0, fixed = true)), b(C = 1);",
                            "connect(u.n, g.p); connect(b.n, g.p); connect(u.p, s.p); connect(u.p, a.p); connect(s.n, "
                            "a.n); connect(s.n, b.p);"));
  EXPECT_NEAR(r.last("b.v"), 10, 1e-9);
}

TEST(Modes, TwoPulsesMayChangeAtTheStopTime) {
  const Result r = simulate(
      idealCircuit("Sources.ConstantVoltage u(V = 12); Basic.Inductor L(L = 1e-3, i(start = 0, fixed = true)); "
                   "Modelica.Blocks.Sources.BooleanPulse p(period = 5e-5), q(period = 5e-5, startTime = 2.5e-5); "
                   "Switch a(control = p.y), b(control = q.y);",
                   "connect(u.n, g.p); connect(u.p, a.p); connect(a.n, b.p); connect(b.n, g.p); connect(a.n, L.p); "
                   "connect(L.n, g.p);"),
      {.stopTime = 0.0099});
  EXPECT_NEAR(r.last("L.i"), 59.4, 1e-6);
}

TEST(Modes, AnInductorThatIsCutOffLosesItsCurrent) {
  const Result r =
      simulate(idealCircuit("Sources.ConstantVoltage u(V = 1); Switch s(control = time < 0.5); "
                            "Basic.Inductor L(L = 2, i(start = 0, fixed = true));",
                            "connect(u.n, g.p); connect(u.p, s.p); connect(s.n, L.p); connect(L.n, g.p);"));
  EXPECT_NEAR(r.at("L.i", 0.4), 0.2, 1e-9);
  EXPECT_EQ(r.last("L.i"), 0);
}

TEST(Modes, AShortedSourceIsExplained) {
  const Result r = attempt(idealCircuit("Sources.ConstantVoltage u(V = 1); Switch s(control = time > 0.5);",
                                        "connect(u.n, g.p); connect(u.p, s.p); connect(s.n, g.p);"));
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages,
              testing::AllOf(HasSubstr("short-circuited"), HasSubstr("s.off is false"), HasSubstr("time 0.5")));
}

TEST(Modes, TablesStringsClocksAndPrintsLastThroughAChange) {
  const Result r = simulate(R"(model M
      Modelica.Blocks.Sources.CombiTimeTable torque(table = [0, 0; 4, 8]);
      Real w1(start = 4, fixed = true), w2(start = 0, fixed = true), tau, count(start = 0);
      String word(start = "", fixed = true);
    equation
      der(w1) = torque.y[1] - tau; der(w2) = tau;
      if time > 1 then w1 = w2; else tau = 0; end if;
      when Clock(0.25) then count = previous(count) + 1; end when;
      when sample(0, 1) then word = pre(word) + "x"; end when;
      assert(time < 2.5 or word == "xxx", "the word is " + word);
    end M;)",
                            {.stopTime = 2.9});
  EXPECT_NEAR(r.last("w2"), (4 + 2.9 * 2.9) / 2, 1e-5);
  EXPECT_EQ(r.last("count"), 12);
}

TEST(Modes, ASwitchCanOpenInTheMiddleOfAJump) {
  const Result r = simulate(R"(model M Real a(start = 10, fixed = true), b(start = 0, fixed = true), i;
    equation 3*der(a) = -i; der(b) = i; 0 = if time > 0.5 and b < 5 then a - b else i; end M;)");
  EXPECT_NEAR(r.last("b"), 5, 1e-8);
}

TEST(Modes, FemtocoulombsAreSharedToo) {
  const Result r = simulate(R"(model M Real p(start = 3e-14, fixed = true), q(start = 0, fixed = true), i;
      discrete Real k(start = 0, fixed = true);
    equation der(p) = -i; der(q) = i; k*(p/3e-15 - q/1e-15) + (1 - k)*i = 0; when time > 0.5 then k = 1; end when; end M;)");
  EXPECT_NEAR(r.last("q") / 1e-15, 7.5, 1e-8);
}

TEST(Modes, AStateWhoseTimeConstantVanishesFollowsAtOnce) {
  const Result r = simulate(R"(model M Real x(start = 0, fixed = true), T = if time < 0.5 then 1 else 0;
    equation T*der(x) = 1 - x; end M;)");
  EXPECT_EQ(r.at("x", 0.6), 1);
}

TEST(Modes, SwitchesThatChangeTogetherButForRoundingLoseNoCurrent) {
  const Result r = simulate(
      idealCircuit("Sources.ConstantVoltage u(V = 12); Basic.Inductor L(L = 1e-3, i(start = 0, fixed = true)); "
                   "Switch a(control = mod(time, 5e-5) < 2.5e-5), b(control = mod(time + 2.5e-5, 5e-5) < 2.5e-5);",
                   "connect(u.n, g.p); connect(u.p, a.p); connect(a.n, b.p); connect(b.n, g.p); connect(a.n, L.p); "
                   "connect(L.n, g.p);"),
      {.stopTime = 0.00199});
  EXPECT_NEAR(r.last("L.i"), 12, 1e-6);
}

}  // namespace
}  // namespace orrery::tests
