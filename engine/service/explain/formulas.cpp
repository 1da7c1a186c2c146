#include "service/explain/formulas.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ir/arrays.h"
#include "symbolic/latex.h"
#include "symbolic/walk.h"

namespace orrery::service {
namespace {

char counterName(std::size_t loop) { return static_cast<char>('i' + (loop % 18)); }

void addTerm(std::string& sum, int factor, const std::string& counter) {
  if (factor == 0) return;
  if (!sum.empty() || factor < 0) sum += factor < 0 ? "-" : "+";
  sum += std::abs(factor) == 1 && !counter.empty() ? counter : fmt::format("{}{}", std::abs(factor), counter);
}

ShownEquation::Kind shownKind(const structure::Equation& equation) {
  switch (equation.kind) {
    case structure::Equation::Kind::Initial: return ShownEquation::Kind::Initial;
    case structure::Equation::Kind::Derivative: return ShownEquation::Kind::Derivative;
    case structure::Equation::Kind::Generated: return ShownEquation::Kind::Generated;
    default: break;
  }
  if (equation.origin.kind == flat::Origin::Kind::Connection) return ShownEquation::Kind::Connection;
  return equation.origin.kind == flat::Origin::Kind::Binding ? ShownEquation::Kind::Binding
                                                             : ShownEquation::Kind::Equation;
}

}  // namespace

EquationWriter::EquationWriter(const structure::SortedSystem& sorted)
    : stateSets_(sorted.stateSets), system_(*sorted.system), graph_(*system_.graph), primitives_(sorted.primitives()) {
  for (const structure::Surface& surface : sorted.surfaces) shifts_.push_back(system_.node(surface.bias));
  for (VariableId index(sorted.commonCount); !sorted.switches.empty() && index < system_.variables.nextId();
       index = index + 1) {
    if (system_.name(index) == "zero") shifts_.push_back(system_.node(index));
  }
}

std::string EquationWriter::name(VariableId variable) const {
  return primitives_[variable] ? "der(" + name(primitives_[variable]) + ")" : system_.name(variable);
}

std::string EquationWriter::name(symbolic::NodeId symbol, std::span<const int> sizes) const {
  if (graph_.op(symbol) != symbolic::Op::Element) return name(system_.variableOf(symbol));
  const flat::scalar::Access access = flat::scalar::access(graph_, symbol, static_cast<int>(sizes.size()));
  const bool isDerivative = static_cast<bool>(primitives_[access.first]);
  const flat::scalar::Variable& first = system_.variables[isDerivative ? primitives_[access.first] : access.first];
  if (first.source < 0) return name(access.first);
  const flat::Variable& array = system_.model->variables[first.source];
  const std::vector<int> start = ir::subscriptsAt(array.type.dims, first.element);
  std::string text = array.name;
  for (std::size_t dimension = 0; dimension < start.size(); ++dimension) {
    std::string sum;
    int constant = start[dimension];
    for (std::size_t loop = 0; loop < sizes.size(); ++loop) {
      if (sizes[loop] < 2) continue;
      const int step =
          ir::subscriptsAt(array.type.dims, first.element + access.strides[loop])[dimension] - start[dimension];
      addTerm(sum, step, {counterName(loop)});
      constant -= step;  // People count from 1.
    }
    addTerm(sum, constant, "");
    text += (dimension == 0 ? "[" : ",") + sum;
  }
  return isDerivative ? "der(" + text + "])" : text + "]";
}

ShownEquation EquationWriter::write(const structure::Equation& equation, symbolic::NodeId unknown,
                                    std::span<const int> sizes) const {
  return write(equation, unknown, sizes, " = ");
}

ShownEquation EquationWriter::writeInLoop(const structure::Equation& equation,
                                          const ByVariable<bool>& isUnknown) const {
  return write(equation, {}, {}, " = ", isUnknown);
}

ShownEquation EquationWriter::writeSolved(const structure::Equation& equation, symbolic::NodeId unknown,
                                          symbolic::NodeId value, std::span<const int> sizes) const {
  return write({unknown, value, equation.origin, equation.kind}, unknown, sizes, " := ");
}

std::optional<ShownEquation> EquationWriter::writeChoice(const structure::Equation& equation) const {
  if (equation.kind != structure::Equation::Kind::Generated) return std::nullopt;
  const auto selects = [&](VariableId selector) {
    const symbolic::NodeId node = system_.node(selector);
    return symbolic::contains(graph_, equation.left, node) || symbolic::contains(graph_, equation.right, node);
  };
  for (const structure::StateSet& set : stateSets_) {
    const auto selector = std::ranges::find_if(set.selectors, selects);
    if (selector == set.selectors.end()) continue;
    std::vector<VariableId> candidates = set.candidates;
    std::ranges::sort(candidates);
    ShownEquation shown{.kind = ShownEquation::Kind::Choice, .range = equation.origin.range};
    for (const VariableId candidate : candidates) {
      addListed(shown.text, name(candidate));
      addListed(shown.latex, symbolic::latexName(name(candidate)));
    }
    const char* lead = selector == set.selectors.begin() ? "one of" : "another of";
    shown.text = fmt::format("{} {} is a state", lead, shown.text);
    shown.latex = fmt::format("\\text{{{} }} {} \\text{{ is a state}}", lead, shown.latex);
    return shown;
  }
  return std::nullopt;
}

ShownEquation EquationWriter::write(const structure::Equation& equation, symbolic::NodeId unknown,
                                    std::span<const int> sizes, const char* sign,
                                    const ByVariable<bool>& alsoBold) const {
  if (std::optional<ShownEquation> choice = writeChoice(equation)) return std::move(*choice);
  // Elements and counters are printed as variables past the last one.
  const int variableCount = static_cast<int>(system_.variables.size());
  std::vector<std::string> extras;
  const auto extra = [&](std::string text) {
    extras.push_back(std::move(text));
    return graph_.variable(variableCount + static_cast<int>(extras.size()), ir::Scalar::Real,
                           ir::Variability::Continuous);
  };
  symbolic::Rewriter spell(graph_, symbolic::Rewriter::Symbols::Entered, [&](symbolic::NodeId id) {
    if (sizes.empty()) return id;
    if (graph_.op(id) == symbolic::Op::Element) return extra(name(id, sizes));
    if (graph_.op(id) != symbolic::Op::Iterator) return symbolic::NodeId();
    return graph_.subtract(extra({counterName(graph_[id].index)}), symbolic::Graph::kOne);
  });
  symbolic::Rewriter unshifted(graph_);
  for (const symbolic::NodeId shift : shifts_) unshifted.set(shift, symbolic::Graph::kZero);
  const symbolic::NodeId left = spell(shifts_.empty() ? equation.left : unshifted(equation.left));
  const symbolic::NodeId right = spell(shifts_.empty() ? equation.right : unshifted(equation.right));
  const int bold = unknown ? graph_[spell(unknown)].index : -1;
  const auto plain = [&](int index) {
    return index < variableCount ? name(VariableId(index)) : extras[index - variableCount - 1];
  };
  const auto typeset = [&](int index) {
    const std::string text = symbolic::latexName(plain(index));
    return index == bold || (index < std::ssize(alsoBold) && alsoBold[VariableId(index)]) ? "\\pmb{" + text + "}"
                                                                                          : text;
  };

  // The dot of a derivative belongs over the last part of a name.
  symbolic::Rewriter dotted(graph_, symbolic::Rewriter::Symbols::Atomic, [&](symbolic::NodeId id) {
    if (graph_.op(id) != symbolic::Op::Der) return symbolic::NodeId();
    return extra(symbolic::print(graph_, id, plain));
  });

  ShownEquation shown;
  shown.text = symbolic::print(graph_, left, plain) + sign + symbolic::print(graph_, right, plain);
  shown.latex = symbolic::latex(graph_, dotted(left), typeset) + sign + symbolic::latex(graph_, dotted(right), typeset);
  for (std::size_t loop = 0; loop < sizes.size(); ++loop) {
    if (sizes[loop] < 2) continue;
    shown.text += fmt::format("{} {} in 1:{}", shown.count == 1 ? " for" : ",", counterName(loop), sizes[loop]);
    shown.latex += fmt::format(",\\quad {} = 1 \\dots {}", counterName(loop), sizes[loop]);
    shown.count *= sizes[loop];
  }
  shown.kind = shownKind(equation);
  shown.range = equation.origin.range;
  if (equation.origin.component) shown.component = system_.model->components[equation.origin.component.index].path;
  return shown;
}

}  // namespace orrery::service
