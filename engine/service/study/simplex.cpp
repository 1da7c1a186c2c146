#include "service/study/simplex.h"

#include <algorithm>
#include <cmath>

namespace orrery::service::study {

std::vector<double> minimizeBySimplex(const SimplexSearch& search,
                                      const std::function<double(const std::vector<double>&)>& function) {
  constexpr double kDeepest = 1e-6;
  using Place = std::vector<double>;
  struct Vertex {
    Place place;
    double value;
  };
  const std::size_t n = search.start.size();
  const double dimensions = std::max(static_cast<double>(n), 2.0);
  // A vertex outside the box takes the value of its mirror image. Clipping it would flatten the simplex for good.
  const auto inside = [&](Place place) {
    for (std::size_t k = 0; k < n; ++k) {
      const double nearest = std::clamp(place[k], search.low[k], search.high[k]);
      place[k] = std::clamp(2 * nearest - place[k], search.low[k], search.high[k]);
    }
    return place;
  };
  const auto between = [&](const Place& from, const Place& to, double share) {
    Place place(n);
    for (std::size_t k = 0; k < n; ++k) place[k] = from[k] + share * (to[k] - from[k]);
    return Vertex{place, function(inside(place))};
  };

  std::vector<Vertex> simplex = {{search.start, function(search.start)}};
  for (std::size_t k = 0; k < n; ++k) {
    Place place = search.start;
    place[k] += place[k] + search.firstStep[k] <= search.high[k] ? search.firstStep[k] : -search.firstStep[k];
    simplex.push_back(between(place, place, 0));
  }
  for (std::size_t round = 0;; ++round) {
    std::ranges::stable_sort(simplex, {}, &Vertex::value);
    Place centre(n);
    double size = 0;
    for (std::size_t k = 0; k < n; ++k) {
      for (std::size_t i = 0; i < n; ++i) {
        centre[k] += simplex[i].place[k] / static_cast<double>(n);
        size = std::max(size, std::abs(simplex[i + 1].place[k] - simplex[0].place[k]) / search.firstStep[k]);
      }
    }
    // At a jump or at zero the values never agree.
    const bool agree = simplex[n].value - simplex[0].value <= search.precision * std::abs(simplex[0].value);
    if (size <= search.precision * (agree ? 1 : kDeepest) || round == 150 * n) return inside(simplex[0].place);

    Vertex& worst = simplex[n];
    const Vertex reflected = between(centre, worst.place, -1);
    if (reflected.value < simplex[0].value) {
      const Vertex expanded = between(centre, worst.place, -1 - 2 / dimensions);
      worst = expanded.value < reflected.value ? expanded : reflected;
    } else if (reflected.value < simplex[n - 1].value) {
      worst = reflected;
    } else {
      const Vertex& nearer = reflected.value < worst.value ? reflected : worst;
      const Vertex contracted = between(centre, nearer.place, 0.75 - 0.5 / dimensions);
      if (contracted.value < nearer.value) {
        worst = contracted;
        continue;
      }
      for (std::size_t i = 1; i <= n; ++i) simplex[i] = between(simplex[0].place, simplex[i].place, 1 - 1 / dimensions);
    }
  }
}

}  // namespace orrery::service::study
