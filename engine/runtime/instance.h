#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "externals/c_checkpoint.h"
#include "runtime/algebra/loop_solver.h"
#include "runtime/derivatives/tangent.h"
#include "runtime/integration/ode.h"
#include "runtime/pass_state.h"
#include "runtime/surfaces/motion.h"

namespace orrery::runtime {

/// How far each of the things that an evaluation starts from may be off.
struct Disturbance {
  std::span<const double> states;
  double time = 0;
  double rounding = 0;                                  ///< Of each sum, as a fraction of its terms.
  std::span<const std::pair<int, double>> others = {};  ///< By slot.
};

/// The values of one run at one instant, and the ways to evaluate them. Failures are thrown as errors of the run,
/// except at the trial points of an integrator.
class Instance final : public Ode, private vm::Host {
 public:
  /// By slot, with their new values.
  using Reinits = std::vector<std::pair<int, double>>;

  Instance(const Model& model, PassState& state);

  const Model& model() const { return model_; }
  const vm::System& system() const { return system_; }
  vm::Machine& machine() { return machine_; }
  double* slots() const { return machine_.slots(); }
  double time() const { return machine_[system_.time]; }

  Diagnostic describe(const Report& report) const { return model_.reporter.describe(report, slots()); }
  [[noreturn]] void fail(const Report& report) const { throw Error(describe(report)); }
  /// Adds a warning or a note, unless there is one with the same code at the same place.
  void tell(const Report& report);
  std::size_t diagnosticCount() const { return state_.diagnostics.size(); }

  void applyOverrides(std::span<const Override> overrides);
  /// Computes the parameters, and the start values from them.
  void prepare(double time);
  /// Only the start values.
  void startAt(double time);
  void solveInitialEquations();
  /// After that: throws if the conditions that were left over do not hold.
  void checkInitialConditions();
  /// After that too. An event must follow.
  void beginRun();
  /// In place of those three, where another variant has begun the run.
  void joinRun();
  /// After the values of another variant have been loaded. An event must follow.
  void resume();
  bool tryConstants() { return machine_.tryRun(system_.constants); }

  void moveTo(double time, const double* states);
  /// Of the states, and of the candidates of state sets. Other slots get their values back at the next evaluation.
  void moveStates(Reinits moves);
  /// Evaluates the crossings, and all that `accept` needs.
  void monitor();
  /// After `monitor`: the point is part of the solution, so assertions are checked and delays remember it.
  void accept();
  /// After `monitor`, in place of `accept`: the point lies just past a kink.
  void acceptKink();
  /// After `monitor`: computes all other variables, and checks that they are numbers.
  void complete();
  /// `monitor` and `complete`, as far as the equations have values.
  void computeAll();
  /// Whether a loop has been singular, in `monitor` or `complete`, or in the initial equations.
  bool metSingularLoop() const { return metSingularLoop_; }
  /// Whether a loop has got round that, since the last call. See `LoopSolver::evadedSingularity`.
  bool takeEvadedSingularity() { return std::exchange(evadedSingularity_, false); }

  /// Passes through the equations until nothing changes, by the next three. Gives whether a state was set anew.
  bool iterateEvent(const std::function<void()>& afterUpdate = {});
  /// Relations take new values, unless their sides are closer than `deadBand`, and the discrete equations follow.
  void update(double deadBand);
  /// Does what the `when` clauses say.
  Reinits act();
  /// Gives whether a discrete variable has changed.
  bool endPass(int pass);
  void recordHistories(DelayLine::Point point);
  void copyToPre(const vm::PreSlots& slots);
  /// After `accept`: gives whether any state set has taken other states.
  bool chooseStates();
  /// The roots that the loops found last are part of the solution, and later guesses follow from them.
  void keepRoots();
  /// The same, where the roots before them no longer tell where they are going.
  void followRootsAnew();

  DelayLine& delay(std::size_t number) const { return *delays_[number]; }

