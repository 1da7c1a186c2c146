#include <gmock/gmock.h>

#include "library/embedded.h"
#include "service/editor/browser.h"
#include "service/editor/completion.h"
#include "service/editor/format.h"
#include "service/editor/outline.h"
#include "service/editor/parameters.h"
#include "service/editor/references.h"
#include "syntax/lexer.h"
#include "tests/service/editing.h"

namespace orrery::service::editor {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

constexpr const char* kCircuit = R"(model M "A circuit"
  import Basic = Modelica.Electrical.Analog.Basic;
  type Mode = enumeration(Off "switched off", On);
  parameter Modelica.Units.SI.Resistance load = 2*50 "The load";
  Basic.Resistor r(R = load);
  Basic.Ground ground;
)";

class Editor : public tests::Editing {
 protected:
  std::vector<std::string> offered(const std::string& text) {
    open(text);
    std::vector<std::string> texts;
    for (const Completion& item : complete(navigator(), document(), cursor).items) {
      texts.push_back(item.text.empty() ? item.label : item.text);
    }
    return texts;
  }
  std::vector<std::string> offeredInCircuit(const std::string& rest) { return offered(kCircuit + rest + "\nend M;"); }

  Hover hoverInCircuit(const std::string& rest) {
    open(kCircuit + rest + "\nend M;");
    return hover(navigator(), document(), cursor).value_or(Hover{{}, "nothing"});
  }

  std::string renamed(const std::string& text, const std::string& name) {
    open(text);
    return apply(rename(navigator(), document(), cursor, name));
  }

  std::string withValues(const std::string& body, const std::vector<Setting>& settings) {
    const std::string head = "model B parameter Real k, j; Real x; end B; model C B b; end C; model M ";
    open(head + body + " end M;");
    const std::string text = apply(setParameters(navigator(), "M", settings));
    return text.substr(head.size(), text.size() - head.size() - 7);
  }
};

TEST_F(Editor, CompletesClasses) {
  EXPECT_THAT(offeredInCircuit("Basic.‸"), IsSupersetOf({"Resistor", "Capacitor"}));
  EXPECT_THAT(offeredInCircuit("Basic.Ca‸\nReal x;"), Contains("Capacitor"));
  EXPECT_THAT(offeredInCircuit("extends Modelica.Blocks.Interfaces.S‸"), Contains("SISO"));
  EXPECT_THAT(offeredInCircuit("import Modelica.‸"), Contains("Blocks"));
  EXPECT_THAT(offeredInCircuit("Capa‸"),
              IsSupersetOf({"Modelica.Electrical.Analog.Basic.Capacitor", "Mode", "Real", "parameter"}));
  EXPECT_THAT(offeredInCircuit("Capa‸"), Not(Contains("load")));
  EXPECT_THAT(offered("model M\n  Modelica.‸"), Contains("Blocks"));
}

TEST_F(Editor, CompletesModifiers) {
  EXPECT_EQ(offeredInCircuit("Basic.Capacitor c(‸").at(0), "C");
  EXPECT_THAT(offeredInCircuit("Basic.Capacitor c[2](each C = f(1, 2), wrong = 1, ‸);"), Contains("v"));
  EXPECT_THAT(offeredInCircuit("Basic.Capacitor c(v(s‸));"), IsSupersetOf({"start", "fixed"}));
  EXPECT_THAT(offeredInCircuit("Basic.Capacitor c(p.‸"), IsSupersetOf({"v", "i"}));
  EXPECT_THAT(offeredInCircuit("model Big = Basic.Capacitor(‸"), Contains("C"));
  EXPECT_THAT(offeredInCircuit("Basic.Capacitor c(C = ‸"), Contains("load"));
}

TEST_F(Editor, CompletesPortsAndValues) {
  EXPECT_THAT(offeredInCircuit("equation\nconnect(‸"), ElementsAre("r", "ground"));
  EXPECT_THAT(offeredInCircuit("equation\nconnect(ground.p, r.‸);"), IsSupersetOf({"p", "n"}));
  EXPECT_THAT(offeredInCircuit("equation\nconnect(ground.p, r.‸);"), Not(Contains("R")));
  EXPECT_THAT(offeredInCircuit("equation\nfor k in 1:2 loop 0 = 2*‸"), IsSupersetOf({"k", "load", "der", "time"}));
  EXPECT_THAT(offeredInCircuit("Real x = r.p.‸"), ElementsAre("v", "i"));
  EXPECT_THAT(offeredInCircuit("Mode m = Mode.‸"), ElementsAre("Off", "On"));
  EXPECT_THAT(offeredInCircuit("annotation(experiment(‸"), Contains("StopTime"));
  for (const char* quiet : {"// r.‸", "Real x \"r.‸\";", "Real ‸", "Real spe‸", "Real x = 1.‸"}) {
    EXPECT_THAT(offeredInCircuit(quiet), IsEmpty()) << quiet;
  }
}

