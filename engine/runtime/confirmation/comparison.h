#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/pass.h"

namespace orrery::runtime {

/// Two passes agree if each curve does to this fraction of its range: about the width of a line on a chart.
constexpr double kAgreement = 1e-3;

/// What remains of a pass that is not the result.
struct Witness {
  /// Of one curve, in the passes before.
  struct History {
    double largestSwing = 0;
    bool flat = false;
  };

  Samples samples;
  double endTime = 0;
  std::vector<History> history = {};  ///< Empty if it was the coarsest.
};

/// What a comparison needs of the finer pass.
struct Candidate {
  const Samples& samples;
  double endTime = 0;
  double tolerance = 0;
  bool outputsMayHide = false;
  std::function<double(int state)> allowedError;
  /// See term_sizes.h.
  std::function<std::vector<double>(std::span<const double> floors, bool ofStates)> termSizes;
};

/// Compares a pass with a coarser one, and its rows with its curves.
///
/// A curve may disagree at one of its samples: that is the slack in time at a jump. A curve that is flat, as a
/// conserved quantity is, has a range that is only its own error, and is judged against the size of its terms instead.
class Comparison {
 public:
  Comparison(const Problem& problem, Pass& fine, const Witness& coarse);
  Comparison(const Problem& problem, Candidate fine, const Witness& coarse);

  bool agrees() const { return verdict_.slot == vm::kNoSlot && verdict_.error <= kAgreement; }
  /// Whether a curve that seems flat still moves enough for a real motion to lie beneath its error.
  bool mayHideMotion() const;
  /// With no doubt named.
  const Confirmation& verdict() const { return verdict_; }
  /// For when the finer pass becomes a witness.
  std::vector<Witness::History> history() const;
  /// For `Accuracy::sizes`.
  std::vector<double> stateSizes() const;

  /// Whether the lines between the rows visibly miss some curve.
  bool needsRows() const;
  /// For `Plan::allowances`.
  std::vector<double> allowances() const;
  /// The slot of a curve that the rows show as another curve altogether.
  std::optional<int> aliased() const;

 private:
  struct Curve {
    double range = 0;       ///< What its errors are measured against.
    double difference = 0;  ///< The largest but one.
    double largestDifference = 0;
    // Over the samples that both passes have.
    double fineSwing = 0;
    double coarseSwing = 0;
    double terms = 0;
    bool flat = false;
  };

  void measure();
  void measure(int curve);
  double swing(int curve) const;
  double peak(int curve) const;
  bool isOnlyError(int curve) const;
  bool isBelowTolerance(int curve) const;
  bool mayHideMotion(int curve) const;
  bool missesRows(int curve) const;
  bool turnsBetweenRows(int curve) const;
  void findFlatCurves();
  void conclude();

  const Problem& problem_;
  Candidate fine_;
  const Witness& coarse_;
  std::size_t count_;
  std::vector<Curve> curves_;
  double smallestRange_ = 0;
  Confirmation verdict_;
};

}  // namespace orrery::runtime
