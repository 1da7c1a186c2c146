#include "flat/scalar/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using ir::Variability;
using symbolic::Graph;
using symbolic::Op;

template <class List>
auto entry(const List& list, std::size_t element) {
  return list[list.size() == 1 ? 0 : element];
}

class Declarer {
 public:
  Declarer(System& system, Expander& expander, const Options& options)
      : system_(system),
        graph_(*system.graph),
        sources_(system.model->variables),
        expander_(expander),
        options_(options),
        progress_(sources_.size(), Progress::Untouched) {}

  void run() {
    number();
    expander_.prepare = [this](int source) { resolve(source); };
    for (int source = 0; source < std::ssize(sources_); ++source) resolve(source);
    expander_.prepare = {};
    for (int source = 0; source < std::ssize(sources_); ++source) {
      const flat::Variable& declared = sources_[source];
      attribute(source, declared.start, &Variable::start);
      attribute(source, declared.min, &Variable::min);
      attribute(source, declared.max, &Variable::max);
      attribute(source, declared.nominal, &Variable::nominal);
    }
  }

 private:
  enum class Progress : std::uint8_t { Untouched, InProgress, Done };

  std::int64_t scalarCount(int source) const {
    const bool isLast = source + 1 == std::ssize(sources_);
    return (isLast ? total_ : system_.firstElement[source + 1].index) - system_.firstElement[source].index;
  }

  void number() {
    system_.firstElement.reserve(sources_.size());
    for (int source = 0; const flat::Variable& declared : sources_) {
      system_.firstElement.emplace_back(static_cast<int>(total_));
      if (!system_.matrices.contains(source++)) total_ += ir::elementCount(declared.type.dims);
      if (total_ > limits::kScalars) {
        fail("too-large", declared.origin.range, fmt::format("the model has more than {} scalars", limits::kScalars));
      }
    }
    // With room for helpers, so that a million variables are not copied for the sake of one.
    system_.variables.reserve(static_cast<std::size_t>(total_ + total_ / 16));
    for (int source = 0; source < std::ssize(sources_); ++source) {
      const flat::Variable& declared = sources_[source];
      Variable scalar{source};
      scalar.type = declared.type.scalar == ir::Scalar::Enumeration ? ir::Scalar::Integer : declared.type.scalar;
      scalar.role = declared.variability == Variability::Continuous ? Role::Continuous : Role::Discrete;
      if (declared.variability > Variability::Parameter)
        scalar.depth = std::min(static_cast<int>(std::ranges::count(declared.name, '.')), Variable::kDeepest);
      for (const std::int64_t count = scalarCount(source); scalar.element < count; ++scalar.element) {
        scalar.fixed = entry(declared.fixed, scalar.element);
        scalar.stateSelect = entry(declared.stateSelect, scalar.element);
        system_.variables.push_back(scalar);
      }
    }
  }

  /// A scalar, which stands for every element, is kept apart so that it needs no list.
  struct Elements {
    NodeId at(int k) const { return all ? all : each[k]; }

    NodeId all;
    std::vector<NodeId> each = {};
  };

  Elements expandFor(const flat::Variable& declared, const ir::Expr& expr) {
    if (expr.op == ir::Op::Literal && expr.type.isScalar()) return {expander_.scalar(expr)};
    const Expander::Nested nested(expander_);
    expander_.scope = {.origin = declared.origin,
                       .events = Expander::Events::None,
                       .actions = &system_.written->initialActions,
                       .serial = kBindings};
    try {
      Tensor value = expander_.expand(expr);
      if (value.dims.empty()) return {value.at(0)};
      if (value.dims == declared.type.dims) return {{}, std::move(value.items)};
    } catch (const NotStatic& reason) {
      unsupported(reason.range ? reason.range : expr.range, "an array whose size is not known before the run");
    }
    fail("size-mismatch", expr.range, fmt::format("this value does not have the size of {}", declared.name));
  }

