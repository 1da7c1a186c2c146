#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/source.h"

namespace orrery::flat {

struct BondQuantity {
  const char* name;
  const char* unit;
};

struct BondDomain {
  const char* name;
  BondQuantity effort;
  BondQuantity flow;
  BondQuantity momentum;
  BondQuantity displacement;
};

/// In the order of the literals of `Orrery.BondGraph.Domain`.
constexpr std::array<BondDomain, 5> kBondDomains = {{
    {"General", {"Effort", ""}, {"Flow", ""}, {"Momentum", ""}, {"Displacement", ""}},
    {"Electrical", {"Voltage", "V"}, {"Current", "A"}, {"Flux linkage", "Wb"}, {"Charge", "C"}},
    {"Translational", {"Force", "N"}, {"Velocity", "m/s"}, {"Momentum", "N.s"}, {"Displacement", "m"}},
    {"Rotational", {"Torque", "N.m"}, {"Angular velocity", "rad/s"}, {"Angular momentum", "N.m.s"}, {"Angle", "rad"}},
    {"Hydraulic", {"Pressure", "Pa"}, {"Volume flow", "m3/s"}, {"Pressure momentum", "Pa.s"}, {"Volume", "m3"}},
}};

/// The structure of a bond graph. Elements and bonds are known by their positions.
struct BondGraph {
  enum class Kind : std::uint8_t { Se, Sf, R, C, I, TF, GY, J0, J1 };
  static constexpr std::array<const char*, 9> kKindNames = {"Se", "Sf", "R", "C", "I", "TF", "GY", "J0", "J1"};
  /// What the user gave to define a one-port.
  enum class Given : std::uint8_t { Modulus, Effort, Flow };

  struct Element {
    std::string name;
    Kind kind = Kind::Se;
    SourceRange range;
    Given given = Given::Modulus;
    int domain = 0;
    std::vector<int> bonds = {};  ///< Of a two-port, the one that points in comes first.

    bool stores() const { return kind == Kind::C || kind == Kind::I; }
  };

  struct Bond {
    int from = 0;
    int to = 0;
    SourceRange range;
    int stroke = -1;  ///< The element that receives the effort.
    int domain = 0;

    int opposite(int element) const { return element == from ? to : from; }
  };

  struct Stroke {
    int bond = 0;
    std::string reason;
  };

  std::vector<Element> elements;
  std::vector<Bond> bonds;
  std::vector<Stroke> strokes;   ///< In the order assigned.
  std::vector<int> freeChoices;  ///< Bonds whose causality nothing decided: each opens an algebraic loop.

  bool receivesEffort(int element, int bond) const { return bonds[bond].stroke == element; }
  bool inDerivativeCausality(int element) const {
    const Element& own = elements[element];
    return own.stores() && receivesEffort(element, own.bonds.front()) == (own.kind == Kind::C);
  }
};

/// Fails unless each element has the bonds that its kind needs, pointing the right way.
void checkBonds(BondGraph& graph);
/// The sequential causality assignment procedure of Karnopp and Rosenberg. A causal conflict is an error.
void assignCausality(BondGraph& graph);
/// Gives each bond the domain of the sources and junctions that it reaches without passing a two-port.
void spreadDomains(BondGraph& graph);

}  // namespace orrery::flat
