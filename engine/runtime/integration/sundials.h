#pragma once

#include <nvector/nvector_serial.h>

#include <algorithm>
#include <memory>
#include <type_traits>

#include "runtime/integration/method.h"

namespace orrery::runtime {

/// Frees an object of SUNDIALS, whose function takes either the handle or its address.
template <auto Free>
struct Release {
  template <class Object>
  void operator()(Object* object) const {
    if constexpr (std::is_same_v<decltype(Free), void (*)(void**)> || !std::is_invocable_v<decltype(Free), Object*>) {
      Free(&object);
    } else {
      Free(object);
    }
  }
};
template <class Handle, auto Free>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<Free>>;
using OwnedVector = Owned<N_Vector, N_VDestroy>;

[[noreturn]] void failForMemory();

template <class Handle>
Handle allocated(Handle handle) {
  if (handle == nullptr) failForMemory();
  return handle;
}

/// For a call that can fail only by our own fault, or with `outOfMemory` if it allocates.
void require(int flag, int outOfMemory = 0);

/// The context and vectors that the SUNDIALS integrators have in common. What a method adds is freed before them.
class SundialsMethod : public Method {
 public:
  SundialsMethod(Ode& ode, const Tolerances& tolerances);

  double elapsed() const override { return elapsed_; }
  const double* states() const override { return NV_DATA_S(states_); }

 protected:
  /// Each failure shortens the step at least fourfold, so this many reach any time scale of interest.
  static constexpr int kMostFailures = 25;

  static SundialsMethod& self(void* data) { return *static_cast<SundialsMethod*>(data); }
  /// Gives 1, a recoverable error, where the equations have no value.
  static int rates(double elapsed, N_Vector states, N_Vector result, void* data);
  static int weights(N_Vector states, N_Vector result, void* data);

  static std::int64_t count(int (*getter)(void*, long*), void* memory) {
    long value = 0;
    getter(memory, &value);
    return value;
  }

  /// SUNDIALS has planned its next step already, within the stop time and the longest step that it had then. A stop
  /// time that moves on at each step would cut every other one short, so that serves only where the plan is too long.
  double stopTime(int (*plannedStep)(void*, double*), void* memory, double limit, double longest) const {
    double planned = 0;
    plannedStep(memory, &planned);
    return elapsed_ > 0 && planned > 1.01 * longest ? std::min(limit, elapsed_ + longest) : limit;
  }

  void* userData() { return this; }
  bool derivatives(double elapsed, const double* x, double* result) {
    return ode_.derivatives(origin_ + elapsed, x, result);
  }
  void begin(double time, const double* x);
  /// Until the next call.
  N_Vector view(double* data);

  Ode& ode_;
  int size_;
  const Tolerances& tolerances_;
  double origin_ = 0;
  double elapsed_ = 0;
  Owned<SUNContext, SUNContext_Free> context_;
  OwnedVector states_;

 private:
  OwnedVector view_;
};

}  // namespace orrery::runtime
