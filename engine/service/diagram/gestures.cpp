#include "service/diagram/gestures.h"

#include <fmt/core.h>

#include <set>

#include "base/text.h"
#include "service/diagram/bonds.h"
#include "service/diagram/fields.h"
#include "service/diagram/icon.h"
#include "service/editor/parameters.h"
#include "service/editor/references.h"
#include "service/editor/symbols.h"
#include "service/editor/text_edits.h"
#include "syntax/lexer.h"
#include "syntax/path.h"

namespace orrery::service::diagram {
namespace {

using editor::List;
using syntax::Clause;
using syntax::Element;

[[noreturn]] void refuse(std::string reason) { fail("cannot-edit", {}, std::move(reason)); }

void append(std::vector<Fix>& edits, const std::vector<Fix>& more) {
  edits.insert(edits.end(), more.begin(), more.end());
}

std::string text(Point point) { return fmt::format("{{{}, {}}}", decimal(point.x), decimal(point.y)); }

std::string text(const std::vector<Point>& points) {
  std::string list;
  for (const Point point : points) addListed(list, text(point));
  return "{" + list + "}";
}

std::string text(const Placement& placement) {
  const double rotation = std::fmod(std::fmod(placement.rotation, 360) + 360, 360);
  return fmt::format("transformation(origin = {}, extent = {}{})", text(placement.centre),
                     text(std::vector{placement.extent().first, placement.extent().second}),
                     rotation != 0 ? ", rotation = " + decimal(rotation) : "");
}

/// Sets `item` in the annotation's entry `record`. `end` is where the annotation would go if there is none.
std::vector<Fix> annotate(const syntax::Annotation& annotation, SourceRange end, const std::string& record,
                          const std::string& item) {
  const std::string whole = fmt::format("{}({})", record, item);
  if (!annotation.range) return {{{end.file, end.end, end.end}, " annotation(" + whole + ")"}};
  const List entries = editor::listAt(*end.file, annotation.range.begin);
  const SourceRange existing = editor::itemNamed(entries, record);
  if (!existing) return editor::changeList(entries, {}, whole);
  const List items = editor::argumentsOf(existing);
  if (!items.range) return {{existing, whole}};
  const SourceRange old = editor::itemNamed(items, item.substr(0, item.find_first_of(" (")));
  std::vector<Fix> edits = old ? std::vector<Fix>{{old, item}} : editor::changeList(items, {}, item);
  // New points are not relative to anything.
  std::vector<std::uint32_t> offsets;
  for (const char* name : {"origin", "rotation"}) {
    if (const SourceRange found = editor::itemNamed(items, name)) offsets.push_back(found.begin);
  }
  if (old && !offsets.empty()) append(edits, editor::changeList(items, offsets, ""));
  return edits;
}

std::vector<Fix> setPoints(const Clause& clause, const std::vector<Point>& points) {
  SourceRange whole = editor::throughSemicolon(clause.range);
  --whole.end;
  return annotate(clause.annotation, whole, "Line", "points = " + text(points));
}

std::string compact(std::string_view name) {
  std::string result = editor::oneLine(name);
  std::erase(result, ' ');
  return result;
}

const Connection* joining(const Diagram& diagram, const std::string& from, const std::string& to) {
  for (const Connection& connection : diagram.connections) {
    const auto ends =
        std::minmax({compact(connection.clause->left->range.text()), compact(connection.clause->right->range.text())});
    if (ends != std::minmax({compact(from), compact(to)})) continue;
    if (connection.inherited) refuse("this connection is inherited; change it in the base class");
    return &connection;
  }
  return nullptr;
}

/// Where a connection names an element of a vector of ports.
struct ElementEnd {
  const Connection* connection;
  SourceRange subscript;
  int index;  ///< 0 unless it is written as a number.
};

std::vector<ElementEnd> endsOn(const Diagram& diagram, const Port& port) {
  std::vector<ElementEnd> ends;
  for (const Connection& connection : diagram.connections) {
    for (const syntax::Expr* end : {connection.clause->left, connection.clause->right}) {
      const auto& subscripts = end->reference.parts.back().subscripts;
      if (dotted(end->reference) != port.name || subscripts.empty()) continue;
      ends.push_back({&connection, subscripts[0]->range, static_cast<int>(std::min(subscripts[0]->number, 1e6))});
    }
  }
  return ends;
}

bool touches(const Clause& connect, Name component) {
  return connect.left->reference.parts[0].name == component || connect.right->reference.parts[0].name == component;
}

void removeConnections(const std::vector<Clause>& clauses, Name component, std::vector<Fix>& edits) {
  for (const Clause& clause : clauses) {
    for (const syntax::Branch& branch : clause.branches) removeConnections(branch.body, component, edits);
    if (clause.kind == Clause::Kind::Connect && touches(clause, component))
      edits.push_back(editor::removeStatement(clause.range));
  }
}

std::string annotationText(const syntax::Class& definition, std::string_view name) {
  const syntax::Argument* found = editor::attempt([&] { return entry(definition, name); });
  return found != nullptr && found->modification.binding != nullptr ? found->modification.binding->text : "";
}

}  // namespace

DiagramEditor::DiagramEditor(Navigator& navigator, std::string className)
    : navigator_(navigator),
      className_(std::move(className)),
      type_(navigator.classNamed(className_)),
      definition_(*type_.declaration->definition) {
  editor::requireEditable(navigator.sources(), definition_);
  if (definition_.form > syntax::Class::Form::Extending || definition_.restriction > syntax::Restriction::Block) {
    refuse(fmt::format("'{}' has no diagram of its own to change", className_));
  }
}

const Element& DiagramEditor::ownComponent(const std::string& name) const {
  for (const Element* element : definition_.elements) {
    if (element->kind == Element::Kind::Component && element->name == name) return *element;
  }
  refuse(
      fmt::format("'{}' is not declared in '{}'; if it is inherited, change it in the base class", name, className_));
}

const Port& DiagramEditor::port(const Diagram& diagram, const std::string& name) const {
  const Port* found = diagram.port(name);
  if (found == nullptr) refuse(fmt::format("'{}' has no port '{}'", className_, name));
  return *found;
}

std::string DiagramEditor::freeName(const syntax::Class& type) {
  std::string stem = annotationText(type, "defaultComponentName");
  if (!syntax::isIdentifier(stem)) {
    const std::string& name = type.name.str();
    const bool isAcronym = name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    stem = isAcronym ? syntax::lowerCase(name) : syntax::lowerCase(name.substr(0, 1)) + name.substr(1);
  }
  if (stem.starts_with('\'')) stem = "component";
  Scope* scope = navigator_.scopeOf(type_);
  std::string name = stem;
  for (int n = 1; !syntax::isIdentifier(name) || navigator_.lookup(scope, Name(name), {}) != nullptr; ++n) {
    name = stem + std::to_string(n);
  }
  return name;
}

std::uint32_t DiagramEditor::afterDeclarations(bool publicOnly) const {
  const std::string& source = definition_.range.file->text();
  std::uint32_t end = std::max(definition_.nameRange.end, definition_.modification.range.end);
  using syntax::TokenKind;
  for (auto token = syntax::scanCode(source, end); token.kind == TokenKind::String || token.kind == TokenKind::Plus;
       token = syntax::scanCode(source, end)) {
    end = token.end;
  }
  for (const Element* element : definition_.elements) {
    if (!publicOnly || !element->isProtected) end = editor::throughSemicolon(element->range).end;
  }
  return end;
}

std::vector<Fix> DiagramEditor::add(const std::string& componentClass, Point at) {
  Instance& added = navigator_.classNamed(componentClass);
  const syntax::Class& type = *added.declaration->definition;
  const editor::SymbolKind kind = editor::kindOf(type);
  if (type.partial || kind == "package" || kind == "function" || kind == "type") {
    refuse(fmt::format("'{}' is {}, so it cannot be a component", componentClass,
                       type.partial ? "partial" : "a " + std::string(kind)));
  }
  if (&type == &definition_) refuse("a model cannot contain itself");
  const bool isVisible = navigator_.lookup(navigator_.scopeOf(type_), type.name, definition_.range) == &added;
  std::string prefixes;
  for (const char* prefix : {"inner", "outer", "replaceable", "parameter"}) {
    if (annotationText(type, "defaultComponentPrefixes").find(prefix) != std::string::npos)
      prefixes += prefix + std::string(" ");
  }
  const Point size = layerOf(navigator_, added, View::Icon, "").extent.size() * 0.1;
  const SourceFile& file = *definition_.range.file;
  const std::string indent = editor::indentationAt(file, definition_.range.begin) + "  ";
  const std::string fullName = instance::Tree::fullName(added);
  const std::string declaration =
      bondKindOf(fullName).empty()
          ? fmt::format("{}{} {}", prefixes, isVisible ? type.name.str() : fullName, freeName(type))
          : BondEditor(navigator_, className_).declaration(type.name.str());
  return {editor::insertLines(
      file, afterDeclarations(true),
      {indent + declaration, fmt::format("{}  annotation(Placement({}));", indent, text(Placement{at, size}))})};
}

std::vector<Fix> DiagramEditor::makeBondGraph() {
  const SourceFile* file = definition_.range.file;
  const syntax::Token keyword = syntax::scanCode(file->text(), definition_.range.begin);
  if (keyword.kind != syntax::TokenKind::Model || !diagramOf(navigator_, className_, {}).components.empty())
    refuse("only a plain model with no components can become a bond graph");
  return {{{file, keyword.begin, keyword.end}, "bondgraph"}};
}

std::vector<Fix> DiagramEditor::bond(const std::string& from, const std::string& to) {
  return BondEditor(navigator_, className_).add(from, to, afterDeclarations(false));
}

std::vector<Fix> DiagramEditor::place(const std::map<std::string, Placement>& placements) {
  std::vector<Fix> edits;
  for (const auto& [name, placement] : placements) {
    const Element& element = ownComponent(name);
    append(edits, annotate(element.annotation, element.range, "Placement", text(placement)));
  }
  const Diagram before = diagramOf(navigator_, className_, {});
  Diagram after = diagramOf(navigator_, className_, {.layout = placements, .layoutWins = true});
  std::vector<Connection*> stretched;
  for (Connection& connection : after.connections) {
    const std::string from = dotted(connection.clause->left->reference);
    const std::string to = dotted(connection.clause->right->reference);
    if (!connection.routed || connection.inherited || after.port(from) == nullptr || after.port(to) == nullptr)
      continue;
    const auto shift = [&](const std::string& end) {
      return port(after, end).box.centre() - port(before, end).box.centre();
    };
    constexpr double kStill = 1e-6;
    if ((shift(from) - shift(to)).length() > kStill) {
      connection.points.clear();  // So that it is not in the way of the new lines.
      stretched.push_back(&connection);
    } else if (shift(from).length() > kStill) {
      for (Point& point : connection.points) point = point + shift(from);
      append(edits, setPoints(*connection.clause, connection.points));
    }
  }
  for (Connection* connection : stretched) {
    connection->points = after.route(port(after, connection->from), port(after, connection->to));
    append(edits, setPoints(*connection->clause, connection->points));
  }
  return edits;
}

std::vector<Fix> DiagramEditor::remove(const std::string& name) {
  const Element& element = ownComponent(name);
  // `Resistor a, b` is one statement.
  std::vector<const Element*> together = definition_.elements;
  std::erase_if(together, [&](const Element* other) { return other->range.begin != element.range.begin; });
  std::vector<Fix> edits;
  if (together.size() == 1) {
    edits.push_back(editor::removeStatement(element.range));
  } else {
    syntax::List names{{element.range.file, element.range.begin, together.back()->range.end}, {}};
    for (const Element* each : together)
      names.items.push_back({each->range.file, each->nameRange.begin, each->range.end});
    edits = editor::changeList(names, {element.nameRange.begin}, "");
  }
  for (const syntax::Section& section : definition_.sections) removeConnections(section.clauses, element.name, edits);
  if (!definition_.bonds.empty()) append(edits, BondEditor(navigator_, className_).removeAllAt(name));
  closeGaps(
      diagramOf(navigator_, className_, {}),
      [&](const Connection& each) { return touches(*each.clause, element.name); }, name, edits);
  return edits;
}

std::vector<Fix> DiagramEditor::rename(const std::string& name, const std::string& newName) {
  const SourceRange declared = ownComponent(name).nameRange;
  return editor::rename(navigator_, navigator_.document(declared.file->path()), declared.begin, newName);
}

/// The parameter that is marked `connectorSizing` and gives a vector of ports its size, or null.
const Instance* DiagramEditor::sizeParameter(const Port& port) {
  if (port.connector->dimensions.size() != 1) return nullptr;
  const instance::ScopedExpr& size = port.connector->dimensions[0];
  const Instance* count =
      size.expr->kind == syntax::Expr::Kind::Reference ? navigator_.lookup(size.scope, size.expr->reference) : nullptr;
  if (count == nullptr) return nullptr;
  const Fields dialog(navigator_, size.scope,
                      editor::attempt([&] { return entry(count->declaration->annotation, "Dialog"); }));
  return dialog.flag("connectorSizing", false) ? count : nullptr;
}

/// A scalar goes to the first free element of a vector of ports, which grows if its size is marked `connectorSizing`.
std::string DiagramEditor::nextElement(const Diagram& diagram, const Port& port, const Port& other,
                                       std::vector<Fix>& edits) {
  if (port.connector->dimensions.size() != 1 || !other.connector->dimensions.empty()) return {};
  std::set<int> taken;
  for (const ElementEnd& end : endsOn(diagram, port)) taken.insert(end.index);
  int index = 1;
  while (taken.contains(index)) ++index;
  taken.insert(index);
  const instance::ScopedExpr& size = port.connector->dimensions[0];
  if (const Instance* count = sizeParameter(port)) {
    append(edits, editor::setParameters(navigator_, className_, {{count->path(), std::to_string(*taken.rbegin())}}));
  } else if (const auto known = navigator_.evaluate(*size.expr, size.scope);
             known && !known->numbers.empty() && index > known->asNumber()) {
    refuse(fmt::format("every element of '{}' is connected already", port.name));
  }
  return fmt::format("[{}]", index);
}

/// Renumbers what stays connected to each vector of ports that sizes itself, and shrinks the vector to fit.
void DiagramEditor::closeGaps(const Diagram& diagram, const std::function<bool(const Connection&)>& isRemoved,
                              const std::string& removedComponent, std::vector<Fix>& edits) {
  std::vector<editor::Setting> sizes;
  for (const Component& component : diagram.components) {
    for (const Port& port : component.ports) {
      const Instance* count = component.name != removedComponent ? sizeParameter(port) : nullptr;
      std::vector<ElementEnd> ends = count != nullptr ? endsOn(diagram, port) : std::vector<ElementEnd>();
      const auto isFixed = [](const ElementEnd& end) { return end.index == 0 || end.connection->inherited; };
      if (std::ranges::any_of(ends, isFixed)) continue;
      if (std::erase_if(ends, [&](const ElementEnd& end) { return isRemoved(*end.connection); }) == 0) continue;
      std::map<int, int> numbers;
      for (const ElementEnd& end : ends) numbers[end.index] = 0;
      for (int next = 0; auto& number : numbers) number.second = ++next;
      for (const ElementEnd& end : ends) {
        if (numbers[end.index] != end.index) edits.push_back({end.subscript, std::to_string(numbers[end.index])});
      }
      sizes.push_back({count->path(), std::to_string(numbers.size())});
    }
  }
  append(edits, editor::setParameters(navigator_, className_, sizes));
}

std::vector<Fix> DiagramEditor::connect(const std::string& from, const std::string& to, std::vector<Point> points) {
  const Diagram diagram = diagramOf(navigator_, className_, {});
  const Port& first = port(diagram, from);
  const Port& second = port(diagram, to);
  for (const std::string& end : {from, to}) navigator_.sources().parseExpression("the port's name", end);
  // A line to a component that is placed automatically must be found afresh with each layout.
  if (points.size() < 2 && diagram.owner(from)->placed && diagram.owner(to)->placed) {
    points = diagram.route(first, second);
  }
  if (const Connection* existing = joining(diagram, from, to)) {
    return points.size() < 2 ? std::vector<Fix>() : setPoints(*existing->clause, points);
  }
  if (from == to) refuse("a port cannot be connected to itself");
  if (first.drives && second.drives) refuse(fmt::format("'{}' and '{}' are both sources of a signal", from, to));
  if (first.signature != second.signature && !first.signature.empty() && !second.signature.empty()) {
    refuse(fmt::format("'{}' ({}) does not fit '{}' ({})", from, editor::classNameOf(navigator_, *first.connector), to,
                       editor::classNameOf(navigator_, *second.connector)));
  }
  std::vector<Fix> edits;
  const std::string left = from == first.name ? from + nextElement(diagram, first, second, edits) : from;
  const std::string right = to == second.name ? to + nextElement(diagram, second, first, edits) : to;
  const Color color = wireFor(navigator_, *first.look).color;
  const std::string line = fmt::format("Line(points = {}, color = {{{}, {}, {}}})", text(points), color >> 16U,
                                       (color >> 8U) & 255U, color & 255U);
  edits.push_back(addEquation(fmt::format("connect({}, {})", left, right), points.size() < 2 ? "" : line));
  return edits;
}

Fix DiagramEditor::addEquation(const std::string& equation, const std::string& annotation) const {
  const SourceFile& file = *definition_.range.file;
  const std::string indent = editor::indentationAt(file, definition_.range.begin);
  std::vector<std::string> lines = {indent + "  " + equation + (annotation.empty() ? ";" : "")};
  if (!annotation.empty()) lines.push_back(fmt::format("{}    annotation({});", indent, annotation));
  const auto endOf = [](const syntax::Section& section) {
    return section.clauses.empty() ? section.range.end : editor::throughSemicolon(section.clauses.back().range).end;
  };
  for (auto section = definition_.sections.rbegin(); section != definition_.sections.rend(); ++section) {
    if (!section->algorithm && !section->initial) return editor::insertLines(file, endOf(*section), lines);
  }
  lines.insert(lines.begin(), indent + "equation");
  const std::uint32_t sectionsEnd = definition_.sections.empty() ? 0 : endOf(definition_.sections.back());
  return editor::insertLines(file, std::max(afterDeclarations(false), sectionsEnd), lines);
}

std::vector<Fix> DiagramEditor::disconnect(const std::string& from, const std::string& to) {
  const Diagram diagram = diagramOf(navigator_, className_, {});
  const Connection* connection = joining(diagram, from, to);
  if (connection == nullptr) refuse(fmt::format("'{}' is not connected to '{}'", from, to));
  std::vector<Fix> edits = {editor::removeStatement(connection->clause->range)};
  closeGaps(
      diagram, [&](const Connection& each) { return &each == connection; }, "", edits);
  return edits;
}

}  // namespace orrery::service::diagram
