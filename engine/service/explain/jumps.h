#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/json.h"

/// What impulses did in a run, in the model's names. wasm-bindings/api/explanation-types.ts describes each field.
namespace orrery::service {

Json jumpToJson(const Run& run, const runtime::Jump& jump);

/// All the impulses of one variable.
struct ImpulseTrain {
  std::string unit;
  std::vector<double> times;
  std::vector<double> strengths;
};

/// One for each name. It is empty for a name that has no impulses, or is not that of a scalar.
std::vector<ImpulseTrain> impulsesOf(Run& run, std::span<const std::string> names);

/// The jumps with these numbers, counted through all events, each with the balance that gave it.
Json explainJumps(Run& run, Rows numbers);

}  // namespace orrery::service
