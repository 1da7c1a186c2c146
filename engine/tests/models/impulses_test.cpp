// Steps that enter a constraint on stored quantities.
#include <gmock/gmock.h>

#include <cmath>
#include <string>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

double impulseOf(const Result& r, const std::string& name) {
  double total = 0;
  const service::Executable& executable = *r.run->model().compilation().executable;
  for (const runtime::Event& event : r.run->simulation().events()) {
    for (const runtime::Jump& jump : event.jumps) {
      for (const runtime::Jump::Impulse& impulse : jump.impulses) {
        const auto quantity = executable.quantityOf(impulse.key);
        if (quantity && r.run->model().names().spell(*quantity) == name) total += impulse.strength;
      }
    }
  }
  return total;
}

TEST(Impulses, AStepChargesCapacitorsInSeriesAlike) {
  for (const char* step :
       {"u = if time > 0.5 then 1 else 0;", "when time > 0.5 then u = 1; end when;",
        "u = delay(if time > 0.2 then 1 else 0, 0.3);", "u = floor(time + 0.5);", "u = (1 + sign(time - 0.5))/2;",
        "u = noEvent(if time > 0.5 then 1 else 0);", "u = noEvent(if time > 0.5 then 1 + 1e-12*log(time) else 0);",
        "u = stairs(time);", "u = noEvent(floor(time + 0.4999999));"}) {
    const Result r = simulate(std::string(R"(function stairs input Real t; output Real y;
      algorithm y := 0; for k in 1:3 loop if t > 0.5*k then y := y + 1; end if; end for; annotation(Inline = false);
      end stairs;
      model M Real u(start = 0), v1, v2(start = 0, fixed = true), i;
      equation u = v1 + v2; i = der(v1); i = der(v2) + v2;)") +
                              step + "end M;");
    EXPECT_NEAR(r.last("v2"), 0.5 * std::exp(-0.25), 1e-5) << step;
    EXPECT_NEAR(impulseOf(r, "i"), 0.5, 1e-9) << step;
    EXPECT_EQ(impulseOf(r, "v2"), 0) << step;
  }
}

TEST(Impulses, TheDerivativeOfAStepIsOne) {
  for (const char* equation : {"der(y) + y = der(u);", "der(y - u) + y = 0;", "der(y) + y = der(sign(time - 0.5)/2);",
                               "der(y) + y = der(if time > 0.5 then 1.0 else 0.0);"}) {
    const Result r = simulate(std::string("model M Real u(start = 0, fixed = true), y(start = 0, fixed = true); "
                                          "equation when time > 0.5 then u = 1; end when;") +
                              equation + "end M;");
    EXPECT_NEAR(r.last("y"), std::exp(-0.5), 1e-5) << equation;
  }
}

TEST(Impulses, ACapacitanceThatStepsKeepsItsCharge) {
  const Result r = simulate(R"(model M Real C(start = 1, fixed = true), v(start = 3, fixed = true);
    equation der(C*v) = 0; when time > 0.5 then C = 2; end when; end M;)");
  EXPECT_NEAR(r.last("v"), 1.5, 1e-9);
}

TEST(Impulses, WhatStepsInsideDerLeavesTheStatesAsTheyAre) {
  const Result r = simulate(R"(model M Real m(start = 2, fixed = true), v(start = 10), w[500](each start = 10);
    equation der(m*v) = 0; for k in 1:500 loop der(m*w[k]) = 0; end for;
      when time > 0.3 then reinit(v, 4); end when; when time > 0.6 then m = 4; end when; end M;)",
                            {.quick = true});
  EXPECT_NEAR(r.at("v", 0.2), 10, 1e-9);
  EXPECT_NEAR(r.last("v"), 2, 1e-9);
  EXPECT_NEAR(r.last("w[77]"), 5, 1e-9);
}

TEST(Impulses, AJumpThatTakesItsOwnStepBackHasNoAnswer) {
  EXPECT_EQ(
      attempt("model M Real T(start = 0, fixed = true); equation der(T + (if T > 1 then 2 else 0)) = 4; end M;").status,
      3);
}

TEST(Impulses, AMeterCountsTheChargeOfTheStart) {
  const Result r =
      simulate("model M Real a, b, i, q; equation a + b = 10; der(a) = i; 3*der(b) = i; der(q) = i; end M;");
  EXPECT_NEAR(r.last("b"), 2.5, 1e-9);
  EXPECT_NEAR(r.last("q"), 7.5, 1e-9);
}

