#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

std::string circuit(const char* rest) {
  return std::string(R"(
    connector Pin Real v; flow Real i; end Pin;
    model Resistor parameter Real R = 1; Pin p, n; equation p.v - n.v = R*p.i; p.i + n.i = 0; end Resistor;
    model Level parameter Real v = 0; Pin p; equation p.v = v; end Level;)") +
         rest;
}

TEST(Connections, FlowsKeepTheirSignAcrossLevelsAndVanishWhenUnconnected) {
  const Result r = simulate(circuit(R"(
    model Parallel Pin p, n; Resistor r[2](R = {2, 3});
    equation for k in 1:2 loop connect(p, r[k].p); connect(r[k].n, n); end for; end Parallel;
    model M Level high(v = 6), low; Parallel both; Resistor dangling;
    equation connect(high.p, both.p); connect(both.n, low.p); connect(dangling.p, high.p); end M;)"));
  EXPECT_NEAR(r.last("both.p.i"), 5, 1e-12);
  EXPECT_NEAR(r.last("high.p.i"), -5, 1e-12);
  EXPECT_NEAR(r.last("dangling.n.v"), 6, 1e-12);
}

TEST(Connections, AConditionRemovesAComponentWithItsConnections) {
  const std::string text = circuit(R"(
    model M parameter Boolean loaded = false; Level high(v = 6), low; Resistor load(R = 2) if loaded;
    equation connect(high.p, load.p); connect(load.n, low.p); end M;)");
  EXPECT_EQ(simulate(text).last("low.p.i"), 0);
  EXPECT_NEAR(simulate(text, {.parameters = {{"loaded", "true"}}}).last("low.p.i"), 3, 1e-12);
}

TEST(Connections, BusesCarrySignalsThatNoClassDeclares) {
  const Result r = simulate(R"(
    connector In = input Real;
    connector Out = output Real;
    expandable connector Bus Real neverUsed; end Bus;
    model Sender Bus bus; Out a = 2*time, b = 5; equation connect(a, bus.wheel[2]); connect(b, bus.wheel[1]); end Sender;
    block Sum In u[2]; Out y = u[1] + 10*u[2]; end Sum;
    model Reader Bus bus; Sum s; equation connect(bus.wheel, s.u); end Reader;
    model M Reader reader; Sender sender; equation connect(reader.bus, sender.bus); end M;)");
  EXPECT_NEAR(r.last("reader.s.y"), 25, 1e-12);
}

TEST(Connections, AnArrayOnABusGrowsToThousandsOfConnectors) {
  const Result r = simulate(R"(
    expandable connector Bus end Bus;
    connector Pin Real v; flow Real i; end Pin;
    model Cell parameter Real e; Pin p; equation p.v = e + p.i; end Cell;
    model M
      Bus bus;
      Cell cell[2100](e = 1:2100);
    equation
      for k in 1:2100 loop connect(cell[k].p, bus.line[k]); end for;
    end M;)",
                            {.interval = 1});
  EXPECT_EQ(r.last("bus.line[2000].v"), 2000);
}

TEST(Connections, StreamsMixByFlowAlsoThroughAnEnclosingModel) {
  const Result r = simulate(R"(
    connector Port Real p; flow Real m; stream Real h; end Port;
    model Tap parameter Real m, h; Port port; equation port.m = -m; port.h = h; end Tap;
    model Mixer Port port; Tap hot(m = 1, h = 80), cold(m = 3, h = 20);
    equation connect(hot.port, port); connect(cold.port, port); end Mixer;
    model Drain Port port; Real h = actualStream(port.h); equation port.p = 0; port.h = -1; end Drain;
    model M Mixer mixer; Drain drain; equation connect(mixer.port, drain.port); end M;)");
  EXPECT_NEAR(r.last("drain.h"), 35, 1e-9);
}

