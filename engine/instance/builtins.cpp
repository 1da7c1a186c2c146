#include "instance/builtins.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using ir::Statement;

std::span<const Builtins::Entry> Builtins::table() {
  using B = Builtins;
  static constexpr auto kTable = std::to_array<Entry>({
      {"sqrt", &B::real, Op::Sqrt},
      {"sin", &B::real, Op::Sin},
      {"cos", &B::real, Op::Cos},
      {"tan", &B::real, Op::Tan},
      {"asin", &B::real, Op::Asin},
      {"acos", &B::real, Op::Acos},
      {"atan", &B::real, Op::Atan},
      {"atan2", &B::real, Op::Atan2},
      {"sinh", &B::real, Op::Sinh},
      {"cosh", &B::real, Op::Cosh},
      {"tanh", &B::real, Op::Tanh},
      {"exp", &B::real, Op::Exp},
      {"log", &B::real, Op::Log},
      {"log10", &B::real, Op::Log10},
      {"abs", &B::abs},
      {"sign", &B::sign},
      {"floor", &B::rounding, Op::Floor},
      {"ceil", &B::rounding, Op::Ceil},
      {"integer", &B::rounding, Op::Floor},
      {"div", &B::division, Op::Div},
      {"mod", &B::division, Op::Mod},
      {"rem", &B::division, Op::Rem},
      {"Integer", &B::ordinal},
      {"String", &B::text},
      {"pure", &B::pure},
      {"getInstanceName", &B::instanceName},

      {"ndims", &B::ndims},
      {"size", &B::size},
      {"scalar", &B::scalarOf},
      {"vector", &B::vector},
      {"matrix", &B::matrix},
      {"promote", &B::promote},
      {"identity", &B::identity},
      {"diagonal", &B::diagonal},
      {"zeros", &B::zerosOrOnes},
      {"ones", &B::zerosOrOnes},
      {"fill", &B::fill},
      {"linspace", &B::linspace},
      {"array", &B::array},
      {"cat", &B::cat},
      {"sum", &B::reduction, Op::Sum},
      {"product", &B::reduction, Op::Product},
      {"min", &B::extremum, Op::Smallest},
      {"max", &B::extremum, Op::Largest},
      {"transpose", &B::transpose},
      {"outerProduct", &B::outerProduct},
      {"symmetric", &B::symmetric},
      {"cross", &B::cross},
      {"skew", &B::skew},

      {"der", &B::der, Op::Der, true},
      {"pre", &B::pre, Op::Pre, true},
      {"edge", &B::edge, Op::Pre, true},
      {"change", &B::change, Op::Pre, true},
      {"initial", &B::phase, Op::Initial, true},
      {"terminal", &B::phase, Op::Terminal, true},
      {"sample", &B::sample, Op::Sample, true},
      {"noEvent", &B::noEvent},
      {"smooth", &B::smooth},
      {"homotopy", &B::homotopy},
      {"semiLinear", &B::semiLinear},
      {"delay", &B::delay, Op::Delay, true},
      {"spatialDistribution", &B::spatialDistribution, Op::SpatialDistribution, true},
      {"cardinality", &B::cardinality, Op::Literal, true},
      {"rooted", &B::graphQuery, Op::Literal, true},
      {"Connections.rooted", &B::graphQuery, Op::Literal, true},
      {"Connections.isRoot", &B::graphQuery, Op::Literal, true},
      {"inStream", &B::stream, Op::Literal, true},
      {"actualStream", &B::stream, Op::Literal, true},

      {"Clock", &B::clock, Op::Literal, true},
      {"hold", &B::clockedValue, Op::Hold, true},
      {"noClock", &B::clockedValue, Op::NoClock, true},
      {"previous", &B::clockedValue, Op::Previous, true},
      {"subSample", &B::resample, Op::SubSample, true},
      {"superSample", &B::resample, Op::SuperSample, true},
      {"shiftSample", &B::resample, Op::ShiftSample, true},
      {"backSample", &B::resample, Op::BackSample, true},
      {"interval", &B::clockQuery, Op::Interval, true},
      {"firstTick", &B::clockQuery, Op::FirstTick, true},

      {"transition", &B::noValue, Op::Literal, true},
      {"initialState", &B::noValue, Op::Literal, true},
      {"activeState", &B::stateQuery, Op::Literal, true},
      {"ticksInState", &B::stateQuery, Op::Literal, true},
      {"timeInState", &B::stateQuery, Op::Literal, true},

      {"assert", &B::noValue},
      {"terminate", &B::noValue, Op::Literal, true},
      {"reinit", &B::noValue, Op::Literal, true},
      {"Connections.branch", &B::noValue, Op::Literal, true},
      {"Connections.root", &B::noValue, Op::Literal, true},
      {"Connections.potentialRoot", &B::noValue, Op::Literal, true},
  });
  return kTable;
}

const Builtins::Entry* Builtins::find(Name name) {
  static const HashMap<Name, const Entry*> kIndex = [] {
    HashMap<Name, const Entry*> index;
    for (const Entry& entry : table()) index.set(Name(entry.name), &entry);
    return index;
  }();
  const Entry* const* found = kIndex.find(name);
  return found != nullptr ? *found : nullptr;
}

bool Builtins::defines(const syntax::Reference& name) {
  if (name.parts.size() == 1) return find(name.parts.front().name) != nullptr;
  return name.parts.size() == 2 && name.parts.front().name == "Connections" &&
         find(Name(syntax::dotted(name))) != nullptr;
}

