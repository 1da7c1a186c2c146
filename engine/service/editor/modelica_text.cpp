#include "service/editor/modelica_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/disjoint_sets.h"
#include "base/text.h"
#include "flat/dialects.h"
#include "flat/flatten.h"
#include "flat/simulatable.h"
#include "service/editor/modelica_expressions.h"
#include "service/editor/navigator.h"
#include "syntax/julia/marks.h"

namespace orrery::service::editor {
namespace {

/// What the classes of one translation share.
struct Translation {
  struct Class {
    const syntax::Class* source = nullptr;
    std::string name;
    std::string body;
  };

  explicit Translation(syntax::Sources& sources) : tree(sources, ignored), typer(tree, module, context, ignored) {}

  Diagnostics ignored;
  ir::Module module;
  externals::Context context;
  instance::Tree tree;
  instance::Typer typer;
  ir::Printer printer{[](int) -> std::string { untranslatable({}); }};
  std::vector<Class> classes;
  std::string text;
  std::vector<std::string> withoutStart;  ///< The variables of the present model whose guesses are overruled.
};

/// Writes one class as one instance has it.
class ClassWriter {
 public:
  ClassWriter(Translation& all, Scope& scope)
      : all_(all), tree_(all.tree), typer_(all.typer), scope_(scope), expressions_(all.typer, all.printer, scope) {}

  /// Its name in the translation. `grounds` are the pins to hold at zero potential.
  std::string write(const std::vector<std::string>& grounds = {}) {
    const syntax::Class& source = *scope_.definition;
    if (source.form == syntax::Class::Form::Short) {
      if (scope_.bases.empty()) internalError("a short class has no base", source.range);
      return ClassWriter(all_, *scope_.bases.front()).write();
    }
    std::string declarations;
    for (const syntax::Element* element : source.elements) declarations += declaration(*element);
    std::string behaviour = branches();
    for (const syntax::Section& section : source.sections) {
      if (!flat::isBranches(section)) behaviour += equations(section.clauses, "  ");
    }
    for (std::size_t k = 0; k < grounds.size(); ++k) {
      declarations += fmt::format("  Modelica.Electrical.Analog.Basic.Ground addedGround{};\n", k + 1);
      behaviour += fmt::format("  connect({}, addedGround{}.p);\n", grounds[k], k + 1);
    }
    std::string body = source.description.empty() ? "\n" : " " + ir::quoted(source.description) + "\n";
    body += expressions_.constants + declarations + (behaviour.empty() ? "" : "equation\n" + behaviour);
    if (const syntax::Argument* experiment = entry(source, "experiment"))
      body += fmt::format("  annotation(experiment{});\n", experiment->modification.range.text());
    return add(source, body);
  }

 private:
  std::string add(const syntax::Class& source, const std::string& body) {
    int copies = 0;
    for (const Translation::Class& known : all_.classes) {
      if (known.source == &source && known.body == body) return known.name;
      copies += known.source->name == source.name ? 1 : 0;
    }
    const std::string name = ir::identifier(source.name.str() + (copies > 0 ? fmt::format("_{}", copies + 1) : ""));
    all_.classes.push_back({&source, name, body});
    const bool isPort = tree_.ancestry(*scope_.instance).connector;
    all_.text += fmt::format("{0} {1}{2}end {1};\n\n", isPort ? "connector" : "model", name, body);
    return name;
  }

  /// A Modelica class keeps its name. `body` is the scope that `type` has become.
  std::string className(Instance& type, Scope& body) {
    const syntax::Class& source = *type.declaration->definition;
    if (!source.language->juliaSyntax) return instance::Tree::fullName(type);
    if (source.form == syntax::Class::Form::Short)
      return className(tree_.lookupClass(type.declaredIn, source.base), body);
    return ClassWriter(all_, body).write();
  }

  const syntax::Element* inForce(const syntax::Element* element) {
    return syntax::julia::isChoice(*element) ? tree_.dialects->chosen(*element, &scope_) : element;
  }

