#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "runtime/algebra/loop_matrix.h"

namespace orrery::runtime {

/// r(x) = 0, with as many residuals as unknowns.
class Residuals {
 public:
  virtual ~Residuals() = default;
  /// False where r has no value.
  virtual bool evaluate(const double* x, double* r) = 0;
  /// Sets dr/dx. False has the solver use differences.
  virtual bool differentiate(const double* /*x*/, LoopMatrix& /*jacobian*/) { return false; }
};

/// What is known of an unknown beforehand.
struct Unknown {
  double start = 0;
  double nominal = 1;
  double min = 0;
  double max = 0;
};

/// Solves one system again and again, as its other inputs change a little each time.
class NonlinearSolver {
 public:
  enum class Effort : std::uint8_t {
    Newton,     ///< Newton's method alone, within the bounds.
    Local,      ///< Only the solution near the guess will do: a trial step, which can be shortened instead.
    Persistent  ///< Nothing else can help: initialization, or an event.
  };

  explicit NonlinearSolver(std::vector<Unknown> unknowns, LoopMatrix::Pattern pattern = {});

  /// `x` holds the guess. After success it holds the solution, and the last evaluation was there. After failure it is
  /// unchanged. The search goes on past a point that `isRoot` turns down.
  bool solve(Residuals& system, double* x, Effort effort, const std::function<bool()>& isRoot = {});
  /// After `solve`: looks for a root that `isWanted` accepts, from other guesses, and otherwise keeps the one in `x`.
  void searchElsewhere(double* x, const std::function<bool()>& isWanted);
  /// After `solve`: takes the step that was too small to matter to `x` itself. False if that leaves the residuals no
  /// less.
  bool polish(double* x);
  /// Whether the last `solve` went downhill all the way, and crossed no fold. Its root is then on the guess's branch.
  bool wasDirect() const { return isDirect_; }
  /// The sign of the determinant near the last root, or 0.
  int orientation() const { return jacobian_.orientation(); }
  bool singular() const { return jacobian_.singular(); }
  /// The equations have changed, so the Jacobian of earlier calls no longer holds.
  void forget() { haveJacobian_ = false; }

 private:
  using Vector = std::vector<double>;
  enum class Damping : std::uint8_t { Natural, Residual, None };

  bool evaluate(const Vector& x, Vector& r);
  bool startFrom(const Vector& x);
  bool differences();
  bool updateJacobian();
  double size(const Vector& step, double floor) const;
  double dot(const double* a, const double* b) const;
  double merit(const Vector& r) const;
  void moveTrial(double fraction);
  void acceptTrial();
  bool residualsVanish() const;
  bool slopeIsReal();
  bool residualsRespond();

  bool quasiNewton();
  bool newton(Damping damping, int iterations);
  void checkHalfway(double fraction, double before);
  bool lineSearch(Damping damping);
  bool levenbergMarquardt();
  bool continuation();
  bool persist(const Vector& guess);
  bool fromOtherGuesses(const std::function<bool(const Vector&)>& succeeds);
  void refineSmallUnknowns();

  std::vector<Unknown> unknowns_;
  std::size_t n_;
  Residuals* system_ = nullptr;
  bool bounded_ = true;
  bool metBound_ = false;  ///< A bound has held a trial back.
  bool exact_ = true;      ///< The system's own Jacobian is used, if it has one.
  bool haveJacobian_ = false;
  bool isDirect_ = false;
  double testedResidual_ = 0;  ///< Up to this, a tiny step is taken to prove a root.
  LoopMatrix jacobian_;
  Vector x_;
  Vector r_;
  Vector trialX_;
  Vector trialR_;
  Vector step_;  ///< To be subtracted from `x_`.
  Vector nextStep_;
  Vector guess_;
  Vector offset_;                        ///< Subtracted from the residuals during a continuation; otherwise empty.
  Vector rowSizes_;                      ///< How far each residual moves when the unknowns change by their own size.
  Vector noise_;                         ///< For each unknown, a magnitude at which it has proved to be rounding noise.
  Vector orientedAt_;                    ///< Where the orientation was last known to be that of the factors.
  Vector history_;                       ///< The steps of a quasi-Newton iteration, one after another.
  std::array<double, 12> squares_ = {};  ///< Of the length of each.
};

using Effort = NonlinearSolver::Effort;

}  // namespace orrery::runtime
