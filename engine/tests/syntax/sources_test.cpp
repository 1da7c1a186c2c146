#include "syntax/sources.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "syntax/path.h"

namespace orrery::syntax {
namespace {

using Names = std::vector<std::string>;

class SourcesTest : public testing::Test, public FileSystem {
 protected:
  std::optional<std::string> read(const std::string& path) override {
    reads.push_back(path);
    return files.contains(path) ? std::optional(files[path]) : std::nullopt;
  }

  Names list(const std::string& folder) override {
    std::set<std::string> names;
    for (const auto& [path, text] : files) {
      if (!isInside(path, folder)) continue;
      const std::string rest = path.substr(folder.size() + 1);
      names.insert(rest.find('/') == std::string::npos ? rest : rest.substr(0, rest.find('/') + 1));
    }
    return {names.begin(), names.end()};
  }

  /// The file that defines a class.
  std::string origin(const std::string& name) {
    const Element* element = sources.find(name);
    return element != nullptr ? element->range.file->path() : "nowhere";
  }

  std::map<std::string, std::string> files = {
      {"/lib/Lib/package.mo", "package Lib model Inline end Inline; annotation(version = \"2.1\"); end Lib;"},
      {"/lib/Lib/package.order", "Sub\r\nInline\r\nB\r\n"},
      {"/lib/Lib/A.mo", "within Lib; model A end A;"},
      {"/lib/Lib/B.mo", "within Lib; model B Real; end B;"},
      {"/lib/Lib/Sub/package.mo", "within Lib; package Sub end Sub;"},
      {"/lib/Lib/Sub/C.mo", "within Lib.Sub; model C end C;"},
      {"/lib/Lib/Resources/my table.txt", "table"},
      {"/lib/secret.txt", "secret"},
      {"/msl/Modelica 4.1.0/package.mo", "package Modelica end Modelica;"},
      {"/msl/Modelica 3.2.3/package.mo", "package Modelica end Modelica;"},
      {"/msl/ModelicaServices/package.mo", "package ModelicaServices end ModelicaServices;"},
      {"/msl/Complex.mo", "operator record Complex end Complex;"},
  };
  Names reads;
  Sources sources{*this};
};

TEST_F(SourcesTest, ReadsAFileOnceAndOnlyWhenItIsNeeded) {
  sources.addLibrary("/lib/");
  EXPECT_EQ(origin("Lib.Sub.C"), "/lib/Lib/Sub/C.mo");
  sources.setFile("m.mo", "model M end M;");
  EXPECT_EQ(origin("Lib.Sub.C"), "/lib/Lib/Sub/C.mo");
  EXPECT_EQ(reads, (Names{"/lib/Lib/package.mo", "/lib/Lib/Sub/package.mo", "/lib/Lib/Sub/C.mo"}));
  EXPECT_THROW(sources.find("Lib.B"), Error);
  EXPECT_TRUE(sources.syntaxErrors().empty());
}

TEST_F(SourcesTest, ParsesALibrarysClassWhenItIsUsed) {
  files["/lib/Lib/P.mo"] = R"mo(within Lib; package P
    model Wrong Real; end Wrong;
    type T = Real(unit = ")") "short" annotation(x = "(");
    model M "long" Real x "end M; \" end M;"; /* end M; */ Real 'end M;'; // end M;
      Real AM, MA; equation x = 1 / M.k; end M;
    package Twice package Twice end Twice; constant Real k = 1; end Twice;
    package Split package // end
      Split end Split; constant Real k = 1; end /* */ Split;
  end P;)mo";
  sources.addLibrary("/lib");
  EXPECT_EQ(sources.find("Lib.P")->definition->elements.size(), 5U);
  EXPECT_EQ(sources.find("Lib.P.T")->description, "short");
  EXPECT_EQ(dotted(sources.find("Lib.P.T")->definition->base), "Real");
  EXPECT_EQ(sources.find("Lib.P.M")->description, "long");
  EXPECT_EQ(sources.find("Lib.P.M")->definition->elements.size(), 4U);
  EXPECT_EQ(sources.find("Lib.P.Twice")->definition->elements.size(), 2U);
  EXPECT_EQ(sources.find("Lib.P.Split")->definition->elements.size(), 2U);
  EXPECT_THROW(sources.find("Lib.P.Wrong.x"), Error);
}

TEST_F(SourcesTest, AnImportDoesNotHideAClassInAFileOfItsOwn) {
  files["/lib/Lib/Sub/package.mo"] = "within Lib; package Sub import C = Lib.A; end Sub;";
  sources.addLibrary("/lib");
  const Class& package = *sources.find("Lib.Sub")->definition;
  ASSERT_NE(sources.member(package, Name("C")), nullptr);
  EXPECT_EQ(sources.memberNames(package), std::vector{Name("C")});
}

TEST_F(SourcesTest, ListsAFolderInItsOrder) {
  sources.addLibrary("/lib/Lib");
  EXPECT_EQ(sources.memberNames(*sources.find("Lib")->definition), (std::vector{Name("Sub"), Name("B"), Name("A")}));
}

TEST_F(SourcesTest, ALoadedLibraryReplacesTheBuiltInOneButNotItsServices) {
  EXPECT_NE(origin("Modelica.Constants"), "nowhere");
  sources.addLibrary("/msl");
  EXPECT_EQ(origin("Modelica"), "/msl/Modelica 4.1.0/package.mo");
  EXPECT_EQ(origin("Modelica.Constants"), "nowhere");
  EXPECT_TRUE(origin("ModelicaServices").starts_with("<built-in>"));
  sources.setFile("m.mo", "model M annotation(uses(Modelica(version = \"3.2.2\"))); end M;");
  EXPECT_EQ(origin("Modelica"), "/msl/Modelica 3.2.3/package.mo");
}

TEST_F(SourcesTest, FindsComplexBesideTheStandardLibrary) {
  sources.addLibrary("/msl/Modelica 4.1.0");
  EXPECT_EQ(origin("Complex"), "/msl/Complex.mo");
}

TEST_F(SourcesTest, WarnsOfAnotherMajorVersion) {
  sources.addLibrary("/lib");
  sources.setFile("m.mo", "model M annotation(uses(Lib(version = \"2.0\"))); end M;");
  EXPECT_TRUE(sources.versionWarnings().empty());
  sources.setFile("m.mo", "model M annotation(uses(Lib(version = \"1.9\"))); end M;");
  EXPECT_EQ(sources.versionWarnings().size(), 1U);
}

TEST_F(SourcesTest, WithinAddsToPackagesAndMakesUpMissingOnes) {
  sources.addLibrary("/lib");
  sources.setFile("a.mo",
                  "within P.Q; model A end A; within P; package Q constant Real k = 1; end Q;"
                  "within Lib; model Inline end Inline; within Lib.Sub; model D end D; within; model T end T;");
  EXPECT_EQ(sources.userClasses(), (Names{"P.Q.A", "P.Q", "Lib.Inline", "Lib.Sub.D", "T"}));
  EXPECT_TRUE(sources.find("P")->definition->implicit);
  EXPECT_EQ(sources.find("P.Q")->definition->elements.size(), 2U);
  EXPECT_EQ(origin("Lib.Inline"), "a.mo");
  EXPECT_EQ(origin("Lib.Sub.D"), "a.mo");
  EXPECT_EQ(origin("Lib.Sub.C"), "/lib/Lib/Sub/C.mo");
  sources.removeFile("a.mo");
  EXPECT_EQ(origin("Lib.Inline"), "/lib/Lib/package.mo");
  EXPECT_EQ(origin("P"), "nowhere");
}

TEST_F(SourcesTest, AFileFromInsideAPackageSeesThatPackage) {
  sources.addPath("/lib/Lib/Sub/C.mo");
  EXPECT_EQ(sources.userClasses(), Names{"Lib.Sub.C"});
  EXPECT_EQ(origin("Lib.A"), "/lib/Lib/A.mo");
  sources.addPath("/lib/Lib/Sub");
  EXPECT_TRUE(sources.syntaxErrors().empty());
  EXPECT_THROW(sources.addPath("/lib/Missing.mo"), Error);
}

TEST_F(SourcesTest, ANameMeansItsOwnFilesClassAndIsOtherwiseAmbiguous) {
  sources.setFile("a.mo", "model Part end Part; model A end A;");
  sources.setFile("b.mo", "model Part end Part;");
  sources.setFile("c.mo", "model C end C;");
  EXPECT_EQ(sources.topLevel(Name("Part"), sources.find("A")->range)->range.file->path(), "a.mo");
  try {
    sources.topLevel(Name("Part"), sources.find("C")->range);
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.diagnostic.message, "'Part' is defined in both a.mo and b.mo");
  }
  sources.setFile("c.mo", "model C end C; model C end C;");
  EXPECT_EQ(sources.syntaxErrors().at(0).code.name(), "duplicate-class");
}

