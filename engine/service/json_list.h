#pragma once

#include <nlohmann/json.hpp>

#include "service/json.h"

namespace orrery::service {

template <class Items, class Convert>
Json each(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace orrery::service
