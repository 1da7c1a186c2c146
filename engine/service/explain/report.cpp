// An explanation as text, as LaTeX and as JSON.
#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "service/explain/explanation.h"
#include "service/json_list.h"

namespace orrery::service {
namespace {

constexpr std::array kEquationKinds = {"equation",   "binding",   "connection", "initial",
                                       "derivative", "generated", "choice"};
constexpr std::array kBlockKinds = {"explicit", "linear", "nonlinear", "discrete"};

const char* kindName(const ShownBlock& block) { return kBlockKinds.at(static_cast<std::size_t>(block.kind)); }

class ExplanationText {
 public:
  explicit ExplanationText(const Explanation& explanation) : shown_(explanation) {}

  std::string run() {
    counts();
    equations("Equations", shown_.equations);
    equations("Aliases removed", shown_.aliases);
    heading("Index reduction", shown_.differentiations.empty());
    for (const ShownDifferentiation& each : shown_.differentiations) differentiation(each);
    heading("States", shown_.counts.states == 0);
    if (!shown_.states.empty()) text_ += "  " + commaList(shown_.states) + "\n";
    for (const ShownStateSet& set : shown_.stateSets) {
      text_ += fmt::format("  {} of {}, chosen during the run\n", set.count, commaList(set.candidates));
    }
    heading("Clocks", shown_.clocks.empty());
    for (const ShownClock& clock : shown_.clocks) {
      text_ += fmt::format("  {} is {}, and drives {}\n", clock.name, clock.description, commaList(clock.variables));
    }
    heading("Solved sequence", shown_.sequence.empty());
    for (const ShownBlock& each : shown_.sequence) block(each);
    equations("Initial conditions that were assumed", shown_.assumed);
    return std::move(text_);
  }

 private:
  void heading(const char* title, bool isEmpty) {
    if (!isEmpty) text_ += fmt::format("\n{}\n", title);
  }

  void counts() {
    const Explanation::Counts& counts = shown_.counts;
    text_ += fmt::format(
        "{}\n  components: {}\n  unknowns: {}\n  equations: {}\n  aliases removed: {}\n  equations differentiated: {}\n"
        "  states: {}\n",
        shown_.model, counts.components, counts.unknowns, counts.equations, counts.aliases,
        shown_.differentiations.size(), counts.states);
    for (const ShownBlock::Kind kind : {ShownBlock::Kind::Linear, ShownBlock::Kind::Nonlinear}) {
      std::vector<std::string> sizes;
      for (const ShownBlock& each : shown_.sequence) {
        if (each.kind == kind) sizes.push_back(fmt::format("{} torn to {}", each.unknowns.size(), each.torn));
      }
      text_ += fmt::format("  {} systems: {}\n", kBlockKinds.at(static_cast<std::size_t>(kind)),
                           sizes.empty() ? "none" : commaList(sizes));
    }
  }

  void line(const ShownEquation& equation, const std::string& lead) {
    std::vector<std::string> remarks;
    if (equation.kind == ShownEquation::Kind::Connection) remarks.emplace_back("connect");
    if (equation.kind == ShownEquation::Kind::Derivative) remarks.emplace_back("differentiated");
    if (const SourceRange range = equation.range) {
      const std::string& path = range.file->path();
      remarks.push_back(fmt::format("{}:{}", path.substr(path.rfind('/') + 1), range.file->position(range.begin).line));
    }
    text_ += lead + equation.text + (remarks.empty() ? "" : "  // " + commaList(remarks)) + "\n";
  }

  void equations(const char* title, const std::vector<ShownEquation>& list) {
    heading(title, list.empty());
    for (const ShownEquation& equation : list) line(equation, "  ");
  }

  void differentiation(const ShownDifferentiation& shown) {
    const std::size_t times = shown.derivatives.size();
    line(shown.equation, "  ");
    text_ += fmt::format("    {} Differentiated {}:\n", shown.reason,
                         times > 2 ? fmt::format("{} times", times) : std::string(times == 1 ? "once" : "twice"));
    for (const ShownEquation& derivative : shown.derivatives) text_ += "    " + derivative.text + "\n";
  }

