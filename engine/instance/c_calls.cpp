#include "instance/c_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "instance/c_sources.h"
#include "syntax/document.h"
#include "syntax/path.h"

namespace orrery::instance {
namespace {

const std::string& topLevelName(const Scope& scope) {
  const Scope* top = &scope;
  while (top->enclosing != nullptr) top = top->enclosing;
  return top->definition->name.str();
}

const syntax::Expr* externalEntry(const Scope& scope, std::string_view name) {
  const syntax::Argument* found = syntax::entry(scope.definition->external->annotation, name);
  return found != nullptr ? found->modification.binding : nullptr;
}

/// An entry that is a string or a vector of them.
std::vector<std::string> stringsOf(Typer& typer, Scope& scope, std::string_view name) {
  const syntax::Expr* written = externalEntry(scope, name);
  if (written == nullptr) return {};
  const ir::Expr& typed = *typer.expressions().expression(*written, {&scope});
  if (typed.type.scalar != ir::Scalar::String) fail("bad-annotation", written->range, "'{}' must be a string", name);
  std::vector<std::string> strings = typer.values().evaluate(typed, name).strings;
  std::erase(strings, "");
  return strings;
}

const char* cTypeOf(ir::Scalar scalar) {
  switch (scalar) {
    case ir::Scalar::Real: return "double";
    case ir::Scalar::String: return "const char*";
    case ir::Scalar::Object: return "void*";
    default: return "int";
  }
}

/// 64-bit FNV-1a. The texts are kept apart by their final zeros.
class TextHash {
 public:
  void add(const std::string& text) {
    for (std::size_t i = 0; i <= text.size(); ++i)
      value_ = (value_ ^ static_cast<unsigned char>(text[i])) * 0x100000001b3U;
  }
  std::string identifier() const { return fmt::format("orrery_{:x}", value_); }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325U;
};

/// Writes the C statements of a call, and lists the values that they read and write.
class CallWriter {
 public:
  CallWriter(const ir::Function& function, ir::Statement& statement, externals::CFunction& made)
      : function_(function), statement_(statement), made_(made) {}

  void write(const ir::Exprs& arguments, const ir::Expr* result, bool isDeclared) {
    std::string passed;
    std::string types;
    for (const ir::Expr* argument : arguments) {
      const bool byValue = argument->op != ir::Op::Record && argument->type.isScalar() && !isWritten(*argument);
      const std::string place = argument->op == ir::Op::Record ? structFor(*argument) : placeOf(*argument);
      const char* comma = passed.empty() ? "" : ", ";
      passed += fmt::format("{}{}{}", comma, byValue ? "" : "(void*)&", place);
      types += fmt::format("{}{}", comma, byValue ? cTypeOf(argument->type.scalar) : "void*");
    }
    const bool givesRecord = result != nullptr && result->op == ir::Op::Record;
    const std::string record = givesRecord ? structFor(*result) : "";
    const ir::Expr* returned = givesRecord ? nullptr : result;
    const std::string target = addValue(returned);
    if (returned != nullptr && (!isWritten(*returned) || !returned->type.isScalar()))
      made_.refusal = "an external function whose result is an array, or a part of one";

    std::string callee = made_.name;
    if (!isDeclared) {
      // Under a name of its own, since another function's code may declare it with other qualifiers.
      const std::string type = givesRecord           ? fmt::format("__typeof__({})", record)
                               : returned != nullptr ? cTypeOf(returned->type.scalar)
                                                     : "void";
      TextHash hash;
      hash.add(before_ + type + made_.name + types);
      callee = hash.identifier();
      before_ +=
          fmt::format("extern {} {}({}) __asm__(\"{}\");\n", type, callee, types.empty() ? "void" : types, made_.name);
    }
    std::string call = fmt::format("{}({});\n", callee, passed);
    if (givesRecord) {
      call = fmt::format("ORRERY_RECEIVE({}, {}({}));\n", record, callee, passed);
    } else if (returned != nullptr) {
      call = fmt::format("{} = {}", target, call);
    }
    made_.call = before_ + call + after_;
  }

 private:
  bool isWritten(const ir::Expr& value) const {
    return value.op == ir::Op::Local && value.index >= function_.inputCount;
  }

