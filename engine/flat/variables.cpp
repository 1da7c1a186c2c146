#include "flat/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/limits.h"
#include "base/spelling.h"
#include "flat/equations.h"
#include "instance/quick_fixes.h"
#include "syntax/document.h"

namespace orrery::flat {

using instance::Instance;
using ir::Expr;
using ir::Scalar;
using ir::Variability;

namespace {

/// Each type has some of the first.
enum Attribute { kQuantity, kStart, kFixed, kMin, kMax, kUnit, kDisplayUnit, kNominal, kUnbounded, kStateSelect };

std::span<const Name> attributesOf(Scalar scalar) {
  static const std::array kNames = {Name("quantity"),  Name("start"),      Name("fixed"),       Name("min"),
                                    Name("max"),       Name("unit"),       Name("displayUnit"), Name("nominal"),
                                    Name("unbounded"), Name("stateSelect")};
  switch (scalar) {
    case Scalar::Real: return kNames;
    case Scalar::Integer:
    case Scalar::Enumeration: return std::span(kNames).first(kUnit);
    case Scalar::Boolean:
    case Scalar::String: return std::span(kNames).first(kMin);
    default: return {};
  }
}

bool isFalse(const syntax::Argument& annotation) {
  const syntax::Expr* value = annotation.modification.binding;
  return value != nullptr && value->range.text() == "false";
}

bool mayExcludeZero(const Variable& v) {
  const auto mayExclude = [](const Expr* bound, double side) {
    if (bound == nullptr || bound->op != ir::Op::Literal) return bound != nullptr;
    return std::ranges::any_of(bound->value->numbers, [&](double x) { return side * x > 0; });
  };
  return mayExclude(v.min, 1) || mayExclude(v.max, -1);
}

/// `min` or `max` of each element, written out, since Modelica has no such operation on arrays.
const Expr* limited(ir::Op op, const Expr& value, const Expr& bound, ir::Builder& builder) {
  const Expr& widest = value.type.isScalar() ? bound : value;
  if (widest.type.isScalar()) return builder.elementwise(op, value.type, {&value, &bound}, bound.range);
  ir::Exprs items;
  for (int i = 1; i <= widest.type.dims[0]; ++i) {
    const auto part = [&](const Expr& e) { return e.type.isScalar() ? &e : builder.element(e, {i}); };
    items.push_back(limited(op, *part(value), *part(bound), builder));
  }
  return builder.array(items, bound.range);
}

}  // namespace

class Variables::Declarer {
 public:
  Declarer(Instance& component, instance::Typer& typer, Model& model, Inherited& inherited)
      : component_(component),
        typer_(typer),
        model_(model),
        diagnostics_(typer.diagnostics()),
        inherited_(inherited),
        variable_(model.variables.emplace_back()) {}

  void declare(ComponentId owner) {
    Variable& v = variable_;
    v.name = component_.pathWithin(model_.components[owner.index].path);
    v.type = typer_.components().type(component_);
    v.variability = static_cast<Variability>(component_.variability);
    if (v.type.scalar != Scalar::Real) v.variability = std::min(v.variability, Variability::Discrete);
    if (v.type.scalar == Scalar::Object) v.variability = Variability::Parameter;
    v.causality = static_cast<Causality>(component_.causality);
    v.flow = component_.transport == syntax::Transport::Flow;
    for (const Instance* part = &component_; part != nullptr; part = part->parent)
      v.isProtected = v.isProtected || part->isProtected;
    v.final = component_.final || v.isProtected || v.variability == Variability::Constant;
    v.origin = {component_.range(), owner, Origin::Kind::Binding};
    v.description = component_.declaration->description;
    v.fixed = forAll(v.variability <= Variability::Parameter);
    readAttributes();
    v.variability <= Variability::Parameter ? bindParameter() : bindVariable();
  }

 private:
  bool isModified(Attribute which) const { return ((own_ | *inherited_.modified) >> which & 1U) != 0; }

  const Expr* attribute(Attribute which, const ir::Type& type, const instance::Scope** setIn = nullptr) {
    if (!isModified(which)) return nullptr;
    // A start value depends on more than its type, such as on the variable's display unit.
    const bool isShared = (own_ >> which & 1U) == 0 && which != kStart;
    if (isShared && inherited_.constants[which] != nullptr) return inherited_.constants[which];
    const Name name = attributesOf(Scalar::Real)[which];
    const Expr* given = typer_.components().attribute(component_, name, setIn);
    if (given == nullptr) return nullptr;
    if (given->variability > Variability::Parameter) {
      diagnostics_.warn("variability/lenient", given->range, "'{}' must not change during the run", name.str());
    }
    if (given->type.scalar != type.scalar || type.scalar > Scalar::String)
      given = typer_.builder().conform(*given, type.withDims(given->type.dims));
    if (isShared && given->variability == Variability::Constant && given->type.isScalar())
      inherited_.constants[which] = given;
    return given;
  }

