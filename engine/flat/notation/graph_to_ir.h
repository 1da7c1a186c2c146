#pragma once

#include <span>
#include <unordered_map>

#include "flat/notation/workbench.h"

namespace orrery::flat {

/// Writes nodes of a workbench's graph as expressions of the flat model. A large part that is used more than once
/// becomes a variable, `energy.term1`, so that the exported text stays as small as the graph.
class GraphToIr {
 public:
  GraphToIr(const NotationSite& site, Workbench& bench, SourceRange range)
      : site_(site), bench_(bench), range_(range) {}

  /// Has a symbol written as this expression.
  void define(symbolic::NodeId symbol, const ir::Expr* value) { written_[symbol] = value; }
  ir::Exprs write(std::span<const symbolic::NodeId> roots);

 private:
  const ir::Expr* convert(symbolic::NodeId id);
  const ir::Expr* symbol(symbolic::NodeId id);
  const ir::Expr* call(symbolic::NodeId id, const ir::Exprs& elements);

  const NotationSite& site_;
  Workbench& bench_;
  SourceRange range_;
  std::unordered_map<symbolic::NodeId, const ir::Expr*> written_;
  int terms_ = 0;
};

}  // namespace orrery::flat
