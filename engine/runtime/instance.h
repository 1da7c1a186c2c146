#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/algebra/loop_solver.h"
#include "runtime/derivatives/tangent.h"
#include "runtime/history.h"
#include "runtime/integration/ode.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// How far each of the things that an evaluation starts from may be off.
struct Disturbance {
  std::span<const double> states;
  double time = 0;
  double rounding = 0;  ///< Of each sum, as a fraction of its terms.
};

/// The values of one run at one instant, and the ways to evaluate them. Failures are thrown as errors of the run,
/// except at the trial points of an integrator.
class Instance final : public Ode, private vm::Host {
 public:
  Instance(const Model& model, const Environment& environment);

  const vm::System& system() const { return system_; }
  vm::Machine& machine() { return machine_; }
  double* slots() const { return machine_.slots(); }
  double time() const { return machine_[system_.time]; }

  Diagnostic describe(const Report& report) const { return model_.reporter.describe(report, slots()); }
  [[noreturn]] void fail(const Report& report) const { throw Error(describe(report)); }
  /// Adds a warning or a note, unless there is one with the same code at the same place.
  void tell(const Report& report);
  std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
  const std::vector<std::string>& printed() const { return printed_; }

  void applyOverrides(std::span<const Override> overrides);
  /// Computes the parameters, and the start values from them.
  void prepare(double time);
  /// Solves the initial equations, then brings the discrete equations to rest.
  void initialize();

  void moveTo(double time, const double* states);
  /// Evaluates the crossings, and all that `accept` needs.
  void monitor();
  /// After `monitor`: the point is part of the solution, so assertions are checked and delays remember it.
  void accept();
  /// After `monitor`, in place of `accept`: the point lies just past a kink.
  void acceptKink();
  /// After `monitor`: computes all other variables, and checks that they are numbers.
  void complete();
  /// After `monitor`: passes through the equations until nothing changes. Gives whether a state was set anew.
  bool iterateEvent();
  void copyToPre(const vm::PreSlots& slots);
  /// After `accept`: gives whether any state set has taken other states.
  bool chooseStates();
  /// The roots that the loops found last are part of the solution, and later guesses follow from them.
  void keepRoots();
  /// The same, where the roots before them no longer tell where they are going.
  void followRootsAnew();

  std::span<DelayLine> delays() { return delays_; }
  /// A `terminate` that has been called.
  const std::optional<report::Terminated>& termination() const { return termination_; }

  std::span<const double> nominals() const override { return nominals_; }
  bool derivatives(double time, const double* states, double* rates) override;
  bool differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) override;
  bool measureTerms(double time, std::span<double> sizes) override;
  const Sparsity& sparsity() override { return model_.sparsity(); }
  std::int64_t evaluations() const override { return evaluations_; }
  /// The time of the last call of `derivatives`, or NaN if it failed.
  double rateTime() const { return rateTime_; }
  /// Why a trial point near the last accepted one has had no derivatives.
  const std::optional<Diagnostic>& trialFailure() const { return trialFailure_; }

  /// For routines that have just been run at the present point.
  Tangent& tangent() { return tangent_; }
  /// Finds, for `spread`, how far the results of such routines may be off.
  bool disturb(const Disturbance& disturbance, std::initializer_list<vm::RoutineId> routines);
  double spread(int slot) const;

  /// While it lives, stored frames may be evaluated. The run goes on afterwards as if nothing had happened.
  class Replay {
   public:
    explicit Replay(Instance& instance);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

   private:
    Instance& instance_;
    std::vector<double> slots_;
    std::vector<std::unique_ptr<LoopSolver>> loops_;
    std::vector<LoopSolver*> followed_;
    std::int64_t evaluations_;
  };

 private:
  double serve(int service, std::span<const double> arguments) override;
  void warn(SourceRange range, const std::string& message) override;
  Diagnostic explain(int subject, Diagnostic failure) override;

  bool replaying() const { return machine_[system_.replaying] != 0; }
  LoopSolver& loop(int number);
  void noteProgress();
  bool followHomotopy();
  void startHistories();
  void recordHistories(DelayLine::Point point);
  void loadStateSets();
  void runEventPass();
  bool applyReinits();
  [[noreturn]] void failEndlessEvent() const;

  const Model& model_;
  const vm::System& system_;
  externals::Context context_;
  vm::Machine machine_;
  Tangent tangent_;
  Tangent loopTangent_{machine_, {}};  ///< For the Jacobians of loops, which `tangent_` may need on its way.
  std::vector<std::unique_ptr<LoopSolver>> loops_;
  std::vector<LoopSolver*> followed_;  ///< Those that are nonlinear.
  std::vector<DelayLine> delays_;
  std::vector<Transport> transports_;
  std::vector<std::vector<int>> stateChoices_;
  std::vector<double> nominals_;
  std::vector<double> scratch_;
  std::vector<double> beforePass_;  ///< The `pre` values that a pass of an event began with.
  std::vector<std::pair<int, double>> reinits_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<std::string> printed_;
  std::vector<SourceRange> warned_;
  std::optional<report::Terminated> termination_;
  std::optional<Diagnostic> trialFailure_;
  Effort effort_ = Effort::Persistent;
  bool fresh_ = true;  ///< The relations of loops have no values yet.
  int failuresInRow_ = 0;
  double acceptedTime_ = 0;
  double rateTime_ = 0;
  std::int64_t evaluations_ = 0;
};

}  // namespace orrery::runtime
