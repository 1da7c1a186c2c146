#include "service/editor/completion.h"

#include <algorithm>
#include <unordered_set>

#include "service/editor/browser.h"
#include "service/editor/cursor.h"
#include "service/editor/occurrences.h"
#include "syntax/path.h"

namespace orrery::service::editor {
namespace {

using syntax::Element;
using Wants = Cursor::Wants;

class Completer {
 public:
  Completer(Navigator& navigator, const Cursor& cursor) : navigator_(navigator), cursor_(cursor) {
    for (const Element* element : cursor.classes) {
      Instance* type = scope_ == nullptr ? navigator.outermost(*cursor.unit, *element)
                                         : navigator.member(*scope_->instance, element->name);
      if (type == nullptr || !type->isClass) break;
      scope_ = navigator.scopeOf(*type);
    }
  }

  std::vector<Completion> run() {
    if (cursor_.wants == Wants::Nothing) return {};
    if (language_.juliaSyntax) {
      julia();
    } else if (cursor_.wants == Wants::Annotation) {
      annotations();
    } else if (cursor_.wants == Wants::Modifier) {
      modifiers();
    } else if (!cursor_.qualifier.empty()) {
      if (Instance* owner = find(cursor_.qualifier)) members(*owner);
    } else if (cursor_.classes.empty()) {
      keywords({"model", "block", "package", "function", "record", "connector", "type", "within", "partial",
                "bondgraph", "lagrangian"});
    } else {
      const bool startsEnergy =
          cursor_.inNotation && cursor_.startsStatement && notation() == syntax::Notation::Lagrangian;
      if (cursor_.wants == Wants::Declaration) bondElements();
      if (!startsEnergy) visibleNames();
      languageWords();
      if (wantsClass()) libraryClasses();
    }
    return std::move(items_);
  }

 private:
  bool wantsClass() const {
    return cursor_.wants == Wants::Declaration || cursor_.wants == Wants::Class || cursor_.wants == Wants::Import;
  }

  syntax::Notation notation() const { return cursor_.classes.back()->definition->notation; }

  Instance* descend(Instance* owner, std::span<const Name> names) {
    for (const Name name : names) owner = owner != nullptr ? navigator_.member(*owner, name) : nullptr;
    return owner;
  }

  Instance* find(std::span<const Name> names) {
    if (names.empty()) return nullptr;
    if (Instance* element = cursor_.wants == Wants::Modifier ? bondElement(navigator_, scope_, names[0]) : nullptr)
      return element;
    Scope* from = cursor_.wants == Wants::Import ? nullptr : scope_;
    return descend(navigator_.lookup(from, names[0], cursor_.word), names.subspan(1));
  }

  bool fits(Instance& instance) {
    if (cursor_.wants == Wants::Import) return true;
    if (cursor_.wants == Wants::Port) {
      const auto isConnector = [&](Instance* inner) { return navigator_.isConnector(*inner); };
      return !instance.isClass &&
             (isConnector(&instance) || std::ranges::any_of(navigator_.components(instance), isConnector));
    }
    if (cursor_.wants == Wants::Modifier)
      return !instance.final && (!instance.isClass || instance.declaration->replaceable);
    const SymbolKind kind = kindOf(*instance.declaration);
    if (wantsClass()) return instance.isClass && (kind != "function" || cursor_.wants == Wants::Class);
    if (language_.juliaSyntax) return true;
    return kind != "model" && kind != "block" && kind != "connector";
  }

  void add(Name label, Instance* instance) {
    if (instance == nullptr || !seen_.insert(label).second || !fits(*instance)) return;
    std::string detail;
    if (!instance->isClass) {
      detail = dotted(instance->declaration->type);
      const std::string unit = unitOf(navigator_, *instance);
      if (!unit.empty()) detail += " [" + unit + "]";
    }
    items_.push_back({label.str(), kindOf(navigator_, *instance), detail, descriptionOf(navigator_, *instance)});
  }

