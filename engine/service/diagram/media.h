#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/diagram/flows.h"

namespace orrery::service::diagram {

/// What a connector passes into its component: mechanical power, or else its first flow variable.
struct Passage {
  std::string medium;  ///< The same for all connectors whose flows can be compared.
  std::vector<Product> inflow;
  std::optional<Product> potential;
};

/// Empty for a connector with no flow variable of its own. `name` is the connector's in the results.
std::optional<Passage> passageOf(Navigator& navigator, Instance& connector, const std::string& name);

}  // namespace orrery::service::diagram
