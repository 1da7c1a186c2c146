within Modelica.Mechanics.Rotational.Components;
model InitializeFlange "Starts a flange from the values of signals"
  extends Modelica.Blocks.Icons.Block;
  parameter Boolean use_phi_start = true "Whether it sets the first position" annotation(Evaluate = true);
  parameter Boolean use_w_start = true "Whether it sets the first speed" annotation(Evaluate = true);
  parameter Boolean use_a_start = true "Whether it sets the first acceleration" annotation(Evaluate = true);
  parameter StateSelect stateSelect = StateSelect.default "Preference for the flange's motion as states";
  RealInput phi_start(unit = "rad") if use_phi_start "First position"
    annotation(Placement(transformation(extent = {{-140, 60}, {-100, 100}})));
  RealInput w_start(unit = "rad/s") if use_w_start "First speed"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealInput a_start(unit = "rad/s2") if use_a_start "First acceleration"
    annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  Interfaces.Flange_b flange "The flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  SI.Angle phi_flange(stateSelect = stateSelect) = flange.phi "Its position";
  SI.AngularVelocity w_flange(stateSelect = stateSelect) = der(phi_flange) "Its speed";
protected
  RealOutput wanted[3];
  SI.AngularAcceleration a = if use_a_start then der(w_flange) else 0;
initial equation
  if use_phi_start then
    phi_flange = wanted[1];
  end if;
  if use_w_start then
    w_flange = wanted[2];
  end if;
  if use_a_start then
    a = wanted[3];
  end if;
equation
  connect(phi_start, wanted[1]);
  connect(w_start, wanted[2]);
  connect(a_start, wanted[3]);
  flange.tau = 0;
  if not use_phi_start then
    wanted[1] = 0;
  end if;
  if not use_w_start then
    wanted[2] = 0;
  end if;
  if not use_a_start then
    wanted[3] = 0;
  end if;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "t = 0", textColor = {52, 64, 140})}));
end InitializeFlange;