  /// Null if it is not given.
  const ir::Value* knownAttribute(Attribute which, const ir::Type& type) {
    const Expr* given = attribute(which, type);
    if (given == nullptr) return nullptr;
    given = typer_.values().fold(*given);
    if (given->op != ir::Op::Literal)
      typer_.values().evaluate(*given, fmt::format("'{}'", attributesOf(Scalar::Real)[which].str()));
    return given->value;
  }

  /// `first` is the number that stands for the first choice.
  template <class Choice>
  std::span<const Choice> choices(const std::vector<double>& numbers, int first) {
    if (numbers.size() == 1) return forAll(static_cast<Choice>(static_cast<int>(numbers[0]) - first));
    const std::span<Choice> each = model_.module->arena().padded({}, numbers.size(), Choice());
    for (std::size_t i = 0; i < each.size(); ++i) each[i] = static_cast<Choice>(static_cast<int>(numbers[i]) - first);
    return each;
  }

  /// A bit for each attribute that they name.
  unsigned modifiedBy(instance::Modifiers modifiers) const {
    unsigned modified = 0;
    for (const instance::Modifier& modifier : modifiers) {
      if (modifier.bindingOnly) continue;
      for (const syntax::Argument& argument : modifier.modification->arguments) {
        const std::span<const Name> allowed = attributesOf(variable_.type.scalar);
        const auto found = std::ranges::find(allowed, argument.name);
        modified |= 1U << (found - allowed.begin());
        if (found != allowed.end() && argument.modification.arguments.empty()) continue;
        failUnknown(
            argument.range, argument.name,
            fmt::format("{} has no attribute '{}'", ir::describe(variable_.type.withDims({})), argument.name.str()),
            {allowed.begin(), allowed.end()});
      }
    }
    return modified;
  }

  void readAttributes() {
    static const Name kKelvin("K");
    Variable& v = variable_;
    own_ = modifiedBy(component_.modifiers);
    if (!inherited_.modified) inherited_.modified = modifiedBy(component_.ancestry->modifiers);
    if ((own_ | *inherited_.modified) == 0) return;
    const instance::Scope* setIn = nullptr;
    v.start = attribute(kStart, v.type, &setIn);
    if (v.start != nullptr) v.startDepth = startDepth(*v.start, setIn);
    v.min = attribute(kMin, v.type);
    v.max = attribute(kMax, v.type);
    v.nominal = attribute(kNominal, v.type);
    attribute(kQuantity, {Scalar::String});
    attribute(kUnbounded, {Scalar::Boolean});
    if (const ir::Value* fixed = knownAttribute(kFixed, {Scalar::Boolean})) v.fixed = choices<bool>(fixed->numbers, 0);
    if (const ir::Value* unit = knownAttribute(kUnit, {Scalar::String})) v.unit = Name(unit->asString());
    if (const ir::Value* unit = knownAttribute(kDisplayUnit, {Scalar::String})) v.displayUnit = Name(unit->asString());
    v.isDifference = v.unit == kKelvin && isDifference();
    if (!isModified(kStateSelect)) return;
    if (const ir::Value* choice = knownAttribute(kStateSelect, typer_.components().predefinedType("StateSelect")))
      v.stateSelect = choices<StateSelect>(choice->numbers, 1);
  }

  /// The nearest `absoluteValue` annotation decides: the declaration's, then that of each type in turn.
  bool isDifference() {
    if (const syntax::Argument* own = entry(component_.declaration->annotation, "absoluteValue")) return isFalse(*own);
    if (inherited_.isDifference) return *inherited_.isDifference;
    const syntax::Argument* absolute = nullptr;
    for (Instance* type = component_.type; absolute == nullptr && type != nullptr && type->declaration != nullptr;) {
      const syntax::Class& definition = *type->declaration->definition;
      absolute = entry(definition, "absoluteValue");
      if (definition.form != syntax::Class::Form::Short) break;
      type = &typer_.tree().lookupClass(type->declaredIn, definition.base);
    }
    return inherited_.isDifference.emplace(absolute != nullptr && isFalse(*absolute));
  }

  /// A start value that is a parameter counts as set where that parameter was (Modelica 3.6, section 8.6.2).
  int startDepth(const Expr& start, const instance::Scope* setIn) {
    const auto depthOf = [](const instance::Scope* scope) {
      return scope != nullptr && scope->instance->context == instance::Context::Model ? scope->instance->depth
                                                                                      : limits::kInstanceDepth;
    };
    int depth = depthOf(setIn);
    const Expr* source = &start;
    for (int hops = 0; hops < limits::kInstanceDepth; ++hops) {
      if (source->op == ir::Op::Subscript || source->op == ir::Op::Fill) source = source->operands[0];
      if (source->op != ir::Op::Variable) break;
      Instance& parameter = *typer_.components().variables()[source->index];
      const instance::Modifier* binding = instance::bindingOf(parameter.modifiers);
      if (binding == nullptr) break;
      depth = std::min(depth, depthOf(binding->scope));
      source = typer_.components().binding(parameter);
    }
    return depth;
  }

