#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "symbolic/polynomial.h"

namespace orrery::symbolic {

/// One formula, for a terminal and as LaTeX.
struct Formula {
  std::string text;
  std::string latex;
};

Formula operator+(const Formula& a, const Formula& b);
/// The same in both forms.
inline Formula verbatim(const std::string& text) { return {text, text}; }
inline Formula equals(const Formula& left, const Formula& right) { return left + verbatim(" = ") + right; }
Formula joined(const std::vector<Formula>& items, const Formula& separator);
Formula matrix(const std::vector<std::vector<Formula>>& rows);
/// A name as a lecturer would write it: `theta1` is θ₁, and with `dots` its rate.
Formula symbolNamed(const std::string& name, int dots = 0);

/// Writes expressions with their terms collected, as a textbook would.
class Typesetter {
 public:
  /// `names` spells the variable with a given number.
  Typesetter(const Graph& graph, std::function<std::string(int)> names,
             Polynomials::Sums sums = Polynomials::Sums::Expanded)
      : graph_(graph), polynomials_(graph, sums), names_(std::move(names)) {}

  Polynomials& polynomials() { return polynomials_; }
  /// An ellipsis if the result is too long to show.
  Formula operator()(NodeId node);
  Formula operator()(const Polynomial& sum);

  /// The coefficient of each symbol, if the sum is linear in them and holds nothing else that varies.
  std::optional<std::vector<Formula>> coefficients(const Polynomial& sum, const std::vector<NodeId>& symbols);

 private:
  struct Signed {
    bool negative = false;
    Formula size;
  };

  static Formula sumOf(const std::vector<Signed>& terms);
  bool varies(int atom) const;
  std::pair<int, int> rank(int atom) const;
  int order(const Monomial& monomial) const;
  Signed term(Polynomial coefficient, const std::vector<Formula>& varying, std::vector<Formula> divisors);
  void addFactors(Monomial monomial, std::vector<Formula>& above, std::vector<Formula>& below);
  Formula factor(int atom, int power);
  Formula waveOf(const char* name, const Polynomial& argument, int power);
  Formula operation(NodeId node);
  std::vector<Signed> terms(const Polynomial& sum);
  std::vector<Signed> termsSharing(const Monomial& varying, const std::map<int, Polynomial>& byWave);

  const Graph& graph_;
  Polynomials polynomials_;
  std::function<std::string(int)> names_;
};

}  // namespace orrery::symbolic
