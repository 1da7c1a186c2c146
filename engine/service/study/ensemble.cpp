#include "service/study/ensemble.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

namespace orrery::service::study {
namespace {

constexpr std::size_t kMostRuns = 1'000'000;
constexpr std::size_t kManyRuns = 20;
constexpr double kMostNumbers = 2e7;
constexpr double kFewestIntervals = 100;
constexpr std::size_t kMostChecks = 8;

std::size_t checkedCount(const Ensemble::Design& design) {
  if (design.runs < 1 || design.runs > kMostRuns)
    failUsage(fmt::format("a study can have from 1 to {} runs", kMostRuns));
  const double width = static_cast<double>(design.limits.size()) + kFewestIntervals * design.curves.size();
  if (static_cast<double>(design.runs) * width > kMostNumbers)
    failUsage("the curves and measures of so many runs would not fit; ask for fewer of either");
  if (design.limits.empty() && design.curves.empty()) failUsage("name at least one variable");
  return design.runs;
}

/// Into a table that is stored by columns.
void scatterRow(std::span<const double> numbers, std::size_t row, std::span<double> table) {
  const std::size_t rows = table.size() / numbers.size();
  for (const double number : numbers) table[std::exchange(row, row + rows)] = number;
}

}  // namespace

Ensemble::Ensemble(Compiler& compiler, Setup setup, Model model, const Design& design, const Json& question)
    : Study(compiler, question),
      curves_(design.curves),
      trials_(compiler, tally_, std::move(setup), std::move(model), design.varied,
              variablesOf(design.limits, design.curves)),
      gauge_(trials_, design.limits),
      states_(checkedCount(design)) {}

Json Ensemble::ask(const std::string& call, const Json& request, std::string_view bulk, std::string& data) {
  if (call == "claim") {
    Json runs = Json::array();
    const std::size_t count = outcomes_.empty() ? 0 : countIn(request, "count");
    while (next_ < runCount() && runs.size() < count) runs.push_back(next_++);
    if (runs.empty()) return nullptr;
    return {{"runs", std::move(runs)}, {"fineness", finenessAsNumbers()}};
  }
  if (call == "perform") {
    const Json& batch = request.at("batch");
    const auto number = [&](std::size_t k) { return batch.at("fineness").at(k).get<int>(); };
    if (number(0) < 0 || number(1) < 1) failUsage("this is no batch of this study");
    placeRows();
    const Fineness own = std::exchange(gauge_.fineness, {number(0), number(1), number(2) != 0, number(3) != 0});
    attach(data, finenessAsNumbers());
    for (const Json& run : batch.at("runs")) {
      attach(data, std::vector{run.get<double>()});
      attach(data, perform(run.get<std::size_t>()));
    }
    gauge_.fineness = own;
    return nullptr;
  }
  if (call != "accept") return Study::ask(call, request, bulk, data);
  accept(bulk);
  return nullptr;
}

void Ensemble::accept(std::string_view bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(double));
  const std::vector<double> fineness = finenessAsNumbers();
  if (numbers.size() < fineness.size()) failUsage("these are no outcomes of this study");
  std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
  // They were claimed before the runs had to be made finer.
  if (!std::equal(fineness.begin(), fineness.end(), numbers.begin())) return;
  const std::size_t stride = width() + 2;
  for (std::span<const double> rest = std::span(numbers).subspan(fineness.size()); !rest.empty();
       rest = rest.subspan(stride)) {
    if (rest.size() < stride || !(rest[0] >= 0 && rest[0] < static_cast<double>(runCount())))
      failUsage("these are no outcomes of this study");
    if (const auto run = static_cast<std::size_t>(rest[0]); run < next_ && !isMade(run))
      record(run, rest.subspan(1, stride - 1));
  }
}

std::vector<double> Ensemble::finenessAsNumbers() const {
  const auto [level, intervals, usesRadau, traces] = gauge_.fineness;
  return {1.0 * level, 1.0 * intervals, usesRadau ? 1.0 : 0.0, traces ? 1.0 : 0.0};
}

/// Every engine comes to the same.
void Ensemble::placeRows() {
  if (curves_.empty() || !times_.empty()) return;
  const auto room = static_cast<std::size_t>(kMostNumbers) / (runCount() * curves_.size());
  gauge_.placeRows(presentValues(trials_.varied()), std::min(kMostRows, room), quick_);
  if (gauge_.aliasing()) warnings_.add(*gauge_.aliasing());
}

void Ensemble::begin() {
  outcomes_.assign(runCount() * width(), std::nan(""));
  std::ranges::fill(states_, State::Open);
  next_ = made_ = failed_ = 0;
  confirming_ = false;
}

