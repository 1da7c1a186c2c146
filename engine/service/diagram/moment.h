#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "externals/externals.h"
#include "ir/expression.h"
#include "service/editor/navigator.h"

namespace orrery::service::diagram {

/// The results of a run at one time, which the second argument of `DynamicSelect` reads.
class Moment {
 public:
  /// `prefix` is what the results put before the names within `model`.
  Moment(editor::Navigator& navigator, const editor::Instance& model, std::string prefix);

  /// Until `show` is called, this gathers the results that an expression reads, in all of its branches.
  void note(const syntax::Expr& expr, editor::Scope* scope);
  /// How many times `note` has found one.
  int noted() const { return noted_; }
  /// Scalars, and perhaps `time`.
  const std::vector<std::string>& names() const { return names_; }

  /// One value for each of `names`; NaN where the run has none.
  void show(const std::vector<double>& values);
  bool isShown() const { return shown_; }
  /// Empty if it reads what the run does not have, or fails.
  std::optional<ir::Value> evaluate(const syntax::Expr& expr, editor::Scope* scope);

 private:
  /// One variable of the model, or the time.
  struct Input {
    std::size_t first = 0;  ///< Among `names_`.
    ir::Value value;
    bool known = false;
  };
  static constexpr int kTime = -1;

  void note(const ir::Expr& expr, std::set<const ir::Expr*>& seen);
  const ir::Value& read(const ir::Expr& variable);

  editor::Navigator& navigator_;
  const editor::Instance& model_;
  std::string prefix_;
  std::map<int, Input> inputs_;  ///< By the typer's number.
  std::map<int, ir::Value> parameters_;
  std::vector<std::string> names_;
  externals::Context context_;
  int noted_ = 0;
  bool shown_ = false;
};

}  // namespace orrery::service::diagram
