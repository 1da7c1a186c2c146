#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/bounds.h"
#include "runtime/confirmation/comparison.h"
#include "runtime/parts/merged_rows.h"

namespace orrery::runtime {

/// Computes joint variables, such as the energy of many balls, from the results of the parts.
class Joint {
 public:
  /// Throws if that would take a nonlinear loop, whose root could not be followed.
  Joint(std::unique_ptr<Part> part, const Problem& whole);

  Part& part() const { return *part_; }
  Instance& instance() { return instance_; }
  const PassState& state() const { return state_; }
  /// There is an input for each of the part's links.
  void evaluate(double time, std::span<const double> inputs);

 private:
  std::unique_ptr<Part> part_;
  PassState state_;
  Instance instance_;
};

/// Confirms joint variables. That their inputs agree is not enough, since a difference can be far smaller than they.
class JointCheck {
 public:
  /// `outputs` are slots of the whole model.
  JointCheck(Joint& joint, const Problem& whole, std::vector<int> outputs);

  /// Before each sweep through the parts, with the times of their samples.
  void begin(std::span<const double> times);
  /// An input is `factor` times this curve of a part, in its last two passes.
  void take(int input, double factor, int curve, const Samples& fine, const Samples& coarse);
  /// After a sweep. The slot in the verdict is one of the whole model.
  Confirmation conclude(double endTime, double tolerance);

  /// How well the rows show the joint variables.
  struct RowVerdict {
    bool needsRows = false;
    std::optional<int> aliased;  ///< A slot of the whole model.
    /// Events of different parts are too close for their order to be known, and a curve has a spike between them.
    bool dependsOnOrder = false;
  };
  /// After the last `conclude`.
  RowVerdict judge(MergedRows& rows, double tolerance);
  std::span<const int> outputs() const { return outputs_; }

 private:
  std::span<const double> inputsAt(const std::vector<double>& all, std::size_t sample) const;
  std::vector<double> termSizes();
  Comparison compare(const Samples& fine, double tolerance);
  int outputAt(int slot) const;

  Joint& joint_;
  const Problem& whole_;
  std::vector<int> outputs_;
  Problem problem_;
  std::size_t stride_ = 1;  ///< Through the samples of the parts.
  std::size_t count_ = 0;   ///< Of the samples that all inputs have.
  std::vector<double> fine_;
  std::vector<double> coarse_;
  std::optional<Samples> samples_;
  std::optional<Witness> witness_;
  std::vector<Witness::History> history_;
};

}  // namespace orrery::runtime
