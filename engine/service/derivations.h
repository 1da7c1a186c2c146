#pragma once

#include <string>
#include <vector>

#include "flat/notation/derivation.h"
#include "service/json.h"
#include "service/pipeline.h"

namespace orrery::service {

/// Those of the bond graphs and Lagrangians in a compiled model, which is often none.
std::vector<flat::Derivation> derivationsOf(syntax::Sources& sources, const Compilation& compilation,
                                            flat::Attempt* attempt = nullptr);
/// The verdict on a student's causal strokes, or on the formula that they typed for a question.
Json judgeAttempt(syntax::Sources& sources, const Compilation& compilation, const Json& attempt);

Json toJson(const std::vector<flat::Derivation>& derivations);
std::string toText(const std::vector<flat::Derivation>& derivations);
/// The body of a document that uses `amsmath`.
std::string toLatex(const std::vector<flat::Derivation>& derivations);

}  // namespace orrery::service
