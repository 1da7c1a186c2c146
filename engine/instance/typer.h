#pragma once

#include <memory>

#include "instance/automata.h"
#include "instance/components.h"
#include "instance/expressions.h"
#include "instance/functions.h"
#include "instance/operators.h"
#include "instance/stamps.h"
#include "instance/statements.h"
#include "instance/values.h"

namespace orrery::instance {

/// Answers the operators that ask how a model is connected.
class Topology {
 public:
  virtual ~Topology() = default;
  virtual int cardinality(Member connector) = 0;
  virtual bool isRoot(Instance& node, SourceRange range) = 0;
  virtual bool rooted(Instance& node, SourceRange range) = 0;
  virtual const ir::Expr* inStream(Member stream, SourceRange range) = 0;
  virtual const ir::Expr* actualStream(Member stream, SourceRange range) = 0;
};

/// Gives sizes, types and values to the instance tree, and turns syntax into `ir`. Everything is computed on demand and
/// kept. Its parts do the work, and each owns its tables. They call each other, since a size may need any expression.
class Typer {
 public:
  Typer(Tree& tree, ir::Module& module, externals::Context& context, Diagnostics& diagnostics);
  ~Typer();

  Tree& tree() { return tree_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  ir::Module& module() { return module_; }
  ir::Builder& builder() { return builder_; }

  Components& components() { return components_; }
  Values& values() { return values_; }
  Expressions& expressions() { return expressions_; }
  Operators& operators() { return operators_; }
  Functions& functions() { return functions_; }
  Statements& statements() { return statements_; }
  Stamps& stamps() { return stamps_; }
  Dialects& dialects() { return *dialects_; }

  // What these answer differs from copy to copy.
  Automata& automata() {
    tree_.spoilTrace();
    return automata_;
  }
  /// Null until the connections are known.
  Topology* topology() {
    tree_.spoilTrace();
    return topology_;
  }
  void setTopology(Topology* topology) { topology_ = topology; }
  /// How deep one demand has led to another; see `Nesting`.
  int& nesting() { return nesting_; }

 private:
  Tree& tree_;
  ir::Module& module_;
  ir::Builder builder_;
  Diagnostics& diagnostics_;
  Topology* topology_ = nullptr;
  int nesting_ = 0;

  Components components_{*this};
  Values values_;
  Expressions expressions_{*this};
  Operators operators_{*this};
  Functions functions_{*this};
  Statements statements_{*this};
  Stamps stamps_{*this};
  std::unique_ptr<Dialects> dialects_;
  Automata automata_;
};

}  // namespace orrery::instance
