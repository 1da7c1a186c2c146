#include "symbolic/graph.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <set>

#include "externals/externals.h"
#include "symbolic/derivative.h"
#include "symbolic/evaluate.h"
#include "symbolic/print.h"
#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

class GraphTest : public testing::Test {
 protected:
  std::string text(NodeId id) const {
    return print(g, id, [](int variable) { return std::string(1, "xyp"[variable]); });
  }
  double at(NodeId id, double xValue, double yValue) const {
    return Evaluation(g, [&](NodeId symbol) { return symbol == x ? xValue : yValue; })(id);
  }
  NodeId square(NodeId a) { return g.power(a, g.constant(2)); }

  ir::Module module;
  externals::Context context;
  Graph g{module, context};
  NodeId x = g.variable(0, Scalar::Real, Variability::Continuous);
  NodeId y = g.variable(1, Scalar::Real, Variability::Continuous);
  NodeId p = g.variable(2, Scalar::Real, Variability::Parameter);
};

TEST_F(GraphTest, EqualExpressionsShareOneNode) {
  EXPECT_EQ(g.add(x, y), g.add(y, x));
  EXPECT_EQ(g.subtract(y, x), g.negate(g.subtract(x, y)));
  EXPECT_EQ(g.multiply(g.negate(x), g.negate(y)), g.multiply(y, x));
  EXPECT_NE(g.apply(Op::Less, x, y, true), g.apply(Op::Less, x, y, false));
  EXPECT_EQ(withoutEvents(g, g.apply(Op::Less, x, y, true)), g.apply(Op::Less, x, y, false));
}

TEST_F(GraphTest, NodesWithTheSameNewestOperandStayApartAndAreFoundAgain) {
  const auto make = [&] {
    return std::array{g.add(x, p), g.add(y, p), g.multiply(x, p), g.negate(p), g.divide(p, x), g.divide(x, p)};
  };
  const auto first = make();
  const int size = g.size();
  EXPECT_EQ(make(), first);
  EXPECT_EQ(g.size(), size);
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), first.size());
}

TEST_F(GraphTest, ACopyFindsTheOldNodesAndGrowsByItself) {
  const NodeId sum = g.add(x, p);
  const NodeId product = g.multiply(y, p);
  const int size = g.size();
  Graph copy(g);
  EXPECT_EQ(copy.add(x, p), sum);
  EXPECT_EQ(copy.multiply(y, p), product);
  const NodeId inCopy = copy.divide(sum, product);
  EXPECT_EQ(g.size(), size);
  EXPECT_EQ(text(g.divide(product, sum)), "y*p/(x + p)");
  EXPECT_EQ(copy.operand(inCopy, 0), sum);
}

TEST_F(GraphTest, AWalkSeesOnlyWhatHoldsItsContents) {
  const NodeId rate = g.multiply(p, g.der(x));
  const NodeId root = g.add(rate, g.apply(Op::Sin, y));
  EXPECT_EQ(reachable(g, {&root, 1}, kDerivatives), (std::vector{g.der(x), rate, root}));
  EXPECT_FALSE(g.holds(root, kPreValues | kCalls));
  EXPECT_FALSE(g.holds(square(p), kVarying));
  Rewriter rewrite(g, kDerivatives, Rewriter::Symbols::Atomic,
                   [&](NodeId id) { return isSymbol(g.op(id)) ? Graph::kZero : NodeId(); });
  EXPECT_EQ(text(rewrite(root)), "sin(y)");
}

TEST_F(GraphTest, TablesAreApartAndStartEmpty) {
  {
    NodeTable outer(g);
    outer.set(x, 3);
    NodeTable inner(g);
    EXPECT_TRUE(inner.insert(x));
    EXPECT_TRUE(inner.insert(square(y)));
    EXPECT_EQ(outer[x], 3);
    EXPECT_FALSE(outer.contains(square(y)));
  }
  const NodeTable first(g);
  const NodeTable second(g);
  EXPECT_FALSE(first.contains(x) || second.contains(x) || second.contains(square(y)));
}

TEST_F(GraphTest, SimplifiesOnConstruction) {
  EXPECT_EQ(g.subtract(g.add(x, y), x), y);
  EXPECT_EQ(g.add(g.subtract(Graph::kOne, x), x), Graph::kOne);
  EXPECT_EQ(text(g.add(g.multiply(g.constant(2), g.multiply(x, g.constant(-3))), x)), "-5*x");
  EXPECT_EQ(g.add(square(g.apply(Op::Cos, g.negate(x))), square(g.apply(Op::Sin, x))), Graph::kOne);
  EXPECT_EQ(text(g.multiply(p, g.subtract(y, x))), "-p*(x - y)");
}

