#include "service/study/compiler.h"

namespace orrery::service::study {

Model Compiler::compile(const Request& request) {
  last_.reset();
  return last_.emplace(compileToRun(sources_, request, diagnostics_ = {}));
}

Model Compiler::reuse(const Request& request) {
  const bool serves = last_ && last_->compilation().request.model == request.model &&
                      request.steering == flat::Steering::None && last_->tune(request.parameters);
  return serves ? *last_ : compile(request);
}

void Compiler::filesChanged() {
  ++edition_;
  last_.reset();
}

}  // namespace orrery::service::study
