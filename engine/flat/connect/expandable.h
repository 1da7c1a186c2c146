#pragma once

#include <unordered_set>
#include <vector>

#include "flat/connect/request.h"

namespace orrery::flat {

/// Gives expandable connectors the members that connections name (Modelica 3.6, section 9.1.3).
class Buses {
 public:
  explicit Buses(instance::Typer& typer) : typer_(typer) {}

  void elaborate(const std::vector<Request>& requests);
  /// A connector's components; of an expandable one, only those that some connection reaches.
  std::vector<instance::Instance*> present(instance::Instance& connector);
  /// Whether every bus along the reference has the member named, at a settled size.
  bool exists(const syntax::Reference& side, const instance::Place& place);

 private:
  bool mayMeetBus(const syntax::Reference& side, const instance::Place& place);
  bool augment(const syntax::Reference& side, const syntax::Reference& other, const instance::Place& place);
  void unite(instance::Instance& from, instance::Instance& to);
  void resize(instance::Instance& member, const ir::Dims& dims);
  void markPresent(instance::Instance& member);

  instance::Typer& typer_;
  std::unordered_set<const instance::Instance*> present_;
  std::unordered_set<const instance::Instance*> growing_;  ///< Arrays whose size follows from the elements connected.
  bool hasBuses_ = false;
  bool changed_ = false;
};

}  // namespace orrery::flat