TEST_F(GraphTest, KeepsDomains) {
  EXPECT_TRUE(std::isnan(at(square(g.apply(Op::Sqrt, x)), -1, 0)));
  EXPECT_TRUE(std::isnan(at(g.divide(x, x), 0, 0)));
  EXPECT_FALSE(g.isConstant(g.divide(Graph::kOne, Graph::kZero)));
  EXPECT_EQ(at(g.ifElse(g.apply(Op::Greater, x, Graph::kZero), g.apply(Op::Log, x), y), -1, 7), 7);
}

TEST_F(GraphTest, ArithmeticMatchesNumbersUnderEverySign) {
  const std::array forms = {x,
                            g.negate(x),
                            y,
                            g.subtract(x, y),
                            g.subtract(y, x),
                            g.add(x, y),
                            g.constant(-4),
                            g.constant(3),
                            g.multiply(g.constant(-2), y)};
  for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Min, Op::Less}) {
    for (const NodeId a : forms) {
      for (const NodeId b : forms) {
        EXPECT_NEAR(at(g.apply(op, a, b), 0.7, 1.9), apply(op, at(a, 0.7, 1.9), at(b, 0.7, 1.9)), 1e-14)
            << text(a) << " with " << text(b);
      }
    }
  }
}

TEST_F(GraphTest, PartialDerivativesMatchDifferences) {
  const NodeId a = g.multiply(x, y);
  const NodeId b = g.add(x, y);
  const auto check = [&](NodeId f) {
    const double difference = (at(f, 0.4 + 1e-6, 1.3) - at(f, 0.4 - 1e-6, 1.3)) / 2e-6;
    EXPECT_NEAR(at(partial(g, f, x), 0.4, 1.3), difference, 1e-8) << text(f);
  };
  for (const Op op : {Op::Abs, Op::Sqrt, Op::Sin, Op::Cos, Op::Tan, Op::Asin, Op::Acos, Op::Atan, Op::Sinh, Op::Cosh,
                      Op::Tanh, Op::Exp, Op::Log, Op::Log10, Op::Floor}) {
    check(g.apply(op, a));
  }
  for (const Op op : {Op::Multiply, Op::Divide, Op::Power, Op::Atan2, Op::Min, Op::Max}) check(g.apply(op, a, b));
}

TEST_F(GraphTest, TimeDerivativeHoldsParametersAndPreValues) {
  EXPECT_EQ(text(g.der(g.add(g.multiply(p, x), g.multiply(g.pre(y), Graph::kTime)))), "pre(y) + p*der(x)");
}

TEST_F(GraphTest, FindsLinearForms) {
  const std::array unknowns = {x, y};
  const NodeId positive = g.apply(Op::Greater, x, Graph::kZero, true);
  const NodeId switched = g.ifElse(positive, g.divide(g.add(x, Graph::kOne), p), y);
  EXPECT_FALSE(linearForm(g, g.multiply(x, y), unknowns));
  EXPECT_FALSE(linearForm(g, switched, unknowns));
  const LinearForm form = linearForm(g, switched, unknowns, true).value_or(LinearForm{{{}, {}}, {}});
  EXPECT_EQ(text(form.coefficients[0]), "if x > 0 then 1/p else 0");
  EXPECT_EQ(text(form.coefficients[1]), "if x > 0 then 0 else 1");
  EXPECT_EQ(text(form.rest), "if x > 0 then 1/p else 0");
}

TEST_F(GraphTest, SubstitutionEntersSymbolsOnlyWhenAsked) {
  const NodeId sum = g.add(x, g.der(x));
  EXPECT_EQ(substitute(g, sum, x, y), g.add(y, g.der(x)));
  Rewriter rewrite(g, Rewriter::Symbols::Entered);
  rewrite.set(x, g.negate(y));
  EXPECT_EQ(rewrite(sum), g.negate(g.add(y, g.der(y))));
}

TEST_F(GraphTest, WalksSurviveVeryDeepGraphs) {
  NodeId chain = x;
  for (int k = 0; k < 100'000; ++k) chain = g.add(g.multiply(chain, y), Graph::kOne);
  EXPECT_NEAR(at(chain, 0, 0.5), 2, 1e-12);
  EXPECT_NEAR(at(partial(g, chain, y), 0, 0.5), 4, 1e-12);
  EXPECT_EQ(symbols(g, substitute(g, chain, x, p)), (std::vector{y, p}));
  EXPECT_LT(text(chain).size(), 5000U);
}

}  // namespace
}  // namespace orrery::symbolic
