// What Modia leaves undeclared, and Engee's names and units.
#include <algorithm>
#include <charconv>

#include "base/limits.h"
#include "instance/dialects.h"
#include "syntax/document.h"
#include "syntax/julia/marks.h"
#include "syntax/julia/units.h"
#include "syntax/scoped.h"

namespace orrery::instance {
namespace {

/// Bounds the search through equations that only lead back to each other.
constexpr int kMostAttempts = 200;

/// Thrown on meeting a variable whose own deduction is under way.
struct Undecided {};

}  // namespace

/// Looks through equations for one that shows the shape of a variable.
class Dialects::Equations {
 public:
  Equations(Dialects& dialects, Instance& variable) : dialects_(dialects), variable_(variable) {}

  std::optional<ir::Type> search() {
    std::vector<Name> path = {variable_.name};
    for (Instance* owner = variable_.parent; owner != nullptr && !owner->isClass; owner = owner->parent) {
      for (Scope* scope : dialects_.typer_.tree().scopes(*owner)) {
        for (const syntax::Section& section : scope->definition->sections) {
          if (auto found = search(section.clauses, path, scope)) return found;
        }
      }
      if (owner->array != nullptr) break;
      path.insert(path.begin(), owner->name);
    }
    return std::nullopt;
  }

  bool undecided = false;

 private:
  using Shape = std::function<ir::Type()>;

  std::optional<ir::Type> search(const std::vector<syntax::Clause>& clauses, const std::vector<Name>& path,
                                 Scope* scope) {
    path_ = &path;
    scope_ = scope;
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == syntax::Clause::Kind::When) {
        if (auto found = search(clause.branches[0].body, path, scope)) return found;
      }
      if (clause.right == nullptr) continue;
      if (auto found = within(*clause.left, shapeOf(*clause.right))) return found;
      if (auto found = within(*clause.right, shapeOf(*clause.left))) return found;
    }
    return std::nullopt;
  }

  Shape shapeOf(const syntax::Expr& expr) {
    return [this, &expr] { return dialects_.typer_.expression(expr, {scope_})->type; };
  }

  /// The variable's type, if it is a term or the last factor of `expr`, which has the shape `whole`.
  std::optional<ir::Type> within(const syntax::Expr& expr, const Shape& whole) {
    using Kind = syntax::Expr::Kind;
    const std::vector<syntax::Part>& parts = expr.reference.parts;
    if (expr.kind == Kind::Reference) {
      const auto same = [](const syntax::Part& part, Name name) {
        return part.name == name && part.subscripts.empty();
      };
      return std::ranges::equal(parts, *path_, same) ? attempt(whole) : std::nullopt;
    }
    const bool isDerivative = expr.kind == Kind::Call && parts[0].name == "der" && expr.operands.size() == 1;
    if (isDerivative || expr.kind == Kind::Unary) return within(*expr.operands[0], whole);
    if (expr.kind != Kind::Binary || expr.op > syntax::Operator::Multiply) return std::nullopt;
    const syntax::Expr& left = *expr.operands[0];
    const syntax::Expr& right = *expr.operands[1];
    if (expr.op != syntax::Operator::Multiply) {
      const std::optional<ir::Type> found = within(left, shapeOf(right));
      return found ? found : within(right, shapeOf(left));
    }
    return within(right, [&] {
      const ir::Type factor = shapeOf(left)();
      ir::Type product = whole();
      if (factor.rank() == 2 && product.rank() > 0) product.dims[0] = factor.dims[1];
      if (factor.rank() == 1) product.dims.clear();
      return product;
    });
  }

  std::optional<ir::Type> attempt(const Shape& shape) {
    if (++dialects_.attempts_ > kMostAttempts) return std::nullopt;
    try {
      return shape();
    } catch (const Undecided&) {
      undecided = true;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is reported when the equation itself is typed
    }
    return std::nullopt;
  }

  Dialects& dialects_;
  Instance& variable_;
  const std::vector<Name>* path_ = nullptr;
  Scope* scope_ = nullptr;
};

Dialects::Dialects(Typer& typer) : typer_(typer), module_(typer.module()), builder_(typer.builder()) {
  typer.tree().dialects = this;
}

Dialects::~Dialects() { typer_.tree().dialects = nullptr; }

ir::Type Dialects::deduce(Instance& variable) {
  if (variable.context != Context::Model) return {};
  if (deducing_.contains(&variable)) throw Undecided();
  if (deducing_.size() >= limits::kInstanceDepth) return {};
  const bool outermost = deducing_.empty();
  if (outermost) attempts_ = 0;
  std::unordered_set<const Instance*> more = deducing_;
  more.insert(&variable);
  const syntax::Scoped deducing(deducing_, std::move(more));

  const Modifiers starts = modifiersOf(variable.modifiers, Name("start"));
  const Modifier* given = bindingOf(variable.modifiers);
  if (given == nullptr) given = bindingOf(starts);
  std::optional<ir::Type> found;
  try {
    if (given != nullptr) found = typer_.modifierValue(*given, true)->type;
  } catch (const Undecided&) {
    if (!outermost) throw;
  }
  if (given == nullptr) {
    Equations equations(*this, variable);
    found = equations.search();
    // What the variable that asked turns out to be may still decide this one.
    if (!found && equations.undecided && !outermost) throw Undecided();
  }
  return found && ir::known(found->dims) ? *found : ir::Type();
}

Instance* Dialects::numberedElement(Instance& owner, Name name) {
  const std::string& text = name.str();
  const std::size_t underscore = text.rfind('_');
  std::size_t number = 0;
  if (underscore == std::string::npos) return nullptr;
  const char* last = text.data() + text.size();
  if (std::from_chars(text.data() + underscore + 1, last, number).ptr != last || number == 0) return nullptr;
  Instance* array = typer_.tree().member(owner, Name(text.substr(0, underscore)));
  if (array == nullptr || array->isClass || typer_.tree().ancestry(*array).primitive) return nullptr;
  return array->dimensions.size() == 1 && number <= typer_.elements(*array).size() ? array->elements[number - 1]
                                                                                   : nullptr;
}

const ir::Expr* Dialects::inSi(const ir::Expr& value, const Modifier& modifier, const Instance& variable) {
  if (languageOf(modifier.scope) != syntax::Language::Engee ||
      languageOf(variable.declaredIn) != syntax::Language::Engee) {
    return &value;
  }
  const syntax::Argument* written = entry(variable.declaration->modification, "displayUnit");
  const auto unit =
      written != nullptr ? syntax::julia::conversionOf(written->modification.binding->text) : std::nullopt;
  const auto hasUnit = [&](const ir::Expr& part) {
    return part.op == ir::Op::Variable &&
           entry(typer_.variables()[part.index]->declaration->modification, "unit") != nullptr;
  };
  if (!unit || ir::anyPart(value, hasUnit)) return &value;
  const ir::Expr* result =
      typer_.arithmetic(syntax::Operator::ElementMultiply, value, *module_.real(unit->factor), value.range);
  if (unit->offset != 0)
    result = typer_.arithmetic(syntax::Operator::ElementAdd, *result, *module_.real(unit->offset), value.range);
  return result->variability == ir::Variability::Constant ? typer_.fold(*result) : result;
}

}  // namespace orrery::instance
