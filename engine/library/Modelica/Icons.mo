within Modelica;
package Icons "Icons to inherit"
  extends Modelica.Icons.Package;

  partial package Package "Icon of a package"
    annotation(Icon(graphics = {
      Polygon(points = {{-90, -70}, {-90, 80}, {-25, 80}, {-5, 55}, {90, 55}, {90, -70}}, lineColor = {96, 108, 126},
        fillColor = {184, 194, 208}, fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-90, -70}, {90, 35}}, lineColor = {96, 108, 126}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid)}));
  end Package;

  partial package ExamplesPackage "Icon of a package of examples"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Polygon(points = {{-22, 18}, {34, -17}, {-22, -52}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid)}));
  end ExamplesPackage;

  partial package BasesPackage "Icon of a package of base classes"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-34, -46}, {34, 12}}, lineColor = {45, 55, 72}, pattern = LinePattern.Dash)}));
  end BasesPackage;

  partial package VariantsPackage "Icon of a package of variants"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-56, -36}, {-18, 2}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{14, -36}, {52, 2}}, lineColor = {45, 55, 72})}));
  end VariantsPackage;

  partial package InterfacesPackage "Icon of a package of connectors"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Line(points = {{-50, -17}, {50, -17}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-66, -35}, {-30, 1}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{30, -35}, {66, 1}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}));
  end InterfacesPackage;

  partial package SourcesPackage "Icon of a package of sources"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Line(points = {{-55, -45}, {-5, -45}, {-5, 10}, {55, 10}}, color = {45, 55, 72}, thickness = 0.5)}));
  end SourcesPackage;

  partial package SensorsPackage "Icon of a package of sensors"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-36, -53}, {36, 19}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, -17}, {20, 6}}, color = {222, 84, 76}, thickness = 0.5)}));
  end SensorsPackage;

  partial package UtilitiesPackage "Icon of a package of helpers"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Line(points = {{-45, -17}, {45, -17}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, -52}, {0, 18}}, color = {45, 55, 72}, thickness = 0.5)}));
  end UtilitiesPackage;

  partial package TypesPackage "Icon of a package of types"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Text(extent = {{-60, -58}, {60, 24}}, textString = "T", textColor = {45, 55, 72})}));
  end TypesPackage;

  partial package FunctionsPackage "Icon of a package of functions"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Text(extent = {{-60, -58}, {60, 24}}, textString = "f", textColor = {45, 55, 72})}));
  end FunctionsPackage;

  partial package IconsPackage "Icon of a package of icons"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Polygon(points = {{-40, -48}, {0, 18}, {40, -48}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid)}));
  end IconsPackage;

  partial package InternalPackage "Icon of a package of internals"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-28, -52}, {28, -12}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid),
      Line(points = {{-16, -12}, {-16, 16}, {16, 16}, {16, -12}}, color = {45, 55, 72}, thickness = 0.5)}));
  end InternalPackage;

  partial package MaterialPropertiesPackage "Icon of a package of material data"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-32, -49}, {32, 15}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid)}));
  end MaterialPropertiesPackage;

  partial package RecordsPackage "Icon of a package of records"
    extends Modelica.Icons.Package;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-45, -47}, {45, 13}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{-45, -17}, {45, -17}}, color = {45, 55, 72})}));
  end RecordsPackage;

  partial model Example "Icon of a model that can be run"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 30),
      Polygon(points = {{-30, 50}, {55, 0}, {-30, -50}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid)}));
  end Example;

  partial class Information "Icon of a page of text"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-70, -90}, {70, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{-45, 45}, {45, 45}}, color = {45, 55, 72}),
      Line(points = {{-45, 0}, {45, 0}}, color = {45, 55, 72}),
      Line(points = {{-45, -45}, {15, -45}}, color = {45, 55, 72})}));
  end Information;

  partial class Contact "Icon of an address"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -60}, {90, 60}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{-90, 60}, {0, -10}, {90, 60}}, color = {45, 55, 72})}));
  end Contact;

  partial class ReleaseNotes "Icon of release notes"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-70, -90}, {70, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{-40, 0}, {-10, -35}, {45, 45}}, color = {26, 134, 96}, thickness = 0.5)}));
  end ReleaseNotes;

  partial class References "Icon of a reading list"
    annotation(Icon(graphics = {
      Polygon(points = {{0, 50}, {-90, 70}, {-90, -55}, {0, -75}, {90, -55}, {90, 70}}, lineColor = {45, 55, 72},
        fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid),
      Line(points = {{0, 50}, {0, -75}}, color = {45, 55, 72})}));
  end References;

  partial function Function "Icon of a function"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {224, 128, 24}, fillColor = {254, 245, 220},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-80, -50}, {80, 50}}, textString = "f(x)", textColor = {45, 55, 72})}));
  end Function;

  partial record Record "Icon of a record"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -70}, {90, 70}}, lineColor = {45, 55, 72}, fillColor = {254, 245, 220},
        fillPattern = FillPattern.Solid, radius = 10),
      Line(points = {{-90, 24}, {90, 24}}, color = {45, 55, 72}),
      Line(points = {{-90, -24}, {90, -24}}, color = {45, 55, 72}),
      Line(points = {{-30, 70}, {-30, -70}}, color = {45, 55, 72}),
      Text(extent = {{-150, 80}, {150, 116}}, textString = "%name", textColor = {45, 55, 72})}));
  end Record;

  partial class MaterialProperty "Icon of material data"
    annotation(Icon(graphics = {
      Polygon(points = {{-80, 0}, {-40, 70}, {40, 70}, {80, 0}, {40, -70}, {-40, -70}}, lineColor = {45, 55, 72},
        fillColor = {254, 245, 220}, fillPattern = FillPattern.Solid)}));
  end MaterialProperty;

  partial class RoundSensor "Icon of a dial"
    annotation(Icon(graphics = {
      Ellipse(extent = {{-70, -70}, {70, 70}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{-50, 20}, {-30, 52}, {30, 52}, {50, 20}}, color = {150, 158, 170}, smooth = Smooth.Bezier),
      Line(points = {{0, 0}, {26, 48}}, color = {222, 84, 76}, thickness = 0.5),
      Ellipse(extent = {{-6, -6}, {6, 6}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid)}));
  end RoundSensor;

  partial class RectangularSensor "Icon of a linear scale"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-70, -50}, {70, 40}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 10),
      Line(points = {{-50, 22}, {50, 22}}, color = {150, 158, 170}),
      Polygon(points = {{16, 20}, {6, -2}, {26, -2}}, lineColor = {222, 84, 76}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid)}));
  end RectangularSensor;

  partial class UnderConstruction "Icon of unfinished work"
    annotation(Icon(graphics = {
      Polygon(points = {{-90, -80}, {0, 90}, {90, -80}}, lineColor = {224, 128, 24}, lineThickness = 0.5)}));
  end UnderConstruction;

  partial class ObsoleteModel "Icon of a class that should no longer be used"
    annotation(Icon(graphics = {
      Line(points = {{-100, -100}, {100, 100}}, color = {222, 84, 76}, pattern = LinePattern.Dash)}));
  end ObsoleteModel;

  type TypeReal "Real with an icon"
    extends Real;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-70, -70}, {70, 70}}, textString = "R", textColor = {45, 55, 72})}));
  end TypeReal;

  type TypeInteger "Integer with an icon"
    extends Integer;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-70, -70}, {70, 70}}, textString = "I", textColor = {45, 55, 72})}));
  end TypeInteger;

  type TypeBoolean "Boolean with an icon"
    extends Boolean;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-70, -70}, {70, 70}}, textString = "B", textColor = {45, 55, 72})}));
  end TypeBoolean;

  type TypeString "String with an icon"
    extends String;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-70, -70}, {70, 70}}, textString = "S", textColor = {45, 55, 72})}));
  end TypeString;

  expandable connector SignalBus "Icon of a bundle of signals"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -40}, {90, 40}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid, radius = 40),
      Line(points = {{-55, 0}, {55, 0}}, color = {45, 55, 72}, thickness = 0.5, pattern = LinePattern.Dash)}),
        Diagram(graphics = {
      Rectangle(extent = {{-90, -40}, {90, 40}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid, radius = 40),
      Line(points = {{-55, 0}, {55, 0}}, color = {45, 55, 72}, thickness = 0.5, pattern = LinePattern.Dash)}));
  end SignalBus;

  expandable connector SignalSubBus "Icon of a bundle inside a bundle"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -25}, {90, 25}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid, radius = 25),
      Line(points = {{-55, 0}, {55, 0}}, color = {45, 55, 72}, thickness = 0.5, pattern = LinePattern.Dash)}),
        Diagram(graphics = {
      Rectangle(extent = {{-90, -25}, {90, 25}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid, radius = 25),
      Line(points = {{-55, 0}, {55, 0}}, color = {45, 55, 72}, thickness = 0.5, pattern = LinePattern.Dash)}));
  end SignalSubBus;
end Icons;
