#pragma once

#include <memory>

#include "codegen/system/program.h"
#include "runtime/report.h"

namespace orrery::service {

/// Puts what the runs of a program report into the modeller's words. The program must outlive it.
std::unique_ptr<runtime::Reporter> makeReporter(const codegen::SystemProgram& program);

}  // namespace orrery::service
