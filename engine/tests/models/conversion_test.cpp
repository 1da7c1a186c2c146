#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "syntax/conversion/changes.h"
#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

std::string usingVersion(const std::string& version, const std::string& library = "Modelica") {
  return " annotation(uses(" + library + "(version = \"" + version + "\")));";
}

/// The text after the fix of the one note that it gets.
std::string afterConversion(const std::string& text) {
  const Result result = simulate(text);
  EXPECT_EQ(std::ranges::count(result.diagnostics, Severity::Note, &Diagnostic::severity), 1) << result.messages;
  std::vector<Fix> edits = result.diagnostics.at(result.diagnostics.size() - 1).fixes;
  std::ranges::sort(edits, {}, [](const Fix& edit) { return edit.range.begin; });
  const SourceRange whole{edits.at(0).range.file, 0, static_cast<std::uint32_t>(text.size())};
  std::string converted = syntax::conversion::edited(whole, edits);
  EXPECT_EQ(simulate(converted).messages, "");
  EXPECT_EQ(dump(converted, service::Stage::Flat), dump(text, service::Stage::Flat));
  return converted;
}

TEST(Conversion, AnOldMotorRunsWithOrWithoutItsVersion) {
  for (const std::string& uses : {usingVersion("3.2.3"), usingVersion("4.0.0"), std::string()}) {
    const Result result = simulate(R"(
      model Motor
        import Modelica.Electrical.Analog.*;
        Sources.SineVoltage mains(V = 10, freqHz = 0.5);
        Basic.Resistor resistor(R = 2);
        Basic.EMF emf(k = 1);
        Basic.Ground ground;
        Modelica.Mechanics.Rotational.Components.Inertia rotor(J = 0.5, phi(fixed = true), w(fixed = true));
        Modelica.SIunits.Angle phase = 2*Modelica.Constants.pi*mains.freqHz*time;
      equation
        connect(mains.p, resistor.p); connect(resistor.n, emf.p); connect(emf.n, ground.p);
        connect(mains.n, ground.p); connect(emf.flange, rotor.flange_a);)" +
                                   uses + "end Motor;");
    // w' + w = 10 sin(pi t)
    constexpr double kPi = std::numbers::pi;
    EXPECT_NEAR(result.last("rotor.w"), 10 * kPi * (1 + std::exp(-1)) / (1 + (kPi * kPi)), 1e-4);
    EXPECT_NEAR(result.last("phase"), kPi, 1e-12);
    ASSERT_EQ(result.diagnostics.size(), 1U) << result.messages;
    EXPECT_THAT(result.messages, HasSubstr("'freqHz' is now 'f', 'EMF' is now 'RotationalEMF'"));
  }
}

TEST(Conversion, TheFixKeepsImportsCommentsAndLayout) {
  EXPECT_EQ(afterConversion(R"(model M
      import Modelica.SIunits;
      import SI = Modelica.SIunits;
      import Modelica.SIunits.{Mass, Temp_K};
      import Modelica.SIunits.Conversions.*;
      SIunits.Temp_C /* SIunits */ a = to_degC(b), c = SI.Conversions.to_degC(1);
      Temp_K b = 300;
      SI.Temp_K d = 1;
      Modelica.Blocks.Nonlinear.Limiter l(uMax = 1, limitsAtInit = true, u = time) "freqHz";
      annotation(uses(Modelica(version = "3.2.1")));
    end M;)"),
            R"(model M
      import SIunits = Modelica.Units.SI;
      import SI = Modelica.Units.SI;
      import Modelica.Units.SI.Mass; import Temp_K = Modelica.Units.SI.Temperature;
      import Modelica.Units.Conversions.*;
      Modelica.Units.NonSI.Temperature_degC /* SIunits */ a = to_degC(b), c = Modelica.Units.Conversions.to_degC(1);
      Temp_K b = 300;
      SI.Temperature d = 1;
      Modelica.Blocks.Nonlinear.Limiter l(uMax = 1, u = time) "freqHz";
      annotation(uses(Modelica(version = "4.1.0")));
    end M;)");
}

