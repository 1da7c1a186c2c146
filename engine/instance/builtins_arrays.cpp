// Array functions (Modelica 3.6, sections 10.3 and 10.4).
#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "instance/builtins.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using syntax::Operator;

const Expr* Builtins::ndims() {
  expect(1, {"A"});
  return module_.integer(any(0).type.rank(), range_);
}

const Expr* Builtins::size() {
  expect(1, {"A", "i"});
  const Expr* which = has(1) ? typer_.values().fold(scalar(1, Scalar::Integer)) : nullptr;
  const std::optional<int> dimension = which != nullptr ? ir::literalInteger(*which) : std::nullopt;
  const auto check = [&](std::size_t rank) {
    if (dimension && (*dimension < 1 || *dimension > static_cast<int>(rank))) {
      fail("index-range", range_, "the array has no dimension {}", *dimension);
    }
  };
  // Asking a component for one size must not need its other sizes or its value, which may depend on the answer.
  if (Instance* named = typer_.expressions().namedInstance(*written_[0], place_); named != nullptr && !named->isClass) {
    check(named->dimensions.size());
    const int known = dimension ? typer_.components().dimension(*named, *dimension - 1) : ir::kUnknown;
    if (known != ir::kUnknown) return module_.integer(known, range_);
    if (which == nullptr && !named->dimensions.empty() && ir::known(typer_.components().dims(*named))) {
      return builder_.array(builder_.integers(named->dims), range_);
    }
  }
  const Expr& array = any(0);
  check(array.type.dims.size());
  if (dimension) return builder_.size(array, *dimension - 1, range_);
  if (array.type.isScalar()) return builder_.zeros({Scalar::Integer, {0}}, range_);
  const Expr* all = builder_.array(builder_.sizes(array, range_), range_);
  return which != nullptr ? builder_.subscript(*all, {which}, range_) : all;
}

const Expr* Builtins::scalarOf() {
  expect(1, {"A"});
  const Expr& array = any(0);
  const std::vector<int> ones(array.type.dims.size(), 1);
  return builder_.element(*builder_.conform(array, array.type.withDims(ones)), ones);
}

const Expr* Builtins::vector() {
  expect(1, {"A"});
  const Expr& array = any(0);
  if (array.type.rank() <= 1) return builder_.promote(array, 1, range_);
  const ir::Dims& dims = array.type.dims;
  if (std::count_if(dims.begin(), dims.end(), [](int size) { return size > 1; }) > 1) {
    reject("needs an array with at most one size above 1");
  }
  const Expr* count = module_.integer(1);
  for (const Expr* size : builder_.sizes(array, range_))
    count = typer_.values().fold(*arithmetic(Operator::Multiply, *count, *size));
  return builder_.reshape(array, {count}, range_);
}

const Expr* Builtins::matrix() {
  expect(1, {"A"});
  const Expr& array = any(0);
  if (array.type.rank() <= 2) return builder_.promote(array, 2, range_);
  return builder_.reshape(array, {builder_.size(array, 0, range_), builder_.size(array, 1, range_)}, range_);
}

const Expr* Builtins::promote() {
  expect(2, {"A", "n"});
  const Expr& array = any(0);
  const int rank = typer_.values().evaluate(scalar(1, Scalar::Integer), "the number of dimensions").asInteger();
  if (rank < array.type.rank() || rank > limits::kInstanceDepth) reject("cannot give that number of dimensions");
  return builder_.promote(array, rank, range_);
}

const Expr* Builtins::identity() {
  expect(1, {"n"});
  return typer_.operators().identity(*sizesFrom(0).front(), range_);
}

const Expr* Builtins::diagonal() {
  expect(1, {"v"});
  const Expr& v = ofRank(0, 1);
  const Expr& n = *builder_.size(v, 0, range_);
  const Expr& zero = *builder_.zeros(v.type.withDims({}), range_);
  return typer_.expressions().mapElements(n, range_, [&](const Expr& i) {
    return typer_.expressions().mapElements(n, range_, [&](const Expr& j) {
      const Expr& same = *typer_.values().fold(*arithmetic(Operator::Equal, i, j));
      if (same.op == Op::Literal) return same.value->asBoolean() ? builder_.subscript(v, {&i}, range_) : &zero;
      return builder_.choose(same, *builder_.subscript(v, {&i}, range_), zero, range_);
    });
  });
}

const Expr* Builtins::zerosOrOnes() {
  expectAtLeast(1);
  return builder_.fill(*module_.integer(name_ == "ones" ? 1 : 0), sizesFrom(0), range_);
}

const Expr* Builtins::fill() {
  expectAtLeast(2);
  const Expr& item = any(0);
  return builder_.fill(item, sizesFrom(1), range_);
}

const Expr* Builtins::linspace() {
  expect(3, {"x1", "x2", "n"});
  const Expr& first = scalar(0, Scalar::Real);
  const Expr& span = *arithmetic(Operator::Subtract, scalar(1, Scalar::Real), first);
  const Expr& n = *sizesFrom(2).front();
  if (ir::literalInteger(n).value_or(2) < 2) fail("bad-size", range_, "'linspace' needs at least 2 points");
  const Expr& one = *module_.integer(1);
  return typer_.expressions().mapElements(n, range_, [&](const Expr& i) {
    const Expr& steps =
        *arithmetic(Operator::Multiply, span, *typer_.values().fold(*arithmetic(Operator::Subtract, i, one)));
    return arithmetic(Operator::Add, first,
                      *arithmetic(Operator::Divide, steps, *arithmetic(Operator::Subtract, n, one)));
  });
}