TEST_F(Editor, CompletesModiaWhileALineIsUnfinished) {
  const auto offeredAfter = [&](const std::string& typed) {
    const std::string before = "@model M begin\n  r = Resistor()\n  " + typed;
    sources.setFile("test.jl", before + "\nend");
    Navigator fresh(sources);
    std::vector<std::string> labels;
    for (const Completion& item : complete(fresh, fresh.document("test.jl"), before.size()).items) {
      labels.push_back(item.label);
    }
    return labels;
  };
  EXPECT_THAT(offeredAfter("c = Cap"), Contains("Capacitor"));
  EXPECT_THAT(offeredAfter("c = Capacitor("), Contains("C"));
  EXPECT_THAT(offeredAfter("x = r.p."), ElementsAre("v", "i"));
  EXPECT_THAT(offeredAfter("@"), Contains("equations"));
}

TEST_F(Editor, HoverTellsDescriptionUnitAndValue) {
  const Hover load = hoverInCircuit("Real x = lo‸ad;");
  EXPECT_EQ(load.signature, "parameter Modelica.Units.SI.Resistance load");
  EXPECT_EQ(load.description, "The load");
  EXPECT_EQ(load.unit, "Ohm");
  EXPECT_EQ(load.value, "2*50 = 100");
  EXPECT_EQ(hoverInCircuit("Real x = r.‸R;").value, "load = 100");
  EXPECT_EQ(hoverInCircuit("Basic.Capacitor c(‸C = 1, wrong = 2);").unit, "F");
  EXPECT_EQ(hoverInCircuit("Mode m = Mode.O‸ff;").description, "switched off");
  EXPECT_EQ(hoverInCircuit("Real x = d‸er(r.v);").signature, "der(x)");
  EXPECT_EQ(hoverInCircuit("Real x(st‸art = 1);").signature, "start");
  EXPECT_EQ(hoverInCircuit("extends Missing; Real x = lo‸ad;").unit, "Ohm");
  EXPECT_EQ(hoverInCircuit("Real x = mis‸sing;").signature, "nothing");
}

TEST_F(Editor, GoesToDefinitionsInLibraries) {
  open(kCircuit + std::string("Basic.Capa‸citor c; end M;"));
  const SourceRange target = definition(navigator(), document(), cursor);
  ASSERT_TRUE(target && target.file->inLibrary());
  EXPECT_EQ(target.text(), "Capacitor");
  const syntax::Document& library = navigator().document(target.file->path());
  const auto inside = static_cast<std::uint32_t>(library.source.text().find("der(v)", target.end) + 4);
  EXPECT_EQ(hover(navigator(), library, inside).value_or(Hover()).unit, "V");
}

TEST_F(Editor, RenamesOneThingEverywhere) {
  EXPECT_EQ(
      renamed("model A Real ‸x; end A; model B extends A(x(start = 1)); A a(x = x); Real y = sum(x for x in 1:2); "
              "equation a.x = 1; annotation(Documentation(figures = {Curve(x = time, y = x)})); end B;",
              "z"),
      "model A Real z; end A; model B extends A(z(start = 1)); A a(z = z); Real y = sum(x for x in 1:2); "
      "equation a.z = 1; annotation(Documentation(figures = {Curve(x = time, y = z)})); end B;");
  EXPECT_EQ(renamed("package P model A end A; end P; within P; model B P.‸A a, b; end B;", "C"),
            "package P model C end C; end P; within P; model B P.C a, b; end B;");
  EXPECT_EQ(renamed("function f input Real ‸u; end f; model M Real u = f(u = 1); end M;", "w"),
            "function f input Real w; end f; model M Real u = f(w = 1); end M;");
  EXPECT_EQ(renamed("model M import SI = Modelica.Units.SI; ‸SI.Mass m; end M;", "U"),
            "model M import U = Modelica.Units.SI; U.Mass m; end M;");
}

TEST_F(Editor, RefusesARenameThatWouldChangeTheModel) {
  EXPECT_THROW(renamed("model M Real ‸x, y; end M;", "y"), Error);
  EXPECT_THROW(renamed("model M Real ‸x = time; end M;", "time"), Error);
  EXPECT_THROW(renamed("model M Real ‸x, y = sum(x*i for i in 1:2); end M;", "i"), Error);
  EXPECT_THROW(renamed("model A Real ‸x; end A; model B extends A; Real y; end B;", "y"), Error);
  EXPECT_THROW(renamed("model M Real ‸x; end M;", "end"), Error);
  EXPECT_THROW(renamed("model M Modelica.‸Units.SI.Mass m; end M;", "U"), Error);
}

