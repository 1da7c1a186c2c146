#include "syntax/conversion/upgrade.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "syntax/lexer.h"
#include "syntax/top_scope.h"

namespace orrery::syntax::conversion {
namespace {

/// "3.2", "3.2.0" and "3.2 Beta 1" are converted alike.
std::vector<long> release(const std::string& version) {
  std::vector<long> numbers = versionNumbers(version);
  while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
  return numbers;
}

std::string textOf(const Argument* argument) {
  const Expr* value = versionIn(argument);
  return value != nullptr ? value->text : "";
}

/// The versions that an entry `from(...)` starts at.
std::vector<std::vector<long>> startsOf(const Argument& from) {
  const Argument* version = from.name == "from" ? entry(from.modification, "version") : nullptr;
  const Expr* value = version != nullptr ? version->modification.binding : nullptr;
  if (value == nullptr) return {};
  std::vector<std::vector<long>> starts;
  for (const Expr* each : value->operands.empty() ? std::vector{value} : value->operands) {
    if (each != nullptr) starts.push_back(release(each->text));
  }
  return starts;
}

/// The entries that lead on from a version, in order. Without a version, from the oldest.
std::vector<const Argument*> route(const Modification& conversion, const Expr* declared, const std::string& loaded) {
  std::vector<const Argument*> entries;
  std::optional<std::vector<long>> at;
  if (declared != nullptr) at = release(declared->text);
  while (at != release(loaded)) {
    const Argument* next = nullptr;
    std::vector<long> nextStart;
    for (const Argument& from : conversion.arguments) {
      if (std::ranges::find(entries, &from) != entries.end()) continue;
      for (const std::vector<long>& start : startsOf(from)) {
        // Versions that need no conversion may lie between two steps, but the first step must name the text's own.
        const bool fits = declared == nullptr || (entries.empty() ? start == *at : start >= *at);
        if (!fits || (next != nullptr && start >= nextStart)) continue;
        next = &from;
        nextStart = start;
      }
    }
    if (next == nullptr) break;
    entries.push_back(next);
    const std::string to = textOf(entry(next->modification, "to"));
    if (declared != nullptr) at = release(to.empty() ? loaded : to);
  }
  return entries;
}

const Rules& rulesIn(Scripts& scripts, const std::string& name, const std::string& text) {
  if (const auto known = scripts.find(text); known != scripts.end()) return known->second;
  const SourceFile file(name, text);
  try {
    return scripts.try_emplace(text, SourceRange{&file, 0, static_cast<std::uint32_t>(text.size())}).first->second;
  } catch (const Error& error) {
    fail("conversion-script", {}, "in line {} of {}, {}", file.position(error.diagnostic.range.begin).line, name,
         error.what());
  }
}

}  // namespace

Upgrade::Upgrade(const Element& library, const Expr* declared, Scripts& scripts, const ScriptReader& read)
    : library(library.name), declared(declared) {
  try {
    const Argument* conversion = entry(*library.definition, "conversion");
    if (conversion == nullptr) return;
    version = textOf(entry(*library.definition, "version"));
    for (const Argument* from : route(conversion->modification, declared, version)) {
      if (const Argument* change = entry(from->modification, "change")) {
        const std::string& text = change->range.file->text();
        const std::uint32_t begin = change->range.end;
        steps.push_back(&rulesIn(scripts, "its rules", text.substr(begin, skipBalanced(text, begin) - begin)));
        continue;
      }
      const std::string name = textOf(entry(from->modification, "script"));
      const std::optional<std::string> text = read(library, name);
      if (!text) fail("conversion-script", {}, "its script \"{}\" is missing", name);
      steps.push_back(&rulesIn(scripts, name, *text));
    }
    if (library.name == "Modelica" && !steps.empty() && version.starts_with("4.")) {
      const std::string own = fmt::format("{}/Modelica/From3.mos", kBuiltInFolder);
      supplement = &rulesIn(scripts, own, builtInFiles().read(own).value_or(""));
    }
  } catch (const Error& error) {
    steps.clear();
    fault = error.what();
  }
}

std::string Upgrade::converted(std::string name) const {
  const auto owner = [](const std::string& full) { return full.substr(0, full.rfind('.')); };
  const auto last = [&](const std::string& full) { return full.substr(owner(full).size()); };
  for (const Rules* step : steps) {
    const std::string old = std::exchange(name, step->converted(name));
    if (supplement == nullptr || step != steps.front() || last(name) != last(old)) continue;
    if (std::string own = supplement->converted(old); owner(own) == owner(name)) name = std::move(own);
  }
  return name;
}

}  // namespace orrery::syntax::conversion
