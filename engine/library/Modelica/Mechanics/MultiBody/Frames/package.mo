within Modelica.Mechanics.MultiBody;
package Frames "Orientations: each turns the axes of a frame 1 into those of a frame 2"
  extends Modelica.Icons.FunctionsPackage;

  record Orientation "Orientation of frame 2 relative to frame 1, and its rate"
    extends Modelica.Icons.Record;
    Real T[3, 3] "Rows are the axes of frame 2, in the axes of frame 1";
    SI.AngularVelocity w[3] "Angular velocity of frame 2, in its own axes";

    encapsulated function equalityConstraint "Three numbers that vanish when two orientations agree"
      import Modelica.Mechanics.MultiBody.Frames;
      input Frames.Orientation R1;
      input Frames.Orientation R2;
      output Real residue[3];
    algorithm
      residue := Frames.TransformationMatrices.mismatch(R1.T, R2.T);
      annotation(Inline = true);
    end equalityConstraint;
  end Orientation;

  function nullRotation "No rotation"
    extends Modelica.Icons.Function;
    output Orientation R;
  algorithm
    R := Orientation(identity(3), zeros(3));
    annotation(Inline = true);
  end nullRotation;

  function resolve1 "A vector of frame 2, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Orientation R;
    input Real v2[3];
    output Real v1[3];
  algorithm
    v1 := v2*R.T;
    annotation(Inline = true);
  end resolve1;

  function resolve2 "A vector of frame 1, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Orientation R;
    input Real v1[3];
    output Real v2[3];
  algorithm
    v2 := R.T*v1;
    annotation(Inline = true);
  end resolve2;

  function resolveRelative "A vector given in the axes R1, in the axes R2"
    extends Modelica.Icons.Function;
    input Real v1[3];
    input Orientation R1;
    input Orientation R2;
    output Real v2[3];
  algorithm
    v2 := R2.T*(v1*R1.T);
    annotation(Inline = true);
  end resolveRelative;

  function resolveDyade1 "A tensor of frame 2, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Orientation R;
    input Real D2[3, 3];
    output Real D1[3, 3];
  algorithm
    D1 := TransformationMatrices.resolveDyade1(R.T, D2);
    annotation(Inline = true);
  end resolveDyade1;

  function resolveDyade2 "A tensor of frame 1, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Orientation R;
    input Real D1[3, 3];
    output Real D2[3, 3];
  algorithm
    D2 := TransformationMatrices.resolveDyade2(R.T, D1);
    annotation(Inline = true);
  end resolveDyade2;

  function angularVelocity1 "Angular velocity, in the axes of frame 1"
    extends Modelica.Icons.Function;
    input Orientation R;
    output SI.AngularVelocity w[3];
  algorithm
    w := R.w*R.T;
    annotation(Inline = true);
  end angularVelocity1;

  function angularVelocity2 "Angular velocity, in the axes of frame 2"
    extends Modelica.Icons.Function;
    input Orientation R;
    output SI.AngularVelocity w[3];
  algorithm
    w := R.w;
    annotation(Inline = true);
  end angularVelocity2;

  function inverseRotation "The rotation that undoes R"
    extends Modelica.Icons.Function;
    input Orientation R;
    output Orientation R_inv;
  algorithm
    R_inv := Orientation(transpose(R.T), -R.w*R.T);
    annotation(Inline = true);
  end inverseRotation;

  function absoluteRotation "R1 followed by R_rel"
    extends Modelica.Icons.Function;
    input Orientation R1;
    input Orientation R_rel;
    output Orientation R2;
  algorithm
    R2 := Orientation(R_rel.T*R1.T, R_rel.w + R_rel.T*R1.w);
    annotation(Inline = true);
  end absoluteRotation;

  function relativeRotation "The rotation that leads from R1 to R2"
    extends Modelica.Icons.Function;
    input Orientation R1;
    input Orientation R2;
    output Orientation R_rel;
  algorithm
    R_rel := Orientation(R2.T*transpose(R1.T), R2.w - R2.T*(R1.w*R1.T));
    annotation(Inline = true);
  end relativeRotation;

  function planarRotation "A turn about the unit vector e"
    extends Modelica.Icons.Function;
    input Real e[3];
    input SI.Angle angle;
    input SI.AngularVelocity der_angle;
    output Orientation R;
  algorithm
    R := Orientation(TransformationMatrices.planarRotation(e, angle), der_angle*e);
    annotation(Inline = true);
  end planarRotation;

  function planarRotationAngle "The turn about e under which a vector's coordinates change from v1 to v2"
    extends Modelica.Icons.Function;
    input Real e[3];
    input Real v1[3];
    input Real v2[3];
    output SI.Angle angle;
  algorithm
    angle := TransformationMatrices.planarRotationAngle(e, v1, v2);
    annotation(Inline = true);
  end planarRotationAngle;

  function axis "Unit vector of a coordinate axis"
    extends Modelica.Icons.Function;
    input Integer axis(min = 1, max = 3);
    output Real e[3];
  algorithm
    e := {if axis == 1 then 1 else 0, if axis == 2 then 1 else 0, if axis == 3 then 1 else 0};
    annotation(Inline = true);
  end axis;

  function axisRotation "A turn about a coordinate axis"
    extends Modelica.Icons.Function;
    input Integer axis(min = 1, max = 3);
    input SI.Angle angle;
    input SI.AngularVelocity der_angle;
    output Orientation R;
  algorithm
    R := planarRotation(Frames.axis(axis), angle, der_angle);
    annotation(Inline = true);
  end axisRotation;

  function axesRotations "Three turns, each about an axis of the frame that the last one left"
    extends Modelica.Icons.Function;
    input Integer sequence[3] = {1, 2, 3};
    input SI.Angle angles[3];
    input SI.AngularVelocity der_angles[3];
    output Orientation R;
  algorithm
    R := absoluteRotation(absoluteRotation(axisRotation(sequence[1], angles[1], der_angles[1]),
      axisRotation(sequence[2], angles[2], der_angles[2])), axisRotation(sequence[3], angles[3], der_angles[3]));
    annotation(Inline = true);
  end axesRotations;

  function axesRotationsAngles "The three turns that give R"
    extends Modelica.Icons.Function;
    input Orientation R;
    input Integer sequence[3] = {1, 2, 3};
    input SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this";
    output SI.Angle angles[3];
  algorithm
    angles := TransformationMatrices.axesRotationsAngles(R.T, sequence, guessAngle1);
    annotation(Inline = true);
  end axesRotationsAngles;

  function from_nxy "The frame with x along n_x and y towards n_y"
    extends Modelica.Icons.Function;
    input Real n_x[3];
    input Real n_y[3];
    output Orientation R;
  algorithm
    R := Orientation(TransformationMatrices.from_nxy(n_x, n_y), zeros(3));
    annotation(Inline = true);
  end from_nxy;

  function from_nxz "The frame with x along n_x and z towards n_z"
    extends Modelica.Icons.Function;
    input Real n_x[3];
    input Real n_z[3];
    output Orientation R;
  algorithm
    R := Orientation(TransformationMatrices.from_nxz(n_x, n_z), zeros(3));
    annotation(Inline = true);
  end from_nxz;

  function from_T "From a matrix and an angular velocity"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input SI.AngularVelocity w[3];
    output Orientation R;
  algorithm
    R := Orientation(T, w);
    annotation(Inline = true);
  end from_T;

  function from_T2 "From a matrix and its rate of change"
    extends Modelica.Icons.Function;
    input Real T[3, 3];
    input Real der_T[3, 3];
    output Orientation R;
  algorithm
    R := Orientation(T, TransformationMatrices.angularVelocity2(T, der_T));
    annotation(Inline = true);
  end from_T2;

  function from_Q "From a quaternion, scalar part last, and an angular velocity"
    extends Modelica.Icons.Function;
    input Real Q[4];
    input SI.AngularVelocity w[3];
    output Orientation R;
  algorithm
    R := Orientation(TransformationMatrices.from_Q(Q), w);
    annotation(Inline = true);
  end from_Q;

  function to_T "The matrix that takes vectors from frame 1 to frame 2"
    extends Modelica.Icons.Function;
    input Orientation R;
    output Real T[3, 3];
  algorithm
    T := R.T;
    annotation(Inline = true);
  end to_T;

  function to_T_inv "The matrix that takes vectors from frame 2 to frame 1"
    extends Modelica.Icons.Function;
    input Orientation R;
    output Real T_inv[3, 3];
  algorithm
    T_inv := transpose(R.T);
    annotation(Inline = true);
  end to_T_inv;
end Frames;
