#include "service/reporter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "codegen/system/dependencies.h"
#include "service/blame.h"
#include "structure/singularity.h"

namespace orrery::service {
namespace {

namespace report = runtime::report;
using flat::scalar::VariableId;
using symbolic::NodeId;

constexpr std::size_t kMostListed = 6;

Diagnostic failure(ErrorCode code, SourceRange range, std::string message, std::vector<Note> notes = {}) {
  return {
      .code = code, .range = range, .message = std::move(message), .notes = std::move(notes), .failure = Failure::Run};
}

Diagnostic warning(WarningCode code, SourceRange range, std::string message, std::vector<Note> notes = {}) {
  return {code, range, std::move(message), std::move(notes)};
}

const char* explanation(runtime::StepFailure cause) {
  switch (cause) {
    case runtime::StepFailure::ErrorTest: return "the error stays above the tolerance";
    case runtime::StepFailure::Convergence: return "the equations of a step cannot be solved";
    case runtime::StepFailure::Undefined: return "the derivatives have no value ahead";
    case runtime::StepFailure::LinearAlgebra: return "the matrix of a step is singular";
    case runtime::StepFailure::Overflow: return "a state becomes infinite";
    case runtime::StepFailure::Pole: return "a divisor goes to zero, and a derivative to infinity";
    default: return "they have shrunk to the rounding of the time";
  }
}

class Reporter final : public runtime::Reporter {
 public:
  explicit Reporter(const codegen::SystemProgram& program)
      : program_(program), sorted_(*program.sorted), system_(program.system()), blame_(program) {}

  Diagnostic describe(const runtime::Report& report, const double* slots) override {
    blame_.slots = slots;
    return std::visit([&](const auto& content) { return of(content); }, report);
  }

  SourceRange placeOf(int source) const override { return source != vm::kNoSource ? rangeOf(source) : SourceRange(); }

  Diagnostic explain(int source, Diagnostic failure, const double* slots) override {
    blame_.slots = slots;
    if (!failure.code.has(catalogue::kAsserted)) failure.notes.push_back(blame_.describe(NodeId(source)));
    return blame_.at(NodeId(source), std::move(failure));
  }

  Diagnostic conclude(Diagnostic failure, std::optional<double> time) override {
    if (failure.failure == Failure::Run)
      failure.message += time ? fmt::format(" (at time {:.10g})", *time) : " (during initialization)";
    return blame_.byPlace(std::move(failure));
  }

 private:
  double value(int slot) const { return blame_.slots[slot]; }
  double time() const { return value(program_.time); }
  SourceRange rangeOf(int source) const { return program_.graph().range(NodeId(source)); }
  SourceRange declarationOf(VariableId variable) const { return structure::placeOf(system_, system_.origin(variable)); }
  /// Other variants than the first have added helpers to it.
  std::string conditionAt(int source) const {
    const bool asWritten = sorted_.surfaces.empty() && sorted_.switches.empty();
    return asWritten ? system_.print(NodeId(source)) : std::string(rangeOf(source).text());
  }

  std::string listed(const std::vector<VariableId>& variables) const {
    std::string names;
    for (std::size_t k = 0; k < std::min(variables.size(), kMostListed); ++k)
      names += (k > 0 ? ", " : "") + system_.name(variables[k]);
    if (variables.size() > kMostListed) names += fmt::format(" and {} more", variables.size() - kMostListed);
    return names;
  }