TEST(Conversion, FollowsInheritanceAndLeavesNamesakesAlone) {
  const std::string text = R"(
    model Wave extends Modelica.Blocks.Sources.Sine(freqHz = 2); Real period = 1/freqHz; end Wave;
    model Own parameter Real freqHz = 1; Wave wave; Modelica.Blocks.Nonlinear.Limiter l(uMax = 1, u = 0); end Own;
    model M
      Own own(freqHz = 5, wave.freqHz = 4, l.limitsAtInit = true);
      Real sum1 = own.freqHz + own.wave.freqHz + sum(freqHz for freqHz in 1:2);
    end M;)";
  const Result result = simulate(text);
  EXPECT_EQ(result.last("own.wave.period"), 0.25);
  EXPECT_EQ(result.last("sum1"), 12);
}

TEST(Conversion, TheVersionDecidesWhereANameChangedItsMeaning) {
  const auto model = [](const std::string& uses) {
    return "model M Modelica.SIunits.Length x = 1; Modelica.Blocks.Math.LinearDependency d(y0 = 1 + 1, k1 = 3, k2 = 5,"
           " u1 = 1, u2 = 10);" +
           uses + " end M;";
  };
  EXPECT_EQ(simulate(model(usingVersion("3.2.3"))).last("d.y"), 2 * (1 + 3 + 50));
  EXPECT_EQ(simulate(afterConversion(model(usingVersion("3.2.3")))).last("d.y"), 2 * (1 + 3 + 50));
  EXPECT_EQ(simulate(model(usingVersion("4.0.0"))).last("d.y"), 2 + 3 + 50);
  EXPECT_EQ(simulate(model("")).last("d.y"), 2 + 3 + 50);
  EXPECT_THAT(attempt("model M model D = Modelica.Blocks.Math.LinearDependency(y0 = 2); D d(k1 = 3, u1 = 1, u2 = 1);" +
                      usingVersion("3.2.3") + " end M;")
                  .messages,
              HasSubstr("error: k1, k2 and y0 have a new meaning in Modelica 4.1.0"));
}

TEST(Conversion, ANameThatAnotherHasTakenOverKeepsItsMeaning) {
  const Result result = simulate(R"(
    model Heated
      Modelica.Electrical.Analog.Basic.HeatingResistor r(R_ref = 10, alpha = 0.01, T_ref = 300);
      Modelica.Electrical.Analog.Basic.Ground ground;
      Modelica.Thermal.HeatTransfer.Sources.FixedTemperature oven(T = 400);
      Real hot = r.R;
      Real cold = r.R_ref;
    equation
      connect(r.n, ground.p);
      connect(oven.port, r.heatPort);
    end Heated;)");
  EXPECT_DOUBLE_EQ(result.last("hot"), 20);
  EXPECT_DOUBLE_EQ(result.last("cold"), 10);
}

TEST(Conversion, ACommentOutlivesTheModifierBeforeIt) {
  for (const std::string list :
       {"limitsAtInit = true, // why\n uMax = 1, u = time", "uMax = 1, u = time, /* why */ limitsAtInit = true"}) {
    EXPECT_THAT(afterConversion("model M Modelica.Blocks.Nonlinear.Limiter limiter(" + list + "); end M;"),
                HasSubstr("why"));
  }
}

TEST(Conversion, ANameThatIsValidNowIsKept) {
  const Result result = simulate(R"(
    package P
      constant Real freqHz = 7;
      model M extends Modelica.Blocks.Sources.Sine(f = 1); Modelica.SIunits.Frequency g = freqHz; end M;
    end P;)");
  EXPECT_EQ(result.last("g"), 7);
  EXPECT_EQ(simulate("model M Modelica.Units.SI.Time t = time;" + usingVersion("3.2.3") + " end M;").messages, "");
}

