#include "syntax/conversion/converted_text.h"

#include <algorithm>

#include "syntax/conversion/changes.h"

namespace orrery::syntax {

/// Points the tree of an edited text at the text before the edits. What an edit made gets the range that it replaced.
class Relocation {
 public:
  Relocation(Document& from, Document& to, std::span<const Fix> edits) : from_(from), to_(to), edits_(edits) {
    std::uint32_t growth = 0;  // It may wrap around, and the sums below are right all the same.
    for (const Fix& edit : edits) {
      starts_.push_back(edit.range.begin + growth);
      growth += static_cast<std::uint32_t>(edit.replacement.size()) - (edit.range.end - edit.range.begin);
    }
  }

  void run() {
    for (Expr& expr : from_.expressions_) move(expr.range, expr.reference, expr.named, expr.iterators);
    for (Element& element : from_.elements_) {
      move(element.nameRange, element.range, element.type, element.modification, element.brokenElements,
           element.brokenConnections, element.annotation);
    }
    for (Constraint& constraint : from_.constraints_)
      move(constraint.type, constraint.modification, constraint.annotation);
    for (Class& type : from_.classes_) {
      move(type.nameRange, type.range, type.base, type.modification, type.literals, type.withRespectTo,
           type.annotations);
      for (Section& section : type.sections) move(section.range, section.clauses);
      for (Bond& bond : type.bonds) move(bond.from, bond.to);
      for (EnergyTerm& term : type.energy) move(term.range, term.iterators);
      if (type.external) move(type.external->range, type.external->annotation);
    }
    for (Unit& unit : from_.units) move(unit.within);
  }

 private:
  std::uint32_t before(std::uint32_t offset, bool isEnd) const {
    const auto next = isEnd ? std::ranges::lower_bound(starts_, offset) : std::ranges::upper_bound(starts_, offset);
    if (next == starts_.begin()) return offset;
    const Fix& edit = edits_[next - starts_.begin() - 1];
    const std::uint32_t end = *(next - 1) + static_cast<std::uint32_t>(edit.replacement.size());
    if (offset >= end) return offset - end + edit.range.end;
    return isEnd ? edit.range.end : edit.range.begin;
  }

  template <class... Items>
  void move(Items&... items) {
    (moveOne(items), ...);
  }

  void moveOne(SourceRange& range) {
    if (range.file != &from_.source) return;
    const std::uint32_t begin = before(range.begin, false);
    range = {&to_.source, begin, std::max(begin, before(range.end, true))};
  }
  void moveOne(Annotation& annotation) {
    move(annotation.range);
    if (annotation.document != nullptr) annotation.document = &to_;
  }
  void moveOne(Reference& reference) { move(reference.range, reference.parts); }
  void moveOne(Modification& modification) { move(modification.range, modification.arguments); }
  void moveOne(Argument& argument) { move(argument.range, argument.modification); }
  void moveOne(Branch& branch) { move(branch.body); }
  void moveOne(Clause& clause) { move(clause.range, clause.iterators, clause.branches, clause.annotation); }
  template <class Item>
  void moveOne(std::vector<Item>& items) {
    for (Item& item : items) moveOne(item);
  }
  template <class Named>
  void moveOne(Named& named) {
    move(named.range);
  }

  Document& from_;
  Document& to_;
  std::span<const Fix> edits_;
  std::vector<std::uint32_t> starts_;  ///< Of each edit's replacement.
};

std::shared_ptr<Document> conversion::convertedText(const Document& written, std::span<const Fix> edits) {
  const SourceFile& source = written.source;
  const SourceRange whole{&source, 0, static_cast<std::uint32_t>(source.text().size())};
  std::vector<Fix> padded(edits.begin(), edits.end());
  for (Fix& edit : padded) {
    const auto lost = std::ranges::count(edit.range.text(), '\n') - std::ranges::count(edit.replacement, '\n');
    if (lost > 0) edit.replacement.append(lost, '\n');
  }
  auto parsed = std::make_unique<Document>(source.path(), edited(whole, padded), source.inLibrary());
  parsed->parse();
  if (parsed->errors.size() > written.errors.size()) return nullptr;
  if (source.inLibrary()) return parsed;

  auto result = std::make_shared<Document>(source.path(), source.text());
  Relocation(*parsed, *result, padded).run();
  result->units = parsed->units;
  result->errors = written.errors;
  result->errorsConfined = written.errorsConfined;
  result->fragments.push_back(std::move(parsed));
  return result;
}

}  // namespace orrery::syntax
