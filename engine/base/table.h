#pragma once

#include <vector>

#include "base/handle.h"

namespace orrery {

/// The handles below `limit`, for a range-based `for`.
template <class Id>
struct Handles {
  struct Iterator {
    Id operator*() const { return id; }
    void operator++() { ++id.index; }
    bool operator==(const Iterator&) const = default;

    Id id;
  };

  Iterator begin() const { return {Id(0)}; }
  Iterator end() const { return {limit}; }

  Id limit;
};

/// A vector that only one kind of `Handle` can index.
template <class Id, class T>
class Table : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  decltype(auto) operator[](Id id) { return std::vector<T>::operator[](id.index); }
  decltype(auto) operator[](Id id) const { return std::vector<T>::operator[](id.index); }

  /// The handle that the next entry will get.
  Id nextId() const { return Id(this->size()); }
  /// Those of the entries that it has now.
  Handles<Id> ids() const { return {nextId()}; }
  Id add(const T& entry) {
    this->push_back(entry);
    return Id(this->size() - 1);
  }
};

}  // namespace orrery
