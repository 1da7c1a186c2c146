#include "runtime/scale_groups.h"

#include <cstdint>
#include <map>
#include <utility>

#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

std::vector<int> scaleGroups(const codegen::SystemProgram& program) {
  constexpr int kShortestArray = 5;
  const flat::scalar::System& system = program.system();
  const auto count = static_cast<int>(program.sorted->states.size());
  std::vector<int> groups(count, Tolerances::kDeclared);
  std::vector<int> sizes(count);
  std::map<std::pair<const SourceFile*, std::uint32_t>, int> firstOfDeclaration;
  for (int k = 0; k < count; ++k) {
    const int variable = program.sorted->states[k].variable;
    if (system.variables[variable].nominal) continue;
    const SourceRange range = system.origin(variable).range;
    groups[k] = range ? firstOfDeclaration.try_emplace({range.file, range.begin}, k).first->second : k;
    ++sizes[groups[k]];
  }
  for (int k = 0; k < count; ++k) {
    if (groups[k] == Tolerances::kDeclared || sizes[groups[k]] >= Tolerances::kField) continue;
    const auto isIndexed = [&](int state) {
      return system.name(program.sorted->states[state].variable).find('[') != std::string::npos;
    };
    if (sizes[groups[k]] < kShortestArray || !isIndexed(k) || !isIndexed(groups[k])) groups[k] = k;
  }
  return groups;
}

}  // namespace orrery::runtime
