// The right-hand side of Plate.mo, as one would write it by hand. Prints the seconds that one evaluation takes.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noinline)) void rates(int n, double c, const double* restrict t, double* restrict rate) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      const int k = i * n + j;
      rate[k] = c * ((i > 0 ? t[k - n] - t[k] : 0) + (i < n - 1 ? t[k + n] - t[k] : 2 * (310 - t[k])) +
                     (j > 0 ? t[k - 1] - t[k] : 0) + (j < n - 1 ? t[k + 1] - t[k] : 2 * (330 - t[k])));
    }
  }
}

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const int n = atoi(arguments[1]);
  const int repeats = atoi(arguments[2]);
  double* t = malloc(sizeof(double) * n * n);
  double* rate = malloc(sizeof(double) * n * n);
  for (int k = 0; k < n * n; ++k) t[k] = 290;
  const clock_t began = clock();
  for (int r = 0; r < repeats; ++r) {
    rates(n, 1e-3, t, rate);
    t[r % (n * n)] += rate[n * n - 1];  // so that no evaluation can be left out
  }
  printf("%g\n", (double)(clock() - began) / CLOCKS_PER_SEC / repeats);
  return 0;
}
