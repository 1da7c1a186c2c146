// What the declarations of both dialects are made with.
#include "syntax/julia/lowering.h"

namespace orrery::syntax::julia {

Element& Lowering::classElement(const Node& name, SourceRange range, Restriction restriction, Class*& definition) {
  if (name.kind != Node::Kind::Name) fail("syntax", name.range, "expected a name");
  definition = &(document.newClass() = {.name = Name(name.text),
                                        .nameRange = name.range,
                                        .range = range,
                                        .language = &language,
                                        .restriction = restriction});
  return document.newElement() = {.kind = Element::Kind::Class,
                                  .name = definition->name,
                                  .nameRange = name.range,
                                  .range = range,
                                  .definition = definition};
}

Element& Lowering::component(const Node& name, SourceRange range, std::string_view type) {
  if (name.kind != Node::Kind::Name) fail("syntax", name.range, "expected a name to declare");
  return document.newElement() = {.name = Name(name.text),
                                  .nameRange = name.range,
                                  .range = range,
                                  .type = named(type, name.range)->reference};
}

void Lowering::repeat(Element& element, const std::vector<Iterator>& indices) {
  for (const Iterator& index : indices) element.dimensions.push_back(call(kLength, index.range, {index.values}));
  element.modification = forEach(element.modification, indices);
}

/// Every value becomes an array with an item for each component, those inside new declarations too.
Modification Lowering::forEach(const Modification& modification, const std::vector<Iterator>& indices) {
  Modification result = modification;
  if (modification.binding != nullptr) {
    Expr& values = make(Expr::Kind::Array, modification.binding->range, {modification.binding});
    values.iterators.assign(indices.rbegin(), indices.rend());
    result.binding = &values;
  }
  for (Argument& argument : result.arguments) {
    argument.modification = forEach(argument.modification, indices);
    if (argument.redeclaration == nullptr) continue;
    Element& copy = document.newElement() = *argument.redeclaration;
    copy.modification = forEach(copy.modification, indices);
    argument.redeclaration = &copy;
  }
  return result;
}

const Element* Lowering::either(const Element& earlier, const Element& other) {
  if (earlier.kind != other.kind)
    fail("type-mismatch", other.range, "this is a choice between a model and a component");
  Element& choice = document.newElement() = earlier;
  const auto alternative = [](const Element& element) {
    return Argument{.name = element.name, .range = startOf(element.range), .redeclaration = &element};
  };
  if (!isChoice(earlier)) {
    choice.type = named(kChoice, earlier.nameRange)->reference;
    choice.modification = {.arguments = {alternative(earlier)}};
  }
  choice.modification.arguments.push_back(alternative(other));
  return &choice;
}

const Expr* Lowering::both(const Expr* a, const Expr* b) {
  return a != nullptr ? operation(Operator::And, b->range, {a, b}) : b;
}

Annotation Lowering::annotation(const std::string& entries) {
  Document& fragment =
      *document.fragments.emplace_back(std::make_unique<Document>(document.source.path(), "(" + entries + ")", true));
  return {{&fragment.source, 0, static_cast<std::uint32_t>(fragment.source.text().size())}, &fragment};
}

void Lowering::record(Class& owner, const Diagnostic& error) {
  error.failure == Failure::Unsupported ? refuse(owner, error) : document.errors.push_back(error);
}

void Lowering::refuse(Class& owner, const Diagnostic& error) {
  if (!owner.elements.empty() && owner.elements[0]->name == kRefuse) return;
  // The first thing that instantiation asks of a class is the size of its first component.
  Element& obstacle = component({Node::Kind::Name, std::string(kRefuse), error.range}, error.range, "Real");
  obstacle.dimensions = {refusal(error)};
  owner.elements.insert(owner.elements.begin(), &obstacle);
}

void Lowering::warn(SourceRange range, std::string message) {
  document.remarks.push_back({.code = "ignored", .range = range, .message = std::move(message)});
}

Nodes itemsOf(const Node& node, Node::Kind kind) { return node.kind == kind ? Nodes(node.parts) : Nodes(&node, 1); }

const Node& withoutType(const Node& node) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in their tree
  return node.is(Node::Kind::Operation, "::") && node.parts.size() == 2 ? node.parts[0] : node;
}

SourceRange startOf(SourceRange range) { return {range.file, range.begin, range.begin}; }

Section sectionAt(const Node& macro) {
  return {.range = {macro.range.file, macro.range.begin,
                    static_cast<std::uint32_t>(macro.range.begin + macro.text.size())}};
}

Argument modifierFor(const Node& given) {
  if (!isNamed(given)) fail("unnamed-modifier", given.range, "a value needs the name of what it sets, as in R = 100");
  return {.name = Name(given.parts[0].text), .range = given.parts[0].range};
}

void setArgument(Modification& modification, std::string_view name, const Expr* value) {
  std::erase_if(modification.arguments, [&](const Argument& argument) { return argument.name == name; });
  modification.arguments.push_back(
      {.name = Name(name), .range = startOf(value->range), .modification = {.binding = value}});
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

}  // namespace orrery::syntax::julia
