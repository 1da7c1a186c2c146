// An ideal model is the limit of slightly real ones, on random models. --gtest_random_seed=N starts at another seed.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// A model that lacks only the definitions of its ideal or real parts.
struct Family {
  std::string declarations;
  std::string equations;
  std::vector<std::string> curves;

  std::string text(const std::string& definitions) const {
    return fmt::format("model M {}\n{}\nequation\n{}\nend M;", definitions, declarations, equations);
  }
};

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}
  int below(int count) { return static_cast<int>(random_() % count); }
  double between(double low, double high) { return low + (high - low) * below(1000) / 1000; }

 private:
  std::mt19937 random_;
};

template <class Draw>
void expectLimits(const Draw& draw, const std::string& ideal, const std::string& real, double allowed) {
  constexpr unsigned kCount = 6;
  constexpr double kStop = 6;
  const auto first = static_cast<unsigned>(GTEST_FLAG_GET(random_seed));
  for (unsigned seed = first; seed < first + kCount; ++seed) {
    Dice dice(seed);
    const Family family = draw(dice);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, family.text(ideal)));
    Options options{.stopTime = kStop, .interval = kStop / 20, .tolerance = 1e-7, .quick = true};
    const Result limit = attempt(family.text(ideal), options);
    ASSERT_EQ(limit.status, 0) << limit.messages;
    options.tolerance = 1e-10;  // A stiff contact gives by hardly more, so one pass may not resolve it.
    options.quick = false;
    const Result near = simulate(family.text(real), options);
    double error = 0;
    for (const std::string& name : family.curves) {
      const auto [low, high] = std::ranges::minmax(near.column(name));
      for (const int row : {3, 7, 11, 16, 20}) {
        const double time = row * kStop / 20;
        error = std::max(error, std::abs(limit.at(name, time) - near.at(name, time)) / std::max(high - low, 0.1));
      }
    }
    EXPECT_LT(error, allowed);
  }
}

/// A source behind a resistor, and parts between random nodes. Each node has some path to the ground.
Family switchedNetwork(Dice& dice) {
  Family family;
  std::vector<std::string> nodes = {"ground.p", "feed.n"};
  family.declarations =
      "Basic.Ground ground; Sources.SineVoltage u(V = 5, f = 0.4, offset = 1); Basic.Resistor feed(R = 0.5);";
  family.equations = "connect(u.n, ground.p); connect(u.p, feed.p);";
  for (int k = 0; k < 8; ++k) {
    const std::string name = fmt::format("p{}", k);
    const double size = dice.between(0.3, 2);
    const int kind = k < 2 ? k : dice.below(6);
    if (kind == 0)
      family.declarations += fmt::format("Basic.Capacitor {}(C = {}, v(start = 0, fixed = true));", name, size);
    if (kind == 1)
      family.declarations += fmt::format("Basic.Inductor {}(L = {}, i(start = 0, fixed = true));", name, size);
    if (kind < 2) family.curves.push_back(name + (kind == 0 ? ".v" : ".i"));
    if (kind == 2) family.declarations += fmt::format("Basic.Resistor {}(R = {});", name, size);
    if (kind == 3) family.declarations += fmt::format("Ideal.IdealDiode {}(Ron = r, Goff = r);", name);
    if (kind > 3) {
      family.declarations +=
          fmt::format("Ideal.IdealClosingSwitch {}(Ron = r, Goff = r, control = sin({}*time + {}) > 0);", name,
                      2 * size, dice.between(0.1, 6));
    }
    const int count = static_cast<int>(nodes.size());
    const int from = dice.below(count);
    family.equations += fmt::format("connect({}.p, {});", name, nodes[from]);
    if (k < 2) {
      nodes.push_back(name + ".n");
    } else {
      family.equations += fmt::format("connect({}.n, {});", name, nodes[(from + 1 + dice.below(count - 1)) % count]);
    }
  }
  return family;
}

