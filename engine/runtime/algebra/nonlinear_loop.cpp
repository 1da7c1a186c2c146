#include "runtime/algebra/nonlinear_loop.h"

#include <algorithm>
#include <numeric>

#include "runtime/algebra/root_choice.h"

namespace orrery::runtime {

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
  if (x_ != newest && solver_->solve(forms_.equations(), x_.data(), Effort::Local)) return true;
  x_ = newest;
  return false;
}

/// Newton's method on the form in use, from the best guess that there is.
bool NonlinearLoop::converge(double time, Effort effort) {
  // At the time of the last root, that root is the better guess: only the states have moved, and little.
  if (time != rootTime_ && !predictor_.empty() && solveFromHistory(time)) return true;
  // Past the end of a branch, the solver may have found the next already.
  const bool mayJump = effort == Effort::Persistent && !root_.empty() && root_ != x_;
  if (solver_->solve(forms_.equations(), x_.data(), effort)) return true;
  if (!mayJump) return false;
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
  const bool hasLasted = forms_.wait.isOver();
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
  return solver_->solve(forms_.untorn(), x_.data(), Effort::Local);
}

bool NonlinearLoop::chooseFirstRoot(bool found, bool leapt) {
  RootChoice choice(code_, machine_);
  if (found && !leapt && choice.suffices()) return true;
  const Vector better = choice.searchUntorn(forms_.untorn(), found);
  if (!better.empty()) return takeOver(better);
  return found && evaluateTorn();
}

/// Tearing must not change which root is followed. But a small error in a torn unknown may throw the inner variables
/// far off, and towards another root. The untorn form starts from all of the last values, so it decides. False
/// if it has no root, or none that is nearer than one that the torn form has `found`.
bool NonlinearLoop::followUntorn(bool found) {
  const Vector& before = range_.start();
  const Vector reached = untornValues();
  const auto distance = [&](const Vector& x) {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k)
      sum += std::pow((x[k] - before[k]) / std::max(std::abs(before[k]), forms_.untorn().unknowns()[k].nominal), 2);
    return sum;
  };
  if (!followed_ && !forms_.untorn().solveFrom(followed_.emplace(before))) followed_->clear();
  if (!followed_->empty() && (!found || distance(*followed_) < 0.99 * distance(reached))) return takeOver(*followed_);
  evaluateTorn();
  return false;
}

/// A step is divided where a root moves fast, but an event cannot be. So far less counts as a leap there.
bool NonlinearLoop::hasLeapt() const {
  constexpr double kInStep = 1.5;
  constexpr double kAtEvent = 0.1;
  const bool isAtEvent = machine_[system_.updating] != 0 && !code_.initial;
  return range_.hasLeapt(machine_.slots(), isAtEvent ? all_ : nonlinear_, isAtEvent ? kAtEvent : kInStep);
}

/// After the torn form has had its turn: checks its root, or looks for one without the tearing.
bool NonlinearLoop::reviseTorn(bool converged, Effort effort) {
  // A long chain may come to magnify errors so much that no step is short enough for the torn equations to follow.
  constexpr std::size_t kLongChain = 8;
  const bool leapt = converged && hasLeapt();
  // Only a first root may be any root.
  const bool isFirst = root_.empty() && effort == Effort::Persistent && code_.initial;
  if (leapt && !isFirst && followUntorn(true)) return true;
  if (forms_.isUntorn()) return false;
  const bool exact = converged && equationsHold();
  const Vector doubtful = converged && !exact ? untornValues() : Vector();
  if (isFirst) {
    if (chooseFirstRoot(exact, leapt)) return true;
  } else if (exact) {
    return true;
  } else if (converged || effort == Effort::Persistent || code_.inner.size() >= kLongChain) {
    if (followUntorn(false)) return true;
  }
  if (forms_.isUntorn() || doubtful.empty()) return false;
  if (Vector x = doubtful; forms_.untorn().solveFrom(x)) return takeOver(x);
  // Where no better root is found, one that is right against the nominal values will do.
  const auto isRoughlyRight = [&] { return forms_.check().isRoughlyRight(); };
  std::copy_n(doubtful.begin(), x_.size(), x_.begin());
  if (evaluateTorn() && isRoughlyRight()) return true;
  // Just past the end of a steep branch, its kink looks like a root.
  return effort == Effort::Persistent && solver_->solve(forms_.torn(), x_.data(), effort, isRoughlyRight);
}

bool NonlinearLoop::findRoot(double time, Effort effort, bool choosesRoot) {
  // A wide search in the torn form is slow, and needless where the untorn one still reaches the root that is followed.
  const bool follows = effort == Effort::Persistent && forms_.canUntear() && !choosesRoot && !root_.empty();
  bool solved = converge(time, follows ? Effort::Local : effort);
  if (follows && !solved) {
    if (followUntorn(false)) return true;
    solved = converge(time, effort);
  }
  if (solved && choosesRoot) RootChoice(code_, machine_).preferAdmissible(*solver_, x_.data());
  if (forms_.canUntear()) return reviseTorn(solved, effort);
  return solved && (!forms_.isRetryDue() || takeOver(Vector(x_)));
}

void NonlinearLoop::solve(Effort effort, bool choosesRoot) {
  const double time = machine_[system_.time];
  if (machine_[system_.updating] != 0) {
    predictor_.clear();
    // After a switch, the old Jacobian may be so much too large that any guess would pass for the root.
    solver_->forget();
  }
  forms_.equations().slots().gather(machine_.slots(), x_.data());
  forms_.equations().evaluationFailed = false;
  range_.begin(machine_.slots());
  followed_.reset();
  forms_.wait.count();
  if (!findRoot(time, effort, choosesRoot)) fail();
  machine_[code_.orientation] = solver_->orientation();
  root_ = x_;
  rootTime_ = time;
}

void NonlinearLoop::fail() {
  rootTime_ = std::nan("");
  const int torn = code_.unknowns.size();
  report::UnsolvedLoop unsolved{number_, report::UnsolvedLoop::Problem::NoSolution, {x_.begin(), x_.begin() + torn}};
  if (forms_.equations().evaluate(x_.data(), work_.data()))
    unsolved.residuals.assign(work_.begin(), work_.begin() + torn);
  if (forms_.equations().evaluationFailed) unsolved.failure = machine_.failure();
  const Diagnostic failure = reporter_.describe(unsolved, machine_.slots());
  // The next try starts from these.
  forms_.untorn().slots().scatter(range_.start().data(), machine_.slots());
  throw Error(failure);
}

}  // namespace orrery::runtime
