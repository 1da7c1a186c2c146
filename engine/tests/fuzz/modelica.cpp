#include "tests/fuzz/checks.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  orrery::tests::checkParse("fuzz.mo", {data, size});
  return 0;
}
