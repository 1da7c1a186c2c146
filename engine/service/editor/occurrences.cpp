#include "service/editor/occurrences.h"

#include <algorithm>
#include <utility>

#include "service/editor/symbols.h"
#include "syntax/julia/marks.h"

namespace orrery::service::editor {
namespace {

using syntax::Class;
using syntax::Element;
using syntax::Expr;
using syntax::Part;

/// Finds an instance only if a wanted name depends on it.
using Lazy = std::function<Instance*()>;

std::vector<const Element*> alternatives(const Element& element) {
  std::vector<const Element*> all;
  if (!syntax::julia::isChoice(element)) return all;
  for (const syntax::Argument& argument : element.modification.arguments) all.push_back(argument.redeclaration);
  return all;
}

class Walker {
 public:
  Walker(Navigator& navigator, const std::function<bool(Name, SourceRange)>& wanted)
      : navigator_(navigator), wanted_(wanted) {}

  void unit(const syntax::Unit& unit) {
    scope_ = nullptr;
    reference(unit.within);
    for (const Element* element : unit.classes) {
      Instance* type = navigator_.outermost(unit, *element);
      if (type == nullptr || !type->isClass) continue;
      scope_ = type->declaredIn;
      add({element->name, element->nameRange}, type, scope_);
      definition(*element->definition, *type);
    }
  }

  std::vector<Occurrence> found;

 private:
  void add(const Part& part, Instance* instance, Scope* scope = nullptr) {
    if (!wanted_(part.name, part.range)) return;
    found.push_back({.name = part.name,
                     .range = part.range,
                     .declaration = instance != nullptr ? originalDeclaration(navigator_, *instance) : SourceRange(),
                     .instance = instance,
                     .scope = scope,
                     .inAnnotation = inAnnotation_});
  }

  Instance* addMember(const Part& part, Instance* owner) {
    Instance* member = owner != nullptr ? navigator_.member(*owner, part.name) : nullptr;
    add(part, member);
    if (member != nullptr || owner == nullptr || !wanted_(part.name, part.range)) return member;
    const instance::Ancestry* kind = navigator_.ancestry(*owner);
    found.back().owner = owner;
    found.back().isAttribute = kind != nullptr && kind->primitive;
    for (const syntax::EnumerationLiteral& literal : literalsOf(navigator_, *owner)) {
      if (literal.name != part.name) continue;
      found.back().literal = &literal;
      found.back().declaration = literal.range;
    }
    return nullptr;
  }

  /// `import A = B.C` declares the name `A`.
  SourceRange aliasFor(Name name, const Instance* meaning) {
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->enclosing) {
      for (const Element* element : scope->definition->elements) {
        if (element->kind != Element::Kind::Import || element->name != name) continue;
        const bool renames = element->nameRange != element->type.parts.back().range;
        if (renames && navigator_.lookup(nullptr, element->type) == meaning) return element->nameRange;
      }
    }
    return {};
  }

  void reference(const syntax::Reference& reference, bool fromTop = false) {
    for (const Part& part : reference.parts) expressions(part.subscripts);
    if (std::ranges::none_of(reference.parts, [&](const Part& part) { return wanted_(part.name, part.range); })) return;
    const Part& first = reference.parts.front();
    const auto index = std::find_if(indices_.rbegin(), indices_.rend(), [&](auto* i) { return i->name == first.name; });
    if (index != indices_.rend()) {
      if (wanted_(first.name, first.range)) found.push_back({first.name, first.range, (*index)->range, {}, {}, scope_});
      return;
    }
    Scope* scope = fromTop || reference.global ? nullptr : scope_;
    Instance* current = navigator_.lookup(scope, first.name, reference.range);
    add(first, current, scope);
    if (scope != nullptr && wanted_(first.name, first.range)) {
      if (const SourceRange alias = aliasFor(first.name, current)) found.back().declaration = alias;
    }
    for (std::size_t i = 1; i < reference.parts.size(); ++i) current = addMember(reference.parts[i], current);
  }

