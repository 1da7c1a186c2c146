within Modelica.Mechanics.MultiBody;
package Interfaces "Connectors and base classes of the 3D components"
  extends Modelica.Icons.InterfacesPackage;

  connector Frame "A coordinate system fixed to a part, with the load that acts on the part there"
    SI.Position r_0[3] "Origin, in world axes";
    Frames.Orientation R "Orientation and angular velocity";
    flow SI.Force f[3] "Force, in the frame's own axes";
    flow SI.Torque t[3] "Torque about the origin, in the frame's own axes";
  end Frame;

  connector Frame_a "A frame, drawn filled"
    extends Frame;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid, radius = 25)}), Diagram(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid, radius = 25)}));
  end Frame_a;

  connector Frame_b "A frame, drawn hollow"
    extends Frame;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 25)}), Diagram(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 25)}));
  end Frame_b;

  connector Frame_resolve "A frame that only lends its axes"
    extends Frame;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 25, pattern = LinePattern.Dash)}), Diagram(graphics = {
      Rectangle(extent = {{-35, -90}, {35, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 25, pattern = LinePattern.Dash)}));
  end Frame_resolve;

  partial model PartialOneFrame_a "A component with the one frame frame_a"
    Frame_a frame_a "Where it is attached" annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
  protected
    outer World world;
  end PartialOneFrame_a;

  partial model PartialOneFrame_b "A component with the one frame frame_b"
    Frame_b frame_b "Where it is attached" annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  protected
    outer World world;
  end PartialOneFrame_b;

  partial model PartialTwoFrames "A component between two frames"
    Frame_a frame_a "First frame" annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
    Frame_b frame_b "Second frame" annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  protected
    outer World world;
  end PartialTwoFrames;

  partial model PartialElementaryJoint "A joint that places one frame relative to the other"
    extends PartialTwoFrames;
  equation
    Connections.branch(frame_a.R, frame_b.R);
  end PartialElementaryJoint;

  partial model PartialVisualizer "Something drawn at a frame"
    extends PartialOneFrame_a;
  end PartialVisualizer;

  partial model LineForceBase "An element on the line between two frames, which carries no torque"
    extends PartialTwoFrames;
    parameter SI.Distance s_small = 1e-10 "Distance below which the line has no direction";
    parameter Boolean fixedRotationAtFrame_a = false "Set where no other part orients frame_a"
      annotation(Evaluate = true);
    parameter Boolean fixedRotationAtFrame_b = false "Set where no other part orients frame_b"
      annotation(Evaluate = true);
    SI.Position r_rel_0[3] = frame_b.r_0 - frame_a.r_0 "From frame_a to frame_b, in world axes";
    SI.Position r_rel_a[3] = Frames.resolve2(frame_a.R, r_rel_0) "The same in the axes of frame_a";
    SI.Distance length = sqrt(r_rel_0*r_rel_0) "Distance between the frames";
    SI.Position s = noEvent(max(length, s_small)) "That distance, kept above zero";
    Real e_rel_0[3] = r_rel_0/s "Direction of the line, in world axes";
    Real e_a[3] = r_rel_a/s "The same in the axes of frame_a";
    SI.Force f "Tension";
  equation
    if fixedRotationAtFrame_a then
      Connections.root(frame_a.R);
      frame_a.R = Frames.nullRotation();
    else
      frame_a.t = {0, 0, 0};
    end if;
    if fixedRotationAtFrame_b then
      Connections.root(frame_b.R);
      frame_b.R = Frames.nullRotation();
    else
      frame_b.t = {0, 0, 0};
    end if;
  end LineForceBase;

  partial model PartialLineForce "A massless element that pulls along the line between two frames"
    extends LineForceBase;
  equation
    frame_a.f = -f*e_a;
    frame_b.f = f*Frames.resolve2(frame_b.R, e_rel_0);
  end PartialLineForce;

  partial function partialGravityAcceleration "Signature of a gravity field"
    extends Modelica.Icons.Function;
    input SI.Position r[3] "A point, in world axes";
    output SI.Acceleration gravity[3] "Acceleration of free fall there";
  end partialGravityAcceleration;

  partial function partialSurfaceCharacteristic "Signature of a function that lays out a surface"
    extends Modelica.Icons.Function;
    input Integer nu "Rows of the grid";
    input Integer nv "Columns of the grid";
    input Boolean multiColoredSurface = false "Whether C is wanted";
    output SI.Position X[nu, nv] "x of each point";
    output SI.Position Y[nu, nv] "y of each point";
    output SI.Position Z[nu, nv] "z of each point";
    output Real C[if multiColoredSurface then nu else 0, if multiColoredSurface then nv else 0, 3]
      "Colour of each point";
  end partialSurfaceCharacteristic;
end Interfaces;
