#include "service/editor/format.h"

#include <algorithm>
#include <map>

#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

using K = syntax::TokenKind;
using syntax::Token;

constexpr int kIndent = 2;

bool opens(K kind) { return isOneOf(kind, {K::LeftParen, K::LeftBracket, K::LeftBrace}); }
bool closes(K kind) { return isOneOf(kind, {K::RightParen, K::RightBracket, K::RightBrace}); }
bool endsValue(K kind) {
  return closes(kind) || isOneOf(kind, {K::Identifier, K::Integer, K::Real, K::String, K::True, K::False, K::End});
}

class Formatter {
 public:
  explicit Formatter(const syntax::Document& document) : file_(document.source), text_(file_.text()) {
    for (const syntax::Unit& unit : document.units) {
      for (const syntax::Element* element : unit.classes) mark(*element, 0);
    }
  }

  std::vector<Fix> run() {
    Token before{.kind = K::Semicolon, .end = file_.offset({1, 1})};
    for (Token token = syntax::scan(text_, before.end);; token = syntax::scan(text_, token.end)) {
      const SourceRange gap{&file_, before.end, token.begin};
      if (token.kind == K::EndOfText) {
        if (before.begin != before.end) replace(gap, lineBreaks(gap.text()).empty() ? "\n" : lineBreaks(gap.text()));
        return std::move(edits_);
      }
      if (token.startsLine || before.begin == before.end) {
        replace(gap, lineBreaks(gap.text()) + std::string(indentation(token), ' '));
      } else if (token.kind != K::Comment && before.kind != K::Comment && annotationDepth_ < 0) {
        space(before, token, gap);
      }
      if (token.kind != K::Comment) pass(token);
      before = token;
    }
  }

 private:
  // The tree tells where statements start and how deep they lie; the tokens tell the rest.
  void mark(const syntax::Element& element, int level) {
    levels_[element.range.begin] = level;
    if (element.definition == nullptr || element.definition->form > syntax::Class::Form::Extending) return;
    bodies_.push_back(element.definition->range);
    for (const syntax::Element* inner : element.definition->elements) mark(*inner, level + 1);
    for (const syntax::Section& section : element.definition->sections) {
      levels_[section.range.begin] = level;
      mark(section.clauses, level + 1);
    }
    if (element.definition->notation != syntax::Notation::Equations) notations_.push_back(element.definition->range);
    for (const syntax::Bond& bond : element.definition->bonds) levels_[bond.from.range.begin] = level + 1;
  }

  void mark(const std::vector<syntax::Clause>& clauses, int level) {
    for (const syntax::Clause& clause : clauses) {
      levels_[clause.range.begin] = level;
      if (!clause.branches.empty()) bodies_.push_back(clause.range);
      for (const syntax::Branch& branch : clause.branches) mark(branch.body, level + 1);
    }
  }

  static int around(const std::vector<SourceRange>& ranges, const Token& token) {
    return static_cast<int>(std::ranges::count_if(
        ranges, [&](const SourceRange& range) { return range.begin < token.begin && token.begin < range.end; }));
  }

  /// Nothing if the token continues a statement.
  std::optional<int> level(const Token& token) const {
    if (const auto found = levels_.find(token.begin); found != levels_.end()) return found->second;
    if (depth_ > 0) return std::nullopt;
    const bool closesBody = isOneOf(token.kind, {K::End, K::Public, K::Protected, K::External, K::Elsewhen}) ||
                            (isOneOf(token.kind, {K::Else, K::Elseif}) && !endsValue(previous_));
    if (closesBody) return std::max(0, around(bodies_, token) - 1);
    if (previous_ != K::Semicolon) return std::nullopt;
    return around(bodies_, token);
  }

  int column(const Token& token) const { return file_.position(token.begin).column - 1; }

  int indentation(const Token& token) {
    const Token code = token.kind == K::Comment ? syntax::scanCode(text_, token.begin) : token;
    // The sections of bond graphs and Lagrangians keep their own layout.
    if (around(notations_, code) > 0 && !levels_.contains(code.begin)) return column(token);
    const std::optional<int> found = level(code);
    if (!found) return std::max(column(token) + shift_, closes(token.kind) ? base_ : base_ + kIndent);
    if (token.kind == K::Comment) {
      const bool endsBody = column(token) > column(code) && *found < around(bodies_, code);
      return (*found + (endsBody ? 1 : 0)) * kIndent;
    }
    base_ = *found * kIndent;
    shift_ = base_ - column(token);
    return base_;
  }

  void space(const Token& before, const Token& token, SourceRange gap) {
    const auto isSpaced = [](K kind) {
      return (kind >= K::Less && kind <= K::NotEqual) || isOneOf(kind, {K::Equals, K::Assign, K::Arrow});
    };
    const bool isSign = isOneOf(token.kind, {K::Plus, K::Minus}) && endsValue(before.kind);
    if (isOneOf(token.kind, {K::Comma, K::Semicolon}) || closes(token.kind) || opens(before.kind)) {
      // Padding before a number aligns a column of a table.
      if (before.kind != K::Comma && gap.text().size() == 1) replace(gap, "");
    } else if (gap.begin == gap.end && (isSpaced(before.kind) || isSpaced(token.kind) || isSign || afterSign_ ||
                                        isOneOf(before.kind, {K::Comma, K::Semicolon}) || token.kind == K::String)) {
      if (!isOneOf(before.kind, {K::Star, K::Colon})) replace(gap, " ");
    }
  }

  void pass(const Token& token) {
    afterSign_ = isOneOf(token.kind, {K::Plus, K::Minus}) && endsValue(previous_);
    if (token.kind == K::Annotation && annotationDepth_ < 0) annotationDepth_ = depth_;
    if (opens(token.kind)) ++depth_;
    if (closes(token.kind) && --depth_ == annotationDepth_) annotationDepth_ = -1;
    previous_ = token.kind;
  }

  static std::string lineBreaks(std::string_view space) {
    std::string breaks(space);
    std::erase_if(breaks, [](char c) { return c != '\n' && c != '\r'; });
    return breaks;
  }

  void replace(SourceRange range, std::string text) {
    if (range.text() != text) edits_.push_back({range, std::move(text)});
  }

  const SourceFile& file_;
  std::string_view text_;
  std::map<std::uint32_t, int> levels_;
  std::vector<SourceRange> bodies_;
  std::vector<SourceRange> notations_;
  std::vector<Fix> edits_;
  K previous_ = K::Semicolon;
  int depth_ = 0;
  int annotationDepth_ = -1;
  bool afterSign_ = false;
  int base_ = 0;   ///< The indentation of the present statement.
  int shift_ = 0;  ///< How far its first line has moved, and so its other lines move.
};

}  // namespace

std::vector<Fix> format(const syntax::Document& document) {
  const bool isModelica = !document.source.language().juliaSyntax;
  if (!document.errors.empty()) return {};
  return isModelica ? Formatter(document).run() : formatJulia(document);
}

}  // namespace orrery::service::editor
