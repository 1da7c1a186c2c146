#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "instance/evaluator.h"
#include "instance/typer_part.h"

namespace orrery::instance {

/// Evaluates while compiling. The parameters that a value came from become structural.
class Values : public TyperPart {
 public:
  Values(Typer& typer, externals::Context& context);

  std::optional<ir::Value> tryEvaluate(const ir::Expr& expr);
  /// `what` ("an array's size") must be known before the run.
  ir::Value evaluate(const ir::Expr& expr, std::string_view what);
  /// A literal if the expression can be evaluated, else the expression.
  const ir::Expr* fold(const ir::Expr& expr);
  /// A condition's value, if it depends on nothing that can be tuned without compiling again.
  std::optional<bool> staticCondition(const ir::Expr& condition);
  /// Of a constant or parameter. Asking for it makes nothing structural.
  const ir::Value& knownValue(Instance& component);
  /// Along with those that its value came from.
  void makeStructural(Instance& parameter);
  externals::Context& context() const { return evaluator_.context(); }

 private:
  void note(Trace::Kind kind, Instance& component);

  Evaluator evaluator_;
  std::vector<Instance*> consulted_;  ///< Parameters read by the evaluations under way.
};

}  // namespace orrery::instance
