model Preferred "A preferred variable is the state though it is never differentiated, and needs no loop"
  Real energy, temperature(start = 2, fixed = true, stateSelect = StateSelect.prefer);
equation
  der(energy) = -1;
  energy = temperature^2;
end Preferred;
