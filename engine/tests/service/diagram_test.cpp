#include <gmock/gmock.h>

#include "service/diagram/gestures.h"
#include "service/diagram/icon.h"
#include "service/editor/browser.h"
#include "tests/service/editing.h"
#include "tests/support/simulate.h"

namespace orrery::service::diagram {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kParts = R"(
connector Pin Real v; flow Real i; annotation(Icon(graphics = {Rectangle(extent = {{-100, -100}, {100, 100}},
  lineColor = {0, 0, 255})})); end Pin;
partial model Frame
  Pin p annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  annotation(Icon(graphics = {Line(points = {{-100, 0}, {100, 0}}, color = {255, 0, 0})}));
end Frame;
model Part
  extends Frame;
  parameter Real R(unit = "Ohm") = 1;
  parameter Boolean hot = false;
  Pin n if not hot annotation(Placement(transformation(extent = {{0, 0}, {1, 1}}),
    iconTransformation(origin = {100, 50}, extent = {{-10, -10}, {10, 10}})));
  annotation(Icon(graphics = {
    Text(extent = {{-100, 50}, {100, 90}}, textString = "%name 5%% R=%R"),
    Ellipse(visible = hot, extent = DynamicSelect({{-9, -9}, {9, 9}}, f(time)), lineColor = {0, 255, 0})}));
end Part;
)";

class Diagrams : public tests::Editing {
 protected:
  Diagram of(const std::string& body) {
    open(kParts + ("model M " + body + " end M;"));
    return diagramOf(navigator(), "M", {});
  }
  DiagramEditor edit() { return {navigator(), "M"}; }
};

void expectAt(Point point, Point expected) {
  EXPECT_LT((point - expected).length(), 1e-9) << point.x << ", " << point.y;
}

