#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "structure/sorted_system.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Sorting, LeavesItsInputAloneAndGivesTheSameAgain) {
  // It merges start values, adds derivatives and `pre` values, and assumes that m is not zero.
  const Result result = simulate(R"(
    model M
      parameter Real m = 2;
      Real x, y(start = 1, fixed = true), v(min = -5), twice;
      discrete Real last(start = 0, fixed = true);
    equation
      x = -y;
      twice = 2*x;
      der(twice) = v;
      m*der(v) = -x;
      when x > 0 then last = time; end when;
    end M;)");
  service::Model model = result.run->model();
  const flat::scalar::System scalar = flat::scalar::scalarize(model.flat(), model.compilation().context);
  const std::string before = flat::scalar::dump(scalar);
  const int nodes = scalar.graph->size();
  Diagnostics diagnostics;
  const structure::SortedSystem first = structure::sort(scalar, diagnostics);
  EXPECT_EQ(structure::dump(structure::sort(scalar, diagnostics)), structure::dump(first));
  EXPECT_GT(first.system->variables.size(), scalar.variables.size());
  EXPECT_EQ(scalar.graph->size(), nodes);
  EXPECT_EQ(flat::scalar::dump(scalar), before);
}

TEST(Sorting, ADivisorThatIsAssumedNotToBeZeroIsCheckedBeforeTheRun) {
  const std::string text = R"(
    model M
      parameter Real m = 2;
      Real x(start = 1, fixed = true), y = x/m;
    equation
      m*der(x) = -x;
    end M;)";
  const Result result = simulate(text);
  EXPECT_NEAR(result.last("y"), std::exp(-0.5) / 2, 1e-5);
  EXPECT_THAT(dump(text, service::Stage::Program), testing::Not(HasSubstr("division-by-zero")));
  service::Model model = result.run->model();
  EXPECT_TRUE(model.tune({{"m", "3"}}));
  EXPECT_FALSE(model.tune({{"m", "0"}}));
}

TEST(Aliases, PassOnSignsAndStartValues) {
  const Result result = simulate(R"(
    model M
      Real a, b(start = 2, fixed = true), c, zero, product;
    equation
      der(a) = -a + product;
      a + b = 0;
      c = b - zero;
      3*zero = 0;
      product = zero*sin(c);
    end M;)");
  EXPECT_NEAR(result.last("a"), -2 / std::numbers::e, 1e-5);
  EXPECT_EQ(result.last("c"), -result.last("a"));
}

TEST(Aliases, LeaveThePreValueOfAConstantAlone) {
  const Result result = simulate(R"(
    model M
      Integer n(start = 1, fixed = true);
      parameter Integer before(fixed = false);
    initial equation
      before = pre(n);
    equation
      n = 5;
    end M;)");
  EXPECT_EQ(result.last("before"), 1);
}

TEST(IndexReduction, CouplesTwoInertiasIntoOne) {
  const Result result = simulate(R"(
    model M
      Real angle(start = 0, fixed = true), spin(start = 0, fixed = true), stroke, speed, force;
    equation
      der(angle) = spin;
      der(stroke) = speed;
      0.2*der(spin) = 1.5 - 0.1*force;
      5*der(speed) = force;
      stroke = 0.1*angle;
    end M;)");
  EXPECT_EQ(result.states(), 2);
  EXPECT_NEAR(result.last("stroke"), 0.3, 1e-5);
  EXPECT_NEAR(result.last("force"), 3, 1e-9);
}

TEST(IndexReduction, DifferentiatesAPrescribedMotionThreeTimes) {
  const Result result = simulate(R"(
    model M
      Real x, v, a, jerk;
    equation
      der(x) = v;
      der(v) = a;
      der(a) = jerk;
      x = sin(2*time);
    end M;)");
  EXPECT_EQ(result.states(), 0);
  EXPECT_NEAR(result.last("jerk"), -8 * std::cos(2), 1e-12);
}

