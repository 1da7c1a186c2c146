#include "base/source.h"

#include <algorithm>

namespace orrery {
namespace {

/// UTF-16 code units of the character that starts with this byte; none for a continuation byte.
int codeUnits(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if ((value & 0xC0U) == 0x80U) return 0;
  return value >= 0xF0U ? 2 : 1;
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string text, bool inLibrary, const Language& language)
    : path_(std::move(path)), text_(std::move(text)), inLibrary_(inLibrary), language_(&language) {}

const std::vector<std::uint32_t>& SourceFile::lineStarts() const {
  if (lineStarts_.empty()) {
    lineStarts_.push_back(text_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::uint32_t i = 0; i < text_.size(); ++i) {
      if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) lineStarts_.push_back(i + 1);
    }
  }
  return lineStarts_;
}

Position SourceFile::position(std::uint32_t offset) const {
  const auto& starts = lineStarts();
  const auto next = std::upper_bound(starts.begin() + 1, starts.end(), offset);
  Position result{static_cast<int>(next - starts.begin()), 1};
  for (std::uint32_t i = *(next - 1); i < offset && i < text_.size(); ++i) result.column += codeUnits(text_[i]);
  return result;
}

std::uint32_t SourceFile::offset(Position position) const {
  const std::string_view text = line(position.line);
  std::size_t i = 0;
  for (int column = 1; i < text.size() && (column < position.column || codeUnits(text[i]) == 0); ++i) {
    column += codeUnits(text[i]);
  }
  return static_cast<std::uint32_t>(text.data() - text_.data() + i);
}

std::string_view SourceFile::line(int number) const {
  const auto& starts = lineStarts();
  const int last = static_cast<int>(starts.size());
  const std::string_view rest = std::string_view(text_).substr(starts[std::clamp(number, 1, last) - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

}  // namespace orrery
