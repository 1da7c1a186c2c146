#include <arkode/arkode_erkstep.h>
#include <cvode/cvode.h>
#include <ida/ida.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "runtime/integration/method.h"

namespace orrery::runtime {

namespace {

/// Each failure shortens the step at least fourfold, so these reach any time scale of interest.
constexpr int kErrorTestFailures = 25;
constexpr int kConvergenceFailures = 25;
constexpr int kHighestAdamsOrder = 12;

/// What SUNDIALS expects from a callback.
int recoverable(bool succeeded) { return succeeded ? 0 : 1; }

void require(int flag) {
  if (flag < 0) internalError("SUNDIALS refused a setting, with code " + std::to_string(flag));
}

template <class Pointer>
Pointer allocated(Pointer pointer) {
  if (pointer == nullptr) failRun("out-of-memory", {}, "the solver needs more memory than there is");
  return pointer;
}

/// The context, vectors and linear algebra that the SUNDIALS integrators have in common.
class SundialsMethod : public Method {
 public:
  SundialsMethod(Ode& ode, const Tolerances& tolerances) : ode_(ode), size_(ode.size()), tolerances_(tolerances) {
    require(SUNContext_Create(SUN_COMM_NULL, &context_));
    // Failures are reported through return codes, in the model's terms.
    SUNContext_ClearErrHandlers(context_);
    SUNContext_PushErrHandler(
        context_, [](int, const char*, const char*, const char*, SUNErrCode, void*, SUNContext) {}, nullptr);
    SUNLogger logger = nullptr;
    SUNContext_GetLogger(context_, &logger);
    SUNLogger_SetWarningFilename(logger, "");
    states_ = allocated(N_VNew_Serial(size_, context_));
    N_VEnableFusedOps_Serial(states_, SUNTRUE);
    N_VConst(0, states_);
    view_ = allocated(N_VCloneEmpty(states_));
  }
  SundialsMethod(const SundialsMethod&) = delete;
  SundialsMethod& operator=(const SundialsMethod&) = delete;
  ~SundialsMethod() override {
    if (memory_ != nullptr) freeMemory_(&memory_);
    SUNNonlinSolFree(nonlinearSolver_);
    SUNLinSolFree(linearSolver_);
    N_VDestroy(extra_);
    SUNMatDestroy(matrix_);
    N_VDestroy(view_);
    N_VDestroy(states_);
    SUNContext_Free(&context_);
  }

  double elapsed() const override { return elapsed_; }
  const double* states() const override { return NV_DATA_S(states_); }

 protected:
  static SundialsMethod& self(void* data) { return *static_cast<SundialsMethod*>(data); }

  static int rates(double elapsed, N_Vector states, N_Vector result, void* data) {
    return recoverable(self(data).derivatives(elapsed, NV_DATA_S(states), NV_DATA_S(result)));
  }

  static int weights(N_Vector states, N_Vector result, void* data) {
    const SundialsMethod& method = self(data);
    const double* scales = method.tolerances_.scales().data();
    const double relative = method.tolerances_.relative();
    const double* x = NV_DATA_S(states);
    double* w = NV_DATA_S(result);
    for (int i = 0, n = method.size_; i < n; ++i) w[i] = 1 / (relative * (std::abs(x[i]) + scales[i]));
    return 0;
  }

  void* userData() { return this; }
  /// Freed by this class, so also when the constructor of a method fails.
  void own(void* memory, void (*free)(void**)) {
    memory_ = allocated(memory);
    freeMemory_ = free;
  }
  bool derivatives(double elapsed, const double* x, double* result) {
    return ode_.derivatives(origin_ + elapsed, x, result);
  }

  void begin(double time, const double* x) {
    origin_ = time;
    elapsed_ = 0;
    std::copy_n(x, size_, NV_DATA_S(states_));
  }

  N_Vector view(double* data) {
    N_VSetArrayPointer(data, view_);
    return view_;
  }

  /// Dense if small or full, Krylov for a large grid whose factors would fill in, and otherwise KLU.
  void chooseLinearSolver() {
    constexpr int kAlwaysDense = 30;
    constexpr int kAlwaysDirect = 20'000;
    constexpr int kKrylovVectors = 12;
    const auto nonzeros = static_cast<double>(ode_.sparsity().columns.size());
    if (size_ <= kAlwaysDense || nonzeros > 0.25 * size_ * size_) {
      matrix_ = allocated(SUNDenseMatrix(size_, size_, context_));
      linearSolver_ = allocated(SUNLinSol_Dense(states_, matrix_, context_));
    } else if (size_ > kAlwaysDirect && nonzeros > 4.5 * size_) {
      linearSolver_ = allocated(SUNLinSol_SPGMR(states_, SUN_PREC_NONE, kKrylovVectors, context_));
    } else {
      matrix_ = allocated(SUNSparseMatrix(size_, size_, static_cast<int>(nonzeros), CSR_MAT, context_));
      linearSolver_ = allocated(SUNLinSol_KLU(states_, matrix_, context_));
      require(SUNLinSol_KLUSetOrdering(linearSolver_, 0));  // AMD, as the diagonal is full.
    }
  }

