#pragma once

namespace orrery::runtime {

/// Switching that gets nowhere: a condition goes back and forth on its boundary, or an impact has not sent the model
/// back.
struct Stall {
  int source = 0;
  int impacts = 0;   ///< How many of its flips have set a state anew.
  double depth = 0;  ///< How far the model has sunk in since the last of those; 0 if that is not the matter.
  /// The time that this has taken; or else the period of flips that never end, if their swing is as good as none.
  double gap = 0;
};

}  // namespace orrery::runtime
