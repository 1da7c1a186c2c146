#include "runtime/integration/method_choice.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace orrery::runtime {
namespace {

/// A window whose steps each have the length 1.
Window window(const MethodChoice& choice, double radius, int restarts = 0, std::int64_t evaluationsPerStep = 2) {
  const int steps = choice.windowLength();
  return {steps, restarts, 0, evaluationsPerStep * steps, static_cast<double>(steps), radius};
}

TEST(MethodChoice, BeginsByTheSpectralRadiusAndTheSize) {
  EXPECT_EQ(MethodChoice(3, 10).formula(), Formula::Adams);
  EXPECT_EQ(MethodChoice(3, 1e7).formula(), Formula::Bdf);
  EXPECT_EQ(MethodChoice(MethodChoice::kLargeSystem, 0).formula(), Formula::Chebyshev);
}

TEST(MethodChoice, TurnsImplicitOnlyWhenStabilityHoldsTheStep) {
  MethodChoice choice(3, 10);
  choice.review(window(choice, 0.01));
  EXPECT_EQ(choice.formula(), Formula::Adams);
  choice.review(window(choice, 1));
  EXPECT_EQ(choice.formula(), Formula::Bdf);
}

TEST(MethodChoice, TriesBdfWhereAdamsStaysJustWithinItsLimit) {
  for (const std::int64_t trialCost : {1, 9}) {
    MethodChoice choice(3, 10);
    choice.review(window(choice, 0.4));
    EXPECT_EQ(choice.formula(), Formula::Bdf);
    choice.review(window(choice, 0.4, 0, trialCost));
    EXPECT_EQ(choice.formula(), trialCost == 1 ? Formula::Bdf : Formula::Adams);
  }
}

TEST(MethodChoice, TriesOneStepFormulasBetweenFrequentEventsAndKeepsTheCheaper) {
  for (const std::int64_t trialCost : {1, 9}) {
    MethodChoice choice(3, 1e7);
    choice.review(window(choice, 1e3, 5));
    EXPECT_EQ(choice.formula(), Formula::Radau);
    choice.review(window(choice, 1e3, 5, trialCost));
    EXPECT_EQ(choice.formula(), trialCost == 1 ? Formula::Radau : Formula::Bdf);
  }
}

TEST(MethodChoice, FallsBackOnEachImplicitFormulaInTurn) {
  MethodChoice choice(3, 10);
  choice.fallBack();
  EXPECT_EQ(choice.formula(), Formula::Bdf);
  choice.fallBack();
  EXPECT_EQ(choice.formula(), Formula::Radau);
}

}  // namespace
}  // namespace orrery::runtime
