#include "service/variants.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "codegen/system/generate.h"
#include "structure/sorted_system.h"
#include "symbolic/evaluate.h"

namespace orrery::service {

Variants::Variants(Compilation& compilation)
    : Variants(compilation, {[&compilation] {
                               return flat::scalar::scalarize(compilation.flat, compilation.context,
                                                              {compilation.perturbed});
                             },
                             compilation.executable.get()}) {}

const flat::scalar::System& Variants::scalarWith(const std::vector<double>& values) {
  if (!scalar_) scalar_ = std::make_shared<flat::scalar::System>(subject_.scalarize());
  for (const flat::scalar::VariableId parameter : scalar_->parameters) {
    flat::scalar::Variable& variable = scalar_->variables[parameter];
    if (!std::isnan(variable.value)) variable.value = values[parameter.index];
  }
  return *scalar_;
}

std::vector<bool> Variants::positions(const std::vector<double>& values) {
  if (!surveyed_) {
    surveyed_ = std::make_shared<flat::scalar::System>(scalarWith(values).extension());
    switches_ = structure::switchesOf(*surveyed_);
  }
  const symbolic::Graph& graph = *surveyed_->graph;
  symbolic::Evaluation evaluate(graph, [&](symbolic::NodeId symbol) {
    if (graph.op(symbol) == symbolic::Op::Pre) symbol = graph.operand(symbol, 0);
    if (symbol == symbolic::Graph::kTime) return values.back();
    return graph.op(symbol) == symbolic::Op::Variable ? values[graph[symbol].index] : std::nan("");
  });
  std::vector<bool> positions;
  positions.reserve(switches_.size());
  for (const symbolic::NodeId condition : switches_) positions.push_back(evaluate(condition) == 1);
  return positions;
}

std::string Variants::describe(const std::vector<bool>& positions) const {
  constexpr std::size_t kMostListed = 8;
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < std::min(positions.size(), kMostListed); ++k)
    parts.push_back(fmt::format("{} is {}", surveyed_->print(switches_[k]), positions[k]));
  if (positions.size() > kMostListed) parts.emplace_back("so on");
  return inWords(parts);
}

Diagnostic Variants::explain(const vm::Variant& variant, Diagnostic failure) const {
  if (failure.failure != Failure::Model) return failure;
  failure.failure = Failure::Run;
  failure.code = runtime::kSingularMode;
  if (!variant.positions.empty())
    failure.notes.insert(failure.notes.begin(), {{}, "that is so while " + describe(variant.positions)});
  return failure;
}

const runtime::Model& Variants::compile(const vm::Variant& variant, const std::vector<double>& values) {
  auto known = std::ranges::find(compiled_, variant, &Compiled::variant);
  if (known == compiled_.end()) {
    Compiled made{variant};
    const flat::scalar::System& scalar = scalarWith(values);
    try {
      Diagnostics ignored;
      made.sorted = std::make_shared<structure::SortedSystem>(structure::sort(scalar, ignored, variant));
      made.executable = std::make_shared<Executable>(codegen::generate(*made.sorted), compilation_.request.executor,
                                                     variant, subject_.first, subject_.shared);
    } catch (const Error& error) {
      made = {variant, {}, {}, explain(variant, error.diagnostic)};
    }
    known = compiled_.insert(known, std::move(made));
  }
  if (!known->executable) throw Error(known->failure);
  return known->executable->model();
}

Variants::Compiled Variants::sortAt(const std::vector<bool>& positions) const {
  Compiled made{{.positions = positions, .initializes = false}};
  Diagnostics ignored;
  made.sorted = std::make_shared<structure::SortedSystem>(structure::sort(*scalar_, ignored, made.variant));
  return made;
}

const Executable& Variants::executableOf(const runtime::Model& model) const {
  const auto found = std::ranges::find_if(
      compiled_, [&](const Compiled& each) { return each.executable && &each.executable->model() == &model; });
  return found != compiled_.end() ? *found->executable : *subject_.first;
}

}  // namespace orrery::service
