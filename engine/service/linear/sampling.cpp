#include "service/linear/sampling.h"

namespace orrery::service::linear {
namespace {

/// Some rows of a tapped system, by what they depend on.
struct Dependence {
  Dependence(const TappedSystem& tapped, std::size_t top, std::size_t height) {
    const std::size_t inputs = tapped.system.inputs() - 2 * tapped.sampled - tapped.recalled;
    std::size_t left = 0;
    for (const auto& [block, width] :
         {std::pair(&states, tapped.system.states), std::pair(&given, inputs), std::pair(&present, tapped.sampled),
          std::pair(&previous, tapped.sampled), std::pair(&recalled, tapped.recalled)}) {
      *block = tapped.system.all.part(top, height, left, width);
      left += width;
    }
  }

  Matrix states;
  Matrix given;
  Matrix present;
  Matrix previous;
  Matrix recalled;
};

Matrix sideBySide(const Matrix& a, const Matrix& b, const Matrix& c) {
  Matrix all(a.rows, a.columns + b.columns + c.columns);
  all.put(0, 0, a);
  all.put(0, a.columns, b);
  all.put(0, a.columns + b.columns, c);
  return all;
}

/// Leaves out the sampled variables on whose last values nothing depends.
SampledSystem withoutForgotten(const Matrix& all, std::size_t continuous, std::size_t sampled) {
  SampledSystem result;
  const auto isKept = [&](std::size_t k) {
    if (k < continuous || k >= continuous + sampled) return true;
    Matrix column = all.part(0, all.rows, k, 1);
    column(k, 0) += 1;
    return !column.isZero();
  };
  std::vector<double> entries;
  for (std::size_t i = 0; i < all.rows; ++i) {
    if (!isKept(i)) continue;
    if (i >= continuous && i < continuous + sampled) result.remembered.push_back(i - continuous);
    for (std::size_t j = 0; j < all.columns; ++j) {
      if (isKept(j)) entries.push_back(all(i, j));
    }
  }
  const std::size_t dropped = sampled - result.remembered.size();
  result.system = {continuous + result.remembered.size(), {all.rows - dropped, all.columns - dropped, entries}};
  return result;
}

}  // namespace

std::optional<SampledSystem> discretize(const TappedSystem& tapped, double period, bool isLoop) {
  const std::size_t n = tapped.system.states;
  const std::size_t m = tapped.sampled;
  const std::size_t outputs = tapped.sampledOutputs.size();
  const Dependence rates(tapped, 0, n);
  const Dependence shown(tapped, n, outputs);
  const Dependence next(tapped, n + outputs, m);
  const Dependence recalled(tapped, n + outputs + m, tapped.recalled);
  // The `pre` of an input would be one more state.
  if (!(next.recalled * recalled.given).isZero()) return std::nullopt;

  // Each matrix from here on is by the states, the sampled variables before the tick, and the inputs. A recalled
  // variable differs from its present value by what the tick has changed in it.
  const Matrix lag = next.recalled * recalled.present;
  const std::optional<Matrix> set =
      solve(Matrix::identity(m) - next.present + lag, sideBySide(next.states, next.previous + lag, next.given));
  if (!set) return std::nullopt;
  const auto after = [&](const Dependence& rows) {
    return sideBySide(rows.states, Matrix(rows.states.rows, m), rows.given) + (rows.present + rows.previous) * *set;
  };

  Matrix read = after(shown);
  if (isLoop && tapped.sampledOutputs.front() < 0) {
    const bool onlyTicksSeeIt = rates.given.isZero();
    const bool onlyTicksSetIt = shown.states.isZero() && (next.given.isZero() || shown.previous.isZero());
    if (!onlyTicksSeeIt && !onlyTicksSetIt) return std::nullopt;
    if (onlyTicksSeeIt) read = sideBySide(shown.states, shown.previous, shown.given) + shown.present * *set;
  }
  for (std::size_t k = 0; k < outputs; ++k) {
    if (tapped.sampledOutputs[k] >= 0) read.put(k, 0, set->part(tapped.sampledOutputs[k], 1, 0, set->columns));
  }

  // Over a period, the states change by the integral of exp(A t) times their rates at its start.
  Matrix generator(2 * n, 2 * n);
  generator.put(0, 0, period * rates.states);
  generator.put(0, n, period * Matrix::identity(n));
  const Matrix integral = exponentialLessIdentity(std::move(generator)).part(0, n, n, n);
  Matrix all(n + m + outputs, set->columns);
  all.put(0, 0, integral * after(rates));
  all.put(n, 0, *set);
  for (std::size_t k = n; k < n + m; ++k) all(k, k) = difference(all(k, k), 1);
  all.put(n + m, 0, read);
  return withoutForgotten(all, n, m);
}

}  // namespace orrery::service::linear