  void members(Instance& owner) {
    const bool isValue = !owner.isClass && cursor_.wants != Wants::Modifier;
    for (const Name name : navigator_.memberNames(owner)) {
      Instance* member = navigator_.member(owner, name);
      if (member != nullptr && !member->isProtected && !(isValue && member->isClass)) add(name, member);
    }
    if (!owner.isClass || cursor_.wants != Wants::Value) return;
    for (const syntax::EnumerationLiteral& literal : literalsOf(navigator_, owner)) {
      items_.push_back({literal.name.str(), "literal", "", literal.description});
    }
  }

  void modifiers() {
    Instance* owner = descend(descend(find(cursor_.modified), cursor_.path), cursor_.qualifier);
    const instance::Ancestry* kind = owner != nullptr ? navigator_.ancestry(*owner) : nullptr;
    if (kind == nullptr) return;
    if (kind->primitive) {
      predefined(attributes(), "parameter");
      return;
    }
    members(*owner);
    const auto isParameter = [](const Completion& item) { return item.kind == "parameter"; };
    std::vector<Completion> others = items_;
    std::erase_if(others, isParameter);
    std::erase_if(items_, std::not_fn(isParameter));
    items_.insert(items_.end(), others.begin(), others.end());
    if (!cursor_.word.text().empty()) keywords({"each", "final", "redeclare"});
  }

  void visibleNames() {
    for (Scope* scope = cursor_.wants == Wants::Import ? nullptr : scope_; scope != nullptr; scope = scope->enclosing) {
      if (scope != scope_ && cursor_.wants == Wants::Port) return;
      for (const Name name : navigator_.memberNames(*scope->instance)) {
        add(name, navigator_.member(*scope->instance, name));
      }
      for (const Element* element : scope->definition->elements) {
        Instance* imported =
            element->kind == Element::Kind::Import ? navigator_.lookup(nullptr, element->type) : nullptr;
        if (imported == nullptr) continue;
        element->name.empty() ? members(*imported) : add(element->name, imported);
      }
    }
    for (const Name name : navigator_.sources().topLevelNames())
      add(name, navigator_.lookup(nullptr, name, cursor_.word));
  }

  void bondElements() {
    Instance* package = find(std::vector{Name("Orrery"), Name("BondGraph")});
    if (package == nullptr || notation() != syntax::Notation::BondGraph) return;
    for (const Name name : navigator_.memberNames(*package)) {
      if (Instance* element = bondElement(navigator_, scope_, name)) add(name, element);
    }
  }

  void languageWords() {
    if (cursor_.wants == Wants::Declaration || cursor_.wants == Wants::Class) {
      for (const char* name : {"Real", "Integer", "Boolean", "String"}) items_.push_back({name, "type"});
    }
    if (cursor_.wants == Wants::Declaration) {
      keywords(
          {"parameter", "constant", "discrete", "input", "output", "flow", "final", "inner", "outer", "replaceable"});
      if (!cursor_.startsStatement) return;
      keywords({"equation", "initial equation", "algorithm", "extends", "import", "protected", "public", "model",
                "function", "record", "connector", "type", "annotation", "end"});
      if (notation() == syntax::Notation::Lagrangian) keywords({"coordinate", "energy"});
      if (notation() == syntax::Notation::BondGraph) keywords({"bonds"});
    }
    if (cursor_.inNotation && notation() == syntax::Notation::BondGraph) return;
    if (cursor_.inNotation && cursor_.startsStatement)
      return keywords({"kinetic", "potential", "dissipation", "force", "constraint", "for", "end"});
    if (cursor_.inNotation) keywords({"on", "restitution"});
    if (cursor_.wants != Wants::Value) return;
    for (const Name index : cursor_.indices) {
      if (seen_.insert(index).second) items_.push_back({index.str(), "variable", "loop index"});
    }
    predefined(predefinedFunctions(), "function");
    if (cursor_.startsStatement) {
      keywords({"connect", "when", "elsewhen", "for", "if", "elseif", "else", "end", "initial equation", "annotation"});
    } else {
      keywords({"if", "then", "elseif", "else", "and", "or", "not", "true", "false", "in", "loop", "StateSelect"});
    }
  }

