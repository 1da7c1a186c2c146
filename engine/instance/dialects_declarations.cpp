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
constexpr int kMostAttempts = 400;
/// Choices whose conditions wait for other choices.
constexpr int kMostChoices = 20;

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
      if (const syntax::Branch* branch = branchInForce(clause)) {
        if (auto found = search(branch->body, path, scope)) return found;
      }
      if (clause.right == nullptr) continue;
      if (clause.kind == syntax::Clause::Kind::Connect) {
        if (auto found = across(*clause.left, *clause.right)) return found;
        if (auto found = across(*clause.right, *clause.left)) return found;
        continue;
      }
      if (auto found = within(*clause.left, shapeOf(*clause.right))) return found;
      if (auto found = within(*clause.right, shapeOf(*clause.left))) return found;
    }
    return std::nullopt;
  }

  /// Where only the run decides, all branches have the same shapes.
  const syntax::Branch* branchInForce(const syntax::Clause& clause) {
    if (clause.kind == syntax::Clause::Kind::For) return nullptr;
    for (const syntax::Branch& branch : clause.branches) {
      bool isOff = false;
      if (clause.kind == syntax::Clause::Kind::If && branch.condition != nullptr) {
        attempt([&] {
          const ir::Expr* test =
              dialects_.typer_.values().fold(*dialects_.typer_.expressions().condition(*branch.condition, {scope_}));
          isOff = test->op == ir::Op::Literal && !test->value->asBoolean();
          return test->type;
        });
      }
      if (!isOff) return &branch;
    }
    return nullptr;
  }

  /// If `side` is the variable or a port that holds it, the type of its counterpart in `other`.
  std::optional<ir::Type> across(const syntax::Expr& side, const syntax::Expr& other) {
    const std::vector<syntax::Part>& parts = side.reference.parts;
    syntax::Expr counterpart = other;
    for (std::size_t k = 0; k < std::max(parts.size(), path_->size()); ++k) {
      if (k >= parts.size()) {
        counterpart.reference.parts.push_back({(*path_)[k], other.range});
      } else if (k >= path_->size() || parts[k].name != (*path_)[k] || !parts[k].subscripts.empty()) {
        return std::nullopt;
      }
    }
    return attempt(shapeOf(counterpart));
  }

  Shape shapeOf(const syntax::Expr& expr) {
    return [this, &expr] { return dialects_.typer_.expressions().expression(expr, {scope_})->type; };
  }

  /// The variable's type, if it is a term or a factor of `expr`, which has the shape `whole`.
  std::optional<ir::Type> within(const syntax::Expr& expr, const Shape& whole) {
    using Kind = syntax::Expr::Kind;
    const std::vector<syntax::Part>& parts = expr.reference.parts;
    if (expr.kind == Kind::Reference) {
      const auto same = [](const syntax::Part& part, Name name) {
        return part.name == name && part.subscripts.empty();
      };
      return std::ranges::equal(parts, *path_, same) ? attempt(whole) : std::nullopt;
    }
    if (expr.kind == Kind::Call && !expr.operands.empty()) {
      const Name name = parts[0].name;
      if (name == "der" || name == "hold" || name == "sample") return within(*expr.operands[0], whole);
      if (name != "cross" && name != "skew") return std::nullopt;
      const Shape spatial = [] { return ir::Type{ir::Scalar::Real, {3}}; };
      const std::optional<ir::Type> found = within(*expr.operands.front(), spatial);
      return found ? found : within(*expr.operands.back(), spatial);
    }
    if (expr.kind == Kind::Unary) return within(*expr.operands[0], whole);
    if (expr.kind == Kind::If) {
      const std::optional<ir::Type> found = within(*expr.operands[1], whole);
      return found ? found : within(*expr.operands[2], whole);
    }
    if (expr.kind != Kind::Binary || expr.op > syntax::Operator::ElementDivide || expr.op == syntax::Operator::Power)
      return std::nullopt;
    const syntax::Expr& left = *expr.operands[0];
    const syntax::Expr& right = *expr.operands[1];
    if (expr.op == syntax::Operator::Divide) return within(left, whole);
    if (expr.op != syntax::Operator::Multiply) {
      // A scalar may stand beside an array, and so tells nothing while the whole can.
      const auto beside = [&](const syntax::Expr& other) {
        return [&] {
          const std::optional<ir::Type> neighbour = attempt(shapeOf(other));
          if (neighbour && !neighbour->isScalar()) return *neighbour;
          const std::optional<ir::Type> all = attempt(whole);
          if (!all && !neighbour) throw Undecided();
          return all ? *all : *neighbour;
        };
      };
      const std::optional<ir::Type> found = within(left, beside(right));
      return found ? found : within(right, beside(left));
    }
    const auto scaled = [&] {
      if (!shapeOf(right)().isScalar()) fail("size-mismatch", expr.range, "the shape of a first factor is open");
      return whole();
    };
    if (auto found = within(left, scaled)) return found;
    return within(right, [&] {
      const ir::Type factor = shapeOf(left)();
      ir::Type product = whole();
      if (factor.rank() == 2 && product.isScalar()) product.dims = {1};  // After a row vector.
      if (factor.rank() == 2) product.dims = product.dims.with(0, factor.dims[1]);
      if (factor.rank() == 1) product.dims = {};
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

  const Modifiers starts = typer_.tree().modifiersOf(variable.modifiers, Name("start"));
  const Modifier* given = bindingOf(variable.modifiers);
  if (given == nullptr) given = bindingOf(starts);
  std::optional<ir::Type> found;
  try {
    if (const ir::Expr* value = given != nullptr ? typer_.components().modifierValue(*given) : nullptr) {
      found = value->type;
      if (isNested(*value)) nestedVariables_.insert(&variable);
    }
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
  return array->dimensions.size() == 1 && number <= typer_.components().elements(*array).size()
             ? array->elements[number - 1]
             : nullptr;
}

const syntax::Element* Dialects::chosen(const syntax::Element& choice, Scope* scope) {
  const std::vector<syntax::Argument>& alternatives = choice.modification.arguments;
  const syntax::Scoped choosing(choosing_, choosing_ + 1);
  if (choosing_ > kMostChoices)
    fail("cyclic-value", choice.nameRange, "the condition of this choice depends on itself");
  for (const syntax::Argument& alternative : alternatives) {
    const syntax::Expr* test = alternative.redeclaration->condition;
    if (scope->instance->context != Context::Model || test == nullptr ||
        typer_.values()
            .evaluate(*typer_.expressions().condition(*test, {scope}), "the condition of a choice")
            .asBoolean()) {
      return alternative.redeclaration;
    }
  }
  return alternatives.front().redeclaration;  // Its condition removes it.
}

/// Whether it is computed from something with a dimension, and so is in SI already.
bool Dialects::hasUnit(const ir::Expr& value, int depth) {
  return depth < limits::kInstanceDepth && ir::anyPart(value, [&](const ir::Expr& part) {
           if (part.op != ir::Op::Variable) return false;
           Instance& source = *typer_.components().variables()[part.index];
           const ir::Expr* unit = typer_.components().attribute(source, Name("unit"));
           if (unit != nullptr && (unit->op != ir::Op::Literal || unit->value->asString() != "1")) return true;
           const ir::Expr* given = unit == nullptr && source.bindingProgress != Progress::Running
                                       ? typer_.components().rawBinding(source)
                                       : nullptr;
           return given != nullptr && hasUnit(*given, depth + 1);
         });
}

std::optional<syntax::julia::Conversion> Dialects::unitOfValue(const ir::Expr& value, const Scope* from,
                                                               const Instance& variable) {
  if (!languageOf(from).valuesInDisplayUnits || !languageOf(variable.declaredIn).valuesInDisplayUnits)
    return std::nullopt;
  const syntax::Argument* written = entry(variable.declaration->modification, "displayUnit");
  if (written == nullptr || hasUnit(value)) return std::nullopt;
  return syntax::julia::conversionOf(written->modification.binding->text);
}

const ir::Expr* Dialects::inSi(const ir::Expr& value, const Modifier& modifier, const Instance& variable) {
  const std::optional<syntax::julia::Conversion> unit = unitOfValue(value, modifier.scope, variable);
  if (!unit) return &value;
  const ir::Expr* result =
      typer_.operators().arithmetic(syntax::Operator::ElementMultiply, value, *module_.real(unit->factor), value.range);
  if (unit->offset != 0)
    result =
        typer_.operators().arithmetic(syntax::Operator::ElementAdd, *result, *module_.real(unit->offset), value.range);
  return result->variability == ir::Variability::Constant ? typer_.values().fold(*result) : result;
}

}  // namespace orrery::instance
