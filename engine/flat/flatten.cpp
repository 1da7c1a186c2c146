#include "flat/flatten.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/spelling.h"
#include "flat/connect/connections.h"
#include "flat/dialects.h"
#include "flat/equations.h"
#include "flat/live/grips.h"
#include "flat/live/inlets.h"
#include "flat/machines/machines.h"
#include "flat/notation/notations.h"
#include "flat/overrides.h"
#include "flat/pre_values.h"
#include "flat/simulatable.h"
#include "flat/units/units.h"
#include "flat/variables.h"
#include "instance/class_rules.h"
#include "instance/compatibility.h"
#include "instance/unknown_names.h"
#include "syntax/document.h"
#include "syntax/scoped.h"

namespace orrery::flat {

using instance::Instance;

namespace {

/// Whether two siblings are sure to hold the same components.
bool areTwins(const Instance& a, const Instance& b) {
  const auto isPlain = [](const Instance& component) {
    return component.modifiers.empty() && component.dimensions.empty() && !component.outer &&
           !languageOf(component.declaredIn).deducesTypes;
  };
  return isPlain(a) && isPlain(b) && a.declaredIn == b.declaredIn && !a.parent->ancestry->expandable &&
         a.declaration->type.range.text() == b.declaration->type.range.text();
}

bool isInRecursion(const Instance& component) {
  HashMap<const syntax::Element*, bool> around;
  for (const Instance* part = &component; part != nullptr; part = part->parent) {
    if (around.contains(part->declaration)) return true;
    around.set(part->declaration, true);
  }
  return false;
}

/// A fault inside a library is shown at the user's own declaration that leads to it.
void blame(const Instance& component, Diagnostic& diagnostic) {
  if (!diagnostic.instance.empty() || diagnostic.failure == Failure::Usage) return;
  const Instance* owner = &component;
  if (component.ancestry == nullptr || component.ancestry->primitive) owner = component.parent;
  diagnostic.instance = owner->path();
  if (!diagnostic.range && isUserText(component.range())) diagnostic.range = component.range();
  while (owner != nullptr && !isUserText(owner->range())) owner = owner->parent;
  if (owner == nullptr || isUserText(diagnostic.range) || diagnostic.instance.empty()) return;
  if (diagnostic.range) diagnostic.notes.insert(diagnostic.notes.begin(), {diagnostic.range, "in the library, here"});
  diagnostic.range = owner->range();
  diagnostic.fixes.clear();
}

struct ClassAndBases {
  const Instance* type = nullptr;
  const instance::Pattern* pattern = nullptr;

  bool operator==(const ClassAndBases&) const = default;
  std::size_t hash() const { return hashOfPair(type, reinterpret_cast<std::uintptr_t>(pattern)); }
};

struct Derivations {
  Attempt* attempt = nullptr;
  std::vector<Derivation> found = {};
};

class Flattener {
 public:
  Flattener(instance::Tree& tree, Instance& type, Model& model, externals::Context& context, Diagnostics& diagnostics)
      : tree_(tree),
        model_(model),
        context_(context),
        diagnostics_(diagnostics),
        root_(tree.instantiate(type, instance::Context::Model)),
        typer_(tree, *model.module, context, diagnostics),
        requests_(typer_),
        buses_(typer_),
        connections_(typer_, buses_),
        variables_(typer_, model),
        equations_(typer_, model) {}

