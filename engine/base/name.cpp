#include "base/name.h"

#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

namespace orrery {
namespace {

/// Every identifier that is parsed comes through here, so the table is open-addressed and its hash (FNV-1a) is cheap.
class Spellings {
 public:
  const std::string* intern(std::string_view text) {
    std::uint32_t hash = 2166136261U;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    Slot& slot = slotFor(hash, text);
    if (slot.spelling != nullptr) return slot.spelling;
    slot = {hash, &spellings_.emplace_back(text)};
    if (2 * spellings_.size() > slots_.size()) grow();
    return &spellings_.back();
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    const std::string* spelling = nullptr;
  };

  Slot& slotFor(std::uint32_t hash, std::string_view text) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      Slot& slot = slots_[at];
      if (slot.spelling == nullptr || (slot.hash == hash && *slot.spelling == text)) return slot;
    }
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.spelling != nullptr) slotFor(slot.hash, *slot.spelling) = slot;
    }
  }

  std::deque<std::string> spellings_;
  std::vector<Slot> slots_ = std::vector<Slot>(4096);
};

}  // namespace

Name::Name(std::string_view spelling) {
  static Spellings pool;
  if (!spelling.empty()) spelling_ = pool.intern(spelling);
}

const std::string& Name::str() const {
  if (spelling_ != nullptr) return *spelling_;
  static const std::string kEmpty;
  return kEmpty;
}

}  // namespace orrery
