#include "service/linear/taps.h"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

namespace orrery::service::linear {
namespace {

using flat::Equation;
using ir::Expr;
using ir::Op;

/// Replaces the parts of expressions for which a rule gives something other than null.
class Substitution {
 public:
  using Rule = std::function<const Expr*(const Expr&, Substitution&)>;

  Substitution(ir::Module& module, Rule rule) : module_(module), rule_(std::move(rule)) {}

  const Expr* operator()(const Expr* expr) {
    if (expr == nullptr) return nullptr;
    if (const auto known = results_.find(expr); known != results_.end()) return known->second;
    const Expr* result = rule_(*expr, *this);
    if (result == nullptr) {
      Expr copy = *expr;
      ir::Exprs operands = expr->operands.copy();
      for (const Expr*& operand : operands) {
        operand = (*this)(operand);
        if (operand != nullptr) copy.variability = std::max(copy.variability, operand->variability);
      }
      result = std::ranges::equal(operands, expr->operands) ? expr : module_.withOperands(copy, operands);
    }
    return results_[expr] = result;
  }

  Equation operator()(Equation equation) {
    equation.left = (*this)(equation.left);
    equation.right = (*this)(equation.right);
    for (flat::Branch& branch : equation.branches) {
      branch.condition = (*this)(branch.condition);
      for (Equation& inner : branch.body) inner = (*this)(inner);
    }
    return equation;
  }

 private:
  ir::Module& module_;
  Rule rule_;
  std::unordered_map<const Expr*, const Expr*> results_;
};

/// Calls `enter` on the equation's expressions and, for as long as it returns true, on their parts.
void visitParts(ir::Module& module, const Equation& equation, const std::function<bool(const Expr&)>& enter) {
  Substitution(module, [&](const Expr& expr, Substitution&) { return enter(expr) ? nullptr : &expr; })(equation);
}

/// The variable that this is, perhaps with subscripts; or else -1.
int variableIn(const Expr& expr) {
  const Expr& whole = expr.op == Op::Subscript ? *expr.operands[0] : expr;
  return whole.op == Op::Variable ? whole.index : -1;
}

/// The same elements of another variable.
const Expr* elementsOf(flat::Model& model, int variable, const Expr& like) {
  const Expr* whole = model.reference(flat::VariableId(variable), like.range);
  if (like.op != Op::Subscript) return whole;
  ir::Exprs operands = like.operands.copy();
  operands[0] = whole;
  return model.module->make(Op::Subscript, like.type, operands, like.range);
}

const Expr* plus(flat::Model& model, const Expr& a, const Expr* b) {
  return model.module->make(Op::Add, a.type, {&a, b}, a.range);
}

int addUnknown(flat::Model& model, std::string name, const ir::Type& like, const flat::Origin& origin) {
  flat::Variable added;
  added.name = std::move(name);
  added.type = {ir::Scalar::Real, like.dims};
  added.origin = origin;
  added.isProtected = true;
  model.variables.push_back(std::move(added));
  return static_cast<int>(model.variables.size()) - 1;
}

bool hasAlgorithm(const flat::Model& model) {
  return std::ranges::count(model.equations, Equation::Kind::Algorithm, &Equation::kind) > 0;
}

class Sampler {
 public:
  explicit Sampler(flat::Model& model) : model_(model), module_(*model.module) {}

  std::optional<SampleTaps> tapWhens(const std::set<int>& wanted) {
    std::vector<Equation> bodies;
    for (const Equation& equation : model_.equations) {
      if (equation.kind != Equation::Kind::When) continue;
      std::set<int> targets;
      collectTargets(equation, targets);
      const bool isWanted = std::ranges::any_of(targets, [&](int variable) { return wanted.contains(variable); });
      if (!isWanted || !isPlain(equation) || !readTicks(*equation.branches.front().condition)) {
        taps_.untapped.insert(targets.begin(), targets.end());
        continue;
      }
      std::ranges::copy_if(equation.branches.front().body, std::back_inserter(bodies), isOfReals);
    }
    for (const Equation& equation : bodies) tap(variableIn(*equation.left));
    if (bodies.empty() || taps_.periods.empty()) return std::nullopt;

    Substitution between(module_, [&](const Expr& expr, Substitution&) { return withOffset(expr); });
    for (Equation& equation : model_.equations) {
      if (equation.kind != Equation::Kind::When) equation = between(equation);
    }
    Substitution atTick(module_, [&](const Expr& expr, Substitution&) {
      const Expr* offset = withOffset(expr);
      return offset == nullptr && expr.op == Op::Pre && expr.type.scalar == ir::Scalar::Real ? recall(expr) : offset;
    });
    for (const Equation& equation : bodies) {
      const Expr* next = elementsOf(model_, taps_.next[positionOf(*equation.left)], *equation.left);
      model_.equations.push_back({Equation::Kind::Equal, equation.origin, next, atTick(equation.right)});
    }
    return std::move(taps_);
  }

