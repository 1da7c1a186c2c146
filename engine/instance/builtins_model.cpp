// Operators of time, events, connections and clocks (Modelica 3.6, sections 3.7.4, 3.7.5 and chapter 16).
#include <fmt/core.h>

#include <algorithm>

#include "instance/builtins.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using ir::Variability;

const Expr* Builtins::der() {
  expect(1, {"expr"});
  const Expr& x = any(0);
  const bool steady = x.variability <= Variability::Parameter;
  if (x.type.scalar != Scalar::Real && !(steady && x.type.isNumeric())) {
    fail("type-mismatch", range_, "'der' needs a Real, not {}", ir::describe(x.type));
  }
  if (x.type.scalar != Scalar::Real)
    typer_.diagnostics().warn("type-mismatch/strict", range_, "'der' needs a Real, not an Integer");
  if (steady) return builder_.fill(*module_.real(0, range_), builder_.sizes(x, range_), range_);
  return make(Op::Der, x.type, {&x}, Variability::Continuous);
}

/// `pre` or `previous` of each variable that a reference names.
const Expr* Builtins::history(Op op, const Expr& variable) {
  if (variable.variability <= Variability::Parameter) return &variable;
  if (variable.op == Op::Record) {
    return builder_.lift({&variable}, variable.type.dims, [&](const ir::Exprs& f) { return history(op, *f[0]); });
  }
  if (variable.op == Op::Array) {
    ir::Exprs items;
    for (const Expr* item : variable.operands) items.push_back(history(op, *item));
    return builder_.array(items, range_);
  }
  if (variable.op == Op::Subscript && variable.operands[0]->op == Op::Array) {
    return builder_.subscript(*history(op, *variable.operands[0]),
                              {variable.operands.begin() + 1, variable.operands.end()}, range_);
  }
  if ((variable.op == Op::Subscript ? variable.operands[0]->op : variable.op) != Op::Variable)
    reject("needs a variable");
  return module_.add({op, Variability::Discrete, 0, variable.type, range_, {&variable}});
}

const Expr* Builtins::pre() {
  expect(1, {"y"});
  return history(Op::Pre, any(0));
}

const Expr* Builtins::edge() {
  expect(1, {"b"});
  const Expr& b = any(0);
  return arithmetic(syntax::Operator::And, b,
                    *typer_.operators().unary(syntax::Operator::Not, *history(Op::Pre, b), range_, place_));
}

const Expr* Builtins::change() {
  expect(1, {"v"});
  const std::function<const Expr*(const Expr&)> changed = [&](const Expr& v) {
    if (v.type.isScalar())
      return typer_.operators().eventful(Op::NotEqual, {Scalar::Boolean}, {&v, history(Op::Pre, v)}, range_, place_);
    return typer_.expressions().mapElements(*builder_.size(v, 0, range_), range_, [&](const Expr& i) {
      return changed(*builder_.subscript(v, {&i}, range_));
    });
  };
  const Expr& v = any(0);
  if (v.type.scalar > Scalar::Enumeration) reject(fmt::format("does not apply to {}", ir::describe(v.type)));
  return changed(v);
}

const Expr* Builtins::phase() {
  expect(0, {});
  return make(op_, {Scalar::Boolean}, {}, Variability::Discrete);
}

const Expr* Builtins::sample() {
  const bool periodic =
      std::any_of(call_.named.begin(), call_.named.end(), [](auto& n) { return n.name == "interval"; });
  periodic ? expect(2, {"start", "interval"}) : expect(1, {"u", "c"});
  const Expr* clock = has(1) ? &any(1) : make(Op::InferredClock, {Scalar::Clock}, {}, Variability::Discrete);
  if (clock->type.scalar != Scalar::Clock) {
    return make(Op::Sample, {Scalar::Boolean}, {&parameter(0, Scalar::Real), &parameter(1, Scalar::Real)},
                Variability::Discrete);
  }
  const std::function<const Expr*(const Expr&)> sampled = [&](const Expr& u) {
    if (u.op == Op::Record) return builder_.lift({&u}, u.type.dims, [&](const ir::Exprs& f) { return sampled(*f[0]); });
    return module_.add({Op::ClockedSample, Variability::Discrete, 0, u.type, range_, {&u, clock}});
  };
  return sampled(any(0));
}

const Expr* Builtins::noEvent() {
  expect(1, {"expr"});
  place_.noEvent = true;
  const std::function<const Expr*(const Expr&)> quiet = [&](const Expr& e) {
    if (e.op == Op::Record) return builder_.lift({&e}, e.type.dims, [&](const ir::Exprs& f) { return quiet(*f[0]); });
    return place_.inFunction() || e.variability <= Variability::Parameter ? &e : make(Op::NoEvent, e.type, {&e});
  };
  return quiet(any(0));
}

