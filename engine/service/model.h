#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/settings.h"
#include "service/names.h"
#include "service/pipeline.h"

namespace orrery::service {

/// The settings that the user gave. The rest come from the `experiment` annotation, and then the defaults.
using Choices = flat::Experiment;

enum class VariableKind : std::uint8_t { State, Algebraic, Discrete, Parameter, Constant };

/// A model compiled through every stage. Copies share the program, and each has parameter values of its own.
class Model {
 public:
  explicit Model(std::shared_ptr<Compilation> compilation);

  const Compilation& compilation() const { return *compilation_; }
  Compilation& compilation() { return *compilation_; }
  const flat::Model& flat() const { return compilation_->flat; }
  const ResultNames& names() const { return *names_; }
  const std::vector<Override>& overrides() const { return overrides_; }

  /// A row holds the states, or so many `columns` if they are fewer.
  runtime::Settings settings(const Choices& choices = {}, int columns = std::numeric_limits<int>::max()) const;
  VariableKind kind(int variable) const;
  bool isSettable(int variable) const;
  bool isTunable(int variable) const;
  /// Scalars that are neither parameters nor constants.
  int unknownCount() const;

  /// The value, as compiled, of a parameter or constant, or of an expression of those, if it is known before a run.
  std::optional<ir::Value> value(int variable) const;
  std::optional<ir::Value> value(const ir::Expr& expression) const;

  /// Replaces the parameters that the model was given. False, with nothing changed, if that takes compiling again.
  bool tune(const std::vector<flat::Override>& parameters);

 private:
  bool applyLiteral(const flat::Override& parameter, std::vector<Override>& overrides) const;

  std::shared_ptr<Compilation> compilation_;
  std::shared_ptr<const ResultNames> names_;
  std::vector<Override> overrides_;
};

}  // namespace orrery::service