  Diagnostic of(const report::NotANumber& content) const {
    VariableId culprit;
    const auto look = [&](VariableId variable) {
      if (!culprit && !std::isfinite(value(program_.slot(variable)))) culprit = variable;
    };
    for (const structure::State& state : sorted_.states) look(state.variable);
    const structure::Assignment* assignment = nullptr;
    for (int k = 0; !culprit && k < std::ssize(sorted_.simulation); ++k) {
      if (content.amongRates && !std::ranges::binary_search(program_.derivativeBlocks, k)) continue;
      codegen::forEachResult(program_.graph(), sorted_.simulation[k], look);
      assignment = std::get_if<structure::Assignment>(&sorted_.simulation[k].work);
    }
    if (!culprit) return failure("not-a-number", system_.model->range, "a derivative is not a number");
    const bool solved = assignment != nullptr && assignment->equation;
    const flat::Origin& origin = solved ? sorted_.equations[assignment->equation].origin : system_.origin(culprit);
    const char* fault = std::isinf(value(program_.slot(culprit))) ? " has become infinite" : " is not a number";
    Diagnostic diagnostic = failure("not-a-number", origin.range, system_.name(culprit) + fault);
    if (assignment != nullptr) diagnostic.notes.push_back(blame_.describe(blame_.firstNonNumber(assignment->value)));
    return blamed(*system_.model, origin.component, std::move(diagnostic));
  }

  Diagnostic of(const report::EndlessEvent& content) const {
    std::vector<VariableId> variables;
    for (const int slot : content.slots) variables.push_back(program_.variableAt(slot));
    return failure(runtime::kEndlessEvent,
                   variables.empty() ? system_.model->range : system_.origin(variables[0]).range,
                   fmt::format("the event never comes to rest: {} would go on changing",
                               variables.empty() ? "the states" : listed(variables)));
  }

  std::vector<Note> notesOnGuess(const structure::Loop& loop, const report::UnsolvedLoop& content) const {
    std::vector<Note> notes;
    for (std::size_t k = 0; k < std::min(content.guess.size(), kMostListed); ++k)
      notes.push_back(
          {{}, fmt::format("the guess for {} was {:.8g}", system_.name(loop.unknowns[k]), content.guess[k])});
    for (std::size_t k = 0; k < std::min(content.residuals.size(), kMostListed); ++k) {
      const std::string residual = system_.print(loop.residuals[k].value);
      notes.push_back({{}, fmt::format("the residual {:.200} is {:.3g} there", residual, content.residuals[k])});
    }
    if (content.failure) {
      const char* where = content.residuals.empty() ? "at the guess, " : "on the way, ";
      notes.push_back({content.failure->range, where + content.failure->message});
    }
    return notes;
  }

  Diagnostic of(const report::UnsolvedLoop& content) const {
    constexpr std::array<Code, 3> kCodes = {runtime::kSingularLoop, "no-solution", "no-consistent-mode"};
    constexpr std::array kProblems = {"are singular and contradict each other", "have no solution that could be found",
                                      "have no solution that agrees with their own conditions"};
    const structure::Loop& loop = *program_.loopSources[content.loop];
    std::vector<Note> notes = notesOnGuess(loop, content);
    std::vector<VariableId> variables = loop.unknowns;
    std::vector<structure::EquationId> equations;
    for (const structure::Residual& residual : loop.residuals) equations.push_back(residual.equation);
    for (const structure::Assignment& discrete : loop.discrete) {
      variables.push_back(discrete.variable);
      equations.push_back(discrete.equation);
    }
    std::erase(equations, structure::EquationId());
    std::vector<SourceRange> ranges;
    for (const structure::EquationId equation : equations) {
      const SourceRange range = sorted_.equations[equation].origin.range;
      if (ranges.size() == kMostListed || std::ranges::find(ranges, range) != ranges.end()) continue;
      if (!ranges.empty()) notes.push_back({range, "this equation is solved together with it"});
      ranges.push_back(range);
    }
    const std::string names = listed(variables);
    if (loop.unknowns.empty() && variables.size() == 1)
      notes.push_back({{}, fmt::format("if its value before the event is meant, write pre({})", names)});
    const flat::Origin first = equations.empty() ? flat::Origin() : sorted_.equations[equations.front()].origin;
    const auto problem = static_cast<std::size_t>(content.problem);
    return blamed(*system_.model, first.component,
                  failure(kCodes.at(problem), first.range,
                          fmt::format("the equations for {} {}", names, kProblems.at(problem)), std::move(notes)));
  }

