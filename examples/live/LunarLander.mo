model LunarLander "Reach the pad gently, before the fuel runs out"
  import Modelica.Mechanics.MultiBody.Frames;
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  import Modelica.Units.SI;

  input Boolean burn "Fire the engine";
  input Real steer(min = -1, max = 1) "Lean to the left or right";

  parameter SI.Acceleration g(min = 0.5, max = 4) = 1.62 "Gravity";
  parameter SI.Force thrust(min = 2000, max = 9000) = 4500 "Of the engine";
  parameter SI.Mass tank(min = 5, max = 60) = 25 "Fuel at the start";
  constant SI.Mass dry = 1000 "Mass without fuel";
  constant SI.Velocity exhaust = 3000 "Speed of the exhaust";

  SI.Position x(start = -24, fixed = true) "From the middle of the pad";
  SI.Height h(start = 30, fixed = true) "Height";
  SI.Velocity vx(start = 1.8, fixed = true), vy(start = 0, fixed = true);
  SI.Angle lean(start = 0, fixed = true);
  SI.Mass fuel(start = tank, fixed = true);
  SI.Velocity speed = sqrt(vx^2 + vy^2);
  SI.Force F = if burn and fuel > 0 then thrust else 0;

  Frames.Orientation R = Frames.planarRotation({0, 0, -1}, lean, 0);
  Shape ground(r = {-32, -0.4, 0}, length = 64, width = 0.6, height = 14,
    color = {165, 168, 178});
  Shape pad(r = {-5, -0.1, 0}, length = 10, width = 0.2, height = 8,
    color = {40, 170, 110});
  Shape cabin(shapeType = "sphere", R = R, r = {x, h + 2, 0},
    r_shape = {-1.5, 1.3, 0}, length = 3, width = 3, height = 3,
    color = if speed < 2 then {50, 130, 220} else {215, 90, 60});
  Shape stage(R = R, r = {x, h + 2, 0}, r_shape = {-1.6, -0.2, 0}, length = 3.2,
    width = 1.2, height = 3.2, color = {235, 185, 50});
  Shape leg[2](each shapeType = "cylinder", each R = R, each r = {x, h + 2, 0},
    r_shape = {{-1.2, -0.5, 0}, {1.2, -0.5, 0}},
    lengthDirection = {{-0.8, -1, 0}, {0.8, -1, 0}}, each length = 1.92,
    each width = 0.3, each height = 0.3, each color = {95, 105, 122});
  Shape flame(shapeType = "cone", R = R, r = {x, h + 2, 0},
    r_shape = {0, -0.8, 0}, lengthDirection = {0, -1, 0},
    widthDirection = {1, 0, 0}, length = 4*F/thrust, width = 1.3, height = 1.3,
    color = {255, 140, 30});
equation
  der(x) = vx;
  der(h) = vy;
  (dry + fuel)*der(vx) = F*sin(lean);
  (dry + fuel)*(der(vy) + g) = F*cos(lean);
  der(fuel) = -F/exhaust;
  // Small jets turn it to the lean that you ask for.
  der(lean) = 3*(0.5*steer - lean);
  when h < 0 then
    terminate(if speed > 2 or abs(lean) > 0.2 then "Crashed"
      elseif abs(x) > 5 then "Down in one piece, but off the pad"
      else "Landed on the pad");
  end when;

  annotation(experiment(StopTime = 20, Interval = 0.02),
    __Orrery(live = true, controls = {
      Control(name = "burn", keys = {"ArrowUp"}, gamepadButton = 0),
      Control(name = "steer", keys = {"ArrowLeft", "ArrowRight"}, stick = "x")}),
    Documentation(info = "<html>
<p>Hold the up arrow to fire the engine, and lean with the left and right arrows.
Touch down upright on the green pad, at less than 2 m/s: the cabin
is blue while you are slow enough.</p>
<p>Hovering costs fuel and gains nothing, so the cheapest landing falls freely
and brakes at the last moment.</p>
<p><b>Try:</b> after a crash, drag the time bar back a few seconds and go on
from there. How much fuel can you keep?</p>
</html>",
      figures = {Figure(title = "Lunar lander", preferred = true, plots = {
        Plot(title = "Speed", curves = {
          Curve(y = speed)}),
        Plot(title = "Fuel", curves = {
          Curve(y = fuel)})})}));
end LunarLander;