  std::string declaration(const syntax::Element& written) {
    if (written.kind == syntax::Element::Kind::Extends) {
      Scope* base = *std::ranges::find(scope_.bases, &written, &Scope::inheritedBy);
      return fmt::format("  extends {}{};\n", className(tree_.lookupClass(&scope_, written.type), *base),
                         modifiers(*scope_.instance, written.modification, false));
    }
    if (written.kind != syntax::Element::Kind::Component) return "";
    for (const Scope* base : scope_.bases) {
      if (std::ranges::count(tree_.memberNames(*base), written.name) > 0) untranslatable(written.range);
    }
    const syntax::Element& own = *inForce(&written);
    Instance& member = *tree_.member(*scope_.instance, written.name);
    const bool isOwn = member.declaration == &own;
    const bool isVariable = tree_.ancestry(member).primitive.has_value();
    const bool isConditional = member.condition.expr != nullptr && isOwn && &own == &written && !isVariable;
    if (!isConditional && !typer_.components().enabled(member)) return "";
    std::string line = isVariable ? variable(member, own) : component(member, own);
    if (isConditional) line += " if " + expressions_.text(*own.condition);
    if (!own.description.empty()) line += " " + ir::quoted(own.description);
    return "  " + line + ";\n";
  }

  std::string sizes(Instance& member, const syntax::Element& own) {
    const bool deduced = own.dimensions.size() == 1 && syntax::julia::isDeducedShape(*own.dimensions[0]);
    if (deduced || member.declaration != &own) return ir::Printer::sizes(typer_.components().dims(member));
    std::string all;
    for (std::size_t d = 0; d < own.dimensions.size(); ++d) {
      const bool open =
          own.dimensions[d]->kind == syntax::Expr::Kind::Colon && member.variability > syntax::Variability::Parameter;
      addListed(all,
                open ? std::to_string(typer_.components().dims(member)[d]) : expressions_.text(*own.dimensions[d]));
    }
    return all.empty() ? "" : "[" + all + "]";
  }

  std::string component(Instance& member, const syntax::Element& own) {
    const instance::Instances elements = typer_.components().elements(member);
    std::string type;
    for (Instance* element : elements) {
      const std::string name = className(*element->type, tree_.body(*element));
      if (!type.empty() && name != type) untranslatable(own.range);
      type = name;
    }
    if (elements.empty()) untranslatable(own.range);
    const bool isOwn = member.declaration == &own;
    return fmt::format("{} {}{}{}", type, ir::identifier(own.name.str()), sizes(member, own),
                       isOwn ? modifiers(*elements[0], own.modification, !member.dimensions.empty()) : "");
  }

  std::string variable(Instance& member, const syntax::Element& own) {
    const ir::Type type = typer_.components().type(member);
    std::string prefix = member.transport == syntax::Transport::Flow ? "flow " : "";
    if (member.variability <= syntax::Variability::Parameter) prefix = "parameter ";
    if (member.variability == syntax::Variability::Discrete) prefix = "discrete ";
    // In Modia a modifier replaces the declaration, so what it does not say again must go.
    const auto outlives = [&](const syntax::Argument& attribute) {
      return attribute.name != "unit" && entry(member.declaration->modification, attribute.name.str()) == nullptr;
    };
    const bool stays = member.declaration == &own ||
                       (type.isScalar() && own.modification.binding == nullptr && own.dimensions.size() <= 1 &&
                        std::ranges::none_of(own.modification.arguments, outlives));
    return fmt::format(
        "{}{} {}{}{}", prefix,
        member.ancestry->connector ? instance::Tree::fullName(*member.type) : all_.printer.typeName(type),
        ir::identifier(own.name.str()), sizes(member, own), stays ? attributes(member, own.modification, false) : "");
  }

