within Modelica.Utilities;
package Streams "Printing, and reading the files that a model was given"
  extends Modelica.Icons.FunctionsPackage;

  impure function print "Prints a line"
    extends Modelica.Icons.Function;
    input String string = "";
    input String fileName = "" "A file to add the line to; empty for the run's messages";
  external "C" ModelicaInternal_print(string, fileName);
  end print;

  function error "Ends the run with an error"
    extends Modelica.Icons.Function;
    input String string "What it says";
  algorithm
    assert(false, string);
  end error;

  impure function countLines "Number of lines in a file"
    extends Modelica.Icons.Function;
    input String fileName;
    output Integer numberOfLines;
  external "C" numberOfLines = ModelicaInternal_countLines(fileName);
  end countLines;

  impure function readLine "One line of a file"
    extends Modelica.Icons.Function;
    input String fileName;
    input Integer lineNumber(min = 1);
    output String string;
    output Boolean endOfFile "Whether the file has no such line";
  external "C" string = ModelicaInternal_readLine(fileName, lineNumber, endOfFile);
  end readLine;

  impure function readFile "All the lines of a file"
    extends Modelica.Icons.Function;
    input String fileName;
    output String stringVector[countLines(fileName)];
  external "C" ModelicaInternal_readFile(fileName, stringVector, size(stringVector, 1));
  end readFile;

  impure function close "Closes a file"
    extends Modelica.Icons.Function;
    input String fileName;
  external "C" ModelicaStreams_closeFile(fileName);
  end close;

  impure function readMatrixSize "Numbers of rows and columns of a matrix in a MAT file"
    extends Modelica.Icons.Function;
    input String fileName, matrixName;
    output Integer dim[2];
  external "C" ModelicaIO_readMatrixSizes(fileName, matrixName, dim);
  end readMatrixSize;

  impure function readRealMatrix "A matrix from a MAT file"
    extends Modelica.Icons.Function;
    input String fileName, matrixName;
    input Integer nrow, ncol;
    input Boolean verboseRead = true;
    output Real matrix[nrow, ncol];
  external "C" ModelicaIO_readRealMatrix(fileName, matrixName, matrix, nrow, ncol, verboseRead);
  end readRealMatrix;

  impure function writeRealMatrix "Puts a matrix into a MAT file"
    extends Modelica.Icons.Function;
    input String fileName, matrixName;
    input Real matrix[:, :];
    input Boolean append = false;
    input String format = "4";
    output Boolean success;
  external "C" success = ModelicaIO_writeRealMatrix(fileName, matrixName, matrix, size(matrix, 1), size(matrix, 2),
    append, format);
  end writeRealMatrix;
end Streams;
