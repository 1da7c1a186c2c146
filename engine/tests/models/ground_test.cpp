#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/simulate.h"

namespace orrery::tests {
namespace {

using testing::HasSubstr;

Result ungrounded(const std::string& text) { return attempt(text, {.tolerance = 1e-8, .file = "test.jl"}); }
std::string circuitMessages(const std::string& body) {
  return attempt("model M import Modelica.Electrical.Analog.*; " + body + " end M;").messages;
}

TEST(Ground, ModiaRunsWithoutOneAndWarns) {
  const Result result = ungrounded(R"(
    @model M begin
      s = ConstantVoltage(V = 2); r = Resistor(R = 4); c = Capacitor(C = 0.5); spare = Resistor()
      @equations begin connect(s.p, r.p); connect(r.n, c.p); connect(c.n, s.n) end
    end)");
  EXPECT_NEAR(result.last("c.v"), 2 * (1 - std::exp(-0.5)), 1e-6);
  EXPECT_THAT(result.messages, HasSubstr("no ground"));
  EXPECT_THAT(result.messages, HasSubstr("nothing is connected to spare"));
}

TEST(Ground, TheLevelIsFoundHoweverTheVoltageIsWritten) {
  for (const std::string law : {"a = p.v; p.i = 2(a - n.v)", "a = 0; p.i = G*p.v - G*n.v",
                                "2a = p.v + n.v; p.i = 4p.v - 4a", "a = 0; p.i = 1 + (p.v - n.v)^3"}) {
    const Result result =
        ungrounded("@model Load begin p = Pin(); n = Pin(); a = Float(); G = 2\n@equations begin " + law + R"(
        n.i = -p.i end end
      @model M begin
        s = ConstantVoltage(); load = Load()
        @equations begin connect(s.p, load.p); connect(s.n, load.n) end
      end)");
    ASSERT_EQ(result.status, 0) << result.messages;
    EXPECT_NEAR(result.last("load.p.i"), 2, 1e-9) << law;
  }
}

TEST(Ground, ALeakIsNotHidden) {
  const Result result = ungrounded(R"(
    @model Leak begin p = Pin(); n = Pin(); @equations begin p.i = p.v - n.v; n.i = -p.i/2 end end
    @model M begin
      s = ConstantVoltage(); leak = Leak()
      @equations begin connect(s.p, leak.p); connect(s.n, leak.n) end
    end)");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.messages, HasSubstr("no ground to return it"));
}

TEST(Ground, ModiaPassesOverAnEquationThatFollowsFromOthers) {
  const Result result =
      ungrounded("@model M begin x = Float(); y = Float()\n@equations begin x = 2y; 2x = 4y; x + y = 3time end end");
  EXPECT_NEAR(result.last("x"), 2, 1e-12);
  EXPECT_THAT(result.messages, HasSubstr("follows from the others"));
}

TEST(Ground, ModelicaIsToldWhatFloats) {
  EXPECT_THAT(circuitMessages("Basic.Resistor r(R = 1);"), HasSubstr("error: nothing is connected to 'r'"));
  EXPECT_THAT(circuitMessages(R"(
      Sources.SineVoltage s(V = 1, f = 1); Basic.Transformer t(L1 = 1, L2 = 1, M = 0.5); Basic.Resistor r(R = 1); Basic.Ground g;
    equation
      connect(s.p, t.p1); connect(s.n, t.n1); connect(s.n, g.p); connect(t.p2, r.p); connect(t.n2, r.n);)"),
              HasSubstr("the circuit of 't' and 'r' has no ground"));
  EXPECT_THAT(circuitMessages(R"(
      Sources.ConstantCurrent a(I = 1), b(I = 2); Basic.Ground g;
    equation
      connect(a.n, b.p); connect(b.n, a.p); connect(a.p, g.p);)"),
              HasSubstr("prescribed more than once"));
}

TEST(Ground, ANonlinearLoopDoesNotPickALevel) {
  EXPECT_THAT(attempt(R"(
    connector Pin Real v; flow Real i; end Pin;
    model Cell Pin p, n; parameter Real E = 0; equation p.i = (p.v - n.v - E)^3; n.i = (n.v - p.v + E)^3; end Cell;
    model M Cell a, b(E = 1); equation connect(a.p, b.p); connect(a.n, b.n); end M;)")
                  .messages,
              HasSubstr("has no ground"));
}

}  // namespace
}  // namespace orrery::tests