  void attribute(int source, const ir::Expr* expr, NodeId Variable::*field) {
    const std::int64_t count = expr != nullptr ? scalarCount(source) : 0;
    if (count == 0) return;
    const Elements value = expandFor(sources_[source], *expr);
    for (int k = 0; k < count; ++k) {
      // An attribute that varies is read before the run, when these have no value.
      if (graph_.holds(value.at(k), symbolic::kDerivatives | symbolic::kClocks)) {
        fail("variability", expr->range, "an attribute of '{}' cannot depend on a derivative or a clock",
             sources_[source].name);
      }
      system_.variables[system_.firstElement[source] + k].*field = value.at(k);
    }
  }

  void resolve(int source) {
    const flat::Variable& declared = sources_[source];
    const std::int64_t count = scalarCount(source);
    if (declared.variability > Variability::Parameter || progress_[source] == Progress::Done || count == 0) return;
    if (progress_[source] == Progress::InProgress) {
      fail("cyclic-binding", declared.origin.range, fmt::format("the value of {} depends on itself", declared.name));
    }
    progress_[source] = Progress::InProgress;
    const VariableId first = system_.firstElement[source];
    Elements value;
    if (declared.binding != nullptr) {
      value = expandFor(declared, *declared.binding);
    } else if (std::ranges::find(declared.fixed, true) != declared.fixed.end()) {
      attribute(source, declared.start, &Variable::start);
    }
    for (int k = 0; k < count; ++k) {
      if (declared.binding != nullptr) {
        bind(first + k, value.at(k));
      } else if (system_.variables[first + k].fixed) {
        bind(first + k, system_.startOf(first + k));
      } else {
        system_.variables[first + k].role = Role::FreeParameter;
        anyFree_ = true;
      }
    }
    progress_[source] = Progress::Done;
  }

  bool needsInitialization(NodeId binding) const {
    bool found = false;
    if (!anyFree_ || graph_.variability(binding) == Variability::Constant) return false;
    symbolic::visit(graph_, {&binding, 1}, [&](NodeId id) {
      const VariableId variable = system_.variableOf(id);
      found = found || (variable && system_.variables[variable].role == Role::FreeParameter);
      return !found;
    });
    return found;
  }

  /// Whether a parameter with a constant value is replaced by it.
  bool folds(const Variable& scalar, NodeId value) const {
    const flat::Variable& declared = sources_[scalar.source];
    if (declared.variability == Variability::Constant || declared.structural || scalar.type != ir::Scalar::Real) {
      return true;
    }
    if (std::ranges::find(options_.perturbed, scalar.source) != options_.perturbed.end()) return false;
    // The zeros in `r = {0, L, 0}` are what makes a mechanism's equations small.
    return declared.final || (value == Graph::kZero && !declared.type.isScalar());
  }

  void bind(VariableId index, NodeId value) {
    Variable& scalar = system_.variables[index];
    if (needsInitialization(value)) {
      scalar.role = Role::FreeParameter;
      scalar.fixed = false;
      system_.written->initialEquations.push_back(
          {system_.node(index), value, system_.origin(index), Equation::Kind::Assign});
      return;
    }
    const bool isNumber = scalar.type != ir::Scalar::String && scalar.type != ir::Scalar::Object;
    if (isNumber && scalar.type != ir::Scalar::Real) value = expander_.settle(value);
    if (isNumber) scalar.value = expander_.presentValue(value);
    scalar.binding = value;
    scalar.role = graph_.op(value) <= Op::String && folds(scalar, value) ? Role::Constant : Role::Parameter;
    if (scalar.role == Role::Parameter) system_.parameters.push_back(index);
  }

  /// One serial number for all bindings, so that the fields of a record share the call that gives them.
  static constexpr int kBindings = -1;

  System& system_;
  Graph& graph_;
  const std::vector<flat::Variable>& sources_;
  Expander& expander_;
  const Options& options_;
  std::vector<Progress> progress_;
  std::int64_t total_ = 0;  ///< Of the scalars.
  bool anyFree_ = false;
};

}  // namespace

void declareVariables(System& system, Expander& expander, const Options& options) {
  Declarer(system, expander, options).run();
}

}  // namespace orrery::flat::scalar
