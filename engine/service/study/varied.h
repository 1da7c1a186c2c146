#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "service/model.h"

namespace orrery::service::study {

/// A value for each varied parameter.
using Point = std::vector<double>;

/// A Real parameter or start value that a study changes.
struct Varied {
  std::string name;
  double value = 0;  ///< The present one.
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  double scale = 1;  ///< Its typical size.

  /// A search moves in a coordinate that is linear near zero and logarithmic further out, so that it can cross decades.
  double coordinate(double of) const { return std::asinh(of / knee()); }
  /// Within the bounds.
  double valueAt(double coordinate) const;
  /// The derivative of the value by the coordinate.
  double stretch(double of) const { return std::hypot(of, knee()); }
  /// Its typical size near this value.
  double sizeAt(double of) const { return std::max(std::abs(of), knee()); }
  bool isAtBound(double of) const { return of <= low || of >= high; }

 private:
  double knee() const;
};

/// With the bounds that the model gives it. A usage error unless the name is that of one Real parameter that can be
/// set, or of a start value.
Varied describeVaried(const Model& model, const std::string& name);
/// Replaces those bounds that are given, and moves the value inside them.
void setBounds(Varied& varied, std::optional<double> low, std::optional<double> high);

Point presentValues(const std::vector<Varied>& varied);
/// "k = 2 and m = 0.5"
std::string spell(const std::vector<Varied>& varied, const Point& point);
/// Points that fill the bounds evenly, and reach about 30 times further than the present value where there is no bound.
Point scatteredPoint(const std::vector<Varied>& varied, int number);

}  // namespace orrery::service::study
