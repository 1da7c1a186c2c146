#include "flat/live/grips.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <unordered_map>

#include "base/disjoint_sets.h"
#include "base/hash_map.h"
#include "flat/live/inlets.h"
#include "ir/builder.h"

namespace orrery::flat {

using ir::Expr;
using ir::Op;

namespace {

/// Each grip adds to every evaluation, so only the first so many are made.
constexpr std::size_t kMostGrips = 200;

bool isOfClass(const Component& component, std::string_view prefix) {
  return std::ranges::any_of(component.classes, [&](const std::string& name) { return name.starts_with(prefix); });
}

bool isShape(const Component& component) {
  return isOfClass(component, "ModelicaServices.Animation.Shape") ||
         isOfClass(component, "ModelicaServices.Animation.Surface");
}

bool isRigidPart(const Component& component) {
  return isOfClass(component, "Modelica.Mechanics.MultiBody.Parts.Body") ||
         isOfClass(component, "Modelica.Mechanics.MultiBody.Parts.Fixed") ||
         isOfClass(component, "Modelica.Mechanics.MultiBody.Parts.PointMass") ||
         isOfClass(component, "Modelica.Mechanics.MultiBody.Visualizers.");
}

/// Calls `visit(variable, subscript)` for each element of a vector in one side of a connection's equation. The flows of
/// outside connectors, which are negated, are left out.
void forEachConnected(const Expr& expr, FunctionRef<void(VariableId, int)> visit) {
  if (expr.op == Op::Negate) return;
  if (expr.op == Op::Subscript && expr.operands[0]->op == Op::Variable && expr.operands[1] != nullptr)
    return visit(VariableId(expr.operands[0]->index), ir::literalInteger(*expr.operands[1]).value_or(1));
  for (const Expr* operand : expr.operands) {
    if (operand != nullptr) forEachConnected(*operand, visit);
  }
}

class GripMaker {
 public:
  explicit GripMaker(Model& model) : model_(model), module_(*model.module), builder_(module_), range_(model.range) {
    for (int index = 0; const Variable& variable : model.variables) numbers_[variable.name] = VariableId(index++);
  }

  /// The spring acts as a force that is connected to the body's frame would. Shapes of the parts that are fixed to the
  /// body share its grip.
  void addBodies() {
    DisjointSets rigid = rigidFrames();
    std::map<int, std::vector<ComponentId>> shapes;
    for (int index = 0; index < std::ssize(model_.components); ++index) {
      if (!isShape(model_.components[index])) continue;
      const Component* part = &model_.components[index];
      while (part->parent && !member(*part, "frame_a.r_0")) part = &model_.components[part->parent.index];
      if (const VariableId frame = member(*part, "frame_a.r_0"); frame && isRigidPart(*part))
        shapes[rigid.find(frame.index)].emplace_back(index);
    }
    HashMap<VariableId, const Expr*> loads;
    for (const Component& body : model_.components) {
      const VariableId frame = member(body, "frame_a.r_0");
      if (!frame || !member(body, "v_0") || !isRigidPart(body) || model_.grips.size() == kMostGrips) continue;
      auto own = shapes.extract(rigid.find(frame.index));
      if (!own) continue;
      const Grip grip = add({"$grip." + body.path,
                             std::move(own.mapped()),
                             frame,
                             member(body, "frame_a.R.T"),
                             {},
                             {},
                             member(body, "m")});
      const Expr* axes = whole(grip.axes);
      const Expr* turning = product(cross(whole(member(body, "frame_a.R.w")), place_), axes);
      equate(grip.velocity, apply(Op::Add, whole(member(body, "v_0")), turning));
      const Expr* force = product(axes, whole(grip.force));
      loads[member(body, "frame_a.f")] = force;
      loads[member(body, "frame_a.t")] = cross(place_, force);
    }
    for (Equation& equation : model_.equations) {
      if (equation.origin.kind != Origin::Kind::Connection || equation.left == nullptr) continue;
      forEachConnected(*equation.left, [&](VariableId flow, int axis) {
        if (loads.contains(flow))
          equation.right = apply(Op::Add, equation.right, builder_.element(*loads.at(flow), {axis}));
      });
    }
  }

  /// The spring acts as a `force` statement would.
  void addShapes(ComponentId lagrangian, Energies& energies) {
    HashMap<VariableId, const Expr*> bindings;
    for (const Equation& equation : model_.equations) {
      if (equation.origin.kind == Origin::Kind::Binding && equation.left != nullptr &&
          equation.left->op == Op::Variable)
        bindings[VariableId(equation.left->index)] = equation.right;
    }
    for (int index = 0; index < std::ssize(model_.components) && model_.grips.size() < kMostGrips; ++index) {
      const Component& shape = model_.components[index];
      if (shape.parent != lagrangian || !isShape(shape)) continue;
      const std::array parts = {member(shape, "r"), member(shape, "R.T"), member(shape, "r_shape"),
                                member(shape, "lengthDirection")};
      const auto isBound = [&](VariableId part) { return bindings.contains(part); };
      const auto moves = [&](VariableId part) { return bindings.at(part)->variability == ir::Variability::Continuous; };
      if (!std::ranges::all_of(parts, isBound) || std::ranges::none_of(parts, moves)) continue;
      const Grip grip = add({"$grip." + shape.path, {ComponentId(index)}, parts[0], parts[1], parts[2], parts[3]});
      energies.terms.push_back({.kind = syntax::EnergyTerm::Kind::Force,
                                .range = shape.declaration,
                                .value = whole(grip.force),
                                .target = pointOf(grip, [&](VariableId part) { return bindings.at(part); }),
                                .velocity = whole(grip.velocity)});
    }
  }

