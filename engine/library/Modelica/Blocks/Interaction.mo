within Modelica.Blocks;
package Interaction "Blocks for watching signals"
  extends Modelica.Icons.Package;

  package Show "Named readings"
    extends Modelica.Icons.Package;

    block RealValue "Keeps a Real among the results, under this block's name"
      parameter Boolean use_numberPort = true "Whether the value comes from the port" annotation(Evaluate = true);
      input Real number = 0.0 "The value otherwise";
      parameter Integer significantDigits(min = 1) = 2 "Digits that the icon shows";
      RealInput numberPort if use_numberPort "Input"
        annotation(Placement(transformation(extent = {{-130, -15}, {-100, 15}})));
      RealOutput showNumber "The value";
    equation
      connect(numberPort, showNumber);
      if not use_numberPort then
        showNumber = number;
      end if;
      annotation(Icon(graphics = {
        Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid, radius = 18),
        Text(extent = {{-92, -22}, {92, 22}}, textColor = {45, 55, 72},
          textString = DynamicSelect("%name", String(showNumber, significantDigits = significantDigits)))}));
    end RealValue;

    block IntegerValue "Keeps an Integer among the results, under this block's name"
      parameter Boolean use_numberPort = true "Whether the value comes from the port" annotation(Evaluate = true);
      input Integer number = 0 "The value otherwise";
      IntegerInput numberPort if use_numberPort "Input"
        annotation(Placement(transformation(extent = {{-130, -15}, {-100, 15}})));
      IntegerOutput showNumber "The value";
    equation
      connect(numberPort, showNumber);
      if not use_numberPort then
        showNumber = number;
      end if;
      annotation(Icon(graphics = {
        Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {224, 128, 24}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid, radius = 18),
        Text(extent = {{-92, -22}, {92, 22}}, textColor = {45, 55, 72},
          textString = DynamicSelect("%name", String(showNumber)))}));
    end IntegerValue;

    block BooleanValue "Keeps a Boolean among the results, under this block's name"
      parameter Boolean use_activePort = true "Whether the value comes from the port" annotation(Evaluate = true);
      input Boolean active = false "The value otherwise";
      BooleanInput activePort if use_activePort "Input"
        annotation(Placement(transformation(extent = {{-130, -15}, {-100, 15}})));
      BooleanOutput showActive "The value";
    equation
      connect(activePort, showActive);
      if not use_activePort then
        showActive = active;
      end if;
      annotation(Icon(graphics = {
        Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {186, 60, 160}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid, radius = 18),
        Text(extent = {{-92, -22}, {92, 22}}, textColor = {45, 55, 72},
          textString = DynamicSelect("%name", String(showActive)))}));
    end BooleanValue;
  end Show;
end Interaction;
