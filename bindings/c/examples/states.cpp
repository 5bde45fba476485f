// Counts a simulator's state, which is two arrays of owners, on a board with hex coordinates.

#include <niblick.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <set>
#include <stdexcept>
#include <vector>

static void check(NiblickStatus status) {
  if (status != NIBLICK_OK) throw std::runtime_error(niblick_last_error());
}

// Corner `i` of the hexagon at axial (q, r), as one integer.
static int64_t corner(int q, int r, int i) {
  const int x[] = {0, 1, 1, 0, -1, -1}, y[] = {-2, -1, 1, 2, 1, -1};
  return 100 * (3 * r + y[i % 6]) + 2 * q + r + x[i % 6];
}

int main() {
  std::set<std::pair<int64_t, int64_t>> sides;
  for (int q = -2; q <= 2; q++)
    for (int r = -2; r <= 2; r++)
      for (int i = 0; i < 6 && std::abs(q + r) <= 2; i++) sides.insert(std::minmax(corner(q, r, i), corner(q, r, i + 1)));
  std::vector<int64_t> ends;
  for (auto [a, b] : sides) ends.insert(ends.end(), {a, b});

  NiblickMap *made;
  check(niblick_map_new(ends.data(), sides.size(), &made));
  std::unique_ptr<NiblickMap, decltype(&niblick_map_free)> map(made, niblick_map_free);

  // Player 2 has paved the island.
  std::vector<int8_t> roads(72, 2), buildings(54, -1);
  std::array<uint32_t, 4> lengths;
  check(niblick_map_lengths(map.get(), roads.data(), roads.size(), buildings.data(), buildings.size(), 4,
                            lengths.data(), lengths.size()));
  std::cout << "Lengths:";
  for (uint32_t length : lengths) std::cout << ' ' << length;
  std::cout << '\n';
}
