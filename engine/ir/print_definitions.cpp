// Statements, functions and the other classes of a printed model.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ir/builder.h"
#include "ir/print.h"

namespace orrery::ir {
namespace {

bool callsExternal(const Function& function) {
  return !function.body.empty() && function.body.back().kind == Statement::Kind::External;
}

/// The class of the object that the function makes, if it is a constructor.
const Record* constructed(const Function& function) {
  if (!callsExternal(function) || function.outputs.size() != 1) return nullptr;
  const Type& type = function.locals[function.outputs.front()].type;
  return type.scalar == Scalar::Object ? type.record : nullptr;
}

}  // namespace

std::string Printer::block(const Block& statements, const std::string& indent) {
  std::string text;
  for (const Statement& s : statements) text += statement(s, indent);
  return text;
}

std::string Printer::assignment(const Statement& s, const std::string& indent) {
  const auto line = [&](const std::string& target, const std::string& value) {
    return fmt::format("{}{} := {};\n", indent, target, value);
  };
  const Expr* shared = s.values.front()->op == Op::Output ? s.values.front()->operands[0] : nullptr;
  const auto fromShared = [&](const Expr* value) { return value->op == Op::Output && value->operands[0] == shared; };
  if (s.targets.size() > 1 && std::ranges::all_of(s.values, fromShared)) {
    std::vector<std::string> slots(shared->function->outputs.size());
    for (std::size_t i = 0; i < s.targets.size(); ++i) slots[s.values[i]->index] = expression(*s.targets[i]);
    return line("(" + commaList(slots) + ")", expression(*shared));
  }
  // All values are read before any target is written.
  const auto isTarget = [&](const Expr& e) {
    return e.op == Op::Local && std::ranges::any_of(s.targets, [&](const Expr* t) {
             return (t->op == Op::Subscript ? t->operands[0] : t)->index == e.index;
           });
  };
  const bool staged =
      std::any_of(s.values.begin() + 1, s.values.end(), [&](const Expr* value) { return anyPart(*value, isTarget); });
  std::string reads;
  std::string writes;
  for (std::size_t i = 0; i < s.targets.size(); ++i) {
    std::string value = expression(*s.values[i]);
    if (staged) {
      temporaries_.push_back({fmt::format("value#{}", temporaries_.size()), s.targets[i]->type});
      reads += line(identifier(temporaries_.back().name), value);
      value = identifier(temporaries_.back().name);
    }
    writes += line(expression(*s.targets[i]), value);
  }
  return reads + writes;
}

std::string Printer::statement(const Statement& s, const std::string& indent) {
  const auto line = [&](const std::string& text) { return indent + text + ";\n"; };
  const auto body = [&](const Branch& branch) { return block(branch.body, indent + "  "); };
  std::size_t next = 0;
  switch (s.kind) {
    case Statement::Kind::Assign: return assignment(s, indent);
    case Statement::Kind::Allocate: {
      const std::string blank = literal(Value::number(0), s.targets[0]->type, 0, next);
      return line(fmt::format("{} := fill({}, {})", expression(*s.targets[0]), blank, list(s.values)));
    }
    case Statement::Kind::Evaluate: return line(expression(*s.values[0]));
    case Statement::Kind::While:
      return fmt::format("{}while {} loop\n{}", indent, expression(*s.branches[0].condition), body(s.branches[0])) +
             line("end while");
    case Statement::Kind::For:
      return fmt::format("{}for {} in {} loop\n{}", indent, iterator(s.iterator), expression(*s.values[0]),
                         body(s.branches[0])) +
             line("end for");
    case Statement::Kind::Break: return line("break");
    case Statement::Kind::Return: return line("return");
    case Statement::Kind::Assert: {
      const bool plain = literalInteger(*s.values[2]) == 2;
      return line(fmt::format("assert({})", list(Exprs(s.values.begin(), s.values.end() - (plain ? 1 : 0)))));
    }
    case Statement::Kind::Terminate: return line(fmt::format("terminate({})", list(s.values)));
    case Statement::Kind::Reinit: return line(fmt::format("reinit({}, {})", list(s.targets), list(s.values)));
    default: break;
  }
  const std::string word = s.kind == Statement::Kind::If ? "if" : "when";
  std::string text;
  for (const Branch& branch : s.branches) {
    const std::string head =
        branch.condition == nullptr ? "" : fmt::format("{} {} then", word, expression(*branch.condition));
    text += fmt::format("{}{}{}\n{}", indent, text.empty() ? "" : "else", head, body(branch));
  }
  return text + line("end " + word);
}

std::string Printer::name(const Function& function) {
  if (!names_.contains(&function)) {
    const Record* object = constructed(function);
    const std::string& plain = object != nullptr ? object->name : function.name;
    std::string unique = plain;
    for (int copy = 2; !taken_.insert(unique).second; ++copy) unique = fmt::format("{}~{}", plain, copy);
    names_[&function] = unique;
    functions_.push_back(&function);
  }
  return identifier(names_[&function]);
}

std::string Printer::declaration(const char* prefix, const Local& local, const std::string& indent) {
  return fmt::format("{}  {}{} {}{};\n", indent, prefix, typeName(local.type), identifier(local.name),
                     sizes(local.type.dims));
}

/// An external function has no algorithm, so its locals take their sizes and first values in their declarations.
std::string Printer::external(const Function& function, const std::string& indent) {
  std::string text;
  for (int i = function.inputCount; i < std::ssize(function.locals); ++i) {
    const Local& local = function.locals[i];
    std::string tail = sizes(local.type.dims);
    for (const Statement& s : function.body) {
      for (std::size_t t = 0; s.kind != Statement::Kind::External && t < s.targets.size(); ++t) {
        if (s.targets[t]->index != i) continue;
        tail =
            s.kind == Statement::Kind::Allocate ? "[" + list(s.values) + "]" : tail + " = " + expression(*s.values[t]);
      }
    }
    const bool isOutput = i < function.inputCount + std::ssize(function.outputs);
    if (i == function.inputCount + std::ssize(function.outputs)) text += indent + "protected\n";
    text += fmt::format("{}  {}{} {}{};\n", indent, isOutput ? "output " : "", typeName(local.type),
                        identifier(local.name), tail);
  }
  const Statement& call = function.body.back();
  const std::string result = call.targets.back() != nullptr ? expression(*call.targets.back()) + " = " : "";
  const std::string& entries = function.externalAnnotation;
  return text + fmt::format("{}external \"{}\" {}{}({}){};\n", indent,
                            function.language.empty() ? "C" : function.language, result, call.external.str(),
                            list(call.values), entries.empty() ? "" : " annotation(" + entries + ")");
}

std::string Printer::annotation(const Function& function) {
  std::vector<std::string> entries;
  for (const Derivative& derivative : function.derivatives) {
    std::vector<std::string> options = {fmt::format("order = {}", derivative.order)};
    for (const int input : derivative.constant)
      options.push_back("zeroDerivative = " + identifier(function.locals[input].name));
    for (const int input : derivative.dependent)
      options.push_back("noDerivative = " + identifier(function.locals[input].name));
    entries.push_back(fmt::format("derivative({}) = {}", commaList(options), name(*derivative.function)));
  }
  for (const Inverse& inverse : function.inverses) {
    entries.push_back(
        fmt::format("inverse({} = {})", identifier(function.locals[inverse.input].name), expression(*inverse.value)));
  }
  if (function.inlining == Inlining::AfterIndexReduction) entries.emplace_back("InlineAfterIndexReduction = true");
  if (function.inlining == Inlining::Early) entries.emplace_back("Inline = true");
  if (function.inlining == Inlining::Never) entries.emplace_back("Inline = false");
  if (function.generatesEvents) entries.emplace_back("GenerateEvents = true");
  return commaList(entries);
}

std::string Printer::function(const Function& function, const std::string& name, const std::string& indent) {
  current_ = &function;
  temporaries_.clear();
  const char* purity = function.impure ? "impure " : function.externalAnnotation.empty() ? "" : "pure ";
  std::string text = fmt::format("{}{}function {}\n", indent, purity, name);
  for (int i = 0; i < function.inputCount; ++i) text += declaration("input ", function.locals[i], indent);
  if (callsExternal(function)) {
    text += external(function, indent);
  } else {
    const std::string body = block(function.body, indent + "  ");
    for (const int output : function.outputs) text += declaration("output ", function.locals[output], indent);
    for (int i = static_cast<int>(function.locals.size()) - 1; i >= function.inputCount; --i) {
      if (std::ranges::count(function.outputs, i) == 0) temporaries_.insert(temporaries_.begin(), function.locals[i]);
    }
    if (!temporaries_.empty()) text += indent + "protected\n";
    for (const Local& local : temporaries_) text += declaration("", local, indent);
    text += indent + "algorithm\n" + body;
  }
  if (const std::string entries = annotation(function); !entries.empty())
    text += fmt::format("{}  annotation({});\n", indent, entries);
  return text + fmt::format("{}end {};\n", indent, name);
}

std::string Printer::projection(const Function& function, int output, const std::string& indent) {
  const std::string own = identifier(fmt::format("{}#{}", names_[&function], output + 1));
  const Local& result = function.locals[function.outputs[output]];
  std::string text = fmt::format("{}{}function {}\n", indent, function.impure ? "impure " : "", own);
  std::vector<std::string> inputs;
  for (int i = 0; i < function.inputCount; ++i) {
    text += declaration("input ", function.locals[i], indent);
    inputs.push_back(identifier(function.locals[i].name));
  }
  return text + declaration("output ", result, indent) +
         fmt::format("{0}algorithm\n{0}  ({1}{2}) := {3}({4});\n{0}  annotation(Inline = true);\n{0}end {5};\n", indent,
                     std::string(output, ','), identifier(result.name), name(function), commaList(inputs), own);
}

std::string Printer::definitions(const std::string& indent) {
  std::string functions;
  // Printing one function may add others to the list.
  for (std::size_t done = 0; done < functions_.size();) {
    const Function& next = *functions_[done++];
    if (constructed(next) == nullptr) {
      functions += function(next, name(next), indent) + "\n";
      continue;
    }
    functions += fmt::format("{0}class {1}\n{0}  extends ExternalObject;\n", indent, name(next));
    functions += function(next, "constructor", indent + "  ");
    functions += function(*next.destructor, "destructor", indent + "  ");
    functions += fmt::format("{}end {};\n\n", indent, name(next));
  }
  for (const auto& [whole, output] : projections_) functions += projection(*whole, output, indent) + "\n";
  std::string text;
  for (const Enumeration* enumeration : enumerations_) {
    std::vector<std::string> literals;
    for (const Name item : enumeration->literals) literals.push_back(item.str());
    text += fmt::format("{}type {} = enumeration({});\n\n", indent, identifier(enumeration->name), commaList(literals));
  }
  return text + functions;
}

}  // namespace orrery::ir
