model Undoing "Functions are undone without iteration"
  Real x;
equation
  6/(1 + exp(2*x)) = 1 + time;
end Undoing;
