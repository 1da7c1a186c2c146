#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "service/editor/navigator.h"

namespace orrery::tests {

/// One text on the built-in library. A `‸` in it marks the cursor.
class Editing : public testing::Test, private FileSystem {
 protected:
  void open(std::string text) {
    const std::string mark = "‸";
    cursor = static_cast<std::uint32_t>(std::min(text.find(mark), text.size()));
    text.erase(cursor, mark.size());
    navigator_.reset();
    sources.setFile(path, std::move(text));
  }

  service::editor::Navigator& navigator() { return navigator_ ? *navigator_ : navigator_.emplace(sources); }
  const syntax::Document& document() { return *sources.document(path); }

  /// Makes the edits, and gives the new text.
  std::string apply(const std::vector<Fix>& edits) {
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    for (std::size_t i = 0; i < edits.size(); ++i) order.emplace_back(edits[i].range.begin, i);
    std::ranges::sort(order, std::greater());
    std::string text = document().source.text();
    std::size_t limit = text.size();
    for (const auto& [begin, i] : order) {
      EXPECT_LE(edits[i].range.end, limit) << "edits overlap";
      text.replace(begin, edits[i].range.end - begin, edits[i].replacement);
      limit = begin;
    }
    open(text);
    EXPECT_TRUE(sources.syntaxErrors().empty()) << text;
    return text;
  }

  syntax::Sources sources{*this};
  std::string path = "test.mo";
  std::uint32_t cursor = 0;

 private:
  std::optional<std::string> read(const std::string& /*path*/) override { return std::nullopt; }
  std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }

  std::optional<service::editor::Navigator> navigator_;
};

}  // namespace orrery::tests
