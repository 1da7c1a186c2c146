#include "service/editor/modia_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "service/editor/symbols.h"
#include "syntax/scoped.h"

namespace orrery::service::editor {
namespace {

[[noreturn]] void inexpressible(std::string what) { fail("no-translation", {}, std::move(what)); }

std::string juliaString(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '$') result += '\\';
    result += c;
  }
  return result + '"';
}

class ModiaWriter {
 public:
  ModiaWriter(Navigator& navigator, Instance& type)
      : navigator_(navigator), definition_(*type.declaration->definition), scope_(navigator.scopeOf(type)) {}

  std::string model() {
    if (definition_.form != syntax::Class::Form::Long || definition_.notation != syntax::Notation::Equations) {
      inexpressible("it is not a plain model");
    }
    std::string declarations;
    for (const syntax::Element* element : definition_.elements) {
      if (element->kind == syntax::Element::Kind::Extends) {
        Instance* base = navigator_.lookup(scope_, element->type);
        if (base == nullptr || !base->isClass) inexpressible("its base class is not found");
        declarations += fmt::format("    @extends {}\n", construction(*base, *element));
      } else if (element->kind == syntax::Element::Kind::Component) {
        declarations += fmt::format("    {} = {}\n", element->name.str(), declaration(*element));
      }
    }
    for (const syntax::Section& section : definition_.sections) {
      if (section.algorithm || section.initial)
        inexpressible(section.initial ? "it has initial equations" : "it has an algorithm");
      equations(section.clauses, "        ");
    }
    std::string text = definition_.description.empty() ? "" : juliaString(definition_.description) + "\n";
    text += fmt::format("@model {} begin\n{}", definition_.name.str(), declarations);
    if (!inherited_.empty()) {
      std::string names;
      for (const Name name : inherited_) addListed(names, name.str());
      text += fmt::format("    @inherits {}\n", names);
    }
    if (!equations_.empty()) text += fmt::format("    @equations begin\n{}    end\n", equations_);
    text += "end\n";
    const syntax::Argument* experiment = entry(definition_, "experiment");
    const syntax::Argument* stop = experiment != nullptr ? entry(experiment->modification, "StopTime") : nullptr;
    if (stop == nullptr || stop->modification.binding == nullptr) return text;
    std::string settings = value(*stop->modification.binding);
    for (const auto& [modelica, modia] : {std::pair{"StartTime", "startTime"}, {"Tolerance", "relTol"}}) {
      const syntax::Argument* setting = entry(experiment->modification, modelica);
      if (setting != nullptr && setting->modification.binding != nullptr)
        addListed(settings, fmt::format("{} = {}", modia, value(*setting->modification.binding)));
    }
    return text + fmt::format("\nsimulate({}, {})\n", definition_.name.str(), settings);
  }

  std::string function() {
    std::string inputs;
    std::string output;
    for (const syntax::Element* element : definition_.elements) {
      if (element->kind == syntax::Element::Kind::Extends) inexpressible("it is a function with a base class");
      if (element->kind != syntax::Element::Kind::Component) continue;
      const syntax::Expr* given = element->modification.binding;
      const std::string& name = element->name.str();
      if (element->causality == syntax::Causality::Input) {
        addListed(inputs, given != nullptr ? name + " = " + value(*given) : name);
        continue;
      }
      if (element->causality == syntax::Causality::Output && !output.empty()) inexpressible("it has several outputs");
      if (element->causality == syntax::Causality::Output) output = name;
      if (given != nullptr) equations_ += fmt::format("    {} = {}\n", name, copied(*given));
      if (given == nullptr && !element->dimensions.empty())
        equations_ += fmt::format("    {} = zeros({})\n", name, values(element->dimensions));
    }
    if (output.empty() || definition_.external) inexpressible("it is not a plain function");
    for (const syntax::Section& section : definition_.sections) equations(section.clauses, "    ");
    return fmt::format("function {}({})\n{}    {}\nend\n", definition_.name.str(), inputs, equations_, output);
  }

