#include "runtime/linearization.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

/// The model's own variable that a state is, or is a derivative of.
Quantity nameState(const codegen::SystemProgram& program, const double* slots, int variable) {
  const structure::SortedSystem& sorted = *program.sorted;
  for (const structure::StateSet& set : sorted.stateSets) {
    const auto at = std::ranges::find(set.states, variable);
    if (at == set.states.end()) continue;
    variable = set.candidates[static_cast<std::size_t>(slots[program.slot(set.selectors[at - set.states.begin()])])];
  }
  int derivative = 0;
  for (; program.system().variables[variable].source < 0; ++derivative) {
    const auto integral = std::ranges::find(sorted.derivatives, variable);
    if (integral == sorted.derivatives.end())
      internalError("the state " + program.system().name(variable) + " has no name");
    variable = static_cast<int>(integral - sorted.derivatives.begin());
  }
  return {program.system().variables[variable].source, program.system().variables[variable].element, derivative};
}

class Rates final : public Residuals {
 public:
  explicit Rates(Instance& instance) : instance_(instance) {}
  bool evaluate(const double* x, double* r) override { return instance_.derivatives(instance_.time(), x, r); }

 private:
  Instance& instance_;
};

void moveToSteadyState(Instance& instance) {
  std::vector<double> states = instance.program().states.gather(instance.slots());
  if (states.empty()) return;
  std::vector<Unknown> unknowns;
  unknowns.reserve(states.size());
  for (std::size_t k = 0; k < states.size(); ++k)
    unknowns.push_back({states[k], instance.nominals()[k], -HUGE_VAL, HUGE_VAL});
  Rates rates(instance);
  if (!NonlinearSolver(std::move(unknowns)).solve(rates, states.data(), Effort::Persistent)) {
    failRun("no-steady-state", instance.program().system().model->range,
            "no steady state was found: some state keeps changing");
  }
}

/// For a state that may live far below its nominal value. Each slope is the first that a finer increment confirms, or
/// else the one at `h`.
std::vector<double> settledSlopes(const std::function<std::vector<double>(double)>& slopesAt, double h) {
  constexpr int kMostRefinements = 8;
  std::vector<double> result = slopesAt(h);
  std::vector<double> coarse = result;
  std::vector<bool> settled(result.size());
  for (int pass = 0; pass < kMostRefinements && std::ranges::count(settled, false) > 0; ++pass) {
    const std::vector<double> fine = slopesAt(h /= 100);
    for (std::size_t i = 0; i < fine.size(); ++i) {
      if (settled[i]) continue;
      const bool confirmed = std::abs(fine[i] - coarse[i]) < 1e-5 * std::abs(fine[i]);
      if (confirmed) result[i] = coarse[i];
      settled[i] = confirmed || fine[i] == 0;
    }
    coarse = fine;
  }
  return result;
}

}  // namespace

Linearization linearize(Instance& instance, Frames& frames, std::span<const Quantity> inputs,
                        std::span<const Quantity> outputs, std::size_t row, bool steady) {
  const codegen::SystemProgram& program = instance.program();
  if (row >= frames.times().size()) failUsage("the result has no such row");
  std::vector<codegen::Reading> readings;
  for (const Quantity& output : outputs) {
    const std::optional<codegen::Reading> reading = readingOf(program, output);
    if (!reading) failUsage("the result has no such quantity");
    readings.push_back(*reading);
  }
  const Instance::Replay replay(instance);
  frames.evaluate(row);
  if (steady) moveToSteadyState(instance);
  double* slots = instance.slots();

  // The rates, then the outputs.
  const auto respond = [&](bool newParameters) {
    if (newParameters) {
      instance.machine().run(program.parameters);
      instance.machine().run(program.constants);
    }
    instance.monitor();
    instance.complete();
    std::vector<double> values = program.rates.gather(slots);
    for (const codegen::Reading& reading : readings)
      values.push_back(reading.slot < 0 ? 0 : reading.factor * slots[reading.slot]);
    return values;
  };
  const std::size_t n = program.states.size();
  const auto slopes = [&](int variable, double h) {
    const bool isParameter = program.system().variables[variable].role == flat::scalar::Role::Parameter;
    double& value = slots[program.slot(variable)];
    const double centre = value;
    value = centre + h;
    std::vector<double> above = respond(isParameter);
    value = centre - h;
    const std::vector<double> below = respond(isParameter);
    value = centre;
    for (std::size_t i = 0; i < above.size(); ++i) {
      // A change within the rounding of the value is none.
      const double change = std::abs(above[i] - below[i]) > 1e-15 * std::abs(above[i]) ? above[i] - below[i] : 0;
      above[i] = change / (2 * h);
    }
    return above;
  };
  const auto fillColumn = [&](int variable, double nominal, std::vector<double>& ofRates,
                              std::vector<double>& ofOutputs, std::size_t column, std::size_t columns) {
    const double size = std::abs(slots[program.slot(variable)]);
    const double h = 6e-6 * std::max(size, nominal);
    const auto at = [&](double increment) { return slopes(variable, increment); };
    const std::vector<double> values = size < 1e-3 * nominal ? settledSlopes(at, h) : at(h);
    for (std::size_t i = 0; i < values.size(); ++i) {
      (i < n ? ofRates[i * columns + column] : ofOutputs[(i - n) * columns + column]) = values[i];
    }
  };

  Linearization result;
  result.point = program.states.gather(slots);
  result.a.resize(n * n);
  result.b.resize(n * inputs.size());
  result.c.resize(outputs.size() * n);
  result.d.resize(outputs.size() * inputs.size());
  for (std::size_t j = 0; j < n; ++j) {
    const int variable = program.sorted->states[j].variable;
    result.states.push_back(nameState(program, slots, variable));
    fillColumn(variable, instance.nominals()[j], result.a, result.c, j, n);
  }
  for (std::size_t j = 0; j < inputs.size(); ++j) {
    const int variable = program.system().firstElement[inputs[j].variable] + inputs[j].element;
    if (program.system().variables[variable].role != flat::scalar::Role::Parameter) {
      failUsage(program.system().name(variable) + " is not a tunable parameter");
    }
    instance.overrideParameter(variable, slots[program.slot(variable)]);
    const double value = std::abs(slots[program.slot(variable)]);
    fillColumn(variable, value > 0 ? value : 1, result.b, result.d, j, inputs.size());
  }
  return result;
}

}  // namespace orrery::runtime
