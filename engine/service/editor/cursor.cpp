#include "service/editor/cursor.h"

#include <algorithm>

#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

using K = syntax::TokenKind;
using syntax::Element;
using syntax::Token;
using Wants = Cursor::Wants;

bool isPrefix(K kind) {
  return isOneOf(kind, {K::Final, K::Each, K::Inner, K::Outer, K::Replaceable, K::Redeclare, K::Flow, K::Stream,
                        K::Discrete, K::Parameter, K::Constant, K::Input, K::Output, K::Partial, K::Encapsulated});
}

bool isLongClass(const Element& element) {
  return element.definition != nullptr && element.definition->form <= syntax::Class::Form::Extending;
}

/// One item of a statement or of a list in brackets, as far as it has been read.
struct Item {
  K opening = K::Semicolon;
  Wants wants = Wants::Declaration;  ///< What an item here starts with.
  Wants now = Wants::Declaration;
  std::vector<Name> name = {};      ///< The dotted name being read.
  std::vector<Name> modified = {};  ///< As in `Cursor`.
  std::vector<Name> path = {};
  bool empty = true;
};

class Reader {
 public:
  Reader(std::string_view text, syntax::Notation notation) : text_(text), notation_(notation) {}

  void read(const Token& token) {
    const std::string_view word = text_.substr(token.begin, token.end - token.begin);
    if (notation_ != syntax::Notation::Equations && items_.size() == 1 && items_.back().empty) {
      // These are keywords only at the start of a statement of such a class.
      const bool isLagrangian = notation_ == syntax::Notation::Lagrangian;
      if (word == (isLagrangian ? "energy" : "bonds") && !inNotation_) {
        inSection_ = inNotation_ = true;
        return restart();
      }
      if (word == "coordinate" && isLagrangian && !inSection_) return read({.kind = K::Final});
    }
    switch (token.kind) {
      case K::Identifier: identifier(token, previous_ == K::Dot); break;
      case K::Dot: break;
      case K::LeftParen:
      case K::LeftBracket:
      case K::LeftBrace: open(token.kind); break;
      case K::RightParen:
      case K::RightBracket:
      case K::RightBrace:
        if (items_.size() > 1) items_.pop_back();
        break;
      case K::Comma: comma(); break;
      case K::Semicolon:
        if (items_.back().opening != K::LeftBracket) restart();
        break;
      default: other(token.kind);
    }
    previous_ = token.kind;
  }

  void describe(Cursor& cursor, bool startsLine) {
    // The line before may simply lack its semicolon as yet.
    if (startsLine && items_.size() == 1 && isOneOf(previous_, {K::Identifier, K::String, K::RightParen})) restart();
    const Item& item = items_.back();
    const bool afterName = previous_ == K::Identifier || previous_ == K::RightBracket;
    cursor.wants = afterName && item.now != Wants::Value ? Wants::Nothing : item.now;
    if (previous_ == K::Dot) cursor.qualifier = item.name;
    cursor.modified = item.modified;
    cursor.path = item.path;
    cursor.indices = indices_;
    cursor.inNotation = inNotation_;
    cursor.startsStatement = items_.size() == 1 && item.empty;
  }

  void restart() {
    const Wants wants = inSection_ ? Wants::Value : Wants::Declaration;
    items_ = {{.wants = wants, .now = wants}};
    previous_ = K::Semicolon;
  }

 private:
  void identifier(const Token& token, bool continues) {
    Item& item = items_.back();
    const Name name(text_.substr(token.begin, token.end - token.begin));
    if (previous_ == K::For) indices_.push_back(name);
    const bool isType = item.now == Wants::Declaration || item.now == Wants::Class;
    if (!continues && isType && !item.name.empty()) {
      item.modified = item.name;
      item.path.clear();
      item.now = Wants::Nothing;
    }
    if (!continues) item.name.clear();
    item.name.push_back(name);
    item.empty = false;
  }

  void open(K bracket) {
    const Item& outer = items_.back();
    Item inner{.opening = bracket, .wants = Wants::Value};
    if (bracket == K::LeftParen && previous_ == K::Connect) {
      inner.wants = Wants::Port;
    } else if (previous_ == K::Annotation || outer.wants == Wants::Annotation) {
      inner.wants = Wants::Annotation;
      inner.path = outer.wants == Wants::Annotation ? outer.name : std::vector<Name>();
    } else if (bracket == K::LeftParen && outer.now != Wants::Value && previous_ != K::Enumeration) {
      inner.wants = Wants::Modifier;
      inner.modified = outer.now == Wants::Class ? outer.name : outer.modified;
      if (outer.now == Wants::Modifier) {
        inner.path = outer.path;
        inner.path.insert(inner.path.end(), outer.name.begin(), outer.name.end());
      }
    }
    inner.now = inner.wants;
    items_.push_back(std::move(inner));
  }

