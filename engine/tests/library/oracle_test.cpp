// The models in `models/` assert their own physics, so any Modelica tool can run them, on either library.
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/disk.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

constexpr std::string_view kModels = "engine/tests/library/models/";

std::string readModels(const std::string& package) { return readFile(std::string(kModels) + package + ".mo"); }

/// The models of a package that have an experiment, which leaves out its helpers.
std::vector<std::string> experiments(const std::string& package) {
  constexpr std::string_view kMarker = "annotation(experiment(";
  constexpr std::string_view kEnd = "\n  end ";
  const std::string text = readModels(package);
  std::vector<std::string> names;
  for (auto at = text.find(kMarker); at != std::string::npos; at = text.find(kMarker, at + 1)) {
    const auto name = text.find(kEnd, at) + kEnd.size();
    names.push_back(text.substr(name, text.find(';', name) - name));
  }
  return names;
}

struct Case {
  std::string package;
  std::string model;
};

std::vector<Case> libraryCases() {
  std::vector<Case> cases;
  for (const std::string& file : Disk().list(std::string(kModels))) {
    const std::string package = file.substr(0, file.find('.'));
    if (package == "GalleryTests") continue;
    for (const std::string& model : experiments(package)) cases.push_back({package, model});
  }
  return cases;
}

class Library : public testing::TestWithParam<Case> {};

TEST_P(Library, AgreesWithItsOracle) {
  const auto& [package, model] = GetParam();
  const Result result = attempt(readModels("Oracle") + readModels(package), {.model = package + "." + model});
  EXPECT_EQ(result.status, 0) << result.messages;
}

INSTANTIATE_TEST_SUITE_P(, Library, testing::ValuesIn(libraryCases()),
                         [](const auto& test) { return test.param.package + "_" + test.param.model; });

TEST(Oracle, RejectsAWrongValue) {
  for (const std::string body : {"equation when time >= 0.5 then assert(Oracle.near(time, 0.501), \"x\"); end when;",
                                 "equation assert(Oracle.nearAll({1, time}, {1, 0.999*time}), \"x\");",
                                 "equation when terminal() then assert(Oracle.near(time, 2), \"x\"); end when;",
                                 "Oracle.Conserved leaking(value = 1 - time/1000);"}) {
    EXPECT_EQ(attempt(readModels("Oracle") + "model Wrong " + body + " end Wrong;", {.model = "Wrong"}).status, 3)
        << body;
  }
}

/// The gallery's Modelica files, each with its chapter's folder for a package.
std::vector<Case> examples() {
  std::vector<Case> cases;
  for (const std::string& folder : Disk().list("examples")) {
    for (const std::string& file : Disk().list("examples/" + folder)) {
      if (file.ends_with(".mo")) cases.push_back({folder, file.substr(0, file.find('.'))});
    }
  }
  return cases;
}

class Gallery : public testing::TestWithParam<Case> {
 protected:
  static std::string path() { return GetParam().package + GetParam().model + ".mo"; }
};

TEST_P(Gallery, IsListedAndWarnsOnlyOfChaos) {
  EXPECT_NE(readFile("examples/index.json").find('"' + path() + '"'), std::string::npos);
  const Result result = simulate(readFile("examples/" + path()), {.model = GetParam().model});
  // Their lessons are about the time beyond which no run can be trusted.
  const bool chaotic = GetParam().model == "Lorenz" || GetParam().model == "DoublePendulum";
  EXPECT_EQ(result.confirmation().doubt, chaotic ? runtime::Doubt::Sensitive : runtime::Doubt::None);
  std::vector<std::string> warnings;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::Warning) warnings.emplace_back(diagnostic.code.name());
  }
  EXPECT_EQ(warnings, std::vector<std::string>(chaotic ? 1 : 0, "unconfirmed")) << result.messages;
}

TEST_P(Gallery, AgreesWithItsOracle) {
  const Result result = attempt(readFile("examples/" + path()) + readModels("Oracle") + readModels("GalleryTests"),
                                {.model = "GalleryTests." + GetParam().model});
  EXPECT_EQ(result.status, 0) << result.messages;
}

INSTANTIATE_TEST_SUITE_P(, Gallery, testing::ValuesIn(examples()), [](const auto& test) { return test.param.model; });

}  // namespace
}  // namespace orrery::tests
