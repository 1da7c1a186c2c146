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

TEST(Fluids, APortBetweenVolumesHasTheUpstreamValueAtZeroFlowToo) {
  const Result r = simulate(R"(model M
    Real m = if time < 0.3 then 1 elseif time < 0.6 then 0 else -1, back = -m, a = 100 + time, b = 200 + time;
    Real H, other = -H, port, middle;
  equation
    H = semiLinear(m, a, port); H = semiLinear(m, port, middle); other = semiLinear(back, b, middle);
  end M;)");
  for (const char* name : {"port", "middle"}) {
    EXPECT_NEAR(r.at(name, 0.2), 100.2, 1e-9);
    EXPECT_NEAR(r.at(name, 0.4), 100.4, 1e-9);
    EXPECT_NEAR(r.last(name), 201, 1e-9);
  }
  EXPECT_NEAR(r.last("H"), -201, 1e-9);
}

TEST(Fluids, AnOpenPortHasTheValueInside) {
  const Result r =
      simulate("model M Real m = 0, H = 0, port, inside = 5 + time; equation H = semiLinear(m, port, inside); end M;");
  EXPECT_EQ(r.last("port"), 6);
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
