// Bond graphs and Lagrangians, against closed forms and against the same systems built from the library.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "service/derivations.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

std::string derivationText(const std::string& text) {
  const Result r = simulate(text);
  return service::toText(service::derivationsOf(*r.sources, r.run->model().compilation()));
}

constexpr const char* kSeriesParallel = R"(
  bondgraph Circuit
    Se source(e = 10, domain = Domain.Electrical);
    R wire(R = 2), load(R = 10);
    I coil(I = 0.5);
    C capacitor(C = 0.01);
    J1 series;
    J0 parallel;
  bonds
    source -> series;
    series -> wire, coil, parallel;
    parallel -> capacitor, load;
  end Circuit;)";

TEST(BondGraph, SettlesAtTheVoltageDivider) {
  const Result r = simulate(kSeriesParallel, {.stopTime = 5, .tolerance = 1e-9});
  EXPECT_EQ(r.states(), 2);
  EXPECT_EQ(r.messages, "");
  EXPECT_NEAR(r.last("load.e"), 100.0 / 12, 1e-6);
  EXPECT_NEAR(simulate(kSeriesParallel, {.parameters = {{"wire.R", "10"}}, .stopTime = 5}).last("bonds.e6"), 5, 1e-4);
}

TEST(BondGraph, StateEquationsAreInSymbols) {
  const std::string text = derivationText(kSeriesParallel);
  EXPECT_THAT(text, HasSubstr("der(p3) = e1 - R_wire/I_coil*p3 - q5/C_capacitor"));
  EXPECT_THAT(text, HasSubstr("der(q5) = p3/I_coil - q5/(R_load*C_capacitor)"));
  EXPECT_THAT(text, HasSubstr("A = [-R_wire/I_coil, -1/C_capacitor; 1/I_coil, -1/(R_load*C_capacitor)]"));
}

TEST(BondGraph, NoSymbolStandsForTwoThings) {
  const std::string text = derivationText(R"(
    bondgraph Clash
      parameter Real R2 = 10, f_1 = 3, p4 = 1;
      Se source(e = f_1); R wire(R = 2), load(R = R2); I L(I = p4); J1 series;
    bonds
      source -> series; series -> wire, load, L;
    end Clash;)");
  EXPECT_THAT(text, HasSubstr("e2 = R_wire*f2\n    e3 = R2*f3"));
  EXPECT_THAT(text, HasSubstr("f_bond1 = bonds.f1\n    R_wire = wire.R\n    p_L = L.p\n"));
}

TEST(BondGraph, DerivativeCausalityReflectsTheInertia) {
  const char* text = R"(
    bondgraph Geared
      parameter Real J = 1, M = 8, n = 0.5;
      Se drive(e = 6); I rotor(I = J), load(I = M); TF gear(n = n); J1 fast;
    bonds
      drive -> fast; fast -> rotor, gear; gear -> load;
    end Geared;)";
  const Result r = simulate(text);
  EXPECT_EQ(r.states(), 1);
  EXPECT_NEAR(r.last("fast.f"), 6 / (1 + 8 * 0.25), 1e-6);
  EXPECT_THAT(r.messages, HasSubstr("'load' is in derivative causality"));
  EXPECT_THAT(derivationText(text), HasSubstr("der(p2) = J/(J + M*n^2)*e1"));
}

TEST(BondGraph, ANonlinearLawAndAGyratorReachTerminalSpeed) {
  const Result r = simulate(R"(
    bondgraph Fan
      Sf current(f = 2); GY motor(r = 4); I rotor(I = 1); R air(e = 2*air.f*abs(air.f)); J1 shaft;
    bonds
      current -> motor; motor -> shaft; shaft -> rotor, air;
    end Fan;)",
                            {.tolerance = 1e-9});
  EXPECT_NEAR(r.last("shaft.f"), 2 * std::tanh(4.0), 1e-6);
}

TEST(BondGraph, MistakesAreToldInTheGraphsTerms) {
  const auto messages = [](const char* rest) { return attempt(fmt::format("bondgraph B {} end B;", rest)).messages; };
  EXPECT_THAT(messages("Se a(e = 1), b(e = 2); J0 node; bonds a -> node; b -> node;"),
              HasSubstr("'a' and 'b' both dictate the effort at 'node'"));
  EXPECT_THAT(messages("Se a(e = 1); R r(R = 1); bonds r -> a;"), HasSubstr("turn the bond: a -> r"));
  EXPECT_THAT(messages("Se a(e = 1); R r; bonds a -> r;"), HasSubstr("'r' needs one of R = ..."));
  EXPECT_THAT(messages("Se a(e = 1); R r(R = 1), s(R = 1); bonds a -> r, s;"),
              HasSubstr("join more through a junction"));
}

