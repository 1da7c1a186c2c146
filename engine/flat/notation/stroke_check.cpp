// Whether causal strokes that a student has placed obey the rules.
#include <fmt/core.h>

#include "base/text.h"
#include "flat/notation/derivation.h"

namespace orrery::flat {
namespace {

/// What the strokes placed so far break at one element; empty if nothing.
std::string strokeFault(const BondGraph& graph, int element) {
  using enum BondGraph::Kind;
  const BondGraph::Element& own = graph.elements[element];
  const bool ofEffort = own.kind != J1;
  std::size_t placed = 0;
  std::size_t setting = 0;  // The bonds that give it an effort, or a 1-junction its flow.
  std::string setters;
  for (const int bond : own.bonds) {
    if (graph.bonds[bond].stroke < 0) continue;
    ++placed;
    if (graph.receivesEffort(element, bond) != ofEffort) continue;
    ++setting;
    addListed(setters, std::to_string(bond + 1), " and ");
  }
  const char* common = ofEffort ? "effort" : "flow";
  if (own.kind >= J0 && setting > 1)
    return fmt::format("Bonds {} each set the {} of the junction '{}'. Only one may.", setters, common, own.name);
  if (placed < own.bonds.size()) return "";
  if (own.kind >= J0 && setting == 0)
    return fmt::format("No bond sets the {} of the junction '{}'. Exactly one must.", common, own.name);
  if (own.kind == Se && setting == 1)
    return fmt::format("The source '{}' gives the effort, so its stroke belongs at the far end.", own.name);
  if (own.kind == Sf && setting == 0)
    return fmt::format("The source '{}' gives the flow, so its stroke belongs beside it.", own.name);
  if (own.kind == TF && setting != 1)
    return fmt::format("The transformer '{}' passes an effort on, so just one stroke belongs beside it.", own.name);
  if (own.kind == GY && setting == 1)
    return fmt::format("The gyrator '{}' turns effort into flow, so both strokes or neither belong beside it.",
                       own.name);
  return "";
}

}  // namespace

Verdict judgeStrokes(const BondGraph& assigned, const std::vector<int>& strokes) {
  BondGraph graph = assigned;
  if (strokes.size() != graph.bonds.size()) failUsage("give one stroke for each bond");
  std::string open;
  std::string differing;
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    BondGraph::Bond& bond = graph.bonds[i];
    if (strokes[i] != bond.stroke) addListed(differing, std::to_string(i + 1));
    bond.stroke = strokes[i] == bond.from || strokes[i] == bond.to ? strokes[i] : -1;
    if (bond.stroke < 0) addListed(open, std::to_string(i + 1));
  }
  for (int element = 0; element < std::ssize(graph.elements); ++element) {
    if (std::string fault = strokeFault(graph, element); !fault.empty()) return {false, std::move(fault), element};
  }
  if (!open.empty()) return {false, fmt::format("No conflict so far. Bonds without a stroke: {}.", open)};
  // The sequential procedure leaves the fewest stores dependent. Which of them are is a free choice.
  int surplus = 0;
  int avoidable = -1;
  for (int element = 0; element < std::ssize(graph.elements); ++element) {
    const int change =
        (graph.inDerivativeCausality(element) ? 1 : 0) - (assigned.inDerivativeCausality(element) ? 1 : 0);
    surplus += change;
    if (change > 0) avoidable = element;
  }
  if (surplus > 0) {
    return {false,
            fmt::format("There is no conflict, but '{}' is in derivative causality and could be in integral causality.",
                        graph.elements[avoidable].name),
            avoidable};
  }
  if (differing.empty()) return {true, "Right."};
  return {true, fmt::format("Right. The steps below follow another valid choice, at bonds {}.", differing)};
}

}  // namespace orrery::flat
