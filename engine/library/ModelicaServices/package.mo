package ModelicaServices "What a Modelica library asks of the tool that runs it"
  constant String target = "Orrery" "Name of the tool";

  package Machine "Limits of the number formats"
    final constant Real eps = 2.220446049250313e-16 "Distance from 1 to the next larger Real";
    final constant Real small = 2.2250738585072014e-308 "Smallest positive Real with full precision";
    final constant Real inf = 1.7976931348623157e308 "Largest Real";
    final constant Integer Integer_inf = 2147483647 "Largest Integer";
  end Machine;

  package Types "Types whose values depend on the tool"
    type SolverMethod = String "Name of the method that integrates a clocked partition";
  end Types;

  package Animation "Every instance of these classes is drawn in the 3D view"
    // The variables come from the loaded Modelica library, which may inherit them a second time.

    model Shape "A solid of a standard form"
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialShape;
    end Shape;

    model Vector "An arrow that shows a vector quantity"
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialVector;
    end Vector;

    model Surface "A surface through a grid of points"
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialSurface;
    protected
      Real X[nu, nv], Y[nu, nv], Z[nu, nv] "Grid points, in the frame given by R and r_0";
      Real C[if multiColoredSurface then nu else 0, if multiColoredSurface then nv else 0, 3] "Their colours";
    equation
      (X, Y, Z, C) = surfaceCharacteristic(nu, nv, multiColoredSurface);
    end Surface;
  end Animation;

  package ExternalReferences "Files that a model refers to"

    function loadResource "The name under which a resource can be opened"
      extends Modelica.Utilities.Internal.PartialModelicaServices.ExternalReferences.PartialLoadResource;
    algorithm
      // A model reads only the files it was given, and those are opened by their URI.
      fileReference := uri;
    end loadResource;
  end ExternalReferences;

  package System "The process that runs the model"

    impure function exit "Stops the run with a message"
      extends Modelica.Utilities.Internal.PartialModelicaServices.System.exitBase;
    algorithm
      assert(false, "the model called exit(" + String(status) + ")");
    end exit;
  end System;
  annotation(version = "4.1.0", conversion(noneFromVersion = "4.0.0", noneFromVersion = "3.2.3",
    noneFromVersion = "3.2.2", noneFromVersion = "3.2.1"));
end ModelicaServices;
