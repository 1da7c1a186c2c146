// `@model`, as in Modia 0.3.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "syntax/julia/lowering.h"
#include "syntax/julia/units.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

struct Constructor {
  std::string_view name;
  std::string_view type;
  std::string_view unit = {};
};

// clang-format off
constexpr auto kConstructors = std::to_array<Constructor>({
    {"Float", "Real"}, {"Float0", "Real"}, {"Boolean", "Boolean"}, {"Integ", "Integer"}, {"Str", "String"},
    {"Var", kDeducedType}, {"Variable", kDeducedType}, {"Parameter", kDeducedType}, {"Par", kDeducedType},
    {"Voltage", "Real", "V"}, {"Current", "Real", "A"}});
// clang-format on

class ModiaModel {
 public:
  ModiaModel(Lowering& lowering, Class& model) : lowering_(lowering), model_(model) {}

  void lower(const Node& body) {
    const Scoped names(lowering_.locals, {});
    const Scoped lists(lowering_.lists, {});
    for (const Node& entry : body.parts) {
      if (!entry.is(Node::Kind::Macro, "@equations")) lowering_.recovering(model_, [&] { declare(entry); });
    }
    for (const Node& entry : body.parts) {
      if (!entry.is(Node::Kind::Macro, "@equations")) continue;
      Section section = sectionAt(entry);
      for (const Node& block : entry.parts) {
        for (const Node& equation : itemsOf(block, Node::Kind::Block)) {
          lowering_.recovering(model_, [&] { lowering_.equations(equation, section.clauses); });
        }
      }
      model_.sections.push_back(std::move(section));
    }
    const bool flows =
        std::ranges::any_of(model_.elements, [](const Element* e) { return e->transport == Transport::Flow; });
    if (flows && model_.sections.empty()) model_.restriction = Restriction::Connector;
  }

 private:
  void declare(const Node& entry) {
    if (entry.kind == Node::Kind::String) return;
    if (entry.is(Node::Kind::Macro, "@inherits")) {
      for (const Node& listed : entry.parts) {
        for (const Node& name : itemsOf(listed, Node::Kind::Tuple)) {
          lowering_.locals.insert(name.text);
        }
      }
    } else if (entry.is(Node::Kind::Macro, "@extends") && entry.parts.size() == 1) {
      Element& base = lowering_.document.newElement() = {.kind = Element::Kind::Extends, .range = entry.range};
      instantiate(base, entry.parts[0]);
      base.nameRange = base.type.range;
      model_.elements.push_back(&base);
    } else if (entry.kind == Node::Kind::Name) {
      model_.elements.push_back(&declaration(entry, {Node::Kind::Name, "undefined", entry.range}, entry.range));
      lowering_.locals.insert(entry.text);
    } else if (isNamed(entry)) {
      declareNamed(entry.parts[0], entry.parts[1], entry.range);
      lowering_.locals.insert(entry.parts[0].text);
    } else if (entry.kind == Node::Kind::Assign) {
      fail("missing-section", entry.range, "an equation belongs inside '@equations begin ... end'");
    } else {
      beyondSubset(entry);
    }
  }

