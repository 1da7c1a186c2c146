#include "symbolic/polynomial.h"

#include <algorithm>
#include <cmath>

#include "symbolic/walk.h"

namespace orrery::symbolic {
namespace {

constexpr std::size_t kMostTerms = 400;
constexpr double kHighestExpandedPower = 8;
/// Relative to the terms that cancel.
constexpr double kRoundoff = 1e-12;

void accumulate(Polynomial& sum, const Monomial& monomial, double coefficient) {
  const double total = sum[monomial] += coefficient;
  if (std::abs(total) <= kRoundoff * std::abs(coefficient)) sum.erase(monomial);
  if (sum.size() > kMostTerms) throw Polynomials::TooLong();
}

Monomial reciprocal(Monomial monomial) {
  for (auto& factor : monomial) factor.second = -factor.second;
  return monomial;
}

}  // namespace

Polynomial Polynomials::add(Polynomial a, const Polynomial& b, double factor) {
  for (const auto& [monomial, coefficient] : b) accumulate(a, monomial, factor * coefficient);
  return a;
}

Monomial Polynomials::multiply(const Monomial& a, const Monomial& b) {
  std::map<int, int> powers(a.begin(), a.end());
  for (const auto& [id, power] : b) {
    powers[id] += power;
    if (powers[id] == 0) powers.erase(id);
  }
  return {powers.begin(), powers.end()};
}

int Polynomials::waveIn(const Monomial& monomial) const {
  for (const auto& factor : monomial) {
    if (atom(factor.first).kind >= Atom::Kind::Sin) return factor.first;
  }
  return -1;
}

Polynomial Polynomials::multiply(const Polynomial& a, const Polynomial& b) {
  Polynomial product;
  for (const auto& [left, x] : a) {
    for (const auto& [right, y] : b) {
      const int first = waveIn(left);
      const int second = waveIn(right);
      const Monomial both = multiply(left, right);
      if (first < 0 || second < 0) {
        accumulate(product, both, x * y);
        continue;
      }
      // Werner's formulas.
      const Atom& u = atom(first);
      const Atom& v = atom(second);
      const Atom::Kind kind = u.kind == v.kind ? Atom::Kind::Cos : Atom::Kind::Sin;
      const double ofSum = u.kind == Atom::Kind::Sin && v.kind == Atom::Kind::Sin ? -0.5 : 0.5;
      const double ofDifference = u.kind == Atom::Kind::Cos && v.kind == Atom::Kind::Sin ? -0.5 : 0.5;
      const Polynomial waves = add(add({}, wave(kind, add(u.argument, v.argument)), ofSum),
                                   wave(kind, add(u.argument, v.argument, -1)), ofDifference);
      const Monomial rest = multiply(both, multiply(Monomial{{first, -1}}, Monomial{{second, -1}}));
      for (const auto& [monomial, z] : waves) accumulate(product, multiply(rest, monomial), x * y * z);
    }
  }
  return product;
}

Monomial Polynomials::commonFactor(const Polynomial& a) const {
  std::map<int, int> lowest;
  for (const auto& term : a) lowest.insert(term.first.begin(), term.first.end());
  for (auto& [id, power] : lowest) {
    for (const auto& term : a) {
      const auto found = std::ranges::find(term.first, id, &std::pair<int, int>::first);
      power = std::min(power, found != term.first.end() ? found->second : 0);
    }
  }
  std::erase_if(lowest,
                [&](const auto& factor) { return factor.second == 0 || atom(factor.first).kind >= Atom::Kind::Sin; });
  return {lowest.begin(), lowest.end()};
}

Polynomial Polynomials::invert(const Polynomial& a) {
  const Monomial inverse = reciprocal(commonFactor(a));
  const double scale = a.empty() ? 1 : 1 / a.begin()->second;
  Polynomial rest = multiply(a, {{inverse, scale}});
  Polynomial result = rest == constant(1) ? constant(scale) : single({Atom::Kind::Inverse, {}, std::move(rest)}, scale);
  for (const auto& [id, power] : inverse) {
    if (atom(id).kind != Atom::Kind::Inverse || power > 0) {
      result = multiply(result, {{{{id, power}}, 1}});
      continue;
    }
    for (int i = power; i < 0; ++i) result = multiply(result, atom(id).argument);
  }
  return result;
}

Polynomial Polynomials::single(Atom atom, double coefficient) {
  const auto [entry, fresh] = numbers_.emplace(std::move(atom), static_cast<int>(atoms_.size()));
  if (fresh) atoms_.push_back(&entry->first);
  return {{{{entry->second, 1}}, coefficient}};
}

Polynomial Polynomials::wave(Atom::Kind kind, Polynomial argument) {
  const bool sine = kind == Atom::Kind::Sin;
  if (argument.empty()) return constant(sine ? 0 : 1);
  const bool flipped = argument.begin()->second < 0;
  return single({kind, {}, flipped ? add({}, argument, -1) : std::move(argument)}, flipped && sine ? -1 : 1);
}

const Polynomial& Polynomials::of(NodeId node) {
  if (!known_.contains(node)) {
    for (const NodeId part : reachable(graph_, {&node, 1})) {
      if (!known_.contains(part)) known_.emplace(part, convert(part));
    }
  }
  return known_.at(node);
}

/// One atom for the sum, if it is to be kept: each of its terms is a parameter or a multiple of a position.
Polynomial Polynomials::asFactor(const Polynomial& sum) {
  if (sums_ == Sums::Expanded || sum.size() < 2) return sum;
  bool moves = false;
  for (const auto& term : sum) {
    int degree = 0;
    for (const auto& [id, power] : term.first) {
      const Atom& own = atom(id);
      if (own.kind != Atom::Kind::Node || graph_.op(own.node) != Op::Variable) return sum;
      if (graph_.variability(own.node) > Variability::Parameter) degree += std::abs(power);
    }
    if (degree > 1) return sum;
    moves = moves || degree == 1;
  }
  if (!moves) return sum;
  const Atom opposite{Atom::Kind::Sum, {}, add({}, sum, -1)};
  const bool flipped =
      numbers_.contains(opposite) || std::ranges::all_of(sum, [](const auto& t) { return t.second < 0; });
  return flipped ? single(opposite, -1) : single({Atom::Kind::Sum, {}, sum});
}

Polynomial Polynomials::convert(NodeId node) {
  const auto operand = [&](int k) -> const Polynomial& { return known_.at(graph_.operand(node, k)); };
  switch (graph_.op(node)) {
    case Op::Constant: return constant(graph_.value(node));
    case Op::Negate: return add({}, operand(0), -1);
    case Op::Add: return add(operand(0), operand(1));
    case Op::Subtract: return add(operand(0), operand(1), -1);
    case Op::Multiply: return multiply(asFactor(operand(0)), asFactor(operand(1)));
    case Op::Divide: return multiply(asFactor(operand(0)), invert(asFactor(operand(1))));
    case Op::Sin: return wave(Atom::Kind::Sin, operand(0));
    case Op::Cos: return wave(Atom::Kind::Cos, operand(0));
    case Op::Power: {
      const NodeId exponent = graph_.operand(node, 1);
      const double power = graph_.isConstant(exponent) ? graph_.value(exponent) : 0.5;
      if (power != std::round(power) || std::abs(power) > kHighestExpandedPower) break;
      const Polynomial base = power < 0 ? invert(asFactor(operand(0))) : asFactor(operand(0));
      Polynomial result = constant(1);
      for (int i = 0; i < std::abs(power); ++i) result = multiply(result, base);
      return result;
    }
    default: break;
  }
  return single({Atom::Kind::Node, node});
}

}  // namespace orrery::symbolic
