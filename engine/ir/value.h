#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orrery::ir {

/// Sizes, outermost first. Inside functions a size may be `kUnknown` until the call.
using Dims = std::vector<int>;
constexpr int kUnknown = -1;

bool known(const Dims& dims);
/// The product of known sizes; 1 for a scalar.
std::int64_t elementCount(const Dims& dims);

/// A scalar or a row-major array. Strings are in `strings`. All else is in `numbers`: Booleans as 0 and 1, enumerations
/// counted from 1, external objects as handles.
struct Value {
  Dims dims;
  std::vector<double> numbers;
  std::vector<std::string> strings;

  static Value number(double x) { return {{}, {x}, {}}; }
  static Value string(std::string text) { return {{}, {}, {std::move(text)}}; }

  double asNumber() const { return numbers.front(); }
  int asInteger() const { return static_cast<int>(numbers.front()); }
  bool asBoolean() const { return numbers.front() != 0; }
  const std::string& asString() const { return strings.front(); }
  bool operator==(const Value&) const = default;
};

}  // namespace orrery::ir
