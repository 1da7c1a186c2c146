#include "instance/annotation_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "instance/evaluator.h"
#include "ir/builder.h"
#include "ir/function_derivative.h"

namespace orrery::instance {
namespace {

using ir::Function;
using Numbers = std::vector<double>;
using ValueList = std::vector<ir::Value>;

constexpr int kSamplePoints = 48;
/// An iteration may never end at a point that its author did not have in mind.
constexpr std::int64_t kStepsOfOneSample = 20'000;
/// Relative to the larger of two numbers.
constexpr double kAgreement = 1e-6;
/// The relative steps of two central differences. The gap between their results bounds the error of the finer.
constexpr double kCoarseStep = 1e-2;
constexpr double kFineStep = 1e-3;

bool agree(double a, double b, double slack = 0) {
  return std::abs(a - b) <= (kAgreement * std::max(std::abs(a), std::abs(b))) + slack;
}

/// Makes up inputs, the same in every compilation, and runs functions on them.
class Sampler {
 public:
  /// Even points have positive Reals of about one size, which most functions accept. Odd ones mix signs and sizes.
  ValueList inputs(const Function& function, int point) {
    const double common = point < kSamplePoints / 4 ? 1 : magnitude();
    const int size = 3 - (point % 3);
    ValueList values;
    for (const ir::Local& input : std::span(function.locals).first(function.inputCount)) {
      ir::Value& value = values.emplace_back(ir::Value{input.type.dims, {}, {}});
      std::ranges::replace(value.dims, ir::kUnknown, size);
      const std::int64_t count = ir::elementCount(value.dims);
      if (input.type.scalar == ir::Scalar::String) value.strings.resize(count);
      for (int k = 0; k < count && value.strings.empty(); ++k) {
        const double real = point % 2 == 0 ? common * (0.1 + uniform()) : std::copysign(magnitude(), uniform() - 0.5);
        value.numbers.push_back(input.type.scalar == ir::Scalar::Real ? real : whole(input.type));
      }
    }
    return values;
  }

  /// The numbers of the chosen outputs in a row, or nothing if the function fails or one is not finite.
  std::optional<Numbers> call(const Function& function, ValueList arguments, const std::vector<int>& chosen) {
    if (function.impure) return std::nullopt;
    Numbers numbers;
    try {
      const ValueList outputs = Evaluator(context_, {}, kStepsOfOneSample).call(function, std::move(arguments));
      for (const int k : chosen) numbers.insert(numbers.end(), outputs[k].numbers.begin(), outputs[k].numbers.end());
    } catch (const Error&) {
      return std::nullopt;
    }
    const bool finite = std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); });
    return finite ? std::optional(numbers) : std::nullopt;
  }

  double uniform() { return static_cast<double>(random_()) / std::minstd_rand::modulus; }

 private:
  double magnitude() { return std::pow(10, (8 * uniform()) - 3); }

  /// Zero is the handle of no external object, so a function that needs one fails.
  double whole(const ir::Type& type) {
    if (type.scalar == ir::Scalar::Object) return 0;
    if (type.scalar == ir::Scalar::Boolean) return std::round(uniform());
    const auto choices = type.enumeration != nullptr ? std::ssize(type.enumeration->literals) : 3;
    return 1 + std::floor(uniform() * static_cast<double>(choices));
  }

  std::minstd_rand random_;
  /// Apart from the model's, so that a sample leaves nothing behind.
  externals::Context context_{[](const std::string&) { return std::optional<std::string>(); }, {}, {}};
};

/// "x = 1.5 and k = 2"; arrays are left out.
std::string describeInputs(const Function& function, const ValueList& inputs) {
  std::string text;
  for (int k = 0; k < function.inputCount; ++k) {
    if (!inputs[k].dims.empty() || inputs[k].numbers.empty()) continue;
    addListed(text, fmt::format("{} = {:.6g}", function.locals[k].name, inputs[k].asNumber()));
  }
  return text.empty() ? "a sample point" : text;
}

/// Whether it reaches a loop, or one function twice. The derivative of an iteration need not converge as its value
/// does.
bool mayIterate(const ir::Block& body, std::unordered_set<const Function*>& entered) {
  const auto callsIteration = [&](const ir::Expr& e) {
    return e.op == ir::Op::Call && (!entered.insert(e.function).second || mayIterate(e.function->body, entered));
  };
  return std::ranges::any_of(body, [&](const ir::Statement& statement) {
    return statement.kind == ir::Statement::Kind::While || statement.kind == ir::Statement::Kind::For ||
           std::ranges::any_of(statement.values,
                               [&](const ir::Expr* e) { return e != nullptr && ir::anyPart(*e, callsIteration); }) ||
           std::ranges::any_of(statement.branches, [&](const ir::Branch& b) { return mayIterate(b.body, entered); });
  });
}

struct Verdict {
  std::string disagreement = {};  ///< Empty if none was found.
  bool isNeeded = false;          ///< The function's algorithm cannot take the annotation's place.
};