 private:
  /// None if there is no such variable.
  VariableId member(const Component& component, const char* name) const {
    const auto found = numbers_.find(component.path + '.' + name);
    return found != numbers_.end() ? found->second : VariableId();
  }

  /// Joins the positions of frames that move as one.
  DisjointSets rigidFrames() const {
    DisjointSets rigid(model_.variables.size());
    for (const Equation& equation : model_.equations) {
      if (equation.origin.kind != Origin::Kind::Connection || equation.left == nullptr) continue;
      forEachConnected(*equation.left, [&](VariableId a, int) {
        forEachConnected(*equation.right, [&](VariableId b, int) { rigid.join(a.index, b.index); });
      });
    }
    for (const Component& part : model_.components) {
      const VariableId a = member(part, "frame_a.r_0");
      const VariableId b = member(part, "frame_b.r_0");
      if (a && b && isRigidPart(part)) rigid.join(a.index, b.index);
    }
    return rigid;
  }

  const Expr* whole(VariableId variable) const { return model_.reference(variable, range_); }
  const Expr* product(const Expr* a, const Expr* b) { return builder_.matrixProduct(*a, *b, range_); }
  const Expr* apply(Op op, const Expr* a, const Expr* b) {
    return builder_.elementwise(op, {ir::Scalar::Real}, {a, b}, range_);
  }
  const Expr* cross(const Expr* a, const Expr* b) {
    const auto term = [&](int i, int j) {
      return apply(Op::Multiply, builder_.element(*a, {i}), builder_.element(*b, {j}));
    };
    const auto minor = [&](int i, int j) { return apply(Op::Subtract, term(i, j), term(j, i)); };
    return builder_.array({minor(2, 3), minor(3, 1), minor(1, 2)}, range_);
  }
  void equate(VariableId variable, const Expr* value) {
    model_.equations.push_back({Equation::Kind::Equal, model_.variable(variable).origin, whole(variable), value});
  }
  const Expr* inlet(const std::string& name) { return addInlet(model_, name, {}, module_.real(0)); }

  const Expr* pointOf(const Grip& grip, FunctionRef<const Expr*(VariableId)> valueOf) {
    const Expr* local = place_;
    if (grip.direction) {
      local = apply(Op::Add, local, valueOf(grip.offset));
      local = apply(Op::Add, local, apply(Op::Multiply, along_, valueOf(grip.direction)));
    }
    return apply(Op::Add, valueOf(grip.origin), product(local, valueOf(grip.axes)));
  }

  /// The equation of the velocity is left to the caller.
  Grip add(Grip grip) {
    if (place_ == nullptr) {
      const auto vector = [&](std::string (*name)(int)) {
        return builder_.array({inlet(name(0)), inlet(name(1)), inlet(name(2))}, range_);
      };
      place_ = vector(spring::place);
      target_ = vector(spring::target);
      along_ = inlet(spring::kAlong);
      stiffness_ = inlet(spring::kStiffness);
      damping_ = inlet(spring::kDamping);
    }
    const auto vector = [&](const char* name) {
      return addHiddenVariable(model_, grip.inlet + name, {3}, ir::Variability::Continuous);
    };
    grip.point = vector(".r");
    grip.velocity = vector(".v");
    grip.force = vector(".f");
    equate(grip.point, pointOf(grip, [&](VariableId part) { return whole(part); }));
    const Expr* pull = apply(Op::Multiply, stiffness_, apply(Op::Subtract, target_, whole(grip.point)));
    const Expr* drag = apply(Op::Multiply, damping_, whole(grip.velocity));
    equate(grip.force, apply(Op::Multiply, inlet(grip.inlet), apply(Op::Subtract, pull, drag)));
    return model_.grips.emplace_back(std::move(grip));
  }

  Model& model_;
  ir::Module& module_;
  ir::Builder builder_;
  SourceRange range_;
  std::unordered_map<std::string, VariableId> numbers_;
  const Expr* place_ = nullptr;
  const Expr* target_ = nullptr;
  const Expr* along_ = nullptr;
  const Expr* stiffness_ = nullptr;
  const Expr* damping_ = nullptr;
};

}  // namespace

void addGrips(Model& model, std::vector<std::pair<ComponentId, Energies>>& lagrangians) {
  if (std::ranges::none_of(model.components, isShape)) return;
  GripMaker maker(model);
  maker.addBodies();
  for (auto& [component, energies] : lagrangians) maker.addShapes(component, energies);
}

}  // namespace orrery::flat