TEST(Impulses, ASourceThatIsOnFromTheStartIsAStepUnlessAStartValueSaysMore) {
  const auto divider = [](const std::string& start) {
    return simulate(
        "model M import Modelica.Electrical.Analog.*; Sources.StepVoltage u(V = 10); Basic.Ground g; "
        "Basic.Capacitor a(C = 3" +
        start +
        "), b(C = 1); equation connect(u.p, a.p); connect(a.n, b.p); connect(b.n, g.p); "
        "connect(u.n, g.p); end M;");
  };
  EXPECT_NEAR(divider("").at("b.v", 0), 7.5, 1e-9);
  EXPECT_NEAR(impulseOf(divider(""), "b.i"), 7.5, 1e-9);
  EXPECT_NEAR(divider(", v(start = 4)").last("b.v"), 6, 1e-9);
  EXPECT_NEAR(divider(", v(fixed = true)").last("b.v"), 10, 1e-9);
}

TEST(Impulses, AShortRampPassesTheSameCharge) {
  const Result r = simulate(R"(model M Real v1, v2(start = 0, fixed = true), i;
      Real u = if time < 0.5 then 0 elseif time < 0.5001 then (time - 0.5)/1e-4 else 1;
    equation u = v1 + v2; i = der(v1); i = der(v2) + v2; end M;)",
                            {.tolerance = 1e-8});
  EXPECT_EQ(r.messages, "");
  EXPECT_NEAR(r.last("v2"), 0.5 * std::exp(-0.25), 1e-4);
  EXPECT_EQ(impulseOf(r, "i"), 0);
}

TEST(Impulses, ASquareWavePassesThroughAProbe) {
  const Result r = simulate(R"(model M import Modelica.Electrical.Analog.*;
      Sources.SignalVoltage source(v = if sin(2000*time) > 0 then 10 else 0); Basic.Ground g;
      Basic.Capacitor C1(C = 1e-11), C2(C = 9e-11, v(start = 0, fixed = true)); Basic.Resistor R1(R = 9e6), R2(R = 1e6);
    equation connect(source.p, C1.p); connect(C1.p, R1.p); connect(C1.n, C2.p); connect(R1.n, C2.p); connect(R2.p, C2.p);
      connect(C2.n, g.p); connect(R2.n, g.p); connect(source.n, g.p); end M;)",
                            {.stopTime = 0.1});
  const std::vector<double> in = r.column("source.v");
  const std::vector<double> out = r.column("C2.v");
  for (std::size_t row = 0; row < in.size(); ++row) ASSERT_NEAR(out[row], in[row] / 10, 1e-6) << row;
  EXPECT_TRUE(r.confirmed());
}

TEST(Impulses, ACurrentStepDividesByTheInductances) {
  const Result r = simulate(R"(model M Real i1(start = 0, fixed = true), i2, v;
    equation i1 + i2 = if time > 0.5 then 4 else 0; v = 1*der(i1); v = 3*der(i2); end M;)");
  EXPECT_NEAR(r.last("i1"), 3, 1e-9);
  EXPECT_NEAR(impulseOf(r, "v"), 3, 1e-9);
}

TEST(Impulses, ChargeIsConservedWhereTheCapacitanceVaries) {
  // The charge of the first is v1 + v1^3, and that of the second 2*v2.
  const Result r = simulate(R"(model M Real v1(start = 0, fixed = true), v2, i;
    equation v1 + v2 = if time > 0.5 then 7 else 0; i = (1 + 3*v1^2)*der(v1); i = 2*der(v2); end M;)");
  EXPECT_NEAR(r.last("v1"), 2, 1e-8);
  EXPECT_NEAR(impulseOf(r, "i"), 10, 1e-7);
}

TEST(Impulses, AGearEngagesLikeAClutch) {
  const Result r =
      simulate(R"(model M Real ratio = if time < 0.5 then 2 else 1, w1(start = 100, fixed = true), w2, a, b, tau;
    equation a = w1 + 0*time; b = 2*w2; 2*a = ratio*b; der(w1) = -tau; 3*der(w2) = ratio*tau; end M;)");
  EXPECT_NEAR(r.last("w1"), 62.5, 1e-8);
  EXPECT_NEAR(impulseOf(r, "tau"), 37.5, 1e-8);
}