  void declareNamed(const Node& name, const Node& value, SourceRange range) {
    const bool isList = (value.kind == Node::Kind::Vector || value.kind == Node::Kind::Stack) && !value.parts.empty() &&
                        isInstance(value.parts[0]);
    if (!isList) return model_.elements.push_back(&declaration(name, value, range));
    lowering_.lists.insert(name.text);
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
      const Node numbered{Node::Kind::Name, fmt::format("{}[{}]", name.text, i + 1), name.range};
      model_.elements.push_back(&declaration(numbered, value.parts[i], value.parts[i].range));
    }
  }

  const Constructor* constructorOf(const Node& value) const {
    const Node* meant = kindOfVariable(value);
    const std::string_view name = (meant != nullptr ? *meant : value).callee();
    const auto found = std::ranges::find(kConstructors, name, &Constructor::name);
    const bool hidden = lowering_.functions.contains(name) || lowering_.models.contains(name);
    return found != kConstructors.end() && !hidden ? &*found : nullptr;
  }

  /// For `Angle()`, the right side of `Angle(; args...) = Variable(; start = 0, args...)`.
  const Node* kindOfVariable(const Node& value) const {
    return lowering_.functions.contains(value.callee()) ? shorthand(value.callee()) : nullptr;
  }

  const Node* shorthand(std::string_view name) const {
    const auto found = lowering_.shorthands.find(name);
    return found != lowering_.shorthands.end() && !lowering_.locals.contains(name) ? found->second : nullptr;
  }

  /// For `Models[k]` and `Models[k](R = 1)`, the file's list of models or of components.
  const Node* listOf(const Node& value) const {
    const Node& picked = value.kind == Node::Kind::Call ? value.parts[0] : value;
    const bool picks = picked.kind == Node::Kind::Index && picked.parts.size() == 2;
    const Node* list = picks ? shorthand(picked.parts[0].text) : nullptr;
    const bool fits = list != nullptr && list->kind == Node::Kind::Vector && !list->parts.empty();
    return fits && (isModel(list->parts[0]) || isInstance(list->parts[0])) ? list : nullptr;
  }

  /// A model is called with named arguments alone.
  bool isInstance(const Node& value) const {
    return value.kind == Node::Kind::Call && constructorOf(value) == nullptr &&
           !lowering_.functions.contains(value.callee()) && std::ranges::all_of(Nodes(value.parts).subspan(1), isNamed);
  }

  /// A capitalized name that is not a value's.
  bool isModel(const Node& value) const {
    if (value.kind != Node::Kind::Name || value.text[0] < 'A' || value.text[0] > 'Z' || value.text == "Inf")
      return false;
    return !lowering_.locals.contains(value.text) && !lowering_.constants.contains(value.text);
  }

  bool isChoice(const Node& value) const {
    if (value.kind != Node::Kind::If) return listOf(value) != nullptr;
    return std::ranges::any_of(Nodes(value.parts).subspan(1),
                               [&](const Node& block) { return !block.parts.empty() && declares(block.parts.back()); });
  }

  bool declares(const Node& value) const {
    return constructorOf(value) != nullptr || isInstance(value) || isModel(value) || isChoice(value) ||
           (value.kind == Node::Kind::Comprehension && isInstance(value.parts[0]));
  }

  /// Adds each declaration that a choice can come to, with the condition for it.
  void choices(const Node& name, const Node& value, const Expr* condition, const Element*& all) {
    if (const Node* list = listOf(value)) {
      const bool isCalled = value.kind == Node::Kind::Call;
      const Node& index = (isCalled ? value.parts[0] : value).parts[1];
      for (std::size_t i = 0; i < list->parts.size(); ++i) {
        Node picked = isCalled ? value : list->parts[i];
        if (isCalled) picked.parts[0] = list->parts[i];
        const Expr* place = lowering_.number(static_cast<double>(i + 1), index.range, Expr::Kind::Integer);
        const Expr* test = lowering_.operation(Operator::Equal, index.range, {lowering_.expression(index), place});
        choices(name, picked, lowering_.both(condition, test), all);
      }
    } else if (isChoice(value)) {
      const Expr* test = lowering_.expression(value.parts[0]);
      for (const Node& block : Nodes(value.parts).subspan(1)) {
        if (block.parts.size() > 1) beyondSubset(block);
        if (!block.parts.empty() && !block.parts[0].isName("nothing"))
          choices(name, block.parts[0], lowering_.both(condition, test), all);
        test = lowering_.operation(Operator::Not, test->range, {test});
      }
    } else {
      Element& alternative = plainDeclaration(name, value, range_);
      alternative.condition = condition;
      all = all != nullptr ? lowering_.either(*all, alternative) : &alternative;
    }
  }

  const Element& declaration(const Node& name, const Node& value, SourceRange range) {
    if (!isChoice(value)) return plainDeclaration(name, value, range);
    const Scoped whole(range_, range);
    const Element* all = nullptr;
    choices(name, value, nullptr, all);
    return *all;
  }

  Element& plainDeclaration(const Node& name, const Node& value, SourceRange range) {
    if (isModel(value)) {
      Class* alias = nullptr;
      Element& element = lowering_.classElement(name, range, Restriction::Class, alias);
      alias->form = Class::Form::Short;
      alias->base = lowering_.reference(value);
      element.replaceable = true;
      return element;
    }
    Element& element = lowering_.component(name, range, kDeducedType);
    element.replaceable = true;
    if (const Constructor* constructor = constructorOf(value)) {
      variable(element, *constructor, value);
    } else if (isInstance(value)) {
      instantiate(element, value);
    } else if (value.callee() == "Clock") {
      element.type = lowering_.named("Clock", value.range)->reference;
      bind(element, value);
    } else if (declares(value)) {
      const Scoped names(lowering_.locals, lowering_.locals);
      const std::vector<Iterator> indices = lowering_.iterators(Nodes(value.parts).subspan(1));
      instantiate(element, value.parts[0]);
      lowering_.repeat(element, indices);
    } else {
      element.variability = Variability::Parameter;
      element.dimensions = {&lowering_.make(Expr::Kind::Invalid, name.range)};
      bind(element, value);
    }
    return element;
  }

  void bind(Element& element, const Node& value) {
    if (!value.isName("undefined") && !value.isName("nothing"))
      element.modification.binding = lowering_.expression(value);
  }

  void instantiate(Element& element, const Node& call) {
    const Node& type = call.kind == Node::Kind::Call ? call.parts[0] : call;
    if (type.kind == Node::Kind::Call) unsupported(type.range, "in Julia, a function that gives a model");
    const Node* meant = shorthand(type.text);
    element.type = lowering_.reference(meant != nullptr && isModel(*meant) ? *meant : type);
    if (call.kind != Node::Kind::Call) return;
    for (const Node& given : Nodes(call.parts).subspan(1)) {
      Argument argument = modifierFor(given);
      if (declares(given.parts[1])) {
        argument.redeclaration = &declaration(given.parts[0], given.parts[1], given.range);
      } else {
        argument.modification.binding = lowering_.expression(given.parts[1]);
      }
      element.modification.arguments.push_back(std::move(argument));
    }
  }

  void variable(Element& element, const Constructor& constructor, const Node& call) {
    element.type = lowering_.named(constructor.type, call.range)->reference;
    element.dimensions = {&lowering_.make(Expr::Kind::Invalid, call.range)};
    if (constructor.name.starts_with("Par")) element.variability = Variability::Parameter;
    if (!constructor.unit.empty()) {
      setArgument(element.modification, "unit", lowering_.string(std::string(constructor.unit), call.range));
      element.dimensions.clear();
    }
    if (const Node* meant = kindOfVariable(call)) {
      for (const Node& given : meant->parts) {
        if (isNamed(given)) attribute(element, given.parts[0], given.parts[1]);
      }
    }
    for (const Node& given : Nodes(call.parts).subspan(1)) {
      if (isNamed(given)) {
        attribute(element, given.parts[0], given.parts[1]);
      } else if (given.kind == Node::Kind::String && &given != &call.parts[1]) {
        element.description = given.text;
      } else {
        bind(element, given);
      }
    }
  }

  void attribute(Element& element, const Node& key, const Node& value) {
    const std::string& name = key.text;
    if (name == "start" || name == "min" || name == "max" || name == "nominal") {
      if (!value.isName("nothing")) setArgument(element.modification, name, lowering_.expression(value));
    } else if (name == "value") {
      bind(element, value);
    } else if (name == "info" || name == "description") {
      element.description = value.text;
    } else if ((name == "flow" || name == "state") && !value.isName("true") && !value.isName("false")) {
      unsupported(value.range, fmt::format("anything but true or false for '{}'", name));
    } else if (name == "flow") {
      if (value.isName("true")) element.transport = Transport::Flow;
    } else if (name == "state") {
      if (value.isName("false"))
        setArgument(element.modification, "stateSelect", lowering_.named(".StateSelect.avoid", value.range));
    } else if (name == "variability") {
      if (value.isName("parameter") || value.isName("constant")) element.variability = Variability::Parameter;
    } else if (name == "size") {
      element.dimensions.clear();
      for (const Node& size : itemsOf(value, Node::Kind::Tuple)) {
        element.dimensions.push_back(lowering_.call(kInteger, size.range, {lowering_.expression(size)}));
      }
    } else if (name == "T" || name == "unit" || name == "displayUnit") {
      typeOrUnit(element, name == "T" ? "unit" : name, value);
    } else if (name != "fixed") {  // A state starts at `start` whatever `fixed` says.
      lowering_.warn(key.range, fmt::format("a variable has no attribute '{}', so it is ignored", name));
    }
  }

  void typeOrUnit(Element& element, const std::string& attribute, const Node& value) {
    for (const auto& [julia, modelica] :
         {std::pair{"Float", "Real"}, {"Int", "Integer"}, {"Bool", "Boolean"}, {"String", "String"}}) {
      if (value.kind != Node::Kind::Name || !value.text.starts_with(julia)) continue;
      element.type = lowering_.named(modelica, value.range)->reference;
      return;
    }
    // `u"V"`, `Unitful.V` or a string. It only labels: the numbers are taken as they stand.
    const std::string& written = value.parts.empty() ? value.text : value.parts.back().text;
    const std::optional<Conversion> unit = conversionOf(written);
    if (!unit || (attribute == "unit" && (unit->factor != 1 || unit->offset != 0))) return;
    setArgument(element.modification, attribute,
                lowering_.string(attribute == "unit" ? unit->si : written, value.range));
  }

  Lowering& lowering_;
  Class& model_;
  SourceRange range_;  ///< Of the choice that is being declared.
};

}  // namespace

void lowerModiaModel(Lowering& lowering, const Node& body, Class& model) { ModiaModel(lowering, model).lower(body); }

}  // namespace orrery::syntax::julia
