#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/function.h"

namespace orrery::ir {

/// `name` as a Modelica identifier, in quotes if it needs them.
std::string identifier(const std::string& name);
std::string quoted(std::string_view text);

/// Writes `ir` as standard Modelica, and keeps track of the classes that the text needs.
class Printer {
 public:
  explicit Printer(std::function<std::string(int)> variableName) : variableName_(std::move(variableName)) {}

  std::string expression(const Expr& expr) { return print(expr, 0); }
  std::string block(const Block& statements, const std::string& indent);
  /// Without its sizes.
  std::string typeName(const Type& type);
  static std::string sizes(const Dims& dims);
  static std::string iterator(int index);
  /// The enumerations, external objects and functions that the text so far refers to.
  std::string definitions(const std::string& indent);

 private:
  /// In parentheses if it binds less tightly than `least`.
  std::string print(const Expr& e, int least);
  std::string list(Operands items, std::size_t first = 0);
  std::string literal(const Value& value, const Type& type, std::size_t dimension, std::size_t& next);
  std::string call(const Expr& e);
  std::string output(const Expr& e);
  std::string reduction(const Expr& e);
  std::string reshape(const Expr& e);
  std::string statement(const Statement& s, const std::string& indent);
  std::string assignment(const Statement& s, const std::string& indent);
  std::string name(const Function& function);
  std::string function(const Function& function, const std::string& name, const std::string& indent);
  std::string external(const Function& function, const std::string& indent);
  std::string annotation(const Function& function);
  std::string declaration(const char* prefix, const Local& local, const std::string& indent);
  std::string projection(const Function& function, int output, const std::string& indent);

  std::function<std::string(int)> variableName_;
  const Function* current_ = nullptr;
  std::vector<Local> temporaries_;
  std::unordered_map<const Function*, std::string> names_;
  std::unordered_set<std::string> taken_;
  std::vector<const Function*> functions_;
  std::vector<std::pair<const Function*, int>> projections_;
  std::vector<const Enumeration*> enumerations_;
  int fresh_ = 0;
};

}  // namespace orrery::ir
