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
      Section section{.range = {entry.range.file, entry.range.begin,
                                static_cast<std::uint32_t>(entry.range.begin + entry.text.size())}};
      for (const Node& block : entry.parts) {
        for (const Node& equation : block.kind == Node::Kind::Block ? Nodes(block.parts) : Nodes(&block, 1)) {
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
        for (const Node& name : listed.kind == Node::Kind::Tuple ? Nodes(listed.parts) : Nodes(&listed, 1)) {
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
    const auto found = std::ranges::find(kConstructors, value.callee(), &Constructor::name);
    return found != kConstructors.end() && !lowering_.functions.contains(found->name) ? &*found : nullptr;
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

  const Node* onlyInstance(const Node& value) const {
    if (value.kind != Node::Kind::If || value.parts[1].parts.empty()) return nullptr;
    return isInstance(value.parts[1].parts.back()) ? &value.parts[1].parts.back() : nullptr;
  }

  bool declares(const Node& value) const {
    return constructorOf(value) != nullptr || isInstance(value) || isModel(value) || onlyInstance(value) != nullptr ||
           (value.kind == Node::Kind::Comprehension && isInstance(value.parts[0]));
  }

  Element& declaration(const Node& name, const Node& value, SourceRange range) {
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
    } else if (const Node* instance = onlyInstance(value)) {
      if (value.parts.size() == 3 || value.parts[1].parts.size() > 1) {
        unsupported(value.range, "a choice between models by a condition; declare each under an 'if' of its own");
      }
      element.condition = lowering_.expression(value.parts[0]);
      instantiate(element, *instance);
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
    element.type = lowering_.reference(call.kind == Node::Kind::Call ? call.parts[0] : call);
    if (call.kind != Node::Kind::Call) return;
    for (const Node& given : Nodes(call.parts).subspan(1)) {
      if (!isNamed(given))
        fail("unnamed-modifier", given.range, "a value needs the name of what it sets, as in R = 100");
      Argument argument{.name = Name(given.parts[0].text), .range = given.parts[0].range};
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
    } else if (name == "flow") {
      if (value.isName("true")) element.transport = Transport::Flow;
    } else if (name == "state") {
      if (value.isName("false"))
        setArgument(element.modification, "stateSelect", lowering_.named(".StateSelect.avoid", value.range));
    } else if (name == "variability") {
      if (value.isName("parameter") || value.isName("constant")) element.variability = Variability::Parameter;
    } else if (name == "size") {
      element.dimensions.clear();
      for (const Node& size : value.kind == Node::Kind::Tuple ? Nodes(value.parts) : Nodes(&value, 1)) {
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
};

}  // namespace

void lowerModiaModel(Lowering& lowering, const Node& body, Class& model) { ModiaModel(lowering, model).lower(body); }

}  // namespace orrery::syntax::julia
