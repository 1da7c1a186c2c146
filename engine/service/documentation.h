#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/sources.h"

namespace orrery::service {

struct Axis {
  std::string label;
  std::string unit;
  std::optional<double> min;
  std::optional<double> max;
  bool log = false;
};

struct PlotCurve {
  std::string x;
  std::string y;
  std::string legend;
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<PlotCurve> curves;
};

/// A preset of plots, as the `figures` annotation gives it (Modelica 3.6, section 18.2.2).
struct Figure {
  std::string title;
  std::string caption;
  bool preferred = false;
  std::vector<Plot> plots;
};

struct Documentation {
  std::string description;
  std::string info;
  std::vector<Figure> figures;
};

/// What the class with this full name says about itself. It is empty if no class is written under that name.
Documentation documentationOf(syntax::Sources& sources, const std::string& className);

}  // namespace orrery::service
