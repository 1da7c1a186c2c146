#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "service/run.h"

namespace orrery::service {

/// An instance of one of the classes in `ModelicaServices.Animation`.
struct Shape {
  enum class Kind : std::uint8_t { Solid, Vector, Surface };
  Kind kind = Kind::Solid;
  std::string path;
  std::string type;           ///< A solid's `shapeType`, or "vector" or "surface".
  std::string quantity = {};  ///< What a vector stands for: "Force", "Velocity".
  bool wireframe = false;
};

struct Scene {
  std::array<double, 3> up = {0, 1, 0};
  std::vector<Shape> shapes;
};

/// A shape at one time. It begins at `position`, in the world's frame, and extends along its own x axis.
struct Pose {
  std::array<float, 3> position;
  std::array<float, 4> quaternion;  ///< x, y, z, w
  std::array<float, 3> size;        ///< Along x, y and z. A vector's magnitude is the first.
  float extra;                      ///< For a vector, 1 if its head lies at `position`. A surface's transparency.
  std::array<float, 3> color;       ///< From 0 to 1.
  float specular;
};

Scene sceneOf(const Model& model);
/// For each row, the pose of each of the scene's shapes.
std::vector<Pose> poses(Run& run, const Scene& scene, Rows rows = {});

}  // namespace orrery::service
