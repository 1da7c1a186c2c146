#include "codegen/watches.h"

#include <cmath>

namespace orrery::codegen {
namespace {

using ir::Op;

/// A lower power of a signal is hardly narrower than the signal.
constexpr double kHighPower = 6;

bool isWhole(const Builder& b, Reg reg) {
  const auto value = b.constant(reg);
  return value && *value == std::floor(*value);
}

std::vector<Watched> ofPower(Builder& b, const Operation& x) {
  std::vector<Watched> all;
  if (x.bVaries) all.push_back({WatchKind::Exponent, x.b});
  if (!x.aVaries) return all;
  const auto exponent = b.constant(x.b);
  if (!isWhole(b, x.b) || *exponent < 0) all.push_back({WatchKind::Magnitude, x.a});
  if (!exponent || std::abs(*exponent) >= kHighPower) {
    // Near 1, where a high power turns from nothing to everything, this is its logarithm.
    const Reg logarithm = b.multiply(b.real(0.5), b.subtract(b.multiply(x.a, x.a), b.real(1)));
    all.push_back({WatchKind::Exponent, b.multiply(x.b, logarithm)});
  }
  return all;
}

}  // namespace

std::vector<Watched> watchedArguments(Builder& b, const Operation& x) {
  switch (x.op) {
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
    case Op::Min:
    case Op::Max:
      if (b.constant(x.a) == 0.0) return {{WatchKind::Sign, x.b}};
      return {{WatchKind::Sign, b.constant(x.b) == 0.0 ? x.a : b.subtract(b.asReal(x.a), x.b)}};
    case Op::Atan2:  // It jumps where its first argument passes zero.
    case Op::Abs:
    case Op::Sign: return {{WatchKind::Sign, x.a}};
    case Op::Floor:
    case Op::Ceil: return {{WatchKind::Cell, x.a}};
    case Op::Div:
    case Op::Mod:
    case Op::Rem: return {{WatchKind::Cell, b.divide(x.a, x.b)}};
    case Op::Sin:
    case Op::Cos: return {{WatchKind::Phase, x.a}};
    case Op::Tan: return {{WatchKind::Phase, x.a}, {WatchKind::Magnitude, b.apply(Op::Cos, x.a)}};
    case Op::Exp:
    case Op::Sinh:
    case Op::Cosh:
    case Op::Tanh:
    case Op::Atan: return {{WatchKind::Exponent, x.a}};
    case Op::Sqrt:
    case Op::Log:
    case Op::Log10: return {{WatchKind::Magnitude, x.a}};
    case Op::Asin:
    case Op::Acos: return {{WatchKind::Magnitude, b.subtract(b.real(1), b.multiply(x.a, x.a))}};
    case Op::Divide: return x.bVaries ? std::vector<Watched>{{WatchKind::Magnitude, x.b}} : std::vector<Watched>();
    case Op::Power: return ofPower(b, x);
    default: return {};
  }
}

bool hasDomainEdge(const Builder& b, const Operation& x) {
  return x.op == Op::Sqrt || x.op == Op::Asin || x.op == Op::Acos || (x.op == Op::Power && !isWhole(b, x.b));
}

Reg ontoDomain(Builder& b, const Operation& x, Reg watched, Reg slack) {
  const Reg zero = b.real(0);
  const Reg outside = b.apply(Op::Less, watched, zero);
  Reg moves = b.apply(Op::And, outside, b.apply(Op::GreaterEqual, b.add(watched, slack), zero));
  if (x.op == Op::Power) moves = b.apply(Op::And, moves, b.apply(Op::NotEqual, b.apply(Op::Floor, x.b), x.b));
  return b.select(moves, x.op == Op::Asin || x.op == Op::Acos ? b.apply(Op::Sign, x.a) : zero, x.a);
}

}  // namespace orrery::codegen
