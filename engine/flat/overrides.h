#pragma once

#include <map>
#include <string>
#include <vector>

#include "flat/flatten.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Puts the values that the user sets in place of parameters' bindings.
class Overrides {
 public:
  Overrides(const std::vector<Override>& overrides, instance::Typer& typer, instance::Instance& root);

  const ir::Expr* apply(instance::Instance& component, const ir::Expr* binding);
  /// For each name such as `x.start`, adds a parameter of that name, from which the variable starts.
  void setStartValues(Model& model);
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
  void setStartValue(Model& model, VariableId variable, int element, const Entry& entry);

  instance::Typer& typer_;
  instance::Instance& root_;
  std::map<std::string, std::vector<Entry>> entries_;  ///< By the variable's name.
  HashMap<Name, bool> lastNames_;
};

}  // namespace orrery::flat
