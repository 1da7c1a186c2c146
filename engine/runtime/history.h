#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>

/// The past of signals, for `delay` and `spatialDistribution`.
namespace orrery::runtime {

struct HistoryPoint {
  double position;
  double value;
};

/// A jump in the input is two points at one time. With a constant delay it comes out at an event: until `release`
/// passes it, the line goes on giving what came before it.
class DelayLine {
 public:
  enum class Point : std::uint8_t { Smooth, AfterKink, AfterEvent };
  struct Reading {
    double value = 0;
    double position = 0;  ///< Among the points, counted from the start of the run.
  };

  /// Points older than `longest` are dropped.
  void record(double time, double value, double longest);
  /// The input has a jump or a kink here.
  void recordBreak(double time, double value, bool schedule);
  Reading at(double time) const;
  bool empty() const { return points_.empty(); }

  /// When the oldest jump went in that has yet to come out; infinity if there is none.
  double nextJump() const;
  /// Exactly those jumps have come out that this delay lets out by this time. A longer delay takes some back.
  void release(double time, double delay);

 private:
  const HistoryPoint& point(std::size_t number) const { return points_[number - dropped_]; }
  double slope(std::size_t number, double secant) const;

  std::deque<HistoryPoint> points_;
  // Points are numbered from the start of the run.
  std::size_t dropped_ = 0;
  std::deque<std::size_t> released_;  ///< The point after each jump that has come out.
  std::deque<std::size_t> jumps_;     ///< The point after each jump that has not.
};

/// What is carried along the unit interval. It is stored by its place in the moving material, where it never changes.
class Transport {
 public:
  Transport(std::span<const double> points, std::span<const double> values, double position);

  void record(double in0, double in1, double position, bool forwards);
  /// At end 0 or 1.
  double at(int end, double position) const;

 private:
  double valueAt(double place) const;

  std::deque<HistoryPoint> points_;
  double position_;
};

}  // namespace orrery::runtime
