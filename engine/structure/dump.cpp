#include <fmt/core.h>

#include "base/text.h"
#include "structure/sorted_system.h"

namespace orrery::structure {
namespace {

class Printer {
 public:
  explicit Printer(const SortedSystem& sorted) : sorted_(sorted), system_(*sorted.system) {}

  std::string run() {
    std::vector<VariableId> states;
    states.reserve(sorted_.states.size());
    for (const State& state : sorted_.states) states.push_back(state.variable);
    text_ += fmt::format("states: {}\n", names(states));
    for (const StateSet& set : sorted_.stateSets) {
      text_ += fmt::format("state set: {} of {}\n", set.states.size(), names(set.candidates));
    }
    for (const ClockPartition& clock : sorted_.clocks) {
      text_ += fmt::format("{}, {}: {}\n", system_.name(clock.tick), clock.description, names(clock.variables));
    }
    text_ += "aliases\n";
    for (const VariableId index : sorted_.aliases.ids()) {
      if (sorted_.aliases[index]) assignment({index, sorted_.aliases[index]}, "  ");
    }
    text_ += "initialization\n";
    for (const Block& each : sorted_.initialization) block(each);
    text_ += "simulation\n";
    for (const Block& each : sorted_.simulation) block(each);
    return std::move(text_);
  }

 private:
  std::string names(const std::vector<VariableId>& variables) const {
    std::string list;
    for (const VariableId variable : variables) addListed(list, system_.name(variable));
    return list;
  }

  void assignment(const Assignment& a, const std::string& lead) {
    text_ += fmt::format("{}{} := {}\n", lead, system_.name(a.variable), system_.print(a.value));
  }

  void block(const Block& b) {
    const std::string lead = b.tick ? fmt::format("  at {}: ", system_.print(b.tick)) : "  ";
    if (const auto* single = std::get_if<Assignment>(&b.work)) {
      assignment(*single, lead);
    } else if (const auto* family = std::get_if<FamilyAssignment>(&b.work)) {
      text_ += fmt::format("{}{} times: {} := {}\n", lead, ir::elementCount(family->sizes),
                           system_.print(family->target), system_.print(family->value));
    } else {
      const Loop& loop = std::get<Loop>(b.work);
      text_ += fmt::format("{}{} loop in {}\n", lead, loop.linear ? "linear" : "nonlinear", names(loop.unknowns));
      for (const Assignment& inner : loop.inner) assignment(inner, "    ");
      for (const Residual& residual : loop.residuals) text_ += "    0 = " + system_.print(residual.value) + "\n";
      for (const Assignment& discrete : loop.discrete) assignment(discrete, "    discrete ");
    }
  }

  const SortedSystem& sorted_;
  const flat::scalar::System& system_;
  std::string text_;
};

}  // namespace

std::string dump(const SortedSystem& sorted) { return Printer(sorted).run(); }

}  // namespace orrery::structure
