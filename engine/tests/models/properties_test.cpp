// What must hold for any model, tried on random ones. Executor.WebAssemblyAgreesWithTheInterpreterOnRandomCode is
// another such test.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

constexpr unsigned kSeeds = 12;

/// Smooth and defined for all operands, and full of the places where a printer needs parentheses.
constexpr auto kForms = std::to_array<const char*>({"({0} + {1})",
                                                    "({0} - {1})",
                                                    "({0}*{1})",
                                                    "(-{0})",
                                                    "({0}/(2 + sin({1})))",
                                                    "({0}/(3*(2 + cos({1}))))",
                                                    "((-{0})^2)",
                                                    "(-{0}^2)",
                                                    "((2 + sin({0}))^(-1.5))",
                                                    "((2 + cos({0}))^sin({1}))",
                                                    "(2^(sin({0})^3))",
                                                    "exp(cos({0}))",
                                                    "log(1 + {0}^2)",
                                                    "sqrt(1 + {0}^2)",
                                                    "tanh({0})",
                                                    "atan2({0}, 2 + sin({1}))",
                                                    "asin(0.5*sin({0}))",
                                                    "tan(sin({0}))",
                                                    "(if not (p > 1 or p < 0) and p > 0.1 then {0} else {1})",
                                                    "({{{0}, 1}}*{{0.5, {1}}})"});

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  std::string expression(int depth, const std::vector<std::string>& leaves) {
    if (depth == 0) return leaves[below(leaves.size())];
    const std::string first = expression(depth - 1, leaves);
    const std::string second = expression(static_cast<int>(below(depth)), leaves);
    return fmt::format(fmt::runtime(kForms.at(below(kForms.size()))), first, second);
  }

  std::string shuffled(std::vector<std::string> lines) {
    std::string text;
    for (; !lines.empty(); lines.pop_back()) {
      std::swap(lines[below(lines.size())], lines.back());
      text += lines.back() + '\n';
    }
    return text;
  }

 private:
  std::mt19937 random_;
};

TEST(Properties, APrintedModelReadsBackTheSame) {
  constexpr int kVariables = 10;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    Generator generator(seed);
    std::string text = "model M parameter Real p = 0.7;\n";
    for (int k = 0; k < kVariables; ++k) {
      text += fmt::format("Real y{} = {};\n", k, generator.expression(4, {"time", "p", "0.1", "(-3e-1)", "2"}));
    }
    text += "end M;";
    const std::string printed = dump(text, service::Stage::Flat);
    EXPECT_EQ(dump(printed, service::Stage::Flat), printed);
    const Result before = simulate(text, {.interval = 1});
    const Result after = simulate(printed, {.interval = 1});
    for (int k = 0; k < kVariables; ++k) {
      const std::string name = fmt::format("y{}", k);
      EXPECT_NEAR(after.last(name), before.last(name), 1e-13 * (1 + std::abs(before.last(name)))) << name << text;
    }
  }
}

TEST(Properties, DerivativesMatchDifferences) {
  for (unsigned seed = 0; seed < 3 * kSeeds; ++seed) {
    const std::string body = Generator(seed).expression(4, {"u", "u", "p", "0.3"});
    // The one is differentiated as an expression, and the other as an algorithm.
    const std::string text = fmt::format(R"(model M
        function f input Real u, p; output Real y; algorithm y := {0}; annotation(Inline = false); end f;
        parameter Real p = 0.7;
        Real u = time, direct = {0}, called = f(u, p);
        Real directRate = der(direct), calledRate = der(called);
        Real difference = (f(u + 1e-6, p) - f(u - 1e-6, p))/2e-6;
      end M;)",
                                         body);
    const Result r = simulate(text, {.interval = 0.5});
    for (const double time : {0.5, 1.0}) {
      const double expected = r.at("difference", time);
      EXPECT_NEAR(r.at("directRate", time), expected, 1e-7 * (1 + std::abs(expected))) << body;
      EXPECT_NEAR(r.at("calledRate", time), expected, 1e-7 * (1 + std::abs(expected))) << body;
    }
  }
}

TEST(Properties, TheOrderOfEquationsChangesNoResult) {
  const std::vector<std::string> names = {"x1", "x2", "x3", "y1", "y2", "y3", "z", "held"};
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    Generator generator(seed);
    // An alias, a constraint between states, an event, and a loop that is a contraction and so has one solution.
    std::vector<std::string> equations = {"z = -y1;", "x3 = 2*x1 + sin(time);", "der(x3) = y3 + reaction;",
                                          "when time > 0.4 then held = pre(x2); end when;"};
    std::vector<std::string> declarations = {"Real x1(start = 0.5, fixed = true);", "Real x2(start = 1, fixed = true);",
                                             "Real x3, reaction;", "Real z;", "Real held(start = 0, fixed = true);"};
    for (int k = 1; k <= 3; ++k) {
      const std::string drive = generator.expression(2, {"x1", "x2", "x3", "held", "time"});
      equations.push_back(fmt::format("y{} + 0.3*sin(y{}) = tanh({});", k, 1 + generator.below(3), drive));
      declarations.push_back(fmt::format("Real y{};", k));
    }
    equations.push_back(fmt::format("der(x1) = sin({}) - reaction;", generator.expression(2, names)));
    equations.push_back(fmt::format("der(x2) + x2 = sin({});", generator.expression(2, names)));
    const auto run = [&] {
      const std::string declared = generator.shuffled(declarations);
      return simulate(
          "model M parameter Real p = 0.7;\n" + declared + "equation\n" + generator.shuffled(equations) + "end M;",
          {.interval = 0.5, .tolerance = 1e-10});
    };
    const Result first = run();
    const Result second = run();
    for (const std::string& name : names) EXPECT_NEAR(second.last(name), first.last(name), 1e-7) << name << seed;
  }
}

}  // namespace
}  // namespace orrery::tests
