#include "symbolic/print.h"

#include <fmt/core.h>

#include "ir/arithmetic.h"

namespace orrery::symbolic {
namespace {

constexpr int kDeepest = 200;

enum class Level : std::uint8_t { If, Or, And, Not, Relation, Sum, Product, Power, Atom };

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

class Printer {
 public:
  Printer(const Graph& graph, const Names& names, std::size_t limit) : graph_(graph), names_(names), limit_(limit) {}

  std::string text(NodeId root) {
    write(root, Level::If);
    return std::move(text_);
  }

 private:
  bool isSquare(NodeId id) const {
    return graph_.op(id) == Op::Multiply && graph_.operand(id, 0) == graph_.operand(id, 1);
  }

  Level level(NodeId id) const {
    switch (graph_.op(id)) {
      case Op::Constant: return graph_.value(id) < 0 ? Level::Sum : Level::Atom;
      case Op::If: return Level::If;
      case Op::Or: return Level::Or;
      case Op::And: return Level::And;
      case Op::Not: return Level::Not;
      case Op::Negate:
      case Op::Add:
      case Op::Subtract: return Level::Sum;
      case Op::Multiply: return isSquare(id) ? Level::Power : Level::Product;
      case Op::Divide: return Level::Product;
      case Op::Power: return Level::Power;
      default: return isRelation(graph_.op(id)) ? Level::Relation : Level::Atom;
    }
  }

  void write(NodeId id, Level least) {
    if (text_.size() > limit_ || depth_ > kDeepest) {
      text_ += "...";
      return;
    }
    const Node node = graph_[id];
    const bool silent = node.variability == Variability::Continuous && (isInequality(node.op) || isRounding(node.op));
    const bool bracketed = silent || level(id) < least;
    if (bracketed) text_ += silent ? "noEvent(" : "(";
    ++depth_;
    bare(id, node);
    --depth_;
    if (bracketed) text_ += ')';
  }

  void infix(NodeId a, Op op, NodeId b, Level own) {
    write(a, own == Level::Power || own == Level::Relation ? tighter(own) : own);
    text_ += fmt::format("{0}{1}{0}", own < Level::Product ? " " : "", ir::spelling(toIr(op)));
    write(b, tighter(own));
  }

  void list(std::span<const NodeId> items, const char* open, const char* close) {
    text_ += open;
    for (std::size_t k = 0; k < items.size(); ++k) {
      if (k > 0) text_ += ", ";
      const bool full = text_.size() > limit_;
      write(items[k], Level::If);
      if (full) break;
    }
    text_ += close;
  }

  void call(NodeId id) {
    const Callee& callee = graph_.callee(id);
    text_ += callee.function->name + "(";
    auto rest = graph_.operands(id);
    const char* separator = "";
    for (const ir::Dims& dims : callee.arguments) {
      const auto count = static_cast<std::size_t>(ir::elementCount(dims));
      text_ += separator;
      separator = ", ";
      list(rest.first(count), dims.empty() ? "" : "{", dims.empty() ? "" : "}");
      rest = rest.subspan(count);
    }
    text_ += ')';
  }

  void output(const Node& node) {
    const ir::Function& function = *graph_.callee(node.operands[0]).function;
    const ir::Local& local = function.locals[function.outputs[node.index]];
    call(node.operands[0]);
    if (function.outputs.size() > 1) text_ += "." + local.name;
    if (!local.type.isScalar()) text_ += fmt::format("[{}]", node.element + 1);
  }

  void bare(NodeId id, const Node& node) {
    const auto operands = graph_.operands(id);
    switch (node.op) {
      case Op::Constant:
        text_ +=
            node.type == Scalar::Boolean ? fmt::format("{}", id == Graph::kTrue) : fmt::format("{}", graph_.value(id));
        return;
      case Op::String: text_ += fmt::format("\"{}\"", graph_.text(id)); return;
      case Op::Iterator: text_ += fmt::format("i{}", node.index + 1); return;
      case Op::Time: text_ += "time"; return;
      case Op::Variable: text_ += names_(node.index); return;
      case Op::Element: text_ += names_(node.index); return list(operands, "{+", "}");
      case Op::Negate:
        if (graph_.op(operands[0]) == Op::Subtract) {
          return infix(graph_.operand(operands[0], 1), Op::Subtract, graph_.operand(operands[0], 0), Level::Sum);
        }
        text_ += '-';
        return write(operands[0], Level::Product);
      case Op::Not: text_ += "not "; return write(operands[0], Level::Relation);
      case Op::If:
        text_ += "if ";
        write(operands[0], Level::Or);
        text_ += " then ";
        write(operands[1], Level::Or);
        text_ += " else ";
        return write(operands[2], Level::If);
      case Op::Select: list(operands.subspan(1), "{", "}"); return list(operands.first(1), "[", "]");
      case Op::Call: return call(id);
      case Op::Output: return output(node);
      case Op::ToString: return list(operands.first(1), "String(", ")");
      case Op::Truncate: return list(operands, "div(", ", 1)");
      default: break;
    }
    if (isSquare(id)) {
      write(operands[0], Level::Atom);
      text_ += "^2";
    } else if (level(id) != Level::Atom) {
      infix(operands[0], node.op, operands[1], level(id));
    } else {
      text_ += ir::spelling(toIr(node.op));
      list(operands, "(", ")");
    }
  }

  const Graph& graph_;
  const Names& names_;
  std::size_t limit_;
  std::string text_;
  int depth_ = 0;
};

}  // namespace

std::string print(const Graph& graph, NodeId root, const Names& names, std::size_t limit) {
  return root ? Printer(graph, names, limit).text(root) : "?";
}

}  // namespace orrery::symbolic
