#pragma once

#include <cstddef>
#include <initializer_list>

#include "ir/value.h"

namespace orrery::ir {

/// Sizes that are interned, as names are: one word, which is copied and compared for nothing. It reads as `Dims`.
class Shape {
 public:
  Shape() = default;
  Shape(const Dims& dims) : Shape(dims.data(), dims.data() + dims.size()) {}
  Shape(std::initializer_list<int> sizes) : Shape(sizes.begin(), sizes.end()) {}
  Shape(const int* first, const int* last) { append(first, last); }

  const Dims& list() const;
  operator const Dims&() const { return list(); }
  bool empty() const { return dims_ == nullptr; }
  std::size_t size() const { return empty() ? 0 : dims_->size(); }
  const int* begin() const { return empty() ? nullptr : dims_->data(); }
  const int* end() const { return begin() + size(); }
  int operator[](std::size_t dimension) const { return (*dims_)[dimension]; }
  int front() const { return dims_->front(); }
  int back() const { return dims_->back(); }
  bool operator==(const Shape&) const = default;
  bool operator==(const Dims& dims) const { return list() == dims; }

  /// These sizes, then the others.
  Shape followedBy(Shape rest) const;
  /// With one size replaced.
  Shape with(std::size_t dimension, int size) const;

 private:
  void append(const int* first, const int* last);

  const Dims* dims_ = nullptr;
};

}  // namespace orrery::ir
