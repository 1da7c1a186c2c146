#include "structure/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"
#include "flat/floating.h"
#include "structure/singularity.h"

namespace orrery::structure {
namespace {

/// What can go wrong in one physical domain. Each text has a place for the components concerned.
struct Domain {
  std::string_view flowUnit;
  std::string_view potentialUnit;
  std::string_view noReference;   ///< Nothing fixes the potentials.
  std::string_view flowsGiven;    ///< Flows are prescribed on every side.
  std::string_view sourcesClash;  ///< A potential is prescribed twice.
};

constexpr std::string_view kNoMass =
    "nothing with mass or inertia is attached to {}, so the forces there cannot decide the motion; add a body";
constexpr std::string_view kLooseEnd =
    "nothing is connected to {}, so the forces there cannot decide the motion; connect it to the world, a fixed point "
    "or a body";
constexpr std::string_view kTwoMotions =
    "the motion of {} is prescribed more than once, so the forces are not determined; remove a source or a fixing, or "
    "put a spring in between";
constexpr std::string_view kFloating = "nothing fixes the position of {}; add a mass, or connect it to a fixed point";

constexpr std::array<Domain, 6> kDomains = {{
    {"A", "V", "the circuit of {} has no ground, so its potentials are not determined; connect a Ground to one node",
     "the current through {} is prescribed more than once, as by current sources in series or by one in an open "
     "circuit; give it another path, such as a resistor",
     "the voltage across {} is prescribed more than once, as by voltage sources in parallel or by one that is "
     "short-circuited; put a resistor in between"},
    {"N", "m", kFloating, kNoMass, kTwoMotions},
    {"N.m", "rad", kFloating, kNoMass, kTwoMotions},
    {"W", "K", "nothing fixes the temperature of {}; add a heat capacity or a fixed temperature",
     "the heat that flows through {} has nowhere to go; add a heat capacity or a fixed temperature",
     "the temperature of {} is prescribed more than once; put a conductor in between"},
    {"kg/s", "Pa", "nothing fixes the pressure in {}; add a volume or a pressure boundary",
     "the flow through {} is prescribed on every side; add a volume or a pressure boundary",
     "the pressure at {} is prescribed more than once; put a resistance in between"},
    {"Wb", "A", "the magnetic circuit of {} has no ground; connect one to a node",
     "the flux through {} is prescribed more than once; give it another path",
     "the magnetic potential across {} is prescribed more than once; put a reluctance in between"},
}};

constexpr std::string_view kRedundantLoop =
    "the closed loop through {} has more constraints than it needs, so its forces are not determined; in a planar "
    "loop, replace one revolute joint by RevolutePlanarLoopConstraint";

constexpr std::size_t kNamedComponents = 6;
constexpr std::size_t kNamedLooseComponents = 20;

/// The part of the model itself that holds a component.
flat::ComponentId topPart(const flat::Model& model, flat::ComponentId id) {
  while (id && model.components[id.index].parent.index > 0) id = model.components[id.index].parent;
  return id;
}

std::optional<Note> naming(const flat::Model& model, std::string_view text, std::vector<flat::ComponentId> components,
                           std::size_t most = kNamedComponents) {
  std::erase_if(components, [](flat::ComponentId id) { return id.index <= 0; });
  if (components.empty()) return std::nullopt;
  std::ranges::sort(components);
  components.erase(std::ranges::unique(components).begin(), components.end());
  std::vector<std::string> names;
  for (std::size_t k = 0; k < std::min(components.size(), most); ++k)
    names.push_back("'" + model.components[components[k].index].path + "'");
  if (components.size() > most) names.emplace_back("others");
  return Note{model.components[components.front().index].declaration, fmt::format(fmt::runtime(text), inWords(names))};
}

std::optional<Note> floatingCause(const flat::Model& model, bool electricalOnly) {
  const std::vector<flat::FloatingCircuit> circuits = flat::floatingCircuits(model);
  std::vector<flat::ComponentId> floating;
  std::vector<flat::ComponentId> ungrounded;
  for (const flat::FloatingCircuit& circuit : circuits) {
    if (electricalOnly && !circuit.electrical) continue;
    const bool isFirst = circuit.electrical && ungrounded.empty();
    for (const flat::FloatingCircuit::Port& port : circuit.ports) {
      floating.push_back(topPart(model, model.variable(port.flow).origin.component));
      if (isFirst) ungrounded.push_back(floating.back());
    }
  }
  if (floating.empty()) return std::nullopt;
  std::ranges::sort(floating);
  std::vector<flat::ComponentId> loose = flat::looseComponents(model);
  std::erase_if(loose, [&](flat::ComponentId id) { return !std::ranges::binary_search(floating, id); });
  if (loose.empty()) return naming(model, kDomains.front().noReference, ungrounded);
  return naming(model,
                "nothing is connected to {}; an unconnected part has no equation for its potentials, so join "
                "the ports with connect(...)",
                loose, kNamedLooseComponents);
}

class Diagnosis {
 public:
  Diagnosis(const Analysis& analysis, const Rows& rows, const Part& over, const Part& under)
      : analysis_(analysis), model_(*analysis.system.model), rows_(rows), over_(over), under_(under) {}

