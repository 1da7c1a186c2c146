#include "structure/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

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

class Diagnosis {
 public:
  Diagnosis(const Analysis& analysis, const Rows& rows, const Part& over, const Part& under)
      : analysis_(analysis), model_(*analysis.system.model), rows_(rows), over_(over), under_(under) {}

  std::optional<Note> run() const {
    if (over_.rows.empty()) return unconnectedInput();
    if (under_.columns.empty()) return std::nullopt;
    for (const Domain& domain : kDomains) {
      const auto isFlow = [&](const flat::Variable& v) { return v.flow && v.unit == domain.flowUnit; };
      const auto isPotential = [&](const flat::Variable& v) { return !v.flow && v.unit == domain.potentialUnit; };
      // Without a reference, one of the sums of flows follows from the others.
      if (over_.columns.empty() && any(under_, isPotential) && !any(under_, isFlow)) {
        return say(domain.noReference, under_.columns);
      }
      if (any(over_, isFlow) && any(under_, isPotential)) return say(domain.flowsGiven, over_.columns);
      if (any(over_, isPotential) && any(under_, isFlow) && !any(over_, isFlow)) {
        const bool spatial =
            any(under_, [&](const flat::Variable& v) { return isFlow(v) && v.type.dims == ir::Dims{3}; });
        return say(spatial && domain.flowUnit == "N" ? kRedundantLoop : domain.sourcesClash, over_.columns);
      }
    }
    const auto isVoltage = [](const flat::Variable& v) { return v.unit == kDomains.front().potentialUnit; };
    if (over_.columns.empty() && any(under_, isVoltage)) return say(kDomains.front().noReference, under_.columns);
    return std::nullopt;
  }

 private:
  const flat::Variable* declared(int index) const {
    const int source = analysis_.variable(index).source;
    return source >= 0 ? &model_.variables[source] : nullptr;
  }

  template <class Test>
  bool any(const Part& part, Test test) const {
    return std::ranges::any_of(part.columns, [&](int index) { return declared(index) && test(*declared(index)); });
  }

  /// An input that no connection or binding mentions.
  std::optional<Note> unconnectedInput() const {
    const Incidence users = rows_.incidence().transposed();
    std::vector<int> inputs;
    for (const int index : under_.columns) {
      if (declared(index) == nullptr || declared(index)->causality != flat::Causality::Input) continue;
      const flat::ComponentId owner = declared(index)->origin.component;
      const auto supplies = [&](int row) {
        const flat::Origin& origin = rows_.originOf(row);
        return origin.kind == flat::Origin::Kind::Binding || !isWithin(origin.component, outermost(owner));
      };
      if (std::ranges::none_of(users[index], supplies)) inputs.push_back(index);
    }
    if (inputs.empty()) return std::nullopt;
    // Inputs deeper inside only pass on the ones that the user sees.
    const auto depth = [&](int index) { return std::ranges::count(declared(index)->name, '.'); };
    const auto least = depth(*std::ranges::min_element(inputs, {}, depth));
    std::erase_if(inputs, [&](int index) { return depth(index) > least; });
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
      if (isTop || (range && !range.file->inLibrary())) break;
      id = model_.components[id.index].parent;
    }
    return id;
  }

  std::optional<Note> say(std::string_view text, const std::vector<int>& variables) const {
    std::vector<flat::ComponentId> components;
    for (const int index : variables) {
      flat::ComponentId id = analysis_.system.origin(index).component;
      while (id && model_.components[id.index].parent.index > 0) id = model_.components[id.index].parent;
      if (id.index > 0 && std::ranges::count(components, id) == 0) components.push_back(id);
    }
    if (components.empty()) return std::nullopt;
    std::ranges::sort(components);
    std::string names;
    for (std::size_t k = 0; k < std::min(components.size(), kNamedComponents); ++k) {
      if (k > 0) names += k + 1 == components.size() ? " and " : ", ";
      names += "'" + model_.components[components[k].index].path + "'";
    }
    if (components.size() > kNamedComponents) names += " and others";
    return Note{model_.components[components.front().index].declaration, fmt::format(fmt::runtime(text), names)};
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

}  // namespace orrery::structure
