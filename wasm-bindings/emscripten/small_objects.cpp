// `new` and `delete`. A compilation makes millions of small objects, which are cut from pages that each hold one size.
// That takes a few instructions and no header, where `malloc` searches and merges. An empty page goes back to `malloc`.
#include <malloc.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t kGrain = 8;
constexpr std::size_t kLargestSmall = 256;
constexpr std::uintptr_t kPageBytes = 1U << 14U;
/// Room for the header that `malloc` gives the next block, so that pages can lie side by side.
constexpr std::size_t kPageGap = sizeof(std::size_t);
static_assert(kPageGap < alignof(std::max_align_t), "a block of malloc's that began in the gap would pass for small");

struct FreeBlock {
  FreeBlock* next;
};

struct alignas(16) Page {
  FreeBlock* free = nullptr;
  std::size_t used = 0;
  std::size_t grains = 0;  ///< Of each block.
  /// The other pages of this size that have room.
  Page* next = nullptr;
  Page* previous = nullptr;
};

std::array<Page*, (kLargestSmall / kGrain) + 1> pagesWithRoom;
/// For each stretch of the address space, whether it is a page.
std::array<bool, (UINTPTR_MAX / kPageBytes) + 1> isPage;

void* orThrow(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void enlist(Page& page) {
  Page*& first = pagesWithRoom[page.grains];
  page.previous = nullptr;
  page.next = first;
  if (first != nullptr) first->previous = &page;
  first = &page;
}

void delist(Page& page) {
  (page.previous != nullptr ? page.previous->next : pagesWithRoom[page.grains]) = page.next;
  if (page.next != nullptr) page.next->previous = page.previous;
}

[[gnu::noinline]] Page* newPage(std::size_t grains) {
  auto* const bytes = static_cast<char*>(orThrow(memalign(kPageBytes, kPageBytes - kPageGap)));
  isPage[reinterpret_cast<std::uintptr_t>(bytes) / kPageBytes] = true;
  auto* const page = new (bytes) Page{.grains = grains};
  const std::size_t size = grains * kGrain;
  for (std::size_t count = (kPageBytes - kPageGap - sizeof(Page)) / size; count-- > 0;) {
    page->free = new (bytes + sizeof(Page) + (count * size)) FreeBlock{page->free};
  }
  enlist(*page);
  return page;
}

[[gnu::always_inline]] inline void release(void* memory) {
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  if (!isPage[address / kPageBytes]) return std::free(memory);
  Page& page = *reinterpret_cast<Page*>(static_cast<char*>(memory) - (address % kPageBytes));
  if (page.free == nullptr) enlist(page);
  page.free = new (memory) FreeBlock{page.free};
  // The last page of a size stays, or one object that comes and goes would make a page each time.
  if (--page.used > 0 || (page.previous == nullptr && page.next == nullptr)) return;
  delist(page);
  isPage[address / kPageBytes] = false;
  std::free(&page);
}

}  // namespace

void* operator new(std::size_t size) {
  if (size > kLargestSmall) return orThrow(std::malloc(size));
  const std::size_t grains = size == 0 ? 1 : (size + kGrain - 1) / kGrain;
  Page* page = pagesWithRoom[grains];
  if (page == nullptr) page = newPage(grains);
  FreeBlock* const block = page->free;
  page->free = block->next;
  ++page->used;
  if (page->free == nullptr) delist(*page);
  return block;
}

void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { release(memory); }