  /// Gives the C expression for its first element.
  std::string addValue(const ir::Expr* value) {
    const bool written = value != nullptr && isWritten(*value);
    const ir::Type type = value != nullptr ? value->type : ir::Type{ir::Scalar::None};
    const auto literals = type.enumeration != nullptr ? type.enumeration->literals.size() : 0;
    made_.values.push_back({type.scalar, written, static_cast<int>(literals)});
    statement_.targets.push_back(written ? value : nullptr);
    return fmt::format("*({}*)orrery_values[{}]", cTypeOf(type.scalar), made_.values.size());
  }

  std::string placeOf(const ir::Expr& argument) {
    statement_.values.push_back(&argument);
    return addValue(&argument);
  }

  /// Declares a struct with the record's values, and gives its name.
  std::string structFor(const ir::Expr& record) {
    std::string name = fmt::format("orrery_record{}", made_.values.size());
    std::string filling;
    const std::string type = fieldType(record, name, filling);
    before_ += fmt::format("{} {};\n{}", type, name, filling);
    return name;
  }

  std::string fieldType(const ir::Expr& field, const std::string& path, std::string& filling) {
    if (!field.type.isScalar()) made_.refusal = "an array of records, or in a record, as an argument of C code";
    if (field.op != ir::Op::Record) {
      const std::string place = placeOf(field);
      filling += fmt::format("{} = {};\n", path, place);
      if (isWritten(field)) after_ += fmt::format("{} = {};\n", place, path);
      return cTypeOf(field.type.scalar);
    }
    std::string members;
    for (std::size_t k = 0; k < field.operands.size(); ++k)
      members += fmt::format("{} f{}; ", fieldType(*field.operands[k], fmt::format("{}.f{}", path, k), filling), k);
    return "struct { " + members + "}";
  }

  const ir::Function& function_;
  ir::Statement& statement_;
  externals::CFunction& made_;
  std::string before_;
  std::string after_;
};

std::string idOf(const externals::CFunction& function) {
  TextHash hash;
  hash.add(function.include);
  hash.add(function.call);
  for (const auto& [path, text] : function.files) hash.add(path + '\n' + text);
  for (const std::string& path : function.sources) hash.add(path);
  return hash.identifier();
}

}  // namespace

bool callsOwnC(const Scope& scope, Name name, bool isKnown) {
  const std::string& language = scope.definition->external->language;
  // The standard library's routines share objects with those of the engine, so they cannot be compiled beside them.
  if ((!language.empty() && !language.starts_with('C')) || topLevelName(scope) == "Modelica") return false;
  if (!isKnown) return true;
  const syntax::Expr* include = externalEntry(scope, "Include");
  return include != nullptr && include->text.find('{', include->text.find(name.str())) != std::string::npos;
}

void addCCall(Typer& typer, externals::CCode& code, Scope& scope, Name name, const ir::Exprs& arguments,
              const ir::Expr* result, ir::Function& function) {
  const SourceRange range = scope.definition->external->range;
  const CAnnotation annotation{topLevelName(scope),
                               syntax::parentPath(range.file->path()),
                               stringsOf(typer, scope, "Include"),
                               stringsOf(typer, scope, "IncludeDirectory"),
                               stringsOf(typer, scope, "Library"),
                               stringsOf(typer, scope, "SourceDirectory")};
  externals::CFunction made{name.str(), range};
  gatherCSources(typer.tree().sources(), annotation, made);
  if (std::ranges::count(stringsOf(typer, scope, "arrayLayout"), "columnMajor") > 0)
    made.refusal = "arrayLayout = \"columnMajor\" for C code";

  ir::Statement statement{ir::Statement::Kind::External, range};
  statement.external = name;
  CallWriter(function, statement, made).write(arguments, result, !made.include.empty());
  made.id = idOf(made);

  // C code may keep state unless it is declared pure (section 12.3), and each call of a constructor makes a new object.
  const bool constructs = std::ranges::any_of(made.values, [](const externals::CFunction::Value& value) {
    return value.written && value.scalar == ir::Scalar::Object;
  });
  made.pure = scope.definition->pure && !constructs;
  function.impure = function.impure || (made.refusal.empty() && !made.pure);
  function.externalAnnotation = annotation.text(!made.files.empty());
  statement.cFunction = code.add(std::move(made));
  function.body.push_back(std::move(statement));
}

}  // namespace orrery::instance
