#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/stack.h"
#include "syntax/julia/node.h"
#include "syntax/julia/tokens.h"
#include "syntax/lexer.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

/// The one error after which reading can go on at the next line.
constexpr Code kBadSyntax = "syntax";

using Symbols = std::initializer_list<std::string_view>;

constexpr std::size_t kMostSkippedLines = 10;

/// Precedence climbing, in the order of Julia's manual ("Operator Precedence and Associativity").
class JuliaParser {
 public:
  JuliaParser(const SourceFile& file, std::vector<Diagnostic>& errors) : tokens_(tokenize(file)), errors_(errors) {}

  Node file() {
    Node result = block();
    if (now().kind != Lexeme::Kind::EndOfText) {
      fail("syntax", now().range, "there is nothing for this '{}' to close", now().text);
    }
    return result;
  }

 private:
  using enum Node::Kind;

  /// What brackets and blocks change about the reading of what is inside them.
  struct Mode {
    bool ignoresLines = false;
    bool spacesSeparate = false;
    bool inIndex = false;
    bool colonEnds = false;  ///< Between `?` and `:`.
  };

  /// One more level of nesting, until the end of the block.
  struct Level {
    explicit Level(JuliaParser& parser) : depth(parser.depth_, parser.depth_ + 1), guard(parser.now().range) {
      parser.checkDepth(parser.depth_);
    }

    Scoped<int> depth;
    StackGuard guard;
  };

  const Lexeme& now() {
    while (mode_.ignoresLines && tokens_[next_].kind == Lexeme::Kind::Newline) ++next_;
    return tokens_[next_];
  }
  const Lexeme& take() {
    last_ = &now();
    if (last_->kind != Lexeme::Kind::EndOfText) ++next_;
    return *last_;
  }
  bool atAny(Symbols symbols) {
    return std::ranges::any_of(symbols, [&](std::string_view symbol) { return now().is(symbol); });
  }
  bool accept(std::string_view symbol) {
    if (!now().is(symbol)) return false;
    take();
    return true;
  }
  bool touches(std::string_view symbol) { return tokens_[next_].is(symbol) && !tokens_[next_].spaceBefore; }
  bool atLineEnd() { return now().kind >= Lexeme::Kind::Newline; }
  bool atBlockEnd() {
    return now().kind == Lexeme::Kind::EndOfText || atAny({"end", "else", "elseif", "catch", "finally"});
  }
  bool atStatementEnd() { return atLineEnd() || atBlockEnd() || atAny({";", ")", "]", ","}); }
  void skipLines() {
    while (now().kind == Lexeme::Kind::Newline) ++next_;
  }

  [[noreturn]] void expected(std::string_view what, std::vector<Note> notes = {}) {
    std::string found = fmt::format("'{}'", now().text);
    if (now().kind == Lexeme::Kind::String) found = "a string";
    if (atLineEnd()) found = now().kind == Lexeme::Kind::Newline ? "the end of the line" : "the end of the text";
    fail("syntax", now().range, fmt::format("expected {}, but found {}", what, found), std::move(notes));
  }
  void close(std::string_view closing, const Lexeme& opening) {
    if (accept(closing)) return;
    if (now().kind == Lexeme::Kind::EndOfText && closing == "end") {
      fail("missing-end", opening.range, "this '{}' has no '{}'", opening.text, closing);
    }
    if (closing != "end" &&
        (now().kind == Lexeme::Kind::EndOfText || tokens_[next_ - 1].kind == Lexeme::Kind::Newline)) {
      fail("syntax", opening.range, "this '{}' has no '{}'", opening.text, closing);
    }
    expected(fmt::format("'{}'", closing), {{opening.range, fmt::format("to close this '{}'", opening.text)}});
  }
  void checkDepth(int depth) {
    if (depth <= limits::kSyntaxDepth) return;
    fail("limit", now().range, "this is nested or chained more deeply than the limit of {} levels",
         limits::kSyntaxDepth);
  }

  template <class... Parts>
  Node node(Node::Kind kind, std::string_view text, SourceRange start, Parts... parts) {
    Node result{kind, std::string(text), start};
    (add(result, std::move(parts)), ...);
    return finish(std::move(result));
  }
  void add(Node& whole, Node part) {
    whole.height = std::max(whole.height, part.height + 1);
    checkDepth(whole.height);
    whole.parts.push_back(std::move(part));
  }
  Node finish(Node result) const {
    if (last_ != nullptr) result.range.end = std::max(result.range.end, last_->range.end);
    return result;
  }
  /// Takes the operator, and the operand after it on this or a later line.
  template <class Rule>
  Node infix(Node::Kind kind, Node left, const Rule& rule) {
    const Level level(*this);
    const std::string_view symbol = take().text;
    skipLines();
    const SourceRange start = left.range;
    Node right = rule();
    return node(kind, symbol, start, std::move(left), std::move(right));
  }

