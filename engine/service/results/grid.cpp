#include "service/results/grid.h"

#include <algorithm>
#include <cmath>

#include "runtime/events/schedule.h"

namespace orrery::service {
namespace {

/// A row that is due within this share of an interval from the stop time is the last one.
constexpr double kAtStop = 1e-6;

}  // namespace

Grid::Grid(Run& run, bool even) : run_(run), even_(even) {
  if (run.times().empty()) return;
  const runtime::Settings& settings = run.simulation().settings();
  const double span = run.times().back() - settings.startTime;
  evenCount_ = 1 + (span > 0 ? static_cast<std::size_t>(span / settings.interval + kAtStop) : 0);
}

double Grid::evenTime(std::size_t number) const {
  const runtime::Settings& settings = run_.simulation().settings();
  const double time = settings.startTime + static_cast<double>(number) * settings.interval;
  return number > 0 && time > settings.stopTime - kAtStop * settings.interval ? settings.stopTime : time;
}

std::size_t Grid::runRow(std::size_t number) const {
  const std::span<const double> times = run_.times();
  const double time = evenTime(number);
  const std::size_t next = std::ranges::upper_bound(times, time + runtime::simultaneous(time)) - times.begin();
  // A solver that had to be helped over an event makes its row a moment late.
  return next == 0 || (next < times.size() && times[next] - time < time - times[next - 1]) ? next : next - 1;
}

std::vector<double> Grid::times(Rows rows) const {
  std::vector<double> times;
  for (std::size_t k = rows.from; k < std::min(rows.to, size()); ++k)
    times.push_back(even_ ? evenTime(k) : run_.times()[k]);
  return times;
}

std::vector<double> Grid::table(std::span<const Quantity> quantities, Rows rows) const {
  if (!even_) return run_.table(quantities, rows);
  std::vector<double> table;
  // Neighbouring rows are read together.
  for (std::size_t k = rows.from, end = std::min(rows.to, size()); k < end;) {
    const std::size_t first = runRow(k);
    std::size_t count = 1;
    for (++k; k < end && runRow(k) == first + count; ++k) ++count;
    const std::vector<double> part = run_.table(quantities, {first, first + count});
    table.insert(table.end(), part.begin(), part.end());
  }
  return table;
}

}  // namespace orrery::service
