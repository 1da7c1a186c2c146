#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

/// The parts of WebAssembly's binary format that the emitter uses (core specification 2.0, chapter 5).
namespace orrery::vm::wasm {

enum class Section : std::uint8_t {
  Custom = 0,
  Type = 1,
  Import = 2,
  Function = 3,
  Table = 4,
  Export = 7,
  Element = 9,
  Code = 10
};

enum class Type : std::uint8_t {
  Void = 0x40,
  Function = 0x60,
  FunctionReference = 0x70,
  V128 = 0x7b,
  F64 = 0x7c,
  I32 = 0x7f
};

enum class External : std::uint8_t { Function = 0, Memory = 2 };

enum class Op : std::uint8_t {
  Unreachable = 0x00,
  Block = 0x02,
  Loop = 0x03,
  If = 0x04,
  Else = 0x05,
  End = 0x0b,
  Br = 0x0c,
  BrIf = 0x0d,
  Call = 0x10,
  CallIndirect = 0x11,
  Select = 0x1b,
  LocalGet = 0x20,
  LocalSet = 0x21,
  I32Load = 0x28,
  F64Load = 0x2b,
  I32Store = 0x36,
  F64Store = 0x39,
  I32Const = 0x41,
  F64Const = 0x44,
  I32Eqz = 0x45,
  I32Eq = 0x46,
  I32LtS = 0x48,
  I32LtU = 0x49,
  F64Eq = 0x61,
  F64Ne = 0x62,
  F64Lt = 0x63,
  F64Le = 0x65,
  I32Add = 0x6a,
  I32Sub = 0x6b,
  I32Mul = 0x6c,
  I32And = 0x71,
  I32Or = 0x72,
  I32Shl = 0x74,
  F64Abs = 0x99,
  F64Neg = 0x9a,
  F64Ceil = 0x9b,
  F64Floor = 0x9c,
  F64Trunc = 0x9d,
  F64Sqrt = 0x9f,
  F64Add = 0xa0,
  F64Sub = 0xa1,
  F64Mul = 0xa2,
  F64Div = 0xa3,
  F64ConvertI32S = 0xb7,
  Extended = 0xfc,
  Simd = 0xfd,
};

/// These follow `Op::Extended`.
enum class Extended : std::uint8_t { I32TruncSatF64S = 2, MemoryCopy = 10, MemoryFill = 11 };

/// These follow `Op::Simd`, and work on two doubles.
enum class Simd : std::uint8_t {
  Load = 0,
  LoadSplat = 10,
  Store = 11,
  Splat = 20,
  Eq = 71,
  Ne = 72,
  Lt = 73,
  Le = 75,
  BitSelect = 82,
  AnyTrue = 83,
  Abs = 236,
  Neg = 237,
  Sqrt = 239,
  Add = 240,
  Sub = 241,
  Mul = 242,
  Div = 243,
};

constexpr int kSlotShift = 3;
constexpr int kSlotBytes = 8;

class Bytes {
 public:
  template <class... Codes>
  Bytes& put(Codes... codes) {
    (data.push_back(static_cast<std::uint8_t>(codes)), ...);
    return *this;
  }

  /// Unsigned LEB128.
  Bytes& index(std::size_t value) {
    for (; value >= kMore; value >>= kBits) put(value | kMore);
    return put(value);
  }

  Bytes& simd(Simd op) { return put(Op::Simd).index(static_cast<std::size_t>(op)); }

  /// What follows a load or a store: its alignment, and its offset.
  Bytes& slot(int number) { return put(2).index(static_cast<std::size_t>(number) * kSlotBytes); }

  Bytes& i32(std::int32_t value) {
    put(Op::I32Const);
    for (; value >= kSign || value < -kSign; value >>= kBits) put(static_cast<unsigned>(value) | kMore);
    return put(static_cast<unsigned>(value) % kMore);
  }

  Bytes& f64(double value) {
    put(Op::F64Const);
    const auto bits = std::bit_cast<std::uint64_t>(value);
    for (unsigned shift = 0; shift < 64; shift += 8) put(bits >> shift);
    return *this;
  }

  Bytes& name(std::string_view text) {
    index(text.size());
    data.insert(data.end(), text.begin(), text.end());
    return *this;
  }

  Bytes& append(const Bytes& other) {
    data.insert(data.end(), other.data.begin(), other.data.end());
    return *this;
  }

  Bytes& sized(const Bytes& other) { return index(other.data.size()).append(other); }

  /// A section that is a vector of `count` entries.
  Bytes& section(Section id, std::size_t count, const Bytes& entries) {
    const Bytes head = Bytes().index(count);
    return put(id).index(head.data.size() + entries.data.size()).append(head).append(entries);
  }

  std::vector<std::uint8_t> data;

 private:
  static constexpr unsigned kBits = 7;
  static constexpr unsigned kMore = 0x80;
  static constexpr int kSign = 0x40;
};

}  // namespace orrery::vm::wasm