  /// Empty if a stronger modifier has given the variable another shape or type. `repeated` values are for an array of
  /// components.
  std::string valueFor(Instance& variable, const syntax::Expr& written, bool repeated, bool converts) {
    const ir::Expr* value = expressions_.typed(written);
    if (value == nullptr) untranslatable(written.range);
    const bool open = std::ranges::any_of(variable.dimensions, [](const instance::ScopedExpr& size) {
      return size.expr->kind == syntax::Expr::Kind::Colon;
    });
    if (!repeated && !open && !value->type.isScalar() && value->type.dims != typer_.components().dims(variable))
      return "";
    const auto unit = converts ? tree_.dialects->unitOfValue(*value, &scope_, variable) : std::nullopt;
    if (!unit) return expressions_.text(written);
    if (written.kind <= syntax::Expr::Kind::Real)
      return fmt::format("{:.15g}", (written.number * unit->factor) + unit->offset);
    return fmt::format("{:.15g}*{}{}", unit->factor, expressions_.text(written, ModelicaExpressions::kPower),
                       unit->offset != 0 ? fmt::format(" .+ {:.15g}", unit->offset) : "");
  }

  /// `(start = 1) = 2`
  std::string attributes(Instance& variable, const syntax::Modification& given, bool repeated,
                         bool bindsStart = false) {
    const bool startsAtZero = scope_.definition->language->modifiersGiveStarts;
    const bool isArray = !typer_.components().dims(variable).empty();
    std::string all;
    const auto addAttribute = [&](const std::string& name, const syntax::Expr& written) {
      const std::string value = valueFor(variable, written, repeated, name == "start");
      const bool isPlainUnit = written.text.find_first_of("*^/()") == std::string::npos;
      // Engee gives every variable a start value, where in Modelica a zero would be a choice.
      const bool isIdle =
          (name == "fixed" && value == "false") || (startsAtZero && !bindsStart && name == "start" && value == "0");
      if (name == "start" && !repeated && std::ranges::count(all_.withoutStart, variable.path()) > 0) return;
      if (value.empty() || isIdle || (name == "displayUnit" && !isPlainUnit)) return;
      addListed(all, fmt::format("{}{} = {}", isArray && expressions_.typed(written)->type.isScalar() ? "each " : "",
                                 name, value));
    };
    for (const syntax::Argument& attribute : given.arguments)
      addAttribute(attribute.name.str(), *attribute.modification.binding);
    if (given.binding != nullptr && bindsStart) addAttribute("start", *given.binding);
    if (!all.empty()) all = "(" + all + ")";
    if (given.binding == nullptr || bindsStart) return all;
    const ir::Expr* typed = expressions_.typed(*given.binding);
    const bool fits = repeated || (typed != nullptr && typed->type.isScalar() != isArray);
    const std::string value =
        valueFor(variable, *given.binding, repeated, variable.variability <= syntax::Variability::Parameter);
    return fits && !value.empty() ? all + " = " + value : all;
  }

  /// A new declaration becomes a plain modifier, since the class of `owner` is written with it in place.
  std::string modifiers(Instance& owner, const syntax::Modification& given, bool repeated) {
    const bool givesStarts = scope_.definition->language->modifiersGiveStarts;
    std::string all;
    for (const syntax::Argument& argument : given.arguments) {
      Instance* member = tree_.member(owner, argument.name);
      if (member == nullptr || member->isClass || !typer_.components().enabled(*member)) continue;
      const syntax::Element* declared = argument.redeclaration != nullptr ? inForce(argument.redeclaration) : nullptr;
      const syntax::Modification& inner = declared != nullptr ? declared->modification : argument.modification;
      const bool holds = std::ranges::count(member->modifiers, &inner, &instance::Modifier::modification) > 0;
      if (declared != nullptr ? member->declaration != declared : !holds && !givesStarts) continue;
      std::string text;
      if (tree_.ancestry(*member).primitive) {
        const bool bindsStart = givesStarts && !holds && member->variability > syntax::Variability::Parameter;
        text = attributes(*member, inner, repeated, bindsStart);
      } else if (!languageOf(owner.body).juliaSyntax || !member->dimensions.empty()) {
        untranslatable(argument.range);
      } else {
        text = modifiers(*member, inner, repeated);
      }
      if (!text.empty()) addListed(all, ir::identifier(argument.name.str()) + text);
    }
    return all.empty() ? "" : "(" + all + ")";
  }

