#include "service/ports.h"

#include <algorithm>
#include <cmath>

namespace orrery::service {
namespace {

using flat::scalar::Role;
using flat::scalar::VariableId;
using runtime::Ports;

Ports::Kind kindOf(const flat::scalar::Variable& variable) {
  if (variable.type == ir::Scalar::String) return Ports::Kind::Text;
  if (variable.type != ir::Scalar::Real) return Ports::Kind::Countable;
  return variable.role == Role::Continuous ? Ports::Kind::Continuous : Ports::Kind::DiscreteReal;
}

void listVariables(const codegen::SystemProgram& program, Ports& ports) {
  for (int key = 0; key < ports.variableCount; ++key) {
    const VariableId v(key);
    const flat::scalar::Variable& variable = program.system().variables[v];
    const Ports::Kind kind = kindOf(variable);
    if (variable.role == Role::Constant) continue;
    if (variable.role <= Role::FreeParameter) {
      ports.parameters.push_back({key, {program.slot(v)}, kind});
    } else if (kind == Ports::Kind::Text && !program.sorted->aliases[v]) {
      ports.variables.push_back({key, {program.slot(v), 1, true}, kind});
    }
    for (int order = 0; variable.role > Role::FreeParameter && order < Ports::kDerivatives; ++order) {
      const std::optional<vm::Reading> reading = program.reading(v, order);
      if (reading) ports.variables.push_back({order * ports.variableCount + key, *reading, kind});
      if (!reading || kind != Ports::Kind::Continuous) break;
    }
  }
  std::ranges::stable_partition(ports.variables, [&](const Ports::Port& port) {
    return port.reading.slot != program.slot(VariableId(port.key));
  });
}

}  // namespace

Ports listPorts(const codegen::SystemProgram& program, const Ports* first) {
  Ports ports;
  ports.variableCount = program.sorted->commonCount;
  listVariables(program, ports);
  std::vector<const Ports::Port*> byKey(static_cast<std::size_t>(Ports::kDerivatives) * ports.variableCount);
  std::vector<int> keyOfSlot(program.code.slotCount, -1);
  for (const Ports::Port& port : ports.variables) {
    byKey[port.key] = &port;
    if (port.reading.varies && port.reading.factor == 1) keyOfSlot[port.reading.slot] = port.key;
  }
  for (const structure::Store& store : program.sorted->stores) {
    const std::size_t key = static_cast<std::size_t>(store.derivative) * ports.variableCount + store.variable.index;
    if (store.variable.index < ports.variableCount && key < byKey.size() && byKey[key] != nullptr)
      ports.stores.push_back(*byKey[key]);
  }
  program.states.forEach([&](int, int slot) { ports.stateKeys.push_back(keyOfSlot[slot]); });
  for (const Ports::Port& port : first != nullptr ? first->variables : std::vector<Ports::Port>()) {
    if (!port.reading.varies || port.reading.slot == program.time) continue;
    vm::Reading& view =
        ports.views.try_emplace(port.reading.slot, vm::Reading{vm::kNoSlot, std::nan("")}).first->second;
    if (byKey[port.key] == nullptr) continue;
    view = byKey[port.key]->reading;
    view.factor /= port.reading.factor;
  }
  return ports;
}

}  // namespace orrery::service