TEST(Conversion, MessagesPointIntoTheTextAsWritten) {
  const Result result = attempt("model M Modelica.SIunits.Temp_C a = 1; Modelica.SIunits.Rare b = typo; end M;");
  std::vector<std::string> places;
  for (const Diagnostic& diagnostic : result.diagnostics) places.emplace_back(diagnostic.range.text());
  EXPECT_THAT(places, testing::ElementsAre("SIunits.Temp_C", "Rare", "typo"));
  EXPECT_THAT(result.messages, HasSubstr("lacks 'Modelica.Units.SI.Rare'"));
}

/// Libraries in memory, and a model `M` that uses them.
class OldLibraries : public testing::Test, private FileSystem {
 protected:
  /// The flat model, or else the messages.
  std::string flatten(const std::string& text) {
    syntax::Sources sources(*this);
    for (const auto& [path, contents] : files) {
      if (path.ends_with(".mo")) sources.addLibrary(path);
    }
    sources.setFile("test.mo", text);
    Diagnostics diagnostics;
    const auto compilation = service::compile(sources, {"M", {}, service::Stage::Flat}, diagnostics);
    messages.clear();
    for (const Diagnostic& diagnostic : diagnostics.all()) messages += render(diagnostic);
    return compilation ? service::dump(*compilation) : messages;
  }

  void writePumps(const std::string& conversion) {
    files["Pumps.mo"] = R"(package Pumps
        model Pump parameter Real rate = 0, head = 0; parameter Boolean fed = false; input Port inlet = 0; end Pump;
        model Screw parameter Real rate = 0; end Screw;
        model Tank parameter Boolean fed = false; Port inlet; end Tank;
        connector Port = input Real;
        annotation(version = "3", conversion()" +
                        conversion + ")); end Pumps;";
  }

  std::map<std::string, std::string> files;
  std::string messages;

 private:
  std::optional<std::string> read(const std::string& path) override {
    return files.contains(path) ? std::optional(files[path]) : std::nullopt;
  }
  std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
};

TEST_F(OldLibraries, StepsFollowEachOther) {
  files["one.mos"] =
      "\xEF\xBB\xBF"
      "clear\r\n// convertClass(\r\nconvertClass(\"Pumps.Mover\", \"Pumps.Machine\")\r\n"
      "convertElement(\"Pumps.Mover\", {\"q\", \"p\"}, {\"litres\", \"head\"});";
  writePumps(R"(from(version = {"1", "1.1"}, to = "2", script = "modelica://Pumps/one.mos"),
    from(version = "2", change(convertClass("Pumps.Machine", "Pumps.Pump"),
      convertModifiers("Pumps.Machine", {"litres"}, {"rate = %litres%/1000"}, simplify = true))))");
  const std::string now = flatten("model M Pumps.Pump p(head = 2, rate = (1 + 4)/1000); Real h = p.head; end M;");
  ASSERT_EQ(messages, "");
  for (const std::string& uses : {usingVersion("1.1", "Pumps"), std::string()})
    EXPECT_EQ(flatten("model M Pumps.Mover p(q = 1 + 4, p = 2); Real h = p.p;" + uses + " end M;"), now);
  EXPECT_EQ(flatten("model M Pumps.Machine p(litres = 1 + 4, head = 2); Real h = p.head;" + usingVersion("2", "Pumps") +
                    " end M;"),
            now);
}

TEST_F(OldLibraries, RulesMayDependOnModifiersAndConnections) {
  writePumps(R"rules(from(version = "2", change = {convertClassIf("Pumps.Pump", "kind", "Kind.screw", "Pumps.Screw"),
    convertModifiers("Pumps.Tank", {"cardinality(inlet) = 1"}, {"fed = true"}),
    convertModifiers("Pumps.Screw", fill("", 0), {"rate = 9"}), convertMessage("Pumps.Ram", "use a Pump")}))rules");
  const std::string end = "equation connect(u, a.inlet);" + usingVersion("2", "Pumps") + " end M;";
  EXPECT_EQ(flatten("model M Pumps.Pump p(kind = Pumps.Kind.screw, rate = 1); Pumps.Screw s[2], t(rate = 1);"
                    " Pumps.Tank a, b(inlet = 0); Pumps.Port u; " +
                    end),
            flatten("model M Pumps.Screw p(rate = 1), s[2](each rate = 9), t(rate = 1); Pumps.Tank a(fed = true),"
                    " b(inlet = 0); Pumps.Port u; equation connect(u, a.inlet); end M;"));
  EXPECT_THAT(messages, testing::Not(HasSubstr("error")));
  EXPECT_THAT(flatten("model M Pumps.Ram r; end M;"), HasSubstr("'Ram' cannot be converted: use a Pump"));
}