TEST(BondGraph, RandomNetworksMatchTheirCircuits) {
  std::mt19937 random(7);
  const auto pick = [&](int count) { return static_cast<int>(random() % count); };
  for (int round = 0; round < 12; ++round) {
    // Node 0 is the ground. Each other node has a capacitor to it, and a resistor or coil to an earlier node.
    const int nodes = 2 + pick(4);
    std::string elements = "Se source(e = 1); J0 n1;";
    std::string bonds = "source -> n1;";
    std::string parts = "Sources.ConstantVoltage source(V = 1); Basic.Ground ground;";
    std::string wires = "connect(source.n, ground.p);";
    const auto pin = [](int node) { return node == 1 ? std::string("source.p") : fmt::format("c{}.p", node); };
    for (int node = 2; node <= nodes; ++node) {
      const double capacitance = 0.1 + 0.1 * pick(9);
      elements += fmt::format("J0 n{0}; C c{0}(C = {1});", node, capacitance);
      bonds += fmt::format("n{0} -> c{0};", node);
      parts += fmt::format("Basic.Capacitor c{}(C = {});", node, capacitance);
      wires += fmt::format("connect(c{}.n, ground.p);", node);
      for (int branch = 1 + pick(2); branch > 0; --branch) {
        const std::string name = fmt::format("b{}_{}", node, branch);
        const int other = 1 + pick(node - 1);
        const bool coil = pick(2) == 0;
        const double size = 0.5 + 0.25 * pick(8);
        elements += fmt::format("J1 j{0}; {1} {0}({1} = {2});", name, coil ? 'I' : 'R', size);
        // Power runs through the branch one way or the other.
        const bool forward = pick(2) == 0;
        bonds += fmt::format("n{1} -> j{0}; j{0} -> n{2}, {0};", name, forward ? other : node, forward ? node : other);
        parts += fmt::format("Basic.{} {}({} = {});", coil ? "Inductor" : "Resistor", name, coil ? 'L' : 'R', size);
        wires += fmt::format("connect({1}, {0}.p); connect({0}.n, {2});", name, pin(other), pin(node));
      }
    }
    const std::string text = fmt::format(
        "bondgraph G {} bonds {} end G; model E import Modelica.Electrical.Analog.*; {} equation {} end E; model M G "
        "g; E e; end M;",
        elements, bonds, parts, wires);
    const Result r = simulate(text, {.stopTime = 2, .tolerance = 1e-9});
    for (int node = 2; node <= nodes; ++node) {
      EXPECT_NEAR(r.last(fmt::format("g.n{}.e", node)), r.last(fmt::format("e.c{}.v", node)), 1e-6) << text;
    }
  }
}

TEST(Lagrange, ADampedOscillatorFollowsItsClosedForm) {
  const Result r = simulate(R"(
    lagrangian L
      coordinate Real q(start = 1);
    initial equation
      der(q) = -1;
    energy
      kinetic der(q)^2/2; potential 5*q^2/2; dissipation der(q)^2;
    end L;)",
                            {.tolerance = 1e-10});
  EXPECT_NEAR(r.last("q"), std::exp(-1.0) * std::cos(2.0), 1e-7);
  EXPECT_NEAR(r.at("energy.total", 0), 3, 1e-9);
}

TEST(Lagrange, TheDoublePendulumReadsLikeTheTextbook) {
  const std::string text = derivationText(R"(
    lagrangian L
      parameter Real m1 = 2, m2 = 1, l1 = 1, l2 = 0.7, g = 9.81;
      coordinate Real a(start = 1), b;
      Real r1[2] = l1*{sin(a), -cos(a)};
      Real r2[2] = r1 + l2*{sin(b), -cos(b)};
    energy
      kinetic m1*der(r1)*der(r1)/2 + m2*der(r2)*der(r2)/2;
      potential g*(m1*r1[2] + m2*r2[2]);
    end L;)");
  EXPECT_THAT(text, HasSubstr("M = [(m1 + m2)*l1^2, m2*l1*l2*cos(a - b); m2*l1*l2*cos(a - b), m2*l2^2]"));
  EXPECT_THAT(text, HasSubstr("m2*l1*l2*der(b)^2*sin(a - b) + (m1 + m2)*l1*g*sin(a) = 0"));
}

TEST(Lagrange, ALengthThatVariesStaysAsItWasWritten) {
  const std::string text = derivationText(R"(
    lagrangian Elastic
      parameter Real m = 1, L = 1, k = 20, g = 9.81, T = 1;
      coordinate Real x(start = 0.1), a(start = 1);
      Real r[2] = (L + x)*{sin(a), -cos(a)};
    energy
      kinetic m*der(r)*der(r)/2;
      potential m*g*r[2] + k*x^2/2;
    end Elastic;)");
  EXPECT_THAT(text, HasSubstr("M = [m, 0; 0, m*(L + x)^2]"));
  EXPECT_THAT(text, HasSubstr("m*(L + x)^2*der(der(a)) + 2*m*(L + x)*der(x)*der(a) + m*g*(L + x)*sin(a) = 0"));
  EXPECT_THAT(text, HasSubstr("d/dt dE_kin/d(der(q)) - dE_kin/dq + dV/dq = Q_q"));
}

