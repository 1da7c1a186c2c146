#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/modes/mode.h"

namespace orrery::runtime {

/// The modes that a pass has needed so far. It starts with the model as it was first compiled.
class Modes {
 public:
  Modes(const Problem& problem, PassState& state);

  Mode& first() const { return *all_.front(); }
  Mode& current() const { return *current_; }
  void choose(Mode& mode) { current_ = &mode; }
  const std::vector<std::unique_ptr<Mode>>& all() const { return all_; }

  /// Of those that have taken steps.
  bool heldByGrowth() const;
  /// Whether the variables that only the rows show may do something between two rows.
  bool outputsMayHide() const;
  /// The error that a step may make in a state of the first variant, where that is zero; 0 if it never was a state.
  double allowedError(int state) const;

  /// With the present surfaces. It has its parameters, but no other values. Throws as `Variants::compile` does.
  Mode& find(const std::vector<bool>& positions, bool slips = false);
  /// A mode that is yet to be initialized. It takes the place of any other with these positions.
  Mode& create(const std::vector<bool>& positions);
  /// From now on, modes have these surfaces too. False if they had, or if the surfaces cannot be differentiated.
  bool addSurfaces(const vm::SurfacePlace& place);
  /// Whether the current mode lacks some.
  bool isOutdated() const { return current_->instance.model().variant.surfaces != surfaces_; }
  /// How many derivatives modes have of the surfaces at a place.
  int orderAt(SourceRange place) const;
  /// The positions of the switches, as the slots of the current mode tell them.
  std::vector<bool> guessPositions() const;

 private:
  Mode& add(const vm::Variant& variant);

  const Problem& problem_;
  PassState& state_;
  std::vector<std::unique_ptr<Mode>> all_;
  Mode* current_;
  std::vector<vm::SurfacePlace> surfaces_;
  std::vector<vm::SurfacePlace> refused_;
  std::map<std::pair<std::vector<bool>, bool>, Mode*> known_;  ///< By positions and slips.
  std::map<std::pair<std::vector<bool>, bool>, Diagnostic> failures_;
};

}  // namespace orrery::runtime
