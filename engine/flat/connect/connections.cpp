#include "flat/connect/connections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ir/arrays.h"

namespace orrery::flat {

using instance::Instance;
using instance::Member;
using instance::Members;
using ir::Expr;
using ir::Op;
using syntax::Transport;

namespace {

bool needsConnectors(SourceRange range) { return range && !range.file->language().connectsAnything; }

[[noreturn]] void unfit(const Instance& a, const Instance& b, const Origin& origin, const std::string& reason) {
  fail("connector-mismatch", origin.range, "'{}' and '{}' cannot be connected: {}", a.path(), b.path(), reason);
}

std::string portsOf(instance::Tree& tree, Instance& component) {
  std::string text;
  for (Instance* part : tree.components(component)) {
    if (tree.ancestry(*part).connector)
      text += fmt::format("{}'{}'", text.empty() ? "; name one of its ports: " : ", ", part->path());
  }
  return text;
}

bool isFixed(const Instance& variable) { return variable.variability <= syntax::Variability::Parameter; }

bool inBus(const Instance& variable) {
  for (const Instance* owner = variable.parent; owner != nullptr; owner = owner->parent) {
    if (owner->ancestry->expandable) return true;
  }
  return false;
}

}  // namespace

void Connections::build(const std::vector<Request>& requests) {
  for (const Request& request : requests) {
    request.clause->kind == syntax::Clause::Kind::Connect ? connect(request) : declare(request);
  }
  cutLoops();
  for (int i = joined_.size() - 1; i >= 0; --i) {
    if (const int first = joined_.find(i); first != i) nodes_[i].next = std::exchange(nodes_[first].next, i);
  }
}

bool Connections::isOutside(const syntax::Reference& reference, const instance::Place& place) {
  Instance& first = *typer_.tree().lookupFirst(place.scope, reference).instance;
  if (typer_.tree().ancestry(first).connector) return true;
  if (reference.parts.size() > 2 && needsConnectors(reference.range) && Diagnostics::showsPedantic(reference.range) &&
      !typer_.components().elements(first).empty() &&
      !typer_.tree()
           .ancestry(typer_.tree().lookupNext(*typer_.components().elements(first).front(), reference.parts[1]))
           .connector) {
    typer_.diagnostics().warn("bad-connection/lenient", reference.range,
                              "only a model's own connectors and those of its components can be connected");
  }
  return false;
}

void Connections::connect(const Request& request) {
  const syntax::Reference& left = request.clause->left->reference;
  const syntax::Reference& right = request.clause->right->reference;
  // A bus gains no member for a connector that is not there.
  std::array<std::optional<Members>, 2> sides;
  for (const bool mustExist : {true, false}) {
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const syntax::Reference& side = k == 0 ? left : right;
      if (sides[k] || (mustExist && !buses_.exists(side, request.place))) continue;
      sides[k] = typer_.expressions().members(side, request.place);
      if (!sides[k] && mustExist) return;
      if (!sides[k]) sides[k].emplace();
    }
  }
  const Members& a = *sides[0];
  const Members& b = *sides[1];
  if (a.items.empty() && b.items.empty()) return;
  if (a.dims != b.dims) {
    const std::string message =
        fmt::format("the two sides differ in size: {} and {}", ir::describe(a.dims), ir::describe(b.dims));
    if (a.items.size() != b.items.size()) fail("size-mismatch", request.origin.range, message);
    typer_.diagnostics().warn("size-mismatch/lenient", request.origin.range, message);
  }
  const bool leftOutside = isOutside(left, request.place);
  const bool rightOutside = isOutside(right, request.place);
  for (std::size_t i = 0; i < a.items.size(); ++i) {
    for (const Member& side : {a.items[i], b.items[i]}) {
      if (!side.instance->ancestry->connector && !inBus(*side.instance) && needsConnectors(request.origin.range)) {
        const instance::Ancestry& kind = *side.instance->ancestry;
        const std::string message =
            fmt::format("'{}' is not a connector{}", side.instance->path(), portsOf(typer_.tree(), *side.instance));
        if (!kind.primitive && kind.restriction != syntax::Restriction::Record)
          fail("bad-connection", request.origin.range, message);
        typer_.diagnostics().warn("bad-connection/lenient", request.origin.range, message);
      }
      ++use(side).cardinality;
    }
    joinElements({{a.items[i], leftOutside}, {b.items[i], rightOutside}, request.origin});
  }
}