  Node block() {
    const Scoped mode(mode_, Mode());
    Node result{Block, "", now().range};
    while (true) {
      while (now().kind == Lexeme::Kind::Newline || now().is(";")) ++next_;
      if (atBlockEnd()) return finish(std::move(result));
      const std::size_t start = next_;
      try {
        Node statement = assignment(true);
        // A doc string may stand on the line of what it describes.
        if (!atLineEnd() && !atBlockEnd() && !now().is(";") && statement.kind != String) {
          expected("an operator or the end of the line");
        }
        add(result, std::move(statement));
      } catch (const Error& error) {
        if (error.diagnostic.code != kBadSyntax || errors_.size() >= kMostSkippedLines) throw;
        errors_.push_back(error.diagnostic);
        for (next_ = start; !atLineEnd();) ++next_;
      }
    }
  }

  Node assignment(bool commasJoin) {
    Node left = ternary();
    if (commasJoin && now().is(",")) {
      const SourceRange start = left.range;
      left = node(Tuple, "", start, std::move(left));
      while (accept(",")) {
        skipLines();
        add(left, ternary());
      }
      left = finish(std::move(left));
    }
    if (!atAny({"=", "+=", "-=", "*=", "/=", "^=", ":=", "~", ".=", ".+=", ".-=", ".*=", "./="})) return left;
    return infix(Assign, std::move(left), [&] { return assignment(commasJoin); });
  }

  Node ternary() {
    const Level level(*this);
    Node test = binary(0);
    const SourceRange start = test.range;
    if (atAny({"->", "=>"})) return infix(Operation, std::move(test), [&] { return ternary(); });
    if (!accept("?")) return test;
    const auto branch = [&](bool colonEnds) {
      const Scoped ends(mode_.colonEnds, colonEnds);
      skipLines();
      const SourceRange at = now().range;
      return node(Block, "", at, ternary());
    };
    Node first = branch(true);
    skipLines();
    if (!accept(":")) expected("':' and the value for the other case");
    Node second = branch(mode_.colonEnds);
    return node(If, "", start, std::move(test), std::move(first), std::move(second));
  }

  /// From 0 for the loosest; -1 if no binary operator is next.
  int precedence() {
    if (now().kind != Lexeme::Kind::Symbol) return now().text == "in" && !mode_.spacesSeparate ? 2 : -1;
    if (mode_.spacesSeparate && now().spaceBefore && !tokens_[next_ + 1].spaceBefore && atAny({"+", "-", ":"}))
      return -1;
    if (now().is("||")) return 0;
    if (now().is("&&")) return 1;
    if (atAny({"<", "<=", ">", ">=", "==", "!=", "===", "!==", "<:", ".<", ".<=", ".>", ".>=", ".==", ".!=", "|>"}))
      return 2;
    if (now().is(":")) return mode_.colonEnds ? -1 : 3;
    if (atAny({"+", "-", ".+", ".-", "|"})) return 4;
    return atAny({"*", "/", "%", "÷", "\\", "&", ".*", "./", "⋅", "×", "//", "<<", ">>"}) ? 5 : -1;
  }

  Node binary(int least) {
    Node left = unary();
    for (int level = precedence(); level >= least; level = precedence()) {
      const bool extendsRange = now().is(":") && left.kind == Range && left.parts.size() == 2 && !left.parenthesized;
      const Node::Kind kind = now().is(":") ? Range : Operation;
      // `&&` and `||` group to the right.
      left = infix(kind, std::move(left), [&] { return binary(level <= 1 ? level : level + 1); });
      if (!extendsRange) continue;
      std::vector<Node> bounds = std::move(left.parts[0].parts);
      bounds.push_back(std::move(left.parts[1]));
      left.parts = std::move(bounds);
    }
    return left;
  }

  Node unary() {
    const Level level(*this);
    const SourceRange start = now().range;
    if (atAny({"-", "+", "!", "√", "::", "$"})) {
      const std::string_view symbol = take().text;
      return node(Operation, symbol, start, unary());
    }
    Node left = power();
    // `2x`, `3(a + b)` and `(a + b)x` are products.
    while (!tokens_[next_].spaceBefore && (last_->kind == Lexeme::Kind::Number || last_->is(")") || last_->is("'")) &&
           (tokens_[next_].kind == Lexeme::Kind::Name || touches("(") || touches("√"))) {
      Node right = touches("√") ? unary() : power();
      left = node(Operation, "*", start, std::move(left), std::move(right));
    }
    return left;
  }

