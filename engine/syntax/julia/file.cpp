// The top level of a Julia file: models and functions, and the script around them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "syntax/julia/lowering.h"

namespace orrery::syntax::julia {
namespace {

/// The call in `f(x) = ...` or `function f(x)`; null if the node defines no function with a plain name.
const Node* signatureOf(const Node& node) {
  if (node.kind != Node::Kind::Function && !node.is(Node::Kind::Assign, "=")) return nullptr;
  const Node& head = withoutType(node.parts[0]);
  return head.kind == Node::Kind::Call && head.parts[0].kind == Node::Kind::Name ? &head : nullptr;
}

/// The block that a wrapper such as `@testset` holds.
const Node* wrapped(const Node& node) {
  if (node.kind == Node::Kind::Block) return &node;
  const bool wraps = node.is(Node::Kind::Macro, "@testset") || node.kind == Node::Kind::Module;
  return wraps && !node.parts.empty() && node.parts.back().kind == Node::Kind::Block ? &node.parts.back() : nullptr;
}

/// The statement, without a macro that only times or tunes it.
const Node& bare(const Node& node) {
  const bool decorated = node.kind == Node::Kind::Macro && node.parts.size() == 1 &&
                         (node.text == "@time" || node.text == "@inline" || node.text == "@noinline");
  return decorated ? node.parts[0]
                   : node;  // NOLINT(bugprone-return-const-ref-from-parameter): nodes live in their tree
}

std::optional<double> plainValue(const Expr& expr) {
  if (expr.kind <= Expr::Kind::Real) return expr.number;
  if (expr.kind == Expr::Kind::Call && expr.reference.parts[0].name == kConstant) return plainValue(*expr.operands[0]);
  if (expr.kind != Expr::Kind::Binary) return std::nullopt;
  const std::optional<double> a = plainValue(*expr.operands[0]);
  const std::optional<double> b = plainValue(*expr.operands[1]);
  if (!a || !b || expr.op > Operator::Divide) return std::nullopt;
  if (expr.op <= Operator::Subtract) return expr.op == Operator::Add ? *a + *b : *a - *b;
  return expr.op == Operator::Multiply ? *a * *b : *a / *b;
}

std::string paragraphs(std::string_view text) {
  std::string html = "<p>";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\n\n")) html += "</p><p>";
    html +=
        text[i] == '<' || text[i] == '&' ? fmt::format("&#{};", static_cast<int>(text[i])) : std::string(1, text[i]);
  }
  return html + "</p>";
}

class JuliaFile {
 public:
  JuliaFile(Document& document, const Language& language) : lowering_(document, language) {}

  void lower(const Node& file) {
    findFunctions(file);
    items(file, lowering_.document.units.emplace_back().classes);
    // A function sees the constants that follow it, too.
    for (const auto& [node, into] : functions_) addFunction(*node, *into);
    for (const auto& [definition, script] : scripts_) annotate(*definition, script);
    if (skipped_.empty()) return;
    lowering_.document.remarks.push_back(
        {.code = "script-skipped",
         .range = skipped_[0],
         .message = fmt::format("only models, functions, constants, stop times and plots are read from a Julia file; "
                                "{} other statement(s) were skipped, starting with this one",
                                skipped_.size())});
  }

  /// Refuses the models that the errors lie in. False if one lies outside all, where it may bear on any.
  bool confine(const std::vector<Diagnostic>& errors) {
    return std::ranges::all_of(errors, [&](const Diagnostic& error) {
      for (const auto& [definition, script] : scripts_) {
        const SourceRange range = definition->range;
        if (definition->restriction == Restriction::Package || definition->restriction == Restriction::Type ||
            error.range.begin < range.begin || error.range.begin >= range.end)
          continue;
        lowering_.refuse(*definition, error);
        return true;
      }
      return false;
    });
  }

 private:
  using Classes = std::vector<const Element*>;

