#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/model.h"

namespace orrery::runtime {

/// A piece of a model, compiled to run alone.
class Part {
 public:
  /// One quantity, as the whole model and as the part have it.
  struct Link {
    vm::Reading whole;
    int slot = 0;
  };

  virtual ~Part() = default;

  virtual const Model& model() const = 0;
  virtual Variants& variants() = 0;

  /// Takes a slot of the whole model. Throws if the part does not compute it.
  vm::Reading view(int slot) const {
    const auto found = views.find(slot);
    if (found == views.end()) unsupported({}, "a result that its part does not compute");
    return found->second;
  }

  std::unordered_map<int, vm::Reading> views;
  /// Of its variables; or if it computes joint variables, of the parameters through which it reads the other parts.
  std::vector<Link> links;
  bool mayHidePulses = false;  ///< See `structure::Extract`.
};

/// The parts of a model that do not affect each other, for one run. `slots` are those of the whole model, once it has
/// been initialized.
class Parts {
 public:
  /// The owners of a variable that is computed from several parts, and of a slot that is no result.
  static constexpr int kJoint = -2;
  static constexpr int kNobody = -1;

  virtual ~Parts() = default;

  virtual int ownerOf(int slot) const = 0;
  virtual std::unique_ptr<Part> compile(int part, const double* slots) = 0;
  /// What computes the joint variables in the slots that are `wanted`.
  virtual std::unique_ptr<Part> join(std::span<const int> wanted, const double* slots) = 0;

  int count = 0;
  int largest = 0;             ///< The most equations that a part has.
  int terminating = 0;         ///< So many of the first can end the run.
  bool repeatsStates = false;  ///< Several integrate the same state.
};

}  // namespace orrery::runtime