Verdict judgeInverse(const Function& function, const ir::Inverse& inverse, ir::Module& module) {
  Function solved{.locals = function.locals, .outputs = {inverse.input}};
  solved.body.push_back({ir::Statement::Kind::Assign, {}, {module.local(solved, inverse.input)}, {inverse.value}});
  Sampler sampler;
  Verdict verdict;
  for (int point = 0; point <= kSamplePoints; ++point) {
    ValueList inputs = sampler.inputs(function, point);
    double& x = inputs[inverse.input].numbers.front();
    // An iteration starts from zero by default, so the function must have a value there too.
    if (point == kSamplePoints) x = 0;
    const std::optional<Numbers> y = sampler.call(function, inputs, {0});
    if (!y || y->size() != 1) {
      verdict.isNeeded = true;
      continue;
    }
    ValueList known = inputs;
    known.resize(function.locals.size());
    known[function.outputs.front()] = ir::Value::number(y->front());
    const std::optional<Numbers> root = sampler.call(solved, std::move(known), {0});
    if (!root || agree(root->front(), x, point == kSamplePoints ? kAgreement : 0)) continue;
    x = root->front();
    const std::optional<Numbers> back = sampler.call(function, inputs, {0});
    if (back && !agree(back->front(), y->front(), 1e-12)) {
      return {fmt::format("for the value {:.6g} it gives {}, where the function is {:.6g}", y->front(),
                          describeInputs(function, inputs), back->front())};
    }
    // It chooses among several roots.
    verdict.isNeeded = true;
  }
  return verdict;
}

/// Compares one `derivative` annotation with differences of its function, and with the derivative of the algorithm.
class DerivativeCheck {
 public:
  /// Above order 1, some inputs are the rates of others: `rateOf` has that of each such input, and otherwise -1.
  DerivativeCheck(const Function& function, const ir::Derivative& annotation, std::vector<int> rateOf,
                  ir::Module& module)
      : function_(function), annotation_(annotation), rateOf_(std::move(rateOf)), derivatives_(module) {
    rateOf_.resize(function.inputCount, -1);
    int next = function.inputCount;
    for (const int input : annotation.differentiated) rateOf_[input] = next++;
    for (int k = 0; k < std::ssize(annotation.outputs); ++k) {
      if (annotation.outputs[k] >= 0) outputs_.push_back(k);
    }
    bare_.derivatives.clear();
    own_ = derivatives_.of(bare_, 0, false, [&](int input) { return rateOf_[input] >= 0; });
  }

  const std::vector<int>& rateOf() const { return rateOf_; }

  Verdict judge() {
    Verdict verdict{.isNeeded = own_ == nullptr};
    bool anyCompared = false;
    for (int point = 0; point <= kSamplePoints; ++point) {
      // Zero is where an algorithm's derivative is most often singular. A difference proves nothing at such a point.
      const bool atZero = point == kSamplePoints;
      const ValueList arguments = argumentsAt(atZero ? 0 : point, atZero);
      const std::optional<Numbers> claimed = rates(annotation_, arguments);
      if (!claimed || !sampler_.call(function_, moved(arguments, 0), outputs_)) continue;
      anyCompared = anyCompared || !atZero;
      const std::optional<Numbers> own = own_ != nullptr ? rates(*own_, arguments) : std::nullopt;
      if (own && std::ranges::equal(*claimed, *own, [](double a, double b) { return agree(a, b); })) continue;
      if (std::string found = atZero ? "" : disagreement(*claimed, arguments); !found.empty()) return {found};
      verdict.isNeeded = true;
    }
    std::unordered_set<const Function*> entered;
    if (!anyCompared && mayIterate(function_.body, entered)) verdict.isNeeded = true;
    return verdict;
  }

 private:
  /// The function's inputs, then their rates, each of about its input's size.
  ValueList argumentsAt(int point, bool atZero) {
    ValueList arguments = sampler_.inputs(function_, point);
    for (const int input : annotation_.differentiated) {
      ir::Value rate = arguments[input];
      for (double& x : rate.numbers) x *= 0.5 + sampler_.uniform();
      if (atZero) std::ranges::fill(arguments[input].numbers, 0);
      arguments.push_back(std::move(rate));
    }
    return arguments;
  }

  /// The function's inputs, a time later.
  ValueList moved(const ValueList& arguments, double time) const {
    ValueList inputs(arguments.begin(), arguments.begin() + function_.inputCount);
    for (int k = 0; k < function_.inputCount; ++k) {
      if (rateOf_[k] < 0) continue;
      const Numbers& rate = arguments[rateOf_[k]].numbers;
      Numbers& value = inputs[k].numbers;
      for (std::size_t i = 0; i < std::min(value.size(), rate.size()); ++i) value[i] += time * rate[i];
    }
    return inputs;
  }

