#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/expression.h"

namespace orrery::ir {

struct Statement;
using Block = std::vector<Statement>;

struct Branch {
  const Expr* condition = nullptr;  ///< Null for `else`. That of a `when` may be a vector.
  Block body;
};

struct Statement {
  enum class Kind : std::uint8_t {
    /// Evaluates all `values`, then stores each in its target: a Local or Variable, or one Subscript of it. A whole
    /// local with unknown sizes takes those of its value.
    Assign,
    Allocate,  ///< Gives the Local `targets[0]` the sizes in `values`, and zeros or empty strings.
    Evaluate,  ///< The Call `values[0]`, for its effects.
    If,        ///< `branches`
    When,      ///< `branches`; only in models.
    While,     ///< One branch.
    For,       ///< Iterator `iterator` over the vector `values[0]`; one branch without a condition.
    Break,
    Return,
    Assert,     ///< `values`: condition, message, level (1 warning, 2 error)
    Terminate,  ///< `values`: message
    Reinit,     ///< Sets the state `targets[0]` to `values[0]`.
    /// Calls `external` with `values` as its arguments. `targets` has one entry for each argument, the Local that
    /// receives what the routine leaves in it or null, and a last one for the result or null.
    External,
  };
  Kind kind = Kind::Assign;
  SourceRange range;
  std::vector<const Expr*> targets = {};
  std::vector<const Expr*> values = {};
  std::vector<Branch> branches = {};
  int iterator = 0;
  Name external = {};
  int cFunction = -1;  ///< If `external` is the model's own C code, its number among the compilation's C functions.
};

/// Starts as zeros if its sizes are known, and otherwise empty until it is assigned or allocated.
struct Local {
  std::string name;
  Type type;
};

/// What a `derivative` annotation promises.
struct Derivative {
  /// Takes all the inputs of the annotated function, then the time derivatives of those in `differentiated`.
  const Function* function = nullptr;
  /// Above 1, it holds only for calls that came from differentiating with the annotation of the order below.
  int order = 1;
  std::vector<int> differentiated;
  /// It holds only if these inputs have a zero derivative.
  std::vector<int> constant;
  /// These inputs are taken to follow from the others (`noDerivative`), so it gives no partial derivatives.
  std::vector<int> dependent;
  /// For each output of the annotated function, the output of `function` that is its derivative, or -1.
  std::vector<int> outputs;
};

/// What an `inverse` annotation promises, for a function with one scalar output.
struct Inverse {
  int input = 0;
  const Expr* value = nullptr;  ///< That input, in terms of the Locals for the other inputs and the output.
};

enum class Inlining : std::uint8_t { Unspecified, Early, AfterIndexReduction, Never };

struct Function {
  std::string name;
  SourceRange range;
  std::vector<Local> locals;  ///< The inputs come first.
  int inputCount = 0;
  std::vector<int> outputs;  ///< Indices into `locals`.
  Block body;                ///< Begins with the allocations and bindings of the locals.
  bool impure = false;
  bool generatesEvents = false;
  Inlining inlining = Inlining::Unspecified;
  std::vector<Derivative> derivatives;
  std::vector<Inverse> inverses;
  std::string language;                  ///< Of an external function.
  std::string externalAnnotation;        ///< The entries that say where its C code is.
  const Function* destructor = nullptr;  ///< Of the external object that this function makes.
};

}  // namespace orrery::ir
