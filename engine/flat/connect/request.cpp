#include "flat/connect/request.h"

#include <algorithm>

namespace orrery::flat {

using instance::Place;
using syntax::Clause;

namespace {

const Clause* firstRequest(const Clause& clause) {
  if (isRequest(clause)) return &clause;
  for (const syntax::Branch& branch : clause.branches) {
    for (const Clause& inner : branch.body) {
      if (const Clause* found = firstRequest(inner)) return found;
    }
  }
  return nullptr;
}

bool same(const syntax::Expr& a, const syntax::Expr& b) {
  const auto sameSubscript = [](const syntax::Expr* x, const syntax::Expr* y) {
    return x->range.text() == y->range.text();
  };
  return std::ranges::equal(a.reference.parts, b.reference.parts, [&](const syntax::Part& x, const syntax::Part& y) {
    return x.name == y.name && std::ranges::equal(x.subscripts, y.subscripts, sameSubscript);
  });
}

/// Whether a condition removes the connector or its owner. Buses are not entered, since they have no members yet.
bool isRemoved(instance::Typer& typer, const syntax::Reference& side, const Place& place) {
  instance::Instance& owner = *typer.tree().lookupFirst(place.scope, side).instance;
  if (owner.isClass) return false;
  if (!typer.components().enabled(owner)) return true;
  const instance::Ancestry& kind = typer.tree().ancestry(owner);
  if (side.parts.size() < 2 || kind.primitive || kind.expandable || !owner.dimensions.empty()) return false;
  instance::Instance* port = typer.tree().member(owner, side.parts[1].name);
  return port != nullptr && !port->isClass && !typer.components().enabled(*port);
}

/// With one side removed, the other may name an element that is not there.
bool isVoid(instance::Typer& typer, const Clause& connect, const Place& place) {
  const auto excuses = [&](const syntax::Reference& removed, const syntax::Reference& other) {
    return !other.parts.back().subscripts.empty() && isRemoved(typer, removed, place);
  };
  return excuses(connect.left->reference, connect.right->reference) ||
         excuses(connect.right->reference, connect.left->reference);
}

}  // namespace

bool isBroken(const Clause& connect, const instance::Scope* scope) {
  for (; scope != nullptr; scope = scope->heir) {
    if (scope->inheritedBy == nullptr) continue;
    for (const syntax::Part& part : scope->inheritedBy->brokenElements) {
      if (connect.left->reference.parts[0].name == part.name || connect.right->reference.parts[0].name == part.name)
        return true;
    }
    for (const Clause& broken : scope->inheritedBy->brokenConnections) {
      if (same(*broken.left, *connect.left) && same(*broken.right, *connect.right)) return true;
      if (same(*broken.left, *connect.right) && same(*broken.right, *connect.left)) return true;
    }
  }
  return false;
}

bool isRequest(const Clause& clause) {
  if (clause.kind != Clause::Kind::Call) return clause.kind == Clause::Kind::Connect;
  const auto& parts = clause.left->reference.parts;
  return parts.size() == 2 && parts[0].name == "Connections";
}

void Requests::collect(instance::Instance& model, ComponentId component) {
  for (instance::Scope* scope : typer_.tree().scopes(model)) {
    for (const syntax::Section& section : scope->definition->sections) {
      if (!section.algorithm && !section.initial) collect(section.clauses, {scope}, component);
    }
  }
}

void Requests::collect(const std::vector<Clause>& clauses, const Place& place, ComponentId component) {
  for (const Clause& clause : clauses) {
    const Clause* request = firstRequest(clause);
    if (request == nullptr) continue;
    if (clause.kind == Clause::Kind::When) fail("bad-place", request->range, "connections cannot stand in a when");
    if (clause.kind == Clause::Kind::For) collectLoop(clause, 0, place, component);
    if (clause.kind == Clause::Kind::Connect && (isBroken(clause, place.scope) || isVoid(typer_, clause, place)))
      continue;
    if (request == &clause) all_.push_back({&clause, place, {clause.range, component, Origin::Kind::Connection}});
    if (clause.kind != Clause::Kind::If) continue;
    for (const syntax::Branch& branch : clause.branches) {
      if (branch.condition == nullptr ||
          typer_.values()
              .evaluate(*typer_.expressions().condition(*branch.condition, place), "a condition around connections")
              .asBoolean()) {
        collect(branch.body, place, component);
        break;
      }
    }
  }
}

void Requests::collectLoop(const Clause& loop, std::size_t iterator, const Place& place, ComponentId component) {
  if (iterator == loop.iterators.size()) return collect(loop.branches.front().body, place, component);
  const ir::Expr& domain = *typer_.expressions().domain(loop, iterator, place);
  typer_.values().evaluate(domain, "the range of a loop of equations");
  for (const ir::Expr* value : typer_.expressions().unroll(domain)) {
    Place inner = place;
    inner.loops = &loops_.emplace_back(instance::LoopVariable{loop.iterators[iterator].name, value, place.loops});
    collectLoop(loop, iterator + 1, inner, component);
  }
}

}  // namespace orrery::flat
