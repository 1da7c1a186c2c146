#include "structure/singularity.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "structure/causes.h"

namespace orrery::structure {
namespace {

constexpr std::size_t kListed = 8;

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool isComplete(const Incidence& incidence, const Matching& matching, const ByVariable<bool>& unknown) {
  for (int row = 0; row < incidence.rowCount(); ++row) {
    if (matching.columnOf(row) == kNone) return false;
  }
  return std::ranges::count(unknown, true) == incidence.rowCount();
}

class Report {
 public:
  Report(const Analysis& analysis, const Rows& rows, const Incidence& incidence, const Matching& matching,
         const ByVariable<bool>& unknown)
      : analysis_(analysis),
        rows_(rows),
        over_(overdetermined(incidence, matching)),
        under_(underdetermined(incidence, matching)) {
    std::erase_if(under_.columns, [&](int column) { return !unknown[VariableId(column)]; });
    // The likeliest culprits go first: the user's own, and what the fewest equations mention.
    const Incidence users = incidence.transposed();
    std::ranges::stable_sort(under_.columns, {}, [&](int column) {
      return std::tuple(!isUserText(analysis.system.origin(VariableId(column)).range),
                        analysis.variable(VariableId(column)).start.index >= 0, users[column].size());
    });
    std::ranges::stable_sort(over_.rows, {}, [&](int row) {
      const flat::Origin& origin = rows.originOf(row);
      return std::tuple(!isUserText(origin.range), origin.kind == flat::Origin::Kind::Connection);
    });
  }

  [[noreturn]] void raise(const std::string& summary) const {
    if (const std::optional<Note> cause = physicalCause(analysis_, rows_, over_, under_)) {
      std::vector<Note> notes;
      if (!over_.rows.empty()) {
        notes.push_back({placeOf(analysis_, rows_.originOf(over_.rows.front())), describeOver()});
      }
      notes.push_back(
          {placeOf(analysis_, analysis_.system.origin(VariableId(under_.columns.front()))), describeUnder()});
      fail(over_.rows.empty() ? Code("too-few-equations") : Code("singular"), cause->range, cause->message, notes);
    }
    std::vector<Note> notes;
    for (std::size_t k = 0; k < std::min(over_.rows.size(), kListed); ++k) {
      const flat::Origin& origin = rows_.originOf(over_.rows[k]);
      if (k > 0 || !isUserText(origin.range)) notes.push_back({origin.range, "one of those equations" + where(origin)});
    }
    const SourceRange missing = under_.columns.empty()
                                    ? SourceRange()
                                    : placeOf(analysis_, analysis_.system.origin(VariableId(under_.columns.front())));
    if (over_.rows.empty()) fail("too-few-equations", missing, summary + ": " + describeUnder(), notes);
    if (!under_.columns.empty()) notes.push_back({missing, describeUnder()});
    fail(under_.columns.empty() ? Code("too-many-equations") : Code("singular"),
         placeOf(analysis_, rows_.originOf(over_.rows.front())), summary + ": " + describeOver(), notes);
  }

 private:
  std::string where(const flat::Origin& origin) const {
    if (!origin.component) return "";
    const std::string& path = analysis_.system.model->components[origin.component.index].path;
    return path.empty() ? "" : fmt::format(", in '{}'", path);
  }

  std::string describeUnder() const {
    const std::string names = listNames(analysis_, variablesOf(under_));
    if (under_.rows.empty()) return "no equation determines " + names;
    return fmt::format("{} share only {}", names, counted(under_.rows.size(), "equation"));
  }

  std::string describeOver() const {
    if (over_.columns.empty()) return "this equation has no unknown left to determine";
    return fmt::format("{} compete to determine {}", counted(over_.rows.size(), "equation"),
                       listNames(analysis_, variablesOf(over_)));
  }

  const Analysis& analysis_;
  const Rows& rows_;
  Part over_;
  Part under_;
};

/// Aliases and derivatives blur a fault, so it is first looked for among the equations as they were written.
void checkAsWritten(const Analysis& analysis) {
  Analysis written(analysis.system, analysis.diagnostics);
  ByVariable<bool> unknown = unknownsOf(written);
  std::fill(unknown.begin() + analysis.written.limit.index, unknown.end(), false);
  const Rows rows(written, written.model, Phase::Simulation, unknown);
  Matching matching(rows.incidence());
  matching.matchAll();
  if (isComplete(rows.incidence(), matching, unknown)) return;
  const auto equations = static_cast<std::size_t>(rows.count());
  const auto unknowns = static_cast<std::size_t>(std::ranges::count(unknown, true));
  const std::string counts = fmt::format("{} for {}", counted(equations, "equation"), counted(unknowns, "unknown"));
  Report(written, rows, rows.incidence(), matching, unknown)
      .raise(equations == unknowns ? fmt::format("the model is singular, though it has {}", counts)
                                   : fmt::format("the model has {}", counts));
}

}  // namespace

void requireRegular(Analysis& analysis, const Rows& rows, const Incidence& incidence, const Matching& matching,
                    const ByVariable<bool>& unknown) {
  if (isComplete(incidence, matching, unknown)) return;
  checkAsWritten(analysis);
  Report(analysis, rows, incidence, matching, unknown)
      .raise("the model is singular, since some equations repeat or cancel others");
}

std::string listNames(const Analysis& analysis, std::span<const VariableId> variables) {
  const std::size_t shown = variables.size() > kListed + 1 ? kListed : variables.size();
  std::vector<std::string> names;
  for (const VariableId variable : variables.first(shown)) names.push_back("'" + analysis.system.name(variable) + "'");
  if (shown < variables.size()) names.push_back(fmt::format("{} more", variables.size() - shown));
  return inWords(names);
}

SourceRange placeOf(const flat::scalar::System& system, const flat::Origin& origin) {
  if (isUserText(origin.range)) return origin.range;
  const std::vector<flat::Component>& components = system.model->components;
  for (flat::ComponentId id = origin.component; id; id = components[id.index].parent) {
    if (isUserText(components[id.index].declaration)) return components[id.index].declaration;
  }
  return origin.range ? origin.range : system.model->range;
}

}  // namespace orrery::structure
