within Modelica.Blocks.Discrete;
block StateSpace "A sampled linear system given by four matrices"
  extends Interfaces.DiscreteMIMO(final nin = size(B, 2), final nout = size(C, 1));
  parameter Real A[:, size(A, 1)] = [1, 0; 0, 1] "From states to the next states";
  parameter Real B[size(A, 1), :] = [1; 1] "From inputs to the next states";
  parameter Real C[:, size(A, 1)] = [1, 1] "From states to outputs";
  parameter Real D[size(C, 1), size(B, 2)] = zeros(size(C, 1), size(B, 2)) "From inputs to outputs";
  output Real x[size(A, 1)] "States for the next sample";
equation
  when sampleTrigger then
    y = C*pre(x) + D*u;
    x = A*pre(x) + B*u;
  end when;
  annotation(Icon(graphics = {
    Text(extent = {{-80, 4}, {80, 70}}, textString = "A  B", textColor = {52, 64, 140}),
    Text(extent = {{-80, -70}, {80, -4}}, textString = "C  D", textColor = {52, 64, 140})}));
end StateSpace;
