#pragma once

#include <optional>

#include "service/model.h"

namespace orrery::service::study {

/// Compiles for the studies of one engine.
class Compiler {
 public:
  explicit Compiler(syntax::Sources& sources) : sources_(sources) {}

  /// Throws a `Refusal`.
  Model compile(const Request& request);
  /// The same, but it tunes the last model if that serves, as it does while a slider moves.
  Model reuse(const Request& request);
  /// Those of the last model.
  const Diagnostics& diagnostics() const { return diagnostics_; }

  /// It rises whenever the engine's files change.
  int edition() const { return edition_; }
  void filesChanged();

 private:
  syntax::Sources& sources_;
  int edition_ = 0;
  std::optional<Model> last_;
  Diagnostics diagnostics_;
};

}  // namespace orrery::service::study
