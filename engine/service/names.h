#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "flat/model.h"
#include "service/executable.h"

namespace orrery::service {

/// Translates between the names of results, such as `a.x[1,2]`, `c[Species.A]` and `der(a.v)`, and the flat model's
/// scalars.
class ResultNames {
 public:
  explicit ResultNames(const flat::Model& model) : model_(model) {}

  /// The scalar with this name, or every element if it names an array or leading subscripts of one.
  std::optional<std::vector<Quantity>> find(std::string_view name) const;
  /// Whether it has a subscript such as `Species.A`, which `spell` gives as a number.
  bool hasLiterals(const std::string& name) const;
  std::string spell(Quantity quantity) const;

 private:
  /// Its position among the variables, or -1.
  int variableNamed(std::string_view name) const;

  const flat::Model& model_;
  mutable HashMap<std::string_view, int> index_;
};

}  // namespace orrery::service
