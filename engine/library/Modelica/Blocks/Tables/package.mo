within Modelica.Blocks;
package Tables "Look-up tables"
  extends Modelica.Icons.Package;

  block CombiTable1Ds "Several curves, read at one input"
    extends Interfaces.SIMO(final nout = size(columns, 1));
    extends Internal.Columns;
  protected
    Internal.Curves data = Internal.Curves(if tableOnFile then fileName else
      "NoName", if tableOnFile then tableName else
      "NoName", table, columns, smoothness, extrapolation, delimiter, nHeaderLines);
  equation
    y = {Internal.onCurve(data, k, u) for k in 1:nout};
    annotation(Icon(graphics = {
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-60, 30}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {60, 0}}, color = {52, 64, 140}),
      Line(points = {{-60, -30}, {60, -30}}, color = {52, 64, 140}),
      Line(points = {{-15, 60}, {-15, -60}}, color = {52, 64, 140}),
      Text(extent = {{-58, 32}, {-17, 58}}, textString = "u", textColor = {52, 64, 140})}));
  end CombiTable1Ds;

  block CombiTable1Dv "Several curves, each read at its own input"
    extends Interfaces.MIMOs(final n = size(columns, 1));
    extends Internal.Columns;
  protected
    Internal.Curves data = Internal.Curves(if tableOnFile then fileName else
      "NoName", if tableOnFile then tableName else
      "NoName", table, columns, smoothness, extrapolation, delimiter, nHeaderLines);
  equation
    y = {Internal.onCurve(data, k, u[k]) for k in 1:n};
    annotation(Icon(graphics = {
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-60, 30}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {60, 0}}, color = {52, 64, 140}),
      Line(points = {{-60, -30}, {60, -30}}, color = {52, 64, 140}),
      Line(points = {{-15, 60}, {-15, -60}}, color = {52, 64, 140}),
      Text(extent = {{-58, 32}, {-17, 58}}, textString = "u[:]", textColor = {52, 64, 140})}));
  end CombiTable1Dv;

  block CombiTable2Ds "A map: u1 runs down the first column and u2 along the first row"
    extends Interfaces.SI2SO;
    extends Internal.Source;
  protected
    Internal.Map data = Internal.Map(if tableOnFile then fileName else "NoName", if tableOnFile then tableName else
      "NoName", table, smoothness, extrapolation, delimiter, nHeaderLines);
  equation
    y = Internal.onMap(data, u1, u2);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-60, 30}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {60, 0}}, color = {52, 64, 140}),
      Line(points = {{-60, -30}, {60, -30}}, color = {52, 64, 140}),
      Line(points = {{-15, 60}, {-15, -60}}, color = {52, 64, 140}),
      Rectangle(extent = {{-60, -60}, {-15, 30}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {-15, 0}}, color = {52, 64, 140}),
      Line(points = {{-60, -30}, {-15, -30}}, color = {52, 64, 140})}));
  end CombiTable2Ds;

  package Internal "Access to the engine's tables"
    extends Modelica.Icons.InternalPackage;

    partial block Source "Where a table comes from, and how it is read"
      parameter Real table[:, :] = fill(0.0, 0, 2) "The numbers, unless they are in a file";
      parameter Boolean tableOnFile = false "Whether they are in a file";
      parameter String fileName = "NoName" "A text, CSV or MAT file of the workspace";
      parameter String tableName = "NoName" "Name of the table in it";
      parameter String delimiter = "," "Separator of a CSV file; left at a comma, the file's own is found";
      parameter Integer nHeaderLines = 0 "Lines to skip in a CSV file, besides headings without numbers";
      parameter Types.Smoothness smoothness = Types.Smoothness.LinearSegments "Interpolation"
        annotation(Evaluate = true);
      parameter Types.Extrapolation extrapolation = Types.Extrapolation.LastTwoPoints "What lies beyond the ends";
      parameter Boolean verboseRead = true "Accepted for compatibility";
      parameter Boolean verboseExtrapolation = false "Accepted for compatibility";
    end Source;

    partial block Columns "A table whose first column is the abscissa"
      extends Source;
      parameter Integer columns[:] = 2:size(table, 2) "Which columns are the outputs";
    end Columns;

    class Timetable "Columns over time"
      extends ExternalObject;

      function constructor "Reads the table"
        input String fileName, tableName;
        input Real table[:, :];
        input Real startTime;
        input Integer columns[:];
        input Types.Smoothness smoothness;
        input Types.Extrapolation extrapolation;
        input Real shiftTime;
        input Types.TimeEvents timeEvents;
        input String delimiter;
        input Integer nHeaderLines;
        output Timetable data;
      external "C" data = ModelicaStandardTables_CombiTimeTable_init3(fileName, tableName, table, size(table, 1),
        size(table, 2), startTime, columns, size(columns, 1), smoothness, extrapolation, shiftTime, timeEvents, 0,
        delimiter, nHeaderLines);
      end constructor;

      function destructor "Frees it"
        input Timetable data;
      external "C" ModelicaStandardTables_CombiTimeTable_close(data);
      end destructor;
    end Timetable;

    class Curves "Columns over one input"
      extends ExternalObject;

      function constructor "Reads the table"
        input String fileName, tableName;
        input Real table[:, :];
        input Integer columns[:];
        input Types.Smoothness smoothness;
        input Types.Extrapolation extrapolation;
        input String delimiter;
        input Integer nHeaderLines;
        output Curves data;
      external "C" data = ModelicaStandardTables_CombiTable1D_init3(fileName, tableName, table, size(table, 1),
        size(table, 2), columns, size(columns, 1), smoothness, extrapolation, 0, delimiter, nHeaderLines);
      end constructor;

      function destructor "Frees it"
        input Curves data;
      external "C" ModelicaStandardTables_CombiTable1D_close(data);
      end destructor;
    end Curves;

    class Map "A grid over two inputs"
      extends ExternalObject;

      function constructor "Reads the table"
        input String fileName, tableName;
        input Real table[:, :];
        input Types.Smoothness smoothness;
        input Types.Extrapolation extrapolation;
        input String delimiter;
        input Integer nHeaderLines;
        output Map data;
      external "C" data = ModelicaStandardTables_CombiTable2D_init3(fileName, tableName, table, size(table, 1),
        size(table, 2), smoothness, extrapolation, 0, delimiter, nHeaderLines);
      end constructor;

      function destructor "Frees it"
        input Map data;
      external "C" ModelicaStandardTables_CombiTable2D_close(data);
      end destructor;
    end Map;

    function nextCorner "The next time at which the solver must stop"
      input Timetable data;
      input Real t;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTimeTable_nextTimeEvent(data, t);
    end nextCorner;

    function atTime "Value at a time"
      input Timetable data;
      input Integer column;
      input Real t, next, last;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTimeTable_getValue(data, column, t, next, last);
      annotation(derivative(noDerivative = next, noDerivative = last) = atTimeRate);
    end atTime;

    function atTimeRate "Its first derivative"
      input Timetable data;
      input Integer column;
      input Real t, next, last, der_t;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTimeTable_getDerValue(data, column, t, next, last, der_t);
      annotation(derivative(order = 2, noDerivative = next, noDerivative = last) = atTimeAcceleration);
    end atTimeRate;

    function atTimeAcceleration "Its second derivative"
      input Timetable data;
      input Integer column;
      input Real t, next, last, der_t, der2_t;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTimeTable_getDer2Value(data, column, t, next, last, der_t, der2_t);
    end atTimeAcceleration;

    function onCurve "Value of a curve"
      input Curves data;
      input Integer column;
      input Real u;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable1D_getValue(data, column, u);
      annotation(derivative = onCurveRate);
    end onCurve;

    function onCurveRate "Its first derivative"
      input Curves data;
      input Integer column;
      input Real u, der_u;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable1D_getDerValue(data, column, u, der_u);
      annotation(derivative(order = 2) = onCurveAcceleration);
    end onCurveRate;

    function onCurveAcceleration "Its second derivative"
      input Curves data;
      input Integer column;
      input Real u, der_u, der2_u;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable1D_getDer2Value(data, column, u, der_u, der2_u);
    end onCurveAcceleration;

    function onMap "Value of a map"
      input Map data;
      input Real u1, u2;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable2D_getValue(data, u1, u2);
      annotation(derivative = onMapRate);
    end onMap;

    function onMapRate "Its first derivative"
      input Map data;
      input Real u1, u2, der_u1, der_u2;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable2D_getDerValue(data, u1, u2, der_u1, der_u2);
      annotation(derivative(order = 2) = onMapAcceleration);
    end onMapRate;

    function onMapAcceleration "Its second derivative"
      input Map data;
      input Real u1, u2, der_u1, der_u2, der2_u1, der2_u2;
      output Real y;
    external "C" y = ModelicaStandardTables_CombiTable2D_getDer2Value(data, u1, u2, der_u1, der_u2, der2_u1, der2_u2);
    end onMapAcceleration;
  end Internal;
end Tables;