  void bindParameter() {
    Variable& v = variable_;
    const Expr* given = typer_.components().binding(component_);
    const bool constant = v.variability == Variability::Constant;
    if (given != nullptr && given->variability > Variability::Parameter) {
      fail("variability", given->range, "'{0}' is a {1}, but this value is not: it can change; remove the word '{1}'",
           v.name, constant ? "constant" : "parameter");
    }
    if (given != nullptr && given->variability > v.variability) {
      diagnostics_.warn(
          "variability/lenient", given->range,
          fmt::format("'{}' is a constant, but this value depends on a parameter", v.name), {},
          instance::replaceKeyword(component_.declaration->range, v.origin.range, "constant", "parameter"));
    }
    if (std::ranges::count(v.fixed, false) > 0) {
      if (constant) fail("variability", v.origin.range, "a constant cannot have fixed = false");
      if (std::ranges::count(v.fixed, true) > 0) {
        // With no binding, the fixed elements take their start values.
        v.binding = given;
        return;
      }
      if (given != nullptr) model_.initialEquations.push_back(equation(*given));
      return;
    }
    if (given == nullptr && (constant || v.type.scalar == Scalar::Object)) {
      const std::string message = fmt::format("'{}' needs a value", v.name);
      if (!constant) fail("no-value", v.origin.range, message);
      diagnostics_.warn("no-value/lenient", v.origin.range, message);
    }
    v.binding = given != nullptr ? given : startValue(variable_, typer_.builder());
    if (given == nullptr && !constant) {
      const char* fallback = mayExcludeZero(v) ? "the value nearest to zero that its min and max allow" : "zero";
      diagnostics_.warn("no-value/defaulted", userRange(), "the parameter '{}' has no value, so {} is used", v.name,
                        v.start != nullptr ? "its start value" : fallback);
    }
    if (given != nullptr && (constant || asksForEvaluation()))
      typer_.values().tryEvaluate(*typer_.components().value(component_, v.origin.range));
    if (constant) v.binding = typer_.values().fold(*v.binding);
    v.structural = constant && v.binding->op == ir::Op::Literal;
  }

  bool asksForEvaluation() {
    for (const Instance* part = &component_; part->parent != nullptr; part = part->parent) {
      const syntax::Argument* entry = syntax::entry(part->declaration->annotation, "Evaluate");
      if (entry != nullptr && entry->modification.binding != nullptr) return entry->modification.binding->number != 0;
      if (part->parent->variability > syntax::Variability::Parameter) break;
    }
    return false;
  }

  void bindVariable() {
    const Expr* given = typer_.components().binding(component_);
    if (given != nullptr && variable_.type.scalar != Scalar::Real) checkDiscrete(*given, diagnostics_);
    // An input of the simulated model itself has nobody to give it a value.
    if (given == nullptr && isOpenInput()) given = variable_.restingValue = startValue(variable_, typer_.builder());
    if (given != nullptr) model_.equations.push_back(equation(*given));
  }

  bool isOpenInput() const {
    if (variable_.causality != Causality::Input || variable_.isProtected) return false;
    for (const Instance* owner = component_.parent; owner->parent != nullptr; owner = owner->parent) {
      const bool passes = owner->ancestry->connector || owner->causality == syntax::Causality::Input;
      if (!passes || owner->ancestry->expandable) return false;
    }
    return true;
  }

  Equation equation(const Expr& value) {
    Origin origin = variable_.origin;
    const instance::Modifier* modifier = instance::bindingOf(component_.modifiers);
    if (modifier != nullptr)
      origin.range = {modifier->range.file, modifier->range.begin,
                      std::max(modifier->range.end, modifier->modification->binding->range.end)};
    return {Equation::Kind::Equal, origin, typer_.components().value(component_, origin.range), &value};
  }

  /// The declaration nearest to the variable that the user wrote.
  SourceRange userRange() const {
    for (const Instance* part = &component_; part != nullptr; part = part->parent) {
      if (isUserText(part->range())) return part->range();
    }
    return component_.range();
  }

  Instance& component_;
  instance::Typer& typer_;
  Model& model_;
  Diagnostics& diagnostics_;
  Inherited& inherited_;
  Variable& variable_;
  unsigned own_ = 0;  ///< A bit for each attribute that the component's own modifiers name.
};

const Expr* startValue(const Variable& v, ir::Builder& builder) {
  if (v.start == nullptr && !mayExcludeZero(v)) return builder.zeros(v.type, v.origin.range);
  const Expr* value = v.start;
  if (value == nullptr) {
    value = builder.zeros(v.type.withDims({}), v.origin.range);
    for (const auto& [op, bound] : {std::pair(ir::Op::Max, v.min), std::pair(ir::Op::Min, v.max)}) {
      if (bound != nullptr && bound->variability <= std::min(v.variability, Variability::Parameter))
        value = limited(op, *value, *bound, builder);
    }
  }
  return value->type.isScalar() ? builder.fill(*value, builder.integers(v.type.dims), value->range) : value;
}

void Variables::declare(Instance& component, ComponentId owner) {
  Inherited*& inherited = types_[component.ancestry];
  if (inherited == nullptr) inherited = &typer_.tree().arena().add<Inherited>();
  Declarer(component, typer_, model_, *inherited).declare(owner);
}

}  // namespace orrery::flat
