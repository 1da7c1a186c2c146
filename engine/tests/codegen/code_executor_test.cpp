// These run on the interpreter in native builds, and on generated WebAssembly in the product's.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "codegen/builder.h"
#include "ir/arithmetic.h"
#include "vm/interpreter.h"
#include "vm/machine.h"
#include "vm/wasm_layout.h"
#include "vm/wasm_vector.h"

namespace orrery::codegen {
namespace {

using ir::Op;

struct Bench : Host {
  explicit Bench(const Program& program, bool interprets = false)
      : executor(interprets ? makeInterpreter(program) : makeExecutor(program)), machine(*executor, context, *this) {}

  double serve(int service, std::span<const double> arguments) override { return onServe(service, arguments); }
  void warn(SourceRange /*range*/, const std::string& message) override { warnings.push_back(message); }

  std::function<double(int, std::span<const double>)> onServe;
  std::vector<std::string> warnings;
  externals::Context context;
  std::unique_ptr<Executor> executor;
  Machine machine;
};

TEST(Executor, OperationsMeanWhatTheIrSays) {
  Program program;
  Builder b(program, "all");
  const int in = program.allocate(2);
  const int out = program.allocate(static_cast<int>(Op::Convert) + 1);
  for (auto op = Op::Negate; op <= Op::Convert; op = static_cast<Op>(static_cast<int>(op) + 1)) {
    const bool binary = (op >= Op::Add && op <= Op::NotEqual && op != Op::Not) || op == Op::Atan2 || op == Op::Min ||
                        op == Op::Max || (op >= Op::Div && op <= Op::Rem);
    b.store(out + static_cast<int>(op), b.apply(op, b.load(in), binary ? b.load(in + 1) : Reg()));
  }
  Bench bench(program);
  for (const double x : {-2.5, -1.0, 0.0, 0.3, 7.0}) {
    for (const double y : {-1.0, -0.5, 0.0, 0.3, 2.0}) {
      bench.machine[in] = x;
      bench.machine[in + 1] = y;
      bench.machine.run(b.id());
      for (int op = static_cast<int>(Op::Negate); op <= static_cast<int>(Op::Convert); ++op) {
        const double expected = ir::apply(static_cast<Op>(op), x, y);
        const double actual = bench.machine[out + op];
        EXPECT_TRUE(actual == expected || (std::isnan(actual) && std::isnan(expected)))
            << x << ' ' << ir::spelling(static_cast<Op>(op)) << ' ' << y;
      }
    }
  }
}

TEST(Executor, WholePowersAreMultipliedOut) {
  Program program;
  Builder b(program, "powers");
  const int x = program.allocate(std::vector{1.1});
  const int out = program.allocate(141);
  for (int n = -70; n <= 70; ++n) b.store(out + 70 + n, b.apply(Op::Power, b.load(x), b.real(n)));
  const int looped = program.allocate(141);
  b.repeat(b.integer(141),
           [&](Reg i) { b.store(looped, i, b.apply(Op::Power, b.load(x), b.subtract(i, b.integer(70)))); });
  Bench bench(program);
  bench.machine.run(b.id());
  for (int n = -70; n <= 70; ++n) {
    EXPECT_NEAR(bench.machine[out + 70 + n] / std::pow(1.1, n), 1, 1e-14) << n;
    EXPECT_EQ(bench.machine[looped + 70 + n], bench.machine[out + 70 + n]) << n;
  }
}

TEST(Executor, AFailureNamesItsValuesAndLeavesTheMachineUsable) {
  const SourceFile file("m.mo", "sqrt(x)");
  Program program;
  Builder b(program, "root");
  const int x = program.allocate();
  b.store(x, b.checked(Op::Sqrt, b.load(x), {}, {&file, 0, 7}));
  Bench bench(program);
  bench.machine[x] = -4;
  ASSERT_FALSE(bench.machine.tryRun(b.id()));
  EXPECT_EQ(bench.machine.failure().message, "sqrt(-4) is undefined: the argument is negative");
  EXPECT_EQ(bench.machine.failure().range.text(), "sqrt(x)");
  EXPECT_THROW(bench.machine.run(b.id()), Error);
  bench.machine[x] = 4;
  ASSERT_TRUE(bench.machine.tryRun(b.id()));
  EXPECT_EQ(bench.machine[x], 2);
}

TEST(Executor, TheHostMayRunRoutinesThatFail) {
  Program program;
  const int x = program.allocate();
  Builder inner(program, "inner");
  inner.store(x, inner.checked(Op::Divide, inner.real(1), inner.load(x), {}));
  Builder outer(program, "outer");
  const Reg kept = outer.load(x);
  outer.store(x, outer.add(kept, outer.host(7, {outer.real(0), outer.integer(4)})));
  Bench bench(program);
  bench.onServe = [&](int service, std::span<const double> arguments) {
    for (const double trial : std::vector(arguments.begin(), arguments.end())) {
      bench.machine[x] = trial;
      if (bench.machine.tryRun(inner.id())) break;
    }
    return service + bench.machine[x];
  };
  bench.machine[x] = 100;
  bench.machine.run(outer.id());
  EXPECT_EQ(bench.machine[x], 107.25);
}

TEST(Executor, RoutinesTakeAndGiveThousandsOfValues) {
  constexpr int kCount = 1500;
  Program program;
  const int out = program.allocate(kCount);
  Builder callee(program, "square");
  std::vector<Reg> parameters;
  for (int i = 0; i < kCount; ++i) parameters.push_back(callee.parameter(i % 2 == 0 ? Kind::Real : Kind::Int));
  for (int i = kCount - 1; i >= 0; --i) callee.addResult(callee.multiply(parameters[i], parameters[i]));
  Builder b(program, "main");
  std::vector<Reg> arguments;
  for (int i = 0; i < kCount; ++i) arguments.push_back(b.integer(i));
  const std::vector<Reg> results = b.call(callee.id(), arguments);
  for (int i = 0; i < kCount; ++i) b.store(out + i, results[kCount - 1 - i]);
  Bench bench(program);
  bench.machine.run(b.id());
  for (int i = 0; i < kCount; ++i) ASSERT_EQ(bench.machine[out + i], i * i);
}

TEST(Executor, CopiesMayOverlap) {
  for (const int length : {3, 20, 60}) {
    Program program;
    const int x = program.allocate(2 * length + 2);
    Builder b(program, "shift");
    b.repeat(b.integer(2 * length + 2), [&](Reg i) { b.store(x, i, i); });
    b.copy(b.integer(x + 1), b.integer(x), b.integer(length));
    b.clear(b.integer(x + length + 1), b.integer(length));
    Bench bench(program);
    bench.machine.run(b.id());
    for (int i = 0; i < length; ++i) {
      EXPECT_EQ(bench.machine[x + 1 + i], i);
      EXPECT_EQ(bench.machine[x + 1 + length + i], 0);
    }
    EXPECT_EQ(bench.machine[x + 2 * length + 1], 2 * length + 1);
  }
}

TEST(Executor, AStencilRunsInPairsAndStillFailsAtTheRightElement) {
  for (const int width : {0, 1, 2, 7, 8}) {
    Program program;
    const int gain = program.allocate(std::vector{3.0});
    const int x = program.allocate(40);
    const int y = program.allocate(40);
    Builder b(program, "stencil");
    const Reg least = b.load(gain);
    b.repeatInAnyOrder(b.integer(3), [&](Reg row) {
      b.repeatInAnyOrder(b.integer(width), [&](Reg column) {
        const Reg at = b.add(b.multiply(row, b.integer(10)), column);
        const Reg root = b.checked(Op::Sqrt, b.load(x, at), {}, {});
        b.store(y, at, b.apply(Op::Max, least, b.multiply(b.load(gain), b.subtract(b.load(x + 1, at), root))));
      });
    });
    int vectorized = 0;
    const Routine& routine = program.routines.front();
    for (int i = 0; i < static_cast<int>(routine.code.size()); ++i)
      vectorized += wasm::VectorLoop::of(program, routine, i) ? 1 : 0;
    EXPECT_EQ(vectorized, 1);

    Bench bench(program);
    for (int i = 0; i < 40; ++i) bench.machine[x + i] = i % 7;
    bench.machine.run(b.id());
    for (int i = 0; i < 40; ++i) {
      const double expected = std::max(3.0, 3 * ((i + 1) % 7 - std::sqrt(i % 7)));
      EXPECT_EQ(bench.machine[y + i], i < 30 && i % 10 < width ? expected : 0) << i;
    }
    bench.machine[x + 11] = -5;
    EXPECT_EQ(bench.machine.tryRun(b.id()), width < 2);
    EXPECT_EQ(bench.machine.failure().message.starts_with("sqrt(-5)"), width >= 2);
  }
}

TEST(Executor, StringsAreJoinedComparedAndReported) {
  Program program;
  const int out = program.allocate(2);
  Builder b(program, "text");
  const Reg number = b.toString({}, {b.real(0.125), b.real(0), b.real(1), b.real(6), b.string("")}, {});
  const Reg text = b.join(b.string("x = "), number);
  b.store(out, b.apply(Op::Equal, text, b.string("x = 0.125")));
  b.store(out + 1, b.compareStrings(text, b.string("y")));
  b.report(text, b.real(1), {});
  Bench bench(program);
  bench.machine.run(b.id());
  EXPECT_EQ(bench.machine[out], 1);
  EXPECT_EQ(bench.machine[out + 1], -1);
  EXPECT_EQ(bench.warnings, std::vector<std::string>{"x = 0.125"});
}

/// Writes random structured code, in which values live long and variables and slots change under them.
class RandomCode {
 public:
  static constexpr int kSlots = 16;

