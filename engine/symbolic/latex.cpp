#include "symbolic/latex.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ir/arithmetic.h"
#include "symbolic/typeset.h"

namespace orrery::symbolic {
namespace {

constexpr int kDeepestFormula = 100;

/// Any text, shown as it is.
std::string literalText(std::string_view text) {
  std::string result = "\\text{";
  for (const char c : text) {
    if (c == '\\') {
      result += "\\textbackslash{}";
    } else if (c == '^' || c == '~') {
      result += c == '^' ? "\\textasciicircum{}" : "\\textasciitilde{}";
    } else {
      if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) result += '\\';
      result += c;
    }
  }
  return result + "}";
}

std::string number(double value) {
  std::string text = fmt::format("{:.10g}", value);
  const std::size_t e = text.find('e');
  if (e == std::string::npos) return text;
  const std::string power = fmt::format("10^{{{}}}", std::stoi(text.substr(e + 1)));
  return text.substr(0, e) == "1" ? power : text.substr(0, e) + " \\cdot " + power;
}

/// How tightly an expression holds together, from loosely to not needing brackets at all.
enum class Binding : std::uint8_t { Or, And, Relation, Sum, Product, Fraction, Atom };

class LatexWriter {
 public:
  LatexWriter(const Graph& graph, const Names& names, std::size_t limit) : graph_(graph), names_(names), left_(limit) {}

  std::string set(NodeId id, Binding least = Binding::Or) {
    if (left_ == 0 || depth_ > kDeepestFormula) return "\\dots";
    ++depth_;
    const std::string text = bare(id);
    --depth_;
    left_ -= std::min(left_, graph_.operands(id).empty() ? text.size() : 8);
    return binding(id) < least ? "\\left(" + text + "\\right)" : text;
  }

 private:
  Binding binding(NodeId id) const {
    switch (graph_.op(id)) {
      case Op::Constant:
        if (graph_.value(id) < 0) return Binding::Sum;
        return number(graph_.value(id)).ends_with('}') ? Binding::Product : Binding::Atom;
      case Op::Or: return Binding::Or;
      case Op::And: return Binding::And;
      case Op::Not:
      case Op::Negate:
      case Op::Add:
      case Op::Subtract: return Binding::Sum;
      case Op::Multiply: return Binding::Product;
      case Op::Power:
      case Op::Exp:
      case Op::Divide: return Binding::Fraction;
      case Op::If: return Binding::Relation;
      default: return isRelation(graph_.op(id)) ? Binding::Relation : Binding::Atom;
    }
  }

  std::string infix(NodeId a, const char* sign, NodeId b, Binding left, Binding right) {
    const std::string first = set(a, left);
    return fmt::format("{} {} {}", first, sign, set(b, right));
  }

  std::string applied(const std::string& name, std::span<const NodeId> operands) {
    std::string text;
    for (const NodeId operand : operands) {
      const bool isLast = left_ == 0;
      addListed(text, set(operand));
      if (isLast) break;
    }
    return name + "\\left(" + text + "\\right)";
  }

  std::string cases(NodeId id) {
    std::string text = "\\begin{cases}";
    for (; graph_.op(id) == Op::If && left_ > 0; id = graph_.operand(id, 2)) {
      text += set(graph_.operand(id, 1));
      text += " & \\text{if } " + set(graph_.operand(id, 0)) + " \\\\ ";
    }
    return text + set(id) + " & \\text{otherwise}\\end{cases}";
  }

  std::string call(NodeId id) {
    const std::string& name = graph_.callee(id).function->name;
    return applied(literalText(std::string_view(name).substr(name.rfind('.') + 1)), graph_.operands(id));
  }

  std::string output(const Node& node) {
    const ir::Function& function = *graph_.callee(node.operands[0]).function;
    const ir::Local& local = function.locals[function.outputs[node.index]];
    std::string text = call(node.operands[0]);
    if (function.outputs.size() > 1) text += literalText("." + local.name);
    return local.type.isScalar() ? text : fmt::format("{{{}}}_{{{}}}", text, node.element + 1);
  }

