within Modelica.Mechanics.MultiBody;
package Visualizers "Things that are drawn in the 3D view and have no effect on the motion"
  extends Modelica.Icons.Package;

  package Advanced "Visualizers that are placed by equations instead of a connector"
    extends Modelica.Icons.Package;

    model Shape "A solid whose pose and size may vary"
      extends ModelicaServices.Animation.Shape;
      annotation(Icon(graphics = {
        Polygon(points = {{-60, 30}, {-25, 65}, {70, 65}, {70, -25}, {35, -60}, {35, 30}}, lineColor = {45, 55, 72},
          fillColor = {254, 245, 220}, fillPattern = FillPattern.Solid),
        Rectangle(extent = {{-60, -60}, {35, 30}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
          fillPattern = FillPattern.Solid),
        Line(points = {{35, 30}, {70, 65}}, color = {45, 55, 72}),
        Text(extent = {{-150, 72}, {150, 108}}, textString = "%name", textColor = {45, 55, 72})}));
    end Shape;

    model Vector "An arrow that shows a vector quantity"
      extends ModelicaServices.Animation.Vector;
      annotation(Icon(graphics = {
        Polygon(points = {{-80, 14}, {25, 14}, {25, 40}, {85, 0}, {25, -40}, {25, -14}, {-80, -14}},
          lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid),
        Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
    end Vector;

    model Arrow "An arrow from a point of a frame"
      input Frames.Orientation R = Frames.nullRotation() "Orientation of the frame";
      input SI.Position r[3] = {0, 0, 0} "Origin of the frame, in world axes";
      input SI.Position r_tail[3] = {0, 0, 0} "Where the arrow starts, in the frame";
      input Real r_head[3] = {0, 0, 0} "From its tail to its head, in the frame";
      input Types.Color color = Types.Defaults.ArrowColor "Colour";
      input Types.SpecularCoefficient specularCoefficient = 0.7 "Gloss, 0 for matt";
      parameter Types.VectorQuantity quantity = Types.VectorQuantity.RelativePosition "What it measures";
      input Boolean headAtOrigin = false "Whether it ends at r_tail instead of starting there";
    protected
      Vector arrow(R = R, r = r + r_tail*R.T, coordinates = r_head, color = color,
        specularCoefficient = specularCoefficient, quantity = quantity, headAtOrigin = headAtOrigin);
      annotation(Icon(graphics = {
        Polygon(points = {{-80, 14}, {25, 14}, {25, 40}, {85, 0}, {25, -40}, {25, -14}, {-80, -14}},
          lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid),
        Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
    end Arrow;

    model Surface "A surface whose points come from a function"
      extends ModelicaServices.Animation.Surface;
      annotation(Icon(graphics = {
        Polygon(points = {{-90, -40}, {-50, 40}, {0, 20}, {50, 60}, {90, 40}, {55, -45}, {10, -25}, {-40, -60}},
          lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid),
        Line(points = {{0, 20}, {-40, -60}}, color = {45, 55, 72}),
        Line(points = {{50, 60}, {10, -25}}, color = {45, 55, 72}),
        Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
    end Surface;
  end Advanced;

  model FixedShape "A solid that moves with a frame"
    extends Attached;
    parameter Types.ShapeType shapeType = "box" "Form of the solid";
    input SI.Position r_shape[3] = {0, 0, 0} "Where it begins, in frame_a";
    input Types.Axis lengthDirection = {1, 0, 0} "Direction in which it extends";
    input Types.Axis widthDirection = {0, 1, 0} "Direction of its width";
    input SI.Distance length(start = 1) "Size along lengthDirection";
    input SI.Distance width(start = 0.1) "Size along widthDirection";
    input SI.Distance height(start = 0.1) "Size across both";
    input Types.Color color = {0, 128, 255} "Colour";
    input Types.ShapeExtra extra = 0.0 "Bore of a pipe, tip of a cone, teeth of a gear or turns of a spring";
  protected
    Advanced.Shape shape(shapeType = shapeType, R = frame_a.R, r = frame_a.r_0, r_shape = r_shape,
      lengthDirection = lengthDirection, widthDirection = widthDirection, length = length, width = width,
      height = height, extra = extra, color = color, specularCoefficient = specularCoefficient) if drawn;
    annotation(Icon(graphics = {
      Polygon(points = {{-60, 30}, {-25, 65}, {70, 65}, {70, -25}, {35, -60}, {35, 30}}, lineColor = {45, 55, 72},
        fillColor = {254, 245, 220}, fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-60, -60}, {35, 30}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Line(points = {{35, 30}, {70, 65}}, color = {45, 55, 72})}));
  end FixedShape;

  model FixedFrame "The three axes of a frame"
    extends Attached;
    parameter Boolean showLabels = true "Whether they carry their letters" annotation(Evaluate = true);
    input SI.Distance length = 0.5 "Length of each axis";
    input SI.Distance diameter = length/world.defaultFrameDiameterFraction "Thickness";
    input Types.Color color_x = Types.Defaults.FrameColor "Colour of the x axis";
    input Types.Color color_y = color_x "Colour of the y axis";
    input Types.Color color_z = color_x "Colour of the z axis";
  protected
    Internal.Triad axes(R = frame_a.R, r = frame_a.r_0, length = length, diameter = diameter, showLabels = showLabels,
      colors = {color_x, color_y, color_z}) if drawn;
    annotation(Icon(graphics = {
      Line(points = {{-10, -15}, {65, -15}}, color = {222, 84, 76}, thickness = 0.5),
      Polygon(points = {{85, -15}, {61, -6}, {61, -24}}, lineColor = {222, 84, 76}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, -15}, {-10, 48}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{-10, 68}, {-19, 44}, {-1, 44}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, -15}, {-51, -60}}, color = {24, 100, 200}, thickness = 0.5),
      Polygon(points = {{-65, -75}, {-42, -63}, {-55, -51}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}));
  end FixedFrame;

  model FixedArrow "An arrow that moves with a frame"
    extends Attached;
    input SI.Position r_tail[3] = {0, 0, 0} "Where it starts, in frame_a";
    input Types.Axis n = {1, 0, 0} "Its direction, in frame_a";
    input SI.Length length = 0.1 "Its length";
    input Types.Color color = {0, 0, 255} "Colour";
    parameter Types.VectorQuantity quantity = Types.VectorQuantity.RelativePosition "What it measures";
    input Boolean headAtOrigin = false "Whether it ends at r_tail instead of starting there";
  protected
    Advanced.Arrow arrow(R = frame_a.R, r = frame_a.r_0, r_tail = r_tail,
      r_head = length*Modelica.Math.Vectors.normalize(n), color = color, specularCoefficient = specularCoefficient,
      quantity = quantity, headAtOrigin = headAtOrigin) if drawn;
    annotation(Icon(graphics = {
      Polygon(points = {{-80, 14}, {25, 14}, {25, 40}, {85, 0}, {25, -40}, {25, -14}, {-80, -14}},
        lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid)}));
  end FixedArrow;

  model SignalArrow "An arrow that follows a signal"
    extends Attached;
    input SI.Position r_tail[3] = {0, 0, 0} "Where it starts, in frame_a";
    Modelica.Blocks.Interfaces.RealInput r_head[3] "From its tail to its head, in frame_a"
      annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    input Types.Color color = {0, 0, 255} "Colour";
    parameter Types.VectorQuantity quantity = Types.VectorQuantity.RelativePosition "What it measures";
    input Boolean headAtOrigin = false "Whether it ends at r_tail instead of starting there";
  protected
    Advanced.Arrow arrow(R = frame_a.R, r = frame_a.r_0, r_tail = r_tail, r_head = r_head, color = color,
      specularCoefficient = specularCoefficient, quantity = quantity, headAtOrigin = headAtOrigin) if drawn;
    annotation(Icon(graphics = {
      Line(points = {{0, -100}, {0, -14}}, color = {52, 64, 140}),
      Polygon(points = {{-80, 14}, {25, 14}, {25, 40}, {85, 0}, {25, -40}, {25, -14}, {-80, -14}},
        lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid)}));
  end SignalArrow;

  model Torus "A ring around the y axis of a frame"
    extends Attached(specularCoefficient = 0.7);
    parameter SI.Radius R = 0.5 "Radius of the centre line";
    parameter SI.Radius r = 0.1 "Radius of the tube";
    parameter Boolean wireframe = false "Whether only the grid lines are drawn";
    input Types.RealColor color = {0, 128, 255} "Colour";
    input Real transparency = 0 "From 0 for opaque to 1 for invisible";
    parameter Integer n_R = 40 "Points around the ring";
    parameter Integer n_r = 20 "Points around the tube";
  protected
    function ring "Points of a torus"
      extends Interfaces.partialSurfaceCharacteristic;
      input SI.Radius major;
      input SI.Radius minor;
    protected
      Real around, across;
    algorithm
      for i in 1:nu, j in 1:nv loop
        around := 2*Modelica.Constants.pi*(i - 1)/(nu - 1);
        across := 2*Modelica.Constants.pi*(j - 1)/(nv - 1);
        X[i, j] := (major + minor*cos(across))*sin(around);
        Y[i, j] := minor*sin(across);
        Z[i, j] := (major + minor*cos(across))*cos(around);
      end for;
    end ring;

    Advanced.Surface surface(redeclare function surfaceCharacteristic = ring(major = R, minor = r), R = frame_a.R,
      r_0 = frame_a.r_0, nu = n_R, nv = n_r, wireframe = wireframe, color = color,
      specularCoefficient = specularCoefficient, transparency = transparency) if drawn;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-70, -50}, {80, 50}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-30, -14}, {40, 20}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}));
  end Torus;

protected
  partial model Attached "Something drawn at a frame, which it does not load"
    extends Interfaces.PartialVisualizer;
    extends Internal.Drawn;
  equation
    frame_a.f = {0, 0, 0};
    frame_a.t = {0, 0, 0};
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}}, color = {150, 158, 170}),
      Text(extent = {{-150, 72}, {150, 108}}, textString = "%name", textColor = {45, 55, 72})}));
  end Attached;
end Visualizers;
