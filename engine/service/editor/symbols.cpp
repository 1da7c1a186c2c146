#include "service/editor/symbols.h"

#include <fmt/core.h>

#include <array>

#include "instance/class_rules.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

constexpr auto kFunctions = std::to_array<Predefined>({
    {"time", "time", "The simulated time, in seconds"},
    {"der", "der(x)", "The rate of change of x with time"},
    {"pre", "pre(x)", "The value of x just before the present event"},
    {"reinit", "reinit(x, value)", "Inside 'when': restarts the state x from a new value"},
    {"initial", "initial()", "True while the model is initialized"},
    {"terminal", "terminal()", "True at the end of a successful run"},
    {"sample", "sample(start, interval)", "True at evenly spaced instants; with a clock, sample(u, clock) reads u"},
    {"edge", "edge(b)", "True at the instant that b becomes true"},
    {"change", "change(x)", "True at the instant that x changes"},
    {"noEvent", "noEvent(expression)", "Takes comparisons as they stand, without stopping where they switch"},
    {"smooth", "smooth(order, expression)", "Promises that the expression has this many continuous derivatives"},
    {"delay", "delay(x, delayTime)", "The value that x had some time ago"},
    {"assert", "assert(condition, message)", "Ends the run with an error when the condition is false"},
    {"terminate", "terminate(message)", "Ends the run successfully"},
    {"homotopy", "homotopy(actual, simplified)", "Lets initialization start from a simpler expression"},
    {"inStream", "inStream(v)", "The value of a stream variable if the flow is into this component"},
    {"actualStream", "actualStream(v)", "The value of a stream variable for the flow's actual direction"},
    {"previous", "previous(x)", "The value of x at the last tick of its clock"},
    {"hold", "hold(x)", "Keeps a clocked value until the next tick"},
    {"abs", "abs(x)", "Absolute value"},
    {"sign", "sign(x)", "-1, 0 or 1"},
    {"sqrt", "sqrt(x)", "Square root"},
    {"exp", "exp(x)", "e to the power x"},
    {"log", "log(x)", "Natural logarithm"},
    {"log10", "log10(x)", "Logarithm to base 10"},
    {"sin", "sin(x)", "Sine of an angle in radians"},
    {"cos", "cos(x)", "Cosine of an angle in radians"},
    {"tan", "tan(x)", "Tangent of an angle in radians"},
    {"asin", "asin(x)", "Inverse sine, in radians"},
    {"acos", "acos(x)", "Inverse cosine, in radians"},
    {"atan", "atan(x)", "Inverse tangent, in radians"},
    {"atan2", "atan2(y, x)", "The angle of the point (x, y), from -pi to pi"},
    {"sinh", "sinh(x)", "Hyperbolic sine"},
    {"cosh", "cosh(x)", "Hyperbolic cosine"},
    {"tanh", "tanh(x)", "Hyperbolic tangent"},
    {"floor", "floor(x)", "Rounds down, to a Real"},
    {"ceil", "ceil(x)", "Rounds up, to a Real"},
    {"integer", "integer(x)", "Rounds down, to an Integer"},
    {"div", "div(x, y)", "x/y without its fraction"},
    {"mod", "mod(x, y)", "The remainder of x/y, with the sign of y"},
    {"rem", "rem(x, y)", "The remainder of x/y, with the sign of x"},
    {"min", "min(x, y)", "The smaller of two values, or the least of an array"},
    {"max", "max(x, y)", "The larger of two values, or the greatest of an array"},
    {"sum", "sum(array)", "The sum of all elements"},
    {"product", "product(array)", "The product of all elements"},
    {"size", "size(array, dimension)", "The number of elements along a dimension"},
    {"zeros", "zeros(n, ...)", "An array of zeros"},
    {"ones", "ones(n, ...)", "An array of ones"},
    {"fill", "fill(value, n, ...)", "An array with one value everywhere"},
    {"linspace", "linspace(first, last, n)", "n evenly spaced values"},
    {"identity", "identity(n)", "The unit matrix"},
    {"diagonal", "diagonal(vector)", "A matrix with this diagonal"},
    {"transpose", "transpose(matrix)", "Exchanges rows and columns"},
    {"cross", "cross(a, b)", "The cross product of two 3-vectors"},
    {"cat", "cat(dimension, a, b, ...)", "Joins arrays along a dimension"},
});

constexpr auto kAttributes = std::to_array<Predefined>({
    {"start", "start", "The initial value if 'fixed' is true, and otherwise a first guess"},
    {"fixed", "fixed", "Whether 'start' must hold at the beginning"},
    {"unit", "unit", "The unit that equations use, such as \"m/s2\""},
    {"displayUnit", "displayUnit", "The unit that plots and sliders show"},
    {"min", "min", "The least value allowed"},
    {"max", "max", "The greatest value allowed"},
    {"nominal", "nominal", "A typical size, which scales the solver's tolerance"},
    {"quantity", "quantity", "The physical quantity's name"},
    {"stateSelect", "stateSelect", "How strongly the variable is wanted as a state"},
});

}  // namespace

std::span<const Predefined> predefinedFunctions() { return kFunctions; }
std::span<const Predefined> attributes() { return kAttributes; }

