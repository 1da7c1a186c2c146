#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "structure/graph/basis.h"
#include "structure/graph/components.h"
#include "structure/graph/matching.h"
#include "structure/graph/tearing.h"
#include "structure/sorted_system.h"

namespace orrery::structure {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Incidence pattern(int columns, const std::vector<std::vector<int>>& rows) {
  Incidence incidence(columns);
  for (const std::vector<int>& row : rows) incidence.addRow(row);
  return incidence;
}

TEST(Matching, FollowsAPathThroughAMillionRows) {
  constexpr int kSize = 1'000'000;
  Incidence incidence(kSize);
  for (int row = 0; row + 1 < kSize; ++row) incidence.addRow(std::vector{row, row + 1});
  incidence.addRow(std::vector{0});
  Matching matching(incidence);
  EXPECT_THAT(matching.matchAll(), IsEmpty());
  EXPECT_EQ(matching.columnOf(0), 1);
  EXPECT_EQ(matching.columnOf(kSize - 2), kSize - 1);
  const Incidence components = strongComponents(incidence, matching.rowsByColumn());
  ASSERT_EQ(components.rowCount(), kSize);
  EXPECT_THAT(components[0], ElementsAre(kSize - 1));
}

TEST(Matching, GivesEarlierRowsPrecedence) {
  const Incidence incidence = pattern(3, {{0, 1}, {0}, {1}, {2}});
  EXPECT_THAT(Matching(incidence).matchInOrder(0, 4), ElementsAre(2));
}

TEST(Matching, SplitsASingularSystemIntoItsFaultyParts) {
  const Incidence incidence = pattern(4, {{0}, {0}, {0, 1}, {1, 2, 3}});
  Matching matching(incidence);
  matching.matchAll();
  EXPECT_THAT(overdetermined(incidence, matching).rows, ElementsAre(0, 1));
  EXPECT_THAT(overdetermined(incidence, matching).columns, ElementsAre(0));
  EXPECT_THAT(underdetermined(incidence, matching).rows, ElementsAre(3));
  EXPECT_THAT(underdetermined(incidence, matching).columns, ElementsAre(2, 3));
}

TEST(StrongComponents, ComeAfterWhatTheyNeed) {
  const Incidence components = strongComponents(pattern(4, {{0, 2}, {1, 2, 3}, {2, 1}, {3}}), std::vector{0, 1, 2, 3});
  ASSERT_EQ(components.rowCount(), 3);
  EXPECT_THAT(components[0], ElementsAre(3));
  EXPECT_THAT(components[1], ElementsAre(1, 2));
  EXPECT_THAT(components[2], ElementsAre(0));
}

TEST(Tearing, CutsARingOnceAtItsHeaviestColumn) {
  const Incidence ring = pattern(4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}});
  const Tearing tearing = tear(ring, ring, std::vector{1, 1, 2, 1});
  EXPECT_THAT(tearing.torn, ElementsAre(2));
  EXPECT_EQ(tearing.steps.size(), 3);
  EXPECT_EQ(tearing.residuals.size(), 1);
}

TEST(Tearing, UsesOnlySolvableEntries) {
  const Tearing tearing = tear(pattern(2, {{0, 1}, {0, 1}}), pattern(2, {{}, {0}}), std::vector{9, 1});
  EXPECT_THAT(tearing.torn, ElementsAre(1));
  EXPECT_THAT(tearing.residuals, ElementsAre(0));
}

TEST(Tearing, SparselyKeepsTheNodesOfAGridAndAssignsItsBranches) {
  // A ring of rings: each node's row sums four branches, and each branch's row has its two nodes.
  constexpr int kSide = 20;
  constexpr int kNodes = kSide * kSide;
  const auto node = [](int row, int column) { return (row + kSide) % kSide * kSide + (column + kSide) % kSide; };
  std::vector<std::vector<int>> rows(3 * kNodes);
  std::vector<std::vector<int>> solvable(3 * kNodes);
  for (int k = 0; k < kNodes; ++k) {
    const int r = k / kSide;
    const int c = k % kSide;
    solvable[k] = rows[k] = {kNodes + k, kNodes + node(r, c - 1), 2 * kNodes + k, 2 * kNodes + node(r - 1, c)};
    rows[kNodes + k] = {kNodes + k, k, node(r, c + 1)};
    rows[2 * kNodes + k] = {2 * kNodes + k, k, node(r + 1, c)};
    for (const int branch : {kNodes + k, 2 * kNodes + k}) solvable[branch] = {branch};
  }
  const std::vector weights(3 * kNodes, 1);
  EXPECT_FALSE(tearWithin(pattern(3 * kNodes, rows), pattern(3 * kNodes, solvable), weights, 40));
  const Tearing tearing = tearSparsely(pattern(3 * kNodes, rows), pattern(3 * kNodes, solvable), weights);
  EXPECT_THAT(tearing.torn, testing::AllOf(testing::SizeIs(kNodes), testing::Each(testing::Lt(kNodes))));
  EXPECT_THAT(tearing.residuals, testing::AllOf(testing::SizeIs(kNodes), testing::Each(testing::Lt(kNodes))));
}

TEST(Basis, TakesLowRanksUnlessTheyAreDependent) {
  const Basis basis = chooseBasis({{{0, 1, true}, {1, 2, true}}, {{0, 2, true}, {1, 4, true}, {2, 1, true}}},
                                  std::vector<Reluctance>{{0}, {1}, {2}});
  EXPECT_THAT(basis.chosen, ElementsAre(true, false, true));
  EXPECT_THAT(basis.contested, ElementsAre(false, false, false));
}

TEST(Basis, ContestsAChoiceOnlyWhereNoPivotIsConstant) {
  const std::vector<Reluctance> equal(2);
  EXPECT_THAT(chooseBasis({{{0, 1, false}, {1, 2, false}}}, equal).contested, ElementsAre(true, true));
  const Basis basis = chooseBasis({{{0, 1, true}, {1, 2, false}}}, equal);
  EXPECT_THAT(basis.chosen, ElementsAre(true, false));
  EXPECT_THAT(basis.contested, ElementsAre(false, false));
}

TEST(StateSet, SwitchesOnlyForAClearGain) {
  // On the circle x^2 + y^2 = 1, the state is the coordinate nearer to zero.
  const vm::ConstraintPattern set = {1, 2, 0, {{0, 0}, {0, 1}}};
  std::vector<int> choice;
  EXPECT_TRUE(chooseStates(set, std::vector{0.0, 1.0}, choice));
  EXPECT_THAT(choice, ElementsAre(0));
  EXPECT_FALSE(chooseStates(set, std::vector{0.8, 0.6}, choice));
  EXPECT_TRUE(chooseStates(set, std::vector{0.96, 0.28}, choice));
  EXPECT_THAT(choice, ElementsAre(1));
}

}  // namespace
}  // namespace orrery::structure