  void sumBranches(const std::vector<syntax::Clause>& clauses, std::vector<std::pair<std::string, std::string>>& sums) {
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == syntax::Clause::Kind::For) untranslatable(clause.range);
      if (clause.kind == syntax::Clause::Kind::If) {
        const ir::Expr& test = *typer_.expressions().condition(*clause.branches[0].condition, {&scope_});
        if (typer_.values().evaluate(test, "a condition around branches").asBoolean())
          sumBranches(clause.branches[0].body, sums);
        continue;
      }
      const std::string flow = expressions_.text(*clause.left);
      const std::string term = expressions_.text(*clause.right, ModelicaExpressions::kSum);
      const auto sum = std::ranges::find(sums, flow, &std::pair<std::string, std::string>::first);
      if (sum == sums.end()) {
        sums.emplace_back(flow, term);
      } else {
        sum->second += term.starts_with('-') ? " - " + term.substr(1) : " + " + term;
      }
    }
  }

  std::string branches() {
    std::vector<std::pair<std::string, std::string>> sums;
    for (const syntax::Section& section : scope_.definition->sections) {
      if (!flat::isBranches(section)) continue;
      sumBranches(section.clauses, sums);
      // A base's branches could end on the same ports.
      for (const Scope* other : tree_.scopes(*scope_.instance)) {
        if (other != &scope_ && std::ranges::any_of(other->definition->sections, flat::isBranches))
          untranslatable(section.range);
      }
    }
    if (scope_.heir == nullptr) {
      const std::string own = scope_.instance->path();
      for (const Instance* flow : flat::unusedFlows(typer_, *scope_.instance))
        sums.emplace_back(flow->path().substr(own.empty() ? 0 : own.size() + 1), "0");
    }
    std::string all;
    for (const auto& [flow, sum] : sums) all += fmt::format("  {} = {};\n", flow, sum);
    return all;
  }

  std::string connection(const syntax::Clause& clause) {
    const std::array sides = {expressions_.text(*clause.left), expressions_.text(*clause.right)};
    bool ports = true;
    for (const syntax::Expr* side : {clause.left, clause.right}) {
      Instance* named = scope_.instance;
      for (const syntax::Part& part : side->reference.parts) {
        const instance::Instances owners = typer_.components().elements(*named);
        named = owners.empty() ? nullptr : tree_.member(*owners[0], part.name);
        if (named == nullptr) untranslatable(clause.range);
        const bool isKept = named->condition.expr != nullptr && !tree_.ancestry(*named).primitive;
        if (!isKept && !typer_.components().enabled(*named)) return "";
      }
      const instance::Ancestry& kind = tree_.ancestry(*named);
      if (!kind.connector && (!kind.primitive || named->transport == syntax::Transport::Flow))
        untranslatable(clause.range);
      if (!kind.primitive && side->reference.parts.size() > 2) untranslatable(clause.range);
      ports = ports && kind.connector;
    }
    return ports ? fmt::format("connect({}, {});\n", sides[0], sides[1])
                 : fmt::format("{} = {};\n", sides[0], sides[1]);
  }

  std::string equations(const std::vector<syntax::Clause>& clauses, const std::string& indent) {
    using Kind = syntax::Clause::Kind;
    std::string all;
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == Kind::Equal) {
        all += fmt::format("{}{} = {};\n", indent, expressions_.text(*clause.left, ModelicaExpressions::kRange),
                           expressions_.text(*clause.right));
      } else if (clause.kind == Kind::Connect) {
        if (const std::string line = connection(clause); !line.empty()) all += indent + line;
      } else if (clause.kind == Kind::Call) {
        all += indent + expressions_.text(*clause.left) + ";\n";
      } else if (clause.kind == Kind::For) {
        all += fmt::format("{}for {} loop\n", indent, expressions_.enter(clause.iterators));
        all += equations(clause.branches[0].body, indent + "  ") + indent + "end for;\n";
        expressions_.leave(clause.iterators);
      } else {
        const std::string word = clause.kind == Kind::If ? "if" : "when";
        for (const syntax::Branch& branch : clause.branches) {
          all += indent + (&branch == clause.branches.data() ? "" : "else");
          all += branch.condition != nullptr ? word + " " + expressions_.text(*branch.condition) + " then\n" : "\n";
          all += equations(branch.body, indent + "  ");
        }
        all += fmt::format("{}end {};\n", indent, word);
      }
    }
    return all;
  }

  Translation& all_;
  instance::Tree& tree_;
  instance::Typer& typer_;
  Scope& scope_;
  ModelicaExpressions expressions_;
};