  RandomCode(Builder& builder, unsigned seed) : b_(builder), random_(seed), first_(builder.program().allocate(kSlots)) {
    for (int i = 0; i < kSlots; ++i) values_.push_back(b_.real(i * 0.37));
  }

  bool exits = true;

  int first() const { return first_; }

  void block(int length, int depth, bool inLoop) {
    const std::size_t values = values_.size();
    const std::size_t variables = variables_.size();
    while (length > 0) length -= statement(length, depth, inLoop);
    values_.resize(values);
    variables_.resize(variables);
  }

 private:
  int below(std::size_t n) { return static_cast<int>(random_() % n); }
  Reg any() { return below(3) == 0 ? values_[below(values_.size())] : values_[values_.size() - 1 - below(4)]; }
  Reg test() { return b_.apply(Op::Less, any(), any()); }

  int statement(int room, int depth, bool inLoop) {
    const int choice = below(100);
    if (choice < 6 && depth < 4) {
      const int length = 1 + below(below(20) == 0 ? room : std::min(room, 12));
      if (choice < 2) {
        b_.repeat(b_.integer(below(4)), [&](Reg i) {
          b_.store(first_, i, any());
          block(length, depth + 1, true);
        });
      } else {
        b_.beginIf(test());
        block(length / 2, depth + 1, inLoop);
        b_.beginElse();
        block(length / 2, depth + 1, inLoop);
        b_.end();
      }
      return length;
    }
    if (choice < 7 && inLoop && exits && below(4) == 0) {
      b_.exitLoop(test());
    } else if (choice < 12) {
      values_.push_back(variables_.emplace_back(b_.variable(any())));
    } else if (choice < 22 && !variables_.empty()) {
      b_.assign(variables_[below(variables_.size())], any());
    } else if (choice < 40) {
      const int slot = first_ + below(kSlots);
      b_.store(slot, b_.apply(Op::Rem, b_.add(b_.load(slot), any()), b_.real(1.7)));
    } else if (choice < 55) {
      values_.push_back(b_.load(first_ + below(kSlots)));
    } else if (choice < 62) {
      values_.push_back(b_.select(test(), any(), any()));
    } else {
      const Reg sum = b_.apply(choice < 80 ? Op::Subtract : Op::Multiply, any(), any());
      values_.push_back(b_.apply(Op::Cos, sum));
    }
    return 1;
  }

