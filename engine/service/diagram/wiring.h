#pragma once

#include <span>
#include <vector>

#include "service/diagram/diagram.h"

/// Which ports a model's `connect` equations join.
namespace orrery::service::diagram {

/// Each as it is written, once, whatever loops and conditions surround it.
std::vector<Connection> connectionsIn(Navigator& navigator, Instance& model);

/// The same, but those that name one of `arrays` once for each pair of elements. Throws if that cannot be worked out.
std::vector<Connection> unrolledConnections(Navigator& navigator, Instance& model, std::span<Instance* const> arrays);

/// The instance's name as the text of `model` would write it.
std::string nameWithin(const Instance& model, const Instance& instance);

}  // namespace orrery::service::diagram
