#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(Rows, AreThinnedToFitUnlessTheIntervalIsGiven) {
  const Result result = simulate(R"(model M
      Real x[1000](each start = 1, each fixed = true);
    equation
      der(x) = -x;
      annotation(experiment(StopTime = 1, Interval = 1e-6));
    end M;)",
                                 {.stopTime = 0});
  const service::Model& model = result.run->model();
  EXPECT_DOUBLE_EQ(model.settings({}).interval, 15e-6);  // 8 GB, into half of 2^30 bytes.
  EXPECT_EQ(model.settings({.stopTime = 0.1}).interval, 1e-6);
  EXPECT_EQ(model.settings({.interval = 1e-6}).interval, 1e-6);
}

}  // namespace
}  // namespace orrery::tests
