within Modelica.Mechanics.MultiBody.Internal;
model Wheel "A drawn ring about the y axis"
  extends Bar(shapeType = "pipe", lengthDirection = {0, 1, 0}, widthDirection = {1, 0, 0}, r_shape = {0, -length/2, 0});
end Wheel;