  /// Sets the matrix to `diagonal` I + `factor` J.
  void assemble(const Jacobian& jacobian, double diagonal, double factor) {
    const Sparsity& pattern = ode_.sparsity();
    const bool dense = SUNMatGetID(matrix_) == SUNMATRIX_DENSE;
    if (dense) {
      SUNMatZero(matrix_);
    } else {
      std::ranges::copy(pattern.rowStarts, SM_INDEXPTRS_S(matrix_));
      std::ranges::copy(pattern.columns, SM_INDEXVALS_S(matrix_));
    }
    for (int row = 0; row < size_; ++row) {
      for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
        const int column = pattern.columns[k];
        double& entry = dense ? SM_ELEMENT_D(matrix_, row, column) : SM_DATA_S(matrix_)[k];
        entry = factor * jacobian.values()[k] + (row == column ? diagonal : 0);
      }
    }
  }

  Ode& ode_;
  int size_;
  const Tolerances& tolerances_;
  double origin_ = 0;
  double elapsed_ = 0;
  SUNContext context_ = nullptr;
  N_Vector states_ = nullptr;
  N_Vector view_ = nullptr;
  N_Vector extra_ = nullptr;  ///< For the method to use.
  SUNMatrix matrix_ = nullptr;
  SUNLinearSolver linearSolver_ = nullptr;
  SUNNonlinearSolver nonlinearSolver_ = nullptr;
  void* memory_ = nullptr;
  void (*freeMemory_)(void**) = nullptr;
};

/// BDF with Newton's method when given a Jacobian, and otherwise Adams with functional iteration.
class Cvode final : public SundialsMethod {
 public:
  Cvode(Ode& ode, Jacobian* jacobian, const Tolerances& tolerances, int highestOrder)
      : SundialsMethod(ode, tolerances), jacobian_(jacobian) {
    own(CVodeCreate(jacobian != nullptr ? CV_BDF : CV_ADAMS, context_), CVodeFree);
    require(CVodeSetMaxOrd(memory_, highestOrder));
    require(CVodeInit(memory_, rates, 0, states_));
    require(CVodeSetUserData(memory_, userData()));
    require(CVodeWFtolerances(memory_, weights));
    require(CVodeSetMaxErrTestFails(memory_, kErrorTestFailures));
    require(CVodeSetMaxConvFails(memory_, kConvergenceFailures));
    require(CVodeSetMaxHnilWarns(memory_, -1));
    if (jacobian == nullptr) {
      nonlinearSolver_ = allocated(SUNNonlinSol_FixedPoint(states_, 0, context_));
      require(CVodeSetNonlinearSolver(memory_, nonlinearSolver_));
      return;
    }
    require(CVodeSetStabLimDet(memory_, SUNTRUE));
    chooseLinearSolver();
    require(CVodeSetLinearSolver(memory_, linearSolver_, matrix_));
    if (matrix_ != nullptr) require(CVodeSetLinSysFn(memory_, newtonMatrix));
  }

  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    require(CVodeReInit(memory_, 0, states_));
    require(CVodeSetInitStep(memory_, firstStep));
  }

  bool step(double limit) override {
    return CVodeSetStopTime(memory_, limit) >= 0 && CVode(memory_, limit, states_, &elapsed_, CV_ONE_STEP) >= 0;
  }

  void interpolate(double elapsed, double* x) override { require(CVodeGetDky(memory_, elapsed, 0, view(x))); }

  std::int64_t setbacks() const override {
    long count = 0;
    CVodeGetNumStepSolveFails(memory_, &count);
    return count;
  }

