#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// How closely watches are followed in one pass.
struct Resolution {
  double span = 1;  ///< The duration of the run.
  double relative = 1e-6;
  double stride = 1;
  double shortest = 0;  ///< No shorter interval is divided.
};

/// A time at which to look before going further.
struct Split {
  enum class Reason : std::uint8_t {
    None,
    NoHistory,  ///< Two points tell nothing of what lies between them.
    Dip,        ///< An argument may come much nearer to its boundary than either end shows.
    Pace,       ///< An argument moves too far at once, and will go on doing so.
  };
  double time = HUGE_VAL;
  Reason reason = Reason::None;

  explicit operator bool() const { return reason != Reason::None; }
};

/// Follows a list of watches from one accepted point to a candidate for the next, and tells whether the two ends show
/// all that lies between them.
///
/// Each argument is enclosed between two parabolas through both ends. Their curvature comes from the point before,
/// widened by how much that estimate has changed. That is sound where the argument is tame, and it is tame where all
/// the operations inside it are resolved, which their own watches see to.
class Watcher {
 public:
  Watcher(const vm::WatchList& list, double* slots, const Resolution& resolution);

  /// Adds a curve that must stay within `allowance` of its chords. Call it before any other.
  void follow(int slot, double allowance);
  bool empty() const { return watches_.empty() && list_.traces.empty(); }

  /// Before an evaluation, so that a branch that is not taken leaves nothing.
  void clear();
  /// After it: the candidate.
  void read(double time);
  void accept();
  /// The candidate is too far off, but helps to judge nearer ones, unless whole swings may lie before it.
  void reject(Split::Reason reason);
  /// The next accepted point has nothing to do with those before, as after an event or a kink.
  void forget();
  /// Something has happened, so every phase is followed again.
  void alert() { quietPoints_ = 0; }
  /// After an event, which may rightly leave arguments faint, as the last hops of a ball are.
  void trustAgain();

  /// `step` is the length of the solver's step. If `roughly`, it looks only at what a kink in between cannot disturb.
  Split split(double step, bool roughly);
  /// After a split for `Pace` has been accepted: how long the next interval may be, against that one.
  double growth() const { return growth_; }

  /// Where a divisor passes zero in the interval, as a fraction of it; or 1.
  double poleCrossing();
  /// Whether a divisor, or a determinant, is collapsing to the rounding of what it once was.
  bool collapses() const;

  /// Finds the kinks that lie between the ends, and gives whether there are any.
  bool findKinks();
  /// Appends how far each of those is from its boundary, at the accepted point or the candidate; negative once past it.
  void appendMargins(std::vector<double>& margins, bool atCandidate) const;
  std::size_t kinkCount() const { return kinks_.size(); }
  /// Given their margins on either side of the first, whether any has passed its boundary other than by a jump.
  bool crossesSmoothly(std::span<const double> before, std::span<const double> after) const;
  /// None has. An argument that keeps jumping for no cause that is watched is set by noise, and is ignored for a while.
  void noteJumps();
  void dropKinks() { kinks_.clear(); }

  /// An argument that is only rounding would be divided without end. So after much dividing, the caller should call
  /// `Instance::disturb`, and then `takeNoise`.
  bool wantsNoise() const;
  void takeNoise(const Instance& instance);

 private:
  struct Point {
    double time = 0;
    std::vector<double> values;  ///< NaN for those that were not evaluated.
    std::vector<int> tags;       ///< See `vm::traceTag`.
    std::vector<int> positions;  ///< The first `count` are those that have values.
    std::size_t count = 0;

    std::span<const int> present() const { return {positions.data(), count}; }
  };
  struct Track {
    int slot = 0;
    int slack = vm::kNoSlot;
    double allowance = 0;  ///< For a curve that was added.
    double peak = 0;
    double rounding = 0;  ///< As last measured.
    double measured = 0;  ///< The size of the argument then.
    double noise = 0;     ///< What it has shown by behaving like noise.
    int suspicions = 0;
    double slope = std::nan("");  ///< Over the last accepted interval.
    double bend = std::nan("");   ///< The second divided difference that ended there.
  };
  struct Kink {
    int position;
    double boundary;
    double side;
    double change;  ///< Over the whole interval.
  };
  struct Enclosure;

  void addTrack(int slot, int tag, int slack);
  vm::WatchKind kind(int position) const { return static_cast<vm::WatchKind>(next_.tags[position] % vm::kTraceKinds); }
  bool comparable(const Point& point, int position) const {
    return point.tags[position] == next_.tags[position] && !std::isnan(point.values[position]);
  }
  static void suspectNoise(Track& track, double size);
  double shrinkage(int position) const;
  double rounding(int position) const { return tracks_[position].rounding * shrinkage(position); }
  double noise(int position) const;
  double bend(int position) const;
  double radians() const;
  double allowance(int position, double noise) const;
  bool isCalm(int position, double length, double reach) const;
  std::span<const int> restless();
  Split::Reason judge(int position, double step, bool roughly, double& fraction);

  const vm::WatchList& list_;
  double* slots_;
  Resolution resolution_;
  double curveShare_;         ///< Of its peak, by which a curve may leave its chords.
  std::vector<int> watches_;  ///< The positions that are not in a trace.
  std::vector<int> cleared_;  ///< The slots that nothing else needs.
  std::vector<int> traceStarts_;
  std::vector<Track> tracks_;
  Point here_;
  Point next_;
  Point beyond_;
  double before_ = 0;  ///< The time of the accepted point before `here_`.
  bool started_ = false;
  bool crowded_ = false;
  double growth_ = HUGE_VAL;
  std::vector<int> restless_;  ///< The positions that are not calm, if `screened_`.
  bool screened_ = false;
  std::vector<Kink> kinks_;
  double step_ = 0;
  std::int64_t quietPoints_ = 0;  ///< Within the solver's steps, since the last `alert`.
  int rejections_ = 0;            ///< In a row.
  // Since the noise was measured.
  int doubts_ = 0;
  int accepted_ = 0;
  bool knowsNoise_ = false;
};

}  // namespace orrery::runtime
