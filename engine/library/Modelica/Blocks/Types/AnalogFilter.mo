within Modelica.Blocks.Types;
type AnalogFilter = enumeration(CriticalDamping "Equal real poles, with no overshoot", Bessel "Flattest delay",
  Butterworth "Flattest gain", ChebyshevI "Steepest edge, with ripple in the pass band") "Where a filter's poles lie";
