within Modelica.Mechanics;
package Internal "Friction and contact, shared by shafts and rods"
  extends Modelica.Icons.InternalPackage;

  function capped "A value, limited in size to that of another"
    extends Modelica.Icons.Function;
    input Real value;
    input Real cap;
    output Real result;
  algorithm
    result := noEvent(max(-abs(cap), min(abs(cap), value)));
    annotation(Inline = true);
  end capped;

  function lookUp "Linear interpolation in a table of two columns, continued beyond both ends"
    extends Modelica.Icons.Function;
    input Real table[:, 2];
    input Real x;
    output Real y;
  algorithm
    y := Modelica.Math.Vectors.interpolate(table[:, 1], table[:, 2], x);
  end lookUp;

  partial model Pads "Friction linings, pressed by a signal"
    parameter Real mu_pos[:, 2] = [0, 0.5] "Rows of slip speed and friction coefficient, for positive speeds";
    parameter Real peak(min = 1) = 1 "Breakaway friction over sliding friction at rest";
    parameter Real cgeo(min = 0) = 1 "Geometry factor: number of faces, times their mean radius if they turn";
    parameter SI.Force fn_max(min = 0, start = 1) "Normal force when fully pressed";
    Modelica.Blocks.Interfaces.RealInput f_normalized "How hard it is pressed, from 0 to 1"
      annotation(Placement(transformation(origin = {0, 110}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    SI.Force fn = fn_max*f_normalized "Normal force";
    Real mu "Friction coefficient";
  end Pads;

  partial model StickSlip "Dry friction that either slides or holds two surfaces together"
    constant Integer Backward = -1, Stuck = 0, Forward = 1, Free = 2, Unknown = 3 "Values of mode";
    Integer mode(start = Unknown, fixed = true) "Whether it slides, sticks or is out of contact";
    Boolean free "Whether the surfaces are apart";
    Boolean locked "Whether they move as one";
  protected
    Real slipSpeed, slipAcceleration;
    Real friction "Force or torque that opposes the slip";
    Real sliding "Its size while sliding";
    Real breakaway "The most it can be while stuck";
    Boolean blockedForward = false, blockedBackward = false "Whether a stop forbids slip in that direction";
    Integer direction "Sign of the slip that the equations assume";
    Boolean starting(start = false, fixed = true) "It has broken away, but has no speed yet";
    Real held = if locked then friction else 0;
    Real onset = if pre(starting) then direction*slipAcceleration else 0;
    Boolean moving = direction*slipSpeed > 0;
  equation
    // The equations use the last mode, and a contradiction picks the next; the event repeats until they agree.
    direction = if free then 0 elseif pre(mode) < Free then pre(mode) elseif slipSpeed > 0 then 1
      elseif slipSpeed < 0 then -1 else 0;
    locked = direction == 0 and not free;
    if locked then
      slipAcceleration = 0;
    else
      friction = direction*sliding;
    end if;
    mode = if free then Free elseif held > breakaway and not blockedForward then Forward
      elseif held < -breakaway and not blockedBackward then Backward
      elseif direction > 0 and blockedForward or direction < 0 and blockedBackward then Stuck
      elseif moving or pre(starting) and not onset < 0 then direction else Stuck;
    starting = (mode == Forward or mode == Backward) and (locked or pre(starting) and not moving);
  end StickSlip;
end Internal;
