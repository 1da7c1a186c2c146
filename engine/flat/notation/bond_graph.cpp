#include "flat/notation/bond_graph.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/disjoint_sets.h"

namespace orrery::flat {
namespace {

using ElementKind = BondGraph::Kind;

bool isJunction(ElementKind kind) { return kind >= ElementKind::J0; }
bool isTwoPort(ElementKind kind) { return kind == ElementKind::TF || kind == ElementKind::GY; }

[[noreturn]] void wrongWay(const BondGraph& graph, const BondGraph::Bond& bond, const std::string& message) {
  Diagnostic diagnostic{"bond-direction", bond.range, message};
  const std::string turned = fmt::format("{} -> {}", graph.elements[bond.to].name, graph.elements[bond.from].name);
  diagnostic.message += fmt::format("; turn the bond: {}", turned);
  // One of several bonds in a statement cannot be turned in place.
  const std::string_view rest = std::string_view(bond.range.file->text()).substr(bond.range.end);
  if (bond.range.text().find(',') == std::string_view::npos && rest.starts_with(';'))
    diagnostic.fixes.push_back({bond.range, turned});
  throw Error(std::move(diagnostic));
}

class Assignment {
 public:
  explicit Assignment(BondGraph& graph) : graph_(graph), causes_(graph.bonds.size()) {}

  void run() {
    forEach({ElementKind::Se, ElementKind::Sf},
            [&](int element, const BondGraph::Element& own) { imposeSource(element, own); });
    forEach({ElementKind::C, ElementKind::I}, [&](int element, const BondGraph::Element& own) {
      const bool inertia = own.kind == ElementKind::I;
      choose(own.bonds.front(), element, inertia,
             fmt::format("'{}' takes integral causality: it integrates its {} and gives the {}.", own.name,
                         inertia ? "effort" : "flow", inertia ? "flow" : "effort"));
    });
    forEach({ElementKind::R}, [&](int element, const BondGraph::Element& own) {
      const bool givesFlow = own.given == BondGraph::Given::Flow;
      chooseFreely(
          own.bonds.front(), element, givesFlow,
          fmt::format("Nothing decides for '{}', so it is chosen to give the {}. This opens an algebraic loop.",
                      own.name, givesFlow ? "flow" : "effort"));
    });
    for (int bond = 0; bond < std::ssize(graph_.bonds); ++bond) {
      chooseFreely(bond, graph_.bonds[bond].to, true,
                   "Nothing decides for this bond, so its stroke is chosen. This opens an algebraic loop.");
    }
  }

 private:
  template <class Action>
  void forEach(std::initializer_list<ElementKind> kinds, Action action) {
    for (int element = 0; element < std::ssize(graph_.elements); ++element) {
      if (std::ranges::count(kinds, graph_.elements[element].kind) > 0) action(element, graph_.elements[element]);
    }
  }

  void imposeSource(int element, const BondGraph::Element& own) {
    const int bond = own.bonds.front();
    const bool ofFlow = own.kind == ElementKind::Sf;
    if (graph_.bonds[bond].stroke < 0) {
      set(bond, element, ofFlow, element,
          fmt::format("The source '{}' gives the {}.", own.name, ofFlow ? "flow" : "effort"));
      propagate();
    } else if (graph_.receivesEffort(element, bond) != ofFlow) {
      conflict(element, causes_[bond], graph_.bonds[bond].opposite(element), ofFlow);
    }
  }

  /// Takes the other causality if the preferred one leads to a conflict, as it can in a loop of junctions.
  void choose(int bond, int element, bool receivesEffort, std::string reason) {
    if (graph_.bonds[bond].stroke >= 0) return;
    const std::size_t before = graph_.strokes.size();
    try {
      set(bond, element, receivesEffort, element, std::move(reason));
      propagate();
    } catch (const Error&) {
      for (; graph_.strokes.size() > before; graph_.strokes.pop_back())
        graph_.bonds[graph_.strokes.back().bond].stroke = -1;
      spread_ = before;
      set(bond, element, !receivesEffort, element,
          fmt::format("The other causality for '{}' would end in a conflict.", graph_.elements[element].name));
      propagate();
    }
  }

  void chooseFreely(int bond, int element, bool receivesEffort, std::string reason) {
    if (graph_.bonds[bond].stroke < 0) graph_.freeChoices.push_back(bond);
    choose(bond, element, receivesEffort, std::move(reason));
  }

  void set(int bond, int element, bool receivesEffort, int cause, std::string reason) {
    BondGraph::Bond& own = graph_.bonds[bond];
    own.stroke = receivesEffort ? element : own.opposite(element);
    causes_[bond] = cause;
    if (const int other = own.opposite(element); graph_.inDerivativeCausality(other)) {
      reason += fmt::format(" That leaves '{}' in derivative causality.", graph_.elements[other].name);
    }
    graph_.strokes.push_back({bond, std::move(reason)});
  }

  void propagate() {
    for (; spread_ < graph_.strokes.size(); ++spread_) {
      const int bond = graph_.strokes[spread_].bond;
      for (const int element : {graph_.bonds[bond].from, graph_.bonds[bond].to}) {
        if (isTwoPort(graph_.elements[element].kind)) throughTwoPort(element, bond);
        if (isJunction(graph_.elements[element].kind)) throughJunction(element, bond);
      }
    }
  }

