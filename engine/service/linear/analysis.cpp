#include "service/linear/analysis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "service/run.h"
#include "structure/sorted_system.h"

namespace orrery::service::linear {
namespace {

constexpr int kMostStates = 400;

/// Adds a new parameter, which is zero, to a signal where it passes from its source to its users.
class Disturbance {
 public:
  Disturbance(flat::Model& model, int signal) : model_(model), module_(*model.module), signal_(signal) {
    flat::Variable added;
    added.name = "disturbance of " + declared().name;
    added.type = declared().type;
    added.origin = declared().origin;
    added.variability = ir::Variability::Parameter;
    added.fixed = {true};
    const std::vector<double> zeros(ir::elementCount(added.type.dims));
    added.binding = module_.literal(added.type, {added.type.dims, zeros, {}});
    parameter_ = static_cast<int>(model.variables.size());
    model.variables.push_back(std::move(added));

    // An input's binding is its source. Otherwise the connections outside its block see it without the disturbance
    // if it is an input, and with it if it is an output.
    const bool bound = declared().causality == flat::Causality::Input && disturb(flat::Origin::Kind::Binding);
    if (!bound && !disturb(flat::Origin::Kind::Connection)) {
      failUsage(fmt::format("{} is not connected to anything, so it cannot be disturbed", declared().name));
    }
  }

  int parameter() const { return parameter_; }

 private:
  const flat::Variable& declared() const { return model_.variables[signal_]; }

  bool isOutside(const flat::Origin& origin) const {
    const std::string& name = declared().name;
    const std::string& path = model_.components[origin.component ? origin.component.index : 0].path;
    return name.find('.', path.empty() ? 0 : path.size() + 1) != std::string::npos || !name.starts_with(path);
  }

  /// Null unless the side is the signal or elements of it.
  const ir::Expr* disturbed(const ir::Expr* side) {
    const bool subscripted = side->op == ir::Op::Subscript;
    const ir::Expr* whole = subscripted ? side->operands[0] : side;
    if (whole->op != ir::Op::Variable || whole->index != signal_) return nullptr;
    const ir::Expr* added = model_.reference(parameter_, side->range);
    if (subscripted) {
      std::vector<const ir::Expr*> operands = side->operands;
      operands[0] = added;
      added = module_.make(ir::Op::Subscript, side->type, std::move(operands), side->range);
    }
    const ir::Op op = declared().causality == flat::Causality::Input ? ir::Op::Subtract : ir::Op::Add;
    return module_.make(op, side->type, {side, added}, side->range);
  }

  bool disturb(flat::Origin::Kind kind) {
    bool found = false;
    for (flat::Equation& equation : model_.equations) {
      if (equation.kind != flat::Equation::Kind::Equal || equation.origin.kind != kind) continue;
      const bool isBinding = kind == flat::Origin::Kind::Binding;
      if (!isBinding && !isOutside(equation.origin)) continue;
      for (const ir::Expr** side : {&equation.left, &equation.right}) {
        if (const ir::Expr* changed = disturbed(*side)) {
          *side = changed;
          found = true;
        }
        if (isBinding) break;
      }
    }
    return found;
  }

  flat::Model& model_;
  ir::Module& module_;
  int signal_;
  int parameter_ = 0;
};

struct Inputs {
  std::vector<Quantity> named;
  std::vector<Quantity> parameters;
};

std::vector<int> layOpen(flat::Model& model, const std::vector<std::string>& names, Inputs& inputs) {
  for (const ResultNames known(model); const std::string& name : names) {
    const auto found = known.find(name);
    if (!found) failUsage(fmt::format("{} has no variable {}", model.name, name));
    inputs.named.insert(inputs.named.end(), found->begin(), found->end());
  }
  std::map<int, int> parameterOf;
  std::vector<int> perturbed;
  for (const Quantity input : inputs.named) {
    const flat::Variable& variable = model.variables[input.variable];
    const bool isParameter = variable.variability == ir::Variability::Parameter && !variable.structural;
    const bool isSignal =
        variable.variability == ir::Variability::Continuous && variable.causality != flat::Causality::None;
    if (variable.type.scalar != ir::Scalar::Real || input.derivative != 0 || !(isParameter || isSignal)) {
      failUsage(fmt::format(
          "{} cannot be an input: name a Real input or output, or a parameter that does not shape the model",
          variable.name));
    }
    if (!parameterOf.contains(input.variable)) {
      perturbed.push_back(isParameter ? input.variable : Disturbance(model, input.variable).parameter());
      parameterOf[input.variable] = perturbed.back();
    }
    inputs.parameters.push_back({parameterOf[input.variable], input.element});
  }
  return perturbed;
}

/// Settings that put a row at the time, and go on a little after it, so that the events of that instant are complete.
Choices reaching(const Model& model, std::optional<double> time) {
  const double start = model.settings().startTime;
  if (time && *time < start) failUsage(fmt::format("the operating point is before the start time, {}", start));
  const double span = time && *time > start ? *time - start : 0;
  const double after = span > 0 ? 1e-4 * span : 1e-6 * (model.settings().stopTime - start);
  return {start, start + span + after, span > 0 ? span : 1, {}, {}};
}

/// The system from a disturbance to the signal after it is the sensitivity S, and the loop's transfer is 1/S - 1.
void openLoop(Linearization& system, const flat::Variable& signal) {
  if (system.d.size() != 1) failUsage("a loop is opened at one scalar signal");
  const double through = system.d[0] + (signal.causality == flat::Causality::Output ? 1 : 0);
  if (through == 0) failUsage(fmt::format("the loop through {} has no finite gain", signal.name));
  const std::size_t n = system.b.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const double closed = system.a[i * n + j];
      const double opened = closed - system.b[i] * system.c[j] / through;
      system.a[i * n + j] = std::abs(opened) > 1e-8 * std::abs(closed) ? opened : 0;
    }
  }
  for (double& entry : system.b) entry /= through;
  for (double& entry : system.c) entry /= -through;
  system.d[0] = std::abs(through - 1) > 1e-8 ? 1 / through - 1 : 0;
}

