#include "base/name.h"

#include <unordered_set>

namespace orrery {
namespace {

struct SpellingHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

}  // namespace

Name::Name(std::string_view spelling) {
  static std::unordered_set<std::string, SpellingHash, std::equal_to<>> pool;
  if (spelling.empty()) return;
  auto found = pool.find(spelling);
  if (found == pool.end()) found = pool.emplace(spelling).first;
  spelling_ = &*found;
}

const std::string& Name::str() const {
  static const std::string kEmpty;
  return spelling_ != nullptr ? *spelling_ : kEmpty;
}

}  // namespace orrery
