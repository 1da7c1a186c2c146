#include "runtime/algebra/nonlinear_loop.h"

#include <algorithm>
#include <numeric>

#include "runtime/algebra/newton_path.h"
#include "runtime/algebra/root_choice.h"

namespace orrery::runtime {
namespace {

/// The share of its range by which a variable must move for the root to be in doubt.
constexpr double kFar = 0.1;

}  // namespace

NonlinearLoop::NonlinearLoop(const Model& model, int number, vm::Machine& machine, LoopForms& forms)
    : system_(model.system),
      reporter_(model.reporter),
      number_(number),
      code_(system_.loops[number]),
      machine_(machine),
      forms_(forms),
      range_(forms.untorn().slots()),
      all_(range_.start().size()) {
  std::iota(all_.begin(), all_.end(), 0);
  if (forms.canUntear())
    code_.nonlinear.forEach([&](int, int slot) { nonlinear_.push_back(forms.untorn().positionOf(slot)); });
  startInForm();
}

void NonlinearLoop::startInForm() {
  x_.resize(forms_.size());
  work_.resize(forms_.size());
  solver_.emplace(forms_.equations().unknowns(), forms_.equations().pattern());
  predictor_.clear();
}

void NonlinearLoop::use(LoopForms::Form form) {
  forms_.use(form);
  startInForm();
}

/// Leaves the newest root of the history in `x_` if it fails.
bool NonlinearLoop::solveFromHistory(double time) {
  predictor_.predict(time, x_);
  const Vector& newest = predictor_.newest();
  for (std::size_t i = 0; i < x_.size(); ++i) {
    const Unknown& bounds = forms_.equations().unknowns()[i];
    if (x_[i] < bounds.min || x_[i] > bounds.max) x_[i] = newest[i];
  }
  work_ = x_;
  if (x_ == newest || !solver_->solve(forms_.equations(), x_.data(), Effort::Local)) {
    x_ = newest;
    return false;
  }
  double miss = 0;
  double way = 0;
  for (std::size_t i = 0; i < x_.size(); ++i) {
    miss += std::abs(x_[i] - work_[i]);
    way += std::abs(work_[i] - newest[i]);
  }
  wasPredicted_ = miss < 0.5 * way;
  return true;
}

/// Newton's method on the form in use, from the best guess that there is.
bool NonlinearLoop::converge(double time, Effort effort) {
  // At the time of the last root, that root is the better guess: only the states have moved, and little. At any other,
  // it may be that of a trial step to another branch.
  wasPredicted_ = false;
  const bool looksBack = time != rootTime_ && !isAtEvent();
  if (looksBack && !kept_.empty()) std::copy_n(kept_.begin(), x_.size(), x_.begin());
  if ((looksBack && !predictor_.empty() && solveFromHistory(time)) ||
      solver_->solve(forms_.equations(), x_.data(), effort)) {
    isDirect_ = solver_->wasDirect();
    // Further solves at the same time are no more in doubt than the first.
    wasPredicted_ = wasPredicted_ || (!looksBack && orientation() == machine_[code_.orientation]);
    return true;
  }
  isDirect_ = false;
  // Past the end of a branch, the solver may have found the next already.
  if (effort != Effort::Persistent || root_.empty() || root_ == x_) return false;
  work_ = x_;
  x_ = root_;
  if (solver_->solve(forms_.equations(), x_.data(), Effort::Local)) return true;
  x_ = work_;
  return false;
}

bool NonlinearLoop::equationsHold() {
  // Newton's method stops short of rounding, and the assignments magnify what is left.
  constexpr int kMostPolishes = 3;
  for (int k = 0; k < kMostPolishes; ++k) {
    if (forms_.isHarmless()) return true;
    if (!solver_->polish(x_.data())) break;
  }
  return forms_.isHarmless() || forms_.check().isExact();
}

/// The torn equations take over an untorn root if they keep it. Otherwise the loop stays untorn.
bool NonlinearLoop::takeOver(const Vector& root) {
  const auto isKept = [&] {
    const Vector now = untornValues();
    const double largest = largestMagnitude(root.data(), static_cast<int>(root.size()));
    for (std::size_t k = 0; k < now.size(); ++k) {
      const double floor = std::min(forms_.untorn().unknowns()[k].nominal, largest);
      // Where equations are nearly singular, as at zero flow, both forms leave more than rounding open.
      const double allowed = (1e-7 * std::max(std::abs(root[k]), floor)) + (1e-4 * range_.width(k));
      if (!(std::abs(now[k] - root[k]) <= allowed)) return false;
    }
    return true;
  };
  // Going back and forth is slower than either form, so a torn form that needs help again so soon must wait.
  const bool hasLasted = forms_.wait.isOver() || code_.inner.empty();
  const bool isRetry = forms_.isUntorn();
  if (isRetry || hasLasted) {
    if (isRetry) use(LoopForms::Form::Torn);
    forms_.wait.repeat();
    std::copy_n(root.begin(), x_.size(), x_.begin());
    solver_->forget();
    if (solver_->solve(forms_.torn(), x_.data(), Effort::Local) && isKept() && equationsHold()) return true;
  }
  forms_.wait.restart(isRetry || !hasLasted);
  use(LoopForms::Form::Untorn);
  x_ = root;
  root_.clear();
  // On the kink at the end of a branch, Newton's method may not find the same root twice.
  return solver_->solve(forms_.untorn(), x_.data(), Effort::Local) || evaluate();
}

bool NonlinearLoop::chooseFirstRoot(bool found, bool leapt) {
  RootChoice choice(code_, machine_);
  if (found && !leapt && choice.suffices()) return true;
  const Vector better = choice.searchUntorn(forms_.untorn(), found);
  if (!better.empty()) return takeOver(better);
  return found && evaluate();
}

void NonlinearLoop::keepRoot() {
  constexpr double kNear = 1e-3;
  if (std::isnan(rootTime_)) return;
  predictor_.add(rootTime_, root_);
  keptOrientation_ = orientation();
  if (!kept_.empty() && !range_.hasLeapt(kept_, machine_.slots(), all_, kNear)) return;
  if (!kept_.empty() && isFarFrom(kept_)) kept_.clear();
  earlier_.swap(kept_);
  kept_.resize(all_.size());
  forms_.untorn().slots().gather(machine_.slots(), kept_.data());
}

bool NonlinearLoop::isFarFrom(const Vector& x) const { return range_.hasLeapt(x, machine_.slots(), all_, kFar); }

/// It changes the slots. A trial step looks no further than Newton's method, unless some root has been `found`.
const NonlinearLoop::Destination& NonlinearLoop::destination(bool found) {
  if (destination_) return *destination_;
  LoopEquations& untorn = forms_.untorn();
  NonlinearSolver solver(untorn.unknowns(), untorn.pattern());
  Vector x = origin();
  const bool solved = solver.solve(untorn, x.data(), Effort::Local);
  if (!isFollowing()) return destination_.emplace(Destination{solved ? std::move(x) : Vector()});
  if (solved && (solver.wasDirect() || !hasMovedFar()) && !leavesBounds(untorn.unknowns(), origin(), x))
    return destination_.emplace(Destination{std::move(x), true});
  const bool isPersistent = effort_ == Effort::Persistent;
  // Steps crowd towards the end of a branch. From one of the last, the change of the inputs would be lost in rounding.
  Vector reached = earlier_.empty() ? origin() : earlier_;
  const PathEnd end = found || solved || isPersistent
                          ? followNewtonPath(untorn, untorn.unknowns(), untorn.pattern(), isPersistent, reached)
                          : PathEnd::Lost;
  if (end == PathEnd::Root) return destination_.emplace(Destination{std::move(reached), true});
  return destination_.emplace(Destination{solved ? std::move(x) : Vector(), false, end == PathEnd::Fold});
}

/// Tearing must not change which root is followed, nor must the way that Newton's method happens to take. A small
/// error in a torn unknown may throw the inner variables far off, and towards another root. The untorn form starts
/// from all of the last values, so it decides. False if it has no root, or no better one than has been `found`.
bool NonlinearLoop::followUntorn(bool found) {
  const Vector reached = untornValues();
  const auto distance = [&](const Vector& x, const Vector& y) {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k)
      sum += std::pow((x[k] - y[k]) / std::max(std::abs(y[k]), forms_.untorn().unknowns()[k].nominal), 2);
    return sum;
  };
  const bool isCertain = destination(found).isCertain;
  const Vector& root = destination_->root;
  if (!root.empty()) {
    const double way = distance(root, origin());
    const auto isLessAdmissible = [&] { return leavesBounds(forms_.untorn().unknowns(), reached, root); };
    const bool isBetter = isCertain ? distance(root, reached) > 1e-4 * way
                                    : way < 0.99 * distance(reached, origin()) && !isLessAdmissible();
    if ((!found || isBetter) && takeOver(root)) return true;
  }
  evaluate();
  return false;
}

