#include "symbolic/typeset.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "ir/arithmetic.h"

namespace orrery::symbolic {
namespace {

using AtomKind = Polynomials::Atom::Kind;
constexpr int kLargestDenominator = 24;

Formula bracketed(const Formula& inner) { return Formula{"(", "\\left("} + inner + Formula{")", "\\right)"}; }

Formula raised(const Formula& base, int power) {
  return power == 1 ? base : base + Formula{fmt::format("^{}", power), fmt::format("^{{{}}}", power)};
}

Formula numeral(double x) {
  const std::string text = fmt::format("{:.6g}", x);
  const std::size_t e = text.find('e');
  return e == std::string::npos
             ? verbatim(text)
             : Formula{text, fmt::format("{} \\cdot 10^{{{}}}", text.substr(0, e), std::stoi(text.substr(e + 1)))};
}

Formula productOf(const std::vector<Formula>& factors) {
  return factors.empty() ? verbatim("1") : joined(factors, {"*", "\\,"});
}

/// 1 unless the number is a simple fraction.
int denominatorOf(double x) {
  for (int d = 1; d <= kLargestDenominator; ++d) {
    if (std::abs(x * d - std::round(x * d)) < 1e-9 * std::abs(x)) return d == 10 || d == 20 ? 1 : d;
  }
  return 1;
}

}  // namespace

bool Typesetter::varies(int atom) const {
  const Polynomials::Atom& own = polynomials_.atom(atom);
  if (own.kind == AtomKind::Node) return graph_.variability(own.node) > Variability::Parameter;
  return std::ranges::any_of(own.argument, [&](const auto& term) {
    return std::ranges::any_of(term.first, [&](const auto& factor) { return varies(factor.first); });
  });
}

/// Parameters come first in a product, as declared; then positions, rates and other functions.
std::pair<int, int> Typesetter::rank(int atom) const {
  const Polynomials::Atom& own = polynomials_.atom(atom);
  if (own.kind == AtomKind::Sum) return {1, std::numeric_limits<int>::min() + atom};
  if (own.kind != AtomKind::Node || !isSymbol(graph_.op(own.node))) return {std::numeric_limits<int>::max(), atom};
  NodeId node = own.node;
  int level = varies(atom) ? 1 : 0;
  for (; graph_.op(node) == Op::Der; node = graph_.operand(node, 0)) ++level;
  return {level, graph_[node].index};
}

/// The highest derivative in a product, plus 1.
int Typesetter::order(const Monomial& monomial) const {
  int highest = 0;
  for (const auto& factor : monomial) {
    const int level = rank(factor.first).first;
    if (level != std::numeric_limits<int>::max()) highest = std::max(highest, level);
  }
  return highest;
}

Formula Typesetter::operator()(NodeId node) {
  try {
    return (*this)(polynomials_.of(node));
  } catch (const Polynomials::TooLong&) {
    return {"(too long to show)", "\\text{(too long to show)}"};
  }
}

Formula Typesetter::operator()(const Polynomial& sum) { return sumOf(terms(sum)); }

std::optional<std::vector<Formula>> Typesetter::coefficients(const Polynomial& sum,
                                                             const std::vector<NodeId>& symbols) {
  std::vector<Polynomial> parts(symbols.size());
  for (const auto& [monomial, number] : sum) {
    Monomial varying = monomial;
    std::erase_if(varying, [&](const auto& one) { return !varies(one.first); });
    if (varying.size() != 1 || varying[0].second != 1) return std::nullopt;
    const auto found = std::ranges::find(symbols, polynomials_.atom(varying[0].first).node);
    if (found == symbols.end()) return std::nullopt;
    parts[found - symbols.begin()][Polynomials::multiply(monomial, Monomial{{varying[0].first, -1}})] = number;
  }
  std::vector<Formula> row;
  for (const Polynomial& part : parts) row.push_back((*this)(part));
  return row;
}

Formula Typesetter::sumOf(const std::vector<Signed>& terms) {
  if (terms.empty()) return verbatim("0");
  Formula sum = verbatim(terms.front().negative ? "-" : "") + terms.front().size;
  for (std::size_t i = 1; i < terms.size(); ++i)
    sum = sum + verbatim(terms[i].negative ? " - " : " + ") + terms[i].size;
  return sum;
}

/// Terms are collected by what varies in them, so that each has one coefficient made of parameters.
std::vector<Typesetter::Signed> Typesetter::terms(const Polynomial& sum) {
  std::map<Monomial, std::map<int, Polynomial>> groups;
  for (const auto& [monomial, coefficient] : sum) {
    Monomial varying;
    Monomial fixed;
    int wave = -1;
    for (const auto& factor : monomial) {
      if (varies(factor.first) && polynomials_.atom(factor.first).kind >= AtomKind::Sin) {
        wave = factor.first;
      } else {
        (varies(factor.first) ? varying : fixed).push_back(factor);
      }
    }
    groups[varying][wave][fixed] = coefficient;
  }
  std::vector<std::pair<std::vector<std::pair<int, int>>, const Monomial*>> sorted;
  for (const auto& group : groups) {
    std::vector<std::pair<int, int>> key = {{-order(group.first), 0}};
    for (const auto& [atom, power] : group.first) key.insert(key.end(), std::max(power, 1), rank(atom));
    std::sort(key.begin() + 1, key.end(),
              [](auto& a, auto& b) { return a.first != b.first ? a.first > b.first : a < b; });
    sorted.emplace_back(std::move(key), &group.first);
  }
  std::ranges::sort(
      sorted, [](const auto& a, const auto& b) { return std::tie(a.first, *a.second) < std::tie(b.first, *b.second); });
  std::vector<Signed> all;
  for (const auto& entry : sorted) {
    for (Signed& one : termsSharing(*entry.second, groups[*entry.second])) all.push_back(std::move(one));
  }
  // A sum reads better when it does not begin with a minus.
  const auto positive = std::ranges::find(all, false, &Signed::negative);
  if (positive != all.end()) std::rotate(all.begin(), positive, positive + 1);
  return all;
}

std::vector<Typesetter::Signed> Typesetter::termsSharing(const Monomial& varying,
                                                         const std::map<int, Polynomial>& byWave) {
  std::vector<Formula> above;
  std::vector<Formula> below;
  addFactors(varying, above, below);
  Polynomial plain = byWave.contains(-1) ? byWave.at(-1) : Polynomial();
  std::vector<std::pair<Polynomial, std::vector<Formula>>> parts;
  for (const auto& [wave, coefficient] : byWave) {
    if (wave < 0) continue;
    const Polynomials::Atom& own = polynomials_.atom(wave);
    // Back from the double angle, where that takes a term away: 1 - cos 2a is 2 sin² a, and 1 + cos 2a is 2 cos² a.
    const bool doubled = std::ranges::all_of(own.argument, [](const auto& t) { return std::fmod(t.second, 2) == 0; });
    const Polynomial half = Polynomials::add({}, own.argument, 0.5);
    const auto shortens = [&](double sign) {
      return Polynomials::add(plain, coefficient, sign).size() + coefficient.size() == plain.size();
    };
    if (doubled && own.kind == AtomKind::Sin) {
      parts.emplace_back(Polynomials::add({}, coefficient, 2),
                         std::vector{waveOf("sin", half, 1), waveOf("cos", half, 1)});
    } else if (doubled && (shortens(1) || shortens(-1))) {
      const double sign = shortens(1) ? 1 : -1;
      plain = Polynomials::add(plain, coefficient, sign);
      parts.emplace_back(Polynomials::add({}, coefficient, -2 * sign),
                         std::vector{waveOf(sign > 0 ? "sin" : "cos", half, 2)});
    } else {
      parts.emplace_back(coefficient, std::vector{factor(wave, 1)});
    }
  }
  if (!plain.empty()) parts.insert(parts.begin(), {plain, {}});
  std::vector<Signed> all;
  if (varying.empty() && parts.size() == 1 && parts[0].second.empty() && polynomials_.commonFactor(plain).empty() &&
      plain.size() > 1) {
    for (const auto& one : plain) all.push_back(term({one}, {}, {}));
    return all;
  }
  for (auto& [coefficient, waves] : parts) {
    waves.insert(waves.begin(), above.begin(), above.end());
    all.push_back(term(coefficient, waves, below));
  }
  return all;
}

/// The coefficient goes over one denominator, with its common factor drawn out.
Typesetter::Signed Typesetter::term(Polynomial coefficient, const std::vector<Formula>& varying,
                                    std::vector<Formula> divisors) {
  std::map<int, int> inverses;
  for (const auto& one : coefficient) {
    for (const auto& [atom, power] : one.first) {
      if (polynomials_.atom(atom).kind == AtomKind::Inverse) inverses[atom] = std::max(inverses[atom], power);
    }
  }
  Monomial common(inverses.begin(), inverses.end());
  for (const auto& [atom, highest] : inverses) {
    Polynomial cleared;
    for (const auto& [monomial, number] : coefficient) {
      const auto found = std::ranges::find(monomial, atom, &std::pair<int, int>::first);
      const int own = found != monomial.end() ? found->second : 0;
      Polynomial one = {{Polynomials::multiply(monomial, Monomial{{atom, -own}}), number}};
      for (int i = own; i < highest; ++i) one = polynomials_.multiply(one, polynomials_.atom(atom).argument);
      cleared = Polynomials::add(std::move(cleared), one);
    }
    coefficient = std::move(cleared);
  }
  if (coefficient.empty()) return {false, verbatim("0")};
  const Monomial shared = polynomials_.commonFactor(coefficient);
  double number =
      std::ranges::min_element(coefficient, {}, [](const auto& one) { return std::abs(one.second); })->second;
  number =
      std::abs(number) * (std::ranges::all_of(coefficient, [](const auto& one) { return one.second < 0; }) ? -1 : 1);
  const Polynomial rest = polynomials_.multiply(coefficient, polynomials_.invert({{shared, number}}));
  std::vector<Formula> above;
  std::vector<Formula> below;
  if (rest.size() > 1) above.push_back(bracketed((*this)(rest)));
  addFactors(
      Polynomials::multiply(Polynomials::multiply(common, shared), rest.size() == 1 ? rest.begin()->first : Monomial()),
      above, below);
  below.insert(below.end(), divisors.begin(), divisors.end());
  const int denominator = denominatorOf(number);
  const double numerator = std::abs(number) * denominator;
  const bool unit = std::abs(numerator - 1) < 1e-9;
  if (below.empty() && denominator > 1) {
    above.insert(above.begin(), {fmt::format("{:g}/{}", numerator, denominator),
                                 fmt::format("\\tfrac{{{:g}}}{{{}}}", numerator, denominator)});
  } else {
    if (!unit) above.insert(above.begin(), numeral(numerator));
    if (denominator > 1) below.insert(below.begin(), numeral(denominator));
  }
  const bool merged = below.empty() || above.empty();
  if (merged) above.insert(above.end(), varying.begin(), varying.end());
  if (below.empty()) return {number < 0, productOf(above)};
  const Formula top = productOf(above);
  const Formula bottom = productOf(below);
  std::vector<Formula> all = {{fmt::format("{}/{}", top.text, below.size() > 1 ? bracketed(bottom).text : bottom.text),
                               fmt::format("\\frac{{{}}}{{{}}}", top.latex, bottom.latex)}};
  if (!merged) all.insert(all.end(), varying.begin(), varying.end());
  return {number < 0, productOf(all)};
}

void Typesetter::addFactors(Monomial monomial, std::vector<Formula>& above, std::vector<Formula>& below) {
  std::ranges::sort(monomial, {}, [&](const auto& one) { return rank(one.first); });
  for (const auto& [atom, power] : monomial) {
    const bool inverse = polynomials_.atom(atom).kind == AtomKind::Inverse;
    ((power < 0) != inverse ? below : above).push_back(factor(atom, std::abs(power)));
  }
}

Formula Typesetter::factor(int atom, int power) {
  const Polynomials::Atom& own = polynomials_.atom(atom);
  if (own.kind == AtomKind::Node) return raised(operation(own.node), power);
  if (own.kind == AtomKind::Sum) {
    // A length comes before what is added to it.
    std::vector<Signed> parts = terms(own.argument);
    if (own.argument.size() == 2 && parts.size() == 2 && !parts[1].negative &&
        std::ranges::any_of(own.argument, [&](const auto& one) { return order(one.first) == 0; }))
      std::swap(parts[0], parts[1]);
    return raised(bracketed(sumOf(parts)), power);
  }
  if (own.kind == AtomKind::Inverse) return raised(bracketed((*this)(own.argument)), power);
  return waveOf(own.kind == AtomKind::Sin ? "sin" : "cos", own.argument, power);
}

Formula Typesetter::waveOf(const char* name, const Polynomial& argument, int power) {
  const Formula inner = (*this)(argument);
  const bool bare = argument.size() == 1 && argument.begin()->second == 1 && argument.begin()->first.size() == 1;
  const Formula exponent = raised({}, power);
  return {fmt::format("{}({}){}", name, inner.text, exponent.text),
          fmt::format("\\{}{} {}", name, exponent.latex, bare ? inner.latex : bracketed(inner).latex)};
}

Formula Typesetter::operation(NodeId node) {
  int dots = 0;
  for (; graph_.op(node) == Op::Der; node = graph_.operand(node, 0)) ++dots;
  const Op op = graph_.op(node);
  if (op == Op::Variable) return symbolNamed(names_(graph_[node].index), dots);
  if (op == Op::Time) return {"time", "t"};
  if (op == Op::Output) {
    const Node own = graph_[node];
    return operation(graph_.operand(node, 0)) +
           (own.element > 0 ? Formula{fmt::format("[{}]", own.element + 1), fmt::format("_{{{}}}", own.element + 1)}
                            : Formula());
  }
  std::vector<Formula> parts;
  for (const NodeId operand : graph_.operands(node)) parts.push_back((*this)(operand));
  if (op == Op::Abs) return Formula{"abs(", "\\left|"} + parts[0] + Formula{")", "\\right|"};
  if (op == Op::Sqrt) return Formula{"sqrt(", "\\sqrt{"} + parts[0] + Formula{")", "}"};
  if (op == Op::Power)
    return Formula{"", "{"} + bracketed(parts[0]) + Formula{"^(", "^{"} + parts[1] + Formula{")", "}}"};
  if (op == Op::If) {
    return {fmt::format("(if {} then {} else {})", parts[0].text, parts[1].text, parts[2].text),
            fmt::format("\\begin{{cases}} {} & {} \\\\ {} & \\text{{otherwise}} \\end{{cases}}", parts[1].latex,
                        parts[0].latex, parts[2].latex)};
  }
  std::string name = op == Op::Pre ? "pre" : op == Op::Select ? "select" : "value";
  if (op == Op::Call)
    name = graph_.callee(node).function->name.substr(graph_.callee(node).function->name.rfind('.') + 1);
  if (isArithmetic(op) || op >= Op::Initial) name = ir::spelling(toIr(op));
  if (isRelation(op)) return joined(parts, verbatim(" " + name + " "));
  if (op == Op::And || op == Op::Or) return bracketed(joined(parts, {" " + name + " ", "\\text{ " + name + " }"}));
  return symbolNamed(name) + bracketed(joined(parts, verbatim(", ")));
}

}  // namespace orrery::symbolic