std::optional<Op> Builtins::mathematical(Name name) {
  const Entry* found = find(name);
  return found != nullptr && found->type == &Builtins::real ? std::optional(found->op) : std::nullopt;
}

Builtins::Builtins(Typer& typer, const syntax::Expr& call, const Place& place)
    : typer_(typer),
      module_(typer.module()),
      builder_(typer.builder()),
      call_(call),
      place_(place),
      range_(call.range),
      name_(syntax::dotted(call.reference)),
      entry_(*find(Name(name_))),
      op_(entry_.op) {
  if (entry_.modelOnly && place.inFunction()) {
    fail("bad-place", range_, "'{}' cannot be used in a function", name_);
  }
}

ir::Exprs Builtins::outputs() {
  const Expr* first = (this->*entry_.type)();
  if (op_ != Op::SpatialDistribution) return {first};
  return {first, make(op_, first->type, first->operands, first->variability, 1)};
}

std::optional<Statement> Builtins::action() {
  if (name_ == "assert") {
    expect(2, {"condition", "message", "level"});
    // Whether an assertion holds is checked at each step, and needs no event.
    Place quiet = place_;
    quiet.noEvent = true;
    const Expr* holds = typer_.expressions().condition(*written_[0], quiet);
    if (!place_.inFunction() && holds->variability > ir::Variability::Parameter)
      holds = make(Op::NoEvent, holds->type, {holds});
    const Expr* level = module_.integer(2);
    if (has(2))
      level =
          typer_.expressions().expression(*written_[2], place_, typer_.components().predefinedType("AssertionLevel"));
    const Expr& message = scalar(1, Scalar::String);
    if (holds->variability == ir::Variability::Constant && typer_.values().staticCondition(*holds) == true)
      return std::nullopt;
    return Statement{Statement::Kind::Assert, range_, {}, {holds, &message, level}};
  }
  if (name_ == "terminate") {
    expect(1, {"message"});
    return Statement{Statement::Kind::Terminate, range_, {}, {&scalar(0, Scalar::String)}};
  }
  if (name_ == "reinit") return reinit();
  if (name_.starts_with("Connections.")) fail("bad-place", range_, "'{}' cannot stand here", name_);
  if (name_ == "transition" || name_ == "initialState") {
    declareStates();
  } else {
    outputs();
  }
  return std::nullopt;
}

const Expr* Builtins::noValue() { reject("gives no value"); }

void Builtins::reject(const std::string& reason) const { fail("bad-call", range_, "'{}' {}", name_, reason); }

void Builtins::expect(std::size_t required, std::initializer_list<std::string_view> inputs) {
  if (!call_.iterators.empty()) reject("cannot have iterators");
  if (call_.operands.size() > inputs.size()) reject(fmt::format("takes at most {} argument(s)", inputs.size()));
  written_ = call_.operands;
  written_.resize(inputs.size());
  for (const syntax::NamedArgument& named : call_.named) {
    const std::size_t slot = std::find(inputs.begin(), inputs.end(), named.name.str()) - inputs.begin();
    if (slot == inputs.size()) reject(fmt::format("has no input '{}'", named.name.str()));
    if (has(slot)) reject(fmt::format("is given '{}' twice", named.name.str()));
    written_[slot] = named.value;
  }
  for (std::size_t i = 0; i < required; ++i) {
    if (!has(i)) reject(fmt::format("needs {} argument(s)", required));
  }
}

void Builtins::expectAtLeast(std::size_t required) {
  if (!call_.iterators.empty() || !call_.named.empty()) reject("takes only positional arguments");
  if (call_.operands.size() < required) reject(fmt::format("needs at least {} argument(s)", required));
  written_ = call_.operands;
}

const Expr& Builtins::any(std::size_t input) { return *typer_.expressions().expression(*written_[input], place_); }

const Expr& Builtins::numeric(std::size_t input) {
  const Expr& typed = any(input);
  if (!typed.type.isNumeric()) {
    fail("type-mismatch", written_[input]->range, "'{}' needs a number, not {}", name_, ir::describe(typed.type));
  }
  return typed;
}

const Expr& Builtins::scalar(std::size_t input, Scalar type) {
  return *typer_.expressions().expression(*written_[input], place_, {type});
}

const Expr& Builtins::parameter(std::size_t input, Scalar type) {
  const Expr& typed = scalar(input, type);
  if (typed.variability > ir::Variability::Parameter && !place_.inRoutine()) {
    if (place_.inFamily) fail("not-uniform", typed.range, "this argument differs along the loop");
    fail("variability", written_[input]->range, "this argument of '{}' must not change during the run", name_);
  }
  return typed;
}

const Expr& Builtins::ofRank(std::size_t input, int rank) {
  const Expr& typed = any(input);
  if (typed.type.rank() != rank) {
    fail("type-mismatch", written_[input]->range, "'{}' needs a {}, not {}", name_, rank == 1 ? "vector" : "matrix",
         ir::describe(typed.type));
  }
  return typed;
}

ir::Exprs Builtins::sizesFrom(std::size_t input) {
  ir::Exprs sizes;
  for (; input < written_.size(); ++input) sizes.push_back(typer_.values().fold(scalar(input, Scalar::Integer)));
  return sizes;
}

const Expr* Builtins::make(Op op, const ir::Type& type, ir::Operands operands, ir::Variability least, int index) {
  return module_.make(op, type, operands, range_, index, least);
}

const Expr* Builtins::arithmetic(syntax::Operator op, const Expr& a, const Expr& b) {
  return typer_.operators().binary(op, a, b, range_, place_);
}

}  // namespace orrery::instance
