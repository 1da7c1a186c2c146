within Modelica;
package Utilities "Support for other packages"
  extends Modelica.Icons.UtilitiesPackage;

  package Internal "Not meant for use in models"
    extends Modelica.Icons.InternalPackage;

    package PartialModelicaServices "The interfaces that ModelicaServices implements"
      extends Modelica.Icons.InterfacesPackage;

      package Animation "What the 3D view reads"
        extends Modelica.Icons.Package;
        import Modelica.Mechanics.MultiBody.{Frames, Interfaces, Types};
        import Modelica.Units.SI;

        partial model PartialShape "Form, pose, size and colour of a solid"
          parameter Types.ShapeType shapeType = "box" "Form of the solid";
          input Frames.Orientation R = Frames.nullRotation() "Orientation of the frame that carries the solid";
          input SI.Position r[3] = {0, 0, 0} "Origin of that frame, in world axes";
          input SI.Position r_shape[3] = {0, 0, 0} "Where the solid begins, in that frame";
          input Real lengthDirection[3] = {1, 0, 0} "Direction in which it extends, in that frame";
          input Real widthDirection[3] = {0, 1, 0} "Direction of its width, in that frame";
          input SI.Length length = 0 "Size along lengthDirection";
          input SI.Length width = 0 "Size along widthDirection";
          input SI.Length height = 0 "Size across both";
          input Types.ShapeExtra extra = 0.0 "Bore of a pipe, tip of a cone, teeth of a gear or turns of a spring";
          input Real color[3] = {255, 0, 0} "Red, green and blue, from 0 to 255";
          input Types.SpecularCoefficient specularCoefficient = 0.7 "Gloss, 0 for matt";
        end PartialShape;

        partial model PartialVector "Pose, value and colour of an arrow"
          input Frames.Orientation R = Frames.nullRotation() "Orientation of the axes of coordinates";
          input SI.Position r[3] = {0, 0, 0} "Point of application, in world axes";
          input Real coordinates[3] = {0, 0, 0} "The vector to show";
          input Types.Color color = Types.Defaults.ArrowColor "Colour";
          input Types.SpecularCoefficient specularCoefficient = 0.7 "Gloss, 0 for matt";
          parameter Types.VectorQuantity quantity = Types.VectorQuantity.Force "What it measures, which sets its scale";
          input Boolean headAtOrigin = false "Whether it ends at r instead of starting there";
          input Boolean twoHeadedArrow = false "Whether it has the double head of an axial vector";
        end PartialVector;

        partial model PartialSurface "Pose, grid and colour of a surface"
          input Frames.Orientation R = Frames.nullRotation() "Orientation of the frame that carries the surface";
          input SI.Position r_0[3] = {0, 0, 0} "Origin of that frame, in world axes";
          parameter Integer nu = 2 "Rows of the grid";
          parameter Integer nv = 2 "Columns of the grid";
          replaceable function surfaceCharacteristic = Interfaces.partialSurfaceCharacteristic "Computes the grid";
          parameter Boolean wireframe = false "Whether only the grid lines are drawn";
          parameter Boolean multiColoredSurface = false "Whether each point has its own colour";
          input Real color[3] = {255, 0, 0} "Red, green and blue, from 0 to 255";
          input Types.SpecularCoefficient specularCoefficient = 0.7 "Gloss, 0 for matt";
          input Real transparency = 0 "From 0 for opaque to 1 for invisible";
        end PartialSurface;
      end Animation;

      package ExternalReferences "Files that a model refers to"
        extends Modelica.Icons.Package;

        partial function PartialLoadResource "Signature of loadResource"
          input String uri "A modelica: URI or a file name";
          output String fileReference "The name to open";
        end PartialLoadResource;
      end ExternalReferences;

      package System "The process that runs the model"
        extends Modelica.Icons.Package;

        partial function exitBase "Signature of exit"
          input Integer status = 0 "Reported in the message";
        end exitBase;
      end System;
    end PartialModelicaServices;
  end Internal;

  package Files "Files that a model refers to"
    extends Modelica.Icons.Package;

    function loadResource "The name under which a resource can be opened"
      extends Modelica.Icons.Function;
      extends ModelicaServices.ExternalReferences.loadResource;
    end loadResource;
  end Files;
end Utilities;
