#pragma once

#include <cstdint>
#include <optional>

namespace orrery::runtime {

enum class Formula : std::uint8_t { Adams, Bdf, RungeKutta, Radau, Chebyshev, Ida };

/// What some consecutive steps of one formula came to.
struct Window {
  int steps = 0;
  int restarts = 0;
  std::int64_t failures = 0;  ///< Attempts that were thrown away.
  std::int64_t evaluations = 0;
  double duration = 0;
  double radius = 0;     ///< The spectral radius at their end.
  bool growing = false;  ///< A growing mode held them back.
};

/// The formula for `Solver::Auto`, from two questions that are asked after each window of steps.
///
///                  multistep   one-step
///     not stiff    Adams       Runge–Kutta
///     stiff        BDF         Radau
///
/// Is it stiff? As in LSODA (Petzold, 1983), the step is compared with the longest that an explicit formula is stable
/// for. Is the multistep formula cheaper? It is, unless it must build up its history again and again, or is held back
/// by an oscillation for which it is not stable.
///
/// Where an answer is in doubt, the neighbour in the table gets one window as a trial, and the formula that took fewer
/// evaluations for a unit of time stays. Trials come ever more seldom.
///
/// A large system begins with Chebyshev's formula, which needs no matrix, and leaves it for good once it does not suit.
class MethodChoice {
 public:
  static constexpr int kLargeSystem = 2500;

  /// `reach` is the spectral radius at the start times the duration of the run.
  MethodChoice(int states, double reach);

  Formula formula() const;
  /// The steps in the next window.
  int windowLength() const { return windowLength_; }
  /// `isChain` tells whether a matrix would factor without filling in. It matters only to Chebyshev's formula.
  void review(const Window& window, bool isChain = false);
  /// After a formula has failed: goes to the next of those that are most robust.
  void fallBack();

 private:
  struct Cell {
    bool stiff = false;
    bool oneStep = false;
  };

  void reviewChebyshev(const Window& window, bool isChain);
  void choose(const Window& window);
  bool isDue(std::int64_t& due, std::int64_t earliest) const;

  bool large_;
  bool chebyshev_;
  Cell cell_;
  std::optional<Cell> incumbent_;  ///< During a trial.
  double incumbentCost_ = 0;
  int windowLength_;
  std::int64_t steps_ = 0;
  // In steps.
  std::int64_t nextRowTrial_ = 0;
  std::int64_t nextLimitTrial_ = 0;
  std::int64_t nextColumnTrial_ = 0;
};

}  // namespace orrery::runtime
