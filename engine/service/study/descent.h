#pragma once

#include <memory>
#include <vector>

#include "service/study/residuals.h"

namespace orrery::service::study {

/// Goes from one start to the nearest least sum of squares, by the method of Levenberg and Marquardt, within bounds.
class Descent {
 public:
  virtual ~Descent() = default;

  /// One iteration. False if that was the last.
  virtual bool step() = 0;

  /// Where it has come to.
  Point point;
  /// What the model gives there. It is empty if the run at the start has failed.
  std::vector<double> predicted;
};

/// The weights, level and horizon of the residuals must not change while it lasts.
std::unique_ptr<Descent> makeDescent(Residuals& residuals, const Point& start, SlopeMethod method, int mostIterations);

}  // namespace orrery::service::study
