package ComputingTests "Complex numbers, matrices and strings, against identities"
  import Modelica.ComplexMath;
  import Modelica.Constants.pi;
  import Modelica.Math.{Matrices, Vectors};
  import Modelica.Utilities.{Streams, Strings};
  import Oracle.*;

  function same "Whether two matrices agree"
    input Real actual[:, :], expected[:, :];
    output Boolean result;
  algorithm
    result := max(abs(actual - expected)) < 1e-10;
  end same;

  model Phasors
    Complex z = Complex(0.3 + time, -0.4);
    Complex current;
    Complex back[8] = {ComplexMath.exp(ComplexMath.log(z)), ComplexMath.sqrt(z)^2, ComplexMath.sin(ComplexMath.asin(z)),
      ComplexMath.cos(ComplexMath.acos(z)), ComplexMath.tan(ComplexMath.atan(z)),
      ComplexMath.sinh(ComplexMath.asinh(z)), ComplexMath.cosh(ComplexMath.acosh(z)),
      ComplexMath.tanh(ComplexMath.atanh(z))};
    Complex power = ComplexMath.j^ComplexMath.j;
    Complex sine = ComplexMath.sin(z);
  equation
    Complex(3, 4)*current = Complex(10*(1 + time));
    assert(nearAll({current.re, current.im, ComplexMath.abs(current)}, {1.2, -1.6, 2}*(1 + time)),
      "{current.re, current.im, ComplexMath.abs(current)}");
    assert(nearAll(back.re, fill(z.re, 8)), "back.re");
    assert(nearAll(back.im, fill(z.im, 8)), "back.im");
    assert(nearAll({power.re, sine.im}, {exp(-pi/2), -cos(z.re)*sinh(0.4)}), "{power.re, sine.im}");
    assert(String(Complex(1, -2)) == "1 - 2*j", "String(Complex(1, -2)) == '1 - 2*j'");
    assert(near(ComplexMath.imag(Complex(1, 1)^(-2)), -0.5), "ComplexMath.imag(Complex(1, 1)^(-2))");
    assert(z == z and z <> -z, "z == z");
    assert(near(ComplexMath.abs(ComplexMath.product({z, z})/ComplexMath.sum({z, z})), ComplexMath.abs(z)/2),
      "ComplexMath.abs(ComplexMath.product({z, z})/Comple");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Phasors;

  model Factors
    constant Real A[3, 3] = [1, 2, 0; -3, 1, 4; 2, 0, 5];
    Real U[3, 3], V[3, 3], sigma[3], values[3, 2];
    Integer order[3];
  algorithm
    (U, order) := Matrices.LU(A);
    assert(nearAll(A*Matrices.LU_solve(U, order, {1, 2, 3}), {1, 2, 3}), "LU");
    (U, V, order) := Matrices.QR(A);
    assert(same(U*V, A[:, order]) and same(U*transpose(U), identity(3)) and order[1] == 3, "QR");
    (sigma, U, V) := Matrices.singularValues(A);
    assert(same(U*diagonal(sigma)*V, A) and near(Matrices.norm(A), sigma[1]), "singularValues");
    (values, V) := Matrices.eigenValues(A);
    assert(same(A*V, V*Matrices.eigenValueMatrix(values)), "eigenValues");
    (V, U) := Matrices.hessenberg(A);
    assert(same(U*V*transpose(U), A), "hessenberg");
    (V, U) := Matrices.realSchur(A);
    assert(same(U*V*transpose(U), A), "realSchur");
    U := Matrices.cholesky(A*transpose(A));
    assert(same(transpose(U)*U, A*transpose(A)), "cholesky");
    assert(nearAll({Matrices.det(A), Matrices.norm(A, 1), Matrices.rank([1, 2; 2, 4])}, {51, 9, 1}),
      "{Matrices.det(A), Matrices.norm(A, 1), Matrices.ra");
    assert(same([1, 2; 2, 4]*Matrices.nullSpace([1, 2; 2, 4]), [0; 0]),
      "same([1, 2; 2, 4]*Matrices.nullSpace([1, 2; 2, 4])");
    assert(nearAll(Matrices.leastSquares([1, 0; 1, 1; 1, 2], {0, 2, 1}), {0.5, 0.5}),
      "Matrices.leastSquares([1, 0; 1, 1; 1, 2], {0, 2, 1");
    assert(nearAll(Matrices.equalityLeastSquares(identity(2), {0, 0}, [1, 2], {5}), {1, 2}),
      "Matrices.equalityLeastSquares(identity(2), {0, 0},");
    assert(same(Matrices.sort([2, 1; 1, 5; 1, 3]), [1, 3; 1, 5; 2, 1]),
      "same(Matrices.sort([2, 1; 1, 5; 1, 3]), [1, 3; 1, ");
    assert(nearAll(Vectors.sort({2, 3, 1}, false), {3, 2, 1}), "Vectors.sort({2, 3, 1}, false)");
    assert(Vectors.find(3, {2, 3, 3}) == 2 and not Vectors.isEqual({1}, {1, 2}), "Vectors.find(3, {2, 3, 3}) == 2");
    annotation(experiment(StopTime = 0.1, Tolerance = 1e-6));
  end Factors;

  model Regulators
    constant Real A[3, 3] = [1, 2, 0; -3, 1, 4; 2, 0, 5];
    constant Real B[3, 1] = [0; 1; 1];
    Real X[3, 3], phi[1, 1], held[1, 1], rising[1, 1];
  algorithm
    (phi, held, rising) := Matrices.integralExpT([-1], [1], 2);
    assert(same([phi, held, rising], [exp(-2), 1 - exp(-2), 1 + exp(-2)]), "integralExpT");
    X := Matrices.continuousLyapunov(A, identity(3));
    assert(same(X*A + transpose(A)*X, identity(3)), "continuousLyapunov");
    X := Matrices.discreteLyapunov(A, identity(3), sgn = -1);
    assert(same(transpose(A)*X*A - X, identity(3)), "discreteLyapunov");
    X := Matrices.continuousRiccati(A, B);
    assert(same((transpose(A)*X + X*A - X*B*transpose(B)*X + identity(3))/max(X), zeros(3, 3)), "continuousRiccati");
    assert(same(Matrices.continuousRiccati([0, 1; 0, 0], [0; 1]), [sqrt(3), 1; 1, sqrt(3)]),
      "same(Matrices.continuousRiccati([0, 1; 0, 0], [0; ");
    assert(same(Matrices.discreteRiccati([2], [1]), [2 + sqrt(5)]),
      "same(Matrices.discreteRiccati([2], [1]), [2 + sqrt");
    assert(same(Matrices.exp([0, -1; 1, 0], 20), [cos(20), -sin(20); sin(20), cos(20)]),
      "same(Matrices.exp([0, -1; 1, 0], 20), [cos(20), -s");
    annotation(experiment(StopTime = 0.1, Tolerance = 1e-6));
  end Regulators;

  model Text
    Real number;
    Integer next;
    String word;
  algorithm
    (word, next) := Strings.scanIdentifier(" mass = -2.5e1 // kg");
    (, next) := Strings.scanDelimiter(" mass = -2.5e1 // kg", next, {":", "="});
    (number, next) := Strings.scanReal(" mass = -2.5e1 // kg", next);
    Strings.scanNoToken(" mass = -2.5e1 // kg", next);
    Streams.print(word);
    assert(word == "mass" and near(number, -25) and Strings.scanBoolean(" true"), "word == 'mass'");
    assert(Strings.find("banana", "AN", 3, false) == 4 and Strings.findLast("banana", "a") == 6,
      "Strings.find('banana', 'AN', 3, false) == 4");
    assert(Strings.count("banana", "an") == 2 and Strings.find("banana", "x") == 0,
      "Strings.count('banana', 'an') == 2");
    assert(Strings.replace("banana", "a", "oo") == "boonoonoo" and Strings.repeat(2, "ab") == "abab",
      "Strings.replace('banana', 'a', 'oo') == 'boonoonoo");
    assert(Strings.replace("aab", "a", "", replaceAll = false) == "ab" and Strings.isEmpty("  "),
      "Strings.replace('aab', 'a', '', replaceAll = false");
    annotation(experiment(StopTime = 0.1, Tolerance = 1e-6));
  end Text;
end ComputingTests;
