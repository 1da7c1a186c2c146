#include "runtime/integration/nordsieck.h"

#include <cvode/cvode_impl.h>
#include <ida/ida_impl.h>
#include <nvector/nvector_serial.h>

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

static_assert(SUNDIALS_VERSION_MAJOR == 7 && SUNDIALS_VERSION_MINOR == 1, "check the fields that this file sets");

void Nordsieck::slopes(double at, double* result) const {
  const std::size_t n = terms.front().size();
  const double u = (at - time) / step;
  std::fill_n(result, n, 0.0);
  for (std::size_t power = terms.size() - 1; power > 0; --power) {
    const double factor = static_cast<double>(power) / step;
    for (std::size_t i = 0; i < n; ++i) result[i] = u * result[i] + factor * terms[power][i];
  }
}

void writeCvodeHistory(void* cvode, const Nordsieck& history) {
  CVodeMemRec& memory = *static_cast<CVodeMem>(cvode);
  const int order = static_cast<int>(history.terms.size()) - 1;
  for (int power = 0; power <= order; ++power) {
    std::ranges::copy(history.terms[power], NV_DATA_S(memory.cv_zn[power]));
    memory.cv_tau[power + 1] = history.step;
  }
  memory.cv_tn = memory.cv_tretlast = history.time;
  memory.cv_h = memory.cv_hprime = memory.cv_hscale = history.step;
  memory.cv_hu = history.time;
  memory.cv_eta = 1;
  memory.cv_etamax = memory.cv_eta_max_gs;
  memory.cv_q = memory.cv_qprime = memory.cv_qu = order;
  memory.cv_L = memory.cv_qwait = order + 1;
  memory.cv_nscon = 0;                               // The stability limit is judged afresh.
  memory.cv_nstlp = memory.cv_nst - memory.cv_msbp;  // The Newton matrix is due.
}

void holdCvodeOrder(void* cvode) {
  CVodeMemRec& memory = *static_cast<CVodeMem>(cvode);
  if (memory.cv_q == memory.cv_qmax && memory.cv_qprime == memory.cv_q) memory.cv_qwait = memory.cv_L;
}

void writeIdaHistory(void* ida, const Nordsieck& history) {
  IDAMemRec& memory = *static_cast<IDAMem>(ida);
  const int order = static_cast<int>(history.terms.size()) - 1;
  // IDA keeps backward differences. Those of u^power follow from those of the power below, as Stirling's numbers do.
  std::vector<double> differences = {1};
  for (int k = 0; k <= order; ++k) {
    N_VConst(0, memory.ida_phi[k]);
    memory.ida_psi[k] = (k + 1) * history.step;
  }
  for (const std::vector<double>& term : history.terms) {
    for (std::size_t k = 0; k < differences.size(); ++k) {
      double* sum = NV_DATA_S(memory.ida_phi[k]);
      for (std::size_t i = 0; i < term.size(); ++i) sum[i] += differences[k] * term[i];
    }
    differences.push_back(0);
    for (std::size_t k = differences.size() - 1; k > 0; --k) {
      differences[k] = static_cast<double>(k) * (differences[k - 1] - differences[k]);
    }
    differences[0] = 0;
  }
  memory.ida_tn = memory.ida_tretlast = history.time;
  memory.ida_hh = history.step;
  memory.ida_hused = history.time;
  memory.ida_kk = memory.ida_kused = order;
  memory.ida_ns = 0;
  memory.ida_phase = 1;         // The start, in which each step doubles, is over.
  memory.ida_cjold = HUGE_VAL;  // The Newton matrix is due.
}

}  // namespace orrery::runtime