Instance* Connections::equalityConstraint(Instance& instance) {
  static const Name kName("equalityConstraint");
  if (Instance* const* known = constraints_.find(instance.type)) return *known;
  Instance* found = typer_.tree().member(*instance.type, kName);
  return constraints_[instance.type] = found;
}

Instance& Connections::graphNode(const syntax::Expr& expr, const instance::Place& place) {
  std::optional<Members> named;
  if (expr.kind == syntax::Expr::Kind::Reference) named = typer_.expressions().members(expr.reference, place);
  if (!named || named->items.empty() || equalityConstraint(*named->items.front().instance) == nullptr) {
    fail("bad-call", expr.range, "this must be a variable whose class has an equalityConstraint function");
  }
  Instance& node = *named->items.front().instance;
  if (!node.parent->ancestry->connector) fail("bad-call", expr.range, "this must be a part of a connector");
  return node;
}

void Connections::declare(const Request& request) {
  const syntax::Expr& call = *request.clause->left;
  const Name what = call.reference.parts[1].name;
  std::vector<const syntax::Expr*> given = call.operands;
  for (const syntax::NamedArgument& named : call.named) given.push_back(named.value);
  // An overdetermined array may be empty, and is then no part of the graph.
  if (!given.empty() && given[0]->kind == syntax::Expr::Kind::Reference) {
    const std::optional<Members> named = typer_.expressions().members(given[0]->reference, request.place);
    if (named && named->items.empty()) return;
  }
  if (what == "branch" && given.size() == 2) {
    graph_.addBranch(&graphNode(*given[0], request.place), &graphNode(*given[1], request.place), call.range);
  } else if (what == "root" && given.size() == 1) {
    graph_.addRoot(&graphNode(*given[0], request.place));
  } else if (what == "potentialRoot" && (given.size() == 1 || given.size() == 2)) {
    const Expr* priority = given.size() == 2
                               ? typer_.expressions().expression(*given[1], request.place, {ir::Scalar::Integer})
                               : typer_.module().integer(0);
    const int rank = typer_.values().evaluate(*priority, "a root's priority").asInteger();
    if (rank < 0) fail("bad-call", call.range, "a root's priority cannot be negative");
    graph_.addPotentialRoot(&graphNode(*given[0], request.place), rank);
  } else {
    fail("bad-call", call.range, "this must be Connections.branch(a, b), .root(a) or .potentialRoot(a, priority)");
  }
}

/// Joins two whole components, which may be arrays.
void Connections::joinComponents(const Link& link) {
  Instance& a = *link.a.member.instance;
  Instance& b = *link.b.member.instance;
  if (typer_.components().dims(a) != typer_.components().dims(b)) unfit(a, b, link.origin, "their sizes differ");
  if (a.dims.empty()) return joinElements(link);
  const auto at = [&](Instance& array, int offset) {
    return array.ancestry->primitive ? Member{&array, offset} : Member{typer_.components().elements(array)[offset]};
  };
  for (int i = 0; i < ir::elementCount(a.dims); ++i)
    joinElements({{at(a, i), link.a.outside}, {at(b, i), link.b.outside}, link.origin});
}

void Connections::joinElements(const Link& link) {
  Instance& a = *link.a.member.instance;
  Instance& b = *link.b.member.instance;
  if (a.ancestry->primitive.has_value() != b.ancestry->primitive.has_value())
    unfit(a, b, link.origin, "only one has parts");
  if (a.ancestry->expandable != b.ancestry->expandable) unfit(a, b, link.origin, "only one is expandable");
  if (equalityConstraint(a) == nullptr || a.transport != Transport::Potential) return joinParts(link);
  if (link.a.member.offset != 0) return;
  overdetermined_.push_back(link);
  graph_.addConnection(&a, &b, link.origin.range);
}

void Connections::joinParts(const Link& link) {
  Instance& a = *link.a.member.instance;
  Instance& b = *link.b.member.instance;
  if (a.ancestry->primitive) return joinScalars(link);
  const std::vector<Instance*> left = buses_.present(a);
  const std::vector<Instance*> right = buses_.present(b);
  if (left.size() != right.size()) unfit(a, b, link.origin, "they are different kinds of connector");
  for (Instance* part : left) {
    const auto twin = std::ranges::find(right, part->name, &Instance::name);
    if (twin == right.end())
      unfit(a, b, link.origin,
            fmt::format("one is a {} and the other a {}, which has no '{}'", a.type->name.str(), b.type->name.str(),
                        part->name.str()));
    joinComponents({{{part}, link.a.outside}, {{*twin}, link.b.outside}, link.origin});
  }
}

