#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "runtime/integration/starter.h"

namespace orrery::runtime {

/// A multistep method of SUNDIALS, which after an event takes its history from a `Starter` where it can.
class Multistep : public SundialsMethod {
 public:
  void restart(double time, const double* x, double firstStep) final;
  void resume(double time, const double* x) final;
  bool step(double limit) final;
  bool tookFirstStride() const final { return phase_ == Phase::Started; }
  void interpolate(double elapsed, double* x) final;

 protected:
  Multistep(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : SundialsMethod(ode, tolerances), jacobian_(jacobian) {}

  /// At first order, from `states_`.
  virtual void reinitialize(double firstStep) = 0;
  virtual bool ownStep(double limit) = 0;
  virtual int lastOrder() const = 0;
  virtual void differentiate(double elapsed, int order, N_Vector result) = 0;
  virtual void adopt(const Nordsieck& history) = 0;

  /// Makes `newton_`, and the starter if it is wanted and there is a matrix for it.
  void makeLinearAlgebra(bool withStarter);
  /// True once after the starter has failed: it has left the Jacobian that the first step would ask for.
  bool takeStarterJacobian() { return std::exchange(jacobianIsNew_, false); }

  Jacobian& jacobian_;
  std::unique_ptr<NewtonMatrix> newton_;

 private:
  enum class Phase : std::uint8_t {
    Cold,     ///< There is no history.
    Resumed,  ///< The history is from before an event.
    Started,  ///< The last step was the starter's.
    Running
  };

  void readHistory();
  bool takeStarterStep(double limit);

  std::unique_ptr<Starter> starter_;
  Nordsieck history_;
  Phase phase_ = Phase::Cold;
  double pace_ = 0;  ///< The length of the last step that was not cut short.
  bool jacobianIsNew_ = false;
};

}  // namespace orrery::runtime
