#include "syntax/conversion/old_names.h"

#include <algorithm>
#include <utility>

#include "base/stack.h"
#include "syntax/lexer.h"

namespace orrery::syntax::conversion {
namespace {

/// The compiler reports what is wrong in a text, if it is used.
template <class Query>
auto unlessWrong(const Query& query) -> decltype(query()) {
  try {
    return query();
  } catch (const Error&) {
    return nullptr;
  }
}

std::string messageFor(const Upgrade& upgrade, std::string name) {
  for (const Rules* step : upgrade.steps) {
    if (const auto found = step->messages.find(name); found != step->messages.end()) return found->second;
    name = step->converted(name);
  }
  return {};
}

}  // namespace

const Class* definitionOf(const Element* element) {
  return element != nullptr ? unlessWrong([&]() -> const Class* { return element->definition; }) : nullptr;
}

Node& OldNames::nodeFor(const Element& element, Node* enclosing) {
  const auto [found, isNew] = nodes_.try_emplace(&element, Node{&element, enclosing});
  Node& node = found->second;
  if (!isNew) return node;
  node.upgrade = enclosing != nullptr ? enclosing->upgrade : upgrades_(element);
  if (node.upgrade != nullptr) {
    node.newName = node.name = (enclosing != nullptr ? enclosing->name + "." : "") + element.name.str();
  }
  return node;
}

Node* OldNames::topLevel(Name name, SourceRange from) {
  const Element* element = unlessWrong([&] { return scope_.find(name, from); });
  return element != nullptr ? &nodeFor(*element, nullptr) : nullptr;
}

Node& OldNames::outermost(const Unit& unit, const Element& element) {
  Node* package = unit.within.parts.empty() ? nullptr : descend(nullptr, dotted(unit.within));
  // Other texts may have added to the class, and then the top scope holds a copy.
  Node* whole = package != nullptr ? declared(*package, element.name) : topLevel(element.name, element.range);
  return whole != nullptr && whole->element->range == element.range ? *whole : nodeFor(element, package);
}

Node* OldNames::declared(Node& owner, Name name) {
  const Class* definition = definitionOf(owner.element);
  if (definition == nullptr) return nullptr;
  if (!std::exchange(owner.hasMembers, true)) {
    for (const Element* element : definition->elements) {
      const bool declares = element->kind == Element::Kind::Class || element->kind == Element::Kind::Component;
      if (declares) owner.members[element->name] = &nodeFor(*element, &owner);
    }
    // A literal is nothing that can be looked into, so its type stands for it.
    for (const EnumerationLiteral& literal : definition->literals) owner.members[literal.name] = &owner;
  }
  if (const auto found = owner.members.find(name); found != owner.members.end()) return found->second;
  StoredClass* folder = scope_.folderOf(*definition);
  const Element* stored = folder != nullptr ? unlessWrong([&] { return scope_.member(*folder, name); }) : nullptr;
  return stored != nullptr ? &nodeFor(*stored, &owner) : nullptr;
}

const std::vector<Node*>& OldNames::bases(Node& node) {
  // While its bases are sought a class has those found so far, which also ends every cycle.
  if (std::exchange(node.hasBases, true)) return node.bases;
  const StackGuard guard(node.element->range);
  const auto add = [&](Node* base) {
    if (base != nullptr) node.bases.push_back(base);
  };
  const Class* definition = definitionOf(node.element);
  add(meaningOf(node.enclosing, definition != nullptr ? definition->base : node.element->type));
  if (definition == nullptr) return node.bases;
  if (definition->form == Class::Form::Extending && node.enclosing != nullptr) {
    for (Node* base : std::vector(bases(*node.enclosing))) add(member(*base, definition->name).node);
  }
  for (const Element* element : definition->elements) {
    if (element->kind == Element::Kind::Extends) add(meaningOf(&node, element->type));
  }
  return node.bases;
}

std::vector<Node*> OldNames::lineage(Node& node) {
  std::vector<Node*> all;
  std::vector<Node*> pending = {&node};
  while (!pending.empty()) {
    Node* next = pending.back();
    pending.pop_back();
    if (std::ranges::find(all, next) != all.end()) continue;
    all.push_back(next);
    const std::vector<Node*>& above = bases(*next);
    pending.insert(pending.end(), above.rbegin(), above.rend());
  }
  return all;
}

Node* OldNames::existing(Node& owner, Name name) {
  if (Node* own = declared(owner, name)) return own;
  for (Node* each : lineage(owner)) {
    if (Node* found = declared(*each, name)) return found;
  }
  return nullptr;
}

Node* OldNames::descend(Node* from, const std::string& path) {
  for (Token token = scanCode(path, 0); token.kind != TokenKind::EndOfText; token = scanCode(path, token.end)) {
    if (token.kind == TokenKind::Dot) continue;
    const Name name(std::string_view(path).substr(token.begin, token.end - token.begin));
    from = from != nullptr ? existing(*from, name) : topLevel(name, {});
    if (from == nullptr) break;
  }
  return from;
}

Node& OldNames::spelt(Node& owner, Name name, std::string newName, Node* now) {
  Node& node = spellings_.emplace_back(Node{.upgrade = owner.upgrade, .newName = std::move(newName), .hasBases = true});
  node.name = name.empty() ? owner.name : owner.name + "." + name.str();
  if (now != nullptr) node.bases.push_back(now);
  return node;
}

Meaning OldNames::member(Node& owner, Name name, bool renameMissing) {
  Node* now = existing(owner, name);
  if (now != nullptr && now->upgrade == nullptr) return {now};
  const std::string suffix = "." + name.str();
  Node* holder = nullptr;
  std::string message;
  for (Node* base : lineage(owner)) {
    if (base->upgrade == nullptr) continue;
    if (holder == nullptr && base->element == nullptr && (base == &owner || existing(*base, name) != nullptr))
      holder = base;
    if (!base->isSurelyOld() && (now != nullptr || !renameMissing)) continue;
    const std::string newOwner = base->upgrade->converted(base->name);
    const std::string newName = base->upgrade->converted(base->name + suffix);
    if (newName == newOwner + suffix) {
      if (message.empty()) message = messageFor(*base->upgrade, base->name + suffix);
    } else if (isWithin(newName, newOwner)) {
      const std::string path = newName.substr(newOwner.size());
      return {&spelt(*base, name, base->newName + path, descend(&owner, path)), base->newName, true};
    } else {
      return {&spelt(*base, name, newName, descend(nullptr, newName)), base->newName, true};
    }
  }
  if (holder == nullptr) return {now, {}, false, message};
  return {&spelt(*holder, name, holder->newName + suffix, now), holder->newName, false, message};
}

Meaning OldNames::lookup(Node* scope, const Part& part) {
  const Name name = part.name;
  if (name == "Real" || name == "Integer" || name == "Boolean" || name == "String") return {};
  // A name that means something as it stands keeps that meaning, unless its text is known to be old.
  for (const bool renameMissing : {false, true}) {
    const auto in = [&](Node* owner) {
      Meaning found = owner != nullptr ? member(*owner, name, renameMissing) : Meaning();
      const bool isMissing = found.node != nullptr && found.node->element == nullptr && found.node->bases.empty();
      return isMissing && !found.isRenamed ? Meaning() : found;
    };
    const Node* root = nullptr;
    bool sealed = false;
    for (Node* around = scope; around != nullptr; around = around->enclosing) {
      root = around;
      const Class* definition = definitionOf(around->element);
      if (sealed || definition == nullptr) continue;
      if (Meaning found = in(around); found.node != nullptr) return found;
      for (const Name wanted : {name, Name()}) {
        for (const Element* import : definition->elements) {
          if (import->name != wanted || import->kind != Element::Kind::Import) continue;
          Node* imported = meaningOf(nullptr, import->type);
          if (!wanted.empty()) return {imported};
          if (const Meaning found = in(imported); found.node != nullptr) return {found.node, {}, found.isRenamed};
        }
      }
      sealed = definition->encapsulated;
    }
    Node* top = sealed ? nullptr : topLevel(name, part.range);
    if (top != nullptr) return {top->upgrade != nullptr && top != root ? &spelt(*top, {}, top->name, top) : top};
  }
  return {};
}

bool OldNames::isHidden(Node* scope, Name name) {
  const Node* found = lookup(scope, {name, {}}).node;
  return found == nullptr || (found != topLevel(name, {}) && (found->element != nullptr || name != found->name));
}

std::vector<Meaning> OldNames::resolve(Node* scope, const Reference& reference) {
  std::vector<Meaning> meanings;
  for (const Part& part : reference.parts) {
    meanings.push_back(meanings.empty() ? lookup(reference.global ? nullptr : scope, part)
                                        : member(*meanings.back().node, part.name));
    if (meanings.back().node == nullptr) break;
  }
  return meanings;
}

Node* OldNames::meaningOf(Node* scope, const Reference& reference) {
  return reference.parts.empty() ? nullptr : resolve(scope, reference).back().node;
}

}  // namespace orrery::syntax::conversion
