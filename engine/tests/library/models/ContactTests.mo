package ContactTests "Spheres that bounce, slide and roll, against closed forms and conservation laws"
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.MultiBody.{Joints, Parts, World};
  import Oracle.*;
  import Orrery.Contact;

  model Ball "A solid ball of the groups' usual radius"
    extends Parts.Body(m = 1, r_CM = {0, 0, 0}, I_11 = 0.004*m, I_22 = 0.004*m, I_33 = 0.004*m, r_0(each fixed = true),
      v_0(each fixed = true), angles_fixed = true, w_0_fixed = true);
    Real w[3] = frame_a.R.w*frame_a.R.T;
    Real spin[3] = I_11*w + m*cross(r_0, v_0) "Angular momentum about the origin";
  end Ball;

  partial model Floor "A ball over the plane through the origin"
    inner World world;
    Ball ball;
    Contact.Group contact(nSpheres = 1, nPlanes = 1);
  equation
    connect(ball.frame_a, contact.sphere[1]);
    connect(world.frame_b, contact.plane[1]);
  end Floor;

  model Rebound "Each bounce is as high as the last, times the square of the restitution, whatever the mass"
    inner World world;
    Ball ball[3](m = {0.01, 1, 5}, r_0(start = {{k, 1.1, 0} for k in 1:3}));
    Contact.Group contact(nSpheres = 3, nPlanes = 1, restitution = 0.7);
    Real height[3] = {ball[k].r_0[2] - 0.1 + ball[k].v_0[2]^2/(2*g_n) for k in 1:3};
  equation
    connect(ball.frame_a, contact.sphere);
    connect(world.frame_b, contact.plane[1]);
    when {time >= 0.8, time >= 1.3} then
      assert(nearAll(height/0.7^(if time < 1 then 2 else 4), ones(3), 5e-3), "height");
    end when;
    annotation(experiment(StopTime = 1.4));
  end Rebound;

  model Rest "The bounces die out, and the floor then bears the weight"
    extends Floor(ball(r_0(start = {0, 0.3, 0})), contact(restitution = 0.5));
  equation
    when terminal() then
      assert(near(ball.r_0[2], 0.1 - (g_n/1e9)^(2/3), 1e-7), "height");
      assert(nearAll(contact.plane[1].f, {0, g_n, 0}, 1e-3), "load");
    end when;
    annotation(experiment(StopTime = 2));
  end Rest;

  model Thud "With no restitution, it stays down"
    extends Floor(ball(r_0(start = {0, 0.3, 0})), contact(restitution = 0));
  equation
    assert(time < 0.21 or ball.r_0[2] < 0.1, "it has bounced");
    annotation(experiment(StopTime = 1));
  end Thud;

  model Rolling "A ball that is bowled with no spin slows at friction*g, and rolls on at 5/7 of its speed"
    extends Floor(ball(r_0(start = {0, 0.1, 0}), v_0(start = {4.2, 0, 5.6})), contact(friction = 0.25));
  equation
    when time >= 0.4 then
      assert(nearAll(ball.v_0, {0.6, 0, 0.8}*(7 - 0.25*g_n*0.4), 1e-4), "sliding");
    end when;
    when terminal() then
      assert(nearAll(ball.v_0, {3, 0, 4}, 1e-4), "speed");
      assert(nearAll(ball.w, {40, 0, -30}, 1e-4), "spin");
    end when;
    annotation(experiment(StopTime = 1.5));
  end Rolling;

  model Slope "A ball rolls down a slope at 5/7 of the pull along it"
    extends Floor(ball(r_0(start = {0.06, 0.08, 0})), contact(normal = {{3, 4, 0}}, friction = 0.5));
  equation
    when terminal() then
      assert(nearAll(ball.v_0, {0.8, -0.6, 0}*5/7*0.6*g_n, 2e-4), "speed");
    end when;
    annotation(experiment(StopTime = 1));
  end Slope;

  model HeadOn "Two unequal balls keep their momentum, and part at the restitution times their approach"
    inner World world(g = 0);
    Ball a(m = 1, v_0(start = {3, 0, 0})), b(m = 3, r_0(start = {1, 0, 0}), v_0(start = {-1, 0, 0}));
    Contact.Group contact(nSpheres = 2, radius = {0.1, 0.2}, restitution = 0.5);
  equation
    connect(a.frame_a, contact.sphere[1]);
    connect(b.frame_a, contact.sphere[2]);
    when terminal() then
      assert(nearAll({a.v_0[1], b.v_0[1]}, {-1.5, 0.5}, 1e-3), "speeds");
      assert(near(b.r_0[1], 0.825 + 0.5*(time - 0.175), 2e-3), "place");
    end when;
    annotation(experiment(StopTime = 0.5));
  end HeadOn;

  model Scatter "Glancing blows among spinning balls keep the momentum and the angular momentum"
    inner World world(g = 0);
    Ball ball[3](m = {1, 2, 3}, r_0(start = {{0, 0, 0}, {0.5, 0.08, 0.03}, {0.8, 0.15, 0.1}}),
      v_0(start = {{3, 0, 0}, {0, 0, 0}, {-0.2, 0, 0}}), w_0_start = {{5, 0, 20}, {0, 9, 0}, {0, 0, 0}});
    Contact.Group contact(nSpheres = 3);
    Conserved momentum[3](value = ball.m*ball.v_0), spin[3](value = ones(3)*ball.spin);
  equation
    connect(ball.frame_a, contact.sphere);
    when terminal() then
      assert(ball[3].w*ball[3].w > 0.01, "the last ball was not set spinning");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-8));
  end Scatter;

  model Mirror "A turned box reflects balls in a face, an edge and a corner, and a fast one does not pass through"
    inner World world(g = 0);
    Parts.FixedRotation mount(r = {1, 0, 0}, n = {0, 0, 1}, angle = 90);
    // In the world's axes, the box spans 1 ± 0.01, ± 1 and ± 2.
    Ball ball[4](r_0(start = {{0, 0, 0}, {0, 1.06, 0}, {0, -1.048, 2.064}, {2, 0, 1}}),
      v_0(start = {{2, 0.5, 0}, {2, 0, 0}, {2, 0, 0}, {-200, 0, 0}}));
    Contact.Group contact(nSpheres = 4, nBoxes = 1, boxSize = {{2, 0.02, 4}}, restitution = 1, friction = 0,
      stiffness = 1e13);
  equation
    connect(world.frame_b, mount.frame_a);
    connect(mount.frame_b, contact.box[1]);
    connect(ball.frame_a, contact.sphere);
    when terminal() then
      assert(nearAll(ball[1].v_0, {-2, 0.5, 0}, 1e-3), "face");
      assert(nearAll(ball[2].v_0, {2, 0, 0} + 4*0.8*{-0.8, 0.6, 0}, 1e-3), "edge");
      assert(nearAll(ball[3].v_0, {2, 0, 0} + 4*0.6*{-0.6, -0.48, 0.64}, 1e-3), "corner");
      assert(nearAll(ball[4].v_0, {200, 0, 0}, 1e-3), "fast");
    end when;
    annotation(experiment(StopTime = 1));
  end Mirror;

  model Bat "A ball sets a hinged box turning, and the angular momentum about the hinge is kept"
    inner World world(g = 0);
    Joints.Revolute hinge(phi(start = 0.3, fixed = true), w(fixed = true));
    Parts.Body bat(m = 1, r_CM = {0, 0, 0}, I_11 = 0.5, I_22 = 0.5, I_33 = 0.5);
    Ball ball(r_0(start = {0.7, 1, 0}), v_0(start = {0, -2, 0}));
    Contact.Group contact(nSpheres = 1, nBoxes = 1, boxSize = {{2, 0.1, 0.5}});
    Conserved spin(value = 0.5*hinge.w + ball.spin[3]);
  equation
    connect(world.frame_b, hinge.frame_a);
    connect(hinge.frame_b, bat.frame_a);
    connect(hinge.frame_b, contact.box[1]);
    connect(ball.frame_a, contact.sphere[1]);
    when terminal() then
      assert(hinge.w < -1, "the box was not struck");
    end when;
    annotation(experiment(StopTime = 0.6, Tolerance = 1e-8));
  end Bat;
end ContactTests;
