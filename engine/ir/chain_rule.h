#pragma once

#include <numbers>

#include "base/diagnostic.h"
#include "ir/expression.h"

namespace orrery::ir {

/// An operation's operands and result, and the derivatives of the operands. With one operand, `b` is `a` again.
template <class Term>
struct Application {
  Term a;
  Term b;
  Term result;
  Term da;
  Term db;
};

/// The derivative of an elementwise operation on Reals. This one table serves the equations, the functions and the
/// running program. Each brings an algebra `m` for its own kind of term:
///
///     number(x)                          a constant
///     of(op, a, b)                       an operation; one with a single operand ignores b
///     choose(relation, x, y, a, b)       a if the relation holds of x and y, else b
///     isZero(d)                          whether a derivative is known to vanish
template <class Algebra, class Term>
Term chainRule(Algebra& m, Op op, const Application<Term>& x) {
  const Term a = x.a;
  const Term b = x.b;
  const Term da = x.da;
  const Term db = x.db;
  const auto one = [&](Op unary, Term p) { return m.of(unary, p, p); };
  const auto add = [&](Term p, Term q) { return m.of(Op::Add, p, q); };
  const auto subtract = [&](Term p, Term q) { return m.of(Op::Subtract, p, q); };
  const auto times = [&](Term p, Term q) { return m.of(Op::Multiply, p, q); };
  const auto over = [&](Term p, Term q) { return m.of(Op::Divide, p, q); };
  const auto complement = [&](Term p) { return subtract(m.number(1), times(p, p)); };
  switch (op) {
    case Op::Convert: return da;
    case Op::Negate: return one(Op::Negate, da);
    case Op::Add: return add(da, db);
    case Op::Subtract: return subtract(da, db);
    case Op::Multiply: {
      const Term first = times(da, b);
      return add(first, times(a, db));
    }
    case Op::Divide: return over(subtract(da, times(x.result, db)), b);
    case Op::Power: {
      // The choices keep a zero base from failing where the power itself is fine.
      const Term zero = m.number(0);
      const Term lowered = m.choose(Op::Equal, b, zero, zero, subtract(b, m.number(1)));
      const Term byBase = m.isZero(da) ? da : times(times(b, m.of(Op::Power, a, lowered)), da);
      if (m.isZero(db)) return byBase;
      const Term logarithm = m.choose(Op::Equal, a, zero, zero, one(Op::Log, a));
      return add(byBase, times(times(x.result, logarithm), db));
    }
    case Op::Abs: return m.choose(Op::GreaterEqual, a, m.number(0), da, one(Op::Negate, da));
    case Op::Sqrt: return over(da, add(x.result, x.result));
    case Op::Sin: return times(one(Op::Cos, a), da);
    case Op::Cos: return one(Op::Negate, times(one(Op::Sin, a), da));
    case Op::Tan: return times(add(m.number(1), times(x.result, x.result)), da);
    case Op::Asin: return over(da, one(Op::Sqrt, complement(a)));
    case Op::Acos: return one(Op::Negate, over(da, one(Op::Sqrt, complement(a))));
    case Op::Atan: return over(da, add(m.number(1), times(a, a)));
    case Op::Atan2: return over(subtract(times(b, da), times(a, db)), add(times(a, a), times(b, b)));
    case Op::Sinh: return times(one(Op::Cosh, a), da);
    case Op::Cosh: return times(one(Op::Sinh, a), da);
    case Op::Tanh: return times(complement(x.result), da);
    case Op::Exp: return times(x.result, da);
    case Op::Log: return over(da, a);
    case Op::Log10: return over(da, times(m.number(std::numbers::ln10), a));
    case Op::Min: return m.choose(Op::Less, a, b, da, db);
    case Op::Max: return m.choose(Op::Greater, a, b, da, db);
    case Op::Mod: return subtract(da, times(one(Op::Floor, over(a, b)), db));
    case Op::Rem: return subtract(da, times(m.of(Op::Div, a, b), db));
    case Op::Sign:
    case Op::Floor:
    case Op::Ceil:
    case Op::Div: return m.number(0);
    default: internalError("an operation has no derivative");
  }
}

}  // namespace orrery::ir
