#pragma once

#include <span>
#include <vector>

#include "codegen/builder.h"

namespace orrery::codegen {

/// A value inside a function: a scalar, or the first slot and the sizes (Ints) of a row-major array.
struct Datum {
  Reg reg;
  std::vector<Reg> sizes = {};
  /// An array that no assignment can change, because it is a temporary or a constant.
  bool stable = false;

  bool isScalar() const { return sizes.empty(); }
};

/// The elements of a vector: `start + i * step`, or, without a step, the slots from `start`.
struct Sequence {
  Reg count;
  Reg start;
  Reg step = {};
};

/// A scalar subscript, a vector of them, or neither for `:`.
struct Subscript {
  Reg scalar = {};
  Sequence vector = {};
  SourceRange range = {};
};

/// Writes the code for operations on arrays in one function. Each checks sizes, and leaves its result on the arena.
///
/// The arena is a stack with two marks. Above `floor` lie the function's locals, and from there down to `top` the
/// temporaries of the present statement. A local that outgrows its room moves to the top, with twice the room, and
/// `floor` follows it. Both are registers, so a failure leaves nothing to undo.
class Arrays {
 public:
  Arrays(Builder& builder, Reg top);

  /// Of the operation being written, for its failures.
  SourceRange range;

  Reg top() const { return top_; }
  /// Makes all that is on the arena last until the function returns.
  void keep();
  /// Frees the temporaries.
  void release();
  /// Takes the arena as a callee left it.
  void adopt(Reg top);

  Reg count(std::span<const Reg> sizes);
  /// A size that a model computed, as an Int.
  Reg checkedSize(Reg size);
  void requireSize(Reg actual, Reg expected);
  /// Checks the sizes that are known, and makes them constants.
  void conform(Datum& datum, const ir::Dims& dims);
  /// The number of elements, as a Real, which cannot overflow.
  Reg volume(std::span<const Reg> sizes);
  Reg allocate(Reg slots);
  Datum temporary(std::vector<Reg> sizes);
  /// The same value, safe from later assignments.
  Datum stabilize(const Datum& datum);

  Sequence progression(Reg start, Reg step, Reg stop);
  Reg element(const Sequence& sequence, Reg index);
  Reg load(const Datum& datum, Reg index);
  void store(const Datum& array, Reg index, Reg value);
  /// Puts a scalar or a whole array at this position.
  void place(const Datum& array, Reg index, const Datum& part);
  /// A loop, written out if it is short.
  void each(Reg count, const std::function<void(Reg index)>& body);

  Datum materialize(const Sequence& sequence);
  Datum map(const std::vector<Datum>& operands, const std::function<Reg(Reg, Reg)>& operation);
  Datum stack(const std::vector<Datum>& parts);
  Datum fill(const Datum& part, std::vector<Reg> sizes);
  Datum concatenate(const std::vector<Datum>& parts, int dimension);
  Datum transpose(const Datum& array);
  Datum product(const Datum& left, const Datum& right);
  /// For a large constant, which the machine multiplies where it lies.
  Datum product(const ir::Value& matrix, const Datum& vector);
  Datum reduce(const Datum& array, ir::Op op, double neutral);
  Datum read(const Datum& array, const std::vector<Subscript>& subscripts);
  void write(const Datum& array, const std::vector<Subscript>& subscripts, const Datum& value);

 private:
  struct Axis {
    Subscript subscript;
    Reg size;
    Reg stride;
  };
  struct Selection {
    Reg offset;
    std::vector<Axis> axes;
    std::vector<Reg> sizes;
    bool contiguous = true;
  };

  Selection select(const Datum& array, const std::vector<Subscript>& subscripts);
  void visit(const Selection& selection, std::size_t axis, Reg offset, Reg position,
             const std::function<void(Reg offset, Reg position)>& body);

  Builder& b_;
  Reg top_;
  Reg floor_;
  bool holdsTemporaries_ = false;
  int copies_ = 1;  ///< How often the code being written is repeated by the loops written out around it.
};

/// Makes the arena large enough for functions that work on arrays with this many elements.
void reserveArena(Program& program, double elements);

}  // namespace orrery::codegen
