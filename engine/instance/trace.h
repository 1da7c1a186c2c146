#pragma once

#include <cstdint>
#include <vector>

#include "instance/instance.h"

namespace orrery::instance {

/// All that the typing of one text has asked of the model, in order, with each instance named by the way to it from the
/// text's own. Another instance that gives the same answers would be typed alike.
class Trace {
 public:
  enum class Kind : std::uint8_t {
    // These reach `instance` from that of step `from`.
    Root,
    Member,
    Element,
    Inner,
    // These are about the instance of step `from`.
    ReadValue,
    MakeStructural,
    FindStructural,
    FindTunable,
  };
  struct Step {
    Kind kind = Kind::Root;
    int from = 0;
    Instance* instance = nullptr;
  };

  explicit Trace(Instance& root) : root_(root) {}

  /// `member` is null if there is none.
  void reachMember(Instance& owner, Instance* member);
  void reachInner(Instance& outer, Instance& inner);
  void note(Kind kind, Instance& instance);
  void spoil() { isSpoilt_ = true; }

  /// The step that reached the instance. If none has, that spoils the trace.
  int stepOf(Instance& instance);
  bool isSpoilt() const { return isSpoilt_; }
  const std::vector<Step>& steps() const { return steps_; }

 private:
  void reach(Kind kind, Instance& from, Instance& found);
  int add(const Step& step);

  Instance& root_;
  std::vector<Step> steps_ = {{Kind::Root, 0, &root_}};
  bool isSpoilt_ = false;
};

}  // namespace orrery::instance
