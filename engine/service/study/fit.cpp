// The parameters that bring a model closest to measured data.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "service/study/descent.h"
#include "service/study/study.h"
#include "service/study/uncertainty.h"

namespace orrery::service::study {
namespace {

constexpr int kMostStarts = 12;
constexpr int kMostIterations = 100;
constexpr double kFirstHorizon = 1.0 / 32;

/// How one series lies around what the model gives.
struct Scatter {
  Scatter(const Series& series, const std::vector<double>& predicted) {
    double squares = 0;
    double steps = 0;
    for (std::size_t k = 0; k < series.values.size(); ++k) {
      residuals.push_back(series.values[k] - predicted[series.first + k]);
      squares += residuals[k] * residuals[k];
      if (k > 0) steps += std::pow(residuals[k] - residuals[k - 1], 2);
    }
    const auto count = static_cast<double>(residuals.size());
    rms = std::sqrt(squares / count);
    // The statistic of Durbin and Watson is 2 for noise, give or take 2 over the root of the count.
    hasPattern = rms > 1e-5 * series.spread && steps < squares * std::min(2 - 6 / std::sqrt(count), 1.5);
  }

  std::vector<double> residuals;
  double rms = 0;
  bool hasPattern = false;
};

/// A fit that ends badly is tried again from other starts. Half of those fit the beginning of the data first
/// and then ever more, which finds the frequency of an oscillation. Last, each signal is weighted by its own scatter.
class Fit final : public Study {
 public:
  Fit(Compiler& compiler, const Setup& setup, const Json& question)
      : Study(compiler, question), residuals_(compiler, tally_, setup, question) {}

 private:
  enum class Phase : std::uint8_t { Begin, Search, Scatter, Polish, Confirm };

  const std::vector<Varied>& varied() const { return residuals_.varied(); }

  double costOf(const std::vector<double>& predicted) const {
    double sum = 0;
    for (const double miss : residuals_.weigh(predicted)) sum += miss * miss;
    return sum;
  }

  void step() override {
    if (descent_) return descend();
    switch (phase_) {
      case Phase::Begin: return begin();
      case Phase::Search: return chooseStart();
      case Phase::Scatter: return scatter();
      case Phase::Polish: return reweigh();
      case Phase::Confirm: return confirm();
    }
  }

  void begin() {
    const Point start = presentValues(varied());
    try {
      while (!quick_ && raisesLevel(start, residuals_.confirm(start, 0), false)) continue;
    } catch (const Error& error) {
      // Another start may do.
      if (error.diagnostic.failure != Failure::Run) throw;
    }
    const std::optional<Slopes> slopes = residuals_.differentiate(start, SlopeMethod::Checked);
    if (slopes && !slopes->exact) method_ = SlopeMethod::Differences;
    phase_ = Phase::Search;
    startAt(start, 1);
  }

  /// If quick runs are too coarse. At the answer they must also be right to well within the scatter of the data.
  bool raisesLevel(const Point& point, const Residuals::Reference& reference, bool atAnswer) {
    if (!reference.confirmed || residuals_.level >= kConfirmingLevel) return false;
    const std::optional<std::vector<double>> quick = residuals_.predict(point);
    const auto isCoarse = [&](const Series& series) {
      const std::span<const double> wanted = std::span(reference.values).subspan(series.first, series.time.size());
      const double size = std::max(rangeOf(wanted), series.spread);
      double allowed = kAgreement * size;
      if (atAnswer && residuals_.level < 2) {
        const double error = Scatter(series, reference.values).rms / std::sqrt(static_cast<double>(wanted.size()));
        allowed = std::clamp(0.3 * error, 1e-8 * size, allowed);
      }
      // A few may differ, since a jump may fall on either side of them.
      std::size_t apart = 0;
      for (std::size_t k = 0; k < wanted.size(); ++k)
        apart += std::abs((*quick)[series.first + k] - wanted[k]) > allowed;
      return 100 * apart > wanted.size();
    };
    if (quick && std::ranges::none_of(residuals_.series, isCoarse)) return false;
    ++residuals_.level;
    return true;
  }

  void startAt(const Point& point, double horizon) {
    ++starts_;
    descendFrom(point, horizon);
  }

  void descendFrom(const Point& point, double horizon) {
    residuals_.horizon = horizon;
    while (residuals_.horizon < 1 && residuals_.pointsSeen() < 3 * point.size()) residuals_.horizon *= 2;
    descent_ = makeDescent(residuals_, point, method_, residuals_.horizon < 1 ? 8 : kMostIterations);
  }

