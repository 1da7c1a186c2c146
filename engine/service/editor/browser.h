#pragma once

#include <string>
#include <vector>

#include "service/editor/symbols.h"

/// What a library browser shows.
namespace orrery::service::editor {

struct ClassEntry {
  std::string name;
  const syntax::Class* definition = nullptr;
  bool hasChildren = false;
};

struct Member {
  std::string name;
  SymbolKind kind;
  std::string className;
  std::string description;
  std::string unit;
  std::string value;
  bool modified = false;
  std::vector<std::string> choices = {};
  std::string tab = {};
  std::string group = {};
  bool inherited = false;
  std::string start = {};
  std::string fixed = {};
};

struct ClassDetails {
  ClassEntry entry;
  std::vector<std::string> bases = {};
  std::vector<Member> members = {};
};

/// The public classes in a package or, for an empty name, at the top level.
std::vector<ClassEntry> classesIn(syntax::Sources& sources, const std::string& parent);
/// Every public class. The first call reads every file of every library.
std::vector<ClassEntry> allClasses(syntax::Sources& sources);
std::vector<ClassEntry> search(syntax::Sources& sources, const std::string& query);
/// Whether the class is there to be used in models, unlike an example, an icon or a library's internals.
bool isBuildingBlock(const ClassEntry& entry);

ClassDetails describe(Navigator& navigator, const std::string& className, const std::string& component);

}  // namespace orrery::service::editor