TEST(Lagrange, StartValuesAreProjectedOntoAConstraint) {
  const Result r = simulate(R"(
    lagrangian L
      coordinate Real x(start = 6), y(start = -8);
    energy
      kinetic (der(x)^2 + der(y)^2)/2; potential 10*y; constraint x^2 + y^2 = 1;
    end L;)",
                            {.stopTime = 3, .tolerance = 1e-9});
  EXPECT_THAT(r.messages, HasSubstr("x = 0.6, y = -0.8"));
  EXPECT_NEAR(r.at("energy.multiplier[1]", 0), -4, 1e-6);
  EXPECT_NEAR(r.last("energy.total"), -8, 1e-5);
}

TEST(Lagrange, AConstrainedMassMayStartOnAnAxis) {
  for (const char* start : {"x(start = 1), y(start = 0)", "x(start = 0), y(start = -1)"}) {
    const Result r = simulate(fmt::format("lagrangian L coordinate Real {}; energy kinetic (der(x)^2 + der(y)^2)/2; "
                                          "potential 10*y; constraint x^2 + y^2 = 1; end L;",
                                          start),
                              {.tolerance = 1e-9});
    EXPECT_NEAR(r.last("energy.total"), r.at("energy.potential", 0), 1e-5) << start;
  }
}

TEST(Lagrange, AControllerIsNotDifferentiatedThrough) {
  const Result r = simulate(R"(
    lagrangian Mass input Real anchor; coordinate Real q(start = 1); energy kinetic der(q)^2/2; potential (q - anchor)^2/2; end Mass;
    model M Mass mass(anchor = -3*mass.q); end M;)",
                            {.tolerance = 1e-10});
  EXPECT_NEAR(r.last("mass.q"), std::cos(2.0), 1e-7);
}

TEST(Lagrange, AnImplicitDefinitionIsAnError) {
  const Result r =
      attempt("lagrangian L coordinate Real q; Real x; equation x^3 + x = q; energy kinetic der(x)^2; end L;");
  EXPECT_EQ(r.status, 1);
  EXPECT_THAT(r.messages, HasSubstr("'x', which is defined only implicitly"));
}

TEST(Lagrange, RandomChainsMatchMultiBody) {
  std::mt19937 random(11);
  for (int links = 1; links <= 4; ++links) {
    const auto draw = [&](double least) {
      std::string list;
      for (int i = 0; i < links; ++i)
        list += fmt::format("{}{}", i == 0 ? "" : ", ", least + 0.1 * static_cast<double>(random() % 12));
      return "{" + list + "}";
    };
    const std::string masses = draw(0.5);
    const std::string lengths = draw(0.3);
    const std::string text = fmt::format(R"(
      package Data constant Integer n = {}; constant Real m[n] = {}, l[n] = {}, start[n] = {}; end Data;
      lagrangian Chain
        import Data.*;
        coordinate Real q[n](start = start);
        Real r[n, 2];
      equation
        for i in 1:n loop r[i] = sum(l[k]*{{sin(sum(q[1:k])), -cos(sum(q[1:k]))}} for k in 1:i); end for;
      energy
        for i in 1:n loop kinetic m[i]*der(r[i])*der(r[i])/2; potential m[i]*9.81*r[i, 2]; end for;
      end Chain;
      model M
        import Data.*; import Modelica.Mechanics.MultiBody.*;
        Chain chain;
        inner World world(g = 9.81);
        Joints.Revolute joint[n](phi(start = start, each fixed = true), each w(fixed = true));
        Parts.FixedTranslation rod[n](r = {{{{0, -l[i], 0}} for i in 1:n}});
        Parts.PointMass bob[n](m = m);
      equation
        connect(world.frame_b, joint[1].frame_a);
        connect(joint.frame_b, rod.frame_a);
        connect(rod.frame_b, bob.frame_a);
        connect(rod[1:n - 1].frame_b, joint[2:n].frame_a);
      end M;)",
                                         links, masses, lengths, draw(-0.6));
    const Result r = simulate(text, {.tolerance = 1e-10});
    for (int i = 1; i <= links; ++i) {
      EXPECT_NEAR(r.last(fmt::format("chain.q[{}]", i)), r.last(fmt::format("joint[{}].phi", i)), 1e-5) << text;
    }
  }
}

}  // namespace
}  // namespace orrery::tests