void Connections::joinScalars(const Link& link) {
  Instance& a = *link.a.member.instance;
  Instance& b = *link.b.member.instance;
  if (!ir::sameElements(typer_.components().elementType(a), typer_.components().elementType(b))) {
    unfit(a, b, link.origin,
          fmt::format("one is {} and the other {}", ir::describe(typer_.components().type(a)),
                      ir::describe(typer_.components().type(b))));
  }
  if (a.transport != b.transport) unfit(a, b, link.origin, "only one is a flow or stream variable");
  if (isFixed(a) != isFixed(b) || (isFixed(a) && a.variability != b.variability)) {
    unfit(a, b, link.origin, "only one is a parameter or constant");
  }
  const bool signals = (a.causality == syntax::Causality::None) != (b.causality == syntax::Causality::None);
  if (signals && !inBus(a) && !inBus(b) && needsConnectors(link.origin.range)) {
    typer_.diagnostics().warn("connector-mismatch/lenient", link.origin.range,
                              "of '{}' and '{}', only one is an input or output", a.path(), b.path());
  }
  const int first = number(link.a, link.origin);
  joined_.join(first, number(link.b, link.origin));
}

Connections::Use& Connections::use(Member member) {
  const Instance& instance = *member.instance;
  if (instance.number >= std::ssize(uses_)) uses_.resize(instance.number + 1);
  Use*& uses = uses_[instance.number];
  if (uses == nullptr) {
    const std::int64_t count = instance.ancestry->primitive ? ir::elementCount(instance.dims) : 1;
    uses = typer_.tree().arena().padded({}, std::max<std::int64_t>(count, 1), Use()).data();
  }
  return uses[member.offset];
}

Connections::Use Connections::useOf(Member member) const {
  const int number = member.instance->number;
  return number < std::ssize(uses_) && uses_[number] != nullptr ? uses_[number][member.offset] : Use();
}

int Connections::number(const End& end, const Origin& origin) {
  int& number = use(end.member).ends[end.outside ? 1 : 0];
  if (number >= 0) return number;
  nodes_.push_back({end, origin});
  return number = joined_.add();
}

void Connections::cutLoops() {
  const std::vector<VirtualGraph::Fate> fates = graph_.cutLoops();
  for (std::size_t i = 0; i < fates.size(); ++i) {
    Link link = overdetermined_[i];
    if (fates[i] == VirtualGraph::Fate::Cut) cut_.push_back(link);
    if (fates[i] != VirtualGraph::Fate::Kept) continue;
    const bool primitive = link.a.member.instance->ancestry->primitive.has_value();
    const std::int64_t count = primitive ? ir::elementCount(typer_.components().dims(*link.a.member.instance)) : 1;
    for (int offset = 0; offset < count; ++offset) {
      link.a.member.offset = link.b.member.offset = offset;
      joinParts(link);
    }
  }
}

void Connections::checkSources(const std::vector<int>& set) {
  const Instance* source = nullptr;
  for (const int number : set) {
    const auto& [member, outside] = nodes_[number].end;
    const Instance& variable = *member.instance;
    const bool drives = variable.causality == (outside ? syntax::Causality::Input : syntax::Causality::Output);
    if (!drives || inBus(variable) || (outside && (variable.isProtected || variable.parent->isProtected))) continue;
    if (source != nullptr) {
      typer_.diagnostics().warn("two-sources", nodes_[number].origin.range, "'{}' and '{}' both drive this signal",
                                source->path(), variable.path());
    }
    source = &variable;
  }
}

/// Outputs of several states may drive one signal, which follows the state that is active (section 17.3.6).
bool Connections::mergeStateOutputs(const std::vector<int>& set, std::vector<Equation>& equations) {
  instance::Automata& automata = typer_.automata();
  if (automata.initialStates.empty()) return false;
  const Origin& origin = nodes_[set.back()].origin;
  std::vector<std::pair<const Instance*, const Expr*>> outputs;
  ir::Exprs driven;
  for (const int number : set) {
    const auto& [member, outside] = nodes_[number].end;
    const Instance* block = member.instance;
    while (block->ancestry->connector || block->ancestry->primitive) block = block->parent;
    if (!outside && member.instance->causality == syntax::Causality::Output && automata.isState(*block)) {
      outputs.emplace_back(block, typer_.components().value(member, origin.range));
    } else {
      driven.push_back(typer_.components().value(member, origin.range));
    }
  }
  if (outputs.size() < 2) return false;
  if (driven.empty()) return true;
  ir::Module& module = typer_.module();
  const Expr* value = module.previous(driven[0]);
  for (const auto& [state, output] : outputs) {
    const Expr* active = automata.ask(module, {instance::Automata::Query::Kind::ActiveState, state}, origin.range);
    value = typer_.builder().choose(*active, *output, *value, origin.range);
  }
  for (const Expr* signal : driven)
    equations.push_back({Equation::Kind::Equal, origin, signal, std::exchange(value, signal)});
  return true;
}