 private:
  static int newtonMatrix(double elapsed, N_Vector x, N_Vector f, SUNMatrix /*matrix*/, sunbooleantype reuse,
                          sunbooleantype* updated, double gamma, void* data, N_Vector /*scratch*/, N_Vector /*scratch*/,
                          N_Vector /*scratch*/) {
    auto& method = static_cast<Cvode&>(self(data));
    const double time = method.origin_ + elapsed;
    // Steps that grow quickly may owe it to a Jacobian from a stiffness that has passed.
    const bool doubtful = gamma > 2 * method.trustedGamma_;
    const bool fits = reuse != 0 && (!doubtful || method.jacobian_->holds(time, NV_DATA_S(x), NV_DATA_S(f), gamma));
    if (!fits || doubtful || gamma < method.trustedGamma_) method.trustedGamma_ = gamma;
    *updated = fits ? SUNFALSE : SUNTRUE;
    if (!fits && !method.jacobian_->update(time, NV_DATA_S(x), NV_DATA_S(f))) return 1;
    method.assemble(*method.jacobian_, 1, -gamma);
    return 0;
  }

  Jacobian* jacobian_;
  double trustedGamma_ = 0;  ///< The least since the Jacobian was last found to hold.
};

/// Solves f(t, x) - x' = 0.
class Ida final : public SundialsMethod {
 public:
  Ida(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : SundialsMethod(ode, tolerances), jacobian_(jacobian) {
    rates_ = extra_ = allocated(N_VClone(states_));
    N_VConst(0, rates_);
    own(IDACreate(context_), IDAFree);
    require(IDAInit(memory_, residuals, 0, states_, rates_));
    require(IDASetUserData(memory_, userData()));
    require(IDAWFtolerances(memory_, weights));
    require(IDASetMaxErrTestFails(memory_, kErrorTestFailures));
    require(IDASetMaxConvFails(memory_, kConvergenceFailures));
    chooseLinearSolver();
    require(IDASetLinearSolver(memory_, linearSolver_, matrix_));
    if (matrix_ != nullptr) require(IDASetJacFn(memory_, newtonMatrix));
  }

  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    consistent_ = derivatives(0, x, NV_DATA_S(rates_));
    require(IDAReInit(memory_, 0, states_, rates_));
    require(IDASetInitStep(memory_, firstStep));
  }

  bool step(double limit) override {
    return consistent_ && IDASetStopTime(memory_, limit) >= 0 &&
           IDASolve(memory_, limit, &elapsed_, states_, rates_, IDA_ONE_STEP) >= 0;
  }

  void interpolate(double elapsed, double* x) override { require(IDAGetDky(memory_, elapsed, 0, view(x))); }

  std::int64_t setbacks() const override {
    long count = 0;
    IDAGetNumStepSolveFails(memory_, &count);
    return count;
  }

 private:
  static int residuals(double elapsed, N_Vector x, N_Vector slopes, N_Vector result, void* data) {
    const int flag = rates(elapsed, x, result, data);
    N_VLinearSum(1, result, -1, slopes, result);
    return flag;
  }

  static int newtonMatrix(double elapsed, double alpha, N_Vector x, N_Vector slopes, N_Vector residual,
                          SUNMatrix /*matrix*/, void* data, N_Vector f, N_Vector /*scratch*/, N_Vector /*scratch*/) {
    auto& method = static_cast<Ida&>(self(data));
    N_VLinearSum(1, residual, 1, slopes, f);
    if (!method.jacobian_.update(method.origin_ + elapsed, NV_DATA_S(x), NV_DATA_S(f))) return 1;
    method.assemble(method.jacobian_, -alpha, 1);
    return 0;
  }

  Jacobian& jacobian_;
  N_Vector rates_ = nullptr;
  bool consistent_ = false;
};