/// Masses on springs, which rub on the ground and on each other.
Family frictionChain(Dice& dice) {
  Family family;
  const int count = 2 + dice.below(3);
  for (int k = 0; k < count; ++k) {
    family.declarations += fmt::format("Real x{0}(start = {1}, fixed = true), v{0}(start = {2}, fixed = true), f{0};",
                                       k, dice.between(-1, 1), dice.below(2) * dice.between(-1, 1));
    const std::string left = k > 0 ? std::to_string(k - 1) : "";
    family.equations += k == 0 ? fmt::format("f0 = 2*sin({}*time) - x0;", dice.between(0.5, 3))
                               : fmt::format("f{0} = x{1} - x{0} + {2}*way(v{1} - v{0});", k, left,
                                             dice.below(2) * dice.between(0.2, 1));
    family.equations +=
        fmt::format("der(x{0}) = v{0}; {1}*der(v{0}) = f{0} - {2} - {3}*way(v{0});", k, dice.between(0.5, 2),
                    k + 1 < count ? fmt::format("f{}", k + 1) : "0", dice.between(0.1, 1));
    family.curves.push_back(fmt::format("x{}", k));
  }
  return family;
}

/// Flywheels that are driven, and joined from time to time.
Family clutchTrain(Dice& dice) {
  Family family;
  const int count = 2 + dice.below(3);
  for (int k = 0; k < count; ++k) {
    family.declarations += fmt::format(
        "Real w{0}(start = {1}, fixed = true); Clutch c{0}(slip = w{0} - {2}*w{3}, on = time > 0.1 and sin({4}*time + "
        "{5}) > 0.2);",
        k, dice.between(-3, 3), k + 1 < count ? 2 : 1, (k + 1) % count, dice.between(1, 4), dice.between(0, 6));
    family.equations += fmt::format("{1}*der(w{0}) = sin({2}*time) - c{0}.torque + {3}*c{4}.torque;", k,
                                    dice.between(0.5, 2), dice.between(0.5, 3), k > 0 ? 2 : 1, (k + count - 1) % count);
    family.curves.push_back(fmt::format("w{}", k));
  }
  return family;
}

/// A mass that a varying force presses on a moving stop, and pulls off it.
Family pressedMass(Dice& dice) {
  return {fmt::format("Real x(start = {}, fixed = true), v(start = 0, fixed = true), stop = {}*sin({}*time), push = "
                      "{}*sin({}*time) - 5;",
                      dice.between(0.1, 0.5), dice.between(0, 0.3), dice.between(1, 3), dice.between(3, 8),
                      dice.between(1, 3)),
          "der(x) = v; der(v) = push + contact(x - stop, v - der(stop));"
          "when ideal and x < stop then reinit(v, v - 1.3*(v - der(stop))); end when;",
          {"x"}};
}

TEST(IdealLimits, OfSwitchedNetworks) {
  const std::string common = "import Modelica.Electrical.Analog.*; parameter Real r = ";
  expectLimits(switchedNetwork, common + "0;", common + "1e-5;", 5e-3);
}

TEST(IdealLimits, OfFrictionChains) {
  const auto law = [](const char* formula) {
    return fmt::format("function way input Real v; output Real y; algorithm y := {}; end way;", formula);
  };
  expectLimits(frictionChain, law("sign(v)"), law("tanh(1e5*v)"), 2e-3);
}

TEST(IdealLimits, OfClutches) {
  const auto clutch = [](const char* engaged) {
    return fmt::format(
        "model Clutch input Real slip; input Boolean on; Real torque; equation "
        "if on then slip = {}; else torque = 0; end if; end Clutch;",
        engaged);
  };
  expectLimits(clutchTrain, clutch("0"), clutch("1e-6*torque"), 1e-3);
}

TEST(IdealLimits, OfStiffContacts) {
  // A damping ratio of 0.35786 gives back 0.3 of the speed.
  const auto contact = [](const char* force, bool ideal) {
    return fmt::format(
        "function contact input Real gap, speed; output Real f; algorithm f := {}; "
        "annotation(GenerateEvents = true); end contact; constant Boolean ideal = {};",
        force, ideal);
  };
  expectLimits(pressedMass, contact("0", true), contact("if gap < 0 then -1e10*gap - 2e5*0.35786*speed else 0", false),
               2e-3);
}

}  // namespace
}  // namespace orrery::tests
