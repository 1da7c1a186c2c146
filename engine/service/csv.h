#pragma once

#include <span>
#include <string>
#include <string_view>

/// Writing a result as CSV.
namespace orrery::service {

/// A field that a spreadsheet takes for text.
void appendQuoted(std::string& text, std::string_view field);

/// A line for each time, with its row of the table. Numbers have the fewest digits that read back the same.
void appendRows(std::string& text, std::span<const double> times, std::span<const double> table);

}  // namespace orrery::service
