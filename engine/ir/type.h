#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/name.h"
#include "ir/shape.h"

namespace orrery::ir {

enum class Scalar : std::uint8_t {
  Real,
  Integer,
  Boolean,
  String,
  Enumeration,
  Clock,
  Object,  ///< An external object.
  Record,  ///< Only while typing: a flat model and its functions hold a record's fields apart.
  None,    ///< Of a `Call` node, whose values are read through `Output` nodes.
};

struct Enumeration {
  std::string name;
  std::vector<Name> literals;
};

struct Record;

struct Type {
  Scalar scalar = Scalar::Real;
  Shape dims = {};
  const Enumeration* enumeration = nullptr;
  const Record* record = nullptr;  ///< Also names the class of an external object.

  int rank() const { return static_cast<int>(dims.size()); }
  bool isScalar() const { return dims.empty(); }
  bool isNumeric() const { return scalar == Scalar::Real || scalar == Scalar::Integer; }
  Type withDims(Shape newDims) const { return {scalar, newDims, enumeration, record}; }
};

struct Record {
  std::string name;
  std::vector<Name> fields;
};

/// In rising order: an expression varies as much as its most variable part.
enum class Variability : std::uint8_t { Constant, Parameter, Discrete, Continuous };

}  // namespace orrery::ir
