#pragma once

#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// Watches the variables whose derivatives the model uses, but which are no states. Should one jump, its derivative is
/// an impulse, which the language leaves out: whatever it would have charged or pushed does not move.
class Impulses {
 public:
  explicit Impulses(Instance& instance);

  /// At each row.
  void observe();
  /// Warns of the first jump between the last two rows, which lie on either side of an event.
  void check();

 private:
  struct Watched : vm::Differentiated {
    double before = 0;
    double now = 0;
    double peak = 0;
  };

  Instance& instance_;
  std::vector<Watched> watched_;
};

}  // namespace orrery::runtime