  Diagnostic of(const report::DelayOutOfRange& content) const {
    const vm::Delay& delay = program_.delays[content.delay];
    return failure("delay-out-of-range", rangeOf(delay.source),
                   fmt::format("the delay time {} is not between 0 and {}", value(delay.delay), value(delay.longest)));
  }

  Diagnostic of(const report::BadInitialPoints& content) const {
    return failure("initial-points", rangeOf(content.source), "initialPoints must rise from 0 to 1");
  }

  Diagnostic of(const report::BadSampleInterval& content) const {
    const vm::Sample& sample = program_.samples[content.sample];
    return failure("sample-interval", rangeOf(sample.source),
                   fmt::format("the interval of sample() must be positive, but it is {}", value(sample.interval)));
  }

  Diagnostic of(const report::ResultTooLarge& content) const {
    return failure(
        runtime::kResultTooLarge, system_.model->range,
        fmt::format("the result has passed the limit of {} MB after {} rows", content.bytes >> 20U, content.rows),
        {{{}, "choose a longer interval or an earlier stop time"}});
  }

  Diagnostic of(const report::SolverStuck& content) const {
    const VariableId variable = sorted_.states[content.state].variable;
    const std::string name = system_.name(variable);
    const double state = value(program_.slot(variable));
    if (content.cause == runtime::StepFailure::Crawl) {
      return failure(
          "chattering", system_.origin(variable).range,
          fmt::format("the model chatters without events: {} goes back and forth about {:.3g}", name, state),
          {{{},
            "its derivative jumps there, in a way that cannot slide; use a smooth transition, such as tanh(v/v0)"}});
    }
    return failure(
        "solver-failed", system_.origin(variable).range,
        fmt::format("the solver cannot go on, however short its steps: {}", explanation(content.cause)),
        {{{},
          fmt::format("{} changes fastest: it is {:.6g}, and its derivative is {:.6g}", name, state, content.rate)}});
  }

  Diagnostic of(const report::Chattering& content) {
    const bool known = content.source != vm::kNoSource;
    Diagnostic diagnostic = failure(
        "chattering", known ? rangeOf(content.source) : SourceRange(),
        fmt::format("the model chatters: {} has switched {} times within {:.2g} s",
                    known ? conditionAt(content.source) : "a discrete variable", content.events, content.duration),
        {{{},
          "each side of the condition drives the model back to the other, in a way that cannot slide; give it "
          "hysteresis, or a smooth transition"}});
    return known ? blame_.at(NodeId(content.source), std::move(diagnostic)) : diagnostic;
  }

  Diagnostic of(const report::PileUp& content) {
    return blame_.at(NodeId(content.source),
                     failure("accumulating-events", rangeOf(content.source),
                             fmt::format("the impacts at {} pile up, but the model cannot be held at rest there, since "
                                         "that condition has no second derivative",
                                         conditionAt(content.source)),
                             {{{}, "let it come to rest once the rebound is slow, as the example BouncingBall does"}}));
  }

  Diagnostic of(const report::Contact& content) const {
    const structure::Surface& surface = sorted_.surfaces[content.surface];
    const std::string message =
        content.rests
            ? fmt::format("the impacts at {} pile up, and from time {:.6g} the model rests there", surface.condition,
                          time())
            : fmt::format("from time {:.6g} the model slides along the boundary of {}", time(), surface.condition);
    const char* meaning = content.rests
                              ? "it stays until the reaction would have to pull"
                              : "both sides drive it back there, so what the condition switches shows its mean";
    return blame_.byPlace({content.rests ? Code("resting") : Code("sliding"), surface.place, message, {{{}, meaning}}});
  }

