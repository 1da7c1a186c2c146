#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/confirmation/passes.h"
#include "runtime/parts/joint.h"
#include "runtime/parts/merged_log.h"
#include "runtime/parts/merged_rows.h"

namespace orrery::runtime {

/// Runs the independent parts of a model one after another, so that an event costs only what is in its own part.
/// Each has its own steps, and confirms itself.
///
/// One sweep through the parts is usually all. Another follows if one of them has ended the run early, and at a finer
/// tolerance while the joint variables are unconfirmed. Where the parts cannot stand for the whole, this gives up.
class SplitRun {
 public:
  /// The pass of the whole model has just been initialized, and waits while this lives.
  SplitRun(const Problem& whole, Pass& begun, std::unique_ptr<Parts> parts);

  void proceed();

  bool hasGivenUp() const { return givenUp_; }
  Status status() const { return status_; }
  /// While it runs, the time that stands for the share of the parts that are done.
  double time() const;

  // Once it has ended.
  MergedRows& rows() { return rows_; }
  const MergedLog& log() const { return log_; }
  Statistics statistics() const;
  const std::optional<Confirmation>& confirmation() const { return confirmation_; }

 private:
  /// What is asked of one part. Slots are those of the whole model.
  struct Demand {
    std::vector<int> confirmed;
    std::vector<int> inputs;  ///< Positions among the links of the joint.
    bool shown = false;
  };

  int partNumber() const { return done_ == 0 ? first_ : done_ <= first_ ? done_ - 1 : done_; }
  void listDemands();
  void beginSweep();
  void beginPart();
  bool startsAsTheWhole() const;
  bool canBeMerged(const Pass& pass) const;
  bool failsAtTheEnd(const Pass& pass) const;
  void noteEnding(const Pass& pass);
  void noteVerdict(Confirmation verdict);
  void feedJoint(const Demand& demand);
  void endPart();
  void endSweep();
  void judgeJointRows();
  void finish();

  const Problem whole_;
  Pass& begun_;
  Instance& start_;
  std::unique_ptr<Parts> parts_;
  std::vector<Demand> demands_;
  std::size_t mostRows_ = 0;
  std::optional<Joint> joint_;
  std::optional<JointCheck> jointCheck_;
  MergedRows rows_;
  MergedLog log_;
  Status status_ = Status::Running;
  bool givenUp_ = false;
  std::optional<Confirmation> confirmation_;
  int sweeps_ = 0;
  int passes_ = 1;
  std::int64_t spent_ = 0;

  // Of this sweep.
  double tolerance_;
  double sampledUntil_;
  int first_ = 0;  ///< The part that goes first, since it has ended the run before.
  int done_ = 0;
  double endTime_ = 0;
  std::optional<Diagnostic> ending_;  ///< The earliest failure or termination.
  int ender_ = 0;

  // Of the part that is running.
  std::unique_ptr<Part> part_;
  PartRecipe recipe_;
  std::unique_ptr<Passes> running_;
  std::size_t printedAtStart_ = 0;
};

}  // namespace orrery::runtime
