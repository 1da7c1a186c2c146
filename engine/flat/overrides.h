#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "flat/flatten.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Puts the values that the user sets in place of parameters' bindings.
class Overrides {
 public:
  Overrides(const std::vector<Override>& overrides, instance::Typer& typer, instance::Instance& root);

  const ir::Expr* apply(instance::Instance& component, const ir::Expr* binding);
  /// Fails for a name that is no parameter of the model.
  void requireAllUsed(const Model& model) const;

 private:
  struct Entry {
    std::string name;
    std::vector<int> subscripts;
    std::string value;
    bool used = false;
  };

  const ir::Expr* value(const Entry& entry, instance::Instance& component);

  instance::Typer& typer_;
  instance::Instance& root_;
  std::unordered_map<std::string, std::vector<Entry>> entries_;  ///< By the variable's name.
};

}  // namespace orrery::flat