TEST(IndexReduction, FindsAConstraintThatTheStructureHides) {
  // Two inductors in series, with two parallel resistors between them.
  const Result result = simulate(R"(
    model M
      Real first(start = 0, fixed = true), second, a, b, drop, middle;
    equation
      first = a + b;
      second = a + b;
      drop = 3*a;
      drop = 6*b;
      0.5*der(first) = 1 - middle - drop;
      1.5*der(second) = middle;
    end M;)");
  EXPECT_EQ(result.states(), 1);
  EXPECT_NEAR(result.last("second"), (1 - std::exp(-1)) / 2, 1e-5);
}

TEST(StateSelection, SwitchesStatesAroundACircle) {
  const Result result = simulate(R"(
    model M
      Real x(start = 1), y(start = 0, fixed = true), vx, vy(start = 3, fixed = true), pull;
    equation
      der(x) = vx;
      der(y) = vy;
      der(vx) = -pull*x;
      der(vy) = -pull*y;
      x^2 + y^2 = 1;
    end M;)",
                                 {.stopTime = 5, .tolerance = 1e-9});
  EXPECT_EQ(result.states(), 2);
  EXPECT_NEAR(result.last("x"), std::cos(15), 1e-5);
  EXPECT_NEAR(result.last("y"), std::sin(15), 1e-5);
  EXPECT_NEAR(result.last("pull"), 9, 1e-5);
}

TEST(StateSelection, TakesAPreferredVariableThatIsNeverDifferentiated) {
  const std::string text = R"(
    model M
      Real energy, temperature(start = 2, fixed = true, stateSelect = StateSelect.prefer);
    equation
      der(energy) = -1;
      energy = temperature^2;
    end M;)";
  EXPECT_NEAR(simulate(text).last("temperature"), std::sqrt(3), 1e-5);
}

TEST(StateSelection, PassesOverAPreferredVariableThatOnlySeemsToMove) {
  // A vector is turned forth and back, so its parts d and q do not depend on the angle.
  const Result result = simulate(R"(
    model M
      Real d(stateSelect = StateSelect.prefer), q(stateSelect = StateSelect.prefer), a, b, c, s;
      Real rate = der(d) + der(q), angle(start = 0, fixed = true);
    equation
      der(angle) = 2;
      c = cos(angle);
      s = sin(angle);
      a = 3*cos(angle) - 4*sin(angle);
      b = 3*sin(angle) + 4*cos(angle);
      a = d*c - q*s;
      b = d*s + q*c;
    end M;)");
  EXPECT_NEAR(result.last("angle"), 2, 1e-6);
  EXPECT_NEAR(result.last("q"), 4, 1e-9);
}

TEST(StateSelection, FollowsASpinningBodyWithoutBeingToldItsStates) {
  // Both velocities have constant coefficients, but the rim's vanishes twice in each turn.
  const Result result = simulate(R"(
    model M
      Real c(start = 1), s(start = 0, fixed = true), rim, spin(start = 3, fixed = true), push = der(rim);
    equation
      c^2 + s^2 = 1;
      spin = c*der(s) - s*der(c);
      rim = der(s);
      der(spin) = 0;
    end M;)",
                                 {.stopTime = 3, .tolerance = 1e-9});
  EXPECT_NEAR(result.last("rim"), 3 * std::cos(9), 1e-5);
}

TEST(IndexReduction, MatchesByTheBodyOfACallAndDifferentiatesByItsAnnotation) {
  const Result result = simulate(R"(
    model M
      function place
        input Real u[2];
        output Real s;
      algorithm
        s := u[1];
        annotation(derivative(noDerivative = u) = speed, InlineAfterIndexReduction = true);
      end place;
      function speed
        input Real u[2];
        output Real v;
      algorithm
        v := u[2];
        annotation(Inline = true);
      end speed;
      Real x = place({time^2, v}), v = 2*time, force = der(x);
    end M;)");
  EXPECT_NEAR(result.last("force"), 2, 1e-12);
}

TEST(StateSelection, KeepsTheTargetOfAReinit) {
  const Result result = simulate(R"(
    model M
      Real x(start = 0, fixed = true, stateSelect = StateSelect.prefer), y, f;
    equation
      der(x) = 1 - f;
      der(y) = f;
      y = 3*x;
      when time > 0.5 then
        reinit(y, 0);
      end when;
    end M;)");
  EXPECT_NEAR(result.last("x"), 0.125, 1e-6);
}

