within Modelica.Math.Matrices;
function integralExp "Samples der(x) = A*x + B*u for an input that is held"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[size(A, 1), :];
  input Real T = 1 "Time between samples";
  output Real phi[size(A, 1), size(A, 1)] "From the state to the next";
  output Real gamma[size(A, 1), size(B, 2)] "From the input to the next state";
algorithm
  (phi, gamma) := integralExpT(A, B, T);
end integralExp;
