#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "codegen/system/program.h"

namespace orrery::service {

/// Names the component in a message. If the message points into a library, it moves to the user's declaration that
/// leads there.
Diagnostic blamed(const flat::Model& model, flat::ComponentId component, Diagnostic diagnostic);

/// Tells the failures of a run in the modeller's terms: in which component, in which expression, at which values.
class Blame {
 public:
  explicit Blame(const codegen::SystemProgram& program) : program_(program) {}

  /// Of the run that is being described.
  const double* slots = nullptr;

  /// For a message about the operation, relation or asserted condition `node`.
  Diagnostic at(symbolic::NodeId node, Diagnostic diagnostic);
  /// For any other, which is put down to a component if its place belongs to only one.
  Diagnostic byPlace(Diagnostic diagnostic) const;
  /// The expression, with the present values of its variables.
  Note describe(symbolic::NodeId node) const;
  /// The operation within `root` that makes an infinity or a NaN out of finite operands, or else `root`.
  symbolic::NodeId firstNonNumber(symbolic::NodeId root) const;

 private:
  double valueOf(symbolic::NodeId symbol) const;
  void findOwners();

  const codegen::SystemProgram& program_;
  std::vector<flat::ComponentId> owners_;  ///< By node; filled at the first failure.
};

}  // namespace orrery::service