  /// Null if there are none. While there are, the model is evaluated by `motion`.
  const std::shared_ptr<const Contacts>& contacts() const { return contacts_; }
  /// `contacts` stays the same if they are.
  void setContacts(Contacts contacts);
  void shareContacts(std::shared_ptr<const Contacts> contacts);
  /// Until either of those is called, the equations are evaluated as they stand.
  void suspendContacts() { inContact_ = false; }
  SurfaceMotion& motion();
  /// `monitor` with the equations as they stand.
  void runMonitor();
  void countEvaluations(int count) { state_.evaluations += count; }

  std::span<const double> nominals() const override { return nominals_; }
  bool derivatives(double time, const double* states, double* rates) override;
  bool differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) override;
  bool measureTerms(double time, std::span<double> sizes) override;
  const Sparsity& sparsity() override;
  std::int64_t evaluations() const override { return state_.evaluations; }
  /// The time of the last call of `derivatives`, or NaN if it failed.
  double rateTime() const { return rateTime_; }
  /// Why a trial point near the last accepted one has had no derivatives.
  const std::optional<Diagnostic>& trialFailure() const { return trialFailure_; }

  /// For routines that have just been run at the present point.
  Tangent& tangent() { return tangent_; }
  /// Finds, for `spread`, how far the results of such routines may be off.
  bool disturb(const Disturbance& disturbance, std::initializer_list<vm::RoutineId> routines);
  double spread(int slot) const;

  /// While it lives, the model may be evaluated at other values, with no effect on the world. The slots then go back.
  class Trial {
   public:
    /// Whether delays keep their outputs.
    enum class Histories : std::uint8_t { Frozen, Read };

    explicit Trial(Instance& instance, Histories histories = Histories::Frozen);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

   private:
    Instance& instance_;
    std::vector<double> slots_;
    bool muted_;
    externals::CCheckpoint cCode_{instance_.state_.context};
  };

  /// While it lives, stored frames may be evaluated. The run goes on afterwards as if nothing had happened.
  class Replay {
   public:
    explicit Replay(Instance& instance);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

   private:
    Instance& instance_;
    Trial trial_;
    std::shared_ptr<const Contacts> contacts_;
    std::vector<std::unique_ptr<LoopSolver>> loops_;
    std::vector<LoopSolver*> followed_;
    std::int64_t evaluations_;
    bool fresh_;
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
  void loadStateSets();
  Reinits applyReinits();
  bool differenceRates(std::span<const Lanes> directions, int count, std::span<Lanes> slopes);
  [[noreturn]] void failEndlessEvent() const;

  const Model& model_;
  const vm::System& system_;
  PassState& state_;
  vm::Machine machine_;
  Tangent tangent_;
  Tangent loopTangent_{machine_, {}};  ///< For the Jacobians of loops, which `tangent_` may need on its way.
  std::vector<std::unique_ptr<LoopSolver>> loops_;
  std::vector<LoopSolver*> followed_;  ///< Those that are nonlinear.
  std::vector<DelayLine*> delays_;
  std::optional<SurfaceMotion> motion_;
  std::shared_ptr<const Contacts> contacts_;
  bool inContact_ = false;
  Sparsity coupled_;  ///< Where contacts may tie any state to any other.
  std::vector<std::vector<int>> stateChoices_;
  std::vector<double> nominals_;
  std::vector<double> scratch_;
  std::vector<double> beforePass_;  ///< The `pre` values that a pass of an event began with.
  Reinits reinits_;
  std::optional<Diagnostic> trialFailure_;
  Effort effort_ = Effort::Persistent;
  bool fresh_ = true;  ///< The relations of loops have no values yet.
  int failuresInRow_ = 0;
  double acceptedTime_ = 0;
  double rateTime_ = 0;
  bool metSingularLoop_ = false;
  bool evadedSingularity_ = false;
  /// How far the present point has been evaluated. After `monitor`, its loops need not be solved again.
  enum class Progress : std::uint8_t { None, Monitored, Completing, Completed };
  Progress progress_ = Progress::None;
  std::vector<std::int64_t> solvedIn_;  ///< For each loop, the last call of `monitor` that has solved it.
  std::int64_t monitors_ = 0;
};

}  // namespace orrery::runtime
