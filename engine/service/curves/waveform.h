#pragma once

#include <cstddef>
#include <vector>

#include "service/curves/measures.h"

namespace orrery::service {

/// One period of a curve, less its mean, as arcs of parabolas over a phase from 0 to 1. It may jump between two arcs.
class Waveform {
 public:
  /// The average of so many equal periods between two times of a traced curve. It has that curve's harmonics, and none
  /// of what lies between them.
  Waveform(Curve curve, double from, double to, int periods);

  double mean() const { return mean_; }
  /// The mean square of the rest.
  double power() const { return power_; }

  /// Its convolution with a cubic B-spline, at so many evenly spaced phases, which are also the spline's knots. The
  /// integrals are exact. Harmonic k of these samples is that of the waveform times sinc⁴(k / count), and the spline
  /// damps what would alias.
  std::vector<double> smoothed(std::size_t count) const;

  struct Arc {
    double start = 0;
    double end = 0;
    double first = 0;
    double slope = 0;  ///< Of its chord.
    double bend = 0;   ///< Half its second derivative.

    double at(double phase) const { return first + (phase - start) * (slope + bend * (phase - end)); }
    Arc between(double from, double to) const {
      return {from, to, at(from), slope + bend * ((from - start) + (to - end)), bend};
    }
  };

 private:
  std::vector<Arc> arcs_;
  double mean_ = 0;
  double power_ = 0;
};

}  // namespace orrery::service