const Expr* Builtins::smooth() {
  expect(2, {"p", "expr"});
  const Expr& order = parameter(0, Scalar::Integer);
  const Expr& e = any(1);
  if (!e.type.isNumeric() && e.op != Op::Record) reject("needs a Real expression");
  if (place_.inRoutine() || e.op == Op::Record || e.variability <= Variability::Parameter) return &e;
  return make(Op::Smooth, e.type, {&e}, Variability::Constant,
              typer_.values().evaluate(order, "the order of smoothness").asInteger());
}

const Expr* Builtins::homotopy() {
  expect(2, {"actual", "simplified"});
  const Expr& actual = numeric(0);
  const Expr& simplified = numeric(1);
  if (place_.inRoutine()) return &actual;
  return builder_.elementwise(Op::Homotopy, {Scalar::Real}, {&actual, &simplified}, range_);
}

const Expr* Builtins::semiLinear() {
  expect(3, {"x", "positiveSlope", "negativeSlope"});
  const ir::Exprs operands = {&numeric(0), &numeric(1), &numeric(2)};
  if (!place_.inRoutine()) return builder_.elementwise(Op::SemiLinear, {Scalar::Real}, operands, range_);
  const auto part = [&](Op op, const Expr* slope) {
    const Expr* clipped = builder_.elementwise(op, {Scalar::Real}, {operands[0], module_.real(0)}, range_);
    return builder_.elementwise(Op::Multiply, {Scalar::Real}, {clipped, slope}, range_);
  };
  return builder_.elementwise(Op::Add, {Scalar::Real}, {part(Op::Max, operands[1]), part(Op::Min, operands[2])},
                              range_);
}

const Expr* Builtins::delay() {
  expect(2, {"expr", "delayTime", "delayMax"});
  const Expr& value = any(0);
  if (value.type.scalar > Scalar::Boolean && value.type.scalar != Scalar::Enumeration) reject("needs a number");
  const Expr& time = has(2) ? scalar(1, Scalar::Real) : parameter(1, Scalar::Real);
  return make(Op::Delay, value.type, {&value, &time, has(2) ? &parameter(2, Scalar::Real) : &time},
              value.type.scalar == Scalar::Real ? Variability::Continuous : Variability::Discrete);
}

const Expr* Builtins::spatialDistribution() {
  expect(4, {"in0", "in1", "x", "positiveVelocity", "initialPoints", "initialValues"});
  const auto profile = [&](std::size_t input, double last) {
    return has(input) ? &ofRank(input, 1) : builder_.array({module_.real(0), module_.real(last)}, range_);
  };
  const Expr* points = profile(4, 1);
  const Expr* values = builder_.conform(*profile(5, 0), ir::Type{Scalar::Real, points->type.dims});
  if (std::max(points->variability, values->variability) > Variability::Parameter)
    reject("needs parameters as its initial profile");
  return make(op_, {Scalar::Real},
              {&scalar(0, Scalar::Real), &scalar(1, Scalar::Real), &scalar(2, Scalar::Real),
               &scalar(3, Scalar::Boolean), points, values},
              Variability::Continuous);
}

Members Builtins::connected(std::size_t input) {
  if (written_[input]->kind != syntax::Expr::Kind::Reference) reject("needs a connector or a part of one");
  if (place_.inFamily) fail("not-uniform", range_, "connections differ along the loop");
  if (typer_.topology() == nullptr) reject("cannot decide which components and connections there are");
  return typer_.expressions().members(written_[input]->reference, place_).value_or(Members{{}, {}});
}

const Expr* Builtins::cardinality() {
  expect(1, {"c"});
  const Members named = connected(0);
  if (named.items.empty()) return module_.integer(0, range_);
  if (!named.dims.empty() || !named.items.front().instance->ancestry->connector) reject("needs a single connector");
  return module_.integer(typer_.topology()->cardinality(named.items.front()), range_);
}

const Expr* Builtins::graphQuery() {
  expect(1, {"node"});
  const Members named = connected(0);
  if (named.items.empty()) return module_.boolean(false, range_);
  Instance& node = *named.items.front().instance;
  Topology& topology = *typer_.topology();
  return module_.boolean(name_ == "Connections.isRoot" ? topology.isRoot(node, range_) : topology.rooted(node, range_),
                         range_);
}

