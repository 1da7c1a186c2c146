#pragma once

#include <cstdint>
#include <vector>

#include "service/study/gauge.h"
#include "service/study/study.h"

namespace orrery::service::study {

/// A study whose runs do not depend on each other, so that other engines can make some of them.
///
/// A confirmed run at the centre chooses how fine the quick ones must be. At the end, those with the most extreme
/// measures and parameters are confirmed too, and if one was not fine enough, all are made again.
class Ensemble : public Study {
 public:
  struct Design {
    std::vector<Varied> varied;  ///< Their values are the centre.
    std::size_t runs = 0;
    std::vector<Limit> limits;
    std::vector<std::string> curves;
  };

  Ensemble(Compiler& compiler, Setup setup, Model model, const Design& design, const Json& question);

  Json ask(const std::string& call, const Json& request, std::string_view bulk, std::string& data) override;

 protected:
  virtual Point pointOf(std::size_t run) const = 0;

  std::size_t runCount() const { return states_.size(); }
  bool isMade(std::size_t run) const { return states_[run] >= State::Done; }
  /// For each run, or NaN: the measure with this number, or after the measures, a curve at one of `times_`.
  std::vector<double> column(std::size_t number) const;

  const std::vector<std::string> curves_;
  Trials trials_;
  Gauge gauge_;
  const std::vector<double>& times_ = gauge_.times();

 private:
  enum class State : std::uint8_t { Open, Done, Failed };

  void step() override;
  void describe(Json& progress) const override;

  std::size_t width() const { return gauge_.limits().size() + curves_.size() * times_.size(); }
  void placeRows();
  /// As a batch carries it.
  std::vector<double> finenessAsNumbers() const;
  void begin();
  Trace attempt(std::size_t run);
  /// Whether it failed, and then its numbers.
  std::vector<double> perform(std::size_t run);
  void record(std::size_t run, std::span<const double> outcome);
  void accept(std::string_view bytes);
  void chooseChecks();
  void check();
  void conclude();

  std::vector<State> states_;
  std::vector<double> outcomes_;  ///< Column by column.
  std::size_t next_ = 0;          ///< The runs before it are made or claimed.
  std::size_t made_ = 0;
  std::size_t failed_ = 0;
  std::size_t shown_ = 0;  ///< How many had been made when the answer last changed.
  std::vector<std::size_t> checks_;
  bool confirmed_ = true;
  Diagnostics warnings_;
};

}  // namespace orrery::service::study
