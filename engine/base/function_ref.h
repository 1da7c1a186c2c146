#pragma once

#include <concepts>
#include <utility>

namespace orrery {

template <class Signature>
class FunctionRef;

/// For a parameter that is called but not kept, as C++26's `std::function_ref` is. It allocates nothing, and costs a
/// fraction of the code of a `std::function`.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <std::invocable<Arguments...> Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace orrery
