within Modelica.Mechanics.MultiBody.Visualizers;
model Rectangle "A flat sheet, centred on a frame"
  extends Attached(specularCoefficient = 0.7);
  parameter Types.Axis direction_u = {1, 0, 0} "Direction of one side";
  parameter Types.Axis direction_v = {0, 1, 0} "Direction of the other";
  parameter SI.Distance length_u = 3 "Length of the first side";
  parameter SI.Distance length_v = 1 "Length of the other";
  parameter Integer nu(min = 2) = 3 "Points along the first side";
  parameter Integer nv(min = 2) = 2 "Points along the other";
  parameter Boolean wireframe = false "Whether only its mesh is drawn";
  input Types.RealColor color = {0, 128, 255} "Colour";
  input Real transparency = 0 "From 0 for opaque to 1";
protected
  function sheet "A grid in the xy plane"
    extends Interfaces.partialSurfaceCharacteristic;
    input SI.Distance sides[2];
  algorithm
    for i in 1:nu, j in 1:nv loop
      X[i, j] := sides[1]*((i - 1)/(nu - 1) - 0.5);
      Y[i, j] := sides[2]*((j - 1)/(nv - 1) - 0.5);
      Z[i, j] := 0;
    end for;
  end sheet;
  Advanced.Surface surface(redeclare function surfaceCharacteristic = sheet(sides = {length_u, length_v}),
    R = Frames.absoluteRotation(frame_a.R, Frames.from_nxy(direction_u, direction_v)), r_0 = frame_a.r_0, nu = nu,
    nv = nv, wireframe = wireframe, color = color, specularCoefficient = specularCoefficient,
    transparency = transparency) if drawn;
  annotation(Icon(graphics = {
    Polygon(points = {{-90, -40}, {40, -40}, {90, 40}, {-40, 40}}, lineColor = {45, 55, 72}, fillColor = {224,
      237, 253}, fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 56}, {150, 92}}, textString = "%name", textColor = {45, 55, 72})}));
end Rectangle;
