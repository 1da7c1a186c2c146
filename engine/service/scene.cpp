#include "service/scene.h"

#include <fmt/core.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <optional>
#include <string_view>

namespace orrery::service {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

/// Bounds the memory that the numbers behind the poses take.
constexpr std::size_t kNumbersAtOnce = 2'000'000;

/// What the variables of an Animation class hold, with the defaults that serve where a class lacks one.
struct Inputs {
  Eigen::Matrix<double, 3, 3, Eigen::RowMajor> worldToObject = Matrix3d::Identity();
  Vector3d origin = Vector3d::Zero();
  Vector3d offset = Vector3d::Zero();
  Vector3d lengthDirection = Vector3d::UnitX();
  Vector3d widthDirection = Vector3d::UnitY();
  Vector3d size = Vector3d::Ones();
  Vector3d color = {255, 0, 0};
  double extra = 0;
  double specular = 0;
};

/// The scalars of the model that feed the shapes' inputs, and where each goes.
struct Feeds {
  std::vector<Quantity> quantities;
  std::vector<double*> targets;
};

void addFeeds(const ResultNames& names, const Shape& shape, Inputs& inputs, Feeds& feeds) {
  const auto feed = [&](std::string_view name, std::span<double> targets) {
    const auto found = names.find(fmt::format("{}{}{}", shape.path, shape.path.empty() ? "" : ".", name));
    if (!found || found->size() != targets.size()) return;
    feeds.quantities.insert(feeds.quantities.end(), found->begin(), found->end());
    for (double& target : targets) feeds.targets.push_back(&target);
  };
  feed("R.T", {inputs.worldToObject.data(), 9});
  feed(shape.kind == Shape::Kind::Surface ? "r_0" : "r", {inputs.origin.data(), 3});
  feed("color", {inputs.color.data(), 3});
  feed("specularCoefficient", {&inputs.specular, 1});
  if (shape.kind == Shape::Kind::Solid) {
    feed("r_shape", {inputs.offset.data(), 3});
    feed("lengthDirection", {inputs.lengthDirection.data(), 3});
    feed("widthDirection", {inputs.widthDirection.data(), 3});
    feed("length", {&inputs.size.x(), 1});
    feed("width", {&inputs.size.y(), 1});
    feed("height", {&inputs.size.z(), 1});
    feed("extra", {&inputs.extra, 1});
  } else if (shape.kind == Shape::Kind::Vector) {
    feed("coordinates", {inputs.lengthDirection.data(), 3});
    feed("headAtOrigin", {&inputs.extra, 1});
  } else {
    feed("transparency", {&inputs.extra, 1});
  }
}

/// Orthonormal columns: x along the length, and y as near to the width as it can be.
Matrix3d axes(const Vector3d& length, const Vector3d& width) {
  constexpr double kNegligible = 1e-10;
  const Vector3d x = length.norm() > kNegligible ? length.normalized() : Vector3d(Vector3d::UnitX());
  const Vector3d normal = x.cross(width);
  const Vector3d z = normal.norm() > kNegligible ? normal.normalized() : x.unitOrthogonal();
  Matrix3d columns;
  columns << x, z.cross(x), z;
  return columns;
}

std::array<float, 3> floats(const Vector3d& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

Pose poseOf(Shape::Kind kind, const Inputs& inputs) {
  const Matrix3d toWorld = inputs.worldToObject.transpose();
  const Matrix3d rotation = toWorld * axes(inputs.lengthDirection, inputs.widthDirection);
  const Eigen::Quaterniond turn = Eigen::Quaterniond(rotation).normalized();
  const auto [x, y, z] = floats(turn.vec());
  return {.position = floats(inputs.origin + toWorld * inputs.offset),
          .quaternion = {x, y, z, static_cast<float>(turn.w())},
          .size = floats(kind == Shape::Kind::Vector ? Vector3d(inputs.lengthDirection.norm(), 0, 0) : inputs.size),
          .extra = static_cast<float>(inputs.extra),
          .color = floats(inputs.color / 255),
          .specular = static_cast<float>(inputs.specular)};
}

std::optional<ir::Value> valueNamed(const Model& model, const std::string& name) {
  const auto found = model.names().find(name);
  return found && !found->empty() ? model.value(found->front().variable) : std::nullopt;
}

std::string literalNamed(const Model& model, const std::string& name) {
  const auto found = model.names().find(name);
  const auto value = valueNamed(model, name);
  if (!found || !value) return {};
  const ir::Enumeration* type = model.flat().variables[found->front().variable].type.enumeration;
  return type != nullptr ? type->literals.at(value->asInteger() - 1).str() : "";
}

}  // namespace

Scene sceneOf(const Model& model) {
  Scene scene;
  for (const flat::Component& component : model.flat().components) {
    const auto is = [&](std::string_view name) {
      return std::ranges::find(component.classes, name) != component.classes.end();
    };
    if (is("ModelicaServices.Animation.Shape")) {
      const auto type = valueNamed(model, component.path + ".shapeType");
      const bool known = type && !type->strings.empty();
      scene.shapes.push_back({Shape::Kind::Solid, component.path, known ? type->asString() : "box"});
    } else if (is("ModelicaServices.Animation.Vector")) {
      scene.shapes.push_back(
          {Shape::Kind::Vector, component.path, "vector", literalNamed(model, component.path + ".quantity")});
    } else if (is("ModelicaServices.Animation.Surface")) {
      const auto wireframe = valueNamed(model, component.path + ".wireframe");
      scene.shapes.push_back(
          {Shape::Kind::Surface, component.path, "surface", "", wireframe && wireframe->asBoolean()});
    }
  }
  // Multibody libraries agree on an inner `world`, whose `n` is the direction of gravity.
  if (const auto gravity = valueNamed(model, "world.n"); gravity && gravity->numbers.size() == 3) {
    const Vector3d down(gravity->numbers.data());
    if (down.norm() > 0) Vector3d::Map(scene.up.data()) = Vector3d::Zero() - down.normalized();
  }
  return scene;
}

std::vector<Pose> poses(Run& run, const Scene& scene, Rows rows) {
  std::vector<Inputs> inputs(scene.shapes.size());
  Feeds feeds;
  for (std::size_t s = 0; s < inputs.size(); ++s) addFeeds(run.model().names(), scene.shapes[s], inputs[s], feeds);

  const std::size_t count = run.times(rows).size();
  const std::size_t rowsAtOnce = 1 + kNumbersAtOnce / (1 + feeds.quantities.size());
  std::vector<Pose> result;
  result.reserve(count * inputs.size());
  for (std::size_t done = 0; done < count; done += rowsAtOnce) {
    const std::size_t batch = std::min(rowsAtOnce, count - done);
    const std::vector<double> table = run.table(feeds.quantities, {rows.from + done, rows.from + done + batch});
    auto cell = table.begin();
    for (std::size_t row = 0; row < batch; ++row) {
      for (double* target : feeds.targets) *target = *cell++;
      for (std::size_t s = 0; s < inputs.size(); ++s) result.push_back(poseOf(scene.shapes[s].kind, inputs[s]));
    }
  }
  return result;
}

}  // namespace orrery::service
