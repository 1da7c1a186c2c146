within Modelica.Mechanics.MultiBody.Sensors;
model CutForceAndTorque "The force and the torque that pass through a rigid connection"
  extends Internal.PartialCutForceSensor;
  input Types.Color forceColor = Types.Defaults.ForceColor "Colour of the force's arrow";
  input Types.Color torqueColor = Types.Defaults.TorqueColor "Colour of the torque's arrow";
  RealOutput force[3](each unit = "N") "In the chosen axes"
    annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput torque[3](each unit = "N.m") "In the chosen axes"
    annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
protected
  ModelicaServices.Animation.Vector arrows[2](each r = frame_a.r_0, coordinates = {force, torque}*axes,
    quantity = {Types.VectorQuantity.Force, Types.VectorQuantity.Torque}, each headAtOrigin = true,
    twoHeadedArrow = {false, true}, color = {forceColor, torqueColor}) if drawn;
equation
  {force, torque} = (if positiveSign then 1 else -1)*{frame_a.f, frame_a.t}*frame_a.R.T*transpose(axes);
  annotation(Icon(graphics = {
    Text(extent = {{-50, -55}, {50, -18}}, textString = "f, t", textColor = {45, 55, 72})}));
end CutForceAndTorque;