/// A failure counts only if a run that confirms itself meets it too.
Trace Ensemble::attempt(std::size_t run) {
  const Point point = pointOf(run);
  Trace trace = gauge_.run(point);
  if (!trace.failure || quick_ || gauge_.fineness.level >= kConfirmingLevel) return trace;
  return gauge_.confirm(point);
}

std::vector<double> Ensemble::perform(std::size_t run) {
  const Trace trace = attempt(run);
  std::vector<double> outcome = gauge_.measures(trace);
  outcome.insert(outcome.begin(), trace.failure ? 1 : 0);
  for (std::size_t curve = 0; curve < curves_.size() && !trace.failure; ++curve)
    appendValuesAt(trace.curve(curve), times_, outcome);
  outcome.resize(width() + 1, std::nan(""));
  return outcome;
}

void Ensemble::record(std::size_t run, std::span<const double> outcome) {
  states_[run] = outcome[0] != 0 ? State::Failed : State::Done;
  failed_ += outcome[0] != 0 ? 1 : 0;
  scatterRow(outcome.subspan(1), run, outcomes_);
  // Summing up costs as much as many runs, and a coarser answer that is already shown stays until this one is whole.
  ++made_;
  if (made_ < runCount() && made_ < 5 * shown_ + 50) return;
  shown_ = made_;
  hasNews_ = true;
}

std::vector<double> Ensemble::column(std::size_t number) const {
  const std::span<const double> values = std::span(outcomes_).subspan(number * runCount(), runCount());
  return {values.begin(), values.end()};
}

void Ensemble::step() {
  if (outcomes_.empty()) {
    placeRows();
    if (runCount() >= kManyRuns) gauge_.chooseSolver(presentValues(trials_.varied()));
    if (!quick_) gauge_.calibrate(presentValues(trials_.varied()));
    begin();
  } else if (made_ < runCount()) {
    // Claimed runs come last, and from the end, since the first of them may be about to come back.
    std::size_t run = next_ < runCount() ? next_++ : runCount() - 1;
    while (isMade(run)) --run;
    record(run, perform(run));
  } else if (!confirming_ && !quick_ && failed_ < runCount()) {
    chooseChecks();
    confirming_ = true;
  } else {
    checks_.empty() ? conclude() : check();
  }
}

void Ensemble::chooseChecks() {
  std::vector<std::vector<double>> columns;
  for (std::size_t k = 0; k < gauge_.limits().size(); ++k) columns.push_back(column(k));
  const std::size_t first = columns.size();
  columns.resize(first + trials_.varied().size());
  for (std::size_t run = 0; run < runCount(); ++run) {
    for (std::size_t k = first; const double value : pointOf(run))
      columns[k++].push_back(states_[run] == State::Done ? value : std::nan(""));
  }
  checks_.clear();
  for (const std::vector<double>& values : columns) {
    for (const double side : {-1.0, 1.0}) {
      const auto furthest =
          std::ranges::max_element(values, {}, [&](double value) { return std::fmax(side * value, -HUGE_VAL); });
      const auto run = static_cast<std::size_t>(furthest - values.begin());
      if (!std::isnan(*furthest) && checks_.size() < kMostChecks && std::ranges::count(checks_, run) == 0)
        checks_.push_back(run);
    }
  }
}

void Ensemble::check() {
  const Fineness before = gauge_.fineness;
  const Point point = pointOf(checks_.back());
  checks_.pop_back();
  Trace reference = gauge_.calibrate(point);
  // The quick run came through where a finer one does not.
  if (reference.failure) gauge_.fineness.level = kConfirmingLevel;
  if (gauge_.fineness != before) return begin();
  confirmed_ = confirmed_ && reference.confirmed;
  for (Diagnostic& warning : reference.diagnostics) {
    const auto isLike = [&](const Diagnostic& other) { return other.code == warning.code; };
    if (warning.severity != Severity::Warning || std::ranges::any_of(warnings_.all(), isLike)) continue;
    warning.notes.push_back({{}, "this was with " + spell(trials_.varied(), point)});
    warnings_.add(std::move(warning));
  }
}

void Ensemble::conclude() {
  // Another engine may have made that run, so it is made again for its message.
  if (const auto first = std::ranges::find(states_, State::Failed); first != states_.end()) {
    const Trace trace = attempt(first - states_.begin());
    if (trace.failure && failed_ == runCount()) throw Error(*trace.failure);
    tellOfFailures(static_cast<std::int64_t>(failed_), std::ssize(states_), trace.failure.value_or(Diagnostic()),
                   Severity::Warning);
  }
  finish(confirmed_ && !quick_, warnings_.all());
}

void Ensemble::describe(Json& progress) const {
  progress["runs"] = made_;
  progress["failedRuns"] = failed_;
  progress["fraction"] = static_cast<double>(made_) / static_cast<double>(runCount());
}

}  // namespace orrery::service::study
