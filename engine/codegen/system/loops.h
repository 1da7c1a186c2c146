#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "codegen/system/expressions.h"

namespace orrery::codegen {

/// Writes the routines of algebraic loops, and the code that has them solved.
class LoopWriter {
 public:
  LoopWriter(SystemProgram& program, const Classification& classification, Layout& layout, ExpressionWriter& writer)
      : program_(program), classification_(classification), layout_(layout), writer_(writer) {}

  /// If the block is a loop, adds it to the program.
  void add(const structure::Block& block, bool initial);
  /// Within a routine. `service` is `Solve` or `Settle`.
  void writeSolve(const structure::Block& block, Service service);

 private:
  struct Entry {
    int number = 0;
    std::vector<std::pair<NodeId, int>> invariants;  ///< Each with its slot.
  };

  symbolic::NodeTable findChanging(const structure::Block& block) const;
  void assign(const structure::Assignment& assignment);
  void assignInner(const structure::Loop& loop, const vm::Loop& code);
  void writeUpdate(const structure::Block& block);
  void describe(const structure::Loop& loop, vm::Loop& code);
  void watch(const structure::Block& block, const vm::Loop& code);
  void writeCramer(const structure::Loop& loop, int number);

  SystemProgram& program_;
  const Classification& classification_;
  Layout& layout_;
  ExpressionWriter& writer_;
  std::unordered_map<const structure::Block*, Entry> entries_;
};

}  // namespace orrery::codegen
