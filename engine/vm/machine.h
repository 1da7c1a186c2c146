#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/diagnostic.h"
#include "externals/externals.h"
#include "vm/code.h"

namespace orrery::vm {

class Machine;

/// A finished program, ready to run on any number of machines. The program must outlive it, and not change.
class Executor {
 public:
  explicit Executor(const Program& program) : program_(program) {}
  virtual ~Executor() = default;

  const Program& program() const { return program_; }
  virtual std::size_t codeBytes() const = 0;
  /// Slots that it needs after the program's own.
  virtual int extraSlots() const = 0;
  virtual void run(RoutineId routine, Machine& machine) const = 0;

 private:
  const Program& program_;
};

class LoadedModule;
/// Lets programs that differ only in their data run the same machine code, which is then translated and optimised once.
struct SharedCode {
  std::vector<std::shared_ptr<const LoadedModule>> recent;
};

/// WebAssembly in the product, and the interpreter in native builds.
std::unique_ptr<Executor> makeExecutor(const Program& program, SharedCode* shared = nullptr);

/// Whoever runs the program.
class Host {
 public:
  virtual ~Host() = default;

  /// Answers `Builder::host`. It may run routines and throw; the arguments last until it runs one.
  virtual double serve(int service, std::span<const double> arguments) = 0;
  /// An assertion of warning level does not hold. This comes at every such evaluation.
  virtual void warn(SourceRange range, const std::string& message) = 0;
  /// May add to the message of a failure, before it is thrown. See `Builder::setSubject`.
  virtual Diagnostic explain(int /*subject*/, Diagnostic failure) { return failure; }
};

/// The state of one run: its slots, which never move, and its strings. All that it is given must outlive it.
class Machine {
 public:
  Machine(const Executor& executor, externals::Context& context, Host& host);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  double* slots() const { return slots_; }
  double& operator[](int slot) const { return slots_[slot]; }

  /// Runs a routine that has no parameters or results. A failure throws `Error`, and leaves the machine usable.
  void run(RoutineId routine) {
    resetLimits();
    executor_.run(routine, *this);
  }
  /// For a solver's trial points: a failure of the run gives false, and is kept in `failure`. It still throws
  /// what no other point would cure, such as an endless loop or a missing external routine.
  bool tryRun(RoutineId routine) {
    return attempt([&] { run(routine); });
  }
  /// The same for any work that runs routines.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (Error& error) {
      if (error.diagnostic.failure != Failure::Run || error.diagnostic.code == kEndlessLoop) throw;
      failure_ = std::move(error.diagnostic);
      return false;
    }
  }
  const Diagnostic& failure() const { return failure_; }

  const std::string& text(double handle) const;
  double intern(const std::string& text);

  /// Iterations that the functions called in one `run` may take.
  double stepLimit = 1e9;

  // For executors.
  const Program& program() const { return executor_.program(); }
  /// Functions never call the host, so none is under way where a routine is started.
  void resetLimits() {
    slots_[kStepsSlot] = stepLimit;
    slots_[kDepthSlot] = 0;
    slots_[kTraceEndSlot] = 0;
  }
  double serve(int service, std::span<const double> arguments) { return host_.serve(service, arguments); }
  /// Takes the site's arguments from `values`, and leaves its results there.
  void builtin(int site, double* values);

 private:
  struct Linked {
    const externals::External* external = nullptr;
    std::vector<ir::Value> values;  ///< Kept between calls, so that they allocate nothing.
    bool scalar = false;            ///< They are all single numbers, and an earlier call has found them to fit.
  };

  void perform(const Site& site, Linked& linked, double* values);
  void callExternal(const Site& site, Linked& linked, double* values);
  void callScalarExternal(Linked& linked, double* values);

  const Executor& executor_;
  externals::Context& context_;
  Host& host_;
  std::unique_ptr<double[]> memory_;  // NOLINT(*-avoid-c-arrays): a vector would touch all of the arena's pages.
  double* slots_;
  std::unordered_map<std::string, int> handles_;
  std::vector<const std::string*> texts_;
  std::size_t textBytes_ = 0;
  std::vector<Linked> linked_;
  Diagnostic failure_;
};

}  // namespace orrery::vm