SymbolKind kindOf(const syntax::Class& definition) {
  return definition.restriction == syntax::Restriction::Operator ? "package"
                                                                 : instance::keyword(definition.restriction);
}

SymbolKind kindOf(const syntax::Element& element) {
  if (element.definition != nullptr) return kindOf(*element.definition);
  if (element.variability == syntax::Variability::Constant) return "constant";
  return element.variability == syntax::Variability::Parameter ? "parameter" : "variable";
}

SymbolKind kindOf(Navigator& navigator, Instance& instance) {
  const SymbolKind declared = kindOf(*instance.declaration);
  const instance::Ancestry* kind = declared == "variable" ? navigator.ancestry(instance) : nullptr;
  if (kind == nullptr) return declared;
  if (kind->connector) return "port";
  return kind->primitive || kind->restriction == syntax::Restriction::Record ? "variable" : "component";
}

std::string oneLine(std::string_view text) {
  std::string result;
  std::uint32_t end = 0;
  for (auto token = syntax::scanCode(text, 0); token.kind != syntax::TokenKind::EndOfText;
       token = syntax::scanCode(text, end)) {
    if (token.begin > end && end > 0) result += ' ';
    result += text.substr(token.begin, token.end - token.begin);
    end = token.end;
  }
  return result;
}

std::uint32_t endOfList(const std::string& text, std::uint32_t offset) {
  offset = syntax::skipBalanced(text, offset);
  while (text[offset] == ',') offset = syntax::skipBalanced(text, offset + 1);
  return offset;
}

SourceRange bindingRange(const syntax::Modification& modification) {
  SourceRange range = modification.range;
  // Other languages' modifications are not Modelica text.
  if (!range || (!range.text().starts_with('(') && !range.text().starts_with('=') && !range.text().starts_with(':'))) {
    return modification.binding != nullptr ? modification.binding->range : range;
  }
  const std::string& text = range.file->text();
  if (text[range.begin] == '(') range.begin = endOfList(text, range.begin + 1) + 1;
  range.begin = std::min(range.end, syntax::scanCode(text, syntax::scanCode(text, range.begin).end).begin);
  return range;
}

std::string classNameOf(Navigator& navigator, Instance& instance) {
  const Instance* type = navigator.classOf(instance);
  return type != nullptr ? instance::Tree::fullName(*type) : dotted(instance.declaration->type);
}

std::string descriptionOf(Navigator& navigator, Instance& instance) {
  if (!instance.declaration->description.empty()) return instance.declaration->description;
  const Instance* type = navigator.classOf(instance);
  return type != nullptr ? type->declaration->description : "";
}

std::string unitOf(Navigator& navigator, Instance& instance) {
  const instance::Ancestry* kind = navigator.ancestry(instance);
  if (kind == nullptr || kind->primitive != ir::Scalar::Real) return {};
  // Engee's values are written in the unit that is displayed.
  auto unit =
      languageOf(instance.declaredIn).valuesInDisplayUnits ? navigator.binding(instance, "displayUnit") : std::nullopt;
  if (!unit) unit = navigator.binding(instance, "unit");
  return unit ? unit->modification->binding->text : "";
}

std::string valueOf(Navigator& navigator, Instance& component) {
  if (component.isClass) return {};
  if (const auto changed = navigator.changedValues.find(component.path()); changed != navigator.changedValues.end())
    return changed->second;
  auto binding = navigator.binding(component);
  if (!binding && component.variability == syntax::Variability::Parameter) {
    binding = navigator.binding(component, "start");
  }
  if (!binding) return {};
  std::string text = oneLine(bindingRange(*binding->modification).text());
  for (const instance::Selector& selector : binding->selectors) {
    if (!selector.field.empty()) text += "." + selector.field.str();
  }
  return text;
}

std::string signatureOf(Navigator& navigator, Instance& instance) {
  const syntax::Element& element = *instance.declaration;
  if (instance.isClass) {
    return fmt::format("{}{} {}", element.definition->partial ? "partial " : "",
                       instance::keyword(element.definition->restriction), instance::Tree::fullName(instance));
  }
  constexpr std::array kTransport = {"", "flow ", "stream "};
  constexpr std::array kVariability = {"constant ", "parameter ", "discrete ", ""};
  constexpr std::array kCausality = {"", "input ", "output "};
  std::string text = fmt::format("{}{}{}{} {}", kTransport.at(static_cast<std::size_t>(element.transport)),
                                 kVariability.at(static_cast<std::size_t>(element.variability)),
                                 kCausality.at(static_cast<std::size_t>(element.causality)),
                                 classNameOf(navigator, instance), element.name.str());
  for (std::size_t i = 0; i < element.dimensions.size(); ++i) {
    text += (i == 0 ? "[" : ", ") + oneLine(element.dimensions[i]->range.text());
  }
  return element.dimensions.empty() ? text : text + "]";
}

std::span<const syntax::EnumerationLiteral> literalsOf(Navigator& navigator, Instance& instance) {
  const instance::Ancestry* kind = navigator.ancestry(instance);
  if (kind == nullptr) return {};
  return kind->last->declaration->definition->literals;
}

}  // namespace orrery::service::editor
