#pragma once

#include <vector>

#include "codegen/builder.h"
#include "vm/watch.h"

namespace orrery::codegen {

/// An operation on Reals, and which of its operands can change between events.
struct Operation {
  ir::Op op = ir::Op::Add;
  Reg a;
  Reg b;
  bool aVaries = true;
  bool bVaries = true;
};

struct Watched {
  WatchKind kind = WatchKind::Sign;
  Reg value;
};

/// Computes what must be followed so that nothing in the operation's result can hide between two evaluations.
std::vector<Watched> watchedArguments(Builder& builder, const Operation& operation);

/// Whether the operation's domain ends where its `Magnitude` watch is zero, with a finite value there.
bool hasDomainEdge(const Builder& builder, const Operation& operation);

/// The first operand, moved onto the edge of the domain if `watched` is negative by no more than `slack`.
Reg ontoDomain(Builder& builder, const Operation& operation, Reg watched, Reg slack);

}  // namespace orrery::codegen
