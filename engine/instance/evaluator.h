#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "externals/externals.h"
#include "ir/function.h"

namespace orrery::instance {

/// Computes expressions and runs functions while compiling. A failed assertion or operation throws `Error`.
class Evaluator {
 public:
  /// Gives the value of the model's variable that a `Variable` node names, or throws.
  using Variables = std::function<const ir::Value&(const ir::Expr& variable)>;

  explicit Evaluator(externals::Context& context, Variables variables = {},
                     std::int64_t mostSteps = limits::kEvaluationSteps);

  ir::Value evaluate(const ir::Expr& expr);
  /// One value for each input, giving one for each output.
  std::vector<ir::Value> call(const ir::Function& function, std::vector<ir::Value> arguments);
  externals::Context& context() const { return context_; }
  /// Until this is called, `time` has no value.
  void setTime(double time) { time_ = time; }

 private:
  class Frame;

  externals::Context& context_;
  Variables variables_;
  std::int64_t mostSteps_;
  std::optional<double> time_;
  int depth_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace orrery::instance