  Node power() {
    Node base = postfix();
    return atAny({"^", ".^"}) ? infix(Operation, std::move(base), [&] { return unary(); }) : std::move(base);
  }

  Node postfix() {
    const SourceRange start = now().range;
    Node result = primary();
    while (result.kind != Number || result.parenthesized) {
      const bool broadcasts = touches(".") && tokens_[next_ + 1].is("(");
      if (broadcasts) take();
      if (touches("(")) {
        result = list(node(Call, broadcasts ? "." : "", start, std::move(result)), ")");
      } else if (touches("[")) {
        result = list(node(Index, "", start, std::move(result)), "]");
      } else if (touches("{")) {
        result = list(node(Index, "{", start, std::move(result)), "}");
      } else if (touches(".")) {
        take();
        const Lexeme& name = take();
        if (name.kind > Lexeme::Kind::Macro) fail("syntax", name.range, "expected a name after '.'");
        result = node(Field, "", start, std::move(result), node(Name, name.text, name.range));
      } else if (touches("'") || touches("...")) {
        const std::string_view symbol = take().text;
        result = node(Operation, symbol, start, std::move(result));
      } else if (result.kind == Call && now().is("do")) {
        const Lexeme& word = take();
        Node body = block();
        close("end", word);
        result = node(Other, "'do'", start, std::move(body));
      } else if (now().is("::")) {
        result = infix(Operation, std::move(result), [&] { return postfix(); });
      } else {
        break;
      }
    }
    return result;
  }

  /// Adds the items in the brackets that open next. Those after a `;` are named arguments like any other.
  Node list(Node whole, std::string_view closing) {
    const Lexeme& opening = take();
    const Scoped mode(mode_, Mode{.ignoresLines = true, .inIndex = closing == "]" || mode_.inIndex});
    accept(";");
    while (!now().is(closing) && now().kind != Lexeme::Kind::EndOfText) {
      add(whole, comprehension(assignment(false)));
      if (now().is(";") && whole.kind == Tuple) whole.kind = Block;
      if (!accept(",") && !accept(";")) break;
      if (whole.kind == Tuple) whole.text = ",";
    }
    close(closing, opening);
    return finish(std::move(whole));
  }

  Node comprehension(Node item) {
    if (!accept("for")) return item;
    const SourceRange start = item.range;
    Node result = indices(node(Comprehension, "", start, std::move(item)));
    while (atAny({"if", "for"})) {
      result.kind = Other;
      result.text = "a comprehension with 'if' or a second 'for'";
      take();
      assignment(true);
    }
    return result;
  }

  Node indices(Node whole) {
    do {
      skipLines();
      Node name = unary();
      if (!now().is("=") && now().text != "in") expected("'in'");
      add(whole, infix(Assign, std::move(name), [&] { return ternary(); }));
    } while (accept(","));
    return finish(std::move(whole));
  }

  Node brackets() {
    const Lexeme& opening = take();
    const Scoped mode(mode_, Mode{.spacesSeparate = true, .inIndex = mode_.inIndex});
    Node whole{Vector, "", opening.range};
    for (skipLines(); !now().is("]") && now().kind != Lexeme::Kind::EndOfText; skipLines()) {
      Node row{Row, "", now().range};
      do {
        add(row, assignment(false));
      } while (!atStatementEnd() && !now().is("for"));
      const bool endsLine = atLineEnd();
      row = finish(std::move(row));
      skipLines();
      if (row.parts.size() == 1 && now().is("for")) {
        mode_ = {.ignoresLines = true};
        whole = comprehension(std::move(row.parts[0]));
        whole.range = opening.range;
        break;
      }
      const bool stacks = row.parts.size() > 1 || now().is(";") || (endsLine && !atAny({",", "]"}));
      if (stacks) whole.kind = Stack;
      add(whole, row.parts.size() == 1 ? std::move(row.parts[0]) : std::move(row));
      if (now().is(",") && whole.kind == Stack)
        fail("syntax", now().range, "an array has commas, or spaces and semicolons, not both");
      if (!accept(",") && !accept(";") && !endsLine) break;
    }
    close("]", opening);
    return finish(std::move(whole));
  }