  void throughTwoPort(int element, int known) {
    const BondGraph::Element& own = graph_.elements[element];
    const int other = own.bonds[0] == known ? own.bonds[1] : own.bonds[0];
    const bool gotEffort = graph_.receivesEffort(element, known);
    const bool receives = gotEffort == (own.kind == ElementKind::GY);
    if (graph_.bonds[other].stroke < 0) {
      set(other, element, receives, causes_[known],
          fmt::format("The {} '{}' turns the {} of bond {} into the {} of bond {}.",
                      own.kind == ElementKind::GY ? "gyrator" : "transformer", own.name, gotEffort ? "effort" : "flow",
                      known + 1, receives ? "flow" : "effort", other + 1));
    } else if (graph_.receivesEffort(element, other) != receives) {
      conflict(causes_[known], causes_[other], element, !gotEffort);
    }
  }

  /// Exactly one bond gives a junction its common effort or flow.
  void throughJunction(int element, int known) {
    const BondGraph::Element& own = graph_.elements[element];
    const bool zero = own.kind == ElementKind::J0;
    const char* common = zero ? "effort" : "flow";
    std::vector<int> deciding;
    std::vector<int> open;
    for (const int bond : own.bonds) {
      if (graph_.bonds[bond].stroke < 0) open.push_back(bond);
      if (graph_.bonds[bond].stroke >= 0 && graph_.receivesEffort(element, bond) == zero) deciding.push_back(bond);
    }
    if (deciding.size() > 1) conflict(causes_[deciding[0]], causes_[deciding[1]], element, !zero);
    if (deciding.empty() && open.empty())
      conflict(causes_[own.bonds.front()], causes_[own.bonds.back()], element, zero);
    if (deciding.empty() && open.size() == 1) {
      set(open[0], element, zero, causes_[known],
          fmt::format("No other bond gives the {}-junction '{}' its {}, so bond {} must.", zero ? 0 : 1, own.name,
                      common, open[0] + 1));
    }
    for (std::size_t i = 0; i < open.size() && !deciding.empty(); ++i) {
      set(open[i], element, !zero, causes_[deciding[0]],
          fmt::format("Bond {} gives the {}-junction '{}' its {}, which it passes on to bond {}.", deciding[0] + 1,
                      zero ? 0 : 1, own.name, common, open[i] + 1));
    }
  }

  [[noreturn]] void conflict(int first, int second, int at, bool ofFlow) const {
    const auto& elements = graph_.elements;
    fail("causal-conflict", elements[at].range,
         fmt::format("causal conflict: '{}' and '{}' both dictate the {} at '{}'", elements[second].name,
                     elements[first].name, ofFlow ? "flow" : "effort", elements[at].name),
         {{elements[second].range, "one of them"},
          {elements[first].range, "the other; a resistor between them would settle it"}});
  }

  BondGraph& graph_;
  std::vector<int> causes_;  ///< For each bond, the element whose choice led to its stroke.
  std::size_t spread_ = 0;   ///< How many strokes have been propagated.
};

}  // namespace

void checkBonds(BondGraph& graph) {
  for (int index = 0; index < std::ssize(graph.elements); ++index) {
    BondGraph::Element& element = graph.elements[index];
    const std::size_t count = element.bonds.size();
    const std::size_t needed = element.kind >= ElementKind::TF ? 2 : 1;
    if (isJunction(element.kind) ? count == 0 : count != needed) {
      fail("bond-count", element.range, "'{}' has {} bond(s), and needs {}{}", element.name, count,
           isJunction(element.kind) ? "some" : std::to_string(needed),
           count > needed ? "; join more through a junction" : "");
    }
    const auto pointsIn = [&](int bond) { return graph.bonds[bond].to == index; };
    if (element.kind >= ElementKind::R && element.kind <= ElementKind::I && !pointsIn(element.bonds[0])) {
      wrongWay(graph, graph.bonds[element.bonds[0]], fmt::format("power must point into '{}'", element.name));
    }
    if (!isTwoPort(element.kind)) continue;
    if (pointsIn(element.bonds[0]) == pointsIn(element.bonds[1])) {
      wrongWay(graph, graph.bonds[element.bonds[pointsIn(element.bonds[0]) ? 1 : 0]],
               fmt::format("'{}' needs one bond in and one out", element.name));
    }
    if (!pointsIn(element.bonds[0])) std::swap(element.bonds[0], element.bonds[1]);
  }
}

void assignCausality(BondGraph& graph) { Assignment(graph).run(); }

void spreadDomains(BondGraph& graph) {
  DisjointSets regions(graph.bonds.size());
  for (const BondGraph::Element& element : graph.elements) {
    for (std::size_t i = 1; i < element.bonds.size() && isJunction(element.kind); ++i)
      regions.join(element.bonds[0], element.bonds[i]);
  }
  std::vector<const BondGraph::Element*> declaring(graph.bonds.size());
  for (const BondGraph::Element& element : graph.elements) {
    if (element.domain == 0) continue;
    const BondGraph::Element*& earlier = declaring[regions.find(element.bonds.front())];
    if (earlier != nullptr && earlier->domain != element.domain) {
      fail("domain-conflict", element.range, "'{}' is {} and '{}' is {}, with no transformer or gyrator between them",
           earlier->name, kBondDomains[earlier->domain].name, element.name, kBondDomains[element.domain].name);
    }
    earlier = &element;
  }
  for (int bond = 0; bond < std::ssize(graph.bonds); ++bond) {
    if (const BondGraph::Element* source = declaring[regions.find(bond)]) graph.bonds[bond].domain = source->domain;
  }
}

}  // namespace orrery::flat
