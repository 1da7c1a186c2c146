#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "instance/typer.h"

namespace orrery::instance {

/// Types one call of a built-in function or operator. Its parts are in `builtins_*.cpp`.
class Builtins {
 public:
  Builtins(Typer& typer, const syntax::Expr& call, const Place& place);

  static bool defines(const syntax::Reference& name);
  /// The operation behind a name such as `sin`.
  static std::optional<ir::Op> mathematical(Name name);

  ir::Exprs outputs();
  std::optional<ir::Statement> action();

 private:
  using Result = const ir::Expr*;
  struct Entry {
    const char* name;
    Result (Builtins::*type)();
    ir::Op op = ir::Op::Literal;
    bool modelOnly = false;
  };
  static std::span<const Entry> table();
  /// Null if there is no such function.
  static const Entry* find(Name name);

  /// Matches the arguments to these inputs, of which the first `required` must be given.
  void expect(std::size_t required, std::initializer_list<std::string_view> inputs);
  /// Any number of positional arguments.
  void expectAtLeast(std::size_t required);
  bool has(std::size_t input) const { return input < written_.size() && written_[input] != nullptr; }
  const ir::Expr& any(std::size_t input);
  const ir::Expr& numeric(std::size_t input);
  const ir::Expr& scalar(std::size_t input, ir::Scalar type);
  /// A scalar that does not change during the run.
  const ir::Expr& parameter(std::size_t input, ir::Scalar type);
  const ir::Expr& ofRank(std::size_t input, int rank);
  ir::Exprs sizesFrom(std::size_t input);
  [[noreturn]] void reject(const std::string& reason) const;
  Result make(ir::Op op, const ir::Type& type, ir::Operands operands, ir::Variability least = ir::Variability::Constant,
              int index = 0);
  Result arithmetic(syntax::Operator op, const ir::Expr& a, const ir::Expr& b);

  // builtins_scalars.cpp
  Result real();
  Result abs();
  Result sign();
  Result rounding();
  Result division();
  Result ordinal();
  Result text();
  Result pure();
  Result instanceName();

  // builtins_arrays.cpp
  Result ndims();
  Result size();
  Result scalarOf();
  Result vector();
  Result matrix();
  Result promote();
  Result identity();
  Result diagonal();
  Result zerosOrOnes();
  Result fill();
  Result linspace();
  Result array();
  Result cat();
  Result reduction();
  Result extremum();
  Result transpose();
  Result outerProduct();
  Result symmetric();
  Result cross();
  Result skew();
  Result reduce(ir::Op op, const ir::Expr& array, int dimensions);

  // builtins_model.cpp
  Result der();
  Result pre();
  Result edge();
  Result change();
  Result phase();
  Result sample();
  Result noEvent();
  Result smooth();
  Result homotopy();
  Result semiLinear();
  Result delay();
  Result spatialDistribution();
  Result cardinality();
  Result graphQuery();
  Result stream();
  Result clock();
  Result clockedValue();
  Result resample();
  Result clockQuery();
  Result noValue();
  Result history(ir::Op op, const ir::Expr& variable);
  Members connected(std::size_t input);
  ir::Statement reinit();

  // automata.cpp
  Instance& state(std::size_t input);
  Result stateQuery();
  void declareStates();

  Typer& typer_;
  ir::Module& module_;
  ir::Builder& builder_;
  const syntax::Expr& call_;
  Place place_;
  SourceRange range_;
  std::string name_;
  const Entry& entry_;
  ir::Op op_ = ir::Op::Literal;
  std::vector<const syntax::Expr*> written_;
};

}  // namespace orrery::instance
