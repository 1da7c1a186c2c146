// Charge, flux and momentum are conserved across a jump, in each language and notation.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(NotationImpulses, ModiaDividesAStepBetweenCapacitors) {
  const Result r = simulate(R"(
    @model Divider begin
      source = StepVoltage(V = 10, startTime = 0.5)
      a = Capacitor(C = 3)
      b = Capacitor(C = 1)
      ground = Ground()
      @equations begin
        connect(source.p, a.p)
        connect(a.n, b.p)
        connect(b.n, source.n)
        connect(ground.p, source.n)
      end
    end)",
                            {.file = "test.jl"});
  EXPECT_NEAR(r.last("b.v"), 7.5, 1e-9);
}

TEST(NotationImpulses, ModiaEngagesAClutch) {
  const Result r = simulate(R"(
    @model Clutch begin
      w1 = Float(start = 10)
      w2 = Float(start = 0)
      tau = Float()
      @equations begin
        3*der(w1) = -tau
        der(w2) = tau
        0 = time > 0.5 ? w1 - w2 : tau
      end
    end)",
                            {.file = "test.jl"});
  EXPECT_NEAR(r.last("w2"), 7.5, 1e-9);
}

TEST(NotationImpulses, EngeeDividesAStepBetweenCapacitors) {
  const Result r = simulate(R"(
    @engeemodel Step begin
      @nodes begin
        p = EngeePhysicalFoundation.Electrical.Pin
        n = EngeePhysicalFoundation.Electrical.Pin
      end
      @variables begin
        i = 0
      end
      @branches begin
        i: (p.i, n.i)
      end
      @equations begin
        p.v - n.v ~ ifelse(t > 0.5, 10, 0)
      end
    end
    @engeemodel Divider begin
      @components begin
        source = Step()
        a = EngeePhysicalFoundation.Electrical.Elements.Capacitor(C = 3)
        b = EngeePhysicalFoundation.Electrical.Elements.Capacitor(C = 1)
        ground = EngeePhysicalFoundation.Electrical.Elements.Ground()
      end
      @equations begin
        connect(source.p, a.p)
        connect(a.n, b.p)
        connect(b.n, source.n, ground.p)
      end
    end)",
                            {.file = "test.ngpc"});
  EXPECT_NEAR(r.last("b.v"), 7.5, 1e-9);
}

TEST(NotationImpulses, EngeeEngagesAClutch) {
  const Result r = simulate(R"(
    @engeemodel Clutch begin
      @variables begin
        w1 = 10
        w2 = 0
        tau = 0
      end
      @equations begin
        3*der(w1) ~ -tau
        der(w2) ~ tau
        if t > 0.5
          w1 ~ w2
        else
          tau ~ 0
        end
      end
    end)",
                            {.file = "test.ngpc"});
  EXPECT_NEAR(r.last("w2"), 7.5, 1e-9);
}

TEST(NotationImpulses, AStepOfEffortGivesTwoCapacitiesOneCharge) {
  const Result r = simulate(R"(
    bondgraph B
      Se source(e = if time < 0.5 then 0 else 10); C a(C = 3), b(C = 1); J1 series;
    bonds
      source -> series; series -> a, b;
    end B;)");
  EXPECT_NEAR(r.last("a.q"), 7.5, 1e-9);
  EXPECT_NEAR(r.last("b.q"), 7.5, 1e-9);
}

TEST(NotationImpulses, AStepOfFlowGivesTwoInertiasOneMomentum) {
  const Result r = simulate(R"(
    bondgraph B
      Sf source(f = if time < 0.5 then 0 else 10); I a(I = 3), b(I = 1); J0 parallel;
    bonds
      source -> parallel; parallel -> a, b;
    end B;)");
  EXPECT_NEAR(r.last("a.p"), 7.5, 1e-9);
  EXPECT_NEAR(r.last("b.p"), 7.5, 1e-9);
}

