#include "runtime/integration/multistep.h"

#include <algorithm>
#include <vector>

namespace orrery::runtime {

void Multistep::makeLinearAlgebra(bool withStarter) {
  newton_ = std::make_unique<NewtonMatrix>(ode_.sparsity(), states_.get());
  if (withStarter && newton_->matrix() != nullptr) {
    starter_ = std::make_unique<Starter>(ode_, tolerances_, jacobian_, *newton_);
  }
}

void Multistep::restart(double time, const double* x, double firstStep) {
  begin(time, x);
  reinitialize(firstStep);
  phase_ = Phase::Cold;
  pace_ = 0;
  jacobianIsNew_ = false;
}

void Multistep::resume(double time, const double* x) {
  if (!starter_ || phase_ == Phase::Cold) return restart(time, x, 0);
  if (phase_ != Phase::Resumed) readHistory();
  history_.time -= time - origin_;
  begin(time, x);
  phase_ = Phase::Resumed;
}

void Multistep::readHistory() {
  history_.time = elapsed_;
  history_.step = pace_;
  history_.terms.assign(std::min(lastOrder(), Starter::kOrder) + 1, std::vector<double>(size_));
  double factor = 1;
  for (int power = 0; power < std::ssize(history_.terms); factor *= pace_ / ++power) {
    differentiate(elapsed_, power, view(history_.terms[power].data()));
    for (double& term : history_.terms[power]) term *= factor;
  }
}

/// If that fails, it leaves the method restarted.
bool Multistep::takeStarterStep(double limit) {
  const std::vector<double> x(states(), states() + size_);
  std::vector<double> f(size_);
  const bool linearized = derivatives(0, x.data(), f.data()) && jacobian_.refresh(origin_, x.data(), f.data());
  if (!linearized || !starter_->step({origin_, x.data(), f.data(), pace_, limit}, history_)) {
    restart(origin_, x.data(), 0);
    jacobianIsNew_ = linearized;
    return false;
  }
  elapsed_ = history_.time;
  adopt(history_);
  std::ranges::copy(history_.terms.front(), NV_DATA_S(states_));
  pace_ = elapsed_ < limit ? history_.step : std::max(pace_, history_.step);
  phase_ = Phase::Started;
  return true;
}

bool Multistep::step(double limit) {
  if (phase_ == Phase::Resumed && takeStarterStep(limit)) return true;
  const double before = elapsed_;
  const bool stepped = ownStep(limit);
  phase_ = stepped ? Phase::Running : Phase::Cold;
  pace_ = elapsed_ < limit ? elapsed_ - before : std::max(pace_, elapsed_ - before);
  return stepped;
}

void Multistep::interpolate(double elapsed, double* x) {
  differentiate(elapsed, 0, view(x));
  if (phase_ == Phase::Started) starter_->addTransient(elapsed, x);
}

}  // namespace orrery::runtime