/// A step is divided where a root moves fast, but an event cannot be. So far less counts as a leap there.
bool NonlinearLoop::hasLeapt() const {
  constexpr double kInStep = 1.5;
  if (isAtEvent() && !code_.initial) return hasMovedFar();
  return range_.hasLeapt(range_.start(), machine_.slots(), nonlinear_, kInStep);
}

/// The same in both forms. Each inner variable adds a factor of -1 to the untorn determinant.
int NonlinearLoop::orientation() const {
  return forms_.isUntorn() && code_.inner.size() % 2 != 0 ? -solver_->orientation() : solver_->orientation();
}

/// Whether `converge` may have left the branch. Near a fold, the next lies close by and has the other orientation.
/// So has the same branch beyond a crossing, but there the root goes straight on.
bool NonlinearLoop::mayHaveStrayed() const {
  const bool hasTurned = orientation() * keptOrientation_ < 0 && !wasPredicted_ && !isAtEvent();
  return hasTurned || (!isDirect_ && hasMovedFar());
}

/// After the torn form has had its turn: checks its root, or looks for one without the tearing.
bool NonlinearLoop::reviseTorn(bool converged) {
  // A long chain may come to magnify errors so much that no step is short enough for the torn equations to follow.
  constexpr std::size_t kLongChain = 8;
  const bool leapt = converged && hasLeapt();
  // Only a first root may be any root.
  const bool isFirst = root_.empty() && effort_ == Effort::Persistent && code_.initial;
  if (leapt && !isFirst && followUntorn(true)) return true;
  if (forms_.isUntorn()) return false;
  const bool exact = converged && equationsHold();
  const Vector doubtful = converged && !exact ? untornValues() : Vector();
  if (isFirst) {
    if (chooseFirstRoot(exact, leapt)) return true;
  } else if (exact) {
    return true;
  } else if (converged || effort_ == Effort::Persistent || code_.inner.size() >= kLongChain) {
    if (followUntorn(false)) return true;
  }
  if (forms_.isUntorn() || doubtful.empty()) return false;
  if (Vector x = doubtful; forms_.untorn().solveFrom(x)) return takeOver(x);
  // Where no better root is found, one that is right against the nominal values will do.
  const auto isRoughlyRight = [&] { return forms_.check().isRoughlyRight(); };
  std::copy_n(doubtful.begin(), x_.size(), x_.begin());
  if (evaluate() && isRoughlyRight()) return true;
  // Just past the end of a steep branch, its kink looks like a root.
  return effort_ == Effort::Persistent && solver_->solve(forms_.torn(), x_.data(), effort_, isRoughlyRight);
}