// The impulse acts through the new ratio, so a.p + 2*b.p stays at 5.
TEST(NotationImpulses, ATransformerShiftsLikeAGear) {
  const Result r = simulate(R"(
    bondgraph B
      I a(I = 3, p(start = 3)), b(I = 1); TF gear(n = if time < 0.5 then 1 else 2); J1 shaft;
    bonds
      shaft -> a, gear; gear -> b;
    end B;)");
  EXPECT_NEAR(r.last("a.f"), 5.0 / 7, 1e-9);
}

constexpr auto kJerks = std::to_array(
    {"if time < 0.5 then 0 else 3*(time - 0.5)", "3*max(0, time - 0.5)", "1.5*(abs(time - 0.5) + time - 0.5)"});

TEST(NotationImpulses, AConstraintWhoseVelocityStepsGivesBothMassesOneMomentum) {
  for (const char* jerk : kJerks) {
    const Result r = simulate(fmt::format(R"(
      lagrangian L
        coordinate Real x, y;
      energy
        kinetic der(x)^2/2 + 2*der(y)^2/2;
        constraint x + y = {};
      end L;)",
                                          jerk));
    EXPECT_NEAR(r.last("x"), 1, 1e-6) << jerk;
  }
}

// The bob is at rest just after the jerk, so the rod turns at 3/2 rad/s.
TEST(NotationImpulses, AJerkedSupportLeavesItsPendulumBehind) {
  for (const char* jerk : kJerks) {
    const Result r = simulate(fmt::format(R"(
      lagrangian L
        coordinate Real theta;
        Real u = {}, r[2] = {{u + 2*sin(theta), -2*cos(theta)}};
      energy
        kinetic der(r)*der(r)/2;
      end L;)",
                                          jerk));
    EXPECT_NEAR(r.last("theta"), -0.75, 1e-5) << jerk;
  }
}

TEST(NotationImpulses, AnInertiaThatStepsKeepsItsMomentum) {
  const Result r = simulate(R"(
    lagrangian L
      coordinate Real phi;
      Real J = if time < 0.5 then 1 else 2;
    initial equation
      der(phi) = 1;
    energy
      kinetic J*der(phi)^2/2;
    end L;)");
  EXPECT_NEAR(r.last("phi"), 0.75, 1e-6);
}

TEST(EnergySteps, EndARunThatWouldGainOrLoseEnergy) {
  const auto run = [](const std::string& energies) {
    return attempt(
        "lagrangian M coordinate Real x(start = -1); Real y = max(0, -x); initial equation der(x) = 1; energy " +
            energies + " end M;",
        {.stopTime = 3});
  };
  for (const char* energies :
       {"kinetic der(x)^2/2; potential if x > 0 then 10 else 0;", "kinetic der(x)^2/2; potential sign(x);",
        "kinetic (der(x)^2 + der(y)^2)/2; potential 9.81*y;",
        "kinetic der(x)^2/2; potential if noEvent(x > 0) then 0.1 + x^2.5 else 0;",
        "kinetic der(x)^2/2; potential if noEvent(x > 0.5) then 0.1/x else 0;"}) {
    const Result r = run(energies);
    EXPECT_EQ(r.status, 3) << energies;
    EXPECT_NE(r.messages.find("the energy would jump"), std::string::npos) << r.messages;
  }
  // A spring that acts on one side only has no step.
  const Result bumper = run("kinetic der(x)^2/2; potential if x > 0 then 50*x^2 else 0;");
  ASSERT_EQ(bumper.status, 0) << bumper.messages;
  EXPECT_NEAR(bumper.last("x"), std::acos(-1.0) / 10 - 2, 1e-4);
  // Nor has a Hertzian contact, which gives back all of the speed.
  for (const char* potential : {"if noEvent(x > 0) then 1000*x^2.5 else 0;", "1000*max(x - 0.5, 0)^2.5;"}) {
    const Result contact = run(std::string("kinetic der(x)^2/2; potential ") + potential);
    ASSERT_EQ(contact.status, 0) << contact.messages;
    EXPECT_NEAR(contact.at("x", 3) - contact.at("x", 2.5), -0.5, 1e-4) << potential;
  }
}

}  // namespace
}  // namespace orrery::tests
