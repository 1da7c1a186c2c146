within Modelica.Mechanics.Translational.Components;
model InitializeFlange "Starts a flange from the values of signals"
  extends Modelica.Blocks.Icons.Block;
  parameter Boolean use_s_start = true "Whether it sets the first position" annotation(Evaluate = true);
  parameter Boolean use_v_start = true "Whether it sets the first speed" annotation(Evaluate = true);
  parameter Boolean use_a_start = true "Whether it sets the first acceleration" annotation(Evaluate = true);
  parameter StateSelect stateSelect = StateSelect.default "Preference for the flange's motion as states";
  RealInput s_start(unit = "m") if use_s_start "First position"
    annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput v_start(unit = "m/s") if use_v_start "First speed"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealInput a_start(unit = "m/s2") if use_a_start "First acceleration"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  Interfaces.Flange_b flange "The flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  SI.Position s_flange(stateSelect = stateSelect) = flange.s "Its position";
  SI.Velocity v_flange(stateSelect = stateSelect) = der(s_flange) "Its speed";
protected
  RealOutput wanted[3];
  SI.Acceleration a = if use_a_start then der(v_flange) else 0;
initial equation
  if use_s_start then
    s_flange = wanted[1];
  end if;
  if use_v_start then
    v_flange = wanted[2];
  end if;
  if use_a_start then
    a = wanted[3];
  end if;
equation
  connect(s_start, wanted[1]);
  connect(v_start, wanted[2]);
  connect(a_start, wanted[3]);
  flange.f = 0;
  if not use_s_start then
    wanted[1] = 0;
  end if;
  if not use_v_start then
    wanted[2] = 0;
  end if;
  if not use_a_start then
    wanted[3] = 0;
  end if;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "t = 0", textColor = {52, 64, 140})}));
end InitializeFlange;
