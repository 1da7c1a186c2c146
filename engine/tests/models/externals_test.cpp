#include <gtest/gtest.h>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

TEST(Externals, AHiddenGeneratorIsSeededInTheRunEvenFromAFunctionNotDeclaredImpure) {
  const Result result = simulate(R"(model M
    function seed
      input Integer state[33];
      output Integer id = 1;
    protected
      function store
        input Integer state[33];
      external "C" ModelicaRandom_setInternalState_xorshift1024star(state, size(state, 1), 1);
      end store;
    algorithm
      store(state);
    end seed;
    impure function hidden
      input Integer id;
      output Real y;
    external "C" y = ModelicaRandom_impureRandom_xorshift1024star(id);
    end hidden;
    function open
      input Integer state[33];
      output Real y;
      output Integer next[33];
    external "C" ModelicaRandom_xorshift1024star(state, next, y);
    end open;
    parameter Integer id = seed(1:33);
    Real expected = open(1:33);
    discrete Real drawn;
  equation
    when time > 0.5 then drawn = hidden(id); end when;
  end M;)");
  EXPECT_EQ(result.last("drawn"), result.last("expected"));
}

TEST(Externals, AnImpureCallWithinALoopIsMadeAtEachEvent) {
  const Result result = simulate(R"(model M
    impure function draw
      input Integer id;
      output Real y;
    external "C" y = ModelicaRandom_impureRandom_xorshift1024star(id);
    end draw;
    function seed
      input Integer state[33];
      output Integer id = 1;
    protected
      function store
        input Integer state[33];
      external "C" ModelicaRandom_setInternalState_xorshift1024star(state, size(state, 1), 1);
      end store;
    algorithm
      store(state);
    end seed;
    function small
      input Integer id;
      output Real y = 1;
    algorithm
      while y > 0.9 loop y := draw(id); end while;
    end small;
    parameter Integer id = seed(1:33);
    discrete Real drawn;
  equation
    when sample(0, 0.4) then drawn = small(id); end when;
  end M;)");
  EXPECT_NE(result.at("drawn", 0.2), result.at("drawn", 0.6));
}

}  // namespace
}  // namespace orrery::tests
