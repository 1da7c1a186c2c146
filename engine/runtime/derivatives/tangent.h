#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "runtime/derivatives/lanes.h"
#include "vm/instructions.h"
#include "vm/machine.h"

namespace orrery::runtime {

/// Forward-mode differentiation of a program as it runs. Each slot and register has a derivative beside its value, so
/// equations, functions and loops over arrays are all treated alike. Only external routines are left to differences.
class Tangent {
 public:
  /// Carries the derivatives through the algebraic loop with this number, and if asked, on to its relations.
  using LoopRule = std::function<void(int loop, bool toRelations)>;

  Tangent(vm::Machine& machine, LoopRule loopRule);
  ~Tangent();

  /// Makes every slot a constant.
  void clear();
  void set(int slot, const Lanes& derivative);
  /// The same, where null makes the slot a constant.
  void assign(int slot, const Lanes* derivative);
  /// Null where it is zero. It lasts until the next change.
  const Lanes* find(int slot) const;
  /// Throws as `Machine::run` does. An infinite slope, as of a root at zero, is taken as zero.
  /// `afterStore` hears of each slot that is written, and may change its value and derivative.
  void run(vm::RoutineId routine, const std::function<void(int slot)>& afterStore = {});
  /// Whether that has happened since `clear`.
  bool metInfiniteSlope() const { return metInfiniteSlope_; }

  /// Each sum is disturbed by this fraction of its terms, with signs that differ from lane to lane. The derivatives
  /// then show how far rounding reaches.
  double rounding = 0;
  /// A function that iterates toward its result is left to differences too: bisection, for one, has no slope.
  bool distrustsIterations = false;
  /// For each `reinit` that is met, it gains the slot and the derivative of the new value.
  std::vector<std::pair<int, Lanes>> reinits;

  /// Numbers between 0.5 and 1 in size, of either sign, that follow no pattern.
  static const Lanes& scatter(std::size_t index);

 private:
  struct Registers;
  struct Frame;
  struct Shadow {
    Lanes derivative;
    std::uint32_t generation = 0;  ///< The derivative is zero unless this is the present one.
  };
  using Numbers = std::vector<double>;

  Shadow& shadow(int slot);
  void copy(int to, int from, int count);
  Frame& enter(int routine);
  void execute(int routine, Frame& owner);
  void differentiate(const vm::Instruction& instruction, const Registers& frame, double a, double b);
  void noteInfiniteSlope(const Lanes& operand);
  void callRoutine(const vm::Call& call, Frame& caller);
  void callByDifferences(const vm::Call& call, Frame& caller);
  void callHost(const vm::Call& call, Frame& frame);
  void callBuiltin(const vm::Call& call, Frame& frame);
  void differentiateProduct(const ir::Value& matrix, int from, int to);
  void callExternal(const vm::Call& call, Frame& frame);
  std::vector<Lanes> differences(const Numbers& inputs, std::span<const Lanes> directions,
                                 const std::function<Numbers(const Numbers&)>& function);

  vm::Machine& machine_;
  const vm::Program& program_;
  LoopRule loopRule_;
  const std::function<void(int slot)>* afterStore_ = nullptr;  ///< That of the `run` under way.
  std::vector<vm::PreparedRoutine> routines_;
  std::vector<std::vector<std::unique_ptr<Frame>>> frames_;  ///< By routine, then by depth of recursion.
  std::vector<Shadow> shadows_;  ///< Of the slots that have ever had a derivative, which most never do.
  // By slot, where it is among those, or -1.
  std::vector<int> places_;
  std::vector<int> arenaPlaces_;
  std::uint32_t generation_ = 1;
  std::size_t sums_ = 0;
  bool metInfiniteSlope_ = false;
};

}  // namespace orrery::runtime