TEST_F(OldLibraries, AnElementMayBeCalledCardinality) {
  writePumps(R"(from(version = "2", change(convertElement("Pumps.Pump", "cardinality", ""))))");
  EXPECT_EQ(flatten("model M Pumps.Pump p(cardinality = 2, rate = 1);" + usingVersion("2", "Pumps") + " end M;"),
            flatten("model M Pumps.Pump p(rate = 1); end M;"));
}

TEST_F(OldLibraries, RulesCannotDoubleAValueWithoutEnd) {
  writePumps(R"(from(version = "2", script = "two.mos"))");
  const std::string rule = R"(convertModifiers("Pumps.Pump", {"rate"}, {"rate = %rate% + %rate%"});)";
  const std::string model = "model M Pumps.Pump p(rate = 1);" + usingVersion("2", "Pumps") + " end M;";
  files["two.mos"] = rule + rule;
  EXPECT_EQ(flatten(model), flatten("model M Pumps.Pump p(rate = (1 + 1) + (1 + 1)); end M;"));
  for (int count = 0; count < 60; ++count) files["two.mos"] += rule;
  EXPECT_THAT(flatten(model), HasSubstr("conversion rules make 'rate' too long"));
}

TEST_F(OldLibraries, ALoadedLibraryIsConvertedToo) {
  for (const std::string& uses : {usingVersion("3.2.1"), std::string()}) {
    files["Course.mo"] =
        "package Course import SI = Modelica.SIunits; model Wave SI.Time t = sine.freqHz;"
        " Modelica.Blocks.Sources.Sine sine(freqHz = 1); end Wave;" +
        uses + " end Course;";
    EXPECT_THAT(flatten("model M Course.Wave wave(sine(freqHz = 3)); end M;"), HasSubstr("'wave.sine.f'"));
    EXPECT_THAT(messages, HasSubstr("note: Course is read as converted from"));
  }
}

TEST_F(OldLibraries, AScriptThatCannotBeReadIsNamed) {
  writePumps(R"(from(version = "2", script = "two.mos"))");
  const std::string model = "model M Pumps.Mover p;" + usingVersion("2", "Pumps") + " end M;";
  EXPECT_THAT(flatten(model), HasSubstr("its script \"two.mos\" is missing"));
  for (const char* rule :
       {R"(convertClass("Pumps.Mover", "Pumps.Pump")", R"(convertClass("Pumps.Mover"))",
        R"(convertClass({"a", "b"}, {"c", "d", "e"}))", "convertClas()", R"(convertClass(a, "b"))"}) {
    files["two.mos"] = std::string("\n") + rule;
    EXPECT_THAT(flatten(model), HasSubstr("in line 2 of two.mos, convertClas"));
  }
  files["two.mos"] = R"(convertClass("Pumps.Mover", "Pumps.("))";
  EXPECT_THAT(flatten(model), HasSubstr("text that is not Modelica"));
}

}  // namespace
}  // namespace orrery::tests