  std::string arithmetic(NodeId id, NodeId a, NodeId b) {
    const auto relation = [&](const char* sign) { return infix(a, sign, b, Binding::Sum, Binding::Sum); };
    switch (graph_.op(id)) {
      case Op::Negate:
        if (graph_.op(a) != Op::Subtract) return "-" + set(a, Binding::Product);
        return infix(graph_.operand(a, 1), "-", graph_.operand(a, 0), Binding::Sum, Binding::Product);
      case Op::Add: return infix(a, "+", b, Binding::Sum, graph_.op(b) == Op::Add ? Binding::Sum : Binding::Product);
      case Op::Subtract: return infix(a, "-", b, Binding::Sum, Binding::Product);
      case Op::Multiply:
        if (a == b) return "{" + set(a, Binding::Atom) + "}^{2}";
        return infix(a, "\\cdot", b, Binding::Product, Binding::Product);
      case Op::Divide: return "\\frac{" + infix(a, "}{", b, Binding::Or, Binding::Or) + "}";
      case Op::Power: return "{" + infix(a, "}^{", b, Binding::Atom, Binding::Or) + "}";
      case Op::Not: return "\\lnot " + set(a, Binding::Atom);
      case Op::And: return infix(a, "\\land", b, Binding::And, Binding::And);
      case Op::Or: return infix(a, "\\lor", b, Binding::Or, Binding::Or);
      case Op::Less: return relation("<");
      case Op::LessEqual: return relation("\\le");
      case Op::Greater: return relation(">");
      case Op::GreaterEqual: return relation("\\ge");
      case Op::Equal: return relation("=");
      case Op::NotEqual: return relation("\\ne");
      case Op::Abs: return "\\left|" + set(a) + "\\right|";
      case Op::Sqrt: return "\\sqrt{" + set(a) + "}";
      case Op::Exp: return "e^{" + set(a) + "}";
      case Op::Floor: return "\\left\\lfloor " + set(a) + "\\right\\rfloor";
      case Op::Ceil: return "\\left\\lceil " + set(a) + "\\right\\rceil";
      case Op::Truncate: return applied("\\operatorname{trunc}", graph_.operands(id));
      default: return named(id);
    }
  }

  std::string named(NodeId id) {
    return applied(fmt::format("\\operatorname{{{}}}", ir::spelling(toIr(graph_.op(id)))), graph_.operands(id));
  }

  std::string bare(NodeId id) {
    const Node node = graph_[id];
    const std::span<const NodeId> operands = graph_.operands(id);
    if (isArithmetic(node.op)) return arithmetic(id, operands[0], operands.size() > 1 ? operands[1] : NodeId());
    switch (node.op) {
      case Op::Constant:
        if (node.type == Scalar::Boolean) return literalText(id == Graph::kTrue ? "true" : "false");
        return number(graph_.value(id));
      case Op::String: return literalText("\"" + graph_.text(id) + "\"");
      case Op::Iterator: return fmt::format("i_{{{}}}", node.index + 1);
      case Op::Time: return "t";
      case Op::Variable: return names_(node.index);
      case Op::Element: return fmt::format("{{{}}}_{{+{}}}", names_(node.index), set(operands[0], Binding::Product));
      case Op::Der:
        if (graph_.op(operands[0]) == Op::Der) return "\\ddot{" + set(graph_.operand(operands[0], 0)) + "}";
        return "\\dot{" + set(operands[0]) + "}";
      case Op::If: return cases(id);
      case Op::Select: return applied("\\operatorname{select}", operands);
      case Op::Call: return call(id);
      case Op::Output: return output(node);
      case Op::ToString: return applied("\\operatorname{String}", operands.first(1));
      default: return named(id);
    }
  }

  const Graph& graph_;
  const Names& names_;
  std::size_t left_;
  int depth_ = 0;
};

}  // namespace

std::string latex(const Graph& graph, NodeId root, const Names& names, std::size_t limit) {
  return LatexWriter(graph, names, limit).set(root);
}

std::string latexName(std::string_view name) {
  if (name.find_first_of("' ") != std::string_view::npos) return literalText(name);
  const std::string_view whole = name;
  int dots = 0;
  for (; name.starts_with("der(") && name.ends_with(')'); ++dots) name = name.substr(4, name.size() - 5);
  if (name.find('(') != std::string_view::npos) return literalText(whole);
  const std::size_t last = name.rfind('.') + 1;
  const std::string component = last > 0 ? literalText(name.substr(0, last)) : "";
  name = name.substr(last);
  const std::size_t open = name.find('[');
  if (name.find_first_not_of("[0123456789,]", open) == std::string_view::npos) {
    return component + symbolNamed(std::string(name), dots).latex;
  }
  // The subscripts of a loop are sums.
  return fmt::format("{}{{{}}}_{{{}}}", component, symbolNamed(std::string(name.substr(0, open)), dots).latex,
                     name.substr(open + 1, name.size() - open - 2));
}

}  // namespace orrery::symbolic
