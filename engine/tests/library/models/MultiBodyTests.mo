package MultiBodyTests "Mechanisms against closed forms, conservation laws and equivalent models"
  import Modelica.Constants.{g_n, pi};
  import Modelica.Mechanics.MultiBody.{Forces, Frames, Joints, Parts, Sensors, Types, Visualizers, World};
  import Modelica.Mechanics.{Rotational, Translational};
  import Oracle.*;
  model Hinge = Joints.Revolute(phi(start = 1, fixed = true), w(fixed = true));

  model Lump "A body with no symmetry"
    extends Parts.Body(m = 2, r_CM = {0.3, -0.4, 0.1}, I_11 = 0.3, I_22 = 0.4, I_33 = 0.5, I_21 = 0.05, I_31 = -0.02,
      I_32 = 0.03);
  end Lump;

  model Loose = Parts.Body(m = 2, r_CM = {0, 0, 0}, I_11 = 3, I_22 = 3, I_33 = 3, r_0(each fixed = true),
    v_0(each fixed = true), angles_fixed = true, w_0_fixed = true);

  model Swinger "A lump whose energy must be conserved"
    extends Lump;
    Conserved total(value = energy(m, r_CM, I, r_0, v_0, frame_a.R.T, frame_a.R.w));
  end Swinger;

  model Swing "The textbook pendulum, at an angle from the vertical"
    parameter Real length;
    Real phi(start = 1, fixed = true), w(start = 0, fixed = true);
  equation
    der(phi) = w;
    length*der(w) = -g_n*sin(phi);
  end Swing;

  model Solids "Each body swings as a simple pendulum of length I/(m d)"
    inner World world;
    Hinge hinge[4];
    Parts.BodyBox box(r = {0, -1, 0}, widthDirection = {1, 0, 0}, width = 0.4, height = 0.2, innerWidth = 0.2,
      innerHeight = 0.1);
    Parts.BodyCylinder tube(r = {0, -1, 0}, diameter = 0.4, innerDiameter = 0.2);
    Parts.BodyShape shaped(r = {0, -1, 0}, r_CM = {0, -0.5, 0}, m = 2, I_33 = 0.3);
    Parts.PointMass tip(m = 1);
    Parts.Body body(r_CM = {0, -0.5, 0.2}, m = 2, I_33 = 0.3);
    Swing simple[4](length = {2*(1/3 + 0.2/12), 2*(1/3 + 0.2/16), 0.9, 0.8});
  equation
    for k in 1:4 loop
      connect(world.frame_b, hinge[k].frame_a);
    end for;
    connect(hinge[1].frame_b, box.frame_a);
    connect(hinge[2].frame_b, tube.frame_a);
    connect(hinge[3].frame_b, shaped.frame_a);
    connect(shaped.frame_b, tip.frame_a);
    connect(hinge[4].frame_b, body.frame_a);
    assert(nearAll(hinge.phi, simple.phi), "hinge.phi");
    assert(nearAll({box.m, tube.m}, {0.06, 0.03*pi}*7700), "{box.m, tube.m}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Solids;

  model Reversed "Parts work the same with frame_b towards the root"
    inner World world;
    Parts.Fixed hook(r = {1, 2, 3});
    Parts.FixedRotation turn(n = {0, 1, 0}, angle = 90, r = {1, 0, 0});
    Hinge hinge;
    Parts.FixedTranslation rod(r = {0, 2, 0});
    Parts.PointMass bob(m = 3);
    Swing simple(length = 2);
  equation
    connect(hook.frame_b, turn.frame_b);
    connect(turn.frame_a, hinge.frame_b);
    connect(hinge.frame_a, rod.frame_b);
    connect(rod.frame_a, bob.frame_a);
    assert(nearAll(bob.r_0, {1, 2 - 2*cos(simple.phi), 2 - 2*sin(simple.phi)}), "bob.r_0");
    assert(nearAll(hook.frame_b.t, {0, 0, 0} + cross(bob.r_0 - hook.r, hook.frame_b.f)), "hook.frame_b.t");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Reversed;

  model FixedTurns "Three ways to state one rotation, and a load carried through it"
    inner World world;
    Parts.FixedRotation byAxis(n = {1, 1, 1}, angle = 120, r = {1, 0, 0});
    Parts.FixedRotation byVectors(rotationType = Types.RotationTypes.TwoAxesVectors, n_x = {0, 2, 0}, n_y = {0, 1, 1});
    Parts.FixedRotation byAngles(rotationType = Types.RotationTypes.PlanarRotationSequence, angles = {90, 90, 0});
    Parts.Body weight(m = 1, r_CM = {0, 2, 0});
    Sensors.AbsoluteAngles angles(sequence = {3, 1, 2});
  equation
    connect(world.frame_b, byAxis.frame_a);
    connect(world.frame_b, byVectors.frame_a);
    connect(world.frame_b, byAngles.frame_a);
    connect(byAxis.frame_b, weight.frame_a);
    connect(byAngles.frame_b, angles.frame_a);
    assert(nearAll(byAxis.frame_b.R.T*{1, 2, 3}, {2, 3, 1}), "byAxis.frame_b.R.T*{1, 2, 3}");
    assert(nearAll(byVectors.frame_b.R.T*{1, 2, 3}, {2, 3, 1}), "byVectors.frame_b.R.T*{1, 2, 3}");
    assert(nearAll(byAngles.frame_b.R.T*{1, 2, 3}, {2, 3, 1}), "byAngles.frame_b.R.T*{1, 2, 3}");
    assert(nearAll(byAxis.frame_a.t, {-2, 0, 1}*g_n), "byAxis.frame_a.t");
    when time >= 0.5 then
      assert(nearAll(byAxis.frame_a.f, {0, g_n, 0}), "byAxis.frame_a.f");
      assert(nearAll(Frames.resolve2(Frames.axesRotations({3, 1, 2}, angles.angles, zeros(3)), {1, 2, 3}), {2, 3, 1}),
        "Frames.resolve2(Frames.axesRotations({3, 1, 2}, angles.angles, zeros(3)), {1, 2, 3})");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end FixedTurns;

  model Drives
    inner World world;
    Joints.Revolute spindle(n = {0, 2, 0}, useAxisFlange = true, phi(fixed = true), w(fixed = true));
    Joints.Prismatic slope(n = {3, 4, 0}, useAxisFlange = true, s(fixed = true), v(fixed = true));
    Rotational.Sources.ConstantTorque motor(tau_constant = 1.2, useSupport = true);
    Translational.Sources.ConstantForce winch(f_constant = 20, useSupport = true);
    Lump rotor, sled;
  equation
    connect(world.frame_b, spindle.frame_a);
    connect(world.frame_b, slope.frame_a);
    connect(spindle.frame_b, rotor.frame_a);
    connect(slope.frame_b, sled.frame_a);
    connect(motor.flange, spindle.axis);
    connect(motor.support, spindle.support);
    connect(winch.flange, slope.axis);
    connect(winch.support, slope.support);
    assert(nearAll({spindle.w, slope.v}, {2, 10 - 0.8*g_n}*time), "{spindle.w, slope.v}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Drives;

  model CompoundJoints "Each joint allows its own motions and does no work"
    inner World world;
    Joints.Universal cross(n_a = {1, 0, 0}, n_b = {0, 0, 1}, phi_a(fixed = true), phi_b(fixed = true),
      w_a(fixed = true), w_b(fixed = true));
    Joints.Cylindrical sleeve(n = {0, 1, 0}, s(fixed = true), v(fixed = true), phi(fixed = true),
      w(start = 2, fixed = true));
    Joints.Planar table(s_x(fixed = true), s_y(fixed = true), phi(fixed = true), v_x(start = 3, fixed = true),
      v_y(fixed = true), w(start = 2, fixed = true));
    Swinger body[3];
  equation
    connect(world.frame_b, cross.frame_a);
    connect(world.frame_b, sleeve.frame_a);
    connect(world.frame_b, table.frame_a);
    connect(cross.frame_b, body[1].frame_a);
    connect(sleeve.frame_b, body[2].frame_a);
    connect(table.frame_b, body[3].frame_a);
    assert(nearAll(cross.frame_b.R.T[3, :], {0, -sin(cross.phi_a), cos(cross.phi_a)}), "cross.frame_b.R.T[3, :]");
    assert(nearAll({sleeve.s, sleeve.phi, table.phi}, {-g_n*time^2/2, 2*time, 2*time}),
      "{sleeve.s, sleeve.phi, table.phi}");
    assert(near(table.s_x + 0.3*cos(2*time) + 0.4*sin(2*time), 0.3 + 3.8*time),
      "table.s_x + 0.3*cos(2*time) + 0.4*sin(2*time)");
    annotation(experiment(StopTime = 1.5, Tolerance = 1e-9));
  end CompoundJoints;

  model BallJoints "The states may lie in the joint or in the body"
    inner World world;
    Joints.Spherical own(enforceStates = true, angles_fixed = true, angles_start = {0.3, 0.5, -0.4},
      w_rel_a_fixed = true, w_rel_a_start = {1, 4, 0});
    Joints.Spherical bare;
    Swinger first, second(angles_fixed = true, angles_start = {0.3, 0.5, -0.4}, w_0_fixed = true,
      w_0_start = {1, 4, 0});
    Conserved spin(value = (first.I*first.w_a + 2*cross(first.r_CM, cross(first.w_a, first.r_CM)))*first.frame_a.R.T[:,
      2]);
  equation
    connect(world.frame_b, own.frame_a);
    connect(world.frame_b, bare.frame_a);
    connect(own.frame_b, first.frame_a);
    connect(bare.frame_b, second.frame_a);
    assert(nearAll(first.w_a, second.w_a, 1e-4), "first.w_a");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end BallJoints;

  model FreeFlight "The centre of mass follows a parabola, with or without a joint"
    inner World world(animateGround = true);
    Joints.FreeMotion free(r_rel_a(each fixed = true), v_rel_a(start = {1, 5, 0}, each fixed = true),
      angles_fixed = true, w_rel_a_fixed = true, w_rel_a_start = {0, 0, 10});
    Swinger held, alone(r_0(each fixed = true), v_0(start = {1, 5, 0}, each fixed = true), angles_fixed = true,
      w_0_fixed = true, w_0_start = {0, 0, 10});
  equation
    connect(world.frame_b, free.frame_a);
    connect(free.frame_b, held.frame_a);
    assert(nearAll(alone.r_0 + alone.r_CM*alone.frame_a.R.T, {0.3 + 5*time, -0.4 + 8*time - g_n*time^2/2, 0.1}),
      "alone.r_0 + alone.r_CM*alone.frame_a.R.T");
    assert(nearAll(free.r_rel_a, alone.r_0), "free.r_rel_a");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end FreeFlight;

  model Parallelogram "A closed loop that swings as one pendulum"
    inner World world;
    Hinge left(stateSelect = StateSelect.always);
    Joints.Revolute right(phi(start = 1)), knee(phi(start = -1));
    Joints.RevolutePlanarLoopConstraint closure;
    Parts.Fixed hook(r = {2, 0, 0});
    Parts.FixedTranslation rope[2](each r = {0, -1.5, 0});
    Parts.BodyBox plank(r = {2, 0, 0});
    Swing simple(length = 1.5);
  equation
    connect(world.frame_b, left.frame_a);
    connect(left.frame_b, rope[1].frame_a);
    connect(rope[1].frame_b, knee.frame_a);
    connect(knee.frame_b, plank.frame_a);
    connect(plank.frame_b, closure.frame_a);
    connect(hook.frame_b, right.frame_a);
    connect(right.frame_b, rope[2].frame_a);
    connect(rope[2].frame_b, closure.frame_b);
    assert(nearAll({left.phi, right.phi}, {simple.phi, simple.phi}), "{left.phi, right.phi}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Parallelogram;

  model CircularOrbit
    inner World world(gravityType = Types.GravityTypes.PointGravity, mu = 8, gravitySphereDiameter = 1);
    Parts.PointMass moon(m = 3, r_0(start = {2, 0, 0}, each fixed = true), v_0(start = {0, 0, 2}, each fixed = true));
  equation
    assert(nearAll(moon.r_0, {2*cos(time), 0, 2*sin(time)}), "moon.r_0");
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end CircularOrbit;

  model AppliedLoads
    inner World world(gravityType = Types.GravityTypes.NoGravity);
    Loose body[4](angles_start = {{0, 0, pi/2}, {0, 0, pi/2}, {0, 0, 0}, {0, 0, 0}});
    Parts.FixedRotation compass(n = {0, 0, 1}, angle = 180);
    Forces.WorldForce inWorld(force = {2, 0, 0}), inBody(force = {2, 0, 0},
      resolveInFrame = Types.ResolveInFrameB.frame_b);
    Forces.WorldTorque lent(torque = {3, 0, 0}, resolveInFrame = Types.ResolveInFrameB.frame_resolve);
    Parts.Fixed post(r = {0, 1, 0});
    Forces.Force push(force = {2, 0, 0}, resolveInFrame = Types.ResolveInFrameAB.frame_a);
    Forces.Torque twist(torque = {0, 6, 0});
  equation
    connect(inWorld.frame_b, body[1].frame_a);
    connect(inBody.frame_b, body[2].frame_a);
    connect(lent.frame_b, body[3].frame_a);
    connect(world.frame_b, compass.frame_a);
    connect(compass.frame_b, lent.frame_resolve);
    connect(post.frame_b, push.frame_a);
    connect(post.frame_b, twist.frame_a);
    connect(push.frame_b, body[4].frame_a);
    connect(twist.frame_b, body[4].frame_a);
    assert(nearAll(body[1].v_0, {time, 0, 0}), "body[1].v_0");
    assert(nearAll(body[2].v_0, {0, time, 0}), "body[2].v_0");
    assert(nearAll(body[3].w_a, {-time, 0, 0}), "body[3].w_a");
    assert(nearAll(body[4].v_0, {time, 0, 0}), "body[4].v_0");
    assert(nearAll(body[4].w_a, {0, 2*time, 0}), "body[4].w_a");
    assert(nearAll(post.frame_b.t, {0, -6, -2}), "post.frame_b.t");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end AppliedLoads;

  model Springs "A mass halfway along a spring adds a quarter of itself"
    inner World world(gravityType = Types.GravityTypes.NoGravity);
    Forces.Spring spring(c = 25, s_unstretched = 1), heavy(c = 8, s_unstretched = 1, m = 4);
    Forces.Damper damper(d = 6);
    Forces.SpringDamperParallel both(c = 25, d = 6, s_unstretched = 1);
    Loose bob[3](each m = 1, each r_0(start = {0.9, 1.2, 0}));
    Real decay = 1 + 0.5*exp(-3*time)*(cos(4*time) + 0.75*sin(4*time));
  equation
    connect(world.frame_b, spring.frame_a);
    connect(world.frame_b, damper.frame_a);
    connect(world.frame_b, both.frame_a);
    connect(world.frame_b, heavy.frame_a);
    connect(spring.frame_b, bob[1].frame_a);
    connect(damper.frame_b, bob[1].frame_a);
    connect(both.frame_b, bob[2].frame_a);
    connect(heavy.frame_b, bob[3].frame_a);
    assert(nearAll(bob[1].r_0, {0.6, 0.8, 0}*decay), "bob[1].r_0");
    assert(nearAll(bob[2].r_0, bob[1].r_0), "bob[2].r_0");
    assert(near(heavy.length, 1 + 0.5*cos(2*time)), "heavy.length");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Springs;

  partial model Carousel "A mass of 3 kg at a radius of 2 m, at the angle t^2"
    inner World world(gravityType = Types.GravityTypes.NoGravity);
    Rotational.Sources.Accelerate drive(a_ref = 2);
    Joints.Revolute hub(useAxisFlange = true);
    Parts.FixedTranslation arm(r = {2, 0, 0});
    Parts.PointMass rider(m = 3);
  equation
    connect(world.frame_b, hub.frame_a);
    connect(drive.flange, hub.axis);
    connect(arm.frame_b, rider.frame_a);
  end Carousel;

  model MotionSensors
    extends Carousel;
    Sensors.AbsolutePosition place(resolveInFrame = Types.ResolveInFrameA.world);
    Sensors.AbsoluteVelocity speed;
    Sensors.AbsoluteAngularVelocity spin;
    Sensors.AbsoluteSensor all(get_r = true, get_v = true, get_a = true, get_w = true, get_z = true, get_angles = true);
    Sensors.RelativePosition offset(resolveInFrame = Types.ResolveInFrameAB.frame_b);
    Sensors.RelativeVelocity seen, riding(resolveInFrame = Types.ResolveInFrameAB.frame_b);
    Sensors.RelativeVelocity hubward(resolveInFrame = Types.ResolveInFrameAB.world);
    Sensors.Distance radius;
    Modelica.Blocks.Math.MatrixGain readings(K = identity(18));
  equation
    connect(hub.frame_b, arm.frame_a);
    connect(arm.frame_b, place.frame_a);
    connect(arm.frame_b, speed.frame_a);
    connect(arm.frame_b, spin.frame_a);
    connect(arm.frame_b, all.frame_a);
    connect(world.frame_b, offset.frame_a);
    connect(world.frame_b, seen.frame_a);
    connect(world.frame_b, riding.frame_a);
    connect(world.frame_b, radius.frame_a);
    connect(arm.frame_b, offset.frame_b);
    connect(arm.frame_b, seen.frame_b);
    connect(arm.frame_b, riding.frame_b);
    connect(arm.frame_b, radius.frame_b);
    connect(arm.frame_b, hubward.frame_a);
    connect(world.frame_b, hubward.frame_b);
    connect(all.r, readings.u[1:3]);
    connect(all.v, readings.u[4:6]);
    connect(all.a, readings.u[7:9]);
    connect(all.angles, readings.u[10:12]);
    connect(all.w, readings.u[13:15]);
    connect(all.z, readings.u[16:18]);
    assert(nearAll(place.r, {cos(time^2), sin(time^2), 0}*2), "place.r");
    assert(nearAll(speed.v, {0, 4*time, 0}), "speed.v");
    assert(nearAll(spin.w, {0, 0, 2*time}), "spin.w");
    assert(nearAll(offset.r_rel, {2, 0, 0}), "offset.r_rel");
    assert(near(radius.distance, 2), "radius.distance");
    assert(nearAll(seen.v_rel, {-sin(time^2), cos(time^2), 0}*4*time), "seen.v_rel");
    assert(nearAll(riding.v_rel, {0, 4*time, 0}), "riding.v_rel");
    assert(nearAll(hubward.v_rel, {0, 0, 0}), "hubward.v_rel");
    assert(nearAll(readings.y, {2, 0, 0, 0, 4*time, 0, -8*time^2, 4, 0, 0, 0, time^2, 0, 0, 2*time, 0, 0, 2}),
      "readings.y");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end MotionSensors;

  model LoadSensors
    extends Carousel;
    Sensors.CutForce force;
    Sensors.CutTorque torque(positiveSign = false);
    Sensors.Power power;
  equation
    connect(hub.frame_b, force.frame_a);
    connect(force.frame_b, torque.frame_a);
    connect(torque.frame_b, power.frame_a);
    connect(power.frame_b, arm.frame_a);
    assert(nearAll(force.force, {-24*time^2, 12, 0}), "force.force");
    assert(nearAll(torque.torque, {0, 0, -24}), "torque.torque");
    assert(near(power.power, 48*time), "power.power");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end LoadSensors;

  model Decorations "What is drawn has no weight"
    inner World world;
    Hinge hinge;
    Parts.Body body(r_CM = {0, -1, 0}, m = 1, I_33 = 0);
    Visualizers.FixedShape gear(shapeType = "gearwheel", length = 0.1, width = 0.4, height = 0.4, extra = 12);
    Visualizers.FixedFrame axes;
    Visualizers.FixedArrow pointer(length = 0.5);
    Visualizers.SignalArrow signal(r_head = {0, time, 0});
    Visualizers.Torus ring(n_R = 8, n_r = 4);
    Visualizers.Advanced.Shape solid(r = body.r_0, length = 0.1, width = 0.1, height = 0.1);
    Visualizers.Advanced.Arrow arrow(R = body.frame_a.R, r_head = {1, 0, 0});
    Visualizers.Advanced.Vector force(coordinates = hinge.frame_a.f);
    Swing simple(length = 1);
  equation
    connect(world.frame_b, hinge.frame_a);
    connect(hinge.frame_b, body.frame_a);
    connect(hinge.frame_b, gear.frame_a);
    connect(hinge.frame_b, axes.frame_a);
    connect(hinge.frame_b, pointer.frame_a);
    connect(hinge.frame_b, signal.frame_a);
    connect(hinge.frame_b, ring.frame_a);
    assert(near(hinge.phi, simple.phi), "hinge.phi");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Decorations;
end MultiBodyTests;
