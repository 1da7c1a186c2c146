within Modelica.Mechanics.MultiBody.Frames;
package TransformationMatrices "Orientations as matrices whose rows are the axes of frame 2 in frame 1"
  extends Modelica.Icons.FunctionsPackage;
  type Orientation = Real[3, 3] "Rows are the axes of frame 2, in the axes of frame 1";
  type der_Orientation = Real[3, 3](each unit = "1/s") "Rate of change of an orientation";

  function nullRotation "No rotation"
    extends Modelica.Icons.Function;
    output Real T[3, 3];
  algorithm
    T := identity(3);
    annotation(Inline = true);
  end nullRotation;

  function resolve1 "A vector of frame 2, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real v2[3];
    output Real v1[3];
  algorithm
    v1 := v2*T;
    annotation(Inline = true);
  end resolve1;

  function resolve2 "A vector of frame 1, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real v1[3];
    output Real v2[3];
  algorithm
    v2 := T*v1;
    annotation(Inline = true);
  end resolve2;

  function resolveDyade1 "A tensor of frame 2, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real D2[3, 3];
    output Real D1[3, 3];
  algorithm
    D1 := transpose(T)*(D2*T);
    annotation(Inline = true);
  end resolveDyade1;

  function resolveDyade2 "A tensor of frame 1, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real D1[3, 3];
    output Real D2[3, 3];
  algorithm
    D2 := T*(D1*transpose(T));
    annotation(Inline = true);
  end resolveDyade2;

  function angularVelocity1 "Angular velocity, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real der_T[3, 3];
    output SI.AngularVelocity w[3];
  algorithm
    w := sum(cross(T[k, :], der_T[k, :]) for k in 1:3)/2;
    annotation(Inline = true);
  end angularVelocity1;

  function angularVelocity2 "Angular velocity, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real der_T[3, 3];
    output SI.AngularVelocity w[3];
  algorithm
    w := T*angularVelocity1(T, der_T);
    annotation(Inline = true);
  end angularVelocity2;

  function inverseRotation "The rotation that undoes T"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    output Real T_inv[3, 3];
  algorithm
    T_inv := transpose(T);
    annotation(Inline = true);
  end inverseRotation;

  function absoluteRotation "T1 followed by T_rel"
    extends Modelica.Icons.Function;
    input Real T1[3, 3];
    input Real T_rel[3, 3];
    output Real T2[3, 3];
  algorithm
    T2 := T_rel*T1;
    annotation(Inline = true);
  end absoluteRotation;

  function relativeRotation "The rotation that leads from T1 to T2"
    extends Modelica.Icons.Function;
    input Real T1[3, 3];
    input Real T2[3, 3];
    output Real T_rel[3, 3];
  algorithm
    T_rel := T2*transpose(T1);
    annotation(Inline = true);
  end relativeRotation;

  function mismatch "Gibbs vector of the turn from T1 to T2, which is zero only where they agree"
    extends Modelica.Icons.Function;
    input Real T1[3, 3];
    input Real T2[3, 3];
    output Real residue[3];
  algorithm
    residue := {T2[2, :]*T1[3, :] - T2[3, :]*T1[2, :], T2[3, :]*T1[1, :] - T2[1, :]*T1[3, :], T2[1, :]*T1[2, :] - T2[2,
      :]*T1[1, :]}/(1 + sum(T1 .* T2));
    annotation(Inline = true);
  end mismatch;

  function planarRotation "A turn about the unit vector e, by Rodrigues' formula"
    extends Modelica.Icons.Function;
    input Real e[3];
    input SI.Angle angle;
    output Real T[3, 3];
  algorithm
    T := outerProduct(e, e) - cos(angle)*(skew(e)*skew(e)) - sin(angle)*skew(e);
    annotation(Inline = true);
  end planarRotation;

  function planarRotationAngle "The turn about e under which a vector's coordinates change from v1 to v2"
    extends Modelica.Icons.Function;
    input Real e[3];
    input Real v1[3];
    input Real v2[3];
    output SI.Angle angle;
  algorithm
    angle := atan2(e*cross(v2, v1), cross(e, v1)*cross(e, v2));
    annotation(Inline = true);
  end planarRotationAngle;

  function axisRotation "A turn about a coordinate axis"
    extends Modelica.Icons.Function;
    input Integer axis(min = 1, max = 3);
    input SI.Angle angle;
    output Real T[3, 3];
  algorithm
    T := planarRotation(Frames.axis(axis), angle);
    annotation(Inline = true);
  end axisRotation;

  function axesRotations "Three turns, each about an axis of the frame that the last one left"
    extends Modelica.Icons.Function;
    input Integer sequence[3] = {1, 2, 3};
    input SI.Angle angles[3] = {0, 0, 0};
    output Real T[3, 3];
  algorithm
    T := axisRotation(sequence[3], angles[3])*axisRotation(sequence[2], angles[2])*axisRotation(sequence[1], angles[1]);
    annotation(Inline = true);
  end axesRotations;

  function axesRotationsAngles "The three turns that give T"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Integer sequence[3] = {1, 2, 3};
    input SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this";
    output SI.Angle angles[3];
  protected
    Real first[3] = Frames.axis(sequence[1]);
    Real second[3] = Frames.axis(sequence[2]);
    Real third[3] = Frames.axis(sequence[3]);
    Real node[3] = cross(first, third*T) "The second axis is normal to the other two, so it lies on this line";
    Real rest[3, 3];
  algorithm
    assert(sequence[2] <> sequence[1] and sequence[2] <> sequence[3], "successive turns need different axes");
    // In gimbal lock any first angle will do.
    angles[1] := if node*node < 1e-24 then guessAngle1 else planarRotationAngle(first, node, second);
    if cos(angles[1] - guessAngle1) < 0 then
      angles[1] := planarRotationAngle(first, -node, second);
    end if;
    rest := T*axisRotation(sequence[1], -angles[1]);
    angles[2] := planarRotationAngle(second, third*rest, third);
    angles[3] := planarRotationAngle(third, second, rest*second);
  end axesRotationsAngles;

  function from_nxy "The frame with x along n_x and y towards n_y"
    extends Modelica.Icons.Function;
    input Real n_x[3];
    input Real n_y[3];
    output Real T[3, 3];
  protected
    Real x[3] = if n_x*n_x > 1e-20 then n_x/sqrt(n_x*n_x) else {1, 0, 0};
    Real z[3] = cross(x, n_y);
  algorithm
    if z*z <= 1e-12*(n_y*n_y) then
      z := cross(x, if abs(x[1]) > 1e-6 then {0, 1, 0} else {1, 0, 0});
    end if;
    z := z/sqrt(z*z);
    T := {x, cross(z, x), z};
  end from_nxy;

  function from_nxz "The frame with x along n_x and z towards n_z"
    extends Modelica.Icons.Function;
    input Real n_x[3];
    input Real n_z[3];
    output Real T[3, 3];
  algorithm
    T := from_nxy(n_x, cross(n_z, n_x));
    annotation(Inline = true);
  end from_nxz;

  function from_Q "From a quaternion of any length, scalar part last"
    extends Modelica.Icons.Function;
    input Real Q[4];
    output Real T[3, 3];
  algorithm
    T := identity(3) + (2/(Q*Q))*(skew(Q[1:3])*skew(Q[1:3]) - Q[4]*skew(Q[1:3]));
    annotation(Inline = true);
  end from_Q;

  function from_T "The matrix itself"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    output Real R[3, 3];
  algorithm
    R := T;
    annotation(Inline = true);
  end from_T;

  function to_T "The matrix itself"
    extends Modelica.Icons.Function;
    input Real R[3, 3];
    output Real T[3, 3];
  algorithm
    T := R;
    annotation(Inline = true);
  end to_T;
end TransformationMatrices;
