#include "service/study/uncertainty.h"

#include <fmt/core.h>

#include <Eigen/SVD>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/disjoint_sets.h"
#include "base/text.h"
#include "service/study/statistics.h"

namespace orrery::service::study {
namespace {

/// Past this correlation, two estimates can hardly be told apart.
constexpr double kEntangled = 0.99;

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Analysis {
 public:
  Analysis(const Residuals& residuals, const Point& point, const Slopes& slopes)
      : residuals_(residuals), varied_(residuals.varied()), point_(point), noise_(slopes.exact ? 2e-5 : 1e-3) {
    const std::vector<double> weights = residuals.weights();
    double signal = 0;
    for (const Series& each : residuals.series)
      signal += static_cast<double>(each.time.size()) * std::pow(each.spread * each.weight, 2);
    for (std::size_t k = 0; k < point.size(); ++k) {
      std::vector<double> column = slopes.byParameter[k];
      for (std::size_t i = 0; i < column.size(); ++i) column[i] *= weights[i];
      const double length = std::sqrt(dot(column, column));
      const double size = std::max(std::abs(point[k]), varied_[k].scale);
      if (!(length * size > 0.1 * noise_ * std::sqrt(signal))) {
        remark(
            fmt::format("The data say nothing about {}: near this value, it does not change what was measured. If it "
                        "should, give it bounds or a better start.",
                        varied_[k].name));
      } else if (varied_[k].isAtBound(point[k])) {
        remark(fmt::format("{} has stopped at its bound, so the best fit may lie beyond it.", varied_[k].name));
      } else {
        for (double& slope : column) slope /= length;
        free_.push_back({k, length, std::move(column)});
      }
    }
  }

  Uncertainty finish(double squares, std::size_t points) {
    result_.standardErrors.assign(point_.size(), std::nan(""));
    result_.correlations.assign(point_.size(), result_.standardErrors);
    result_.factors = result_.standardErrors;
    const int rank = free_.empty() ? 0 : invert();
    const Eigen::MatrixXd shares = shareOut();
    if (free_.empty()) return std::move(result_);
    const double freedom = static_cast<double>(points) - rank;
    if (freedom < 1) remark("There are no more points than parameters, so nothing shows how sure the values are.");
    const std::vector<bool> open = reportOpenDirections();
    for (int a = 0; a < count(); ++a) {
      if (open[a] || freedom < 1) continue;
      const std::size_t k = free_[a].parameter;
      result_.standardErrors[k] = std::sqrt(squares / freedom * inverse_(a, a)) / free_[a].length;
      // Satterthwaite's degrees of freedom, since each group's noise is estimated apart.
      double unsureness = 0;
      for (int group = 0; const double own : result_.freedoms)
        unsureness +=
            std::pow(shares(a, group++) / inverse_(a, a), 2) / (own < Uncertainty::kLeastFreedom ? freedom : own);
      result_.factors[k] = studentFactor(std::min(1 / unsureness + 1e-3, freedom));
      for (int b = 0; b < count(); ++b) {
        if (!open[b])
          result_.correlations[k][free_[b].parameter] = inverse_(a, b) / std::sqrt(inverse_(a, a) * inverse_(b, b));
      }
    }
    reportCorrelations();
    return std::move(result_);
  }

 private:
  struct Column {
    std::size_t parameter;
    double length;
    std::vector<double> direction;
  };

  int count() const { return static_cast<int>(free_.size()); }
  void remark(std::string sentence) { result_.remarks.push_back(std::move(sentence)); }

  /// Of the normal equations, in the directions that the data see. Gives how many those are.
  int invert() {
    Eigen::MatrixXd normal(count(), count());
    for (int a = 0; a < count(); ++a) {
      for (int b = 0; b <= a; ++b) normal(a, b) = normal(b, a) = dot(free_[a].direction, free_[b].direction);
    }
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(normal, Eigen::ComputeFullV);
    inverse_.setZero(count(), count());
    unseen_.setZero(count(), count());
    int rank = 0;
    for (int j = 0; j < count(); ++j) {
      const double strength = svd.singularValues()[j];
      const bool isSeen = strength > noise_ * noise_ * svd.singularValues()[0];
      rank += isSeen ? 1 : 0;
      for (int a = 0; a < count(); ++a) {
        for (int b = 0; b < count(); ++b)
          (isSeen ? inverse_ : unseen_)(a, b) += svd.matrixV()(a, j) * svd.matrixV()(b, j) / (isSeen ? strength : 1);
      }
    }
    return rank;
  }

  /// Gives how much of each estimate's variance comes from each group of series, and finds the groups' freedoms.
  Eigen::MatrixXd shareOut() {
    result_.freedoms.assign(residuals_.groups, 0);
    Eigen::MatrixXd shares = Eigen::MatrixXd::Zero(count(), static_cast<Eigen::Index>(residuals_.groups));
    for (const Series& each : residuals_.series) {
      for (std::size_t i = each.first; i < each.first + each.time.size(); ++i) {
        result_.freedoms[each.group] += 1;
        for (int a = 0; a < count(); ++a) {
          double pull = 0;
          for (int b = 0; b < count(); ++b) pull += inverse_(a, b) * free_[b].direction[i];
          shares(a, static_cast<Eigen::Index>(each.group)) += pull * pull;
          result_.freedoms[each.group] -= pull * free_[a].direction[i];
        }
      }
    }
    return shares;
  }

  /// Gives which columns take part in one.
  std::vector<bool> reportOpenDirections() {
    constexpr double kShare = 1e-4;
    std::vector<bool> open(free_.size());
    DisjointSets groups(count());
    for (int a = 0; a < count(); ++a) {
      open[a] = unseen_(a, a) > kShare;
      for (int b = 0; b < a; ++b) {
        if (open[a] && open[b] && std::abs(unseen_(a, b)) > kShare) groups.join(a, b);
      }
    }
    for (int a = 0; a < count(); ++a) {
      std::vector<std::string> names;
      for (int b = 0; b < count(); ++b) {
        if (open[b] && groups.find(b) == a) names.push_back(varied_[free_[b].parameter].name);
      }
      if (names.empty()) continue;
      remark(
          fmt::format("The data cannot tell {} apart: other values of them together give the same curves. Hold one "
                      "of them fixed, or measure something else too.",
                      inWords(names)));
    }
    return open;
  }

  void reportCorrelations() {
    for (std::size_t a = 0; a < point_.size(); ++a) {
      for (std::size_t b = a + 1; b < point_.size(); ++b) {
        if (!(std::abs(result_.correlations[a][b]) > kEntangled)) continue;
        remark(
            fmt::format("The data can hardly tell {} and {} apart: a change in one nearly makes up for a change in "
                        "the other.",
                        varied_[a].name, varied_[b].name));
      }
    }
  }

  const Residuals& residuals_;
  const std::vector<Varied>& varied_;
  const Point& point_;
  double noise_;  ///< Of the slopes, relative to their size.
  std::vector<Column> free_;
  Eigen::MatrixXd inverse_;
  Eigen::MatrixXd unseen_;  ///< The projector onto the directions that change nothing.
  Uncertainty result_;
};

}  // namespace

Uncertainty uncertaintyOf(const Residuals& residuals, const Point& point, const std::vector<double>& predicted,
                          const Slopes& slopes) {
  const std::vector<double> misses = residuals.weigh(predicted);
  return Analysis(residuals, point, slopes).finish(dot(misses, misses), misses.size());
}

}  // namespace orrery::service::study
