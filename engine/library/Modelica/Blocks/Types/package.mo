within Modelica.Blocks;
package Types "Choices that blocks offer"
  extends Modelica.Icons.TypesPackage;
  type Init = enumeration(NoInit "Start values are guesses", SteadyState "Derivatives are zero", InitialState
    "States have their start values", InitialOutput "The output has its start value") "How a block starts";
  type SimpleController = enumeration(P, PI, PD, PID) "Which terms a controller has";
  type Smoothness = enumeration(LinearSegments "Straight lines", ContinuousDerivative "Akima spline", ConstantSegments
    "Steps", MonotoneContinuousDerivative1 "Fritsch-Butland spline", MonotoneContinuousDerivative2
    "Steffen spline", ModifiedContinuousDerivative "Modified Akima spline") "How a table is read between its rows";
  type Extrapolation = enumeration(HoldLastPoint "Constant", LastTwoPoints "Linear", Periodic
    "Repeated", NoExtrapolation "An error") "How a table is read beyond its ends";
  type TimeEvents = enumeration(Always, AtDiscontinuities, NoTimeEvents) "At which rows of a table the solver stops";
  type LimiterHomotopy = enumeration(NoHomotopy, Linear, UpperLimit, LowerLimit)
    "What stands in for a limiter while initial values are sought";
end Types;
