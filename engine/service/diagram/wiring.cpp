#include "service/diagram/wiring.h"

#include "flat/connect/request.h"
#include "instance/typer.h"
#include "service/editor/symbols.h"

namespace orrery::service::diagram {
namespace {

using syntax::Clause;

constexpr int kMostRounds = 2000;

/// As written, unless another language spells it otherwise than Modelica.
std::string endName(const syntax::Expr& end) {
  const std::string written = editor::oneLine(end.range.text());
  const std::string plain = dotted(end.reference);
  return editor::splitName(written) == editor::splitName(plain) ? written : plain;
}

void collectConnections(const std::vector<Clause>& clauses, Scope* scope, std::vector<Connection>& found) {
  for (const Clause& clause : clauses) {
    if (clause.kind == Clause::Kind::Connect) {
      found.push_back({&clause, scope, endName(*clause.left), endName(*clause.right), scope->heir != nullptr});
    }
    for (const syntax::Branch& branch : clause.branches) collectConnections(branch.body, scope, found);
  }
}

bool isBroken(const Connection& connection) { return flat::isBroken(*connection.clause, connection.scope); }

class Unroller {
 public:
  Unroller(instance::Typer& typer, const Instance& model, std::span<Instance* const> arrays)
      : typer_(typer), model_(model), arrays_(arrays) {}

  bool concerns(const Clause& clause) const {
    if (clause.kind == Clause::Kind::Connect) {
      return std::ranges::any_of(arrays_, [&](const Instance* array) {
        return array->name == clause.left->reference.parts[0].name ||
               array->name == clause.right->reference.parts[0].name;
      });
    }
    return std::ranges::any_of(clause.branches, [&](const syntax::Branch& branch) {
      return std::ranges::any_of(branch.body, [&](const Clause& inner) { return concerns(inner); });
    });
  }

  void add(const std::vector<Clause>& clauses, const instance::Place& place, std::vector<Connection>& found) {
    for (const Clause& clause : clauses) {
      if (!concerns(clause)) continue;
      if (clause.kind == Clause::Kind::Connect) {
        connect(clause, place, found);
      } else if (clause.kind == Clause::Kind::For) {
        loop(clause, 0, place, found);
      } else if (const syntax::Branch* taken = branchOf(clause, place)) {
        add(taken->body, place, found);
      }
    }
  }

 private:
  void countRound() {
    if (++rounds_ > kMostRounds) fail("limit", {}, "there are too many connections to draw each one");
  }

  const syntax::Branch* branchOf(const Clause& clause, const instance::Place& place) {
    for (const syntax::Branch& branch : clause.branches) {
      if (branch.condition == nullptr ||
          typer_.values()
              .evaluate(*typer_.expressions().condition(*branch.condition, place), "a connection's condition")
              .asBoolean()) {
        return &branch;
      }
    }
    return nullptr;
  }

  void loop(const Clause& clause, std::size_t iterator, const instance::Place& place, std::vector<Connection>& found) {
    if (iterator == clause.iterators.size()) return add(clause.branches.front().body, place, found);
    for (const ir::Expr* value : typer_.expressions().unroll(*typer_.expressions().domain(clause, iterator, place))) {
      countRound();
      const instance::LoopVariable variable{clause.iterators[iterator].name, value, place.loops};
      loop(clause, iterator + 1, {place.scope, &variable}, found);
    }
  }

  void connect(const Clause& clause, const instance::Place& place, std::vector<Connection>& found) {
    const auto left = typer_.expressions().members(clause.left->reference, place);
    const auto right = typer_.expressions().members(clause.right->reference, place);
    if (!left || !right) return;
    for (std::size_t i = 0; i < std::min(left->items.size(), right->items.size()); ++i) {
      countRound();
      found.push_back({.clause = &clause,
                       .scope = place.scope,
                       .from = nameWithin(model_, *left->items[i].instance),
                       .to = nameWithin(model_, *right->items[i].instance),
                       .inherited = place.scope->heir != nullptr,
                       .repeated = place.loops != nullptr || left->items.size() > 1});
    }
  }

  instance::Typer& typer_;
  const Instance& model_;
  std::span<Instance* const> arrays_;
  int rounds_ = 0;
};

}  // namespace

std::vector<Connection> connectionsIn(Navigator& navigator, Instance& model) {
  std::vector<Connection> found;
  for (Scope* scope : navigator.scopes(model)) {
    for (const syntax::Section& section : scope->definition->sections)
      collectConnections(section.clauses, scope, found);
  }
  std::erase_if(found, isBroken);
  return found;
}

std::vector<Connection> unrolledConnections(Navigator& navigator, Instance& model, std::span<Instance* const> arrays) {
  Unroller unroller(navigator.typer(), model, arrays);
  std::vector<Connection> found = connectionsIn(navigator, model);
  std::erase_if(found, [&](const Connection& connection) { return unroller.concerns(*connection.clause); });
  for (Scope* scope : navigator.scopes(model)) {
    for (const syntax::Section& section : scope->definition->sections) unroller.add(section.clauses, {scope}, found);
  }
  std::erase_if(found, isBroken);
  return found;
}

std::string nameWithin(const Instance& model, const Instance& instance) {
  const std::string prefix = model.path() + ".";
  const std::string path = instance.path();
  return path.starts_with(prefix) ? path.substr(prefix.size()) : path;
}

}  // namespace orrery::service::diagram
