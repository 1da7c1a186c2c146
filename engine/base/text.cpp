#include "base/text.h"

namespace orrery {

void addListed(std::string& list, std::string_view item, std::string_view separator) {
  if (!list.empty()) list += separator;
  list += item;
}

std::string commaList(std::span<const std::string> items) {
  std::string list;
  for (const std::string& item : items) addListed(list, item);
  return list;
}

std::string inWords(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) addListed(list, item, &item == &items.back() ? " and " : ", ");
  return list;
}

}  // namespace orrery
