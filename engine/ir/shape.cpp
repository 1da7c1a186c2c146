#include "ir/shape.h"

#include "base/arena.h"
#include "base/hash_map.h"

namespace orrery::ir {
namespace {

/// A shape is found from the one that lacks its last size.
struct LastSize {
  const Dims* before = nullptr;
  int size = 0;

  bool operator==(const LastSize&) const = default;
  std::size_t hash() const { return hashOfPair(before, size); }
};

struct Shapes {
  Arena arena;
  HashMap<LastSize, const Dims*> index;
};

constinit const Dims kNoDims;

}  // namespace

const Dims& Shape::list() const { return empty() ? kNoDims : *dims_; }

void Shape::append(const int* first, const int* last) {
  for (; first != last; ++first) {
    static Shapes pool;
    const Dims*& known = pool.index[{dims_, *first}];
    if (known == nullptr) {
      Dims& added = pool.arena.add<Dims>(list());
      added.push_back(*first);
      known = &added;
    }
    dims_ = known;
  }
}

Shape Shape::followedBy(Shape rest) const {
  if (empty()) return rest;
  Shape whole = *this;
  whole.append(rest.begin(), rest.end());
  return whole;
}

Shape Shape::with(std::size_t dimension, int size) const {
  Shape changed(begin(), begin() + dimension);
  changed.append(&size, &size + 1);
  changed.append(begin() + dimension + 1, end());
  return changed;
}

}  // namespace orrery::ir
