// What the specification forbids though its meaning is plain: it runs with a warning, unless the compilation is strict.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

/// In each text the model is `M`, and its `y` ends at 2.
struct Breach {
  const char* code;
  const char* text;
};

constexpr Breach kBreachesWithFixes[] = {
    {"class-rule",
     "model Icon end Icon; package P extends Icon; constant Real c = 2; end P; model M Real y = P.c; end M;"},
    {"class-rule", "model A Real y = 2; end A; block M extends A; end M;"},
    {"not-constant", "package P parameter Real k = 2; end P; model M Real y = P.k; end M;"},
    {"bad-lookup",
     "record Data parameter Real a = 4, b = a/8; constant Real c = 4; end Data;\n"
     "model M\n Real y = Data.b*Data.c; end M;"},
    {"bad-lookup", "record Data Real a = 2; end Data;\nmodel M\n Real y = Data.a; end M;"},
    {"unbalanced-connector",
     "connector Wire Real v; end Wire; model From Wire w; equation w.v = 2*time; end From;"
     "model To Wire w; Real x = w.v; end To; model M From a; To b; Real y = b.x; equation connect(a.w, b.w); end M;"},
    {"missing-each", "model A parameter Real k = 0; end A; model M A a[2](k = 1); Real y = sum(a.k); end M;"},
    {"partial-instance", "partial model A Real x = 2; end A; model M A a; Real y = a.x; end M;"},
    {"variability", "model M parameter Real p = 1; constant Real c = 2*p; Real y = c; end M;"},
    {"bad-redeclaration",
     "model A Real x = 1; end A; model B Real x = 2; end B; model H A a; end H;"
     "model M H h(redeclare B a); Real y = h.a.x; end M;"},
};

constexpr Breach kBreachesWithoutFixes[] = {
    {"protected-access", "model A protected Real x = 2; end A; model M A a; Real y = a.x; end M;"},
    {"conditional-use", "model M Real x = 2 if true; Real y = x; end M;"},
    {"not-constant", "model M parameter Real p = 2; model A Real x = p; end A; A a; Real y = a.x; end M;"},
    {"final-modified", "model A final parameter Real k = 2; end A; model M A a(k = 2); Real y = a.k; end M;"},
    {"bad-connection", "model M Real x = 2, y; equation connect(x, y); end M;"},
    {"bad-place",
     "model M Real y(start = 0, fixed = true); equation der(y) = 0;"
     "algorithm when time > 0.5 then reinit(y, 2); end when; end M;"},
    {"variability", "model M Real x = 2 + time; Real y(start = x, fixed = true); equation der(y) = 0; end M;"},
    {"size-mismatch",
     "function f input Integer n; input Real x[n]; output Real y = 2 + n; end f;"
     "model M Real y = f(0, {time}); end M;"},
    {"unreached-fault", "model M Real y = if true then 2 else \"two\"; end M;"},
    {"unreached-fault", "model M replaceable model A = Missing constrainedby Missing; Real y = 2; end M;"},
    {"missing-semicolon", "model Unused Real x = 1\n Real z = 2; end Unused; model M Real y = 2; end M;"},
};

std::string withAllFixes(std::string text, const std::vector<Diagnostic>& diagnostics) {
  std::map<std::uint32_t, Fix, std::greater<>> fixes;
  for (const Diagnostic& diagnostic : diagnostics) {
    for (const Fix& fix : diagnostic.fixes) fixes.emplace(fix.range.begin, fix);
  }
  for (const auto& [begin, fix] : fixes) text.replace(begin, fix.range.end - begin, fix.replacement);
  return text;
}

Result expectLenient(const Breach& breach) {
  const auto reports = [&](const Result& result, Severity severity) {
    return std::ranges::any_of(result.diagnostics, [&](const Diagnostic& diagnostic) {
      return diagnostic.code.name() == breach.code && diagnostic.severity == severity;
    });
  };
  Result lenient = simulate(breach.text, {.model = "M"});
  EXPECT_NEAR(lenient.last("y"), 2, 1e-9);
  EXPECT_TRUE(reports(lenient, Severity::Warning)) << lenient.messages;
  const Result strict = attempt(breach.text, {.model = "M", .strict = true});
  EXPECT_EQ(strict.status, 1);
  EXPECT_TRUE(reports(strict, Severity::Error)) << strict.messages;
  return lenient;
}

TEST(Leniency, APlainMeaningRunsWithAWarningUnlessStrict) {
  for (const Breach& breach : kBreachesWithoutFixes) {
    SCOPED_TRACE(breach.text);
    EXPECT_NO_THROW(expectLenient(breach));
  }
}

TEST(Leniency, TheFixesKeepTheMeaningAndSatisfyTheRules) {
  for (const Breach& breach : kBreachesWithFixes) {
    const std::string text = withAllFixes(breach.text, expectLenient(breach).diagnostics);
    const Result r = attempt(text, {.model = "M", .strict = true});
    ASSERT_EQ(r.messages, "") << text;
    EXPECT_NEAR(r.last("y"), 2, 1e-9) << text;
  }
}

