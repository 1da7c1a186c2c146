#include "flat/notation/examiner.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "ir/arithmetic.h"

namespace orrery::flat {
namespace {

/// The search for a mistake among more terms than this would take too long.
constexpr std::size_t kMostTermsSearched = 40;

[[noreturn]] void cannotRead(const std::string& format, std::string_view part) {
  failUsage(fmt::format(fmt::runtime(format), part));
}

/// A number of four digits or more is taken to be rounded. This gives half of its last place, and 0 for any other.
double roundingOf(double number) {
  if (number == 0) return 0;
  double place = std::pow(10, std::floor(std::log10(number)));
  int digits = 1;
  for (; digits < 15 && std::abs(std::remainder(number, place)) > 1e-14 * number; ++digits) place /= 10;
  return digits < 4 ? 0 : 0.501 * place;
}

}  // namespace

symbolic::NodeId nodeOf(symbolic::Graph& graph, const symbolic::Polynomials& algebra, const symbolic::Polynomial& sum) {
  using AtomKind = symbolic::Polynomials::Atom::Kind;
  symbolic::NodeId total = symbolic::Graph::kZero;
  for (const auto& [monomial, coefficient] : sum) {
    symbolic::NodeId product = graph.constant(coefficient);
    for (const auto& [id, power] : monomial) {
      const symbolic::Polynomials::Atom& atom = algebra.atom(id);
      symbolic::NodeId base = atom.kind == AtomKind::Node ? atom.node : nodeOf(graph, algebra, atom.argument);
      if (atom.kind >= AtomKind::Sin)
        base = graph.apply(atom.kind == AtomKind::Sin ? symbolic::Op::Sin : symbolic::Op::Cos, base);
      base = graph.power(base, graph.constant(std::abs(power)));
      const bool divides = (power < 0) != (atom.kind == AtomKind::Inverse);
      product = divides ? graph.divide(product, base) : graph.multiply(product, base);
    }
    total = graph.add(total, product);
  }
  return total;
}

void Examiner::ask(DerivationStep& step, symbolic::Formula left, NodeId answer) {
  if (!Equivalence::canCompare(graph_, answer)) return;
  step.questions.push_back({step.formulas.size() - 1, answers_.size(), std::move(left)});
  answers_.push_back(answer);
}

void Examiner::judge(Subject subject) {
  Attempt* attempt = site_.attempt;
  if (attempt == nullptr || attempt->component != site_.model.components[site_.component.index].path ||
      attempt->question >= answers_.size())
    return;
  subject_ = std::move(subject);
  try {
    attempt->verdict = verdictOn(answers_[attempt->question], *attempt->answer);
  } catch (const Error& error) {
    attempt->verdict = {false, error.diagnostic.message};
  }
}

/// The component's own names come first, then the derivation's, and then whatever is typeset alike, as p_3 and p3 are.
Examiner::NodeId Examiner::named(const std::string& name) const {
  const scalar::System& system = bench_.system();
  const std::string own = site_.prefix() + name;
  const std::string typeset = symbolic::symbolNamed(name).latex;
  for (int pass = 0; pass < 3; ++pass) {
    for (const scalar::VariableId scalar : system.variables.ids()) {
      const int source = system.variables[scalar].source;
      if (source < 0 || source >= std::ssize(site_.model.variables)) continue;
      if (pass == 0   ? system.name(scalar) == own
          : pass == 1 ? subject_.spell(scalar.index) == name
                      : symbolic::symbolNamed(subject_.spell(scalar.index)).latex == typeset)
        return system.node(scalar);
    }
  }
  if (name == "time" || name == "t") return symbolic::Graph::kTime;
  if (name == "pi" || name == "Modelica.Constants.pi") return graph_.constant(std::numbers::pi);
  cannotRead("There is no symbol '{}' here. A product needs a *, and the rate of x is der(x).", name);
}

Examiner::NodeId Examiner::read(const syntax::Expr& text) {
  using symbolic::Op;
  using Form = syntax::Expr::Kind;
  // In the order of `syntax::Operator`.
  static constexpr std::array kOperations = {Op::Add,      Op::Subtract,  Op::Multiply, Op::Divide,       Op::Power,
                                             Op::Add,      Op::Subtract,  Op::Multiply, Op::Divide,       Op::Power,
                                             Op::Less,     Op::LessEqual, Op::Greater,  Op::GreaterEqual, Op::Equal,
                                             Op::NotEqual, Op::And,       Op::Or,       Op::Not};
  const Op op = kOperations[static_cast<std::size_t>(text.op)];
  const auto operand = [&](std::size_t k) { return read(*text.operands[k]); };
  switch (text.kind) {
    case Form::Integer:
    case Form::Real: return graph_.constant(text.number + (&text == raised_ ? roundingOf(text.number) : 0));
    case Form::Reference: {
      std::string name(text.reference.range.text());
      if (!name.starts_with('\'')) std::erase(name, ' ');
      return named(name);
    }
    case Form::Unary: return op == Op::Add ? operand(0) : graph_.apply(op == Op::Not ? op : Op::Negate, operand(0));
    case Form::Binary: return graph_.apply(op, operand(0), operand(1));
    case Form::If: return graph_.ifElse(operand(0), operand(1), operand(2));
    case Form::Call: return readCall(text);
    default: cannotRead("'{}' is not a formula for one number.", text.range.text());
  }
}

Examiner::NodeId Examiner::readCall(const syntax::Expr& text) {
  using symbolic::Op;
  const std::string_view name = text.reference.range.text();
  const std::size_t count = text.named.empty() && text.iterators.empty() ? text.operands.size() : 0;
  if (name == "noEvent" && count == 1) return read(*text.operands[0]);
  if (name == "der" && count == 1) {
    const syntax::Expr& inner = *text.operands[0];
    if (inner.kind != syntax::Expr::Kind::Reference && inner.reference.range.text() != "der")
      cannotRead("Carry out the differentiation in {}.", text.range.text());
    return graph_.der(read(inner));
  }
  for (int code = static_cast<int>(Op::Abs); code <= static_cast<int>(Op::Ceil); ++code) {
    const Op op = static_cast<Op>(code);
    const bool takesTwo = op == Op::Atan2 || op == Op::Min || op == Op::Max;
    if (name == ir::spelling(toIr(op)) && count == (takesTwo ? 2U : 1U))
      return graph_.apply(op, read(*text.operands[0]), takesTwo ? read(*text.operands[1]) : NodeId());
  }
  cannotRead("'{}' is not a function that is known here. A product needs a *.", text.range.text());
}

/// How far the value of `text` may be off because the numbers in its `part` were rounded.
Examiner::NodeId Examiner::roundingIn(const syntax::Expr& text, const syntax::Expr& part) {
  NodeId sum = symbolic::Graph::kZero;
  for (const syntax::Expr* operand : part.operands) sum = graph_.add(sum, roundingIn(text, *operand));
  if (part.kind != syntax::Expr::Kind::Real) return sum;
  raised_ = &part;
  const NodeId raised = read(text);
  raised_ = nullptr;
  return graph_.apply(symbolic::Op::Abs, graph_.subtract(raised, read(text)));
}

double Examiner::present(NodeId symbol) const {
  if (graph_.op(symbol) != symbolic::Op::Variable) return NAN;
  const NodeId value = subject_.meaning(symbol);
  return value && graph_.isConstant(value) ? graph_.value(value) : bench_.variable(symbol).value;
}

/// A parameter or source that is given as a number stays a symbol: an answer must hold for any such number.
Examiner::NodeId Examiner::definitionOf(NodeId symbol) const {
  NodeId value = subject_.meaning(symbol);
  if (graph_.op(symbol) != symbolic::Op::Variable) return value;
  const scalar::Variable& variable = bench_.variable(symbol);
  // An input's binding is only its default.
  if (variable.source >= 0 && site_.model.variables[variable.source].causality == Causality::Input) return {};
  if (!value) value = variable.binding;
  if (!value) return bench_.definition(symbol);
  return graph_.isConstant(value) ? NodeId() : value;
}

/// In independent symbols alone, and `withValues` with the present numbers for those that have one.
Examiner::NodeId Examiner::expand(NodeId root, bool withValues) {
  std::vector<NodeId> open;
  std::function<NodeId(NodeId)> rewrite;
  symbolic::Rewriter rewriter(graph_, symbolic::Rewriter::Symbols::Entered, [&](NodeId node) {
    if (!isSymbol(graph_.op(node)) || std::ranges::count(open, node) > 0) return NodeId();
    if (withValues && !std::isnan(present(node))) return graph_.constant(present(node));
    const NodeId value = definitionOf(node);
    if (!value || !Equivalence::canCompare(graph_, value)) return NodeId();
    open.push_back(node);
    const NodeId expanded = rewrite(value);
    open.pop_back();
    return expanded;
  });
  rewrite = std::ref(rewriter);
  return rewriter(root);
}

/// A symbol that the derivation made up for a number in the text becomes that number, unless `given` uses it. 0 and 1
/// do not, since an answer that forgot them would pass.
Examiner::NodeId Examiner::withNumbersOf(NodeId expected, NodeId given) {
  for (const NodeId symbol : symbolic::symbols(graph_, expected)) {
    const double value = present(symbol);
    if (std::isnan(value) || value == 0 || value == 1 || symbolic::contains(graph_, given, symbol)) continue;
    const int scalar = graph_[symbol].index;
    if (subject_.spell(scalar) == bench_.localName(scalar)) continue;
    expected = symbolic::substitute(graph_, expected, symbol, graph_.constant(value));
    expected = symbolic::substitute(graph_, expected, graph_.der(symbol), symbolic::Graph::kZero);
  }
  return expected;
}

std::string Examiner::print(NodeId node) const { return symbolic::Typesetter(graph_, subject_.spell)(node).text; }

/// As the derivation would collect them.
std::vector<Examiner::NodeId> Examiner::termsOf(NodeId sum) {
  std::vector<NodeId> terms;
  try {
    symbolic::Polynomials algebra(graph_);
    for (const auto& term : algebra.of(sum)) terms.push_back(nodeOf(graph_, algebra, {term}));
  } catch (const symbolic::Polynomials::TooLong&) {
    return {};
  }
  if (terms.size() > kMostTermsSearched) terms.clear();
  return terms;
}

std::optional<double> Examiner::multiple(NodeId given, NodeId base, NodeId part) {
  const std::optional<double> k = test_.multiple(given, base, part);
  return k && equal(graph_.add(base, graph_.multiply(graph_.constant(*k), part)), given) ? k : std::nullopt;
}

Verdict Examiner::verdictOn(NodeId answer, const syntax::Expr& text) {
  const NodeId typed = read(text);
  for (const NodeId symbol : symbolic::symbols(graph_, typed)) {
    if (subject_.isUnfinished && subject_.isUnfinished(symbol) && !symbolic::contains(graph_, answer, symbol))
      return {false, fmt::format("Go on: {} is neither a state nor a source. Follow the strokes back.", print(symbol))};
  }
  if (equal(answer, typed)) return {true, "Right."};
  const NodeId given = expand(typed);
  const Equivalence::Outcome outcome =
      test_.compare(withNumbersOf(expand(answer), given), given, expand(roundingIn(text, text)));
  if (outcome == Equivalence::Outcome::Equal) return {true, "Right."};
  if (outcome == Equivalence::Outcome::Undecided)
    return {false, "This could not be checked: it is undefined or inexact at most points, or a branch is never taken."};
  return {false, diagnose(answer, typed)};
}

/// Tries the usual slips, each of which is confirmed before it is named.
std::string Examiner::diagnose(NodeId answer, NodeId typed) {
  const NodeId expected = expand(answer);
  const NodeId given = expand(typed);
  const NodeId zero = symbolic::Graph::kZero;
  if (equal(zero, given)) return "It is not zero.";
  if (const auto k = multiple(given, zero, expected)) {
    return *k == -1 ? "The sign is wrong." : fmt::format("A factor is wrong: yours is {:.7g} times the answer.", *k);
  }
  for (const NodeId symbol : symbolic::symbols(graph_, graph_.add(answer, typed))) {
    const NodeId factor = expand(symbol);
    if (equal(expected, graph_.multiply(given, factor))) return fmt::format("A factor {} is missing.", print(symbol));
    if (equal(graph_.multiply(expected, factor), given))
      return fmt::format("There is a factor {} too many.", print(symbol));
  }
  for (const NodeId term : termsOf(typed)) {
    const std::optional<double> k = multiple(expected, given, expand(term));
    if (!k) continue;
    const char* fault = *k == -1 ? "does not belong" : *k == -2 ? "has the wrong sign" : "has a wrong factor";
    return fmt::format("Your term {} {}.", print(term), fault);
  }
  const std::vector<NodeId> lacking = termsOf(graph_.subtract(expected, given));
  for (const NodeId term : termsOf(answer)) {
    if (!equal(expected, graph_.add(given, expand(term)))) continue;
    std::string names;
    for (const NodeId symbol : symbolic::symbols(graph_, term)) addListed(names, print(symbol));
    return names.empty() ? "A constant term is missing." : fmt::format("A term is missing. It holds {}.", names);
  }
  if (equal(expand(answer, true), expand(typed, true)))
    return "That holds only for the present values. Write it with the symbols of the parameters and sources.";
  for (const NodeId symbol : symbolic::symbols(graph_, typed)) {
    if (expand(symbol) == symbol && !symbolic::contains(graph_, expected, symbol))
      return fmt::format("The answer does not depend on {}.", print(symbol));
  }
  for (const NodeId term : termsOf(typed)) {
    // It is right in all else if what is lacking is this term's negative and one other.
    const NodeId own = expand(term);
    if (lacking.size() == 2 && std::ranges::any_of(lacking, [&](NodeId one) { return equal(graph_.negate(own), one); }))
      return fmt::format("Look again at your term {}.", print(term));
  }
  return "That is not equal to the answer.";
}

}  // namespace orrery::flat
