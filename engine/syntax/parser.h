#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "base/stack.h"
#include "syntax/document.h"
#include "syntax/lexer.h"
#include "syntax/scoped.h"

namespace orrery::syntax {

/// Recursive descent over the grammar of Modelica 3.6 (appendix A of its specification), whose names the rules keep.
/// A slip whose cure is plain is reported, and parsing goes on as if it were cured. Any other error abandons the
/// element, equation or statement that it is in.
class Parser {
 public:
  /// Thrown once the error is recorded.
  struct Abandon {};

  Parser(Document& document, std::vector<Diagnostic>& errors, std::uint32_t offset);

  void storedDefinition();
  /// False if errors were left out, so that text which has none may still be wrong.
  bool reportedAll() const;
  const Class* skippedClass(int depth);
  const Expr* expression();
  Modification modification();
  Argument argument();
  void expectEndOfText();

 private:
  using K = TokenKind;

  /// Counts one level of recursion while it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --parser_.depth_; }

   private:
    Parser& parser_;
    StackGuard guard_;
  };

  // Tokens and errors: parser.cpp
  void advance();
  bool at(K kind) const { return token_.kind == kind; }
  bool atAny(std::initializer_list<K> kinds) const;
  bool atWord(std::string_view word) const { return at(K::Identifier) && text(token_) == word; }
  bool accept(K kind);
  Token after(const Token& token) const { return scanCode(text_, token.end); }
  Token peek() const { return after(token_); }
  std::string_view text(const Token& token) const { return text_.substr(token.begin, token.end - token.begin); }
  SourceRange range(const Token& token) const { return {&document_.source, token.begin, token.end}; }
  SourceRange rangeFrom(std::uint32_t begin) const;
  SourceRange gap() const { return {&document_.source, previous_.end, previous_.end}; }
  Part identifier(std::string_view what);
  void resumeAfter(K kind, std::uint32_t end);
  bool skipParentheses();
  void expect(K kind);
  void expectClosing(K kind, const Token& opening);
  void expectKeyword(K kind);
  void expectSemicolon();
  // What only a wrong text reaches stands apart, so that V8 need not translate it for a right one.
  void missClosing(K kind, const Token& opening);
  void missKeyword(K kind);
  void missSemicolon();
  void report(ErrorCode code, SourceRange where, const char* message);
  void report(ErrorCode code, SourceRange where, std::string message, std::vector<Fix> fixes = {},
              std::vector<Note> notes = {});
  void reportSlip();
  void replaceToken(ErrorCode code, std::string_view message, K meant);
  bool acceptMiscased(std::initializer_list<K> kinds);
  [[noreturn]] void abandon(ErrorCode code, SourceRange where, std::string message);
  [[noreturn]] void abandon(ErrorCode code, SourceRange where, const char* message);
  [[noreturn]] void expected(std::string_view what);
  [[noreturn]] void expected(std::string_view what, std::vector<Note> notes);
  [[noreturn]] void tooDeep();
  void recover(std::uint32_t begin);

  // Expressions: parse_expression.cpp
  Expr& node(Expr::Kind kind, std::uint32_t begin);
  const Expr* finish(Expr& expr);
  const Expr* operation(Operator op, std::uint32_t begin, std::vector<const Expr*> operands);
  const Expr* ifExpression();
  const Expr* simpleExpression();
  const Expr* logicalExpression();
  const Expr* logicalTerm();
  const Expr* logicalFactor();
  const Expr* relation();
  const Expr* arithmeticExpression();
  const Expr* term();
  const Expr* factor();
  const Expr* operand(const Expr* (Parser::*rule)());
  const Expr* primary();
  const Expr* number();
  const Expr* referenceOrCall();
  const Expr* parenthesized();
  const Expr* array();
  const Expr* matrix();
  const Expr* condition();
  const Expr* functionArgument();
  void functionArguments(Expr& call);
  void subscripts(std::vector<const Expr*>& into);
  std::vector<Iterator> forIndices();
  Reference dottedName(bool ofClass);
  Reference componentReference() { return dottedName(false); }
  Reference typeName() { return dottedName(true); }

  // Equations and statements: parse_clause.cpp
  bool atSectionEnd() const;
  bool atDeclaration() const;
  std::vector<Clause> clauses(bool algorithm);
  Clause clause(bool algorithm);
  void simpleClause(Clause& result, bool algorithm);
  void connectClause(Clause& result);
  void block(Clause& result, bool algorithm);
  const Expr* blockCondition(K closing);
  void endBlock(const Token& opening);
  void missBlockEnd(const Token& opening);
  [[noreturn]] void missSign(const Expr& left, bool algorithm);
  void bonds(Class& owner);
  void energyTerms(Class& owner, const std::vector<Iterator>& iterators);
  void energyTerm(Class& owner, const std::vector<Iterator>& iterators);

  // Declarations and modifications: parse_element.cpp
  void element(Class& owner, bool isProtected);
  void importClause(Class& owner, Element prototype);
  void extendsClause(Element& result);
  void componentType(Element& result);
  void declaration(Element& result);
  Constraint& constrainingClause(Element& result);
  void redeclaration(Element& result);
  void classModification(Modification& result, Element* inheritor = nullptr);
  Argument elementModification(bool final);
  std::string descriptionString();
  Annotation annotation();

  // Classes: parse_class.cpp
  bool atClass() const;
  bool atNotationSection() const;
  void topLevelItem();
  void classDefinition(Element& result);
  void packageMember(Element& result);
  bool skipClass(Element& result);
  void classPrefixes(Class& result);
  void shortClassSpecifier(Class& result);
  void enumeration(Class& result);
  void composition(Class& result);
  void compositionItem(Class& result, bool& isProtected);
  void section(Class& result);
  void externalClause(Class& result);
  void endClass(const Class& result);
  void missClassEnd(const Class& result);

  Document& document_;
  std::vector<Diagnostic>& errors_;
  std::string_view text_;
  Token token_;
  Token previous_;
  int depth_ = 0;
  int subscriptDepth_ = 0;
  bool inCondition_ = false;
  bool gaveUp_ = false;
  std::vector<Class*> openClasses_;
  std::vector<K> openBlocks_;
};

template <class T>
std::vector<T> appended(std::vector<T> items, T item) {
  items.push_back(item);
  return items;
}

}  // namespace orrery::syntax
