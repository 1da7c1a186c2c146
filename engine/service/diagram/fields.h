#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "service/diagram/graphics.h"

namespace orrery::service::diagram {

/// The fields of a record in an annotation, written as a call or as a modification. An annotation only advises, so a
/// field that is absent or cannot be evaluated has its default. With a `Moment`, it shows a run.
class Fields {
 public:
  Fields(Navigator& navigator, Scope* scope, const syntax::Argument* entry, Moment* moment = nullptr)
      : navigator_(&navigator),
        scope_(scope),
        moment_(moment),
        modification_(entry != nullptr ? &entry->modification : nullptr) {}

  explicit operator bool() const { return modification_ != nullptr || call_ != nullptr; }
  /// The name of the record, if it is written as a call.
  std::string kind() const;
  bool has(std::string_view name) const { return expression(name) != nullptr; }

  Fields record(std::string_view name) const;
  std::vector<Fields> records(std::string_view name) const;
  double number(std::string_view name, double otherwise) const;
  bool flag(std::string_view name, bool otherwise) const { return number(name, otherwise ? 1 : 0) != 0; }
  std::string text(std::string_view name) const;
  std::vector<Point> points(std::string_view name) const;
  std::optional<Extent> extent(std::string_view name) const;
  Color color(std::string_view name, Color otherwise) const;
  /// Of `origin` and `rotation`.
  Transform transform() const;
  /// The last name of each enumeration literal in the field.
  std::vector<std::string> literals(std::string_view name) const;

  /// The enumerator whose place among `names` is that of the field's literal.
  template <class Enumeration>
  Enumeration choice(std::string_view name, std::initializer_list<std::string_view> names, Enumeration otherwise,
                     std::size_t element = 0) const {
    const std::vector<std::string> written = literals(name);
    const auto* found = element < written.size() ? std::ranges::find(names, written[element]) : names.end();
    return found != names.end() ? static_cast<Enumeration>(found - names.begin()) : otherwise;
  }

 private:
  const syntax::Expr* expression(std::string_view name) const;
  const syntax::Expr* chosen(const syntax::Expr* expr) const;
  void noteDynamic(const syntax::Expr& expr) const;
  bool isKnown(const syntax::Expr& expr) const;
  std::optional<ir::Value> evaluate(const syntax::Expr& expr) const;
  bool collect(const syntax::Expr* expr, std::vector<double>& numbers) const;
  std::vector<double> numbers(std::string_view name) const;

  Navigator* navigator_;
  Scope* scope_;
  Moment* moment_;
  const syntax::Modification* modification_ = nullptr;
  const syntax::Expr* call_ = nullptr;
};

}  // namespace orrery::service::diagram