  std::optional<Note> run() const {
    if (over_.rows.empty()) return unconnectedInput();
    if (under_.columns.empty()) return std::nullopt;
    if (std::optional<Note> floating = floatingCause(model_, false)) return floating;
    for (const Domain& domain : kDomains) {
      const auto isFlow = [&](const flat::Variable& v) { return v.flow && v.unit == domain.flowUnit; };
      const auto isPotential = [&](const flat::Variable& v) { return !v.flow && v.unit == domain.potentialUnit; };
      if (std::ranges::none_of(model_.variables, isFlow)) continue;
      if (!analysis_.variant.positions.empty()) {
        if (hasOrAliases(under_, isFlow)) return say(domain.sourcesClash, under_);
        if (hasOrAliases(under_, isPotential)) return say(domain.flowsGiven, under_);
        continue;
      }
      // Without a reference, one of the sums of flows follows from the others.
      if (over_.columns.empty() && any(under_, isPotential) && !any(under_, isFlow)) {
        return say(domain.noReference, under_);
      }
      if (any(over_, isFlow) && any(under_, isPotential)) {
        const std::optional<Note> loose = domain.flowsGiven == kNoMass && movesMass() ? looseEnd() : std::nullopt;
        return loose ? loose : say(domain.flowsGiven, over_);
      }
      if (any(over_, isPotential) && any(under_, isFlow) && !any(over_, isFlow)) {
        const bool spatial =
            any(under_, [&](const flat::Variable& v) { return isFlow(v) && v.type.dims == ir::Dims{3}; });
        return say(spatial && domain.flowUnit == "N" ? kRedundantLoop : domain.sourcesClash, over_);
      }
    }
    const auto isVoltage = [](const flat::Variable& v) { return v.unit == kDomains.front().potentialUnit; };
    if (over_.columns.empty() && any(under_, isVoltage)) return say(kDomains.front().noReference, under_);
    return std::nullopt;
  }

 private:
  const flat::Variable* declared(VariableId index) const {
    const int source = analysis_.variable(index).source;
    return source >= 0 ? &model_.variables[source] : nullptr;
  }

  template <class Test>
  bool any(const Part& part, Test test) const {
    return std::ranges::any_of(variablesOf(part),
                               [&](VariableId index) { return declared(index) && test(*declared(index)); });
  }

  /// A switch leaves little of its equations but aliases, so what is left open must tell the fault by itself.
  template <class Test>
  bool hasOrAliases(const Part& part, Test test) const {
    for (const VariableId index : analysis_.written) {
      NodeId value = analysis_.traits[index].alias ? analysis_.traits[index].alias : analysis_.node(index);
      if (analysis_.graph.op(value) == Op::Negate) value = analysis_.graph.operand(value, 0);
      if (declared(index) && test(*declared(index)) &&
          std::ranges::count(part.columns, analysis_.variableOf(value).index) > 0)
        return true;
    }
    return false;
  }