TEST(Impulses, APivotThatStartsToMoveSwingsItsPendulum) {
  // The rod passes no impulse across itself, so the bob takes only the pivot's speed along the rod.
  const Result r = simulate(R"(model M Real p = 2*max(0, time - 0.5);
      Real x(start = 0.6, fixed = true), y(start = -0.8), u(start = 0, fixed = true), w, f;
    equation der(x) = u; der(y) = w; der(u) = -f*(x - p); der(w) = -f*y; sqrt((x - p)^2 + y^2) = 1; end M;)");
  EXPECT_NEAR(r.at("u", 0.5), 1.2 * 0.6, 1e-7);
  EXPECT_NEAR(r.at("w", 0.5), -1.2 * 0.8, 1e-7);
}

TEST(Impulses, AClosingSwitchLosesHalfOfWhatTheSourceGives) {
  const Result r = simulate(R"(model M Real v(start = 0, fixed = true), i, given(start = 0, fixed = true);
    equation i = 2*der(v); der(given) = 3*i; if time > 0.5 then v = 3; else i = 0; end if; end M;)");
  EXPECT_NEAR(impulseOf(r, "i"), 6, 1e-9);
  EXPECT_NEAR(r.last("given"), 18, 1e-7);
}

TEST(Impulses, TheSquareOfAnImpulseHasNoIntegral) {
  const Result r = attempt(R"(model M Real v = if time > 0.5 then 3 else 0, i = der(v), heat(start = 0, fixed = true);
    equation der(heat) = i^2; end M;)");
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages, HasSubstr("'heat' without limit"));
}

TEST(Impulses, MassesCannotJumpToOtherPlaces) {
  const Result r = attempt(R"(model M Real x(start = 0, fixed = true), y, u(start = 0, fixed = true), w, f;
    equation y = x + (if time > 0.5 then 1 else 0); der(x) = u; der(y) = w; der(u) = -f; der(w) = f; end M;)");
  EXPECT_EQ(r.status, 3);
  EXPECT_THAT(r.messages, HasSubstr("a position would have to jump"));
}

TEST(Impulses, APositionThatJumpsDragsADamper) {
  const Result r =
      simulate(R"(model M Real p = if time > 0.5 then 1 else 0, s = der(p), a = der(s), v(start = 0, fixed = true);
    equation 2*der(v) = 3*(s - v); end M;)");
  EXPECT_NEAR(r.last("v"), 1.5 * std::exp(-0.75), 1e-5);
}

TEST(Impulses, ASourceThatIsResetPassesOne) {
  const Result r = simulate(R"(model M Real a(start = 0, fixed = true), b, u(start = 0, fixed = true);
    equation der(u) = 1; when u > 0.3 then reinit(u, 0); end when; 3*der(a) = der(b); a + b = u; end M;)");
  EXPECT_NEAR(r.last("b"), 0.075, 1e-8);
}

TEST(Impulses, ASmallStepOnALargeValuePassesOne) {
  const Result r = simulate(R"(model M Real a(start = 1e6, fixed = true), b;
    equation 3*der(a) = der(b); a + b = 2e6 + (if time > 0.5 then 0.01 else 0); end M;)");
  EXPECT_NEAR(r.last("b") - 1e6, 0.0075, 1e-8);
}

TEST(Impulses, TheyPassInALargeArray) {
  const Result r =
      simulate(R"(model M Real a[410], b[410](each start = 0, each fixed = true), u = if time < 0.5 then 0 else 10;
    equation for k in 1:410 loop a[k] + b[k] = u; der(a[k]) = 3*der(b[k]); end for; end M;)",
               {.quick = true});
  EXPECT_NEAR(r.last("b[200]"), 2.5, 1e-9);
}

TEST(Impulses, OneTearsAClutchLoose) {
  const Result r = simulate(R"(model M import Modelica.Mechanics.Rotational.*;
      Components.Inertia J(J = 1, phi(start = 0, fixed = true), w(start = 0, fixed = true));
      Sources.Speed drive(exact = true, phi(start = 0, fixed = true), w_ref = if time > 0.5 then 1 else 0);
      Components.Clutch clutch(fn_max = 1, f_normalized = 1);
    equation connect(drive.flange, clutch.flange_a); connect(clutch.flange_b, J.flange_a); end M;)");
  EXPECT_NEAR(r.last("J.w"), 0.25, 1e-7);
}

}  // namespace
}  // namespace orrery::tests
