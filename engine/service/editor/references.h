#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/editor/navigator.h"

/// Questions about the name at one place in a text.
namespace orrery::service::editor {

struct Hover {
  SourceRange range;
  std::string signature;
  std::string description = {};
  std::string unit = {};
  std::string value = {};
  std::string className = {};
};

std::optional<Hover> hover(Navigator& navigator, const syntax::Document& document, std::uint32_t offset);
SourceRange definition(Navigator& navigator, const syntax::Document& document, std::uint32_t offset);
/// In the user's texts.
std::vector<SourceRange> references(Navigator& navigator, const syntax::Document& document, std::uint32_t offset);
/// Throws if the new name would change what any name means.
std::vector<Fix> rename(Navigator& navigator, const syntax::Document& document, std::uint32_t offset,
                        const std::string& newName);

}  // namespace orrery::service::editor
