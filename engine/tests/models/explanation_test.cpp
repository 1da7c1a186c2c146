#include "service/explain/explanation.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "symbolic/latex.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using service::ShownBlock;
using service::ShownEquation;

/// The result keeps the texts that an explanation points into.
struct Explained {
  explicit Explained(const std::string& text)
      : result(simulate(text, {.stopTime = 0})), shown(service::explain(result.run->model().compilation())) {}

  Result result;
  service::Explanation shown;
};

constexpr const char* kGearedDrive = R"(model M
    import Modelica.Mechanics.Rotational.*;
    Sources.ConstantTorque drive(tau_constant = 1);
    Components.Inertia motor(J = 0.0025), load(J = 100, phi(fixed = true));
    Components.IdealGear gear(ratio = 105);
  equation
    connect(drive.flange, motor.flange_a);
    connect(motor.flange_b, gear.flange_a);
    connect(gear.flange_b, load.flange_a);
  end M;)";

TEST(Explanation, ShowsAGearDifferentiatedTwiceAndItsLinearSystem) {
  const Explained drive(kGearedDrive);
  const service::Explanation& shown = drive.shown;
  EXPECT_EQ(shown.counts.components, 4);
  EXPECT_EQ(shown.counts.equations, shown.counts.unknowns);
  EXPECT_EQ(shown.counts.states, 2);
  const auto gear =
      std::ranges::find(shown.differentiations, "gear", [](auto& each) { return each.equation.component; });
  ASSERT_NE(gear, shown.differentiations.end());
  EXPECT_EQ(gear->derivatives.size(), 2);
  // The drive's angle stands for its alias, the motor's.
  EXPECT_THAT(gear->constrained, testing::UnorderedElementsAre("drive.phi", "load.phi"));

  ASSERT_EQ(std::ranges::count(shown.sequence, ShownBlock::Kind::Linear, &ShownBlock::kind), 1);
  const ShownBlock& loop = *std::ranges::find(shown.sequence, ShownBlock::Kind::Linear, &ShownBlock::kind);
  EXPECT_THAT(loop.unknowns,
              testing::UnorderedElementsAre("der(motor.w)", "load.a", "motor.flange_b.tau", "load.flange_a.tau"));
  EXPECT_EQ(loop.torn, 1);
  ASSERT_EQ(shown.assumed.size(), 1);
  EXPECT_THAT(shown.assumed.front().text, testing::EndsWith(".w = 0"));
  EXPECT_THAT(service::toText(shown), testing::HasSubstr("// connect, test.mo:8"));
}

TEST(Explanation, HasABlockLowerTriangularIncidence) {
  const Explained drive(kGearedDrive);
  int row = 0;
  for (const ShownBlock& block : drive.shown.sequence) {
    const int end = row + static_cast<int>(block.unknowns.size());
    for (; row < end; ++row) EXPECT_THAT(drive.shown.incidence.rows.at(row), testing::Each(testing::Lt(end)));
  }
  EXPECT_EQ(row, drive.shown.incidence.writtenRows.size());
}

TEST(Explanation, SetsTheUnknownInBold) {
  const Explained model("model M Real omega, x = time; equation x = omega/exp(x); end M;");
  EXPECT_EQ(model.shown.sequence.back().equations.front().latex, R"(x = \frac{\pmb{\omega} }{ e^{x}})");
}

TEST(Explanation, WritesALargeLoopOnce) {
  const Explained model(R"(model M
      Real u[1000](each fixed = true);
    equation
      der(u[1]) = 1;
      for k in 2:1000 loop
        der(u[k]) = u[k - 1];
      end for;
    end M;)");
  EXPECT_THAT(model.shown.states, testing::ElementsAre("u"));
  EXPECT_EQ(model.shown.equations.back().text, "der(u[i+1]) = u[i] for i in 1:999");
  EXPECT_EQ(model.shown.sequence.back().steps.front().text, "der(u[i+1]) := u[i] for i in 1:999");
}

TEST(Explanation, SetsNamesOfOtherAlphabets) {
  EXPECT_EQ(symbolic::latexName("der(φ1)"), R"(\dot{\varphi}_{1})");
  EXPECT_EQ(symbolic::latexName("Δx_ω"), R"(\mathrm{\Delta x}_{\omega})");
  EXPECT_EQ(symbolic::latexName("ж"), R"(\mathrm{\text{ж}})");
}

TEST(Explanation, KeepsNamesFromActingAsLatex) {
  EXPECT_EQ(symbolic::latexName("der(der(arm.phi_rel[2]))"), R"(\text{arm.}\ddot{\varphi}_{\mathrm{rel},2})");
  EXPECT_EQ(symbolic::latexName(R"('a}\b%')"), R"(\text{'a\}\textbackslash{}b\%'})");
}

}  // namespace
}  // namespace orrery::tests
