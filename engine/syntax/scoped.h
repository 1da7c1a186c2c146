#pragma once

#include <utility>

namespace orrery::syntax {

/// Gives a variable another value until the end of the scope, however that is left.
template <class T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), saved_(std::move(variable)) { variable = std::move(value); }
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace orrery::syntax
