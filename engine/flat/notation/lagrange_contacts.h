#pragma once

#include "flat/notation/graph_to_ir.h"
#include "flat/notation/lagrange.h"

namespace orrery::flat {

/// Adds the equations of the one-sided constraints, if there are any. `multipliers` is the variable with an element for
/// each constraint.
///
/// Each is an if-equation that holds the constraint while it is in contact, and otherwise has no force. For one pass of
/// the event after an impact, it prescribes the speed of the rebound instead. The runtime meets that with an impulse,
/// which acts through the other constraints too, and opens the contacts that would have to pull.
void lowerContacts(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, VariableId multipliers);

}  // namespace orrery::flat
