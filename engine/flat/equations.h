#pragma once

#include <set>
#include <span>
#include <vector>

#include "flat/model.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Types the equation and algorithm sections of a model's components (Modelica 3.6, chapter 8).
class Equations {
 public:
  Equations(instance::Typer& typer, Model& model) : typer_(typer), model_(model) {}

  void add(instance::Instance& component, ComponentId id);
  /// Makes the variables that a `when` defines discrete.
  void finish();

 private:
  using List = std::vector<Equation>;

  void addOrStamp(const syntax::Clause& clause, const instance::Place& place, List& list);
  void noteEventTargets(std::span<Equation> equations);
  void add(std::span<const syntax::Clause> clauses, const instance::Place& place, List& list);
  void equality(const syntax::Clause& clause, const instance::Place& place, List& list);
  void equate(const ir::Expr& left, const ir::Expr& right, SourceRange range, const instance::Place& place, List& list);
  void conditional(const syntax::Clause& clause, const instance::Place& place, List& list);
  void when(const syntax::Clause& clause, const instance::Place& place, List& list);
  void loop(const syntax::Clause& clause, std::size_t iterator, const instance::Place& place, List& list);
  void family(const syntax::Clause& clause, std::size_t iterator, const instance::Place& place, List& list);
  std::int64_t rounds(const syntax::Clause& clause, std::size_t iterator, const instance::Place& place);
  void checkDiscreteReals();
  Origin origin(SourceRange range) const { return {range, component_}; }

  instance::Typer& typer_;
  Model& model_;
  ComponentId component_;
  std::set<VariableId> setAtEvents_;
  std::vector<List> originals_;  ///< By the number of their stamp.
};

/// Objects if the expression can change between events.
void checkDiscrete(const ir::Expr& expr, Diagnostics& diagnostics);

}  // namespace orrery::flat
