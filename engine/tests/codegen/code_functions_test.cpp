// Each function is run by the compiler's evaluator and by generated code, and both must give the values written here.
#include <gmock/gmock.h>

#include "codegen/functions.h"
#include "flat/flatten.h"
#include "instance/evaluator.h"
#include "vm/machine.h"

namespace orrery::codegen {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

/// Compiles `f`, with the input `Real x`, `Integer n = integer(x)`, and the output `Real y[count]`.
class Compiled : FileSystem, Host {
 public:
  Compiled(int count, const std::string& body, const std::string& helpers = "") : count_(count) {
    sources_.setFile("test.mo", "model M\n" + helpers + "\nfunction f input Real x; output Real y[" +
                                    std::to_string(count) + "]; protected Integer n = integer(x);\n" + body +
                                    "\nend f;\nReal y[:] = f(time); end M;");
    for (const Diagnostic& error : sources_.syntaxErrors()) ADD_FAILURE() << render(error);
    model_ = flat::flatten(sources_, "M", {}, context_, diagnostics_);
    const ir::Expr* call = model_.equations.at(0).right;
    while (call->op != ir::Op::Call) call = call->operands.front();
    function_ = call->function;

    Builder b(program_, "main");
    main_ = b.id();
    slot_ = program_.allocate(count + 1);
    Functions(program_).call(b, *function_, {{b.load(slot_)}}, {{b.integer(slot_ + 1), {count}}}, {});
    executor_ = makeExecutor(program_);
    machine_ = std::make_unique<Machine>(*executor_, context_, static_cast<Host&>(*this));
    machine_->stepLimit = 1e7;
  }

  std::vector<double> run(double x) {
    (*machine_)[slot_] = x;
    machine_->run(main_);
    return {machine_->slots() + slot_ + 1, machine_->slots() + slot_ + 1 + count_};
  }

  void expect(double x, const std::vector<double>& values) {
    EXPECT_THAT(run(x), Pointwise(DoubleNear(1e-12), values));
    const ir::Value evaluated = instance::Evaluator(context_).call(*function_, {ir::Value::number(x)}).front();
    EXPECT_THAT(evaluated.numbers, Pointwise(DoubleNear(1e-12), values)) << "from the evaluator";
  }

  std::string failure(double x) {
    try {
      run(x);
    } catch (const Error& error) {
      return render(error.diagnostic);
    }
    return "no failure";
  }

  std::vector<std::string> warnings;

 private:
  std::optional<std::string> read(const std::string& /*path*/) override { return std::nullopt; }
  std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
  double serve(int /*service*/, std::span<const double> /*arguments*/) override { return 0; }
  void warn(SourceRange /*range*/, const std::string& message) override { warnings.push_back(message); }

