#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "service/linear/analysis.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using service::linear::Analysis;

Analysis analysisOf(const std::string& text, const service::linear::Question& question) {
  const Result compiled = attempt(text, {.stopTime = 0});
  Diagnostics diagnostics;
  const auto analysis = service::linear::analyse(*compiled.sources, {}, question, diagnostics);
  if (!analysis) throw Error(diagnostics.all().back());
  return *analysis;
}

TEST(LinearAnalysis, ASecondOrderSystemHasItsTextbookStep) {
  const Analysis analysis = analysisOf(R"(model M
      input Real u;
      Real x(start = 0, fixed = true), v(start = 0, fixed = true), unseen(start = 0, fixed = true);
    equation
      der(x) = v;
      der(v) = 12*u - 4*x - 1.2*v;
      der(unseen) = x;
    end M;)",
                                       {{"u"}, {"x"}});
  EXPECT_THAT(analysis.states, testing::ElementsAre("x", "v", "unseen"));
  EXPECT_THAT(analysis.system.a,
              testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 1.0, 0.0, -4.0, -1.2, 0.0, 1.0, 0.0, 0.0}));
  ASSERT_EQ(analysis.transfer.poles.size(), 2);
  EXPECT_NEAR(analysis.transfer.poles[0].imag(), 2 * std::sqrt(0.91), 1e-9);
  EXPECT_TRUE(analysis.transfer.zeros.empty());
  const auto settling = analysis.step.settling.value_or(service::linear::StepResponse::Settling());
  EXPECT_NEAR(settling.finalValue, 3, 1e-9);
  EXPECT_NEAR(settling.overshoot, std::exp(-std::numbers::pi * 0.3 / std::sqrt(0.91)), 1e-4);
  EXPECT_NEAR(respond(analysis.transfer, 2).phase, -std::numbers::pi / 2, 1e-9);
  EXPECT_NEAR(respond(analysis.transfer, 2).gain, 5, 1e-8);
}

TEST(LinearAnalysis, ASlowPoleSurvivesBesideAFastOne) {
  const Analysis analysis = analysisOf(
      "model M input Real u; Real x, y; equation der(x) = u - 1e-6*x; der(y) = 1e9*(x - y); end M;", {{"u"}, {"y"}});
  EXPECT_NEAR(respond(analysis.transfer, 1e-6).gain, 1e6 / std::numbers::sqrt2, 1);
}

TEST(LinearAnalysis, AnEllipticLadderHasItsTransmissionZeros) {
  const Analysis analysis = analysisOf(R"(model M
      parameter Real u = 1, l1 = 1.304, l2 = 0.8586, c1 = 1.072, c3 = 1.682, c5 = 0.7262;
      parameter Real c2 = 1/(1.704992^2*l1), c4 = 1/(1.179945^2*l2);
      Real v[3](each start = 0, each fixed = true), i[2](each start = 0, each fixed = true);
    equation
      c1*der(v[1]) + c2*der(v[1] - v[2]) = u - v[1] - i[1];
      c3*der(v[2]) + c2*der(v[2] - v[1]) + c4*der(v[2] - v[3]) = i[1] - i[2];
      c5*der(v[3]) + c4*der(v[3] - v[2]) = i[2] - v[3];
      l1*der(i[1]) = v[1] - v[2];
      l2*der(i[2]) = v[2] - v[3];
    end M;)",
                                       {{"u"}, {"v[3]"}});
  EXPECT_EQ(analysis.transfer.poles.size(), 5);
  ASSERT_EQ(analysis.transfer.zeros.size(), 4);
  EXPECT_NEAR(analysis.transfer.zeros[0].imag(), 1.179945, 1e-7);
  EXPECT_NEAR(analysis.transfer.zeros[2].imag(), 1.704992, 1e-7);
  EXPECT_NEAR(respond(analysis.transfer, 0).gain, 0.5, 1e-8);
}

TEST(LinearAnalysis, RoundingMakesNoUnstablePoleOfADoubleIntegrator) {
  using service::linear::eigenvalues;
  EXPECT_THAT(eigenvalues({3e-11, 1, 0, 0, -3e-11, 0, 0, 0, -1000}), testing::ElementsAre(0.0, 0.0, -1000.0));
  EXPECT_THAT(eigenvalues({3e-11, 0, 0, -1000}), testing::ElementsAre(3e-11, -1000.0)) << "a slow pole stays";
}

TEST(LinearAnalysis, TheOperatingPointIsATimeOrASteadyState) {
  const char* const tank = R"(model M
      parameter Real inflow = 3;
      Real level(start = 1, fixed = true), clock = time;
    equation
      der(level) = inflow - (if time < 2 then 3 else 1)*sqrt(level);
    end M;)";
  EXPECT_NEAR(analysisOf(tank, {}).poles.at(0).real(), -1.5, 1e-8);
  EXPECT_NEAR(analysisOf(tank, {.time = 2}).poles.at(0).real(), -0.5, 1e-6);
  const Analysis steady = analysisOf(tank, {.from = {"inflow"}, .to = {"level"}, .time = 2, .steady = true});
  EXPECT_NEAR(steady.system.point.at(0), 9, 1e-9);
  EXPECT_NEAR(respond(steady.transfer, 0).gain, 6, 1e-7);
  EXPECT_THROW(analysisOf(tank, {{"clock"}, {"level"}}), Error);
}

TEST(LinearAnalysis, ALoopOpensAtEitherEndOfAConnection) {
  // 2/(s (s + 1) (s + 2)) turns half a circle at sqrt(2) rad/s, where its gain is a third.
  const char* const servo = R"(model M
      Modelica.Blocks.Sources.Step step;
      Modelica.Blocks.Math.Feedback error;
      Modelica.Blocks.Continuous.TransferFunction plant(b = {2}, a = {1, 3, 2, 0});
    equation
      connect(step.y, error.u1);
      connect(error.y, plant.u);
      connect(plant.y, error.u2);
    end M;)";
  for (const char* signal : {"plant.u", "plant.y", "error.y"}) {
    const service::linear::Margins margins = analysisOf(servo, {.loop = signal}).margins;
    const auto phaseCrossover = margins.phaseCrossover.value_or(service::linear::FrequencyPoint());
    EXPECT_NEAR(phaseCrossover.frequency, std::numbers::sqrt2, 1e-7) << signal;
    EXPECT_NEAR(phaseCrossover.gain, 1.0 / 3, 1e-7) << signal;
    const double w = margins.gainCrossover.value_or(service::linear::FrequencyPoint()).frequency;
    EXPECT_NEAR(w * std::hypot(w, 1) * std::hypot(w, 2), 2, 1e-7) << signal;
  }
}

TEST(LinearAnalysis, SlopesAreExactAtAnyScaleAndThroughALoop) {
  // At x = 1e-9, y + y^3 = 2e9 x has the root 1, where dy/dx is 2e9/4.
  const Analysis analysis = analysisOf(R"(model M
      Real x(start = 1e-9, fixed = true), y(start = 0.5);
    equation
      y + y^3 = 2e9*x;
      der(x) = -1e-9*(y + log(x));
    end M;)",
                                       {});
  EXPECT_THAT(analysis.system.a, testing::ElementsAre(testing::DoubleNear(-1.5, 1e-11)));
}

TEST(LinearAnalysis, AnInfiniteSlopeIsRefused) {
  EXPECT_THROW(analysisOf("model M Real h(start = 0, fixed = true); equation der(h) = 1 - sqrt(h); end M;", {}), Error);
}

}  // namespace
}  // namespace orrery::tests
