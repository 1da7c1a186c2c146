within Modelica.Mechanics.MultiBody.Sensors;
model RelativeAngles "Three turns that take frame_a to frame_b"
  extends Internal.PartialRelativeSensor;
  parameter Types.RotationSequence sequence = {1, 2, 3} "Axes of the three turns" annotation(Evaluate = true);
  parameter SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this is taken";
  RealOutput angles[3](each unit = "rad", each displayUnit = "deg") "The angles"
    annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
equation
  angles = Frames.axesRotationsAngles(Frames.relativeRotation(frame_a.R, frame_b.R), sequence, guessAngle1);
  annotation(Icon(graphics = {
    Text(extent = {{-50, -55}, {50, -18}}, textString = "angles", textColor = {45, 55, 72})}));
end RelativeAngles;
