package Classroom "Models without graphical annotations"
  import Modelica.Blocks;
  import Modelica.Electrical.Analog;
  import Modelica.Mechanics.Rotational;

  model SpeedServo "Speed control through a rigid gear: the accelerations and torques form one linear system"
    Blocks.Sources.Step step(height = 1, startTime = 0);
    Blocks.Math.Feedback error;
    Blocks.Math.Gain gain(k = 200);
    Analog.Sources.SignalVoltage supply;
    Analog.Basic.Resistor resistor(R = 13.8);
    Analog.Basic.Inductor inductor(L = 0.061, i(fixed = true));
    Analog.Basic.RotationalEMF emf(k = 1.016);
    Analog.Basic.Ground ground;
    Rotational.Components.Inertia motor(J = 0.0025), load(J = 100, phi(fixed = true), w(fixed = true));
    Rotational.Components.IdealGear gear(ratio = 105);
    Rotational.Sensors.SpeedSensor sensor;
  equation
    connect(step.y, error.u1);
    connect(sensor.w, error.u2);
    connect(error.y, gain.u);
    connect(gain.y, supply.v);
    connect(supply.p, resistor.p);
    connect(resistor.n, inductor.p);
    connect(inductor.n, emf.p);
    connect(emf.n, ground.p);
    connect(supply.n, ground.p);
    connect(emf.flange, motor.flange_a);
    connect(motor.flange_b, gear.flange_a);
    connect(gear.flange_b, load.flange_a);
    connect(sensor.flange, load.flange_b);
    annotation(experiment(StopTime = 0.5, Tolerance = 1e-8));
  end SpeedServo;

  model Cauer "Fifth-order elliptic low-pass filter: nine capacitors, five states"
    parameter Real l1 = 1.304, l2 = 0.8586, c1 = 1.072, c3 = 1.682, c5 = 0.7262;
    parameter Real c2 = 1/(1.704992^2*l1), c4 = 1/(1.179945^2*l2);
    Analog.Basic.Capacitor C[9](
      C = {c1 + c2, c2, l1, c4, c2, c2 + c3 + c4, l2, c4, c4 + c5},
      v(each start = 0, fixed = {true, true, true, true, false, false, true, false, false}));
    Analog.Basic.Resistor R[11](R = {1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1});
    Analog.Ideal.IdealOpAmp3Pin op[5];
    Analog.Sources.ConstantVoltage source(V = -1);
    Analog.Basic.Ground ground;
  protected
    constant Integer atR[11, 2] = [0, 1; -2, 1; 1, -1; -1, 2; -3, 2; -4, 3; -2, 3; -5, 4; -3, 4; -4, 5; 5, -5]
      "Where p and n sit: k is the input of op[k], -k its output, 0 the source";
    constant Integer atC[9, 2] = [1, -1; -3, 1; 2, -2; -5, 3; -1, 3; 3, -3; 4, -4; -3, 5; 5, -5];
  equation
    connect(source.n, ground.p);
    connect(source.p, R[1].p);
    for k in 1:5 loop
      connect(op[k].in_p, ground.p);
    end for;
    for k in 1:11 loop
      if atR[k, 1] > 0 then connect(R[k].p, op[atR[k, 1]].in_n);
      elseif atR[k, 1] < 0 then connect(R[k].p, op[-atR[k, 1]].out);
      end if;
      if atR[k, 2] > 0 then connect(R[k].n, op[atR[k, 2]].in_n);
      else connect(R[k].n, op[-atR[k, 2]].out);
      end if;
    end for;
    for k in 1:9 loop
      if atC[k, 1] > 0 then connect(C[k].p, op[atC[k, 1]].in_n);
      else connect(C[k].p, op[-atC[k, 1]].out);
      end if;
      if atC[k, 2] > 0 then connect(C[k].n, op[atC[k, 2]].in_n);
      else connect(C[k].n, op[-atC[k, 2]].out);
      end if;
    end for;
    annotation(experiment(StopTime = 60, Tolerance = 1e-8));
  end Cauer;
end Classroom;
