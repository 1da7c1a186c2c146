#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// Tearing shoots from one end, which magnifies an error some twelve times at each node.
TEST(UntornLoops, ABoundaryValueProblemIsSolvedThoughShootingFails) {
  for (const char* nodes : {"40", "390"}) {
    const Result r = simulate(R"(
      model Fin
        parameter Integer n = 40;
        Real s(start = 1, fixed = true);
        Real x[n];
        Real exact[n] = {s*sin(i) for i in 1:n};
      equation
        der(s) = -x[20]/sin(20);
        x[1] = exact[1];
        x[n] = exact[n];
        for i in 2:n - 1 loop
          x[i - 1] + x[i + 1] - 12*x[i] - sin(x[i]) = exact[i - 1] + exact[i + 1] - 12*exact[i] - sin(exact[i]);
        end for;
      end Fin;)",
                              {.parameters = {{"n", nodes}}, .interval = 0.25, .solver = "bdf"});
    EXPECT_NEAR(r.last("x[30]"), std::exp(-1) * std::sin(30), 1e-5) << nodes;
  }
}

/// Only `h` can be the torn unknown, and from its guess of zero the logarithm has no value.
TEST(UntornLoops, TheStartValueOfAnInnerVariableSteersTheSearch) {
  const Result r = simulate(R"(
    model Gas
      Real h;
      Real T(start = 300);
      Real s;
    equation
      T = h/1000 + tanh(h/1e5) - 5000;
      s = log(T/300);
      h + tanh(h/1e5) + 1000*s*T/350 = 5349001 + 1000*log(350/300);
    end Gas;)");
  EXPECT_NEAR(r.last("T"), 350, 1e-7);
}

TEST(SparseLoops, ANonlinearRingOfAThousandUnknownsIsFollowed) {
  const Result r = simulate(R"(
    model Ring
      constant Integer n = 1000;
      Real s(start = 1, fixed = true);
      Real x[n](each start = 2);
      Real exact[n] = {s*(2 + sin(i)) for i in 1:n};
    equation
      der(s) = -x[20]/(2 + sin(20));
      for i in 1:n loop
        3*x[i]^3 - x[mod(i, n) + 1]^3 = 3*exact[i]^3 - exact[mod(i, n) + 1]^3;
      end for;
    end Ring;)",
                            {.interval = 0.25, .solver = "bdf"});
  EXPECT_NEAR(r.last("x[700]"), std::exp(-1) * (2 + std::sin(700)), 1e-5);
}

}  // namespace
}  // namespace orrery::tests