  Node primary() {
    const Lexeme& first = now();
    if (first.is("(")) {
      Node inside = list({Tuple, "", first.range}, ")");
      if (inside.parts.size() == 1 && inside.text.empty()) {
        Node only = std::move(inside.parts[0]);
        if (only.kind != Name && only.kind != Number) only.range = inside.range;
        inside = std::move(only);
      }
      inside.parenthesized = true;
      return inside;
    }
    if (first.is("[")) return brackets();
    if (first.is("end") && mode_.inIndex) return node(Name, take().text, first.range);
    if (first.kind == Lexeme::Kind::Keyword) return keywordForm();
    if (first.kind == Lexeme::Kind::Macro) return macro();
    if (accept(":")) {
      if (atAny({",", "]", ")"})) return node(Name, ":", first.range);
      return node(Other, "a quoted expression", first.range, primary());
    }
    if (first.kind == Lexeme::Kind::Symbol && precedence() >= 0 && tokens_[next_ + 1].is(",")) {
      return node(Other, "an operator as a value", take().range);
    }
    if (first.kind >= Lexeme::Kind::Symbol) expected("an expression");
    take();
    if (first.kind == Lexeme::Kind::Character) return node(Other, "a character", first.range);
    if (first.kind == Lexeme::Kind::Number) return node(Number, first.text, first.range);
    if (first.kind == Lexeme::Kind::String) {
      const std::size_t extra = first.text.size() >= 6 && first.text.starts_with(R"(""")") ? 2 : 0;
      return node(String, unescape(first.text.substr(extra, first.text.size() - (2 * extra))), first.range);
    }
    if (tokens_[next_].kind == Lexeme::Kind::String && !tokens_[next_].spaceBefore) {
      return node(Macro, fmt::format("@{}_str", first.text), first.range, primary());
    }
    if (first.text == "mutable" && now().is("struct")) return keywordForm();
    if ((first.text == "abstract" || first.text == "primitive") && now().text == "type") {
      while (!atBlockEnd()) take();
      close("end", first);
      return node(Other, "a type definition", first.range);
    }
    return node(Name, first.text, first.range);
  }

  Node macro() {
    const Lexeme& name = take();
    Node result{Macro, std::string(name.text), name.range};
    if (touches("(")) return list(std::move(result), ")");
    const Scoped mode(mode_, Mode{.spacesSeparate = true});
    while (!atStatementEnd()) add(result, assignment(true));
    return finish(std::move(result));
  }

  Node conditional(const Lexeme& opening) {
    const Level level(*this);
    Node result{If, "", last_->range};
    add(result, ternary());
    add(result, block());
    if (accept("elseif")) {
      const SourceRange start = last_->range;
      add(result, node(Block, "", start, conditional(opening)));
      return finish(std::move(result));
    }
    if (accept("else")) add(result, block());
    close("end", opening);
    return finish(std::move(result));
  }

  Node keywordForm() {
    if (atBlockEnd() || now().is("do")) expected("an expression");
    const Lexeme& word = take();
    const Scoped mode(mode_, Mode());
    if (word.is("if")) return conditional(word);
    if (word.is("const") || word.is("local") || word.is("global")) {
      const Scoped depth(depth_, depth_ + 1);
      Node declared = assignment(true);
      return word.is("global") ? node(Other, "'global'", word.range) : std::move(declared);
    }
    if (word.is("return") || word.is("break") || word.is("continue")) {
      return atStatementEnd() ? node(Jump, word.text, word.range) : node(Jump, word.text, word.range, assignment(true));
    }
    if (word.is("using") || word.is("import") || word.is("export")) {
      Node names{Import, std::string(word.text), word.range};
      while (!atLineEnd() && !now().is(";")) {
        if (take().is(",")) skipLines();
        if (last_->kind == Lexeme::Kind::Name) add(names, node(Name, last_->text, last_->range));
      }
      return finish(std::move(names));
    }
    Node result{Other, fmt::format("'{}'", word.text), word.range};
    if (word.is("function") || word.is("while") || word.is("module")) {
      result.kind = word.is("function") ? Function : While;
      if (word.is("module")) result.kind = Module;
      add(result, ternary());
      if (now().text == "where") {
        while (!atLineEnd()) take();
      }
    }
    if (word.is("for")) result = indices({For, "", word.range});
    Node body = block();
    while (word.is("try") && (accept("catch") || accept("finally"))) block();
    close("end", word);
    if (word.is("begin")) {
      body.range.begin = word.range.begin;
      return finish(std::move(body));
    }
    add(result, std::move(body));
    if (word.is("for")) std::rotate(result.parts.begin(), result.parts.end() - 1, result.parts.end());
    return finish(std::move(result));
  }

  std::vector<Lexeme> tokens_;
  std::vector<Diagnostic>& errors_;
  std::size_t next_ = 0;
  const Lexeme* last_ = nullptr;
  Mode mode_;
  int depth_ = 0;
};

}  // namespace

Node parse(const SourceFile& file, std::vector<Diagnostic>& errors) { return JuliaParser(file, errors).file(); }

}  // namespace orrery::syntax::julia
