#pragma once

#include <list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash_map.h"
#include "syntax/tree.h"

namespace orrery::syntax {

/// The classes after one `within` clause, or before any.
struct Unit {
  Reference within;
  std::vector<const Element*> classes;
};

/// One text, and the owner of the syntax tree that was parsed from it.
class Document {
 public:
  /// The path's extension names the language.
  Document(const std::string& path, std::string text, bool inLibrary = false);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Fills `units` and `errors`.
  void parse();
  /// The whole text as one expression. Throws on a syntax error.
  const Expr* parseExpression();
  /// The entries of one of this text's annotations that have this name, each parsed once.
  std::vector<const Argument*> entries(const Annotation& annotation, Name name);
  /// The first of them, or null.
  const Argument* entry(const Annotation& annotation, std::string_view name);
  const Class* parseClass(const SkippedClass& skipped);

  SkippedClass& skipClass(std::uint32_t offset, int depth) {
    return skipped_.emplace_back(SkippedClass{this, offset, depth});
  }
  Expr& newExpr() { return expressions_.emplace_back(); }
  Element& newElement() { return elements_.emplace_back(); }
  Constraint& newConstraint() { return constraints_.emplace_back(); }
  Class& newClass() { return classes_.emplace_back(); }

  const SourceFile source;
  std::vector<Unit> units;
  std::vector<Diagnostic> errors;
  /// Every error lies inside a model that fails wherever it is used, so the rest of the text can be relied on.
  bool errorsConfined = false;
  std::vector<Diagnostic> remarks;  ///< Warnings and notes.
  /// Annotations that were made up for a text in another language.
  std::vector<std::unique_ptr<Document>> fragments;

 private:
  friend class Relocation;

  struct Entry {
    std::string_view name;
    std::uint32_t begin = 0;
    const Argument* parsed = nullptr;
  };
  std::span<Entry> index(const Annotation& annotation);
  const Argument* parsed(Entry& entry);
  bool confineErrors();

  // Most files of a library are small, and would leave blocks of nodes half empty.
  std::list<Expr> expressions_;
  std::list<Element> elements_;
  std::list<Class> classes_;
  std::list<Constraint> constraints_;
  std::list<SkippedClass> skipped_;
  std::list<Argument> arguments_;
  std::list<std::vector<Entry>> indices_;
  HashMap<std::uint32_t, std::span<Entry>> annotations_;  ///< By their offset.
};

/// Whether a file of this name holds models, as opposed to data for them.
bool holdsModels(const std::string& path);

/// The first entry with this name, or null.
const Argument* entry(const Annotation& annotation, std::string_view name);
const Argument* entry(const Class& definition, std::string_view name);
const Argument* entry(const Modification& modification, std::string_view name);

}  // namespace orrery::syntax
