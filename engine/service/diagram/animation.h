#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/diagram/flows.h"
#include "service/diagram/moment.h"

namespace orrery::service::diagram {

/// How a diagram shows a run. It knows the run only by the names of its results, so any kind of run will do. It must
/// not outlive a change of the sources.
class Animation {
 public:
  Animation(syntax::Sources& sources, const std::string& className, const Options& options,
            const std::map<std::string, std::string>& parameters);

  std::vector<Stretch> stretches();
  /// The conductance through which the diagram's ideal switches and diodes leak, when all are open.
  double leakage();
  /// The results that `DynamicSelect` reads.
  const std::vector<std::string>& variables() const { return moment_.names(); }
  /// The SVG of each component that changes, and of the background under an empty name.
  std::map<std::string, std::string> draw(const std::vector<double>& values);

 private:
  Layer layerOf(const Component& component);
  Layer background();

  Navigator navigator_;
  std::string className_;
  std::string component_;
  Instance& model_;
  Moment moment_;
  Diagram diagram_;
  std::vector<Component*> changing_;
  bool backgroundChanges_ = false;
};

}  // namespace orrery::service::diagram