  /// Whether a part with a mass or an inertia is among those left undetermined.
  bool movesMass() const {
    std::vector<bool> massive(model_.components.size());
    for (const flat::Variable& v : model_.variables) {
      if (v.unit == "kg" || v.unit == "kg.m2") massive[topPart(model_, v.origin.component).index] = true;
    }
    return any(under_, [&](const flat::Variable& v) { return massive[topPart(model_, v.origin.component).index]; });
  }

  /// A port whose flow is zero for want of a connection, and is prescribed besides.
  std::optional<Note> looseEnd() const {
    for (const int row : over_.rows) {
      const flat::Origin& origin = rows_.originOf(row);
      const std::span<const int> columns = rows_.incidence()[row];
      const flat::Variable* flow = columns.size() == 1 ? declared(VariableId(columns[0])) : nullptr;
      if (origin.kind != flat::Origin::Kind::Connection || flow == nullptr || !flow->flow) continue;
      const flat::Component& port = model_.components[flow->origin.component.index];
      if (port.parent != topPart(model_, port.parent)) continue;
      return Note{placeOf(analysis_, origin), fmt::format(kLooseEnd, "'" + port.path + "'")};
    }
    return std::nullopt;
  }

  /// An input that no connection or binding mentions.
  std::optional<Note> unconnectedInput() const {
    const Incidence users = rows_.incidence().transposed();
    std::vector<VariableId> inputs;
    for (const VariableId input : variablesOf(under_)) {
      if (declared(input) == nullptr || declared(input)->causality != flat::Causality::Input) continue;
      const flat::ComponentId owner = declared(input)->origin.component;
      const auto supplies = [&](int row) {
        const flat::Origin& origin = rows_.originOf(row);
        return origin.kind == flat::Origin::Kind::Binding || !isWithin(origin.component, outermost(owner));
      };
      if (std::ranges::none_of(users[input.index], supplies)) inputs.push_back(input);
    }
    if (inputs.empty()) return std::nullopt;
    // Inputs deeper inside only pass on the ones that the user sees.
    const auto depth = [&](VariableId index) { return std::ranges::count(declared(index)->name, '.'); };
    const auto least = depth(*std::ranges::min_element(inputs, {}, depth));
    std::erase_if(inputs, [&](VariableId index) { return depth(index) > least; });
    return Note{
        placeOf(analysis_, analysis_.system.origin(inputs.front())),
        fmt::format(fmt::runtime(inputs.size() == 1 ? "the input {} is not connected; connect a signal to it"
                                                    : "the inputs {} are not connected; connect signals to them"),
                    listNames(analysis_, inputs))};
  }

  bool isWithin(flat::ComponentId id, flat::ComponentId outer) const {
    while (id && id != outer) id = model_.components[id.index].parent;
    return id == outer;
  }

  /// The component that holds this one and that the user declared in the innermost class of their own.
  flat::ComponentId outermost(flat::ComponentId id) const {
    while (id && model_.components[id.index].parent) {
      const SourceRange range = model_.components[id.index].declaration;
      const bool isTop = !model_.components[model_.components[id.index].parent.index].parent;
      if (isTop || isUserText(range)) break;
      id = model_.components[id.index].parent;
    }
    return id;
  }

  std::optional<Note> say(std::string_view text, const Part& part) const {
    std::vector<flat::ComponentId> components;
    components.reserve(part.columns.size());
    for (const VariableId index : variablesOf(part))
      components.push_back(topPart(model_, analysis_.system.origin(index).component));
    return naming(model_, text, std::move(components));
  }

  const Analysis& analysis_;
  const flat::Model& model_;
  const Rows& rows_;
  const Part& over_;
  const Part& under_;
};

}  // namespace

std::optional<Note> physicalCause(const Analysis& analysis, const Rows& rows, const Part& over, const Part& under) {
  return Diagnosis(analysis, rows, over, under).run();
}

void requireGround(const flat::Model& model) {
  if (!flat::hasVoltages(model)) return;
  if (const std::optional<Note> cause = floatingCause(model, true)) fail("singular", cause->range, cause->message);
}

}  // namespace orrery::structure