  /// What the file says about a model, outside it.
  struct Script {
    std::string lesson;
    std::optional<double> stopTime;
    std::string plots;
    double startTime = 0;
    std::optional<double> tolerance = {};
  };

  void findFunctions(const Node& block) {
    for (const Node& written : block.parts) {
      const Node& node = bare(written);
      if (const Node* signature = signatureOf(node)) {
        lowering_.functions.insert(signature->parts[0].text);
        const bool forwards = signature->parts.size() == 2 && signature->parts[1].is(Node::Kind::Operation, "...");
        if (forwards || signature->parts.size() == 1) lowering_.shorthands[signature->parts[0].text] = &node.parts[1];
      }
      if (node.is(Node::Kind::Macro, "@model") && !node.parts.empty()) lowering_.models.insert(node.parts[0].text);
      if (const Node* inner = wrapped(node)) findFunctions(*inner);
    }
  }

  void items(const Node& block, Classes& into) {
    std::string_view documentation;
    for (const Node& node : block.parts) {
      try {
        item(bare(node), documentation, into);
      } catch (const Error& error) {
        lowering_.document.errors.push_back(error.diagnostic);
      }
      documentation = node.kind == Node::Kind::String ? std::string_view(node.text) : "";
    }
  }

  void item(const Node& node, std::string_view documentation, Classes& into) {
    // A user's Modia file is often one module, whose name nobody expects in the names of its models.
    const bool keepsModules = lowering_.language.keepsModules || lowering_.document.source.inLibrary();
    if (node.kind == Node::Kind::Module && keepsModules) {
      modules_.insert(node.parts[0].text);
      items(node.parts[1], define(node, Restriction::Package, documentation, into).elements);
    } else if (const Node* inner = wrapped(node)) {
      items(*inner, into);
    } else if (node.is(Node::Kind::Macro, "@model") || node.is(Node::Kind::Macro, "@engeemodel")) {
      const bool isModia = node.text == kModia.modelMacro;
      if (node.text != lowering_.language.modelMacro) {
        fail("wrong-language", node.range, "'{}' belongs in a file whose name ends in {}", node.text,
             (isModia ? kModia : kEngee).extension);
      }
      Class& model = define(node, Restriction::Model, documentation, into);
      model.elements = imports_;
      (isModia ? lowerModiaModel : lowerEngeeModel)(lowering_, node.parts[1], model);
    } else if (node.is(Node::Kind::Macro, "@descriptive_enumeration")) {
      Class& type = define(node, Restriction::Type, documentation, into);
      lowerEngeeEnumeration(node.parts[1], type);
    } else if (signatureOf(node) != nullptr) {
      functions_.emplace_back(&node, &into);
    } else if (node.is(Node::Kind::Import, "using")) {
      for (const Node& name : node.parts) use(name);
    } else if (node.kind != Node::Kind::String && node.kind != Node::Kind::Import) {
      script(node);
    }
  }

  /// Later models see what a module of this file holds.
  void use(const Node& name) {
    if (!modules_.contains(name.text)) return;
    imports_.push_back(&(lowering_.document.newElement() = {
                             .kind = Element::Kind::Import, .range = name.range, .type = lowering_.reference(name)}));
  }

  Class& define(const Node& node, Restriction restriction, std::string_view documentation, Classes& into) {
    if (node.parts.size() != 2 || node.parts[1].kind != Node::Kind::Block) {
      fail("syntax", node.range, "expected '{} Name begin ... end'", node.text);
    }
    Class* definition = nullptr;
    Element& element = lowering_.classElement(node.parts[0], node.range, restriction, definition);
    documentation.remove_prefix(std::min(documentation.size(), documentation.find_first_not_of(" \n")));
    element.description = definition->description = documentation.substr(0, documentation.find('\n'));
    scripts_.emplace_back(definition, Script{std::string(documentation.substr(element.description.size())), {}, {}});
    into.push_back(&element);
    return *definition;
  }

