#include "service/study/trials.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/system/program.h"
#include "flat/scalar/system.h"
#include "service/curves/solution.h"
#include "service/live/settables.h"

namespace orrery::service::study {
namespace {

constexpr std::size_t kMostPrograms = 4;

Diagnostic firstError(std::span<const Diagnostic> diagnostics) {
  return *std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
}

}  // namespace

double Trace::at(std::size_t column, double when) const {
  return valueAt(curve(column), std::clamp(when, time.front(), time.back()));
}

double rangeOf(std::span<const double> values) {
  const auto [low, high] = std::ranges::minmax(values);
  return std::max(high - low, 1e-6 * std::max(high, -low));
}

void setParameter(Request& request, const std::string& name, std::string value) {
  std::erase_if(request.parameters, [&](const flat::Override& given) { return given.name == name; });
  request.parameters.push_back({name, std::move(value)});
}

Trials::Trials(Compiler& compiler, Tally& tally, Setup setup, Model model, std::vector<Varied> varied,
               std::vector<std::string> variables)
    : compiler_(compiler),
      edition_(compiler.edition()),
      tally_(tally),
      setup_(std::move(setup)),
      varied_(std::move(varied)),
      variables_(std::move(variables)) {
  for (const Varied& each : varied_) {
    if (std::ranges::count(varied_, each.name, &Varied::name) > 1)
      failUsage(fmt::format("'{}' is varied twice", each.name));
  }
  for (const std::string& name : variables_) {
    const auto found = model.names().find(name);
    if (found && found->size() != 1)
      failUsage(fmt::format("'{}' is an array; name one element, such as {}[1]", name, name));
    if (name == "time") failUsage("a study needs a variable of the model, not the time");
  }
  // No value equals NaN, so a parameter that this program is built from gets a program of its own.
  adopt(std::move(model), Point(varied_.size(), std::nan("")));
  const Model& first = programs_.front()->model;
  settings_ = first.settings(setup_.choices);
  // It refuses wrong names and settings before any work is done.
  const Run unused(first, setup_.choices, {.quick = true, .outputs = variables_});
}

std::vector<double> Trials::evenTimes(int intervals) const {
  std::vector<double> times;
  const double interval = (stopTime() - startTime()) / intervals;
  for (int k = 0; k < intervals; ++k) times.push_back(startTime() + k * interval);
  times.push_back(stopTime());
  return times;
}

void Trials::adopt(Model model, const Point& point) {
  Program program{std::move(model), {}, point, {}};
  if (setup_.script) program.script = setup_.script(program.model, setup_.choices);
  // They would pull every run toward the one that was recorded.
  program.script.checkpoints.clear();
  // Runs must differ by their parameters alone.
  if (!program.script.automaticSeed) program.script.automaticSeed = 1;
  const Compilation& compilation = program.model.compilation();
  for (const Varied& each : varied_) {
    std::optional<runtime::Override>& target = program.targets.emplace_back();
    const auto found = program.model.names().find(each.name);
    if (!found || program.model.flat().variables[found->front().variable].structural) continue;
    if (compilation.scalar->matrixOf(found->front().variable) != nullptr) continue;
    const flat::scalar::VariableId scalar =
        compilation.scalar->firstElement[found->front().variable] + found->front().element;
    if (compilation.scalar->variables[scalar].role != flat::scalar::Role::Parameter) continue;
    target = compilation.executable->overrideOf(found->front());
    if (std::ranges::count(program.script.initial, target->slot, &runtime::Override::slot) > 0)
      failUsage(fmt::format("'{}' cannot be varied, since the inputs set it", each.name));
  }
  programs_.insert(programs_.begin(), std::make_shared<const Program>(std::move(program)));
  programs_.resize(std::min(programs_.size(), kMostPrograms));
}

std::optional<runtime::Script> Trials::scriptFor(const Program& program, const Point& point) {
  runtime::Script script = program.script;
  for (std::size_t k = 0; k < point.size(); ++k) {
    if (!program.targets[k] && point[k] != program.compiled[k]) return std::nullopt;
    if (program.targets[k]) script.initial.emplace_back(*program.targets[k]).number = point[k];
  }
  const Compilation& compilation = program.model.compilation();
  if (point == program.compiled || compilation.scalar->assumptions.empty()) return script;
  std::vector<runtime::Override> all = compilation.executable->lower(program.model.overrides());
  all.insert(all.end(), script.initial.begin(), script.initial.end());
  if (!runtime::meetsAssumptions(compilation.executable->model(), all, compilation.environment)) return std::nullopt;
  return script;
}

Trials::Ready Trials::prepare(const Point& point) {
  for (auto each = programs_.begin(); each != programs_.end(); ++each) {
    std::optional<runtime::Script> script = scriptFor(**each, point);
    if (!script) continue;
    std::rotate(programs_.begin(), each, each + 1);
    return {*programs_.front(), std::move(*script)};
  }
  if (compiler_.edition() != edition_) failUsage("the files have changed since the study began");
  Request request = setup_.request;
  for (std::size_t k = 0; k < point.size(); ++k)
    setParameter(request, varied_[k].name, fmt::format("{:.16e}", point[k]));
  adopt(compiler_.compile(request), point);
  return {*programs_.front(), *scriptFor(*programs_.front(), point)};
}

runtime::Settings Trials::settingsFor(const Manner& manner) const {
  constexpr double kFinest = 1e-13;
  runtime::Settings settings = settings_;
  settings.tolerance =
      std::max(settings.tolerance * std::pow(100, -std::min(manner.level, 2)), std::min(settings.tolerance, kFinest));
  if (manner.usesRadau) settings.solver = runtime::Solver::Radau;
  settings.times.assign(manner.times.begin(), manner.times.end());
  if (!manner.times.empty()) settings.stopTime = manner.times.back();
  const double span = settings.stopTime - settings.startTime;
  settings.interval = (span > 0 ? span : 1) / manner.intervals;
  settings.addsRows = manner.times.empty() && manner.intervals > 1;
  return settings;
}

Trace Trials::simulate(Ready ready, const Manner& manner) {
  constexpr double kSliceMilliseconds = 20;
  const bool confirms = manner.confirms || (manner.level >= kConfirmingLevel && !ready.script.observer);
  Run run(ready.program.model, {},
          {.quick = !confirms,
           .outputs = variables_,
           .script = std::move(ready.script),
           .settings = settingsFor(manner),
           .maySplit = false});
  runtime::Simulation& simulation = run.simulation();
  // It is counted in evaluations, so that a study has the same outcome on any machine.
  const auto isOverdue = [&] {
    return manner.isTentative && simulation.statistics().totalEvaluations > 100 * usualWork_ + 200'000;
  };
  runtime::Status status = runtime::Status::Running;
  while (status == runtime::Status::Running && !isOverdue())
    status = manner.isTentative ? simulation.advance(kSliceMilliseconds) : simulation.advance();

  Trace trace;
  trace.diagnostics = run.takeDiagnostics();
  if (isOverdue()) {
    trace.failure = {"limit", {}, "the run took a hundred times the usual work, and was given up"};
  } else if (status == runtime::Status::Failed) {
    trace.failure = firstError(trace.diagnostics);
  } else {
    trace.time.assign(run.times().begin(), run.times().end());
    trace.columns = run.values(variables_);
    if (!manner.measurements.empty()) trace.measures = measureSolution(run, manner.measurements, confirms ? 0 : -1);
    trace.work = simulation.statistics().evaluations + 4 * simulation.statistics().steps;
    trace.confirmed = confirms && simulation.confirmation()->doubt == runtime::Doubt::None;
    if (manner.confirms) usualWork_ = std::max(usualWork_, simulation.statistics().totalEvaluations / 2);
  }
  // The study chooses its own rows.
  std::erase_if(trace.diagnostics, [](const Diagnostic& each) { return each.code == Code("aliased"); });
  return trace;
}

bool Trials::prefersRadau(const Point& point, Manner manner) {
  // Past this, its factors cost far more than its evaluations show.
  constexpr int kMostStates = 40;
  const int states = programs_.front()->model.compilation().executable->stateCount();
  if (settings_.solver != runtime::Solver::Auto || states == 0 || states > kMostStates) return false;
  const Tally before = tally_;
  const Trace usual = run(point, manner);
  usualWork_ = std::max(usualWork_, usual.work / 2);
  manner.usesRadau = manner.isTentative = true;
  const Trace other = usual.failure ? usual : run(point, manner);
  tally_ = before;
  return !other.failure && 5 * other.work < 4 * usual.work;
}

Trace Trials::run(const Point& point, const Manner& manner) {
  Trace trace;
  try {
    trace = simulate(prepare(point), manner);
  } catch (const Refusal& refusal) {
    trace.failure = firstError(refusal.diagnostics.all());
  } catch (const Error& error) {
    if (error.diagnostic.failure != Failure::Run) throw;
    trace.failure = error.diagnostic;
  }
  if (trace.failure && trace.failure->failure == Failure::Internal) throw Error(*trace.failure);
  if (trace.failure && !varied_.empty()) trace.failure->notes.push_back({{}, "this was with " + spell(varied_, point)});
  ++tally_.runs;
  if (trace.failure && tally_.failed++ == 0) tally_.firstFailure = trace.failure;
  return trace;
}

std::vector<runtime::Lanes> Trials::differentiate(const Point& point, std::span<const std::size_t> parameters,
                                                  const Manner& manner) {
  // A program that also takes values nearby has not dropped a term for being zero here.
  Point nearby = point;
  for (const std::size_t k : parameters)
    nearby[k] += (point[k] < varied_[k].high ? 1e-4 : -1e-4) * varied_[k].sizeAt(point[k]);
  try {
    const Program& program = prepare(nearby).program;
    std::optional<runtime::Script> script = scriptFor(program, point);
    if (!script) return {};
    const runtime::Settings settings = settingsFor(manner);
    runtime::Sensitivity::Question question{
        {}, {}, settings.times, settings.tolerance, settings.stopTime - settings.startTime};
    const Executable& executable = *program.model.compilation().executable;
    const flat::scalar::ByVariable<bool> settled = settledParameters(*program.model.compilation().scalar);
    for (const std::size_t k : parameters) {
      if (!program.targets[k] || settled[executable.program().variableAt(program.targets[k]->slot)]) return {};
      question.parameters.push_back({program.targets[k]->slot, varied_[k].sizeAt(point[k])});
    }
    for (const std::string& name : variables_)
      question.readings.push_back(*executable.reading(program.model.names().find(name)->front()));
    const std::shared_ptr<runtime::Sensitivity> sensitivity = runtime::makeSensitivity(std::move(question));
    script->observer = sensitivity;
    ++tally_.runs;
    // The slopes need no rows.
    Manner rowless = manner;
    rowless.times = manner.times.last(1);
    if (simulate({program, std::move(*script)}, rowless).failure) return {};
    return sensitivity->slopes();
  } catch (const Refusal&) {
    return {};
  }
}

}  // namespace orrery::service::study
