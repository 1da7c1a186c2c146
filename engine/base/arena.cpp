#include "base/arena.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace orrery {
namespace {

constexpr std::size_t kSmallestBlock = 16U << 10U;
/// Large, so that the memory of a large arena is of use to large vectors afterwards.
constexpr std::size_t kLargestBlock = 64U << 20U;

}  // namespace

/// Destroys an object or frees a block. A block begins with its own, so it outlasts all that lies in it.
struct Arena::Cleanup {
  Cleanup* earlier;
  void* object;
  void (*run)(void*);
};

Arena::~Arena() {
  while (latest_ != nullptr) {
    const Cleanup cleanup = *latest_;
    latest_ = cleanup.earlier;
    cleanup.run(cleanup.object);
  }
}

void* Arena::allocate(std::size_t size, std::size_t alignment) {
  const std::size_t gap = -reinterpret_cast<std::uintptr_t>(next_) & (alignment - 1);
  if (gap + size <= room_) {
    std::byte* start = next_ + gap;
    next_ = start + size;
    room_ -= gap + size;
    return start;
  }
  // With room to spare, a long list can go on growing in place.
  const std::size_t bytes = size + (size / 2) + std::clamp(total_ / 2, kSmallestBlock, kLargestBlock);
  void* block = ::operator new(bytes);
  latest_ = new (block) Cleanup{latest_, block, [](void* own) { ::operator delete(own); }};
  next_ = static_cast<std::byte*>(block) + sizeof(Cleanup);
  room_ = bytes - sizeof(Cleanup);
  total_ += bytes;
  return allocate(size, alignment);
}

void* Arena::lengthen(const void* bytes, std::size_t size, std::size_t more, std::size_t alignment) {
  if (size == 0) return allocate(more, alignment);
  if (static_cast<const std::byte*>(bytes) + size != next_ || more > room_)
    return std::memcpy(allocate(size + more, alignment), bytes, size);
  return static_cast<std::byte*>(allocate(more, 1)) - size;
}

void Arena::atEnd(void* object, void (*destroy)(void*)) {
  void* place = allocate(sizeof(Cleanup), alignof(Cleanup));
  latest_ = new (place) Cleanup{latest_, object, destroy};
}

}  // namespace orrery