  void addFunction(const Node& node, Classes& into) {
    Element& function = lowering_.function(*signatureOf(node), node.parts[1]);
    const auto earlier = std::ranges::find(into, function.name, &Element::name);
    if (earlier == into.end()) return into.push_back(&function);
    const Node refused{Node::Kind::Other, "several methods of one function", node.range};
    *earlier = &lowering_.function(*signatureOf(node), refused);
  }

  void script(const Node& node) {
    const Node& target = node.kind == Node::Kind::Assign && node.parts[0].is(Node::Kind::Operation, "::")
                             ? node.parts[0].parts[0]
                             : node;
    const bool assigns = isNamed(node) || (&target != &node && target.kind == Node::Kind::Name);
    const Node& value = assigns ? node.parts[1] : node;
    const Node* merged = &value;
    while (merged->is(Node::Kind::Operation, "|")) merged = merged->parts.data();
    if (merged->callee() == "Model" || merged->callee() == "Model3D" ||
        value.is(Node::Kind::Macro, "@instantiateModel")) {
      unsupported(
          value.range,
          "the Model(...) syntax of Modia 0.4 and later, which is another language; write '@model Name begin ... end'");
    }
    if (isSimulation(value)) {
      if (!simulation(value)) skipped_.push_back(node.range);
    } else if (value.callee() == "plot" && value.parts.size() > 2) {
      if (isSimulation(value.parts[1])) simulation(value.parts[1]);
      if (current_) plot(value.parts[2], scripts_[*current_].second);
    } else if (!assigns) {
      if (!update(node)) skip(node);
    } else {
      const Node& name = isNamed(node) ? node.parts[0] : target;
      lowering_.shorthands[name.text] = &value;
      if (!constant(name, value)) skipped_.push_back(node.range);
    }
  }

  /// `N += 1` and `a, b = 1, 2`
  bool update(const Node& node) {
    if (node.kind != Node::Kind::Assign) return false;
    const Node& target = node.parts[0];
    const Node& value = node.parts[1];
    if (target.kind == Node::Kind::Name && node.text.size() == 2 && lowering_.constants.contains(target.text))
      return constant(target, {Node::Kind::Operation, node.text.substr(0, 1), node.range, node.parts});
    const auto isNew = [&](const Node& name) {
      return name.kind == Node::Kind::Name && !lowering_.constants.contains(name.text);
    };
    if (node.text != "=" || target.kind != Node::Kind::Tuple || value.kind != Node::Kind::Tuple ||
        target.parts.size() != value.parts.size() || !std::ranges::all_of(target.parts, isNew)) {
      return false;
    }
    for (std::size_t i = 0; i < target.parts.size(); ++i) constant(target.parts[i], value.parts[i]);
    return true;
  }

  /// What the statement would have changed is no longer known.
  void skip(const Node& node) {
    skipped_.push_back(node.range);
    forEachAssigned(node, [&](const Node& name, bool /*whole*/) {
      lowering_.shorthands.erase(name.text);
      lowering_.constants[name.text] = lowering_.refusal(
          {.code = "unsupported",
           .range = name.range,
           .message = fmt::format("not supported yet: a script that computes '{0}' for a model; write '{0} = f()' with "
                                  "a function that gives it",
                                  name.text),
           .failure = Failure::Unsupported});
    });
  }

  bool constant(const Node& name, const Node& value) {
    try {
      const Expr* lowered = lowering_.expression(value);
      lowering_.constants[name.text] = lowered;
      return true;
    } catch (const Error& error) {
      lowering_.constants[name.text] = lowering_.refusal(error.diagnostic);
      return false;
    }
  }

  static bool isSimulation(const Node& call) {
    const std::string_view name = call.callee();
    return (name == "simulate" || name == "checkSimulation" || name == "simulateModel") && call.parts.size() > 2;
  }

  std::optional<double> numberOf(const Node& value) {
    if (!constant({Node::Kind::Name, "$setting"}, value)) return std::nullopt;
    const std::optional<double> number = plainValue(*lowering_.constants["$setting"]);
    return number && std::isfinite(*number) ? number : std::nullopt;
  }

