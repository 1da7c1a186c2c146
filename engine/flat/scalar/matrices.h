#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "flat/scalar/expander.h"

/// Large parameter matrices. Written out, a product with one would cost a variable and two nodes for each element.
namespace orrery::flat::scalar {

/// Thrown where one of `System::matrices` is needed element by element after all.
struct NeedsScalars {
  int variable = 0;
};

/// Whether a variable could be one of `System::matrices`.
bool isLargeMatrix(const flat::Variable& variable);

/// Computes `System::matrices`, and turns products with them into calls.
class Matrices {
 public:
  /// Unless it `mayAssume` that tunable parameters keep their values, a matrix that depends on one is not computed.
  Matrices(System& system, Expander& expander, bool mayAssume)
      : system_(system), graph_(*system.graph), expander_(expander), mayAssume_(mayAssume) {}

  /// Of one of `System::matrices`. Throws `NeedsScalars` if it cannot be computed.
  const ir::Expr& literalOf(int variable);
  /// A MatrixProduct, if one of its factors is a large matrix whose value is known.
  std::optional<Tensor> product(const ir::Expr& expr);

 private:
  /// A matrix, and the function that multiplies a vector by it. There is none if most elements are zero.
  struct Factor {
    const ir::Value* matrix = nullptr;
    const ir::Function* function = nullptr;
  };

  bool canEvaluate(const ir::Expr& expr) const;
  const ir::Expr* evaluate(const ir::Expr& expr);
  Factor factorOf(const ir::Expr& expr, bool transposes);
  const ir::Function* productWith(const ir::Expr& matrix);
  std::vector<NodeId> multiply(Factor factor, std::span<const NodeId> vector);

  System& system_;
  symbolic::Graph& graph_;
  Expander& expander_;
  bool mayAssume_;
  std::vector<int> underWay_;
  std::map<std::pair<const ir::Expr*, bool>, Factor> factors_;
};

/// Replaces the calls of `System::products` by their sums, in place.
void writeOutProducts(System& system, std::span<NodeId* const> expressions);

}  // namespace orrery::flat::scalar
