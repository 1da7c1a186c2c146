#pragma once

#include <unordered_map>
#include <vector>

#include "codegen/function_arrays.h"
#include "codegen/watches.h"
#include "ir/function.h"

namespace orrery::codegen {

/// A library's function that would watch at more places is not watched. An equation of state compares its arguments
/// hundreds of times, only to pick the formula for a region.
constexpr int kMostLibrarySites = 12;

/// The routines of the functions lowered so far.
///
/// Such a routine takes the arena's top and then the inputs. It gives the outputs and, if there is an array among them,
/// the arena's new top. A scalar travels as a Real; an array as its slot and those sizes that its type leaves unknown.
class FunctionTable {
 public:
  explicit FunctionTable(Program& program) : program_(program) {}

  std::vector<Datum> call(Builder& builder, Arrays& arrays, const ir::Function& function, std::vector<Datum> inputs);
  /// The first slot of a constant array.
  int constant(const ir::Value& value);
  /// Appends to the trace that is being written, if there is one.
  void watch(Builder& builder, const Watched& watched);
  /// An estimate of how often one call does that.
  int traceLength(const ir::Function& function) { return isUntraced(function) ? 0 : lowered(function).traceLength; }
  bool isUntraced(const ir::Function& function) {
    return !isUserText(function.range) && lowered(function).sites > kMostLibrarySites;
  }
  /// The same, with each loop counted once.
  int sites(const ir::Function& function) { return isUntraced(function) ? 0 : lowered(function).sites; }

 private:
  struct Entry {
    RoutineId routine;
    bool finished = false;
    bool reachesCycle = false;
    int traceLength = 0;
    int sites = 0;
  };

  Entry& lowered(const ir::Function& function);

  Program& program_;
  std::unordered_map<const ir::Function*, Entry> entries_;
  std::unordered_map<const ir::Value*, int> constants_;
  RoutineId append_;
  int watchSites_ = 0;
};

/// Counts iterations against the machine's limit.
void spend(Builder& builder, Reg steps, SourceRange range);

/// Writes the code for the expressions of one function.
class Expressions {
 public:
  Expressions(FunctionTable& table, Builder& builder, Arrays& arrays, const std::vector<Datum>& locals)
      : table_(table), b_(builder), arrays_(arrays), locals_(locals) {}

  Datum lower(const ir::Expr& expr);
  Reg scalar(const ir::Expr& expr) { return lower(expr).reg; }
  /// A range is not stored.
  Sequence sequence(const ir::Expr& vector);
  std::vector<Subscript> subscripts(const ir::Expr& subscripted);
  const std::vector<Datum>& outputs(const ir::Expr& call);

  void bind(int iterator, Reg value) { iterators_[iterator] = value; }
  /// A shared node is computed once, until this is called because a local may have changed.
  void forget() { forgetSince(0); }

  /// How often the code being written is taken to run in one call. At 0 it watches nothing.
  int repeats = 1;
  /// The entries that the code so far adds to a trace, and the places in it that add them.
  int traceLength = 0;
  int sites = 0;

 private:
  void watch(const ir::Expr& expr, Reg left, Reg right);
  void forgetSince(std::size_t mark);
  /// For code that may not run, or may run again.
  Datum lowerApart(const ir::Expr& expr);
  Datum compute(const ir::Expr& expr);
  std::vector<Datum> operands(const ir::Expr& expr);
  std::vector<Reg> sizes(const ir::Expr& expr);
  Datum literal(const ir::Expr& expr);
  Datum elementwise(const ir::Expr& expr);
  Datum shortCircuit(const ir::Expr& expr);
  Datum choice(const ir::Expr& expr);
  Datum size(const ir::Expr& expr);
  Datum comprehension(const ir::Expr& expr);
  Datum reduction(const ir::Expr& expr);

  FunctionTable& table_;
  Builder& b_;
  Arrays& arrays_;
  const std::vector<Datum>& locals_;
  std::unordered_map<int, Reg> iterators_;
  std::unordered_map<const ir::Expr*, std::vector<Datum>> computed_;
  std::vector<const ir::Expr*> order_;
};

}  // namespace orrery::codegen