bool NonlinearLoop::findRoot(double time, bool choosesRoot) {
  const bool follows = !choosesRoot && isFollowing();
  // A wide search may end on any root, and is slow. So it waits until the root cannot be followed.
  const bool postpones = follows && effort_ == Effort::Persistent;
  bool solved = converge(time, postpones ? Effort::Newton : effort_);
  if (postpones && !solved) {
    if (destination(false).isCertain && takeOver(destination(false).root)) return true;
    solved = converge(time, effort_);
  }
  if (follows && solved && mayHaveStrayed() && followUntorn(true)) return true;
  if (solved && choosesRoot) RootChoice(code_, machine_).preferAdmissible(*solver_, x_.data());
  if (forms_.canUntear()) return reviseTorn(solved);
  return solved && (!forms_.isRetryDue() || takeOver(Vector(x_)));
}

void NonlinearLoop::solve(Effort effort, bool choosesRoot) {
  const double time = machine_[system_.time];
  if (isAtEvent()) {
    predictor_.clear();
    if (!kept_.empty() && isFarFrom(kept_)) {
      kept_.clear();
      earlier_.clear();
    }
    // After a switch, the old Jacobian may be so much too large that any guess would pass for the root.
    solver_->forget();
  }
  forms_.equations().slots().gather(machine_.slots(), x_.data());
  forms_.equations().evaluationFailed = false;
  range_.begin(machine_.slots());
  destination_.reset();
  forms_.wait.count();
  effort_ = effort;
  if (!findRoot(time, choosesRoot)) fail();
  // The solver must come up to the end of a branch in shorter steps, so that the jump has its right time.
  if (destination_ && destination_->meetsFold && hasMovedFar()) fail();
  machine_[code_.orientation] = orientation();
  root_ = x_;
  rootTime_ = time;
}

void NonlinearLoop::fail() {
  rootTime_ = std::nan("");
  const int torn = code_.unknowns.size();
  report::UnsolvedLoop unsolved{number_, report::UnsolvedLoop::Problem::NoSolution, {x_.begin(), x_.begin() + torn}};
  if (evaluate()) unsolved.residuals.assign(work_.begin(), work_.begin() + torn);
  if (forms_.equations().evaluationFailed) unsolved.failure = machine_.failure();
  const Diagnostic failure = reporter_.describe(unsolved, machine_.slots());
  // The next try starts from these.
  forms_.untorn().slots().scatter(range_.start().data(), machine_.slots());
  throw Error(failure);
}

}  // namespace orrery::runtime