void describeFirstChannel(Analysis& analysis, bool isLoop) {
  const Linearization& system = analysis.system;
  const std::size_t n = system.states.size();
  Channel first{system.a, {}, {system.c.begin(), system.c.begin() + static_cast<std::ptrdiff_t>(n)}, system.d[0]};
  for (std::size_t i = 0; i < n; ++i) first.b.push_back(system.b[i * analysis.inputs.size()]);
  const Channel channel = connectedPart(first);
  analysis.transfer = transferOf(channel, channel.b.size() == n ? analysis.poles : eigenvalues(channel.a));
  analysis.response = frequencyResponse(analysis.transfer);
  analysis.step = stepResponse(channel, analysis.transfer);
  if (!isLoop || analysis.transfer.gain == 0) return;
  analysis.margins = marginsOf(analysis.transfer, analysis.response);
  analysis.locus = rootLocus(channel, phaseCrossovers(analysis.transfer, analysis.response));
}

std::vector<int> scalarsOf(const flat::scalar::System& system, const std::vector<Quantity>& quantities) {
  std::vector<int> scalars;
  scalars.reserve(quantities.size());
  for (const Quantity quantity : quantities) {
    if (quantity.variable >= 0) scalars.push_back(system.firstElement[quantity.variable] + quantity.element);
  }
  return scalars;
}

}  // namespace

std::optional<Analysis> analyse(syntax::Sources& sources, Request request, const Question& question,
                                Diagnostics& diagnostics) {
  const bool opens = !question.loop.empty();
  if (opens && !(question.from.empty() && question.to.empty())) failUsage("an opened loop is its own input and output");
  const std::vector<std::string> from = opens ? std::vector{question.loop} : question.from;
  Inputs inputs;
  request.perturb = [&](flat::Model& model) { return layOpen(model, from, inputs); };
  const std::shared_ptr<Compilation> compilation = compile(sources, request, diagnostics);
  if (!compilation) return std::nullopt;
  const Model model(compilation);
  if (compilation->executable->stateCount() > kMostStates) {
    fail("too-many-states", model.flat().range, fmt::format("linear analysis has a limit of {} states", kMostStates));
  }

  Run run(model, reaching(model, question.time), {.outputs = std::vector<std::string>()});
  const std::vector<Quantity> outputs = run.select(opens ? from : question.to);
  runtime::Simulation& simulation = run.simulation();
  const double time = question.time.value_or(simulation.settings().startTime);
  const double justAfter = time + 1e-12 * std::abs(time);
  simulation.advance();
  const std::span<const double> times = simulation.times();
  if (times.empty() || times.back() < time - (justAfter - time)) {
    for (const Diagnostic& diagnostic : simulation.diagnostics()) diagnostics.add(diagnostic);
    if (diagnostics.hasErrors()) return std::nullopt;
    failUsage(fmt::format("the model ends its run before time {}", time));
  }

  Analysis analysis;
  const auto row = static_cast<std::size_t>(std::ranges::upper_bound(times, justAfter) - times.begin()) - 1;
  analysis.system = run.linearize(inputs.parameters, outputs, row, question.steady);
  for (const Quantity state : analysis.system.states) analysis.states.push_back(model.names().spell(state));
  for (const Quantity input : inputs.named) analysis.inputs.push_back(model.names().spell(input));
  for (const Quantity output : outputs) analysis.outputs.push_back(model.names().spell(output));
  if (opens) {
    if (inputs.named.empty() || inputs.named[0].variable == inputs.parameters[0].variable) {
      failUsage(fmt::format("{} is no signal, so no loop passes through it", question.loop));
    }
    openLoop(analysis.system, model.flat().variables[inputs.named[0].variable]);
  }
  analysis.poles = eigenvalues(analysis.system.a);
  if (!analysis.system.d.empty()) describeFirstChannel(analysis, opens);
  analysis.held = heldBetween(*compilation->sorted, scalarsOf(*compilation->scalar, inputs.parameters),
                              scalarsOf(*compilation->scalar, outputs));
  return analysis;
}

}  // namespace orrery::service::linear
