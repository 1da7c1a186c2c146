// Instantiates the module that the engine generates for a model. It shares the engine's memory, imports the engine's
// functions straight from the table, and is entered through the table, so running it involves no JavaScript.
#include <emscripten.h>

#include "vm/wasm.h"

// NOLINTBEGIN
// clang-format off
EM_JS_DEPS(orrery_module_loader, "$getEmptyTableSlot,$freeTableIndexes,$getWasmTableEntry,$setWasmTableEntry");

EM_JS(orrery::vm::WasmEntry, instantiateModel,
      (const std::uint8_t* bytes, std::size_t size, const std::uintptr_t* pointers, std::size_t count), {
  const imports = {"memory": wasmMemory};
  for (let i = 0; i < count; i++) imports[i] = getWasmTableEntry(HEAPU32[(pointers >>> 2) + i]);
  try {
    const module = new WebAssembly.Module(HEAPU8.subarray(bytes >>> 0, (bytes >>> 0) + size));
    const run = new WebAssembly.Instance(module, {"": imports}).exports["run"];
    // `addFunction` would first index every function in the table.
    const entry = getEmptyTableSlot();
    setWasmTableEntry(entry, run);
    return entry;
  } catch (error) {
    err(String(error));
    return 0;
  }
});

EM_JS(void, releaseModel, (orrery::vm::WasmEntry entry), {
  setWasmTableEntry(entry, null);
  freeTableIndexes.push(entry);
});
// clang-format on
// NOLINTEND

namespace orrery::vm {

WasmEntry loadWasm(const WasmModule& module) {
  return instantiateModel(module.bytes.data(), module.bytes.size(), module.imports.data(), module.imports.size());
}

void unloadWasm(WasmEntry entry) { releaseModel(entry); }

}  // namespace orrery::vm
