#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>

#include "base/arena.h"
#include "base/handle.h"
#include "base/hash_map.h"

namespace orrery {
namespace {

using testing::ElementsAre;

TEST(Arena, DestroysItsObjectsWithItself) {
  const auto shared = std::make_shared<int>();
  {
    Arena arena;
    for (int k = 0; k < 10'000; ++k) arena.add<std::shared_ptr<int>>(shared);
    EXPECT_EQ(shared.use_count(), 10'001);
  }
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(Arena, LeavesAListAsItWasWhenItIsLengthened) {
  Arena arena;
  const std::span<const int> stem = arena.padded({}, 2, 1);
  const std::span<const int> first = arena.appended(stem, 2);
  const std::span<const int> second = arena.appended(stem, 3);
  EXPECT_THAT(stem, ElementsAre(1, 1));
  EXPECT_THAT(first, ElementsAre(1, 1, 2));
  EXPECT_THAT(second, ElementsAre(1, 1, 3));
  EXPECT_THAT(arena.joined(second, first), ElementsAre(1, 1, 3, 1, 1, 2));
}

TEST(Arena, SeldomMovesAListThatGrows) {
  Arena arena;
  arena.add<char>();
  std::span<const double> list;
  int moves = 0;
  for (int k = 0; k < 100'000; ++k) {
    const double* before = list.data();
    list = arena.appended(list, 1.0 * k);
    moves += list.data() != before ? 1 : 0;
  }
  EXPECT_LT(moves, 20);
  for (int k = 0; k < 100'000; ++k) ASSERT_EQ(list[k], k);
}

TEST(HashMap, StartsSmallValuesAtTheirDefaultsAndKeepsThemAsItGrows) {
  using Id = Handle<struct TestTag>;
  HashMap<Id, Id> map;
  EXPECT_FALSE(map[Id()]);
  for (int k = 0; k < 1000; ++k) map[Id(k)] = Id(2 * k);
  const HashMap<Id, Id> copy = map;
  map.clear();
  EXPECT_EQ(map.find(Id(1)), nullptr);
  EXPECT_EQ(copy.size(), 1001U);
  for (int k = 0; k < 1000; ++k) ASSERT_EQ(copy.at(Id(k)).index, 2 * k);
}

}  // namespace
}  // namespace orrery
