#pragma once

#include <map>
#include <string>

#include "service/model.h"

namespace orrery::service {

/// By the path of a component, the one top-level Boolean input or Boolean parameter that its Boolean inputs and
/// outputs follow, directly or through `not`. A top-level input that is a connector is its own.
std::map<std::string, std::string> switchesOf(const Model& model);

}  // namespace orrery::service