 private:
  std::string declaration(const syntax::Element& element) {
    Instance* component = navigator_.member(*scope_->instance, element.name);
    const instance::Ancestry* kind = component != nullptr ? navigator_.ancestry(*component) : nullptr;
    if (kind == nullptr) inexpressible(fmt::format("'{}' has an error", element.name.str()));
    if (element.inner || element.outer || element.redeclare) inexpressible("it has inner, outer or redeclared parts");
    std::string text;
    if (kind->primitive) {
      text = variable(*component, element.modification, true);
    } else {
      if (!element.dimensions.empty() && !element.modification.arguments.empty())
        inexpressible("it modifies an array of components");
      text = construction(*component, element);
      if (element.dimensions.size() > 1) inexpressible("it has a matrix of components");
      if (!element.dimensions.empty()) text = fmt::format("[{} for k in 1:{}]", text, value(*element.dimensions[0]));
    }
    if (element.condition != nullptr && kind->primitive) inexpressible("it has a conditional variable");
    return element.condition != nullptr ? fmt::format("if {}; {} end", value(*element.condition), text) : text;
  }

  /// In Julia, two names would share one array.
  std::string copied(const syntax::Expr& expr) {
    return expr.kind == syntax::Expr::Kind::Reference && rank(expr) > 0 ? "copy(" + value(expr) + ")" : value(expr);
  }

  /// Whether the equations of its owner hold `der(name)`.
  bool isDifferentiated(Instance& variable) {
    const std::string call = "der(" + variable.name.str();
    return std::ranges::any_of(navigator_.scopes(*variable.parent), [&](const Scope* scope) {
      const std::string_view text = scope->definition->range.text();
      return text.find(call + ')') != std::string_view::npos || text.find(call + '[') != std::string_view::npos;
    });
  }

  std::string className(Instance& type) const {
    return type.range().file == definition_.range.file ? type.name.str() : instance::Tree::fullName(type);
  }

  std::string construction(Instance& owner, const syntax::Element& element) {
    std::string arguments;
    for (const syntax::Argument& argument : element.modification.arguments) {
      Instance* member = navigator_.member(owner, argument.name);
      const instance::Ancestry* kind = member != nullptr ? navigator_.ancestry(*member) : nullptr;
      if (kind == nullptr || !kind->primitive || argument.redeclaration != nullptr)
        inexpressible("it modifies the parts of a part");
      const syntax::Modification& given = argument.modification;
      const bool isPlain = given.arguments.empty() && given.binding != nullptr;
      addListed(arguments,
                argument.name.str() + " = " + (isPlain ? value(*given.binding) : variable(*member, given, false)));
    }
    return fmt::format("{}({})", className(*navigator_.classOf(owner)), arguments);
  }

  /// In Modia a modifier replaces the declaration, so it must say everything again.
  std::string variable(Instance& component, const syntax::Modification& given, bool isOwn) {
    const ir::Scalar scalar = component.ancestry->primitive.value_or(ir::Scalar::Real);
    const bool isFixed = component.variability <= syntax::Variability::Parameter;
    if (scalar > ir::Scalar::String) inexpressible("it has an enumeration, clock or external object");
    if (component.transport == syntax::Transport::Stream) inexpressible("it has a stream variable");
    if (!isOwn && (isFixed || navigator_.binding(component)))
      inexpressible("it modifies the attributes of something with a value");
    // Modia has no `fixed`: what is differentiated starts at its start value, and nothing else does.
    const syntax::Argument* fixed = entry(given, "fixed");
    const syntax::Expr* says = fixed != nullptr ? fixed->modification.binding : nullptr;
    const bool isFree = says != nullptr && says->kind == syntax::Expr::Kind::Boolean && says->number == 0;
    if (isFixed ? isFree : says != nullptr && !isFree && !isDifferentiated(component))
      inexpressible(fmt::format("the start of '{}' is a condition for initialization", component.name.str()));
    std::string arguments;
    if (given.binding != nullptr && isFixed) arguments = value(*given.binding);
    if (given.binding != nullptr && !isFixed)
      equations_ += fmt::format("        {} = {}\n", component.name.str(), value(*given.binding));
    std::string binding = arguments;
    bool hasShape = isFixed;
    for (const syntax::Argument& attribute : given.arguments) {
      const syntax::Expr* written = attribute.modification.binding;
      if (written == nullptr || (attribute.name != "start" && attribute.name != "min" && attribute.name != "max"))
        continue;
      hasShape = hasShape || (attribute.name == "start" && !attribute.each);
      addListed(arguments, attribute.name.str() + " = " + value(*written));
    }
    if (!hasShape && !component.dimensions.empty()) {
      if (!isOwn) inexpressible("it modifies every element of an array");
      std::string sizes;
      for (const instance::ScopedExpr& size : component.dimensions) addListed(sizes, value(*size.expr));
      addListed(arguments, fmt::format("size = ({}{})", sizes, component.dimensions.size() == 1 ? "," : ""));
    }
    if (component.transport == syntax::Transport::Flow) addListed(arguments, "flow = true");
    const std::string unit = unitOf(navigator_, component);
    if (!unit.empty() && unit.find_first_of(".-0123456789") == std::string::npos)
      addListed(arguments, "unit = " + juliaString(unit));
    const std::string& description = component.declaration->description;
    if (isOwn && !description.empty()) addListed(arguments, "info = " + juliaString(description));
    if (isFixed && !binding.empty() && arguments == binding) return binding;
    constexpr std::array kConstructors = {"Float", "Integ", "Boolean", "Str"};
    return fmt::format("{}({})", isFixed ? "Parameter" : kConstructors.at(static_cast<std::size_t>(scalar)), arguments);
  }

