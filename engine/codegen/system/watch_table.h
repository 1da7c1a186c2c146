#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "codegen/system/dependencies.h"
#include "codegen/system/program.h"

namespace orrery::codegen {

/// Gives slots to the arguments that are watched, and sorts them by the routine that computes them.
class WatchTable {
 public:
  explicit WatchTable(SystemProgram& program) : program_(program) {}

  /// The watch that `user` has on `argument`. Operations that watch the same thing share it. In a family, whose target
  /// is given, it has `count` slots.
  Watch& of(NodeId user, WatchKind kind, NodeId argument, NodeId family = {}, int count = 1);
  Trace trace(NodeId call, int capacity);
  /// For a slot that exists already.
  void add(NodeId user, WatchKind kind, int slot);

  /// Fills the program's lists, given all that `derivatives` and `monitor` evaluate.
  void distribute(const Demand& rates, const Demand& monitor);

 private:
  struct Entry {
    Watch watch;
    Trace trace;  ///< In place of the watch, if it has any capacity.
    std::vector<NodeId> users;
  };

  SystemProgram& program_;
  std::vector<Entry> entries_;
  std::map<std::tuple<int, int, int>, std::size_t> positions_;  ///< By argument, kind and family.
};

}  // namespace orrery::codegen