TEST(Leniency, HarmlessBreachesAreMentionedOnlyIfStrict) {
  for (const char* text : {
           "model M discrete Real y = 2; end M;",
           "model M constant Integer n = 1; Real y = 2 + der(n); end M;",
           "model A replaceable Real y = 1; end A; model M extends A; protected redeclare Real y = 2; end M;",
           "model A replaceable constant Real c = 1; end A; model M A a(redeclare constant Real c = 2); end M;",
           ("model A discrete Real x(start = 0, fixed = true); end A;"
            "model M A a; equation when time > 0 then a.x = 2; end when; end M;"),
       }) {
    EXPECT_EQ(attempt(text, {.model = "M"}).messages, "") << text;
    EXPECT_EQ(attempt(text, {.model = "M", .strict = true}).status, 1) << text;
  }
}

TEST(Leniency, WhatHasNoPlainMeaningIsRefused) {
  for (const char* text : {
           "model A parameter Real k = 1; end A; model M A a(k = 2); Real y = A.k; end M;",
           "model A parameter Real k = 1; end A; model M extends A; parameter Real k = 2; end M;",
           "model M Real y = if true then 2 else Modelica.Constants.missing; end M;",
           "partial function f input Real u; output Real y; end f; model M Real y = f(time); end M;",
           "model A Real x = 1\n Real z = 2; end A; model M A a; end M;",
           ("function f input Integer n; input Real x[n]; output Real y = x[n]; end f; model M Real y = f(2, "
            "{time}); "
            "end M;"),
           "model M Real y = 2; end M; model Unclosed Real x = 1;",
       }) {
    EXPECT_THAT(attempt(text, {.model = "M"}).status, testing::AnyOf(1, 3)) << text;
  }
}

TEST(Leniency, AFaultInAFunctionsBranchFailsOnlyTheRunThatReachesIt) {
  const auto run = [](double stopTime) {
    return attempt(R"(
      function f input Real t; output Real y; protected Real v[2] = {1, 2};
      algorithm if t > 1 then y := v[3]; else y := v[2]; end if; end f;
      model M Real y = f(time); end M;)",
                   {.stopTime = stopTime});
  };
  EXPECT_EQ(run(0.5).last("y"), 2);
  EXPECT_EQ(run(2).status, 3);
}

TEST(Leniency, ValuesThatFitEitherOfTwoArraysAreRefused) {
  const auto status = [](const std::string& size) {
    return attempt("model M model A parameter Real k = 0; end A; model B A a[" + size +
                   "]; end B; B b[2](a(k = {1, 2})); end M;")
        .status;
  };
  EXPECT_EQ(status("2"), 1);
  EXPECT_EQ(status("3"), 0);
}

TEST(Leniency, AnArgumentOfTheWrongSizeIsRefusedThroughAnotherFunction) {
  const Result result = attempt(R"(
    model M
      function mean input Real v[2]; output Real y; algorithm y := sum(v)/2; end mean;
      function any input Real v[:]; output Real y; algorithm y := mean(v); end any;
      Real y = any(fill(time, 3));
    end M;)");
  EXPECT_NE(result.status, 0);
  EXPECT_NE(result.messages.find("size"), std::string::npos) << result.messages;
}

TEST(Leniency, AWarningGivesWayToTheSameError) {
  const Result result = attempt(R"(
    model M
      Modelica.Mechanics.MultiBody.Visualizers.Advanced.Surface part(redeclare function surfaceCharacteristic = saddle);
    end M;)");
  EXPECT_EQ(result.status, 1);
  EXPECT_NE(result.messages.find("error: 'saddle' is not declared"), std::string::npos) << result.messages;
}

TEST(Leniency, AnAttributeMayVaryButNotWithADerivativeOrAClock) {
  const auto withMax = [](const std::string& max) {
    return attempt("model M Real x(start = 0, fixed = true), y(max = " + max +
                   "); equation der(x) = 1; y^3 + y = 2*x; end M;");
  };
  EXPECT_NEAR(withMax("5 + time").last("y"), 1, 1e-6);
  for (const std::string max : {"der(x)", "hold(1)", "sample(x)"}) {
    const Result result = withMax(max);
    EXPECT_EQ(result.status, 1) << max;
    EXPECT_THAT(result.messages, testing::HasSubstr("an attribute of 'y' cannot depend on")) << max;
  }
}

TEST(Catalogue, EachKeyIsDeclaredOnceAndOnlyWarningsArePedantic) {
  for (const catalogue::Entry& entry : catalogue::kEntries) {
    EXPECT_EQ(std::ranges::count(catalogue::kEntries, entry.key, &catalogue::Entry::key), 1) << entry.key;
    EXPECT_TRUE((entry.traits & catalogue::kPedantic) == 0 || entry.severity == Severity::Warning) << entry.key;
  }
}

}  // namespace
}  // namespace orrery::tests
