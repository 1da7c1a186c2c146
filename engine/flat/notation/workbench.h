#pragma once

#include <set>
#include <string>
#include <vector>

#include "flat/scalar/system.h"
#include "instance/typer.h"
#include "symbolic/typeset.h"

namespace orrery::flat {

struct Attempt;

/// The component that a notation's class is lowered in, and the model that receives the result.
struct NotationSite {
  instance::Instance& instance;
  ComponentId component;
  instance::Typer& typer;
  Model& model;
  externals::Context& context;
  Diagnostics& diagnostics;
  Attempt* attempt = nullptr;

  /// The component's path, ready for a name to follow.
  std::string prefix() const;
  /// Adds a Real variable that no class declares.
  VariableId addVariable(const std::string& name, ir::Shape dims, std::string_view description, std::string_view unit,
                         SourceRange range) const;
  void equate(const ir::Expr* left, const ir::Expr* right, SourceRange range) const;
};

/// Chooses symbols for a derivation that look like none of the component's own names, nor like each other.
class FreeSymbols {
 public:
  explicit FreeSymbols(const NotationSite& site);

  /// The first of the two that is free; if neither is, the second with a number.
  std::string take(const std::string& usual, const std::string& otherwise);
  /// Whether no other name of the component is typeset as this one is.
  bool isDistinct(const std::string& name) const;
  /// Bold when typeset. As text it is in brackets if the letter is taken.
  symbolic::Formula matrixNamed(const std::string& letter) const;

 private:
  std::multiset<std::string> taken_;  ///< As LaTeX, in which `R2` and `R_2` are one.
};

/// One component's equations and some further expressions as an expression graph, for working on them symbolically.
class Workbench {
 public:
  Workbench(const NotationSite& site, const ir::Exprs& expressions);

  scalar::System& system() { return system_; }
  symbolic::Graph& graph() const { return *system_.graph; }
  /// The elements of one of the further expressions.
  const std::vector<symbolic::NodeId>& nodes(std::size_t expression) const { return nodes_[expression]; }
  symbolic::NodeId symbol(VariableId variable, int element = 0) const {
    return system_.node(system_.firstElement[variable.index] + element);
  }
  /// What a Variable node stands for.
  const scalar::Variable& variable(symbolic::NodeId symbol) const {
    return system_.variables[system_.variableOf(symbol)];
  }
  /// The right side of the component's first equation that has this variable alone on the left, or no node.
  symbolic::NodeId definition(symbolic::NodeId variable) const;
  /// A scalar's name within the component.
  std::string localName(int scalar) const;

 private:
  std::string prefix_;
  scalar::System system_;
  std::vector<std::vector<symbolic::NodeId>> nodes_;
  std::unordered_map<symbolic::NodeId, symbolic::NodeId> definitions_;
};

}  // namespace orrery::flat
