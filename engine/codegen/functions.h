#pragma once

#include <memory>
#include <vector>

#include "codegen/builder.h"
#include "ir/function.h"

namespace orrery::codegen {

/// A scalar's value, or the first slot (a register too) and the sizes of a row-major array.
struct Operand {
  Reg reg;
  ir::Dims dims = {};
};

class FunctionTable;

/// Turns functions into routines of one program, each once, when it is first called.
class Functions {
 public:
  explicit Functions(Program& program);
  ~Functions();

  /// How many entries the `Trace` of a call should hold; 0 if the function watches nothing.
  int traceLength(const ir::Function& function);

  /// Emits a call with one operand for each input. `outputs` has an entry for each output: for an array, where to
  /// put as many of its first elements as fit, or no register to drop it; for a scalar, anything. It may be empty if no
  /// array is wanted. Gives a Real register for each scalar output, and no register for each array.
  std::vector<Reg> call(Builder& builder, const ir::Function& function, const std::vector<Operand>& inputs,
                        const std::vector<Operand>& outputs, SourceRange range);

 private:
  std::unique_ptr<FunctionTable> table_;
};

}  // namespace orrery::codegen
