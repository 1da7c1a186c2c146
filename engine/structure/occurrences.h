#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "structure/analysis.h"
#include "structure/graph/matching.h"
#include "symbolic/node_map.h"

namespace orrery::structure {

enum class Phase : std::uint8_t { Simulation, Initialization };

struct Occurrence {
  NodeId symbol;  ///< A Variable or an Element.
  /// The equation could determine it. Not so for what stands only in conditions, or is defined by a `when`.
  bool solvable = false;
};

/// Finds the variables that an equation needs at the same instant. A derivative counts as its variable.
class Scanner {
 public:
  Scanner(const Analysis& analysis, Phase phase);

  /// Valid until the next call.
  std::span<const Occurrence> operator()(const Equation& equation);
  Phase phase() const { return phase_; }

 private:
  void begin();
  bool isFresh(NodeId id);
  void walkValues();
  void walkConditions();
  const std::vector<Occurrence>& inputsOf(NodeId call);
  bool canDetermine(const Equation& equation, NodeId symbol) const;

  const Analysis& analysis_;
  const Graph& graph_;
  Phase phase_;
  symbolic::Contents only_;  ///< What may have unknowns.
  symbolic::NodeTable seen_;
  std::vector<NodeId> values_;
  std::vector<NodeId> conditions_;
  std::vector<Occurrence> found_;
  std::unordered_map<NodeId, std::vector<Occurrence>> wideCalls_;
  std::unique_ptr<Scanner> nested_;  ///< For the arguments of wide calls.
};

/// Steps through the members of a family, and follows the variables that some symbols stand for in each.
class MemberCursor {
 public:
  MemberCursor(const Graph& graph, const Family& family, std::span<const NodeId> symbols);

  bool done() const { return done_; }
  /// One for each symbol.
  std::span<const VariableId> variables() const { return variables_; }
  void advance();

 private:
  std::vector<int> sizes_;
  std::vector<int> counters_;
  std::vector<VariableId> variables_;
  std::vector<std::vector<int>> strides_;  ///< By loop, then by symbol.
  bool done_ = false;
};

/// A set of equations as a pattern with one row for each scalar equation, whose columns are the numbers of the unknown
/// variables that it could determine. The members of a family have rows but no expressions, until it
/// is expanded.
class Rows {
 public:
  /// Makes rows for the set as it is, families first. Variables added later count as unknown.
  Rows(Analysis& analysis, EquationSet& set, Phase phase, ByVariable<bool> unknown);

  const Incidence& incidence() const { return incidence_; }
  int count() const { return incidence_.rowCount(); }
  EquationSet& set() const { return set_; }
  Phase phase() const { return phase_; }
  bool isUnknown(VariableId variable) const { return variable >= unknown_.nextId() || unknown_[variable]; }

  /// The row's equation in the set; none if it has no expressions.
  EquationId equationOf(int row) const { return equations_[row]; }
  /// `kNone` unless the row belongs to a family that is not expanded.
  int familyOf(int row) const;
  int firstRowOf(int family) const { return families_[family].first; }
  bool isExpanded(int family) const { return families_[family].expanded; }
  const flat::Origin& originOf(int row) const;

  int add(const Equation& equation);
  void add(const Family& family);
  /// A row without an equation, which stands for the variable keeping its start value.
  int addBare(VariableId variable);
  void expand(int family);
  /// Those that are not expanded. The set itself keeps them all.
  std::vector<Family> wholeFamilies() const;

 private:
  struct Span {
    int first = 0;
    int last = 0;
    bool expanded = false;
  };

  int addRow(EquationId equation);
  void addRows(const Family& family);

  Analysis& analysis_;
  EquationSet& set_;
  Phase phase_;
  ByVariable<bool> unknown_;
  Scanner scan_;
  Incidence incidence_;
  std::vector<EquationId> equations_;
  std::vector<Span> families_;
  std::vector<int> columns_;
};

/// In a matching of `Rows`: the variable that the row determines, if any.
inline VariableId variableOfRow(const Matching& matching, int row) { return VariableId(matching.columnOf(row)); }
/// And the row that determines the variable, or `kNone`.
inline int rowOf(const Matching& matching, VariableId variable) { return matching.rowOf(variable.index); }
/// The columns of a part of it.
std::vector<VariableId> variablesOf(const Part& part);

/// Whether the status is `Status::Unknown`.
ByVariable<bool> unknownsOf(const Analysis& analysis);
/// The same, less the variables that have a derivative.
ByVariable<bool> highestUnknownsOf(const Analysis& analysis);

}  // namespace orrery::structure