  void comma() {
    Item& item = items_.back();
    item.now = item.wants == Wants::Declaration ? Wants::Nothing : item.wants;
    item.name.clear();
  }

  void other(K kind) {
    Item& item = items_.back();
    if (isOneOf(kind, {K::Equation, K::Algorithm, K::Public, K::Protected})) {
      inSection_ = kind == K::Equation || kind == K::Algorithm;
      inNotation_ = false;
      restart();
      return;
    }
    // A class's description comes before its first declaration.
    item.empty = (inSection_ && isOneOf(kind, {K::Then, K::Loop, K::Else})) || (item.empty && kind == K::String);
    if (kind == K::String || kind == K::Annotation) return;
    if (isOneOf(kind, {K::Model, K::Block, K::Class, K::Record, K::Connector, K::Type, K::Package, K::Function})) {
      item.now = Wants::Nothing;
      namesClass_ = true;
      return;
    }
    item.name.clear();
    if (isOneOf(kind, {K::Extends, K::Constrainedby, K::Redeclare}) || (kind == K::Equals && namesClass_)) {
      item.now = Wants::Class;
    } else if (kind == K::Import || (kind == K::Equals && item.now == Wants::Import)) {
      item.now = Wants::Import;
    } else if (!isPrefix(kind)) {
      item.now = Wants::Value;
    }
    namesClass_ = false;
  }

  std::string_view text_;
  syntax::Notation notation_;
  bool inNotation_ = false;
  std::vector<Item> items_{1};
  std::vector<Name> indices_;
  K previous_ = K::Semicolon;
  bool inSection_ = false;
  bool namesClass_ = false;
};

void findClasses(const syntax::Document& document, std::uint32_t offset, Cursor& cursor) {
  const auto innermost = [&](const std::vector<const Element*>& elements) {
    const Element* found = nullptr;
    for (const Element* element : elements) {
      if (!isLongClass(*element) || element->nameRange.end >= offset) continue;
      // A class whose `end` is not written yet goes on.
      const bool isClosed = syntax::scanCode(document.source.text(), element->range.end).kind == K::Semicolon &&
                            element->definition->range.text().ends_with(element->name.str());
      found = offset <= element->range.end || !isClosed ? element : nullptr;
    }
    return found;
  };
  const Element* element = nullptr;
  for (const syntax::Unit& unit : document.units) {
    if (const Element* found = innermost(unit.classes)) {
      element = found;
      cursor.unit = &unit;
    }
  }
  for (; element != nullptr; element = innermost(element->definition->elements)) cursor.classes.push_back(element);
}

}  // namespace

Cursor cursorAt(const syntax::Document& document, std::uint32_t offset) {
  const std::string& text = document.source.text();
  Cursor cursor;
  cursor.word = {&document.source, offset, offset};
  findClasses(document, offset, cursor);
  std::uint32_t position = cursor.classes.empty() ? 0 : cursor.classes.back()->nameRange.end;
  std::vector<const Element*> nested;
  if (!cursor.classes.empty()) nested = cursor.classes.back()->definition->elements;
  std::erase_if(nested, [&](const Element* element) { return !isLongClass(*element) || element->range.end > offset; });

  Reader reader(text,
                cursor.classes.empty() ? syntax::Notation::Equations : cursor.classes.back()->definition->notation);
  Token token = syntax::scan(text, position);
  for (auto next = nested.begin(); token.begin < offset; token = syntax::scan(text, position)) {
    const bool isWord = token.kind == K::Identifier || isKeyword(token.kind);
    if (isWord && token.end >= offset) {
      cursor.word = {&document.source, token.begin, token.end};
      break;
    }
    const bool isOpenEnded = token.kind == K::Integer || token.kind == K::Real ||
                             token.slip == syntax::Slip::Unclosed ||
                             (token.kind == K::Comment && text[token.begin + 1] != '*');
    if (token.end > offset || (token.end == offset && isOpenEnded)) return cursor;
    position = token.end;
    if (next != nested.end() && token.begin >= (*next)->range.begin) {
      position = std::max(position, (*next++)->range.end);
    } else if (token.kind != K::Comment) {
      reader.read(token);
    }
  }
  const std::string_view before = std::string_view(text).substr(position, cursor.word.begin - position);
  reader.describe(cursor, before.find_first_of("\r\n") != std::string_view::npos);
  return cursor;
}

}  // namespace orrery::service::editor
