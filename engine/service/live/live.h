#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "service/live/recording.h"
#include "service/run.h"

namespace orrery::service {

/// A run without end, which is steered from outside and records what is done to it.
class Live {
 public:
  using Values = std::vector<std::pair<std::string, double>>;

  /// With `from`, it goes on at the time of that run, with the values that match by name.
  Live(Model model, const Choices& choices, Live* from);
  Live(const Live&) = delete;
  Live& operator=(const Live&) = delete;
  ~Live() = default;

  /// It has only the latest rows, the first of which is number `firstRow`. A restore replaces it.
  Run& run() const { return *run_; }
  std::size_t firstRow() const { return firstRow_; }
  runtime::Status status() const;
  double time() const { return run_->simulation().time(); }
  const Settables& settables() const { return settables_; }
  /// What was last set, or else 0.
  double valueSet(const std::string& name) const;
  /// At the last row.
  std::vector<double> present(std::span<const Quantity> quantities) const;

  void advance(double time, double milliseconds);
  /// One event. False, with nothing changed, if a parameter needs compiling again. A run that has ended ignores it.
  bool set(const Values& values);

  /// Gives a number for the state.
  int save();
  /// The states that were saved after it are dropped.
  void restore(int state);
  void drop(int state) { saves_.erase(state); }

  Recording recording() const;

 private:
  struct Save {
    std::shared_ptr<const runtime::SavedState> state;
    double time = 0;
    std::map<std::string, double> valuesSet;
    std::size_t changes = 0;
  };

  void carryOver(Live& from);
  void tellWhatWasLost(const Live& from);
  void begin(std::shared_ptr<const runtime::SavedState> saved);
  void forgetOldRows();
  void addCheckpointIfDue();

  Model model_;
  Settables settables_{model_};
  Choices choices_;
  std::unique_ptr<Run> run_;
  std::size_t firstRow_ = 0;
  std::map<std::string, double> valuesSet_;
  std::map<int, Save> saves_;
  int lastSave_ = 0;

  Recording recording_;
  std::vector<Quantity> states_;
  int advances_ = 0;  ///< Since the last checkpoint.
  int thinning_ = 1;  ///< How many times further apart checkpoints are than at first.
};

}  // namespace orrery::service