TEST(Connections, ALoopOfOverdeterminedVariablesIsCut) {
  const Result r = simulate(R"(
    record Turn
      Real c, s;
      function equalityConstraint input Turn a, b; output Real gap[1] = {a.c*b.s - a.s*b.c}; end equalityConstraint;
    end Turn;
    connector Shaft Turn t; flow Real torque; end Shaft;
    model Frame Shaft a; equation Connections.root(a.t); a.t = Turn(1, 0); end Frame;
    model Twist
      Shaft a, b; Real angle(start = 0.1);
    equation
      Connections.branch(a.t, b.t);
      a.torque + b.torque = 0;
      if Connections.rooted(a.t) then
        b.t = Turn(a.t.c*cos(angle) - a.t.s*sin(angle), a.t.s*cos(angle) + a.t.c*sin(angle));
      else
        a.t = Turn(b.t.c*cos(angle) + b.t.s*sin(angle), b.t.s*cos(angle) - b.t.c*sin(angle));
      end if;
    end Twist;
    model M
      Frame frame; Twist driven, spring;
    equation
      driven.angle = 0.5*time;
      spring.b.torque = 4*spring.angle;
      connect(frame.a, driven.a); connect(driven.b, spring.a); connect(spring.b, frame.a);
    end M;)");
  EXPECT_NEAR(r.last("spring.angle"), -0.5, 1e-6);
  EXPECT_NEAR(r.last("driven.b.torque"), -2, 1e-6);
}

TEST(Connections, AnEmptyOverdeterminedArrayIsNoPartOfTheGraph) {
  const Result r = simulate(R"(
    type Phase
      extends Real;
      function equalityConstraint input Phase a[:], b[:]; output Real gap[0]; algorithm end equalityConstraint;
    end Phase;
    connector Terminal Phase theta[0]; end Terminal;
    model M Terminal t; Boolean root = Connections.isRoot(t.theta); equation Connections.potentialRoot(t.theta); end M;)");
  EXPECT_EQ(r.last("root"), 0);
}

TEST(Connections, ConnectorsThatDoNotFitAreNamed) {
  const Result r = attempt(circuit(R"(
    connector Flange Real s; flow Real f; end Flange;
    model Wall Flange a; equation a.s = 0; end Wall;
    model M Wall wall; Level low; equation connect(wall.a, low.p); end M;)"));
  EXPECT_EQ(r.status, 1);
  EXPECT_THAT(r.messages, HasSubstr("'wall.a' and 'low.p' cannot be connected"));
}

TEST(Connections, ARemovedComponentTakesItsPlaceInAnArrayAlong) {
  const Result r = simulate(R"(
    model M
      parameter Boolean both = false;
      Modelica.Blocks.Sources.Constant a(k = 2), b(k = 5) if both;
      Modelica.Blocks.Math.Sum total(nin = if both then 2 else 1);
    equation connect(a.y, total.u[1]); connect(total.u[2], b.y); end M;)");
  EXPECT_EQ(r.last("total.y"), 2);
}

TEST(Connections, ASignalThatABusDeclaresIsAbsentIfItsSourceIs) {
  const Result r = simulate(R"(expandable connector Bus Real a, b; end Bus;
    model M Bus bus; Modelica.Blocks.Sources.Constant one(k = 1), two(k = 2) if false;
    equation connect(one.y, bus.a); connect(two.y, bus.b); end M;)");
  EXPECT_EQ(r.last("bus.a"), 1);
  EXPECT_THROW(r.last("bus.b"), Error);
}

TEST(Connections, AFlowOnABusEndsWhereNothingTakesItUp) {
  const Result r = simulate(R"(
    connector Pin Real v; flow Real i; end Pin;
    expandable connector Bus end Bus;
    model Cell Pin p; equation p.v = 5 + 2*p.i; end Cell;
    model Supply Bus bus; Cell cell; equation connect(cell.p, bus.line); end Supply;
    model Idle Bus bus; end Idle;
    model M Supply supply; Idle idle; equation connect(supply.bus, idle.bus); end M;)");
  EXPECT_EQ(r.last("idle.bus.line.v"), 5);
}

}  // namespace
}  // namespace orrery::tests
