#pragma once

#include <memory>
#include <vector>

#include "runtime/derivatives/lanes.h"
#include "runtime/observer.h"

namespace orrery::runtime {

/// Finds the derivatives of some readings by some parameters, as it follows a pass. Between events it integrates the
/// variational equations. At an event it differentiates the event's time and all that the event does (Galán, Feehery
/// and Barton, 1999).
///
/// It gives up on delays, state sets, contacts, changes of structure and rates that jump with no event. It cannot see
/// what external objects make of a parameter, nor events that a parameter would part.
class Sensitivity : public Observer {
 public:
  struct Parameter {
    int slot = 0;      ///< The run must override it.
    double scale = 1;  ///< The derivatives are taken per so much of it.
  };
  struct Question {
    std::vector<Parameter> parameters;  ///< No more than `kLanes`.
    std::vector<vm::Reading> readings;
    std::vector<double> times;  ///< Ascending. At an event, the derivatives are those after it.
    double tolerance = 1e-6;
    double span = 1;  ///< Of the run.
  };

  /// After the pass: for one time after another, for each reading, a lane for each parameter. Empty if it gave up.
  virtual const std::vector<Lanes>& slopes() const = 0;
};

std::shared_ptr<Sensitivity> makeSensitivity(Sensitivity::Question question);

}  // namespace orrery::runtime
