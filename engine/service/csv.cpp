#include "service/csv.h"

#include <fmt/compile.h>

#include <vector>

namespace orrery::service {

void appendQuoted(std::string& text, std::string_view field) {
  text += '"';
  for (const char c : field) {
    // No name starts like a formula, but a spreadsheet that splits at semicolons or tabs may start a cell within one.
    const std::size_t last = text.find_last_not_of(" \"");
    const bool startsCell = last != std::string::npos && (text[last] == ';' || text[last] == '\t');
    if (startsCell && std::string_view("=+-@").find(c) != std::string_view::npos) text += '\'';
    text.append(c == '"' ? 2 : 1, c);
  }
  text += '"';
}

void appendRows(std::string& text, std::span<const double> times, std::span<const double> table) {
  constexpr std::size_t kLongestCell = 25;  // As in "-2.2250738585072014e-308,".
  if (times.empty()) return;
  const std::size_t width = table.size() / times.size();
  text.reserve(text.size() + (times.size() + table.size()) * kLongestCell);
  std::vector<char> line((1 + width) * kLongestCell);
  for (std::size_t row = 0; row < times.size(); ++row) {
    char* end = line.data();
    for (std::size_t k = 0; k <= width; ++k) {
      const double number = k == 0 ? times[row] : table[row * width + k - 1];
      end = fmt::format_to(end, FMT_COMPILE("{}"), number == 0 ? 0.0 : number);
      *end++ = k < width ? ',' : '\n';
    }
    text.append(line.data(), end - line.data());
  }
}

}  // namespace orrery::service
