within Modelica.Blocks.Types;
type Regularization = enumeration(Exp "A logistic curve", Sine "A quarter of a sine wave", Linear "A straight line",
  Cosine "A curve that is flat at zero") "How a jump at zero is smoothed";
