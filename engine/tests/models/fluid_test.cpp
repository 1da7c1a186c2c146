#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(Fluids, ThePressureBetweenClosedValvesTakesItsStartValue) {
  const Result result = simulate(R"(model M
    Real opening = if time < 0.5 then 0 else 1;
    Real p(start = 1e5), inflow = opening*(4e5 - p), outflow = 2*opening*(p - 1e5);
  equation
    inflow = outflow;
  end M;)");
  EXPECT_NEAR(result.at("p", 0.2), 1e5, 1e-6);
  EXPECT_NEAR(result.last("p"), 2e5, 1e-6);
}

TEST(Fluids, ASteadyStartIsSoughtNearTheStartValueOfTheState) {
  // The density's start value, which comes with its type, lies near another root.
  const Result result = simulate(R"(model M
    type Density = Real(start = 1);
    Density d;
    Real T(start = 300), loss;
  initial equation
    der(T) = 0;
  equation
    d = 1300 - T;
    loss = (d - 990)*(d - 10)*(d - 3)/1e6;
    der(T) = loss + 1e-9*(T - 310)*d*d/1e6;
  end M;)");
  EXPECT_NEAR(result.at("T", 0), 310, 1e-6);
}

}  // namespace
}  // namespace orrery::tests
