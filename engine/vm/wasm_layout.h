#pragma once

#include <vector>

#include "vm/code.h"

namespace orrery::vm {

/// How one routine becomes WebAssembly functions.
///
/// Engines take more than linear time over a function, so a long routine is cut into pieces, each a function that its
/// parent calls. Registers that several pieces use live in slots. A value with one use is computed at that use, on the
/// operand stack, and the other registers share as few locals as their lifetimes allow.
struct WasmLayout {
  struct Piece {
    int begin = 0;
    int end = 0;
    int reals = 0;  ///< Locals of each kind.
    int ints = 0;
  };

  struct Home {
    enum class Place : std::uint8_t { Nowhere, Stack, Local, Slot };
    Place place = Place::Nowhere;
    /// The instruction that computes it, its number among the piece's locals of its kind, or among `sharedCount`.
    int index = 0;
  };

  explicit WasmLayout(const Routine& routine);

  std::vector<Piece> pieces;  ///< The first is the whole routine.
  std::vector<int> owners;    ///< For each instruction, the innermost piece that holds it.
  std::vector<bool> skipped;  ///< For each instruction, whether it is unused or computed at its use.
  std::vector<Home> homes;    ///< For each register.
  int sharedCount = 0;
};

}  // namespace orrery::vm