TEST(Loops, StayAccurateAlongALongLadder) {
  // An endless ladder of equal resistors divides the voltage by the golden ratio squared at each rung.
  const Result result = simulate(R"(
    model M
      Real v[100];
    equation
      v[1] = 1 + time;
      for k in 2:99 loop
        v[k - 1] - 3*v[k] + v[k + 1] = 0;
      end for;
      v[99] = 2*v[100];
    end M;)");
  EXPECT_NEAR(result.last("v[2]"), 2 / std::pow(std::numbers::phi, 2), 1e-9);
  EXPECT_NEAR(result.last("v[99]"), 0, 1e-9);
}

TEST(Loops, NeverDivideByAVariableThatPassesZero) {
  const Result result = simulate(R"(
    model M
      Real x, y;
    equation
      cos(time)*x + sin(time)*y = 1;
      -sin(time)*x + cos(time)*y = 0;
    end M;)");
  EXPECT_NEAR(result.at("x", 0), 1, 1e-12);
  EXPECT_NEAR(result.last("y"), std::sin(1), 1e-12);
}

TEST(Loops, MixBooleansWithReals) {
  const Result result = simulate(R"(
    model M
      Real s, v, i;
      Boolean off = s < 0;
    equation
      v = if off then s else 0;
      i = if off then 0 else s;
      1 - 2*time = 4*i + v;
    end M;)");
  EXPECT_NEAR(result.at("i", 0), 0.25, 1e-12);
  EXPECT_EQ(result.last("i"), 0);
  EXPECT_NEAR(result.last("v"), -1, 1e-12);
}

TEST(Solving, UndoesFunctionsWithoutIteration) {
  const std::string text = R"(
    model M
      Real x;
    equation
      6/(1 + exp(2*x)) = 1 + time;
    end M;)";
  EXPECT_NEAR(simulate(text).last("x"), std::numbers::ln2 / 2, 1e-12);
}

TEST(Initialization, FindsAParameterFromASteadyState) {
  const Result result = simulate(R"(
    model M
      parameter Real valve(fixed = false, start = 1);
      Real level(start = 4, fixed = true);
    initial equation
      der(level) = 0;
    equation
      der(level) = 3 - valve*sqrt(level);
    end M;)");
  EXPECT_NEAR(result.last("valve"), 1.5, 1e-9);
}

TEST(Initialization, PrefersTheStateWithAStartValue) {
  const Result result = simulate(R"(
    model M
      Real a, b(start = 2);
    initial equation
      a + b = 5;
    equation
      der(a) = 0;
      der(b) = 0;
    end M;)");
  EXPECT_EQ(result.last("a"), 3);
}

TEST(Initialization, AcceptsConditionsToSpareOnlyIfTheyAgree) {
  const std::string text = R"(
    model M
      parameter Real y0 = 4;
      Real x(start = 2, fixed = true), y(start = y0, fixed = true);
    equation
      der(x) = 1;
      y = x^2;
    end M;)";
  EXPECT_NEAR(simulate(text).last("y"), 9, 1e-5);
  const Result wrong = attempt(text, {.parameters = {{"y0", "5"}}});
  EXPECT_NE(wrong.status, 0);
  EXPECT_THAT(wrong.messages, HasSubstr("too many initial conditions"));
}

TEST(Families, StayLoopsAroundTheirBoundaries) {
  // The sine is an eigenvector of the second difference.
  const std::string text = R"(
    model M
      constant Integer n = 1001;
      Real u[n], flux[n - 1];
    initial equation
      for k in 2:n - 1 loop
        u[k] = sin(3.141592653589793*(k - 1)/2);
      end for;
    equation
      u[1] = 0;
      u[n] = 0;
      for k in 1:n - 1 loop
        flux[k] = u[k] - u[k + 1];
      end for;
      for k in 2:n - 1 loop
        der(u[k]) = flux[k - 1] - flux[k];
      end for;
    end M;)";
  EXPECT_NEAR(simulate(text).last("u[502]"), std::exp(-2), 1e-5);
}

