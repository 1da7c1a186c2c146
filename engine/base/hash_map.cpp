#include "base/hash_map.h"

namespace orrery {

WordMap::WordMap() = default;
WordMap::WordMap(const WordMap&) = default;
WordMap::WordMap(WordMap&&) noexcept = default;
WordMap& WordMap::operator=(const WordMap&) = default;
WordMap& WordMap::operator=(WordMap&&) noexcept = default;
WordMap::~WordMap() = default;

const WordMap::Cell* WordMap::find(std::uintptr_t key) const { return map_.find(key); }

WordMap::Cell& WordMap::operator[](std::uintptr_t key) { return map_[key]; }

}  // namespace orrery
