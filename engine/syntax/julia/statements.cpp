// The equations of both dialects, and Julia's functions.
#include <fmt/core.h>

#include "syntax/julia/lowering.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

void visitTarget(const Node& target, bool whole, const std::function<void(const Node&, bool)>& visit) {
  const Node& plain = withoutType(target);
  if (plain.kind == Node::Kind::Name) visit(plain, whole);
  if (plain.kind == Node::Kind::Index) visitTarget(plain.parts[0], false, visit);
  if (plain.kind != Node::Kind::Tuple) return;
  for (const Node& part : plain.parts) visitTarget(part, whole, visit);
}

}  // namespace

void forEachAssigned(const Node& node, const std::function<void(const Node& name, bool whole)>& visit) {
  using enum Node::Kind;
  if (node.kind == Assign) visitTarget(node.parts[0], true, visit);
  if (node.callee().ends_with('!') && node.parts.size() > 1) visitTarget(node.parts[1], false, visit);
  // In a call or a list, `a = b` names an argument.
  const bool holdsStatements = node.kind == Block || node.kind == If || node.kind == For || node.kind == While ||
                               node.kind == Operation || node.kind == Other ||
                               (node.kind == Macro && node.text != "@model");
  if (!holdsStatements) return;
  for (const Node& part : Nodes(node.parts).first(node.kind == For ? 1 : node.parts.size()))
    forEachAssigned(part, visit);
}

void Lowering::equations(const Node& node, std::vector<Clause>& into) {
  if (ownEquation && ownEquation(node, into)) return;
  if (node.kind == Node::Kind::Block) {
    for (const Node& part : node.parts) equations(part, into);
  } else if (node.kind == Node::Kind::If) {
    Clause choice{.kind = Clause::Kind::If, .range = node.range};
    for (std::size_t i = 1; i < node.parts.size(); ++i) {
      choice.branches.push_back({i == 1 ? expression(node.parts[0]) : nullptr, {}});
      equations(node.parts[i], choice.branches.back().body);
    }
    into.push_back(std::move(choice));
  } else if (node.kind == Node::Kind::For) {
    const Scoped names(locals, locals);
    Clause loop{.kind = Clause::Kind::For, .range = node.range, .iterators = iterators(Nodes(node.parts).subspan(1))};
    equations(node.parts[0], loop.branches.emplace_back().body);
    into.push_back(std::move(loop));
  } else if (node.callee() == "connect") {
    connections(node, into);
  } else if (node.callee() == "assert" || node.is(Node::Kind::Macro, "@assert")) {
    const Nodes given = Nodes(node.parts).subspan(node.kind == Node::Kind::Call ? 1 : 0);
    if (given.empty()) fail("bad-call", node.range, "'assert' needs a condition");
    if (given.size() > 2 && given[2].range.text().ends_with(".none")) return;
    const std::string fallback = fmt::format("{} does not hold", given[0].range.text());
    const bool warns = given.size() > 2 && given[2].range.text().find("warn") != std::string_view::npos;
    into.push_back({Clause::Kind::Call, node.range,
                    call("assert", node.range,
                         {expression(given[0]), given.size() > 1 ? expression(given[1]) : string(fallback, node.range),
                          named(warns ? ".AssertionLevel.warning" : ".AssertionLevel.error", node.range)})});
  } else {
    equation(node, into);
  }
}

void Lowering::equation(const Node& node, std::vector<Clause>& into) {
  const std::string sign(language.equationSign);
  if (node.kind == Node::Kind::Macro || node.kind == Node::Kind::Other || node.kind == Node::Kind::While)
    beyondSubset(node);
  const bool misspelt = node.is(Node::Kind::Operation, "==") || node.is(Node::Kind::Assign, sign == "~" ? "=" : "~");
  if (misspelt) {
    const SourceRange between{node.range.file, node.parts[0].range.end, node.parts[1].range.begin};
    const auto at = static_cast<std::uint32_t>(between.begin + between.text().find(node.text));
    const SourceRange symbol{node.range.file, at, static_cast<std::uint32_t>(at + node.text.size())};
    throw Error({.code = "wrong-equals",
                 .range = symbol,
                 .message = fmt::format("an equation is written with '{}' here, not '{}'", sign, node.text),
                 .fixes = {{symbol, sign}}});
  }
  if (!node.is(Node::Kind::Assign, sign) && !node.is(Node::Kind::Assign, ":=")) {
    fail("syntax", node.range, "expected an equation, with '{}'", sign);
  }
  clock_ = nullptr;
  const Expr* left = [&] {
    const Scoped old(readsOldValues, false);
    return expression(node.parts[0]);
  }();
  Clause made{Clause::Kind::Equal, node.range, left, expression(node.parts[1])};
  if (clock_ == nullptr) return into.push_back(std::move(made));
  into.push_back({.kind = Clause::Kind::When, .range = node.range, .branches = {{clock_, {std::move(made)}}}});
}

