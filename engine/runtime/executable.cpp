#include <algorithm>

#include "codegen/interpreter.h"
#include "codegen/system/program.h"
#include "runtime/executable_code.h"
#include "runtime/instance.h"

namespace orrery::runtime {

Executable::Executable(std::unique_ptr<codegen::SystemProgram> program, Executor executor)
    : program_(std::move(program)), code_(std::make_unique<Code>()) {
  code_->executor = executor == Executor::Interpreter ? codegen::makeInterpreter(program_->code)
                                                      : codegen::makeExecutor(program_->code);
}

Executable::~Executable() = default;

std::size_t Executable::codeBytes() const { return code_->executor->codeBytes(); }

int Executable::stateCount() const { return program_->states.size(); }

bool Executable::has(Quantity quantity) const { return readingOf(*program_, quantity).has_value(); }

bool Executable::isState(Quantity quantity) const {
  const int variable = program_->system().firstElement[quantity.variable] + quantity.element;
  return quantity.derivative == 0 &&
         std::ranges::binary_search(program_->sorted->states, variable, {}, &structure::State::variable);
}

bool Executable::isTunable(int variable) const {
  const flat::scalar::System& system = program_->system();
  const flat::Variable& declared = system.model->variables[variable];
  const auto first = system.variables.begin() + system.firstElement[variable];
  return !declared.final && std::all_of(first, first + ir::elementCount(declared.type.dims), [](const auto& element) {
    return element.role == flat::scalar::Role::Parameter;
  });
}

bool Executable::accepts(std::span<const Override> overrides, const Environment& environment) const {
  if (!std::ranges::all_of(overrides, [&](const Override& given) { return isTunable(given.variable); })) return false;
  if (program_->system().assumptions.empty()) return true;
  Diagnostics ignored;
  Instance instance(*this, {environment.readFile, {}}, ignored);
  instance.applyOverrides(overrides);
  return instance.machine().tryRun(program_->parameters) && instance.machine().tryRun(program_->assumptions) &&
         instance.machine()[program_->assumptionsHold] != 0;
}

}  // namespace orrery::runtime
