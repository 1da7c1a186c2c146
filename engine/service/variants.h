#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "service/pipeline.h"
#include "symbolic/graph.h"

namespace orrery::service {

/// The variants that one run has asked for. They are compiled with that run's parameters.
class Variants final : public runtime::Variants {
 public:
  struct Compiled {
    vm::Variant variant;
    std::shared_ptr<structure::SortedSystem> sorted = {};
    std::shared_ptr<const Executable> executable = {};  ///< Null if it has failed.
    Diagnostic failure = {};
  };

  /// What the variants are of: the whole model, or one of its independent parts.
  struct Subject {
    std::function<flat::scalar::System()> scalarize;
    const Executable* first = nullptr;
    vm::SharedCode* shared = nullptr;
  };

  /// The compilation must outlive this.
  explicit Variants(Compilation& compilation);
  Variants(Compilation& compilation, Subject subject) : compilation_(compilation), subject_(std::move(subject)) {}

  const runtime::Model& compile(const vm::Variant& variant, const std::vector<double>& values) override;
  std::vector<bool> positions(const std::vector<double>& values) override;

  /// Of a model that `compile` has given, or of the first variant.
  const Executable& executableOf(const runtime::Model& model) const;
  /// "switch.off is false and time > 1 is true"
  std::string describe(const std::vector<bool>& positions) const;
  /// The conditions that positions stand for, once `positions` has been called, and the system that they are part of.
  std::span<const symbolic::NodeId> switches() const { return switches_; }
  const std::shared_ptr<flat::scalar::System>& surveyed() const { return surveyed_; }
  /// To explain a mode, once `positions` has been called: it has no surfaces, slips, initialization or executable.
  Compiled sortAt(const std::vector<bool>& positions) const;

 private:
  const flat::scalar::System& scalarWith(const std::vector<double>& values);
  Diagnostic explain(const vm::Variant& variant, Diagnostic failure) const;

  Compilation& compilation_;
  Subject subject_;
  std::vector<Compiled> compiled_;
  std::shared_ptr<flat::scalar::System> scalar_;  ///< What every variant is sorted from.
  std::shared_ptr<flat::scalar::System> surveyed_;
  std::vector<symbolic::NodeId> switches_;  ///< In `surveyed_`.
};

}  // namespace orrery::service