TEST(Families, AreExpandedWhenMembersNeedEachOther) {
  const Result result = simulate(R"(
    model M
      Real sum[1000];
    equation
      sum[1000] = time;
      for k in 1:999 loop
        sum[k] = sum[k + 1] + time;
      end for;
    end M;)");
  EXPECT_EQ(result.last("sum[1]"), 1000);
}

TEST(Singularity, NamesTheUnknownThatLacksAnEquation) {
  const Result result = attempt(R"(model M
      Real speed(start = 0, fixed = true);
      Real drag;
    equation
      der(speed) = -9.81 - drag;
    end M;)");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.messages,
              AllOf(HasSubstr("test.mo:3:"), HasSubstr("1 equation for 2 unknowns"), HasSubstr("'drag'")));
}

TEST(Singularity, NamesBothFaultyParts) {
  const Result result = attempt(R"(model M
      Real p, a, b;
    equation
      p = 2*time;
      p^2 = 3;
      a + b = p;
    end M;)");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.messages, AllOf(HasSubstr("test.mo:4:"), HasSubstr("2 equations compete to determine 'p'"),
                                     HasSubstr("'a' and 'b' share only 1 equation")));
}

/// The message about a model of these components, with the electrical and mechanical libraries in reach.
std::string complaint(const std::string& components, const std::string& connections) {
  const Result result =
      attempt("model M import Modelica.Electrical.Analog.*; import MB = Modelica.Mechanics.MultiBody;\n" + components +
              "\nequation " + connections + " end M;");
  EXPECT_EQ(result.status, 1);
  return result.messages;
}

TEST(Causes, ACircuitWithoutGround) {
  EXPECT_THAT(complaint("Sources.ConstantVoltage s(V = 1); Basic.Resistor r(R = 1); Basic.Capacitor c(C = 1);",
                        "connect(s.p, r.p); connect(r.n, c.p); connect(c.n, s.n);"),
              AllOf(HasSubstr("test.mo:2:"), HasSubstr("the circuit of 's', 'r' and 'c' has no ground")));
}

TEST(Causes, VoltageSourcesInParallel) {
  EXPECT_THAT(complaint("Sources.ConstantVoltage a(V = 1), b(V = 2); Basic.Ground g;",
                        "connect(a.p, b.p); connect(a.n, b.n); connect(a.n, g.p);"),
              HasSubstr("voltage sources in parallel"));
}

TEST(Causes, CurrentSourcesInSeries) {
  EXPECT_THAT(complaint("Sources.ConstantCurrent a(I = 1), b(I = 2); Basic.Ground g;",
                        "connect(a.n, b.p); connect(b.n, a.p); connect(a.p, g.p);"),
              HasSubstr("the current through 'a' and 'b' is prescribed more than once"));
}

TEST(Causes, AnUnconnectedInput) {
  EXPECT_THAT(complaint("Modelica.Blocks.Math.Gain gain(k = 2); Modelica.Blocks.Continuous.Integrator sum;",
                        "connect(gain.y, sum.u);"),
              HasSubstr("the input 'gain.u' is not connected"));
}

TEST(Causes, AJointWithNoMassBehindIt) {
  EXPECT_THAT(complaint("inner MB.World world; MB.Joints.Revolute joint; MB.Parts.FixedTranslation rod(r = {1, 0, 0});",
                        "connect(world.frame_b, joint.frame_a); connect(joint.frame_b, rod.frame_a);"),
              HasSubstr("nothing with mass or inertia is attached to 'joint' and 'rod'"));
}

TEST(Causes, AJointThatHangsFromNothing) {
  for (const std::string joint : {"Revolute", "Prismatic"}) {
    EXPECT_THAT(
        complaint("inner MB.World world; MB.Joints." + joint + " joint; MB.Parts.Body body(m = 1, r_CM = {1, 0, 0});",
                  "connect(joint.frame_b, body.frame_a);"),
        HasSubstr("nothing is connected to 'joint.frame_a'"));
  }
}

