#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Appends the item, after a separator unless it is the first.
void addListed(std::string& list, std::string_view item, std::string_view separator = ", ");

std::string commaList(std::span<const std::string> items);

/// "a, b and c"
std::string inWords(const std::vector<std::string>& items);

}  // namespace orrery
