#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/algebra/dense.h"
#include "runtime/surfaces/contact.h"
#include "vm/system.h"

namespace orrery::runtime {

class Instance;

/// Evaluates a model that is in contact with some of its surfaces.
///
/// Each contact has a direction in which it can change the rates, and takes as much of it (its share) as keeps the
/// model on all of the surfaces. In sliding, that is Filippov's combination of the equations on the two sides. At rest,
/// it is the direction in which the model's own `reinit` answers an impact.
class SurfaceMotion {
 public:
  explicit SurfaceMotion(Instance& instance);

  /// These stand in for the routines of the same names, and throw as those do.
  void derivatives(const Contacts& contacts);
  void monitor(const Contacts& contacts, bool withOutputs);
  /// `Instance::runMonitor` in a pass of an event, so that `when` clauses read means too. The shares are those of the
  /// last `monitor`, unless they have been dropped since.
  void update(const Contacts& contacts);
  void dropShares() { shares_.clear(); }

  /// Finds what the next four give, and leaves the slots as `System::derivatives` does.
  void measure(const Contacts& contacts);
  /// How fast each contact would leave its surface toward its own side, if all shares were zero.
  std::span<const double> drifts() const { return drifts_; }
  /// What a share of 1 at one contact adds to that at another.
  double response(std::size_t at, std::size_t to) const { return responses_[to * drifts_.size() + at]; }
  std::span<const double> direction(std::size_t contact) const { return {directions_.data() + contact * n_, n_}; }
  /// The change of rates that adds so much to the drifts.
  std::vector<double> cause(std::span<const double> effects);

  double level(const Contact& contact, int order) const;
  /// The states after the `when` clauses that fire where the model crosses the surface from the contact's side,
  /// and if wanted, the values of `System::held`.
  void impact(const Contact& contact, std::span<double> states, std::vector<double>* held = nullptr);

 private:
  void swapSide(const Contact& contact);
  void solveShares(const Contacts& contacts);
  void addDirections(std::span<const double> shares, std::span<double> rates) const;
  void evaluateSide(bool withOutputs);
  template <class Evaluate>
  void blend(const Contacts& contacts, const vm::SlotList& list, const Evaluate& evaluate);

  Instance& instance_;
  const vm::System& system_;
  double* slots_;
  std::size_t n_;
  vm::SlotList blended_;  ///< What shows the mean of the two sides.
  vm::SlotList sampled_;  ///< The same, and the discrete Reals.
  std::vector<double> states_;
  std::vector<double> rates_;
  std::vector<double> directions_;
  std::vector<double> responses_;
  std::vector<double> drifts_;
  std::vector<double> shares_;
  std::vector<double> swapped_;
  std::vector<double> sides_;  ///< The values being blended, on the other side of each contact.
  std::vector<double> sums_;
  std::vector<double> margins_;
  std::optional<LinearSolver> solver_;
  std::size_t solverSize_ = 0;
};

}  // namespace orrery::runtime