  /// Copies the clocked equations as continuous ones, which give the next values.
  std::optional<SampleTaps> tapClocks(const std::set<int>& clocked) {
    if (!readClocks()) return std::nullopt;
    for (const int variable : clocked) {
      if (model_.variables[variable].type.scalar == ir::Scalar::Real) tap(variable);
    }
    bool followed = true;
    const auto held = [&](const Expr& read) {
      return module_.make(Op::Hold, read.type, {&read}, read.range, 0, ir::Variability::Discrete);
    };
    const auto last = [&](const Expr& read) {
      followed = followed && variableIn(read) >= 0;
      if (positionOf(read) < 0) return held(read);
      return plus(model_, *held(read), elementsOf(model_, taps_.previous[positionOf(read)], read));
    };
    Substitution between(module_, [&](const Expr& expr, Substitution&) {
      return expr.op == Op::Hold ? last(*expr.operands[0]) : nullptr;
    });
    Substitution atTick(module_, [&](const Expr& expr, Substitution&) -> const Expr* {
      switch (expr.op) {
        case Op::ClockedSample: return between(expr.operands[0]);
        case Op::Previous: return last(*expr.operands[0]);
        case Op::Interval: return taps_.periods.front();
        case Op::FirstTick: return module_.boolean(false);
        case Op::Variable:
          if (positionOf(expr) >= 0)
            return model_.reference(flat::VariableId(taps_.next[positionOf(expr)]), expr.range);
          return clocked.contains(expr.index) ? held(expr) : nullptr;
        default: return nullptr;
      }
    });
    std::vector<Equation> copies;
    for (Equation& equation : model_.equations) {
      if (!isClocked(equation)) {
        equation = between(equation);
        continue;
      }
      const bool isWhen = equation.kind == Equation::Kind::When;
      for (const Equation& each : isWhen ? equation.branches.front().body : std::vector{equation}) {
        if (isOfReals(each) || !each.branches.empty()) copies.push_back(atTick(each));
      }
    }
    model_.equations.insert(model_.equations.end(), copies.begin(), copies.end());
    return followed ? std::optional(std::move(taps_)) : std::nullopt;
  }

 private:
  static bool isOfReals(const Equation& equation) {
    return equation.kind == Equation::Kind::Equal && equation.left->type.scalar == ir::Scalar::Real;
  }

  static bool isPlain(const Equation& when) {
    return when.branches.size() == 1 && std::ranges::all_of(when.branches.front().body, [](const Equation& each) {
             return each.kind == Equation::Kind::Equal && variableIn(*each.left) >= 0;
           });
  }

  static void collectTargets(const Equation& equation, std::set<int>& targets) {
    if (equation.kind == Equation::Kind::Equal) targets.insert(variableIn(*equation.left));
    for (const flat::Branch& branch : equation.branches) {
      for (const Equation& inner : branch.body) collectTargets(inner, targets);
    }
  }

  /// Whether the condition is true at the ticks of a `sample`, and otherwise at most at the start.
  bool readTicks(const Expr& condition, int depth = 0) {
    constexpr int kDeepest = 8;
    if (condition.op == Op::Sample) {
      taps_.starts.push_back(condition.operands[0]);
      taps_.periods.push_back(condition.operands[1]);
    }
    if (condition.op == Op::Sample || condition.op == Op::Initial) return true;
    if (condition.op == Op::Array || condition.op == Op::Or)
      return std::ranges::all_of(condition.operands, [&](const Expr* part) { return readTicks(*part, depth); });
    if (condition.op != Op::Variable || depth > kDeepest) return false;
    const auto definition = std::ranges::find_if(model_.equations, [&](const Equation& each) {
      return each.kind == Equation::Kind::Equal && each.left->op == Op::Variable && each.left->index == condition.index;
    });
    return definition != model_.equations.end() && readTicks(*definition->right, depth + 1);
  }

  /// Whether every clock is periodic, and none is derived from another.
  bool readClocks() {
    bool plain = true;
    for (const Equation& equation : model_.equations) {
      visitParts(module_, equation, [&](const Expr& expr) {
        if (expr.op == Op::RealClock) taps_.periods.push_back(expr.operands[0]);
        if (expr.op == Op::RationalClock)
          taps_.periods.push_back(module_.make(Op::Divide, {}, expr.operands, expr.range));
        const bool converts = expr.op >= Op::SubSample && expr.op <= Op::NoClock;
        plain = plain && !converts && expr.op != Op::EventClock && expr.op != Op::SolverClock;
        return true;
      });
    }
    return plain && !taps_.periods.empty();
  }