void Lowering::connections(const Node& node, std::vector<Clause>& into) {
  if (node.parts.size() < 3) fail("bad-call", node.range, "'connect' needs two ports");
  const auto port = [&](const Node& written) {
    Expr& expr = make(Expr::Kind::Reference, written.range);
    expr.reference = reference(written);
    return &expr;
  };
  for (const Node& other : Nodes(node.parts).subspan(2)) {
    into.push_back({Clause::Kind::Connect, node.range, port(node.parts[1]), port(other)});
  }
}

/// Its inputs are its only elements. Their types, and its locals, are found for each call.
Element& Lowering::function(const Node& signature, const Node& body) {
  const Node& head = withoutType(signature);
  Class* definition = nullptr;
  Element& element = classElement(head.parts[0], {head.range.file, head.range.begin, body.range.end},
                                  Restriction::Function, definition);
  const Scoped names(locals, {});
  const Scoped inFunction(inFunction_, true);
  Section algorithm{.algorithm = true, .range = head.range};
  try {
    for (const Node& input : Nodes(head.parts).subspan(1)) {
      const Node& name = withoutType(input.kind == Node::Kind::Assign ? input.parts[0] : input);
      if (name.kind != Node::Kind::Name) beyondSubset(name);
      Element& declared = component(name, input.range, kDeducedType);
      declared.causality = Causality::Input;
      if (input.kind == Node::Kind::Assign) declared.modification.binding = expression(input.parts[1]);
      definition->elements.push_back(&declared);
      locals.insert(name.text);
    }
    forEachAssigned(body, [&](const Node& name, bool whole) {
      if (whole) locals.insert(name.text);
    });
    statement(body, true, algorithm.clauses);
  } catch (const Error& error) {
    // Files hold helpers for their scripts too, which no model calls.
    algorithm.clauses = {{Clause::Kind::Call, error.diagnostic.range, refusal(error.diagnostic)}};
  }
  definition->sections.push_back(std::move(algorithm));
  return element;
}

