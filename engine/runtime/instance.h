#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "codegen/machine.h"
#include "codegen/system/program.h"
#include "runtime/algebra/loop_solver.h"
#include "runtime/blame.h"
#include "runtime/history.h"
#include "runtime/integration/ode.h"
#include "runtime/simulation.h"

namespace orrery::runtime {

std::optional<codegen::Reading> readingOf(const codegen::SystemProgram& program, Quantity quantity);

/// The values of one run at one instant, and the ways to evaluate them. Failures are thrown as errors of the run,
/// except at the trial points of an integrator.
class Instance final : public Ode, private codegen::Host {
 public:
  Instance(const Executable& executable, const Environment& environment, Diagnostics& diagnostics);

  const codegen::SystemProgram& program() const { return program_; }
  codegen::Machine& machine() { return machine_; }
  Blame& blame() { return blame_; }
  double* slots() const { return machine_.slots(); }
  double time() const { return machine_[program_.time]; }

  void overrideParameter(int variable, double value);
  void applyOverrides(std::span<const Override> overrides);
  /// Solves the initial equations, then brings the discrete equations to rest.
  void initialize(double time);

  void moveTo(double time, const double* states);
  /// Evaluates the crossings, and all that `accept` needs.
  void monitor();
  /// After `monitor`: the point is part of the solution, so assertions are checked and delays remember it.
  void accept();
  /// After `monitor`: computes all other variables, and checks that they are numbers.
  void complete();
  /// After `monitor`: passes through the equations until nothing changes. Gives whether a state was set anew.
  bool iterateEvent();
  void copyToPre(const codegen::PreSlots& slots);
  /// After `accept`: gives whether any state set has taken other states.
  bool chooseStates();

  std::span<DelayLine> delays() { return delays_; }
  /// The message of a `terminate` that has been called.
  const std::optional<Note>& termination() const { return termination_; }

  std::span<const double> nominals() const override { return nominals_; }
  bool derivatives(double time, const double* states, double* rates) override;
  bool explore(double time, const double* states, double* rates) override;
  std::int64_t undefinedPoints() const override { return undefinedPoints_; }
  const Sparsity& sparsity() override;
  std::int64_t evaluations() const { return evaluations_; }
  /// Why a trial point near the last accepted one has had no derivatives.
  const std::optional<Diagnostic>& trialFailure() const { return trialFailure_; }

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
  };

 private:
  double serve(int service, std::span<const double> arguments) override;
  void warn(SourceRange range, const std::string& message) override;
  Diagnostic explain(int subject, Diagnostic failure) override;

  bool replaying() const { return machine_[program_.replaying] != 0; }
  LoopSolver& loop(double number);
  bool followHomotopy();
  void startHistories();
  void recordHistories(bool afterEvent);
  void loadStateSets();
  void runEventPass();
  bool applyReinits();
  [[noreturn]] void failEndlessEvent(const std::vector<double>& before) const;
  std::optional<Diagnostic> findNonNumber(bool amongDerivatives) const;

  const Executable& executable_;
  const codegen::SystemProgram& program_;
  Diagnostics& diagnostics_;
  externals::Context context_;
  codegen::Machine machine_;
  Blame blame_{program_, machine_.slots()};
  std::vector<std::unique_ptr<LoopSolver>> loops_;
  std::vector<DelayLine> delays_;
  std::vector<Transport> transports_;
  std::vector<std::vector<int>> stateChoices_;
  std::vector<double> nominals_;
  std::vector<double> acceptedGuesses_;
  std::vector<double> scratch_;
  std::vector<std::pair<int, double>> reinits_;
  std::vector<SourceRange> warned_;
  std::optional<Note> termination_;
  std::optional<Diagnostic> trialFailure_;
  Effort effort_ = Effort::Persistent;
  bool fresh_ = true;  ///< The relations of loops have no values yet.
  int failuresInRow_ = 0;
  double acceptedTime_ = 0;
  std::int64_t evaluations_ = 0;
  std::int64_t undefinedPoints_ = 0;
};

}  // namespace orrery::runtime
