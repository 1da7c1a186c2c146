#include "service/linear/analysis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "service/linear/delays.h"
#include "service/linear/sampling.h"
#include "service/linear/taps.h"
#include "structure/sorted_system.h"

namespace orrery::service::linear {
namespace {

constexpr std::size_t kMostStates = 400;
/// Of a model whose delays or sampling are treated exactly. With delays, each frequency takes a linear solve.
constexpr std::size_t kMostJoinedStates = 60;

/// Adds a new parameter, which is zero, to a signal where it passes from its source to its users.
class Disturbance {
 public:
  Disturbance(flat::Model& model, int signal) : model_(model), module_(*model.module), signal_(signal) {
    parameter_ = addZeroParameter(model, "disturbance of " + declared().name, declared().type, declared().origin);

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
    const ir::Expr* added = model_.reference(flat::VariableId(parameter_), side->range);
    if (subscripted) {
      std::vector<const ir::Expr*> operands = side->operands.copy();
      operands[0] = added;
      added = module_.make(ir::Op::Subscript, side->type, operands, side->range);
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

std::vector<structure::VariableId> scalarsOf(const flat::scalar::System& system,
                                             const std::vector<Quantity>& quantities) {
  std::vector<structure::VariableId> scalars;
  scalars.reserve(quantities.size());
  for (const Quantity quantity : quantities) {
    if (system.matrixOf(quantity.variable) != nullptr)
      failUsage(system.model->variables[quantity.variable].name + " is a constant matrix, and so is no output");
    scalars.push_back(system.firstElement[quantity.variable] + quantity.element);
  }
  return scalars;
}

/// Every element of each variable, in order.
std::vector<Quantity> elementsOf(const flat::Model& model, const std::vector<int>& variables) {
  std::vector<Quantity> elements;
  for (const int variable : variables) {
    for (int k = 0; k < ir::elementCount(model.variables[variable].type.dims); ++k) elements.push_back({variable, k});
  }
  return elements;
}

template <class Item>
std::vector<Item> concatenated(std::initializer_list<std::vector<Item>> lists) {
  std::vector<Item> all;
  for (const std::vector<Item>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

/// Variables of the flat model that follow the user's inputs and outputs.
struct Taps {
  std::vector<int> inputs;
  std::vector<int> outputs;
};

/// The model, linearized at the operating point.
struct Linearized {
  Model model;
  Inputs inputs;
  std::vector<Quantity> outputs;
  Linearization linearization;
  StateSpace system;
  /// The values there of the variables that were asked for.
  std::vector<double> values;
};

class Analyst {
 public:
  Analyst(syntax::Sources& sources, Request request, const Question& question)
      : sources_(sources), request_(std::move(request)), question_(question), opens_(!question.loop.empty()) {
    if (opens_ && !(question.from.empty() && question.to.empty()))
      failUsage("an opened loop is its own input and output");
  }

  std::optional<Analysis> run(Diagnostics& diagnostics) {
    const std::optional<Linearized> plain = linearize([](flat::Model&) { return Taps(); }, diagnostics);
    if (!plain) return std::nullopt;
    const Compilation& compilation = plain->model.compilation();
    const Held held = heldBetween(*compilation.sorted, scalarsOf(*compilation.scalar, plain->inputs.parameters),
                                  scalarsOf(*compilation.scalar, plain->outputs));
    if (opens_) requireSignal(*plain);
    std::optional<Analysis> exact = joinedUp(*plain, held);
    return exact ? std::move(exact) : describe(*plain, opened(*plain, plain->system), held);
  }

 private:
  using Tap = std::function<Taps(flat::Model&)>;

  /// With its delays or its sampling treated exactly. What cannot be followed stays held, and the answer says so.
  std::optional<Analysis> joinedUp(const Linearized& plain, const Held& held) {
    if (plain.system.states > kMostJoinedStates || (held.delayed.empty() && held.discrete.empty())) return std::nullopt;
    try {
      return held.delayed.empty() ? inZ(plain, held) : withDelays(plain, held);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// `shown` is read once `tap` has run.
  std::optional<Linearized> linearize(const Tap& tap, Diagnostics& diagnostics, const std::vector<int>& shown = {}) {
    const std::vector<std::string> from = opens_ ? std::vector{question_.loop} : question_.from;
    Inputs inputs;
    Taps taps;
    request_.perturb = [&](flat::Model& model) {
      const std::vector<int> perturbed = layOpen(model, from, inputs);
      taps = tap(model);
      return concatenated({perturbed, taps.inputs});
    };
    const std::shared_ptr<Compilation> compilation = compile(sources_, request_, diagnostics);
    if (!compilation) return std::nullopt;
    const Model model(compilation);
    if (std::cmp_greater(compilation->executable->stateCount(), kMostStates)) {
      fail("too-many-states", model.flat().range, fmt::format("linear analysis has a limit of {} states", kMostStates));
    }

    Run run(model, reaching(model, question_.time), {.outputs = std::vector<std::string>(), .maySplit = false});
    const std::vector<Quantity> outputs = run.select(opens_ ? from : question_.to);
    const std::optional<std::size_t> row = advanceToPoint(run, diagnostics);
    if (!row) return std::nullopt;
    const std::vector<Quantity> allInputs = concatenated({inputs.parameters, elementsOf(model.flat(), taps.inputs)});
    const std::vector<Quantity> allOutputs = concatenated({outputs, elementsOf(model.flat(), taps.outputs)});
    std::vector<double> values = run.table(elementsOf(model.flat(), shown), {*row, *row + 1});
    Linearization result = run.linearize(allInputs, allOutputs, *row, question_.steady);
    const std::size_t n = result.states.size();
    StateSpace system{n, {n + allOutputs.size(), n + allInputs.size()}};
    system.all.put(0, 0, {n, n, result.a});
    system.all.put(0, n, {n, allInputs.size(), result.b});
    system.all.put(n, 0, {allOutputs.size(), n, result.c});
    system.all.put(n, n, {allOutputs.size(), allInputs.size(), result.d});
    return Linearized{model, inputs, outputs, std::move(result), std::move(system), std::move(values)};
  }

  /// The row of the operating point. Nothing if `diagnostics` has gained an error.
  std::optional<std::size_t> advanceToPoint(Run& run, Diagnostics& diagnostics) const {
    runtime::Simulation& simulation = run.simulation();
    const double time = question_.time.value_or(simulation.settings().startTime);
    const double justAfter = time + 1e-12 * std::abs(time);
    simulation.advance();
    const std::span<const double> times = simulation.times();
    if (times.empty() || times.back() < time - (justAfter - time)) {
      for (const Diagnostic& diagnostic : simulation.diagnostics()) diagnostics.add(diagnostic);
      if (diagnostics.hasErrors()) return std::nullopt;
      failUsage(fmt::format("the model ends its run before time {}", time));
    }
    return static_cast<std::size_t>(std::ranges::upper_bound(times, justAfter) - times.begin()) - 1;
  }

  void requireSignal(const Linearized& plain) const {
    const Inputs& inputs = plain.inputs;
    if (inputs.named.empty() || inputs.named[0].variable == inputs.parameters[0].variable)
      failUsage(fmt::format("{} is no signal, so no loop passes through it", question_.loop));
    if (inputs.named.size() != 1) failUsage("a loop is opened at one scalar signal");
  }

  /// The system itself, unless a loop is to be opened.
  StateSpace opened(const Linearized& source, StateSpace system) const {
    if (!opens_) return system;
    const flat::Variable& signal = source.model.flat().variables[source.inputs.named[0].variable];
    if (!openLoop(system, signal.causality == flat::Causality::Output))
      failUsage(fmt::format("the loop through {} has no finite gain", signal.name));
    return system;
  }

  std::optional<Analysis> withDelays(const Linearized& plain, const Held& held) {
    if (plain.system.inputs() * plain.system.outputs() == 0) return std::nullopt;
    std::optional<DelayTaps> taps;
    Diagnostics ignored;
    const std::optional<Linearized> tapped = linearize(
        [&](flat::Model& model) {
          taps = tapDelays(model);
          return taps ? Taps{taps->results, taps->values} : Taps();
        },
        ignored);
    if (!tapped || !taps || taps->times.size() > kMostJoinedStates) return std::nullopt;
    const DelayedSystem delayed{opened(*tapped, tapped->system), valuesOf(tapped->model, taps->times)};
    if (!std::ranges::all_of(delayed.times, [](double time) { return time > 0; })) return std::nullopt;

    const std::optional<StateSpace> undelayed = delayed.undelayed();
    if (undelayed && undelayed->inputs() * undelayed->outputs() == 1) {
      const Channel channel = connectedPart(undelayed->firstChannel());
      if (const auto time = delayed.delayInSeries(transferOf(channel, eigenvalues(channel.a))))
        return describe(*tapped, *undelayed, {{}, held.discrete}, {.delay = *time});
    }
    const double longest = std::accumulate(delayed.times.begin(), delayed.times.end(), 0.0);
    if (delayed.at(0.7 / longest) == 0.0) return std::nullopt;
    return describe(*tapped, delayed.system.leading(plain.system.inputs(), plain.system.outputs()), held,
                    {.delay = longest, .irrational = [delayed](double frequency) { return delayed.at(frequency); }});
  }

  std::optional<Analysis> inZ(const Linearized& plain, const Held& held) {
    const auto variableOf = [&](const std::string& name) { return plain.model.names().find(name)->front().variable; };
    std::set<int> wanted;
    for (const std::string& name : held.discrete) wanted.insert(variableOf(name));
    std::optional<SampleTaps> taps;
    std::vector<int> sampled;
    Diagnostics ignored;
    const std::optional<Linearized> tapped = linearize(
        [&](flat::Model& model) {
          taps = tapSamples(model, clockedIn(plain.model.compilation()), wanted);
          if (!taps) return Taps();
          sampled = taps->variables;
          return Taps{concatenated({taps->present, taps->previous, taps->recalledOffsets}),
                      concatenated({taps->next, taps->recalled})};
        },
        ignored, sampled);
    // A steady state of the continuous part alone is none of the sampled system.
    const double period = tapped && taps && !question_.steady ? commonPeriod(tapped->model, *taps) : 0;
    if (period == 0) return std::nullopt;

    const flat::Model& model = tapped->model.flat();
    const std::vector<Quantity> scalars = elementsOf(model, sampled);
    if (scalars.size() > kMostStates) return std::nullopt;
    TappedSystem system{tapped->system, scalars.size(), elementsOf(model, taps->recalled).size(), {}};
    for (const Quantity output : tapped->outputs) {
      const auto found = std::ranges::find_if(
          scalars, [&](Quantity each) { return each.variable == output.variable && each.element == output.element; });
      system.sampledOutputs.push_back(found != scalars.end() ? static_cast<int>(found - scalars.begin()) : -1);
    }
    const std::optional<SampledSystem> discrete = discretize(system, period, opens_);
    if (!discrete) return std::nullopt;

    Held rest = held;
    std::erase_if(rest.discrete, [&](const std::string& name) {
      return model.variables[variableOf(name)].type.scalar == ir::Scalar::Real &&
             !taps->untapped.contains(variableOf(name));
    });
    Analysis analysis = describe(*tapped, opened(*tapped, discrete->system), rest, {.period = period});
    for (const std::size_t k : discrete->remembered) {
      analysis.states.push_back(tapped->model.names().spell(scalars[k]));
      analysis.system.point.push_back(tapped->values[k]);
    }
    return analysis;
  }

  /// `kind` holds the delay, the period and any irrational form that the transfer function is to have.
  Analysis describe(const Linearized& source, const StateSpace& system, Held held, Transfer kind = {}) const {
    Analysis analysis;
    analysis.system = source.linearization;
    analysis.system.a = (kind.period > 0 ? system.a() + Matrix::identity(system.states) : system.a()).entries;
    analysis.system.b = system.b().entries;
    analysis.system.c = system.c().entries;
    analysis.system.d = system.d().entries;
    const ResultNames& names = source.model.names();
    for (const Quantity state : analysis.system.states) analysis.states.push_back(names.spell(state));
    for (const Quantity input : source.inputs.named) analysis.inputs.push_back(names.spell(input));
    for (const Quantity output : source.outputs) analysis.outputs.push_back(names.spell(output));
    analysis.held = std::move(held);
    analysis.poles = eigenvalues(system.a().entries);
    analysis.transfer = std::move(kind);
    if (analysis.system.d.empty()) return analysis;

    Transfer& transfer = analysis.transfer;
    const Channel channel = connectedPart(system.firstChannel());
    const Transfer rational =
        transferOf(channel, channel.b.size() == system.states ? analysis.poles : eigenvalues(channel.a));
    transfer.gain = transfer.irrational ? 1 : rational.gain;
    transfer.gainDecades = rational.gainDecades;
    transfer.zeros = rational.zeros;
    transfer.poles = transfer.irrational ? analysis.poles : rational.poles;
    analysis.response = frequencyResponse(transfer);
    if (!transfer.irrational) analysis.step = stepResponse(channel, transfer);
    if (!opens_ || transfer.gain == 0) return analysis;
    analysis.margins = marginsOf(transfer, analysis.response);
    if (transfer.delay == 0)
      analysis.locus = rootLocus(channel, transfer.period, phaseCrossovers(transfer, analysis.response));
    return analysis;
  }

  static std::set<int> clockedIn(const Compilation& compilation) {
    std::set<int> variables;
    for (const structure::ClockPartition& clock : compilation.sorted->clocks) {
      for (const structure::VariableId scalar : clock.variables)
        variables.insert(compilation.scalar->variables[scalar].source);
    }
    variables.erase(-1);
    return variables;
  }

  /// NaN for one that is not known before a run.
  static std::vector<double> valuesOf(const Model& model, const ir::Exprs& expressions) {
    std::vector<double> values;
    for (const ir::Expr* expression : expressions) {
      const std::optional<ir::Value> value = model.value(*expression);
      values.push_back(value ? value->asNumber() : std::nan(""));
    }
    return values;
  }

  /// 0 unless everything ticks at the same times.
  static double commonPeriod(const Model& model, const SampleTaps& taps) {
    const std::vector<double> periods = valuesOf(model, taps.periods);
    const std::vector<double> starts = valuesOf(model, taps.starts);
    const double period = periods.front();
    const auto isSmall = [&](double gap) { return std::abs(gap) <= 1e-9 * period; };
    const bool together = std::ranges::all_of(periods, [&](double each) { return isSmall(each - period); }) &&
                          std::ranges::all_of(starts, [&](double each) {
                            return isSmall(std::remainder(each - starts.front(), period));
                          });
    return together ? period : 0;
  }

  syntax::Sources& sources_;
  Request request_;
  const Question& question_;
  bool opens_;
};

}  // namespace

std::optional<Analysis> analyse(syntax::Sources& sources, Request request, const Question& question,
                                Diagnostics& diagnostics) {
  return Analyst(sources, std::move(request), question).run(diagnostics);
}

}  // namespace orrery::service::linear
