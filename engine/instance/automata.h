#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "instance/instance.h"
#include "ir/module.h"

namespace orrery::instance {

/// What a model's text says of its state machines (Modelica 3.6, chapter 17). They are lowered once all is typed.
struct Automata {
  struct Transition {
    Instance* from = nullptr;
    Instance* to = nullptr;
    const ir::Expr* condition = nullptr;
    bool immediate = true;
    bool reset = true;
    bool synchronize = false;
    int priority = 1;
    SourceRange range;
  };
  struct Entry {
    Instance* state = nullptr;
    SourceRange range;
  };
  struct Query {
    enum class Kind : std::uint8_t { ActiveState, TicksInState, TimeInState };
    Kind kind = Kind::ActiveState;
    const Instance* state = nullptr;
  };

  /// A node that stands in for the answer until the machines are lowered.
  const ir::Expr* ask(ir::Module& module, Query query, SourceRange range);
  bool empty() const { return initialStates.empty() && transitions.empty() && queries.empty(); }
  bool isState(const Instance& instance) const;

  std::vector<Transition> transitions;
  std::vector<Entry> initialStates;
  std::unordered_map<const ir::Expr*, Query> queries;
};

}  // namespace orrery::instance