  Builder& b_;
  std::mt19937 random_;
  int first_;
  std::vector<Reg> values_;
  std::vector<Reg> variables_;
};

#ifdef __EMSCRIPTEN__
TEST(Executor, WebAssemblyAgreesWithTheInterpreterOnRandomCode) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Program program;
    Builder b(program, "random");
    RandomCode code(b, seed);
    code.block(seed % 5 == 0 ? 12'000 : 200, 0, false);
    Bench generated(program);
    Bench interpreted(program, true);
    generated.machine.run(b.id());
    interpreted.machine.run(b.id());
    for (int slot = code.first(); slot < code.first() + RandomCode::kSlots; ++slot) {
      ASSERT_EQ(generated.machine[slot], interpreted.machine[slot]) << "seed " << seed;
    }
  }
}
#endif

TEST(WasmLayout, ALongRoutineIsCutIntoShortPiecesWithFewLocals) {
  Program program;
  Builder b(program, "random");
  RandomCode code(b, 1);
  code.exits = false;  // A statement that leaves a loop cannot move out of the loop's function.
  code.block(30'000, 0, false);
  const WasmLayout layout(program.routines.front());
  std::vector<int> lengths(layout.pieces.size());
  for (const int owner : layout.owners) ++lengths[owner];
  EXPECT_GT(lengths.size(), 20U);
  for (std::size_t piece = 0; piece < lengths.size(); ++piece) {
    EXPECT_LE(lengths[piece], 4100);
    EXPECT_LT(layout.pieces[piece].reals, 500);
  }
}

}  // namespace
}  // namespace orrery::codegen
