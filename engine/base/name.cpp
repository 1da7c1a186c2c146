#include "base/name.h"

#include <tsl/robin_set.h>

#include <cstdint>
#include <deque>

namespace orrery {
namespace {

/// Every identifier that is parsed comes through here, so the hash (FNV-1a) is a cheap one.
struct TextHash {
  std::size_t operator()(std::string_view text) const {
    std::uint32_t hash = 2166136261U;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return hash;
  }
  std::size_t operator()(const std::string* spelling) const { return (*this)(*spelling); }
};

struct SameText {
  using is_transparent = void;

  bool operator()(const std::string* spelling, std::string_view text) const { return *spelling == text; }
  bool operator()(const std::string* a, const std::string* b) const { return *a == *b; }
};

struct Spellings {
  std::deque<std::string> texts;
  tsl::robin_set<const std::string*, TextHash, SameText, std::allocator<const std::string*>, true> index{4096};
};

}  // namespace

Name::Name(std::string_view spelling) {
  if (spelling.empty()) return;
  static Spellings pool;
  const auto known = pool.index.find(spelling);
  spelling_ = known != pool.index.end() ? *known : *pool.index.insert(&pool.texts.emplace_back(spelling)).first;
}

const std::string& Name::str() const {
  if (spelling_ != nullptr) return *spelling_;
  static const std::string kEmpty;
  return kEmpty;
}

}  // namespace orrery
