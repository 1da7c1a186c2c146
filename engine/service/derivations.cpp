#include "service/derivations.h"

#include <fmt/core.h>

#include "service/json_list.h"

namespace orrery::service {
namespace {

Json formulaJson(const symbolic::Formula& formula) { return {{"text", formula.text}, {"latex", formula.latex}}; }

Json domainJson(const flat::BondDomain& domain) {
  const auto quantity = [](const flat::BondQuantity& q) { return Json{{"name", q.name}, {"unit", q.unit}}; };
  return {{"name", domain.name},
          {"effort", quantity(domain.effort)},
          {"flow", quantity(domain.flow)},
          {"momentum", quantity(domain.momentum)},
          {"displacement", quantity(domain.displacement)}};
}

Json bondGraphJson(const flat::Derivation& derivation, const flat::BondGraph& graph) {
  Json elements = Json::array();
  for (int i = 0; i < std::ssize(graph.elements); ++i) {
    const flat::CausalLaw& law = derivation.laws[i];
    elements.push_back({{"name", graph.elements[i].name},
                        {"kind", flat::BondGraph::kKindNames[static_cast<std::size_t>(graph.elements[i].kind)]},
                        {"derivativeCausality", graph.inDerivativeCausality(i)},
                        {"input", formulaJson(law.input)},
                        {"output", formulaJson(law.output)},
                        {"law", formulaJson(law.law)}});
  }
  const std::string prefix = derivation.component.empty() ? "bonds." : derivation.component + ".bonds.";
  int number = 0;
  const Json bonds = each(graph.bonds, [&](const flat::BondGraph::Bond& bond) {
    ++number;
    return Json{{"from", bond.from},
                {"to", bond.to},
                {"stroke", bond.stroke},
                {"domain", bond.domain},
                {"effort", fmt::format("{}e{}", prefix, number)},
                {"flow", fmt::format("{}f{}", prefix, number)}};
  });
  const Json strokes = each(graph.strokes, [](const auto& stroke) {
    return Json{{"bond", stroke.bond}, {"reason", stroke.reason}};
  });
  return {{"elements", elements},
          {"bonds", bonds},
          {"strokes", strokes},
          {"states", derivation.states},
          {"domains", each(flat::kBondDomains, domainJson)}};
}

std::string headingOf(const flat::Derivation& derivation) {
  return fmt::format("{} {}{}", derivation.graph ? "Bond graph" : "Lagrangian", derivation.className,
                     derivation.component.empty() ? "" : fmt::format(" ({})", derivation.component));
}

std::vector<std::string> causalityOf(const flat::Derivation& derivation) {
  std::vector<std::string> lines;
  if (!derivation.graph) return lines;
  for (const auto& stroke : derivation.graph->strokes)
    lines.push_back(fmt::format("Bond {}: {}", stroke.bond + 1, stroke.reason));
  return lines;
}

std::string latexProse(const std::string& text) {
  std::string safe;
  for (const char c : text) {
    const bool special = std::string_view("\\{}$&#^_~%").find(c) != std::string_view::npos;
    safe += special ? fmt::format("\\symbol{{{}}}", static_cast<int>(c)) : std::string(1, c);
  }
  return safe;
}

}  // namespace

std::vector<flat::Derivation> derivationsOf(syntax::Sources& sources, const Compilation& compilation,
                                            flat::Attempt* attempt) {
  externals::Context context{compilation.context.readFile};
  context.cCode = compilation.context.cCode;
  Diagnostics reportedBefore;
  return flat::derive(sources, compilation.flat.name, compilation.request.parameters, context, reportedBefore, attempt);
}

Json judgeAttempt(syntax::Sources& sources, const Compilation& compilation, const Json& attempt) {
  constexpr std::size_t kLongestAnswer = 2000;
  flat::Attempt tried{attempt.value("component", "")};
  if (attempt.contains("strokes")) {
    for (const flat::Derivation& derivation : derivationsOf(sources, compilation)) {
      if (derivation.component == tried.component && derivation.graph)
        tried.verdict = flat::judgeStrokes(*derivation.graph, attempt["strokes"].get<std::vector<int>>());
    }
  } else if (std::string text = textIn(attempt, "answer"); text.size() > kLongestAnswer) {
    tried.verdict = {false, fmt::format("An answer may have {} characters at most.", kLongestAnswer)};
  } else {
    tried.question = attempt.at("question").get<std::size_t>();
    try {
      tried.answer = sources.parseExpression("the answer", std::move(text));
    } catch (const Error& error) {
      tried.verdict = {false, fmt::format("This cannot be read: {}. Write the right side as in Modelica, such as "
                                          "2*m*der(x)^2.",
                                          error.diagnostic.message)};
    }
    if (!tried.verdict) derivationsOf(sources, compilation, &tried);
  }
  if (!tried.verdict) failUsage("the derivation has no such question");
  Json json;
  json["right"] = tried.verdict->right;
  json["message"] = tried.verdict->message;
  if (tried.verdict->element >= 0) json["element"] = tried.verdict->element;
  return json;
}

Json toJson(const std::vector<flat::Derivation>& derivations) {
  return each(derivations, [](const flat::Derivation& derivation) {
    const Json steps = each(derivation.steps, [](const flat::DerivationStep& step) {
      Json json{
          {"title", step.title}, {"explanation", step.explanation}, {"formulas", each(step.formulas, formulaJson)}};
      for (const flat::Question& question : step.questions) {
        Json& asked = json["formulas"][question.row]["question"];
        asked["id"] = question.id;
        asked["left"] = formulaJson(question.left);
      }
      return json;
    });
    Json json = {{"kind", derivation.graph ? "bondgraph" : "lagrangian"},
                 {"component", derivation.component},
                 {"className", derivation.className},
                 {"steps", steps}};
    if (derivation.graph) json["graph"] = bondGraphJson(derivation, *derivation.graph);
    return json;
  });
}

std::string toText(const std::vector<flat::Derivation>& derivations) {
  std::string text;
  for (const flat::Derivation& derivation : derivations) {
    text += headingOf(derivation) + (derivation.graph ? "\n\nCausality\n" : "\n");
    for (const std::string& line : causalityOf(derivation)) text += "  " + line + "\n";
    for (const flat::DerivationStep& step : derivation.steps) {
      text += fmt::format("\n{}\n  {}\n", step.title, step.explanation);
      for (const symbolic::Formula& formula : step.formulas) text += "    " + formula.text + "\n";
    }
    text += "\n";
  }
  return text;
}

std::string toLatex(const std::vector<flat::Derivation>& derivations) {
  std::string text;
  for (const flat::Derivation& derivation : derivations) {
    text += fmt::format("\\section*{{{}}}\n{}", latexProse(headingOf(derivation)),
                        derivation.graph ? "\\subsection*{Causality}\n" : "");
    for (const std::string& line : causalityOf(derivation)) text += latexProse(line) + "\n\n";
    for (const flat::DerivationStep& step : derivation.steps) {
      text += fmt::format("\\subsection*{{{}}}\n{}\n", step.title, latexProse(step.explanation));
      for (const symbolic::Formula& formula : step.formulas) text += fmt::format("\\[ {} \\]\n", formula.latex);
    }
  }
  return text;
}

}  // namespace orrery::service
