#include "flat/connect/expandable.h"

#include <algorithm>
#include <optional>

namespace orrery::flat {

using instance::Instance;
using instance::Members;
using instance::Place;

namespace {

bool isOpen(const Instance& member) {
  return instance::bindingOf(member.modifiers) == nullptr && std::ranges::any_of(member.dimensions, [](auto& size) {
           return size.expr->kind == syntax::Expr::Kind::Colon;
         });
}

}  // namespace

/// False only where it is sure that the reference passes through no bus, and ends on none nor on the owner of one.
bool Buses::mayMeetBus(const syntax::Reference& side, const Place& place) {
  instance::Tree& tree = typer_.tree();
  const auto isBus = [](const Instance* part) {
    return part != nullptr && part->ancestry != nullptr && part->ancestry->expandable;
  };
  Instance* current = tree.lookupFirst(place.scope, side).instance;
  for (std::size_t p = 1;; ++p) {
    // What has no ancestry by now is no plain part of the model.
    if (current == nullptr || current->isClass || current->outer || current->ancestry == nullptr || isBus(current))
      return true;
    if (current->ancestry->primitive) return false;
    if (!current->dimensions.empty()) {
      if (current->elements.empty()) return true;
      current = current->elements.front();
    }
    // A conditional bus may be in some elements of an array and not in the first.
    if (p == side.parts.size())
      return current->body != nullptr && std::ranges::any_of(current->body->members, [&](const Instance* part) {
               return isBus(part) || (part != nullptr && (part->outer || part->condition.expr != nullptr));
             });
    current = instance::Tree::existingMember(*current, side.parts[p].name);
  }
}

void Buses::elaborate(const std::vector<Request>& requests) {
  hasBuses_ = true;
  std::vector<Request> concerned;
  for (const Request& request : requests) {
    const syntax::Clause& clause = *request.clause;
    if (clause.kind == syntax::Clause::Kind::Connect &&
        (mayMeetBus(clause.left->reference, request.place) || mayMeetBus(clause.right->reference, request.place)))
      concerned.push_back(request);
  }
  do {
    changed_ = false;
    // An array makes all its elements anew when it grows, so none is asked for until all have had their say.
    std::vector<const Request*> known;
    for (const Request& request : concerned) {
      const syntax::Reference& left = request.clause->left->reference;
      const syntax::Reference& right = request.clause->right->reference;
      const bool leftKnown = augment(left, right, request.place);
      if (augment(right, left, request.place) && leftKnown) known.push_back(&request);
    }
    for (const Request* request : known) {
      const auto a = typer_.expressions().members(request->clause->left->reference, request->place);
      const auto b = typer_.expressions().members(request->clause->right->reference, request->place);
      for (std::size_t i = 0; a && b && a->dims == b->dims && i < a->items.size(); ++i) {
        unite(*a->items[i].instance, *b->items[i].instance);
        unite(*b->items[i].instance, *a->items[i].instance);
      }
    }
  } while (changed_);
}

bool Buses::exists(const syntax::Reference& side, const Place& place) {
  if (!hasBuses_ || !mayMeetBus(side, place)) return true;
  for (std::size_t p = 1; p < side.parts.size(); ++p) {
    const Members owners = typer_.expressions().members(side, place, p).value_or(Members());
    for (const auto& owner : owners.items) {
      if (!owner.instance->ancestry->expandable) continue;
      const Instance* member = typer_.tree().member(*owner.instance, side.parts[p].name);
      if (member == nullptr || (isOpen(*member) && !growing_.contains(member))) return false;
    }
  }
  return true;
}

/// Makes `side` exist after the pattern of `other`. False if that cannot be done yet.
bool Buses::augment(const syntax::Reference& side, const syntax::Reference& other, const Place& place) {
  instance::Tree& tree = typer_.tree();
  for (std::size_t p = 1; p < side.parts.size(); ++p) {
    const syntax::Part& part = side.parts[p];
    const Members owners = typer_.expressions().members(side, place, p).value_or(Members());
    for (const auto& owner : owners.items) {
      Instance& bus = *owner.instance;
      if (!bus.ancestry->expandable) continue;
      Instance* member = tree.member(bus, part.name);
      if (member != nullptr) tree.ancestry(*member);
      const bool last = p + 1 == side.parts.size();
      const bool hasPeer = last && exists(other, place);
      const std::optional<Members> peer = hasPeer ? typer_.expressions().members(other, place) : std::nullopt;
      // A connection to a component that a condition has removed reaches nothing.
      if (hasPeer && !peer) return false;
      if (member == nullptr && !last) member = &tree.addMember(bus, part.name, bus);
      if (peer && (member == nullptr || isOpen(*member))) {
        if (peer->items.empty()) return false;
        if (member == nullptr) member = &tree.addMember(bus, part.name, *peer->items.front().instance);
        ir::Dims dims;
        auto peerSize = peer->dims.begin() + std::min(std::ssize(owners.dims), std::ssize(peer->dims));
        for (const syntax::Expr* subscript : part.subscripts) {
          const bool all = subscript->kind == syntax::Expr::Kind::Colon;
          const ir::Value index =
              all ? ir::Value{{0}, {}, {}}
                  : typer_.values().evaluate(*typer_.expressions().expression(*subscript, place), "this subscript");
          const int spanned = !index.dims.empty() && peerSize != peer->dims.end() ? *peerSize++ : 0;
          dims.push_back(index.numbers.empty() ? spanned : static_cast<int>(std::ranges::max(index.numbers)));
        }
        dims.insert(dims.end(), peerSize, peer->dims.end());
        resize(*member, dims);
      }
      if (member == nullptr || (isOpen(*member) && !growing_.contains(member))) return false;
      markPresent(*member);
    }
  }
  return true;
}

void Buses::unite(Instance& from, Instance& to) {
  if (from.ancestry->primitive || to.ancestry->primitive) return;
  const bool buses = from.ancestry->expandable && to.ancestry->expandable;
  for (Instance* member : present(from)) {
    const instance::Ancestry& kind = typer_.tree().ancestry(*member);
    Instance* twin = typer_.tree().member(to, member->name);
    if (twin == nullptr && !buses) continue;
    const bool fresh = twin == nullptr;
    if (fresh) twin = &typer_.tree().addMember(to, member->name, *member);
    typer_.tree().ancestry(*twin);
    if (buses && (fresh || isOpen(*twin))) resize(*twin, typer_.components().dims(*member));
    if (buses) markPresent(*twin);
    if (!kind.expandable || typer_.components().dims(*member) != typer_.components().dims(*twin)) continue;
    for (std::size_t i = 0; i < typer_.components().elements(*member).size(); ++i)
      unite(*typer_.components().elements(*member)[i], *typer_.components().elements(*twin)[i]);
  }
}

void Buses::resize(Instance& member, const ir::Dims& dims) {
  static const syntax::Expr kColon{syntax::Expr::Kind::Colon};
  if (dims.empty()) return;
  if (growing_.insert(&member).second) {
    Arena& arena = typer_.tree().arena();
    member.dimensions = arena.padded({}, dims.size(), instance::ScopedExpr{&kColon, member.declaredIn});
    member.dimProgress = arena.padded({}, dims.size(), instance::Progress::Done).data();
    member.dims = ir::Dims(dims.size(), 0);
  }
  for (std::size_t d = 0; d < dims.size() && d < member.dims.size(); ++d) {
    if (dims[d] <= member.dims[d]) continue;
    member.dims = member.dims.with(d, dims[d]);
    member.isSized = false;
    member.elements = {};
    changed_ = true;
  }
}

void Buses::markPresent(Instance& member) { changed_ = present_.insert(&member).second || changed_; }

std::vector<Instance*> Buses::present(Instance& connector) {
  const instance::Instances all = typer_.tree().components(connector);
  const bool bus = connector.ancestry->expandable;
  std::vector<Instance*> members(all.size());
  std::size_t count = 0;
  for (Instance* member : all) {
    const bool absent = bus && !present_.contains(member) && instance::bindingOf(member->modifiers) == nullptr;
    if (!absent && typer_.components().enabled(*member)) members[count++] = member;
  }
  if (count < all.size()) members.resize(count);
  return members;
}

}  // namespace orrery::flat