  /// False if it does not tell how long a model of this file runs.
  bool simulation(const Node& call) {
    current_.reset();
    for (std::size_t i = 0; i < scripts_.size(); ++i) {
      if (scripts_[i].first->name == call.parts[1].text) current_ = i;
    }
    if (!current_) return false;
    const Node& times = call.parts[2];
    const bool isGrid = times.callee() == "linspace" && times.parts.size() > 2;
    std::optional<double> start = isGrid ? numberOf(times.parts[1]) : 0;
    const std::optional<double> stop = numberOf(isGrid ? times.parts[2] : times);
    for (const Node& option : call.parts) {
      if (isNamed(option) && option.parts[0].isName("startTime")) start = numberOf(option.parts[1]);
      if (isNamed(option) && option.parts[0].isName("relTol"))
        scripts_[*current_].second.tolerance = numberOf(option.parts[1]);
    }
    if (!start || !stop) return false;
    scripts_[*current_].second.startTime = *start;
    scripts_[*current_].second.stopTime = stop;
    return true;
  }

  /// A tuple of names is one chart, and a vector holds several charts.
  static void plot(const Node& names, Script& script) {
    if (names.kind == Node::Kind::Vector || names.kind == Node::Kind::Stack || names.kind == Node::Kind::Row) {
      for (const Node& chart : names.parts) plot(chart, script);
      return;
    }
    std::string curves;
    for (const Node& name : itemsOf(names, Node::Kind::Tuple)) {
      if (name.kind != Node::Kind::String || !isResultName(name.text)) continue;
      addListed(curves, fmt::format("Curve(y = {})", name.text));
    }
    if (!curves.empty()) addListed(script.plots, fmt::format("Plot(curves = {{{}}})", curves));
  }

  static bool isResultName(const std::string& name) {
    try {
      return Document("", name).parseExpression()->kind == Expr::Kind::Reference;
    } catch (const Error&) {
      return false;
    }
  }

  void annotate(Class& definition, const Script& script) {
    if (script.stopTime) {
      definition.annotations.push_back(lowering_.annotation(
          fmt::format("experiment(StartTime = {}, StopTime = {}, Interval = {}{})", script.startTime, *script.stopTime,
                      (*script.stopTime - script.startTime) / 1000,
                      script.tolerance ? fmt::format(", Tolerance = {}", *script.tolerance) : "")));
    }
    const bool hasLesson = script.lesson.find_first_not_of(" \n") != std::string::npos;
    if (!hasLesson && script.plots.empty()) return;
    const std::string figures =
        script.plots.empty() ? ""
                             : fmt::format(", figures = {{Figure(preferred = true, plots = {{{}}})}}", script.plots);
    definition.annotations.push_back(lowering_.annotation(
        fmt::format("Documentation(info = {}{})", quoted(hasLesson ? paragraphs(script.lesson) : ""), figures)));
  }

  Lowering lowering_;
  std::vector<std::pair<const Node*, Classes*>> functions_;
  std::vector<std::pair<Class*, Script>> scripts_;
  std::optional<std::size_t> current_;  ///< The model that was simulated last.
  std::vector<SourceRange> skipped_;
  std::set<std::string, std::less<>> modules_;
  Classes imports_;
};

}  // namespace

void lowerDocument(Document& document, const Language& language) {
  std::vector<Diagnostic> errors;
  try {
    const Node file = parse(document.source, errors);
    JuliaFile lowered(document, language);
    lowered.lower(file);
    document.errorsConfined = lowered.confine(errors) && lowered.confine(document.errors);
  } catch (const Error& error) {
    errors.push_back(error.diagnostic);
  }
  // Once a line is left out, later errors may only follow from that.
  if (!errors.empty()) document.errors = {errors.front()};
}

}  // namespace orrery::syntax::julia
