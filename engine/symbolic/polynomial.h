#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::symbolic {

/// Atoms with their powers, which may be negative, sorted by atom.
using Monomial = std::vector<std::pair<int, int>>;
using Polynomial = std::map<Monomial, double>;

/// A normal form for showing formulas: sums of products with like terms collected. Products of sines and cosines become
/// sums, so each term has at most one, and identities such as sin² + cos² = 1 need no rule of their own. It divides
/// without regard to zeros, so nothing is ever computed from it.
class Polynomials {
 public:
  struct Atom {
    enum class Kind : std::uint8_t { Node, Sum, Inverse, Sin, Cos };
    Kind kind = Kind::Node;
    NodeId node = {};          ///< A symbol, or an operation that has no place in the normal form.
    Polynomial argument = {};  ///< Of the other kinds.
    bool operator<(const Atom& other) const {
      return std::tie(kind, node, argument) < std::tie(other.kind, other.node, other.argument);
    }
  };
  /// Thrown when a result would be too long for anyone to read.
  struct TooLong {};

  /// What becomes of a sum that is a factor. In mechanics, a length such as L + x reads best as it was written.
  enum class Sums : std::uint8_t { Expanded, OfPositionsKept };

  explicit Polynomials(const Graph& graph, Sums sums = Sums::Expanded) : graph_(graph), sums_(sums) {}

  const Polynomial& of(NodeId node);
  const Atom& atom(int id) const { return *atoms_[id]; }

  static Polynomial constant(double x) { return x == 0 ? Polynomial() : Polynomial{{{}, x}}; }
  static Polynomial add(Polynomial a, const Polynomial& b, double factor = 1);
  static Monomial multiply(const Monomial& a, const Monomial& b);
  Polynomial multiply(const Polynomial& a, const Polynomial& b);
  Polynomial invert(const Polynomial& a);
  /// The atoms that divide every term, negative powers at their lowest; sines and cosines are left out.
  Monomial commonFactor(const Polynomial& a) const;

 private:
  Polynomial convert(NodeId node);
  Polynomial asFactor(const Polynomial& sum);
  Polynomial single(Atom atom, double coefficient = 1);
  Polynomial wave(Atom::Kind kind, Polynomial argument);
  int waveIn(const Monomial& monomial) const;

  const Graph& graph_;
  Sums sums_;
  std::map<Atom, int> numbers_;
  std::vector<const Atom*> atoms_;
  std::unordered_map<NodeId, Polynomial> known_;
};

}  // namespace orrery::symbolic