TEST_F(Diagrams, TurnAndMirrorComponentsWithTheirPorts) {
  const Diagram diagram = of(R"(
    Part a annotation(Placement(transformation(origin = {40, 0}, extent = {{0, -10}, {20, 10}}, rotation = 90)));
    Part b annotation(Placement(transformation(extent = {{10, -10}, {-10, 10}})));)");
  expectAt(diagram.port("a.p")->box.centre(), {40, 0});
  expectAt(diagram.port("a.n")->box.centre(), {35, 20});
  expectAt(diagram.port("b.n")->box.centre(), {-10, 5});
  EXPECT_THAT(diagram.components[0].svg, HasSubstr(R"(d="M40 0L40 -20" fill="none" stroke="#ff0000")"));
  EXPECT_THAT(diagram.components[1].svg, Not(HasSubstr("matrix(-"))) << "text is never mirrored";
  EXPECT_THAT(diagram.port("a.p")->variables, ElementsAre("a.p.v", "a.p.i"));
}

TEST_F(Diagrams, FollowParameters) {
  const Diagram diagram = of("parameter Boolean on = true; Part a(R = 47), b(hot = on), c if not on;");
  EXPECT_THAT(diagram.components.at(0).svg, HasSubstr(">a 5% R=47 Ω<"));
  EXPECT_THAT(diagram.components[0].svg, Not(HasSubstr("#00ff00")));
  EXPECT_THAT(diagram.components.at(1).svg, HasSubstr("#00ff00"));
  EXPECT_NE(diagram.port("a.n"), nullptr);
  EXPECT_EQ(diagram.port("b.n"), nullptr);
  EXPECT_THAT(diagram.components.at(2).svg, HasSubstr("opacity"));
}

TEST_F(Diagrams, LeaveOutTheLinesToAComponentThatAnHeirBreaks) {
  open(kParts + std::string(R"(
    model Base Part a, b, c; equation
      connect(a.p, b.p) annotation(Line(points = {{0, 0}, {9, 9}})); connect(a.n, c.n); end Base;
    model M extends Base(break b); end M;)"));
  const Diagram diagram = diagramOf(navigator(), "M", {});
  ASSERT_EQ(diagram.connections.size(), 1U);
  EXPECT_EQ(diagram.connections[0].to, "c.n");
}

TEST_F(Diagrams, KeepTextAsText) {
  const std::string svg = toSvg(of(R"(Part '<b>'(R = "<script>&"); annotation(Diagram(graphics = {
    Bitmap(extent = {{0, 0}, {1, 1}}, imageSource = "\" onload=\"x"),
    Bitmap(extent = {{0, 0}, {1, 1}}, fileName = "https://example.org/a.png")}));)"));
  for (const char* markup : {"<b>", "<script", "\" onload", "example.org"}) EXPECT_THAT(svg, Not(HasSubstr(markup)));
  EXPECT_THAT(svg, HasSubstr("&#60;script&#62;&#38;"));
}

TEST_F(Diagrams, ShowAModelThatIsWrong) {
  const Diagram diagram =
      of("extends M; Missing m; Part a(wrong = 1), b; equation connect(m.p, a.p); connect(a.n, b.p);");
  EXPECT_EQ(diagram.components.size(), 3U);
  EXPECT_EQ(diagram.connections.size(), 1U);
}

TEST_F(Diagrams, RouteMissingLinesAroundComponents) {
  const Diagram diagram = of("Part a, b; equation connect(a.p, b.n);");
  const std::vector<Point>& points = diagram.connections.at(0).points;
  expectAt(points.front(), diagram.port("a.p")->box.centre());
  expectAt(points.back(), diagram.port("b.n")->box.centre());
  EXPECT_LT(points[1].x, points[0].x);
  for (std::size_t i = 1; i < points.size(); ++i)
    EXPECT_TRUE(points[i].x == points[i - 1].x || points[i].y == points[i - 1].y);
  EXPECT_THAT(diagram.connections[0].svg, HasSubstr("#0000ff"));
}

TEST_F(Diagrams, KeepLinesOfDifferentNetsApart) {
  const Diagram diagram = of("Part a, b, c, d; equation connect(a.p, c.n); connect(b.p, a.n); connect(b.n, d.p);");
  const auto segments = [&](const Connection& connection) {
    std::vector<Box> boxes;
    for (std::size_t i = 1; i < connection.points.size(); ++i) {
      boxes.push_back(Transform()(Extent{connection.points[i - 1], connection.points[i]}));
    }
    return boxes;
  };
  ASSERT_EQ(diagram.connections.size(), 3U);
  for (std::size_t k = 0; k < 3; ++k) {
    for (const Box& a : segments(diagram.connections[k])) {
      for (const Box& b : segments(diagram.connections[(k + 1) % 3])) {
        const Point shared = {std::min(a.right, b.right) - std::max(a.left, b.left),
                              std::min(a.top, b.top) - std::max(a.bottom, b.bottom)};
        EXPECT_FALSE(std::min(shared.x, shared.y) >= 0 && shared.length() > 0);
      }
    }
  }
}

TEST_F(Diagrams, SpellOutArraysWhenAsked) {
  const Diagram whole = of(R"(Part r[3](R = {10, 20, 30});
    equation for k in 1:3 loop if k < 3 then connect(r[k].n, r[k + 1].p); end if; end for;)");
  EXPECT_EQ(whole.components.size(), 1U);
  const Diagram diagram = diagramOf(navigator(), "M", {.elements = true});
  ASSERT_EQ(diagram.components.size(), 3U);
  EXPECT_THAT(diagram.components[1].svg, HasSubstr(">r[2] 5% R=20 Ω<"));
  ASSERT_EQ(diagram.connections.size(), 2U);
  EXPECT_EQ(diagram.connections[1].to, "r[3].p");
  expectAt(diagram.connections[1].points.front(), diagram.port("r[2].n")->box.centre());
}

TEST_F(Diagrams, BorrowTheIconOfALikeComponent) {
  const Diagram diagram = of(R"(model Resistor Pin p, n; parameter Real R = 7; end Resistor;
    model Capacitor Pin inlet; end Capacitor; model Lone end Lone; Resistor r; Capacitor c; Lone lone;)");
  EXPECT_THAT(diagram.components.at(0).svg, testing::AllOf(HasSubstr("R=7"), Not(HasSubstr(">Resistor<"))));
  EXPECT_THAT(diagram.components.at(1).svg, HasSubstr(">Capacitor<")) << "its ports are others";
  EXPECT_THAT(diagram.components.at(2).svg, HasSubstr(">Lone<"));
}

TEST_F(Diagrams, ExistForEveryBuiltInComponent) {
  for (const editor::ClassEntry& entry : editor::allClasses(sources)) {
    if (!editor::isBuildingBlock(entry) || !entry.name.starts_with("Modelica.Electrical.")) continue;
    if (entry.definition->restriction != syntax::Restriction::Model) continue;
    const std::string svg = iconSvg(navigator(), entry.name);
    EXPECT_THAT(svg, HasSubstr("<path")) << entry.name;
    EXPECT_THAT(svg, Not(HasSubstr("nan"))) << entry.name;
  }
}

TEST_F(Diagrams, GesturesBuildAFilterThatRuns) {
  const std::string analog = "Modelica.Electrical.Analog.";
  open("model M \"RC\" // mine\nend M;\n");
  apply(edit().add(analog + "Sources.ConstantVoltage", {-40, 0}));
  apply(edit().add(analog + "Basic.Resistor", {0, 20}));
  apply(edit().add(analog + "Basic.Capacitor", {40, 0}));
  apply(edit().add(analog + "Basic.Ground", {0, -40}));
  apply(edit().rename("constantVoltage", "source"));
  apply(edit().connect("source.p", "resistor.p", {}));
  apply(edit().connect("resistor.n", "capacitor.p", {}));
  apply(edit().connect("capacitor.n", "ground.p", {}));
  apply(edit().connect("source.n", "ground.p", {}));
  const std::string text = apply(edit().place({{"capacitor", {{40, 0}, {20, 20}, -90}}}));
  EXPECT_THAT(text, testing::StartsWith("model M \"RC\" // mine\n  Modelica."));
  const Diagram diagram = diagramOf(navigator(), "M", {});
  EXPECT_THAT(diagram.connections.at(1).points, ElementsAre(Point{10, 20}, Point{40, 20}, Point{40, 10}));
  EXPECT_NEAR(tests::simulate(text, {.stopTime = 1}).at("capacitor.v", 1), 1 - std::exp(-1), 1e-4);

  apply(edit().disconnect("ground.p", "source.n"));
  for (const char* name : {"resistor", "capacitor", "source"}) apply(edit().remove(name));
  EXPECT_EQ(apply(edit().remove("ground")), "model M \"RC\" // mine\nequation\nend M;\n");
}

TEST_F(Diagrams, GesturesChangeOnlyWhatTheyMust) {
  of("Part a \"first\", b annotation(Dialog(), Placement(visible = true)), c;");
  apply(edit().place({{"a", {{1, 2}}}, {"b", {{3, 4}}}}));
  EXPECT_THAT(
      apply(edit().remove("c")),
      HasSubstr("Part a \"first\" annotation(Placement(transformation(origin = {1, 2}, extent = {{-10, -10}, "
                "{10, 10}}))), b annotation(Dialog(), Placement(visible = true, transformation(origin = {3, 4}, "
                "extent = {{-10, -10}, {10, 10}}))); end M;"));
}

TEST_F(Diagrams, ConnectOnlyPortsThatFit) {
  of("Part a; Modelica.Blocks.Sources.Step s, t; Modelica.Blocks.Math.Sum sum(nin = 2);");
  EXPECT_THROW(edit().connect("a.p", "s.y", {}), Error);
  EXPECT_THROW(edit().connect("s.y", "t.y", {}), Error);
  apply(edit().connect("s.y", "sum.u", {}));
  EXPECT_THAT(apply(edit().connect("t.y", "sum.u", {})), HasSubstr("connect(t.y, sum.u[2]);"));
  EXPECT_THROW(edit().connect("t.y", "sum.u", {}), Error);
}

}  // namespace
}  // namespace orrery::service::diagram
