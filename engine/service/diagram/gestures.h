#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "service/diagram/diagram.h"

namespace orrery::service::diagram {

/// Turns what is done to a model's diagram into the least change of its text. Each method throws, with the reason, if
/// there is no such change.
class DiagramEditor {
 public:
  DiagramEditor(Navigator& navigator, std::string className);

  std::vector<Fix> add(const std::string& componentClass, Point at);
  std::vector<Fix> place(const std::map<std::string, Placement>& placements);
  std::vector<Fix> remove(const std::string& name);
  std::vector<Fix> rename(const std::string& name, const std::string& newName);
  /// Without `points`, the line is routed.
  std::vector<Fix> connect(const std::string& from, const std::string& to, std::vector<Point> points);
  std::vector<Fix> disconnect(const std::string& from, const std::string& to);
  /// Of a model that has no components yet.
  std::vector<Fix> makeBondGraph();
  std::vector<Fix> bond(const std::string& from, const std::string& to);

 private:
  const syntax::Element& ownComponent(const std::string& name) const;
  const Port& port(const Diagram& diagram, const std::string& name) const;
  std::string freeName(const syntax::Class& type);
  const Instance* sizeParameter(const Port& port);
  void closeGaps(const Diagram& diagram, const std::function<bool(const Connection&)>& isRemoved,
                 const std::string& removedComponent, std::vector<Fix>& edits);
  std::string nextElement(const Diagram& diagram, const Port& port, const Port& other, std::vector<Fix>& edits);
  std::uint32_t afterDeclarations(bool publicOnly) const;
  Fix addEquation(const std::string& equation, const std::string& annotation) const;

  Navigator& navigator_;
  std::string className_;
  Instance& type_;
  const syntax::Class& definition_;
};

}  // namespace orrery::service::diagram