  void equations(const std::vector<syntax::Clause>& clauses, const std::string& indent) {
    using Kind = syntax::Clause::Kind;
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == Kind::When) inexpressible("it has a when-equation");
      if (clause.kind == Kind::Equal)
        equations_ += fmt::format("{}{} = {}\n", indent, value(*clause.left), value(*clause.right));
      if (clause.kind == Kind::Return) inexpressible("it returns early");
      if (clause.kind == Kind::Break) equations_ += indent + "break\n";
      if (clause.kind == Kind::Assign)
        equations_ += fmt::format("{}{} = {}\n", indent, value(*clause.left), copied(*clause.right));
      if (clause.kind == Kind::Connect)
        equations_ += fmt::format("{}connect({}, {})\n", indent, value(*clause.left), value(*clause.right));
      if (clause.kind == Kind::Call && clause.left->reference.parts[0].name != "assert")
        inexpressible("it calls a function for its effect");
      if (clause.kind == Kind::Call) equations_ += indent + value(*clause.left) + "\n";
      for (const syntax::Branch& branch : clause.branches) {
        // A loop's first index is the outermost in both languages, which is not so in an array.
        std::string head =
            clause.kind == Kind::For ? "for " + indices({clause.iterators.rbegin(), clause.iterators.rend()}) : "else";
        if (branch.condition != nullptr)
          head = (&branch == clause.branches.data() ? "if " : "elseif ") + value(*branch.condition);
        if (clause.kind == Kind::While) head = "while " + value(*branch.condition);
        equations_ += indent + head + "\n";
        equations(branch.body, indent + "    ");
      }
      if (!clause.branches.empty()) equations_ += indent + "end\n";
    }
  }

  std::string indices(const std::vector<syntax::Iterator>& iterators) {
    std::string text;
    for (auto index = iterators.rbegin(); index != iterators.rend(); ++index) {
      if (index->values == nullptr) inexpressible("a loop has no range");
      addListed(text, index->name.str() + " in " + value(*index->values));
    }
    return text;
  }

  std::string values(const std::vector<const syntax::Expr*>& all) {
    std::string text;
    for (const syntax::Expr* each : all) addListed(text, value(*each));
    return text;
  }

  std::string name(const syntax::Reference& reference) {
    Instance* first = navigator_.lookup(scope_, reference.parts[0].name, reference.range);
    const bool isMember = first != nullptr && !first->isClass && first->parent == scope_->instance;
    if (isMember && first->declaredIn != scope_ && std::ranges::count(inherited_, first->name) == 0)
      inherited_.push_back(first->name);
    // The file's functions are written beside its models, and its constants in the place of their names.
    Instance* named = first != nullptr && !isMember ? navigator_.lookup(scope_, reference) : nullptr;
    if (named != nullptr && named->range().file == definition_.range.file) {
      const auto given = named->isClass ? std::nullopt : navigator_.binding(*named);
      const auto number = given ? navigator_.evaluate(*given->modification->binding, given->scope) : std::nullopt;
      if (number && number->dims.empty() && !number->numbers.empty()) return fmt::format("({})", number->asNumber());
      if (!named->isClass) inexpressible(fmt::format("of '{}'", oneLine(reference.range.text())));
      return named->name.str();
    }
    std::string text;
    for (const syntax::Part& part : reference.parts) {
      if (part.name.str().starts_with('\'')) inexpressible("it has a quoted name");
      text += text.empty() ? (first != nullptr && !isMember ? instance::Tree::fullName(*first) : part.name.str())
                           : "." + part.name.str();
      if (!part.subscripts.empty()) text += "[" + values(part.subscripts) + "]";
    }
    return text == "Modelica.Constants.pi" ? "pi" : text;
  }

  int rank(const syntax::Expr& expr) {
    if (expr.kind == syntax::Expr::Kind::Array) return expr.operands.empty() ? 1 : 1 + rank(*expr.operands[0]);
    if (expr.kind == syntax::Expr::Kind::Matrix) return 2;
    if (expr.kind == syntax::Expr::Kind::Unary ||
        (expr.kind == syntax::Expr::Kind::Call && expr.reference.parts[0].name == "der"))
      return expr.operands.empty() ? 0 : rank(*expr.operands[0]);
    if (expr.kind == syntax::Expr::Kind::Binary) {
      const int a = rank(*expr.operands[0]);
      const int b = rank(*expr.operands[1]);
      return expr.op == syntax::Operator::Multiply && a > 0 && b > 0 ? a + b - 2 : std::max(a, b);
    }
    const Instance* named =
        expr.kind == syntax::Expr::Kind::Reference ? navigator_.lookup(scope_, expr.reference) : nullptr;
    if (named == nullptr || navigator_.ancestry(*navigator_.lookup(scope_, expr.reference)) == nullptr) return 0;
    return static_cast<int>(named->dimensions.size() - expr.reference.parts.back().subscripts.size());
  }

  /// In parentheses if it binds less tightly than `least`.
  std::string value(const syntax::Expr& expr, int least = 0) {
    using Kind = syntax::Expr::Kind;
    const auto enclosed = [&](int level, const std::string& text) { return level < least ? "(" + text + ")" : text; };
    const std::vector<const syntax::Expr*>& parts = expr.operands;
    std::string text;
    switch (expr.kind) {
      case Kind::Reference: return name(expr.reference);
      case Kind::String: return juliaString(expr.text);
      case Kind::Unary:
        return expr.op == syntax::Operator::Not
                   ? "!" + value(*parts[0], 8)
                   : enclosed(5, std::string(expr.range.text().substr(0, 1)) + value(*parts[0], 6));
      case Kind::Binary: return binary(expr, enclosed);
      case Kind::If:
        return enclosed(0, fmt::format("{} ? {} : {}", value(*parts[0], 1), value(*parts[1], 1), value(*parts[2])));
      case Kind::Range:
        for (const syntax::Expr* bound : parts) addListed(text, value(*bound, 5), ":");
        return enclosed(4, text);
      case Kind::Array:
      case Kind::Matrix: return array(expr);
      case Kind::Call: return call(expr);
      case Kind::Tuple:
      case Kind::PartialCall:
      case Kind::Subscripted: inexpressible(fmt::format("of '{}'", oneLine(expr.range.text())));
      default: return std::string(expr.range.text());
    }
  }

  template <class Enclose>
  std::string binary(const syntax::Expr& expr, const Enclose& enclosed) {
    using syntax::Operator;
    constexpr std::array kSymbols = {" + ",  " - ", "*",    "/",   "^",    " .+ ", " .- ", " .* ", " ./ ",
                                     " .^ ", " < ", " <= ", " > ", " >= ", " == ", " != ", " && ", " || "};
    constexpr std::array kLevels = {5, 5, 6, 6, 7, 5, 5, 6, 6, 7, 3, 3, 3, 3, 3, 3, 2, 1};
    const syntax::Expr& a = *expr.operands[0];
    const syntax::Expr& b = *expr.operands[1];
    const auto index = static_cast<std::size_t>(expr.op);
    // Only `positive` raises an event.
    if (expr.op >= Operator::Less && expr.op <= Operator::GreaterEqual && a.range.text() != "time" && raisesEvents_) {
      const bool aAbove = expr.op == Operator::Greater || expr.op == Operator::LessEqual;
      const syntax::Expr& low = aAbove ? b : a;
      const std::string gap = value(aAbove ? a : b, 5) + (low.range.text() == "0" ? "" : " - " + value(low, 6));
      return fmt::format("{}positive({})", expr.op == Operator::Less || expr.op == Operator::Greater ? "" : "!", gap);
    }
    if (expr.op == Operator::Multiply && rank(a) == 1 && rank(b) > 0)
      return enclosed(6, value(rank(b) == 1 ? a : b, 8) + "'*" + value(rank(b) == 1 ? b : a, 7));
    const int level = kLevels.at(index);
    return enclosed(level, value(a, level == 7 ? 8 : level) + kSymbols.at(index) + value(b, level + 1));
  }

  std::string array(const syntax::Expr& expr) {
    if (!expr.iterators.empty()) return fmt::format("[{} for {}]", value(*expr.operands[0]), indices(expr.iterators));
    const bool hasRows = expr.kind == syntax::Expr::Kind::Matrix ||
                         (!expr.operands.empty() && expr.operands[0]->kind == syntax::Expr::Kind::Array);
    if (!hasRows) return "[" + values(expr.operands) + "]";
    std::string text;
    for (const syntax::Expr* row : expr.operands) {
      if (row->operands.size() < 2 || rank(*row->operands[0]) > 0)
        inexpressible(fmt::format("of '{}'", oneLine(expr.range.text())));
      for (const syntax::Expr* item : row->operands)
        text += value(*item, 6) + (item == row->operands.back() ? "; " : " ");
    }
    return "[" + text.substr(0, text.size() - 2) + "]";
  }

  std::string call(const syntax::Expr& expr) {
    std::string function = name(expr.reference);
    if ((function == "noEvent" || function == "smooth") && !expr.operands.empty()) {
      const syntax::Scoped events(raisesEvents_, raisesEvents_ && function == "smooth");
      return value(*expr.operands.back(), 8);
    }
    std::string arguments = expr.iterators.empty() ? values(expr.operands) : array(expr);
    for (const syntax::NamedArgument& named : expr.named)
      addListed(arguments, named.name.str() + " = " + value(*named.value));
    for (const char* absent :
         {"pre", "edge", "change", "initial", "terminal", "delay", "inStream", "actualStream", "cardinality"}) {
      if (function == absent) inexpressible(fmt::format("it uses '{}'", function));
    }
    if ((function == "min" || function == "max") && expr.operands.size() == 1) function += "imum";
    for (const auto& [modelica, julia] :
         {std::pair{"atan2", "atan"}, {"product", "prod"}, {"identity", "eye"}, {"diagonal", "diagm"}}) {
      if (function == modelica) function = julia;
    }
    return fmt::format("{}({})", function, arguments);
  }

  Navigator& navigator_;
  const syntax::Class& definition_;
  Scope* scope_;
  bool raisesEvents_ = definition_.restriction != syntax::Restriction::Function;
  std::string equations_;
  std::vector<Name> inherited_;
};

void writeClass(Navigator& navigator, Instance* type, std::string& text) {
  if (type == nullptr || !type->isClass) return;
  const syntax::Class& definition = *type->declaration->definition;
  for (const syntax::Element* inner : definition.elements) {
    if (inner->definition != nullptr) writeClass(navigator, navigator.member(*type, inner->name), text);
  }
  const SymbolKind kind = kindOf(definition);
  if (kind != "model" && kind != "block" && kind != "connector" && kind != "class" && kind != "function") return;
  if (!text.empty()) text += '\n';
  try {
    ModiaWriter writer(navigator, *type);
    text += kind == "function" ? writer.function() : writer.model();
  } catch (const Error& error) {
    text += fmt::format("# {} cannot be written in Modia, because {}.\n", type->name.str(), error.what());
  }
}

}  // namespace

std::string modiaText(Navigator& navigator, const syntax::Document& document) {
  if (!document.errors.empty()) throw Error(document.errors.front());
  std::string text;
  for (const syntax::Unit& unit : document.units) {
    for (const syntax::Element* element : unit.classes)
      writeClass(navigator, navigator.outermost(unit, *element), text);
  }
  return text;
}

}  // namespace orrery::service::editor
