#include "service/parts.h"

#include <algorithm>
#include <utility>

#include "codegen/system/generate.h"
#include "service/variants.h"
#include "structure/parts/extraction.h"

namespace orrery::service {
namespace {

using flat::scalar::VariableId;

/// With fewer relations and samples, events cost too little to be worth compiling the parts.
constexpr std::int64_t kFewestEventSources = 100;
/// Parts are written out equation by equation, which a large grid beside a few events would not repay.
constexpr std::int64_t kElementsPerSource = 100;

class CompiledPart final : public runtime::Part {
 public:
  /// `extract` gives the same each time.
  CompiledPart(Compilation& compilation, const std::function<structure::Extract()>& extract, vm::SharedCode* shared)
      : extract_(extract()),
        sorted_(sortQuietly(std::exchange(extract_.system, {}))),
        executable_(codegen::generate(sorted_), compilation.request.executor, {}, nullptr, shared),
        variants_(compilation, {[extract] { return extract().system; }, &executable_, shared}) {}

  const runtime::Model& model() const override { return executable_.model(); }
  runtime::Variants& variants() override { return variants_; }
  const structure::Extract& extract() const { return extract_; }
  const codegen::SystemProgram& program() const { return executable_.program(); }

 private:
  /// What there is to say has been said of the whole model.
  static structure::SortedSystem sortQuietly(const flat::scalar::System& system) {
    Diagnostics ignored;
    return structure::sort(system, ignored);
  }

  structure::Extract extract_;
  structure::SortedSystem sorted_;
  Executable executable_;
  Variants variants_;
};

class PartCompiler final : public runtime::Parts {
 public:
  PartCompiler(Compilation& compilation, const structure::Separation& separation)
      : compilation_(compilation),
        whole_(*compilation.scalar),
        program_(compilation.executable->program()),
        separation_(separation),
        meanings_(program_.system().variables.size()) {
    count = separation.parts.rowCount();
    terminating = separation.terminating;
    repeatsStates = separation.repeatsStates;
    for (int part = 0; part < count; ++part)
      largest = std::max(largest, static_cast<int>(separation.parts[part].size()));
    findMeanings();
  }

  int ownerOf(int slot) const override {
    static_assert(kJoint == structure::Separation::kJoint && kNobody == structure::kNone);
    const VariableId variable = meaningOf(slot).variable;
    return variable ? separation_.owners[variable] : kNobody;
  }

  std::unique_ptr<runtime::Part> compile(int number, const double* slots) override {
    const double* values = slots + program_.variables;
    auto part = std::make_unique<CompiledPart>(
        compilation_, [=, this] { return structure::extractPart(whole_, separation_, number, values); }, &shared_);
    addViews(*part, number);
    for (const VariableId own : part->extract().originals.ids()) {
      const VariableId variable = part->extract().originals[own];
      const int slot = part->program().slot(own);
      const bool isHeldHere = !part->program().sorted->aliases[own] && separation_.owners[variable] >= 0;
      const std::optional<vm::Reading> whole = isHeldHere ? program_.reading(variable, 0) : std::nullopt;
      if (whole) part->links.push_back({*whole, slot});
    }
    return part;
  }

  std::unique_ptr<runtime::Part> join(std::span<const int> wanted, const double* slots) override {
    std::vector<VariableId> variables;
    for (const int slot : wanted) variables.push_back(meaningOf(slot).variable);
    const double* values = slots + program_.variables;
    auto part = std::make_unique<CompiledPart>(
        compilation_, [=, this] { return structure::extractJoint(whole_, separation_, variables, values); }, nullptr);
    addViews(*part, kJoint);
    part->mayHidePulses = part->extract().mayHidePulses;
    for (const structure::Extract::Input& input : part->extract().inputs) {
      const std::optional<vm::Reading> whole = program_.reading(input.variable, input.order);
      if (!whole) unsupported({}, "a text that joins independent parts");
      part->links.push_back({*whole, part->program().slot(input.parameter)});
    }
    return part;
  }

 private:
  /// A slot of the whole model holds `factor` times this derivative of this variable.
  struct Meaning {
    VariableId variable = {};
    int order = 0;
    double factor = 1;
  };

  Meaning meaningOf(int slot) const {
    const VariableId holder = program_.variableAt(slot);
    return holder ? meanings_[holder] : Meaning();
  }

  /// A part has other aliases than the whole, so they meet in the model's own variables.
  void findMeanings() {
    for (int order = 0; order < runtime::Ports::kDerivatives; ++order) {
      for (const VariableId variable : separation_.owners.ids()) {
        if (separation_.owners[variable] == structure::kNone || whole_.variables[variable].source < 0) continue;
        const std::optional<vm::Reading> reading = program_.reading(variable, order);
        if (!reading || !reading->varies || reading->slot == program_.time) continue;
        Meaning& meaning = meanings_[program_.variableAt(reading->slot)];
        const bool isOwn = order == 0 && reading->slot == program_.slot(variable);
        if (!meaning.variable || isOwn) meaning = {variable, order, 1 / reading->factor};
      }
    }
  }

  /// Any result may be read after the run, when it is too late to run the whole, so its owner must have a view now.
  void addViews(CompiledPart& part, int number) const {
    for (const VariableId own : part.extract().originals.ids()) {
      const VariableId variable = part.extract().originals[own];
      for (int order = 0; order < runtime::Ports::kDerivatives && separation_.owners[variable] != structure::kNone;
           ++order) {
        const std::optional<vm::Reading> whole = program_.reading(variable, order);
        const Meaning meaning = whole ? meaningOf(whole->slot) : Meaning();
        if (meaning.variable != variable || meaning.order != order) continue;
        std::optional<vm::Reading> reading = part.program().reading(own, order);
        if (!reading && (separation_.owners[variable] == number || program_.rates.find(whole->slot) >= 0))
          unsupported({}, "a part that has other derivatives than the whole");
        if (reading) part.views[whole->slot] = {reading->slot, reading->factor * meaning.factor, reading->varies};
      }
    }
  }

  Compilation& compilation_;
  const flat::scalar::System& whole_;
  const codegen::SystemProgram& program_;
  const structure::Separation& separation_;
  structure::ByVariable<Meaning> meanings_;  ///< Of the whole program.
  vm::SharedCode shared_;
};

bool mayGainFromParts(const Compilation& compilation) {
  const codegen::SystemProgram& program = compilation.executable->program();
  const auto sources = std::ssize(program.crossings) + std::ssize(program.samples);
  std::int64_t elements = 0;
  for (const flat::scalar::Family& family : compilation.scalar->written->families) elements += family.count();
  return sources >= kFewestEventSources && elements <= kElementsPerSource * sources &&
         compilation.request.steering == flat::Steering::None && !compilation.environment.cCode &&
         program.sorted->clocks.empty() && program.delays.empty();
}

}  // namespace

std::unique_ptr<runtime::Parts> findParts(Compilation& compilation) {
  if (!compilation.separation && mayGainFromParts(compilation)) {
    compilation.separation = std::make_shared<structure::Separation>(
        structure::separate(*compilation.scalar).value_or(structure::Separation()));
  }
  if (!compilation.separation || compilation.separation->parts.rowCount() == 0) return nullptr;
  return std::make_unique<PartCompiler>(compilation, *compilation.separation);
}

}  // namespace orrery::service