  syntax::Sources sources_{*this};
  externals::Context context_;
  Diagnostics diagnostics_;
  flat::Model model_;
  const ir::Function* function_ = nullptr;
  Program program_;
  RoutineId main_;
  int count_;
  int slot_ = 0;
  std::unique_ptr<Executor> executor_;
  std::unique_ptr<Machine> machine_;
};

TEST(Functions, LoopsBranchesAndEarlyExits) {
  Compiled f(5, R"(algorithm
    for i in n:-2:1 loop y[1] := y[1] + i; end for;
    for r in 0:0.1:0.3 loop y[2] := y[2] + r; end for;
    while true loop
      y[3] := y[3] + 1;
      for k in {3, 1, n} loop if k == 1 then break; end if; y[4] := y[4] + k; end for;
      if y[3] < 2 then y[5] := -1; elseif y[3] < n then y[5] := 2*y[5]; else return; end if;
    end while;)");
  f.expect(5, {9, 0.6, 5, 15, -8});
  f.expect(0, {0, 0.6, 2, 6, -1});
}

TEST(Functions, SlicesMayOverlapTheirTargets) {
  Compiled(14, R"(Real v[n] = 1:n; Real A[2, 3] = [1, 2, 3; 4, 5, 6];
    algorithm
    v[2:n] := v[1:n - 1];
    v := v[end:-1:1];
    v[{2, 1}] := v[1:2];
    A[:, 1] := A[:, 3];
    A[1, :] := A[2, :] - A[1, :];
    y := cat(1, v, A[1], A[2, :], A[:, 2], A[:, 3]);)")
      .expect(4, {2, 3, 1, 1, 3, 3, 3, 6, 5, 6, 3, 5, 3, 6});
}

TEST(Functions, MatricesOfSizesKnownOnlyAtRunTime) {
  Compiled f(7, R"(Real A[n, n + 1] = {{i + 10*j for j in 1:n + 1} for i in 1:n}; Real B[n, n]; Real C[:, :];
    algorithm
    B := A*transpose(A) + identity(n);
    C := cat(2, B, fill(7, n, 1));
    y := {B[1, n], sum(C), ones(n)*A*ones(n + 1), max(A), min(A[i, i] for i in 1:n), product(1:n), size(C, min(n, 2))};)");
  f.expect(2, {1586, 6363, 129, 32, 11, 2, 3});
  f.expect(1, {563, 570, 32, 21, 11, 1, 1});
}

TEST(Functions, AnArrayGrowsAndLoopsLeakNothing) {
  Compiled f(3, R"(Real v[:]; Real w[1000];
    algorithm
    v := fill(0, 0);
    for i in 1:n loop
      v := cat(1, v, {i});
      w := twice(w) - w + ones(1000);
      for e in twice({1, 2}) loop y[3] := y[3] + e; end for;
    end for;
    y[1:2] := {sum(v), w[1000]};)",
             "function twice input Real u[:]; output Real w[size(u, 1)]; algorithm w := 2*u; end twice;");
  f.expect(4, {10, 4, 24});
  EXPECT_THAT(f.run(4000), Pointwise(DoubleNear(0), std::vector<double>{8'002'000, 4000, 24'000}));
}

TEST(Functions, SeveralOutputsAndRecords) {
  Compiled(5, R"(Real a[2] = {1, x}; Real b[2] = {3, 4}; R r; algorithm
    (a, b) := swap(a, b);
    r := R(x, a);
    r := R(r.v[2], {r.s, r.s});
    y := cat(1, b, {r.s}, r.v);)",
           R"(record R Real s; Real v[2]; end R;
    function swap input Real p[:]; input Real q[:]; output Real a[:] = q; output Real b[:] = p; algorithm end swap;)")
      .expect(2, {1, 2, 4, 2, 2});
}

TEST(Functions, RecursionIsLimited) {
  Compiled f(2, "algorithm y := {sum(count(n)), even(n)};", R"(
    function count input Integer n; output Real v[n];
    algorithm if n > 0 then v := cat(1, count(n - 1), {n}); end if; end count;
    function even input Integer n; output Integer b; algorithm b := if n == 0 then 1 else odd(n - 1); end even;
    function odd input Integer n; output Integer b; algorithm b := if n == 0 then 0 else even(n - 1); end odd;)");
  f.expect(100, {5050, 1});
  EXPECT_THAT(f.failure(2000), HasSubstr("nested more than"));
  f.expect(7, {28, 0});
}

TEST(Functions, StringsAndExternals) {
  Compiled(4, R"(String s[2] = {"a", "b"}; Real A[2, 2] = [x, 1; 1, 1]; algorithm
    s[1] := s[1] + String(n) + String(x/4, significantDigits = 2);
    y[1] := length(s[1]);
    y[2] := if s[1] == "a20.5" and s[1] < s[2] then 1 else 0;
    y[3:4] := solve(A, {4, 3});)",
           R"(
    function length input String s; output Integer n; external "C" n = strlen(s); end length;
    function solve input Real A[:, :]; input Real b[:]; output Real x[size(b, 1)] = b;
    protected Real W[:, :] = A; Integer n = size(b, 1), one = 1, p[size(b, 1)], info;
    external "FORTRAN 77" dgesv(n, one, W, n, p, x, n, info); end solve;)")
      .expect(2, {5, 1, 1, 2});
}

TEST(Functions, AConditionStopsEarly) {
  Compiled(1, R"(Real v[n] = 1:n; Integer i = 1; algorithm
    while i <= n and v[i] > 0 loop i := i + 1; end while; y[1] := i;)")
      .expect(3, {4});
}

TEST(Functions, FailuresSayWhatAndWhere) {
  Compiled f(1, R"(Real v[3]; algorithm
    if n == 1 then y[1] := v[n + 3];
    elseif n == 2 then y[1] := 1/(x - 2);
    elseif n == 3 then v := v + ones(n + 1);
    elseif n == 4 then assert(x < 0, "x is " + String(x));
    elseif n == 5 then while x > 0 loop y[1] := y[1] + 1; end while;
    elseif n == 6 then y[1] := sum(ones(n*10000, n*10000));
    elseif n == 7 then y[1] := missing(x);
    else assert(false, "mild", AssertionLevel.warning); end if;)",
             R"(function missing input Real x; output Real y; external "C"; end missing;)");
  EXPECT_THAT(f.failure(1), testing::AllOf(HasSubstr("test.mo:5:"), HasSubstr("subscript 4 is outside 1:3")));
  EXPECT_THAT(f.failure(2), testing::AllOf(HasSubstr("test.mo:6:"), HasSubstr("division by zero")));
  EXPECT_THAT(f.failure(3), HasSubstr("size 4 where 3"));
  EXPECT_THAT(f.failure(4), HasSubstr("x is 4"));
  EXPECT_THAT(f.failure(5), HasSubstr("may never end"));
  EXPECT_THAT(f.failure(6), HasSubstr("no room"));
  EXPECT_THAT(f.failure(7), HasSubstr("external function missing"));
  EXPECT_EQ(f.failure(8), "no failure");
  EXPECT_THAT(f.warnings, testing::ElementsAre("mild"));
}

}  // namespace
}  // namespace orrery::codegen
