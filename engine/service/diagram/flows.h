#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/diagram/diagram.h"

/// What flows along a diagram's lines, with the fields that wasm-bindings/api/animation-types.ts explains.
namespace orrery::service::diagram {

/// A number, times some results, times the rate of another unless `rate` is empty.
struct Product {
  double factor = 1;
  std::vector<std::string> variables = {};
  std::string rate = {};
};

struct Stretch {
  std::vector<Point> points;
  std::string medium;
  std::vector<Product> flow;  ///< Their sum, from the first point to the last.
  std::optional<Product> potential;
};

/// The diagram's lines, cut wherever the flow in them changes. `model` is what it shows, as an instance that has the
/// run's parameters, and `prefix` is what the results put before the names within it.
std::vector<Stretch> stretchesOf(const Diagram& diagram, Navigator& navigator, Instance& model,
                                 const std::string& prefix);

}  // namespace orrery::service::diagram
