#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "codegen/system/program.h"
#include "runtime/simulation.h"

namespace orrery::runtime {

/// Watches the variables whose derivatives the model uses, but which are no states. Should one jump, its derivative is
/// an impulse, which the language leaves out: whatever it would have charged or pushed does not move.
class Impulses {
 public:
  explicit Impulses(const Executable& executable);

  /// At each row.
  void observe(const double* slots);
  /// Warns of the first jump between the last two rows, which lie on either side of an event.
  void check(double time, Diagnostics& diagnostics);

 private:
  struct Watched {
    int variable = 0;
    codegen::Reading reading;
    double before = 0;
    double now = 0;
    double peak = 0;
  };

  const codegen::SystemProgram& program_;
  std::vector<Watched> watched_;
};

}  // namespace orrery::runtime
