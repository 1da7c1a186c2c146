#pragma once

#include <cstdint>
#include <vector>

/// Code leaves the argument of each operation that could hide something between two evaluations in a slot, so that the
/// runtime can follow it. An argument is usually simple even where the result is flat.
namespace orrery::vm {

enum class WatchKind : std::uint8_t {
  Sign,       ///< Something switches where it passes zero: a relation, `min`, `max`, `abs` or `sign`.
  Cell,       ///< Something switches where it passes a whole number: a rounding, or a table's knot.
  Phase,      ///< Of a periodic function, in radians.
  Exponent,   ///< Of an exponential, a sigmoid or a high power.
  Magnitude,  ///< Something is singular at zero: a divisor, or the argument of a root or a logarithm.
  // These are slots that the code needs for other reasons too.
  Crossing,     ///< Like `Sign`, but an event handles it.
  Rounding,     ///< Like `Cell`, but an event handles it.
  Curve,        ///< Its points are joined up later, as those of a delay's input are.
  Root,         ///< An unknown of a nonlinear loop.
  Orientation,  ///< The sign of a nonlinear loop's determinant, which tells neighbouring branches apart.
};

struct Watch {
  WatchKind kind = WatchKind::Sign;
  int slot = 0;
  int count = 1;
  /// For the argument of a root: a slot with the amount by which it may be negative and count as zero. Else -1.
  int slack = -1;
  int jump = -1;  ///< The source of a relation or `sign` whose result jumps at this watch's zero. Else -1.
};

/// What a function watches in one call, in the order in which it came to it. The first slot holds the number of the
/// slot after the last entry. Each entry is a `traceTag` and a value.
struct Trace {
  int slot = 0;
  int capacity = 0;  ///< In entries.
  int source = 0;
};

constexpr int kTraceKinds = 16;
/// `site` tells the operations of all functions apart.
constexpr int traceTag(int site, WatchKind kind) { return site * kTraceKinds + static_cast<int>(kind); }

struct WatchList {
  std::vector<Watch> watches;
  std::vector<Trace> traces;
};

}  // namespace orrery::vm
