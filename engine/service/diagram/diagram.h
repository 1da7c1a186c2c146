#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/diagram/icon.h"

/// A model's schematic, with the fields that wasm-bindings/api/editor-types.ts explains.
namespace orrery::service::diagram {

struct Port {
  Instance* connector = nullptr;
  std::string name;
  Box box;
  std::string signature;
  bool drives = false;
  std::vector<std::string> variables = {};
  Instance* look = nullptr;  ///< The connector whose colour its lines have.
};

struct Component {
  Instance* instance = nullptr;
  std::string name = {};
  bool inherited = false;
  bool placed = false;
  Placement placement = {};
  bool opens = false;
  std::vector<Port> ports = {};
  std::string svg = {};
  Box drawn = {};
  std::string label = {};  ///< What stands for `%name`.
  Icon icon = {};
};

struct Connection {
  const syntax::Clause* clause = nullptr;
  Scope* scope = nullptr;
  std::string from = {};
  std::string to = {};
  bool inherited = false;
  bool repeated = false;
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

  /// The component that a port's name begins with.
  const Component* owner(std::string_view port) const;
  /// The port that a `connect` means by this name, which may have subscripts or go on into a bus.
  const Port* port(std::string_view name) const;
  /// A new line between two of its ports.
  std::vector<Point> route(const Port& from, const Port& to) const;
};

struct Options {
  std::string component;  ///< The path of a component, to look inside it.
  std::map<std::string, Placement> layout = {};
  bool layoutWins = false;  ///< Over the placements in the text, too.
  bool elements = false;    ///< Whether an array of components that has no placement is drawn element by element.
};

Diagram diagramOf(Navigator& navigator, const std::string& className, const Options& options);
std::string toSvg(const Diagram& diagram);

}  // namespace orrery::service::diagram