  std::optional<Numbers> rates(const ir::Derivative& derivative, const ValueList& arguments) {
    ValueList given = moved(arguments, 0);
    for (const int input : derivative.differentiated) given.push_back(arguments[rateOf_[input]]);
    std::vector<int> chosen;
    for (const int output : outputs_) {
      if (derivative.outputs[output] >= 0) chosen.push_back(derivative.outputs[output]);
    }
    return sampler_.call(*derivative.function, std::move(given), chosen);
  }

  std::string disagreement(const Numbers& claimed, const ValueList& arguments) {
    std::vector<Numbers> values;
    for (const double time : {-kCoarseStep, -kFineStep, kFineStep, kCoarseStep}) {
      std::optional<Numbers> found = sampler_.call(function_, moved(arguments, time), outputs_);
      if (!found || found->size() != claimed.size()) return "";
      values.push_back(std::move(*found));
    }
    for (std::size_t k = 0; k < claimed.size(); ++k) {
      const double coarse = (values[3][k] - values[0][k]) / (2 * kCoarseStep);
      const double fine = (values[2][k] - values[1][k]) / (2 * kFineStep);
      // A function that swings within the steps, or whose change is lost in rounding or in the tolerance of an
      // iteration, has no differences to go by.
      const bool resolved =
          std::abs(coarse - fine) <= 0.01 * std::abs(fine) && std::abs(fine) > 1e-6 * std::abs(values[1][k]);
      if (!resolved || agree(claimed[k], fine, (10 * std::abs(coarse - fine)) + (1e-4 * std::abs(fine)))) continue;
      return fmt::format("at {} it gives {:.4g} times the function's rate of change",
                         describeInputs(function_, arguments), claimed[k] / fine);
    }
    return "";
  }

  const Function& function_;
  const ir::Derivative& annotation_;
  std::vector<int> rateOf_;   ///< For each input, the position of its rate among the annotation's arguments, or -1.
  std::vector<int> outputs_;  ///< Those that have a derivative.
  Function bare_ = function_;
  ir::FunctionDerivatives derivatives_;
  const ir::Derivative* own_ = nullptr;
  Sampler sampler_;
};

class AnnotationChecks {
 public:
  AnnotationChecks(std::span<const AnnotatedFunction> functions, ir::Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics) {
    for (const AnnotatedFunction& annotated : functions) byFunction_[annotated.function] = &annotated;
  }

  void checkInverses(const AnnotatedFunction& annotated) {
    const Function& function = *annotated.function;
    for (std::size_t k = 0; k < annotated.inverses.size(); ++k) {
      const ir::Inverse& inverse = function.inverses[k];
      if (isUserText(annotated.inverses[k]) && function.locals[inverse.input].type.scalar == ir::Scalar::Real)
        record(judgeInverse(function, inverse, module_), &inverse, "inverse", function, annotated.inverses[k]);
    }
  }

  /// Those of one order, and the higher ones that they lead to.
  void checkDerivatives(const AnnotatedFunction& annotated, int order, const std::vector<int>& rateOf) {
    const Function& function = *annotated.function;
    for (std::size_t k = 0; k < annotated.derivatives.size(); ++k) {
      const ir::Derivative& derivative = function.derivatives[k];
      if (!isUserText(annotated.derivatives[k]) || derivative.order != order || !derivative.dependent.empty()) continue;
      DerivativeCheck check(function, derivative, rateOf, module_);
      record(check.judge(), &derivative, "derivative", function, annotated.derivatives[k]);
      if (const auto next = byFunction_.find(derivative.function); next != byFunction_.end())
        checkDerivatives(*next->second, order + 1, check.rateOf());
    }
  }

  template <class Annotation>
  void removeUnwanted(std::vector<Annotation>& annotations) const {
    std::vector<Annotation> kept;
    for (const Annotation& annotation : annotations) {
      if (!unwanted_.contains(&annotation)) kept.push_back(annotation);
    }
    annotations = std::move(kept);
  }

 private:
  void record(const Verdict& verdict, const void* annotation, std::string_view kind, const Function& function,
              SourceRange range) {
    if (!verdict.isNeeded) unwanted_.insert(annotation);
    if (verdict.disagreement.empty()) return;
    diagnostics_.warn("wrong-annotation", range, "this {} annotation disagrees with '{}', so it is not used: {}", kind,
                      function.name, verdict.disagreement);
  }

  ir::Module& module_;
  Diagnostics& diagnostics_;
  std::unordered_map<const Function*, const AnnotatedFunction*> byFunction_;
  std::unordered_set<const void*> unwanted_;
};

}  // namespace

void checkAnnotations(std::span<const AnnotatedFunction> functions, ir::Module& module, Diagnostics& diagnostics) {
  AnnotationChecks checks(functions, module, diagnostics);
  for (const AnnotatedFunction& annotated : functions) {
    checks.checkInverses(annotated);
    checks.checkDerivatives(annotated, 1, {});
  }
  for (const AnnotatedFunction& annotated : functions) {
    checks.removeUnwanted(annotated.function->inverses);
    checks.removeUnwanted(annotated.function->derivatives);
  }
}

}  // namespace orrery::instance