  void openLoops(const std::vector<syntax::Iterator>& iterators) {
    for (const syntax::Iterator& index : iterators) {
      expression(index.values);
      if (wanted_(index.name, index.range)) found.push_back({index.name, index.range, index.range, {}, {}, scope_});
      indices_.push_back(&index);
    }
  }
  void closeLoops(const std::vector<syntax::Iterator>& iterators) {
    indices_.resize(indices_.size() - iterators.size());
  }

  void expression(const Expr* expr) {
    if (expr == nullptr) return;
    openLoops(expr->iterators);
    // `Line` and its like in an annotation are no classes of the user's.
    if (!inAnnotation_ || expr->kind != Expr::Kind::Call || expr->named.empty()) reference(expr->reference);
    expressions(expr->operands);
    for (const syntax::NamedArgument& named : expr->named) {
      if (!inAnnotation_ && wanted_(named.name, named.range)) {
        addMember({named.name, named.range}, navigator_.lookup(scope_, expr->reference));
      }
      expression(named.value);
    }
    closeLoops(expr->iterators);
  }

  void expressions(const std::vector<const Expr*>& all) {
    for (const Expr* expr : all) expression(expr);
  }

  void modification(const syntax::Modification& modification, const Lazy& owner) {
    expression(modification.binding);
    for (const syntax::Argument& argument : modification.arguments) {
      if (owner && wanted_(argument.name, argument.range)) addMember({argument.name, argument.range}, owner());
      const Lazy inner = [&] {
        Instance* around = owner();
        return around != nullptr ? navigator_.member(*around, argument.name) : nullptr;
      };
      this->modification(argument.modification, owner ? inner : Lazy());
      if (argument.redeclaration == nullptr) continue;
      if (const Class* inShort = argument.redeclaration->definition) {
        typeAndModification(inShort->base, inShort->modification);
      }
      if (!syntax::julia::isChoice(*argument.redeclaration)) declaration(*argument.redeclaration, {});
      for (const Element* other : alternatives(*argument.redeclaration)) declaration(*other, {});
    }
  }

  void typeAndModification(const syntax::Reference& type, const syntax::Modification& modification) {
    reference(type);
    this->modification(modification, [&] { return navigator_.lookup(scope_, type); });
  }

  void annotation(const syntax::Annotation& annotation) {
    if (annotation.document == nullptr || annotation.range.file->inLibrary()) return;
    inAnnotation_ = true;
    for (const char* name : {"Documentation", "Icon", "Diagram", "Dialog", "Placement", "derivative", "inverse"}) {
      for (const syntax::Argument* entry : annotation.document->entries(annotation, Name(name))) {
        modification(entry->modification, {});
      }
    }
    inAnnotation_ = false;
  }

  void clauses(const std::vector<syntax::Clause>& all) {
    for (const syntax::Clause& clause : all) {
      openLoops(clause.iterators);
      expressions({clause.left, clause.right});
      for (const syntax::Branch& branch : clause.branches) {
        expression(branch.condition);
        clauses(branch.body);
      }
      closeLoops(clause.iterators);
    }
  }

  void declaration(const Element& element, const Lazy& component) {
    Instance* builtIn =
        element.type.parts.size() == 1 ? bondElement(navigator_, scope_, element.type.parts[0].name) : nullptr;
    builtIn != nullptr ? add(element.type.parts[0], builtIn) : reference(element.type);
    modification(
        element.modification, component ? component : [&] { return navigator_.lookup(scope_, element.type); });
    expressions(element.dimensions);
    expression(element.condition);
    if (element.constraint) typeAndModification(element.constraint->type, element.constraint->modification);
    annotation(element.annotation);
  }

  void element(const Element& element) {
    const Lazy self = [&] { return navigator_.member(*scope_->instance, element.name); };
    if (element.kind == Element::Kind::Import) {
      reference(element.type, true);
      if (!element.name.empty() && element.nameRange != element.type.parts.back().range &&
          wanted_(element.name, element.nameRange)) {
        found.push_back({element.name, element.nameRange, element.nameRange, navigator_.lookup(nullptr, element.type)});
      }
    } else if (element.kind == Element::Kind::Extends) {
      declaration(element, {});
      for (const Part& part : element.brokenElements) addMember(part, navigator_.lookup(scope_, element.type));
      clauses(element.brokenConnections);
    } else {
      if (wanted_(element.name, element.nameRange)) add({element.name, element.nameRange}, self(), scope_);
      if (!syntax::julia::isChoice(element)) declaration(element, self);
      for (const Element* other : alternatives(element)) {
        add({other->name, other->nameRange}, self(), scope_);
        declaration(*other, {});
      }
      Instance* type = element.definition != nullptr ? self() : nullptr;
      if (type != nullptr && type->isClass) definition(*element.definition, *type);
    }
  }