  void run(const std::vector<Override>& given, Derivations* derivations, Steering steering) {
    Overrides overrides(given, typer_, root_);
    if (!given.empty()) {
      typer_.components().overrideBinding = [&](Instance& component, const ir::Expr* binding) {
        return overrides.apply(component, binding);
      };
    }
    visit(root_, {});
    connect();
    // A model has about an equation for each variable. With room to spare, neither list is moved as it grows.
    const std::size_t room = typer_.components().variables().size() * 17 / 16;
    model_.variables.reserve(room);
    model_.equations.reserve(room);
    declareVariables();
    for (std::size_t i = 0; i < structured_.size(); ++i) {
      blaming(*structured_[i], [&] { equations_.add(*structured_[i], ComponentId(i)); });
      if (!isLagrangian_[i]) continue;
      blaming(*structured_[i],
              [&] { lagrangians_.emplace_back(ComponentId(i), readEnergies(typer_, *structured_[i])); });
    }
    connections_.addEquations(model_.equations);
    readExperiment();
    typer_.functions().finishFunctions();
    declareVariables();
    equations_.finish();
    if (ranksStarts_) rankStartValues(typer_, model_);
    if (languageOf(root_.body).warnsOfLooseComponents) settleLooseParts(languageOf(root_.body), model_, diagnostics_);
    freezeStructuralParameters();
    checkUnits(model_, diagnostics_);
    if (!typer_.automata().empty()) lowerStateMachines(typer_, model_, structured_, diagnostics_);
    if (!given.empty()) {
      overrides.setStartValues(model_);
      overrides.requireAllUsed(model_);
    }
    if (steering == Steering::InputsAndGrabbing) addGrips(model_, lagrangians_);
    lowerNotations(derivations);
    checkPreValues(model_);
    if (steering != Steering::None) openInputs(model_);
  }

 private:
  template <class Action>
  void blaming(const Instance& component, Action action) {
    try {
      action();
    } catch (Error& error) {
      blame(component, error.diagnostic);
      throw;
    }
  }

  std::span<const std::string> classesOf(const Instance& element, instance::Scopes scopes) {
    std::span<const std::string>& known = classLists_[{element.type, element.body->pattern}];
    if (!known.empty()) return known;
    std::vector<std::string>& names = model_.classLists.emplace_back();
    if (element.type != element.ancestry->last) names.push_back(instance::Tree::fullName(*element.type));
    for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope)
      names.push_back(instance::Tree::fullName(**scope));
    return known = names;
  }

  void visit(Instance& element, ComponentId parent) {
    const ComponentId id(model_.components.size());
    const instance::Scopes scopes = tree_.scopes(element);
    model_.components.push_back({parent ? element.pathWithin(model_.components[parent.index].path) : element.path(),
                                 classesOf(element, scopes), parent, element.range()});
    structured_.push_back(&element);
    instance::checkInstance(typer_, element);
    const auto isWrittenAs = [&](syntax::Notation notation) {
      return std::ranges::any_of(scopes, [&](const auto* scope) { return scope->definition->notation == notation; });
    };
    if (std::ranges::any_of(scopes, [](const auto* scope) { return !scope->definition->sections.empty(); }))
      withSections_.push_back(id);
    isLagrangian_.push_back(isWrittenAs(syntax::Notation::Lagrangian));
    if (isWrittenAs(syntax::Notation::BondGraph)) bondGraphs_.emplace_back(id, readBondGraph(typer_, element));
    // A bus's members are known only once the connections are.
    if (element.ancestry->expandable && !busesElaborated_) return waitingBuses_.push_back(id);
    visitMembers(id);
  }

  void visitMembers(ComponentId id) {
    Instance& owner = *structured_[id.index];
    visitEach(buses_.present(owner), [&](Instance& member) { visitMember(member, id); });
  }

  /// Twins are counted ahead, with the first of them, so that a model that doubles at each level is refused at once.
  template <class Visit>
  void visitEach(instance::Instances siblings, Visit visitOne) {
    for (auto first = siblings.begin(); first != siblings.end();) {
      auto end = first + 1;
      while (end != siblings.end() && !typer_.components().overrideBinding && areTwins(**first, **end)) ++end;
      const syntax::Scoped copies(copies_, copies_ * (end - first));
      components_ += copies_;
      // A class that contains itself gets a message of its own, further down.
      if (components_ > limits::kComponents && isInRecursion(**first)) components_ = copies_ = 0;
      if (components_ > limits::kComponents) {
        fail("limit", (*first)->range(), "the model is past the limit of {} components", limits::kComponents);
      }
      for (; first != end; ++first, copies_ = 0) visitOne(**first);
    }
  }