  /// Those that start like the word, under their short names.
  void libraryClasses() {
    const std::string initial = syntax::lowerCase(cursor_.word.text().substr(0, 1));
    if (initial.empty()) return;
    for (const ClassEntry& entry : allClasses(navigator_.sources())) {
      const std::string& name = entry.definition->name.str();
      const SymbolKind kind = kindOf(*entry.definition);
      if (syntax::lowerCase(name.substr(0, 1)) != initial || entry.name == name) continue;
      if (cursor_.wants == Wants::Declaration && (!isBuildingBlock(entry) || kind == "function" || kind == "package")) {
        continue;
      }
      if (bondElement(navigator_, scope_, entry.definition->name) != nullptr) continue;
      const std::string package = entry.name.substr(0, entry.name.size() - name.size() - 1);
      items_.push_back({name, kind, package, entry.definition->description, entry.name});
    }
  }

  void julia() {
    if (cursor_.wants == Wants::Macro) {
      for (const char* macro : language_.macros) keywords({macro});
      return;
    }
    if (!cursor_.qualifier.empty()) {
      if (Instance* owner = find(cursor_.qualifier)) members(*owner);
      return;
    }
    // A call is a component's only if what it calls is a model.
    const Instance* called = find(cursor_.modified);
    if (called != nullptr && called->isClass && kindOf(*called->declaration) != "function") {
      members(*find(cursor_.modified));
      return;
    }
    visibleNames();
    if (cursor_.wants == Wants::Port) return;
    if (language_.library.empty())
      return keywords({"der", "connect", "assert", "ifelse", "edge", "initialevent", "tablelookup", "t"});
    for (const char* package : {"Electric", "Rotational", "Blocks"}) {
      if (Instance* part = find(std::vector{Name(language_.library), Name(package)})) members(*part);
    }
    keywords({"Float", "Parameter", "Var", "Boolean", "start", "flow", "state", "size", "info", "der", "connect",
              "time", "positive", "Clock", "sample", "previous", "hold"});
  }

  void annotations() {
    if (cursor_.path.empty()) {
      keywords({"experiment", "Documentation", "Evaluate", "Inline", "derivative", "Dialog"});
    } else if (cursor_.path[0] == "experiment") {
      keywords({"StopTime", "StartTime", "Interval", "Tolerance"});
    } else if (cursor_.path[0] == "Documentation") {
      keywords({"info", "figures"});
    }
  }

  void predefined(std::span<const Predefined> words, SymbolKind kind) {
    for (const Predefined& word : words) {
      if (!seen_.insert(Name(word.name)).second) continue;
      items_.push_back({std::string(word.name), word.name == "time" ? "variable" : kind,
                        std::string(word.signature != word.name ? word.signature : ""), std::string(word.description)});
    }
  }

  void keywords(std::initializer_list<const char*> words) {
    for (const char* word : words) items_.push_back({word, "keyword"});
  }

  Navigator& navigator_;
  const Cursor& cursor_;
  const Language& language_ = cursor_.word.file->language();
  Scope* scope_ = nullptr;
  std::unordered_set<Name> seen_;
  std::vector<Completion> items_;
};

}  // namespace

Completions complete(Navigator& navigator, const syntax::Document& document, std::uint32_t offset) {
  const bool isModelica = !document.source.language().juliaSyntax;
  const Cursor cursor = isModelica ? cursorAt(document, offset) : juliaCursorAt(document, offset);
  return {cursor.word, Completer(navigator, cursor).run()};
}

}  // namespace orrery::service::editor