  void definition(const Class& definition, Instance& type) {
    expressions(definition.dimensions);
    for (const syntax::EnumerationLiteral& literal : definition.literals)
      addMember({literal.name, literal.range}, &type);
    if (definition.form != Class::Form::Long && definition.form != Class::Form::Extending) {
      typeAndModification(definition.base, definition.modification);
      return;
    }
    const std::string& name = definition.name.str();
    const SourceRange whole = definition.range;
    if (!definition.language->juliaSyntax && whole.text().ends_with(name) && whole.end > definition.nameRange.end) {
      add({definition.name, {whole.file, static_cast<std::uint32_t>(whole.end - name.size()), whole.end}}, &type);
    }
    modification(definition.modification, [&] { return &type; });
    Scope* const outer = std::exchange(scope_, navigator_.scopeOf(type));
    composition(definition);
    scope_ = outer;
  }

  void composition(const Class& definition) {
    for (const Element* each : definition.elements) element(*each);
    for (const syntax::Section& section : definition.sections) clauses(section.clauses);
    if (definition.external) {
      expression(definition.external->result);
      expressions(definition.external->arguments);
    }
    for (const syntax::Bond& bond : definition.bonds) {
      reference(bond.from);
      reference(bond.to);
    }
    for (const syntax::EnergyTerm& term : definition.energy) {
      openLoops(term.iterators);
      expressions({term.value, term.target});
      closeLoops(term.iterators);
    }
    for (const syntax::Annotation& each : definition.annotations) annotation(each);
  }

  Navigator& navigator_;
  const std::function<bool(Name, SourceRange)>& wanted_;
  Scope* scope_ = nullptr;
  std::vector<const syntax::Iterator*> indices_;
  bool inAnnotation_ = false;
};

}  // namespace

Instance* bondElement(Navigator& navigator, const Scope* scope, Name name) {
  if (scope == nullptr || scope->definition->notation != syntax::Notation::BondGraph || name.str().size() > 2)
    return nullptr;
  return attempt([&] { return &navigator.classNamed("Orrery.BondGraph." + name.str()); });
}

SourceRange originalDeclaration(Navigator& navigator, const Instance& instance) {
  if (languageOf(instance.declaredIn).juliaSyntax && instance.parent != nullptr) {
    for (const Scope* scope : navigator.scopes(*instance.parent)) {
      const std::vector<const Element*>& elements = scope->definition->elements;
      if (const auto own = std::ranges::find(elements, instance.name, &Element::name); own != elements.end())
        return (*own)->nameRange;
    }
  }
  SourceRange range = instance.range();
  for (const instance::Layer& layer : instance.replaced) {
    if (layer.declaration != nullptr) range = layer.declaration->nameRange;
  }
  return range;
}

std::vector<Occurrence> occurrences(Navigator& navigator, const syntax::Document& document,
                                    const std::function<bool(Name, SourceRange)>& wanted) {
  const std::function<bool(Name, SourceRange)> inText = [&](Name name, SourceRange range) {
    return range.file == &document.source && range.text() == name.str() && wanted(name, range);
  };
  Walker walker(navigator, inText);
  for (const syntax::Unit& unit : document.units) walker.unit(unit);
  if (document.source.language().juliaSyntax) addJuliaOccurrences(navigator, document, inText, walker.found);
  // `Real a, b` and its like give two elements the same type name.
  std::vector<Occurrence>& found = walker.found;
  const auto start = [](const Occurrence& occurrence) { return occurrence.range.begin; };
  std::ranges::sort(found, {}, start);
  found.erase(std::ranges::unique(found, {}, start).begin(), found.end());
  return std::move(found);
}

}  // namespace orrery::service::editor
