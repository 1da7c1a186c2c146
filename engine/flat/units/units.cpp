#include "flat/units/units.h"

#include <fmt/core.h>

#include "base/hash_map.h"
#include "flat/units/dimension.h"
#include "ir/arithmetic.h"

namespace orrery::flat {
namespace {

class UnitChecker {
 public:
  UnitChecker(const Model& model, Diagnostics& diagnostics) : model_(model), diagnostics_(diagnostics) {}

  void check(const std::vector<Equation>& equations) {
    for (const Equation& equation : equations) {
      if (!isUserText(equation.origin.range)) continue;
      if (equation.kind == Equation::Kind::Equal && !areInOneUnit(*equation.left, *equation.right)) {
        const bool connection = equation.origin.kind == Origin::Kind::Connection;
        alike(of(*equation.left), of(*equation.right), equation.origin.range,
              connection ? "the connected variables" : "the two sides");
      }
      for (const Branch& branch : equation.branches) {
        if (branch.condition != nullptr) of(*branch.condition);
        check(branch.body);
      }
    }
  }

  void checkBinding(const Variable& variable) {
    if (variable.binding == nullptr || variable.binding->op == ir::Op::Literal || !isUserText(variable.binding->range))
      return;
    const Inferred declared = ofUnit(variable.unit);
    const Inferred given = of(*variable.binding);
    if (declared && given && *declared != *given)
      alike(declared, given, variable.binding->range, fmt::format("'{}' and this value", variable.name));
  }

 private:
  using Inferred = std::optional<Dimension>;

  /// Most connections are settled by this alone.
  bool areInOneUnit(const ir::Expr& a, const ir::Expr& b) const {
    return a.op == ir::Op::Variable && b.op == ir::Op::Variable &&
           model_.variables[a.index].unit == model_.variables[b.index].unit;
  }

  Inferred alike(Inferred a, Inferred b, SourceRange range, std::string_view what) {
    if (!a || !b || *a == *b) return a ? a : b;
    diagnostics_.warn("unit-mismatch", range, "{} have different units: {} and {}", what, unitName(*a), unitName(*b));
    return std::nullopt;
  }

  /// A factor may hide a unit, as 9.81 does; the halves in formulas do not.
  Inferred ofFactor(const ir::Expr& e, bool divisor) {
    const bool half = e.op == ir::Op::Literal && e.type.isScalar() && e.value->asNumber() == (divisor ? 2 : 0.5);
    return half ? Dimension() : of(e);
  }

  Inferred ofUnit(Name unit) {
    const Inferred*& known = units_[unit];
    if (known == nullptr) known = &arena_.add<Inferred>(dimensionOf(unit.str()));
    return *known;
  }

  Inferred of(const ir::Expr& e) {
    if (e.operands.empty() || e.op == ir::Op::Array || e.op == ir::Op::Sum || e.op == ir::Op::Subscript)
      return infer(e);
    if (const Inferred* const* known = inferred_.find(&e)) return **known;
    const Inferred& result = arena_.add<Inferred>(infer(e));
    inferred_.set(&e, &result);
    return result;
  }

  Inferred infer(const ir::Expr& e) {
    using ir::Op;
    constexpr Dimension kSecond{{0, 0, 1}};
    const auto operand = [&](int k) { return of(*e.operands[k]); };
    switch (e.op) {
      case Op::Variable: return ofUnit(model_.variables[e.index].unit);
      case Op::Time: return kSecond;
      case Op::Der: return operand(0) ? Inferred(operand(0)->times(kSecond, -1)) : std::nullopt;
      case Op::Add:
      case Op::Subtract:
      case Op::Min:
      case Op::Max: return alike(operand(0), operand(1), e.range, "these terms");
      case Op::If: operand(0); return alike(operand(1), operand(2), e.range, "the branches");
      case Op::Multiply:
      case Op::MatrixProduct:
      case Op::Divide: {
        const Inferred a = ofFactor(*e.operands[0], false);
        const Inferred b = ofFactor(*e.operands[1], e.op == Op::Divide);
        return a && b ? Inferred(a->times(*b, e.op == Op::Divide ? -1 : 1)) : std::nullopt;
      }
      case Op::Sqrt: return operand(0) ? Inferred(Dimension().times(*operand(0), 0.5)) : std::nullopt;
      case Op::Power:
        if (!operand(0) || e.operands[1]->op != Op::Literal || e.operands[1]->type.scalar != ir::Scalar::Integer ||
            !e.operands[1]->type.isScalar())
          break;
        return Dimension().times(*operand(0), e.operands[1]->value->asNumber());
      case Op::Sin:
      case Op::Cos:
      case Op::Tan:
      case Op::Exp: operand(0); break;
      case Op::Negate:
      case Op::Abs:
      case Op::Subscript:
      case Op::Transpose:
      case Op::Sum:
      case Op::Pre:
      case Op::NoEvent:
      case Op::Smooth:
      case Op::Delay: return operand(0);
      default:
        if (ir::isRelation(e.op)) alike(operand(0), operand(1), e.range, "the compared values");
    }
    return std::nullopt;
  }

  const Model& model_;
  Diagnostics& diagnostics_;
  Arena arena_;
  HashMap<const ir::Expr*, const Inferred*> inferred_;
  HashMap<Name, const Inferred*> units_;
};

}  // namespace

void checkUnits(const Model& model, Diagnostics& diagnostics) {
  UnitChecker checker(model, diagnostics);
  checker.check(model.equations);
  checker.check(model.initialEquations);
  for (const Variable& variable : model.variables) checker.checkBinding(variable);
}

}  // namespace orrery::flat
