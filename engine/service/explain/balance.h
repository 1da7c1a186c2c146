#pragma once

#include "service/json.h"

namespace orrery::service {

/// Why a jump came out as it did: the `constraints` that hold after it, and as `balances` the model's equations that
/// hold an impulse, integrated over the instant.
Json balanceToJson(Run& run, double time, const runtime::Jump& jump);

}  // namespace orrery::service
