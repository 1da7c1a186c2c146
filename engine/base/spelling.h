#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"

namespace orrery {

/// The candidate that `written` is most likely a slip for, or the empty name if none is close.
Name closestSpelling(std::string_view written, const std::vector<Name>& candidates);

/// Fails for a name that does not exist, offering the closest candidate as a fix.
[[noreturn]] void failUnknown(SourceRange range, Name written, std::string message,
                              const std::vector<Name>& candidates);

}  // namespace orrery