  void descend() {
    const bool goesOn = descent_->step();
    const bool counts = residuals_.horizon == 1 && !descent_->predicted.empty();
    const double cost = counts ? costOf(descent_->predicted) : HUGE_VAL;
    if (cost < std::min(cost_, leader_.score)) show(descent_->point, descent_->predicted, cost);
    if (goesOn) return;
    const std::unique_ptr<Descent> ended = std::move(descent_);
    if (residuals_.horizon < 1) return descendFrom(ended->point, 2 * residuals_.horizon);
    if (phase_ != Phase::Search) return;
    ends_.push_back(cost);
    if (cost < leader_.score) {
      // An alias fits as well as the true frequency does, and must lose to it.
      const double unseen = residuals_.unseenSwings(ended->point);
      const double score = (cost + 1e-6 * static_cast<double>(residuals_.size())) * (1 + std::min(unseen, 0.5));
      const bool aliases = unseen > 0.1;
      if (score < leader_.score) leader_ = {ended->point, ended->predicted, score, aliases};
    }
    if (!leader_.point.empty()) show(leader_.point, leader_.predicted, costOf(leader_.predicted));
  }

  void show(const Point& point, const std::vector<double>& predicted, double cost) {
    best_ = point;
    predicted_ = predicted;
    cost_ = cost;
    hasNews_ = true;
  }

  bool isGood() const {
    return !best_.empty() && !leader_.aliases && std::ranges::all_of(residuals_.series, [&](const Series& series) {
      const Scatter scatter(series, predicted_);
      // Few points cannot show a pattern, so they must lie close.
      return !scatter.hasPattern && scatter.rms < (series.time.size() < 50 ? 0.1 : 0.7) * series.spread;
    });
  }

  void chooseStart() {
    // Where no model fits the data, the starts come to agree, though they may also agree on missing the data wholly.
    const auto alike = std::ranges::count_if(ends_, [&](double cost) { return cost < (1 + 1e-3) * cost_; });
    const bool isSettled = alike >= 4 && !leader_.aliases && cost_ < 0.1 * static_cast<double>(residuals_.size());
    if (isGood() || isSettled || starts_ == kMostStarts || (scattered_ > 0 && candidates_.empty())) {
      if (best_.empty() && tally_.firstFailure) throw Error(*tally_.firstFailure);
      if (best_.empty())
        failRun("no-solution", {}, "every curve was too far from the data to compare; give a better start");
      phase_ = Phase::Polish;
    } else if (starts_ == 1) {
      startAt(presentValues(varied()), kFirstHorizon);
    } else if (scattered_ == 0) {
      phase_ = Phase::Scatter;
    } else {
      // A scattered point is judged by the data that its descent begins with.
      const bool grows = starts_ % 2 == 1;
      const auto next = std::ranges::min_element(candidates_, {}, grows ? &Candidate::early : &Candidate::whole);
      const Point start = next->point;
      candidates_.erase(next);
      startAt(start, grows ? kFirstHorizon : 1);
    }
  }

  void scatter() {
    const Point point = scatteredPoint(varied(), scattered_++);
    if (const auto predicted = residuals_.predict(point)) {
      residuals_.horizon = 4 * kFirstHorizon;
      const double early = costOf(*predicted);
      residuals_.horizon = 1;
      candidates_.push_back({point, costOf(*predicted), early});
    }
    if (scattered_ == 30 * (std::ssize(varied()) + 1)) phase_ = Phase::Search;
  }

  void polish() {
    cost_ = leader_.score = HUGE_VAL;
    phase_ = Phase::Polish;
    confirming_ = false;
    descendFrom(best_, 1);
  }

  /// The noise of each group is not known beforehand, so it is estimated from the group's residuals.
  std::vector<double> betterWeights() {
    const std::optional<Slopes> slopes =
        residuals_.groups > 1 ? residuals_.differentiate(best_, method_) : std::nullopt;
    std::vector<double> weights;
    if (!slopes) return weights;
    const std::vector<double> freedoms = uncertaintyOf(residuals_, best_, predicted_, *slopes).freedoms;
    std::vector<double> squares(freedoms.size());
    for (const Series& series : residuals_.series)
      squares[series.group] += std::pow(Scatter(series, predicted_).rms / series.spread, 2) * std::ssize(series.time);
    const auto tells = [&](std::size_t group) { return freedoms[group] >= Uncertainty::kLeastFreedom; };
    const auto noiseOf = [&](std::size_t group) { return std::max(std::sqrt(squares[group] / freedoms[group]), 1e-6); };
    // One that says too little is taken to be as noisy, for its spread, as the worst of the others.
    double worst = 0;
    for (std::size_t group = 0; group < freedoms.size(); ++group)
      worst = std::max(worst, tells(group) ? noiseOf(group) : 0);
    for (const Series& series : residuals_.series) {
      if (worst > 0) weights.push_back(1 / (series.spread * (tells(series.group) ? noiseOf(series.group) : worst)));
    }
    return weights;
  }