const Expr* Builtins::array() {
  if (!call_.iterators.empty()) return typer_.expressions().comprehension(call_, call_.iterators.size(), place_);
  expectAtLeast(1);
  return typer_.expressions().array(call_, place_);
}

const Expr* Builtins::cat() {
  expectAtLeast(2);
  const int dimension = typer_.values().evaluate(scalar(0, Scalar::Integer), "the dimension to join along").asInteger();
  ir::Exprs parts;
  for (std::size_t i = 1; i < written_.size(); ++i) {
    parts.push_back(&any(i));
    if (dimension < 1 || dimension > parts.back()->type.rank())
      reject(fmt::format("needs arrays with a dimension {}", dimension));
  }
  return builder_.concatenate(parts, dimension - 1, range_);
}

const Expr* Builtins::reduce(Op op, const Expr& array, int dimensions) {
  const ir::Type& type = array.type;
  const bool ordered = type.isNumeric() || type.scalar == Scalar::Boolean || type.scalar == Scalar::Enumeration;
  const bool fits = op == Op::Sum       ? type.isNumeric() || type.scalar == Scalar::Record
                    : op == Op::Product ? type.isNumeric()
                                        : ordered;
  if (!fits || dimensions == 0 || (op != Op::Sum && dimensions != type.rank())) {
    fail("type-mismatch", range_, "'{}' does not apply to {}", name_, ir::describe(type));
  }
  const Expr* result = &array;
  if (array.op == Op::Array && !ir::known(type.dims) && dimensions > 1) {
    // Rows of differing lengths, as an inner range that depends on the outer one gives.
    ir::Exprs rows;
    for (const Expr* row : array.operands) rows.push_back(reduce(op, *row, dimensions - 1));
    return reduce(op, *builder_.array(rows, range_), 1);
  }
  for (int d = 0; d < dimensions; ++d) {
    result = type.scalar == Scalar::Record ? typer_.operators().sumOfRecords(*result, range_, place_)
                                           : builder_.reduce(op, *result, range_);
  }
  return result;
}

const Expr* Builtins::reduction() {
  if (!call_.iterators.empty()) {
    return reduce(op_, *typer_.expressions().comprehension(call_, call_.iterators.size(), place_),
                  static_cast<int>(call_.iterators.size()));
  }
  expect(1, {"A"});
  const Expr& array = any(0);
  if (!array.type.isScalar()) return reduce(op_, array, array.type.rank());
  typer_.diagnostics().warn("type-mismatch/lenient", range_, "this needs an array, and is given a single value");
  return &array;
}

const Expr* Builtins::extremum() {
  if (call_.operands.size() != 2) return reduction();
  expect(2, {"x", "y"});
  const Expr& x = any(0);
  const Expr& y = any(1);
  const ir::Type& type = ir::convertible(x.type, y.type) ? y.type : x.type;
  if (!x.type.isScalar() || !y.type.isScalar() || !ir::convertible(y.type, type) || type.scalar > Scalar::Enumeration ||
      type.scalar == Scalar::String) {
    fail("type-mismatch", range_, "'{}' does not apply to {} and {}", name_, ir::describe(x.type),
         ir::describe(y.type));
  }
  return builder_.elementwise(op_ == Op::Smallest ? Op::Min : Op::Max, type, {&x, &y}, range_);
}

const Expr* Builtins::transpose() {
  expect(1, {"A"});
  return builder_.transpose(any(0), range_);
}

const Expr* Builtins::outerProduct() {
  expect(2, {"x", "y"});
  const Expr& column = *builder_.promote(ofRank(0, 1), 2, range_);
  return arithmetic(Operator::Multiply, column,
                    *builder_.transpose(*builder_.promote(ofRank(1, 1), 2, range_), range_));
}

const Expr* Builtins::symmetric() {
  expect(1, {"A"});
  const Expr& a = ofRank(0, 2);
  builder_.conform(*builder_.transpose(a, range_), a.type);
  const Expr& n = *builder_.size(a, 0, range_);
  return typer_.expressions().mapElements(n, range_, [&](const Expr& i) {
    return typer_.expressions().mapElements(n, range_, [&](const Expr& j) {
      const auto pick = [&](Op op) {
        return typer_.values().fold(*builder_.elementwise(op, {Scalar::Integer}, {&i, &j}, range_));
      };
      return builder_.subscript(a, {pick(Op::Min), pick(Op::Max)}, range_);
    });
  });
}

const Expr* Builtins::cross() {
  expect(2, {"x", "y"});
  const Expr& x = *builder_.conform(numeric(0), ir::Type{Scalar::Real, {3}});
  const Expr& y = *builder_.conform(numeric(1), ir::Type{Scalar::Real, {3}});
  const auto term = [&](int i, int j) {
    return arithmetic(Operator::Multiply, *builder_.element(x, {i}), *builder_.element(y, {j}));
  };
  const auto minor = [&](int i, int j) { return arithmetic(Operator::Subtract, *term(i, j), *term(j, i)); };
  return builder_.array({minor(2, 3), minor(3, 1), minor(1, 2)}, range_);
}

const Expr* Builtins::skew() {
  expect(1, {"x"});
  const Expr& x = *builder_.conform(numeric(0), ir::Type{Scalar::Real, {3}});
  const auto plus = [&](int i) { return builder_.element(x, {i}); };
  const auto minus = [&](int i) { return builder_.elementwise(Op::Negate, x.type, {plus(i)}, range_); };
  const Expr* zero = module_.real(0);
  return builder_.nest({zero, minus(3), plus(2), plus(3), zero, minus(1), minus(2), plus(1), zero}, {3, 3}, range_);
}

}  // namespace orrery::instance