  Diagnostic of(const report::FallsThrough& content) const {
    const structure::Surface& surface = sorted_.surfaces[content.surface];
    return blame_.byPlace(warning(
        "no-rebound", surface.place,
        fmt::format(
            "the impact at time {:.6g} has no rebound, so {} stays true, its when clause cannot fire again, and "
            "the model falls through",
            time(), surface.condition),
        {{{}, "give it a slight rebound, such as a restitution of 1e-6, and it comes to rest there"}}));
  }

  Diagnostic of(const report::AmbiguousSliding& content) const {
    const structure::Surface& surface = sorted_.surfaces[content.surface];
    const structure::Surface& other = sorted_.surfaces[content.other];
    return blame_.byPlace(failure(
        "ambiguous-sliding", surface.place,
        fmt::format("the model slides on {} and {} at once, and its motion depends on how their switching is timed",
                    surface.condition, other.condition),
        {{other.place, "give one of them hysteresis, or a smooth transition"}}));
  }

  Diagnostic of(const report::SharedBoundary& content) const {
    const structure::Surface& surface = sorted_.surfaces[content.surface];
    return blame_.byPlace(failure(
        "ambiguous-sliding", surface.place,
        fmt::format("the model slides on {}, and another condition on that boundary changes its motion too",
                    surface.condition),
        {{{}, "if the two mean the same, write them alike; otherwise give one hysteresis, or a smooth transition"}}));
  }

  Diagnostic of(const report::UndefinedJump& content) const {
    constexpr std::array kCauses = {
        "the balance of the impulse does not tell where '{}' jumps to",
        "the impulse would change '{}' without limit, since its derivative grows faster than the impulse does",
        "a position would have to jump, which would make '{}' infinite"};
    const VariableId variable = program_.variableAt(content.slot);
    return failure(
        runtime::kUndefinedJump, declarationOf(variable),
        fmt::format(fmt::runtime(kCauses.at(static_cast<std::size_t>(content.cause))), system_.name(variable)),
        {{{}, "replace the step by a short ramp, or add what an ideal part leaves out, such as a resistance"}});
  }

  Diagnostic of(const report::NewState& content) const {
    const VariableId variable = sorted_.states[content.state].variable;
    return failure(runtime::kUndefinedJump, declarationOf(variable),
                   fmt::format("{} becomes a state, but had no value before", system_.name(variable)),
                   {{{}, "give it a variable of its own, with an equation that holds in every branch"}});
  }

  Diagnostic of(const report::NoConsistentPositions& /*content*/) const {
    return failure("no-consistent-mode", system_.model->range,
                   "no position of the switches agrees with the solution that it gives");
  }

  Diagnostic of(const report::NotSmooth& /*content*/) const {
    return failure(
        "not-smooth", system_.model->range,
        "the model slides, rests or has changed its structure at this time, so it cannot be linearized there",
        {{{}, "choose another time, or give the ideal parts a small resistance or a smooth transition"}});
  }

  Diagnostic of(const report::AssertionWarning& content) const {
    return blame_.byPlace(warning("assertion/warning", content.range,
                                  fmt::format("{} (first at time {:.10g})", content.message, time())));
  }

  Diagnostic of(const report::Terminated& content) const {
    return {"terminated", content.action < 0 ? SourceRange() : sorted_.actions[content.action].origin.range,
            fmt::format("the model ended the run at time {:.10g}: {}", time(), content.message)};
  }

  Diagnostic of(const report::OutOfBounds& content) const {
    const std::string name = system_.name(VariableId(content.variable));
    const bool below = content.value < content.bound;
    const std::string bound =
        fmt::format("{} of {:.6g}", below ? "below its min" : "above its max", content.bound + 0.0);
    std::string message = content.since ? fmt::format("'{}' goes {} at time {:.6g}, and as far as {:.6g}", name, bound,
                                                      *content.since, content.value)
                                        : fmt::format("'{}' is {:.6g}, which is {}", name, content.value, bound);
    Diagnostic diagnostic = warning("out-of-bounds", declarationOf(VariableId(content.variable)), std::move(message));
    if (content.value < 0 && content.bound >= 0) diagnostic.notes.push_back({{}, "the usual cause is a wrong sign"});
    return diagnostic;
  }

