#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "flat/flatten.h"
#include "ir/print.h"

namespace orrery::flat {
namespace {

class Exporter {
 public:
  explicit Exporter(const Model& model)
      : model_(model), printer_([&model](int variable) { return model.variables[variable].name; }) {}

  std::string text() {
    std::string body;
    for (const Variable& variable : model_.variables) body += declaration(variable);
    body += sections(model_.initialEquations, "initial ");
    body += sections(model_.equations, "");
    const std::string name =
        ir::identifier(model_.name.substr(model_.name.ends_with('\'') ? 0 : model_.name.rfind('.') + 1));
    return fmt::format("model {0}\n{1}{2}{3}end {0};\n", name, printer_.definitions("  "), body, experiment());
  }

 private:
  /// One word for all elements, or an array of them.
  static std::string spread(const std::vector<std::string>& words, const ir::Dims& dims) {
    std::vector<std::string> level = words;
    for (auto size = dims.rbegin(); size != dims.rend() && words.size() > 1; ++size) {
      std::vector<std::string> rows;
      for (std::size_t i = 0; i < level.size(); ++i) {
        if (i % *size == 0) rows.emplace_back();
        rows.back() += (i % *size == 0 ? "{" : ", ") + level[i] + ((i + 1) % *size == 0 ? "}" : "");
      }
      level = std::move(rows);
    }
    return level.front();
  }

  std::string attributes(const Variable& v) {
    std::string text;
    const auto add = [&](const char* name, const std::string& value, bool single) {
      text += fmt::format("{}{}{} = {}", text.empty() ? "(" : ", ", single && !v.type.isScalar() ? "each " : "", name,
                          value);
    };
    const auto addExpression = [&](const char* name, const ir::Expr* value) {
      if (value != nullptr) add(name, printer_.expression(*value), value->type.isScalar());
    };
    if (!v.unit.empty()) add("unit", ir::quoted(v.unit.str()), true);
    if (!v.displayUnit.empty()) add("displayUnit", ir::quoted(v.displayUnit.str()), true);
    addExpression("start", v.start);
    addExpression("min", v.min);
    addExpression("max", v.max);
    addExpression("nominal", v.nominal);
    std::vector<std::string> words;
    for (const bool fixed : v.fixed) words.emplace_back(fixed ? "true" : "false");
    if (std::ranges::count(v.fixed, v.variability > ir::Variability::Parameter) > 0)
      add("fixed", spread(words, v.type.dims), words.size() == 1);
    static constexpr std::array kChoices = {"never", "avoid", "default", "prefer", "always"};
    words.clear();
    for (const StateSelect choice : v.stateSelect)
      words.push_back(fmt::format("StateSelect.{}", kChoices[static_cast<std::size_t>(choice)]));
    if (v.stateSelect.size() != 1 || v.stateSelect.front() != StateSelect::Default)
      add("stateSelect", spread(words, v.type.dims), words.size() == 1);
    return text.empty() ? text : text + ")";
  }

  std::string declaration(const Variable& v) {
    std::string prefix;
    if (v.variability == ir::Variability::Constant) prefix = "constant ";
    if (v.variability == ir::Variability::Parameter) prefix = v.structural ? "final parameter " : "parameter ";
    if (v.variability == ir::Variability::Discrete && v.type.scalar == ir::Scalar::Real) prefix = "discrete ";
    std::string text = fmt::format("  {}{} {}{}{}", prefix, printer_.typeName(v.type), ir::identifier(v.name),
                                   ir::Printer::sizes(v.type.dims), attributes(v));
    if (v.binding != nullptr) text += " = " + printer_.expression(*v.binding);
    if (!v.description.empty()) text += " " + ir::quoted(v.description);
    return text +
           (v.structural && v.variability == ir::Variability::Parameter ? " annotation(Evaluate = true);\n" : ";\n");
  }

  std::string sections(const std::vector<Equation>& all, const char* prefix) {
    std::string text = equations(all, "  ");
    if (!text.empty()) text = fmt::format("{}equation\n{}", prefix, text);
    for (const Equation& equation : all) {
      if (equation.kind == Equation::Kind::Algorithm)
        text += fmt::format("{}algorithm\n{}", prefix, printer_.block(equation.statements, "  "));
    }
    return text;
  }

  std::string equations(const std::vector<Equation>& all, const std::string& indent) {
    std::string text;
    for (const Equation& e : all) {
      if (e.kind == Equation::Kind::Equal) {
        const std::string left = printer_.expression(*e.left);
        text += fmt::format("{}{} = {};\n", indent, e.left->op == ir::Op::If ? "(" + left + ")" : left,
                            printer_.expression(*e.right));
      } else if (e.kind == Equation::Kind::Action) {
        text += printer_.block(e.statements, indent);
      } else if (e.kind == Equation::Kind::For) {
        text += fmt::format("{0}for {1} in {2} loop\n{3}{0}end for;\n", indent, ir::Printer::iterator(e.iterator),
                            printer_.expression(*e.left), equations(e.branches.front().body, indent + "  "));
      } else if (e.kind != Equation::Kind::Algorithm) {
        text += branches(e, indent);
      }
    }
    return text;
  }

  std::string branches(const Equation& e, const std::string& indent) {
    const char* word = e.kind == Equation::Kind::If ? "if" : "when";
    std::string text;
    for (const Branch& branch : e.branches) {
      const std::string head =
          branch.condition == nullptr ? "" : fmt::format("{} {} then", word, printer_.expression(*branch.condition));
      text +=
          fmt::format("{}{}{}\n{}", indent, text.empty() ? "" : "else", head, equations(branch.body, indent + "  "));
    }
    return text + fmt::format("{}end {};\n", indent, word);
  }

  std::string experiment() const {
    std::string text;
    const auto add = [&](const char* name, std::optional<double> value) {
      if (value) addListed(text, fmt::format("{} = {}", name, *value));
    };
    add("StartTime", model_.experiment.startTime);
    add("StopTime", model_.experiment.stopTime);
    add("Interval", model_.experiment.interval);
    add("Tolerance", model_.experiment.tolerance);
    return text.empty() ? text : fmt::format("  annotation(experiment({}));\n", text);
  }

  const Model& model_;
  ir::Printer printer_;
};

}  // namespace

std::string toModelica(const Model& model) { return Exporter(model).text(); }

}  // namespace orrery::flat
