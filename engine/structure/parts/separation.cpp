#include "structure/parts/separation.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/disjoint_sets.h"
#include "structure/graph/components.h"
#include "structure/graph/matching.h"

namespace orrery::structure {
namespace {

using flat::scalar::Action;
using flat::scalar::Role;
using symbolic::NodeId;
using symbolic::Op;

/// A block with so many readers is repeated in their parts, and does not tie them together.
constexpr int kReadersOfCommonBlock = 16;
/// Each point of a run has a fixed cost, so small parts are gathered until they have so many rows with events, or rows.
constexpr int kGatheredEvents = 10;
constexpr int kGatheredRows = 1000;
constexpr int kFewestParts = 4;

class Separator {
 public:
  explicit Separator(const flat::scalar::System& system)
      : system_(system), graph_(*system.graph), variableCount_(static_cast<int>(system.variables.size())) {}

  std::optional<Separation> run() {
    writeOutFamilies();
    if (!readRows() || !match()) return std::nullopt;
    findNewDerivatives();
    findBlocks();
    findCommonBlocks();
    if (!gather(findParts())) return std::nullopt;
    return std::move(result_);
  }

 private:
  struct Row {
    bool hasEvents = false;
    bool mustRun = false;  ///< Its work cannot be left until somebody asks for its result.
    bool terminates = false;
    bool initial = false;
  };
  struct Block {
    bool mustRun = false;
    bool common = false;
    bool hasStates = false;
    int owner = kNone;  ///< The first block of its part, or `Separation::kJoint`. None if it is common.
    int lastPart = kNone;
  };

  bool isFree(VariableId variable) const { return system_.variables[variable].role == Role::FreeParameter; }
  int definitionOf(int column) const { return result_.definitions[VariableId(column)]; }

  void writeOutFamilies() {
    std::vector<flat::scalar::Equation>& all = result_.equations = system_.written->equations;
    for (const flat::scalar::Family& family : system_.written->families) expand(system_, family, all);
    result_.firstInitialEquation = static_cast<int>(all.size());
    all.insert(all.end(), system_.written->initialEquations.begin(), system_.written->initialEquations.end());
    for (const flat::scalar::Family& family : system_.written->initialFamilies) expand(system_, family, all);
  }

  /// Sets `found_` to the unknowns in the expressions.
  Row read(std::initializer_list<NodeId> roots) {
    Row row;
    found_.clear();
    pending_ = roots;
    for (++walk_; !pending_.empty() && separable_;) {
      const NodeId id = pending_.back();
      pending_.pop_back();
      if (!id || std::exchange(walks_[id.index], walk_) == walk_) continue;
      const symbolic::Node node = graph_[id];
      const bool remembers = node.op >= Op::Delay || node.op == Op::Previous;
      if (remembers || (node.op == Op::Call && graph_.callee(id).function->impure) || --work_ < 0) separable_ = false;
      if (node.op == Op::Variable && system_.variables[system_.variableOf(id)].role >= Role::FreeParameter)
        found_.push_back(node.index);
      if ((node.op == Op::Der || node.op == Op::Pre) && graph_.op(node.operands[0]) == Op::Variable)
        (node.op == Op::Der ? differentiated_ : remembered_)[system_.variableOf(node.operands[0])] = true;
      if (node.op == Op::Der) derivatives_.emplace_back(reads_.rowCount(), system_.variableOf(node.operands[0]));
      row.hasEvents = row.hasEvents || node.events || node.op == Op::Sample;
      row.mustRun = row.mustRun || row.hasEvents || node.op == Op::Pre || node.op >= Op::Initial;
      pending_.insert(pending_.end(), node.operands, node.operands + node.operandCount);
    }
    return row;
  }

  bool readRows() {
    // Many equations that share one wide expression would take quadratic time, and are not independent anyway.
    work_ = 30 * std::int64_t{graph_.size()};
    walks_.resize(graph_.size());
    differentiated_.resize(variableCount_);
    remembered_.resize(variableCount_);
    for (const flat::scalar::Equation& equation : result_.equations) {
      Row& row = rows_.emplace_back(read({equation.left, equation.right, equation.clock}));
      row.initial = reads_.addRow(found_) >= result_.firstInitialEquation;
      row.mustRun = row.mustRun || row.initial;
    }
    for (const std::vector<Action>* actions : {&system_.written->actions, &system_.written->initialActions}) {
      for (const Action& action : *actions) {
        Row& row = rows_.emplace_back(read({action.guard, action.value, action.target, action.message, action.clock}));
        row.mustRun = true;
        row.terminates = action.kind == Action::Kind::Terminate;
        const int number = reads_.addRow(found_);
        if (action.target && graph_.op(action.target) == Op::Variable)
          setters_.emplace_back(system_.variableOf(action.target), number);
      }
    }
    for (int row = result_.firstInitialEquation; row < std::ssize(result_.equations); ++row) {
      for (const int column : reads_[row]) {
        if (isFree(VariableId(column))) setters_.emplace_back(column, row);
      }
    }
    std::ranges::sort(setters_);
    return separable_;
  }