TEST_F(SourcesTest, RetainedTreesOutliveTheirText) {
  sources.setFile("m.mo", "model Old end Old;");
  const Element* old = sources.find("Old");
  const auto held = sources.retain();
  sources.setFile("m.mo", "model New end New;");
  EXPECT_EQ(origin("Old"), "nowhere");
  EXPECT_EQ(old->nameRange.text(), "Old");
}

TEST_F(SourcesTest, AModelReadsOnlyWhatItWasGiven) {
  sources.addLibrary("/lib/Lib");
  sources.setFile("work/m.mo", "model M end M;");
  sources.setFile("work/data.csv", "data");
  EXPECT_EQ(sources.readResource("modelica://Lib/Resources/my%20table.txt"), "table");
  EXPECT_EQ(sources.readResource("file:///lib/Lib/Resources/my table.txt"), "table");
  EXPECT_EQ(sources.readResource("data.csv"), "data");
  EXPECT_EQ(sources.readResource("modelica://M/data.csv"), "data");
  for (const char* path : {"/lib/secret.txt", "modelica://Lib/../secret.txt", "modelica://Lib/%2e%2e/secret.txt",
                           "/lib/Lib/..\\secret.txt", "../../lib/secret.txt"}) {
    EXPECT_EQ(sources.readResource(path), std::nullopt) << path;
  }
}

}  // namespace
}  // namespace orrery::syntax
