within Modelica.Mechanics.MultiBody;
package Types "Types and default colours of the 3D components"
  extends Modelica.Icons.TypesPackage;
  type Axis = Real[3](each final unit = "1") "A direction; its length does not matter";
  type AxisLabel = String "Name of an axis";
  type Color = Integer[3](each min = 0, each max = 255) "Red, green and blue";
  type RealColor = Real[3](each min = 0, each max = 255) "Red, green and blue, varying continuously";
  type RotationSequence = Integer[3](each min = 1, each max = 3) "Axes of three successive turns, 1 for x";
  type ShapeType = String "box, sphere, cylinder, pipecylinder, cone, pipe, beam, gearwheel or spring";
  type ShapeExtra = Real "Bore of a pipe, tip of a cone, teeth of a gear or turns of a spring";
  type SpecularCoefficient = Real(min = 0) "Gloss, 0 for matt";
  type GravityTypes = enumeration(NoGravity, UniformGravity, PointGravity) "Kinds of gravity field";
  type ResolveInFrameA = enumeration(world, frame_a, frame_resolve) "Whose axes a vector is given in";
  type ResolveInFrameB = enumeration(world, frame_b, frame_resolve) "Whose axes a vector is given in";
  type ResolveInFrameAB = enumeration(world, frame_a, frame_b, frame_resolve) "Whose axes a vector is given in";
  type RotationTypes = enumeration(RotationAxis, TwoAxesVectors, PlanarRotationSequence) "Ways to state a rotation";
  type VectorQuantity = enumeration(Force, Torque, Velocity, Acceleration, AngularVelocity, AngularAcceleration,
    RelativePosition) "What an arrow measures";

  package Defaults "Default colours and proportions"
    extends Modelica.Icons.Package;
    constant Color BodyColor = {0, 128, 255} "Bodies";
    constant Color RodColor = {155, 155, 155} "Massless rods";
    constant Color JointColor = {255, 0, 0} "Joints";
    constant Color ForceColor = {0, 128, 0} "Force arrows";
    constant Color TorqueColor = {0, 128, 0} "Torque arrows";
    constant Color SpringColor = {0, 0, 255} "Springs";
    constant Color SensorColor = {255, 255, 0} "Measured vectors";
    constant Color FrameColor = {0, 0, 0} "Coordinate axes";
    constant Color ArrowColor = {0, 0, 255} "Other arrows";
    constant Real BodyCylinderDiameterFraction = 3 "Size of a body's ball over that of its stem";
  end Defaults;
end Types;
