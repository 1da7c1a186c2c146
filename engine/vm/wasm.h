#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "vm/machine.h"

namespace orrery::vm {

/// A WebAssembly module that imports the engine's memory as `"" "memory"` and its functions as `"" "0"`, `"" "1"`…,
/// and exports one function, `run`, of type `WasmEntry`.
struct WasmModule {
  std::vector<std::uint8_t> bytes;
  std::vector<std::uintptr_t> imports;  ///< Pointers to the functions, which in WebAssembly are table indices.
  int extraSlots = 0;
};

using WasmEntry = void (*)(double* slots, int routine);

WasmModule emitWasm(const Program& program);

/// Only the embedder can instantiate a module, so it defines these two. The entry is null if the module is refused.
WasmEntry loadWasm(const WasmModule& module);
void unloadWasm(WasmEntry entry);

}  // namespace orrery::vm
