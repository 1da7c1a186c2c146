package Rigs "What the suite connects to each kind of port. The number k makes every port's rig differ."
  import Modelica.Blocks.Interfaces.*;
  import Modelica.Mechanics.MultiBody.{Interfaces, Joints, Parts};

  partial model Rig
    parameter Real k;
    parameter Real offset = 0.1;
    parameter Real amplitude = 1.3;
  protected
    Real wave = offset + amplitude*sin((2.9 + 0.7*k)*time + 0.4*k);
  end Rig;

  model RealSource
    extends Rig;
    RealOutput port = wave;
  end RealSource;

  model BooleanSource
    extends Rig;
    BooleanOutput port = wave > 0.2;
  end BooleanSource;

  model IntegerSource
    extends Rig;
    IntegerOutput port = integer(1.5 + wave);
  end IntegerSource;

  model Counter "Shows a Boolean that is true only for instants"
    extends Rig;
    BooleanInput port;
    Integer rises(start = 0, fixed = true);
  equation
    when port then
      rises = pre(rises) + 1;
    end when;
  end Counter;

  model Supply
    extends Rig;
    parameter Real R = 2 + k;
    Modelica.Electrical.Analog.Interfaces.Pin port;
  equation
    port.v = wave + R*port.i;
  end Supply;

  model Bath
    extends Rig;
    Modelica.Thermal.HeatTransfer.Interfaces.HeatPort_a port;
  equation
    port.Q_flow = 5*(port.T - 300 - 10*wave);
  end Bath;

  partial model Oscillator
    extends Rig;
    parameter Boolean pinned = false "Whether it starts at zero, and not wherever the part puts it";
    Real x(start = 0, fixed = pinned), v(start = 0), load;
  equation
    der(x) = v;
    (0.2 + k/10)*der(v) = load + 2*wave - x - v/10;
  end Oscillator;

  model Flywheel
    extends Oscillator;
    Modelica.Mechanics.Rotational.Interfaces.Flange_a port(phi = x, tau = load);
  end Flywheel;

  model Slider
    extends Oscillator;
    Modelica.Mechanics.Translational.Interfaces.Flange_a port(s = x, f = load);
  end Slider;

  model Arm "A double pendulum in space, which carries the port"
    parameter Real k;
    parameter Real skew = 1 "Zero keeps it in the xy plane";
    parameter Real speed = 0.5;
    parameter Boolean pinned = true "Whether its start is given, and not found from the part";
    Interfaces.Frame_b port;
  protected
    Parts.Fixed base(r = {k/2, 0.1*k, -0.2*k*skew});
    Joints.Revolute shoulder(n = {0.2*skew, 0.3*k*skew, 1}, phi(start = 0.3, fixed = pinned),
      w(start = speed, fixed = pinned));
    Parts.FixedTranslation upper(r = {0.1, -0.6, 0.2*skew});
    Joints.Revolute elbow(n = {skew, 0.2*skew, 1 - 0.9*skew}, phi(start = -0.2, fixed = pinned),
      w(start = speed, fixed = pinned));
    Parts.FixedTranslation lower(r = {0.3, -0.2, 0});
    Parts.Body hand(m = 20, r_CM = {0.1, -0.5, 0}, I_11 = 3, I_22 = 4, I_33 = 5);
  equation
    connect(base.frame_b, shoulder.frame_a);
    connect(shoulder.frame_b, upper.frame_a);
    connect(upper.frame_b, elbow.frame_a);
    connect(elbow.frame_b, hand.frame_a);
    connect(elbow.frame_b, lower.frame_a);
    connect(lower.frame_b, port);
  end Arm;

  model Load "A body that the port carries"
    parameter Real k;
    parameter Real skew = 1 "Zero balances it about the y axis";
    Interfaces.Frame_a port;
  protected
    Parts.Body body(m = 0.3, r_CM = skew*{0.05, -0.04, 0.01*k}, I_11 = 0.03, I_22 = 0.04, I_33 = 0.03 + 0.02*skew,
      I_21 = 0.01*skew);
  equation
    connect(port, body.frame_a);
  end Load;
end Rigs;