  Diagnostic of(const report::NoSteadyState& /*content*/) const {
    return failure("no-steady-state", system_.model->range, "no steady state was found: some state keeps changing");
  }

  Diagnostic of(const report::InfiniteSlope& /*content*/) const {
    return failure("infinite-slope", system_.model->range,
                   "the model has an infinite slope at this operating point, as a square root has at zero",
                   {{{}, "choose another time, or other start values"}});
  }

  Diagnostic of(const report::Unconfirmed& content) const {
    if (content.slot == vm::kNoSlot) {
      const std::string why = content.doubt == runtime::Doubt::Budget
                                  ? "it is too large to be run again at another tolerance"
                                  : "no two tolerances give the same end to it";
      return warning("unconfirmed", system_.model->range,
                     fmt::format("the run is unconfirmed after time {:.6g}: {}", content.until, why));
    }
    const VariableId variable = program_.variableAt(content.slot);
    const std::string why =
        content.doubt == runtime::Doubt::Sensitive
            ? "no tolerance settles it: the least error grows until it shows, as it does in a chaotic system"
            : "a finer tolerance might settle it, but would take too long; give one to try";
    return warning(
        "unconfirmed", declarationOf(variable),
        fmt::format("'{}' is unconfirmed after time {:.6g}: runs at two tolerances, down to {:.1g}, differ by "
                    "{:.2g} % of its range",
                    system_.name(variable), content.until, content.tolerance, std::min(100 * content.error, 99.0)),
        {{{}, why}});
  }

  Diagnostic of(const report::Aliased& content) const {
    const VariableId variable = program_.variableAt(content.slot);
    const std::string name = system_.name(variable);
    return warning("aliased", declarationOf(variable),
                   content.chosen
                       ? fmt::format("'{}' swings too fast for rows every {:.6g} s, which show another curve", name,
                                     content.interval)
                       : fmt::format("'{}' swings too fast for the rows that fit, which show another curve", name),
                   {{{},
                     content.chosen ? "choose a shorter interval, or none, to have rows added where they are needed"
                                    : "choose an earlier stop time, or a short interval"}});
  }

  Diagnostic of(const report::FewerRows& content) const {
    return warning(
        "fewer-rows", system_.model->range,
        fmt::format("there are too many events to give each its rows, so the result has a row every {:.6g} s "
                    "and does not show what lies between them",
                    content.interval),
        {{{}, "choose a shorter interval, or in the command, fewer variables"}});
  }

  Diagnostic of(const report::Departure& content) const {
    const VariableId variable = program_.variableAt(content.slot);
    return warning(
        "recording-departs", declarationOf(variable),
        fmt::format("by time {:.6g}, '{}' is no longer what was recorded", content.time, system_.name(variable)),
        {{{},
          content.sameModel
              ? "the live run was not confirmed; the curves show what the recorded inputs do to the model"
              : "the model or its parameters have changed; the curves show what the recorded inputs do to it"}});
  }

  Diagnostic of(const report::NeedsCompiling& content) const {
    const VariableId variable = program_.variableAt(content.slot);
    return failure("needs-compiling", declarationOf(variable),
                   fmt::format("the new value of '{}', or of a parameter that changes with it, gives the equations "
                               "another structure or no value",
                               system_.name(variable)),
                   {{{}, "declare it as an input, if it is to change so during a run"}});
  }

  const codegen::SystemProgram& program_;
  const structure::SortedSystem& sorted_;
  const flat::scalar::System& system_;
  Blame blame_;
};

}  // namespace

std::unique_ptr<runtime::Reporter> makeReporter(const codegen::SystemProgram& program) {
  return std::make_unique<Reporter>(program);
}

}  // namespace orrery::service
