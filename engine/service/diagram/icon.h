#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/diagram/svg.h"

namespace orrery::service::diagram {

struct IconPort {
  Instance* connector = nullptr;
  Instance* look = nullptr;  ///< The connector that it is drawn as.
  Placement placement;       ///< In the icon's coordinates.
  Layer layer;
};

/// How a component looks from outside.
struct Icon {
  Layer layer;
  std::vector<IconPort> ports;

  void draw(Canvas& canvas, const Transform& transform) const;
};

/// Whatever the annotations leave out is borrowed from a standard component like it, or made up: a labelled box, and
/// ports along its sides. Members that are `connected` count as ports, since Modia connects plain variables too.
Icon iconOf(Navigator& navigator, Instance& instance, const std::string& name, std::span<const Name> connected = {});
/// How a connector looks in the diagram of the class that declares it.
Icon outerPortIcon(Navigator& navigator, Instance& connector);
/// The colour and thickness of a line that ends on this connector.
Shape wireFor(Navigator& navigator, Instance& connector);

/// A whole `<svg>` element; empty if the class has neither graphics nor ports.
std::string iconSvg(Navigator& navigator, const std::string& className);

}  // namespace orrery::service::diagram