void Connections::addSetEquations(const std::vector<int>& set, std::vector<Equation>& equations) {
  ir::Module& module = typer_.module();
  ir::Builder& builder = typer_.builder();
  const auto valueOf = [&](int number) {
    return typer_.components().value(nodes_[number].end.member, nodes_[number].origin.range);
  };
  const Instance& first = *nodes_[set.front()].end.member.instance;
  const Origin& origin = nodes_[set.back()].origin;
  if (first.transport == Transport::Flow) {
    ir::Exprs terms;
    terms.reserve(set.size());
    for (const int number : set) {
      const Expr* flow = valueOf(number);
      terms.push_back(nodes_[number].end.outside ? builder.elementwise(Op::Negate, flow->type, {flow}, origin.range)
                                                 : flow);
    }
    const Expr* sum = builder.reduce(Op::Sum, *builder.array(terms, origin.range), origin.range);
    equations.push_back({Equation::Kind::Equal, origin, sum, module.real(0)});
    return;
  }
  if (mergeStateOutputs(set, equations)) return;
  checkSources(set);
  const Expr* common = first.transport == Transport::Stream ? nullptr : valueOf(set.front());
  for (const int number : set) {
    const Origin& own = nodes_[number].origin;
    if (first.transport == Transport::Stream) {
      if (nodes_[number].end.outside)
        equations.push_back({Equation::Kind::Equal, own, valueOf(number), mixture(nodes_[number].end, own.range)});
    } else if (number != set.front() && !isFixed(first)) {
      equations.push_back({Equation::Kind::Equal, own, common, valueOf(number)});
    } else if (number != set.front()) {
      const Expr* same = builder.elementwise(Op::Equal, {ir::Scalar::Boolean}, {common, valueOf(number)}, own.range);
      const std::string message = fmt::format("the connected parameters '{}' and '{}' differ", first.path(),
                                              nodes_[number].end.member.instance->path());
      equations.push_back(assertion(module, own, same, message, AssertionLevel::Error));
    }
  }
}

void Connections::addEquations(std::vector<Equation>& equations) {
  std::vector<int> set;
  for (int first = 0; first < joined_.size(); ++first) {
    if (joined_.find(first) != first) continue;
    set.clear();
    for (int number = first; number >= 0; number = nodes_[number].next) set.push_back(number);
    addSetEquations(set, equations);
  }
  for (const Link& link : cut_) {
    Instance& a = *link.a.member.instance;
    const SourceRange range = link.origin.range;
    const instance::Arguments ends = {{{}, typer_.components().value(a, range)},
                                      {{}, typer_.components().value(*link.b.member.instance, range)}};
    const Expr* residue = typer_.functions().call(*equalityConstraint(a), ends, range, {}).front();
    if (ir::elementCount(residue->type.dims) == 0) continue;
    equations.push_back({Equation::Kind::Equal, link.origin, residue, typer_.builder().zeros(residue->type, range)});
  }
}

void Connections::addUnconnected(Instance& flow, const Origin& origin, std::vector<Equation>& equations) {
  const std::int64_t count = ir::elementCount(typer_.components().dims(flow));
  for (Member member{&flow}; member.offset < count; ++member.offset) {
    const auto [inside, outside] = useOf(member).ends;
    // On a bus, a flow also ends where nothing inside the bus's owner takes it up.
    if (inside >= 0 && (!inBus(flow) || outside >= 0)) continue;
    equations.push_back(
        {Equation::Kind::Equal, origin, typer_.components().value(member, origin.range), typer_.module().real(0)});
  }
}

int Connections::cardinality(Member connector) {
  // A connection of an enclosing connector counts for its parts too.
  int count = 0;
  for (Member part = connector; part.instance != nullptr; part = {part.instance->parent})
    count += useOf(part).cardinality;
  return count;
}

bool Connections::isRoot(Instance& node, SourceRange range) {
  if (equalityConstraint(node) == nullptr)
    fail("bad-call", range, "this needs a variable whose class has an equalityConstraint function");
  return graph_.isRoot(&node);
}

bool Connections::rooted(Instance& node, SourceRange range) { return graph_.rooted(&node, range); }

}  // namespace orrery::flat
