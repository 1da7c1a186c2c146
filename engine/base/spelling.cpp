#include "base/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace orrery {
namespace {

constexpr std::size_t kLongestCompared = 100;

/// Optimal string alignment distance, ignoring letter case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) {
    return std::tolower(static_cast<unsigned char>(x)) == std::tolower(static_cast<unsigned char>(y));
  };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

Name closestSpelling(std::string_view written, const std::vector<Name>& candidates) {
  if (written.size() > kLongestCompared) return {};
  Name best;
  std::size_t bound = written.size() / 3 + 1;
  for (const Name candidate : candidates) {
    if (candidate == written || candidate.str().size() > kLongestCompared) continue;
    const std::size_t distance = editDistance(written, candidate.str());
    if (distance < bound) {
      bound = distance;
      best = candidate;
    }
  }
  return best;
}

void failUnknown(SourceRange range, Name written, std::string message, const std::vector<Name>& candidates) {
  Diagnostic diagnostic{"unknown-name", range, std::move(message)};
  if (const Name closest = closestSpelling(written.str(), candidates); !closest.empty()) {
    diagnostic.message += fmt::format("; did you mean '{}'?", closest.str());
    diagnostic.fixes.push_back({range, closest.str()});
  }
  throw Error(std::move(diagnostic));
}

}  // namespace orrery
