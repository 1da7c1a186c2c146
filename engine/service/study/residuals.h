#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "service/json.h"
#include "service/study/slopes.h"

namespace orrery::service::study {

/// The measured values of one variable in one experiment.
struct Series {
  std::size_t experiment = 0;
  std::string variable;
  std::vector<double> time;
  std::vector<double> values;
  std::size_t first = 0;  ///< Among the points of all series.
  /// Series of one group are taken to be equally noisy. A long one is alone, and short ones go by their variable.
  std::size_t group = 0;
  double spread = 1;  ///< The standard deviation of its group's values, or else their size.
  double weight = 1;
};

/// Compares a model with the data of some experiments. Its vectors have a number for each point of each series.
class Residuals {
 public:
  Residuals(Compiler& compiler, Tally& tally, const Setup& setup, const Json& question);

  const std::vector<Varied>& varied() const { return experiments_.front().trials.varied(); }
  std::size_t size() const { return series.back().first + series.back().time.size(); }
  /// Within the horizon.
  std::size_t pointsSeen() const;

  /// What the model gives. Nothing if a run fails.
  std::optional<std::vector<double>> predict(const Point& point);
  struct Reference {
    std::vector<double> values;
    bool confirmed = true;
    std::vector<Diagnostic> diagnostics;
  };
  /// The same from runs that confirm themselves, so many levels finer. A failure is thrown.
  Reference confirm(const Point& point, int finer);
  /// The derivatives of `predict`.
  std::optional<Slopes> differentiate(const Point& point, SlopeMethod method);
  /// How often the model turns between the points, as an alias of their frequency does, for each turn that they show.
  double unseenSwings(const Point& point);
  /// Predicted less measured, times the weights.
  std::vector<double> weigh(const std::vector<double>& predicted) const;
  /// The weight of each point.
  std::vector<double> weights() const;

  std::vector<Series> series;
  std::size_t groups = 0;
  int level = 0;
  /// The share of each experiment's duration that is compared. Later points have no weight.
  double horizon = 1;

 private:
  struct Experiment {
    Trials trials;
    std::vector<double> times;  ///< Of all its series.
  };

  void add(Compiler& compiler, Tally& tally, Setup setup, const Json& experiment, const Json& question);
  void formGroups();
  std::span<const double> timesSeen(std::size_t experiment) const;
  /// From the response of one experiment.
  void distribute(std::size_t experiment, const Response& response, std::vector<double>& points) const;

  std::deque<Experiment> experiments_;
  std::vector<std::size_t> columns_;  ///< Of each series, among its experiment's variables.
};

}  // namespace orrery::service::study
