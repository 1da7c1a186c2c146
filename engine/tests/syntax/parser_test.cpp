#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/limits.h"
#include "library/embedded.h"
#include "syntax/document.h"

namespace orrery::syntax {
namespace {

struct Parsed : Document {
  explicit Parsed(std::string text, bool inLibrary = false) : Document("test.mo", std::move(text), inLibrary) {
    parse();
  }
  const Class& first() const { return *units.front().classes.at(0)->definition; }
  std::string messages() const {
    std::string text;
    for (const Diagnostic& error : errors) text += render(error);
    return text;
  }
};

std::string repeat(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

/// Every operation in parentheses, operator first.
std::string shape(const Expr* expr) {
  constexpr std::array kOperators = {"+", "-",  "*", "/",  "^",  ".+", ".-",  ".*", "./", ".^",
                                     "<", "<=", ">", ">=", "==", "<>", "and", "or", "not"};
  if (expr == nullptr) return "_";
  std::string text;
  switch (expr->kind) {
    case Expr::Kind::Unary:
    case Expr::Kind::Binary: text = kOperators.at(static_cast<std::size_t>(expr->op)); break;
    case Expr::Kind::If: text = "if"; break;
    case Expr::Kind::Range: text = ":"; break;
    case Expr::Kind::Array: text = "array"; break;
    case Expr::Kind::Matrix: text = "matrix"; break;
    case Expr::Kind::Row: text = "row"; break;
    case Expr::Kind::Tuple: text = "tuple"; break;
    case Expr::Kind::Subscripted: text = "at"; break;
    case Expr::Kind::Call: text = dotted(expr->reference); break;
    case Expr::Kind::PartialCall: text = "function " + dotted(expr->reference); break;
    default: return std::string(expr->range.text());
  }
  for (const Expr* operand : expr->operands) text += " " + shape(operand);
  for (const NamedArgument& named : expr->named) text += " " + named.name.str() + "=" + shape(named.value);
  for (const Iterator& iterator : expr->iterators) text += " for " + iterator.name.str() + " " + shape(iterator.values);
  return "(" + text + ")";
}

std::string shapeOf(const std::string& text) { return shape(Document("test", text).parseExpression()); }

TEST(Expressions, FollowThePrecedenceOfTheLanguage) {
  EXPECT_EQ(shapeOf("-a^2 + b*c/d - e"), "(- (+ (- (^ a 2)) (/ (* b c) d)) e)");
  EXPECT_EQ(shapeOf("not a < b and c or d"), "(or (and (not (< a b)) c) d)");
  EXPECT_EQ(shapeOf("1:n+1:2*n"), "(: 1 (+ n 1) (* 2 n))");
  EXPECT_EQ(shapeOf("if a then 1 elseif b then 2 else 3"), "(if a 1 (if b 2 3))");
  EXPECT_EQ(shapeOf("a .* b .^ 2 .+ 2.*c"), "(.+ (.* a (.^ b 2)) (* 2. c))");
}

TEST(Expressions, CoverEveryPrimary) {
  EXPECT_EQ(shapeOf("[1, 2; 3, 4]"), "(matrix (row 1 2) (row 3 4))");
  EXPECT_EQ(shapeOf("{i for i in 1:3, j}"), "(array i for i (: 1 3) for j _)");
  EXPECT_EQ(shapeOf("f(function g(k = 2), y = der(x))"), "(f (function g k=2) y=(der x))");
  EXPECT_EQ(shapeOf("(a, , b)"), "(tuple a _ b)");
  EXPECT_EQ(shapeOf("(f(x))[end - 1, :]"), "(at (f x) (- end 1) :)");
  EXPECT_EQ(Document("test", ".5e1").parseExpression()->number, 5);
  EXPECT_EQ(Document("test", "\"a\\\"\\n\\\\\r\nb\"").parseExpression()->text, "a\"\n\\\nb");
  EXPECT_THROW(shapeOf("1 2"), Error);
  EXPECT_THROW(shapeOf("1e999"), Error);
}

TEST(Classes, KeepTheirDeclarations) {
  const Parsed parsed(R"(
    partial model M "one" + " two"
      import P.{a, b}; import Q.*; import S = R.T;
      extends Base(break x, break connect(c, d), each y.start = 1);
      final parameter Real[2] u[3] = ones(3, 2) "about u", v if on;
    protected
      replaceable package Medium = Water constrainedby Fluid(n = 2) "the medium";
    initial equation
      when a then x = 1; elsewhen b then x = 2; end when;
    algorithm
      (p, , q) := f(1);
    end M;)");
  ASSERT_EQ(parsed.messages(), "");
  const Class& model = parsed.first();
  EXPECT_EQ(model.description, "one two");
  ASSERT_EQ(model.elements.size(), 8U);
  EXPECT_EQ(dotted(model.elements[1]->type), "P.b");
  EXPECT_TRUE(model.elements[2]->name.empty());
  EXPECT_EQ(model.elements[3]->name, "S");
  const Element& base = *model.elements[4];
  EXPECT_EQ(base.brokenElements.size() + base.brokenConnections.size(), 2U);
  EXPECT_TRUE(base.modification.arguments.at(0).each);
  EXPECT_EQ(base.modification.arguments[0].modification.arguments.at(0).name, "start");
  EXPECT_EQ(model.elements[5]->dimensions.at(0)->number, 3);
  EXPECT_EQ(model.elements[6]->dimensions.size(), 1U);
  EXPECT_EQ(model.elements[6]->variability, Variability::Parameter);
  EXPECT_TRUE(model.elements[7]->isProtected && model.elements[7]->constraint);
  EXPECT_EQ(model.elements[7]->description, "the medium");
  EXPECT_TRUE(model.sections.at(0).initial);
  EXPECT_EQ(model.sections[0].clauses.at(0).branches.size(), 2U);
  EXPECT_EQ(model.sections.at(1).clauses.at(0).kind, Clause::Kind::Assign);
}

TEST(Classes, IncludeBondGraphsAndLagrangians) {
  const Parsed graph("bondgraph B Se s(e = 1); J1 j; R r(R = 1); C c(C = 1); bonds s -> j; j -> r, c; end B;");
  ASSERT_EQ(graph.messages(), "");
  EXPECT_EQ(dotted(graph.first().bonds.at(2).to), "c");
  const Parsed chain(
      "lagrangian L coordinate Real q[2]; energy for i in 1:2 loop kinetic der(q[i])^2; end for;"
      "force 1 on q[1]; constraint q[1] = q[2]; equation end L;");
  ASSERT_EQ(chain.messages(), "");
  EXPECT_TRUE(chain.first().elements.at(0)->coordinate);
  EXPECT_EQ(chain.first().energy.at(0).iterators.size(), 1U);
  EXPECT_EQ(chain.first().energy.at(2).kind, EnergyTerm::Kind::Constraint);
  EXPECT_EQ(Parsed("model M Real energy, bonds, force; lagrangian l; equation energy = force; end M;").messages(), "");
}

TEST(Annotations, AreParsedOneEntryAtATime) {
  const std::string text =
      R"x(model M annotation(Icon(1 + + ")" /* ) */), derivative = f, derivative(order = 2) = g); end M;)x";
  Parsed library(text, true);
  ASSERT_EQ(library.messages(), "");
  const auto found = library.entries(library.first().annotations.at(0), Name("derivative"));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(shape(found[1]->modification.binding), "g");
  EXPECT_THROW(entry(library.first(), "Icon"), Error);
  EXPECT_NE(Parsed(text).messages(), "");
}

struct Slip {
  std::string wrong;
  std::string code;
  std::string cured;
};

std::string withFixes(const Parsed& parsed) {
  std::string text = parsed.source.text();
  for (auto error = parsed.errors.rbegin(); error != parsed.errors.rend(); ++error) {
    for (const Fix& fix : error->fixes) text.replace(fix.range.begin, fix.range.end - fix.range.begin, fix.replacement);
  }
  return text;
}

void expectCure(const Slip& slip, const std::string& before, const std::string& after) {
  const Parsed parsed(before + slip.wrong + after);
  SCOPED_TRACE(slip.wrong + "\n" + parsed.messages());
  ASSERT_FALSE(parsed.errors.empty());
  for (const Diagnostic& error : parsed.errors) EXPECT_EQ(error.code.name(), slip.code);
  if (slip.cured.empty()) {
    EXPECT_EQ(parsed.errors.size(), 1U);
    return;
  }
  EXPECT_EQ(withFixes(parsed), before + slip.cured + after);
  EXPECT_EQ(Parsed(withFixes(parsed)).messages(), "");
}

TEST(Slips, InEquationsAreNamedAndCured) {
  const std::vector<Slip> slips = {
      {"x = 1\ny = 2", "missing-semicolon", "x = 1;\ny = 2;"},
      {"x == 1;", "wrong-equals", "x = 1;"},
      {"x := 1;", "wrong-equals", "x = 1;"},
      {"algorithm x = 1;", "wrong-equals", "algorithm x := 1;"},
      {"if x = 1 then end if;", "wrong-equals", "if x == 1 then end if;"},
      {"b = x!=1&&c;", "wrong-operator", "b = x<>1 and c;"},
      {"b = x != 1 || c;", "wrong-operator", "b = x <> 1 or c;"},
      {"x = −y**2;", "wrong-operator", "x = -y^2;"},
      {"x = 2y;", "missing-operator", "x = 2*y;"},
      {"x = y^-1;", "missing-parentheses", "x = y^(-1);"},
      {"x = 2*if b then 1 else 0;", "missing-parentheses", "x = 2*(if b then 1 else 0);"},
      {"b = 0 < x < 1;", "chained-comparison", "b = 0 < x and x < 1;"},
      {"x = sin(y;", "missing-bracket", "x = sin(y);"},
      {"x = sin(y));", "stray-bracket", "x = sin(y);"},
      {"if b then x = 1; end;", "wrong-end", "if b then x = 1; end if;"},
      {"if b then x = 1; endif;", "wrong-end", "if b then x = 1; end if;"},
      {"when b then x = 1; end if;", "wrong-end", "when b then x = 1; end when;"},
      {"when b then x = 1;", "missing-end", "when b then x = 1; end when;"},
      {"if a then else if b then end if;", "missing-end", "if a then elseif b then end if;"},
      {"if b\nx = 1; end if;", "missing-keyword", "if b then\nx = 1; end if;"},
      {"for i=1:2 loop end for;", "wrong-keyword", "for i in 1:2 loop end for;"},
      {"for i in 1:2 do end for;", "wrong-keyword", "for i in 1:2 loop end for;"},
      {"# note\nx = 1;", "wrong-comment", "// note\nx = 1;"},
      {"x = if b then 1;", "missing-else", ""},
      {"x = a^b^c;", "chained-power", ""},
      {"x' = 1;", "syntax", ""},
      {"Real y;", "misplaced-declaration", ""},
      {"if x > then y = 1; end if;", "syntax", ""},
      {"for in 1:2 loop\nx = 1;\nend for;\ny = 2;", "reserved-word", ""},
      {"x = 1; end if; y = 2;", "stray-end", ""},
  };
  for (const Slip& slip : slips) expectCure(slip, "model M\nequation\n", "\nend M;");
}

TEST(Slips, InDeclarationsAreNamedAndCured) {
  const std::vector<Slip> slips = {
      {"model M\nReal x\nReal y\nend M", "missing-semicolon", "model M\nReal x;\nReal y;\nend M;"},
      {"model M Real x “it’s x”; end M;", "curly-quotes", "model M Real x \"it’s x\"; end M;"},
      {"model M end;", "wrong-end", "model M end M;"},
      {"model M end N;", "wrong-end", "model M end M;"},
      {"model M end model;", "wrong-end", "model M end M;"},
      {"model M Real x;", "missing-end", "model M Real x;\nend M;"},
      {"package P model M Real x; end P;", "missing-end", "package P model M Real x;\nend M; end P;"},
      {"Model M\nequations\nx = 1;\nEnd M;", "wrong-keyword", "model M\nequation\nx = 1;\nend M;"},
      {"model M;\nend M;", "stray-semicolon", "model M\nend M;"},
      {"model M Real x;\nder(x) = 1; end M;", "missing-section", "model M Real x;\nequation\nder(x) = 1; end M;"},
      {"model M parameter k = 1; end M;", "missing-type", "model M parameter Real k = 1; end M;"},
      {"model M Real θ; end M;", "foreign-letter", "model M Real 'θ'; end M;"},
      {"model M\nResistor\nReal x; end M;", "missing-name", ""},
      {"model M Real flow; end M;", "reserved-word", ""},
      {"model M Resistor r(100); end M;", "unnamed-modifier", ""},
      {"model M\nReal x \"about x;\nReal y \"about y\";\nend M;", "unclosed", ""},
      {"model M /* note\nend M;", "unclosed", ""},
      {"import A.B;\nmodel M end M;", "misplaced-import", ""},
      {"Real x;\nequation\nx = 1;", "outside-class", ""},
      {"model M \"caf\xE9\" end M;", "encoding", ""},
      {std::string("\xFF\xFEm\0", 4), "encoding", ""},
  };
  for (const Slip& slip : slips) expectCure(slip, "", "");
}

TEST(Recovery, KeepsWhatSurroundsAnError) {
  const Parsed parsed("model M\n  Resistor r(R = );\n  Real y;\nequation\n  connect(r.\n  y = 1;\n  y = 2;\nend M;");
  EXPECT_EQ(parsed.errors.size(), 2U) << parsed.messages();
  ASSERT_EQ(parsed.first().elements.size(), 2U);
  EXPECT_EQ(parsed.first().sections.at(0).clauses.back().range.text(), "y = 2");
}

TEST(Text, MayBeSavedInAnyUsualWay) {
  for (const std::string newline : {"\n", "\r\n", "\r"}) {
    const Parsed parsed("\xEF\xBB\xBFmodel M // größe" + newline + "\tReal\u00A0x \"温度 😀\" y;" + newline + "end M;");
    ASSERT_EQ(parsed.errors.size(), 1U);
    const Position at = parsed.source.position(parsed.errors[0].range.begin);
    EXPECT_EQ(at.line, 2);
    EXPECT_EQ(at.column, 17);
    EXPECT_EQ(parsed.first().elements.at(0)->description, "温度 😀");
  }
}

TEST(Limits, RefuseDepthWithOneMessage) {
  const int n = 100'000;
  for (const std::string& body :
       {"Real x = " + repeat("(", n), "Real x = " + repeat("x*", n) + "x;", "Real x = " + repeat("x-", n) + "x;",
        "Real x = " + repeat("if b then 1 else", n), "Real x = " + repeat("x[", n), "Real x = 1*" + repeat("-", n),
        "Real x = f(" + repeat("function f(a = ", n), "A a(" + repeat("a.", n), "A a" + repeat("(redeclare A a", n),
        repeat("model A ", n), "equation " + repeat("if b then ", n),
        "equation if b then " + repeat("elseif b then ", n)}) {
    const Parsed parsed("model M " + body);
    ASSERT_EQ(parsed.errors.size(), 1U) << body.substr(0, 40);
    EXPECT_EQ(parsed.errors[0].code.name(), "limit");
  }
}

double sum(const Expr& expr) {
  if (expr.kind != Expr::Kind::Binary) return expr.number;
  return sum(*expr.operands[0]) + (expr.op == Operator::Add ? 1 : -1) * sum(*expr.operands[1]);
}

TEST(Limits, AllowLongSums) {
  Document document("test", "0" + repeat(" + 5 - 2", 5000));
  const Expr& expr = *document.parseExpression();
  EXPECT_LE(expr.height, limits::kSyntaxDepth);
  EXPECT_EQ(sum(expr), 15000);
}

TEST(BuiltInLibrary, ParsesWithItsAnnotationsAndSurvivesDamage) {
  std::mt19937 random(1);
  for (const library::EmbeddedFile& file : library::files()) {
    if (!file.path.ends_with(".mo")) continue;
    EXPECT_EQ(Parsed(std::string(file.text)).messages(), "") << file.path;
    std::string text(file.text.substr(0, 3000));
    for (int i = 0; i < 10 && !text.empty(); ++i) {
      text.erase(random() % text.size(), random() % 20);
      const Parsed damaged(text);
      for (const Diagnostic& error : damaged.errors) ASSERT_LE(error.range.end, text.size());
    }
  }
}

}  // namespace
}  // namespace orrery::syntax