  void reweigh() {
    constexpr int kMostRounds = 6;
    const std::vector<double> weights = reweighings_++ < kMostRounds ? betterWeights() : std::vector<double>();
    std::vector<double> changes;
    for (std::size_t k = 0; k < weights.size(); ++k) changes.push_back(weights[k] / residuals_.series[k].weight);
    if (!changes.empty() && std::ranges::max(changes) > 1.05 * std::ranges::min(changes)) {
      for (std::size_t k = 0; k < weights.size(); ++k) residuals_.series[k].weight = weights[k];
      return polish();
    }
    phase_ = Phase::Confirm;
    confirming_ = true;
  }

  void confirm() {
    Residuals::Reference reference{predicted_, false, {}};
    if (!quick_) {
      reference = residuals_.confirm(best_, 1);
      if (raisesLevel(best_, reference, true)) return polish();
    }
    const SlopeMethod method = method_ == SlopeMethod::Exact ? SlopeMethod::Checked : method_;
    const std::optional<Slopes> slopes = residuals_.differentiate(best_, method);
    if (slopes && !slopes->exact && method_ == SlopeMethod::Exact) {
      method_ = SlopeMethod::Differences;
      return polish();
    }
    predicted_ = reference.values;
    if (slopes) uncertainty_ = uncertaintyOf(residuals_, best_, predicted_, *slopes);
    if (!slopes || !slopes->settled)
      uncertainty_.remarks.emplace_back(
          "The curves do not change smoothly with the parameters here, so the fit may "
          "not be the best, and its intervals are not to be trusted.");
    if (leader_.aliases) {
      uncertainty_.remarks.emplace_back(
          "The fitted curve swings between the points, where the data cannot show it. Other values may fit as well, so "
          "measure more often or give bounds.");
    }
    for (const Series& series : residuals_.series) {
      if (!Scatter(series, predicted_).hasPattern) continue;
      const std::string where =
          residuals_.series.back().experiment > 0 ? fmt::format(" in experiment {}", series.experiment + 1) : "";
      uncertainty_.remarks.push_back(
          fmt::format("The residuals of {}{} follow a pattern. The model misses something in the data, or the noise "
                      "drifts, so the true intervals are wider.",
                      series.variable, where));
    }
    if (tally_.firstFailure) tellOfFailures(tally_.failed, tally_.runs, *tally_.firstFailure, Severity::Note);
    Diagnostics once;
    for (Diagnostic& each : reference.diagnostics) once.add(std::move(each));
    hasNews_ = true;
    finish(reference.confirmed, once.all());
  }

  Json answer(std::string& data) const override {
    Json fit = {{"parameters", Json::array()},
                {"correlations", uncertainty_.correlations},
                {"signals", Json::array()},
                {"starts", starts_},
                {"remarks", uncertainty_.remarks}};
    for (std::size_t k = 0; k < best_.size(); ++k) {
      Json estimate = {{"name", varied()[k].name}, {"value", best_[k]}, {"atBound", varied()[k].isAtBound(best_[k])}};
      if (k < uncertainty_.standardErrors.size() && std::isfinite(uncertainty_.standardErrors[k])) {
        const double half = uncertainty_.factors[k] * uncertainty_.standardErrors[k];
        estimate["standardError"] = uncertainty_.standardErrors[k];
        estimate["interval"] = Json::array({best_[k] - half, best_[k] + half});
      }
      fit["parameters"].push_back(std::move(estimate));
    }
    double squares = 0;
    for (const Series& series : residuals_.series) {
      const Scatter scatter(series, predicted_);
      squares += scatter.rms * scatter.rms * static_cast<double>(series.time.size());
      fit["signals"].push_back(
          {{"experiment", series.experiment},
           {"variable", series.variable},
           {"time", attach(data, series.time)},
           {"fitted", attach(data, std::span(predicted_).subspan(series.first, series.time.size()))},
           {"residuals", attach(data, scatter.residuals)},
           {"rms", scatter.rms}});
    }
    fit["rms"] = std::sqrt(squares / static_cast<double>(residuals_.size()));
    return fit;
  }

  struct Candidate {
    Point point;
    // Its cost on all of the data, and on their beginning.
    double whole;
    double early;
  };

  /// The best that any start has come to.
  struct Leader {
    Point point;
    std::vector<double> predicted;
    double score = HUGE_VAL;
    bool aliases = false;
  };

  Residuals residuals_;
  Leader leader_;
  Phase phase_ = Phase::Begin;
  SlopeMethod method_ = SlopeMethod::Exact;
  std::unique_ptr<Descent> descent_;
  int starts_ = 0;
  std::vector<double> ends_;  ///< The cost that each start has come to.
  int scattered_ = 0;
  std::vector<Candidate> candidates_;
  int reweighings_ = 0;

  Point best_;
  std::vector<double> predicted_;
  double cost_ = HUGE_VAL;
  Uncertainty uncertainty_;
};

}  // namespace

std::unique_ptr<Study> makeFit(Compiler& compiler, const Setup& setup, const Json& question) {
  return std::make_unique<Fit>(compiler, setup, question);
}

}  // namespace orrery::service::study
