#include "flat/simulatable.h"

#include <algorithm>

#include "instance/tree.h"
#include "syntax/document.h"
#include "syntax/package_order.h"

namespace orrery::flat {

using instance::Instance;
using syntax::Restriction;

namespace {

/// Finding a fault can be slow, and so many tell enough about the rest.
constexpr int kMostFaultyModels = 200;

/// A model with ports or unset parameters is a part of something, unless it has an experiment of its own.
bool standsAlone(instance::Tree& tree, Instance& type, int& faults) {
  if (faults >= kMostFaultyModels || syntax::entry(*type.declaration->definition, "experiment") != nullptr) return true;
  try {
    return std::ranges::none_of(tree.components(type), [&](Instance* component) {
      const instance::Ancestry& kind = tree.ancestry(*component);
      const bool port = kind.connector && !component->isProtected && component->causality != syntax::Causality::Output;
      const bool unset =
          component->variability == syntax::Variability::Parameter && kind.primitive && component->modifiers.empty();
      return port || unset;
    });
  } catch (const Error&) {
    ++faults;
    return true;  // Compiling it will say what is wrong.
  }
}

void collectModels(instance::Tree& tree, Instance* type, std::vector<Instance*>& models) {
  if (type == nullptr || !type->isClass) return;
  const syntax::Class& definition = *type->declaration->definition;
  if (canBeModel(definition.restriction) && !definition.partial) models.push_back(type);
  if (definition.restriction != Restriction::Package || definition.form == syntax::Class::Form::Short) return;
  try {
    for (const Name name : syntax::orderedClassNames(tree.sources(), definition)) {
      collectModels(tree, tree.member(*type, name), models);
    }
  } catch (const Error&) {
    return;  // A faulty package offers the models found so far.
  }
}

}  // namespace

bool canBeModel(Restriction kind) {
  return kind == Restriction::Model || kind == Restriction::Block || kind == Restriction::Class;
}

std::vector<std::string> simulatableClasses(syntax::Sources& sources) {
  Diagnostics ignored;
  instance::Tree tree(sources, ignored);
  tree.refusesFaultyClasses = true;
  std::vector<Instance*> models;
  for (const std::string& name : sources.userClasses()) collectModels(tree, tree.findClass(name), models);
  int faults = 0;
  const bool anyAlone = std::ranges::any_of(models, [&](Instance* type) { return standsAlone(tree, *type, faults); });
  std::vector<std::string> names;
  HashMap<Name, bool> listed;
  for (Instance* type : models) {
    const std::string name = instance::Tree::fullName(*type);
    if (listed.contains(Name(name)) || (anyAlone && !standsAlone(tree, *type, faults))) continue;
    listed.set(Name(name), true);
    names.push_back(name);
  }
  return faults > 0 && sources.convertOldNames() ? simulatableClasses(sources) : names;
}

}  // namespace orrery::flat
