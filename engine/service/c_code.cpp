#include "service/c_code.h"

#include <memory>
#include <nlohmann/json.hpp>

#include "instance/typer.h"
#include "service/json.h"
#include "syntax/package_order.h"

namespace orrery::service {
namespace {

/// A class with a fault is left out. A model that uses it is told what is wrong.
void defineExternals(instance::Typer& typer, instance::Instance* owner, Name name, const std::string& path) try {
  instance::Tree& tree = typer.tree();
  const syntax::Element* element = tree.sources().find(path);
  if (element == nullptr || element->kind != syntax::Element::Kind::Class) return;
  const syntax::Class& definition = *element->definition;
  const std::vector<Name> members = syntax::orderedClassNames(tree.sources(), definition);
  if (members.empty() && !definition.external) return;
  instance::Instance* type = owner != nullptr ? tree.member(*owner, name) : tree.findClass(path);
  if (type == nullptr) return;
  if (definition.external) typer.functions().define(*type);
  for (const Name member : members) defineExternals(typer, type, member, path + '.' + member.str());
} catch (const Error&) {
  return;
}

}  // namespace

std::string describe(const std::vector<const externals::CFunction*>& functions) {
  Json all = Json::array();
  for (const externals::CFunction* function : functions) {
    Json files = Json::object();
    for (const auto& [path, text] : function->files) files[path] = text;
    all.push_back({{"id", function->id},
                   {"name", function->name},
                   {"include", function->include},
                   {"call", function->call},
                   {"files", std::move(files)},
                   {"sources", function->sources}});
  }
  return all.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string describeCCode(syntax::Sources& sources, const std::vector<std::string>& packages) {
  Diagnostics ignored;
  instance::Tree tree(sources, ignored);
  ir::Module module;
  externals::Context context{[&](const std::string& path) { return sources.readResource(path); }};
  context.cCode = std::make_shared<externals::CCode>();
  instance::Typer typer(tree, module, context, ignored);
  for (const std::string& package : packages) defineExternals(typer, nullptr, Name(package), package);
  std::vector<const externals::CFunction*> functions;
  for (const externals::CFunction& function : context.cCode->functions()) {
    if (function.refusal.empty()) functions.push_back(&function);
  }
  return describe(functions);
}

}  // namespace orrery::service