  /// A free parameter gets a row of its own, after all others.
  bool match() {
    Incidence unknowns(variableCount_);
    for (int row = 0; row < result_.firstInitialEquation; ++row) {
      found_.assign(reads_[row].begin(), reads_[row].end());
      std::erase_if(found_, [&](int column) { return isFree(VariableId(column)); });
      unknowns.addRow(found_);
    }
    Matching matching(unknowns);
    if (!matching.matchAll().empty()) return false;
    result_.definitions.assign(matching.rowsByColumn().begin(), matching.rowsByColumn().end());
    writtenRows_ = reads_.rowCount();
    for (const VariableId variable : system_.variables.ids()) {
      if (!isFree(variable)) continue;
      result_.definitions[variable] = reads_.addRow({});
      rows_.emplace_back();
    }
    variables_.resize(rows_.size());
    for (const VariableId variable : system_.variables.ids()) {
      if (result_.definitions[variable] != kNone) variables_[result_.definitions[variable]] = variable;
    }
    for (int row = 0; row < writtenRows_; ++row) {
      if (std::ranges::any_of(reads_[row], [&](int column) { return definitionOf(column) == kNone; })) return false;
    }
    return true;
  }

  /// A part computes only the derivatives that its own rows have. So a row must run in the part of a variable that it
  /// differentiates, unless that variable's own row does so too.
  void findNewDerivatives() {
    ByVariable<bool> computed(variableCount_);
    for (const auto& [row, variable] : derivatives_) {
      if (variable && result_.definitions[variable] == row) computed[variable] = true;
    }
    for (const auto& [row, variable] : derivatives_) {
      if (!variable || !computed[variable]) rows_[row].mustRun = true;
    }
  }

  /// For each row, the rows that it cannot do without.
  Incidence listNeeds() {
    Incidence needs(reads_.rowCount());
    std::vector<int> needed;
    for (int row = 0; row < reads_.rowCount(); ++row) {
      needed.clear();
      for (const int column : reads_[row]) needed.push_back(definitionOf(column));
      if (const VariableId own = variables_[row]) {
        const flat::scalar::Variable& variable = system_.variables[own];
        read({variable.start, variable.min, variable.max, variable.nominal});
        for (const int other : found_) needed.push_back(definitionOf(other));
        for (const auto& setter : std::ranges::equal_range(setters_, own, {}, &std::pair<VariableId, int>::first))
          needed.push_back(setter.second);
        rows_[row].mustRun = rows_[row].mustRun || differentiated_[own] || remembered_[own] || variable.fixed ||
                             variable.type == ir::Scalar::String || isFree(own);
      }
      std::erase(needed, kNone);
      needs.addRow(needed);
    }
    return needs;
  }

  void findBlocks() {
    const Incidence needs = listNeeds();
    std::vector<int> blockOf(needs.rowCount());
    std::iota(blockOf.begin(), blockOf.end(), 0);
    members_ = strongComponents(needs, blockOf);
    blocks_.resize(members_.rowCount());
    for (int block = 0; block < members_.rowCount(); ++block) {
      found_.clear();
      for (const int row : members_[block]) blockOf[row] = block;
      for (const int row : members_[block]) {
        for (const int other : needs[row]) found_.push_back(blockOf[other]);
        Block& own = blocks_[block];
        own.mustRun = own.mustRun || rows_[row].mustRun || members_[block].size() > 1;
        own.hasStates = own.hasStates || (variables_[row] && differentiated_[variables_[row]]);
      }
      std::erase(found_, block);
      std::ranges::sort(found_);
      found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
      uses_.addRow(found_);
    }
  }

  /// Also hands `mustRun` on to all that such blocks need.
  void findCommonBlocks() {
    std::vector<int> readers(blocks_.size());
    for (int block = members_.rowCount() - 1; block >= 0; --block) {
      Block& own = blocks_[block];
      if (!own.mustRun) continue;
      own.common = own.common || readers[block] >= kReadersOfCommonBlock;
      for (const int used : uses_[block]) {
        ++readers[used];
        blocks_[used].mustRun = true;
        blocks_[used].common = blocks_[used].common || own.common;
      }
    }
  }

  /// The blocks of each part, by its first block. Most rows of the result are empty.
  Incidence findParts() {
    DisjointSets sets(blocks_.size());
    for (int block = 0; block < members_.rowCount(); ++block) {
      for (const int used : uses_[block]) {
        if (blocks_[block].mustRun && !blocks_[used].common) sets.join(block, used);
      }
    }
    Incidence owners(members_.rowCount());
    for (int block = 0; block < members_.rowCount(); ++block) {
      int& owner = blocks_[block].owner;
      if (blocks_[block].mustRun && !blocks_[block].common) owner = sets.find(block);
      for (const int used : blocks_[block].mustRun ? std::span<const int>() : uses_[block]) {
        const int other = blocks_[used].owner;
        if (other != kNone) owner = owner == kNone || owner == other ? other : Separation::kJoint;
      }
      owners.addRow({&owner, owner >= 0 ? 1U : 0U});
    }
    return owners.transposed();
  }

