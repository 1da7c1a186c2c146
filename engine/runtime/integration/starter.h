#pragma once

#include <array>
#include <vector>

#include "runtime/integration/newton_matrix.h"
#include "runtime/integration/nordsieck.h"

namespace orrery::runtime {

/// Lets a multistep method go on at full order after an event, where it would otherwise need some twenty steps to
/// regain its pace.
///
/// It takes one collocation step, whose polynomial becomes the history (a Runge–Kutta starter, after Gear, 1980). The
/// nodes are the zeros of a Laguerre polynomial, which makes the step singly implicit (Burrage, 1978): in the Laguerre
/// basis, each Newton iteration is five solutions with one matrix, I - γJ.
class Starter {
 public:
  static constexpr int kOrder = 5;

  Starter(Ode& ode, const Tolerances& tolerances, Jacobian& jacobian, NewtonMatrix& matrix);

  /// Where the step begins. The Jacobian must hold there.
  struct Start {
    double time;
    const double* states;
    const double* rates;
    double pace;   ///< The length of the method's steps before the event.
    double limit;  ///< Of the step's length.
  };
  /// `history` comes as a guess and leaves as the result, both with their time counted from the start; its step is the
  /// one that the method should take next. False if no polynomial fits, as when the event has set off a fast transient.
  bool step(const Start& start, Nordsieck& history);
  /// A transient within the tolerance is stepped over. This adds what is left of it, so that the states do not jump.
  void addTransient(double elapsed, double* states) const;

 private:
  using Vector = std::vector<double>;

  double attempt(const Start& start, const Nordsieck& guess);
  void addToModes(int node, const Vector& values, std::array<Vector, kOrder>& modes) const;
  bool findDefect(double time, double place, const double* base);
  Vector defectAtStart(const Start& start) const;
  void correct(Vector& carry);
  bool skipTransient(const Start& start);
  bool isAsStiffAsAssumed(const Start& start);
  bool beginsRight(const Start& start);
  double norm(const Vector& values) const;
  void dropNegligibleTerms(Nordsieck& history) const;
  void expand(double step, Nordsieck& history) const;

  Ode& ode_;
  const Tolerances& tolerances_;
  Jacobian& jacobian_;
  NewtonMatrix& matrix_;
  double boldness_ = 1;                  ///< The share of the pace before an event that has lately held after it.
  double gamma_ = 0;                     ///< The unit of time, in which the nodes are the zeros themselves.
  Vector base_;                          ///< The polynomial's value at the start.
  std::array<Vector, kOrder> modes_;     ///< Its slope, in the Laguerre basis.
  std::array<Vector, kOrder> residual_;  ///< The defects at the nodes, in the same basis.
  Vector sizes_;                         ///< The larger magnitude at the two ends.
  Vector point_;
  Vector rates_;  ///< At `point_`.
  Vector defect_;
  Vector transient_;
};

}  // namespace orrery::runtime
