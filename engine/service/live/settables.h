#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flat/scalar/system.h"
#include "runtime/live/script.h"
#include "service/model.h"

namespace orrery::service {

/// Whether a scalar is a parameter behind something that is made once. That is an external object, a text,
/// an impure call, a parameter that initialization finds, the period of a clock, or the length of a delay's history.
flat::scalar::ByVariable<bool> settledParameters(const flat::scalar::System& system);

/// What can be set during a run, by name: the inlets of a model, and its tunable parameters.
class Settables {
 public:
  /// A usage error unless the model was compiled to be steered. It must outlive this.
  explicit Settables(const Model& model);

  /// Null if the name is not that of an inlet.
  const flat::Inlet* inlet(const std::string& name) const;
  /// Adds a value to the change. False if it is that of a parameter which cannot change during a run. A name that is
  /// neither an input nor a parameter, or a value that is not of its type, is a usage error.
  bool add(runtime::Change& change, const std::string& name, double value) const;
  /// The same, with a usage error in place of false.
  void require(runtime::Change& change, const std::string& name, double value) const;

 private:
  const Model& model_;
  std::map<std::string, const flat::Inlet*> inlets_;
  flat::scalar::ByVariable<bool> settled_;
};

}  // namespace orrery::service