  void block(const ShownBlock& shown) {
    const std::string lead = shown.clock.empty() ? "  " : fmt::format("  at {}: ", shown.clock);
    if (shown.kind == ShownBlock::Kind::Explicit) return line(shown.steps.front(), lead);
    text_ += fmt::format("{}{} system in {}\n", lead, kindName(shown), commaList(shown.unknowns));
    if (shown.torn > 0) text_ += fmt::format("    given {}:\n", commaList(std::span(shown.unknowns).first(shown.torn)));
    for (const ShownEquation& step : shown.steps) line(step, "    ");
  }

  const Explanation& shown_;
  std::string text_;
};

Json equationToJson(const ShownEquation& equation) {
  Json json = {{"text", equation.text},
               {"latex", equation.latex},
               {"kind", kEquationKinds.at(static_cast<std::size_t>(equation.kind))},
               {"component", equation.component},
               {"count", equation.count}};
  if (equation.range) json["range"] = toJson(equation.range);
  return json;
}

Json blockToJson(const ShownBlock& block) {
  return {{"kind", kindName(block)},
          {"unknowns", block.unknowns},
          {"equations", each(block.equations, equationToJson)},
          {"torn", block.torn},
          {"steps", each(block.steps, equationToJson)},
          {"clock", block.clock}};
}

Json differentiationToJson(const ShownDifferentiation& shown) {
  return {{"equation", equationToJson(shown.equation)},
          {"derivatives", each(shown.derivatives, equationToJson)},
          {"constrained", shown.constrained},
          {"reason", shown.reason}};
}

Json clockToJson(const ShownClock& clock) {
  Json json = {{"name", clock.name}, {"description", clock.description}, {"variables", clock.variables}};
  if (clock.range) json["range"] = toJson(clock.range);
  return json;
}

}  // namespace

std::string toText(const Explanation& explanation) { return ExplanationText(explanation).run(); }

std::string toLatex(const Explanation& explanation) {
  std::string text = "\\section*{Solved sequence}\n";
  for (const ShownBlock& block : explanation.sequence) {
    std::string lines;
    for (const ShownEquation& equation : block.equations) addListed(lines, equation.latex, " \\\\\n");
    text += "\\begin{gather*}\n" + lines + "\n\\end{gather*}\n";
  }
  return text;
}

Json toJson(const ShownEquation& equation) { return equationToJson(equation); }

Json toJson(const Explanation& explanation) {
  const auto& [rows, writtenRows, writtenColumns] = explanation.incidence;
  const auto& [components, unknowns, equations, aliases, states] = explanation.counts;
  const auto stateSet = [](const ShownStateSet& set) {
    return Json{{"count", set.count}, {"candidates", set.candidates}};
  };
  return {{"model", explanation.model},
          {"counts",
           {{"components", components},
            {"unknowns", unknowns},
            {"equations", equations},
            {"aliases", aliases},
            {"states", states}}},
          {"equations", each(explanation.equations, equationToJson)},
          {"aliases", each(explanation.aliases, equationToJson)},
          {"differentiations", each(explanation.differentiations, differentiationToJson)},
          {"states", explanation.states},
          {"stateDeclarations", each(explanation.stateDeclarations, equationToJson)},
          {"stateSets", each(explanation.stateSets, stateSet)},
          {"sequence", each(explanation.sequence, blockToJson)},
          {"incidence", {{"rows", rows}, {"writtenRows", writtenRows}, {"writtenColumns", writtenColumns}}},
          {"clocks", each(explanation.clocks, clockToJson)},
          {"initialization", each(explanation.initialization, blockToJson)},
          {"assumed", each(explanation.assumed, equationToJson)}};
}

}  // namespace orrery::service
