#pragma once

#include <array>
#include <optional>

#include "flat/model.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Of the variable's shape: its `start`, or else the value nearest to zero that its `min` and `max` allow.
const ir::Expr* startValue(const Variable& v, ir::Builder& builder);

/// Turns the primitive components into the model's variables.
class Variables {
 public:
  Variables(instance::Typer& typer, Model& model) : typer_(typer), model_(model) {}

  /// Adds the variable, with the equation that its binding stands for, if any.
  void declare(instance::Instance& component, ComponentId owner);

 private:
  class Declarer;
  static constexpr std::size_t kAttributes = 10;
  /// What a type gives to all its variables, as far as any has asked.
  struct Inherited {
    std::optional<unsigned> modified;  ///< A bit for each attribute.
    std::array<const ir::Expr*, kAttributes> constants = {};
    std::optional<bool> isDifference;
  };

  instance::Typer& typer_;
  Model& model_;
  HashMap<const instance::Ancestry*, Inherited*> types_;
};

}  // namespace orrery::flat