/// The value of the last statement is that of the function.
void Lowering::statement(const Node& node, bool isLast, std::vector<Clause>& into) {
  const auto give = [&](const Node& value) {
    into.push_back({Clause::Kind::Assign, value.range, named(kResult, value.range), expression(value)});
  };
  const bool guards = node.is(Node::Kind::Operation, "&&") || node.is(Node::Kind::Operation, "||");
  Clause made{.range = node.range};
  if (node.kind == Node::Kind::Block && !(isLast && node.parts.empty())) {
    for (const Node& part : node.parts) statement(part, isLast && &part == &node.parts.back(), into);
  } else if (node.kind == Node::Kind::If && (!isLast || node.parts.size() == 3)) {
    made.kind = Clause::Kind::If;
    for (std::size_t i = 1; i < node.parts.size(); ++i) {
      made.branches.push_back({i == 1 ? expression(node.parts[0]) : nullptr, {}});
      statement(node.parts[i], isLast, made.branches.back().body);
    }
    into.push_back(std::move(made));
  } else if (node.is(Node::Kind::Jump, "return") && !node.parts.empty()) {
    give(node.parts[0]);
    if (!isLast) into.push_back({Clause::Kind::Return, node.range});
  } else if (node.kind == Node::Kind::Assign) {
    assignment(node, into);
    if (isLast) give(withoutType(node.parts[0]));
  } else if (isLast) {
    if (node.kind == Node::Kind::For || node.kind == Node::Kind::While) {
      fail("no-value", node.range,
           "this function ends in a loop, so it gives no value; put its result on the last line");
    }
    give(node);
  } else if (node.kind == Node::Kind::For || node.kind == Node::Kind::While) {
    const Scoped names(locals, locals);
    const bool counts = node.kind == Node::Kind::For;
    made.kind = counts ? Clause::Kind::For : Clause::Kind::While;
    if (counts) made.iterators = iterators(Nodes(node.parts).subspan(1));
    made.branches.push_back({counts ? nullptr : expression(node.parts[0]), {}});
    statement(node.parts[counts ? 0 : 1], false, made.branches[0].body);
    if (made.iterators.size() > 1 && node.parts[0].range.text().find("break") != std::string_view::npos) {
      unsupported(node.range, "in Julia, 'break' in a loop with several indices");
    }
    into.push_back(std::move(made));
  } else if (guards) {
    const Expr* test = expression(node.parts[0]);
    made.kind = Clause::Kind::If;
    made.branches.push_back({node.text == "&&" ? test : operation(Operator::Not, test->range, {test}), {}});
    statement(node.parts[1], false, made.branches[0].body);
    into.push_back(std::move(made));
  } else if (node.is(Node::Kind::Jump, "break")) {
    into.push_back({Clause::Kind::Break, node.range});
  } else if (node.is(Node::Kind::Macro, "@assert") || node.callee() == "assert") {
    equations(node, into);
  } else if (node.is(Node::Kind::Macro, "@inbounds") && node.parts.size() == 1) {
    statement(node.parts[0], false, into);
  } else if (node.kind == Node::Kind::Call) {
    expression(node);
    unsupported(node.range, "in Julia, a call for its effects alone");
  } else if (node.kind != Node::Kind::String) {
    beyondSubset(node);
  }
}

/// `a, b = b, a` and `n, m = size(A)`
void Lowering::assignTogether(const Node& node, std::vector<Clause>& into) {
  const std::vector<Node>& targets = node.parts[0].parts;
  const Node& given = node.parts[1];
  const bool isSize = given.callee() == "size" && given.parts.size() == 2;
  if (!isSize && (given.kind != Node::Kind::Tuple || given.parts.size() != targets.size())) beyondSubset(node.parts[0]);
  const auto assign = [&](const Node& target, const Node& value) {
    assignment({Node::Kind::Assign, "=", node.range, {target, value}}, into);
  };
  std::vector<Node> held;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    Node value = isSize ? given : given.parts[i];
    if (isSize) value.parts.push_back({Node::Kind::Number, std::to_string(i + 1), given.range});
    assign(held.emplace_back(Node{Node::Kind::Name, fmt::format("held#{}", targets[i].range.begin), value.range}),
           value);
  }
  for (std::size_t i = 0; i < targets.size(); ++i) assign(targets[i], held[i]);
}

void Lowering::assignment(const Node& node, std::vector<Clause>& into) {
  const Node& target = withoutType(node.parts[0]);
  if (target.kind == Node::Kind::Tuple && node.text == "=") return assignTogether(node, into);
  if (target.kind == Node::Kind::Call) unsupported(node.range, "in Julia, a function inside another definition");
  if (!isReference(target) || node.text == "~" || node.text == ":=") beyondSubset(isReference(target) ? node : target);
  const Expr* value = nullptr;
  if (node.text == "=") {
    value = expression(node.parts[1]);
  } else if (node.text == ".=") {
    value = operation(Operator::ElementAdd, node.range,
                      {call(kFill, node.range, {number(0, node.range), call("size", node.range, {index(target)})}),
                       expression(node.parts[1])});
  } else {
    value =
        binary({Node::Kind::Operation, node.text.substr(0, node.text.size() - 1), node.range, {target, node.parts[1]}});
  }
  // `a .= b` writes into the array, which every other name for it would see.
  const Expr* left =
      node.text.starts_with('.') ? operation(Operator::ElementAdd, target.range, {index(target)}) : index(target);
  into.push_back({Clause::Kind::Assign, node.range, left, value});
}

}  // namespace orrery::syntax::julia
