#pragma once

#include <string>
#include <vector>

#include "service/diagram/diagram.h"

/// The bonds of a `bondgraph` as its text has them, so that a graph can be drawn and changed before it is whole.
namespace orrery::service::diagram {

struct WrittenBond {
  std::string from;
  std::string to;
  bool inherited = false;
  const syntax::Bond* text = nullptr;
};

/// In the order of their numbers.
std::vector<WrittenBond> bondsOf(Navigator& navigator, Instance& type);

/// The name of a bond graph's kind of element, such as `TF`, if that is what the class is. Else empty.
std::string bondKindOf(const std::string& className);

/// Each method throws, with the reason, if the change would break a rule of bond graphs.
class BondEditor {
 public:
  BondEditor(Navigator& navigator, const std::string& className);

  /// With a free name and a law, as in `R R1(R = 1)`.
  std::string declaration(const std::string& kind);
  /// The bond points the other way if only that is allowed. A first bond goes after `endOfDeclarations`.
  std::vector<Fix> add(std::string from, std::string to, std::uint32_t endOfDeclarations) const;
  /// Bonds are known by their positions. Turning one of a two-port's turns the other too.
  std::vector<Fix> turn(std::size_t bond) const;
  std::vector<Fix> remove(std::size_t bond) const;
  std::vector<Fix> removeAllAt(const std::string& element) const;

 private:
  using Marks = std::vector<bool>;

  std::string kindOf(const std::string& element) const;
  std::vector<std::size_t> bondsAt(const std::string& element) const;
  std::string objection(const std::string& element, bool pointsIn) const;
  void mark(Marks& marks, std::size_t bond) const;
  bool continuesStatement(std::size_t bond) const;
  std::vector<Fix> removeMarked(const Marks& removed) const;

  Navigator& navigator_;
  Instance& type_;
  const syntax::Class& definition_;
  std::vector<Component> components_;
  std::vector<WrittenBond> bonds_;
};

}  // namespace orrery::service::diagram