TEST_F(Editor, OutlinesAndFolds) {
  open("model M Real x annotation(Placement(a = 1)); equation x = 1; annotation(experiment(), Icon(b = 2)); end M;");
  const std::vector<OutlineItem> items = outline(document());
  ASSERT_EQ(items.at(0).children.size(), 2U);
  EXPECT_EQ(items[0].children[1].range.text(), "equation x = 1");
  const std::vector<SourceRange> folded = folds(document());
  ASSERT_EQ(folded.size(), 2U);
  EXPECT_EQ(folded[0].text(), "Placement(a = 1)");
  EXPECT_EQ(folded[1].text(), "b = 2");
}

TEST_F(Editor, Formats) {
  open(R"(  model M
parameter Real k=-1e-3"gain";
// state
      Real x( start=1,fixed=true )  "x"
          annotation(Dialog(group="a"));
	protected
Real y[2]={1,-k};
 equation
if x>0 then
der(x)=-k*x+1 ;
   else
der(x)=if x<-1 then 1
else 0;
end if;
annotation(experiment(StopTime=2));
   end M;)");
  EXPECT_EQ(apply(format(document())), R"(model M
  parameter Real k = -1e-3 "gain";
  // state
  Real x(start = 1, fixed = true)  "x"
      annotation(Dialog(group="a"));
protected
  Real y[2] = {1, -k};
equation
  if x > 0 then
    der(x) = -k*x + 1;
  else
    der(x) = if x < -1 then 1
      else 0;
  end if;
  annotation(experiment(StopTime=2));
end M;
)");
}

std::vector<std::string> tokens(const std::string& text) {
  std::vector<std::string> all;
  for (auto token = syntax::scan(text, 0); token.begin < text.size(); token = syntax::scan(text, token.end)) {
    all.push_back(text.substr(token.begin, token.end - token.begin));
  }
  return all;
}

TEST_F(Editor, FormattingKeepsEveryTokenAndSettlesAtOnce) {
  for (const library::EmbeddedFile& file : library::files()) {
    if (!file.path.ends_with(".mo")) continue;
    open(std::string(file.text));
    EXPECT_TRUE(tokens(apply(format(document()))) == tokens(std::string(file.text))) << file.path;
    EXPECT_EQ(format(document()).size(), 0U) << file.path;
  }
}

TEST_F(Editor, WritesParametersIntoTheText) {
  EXPECT_EQ(withValues("parameter Real p(min = 0) = (1 + 2) \"p\", q[2];", {{"p", "4"}, {"q", "{1, 2}"}}),
            "parameter Real p(min = 0) = 4 \"p\", q[2] = {1, 2};");
  EXPECT_EQ(withValues("B b \"b\";", {{"b.k", "1"}, {"b.j", "2"}}), "B b(k = 1, j = 2) \"b\";");
  EXPECT_EQ(withValues("B b(k=1 /* note */, x.start=1);", {{"b.k", "3"}, {"b.x.start", "2"}, {"b.x.fixed", "true"}}),
            "B b(k=3 /* note */, x.start=2, x.fixed = true);");
  EXPECT_EQ(withValues("C c(b(k = 1));", {{"c.b.j", "2"}}), "C c(b(k = 1, j = 2));");
  EXPECT_EQ(withValues("extends C;", {{"b.k", "2"}}), "extends C(b.k = 2);");
  EXPECT_EQ(withValues("B a(k = 1, j = 2), b(k = 1);", {{"a.k", ""}, {"b.k", ""}, {"b.j", ""}}), "B a(j = 2), b;");
  EXPECT_THROW(withValues("B b;", {{"b.k", "1); Real z(start = 1"}}), Error);
  EXPECT_THROW(setParameters(navigator(), "Modelica.Blocks.Math.Gain", {{"k", "1"}}), Error);
}

TEST_F(Editor, BrowsesAndSearches) {
  open(kCircuit + std::string("parameter Mode mode annotation(Dialog(group = \"Use\")); end M;"));
  EXPECT_EQ(classesIn(sources, "").at(0).name, "M");
  EXPECT_EQ(search(sources, "resistor").at(0).name, "Modelica.Electrical.Analog.Basic.Resistor");
  EXPECT_EQ(search(sources, "rotational SPRING").at(0).name, "Modelica.Mechanics.Rotational.Components.Spring");
  const Member mode = describe(navigator(), "M", "").members.back();
  EXPECT_THAT(mode.choices, ElementsAre("M.Mode.Off", "M.Mode.On"));
  EXPECT_EQ(mode.group, "Use");
  const std::vector<Member> members = describe(navigator(), "M", "r").members;
  const auto resistance = std::ranges::find(members, "R", &Member::name);
  ASSERT_NE(resistance, members.end());
  EXPECT_TRUE(resistance->modified);
  EXPECT_EQ(resistance->value, "load");
}

}  // namespace
}  // namespace orrery::service::editor
