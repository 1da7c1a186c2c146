#include "runtime/integration/method_choice.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::runtime {

namespace {

constexpr int kShortWindow = 40;
constexpr int kLongWindow = 320;

/// By column, the mean step times the spectral radius at which stability holds an explicit formula back.
constexpr std::array kStableReach = {0.6, 2.5};
/// Adams' iteration can hold its steps at this share of its limit, and so can accuracy. Only a trial tells which.
constexpr double kNearLimit = 0.6;
/// The steps that a multistep formula takes to recover from a restart, and those that make a run long.
constexpr int kRecovery = 100;
constexpr int kLongRun = 1500;

}  // namespace

MethodChoice::MethodChoice(int states, double reach)
    : large_(states >= kLargeSystem), chebyshev_(large_), cell_{reach > 1e4}, windowLength_(kShortWindow) {}

Formula MethodChoice::formula() const {
  if (chebyshev_) return Formula::Chebyshev;
  // Radau's complex factors are too dear for a large system.
  if (cell_.stiff) return cell_.oneStep && !large_ ? Formula::Radau : Formula::Bdf;
  return cell_.oneStep ? Formula::RungeKutta : Formula::Adams;
}

void MethodChoice::review(const Window& window, bool isChain) {
  const Formula before = formula();
  steps_ += window.steps;
  if (chebyshev_) return reviewChebyshev(window, isChain);
  choose(window);
  // A multistep formula takes a while to reach its pace.
  const int first = cell_.oneStep ? kShortWindow : 3 * kShortWindow;
  windowLength_ = formula() == before ? std::min(2 * windowLength_, kLongWindow) : first;
}

bool MethodChoice::isDue(std::int64_t& due, std::int64_t earliest) const {
  constexpr std::int64_t kLongestWait = 20'000;
  if (steps_ < std::max(due, earliest)) return false;
  due = steps_ + std::min(3 * steps_, kLongestWait);
  return true;
}

void MethodChoice::choose(const Window& window) {
  const double cost = static_cast<double>(window.evaluations) / window.duration;
  const double reach = window.radius * window.duration / window.steps / kStableReach.at(cell_.oneStep ? 1 : 0);
  const std::optional<Cell> incumbent = std::exchange(incumbent_, std::nullopt);
  const auto beginTrial = [&](bool Cell::*answer) {
    incumbent_ = cell_;
    incumbentCost_ = cost;
    cell_.*answer = !(cell_.*answer);
  };
  if (window.growing && !cell_.oneStep) {
    // At a low order, a multistep formula damps even what it resolves.
    cell_.oneStep = true;
  } else if (incumbent && formula() == Formula::Radau && cost > incumbentCost_ && cost < 2 * incumbentCost_ &&
             window.steps < kLongWindow) {
    // Radau may yet damp a ringing that BDF of a high order keeps alive.
    incumbent_ = incumbent;
  } else if (incumbent) {
    if (cost > incumbentCost_ && (!window.growing || incumbent->oneStep)) cell_ = *incumbent;
  } else if (!cell_.stiff && (reach > 1 || 2 * window.failures > window.steps)) {
    // Failures show a stiffness that the radius can miss, as at a kink or in another mode.
    cell_.stiff = true;
    nextRowTrial_ = 2 * steps_;
  } else if (cell_.stiff ? reach < 0.8 && isDue(nextRowTrial_, 0) : reach > 0.05 && isDue(nextRowTrial_, kLongRun)) {
    beginTrial(&Cell::stiff);
  } else if (formula() == Formula::Adams && reach > kNearLimit && isDue(nextLimitTrial_, 0)) {
    beginTrial(&Cell::stiff);
  } else if (!window.growing) {
    const bool interrupted = window.restarts >= 2 && window.steps < kRecovery * window.restarts;
    const bool inDoubt = cell_.oneStep ? window.steps > 8 * window.restarts : interrupted || cell_.stiff;
    if (inDoubt && isDue(nextColumnTrial_, cell_.oneStep || interrupted ? 0 : 2 * kLongRun)) beginTrial(&Cell::oneStep);
  }
}

/// With s stages the formula reaches 0.65 s² along the real axis.
void MethodChoice::reviewChebyshev(const Window& window, bool isChain) {
  constexpr double kFewStages = 5;
  constexpr double kManyStages = 600;
  constexpr double kTooManyStages = 6e4;
  const double reach = window.radius * window.duration / window.steps;
  // Rejections point to eigenvalues off the real axis, and few stages for long to a problem that wants a higher order.
  const bool wantsOrder = reach < kFewStages && (steps_ > 400 || window.restarts >= 4);
  if (wantsOrder || 4 * window.failures > window.steps || reach > (isChain ? kManyStages : kTooManyStages)) {
    chebyshev_ = false;
    cell_.stiff = reach > kStableReach.at(0);
  }
}

void MethodChoice::fallBack() {
  cell_ = {true, formula() == Formula::Bdf};
  chebyshev_ = false;
  incumbent_.reset();
  nextRowTrial_ = steps_ + kLongWindow;
  windowLength_ = kShortWindow;
}

}  // namespace orrery::runtime