  void visitMember(Instance& member, ComponentId owner) {
    blaming(member, [&] {
      if (member.outer) instance::checkOuter(typer_, member);
      if (member.outer && !member.inner) return;
      if (!tree_.ancestry(member).primitive) {
        if (member.dimensions.empty()) return visit(member, owner);
        visitEach(typer_.components().elements(member), [&](Instance& element) { visit(element, owner); });
        return;
      }
      const std::int64_t count = ir::elementCount(typer_.components().dims(member));
      scalars_ += count;
      if (scalars_ > limits::kScalars) {
        fail("limit", member.range(), "the model is past the limit of {} variables", limits::kScalars);
      }
      if (count == 0) return;
      const std::size_t number = typer_.components().variable(member);
      if (owners_.size() <= number) owners_.resize(2 * (number + 1));
      owners_[number] = owner;
    });
  }

  void connect() {
    for (std::size_t i = 0; root_.body->added != nullptr && i < root_.body->added->size(); ++i)
      visitMember(*(*root_.body->added)[i], ComponentId(0));
    for (const ComponentId id : withSections_)
      blaming(*structured_[id.index], [&] { requests_.collect(*structured_[id.index], id); });
    if (!waitingBuses_.empty()) buses_.elaborate(requests_.all());
    busesElaborated_ = true;
    for (const ComponentId bus : waitingBuses_) visitMembers(bus);
    connections_.build(requests_.all());
    typer_.setTopology(&connections_);
  }

  void declareVariables() {
    while (model_.variables.size() < typer_.components().variables().size()) {
      const std::size_t number = model_.variables.size();
      Instance& component = *typer_.components().variables()[number];
      const ComponentId owner = number < owners_.size() ? owners_[number] : ComponentId();
      if (!owner) {
        fail("not-present", component.range(), "'{}' is used, but no connection makes it present", component.path());
      }
      blaming(component, [&] { variables_.declare(component, owner); });
      ranksStarts_ = ranksStarts_ || languageOf(component.declaredIn).onlyStatesStart;
      if (!model_.variables.back().flow) continue;
      Instance* connector = component.parent;
      while (connector->parent != nullptr && !connector->ancestry->connector) connector = connector->parent;
      const bool own = component.ancestry->connector;
      if (!own && connector->parent == nullptr) continue;
      connections_.addUnconnected(
          component, {own ? component.range() : connector->range(), owner, Origin::Kind::Connection}, model_.equations);
    }
  }

  void lowerNotations(Derivations* derivations) {
    Attempt* attempt = derivations != nullptr ? derivations->attempt : nullptr;
    if (derivations != nullptr) {
      // A derivation holds for any values, so it keeps the terms whose parameters are zero now.
      for (Variable& variable : model_.variables) variable.mayLeaveZero = true;
    }
    const auto at = [&](ComponentId id) {
      return NotationSite{*structured_[id.index], id, typer_, model_, context_, diagnostics_, attempt};
    };
    for (auto& [id, bound] : bondGraphs_) {
      lowerBondGraph(at(id), bound);
      if (derivations != nullptr) derivations->found.push_back(deriveBondGraph(at(id), bound));
    }
    for (const auto& [id, energies] : lagrangians_) {
      const Component& component = model_.components[id.index];
      if (derivations != nullptr) derivations->found.push_back({component.path, component.classes.front()});
      lowerLagrangian(at(id), energies, derivations != nullptr ? &derivations->found.back() : nullptr);
      freezeStructuralParameters();
    }
  }

  void freezeStructuralParameters() {
    for (std::size_t i = 0; i < typer_.components().variables().size(); ++i) {
      const Instance& component = *typer_.components().variables()[i];
      Variable& variable = model_.variables[i];
      if (!component.structural) continue;
      variable.structural = true;
      variable.binding = model_.module->literal(variable.type, component.value, variable.binding->range);
    }
  }

  void readExperiment() {
    Experiment& experiment = model_.experiment;
    std::vector<std::pair<const syntax::Class*, instance::Scope*>> definitions;
    for (instance::Scope* scope : tree_.scopes(root_)) definitions.emplace_back(scope->definition, scope);
    definitions.emplace_back(root_.declaration->definition, root_.body);
    for (const auto& [definition, scope] : definitions) {
      const syntax::Argument* annotation = syntax::entry(*definition, "experiment");
      if (annotation == nullptr) continue;
      for (const syntax::Argument& entry : annotation->modification.arguments) {
        const syntax::Expr* value = entry.modification.binding;
        std::optional<double>* setting = entry.name == "StartTime"   ? &experiment.startTime
                                         : entry.name == "StopTime"  ? &experiment.stopTime
                                         : entry.name == "Interval"  ? &experiment.interval
                                         : entry.name == "Tolerance" ? &experiment.tolerance
                                                                     : nullptr;
        if (value != nullptr && entry.name == "Solver") experiment.solver = value->text;
        if (setting == nullptr) warnOfMisspeltSetting(entry);
        if (value == nullptr || setting == nullptr) continue;
        *setting = typer_.values()
                       .evaluate(*typer_.expressions().expression(*value, {scope}, {ir::Scalar::Real}),
                                 "an experiment's setting")
                       .asNumber();
      }
    }
  }

