package FlowTests "Heat and liquids, against closed forms"
  import Modelica.Constants.{g_n, pi, sigma};
  import Modelica.Mechanics.{Rotational, Translational};
  import Modelica.Thermal.HeatTransfer.{Celsius, Components, Sensors, Sources};
  import Oracle.*;
  import Orrery.Hydraulics;

  model PathsInSeries "Four resistances of 1/2 K/W each"
    Components.HeatCapacitor body(C = 0.5, T(start = 400, fixed = true));
    Components.ThermalConductor conductor(G = 2);
    Components.ThermalResistor resistor(R = 0.5);
    Components.Convection film(Gc = 2);
    Components.ConvectiveResistor layer(Rc = 0.5);
    Sensors.HeatFlowSensor meter;
    Sensors.RelTemperatureSensor drop;
    Sensors.TemperatureSensor kelvin;
    Celsius.TemperatureSensor celsius;
    Sources.FixedTemperature room(T = 300);
  equation
    connect(body.port, conductor.port_a);
    connect(conductor.port_b, resistor.port_a);
    connect(resistor.port_b, film.solid);
    connect(film.fluid, layer.solid);
    connect(layer.fluid, meter.port_a);
    connect(meter.port_b, room.port);
    connect(drop.port_a, body.port);
    connect(drop.port_b, film.solid);
    connect(kelvin.port, body.port);
    connect(celsius.port, body.port);
    assert(nearAll({kelvin.T - 300, celsius.T - 26.85, meter.Q_flow, drop.T_rel}, {100, 100, 50, 50}*exp(-time)),
      "{kelvin.T - 300, celsius.T - 26.85, meter.Q_flow, drop.T_rel}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end PathsInSeries;

  model Heaters
    Sources.FixedHeatFlow steady(Q_flow = 10, T_ref = 300, alpha = -0.1);
    Sources.PrescribedHeatFlow first(Q_flow = time), second(Q_flow = 3);
    Components.ThermalCollector both(m = 2);
    Components.HeatCapacitor body[2](each C = 1, each T(start = 300, fixed = true));
  equation
    connect(steady.port, body[1].port);
    connect(first.port, both.port_a[1]);
    connect(second.port, both.port_a[2]);
    connect(both.port_b, body[2].port);
    assert(nearAll(body.T - {300, 300}, {10 - 10*exp(-time), time^2/2 + 3*time}), "body.T - {300, 300}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Heaters;

  model Radiation
    Sources.PrescribedTemperature hot(T = 500 + 100*time);
    Celsius.FixedTemperature ice(T = 0);
    Celsius.PrescribedTemperature warm(T = 10*time);
    Components.BodyRadiation glow(Gr = 2);
    Components.ThermalConductor wall(G = 1);
  equation
    connect(hot.port, glow.port_a);
    connect(glow.port_b, ice.port);
    connect(warm.port, wall.port_a);
    connect(wall.port_b, ice.port);
    assert(near(glow.Q_flow, 2*sigma*((500 + 100*time)^4 - 273.15^4)), "glow.Q_flow");
    assert(near(wall.Q_flow, 10*time), "wall.Q_flow");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Radiation;

  model Torricelli "The root of the level falls at a steady rate, and a check valve lets nothing back"
    Hydraulics.Tank tank[3](each area = 0.1, each level(start = 1, fixed = true));
    Hydraulics.Orifice hole(area = 1e-3, Cd = 0.5);
    Hydraulics.Valve valve(area = 1e-3, Cd = 0.5, opening = 0.5);
    Hydraulics.CheckValve forward(area = 1e-3, Cd = 0.5), backward(leakage = 0);
    Hydraulics.Reservoir drain;
    parameter Real rate = 0.005*sqrt(g_n/2);
  equation
    connect(tank[1].port, hole.port_a);
    connect(tank[2].port, valve.port_a);
    connect(tank[3].port, forward.port_a);
    connect(tank[3].port, backward.port_b);
    connect(hole.port_b, drain.port);
    connect(valve.port_b, drain.port);
    connect(forward.port_b, drain.port);
    connect(backward.port_a, drain.port);
    assert(nearAll(tank.level, {(1 - rate*time)^2, (1 - rate*time/2)^2, (1 - rate*time)^2}), "tank.level");
    annotation(experiment(StopTime = 60, Tolerance = 1e-9));
  end Torricelli;

  model Poiseuille "Flow starts up with the time constant rho d^2/(32 eta)"
    Hydraulics.Reservoir supply(p = 100 + 500*g_n), drain;
    Hydraulics.Pipe pipe(length = 2, rise = 0.5, V_flow(fixed = true)), settled(length = 2, rise = 0.5,
      useInertia = false);
    Hydraulics.FlowSensor meter;
    Hydraulics.PressureSensor gauge;
    parameter Real full = pi*1e-8*100/(128*1e-3*2);
  equation
    connect(supply.port, pipe.port_a);
    connect(pipe.port_b, meter.port_a);
    connect(meter.port_b, drain.port);
    connect(supply.port, settled.port_a);
    connect(settled.port_b, drain.port);
    connect(gauge.port, pipe.port_a);
    assert(nearAll({meter.V_flow, settled.V_flow}/full, {1 - exp(-0.32*time), 1}),
      "{meter.V_flow, settled.V_flow}/full");
    assert(near(gauge.p, supply.p), "gauge.p");
    annotation(experiment(StopTime = 5, Tolerance = 1e-9));
  end Poiseuille;

  model Machines "A pump passes on its shaft's power, and trapped liquid is a spring"
    Rotational.Sources.ConstantSpeed motor(w_fixed = 2*pi, phi(start = 0, fixed = true));
    Hydraulics.Pump pump(displacement = 1e-3);
    Hydraulics.Reservoir sump, main(p = 2e5);
    Hydraulics.FlowSource doser(V_flow_set = 1e-6);
    Hydraulics.Piston blocked(V0 = 1e-3, bulkModulus = 1e9, p(fixed = true)), bouncing(V0 = 1, bulkModulus = 1e8,
      p(fixed = true));
    Translational.Components.Fixed wall;
    Translational.Components.Mass mass(m = 1, s(fixed = true), v(start = 0.01, fixed = true));
  equation
    connect(motor.flange, pump.flange);
    connect(sump.port, pump.port_a);
    connect(pump.port_b, main.port);
    connect(sump.port, doser.port_a);
    connect(doser.port_b, blocked.port);
    connect(blocked.flange, wall.flange);
    connect(bouncing.flange, mass.flange_a);
    assert(nearAll({1e3*pump.V_flow, pump.flange.tau*pump.w/200, blocked.p/1e6, 1e3*mass.s}, {1, 1, time, sin(10*time)},
      1e-4), "{1e3*pump.V_flow, pump.flange.tau*pump.w/200, blocked.p/1e6, 1e3*mass.s}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Machines;
end FlowTests;