const Expr* Builtins::stream() {
  expect(1, {"v"});
  const Members named = connected(0);
  ir::Exprs items;
  for (const Member& member : named.items) {
    if (member.instance->transport != syntax::Transport::Stream) reject("needs a stream variable");
    items.push_back(name_ == "inStream" ? typer_.topology()->inStream(member, range_)
                                        : typer_.topology()->actualStream(member, range_));
  }
  if (items.empty()) return builder_.zeros(any(0).type, range_);
  return builder_.nest(items, named.dims, range_);
}

const Expr* Builtins::clock() {
  const ir::Type type{Scalar::Clock};
  const auto made = [&](Op op, ir::Operands operands) {
    return module_.add({op, Variability::Discrete, 0, type, range_, operands});
  };
  if (call_.operands.empty() && call_.named.empty()) return made(Op::InferredClock, {});
  const syntax::Expr* first = call_.operands.empty() ? call_.named.front().value : call_.operands.front();
  for (const syntax::NamedArgument& named : call_.named) {
    if (named.name == "c" || named.name == "condition" || named.name == "intervalCounter") first = named.value;
  }
  switch (typer_.expressions().expression(*first, place_)->type.scalar) {
    case Scalar::Integer:
      expect(1, {"intervalCounter", "resolution"});
      return made(Op::RationalClock,
                  {&scalar(0, Scalar::Integer), has(1) ? &parameter(1, Scalar::Integer) : module_.integer(1)});
    case Scalar::Boolean:
      expect(1, {"condition", "startInterval"});
      return made(Op::EventClock, {&scalar(0, Scalar::Boolean), has(1) ? &scalar(1, Scalar::Real) : module_.real(0)});
    case Scalar::Clock:
      expect(2, {"c", "solverMethod"});
      return made(Op::SolverClock, {&scalar(0, Scalar::Clock), typer_.values().fold(parameter(1, Scalar::String))});
    default: expect(1, {"interval"}); return made(Op::RealClock, {&scalar(0, Scalar::Real)});
  }
}

const Expr* Builtins::clockedValue() {
  expect(1, {"u"});
  const Expr& u = any(0);
  if (op_ == Op::Previous) return history(op_, u);
  const std::function<const Expr*(const Expr&)> wrapped = [&](const Expr& e) {
    if (e.op == Op::Record) return builder_.lift({&e}, e.type.dims, [&](const ir::Exprs& f) { return wrapped(*f[0]); });
    return module_.add({op_, Variability::Discrete, 0, e.type, range_, {&e}});
  };
  return wrapped(u);
}

const Expr* Builtins::resample() {
  const bool shifts = op_ == Op::ShiftSample || op_ == Op::BackSample;
  if (shifts) {
    expect(2, {"u", op_ == Op::ShiftSample ? "shiftCounter" : "backCounter", "resolution"});
  } else {
    expect(1, {"u", "factor"});
  }
  const auto count = [&](std::size_t input, int fallback) {
    const int value = has(input)
                          ? typer_.values().evaluate(parameter(input, Scalar::Integer), "a clock's factor").asInteger()
                          : fallback;
    if (value < fallback) reject(fmt::format("needs a factor of at least {}", fallback));
    return module_.integer(value, range_);
  };
  const std::function<const Expr*(const Expr&)> wrapped = [&](const Expr& e) {
    if (e.op == Op::Record) return builder_.lift({&e}, e.type.dims, [&](const ir::Exprs& f) { return wrapped(*f[0]); });
    ir::Exprs operands = {&e, count(1, 0)};
    if (shifts) operands.push_back(count(2, 1));
    return module_.add({op_, Variability::Discrete, 0, e.type, range_, operands});
  };
  return wrapped(any(0));
}

const Expr* Builtins::clockQuery() {
  expect(0, {"u"});
  ir::Exprs operands;
  if (has(0)) {
    const Expr& u = *ir::leaves(any(0)).front();
    operands.push_back(builder_.element(u, std::vector<int>(u.type.dims.size(), 1)));
  }
  return module_.add(
      {op_, Variability::Discrete, 0, {op_ == Op::Interval ? Scalar::Real : Scalar::Boolean}, range_, operands});
}

ir::Statement Builtins::reinit() {
  expect(2, {"x", "expr"});
  if (!place_.inWhen) fail("bad-place", range_, "reinit belongs in a when-equation");
  const Expr& state = any(0);
  if (written_[0]->kind != syntax::Expr::Kind::Reference || state.type.scalar != Scalar::Real ||
      (state.variability != Variability::Continuous && ir::elementCount(state.type.dims) != 0)) {
    reject("needs a continuous Real variable");
  }
  return {ir::Statement::Kind::Reinit,
          range_,
          {&state},
          {typer_.expressions().expression(*written_[1], place_, state.type)}};
}

}  // namespace orrery::instance
