#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/diagram/graphics.h"

/// A model's schematic, with the fields that wasm-bindings/api/editor-types.ts explains.
namespace orrery::service::diagram {

struct Port {
  Instance* connector = nullptr;
  std::string name;
  Box box;
  std::string signature;
  bool drives = false;
  std::vector<std::string> variables = {};
};

struct Component {
  Instance* instance = nullptr;
  bool inherited = false;
  bool placed = false;
  Placement placement = {};
  bool opens = false;
  std::vector<Port> ports = {};
  std::string svg = {};
};

struct Connection {
  const syntax::Clause* clause = nullptr;
  Scope* scope = nullptr;
  bool inherited = false;
  bool routed = false;
  std::vector<Point> points = {};
  std::string svg = {};
};

struct Diagram {
  std::string className;
  const syntax::Class* definition = nullptr;
  Box box = {};
  std::string background = {};
  std::vector<Component> components = {};
  std::vector<Connection> connections = {};

  const Component* component(Name name) const;
  /// The port that a `connect` means by this name, which may have subscripts or go on into a bus.
  const Port* port(std::string_view name) const;
  /// A new line between two of its ports.
  std::vector<Point> route(const Port& from, const Port& to) const;
};

struct Options {
  std::string component;  ///< The path of a component, to look inside it.
  std::map<std::string, Placement> layout = {};
  bool layoutWins = false;  ///< Over the placements in the text, too.
};

Diagram diagramOf(Navigator& navigator, const std::string& className, const Options& options);
std::string toSvg(const Diagram& diagram);

}  // namespace orrery::service::diagram
