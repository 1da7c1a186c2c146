#include "runtime/parts/split_run.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "externals/files.h"

namespace orrery::runtime {

namespace {

/// A pass may be repeated long after the run, when its files have changed.
Problem rememberingFiles(Problem problem) {
  if (!problem.environment.readFile) return problem;
  const auto known = std::make_shared<std::map<std::string, std::optional<std::string>>>();
  problem.environment.readFile = [known, read = problem.environment.readFile](const std::string& path) {
    if (!known->contains(path)) (*known)[path] = read(path);
    return known->at(path);
  };
  return problem;
}

}  // namespace

SplitRun::SplitRun(const Problem& whole, Pass& begun, std::unique_ptr<Parts> parts)
    : whole_(rememberingFiles(whole)),
      begun_(begun),
      start_(begun.modes().first().instance),
      parts_(std::move(parts)),
      rows_(whole_, *parts_, start_.slots()),
      tolerance_(whole.settings.tolerance),
      sampledUntil_(whole.settings.stopTime) {}

double SplitRun::time() const {
  return status_ != Status::Running ? endTime_ : whole_.settings.startTime + whole_.span() * done_ / parts_->count;
}

Statistics SplitRun::statistics() const {
  Statistics statistics = log_.statistics();
  statistics.passes = passes_;
  statistics.totalEvaluations = spent_;
  return statistics;
}

void SplitRun::proceed() {
  try {
    if (demands_.empty()) {
      listDemands();
      beginSweep();
    } else if (!running_) {
      beginPart();
    } else {
      running_->proceed();
      if (running_->status() != Status::Running) endPart();
    }
  } catch (const Error&) {
    // If the fault is the model's, the run of the whole will meet it too, and say so.
    givenUp_ = true;
  }
}

void SplitRun::listDemands() {
  demands_.resize(parts_->count);
  std::vector<int> joint;
  const auto show = [&](int slot) {
    const int owner = parts_->ownerOf(slot);
    if (owner >= 0) demands_[owner].shown = true;
    if (owner == Parts::kJoint) joint.push_back(slot);
  };
  if (whole_.kept) {
    for (const vm::Reading& reading : whole_.kept->readings()) show(reading.slot);
  } else {
    for (int slot = 0; slot < whole_.model.system.code.slotCount; ++slot) show(slot);
  }
  std::size_t width = whole_.kept ? whole_.kept->readings().size() : whole_.model.system.states.size();
  if (!joint.empty()) joint_.emplace(parts_->join(joint, start_.slots()), whole_);
  for (int k = 0; joint_ && k < std::ssize(joint_->part().links); ++k) {
    const vm::Reading input = joint_->part().links[k].whole;
    const int owner = input.varies ? parts_->ownerOf(input.slot) : 0;
    if (owner < 0) unsupported({}, "a joint variable that reads no part");
    demands_[owner].inputs.push_back(k);
    demands_[owner].shown = true;
    ++width;
  }
  // Each row of one part is a row of all, so their number grows with the square of the model.
  const std::size_t fitting = whole_.settings.resultBytes / 4 / sizeof(double) / (width + 1);
  mostRows_ = std::ranges::count(demands_, true, &Demand::shown) > 1
                  ? std::max(fitting, static_cast<std::size_t>(2 * whole_.span() / whole_.settings.interval) + 2)
                  : std::numeric_limits<std::size_t>::max();

  if (!whole_.curves) return;
  joint.clear();
  whole_.curves->slots.forEach([&](int, int slot) {
    const int owner = parts_->ownerOf(slot);
    if (owner != Parts::kNobody) (owner == Parts::kJoint ? joint : demands_[owner].confirmed).push_back(slot);
  });
  if (!joint.empty()) jointCheck_.emplace(*joint_, whole_, std::move(joint));
}

void SplitRun::beginSweep() {
  constexpr int kMostSweeps = 8;
  givenUp_ = ++sweeps_ > kMostSweeps;
  done_ = 0;
  endTime_ = whole_.settings.stopTime;
  ending_.reset();
  log_ = {};
  rows_.begin(mostRows_);
  if (whole_.curves) confirmation_ = {Doubt::None, 0, endTime_};
}

void SplitRun::beginPart() {
  const Demand& demand = demands_[partNumber()];
  part_ = parts_->compile(partNumber(), start_.slots());
  recipe_ = {.settings = whole_.settings, .plan = {}, .sampledUntil = sampledUntil_};
  // Just past an early end, so that `time > end` has its event there, as it has in the part that ends the run.
  recipe_.settings.stopTime = std::min(endTime_ + 2 * simultaneous(endTime_), whole_.settings.stopTime);
  recipe_.settings.tolerance = tolerance_;
  recipe_.settings.addsRows = whole_.settings.addsRows && demand.shown && !rows_.hasGivenUp();
  for (const int slot : demand.confirmed) recipe_.outputs.push_back(part_->view(slot));
  for (const int input : demand.inputs) {
    const vm::Reading whole = joint_->part().links[input].whole;
    if (whole.varies) recipe_.outputs.push_back(part_->view(whole.slot));
  }
  running_ = std::make_unique<Passes>(problemOf(*part_, *parts_, whole_, recipe_));
  if (jointCheck_ && done_ == 0) jointCheck_->begin(running_->problem().curves->times);
  running_->proceed();
  printedAtStart_ = running_->result().state().printed.size();
  givenUp_ = running_->status() != Status::Running || !canBeMerged(running_->result()) || !startsAsTheWhole();
}

/// An initial condition may reach a part from outside, against the flow of its equations.
bool SplitRun::startsAsTheWhole() const {
  const Instance& instance = running_->result().modes().current().instance;
  const vm::System& system = instance.system();
  std::vector<bool> follows(system.code.slotCount);
  system.computed.forEach([&](int, int slot) { follows[slot] = true; });
  for (const vm::SlotList* list : {&system.frame, &system.held})
    list->forEach([&](int, int slot) { follows[slot] = false; });
  std::vector<bool> isRoot(system.code.slotCount);
  system.frame.forEach([&](int position, int slot) { isRoot[slot] = position >= system.states.size(); });
  return std::ranges::all_of(part_->links, [&](const Part::Link& link) {
    const double own = instance.slots()[link.slot];
    // A loop need only have found the same root. No difference is small in itself, since units may be of any size.
    const double share = isRoot[link.slot] ? 1e-8 : 1e-12;
    return follows[link.slot] || std::abs(link.whole.in(start_.slots()) - own) <= share * std::abs(own);
  });
}

/// Modes and impulses are explained in terms of the whole model, and written lines have no times to merge them by.
bool SplitRun::canBeMerged(const Pass& pass) const {
  const auto isPlain = [](const Event& event) { return event.jumps.empty() && event.model->variant.positions.empty(); };
  return pass.initialized() && pass.modes().current().instance.model().variant.positions.empty() &&
         pass.state().printed.size() == printedAtStart_ && externals::writtenFiles(pass.state().context).empty() &&
         std::ranges::all_of(pass.events(), isPlain);
}

/// In the last event, or in `when terminal()`. Which of the last rows and messages stay depends on all parts at once.
bool SplitRun::failsAtTheEnd(const Pass& pass) const {
  if (pass.status() != Status::Failed) return false;
  const bool hasFailedBefore = ending_ && ending_->code != kTerminated;
  return pass.state().termination || (!hasFailedBefore && pass.time() >= endTime_ - simultaneous(endTime_));
}

void SplitRun::noteEnding(const Pass& pass) {
  const bool failed = pass.status() == Status::Failed;
  if (!failed && !pass.state().termination) return;
  if (ending_ && pass.time() >= endTime_ - simultaneous(endTime_)) return;
  ending_ = failed ? pass.state().diagnostics.back() : *pass.state().termination;
  endTime_ = pass.time();
  ender_ = partNumber();
}

void SplitRun::noteVerdict(Confirmation verdict) {
  verdict.error = std::max(verdict.error, confirmation_->error);
  const bool sooner = confirmation_->doubt == Doubt::None || verdict.until < confirmation_->until;
  if (verdict.doubt != Doubt::None && sooner) confirmation_ = verdict;
  confirmation_->error = verdict.error;
}

void SplitRun::feedJoint(const Demand& demand) {
  const Samples& fine = running_->result().samples();
  const Samples& coarse = running_->witness() ? running_->witness()->samples : fine;
  for (const int input : demand.inputs) {
    const vm::Reading whole = joint_->part().links[input].whole;
    if (!whole.varies) {
      jointCheck_->take(input, whole.in(start_.slots()), -1, fine, coarse);
      continue;
    }
    const vm::Reading own = part_->view(whole.slot);
    const double* slots = running_->result().modes().first().instance.slots();
    const int curve = own.varies ? running_->problem().curves->slots.find(own.slot) : -1;
    jointCheck_->take(input, whole.factor * (own.varies ? own.factor : own.in(slots)), curve, fine, coarse);
  }
}

void SplitRun::endPart() {
  Pass& pass = running_->result();
  const Demand& demand = demands_[partNumber()];
  Confirmation verdict = running_->confirmation().value_or(Confirmation());
  // Copies of a state that no tolerance settles would drive their parts in different ways.
  givenUp_ = !canBeMerged(pass) || failsAtTheEnd(pass) || (parts_->repeatsStates && verdict.doubt != Doubt::None);
  if (givenUp_) return;
  passes_ = std::max(passes_, running_->statistics().passes);
  spent_ += running_->statistics().totalEvaluations;
  noteEnding(pass);
  log_.add(pass, whole_.model, verdict.until, demand.shown && !rows_.hasGivenUp());
  if (running_->confirmation()) {
    const auto link = std::ranges::find(part_->links, verdict.slot, &Part::Link::slot);
    verdict.slot = link != part_->links.end() ? link->whole.slot : vm::kNoSlot;
    noteVerdict(verdict);
    if (jointCheck_) feedJoint(demand);
  }
  recipe_.plan = pass.plan();
  if (whole_.curves) recipe_.sampledUntil = running_->problem().curves->end;
  rows_.add(partNumber(), std::move(recipe_), demand.shown ? pass.frames().times() : std::span<const double>());
  running_.reset();
  part_.reset();

  ++done_;
  const double start = whole_.settings.startTime;
  const bool terminated = ending_ && ending_->code == kTerminated;
  const double expectedEnd = ending_ && !terminated ? sampledUntil_ : endTime_;
  const bool samplesMiss = std::abs(expectedEnd - sampledUntil_) > kAgreement * (sampledUntil_ - start);
  // The parts before the one that has ended the run have met `terminal()` too late.
  const bool overran = terminated && ender_ != first_;
  if ((samplesMiss || overran) && done_ >= parts_->terminating) {
    sampledUntil_ = endTime_;
    first_ = ender_;
    beginSweep();
  } else if (done_ == parts_->count) {
    endSweep();
  }
}

void SplitRun::endSweep() {
  constexpr double kFinest = 1e-13;
  if (!jointCheck_ || (ending_ && ending_->code != kTerminated)) return finish();
  const Confirmation verdict = jointCheck_->conclude(endTime_, tolerance_);
  const bool unsettled = verdict.doubt != Doubt::None && confirmation_->doubt == Doubt::None;
  if (unsettled && tolerance_ > kFinest) {
    tolerance_ = std::max(tolerance_ / 30, kFinest);
    return beginSweep();
  }
  for (const Diagnostic& diagnostic : joint_->state().diagnostics) log_.tell(diagnostic);
  if (unsettled)
    log_.tell(
        start_.describe(report::Unconfirmed{verdict.doubt, verdict.slot, verdict.until, verdict.error, tolerance_}));
  noteVerdict(verdict);
  finish();
}

/// Parts add rows for their own curves alone. If joint variables need more, it takes a run of the whole to place them.
void SplitRun::judgeJointRows() {
  const JointCheck::RowVerdict verdict = jointCheck_->judge(rows_, tolerance_);
  const bool addsRows = whole_.settings.addsRows && !rows_.hasGivenUp();
  // The joint of the run also has the variables that nobody has asked to be confirmed.
  const auto mayHidePulses = [&] {
    return joint_->part().mayHidePulses && parts_->join(jointCheck_->outputs(), start_.slots())->mayHidePulses;
  };
  givenUp_ = verdict.dependsOnOrder || (addsRows && (verdict.needsRows || mayHidePulses()));
  if (verdict.aliased) log_.tell(start_.describe(report::Aliased{*verdict.aliased, whole_.settings.interval, true}));
}

void SplitRun::finish() {
  const bool failed = ending_ && ending_->code != kTerminated;
  rows_.finish(endTime_, !failed);
  if (jointCheck_ && !failed) judgeJointRows();
  status_ = failed ? Status::Failed : Status::Done;
  if (rows_.hasGivenUp()) log_.tell(start_.describe(report::FewerRows{whole_.settings.interval}));
  log_.finish(endTime_, begun_.state().diagnostics, ending_);
  if (failed) confirmation_.reset();
  if (confirmation_) confirmation_->until = std::min(confirmation_->until, endTime_);
  jointCheck_.reset();
  joint_.reset();
}

}  // namespace orrery::runtime