  bool isClocked(const Equation& equation) {
    bool found = false;
    visitParts(module_, equation, [&](const Expr& expr) {
      found = found || (expr.op == Op::Variable && positionOf(expr) >= 0);
      return expr.op != Op::Hold;
    });
    return found;
  }

  int positionOf(const Expr& read) const {
    const auto found = positions_.find(variableIn(read));
    return found != positions_.end() ? found->second : -1;
  }

  void tap(int variable) {
    if (!positions_.emplace(variable, static_cast<int>(positions_.size())).second) return;
    const flat::Variable own = model_.variables[variable];
    taps_.variables.push_back(variable);
    taps_.next.push_back(addUnknown(model_, "next " + own.name, own.type, own.origin));
    taps_.present.push_back(addZeroParameter(model_, "change of " + own.name, own.type, own.origin));
    taps_.previous.push_back(addZeroParameter(model_, "earlier change of " + own.name, own.type, own.origin));
  }

  /// Null unless it reads a tapped variable.
  const Expr* withOffset(const Expr& expr) {
    const Expr& read = expr.op == Op::Pre ? *expr.operands[0] : expr;
    if (positionOf(read) < 0) return nullptr;
    const int offset = (expr.op == Op::Pre ? taps_.previous : taps_.present)[positionOf(read)];
    return plus(model_, expr, elementsOf(model_, offset, read));
  }

  const Expr* recall(const Expr& pre) {
    const Expr& read = *pre.operands[0];
    const flat::Variable own = model_.variables[variableIn(read)];
    taps_.recalled.push_back(variableIn(read));
    const std::string name = "recalled change " + std::to_string(taps_.recalled.size());
    taps_.recalledOffsets.push_back(addZeroParameter(model_, name, own.type, own.origin));
    return plus(model_, read, elementsOf(model_, taps_.recalledOffsets.back(), read));
  }

  flat::Model& model_;
  ir::Module& module_;
  SampleTaps taps_;
  std::map<int, int> positions_;  ///< Of each tapped variable, in the lists of `taps_`.
};

}  // namespace

int addZeroParameter(flat::Model& model, std::string name, const ir::Type& like, const flat::Origin& origin) {
  const int index = addUnknown(model, std::move(name), like, origin);
  flat::Variable& added = model.variables.back();
  added.isProtected = false;
  added.variability = ir::Variability::Parameter;
  added.fixed = flat::forAll(true);
  added.binding =
      model.module->literal(added.type, {added.type.dims, std::vector<double>(ir::elementCount(added.type.dims)), {}});
  return index;
}

std::optional<DelayTaps> tapDelays(flat::Model& model) {
  DelayTaps taps;
  std::vector<Equation> added;
  const Equation* current = nullptr;
  bool followed = true;
  Substitution tap(*model.module, [&](const Expr& expr, Substitution& inner) -> const Expr* {
    followed = followed && expr.op != Op::SpatialDistribution;
    if (expr.op != Op::Delay) return nullptr;
    followed = followed && current->kind == Equation::Kind::Equal && expr.type.isScalar() &&
               expr.operands[1]->variability <= ir::Variability::Parameter;
    if (!followed) return &expr;
    const Expr* value = inner(expr.operands[0]);
    const std::string number = std::to_string(taps.times.size() + 1);
    taps.times.push_back(expr.operands[1]);
    taps.values.push_back(addUnknown(model, "input of delay " + number, {}, current->origin));
    taps.results.push_back(addZeroParameter(model, "change of delay " + number, {}, current->origin));
    added.push_back({Equation::Kind::Equal, current->origin,
                     model.reference(flat::VariableId(taps.values.back()), expr.range), value});
    return plus(model, expr, model.reference(flat::VariableId(taps.results.back()), expr.range));
  });
  for (Equation& equation : model.equations) {
    current = &equation;
    equation = tap(equation);
  }
  model.equations.insert(model.equations.end(), added.begin(), added.end());
  return followed && !hasAlgorithm(model) && !added.empty() ? std::optional(std::move(taps)) : std::nullopt;
}

std::optional<SampleTaps> tapSamples(flat::Model& model, const std::set<int>& clocked, const std::set<int>& wanted) {
  if (hasAlgorithm(model)) return std::nullopt;
  return clocked.empty() ? Sampler(model).tapWhens(wanted) : Sampler(model).tapClocks(clocked);
}

}  // namespace orrery::service::linear