/// The pins that flattening has grounded.
std::vector<std::string> addedGrounds(const flat::Model& model) {
  DisjointSets nodes(model.variables.size());
  for (const flat::Equation& equation : model.equations) {
    if (equation.kind == flat::Equation::Kind::Equal && equation.origin.kind == flat::Origin::Kind::Connection &&
        equation.left->op == ir::Op::Variable && equation.right->op == ir::Op::Variable) {
      nodes.join(equation.left->index, equation.right->index);
    }
  }
  std::vector<std::string> pins;
  for (const flat::Equation& equation : model.equations) {
    if (equation.kind != flat::Equation::Kind::Equal || equation.origin.kind != flat::Origin::Kind::Connection ||
        equation.left->op != ir::Op::Variable || equation.right->op != ir::Op::Literal) {
      continue;
    }
    if (model.variables[equation.left->index].flow) continue;
    // Only a pin of the model or of one of its parts can be connected.
    std::string pin;
    for (int i = 0; i < nodes.size() && pin.empty(); ++i) {
      const std::string& name = model.variables[i].name;
      const bool isNear =
          name.ends_with(".v") && std::ranges::count(name, '.') <= 2 && name.find('[') == std::string::npos;
      if (!isNear || nodes.find(i) != nodes.find(equation.left->index)) continue;
      for (const Name part : splitName(name.substr(0, name.size() - 2)))
        addListed(pin, ir::identifier(part.str()), ".");
    }
    if (pin.empty()) untranslatable(equation.origin.range);
    pins.push_back(pin);
  }
  return pins;
}

void translate(Translation& all, const std::string& name, const std::vector<std::string>& wholeModels,
               std::string& left) {
  Instance* type = all.tree.findClass(name);
  if (type == nullptr) return;
  const syntax::Class& source = *type->declaration->definition;
  if (source.restriction == syntax::Restriction::Package) {
    for (const syntax::Element* inner : source.elements)
      translate(all, name + "." + inner->name.str(), wholeModels, left);
  }
  if (source.restriction != syntax::Restriction::Model && source.restriction != syntax::Restriction::Connector) return;
  std::optional<flat::Model> model;
  const std::size_t classes = all.classes.size();
  const std::size_t length = all.text.size();
  try {
    if (source.restriction == syntax::Restriction::Model)
      model = flat::flatten(all.tree.sources(), name, {}, all.context, all.ignored);
    all.withoutStart.clear();
    for (std::size_t i = 0; model && i < model->variables.size(); ++i) {
      const flat::Variable& v = model->variables[i];
      if (v.start == nullptr && v.variability == ir::Variability::Continuous) all.withoutStart.push_back(v.name);
    }
    const bool isWhole = model && std::ranges::count(wholeModels, name) > 0;
    ClassWriter(all, all.tree.body(all.tree.instantiate(*type, instance::Context::Model)))
        .write(isWhole ? addedGrounds(*model) : std::vector<std::string>());
  } catch (const Error& error) {
    all.classes.resize(classes);
    all.text.resize(length);
    if (model && std::ranges::count(wholeModels, name) > 0) {
      all.classes.push_back({&source, source.name.str(), ""});
      all.text += fmt::format("// Written flat, because {}.\n{}\n", error.what(), flat::toModelica(*model));
    } else {
      left += fmt::format("// {} is not written on its own: {}.\n", name, error.what());
    }
  }
}

}  // namespace

std::string modelicaText(syntax::Sources& sources, const syntax::Document& document) {
  if (!document.errors.empty()) throw Error(document.errors.front());
  Translation all(sources);
  const std::vector<std::string> wholeModels = flat::simulatableClasses(sources);
  std::string left;
  for (const syntax::Unit& unit : document.units) {
    for (const syntax::Element* element : unit.classes) translate(all, element->name.str(), wholeModels, left);
  }
  std::string text = left + (left.empty() ? "" : "\n") + all.printer.definitions("") + all.text;
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

}  // namespace orrery::service::editor