TEST(Causes, APlanarLoopOfRevoluteJoints) {
  EXPECT_THAT(complaint("inner MB.World world; MB.Joints.Revolute j[4];"
                        "MB.Parts.BodyCylinder bar[4](r = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}});",
                        "connect(j.frame_b, bar.frame_a); connect(bar[1:3].frame_b, j[2:4].frame_a);"
                        "connect(world.frame_b, j[1].frame_a); connect(bar[4].frame_b, world.frame_b);"),
              HasSubstr("RevolutePlanarLoopConstraint"));
}

TEST(Clocks, SampleHoldAndRemember) {
  const Result result = simulate(R"(
    model M
      Real total(start = 1), held = hold(total);
    equation
      total = previous(total) + sample(time, Clock(0.3));
    end M;)");
  EXPECT_NEAR(result.at("held", 0.1), 1, 1e-12);
  EXPECT_NEAR(result.last("held"), 1 + 0.3 + 0.6 + 0.9, 1e-12);
}

TEST(Clocks, AreInferredThroughConversions) {
  const Result result = simulate(R"(
    model M
      Real t = sample(time), slow = subSample(t, 3), late = shiftSample(slow, 1, 2), fast = superSample(t, 2);
      Real step = interval(late), known = slow + sample(0, Clock(3, 10));
    end M;)",
                                 {.stopTime = 0.87});
  EXPECT_NEAR(result.last("t"), 0.8, 1e-12);
  EXPECT_NEAR(result.last("slow"), 0.6, 1e-12);
  EXPECT_NEAR(result.at("late", 0.7), 0.3, 1e-12);
  EXPECT_NEAR(result.at("late", 0.8), 0.6, 1e-12);
  EXPECT_NEAR(result.last("step"), 0.3, 1e-12);
}

TEST(Clocks, TickAtEvents) {
  const Result result = simulate(R"(
    model M
      Real gap;
      Integer count(start = 0);
    equation
      when Clock(sin(20*time) < -0.5, 7) then
        count = previous(count) + 1;
        gap = interval();
      end when;
    end M;)");
  EXPECT_EQ(result.last("count"), 3);
  EXPECT_EQ(result.at("gap", 0.2), 7);
  EXPECT_NEAR(result.last("gap"), std::numbers::pi / 10, 1e-6);
}

TEST(Clocks, ChooseTheirNextInterval) {
  const Result result = simulate(R"(
    model M
      Integer n(start = 0);
      Real last;
    equation
      when Clock(n, 10) then
        n = previous(n) + 1;
        last = sample(time);
      end when;
    end M;)",
                                 {.stopTime = 0.9});
  EXPECT_NEAR(result.last("last"), 0.1 + 0.2 + 0.3, 1e-12);
}

TEST(Clocks, DiscretizeByEachSolverMethod) {
  const auto twoSteps = [](const std::string& method) {
    return simulate(R"(model M Real x(start = 1); equation der(x) = -x + sample(0, Clock(Clock(0.5), ")" + method +
                        R"(")); end M;)",
                    {.stopTime = 1.2})
        .last("x");
  };
  const double h = 0.5;
  EXPECT_NEAR(twoSteps("ExplicitEuler"), std::pow(1 - h, 2), 1e-12);
  EXPECT_NEAR(twoSteps("ImplicitEuler"), std::pow(1 + h, -2), 1e-12);
  EXPECT_NEAR(twoSteps("ImplicitTrapezoid"), std::pow((2 - h) / (2 + h), 2), 1e-12);
  EXPECT_NEAR(twoSteps("ExplicitMidPoint2"), std::pow(1 - h + (h * h / 2), 2), 1e-12);
  EXPECT_NEAR(twoSteps("ExplicitRungeKutta4"),
              std::pow(1 - h + (h * h / 2) - (h * h * h / 6) + (h * h * h * h / 24), 2), 1e-12);
}

TEST(Clocks, MustNotMixWithContinuousTime) {
  const Result result = attempt(R"(model M
      Real x = time^2;
      Real y = sample(x, Clock(0.1)) + x;
    end M;)");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.messages, AllOf(HasSubstr("test.mo:3:"), HasSubstr("hold()")));
}

}  // namespace
}  // namespace orrery::tests
