#include "runtime/integration/nordsieck.h"

#include <cvode/cvode_impl.h>
#include <nvector/nvector_serial.h>

#include <algorithm>

namespace orrery::runtime {

static_assert(SUNDIALS_VERSION_MAJOR == 7 && SUNDIALS_VERSION_MINOR == 1, "check the fields that writeHistory sets");

void Nordsieck::slopes(double at, double* result) const {
  const std::size_t n = terms.front().size();
  const double u = (at - time) / step;
  std::fill_n(result, n, 0.0);
  for (std::size_t power = terms.size() - 1; power > 0; --power) {
    const double factor = static_cast<double>(power) / step;
    for (std::size_t i = 0; i < n; ++i) result[i] = u * result[i] + factor * terms[power][i];
  }
}

void readHistory(void* cvode, Nordsieck& history) {
  const CVodeMemRec& memory = *static_cast<CVodeMem>(cvode);
  history.time = memory.cv_tn;
  history.step = memory.cv_h;
  history.terms.resize(memory.cv_q + 1);
  for (int power = 0; power <= memory.cv_q; ++power) {
    N_Vector term = memory.cv_zn[power];
    history.terms[power].assign(NV_DATA_S(term), NV_DATA_S(term) + NV_LENGTH_S(term));
  }
}

void writeHistory(void* cvode, const Nordsieck& history, double lastStep) {
  CVodeMemRec& memory = *static_cast<CVodeMem>(cvode);
  const int order = static_cast<int>(history.terms.size()) - 1;
  for (int power = 0; power <= order; ++power) {
    std::ranges::copy(history.terms[power], NV_DATA_S(memory.cv_zn[power]));
    memory.cv_tau[power + 1] = history.step;
  }
  memory.cv_tn = memory.cv_tretlast = history.time;
  memory.cv_h = memory.cv_hprime = memory.cv_hscale = history.step;
  memory.cv_hu = lastStep;
  memory.cv_eta = 1;
  memory.cv_etamax = memory.cv_eta_max_gs;
  memory.cv_q = memory.cv_qprime = memory.cv_qu = order;
  memory.cv_L = memory.cv_qwait = order + 1;
  memory.cv_nscon = 0;                               // The stability limit is judged afresh.
  memory.cv_nstlp = memory.cv_nst - memory.cv_msbp;  // The Newton matrix is due.
}

}  // namespace orrery::runtime
