#pragma once

#include <string>
#include <vector>

#include "syntax/sources.h"

namespace orrery::syntax {

/// Moves the names that the text of a `package.order` lists to the front, in its order.
void putInOrder(std::vector<Name>& names, const std::string& order);

/// The classes of a package, whether written in it or in files of its folder, as its `package.order` lists them.
std::vector<Name> orderedClassNames(Sources& sources, const Class& package);

}  // namespace orrery::syntax