  /// Adds the block, and all that it needs, to the part that is being gathered.
  void include(int root) {
    const int part = result_.parts.rowCount();
    for (found_ = {root}; !found_.empty();) {
      const int block = found_.back();
      found_.pop_back();
      const int earlier = std::exchange(blocks_[block].lastPart, part);
      if (earlier == part) continue;
      found_.insert(found_.end(), uses_[block].begin(), uses_[block].end());
      if (earlier != kNone) repeatedRows_ += static_cast<int>(members_[block].size());
      if (earlier != kNone && blocks_[block].hasStates) result_.repeatsStates = true;
      for (const int row : members_[block]) {
        gathered_.push_back(row);
        gatheredEvents_ += rows_[row].hasEvents ? 1 : 0;
        if (earlier == kNone && variables_[row]) result_.owners[variables_[row]] = part;
      }
    }
  }

  void closePart() {
    const int part = result_.parts.rowCount();
    for (const int block : commonInitials_) {
      if (std::ranges::all_of(uses_[block], [&](int used) { return blocks_[used].lastPart == part; })) include(block);
    }
    std::erase_if(gathered_, [&](int row) { return row >= writtenRows_; });
    std::ranges::sort(gathered_);
    result_.parts.addRow(gathered_);
    if (std::ranges::any_of(gathered_, [&](int row) { return rows_[row].terminates; })) result_.terminating = part + 1;
    mostEvents_ = std::max(mostEvents_, gatheredEvents_);
    gathered_.clear();
    gatheredEvents_ = repeatedRows_ = 0;
  }

  bool gather(const Incidence& parts) {
    result_.owners.assign(variableCount_, kNone);
    // Parts that can end the run come first, so that the others need not run beyond that end.
    const auto terminates = [&](int block) { return rows_[members_[block].front()].terminates; };
    const auto isCommon = [&](int block) { return blocks_[block].common; };
    std::vector<int> order;
    std::vector<int> later;
    for (int first = 0; first < parts.rowCount(); ++first) {
      if (parts[first].empty()) continue;
      (std::ranges::any_of(parts[first], terminates) ? order : later).push_back(first);
      if (rows_[members_[first].front()].initial && std::ranges::all_of(uses_[first], isCommon))
        commonInitials_.push_back(first);
    }
    order.insert(order.end(), later.begin(), later.end());
    for (const int first : order) {
      const bool full = gatheredEvents_ >= kGatheredEvents || std::ssize(gathered_) >= kGatheredRows;
      if (full && std::ssize(gathered_) >= 2 * repeatedRows_) closePart();
      for (const int block : parts[first]) include(block);
    }
    for (int block = 0; block < members_.rowCount(); ++block) {
      if (blocks_[block].owner == Separation::kJoint) {
        result_.owners[variables_[members_[block].front()]] = Separation::kJoint;
      } else if (blocks_[block].lastPart == kNone) {
        include(block);
      }
    }
    closePart();
    return result_.parts.rowCount() >= kFewestParts &&
           2 * mostEvents_ <= std::ranges::count(rows_, true, &Row::hasEvents);
  }

  const flat::scalar::System& system_;
  const symbolic::Graph& graph_;
  int variableCount_;
  Separation result_;

  std::vector<Row> rows_;
  Incidence reads_;
  int writtenRows_ = 0;
  std::vector<VariableId> variables_;                ///< The one that each row is matched to, if any.
  std::vector<std::pair<VariableId, int>> setters_;  ///< A variable, and another row that gives it a value.
  /// A row, and a variable that it differentiates; or none for a higher derivative.
  std::vector<std::pair<int, VariableId>> derivatives_;
  ByVariable<bool> differentiated_;
  ByVariable<bool> remembered_;

  Incidence members_;  ///< The rows of each block. A block comes after those that it uses.
  Incidence uses_;
  std::vector<Block> blocks_;
  std::vector<int> commonInitials_;  ///< Initial equations of common blocks, which go wherever those do.

  // Of the part that is being gathered.
  std::vector<int> gathered_;
  int gatheredEvents_ = 0;
  int repeatedRows_ = 0;
  int mostEvents_ = 0;

  std::vector<int> found_;
  std::vector<NodeId> pending_;
  std::vector<int> walks_;  ///< For each node, the last walk that reached it.
  int walk_ = 0;
  std::int64_t work_ = 0;
  bool separable_ = true;
};

}  // namespace

std::optional<Separation> separate(const flat::scalar::System& system) { return Separator(system).run(); }

}  // namespace orrery::structure