/// The Dormand–Prince pair of orders 5 and 4.
class RungeKutta final : public SundialsMethod {
 public:
  RungeKutta(Ode& ode, const Tolerances& tolerances) : SundialsMethod(ode, tolerances) {
    own(ERKStepCreate(stageRates, 0, states_, context_), ARKodeFree);
    require(ARKodeSetUserData(memory_, userData()));
    require(ARKodeWFtolerances(memory_, weights));
    require(ERKStepSetTableNum(memory_, ARKODE_DORMAND_PRINCE_7_4_5));
    require(ARKodeSetInterpolantDegree(memory_, 3));
    require(ARKodeSetMaxErrTestFails(memory_, kErrorTestFailures));
    require(ARKodeSetMaxHnilWarns(memory_, -1));
  }

  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    stepStart_ = 0;
    require(ERKStepReInit(memory_, stageRates, 0, states_));
    require(ARKodeSetInitStep(memory_, firstStep));
  }

  bool step(double limit) override {
    constexpr int kMostRetries = 10;
    const double lastStep = elapsed_ - stepStart_;
    stepStart_ = elapsed_;
    start_.assign(states(), states() + size_);
    for (int retries = 0;; ++retries) {
      quartic_.clear();
      const long failures = errorTestFailures();
      if (ARKodeSetStopTime(memory_, limit) < 0 || ARKodeEvolve(memory_, limit, states_, &elapsed_, ARK_ONE_STEP) < 0) {
        return false;
      }
      // The error estimate can vanish by chance in a step that is far too long, so a guessed length is checked again.
      const double h = elapsed_ - stepStart_;
      const bool guessed = retries > 0 || h > 3 * lastStep || errorTestFailures() > failures;
      if (!guessed || retries == kMostRetries || interpolantFits()) return true;
      std::ranges::copy(start_, NV_DATA_S(states_));
      require(ERKStepReInit(memory_, stageRates, stepStart_, states_));
      require(ARKodeSetInitStep(memory_, h / 4));
    }
  }

  void interpolate(double elapsed, double* x) override {
    if (quartic_.empty()) fitQuartic(x);
    require(ARKodeGetDky(memory_, elapsed, 0, view(x)));
    const double u = (elapsed - stepStart_) / (elapsed_ - stepStart_);
    for (int i = 0; i < size_; ++i) x[i] += u * u * (1 - u) * (1 - u) * quartic_[i];
  }
  std::int64_t setbacks() const override { return 0; }

 private:
  /// ERKStep cannot recover from a stage that has no value, but it does reject a step with a huge error.
  static int stageRates(double elapsed, N_Vector x, N_Vector result, void* data) {
    constexpr double kHugeRate = 1e100;
    if (rates(elapsed, x, result, data) == 0) return 0;
    auto& method = static_cast<RungeKutta&>(self(data));
    method.rejectionSign_ = -method.rejectionSign_;
    N_VConst(method.rejectionSign_ * kHugeRate, result);
    return elapsed > 0 ? 0 : 1;
  }

  /// Finds the multiple of u²(1 - u)² that makes the cubic interpolant meet the equations at a third of the step.
  /// ARKODE's own quartic repeats that evaluation at every call, and has no answer if it fails.
  void fitQuartic(double* scratch) {
    const double h = elapsed_ - stepStart_;
    const double third = stepStart_ + h / 3;
    quartic_.resize(size_);
    require(ARKodeGetDky(memory_, third, 0, view(scratch)));
    const bool defined = derivatives(third, scratch, quartic_.data());
    require(ARKodeGetDky(memory_, third, 1, view(scratch)));
    for (int i = 0; i < size_; ++i) quartic_[i] = defined ? 27.0 / 4 * h * (quartic_[i] - scratch[i]) : 0;
  }

  long errorTestFailures() const {
    long count = 0;
    ARKodeGetNumErrTestFails(memory_, &count);
    return count;
  }

  /// Whether the interpolant also meets the equations at three quarters of the step.
  bool interpolantFits() {
    constexpr double kLargestDefect = 10;  // In tolerances.
    constexpr double kPlace = 0.75;
    constexpr double kQuarticSlope = 2 * kPlace * (1 - kPlace) * (1 - 2 * kPlace);
    const double h = elapsed_ - stepStart_;
    std::vector<double> x(size_);
    std::vector<double> f(size_);
    interpolate(stepStart_ + kPlace * h, x.data());
    if (!derivatives(stepStart_ + kPlace * h, x.data(), f.data())) return true;
    require(ARKodeGetDky(memory_, stepStart_ + kPlace * h, 1, view(x.data())));
    for (int i = 0; i < size_; ++i) {
      const double defect = h * (f[i] - x[i]) - kQuarticSlope * quartic_[i];
      const double size = std::max(std::abs(start_[i]), std::abs(states()[i])) + tolerances_.scales()[i];
      if (std::abs(defect) > kLargestDefect * std::max(tolerances_.relative(), 1e-13) * size) return false;
    }
    return true;
  }

  double rejectionSign_ = 1;
  std::vector<double> start_;  ///< The states at `stepStart_`.
  double stepStart_ = 0;
  std::vector<double> quartic_;  ///< Empty until the last step is interpolated.
};

}  // namespace

std::unique_ptr<Method> makeAdams(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<Cvode>(ode, nullptr, tolerances, kHighestAdamsOrder);
}

std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder) {
  return std::make_unique<Cvode>(ode, &jacobian, tolerances, highestOrder);
}

std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Ida>(ode, jacobian, tolerances);
}

std::unique_ptr<Method> makeRungeKutta(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<RungeKutta>(ode, tolerances);
}

}  // namespace orrery::runtime
