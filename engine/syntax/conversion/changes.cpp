#include "syntax/conversion/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace orrery::syntax::conversion {
namespace {

bool contains(SourceRange outer, SourceRange inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

/// Visits every name in a class, in the scope that it is looked up in.
class Walker {
 public:
  Walker(OldNames& names, Changes& changes) : names_(names), changes_(changes) {}

  void define(const Element& element, Node& node) {
    const Class* definition = definitionOf(&element);
    if (definition == nullptr) return;
    Node* const outer = std::exchange(scope_, node.enclosing);
    expressions(definition->dimensions);
    if (definition->form == Class::Form::Extending) {
      modification({node, definition->modification, definition->nameRange}, changes_.edits.size());
    } else {
      declaration(element, definition->base, definition->modification, !definition->dimensions.empty());
    }
    scope_ = &node;
    for (const Element* each : definition->elements) visit(*each, definition);
    for (const Section& section : definition->sections) clauses(section.clauses);
    if (definition->external) expressions(definition->external->arguments);
    for (const Bond& bond : definition->bonds) {
      reference(bond.from);
      reference(bond.to);
    }
    for (const EnergyTerm& term : definition->energy) {
      openLoops(term.iterators);
      expressions({term.value, term.target});
      closeLoops(term.iterators);
    }
    scope_ = outer;
  }

 private:
  void rename(SourceRange range, const std::string& text, const Node& node, std::size_t since) {
    changes_.explain(*node.upgrade, fmt::format("'{}' is now '{}'", range.text(), text));
    changes_.replace(range, text, since);
  }

  void warn(const Part& part, const Meaning& meaning) {
    if (meaning.message.empty()) return;
    changes_.problems.push_back(
        {.code = "not-converted/warning",
         .range = part.range,
         .message = fmt::format("'{}' cannot be converted: {}", part.name.str(), meaning.message)});
  }

  /// As little as possible is rewritten, so that imports keep their use.
  Node* reference(const Reference& reference) {
    const std::vector<Part>& parts = reference.parts;
    for (const Part& part : parts) expressions(part.subscripts);
    if (parts.empty() || std::ranges::find(indices_, parts[0].name) != indices_.end()) return nullptr;
    const std::size_t since = changes_.edits.size();
    std::vector<Meaning> meanings = names_.resolve(scope_, reference);
    for (std::size_t i = 0; i < meanings.size(); ++i) {
      warn(parts[i], meanings[i]);
      if (!meanings[i].isRenamed) continue;
      std::string text = meanings[i].node->newName;
      std::size_t first = i;
      while (first > 0 && !isWithin(text, meanings[first].owner)) meanings[first--].owner.clear();
      if (isWithin(text, meanings[first].owner)) {
        text.erase(0, meanings[first].owner.size() + 1);
      } else if (!reference.global && names_.isHidden(scope_, Name(text.substr(0, text.find('.'))))) {
        text.insert(0, ".");
      }
      rename({reference.range.file, parts[first].range.begin, parts[i].range.end}, text, *meanings[i].node, since);
    }
    return meanings.back().node;
  }

  /// The name of a modifier or of a function's argument.
  Node* member(Node* owner, const Part& part) {
    const Meaning meaning = owner != nullptr ? names_.member(*owner, part.name) : Meaning();
    warn(part, meaning);
    if (meaning.isRenamed && isWithin(meaning.node->newName, meaning.owner)) {
      rename(part.range, meaning.node->newName.substr(meaning.owner.size() + 1), *meaning.node, changes_.edits.size());
    }
    return meaning.node;
  }

  /// What is imported keeps the name that the text knows it by.
  void import(const Element& element, const Class& holder) {
    const bool isList = element.type.parts.back().range.begin > element.type.range.end;
    const Node* moved = nullptr;
    std::string text;
    for (const Element* each : holder.elements) {
      if (each->range != element.range) continue;
      const Node* node = names_.resolve(nullptr, each->type).back().node;
      const bool isMoved = node != nullptr && node->name != node->newName;
      if (isMoved) moved = node;
      std::string path = isMoved ? node->newName : dotted(each->type);
      const bool isPlain = each->nameRange == each->type.parts.back().range;
      if (isPlain && !path.ends_with("." + each->name.str())) path.insert(0, each->name.str() + " = ");
      addListed(text, isList ? "import " + path : path, "; ");
    }
    if (moved == nullptr) return;
    changes_.explain(*moved->upgrade, fmt::format("'{}' is now '{}'", moved->name, moved->newName));
    changes_.edits.push_back({isList ? element.range : element.type.range, text});
  }

  void openLoops(const std::vector<Iterator>& iterators) {
    for (const Iterator& index : iterators) {
      expression(index.values);
      indices_.push_back(index.name);
    }
  }
  void closeLoops(const std::vector<Iterator>& iterators) { indices_.resize(indices_.size() - iterators.size()); }

  void expression(const Expr* expr) {
    if (expr == nullptr) return;
    openLoops(expr->iterators);
    Node* function = reference(expr->reference);
    expressions(expr->operands);
    for (const NamedArgument& named : expr->named) {
      member(function, {named.name, named.range});
      expression(named.value);
    }
    closeLoops(expr->iterators);
  }

  void expressions(const std::vector<const Expr*>& all) {
    for (const Expr* expr : all) expression(expr);
  }

  void clauses(const std::vector<Clause>& all) {
    for (const Clause& clause : all) {
      openLoops(clause.iterators);
      expression(clause.left);
      expression(clause.right);
      for (const Branch& branch : clause.branches) {
        expression(branch.condition);
        clauses(branch.body);
      }
      closeLoops(clause.iterators);
    }
  }

  void modification(const Modified& modified, std::size_t since) {
    for (const Argument& argument : modified.modification.arguments) {
      Node* inner = member(&modified.type, {argument.name, argument.range});
      modification({inner != nullptr ? *inner : unknown_, argument.modification, argument.range},
                   changes_.edits.size());
      if (argument.redeclaration != nullptr) visit(*argument.redeclaration, nullptr);
    }
    expression(modified.modification.binding);
    convertModifiers(names_, modified, changes_, since);
  }

  Node& declaration(const Element& element, const Reference& name, const Modification& given, bool isArray,
                    const Class* holder = nullptr) {
    const std::size_t since = changes_.edits.size();
    Node* found = reference(name);
    Node& type = found != nullptr ? *found : unknown_;
    const SourceRange before = element.kind == Element::Kind::Component ? element.nameRange : name.range;
    modification({type, given, before, &element, holder, name.range, isArray}, since);
    return type;
  }

  void visit(const Element& element, const Class* holder) {
    if (element.kind == Element::Kind::Import) return import(element, *holder);
    if (element.kind == Element::Kind::Class) {
      define(element, names_.nodeFor(element, scope_));
    } else {
      expressions(element.dimensions);
      Node& type = declaration(element, element.type, element.modification, !element.dimensions.empty(), holder);
      for (const Part& broken : element.brokenElements) member(&type, broken);
      clauses(element.brokenConnections);
      expression(element.condition);
    }
    if (!element.constraint) return;
    Node* type = reference(element.constraint->type);
    modification({type != nullptr ? *type : unknown_, element.constraint->modification, element.constraint->type.range},
                 changes_.edits.size());
  }

  OldNames& names_;
  Changes& changes_;
  Node* scope_ = nullptr;
  Node unknown_{.hasBases = true};  ///< Stands for a predefined class, or one that is not found.
  std::vector<Name> indices_;
};

}  // namespace

void Changes::replace(SourceRange range, std::string text, std::size_t since) {
  const auto isInside = [&](const Fix& edit) { return range.begin < range.end && contains(range, edit.range); };
  edits.erase(std::remove_if(edits.begin() + static_cast<std::ptrdiff_t>(since), edits.end(), isInside), edits.end());
  edits.push_back({range, std::move(text)});
}

void Changes::explain(const Upgrade& upgrade, std::string reason) {
  if (std::ranges::find(upgrades, &upgrade) == upgrades.end()) upgrades.push_back(&upgrade);
  if (std::ranges::find(reasons, reason) == reasons.end()) reasons.push_back(std::move(reason));
}

void Changes::finish() {
  std::ranges::sort(edits, {}, [](const Fix& edit) { return std::pair(edit.range.begin, edit.range.end); });
  std::vector<Fix> distinct;
  for (Fix& edit : edits) {
    const Fix* last = distinct.empty() ? nullptr : &distinct.back();
    // `A a, b` has its type visited twice.
    if (last != nullptr && last->range == edit.range && last->replacement == edit.replacement) continue;
    if (last == nullptr || last->range.end <= edit.range.begin) {
      distinct.push_back(std::move(edit));
    } else {
      problems.push_back({.code = "not-converted",
                          .range = edit.range,
                          .message = "this is converted in two ways; give each component a declaration of its own"});
    }
  }
  edits = std::move(distinct);
}

void findChanges(OldNames& names, const Unit& unit, const Element& element, Changes& changes) {
  Walker(names, changes).define(element, names.outermost(unit, element));
}

std::string edited(SourceRange range, std::span<const Fix> edits) {
  std::string text;
  for (const Fix& edit : edits) {
    if (!contains(range, edit.range)) continue;
    text.append(range.file->text(), range.begin, edit.range.begin - range.begin).append(edit.replacement);
    range.begin = edit.range.end;
  }
  return text.append(range.text());
}

}  // namespace orrery::syntax::conversion
