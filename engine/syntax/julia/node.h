#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

/// The part of Julia that Modia and Engee models are written in.
namespace orrery::syntax::julia {

/// Julia's own syntax, before it is known what it declares.
struct Node {
  enum class Kind : std::uint8_t {
    Number,         ///< `text`
    String,         ///< `text`, escapes resolved
    Name,           ///< `text`; also `true`, `false`, and `:` and `end` as subscripts
    Operation,      ///< The operator `text` on one or two parts; `'` and `::` too
    Assign,         ///< The same for `=`, `+=`, `:=`, `~` and their like, and for `name = value` in a call
    Range,          ///< Two or three parts
    Call,           ///< The function, then its arguments; `text` is `.` for `f.(x)`
    Index,          ///< The array, then its subscripts
    Field,          ///< The owner and the Name
    Tuple,          ///< `(a, b)` or `a, b`
    Vector,         ///< `[a, b]`
    Stack,          ///< `[a; b]`, whose parts may be Rows
    Row,            ///< `[a b]`
    Comprehension,  ///< The item, then an Assign for each index
    Block,          ///< Statements
    If,             ///< The condition, a Block and perhaps another; `?:` too
    For,            ///< A Block, then an Assign for each index
    While,          ///< The condition and a Block
    Function,       ///< The signature and a Block
    Jump,           ///< `text` is `return`, `break` or `continue`; a part is the value
    Macro,          ///< `text` with its `@`, and the arguments. `u"m"` is the macro `@u_str`.
    Module,         ///< The Name and a Block
    Import,         ///< `text` is `using`, `import` or `export`; the Names after it
    Other,          ///< Valid Julia beyond the subset; `text` names the construct
  };
  Kind kind = Kind::Other;
  std::string text = {};
  SourceRange range = {};
  std::vector<Node> parts = {};
  int height = 1;
  bool parenthesized = false;

  bool is(Kind wanted, std::string_view spelling) const { return kind == wanted && text == spelling; }
  bool isName(std::string_view spelling) const { return is(Kind::Name, spelling); }
  /// For a call, the last name of what it calls.
  std::string_view callee() const {
    if (kind != Kind::Call) return {};
    return parts[0].kind == Kind::Field ? parts[0].parts[1].text : parts[0].text;
  }
};

/// The whole text as a Block. A line with an error is left out, and the error added to `errors`; one that leaves
/// nothing to go on with is thrown.
Node parse(const SourceFile& file, std::vector<Diagnostic>& errors);

}  // namespace orrery::syntax::julia
