model Balls "Balls that bounce on their own, as components with a common gravity"
  model Ball
    parameter Real height, restitution = 0.9;
    input Real g;
    Real h(start = height, fixed = true), v(start = 0, fixed = true);
    Real energy = g*h + v^2/2;
  equation
    der(h) = v;
    der(v) = -g;
    when h <= 0 then
      reinit(v, -restitution*pre(v));
    end when;
  end Ball;

  parameter Integer n = 1000;
  Real g = 9.81 + 0.1*time;
  Ball ball[n](height = {1 + i/n for i in 1:n}, each g = g);
  Real energy = sum(ball.energy);
  annotation(experiment(StopTime = 3));
end Balls;
