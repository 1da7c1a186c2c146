#include "service/explain/jumps.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "codegen/system/program.h"
#include "service/explain/balance.h"
#include "service/json_list.h"

namespace orrery::service {
namespace {

/// "A" gives "A.s", and "m/s2" gives "m/s".
std::string timesSecond(const std::string& unit) {
  if (unit.empty()) return unit;
  if (unit == "1") return "s";
  if (unit.ends_with("/s")) return unit.substr(0, unit.size() - 2);
  if (unit.ends_with("/s2")) return unit.substr(0, unit.size() - 1);
  return unit.find('/') == std::string::npos ? unit + ".s" : "(" + unit + ").s";
}

std::string unitOfQuantity(const flat::Model& model, Quantity quantity) {
  const std::string& unit = model.variables[quantity.variable].unit.str();
  if (unit.empty() || quantity.derivative == 0) return unit;
  const std::string power = quantity.derivative > 1 ? std::to_string(quantity.derivative) : "";
  return (unit.find('/') == std::string::npos ? unit : "(" + unit + ")") + "/s" + power;
}

}  // namespace

Json jumpToJson(const Run& run, const runtime::Jump& jump) {
  const Executable& executable = *run.model().compilation().executable;
  const flat::Model& flat = run.model().flat();
  Json changes = Json::array();
  for (const runtime::Jump::Change& change : jump.changes) {
    const std::optional<Quantity> quantity = executable.quantityOf(change.key);
    if (!quantity) continue;
    changes.push_back({{"name", run.model().names().spell(*quantity)},
                       {"before", change.before},
                       {"after", change.after},
                       {"unit", unitOfQuantity(flat, *quantity)}});
  }
  // The impulse of a derivative is a change, and is listed as that.
  std::vector<std::pair<Quantity, double>> impulses;
  for (const runtime::Jump::Impulse& impulse : jump.impulses) {
    const std::optional<Quantity> quantity = executable.quantityOf(impulse.key);
    if (quantity && quantity->derivative == 0) impulses.emplace_back(*quantity, impulse.strength);
  }
  std::ranges::sort(impulses, {}, [&](const auto& impulse) {
    const flat::Variable& variable = flat.variables[impulse.first.variable];
    return std::tuple(variable.isProtected, variable.unit.empty(), std::ranges::count(variable.name, '.'),
                      impulse.first.variable, impulse.first.element);
  });
  const auto impulseToJson = [&](const auto& impulse) {
    return Json{{"name", run.model().names().spell(impulse.first)},
                {"strength", impulse.second},
                {"unit", timesSecond(flat.variables[impulse.first.variable].unit.str())}};
  };
  return {{"changes", std::move(changes)}, {"impulses", each(impulses, impulseToJson)}};
}

std::vector<ImpulseTrain> impulsesOf(Run& run, std::span<const std::string> names) {
  const codegen::SystemProgram& program = run.model().compilation().executable->program();
  std::vector<ImpulseTrain> trains(names.size());
  std::unordered_multimap<int, std::size_t> columns;
  for (std::size_t k = 0; k < names.size(); ++k) {
    const std::vector<Quantity> named = run.select(names.subspan(k, 1));
    if (named.size() != 1) continue;
    const auto [variable, element, derivative] = named.front();
    const flat::Model& flat = run.model().flat();
    trains[k].unit = derivative > 0 ? unitOfQuantity(flat, {variable, element, derivative - 1})
                                    : timesSecond(flat.variables[variable].unit.str());
    if (program.system().matrixOf(variable) != nullptr) continue;
    columns.emplace(derivative * program.sorted->commonCount + program.system().firstElement[variable].index + element,
                    k);
  }
  for (const runtime::Event& event : run.simulation().events()) {
    for (const runtime::Jump& jump : event.jumps) {
      for (const runtime::Jump::Impulse& impulse : jump.impulses) {
        for (auto [column, end] = columns.equal_range(impulse.key); column != end; ++column) {
          trains[column->second].times.push_back(event.time);
          trains[column->second].strengths.push_back(impulse.strength);
        }
      }
    }
  }
  return trains;
}

Json explainJumps(Run& run, Rows numbers) {
  Json list = Json::array();
  std::size_t number = 0;
  for (const runtime::Event& event : run.simulation().events()) {
    for (const runtime::Jump& jump : event.jumps) {
      if (number >= numbers.to) return list;
      if (number++ < numbers.from) continue;
      Json json = jumpToJson(run, jump);
      json["time"] = event.time;
      json.update(balanceToJson(run, event.time, jump));
      list.push_back(std::move(json));
    }
  }
  return list;
}

}  // namespace orrery::service
