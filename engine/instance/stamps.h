#pragma once

#include <vector>

#include "instance/typer_part.h"

namespace orrery::instance {

/// Types a text once for all copies of a class that agree in what it reads, and stamps out the rest.
///
/// The first copy is typed under a `Trace`. Another follows that trace from its own instance, and if all that it meets
/// has the same declaration, class, sizes and structural value, it gets the same expressions over its own variables.
/// So nothing needs to know what makes copies differ: a copy that differs is simply typed.
class Stamps : public TyperPart {
 public:
  using TyperPart::TyperPart;

  struct Result {
    ir::Operands copies = {};  ///< The expressions of a copy, until the next text is typed.
    int stamp = -1;            ///< The stamp that they came from or went into, counted from 0, or -1.
    bool isCopy = false;
  };
  /// Types the text, and lists all expressions of the outcome. If that may be copied, it returns true.
  using Typing = FunctionRef<bool(ir::Exprs& expressions)>;

  /// Whether there are enough copies for stamping to pay.
  bool serves(const Scope* scope) const;
  /// `text` is a node of the syntax tree, which stands in `scope` and in no loop.
  Result type(const void* text, Scope& scope, Typing typing);

 private:
  /// An expression, after its operands. Literals and gaps are shared.
  struct Node {
    const ir::Expr* original = nullptr;
    int step = 0;  ///< For a variable, the step that reaches it.
  };
  struct Stamp {
    std::span<const Trace::Step> steps;
    std::span<const Node> nodes;
    std::span<const int> operands;  ///< The operands of each node in turn, then the outcome, as places in `nodes`.
    int number = 0;
    Stamp* earlier = nullptr;  ///< Another stamp of the same text.
    bool hasFailed = false;
  };
  struct Key {
    const void* text = nullptr;
    const Pattern* pattern = nullptr;

    bool operator==(const Key&) const = default;
    std::size_t hash() const { return hashOfPair(text, reinterpret_cast<std::uintptr_t>(pattern)); }
  };
  struct History {
    Stamp* latest = nullptr;
    int traces = 0;
  };
  class Lister;

  Result typeAnew(const Key& key, Instance& root, Typing typing);
  bool fits(Stamp& stamp, Instance& root);
  Instance* follow(const Trace::Step& step, Instance& from);
  ir::Operands copy(const Stamp& stamp, Instances reached);

  int count_ = 0;
  HashMap<Key, History> histories_;
  std::vector<Instance*> reached_;  ///< By step, for each stamp that is being tried, innermost last.
  ir::Exprs made_;
};

}  // namespace orrery::instance
