#pragma once

#include <deque>
#include <vector>

#include "flat/model.h"
#include "instance/typer.h"

namespace orrery::flat {

/// A `connect` or `Connections.…` equation, with the values of the loops around it.
struct Request {
  const syntax::Clause* clause = nullptr;
  instance::Place place;
  Origin origin;
};

/// Whether the equation itself states a connection, a branch or a root.
bool isRequest(const syntax::Clause& clause);

/// Whether an heir leaves out the connection, or a component that it ends on.
bool isBroken(const syntax::Clause& connect, const instance::Scope* scope);

/// Gathers the requests of a model, unrolling the loops and deciding the conditions around them.
class Requests {
 public:
  explicit Requests(instance::Typer& typer) : typer_(typer) {}

  void collect(instance::Instance& model, ComponentId component);
  const std::vector<Request>& all() const { return all_; }

 private:
  void collect(const std::vector<syntax::Clause>& clauses, const instance::Place& place, ComponentId component);
  void collectLoop(const syntax::Clause& loop, std::size_t iterator, const instance::Place& place,
                   ComponentId component);

  instance::Typer& typer_;
  std::vector<Request> all_;
  std::deque<instance::LoopVariable> loops_;
};

}  // namespace orrery::flat