  void warnOfMisspeltSetting(const syntax::Argument& entry) {
    const Name meant =
        closestSpelling(entry.name.str(), {Name("StartTime"), Name("StopTime"), Name("Interval"), Name("Tolerance")});
    if (meant.empty() || !Diagnostics::showsPedantic(entry.range)) return;
    diagnostics_.add({"unknown-setting",
                      entry.range,
                      fmt::format("'{}' is ignored; did you mean '{}'?", entry.name.str(), meant.str()),
                      {},
                      {{entry.range, meant.str()}}});
  }

  instance::Tree& tree_;
  Model& model_;
  externals::Context& context_;
  Diagnostics& diagnostics_;
  Instance& root_;
  instance::Typer typer_;
  Requests requests_;
  Buses buses_;
  Connections connections_;
  Variables variables_;
  Equations equations_;
  std::vector<Instance*> structured_;  ///< By ComponentId.
  std::vector<bool> isLagrangian_;     ///< By ComponentId.
  std::vector<ComponentId> owners_;    ///< By the variable's number.
  std::vector<std::pair<ComponentId, BoundGraph>> bondGraphs_;
  std::vector<std::pair<ComponentId, Energies>> lagrangians_;
  HashMap<ClassAndBases, std::span<const std::string>> classLists_;
  std::vector<ComponentId> withSections_;
  std::vector<ComponentId> waitingBuses_;
  bool busesElaborated_ = false;
  bool ranksStarts_ = false;
  std::int64_t scalars_ = 0;
  std::int64_t components_ = 0;
  std::int64_t copies_ = 1;  ///< How often what is being visited counts.
};

Model flattenClass(syntax::Sources& sources, const std::string& className, const std::vector<Override>& overrides,
                   externals::Context& context, Diagnostics& diagnostics, Derivations* derivations, Steering steering) {
  instance::Tree tree(sources, diagnostics);
  tree.refusesFaultyClasses = true;
  Instance* type = tree.findClass(className);
  if (type == nullptr) {
    Instance* library = tree.findClass(className.substr(0, className.find('.')));
    const Code code =
        library != nullptr && isAbridged(tree.body(*library)) ? instance::kNotBuiltIn : Code("unknown-name");
    throw Error({.code = code, .message = fmt::format("there is no class '{}'", className), .failure = Failure::Usage});
  }
  const instance::Ancestry& kind = tree.ancestry(*type);
  if (!canBeModel(kind.restriction) || kind.primitive || kind.partial) {
    fail("not-a-model", type->range(), "'{}' is a {}{}, so it cannot be simulated", className,
         kind.partial ? "partial " : "", instance::keyword(kind.restriction));
  }
  Model model;
  model.name = className;
  model.range = type->range();
  model.module = std::make_unique<ir::Module>();
  Flattener(tree, *type, model, context, diagnostics).run(overrides, derivations, steering);
  return model;
}

}  // namespace

Model flatten(syntax::Sources& sources, const std::string& className, const std::vector<Override>& overrides,
              externals::Context& context, Diagnostics& diagnostics, Steering steering) {
  return flattenClass(sources, className, overrides, context, diagnostics, nullptr, steering);
}

std::vector<Derivation> derive(syntax::Sources& sources, const std::string& className,
                               const std::vector<Override>& overrides, externals::Context& context,
                               Diagnostics& diagnostics, Attempt* attempt) {
  Derivations derivations{attempt};
  flattenClass(sources, className, overrides, context, diagnostics, &derivations, Steering::None);
  return std::move(derivations.found);
}

}  // namespace orrery::flat
