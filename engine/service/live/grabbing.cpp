#include "service/live/grabbing.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <map>

#include "flat/live/grips.h"
#include "runtime/pass.h"
#include "service/scene.h"

namespace orrery::service {
namespace {

using Eigen::Vector3d;

/// For each shape of the scene; null where it has none.
std::vector<const flat::Grip*> gripsOfShapes(const Model& model) {
  std::map<std::string, const flat::Grip*> byPath;
  for (const flat::Grip& grip : model.flat().grips) {
    for (const flat::ComponentId shape : grip.shapes) byPath[model.flat().components[shape.index].path] = &grip;
  }
  std::vector<const flat::Grip*> grips;
  for (const Shape& shape : sceneOf(model).shapes) grips.push_back(byPath[shape.path]);
  return grips;
}

const flat::Grip* heldGrip(const Live& live) {
  const std::vector<flat::Grip>& grips = live.run().model().flat().grips;
  const auto held = std::ranges::find_if(grips, [&](const flat::Grip& grip) { return live.valueSet(grip.inlet) != 0; });
  return held != grips.end() ? &*held : nullptr;
}

std::vector<double> presentValue(const Live& live, flat::VariableId variable, int count) {
  std::vector<Quantity> elements(count);
  for (int k = 0; k < count; ++k) elements[k] = {variable.index, k};
  return live.present(elements);
}

Vector3d presentVector(const Live& live, flat::VariableId variable) {
  return Vector3d(presentValue(live, variable, 3).data());
}

void addTarget(Live::Values& values, const Point& target) {
  for (int axis = 0; axis < 3; ++axis) values.emplace_back(flat::spring::target(axis), target.at(axis));
}

/// The inlets that attach the spring at this point.
Live::Values attachment(const Live& live, const flat::Grip& grip, const Point& point) {
  const Eigen::Matrix<double, 3, 3, Eigen::RowMajor> axes(presentValue(live, grip.axes, 9).data());
  Vector3d place = axes * (Vector3d(point.data()) - presentVector(live, grip.origin));
  double along = 0;
  if (grip.direction) {
    const Vector3d direction = presentVector(live, grip.direction);
    place -= presentVector(live, grip.offset);
    along = direction.squaredNorm() > 0 ? place.dot(direction) / direction.squaredNorm() : 0;
    place -= along * direction;
  }
  Live::Values values = {{grip.inlet, 1}, {flat::spring::kAlong, along}};
  for (int axis = 0; axis < 3; ++axis) values.emplace_back(flat::spring::place(axis), place[axis]);
  addTarget(values, point);
  return values;
}

/// The sum, over the three axes, of the point's acceleration along each for a unit force along it.
double mobility(const Live& live, const flat::Grip& grip, Live::Values attached, const Point& point) {
  const Executable& executable = *live.run().model().compilation().executable;
  const auto reading = [&](Quantity quantity) { return executable.reading(quantity).value_or(vm::Reading{}); };
  const auto setting = [&](const std::string& name, double value) {
    return runtime::Pass::Setting(reading({live.settables().inlet(name)->held.index}), value);
  };
  attached.insert(attached.end(), {{flat::spring::kStiffness, 1}, {flat::spring::kDamping, 0}});
  std::vector<runtime::Pass::Setting> slack;
  for (const auto& [name, value] : attached) slack.push_back(setting(name, value));
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const std::array stretched = {setting(flat::spring::target(axis), point.at(axis) + 1)};
    const std::array velocity = {reading({grip.velocity.index, axis})};
    sum += live.run().simulation().onlyPass().respond(slack, stretched, velocity).front();
  }
  return sum;
}

}  // namespace

std::vector<int> grabbableShapes(const Model& model) {
  std::vector<int> shapes;
  for (int shape = 0; const flat::Grip* grip : gripsOfShapes(model)) {
    if (grip != nullptr) shapes.push_back(shape);
    ++shape;
  }
  return shapes;
}

bool grab(Live& live, int shape, const Point& point, double frequency) {
  const std::vector<const flat::Grip*> grips = gripsOfShapes(live.run().model());
  if (shape < 0 || shape >= std::ssize(grips)) failUsage("the scene has no such shape");
  if (!(frequency > 0)) failUsage("the frequency of the spring must be positive");
  release(live);
  const flat::Grip* grip = grips[shape];
  if (grip == nullptr || live.status() != runtime::Status::Running) return false;
  Live::Values values = attachment(live, *grip, point);
  double mass = 1 / mobility(live, *grip, values, point);
  const auto isUsable = [](double x) { return x > 0 && std::isfinite(x); };
  // Friction may hold a body until the pull is strong enough.
  if (!isUsable(mass) && grip->mass) mass = presentValue(live, grip->mass, 1).front();
  if (!isUsable(mass)) return false;
  values.emplace_back(flat::spring::kStiffness, mass * frequency * frequency);
  values.emplace_back(flat::spring::kDamping, 2 * mass * frequency);
  return live.set(values);
}

void drag(Live& live, const Point& target) {
  if (heldGrip(live) == nullptr) return;
  Live::Values values;
  addTarget(values, target);
  live.set(values);
}

void release(Live& live) {
  if (const flat::Grip* grip = heldGrip(live)) live.set({{grip->inlet, 0}});
}

std::optional<Spring> springOf(const Live& live) {
  const flat::Grip* grip = heldGrip(live);
  if (grip == nullptr || live.run().times().empty()) return std::nullopt;
  Spring spring{};
  std::ranges::copy(presentValue(live, grip->point, 3), spring.point.begin());
  for (int axis = 0; axis < 3; ++axis) spring.target.at(axis) = live.valueSet(flat::spring::target(axis));
  return spring;
}

}  // namespace orrery::service
