#include "service/executable.h"

#include <algorithm>

#include "codegen/system/dependencies.h"
#include "codegen/system/program.h"
#include "service/ports.h"
#include "service/reporter.h"
#include "vm/interpreter.h"

namespace orrery::service {

using flat::scalar::VariableId;

Executable::Executable(std::unique_ptr<codegen::SystemProgram> program, Executor executor, vm::Variant variant,
                       const Executable* first, vm::SharedCode* shared)
    : program_(std::move(program)),
      reporter_(makeReporter(*program_)),
      model_{*program_,
             executor == Executor::Interpreter ? vm::makeInterpreter(program_->code)
                                               : vm::makeExecutor(program_->code, shared),
             [this]() -> const vm::Sparsity& {
               if (sparsity_.rowStarts.empty())
                 sparsity_ = codegen::derivativeSparsity(*program_->sorted, program_->derivativeBlocks);
               return sparsity_;
             },
             [this, first]() -> const runtime::Ports& {
               if (!ports_) ports_ = listPorts(*program_, first != nullptr ? &first->model_.ports() : nullptr);
               return *ports_;
             },
             *reporter_,
             std::move(variant)} {}

Executable::~Executable() = default;

std::optional<vm::Reading> Executable::reading(Quantity quantity) const {
  if (const ir::Value* matrix = program_->system().matrixOf(quantity.variable))
    return vm::Reading{vm::kNoSlot, quantity.derivative == 0 ? matrix->numbers[quantity.element] : 0};
  return program_->reading(program_->system().firstElement[quantity.variable] + quantity.element, quantity.derivative);
}

std::optional<Quantity> Executable::quantityAt(int slot) const {
  const structure::ByVariable<flat::scalar::Variable>& variables = program_->system().variables;
  VariableId variable = program_->variableAt(slot);
  if (!variable) return std::nullopt;
  int derivative = 0;
  for (; variables[variable].source < 0; ++derivative) {
    variable = program_->sorted->primitives()[variable];
    if (!variable) return std::nullopt;
  }
  return Quantity{variables[variable].source, variables[variable].element, derivative};
}

bool Executable::isState(Quantity quantity) const {
  const VariableId variable = program_->system().firstElement[quantity.variable] + quantity.element;
  return quantity.derivative == 0 && program_->system().matrixOf(quantity.variable) == nullptr &&
         std::ranges::binary_search(program_->sorted->states, variable, {}, &structure::State::variable);
}

std::optional<Quantity> Executable::quantityOf(int key) const {
  const int count = program_->sorted->commonCount;
  const flat::scalar::Variable& variable = program_->system().variables[VariableId(key % count)];
  return variable.source >= 0 ? std::optional(Quantity{variable.source, variable.element, key / count}) : std::nullopt;
}

bool Executable::isTunable(int variable) const {
  const flat::scalar::System& system = program_->system();
  const flat::Variable& declared = system.model->variables[variable];
  if (system.matrixOf(variable) != nullptr) return false;
  const auto first = system.variables.begin() + system.firstElement[variable].index;
  return !declared.final && std::all_of(first, first + ir::elementCount(declared.type.dims), [](const auto& element) {
    return element.role == flat::scalar::Role::Parameter;
  });
}

runtime::Override Executable::overrideOf(Quantity parameter) const {
  const flat::scalar::System& system = program_->system();
  const VariableId variable = system.firstElement[parameter.variable] + parameter.element;
  if (system.matrixOf(parameter.variable) != nullptr ||
      system.variables[variable].role != flat::scalar::Role::Parameter)
    failUsage(system.model->variables[parameter.variable].elementName(parameter.element) +
              " is not a tunable parameter");
  const int* flag = program_->overridden.find(variable);
  return {program_->slot(variable), flag != nullptr ? *flag : vm::kNoSlot};
}

std::vector<runtime::Override> Executable::lower(std::span<const Override> overrides) const {
  std::vector<runtime::Override> all;
  for (const Override& given : overrides) {
    int element = 0;
    const auto next = [&]() -> runtime::Override& { return all.emplace_back(overrideOf({given.variable, element++})); };
    for (const double number : given.value.numbers) next().number = number;
    for (const std::string& text : given.value.strings) next().text = text;
  }
  return all;
}

bool Executable::accepts(std::span<const Override> overrides, const runtime::Environment& environment) const {
  if (!std::ranges::all_of(overrides, [&](const Override& given) { return isTunable(given.variable); })) return false;
  return program_->system().assumptions.empty() || runtime::meetsAssumptions(model_, lower(overrides), environment);
}

}  // namespace orrery::service
