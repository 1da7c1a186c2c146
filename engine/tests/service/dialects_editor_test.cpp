#include <gmock/gmock.h>

#include "service/editor/completion.h"
#include "service/editor/format.h"
#include "service/editor/references.h"
#include "tests/service/editing.h"

namespace orrery::tests {
namespace {

class OtherLanguages : public Editing {
 protected:
  std::string renamed(const std::string& text, const std::string& name) {
    open(text);
    return apply(service::editor::rename(navigator(), document(), cursor, name));
  }

  std::vector<std::string> offered(const std::string& text) {
    open(text);
    std::vector<std::string> labels;
    for (const auto& item : service::editor::complete(navigator(), document(), cursor).items)
      labels.push_back(item.label);
    return labels;
  }

  /// `#` stands for each use of one thing, and `mark` of them for the one that the cursor is at.
  void expectRenamed(const std::string& pattern, const std::string& from, int mark) {
    std::string before;
    std::string after;
    for (const char c : pattern) {
      before += c == '#' ? (mark-- == 0 ? "‸" : "") + from : std::string(1, c);
      after += c == '#' ? std::string("renamed") : std::string(1, c);
    }
    EXPECT_EQ(renamed(before, "renamed"), after);
  }
};

TEST_F(OtherLanguages, RenameReachesModifiersInheritsAndPlots) {
  path = "test.jl";
  for (const int mark : {0, 3, 6}) {
    expectRenamed(R"(
      @model A begin # = Float(start = 1); @equations begin der(#) = -this.# end end
      @model B begin @extends A(# = Float(start = 2)); @inherits #
        y = Float(); @equations begin y = # end end
      @model Other begin x = 1 end
      @model M begin b = B(# = Float()) end
      r = simulate(M, 1); plot(r, ("b.#", "b.y")))",
                  "x", mark);
  }
}

TEST_F(OtherLanguages, RenameTellsConstantsLocalsAndModelsApart) {
  path = "test.jl";
  expectRenamed(
      "const # = 3\nf(u) = u*#\ng(N) = 2N\n@model M begin x = Float(start = zeros(#)) end\n@model O begin N = 1; k = N "
      "end",
      "N", 2);
  expectRenamed("N = 3\nfunction f(#)\n s = 0\n for k in 1:#; s += # end\n s\nend\ng(u) = u + N", "u", 1);
  expectRenamed("function f(u)\n # = 0\n for k in 1:u; # += k end\n #\nend\ng(s) = s", "s", 2);
  expectRenamed(
      "@model # begin end\n@model B begin end\n@model M begin on = true; a = on ? #() : B() end\nsimulate(#, 1)", "A",
      0);
  expectRenamed("#(u) = 2u\nk = #(1)\n@model M begin a = #(k) end", "f", 0);
  EXPECT_THROW(renamed("@model M begin ‸x = 1 end", "begin"), Error);
  EXPECT_THROW(renamed("‸N = 1\n@model M begin k = 2; x = N end", "k"), Error);
}

TEST_F(OtherLanguages, RenameReachesEngeesSections) {
  path = "test.ngpc";
  expectRenamed(R"(
    @engeemodel A begin
      @nodes begin p = EngeePhysicalFoundation.Electrical.Pin end
      @variables begin # = 0 end
      @branches begin #: (p.i, nothing) end
      @annotations begin (#, p), [gui = None] end
      @equations begin der(#) ~ p.v end
    end
    @engeemodel M begin @components begin a = [A(# = k) for k in 1:2] end end)",
                "i", 0);
}

TEST_F(OtherLanguages, RenameLeavesTheElementsOfABondGraph) {
  expectRenamed("bondgraph B\n parameter Real # = 1;\n C store(C = #);\n R load;\nbonds\n store -> load;\nend B;", "C",
                0);
}

TEST_F(OtherLanguages, FormatIndentsJuliaBlocks) {
  path = "test.jl";
  open(
      "module A\n  @model M begin\n# note\nx = [k for k in 1:2][end]\n y = [1 2\n      3 4]\n@equations begin\nif a\nx "
      "= 1 +\n  2\n"
      "  else\n\tx = if b; 1 else 2 end\n  \nend\n  end\n   end\nend\n");
  const std::string tidy =
      "module A\n@model M begin\n    # note\n    x = [k for k in 1:2][end]\n    y = [1 2\n         3 4]\n"
      "    @equations begin\n        if a\n            x = 1 +\n              2\n        else\n"
      "            x = if b; 1 else 2 end\n\n        end\n    end\nend\nend\n";
  EXPECT_EQ(apply(service::editor::format(document())), tidy);
  EXPECT_TRUE(service::editor::format(document()).empty());
}

TEST_F(OtherLanguages, NotationsAreCompleted) {
  using testing::Contains;
  const std::string head = "lagrangian L \"text\"\n parameter Real mass = 1;\n coordinate Real q;\n";
  EXPECT_THAT(offered(head + "energy\n kinetic ma‸\nend L;"), Contains("mass"));
  EXPECT_THAT(offered(head + "energy\n kinetic mass*q;\n force 1 on ‸\nend L;"), Contains("q"));
  EXPECT_THAT(offered(head + "energy\n kinetic mass*q;\n po‸\nend L;"), Contains("potential"));
  EXPECT_THAT(offered(head + " coordinate Re‸\nend L;"), Contains("Real"));
  EXPECT_THAT(offered(head + " en‸\nend L;"), Contains("energy"));
  EXPECT_THAT(offered("bondgraph B\n Se push(e = 1);\n R load;\nbonds\n pu‸\nend B;"), Contains("push"));
  EXPECT_THAT(offered("bondgraph B\n Se push(e = 1);\n R load;\nbonds\n push -> lo‸\nend B;"), Contains("load"));
  EXPECT_THAT(offered("bondgraph B\n Se push(‸\nend B;"), Contains("e"));
  EXPECT_THAT(offered("bondgraph B\n G‸\nend B;"), Contains("GY"));
}

}  // namespace
}  // namespace orrery::tests
