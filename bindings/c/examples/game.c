// Keeps the card up to date in a game of Seafarers.

#include <niblick.h>
#include <stdio.h>
#include <stdlib.h>

enum { RED, BLUE };

static void check(NiblickStatus status) {
  if (status != NIBLICK_OK) {
    fprintf(stderr, "niblick: %s\n", niblick_last_error());
    exit(EXIT_FAILURE);
  }
}

static void show(const NiblickGame *game, const char *when) {
  uint32_t red;
  int32_t holder;
  check(niblick_game_length(game, RED, &red));
  check(niblick_game_holder(game, &holder));
  printf("%s: red has %u, and player %d the card\n", when, (unsigned)red, (int)holder);
}

int main(void) {
  NiblickGame *game;
  check(niblick_game_new(5, &game));
  for (int corner = 0; corner < 5; corner++) {
    check(niblick_game_build_ship(game, RED, corner, corner + 1));
    check(niblick_game_build_road(game, BLUE, 10 + corner, 11 + corner));
  }
  check(niblick_game_move_ship(game, RED, 4, 5, 4, 6));
  show(game, "A ship sails");
  check(niblick_game_place_knight(game, BLUE, 2));
  show(game, "A knight cuts");
  check(niblick_game_undo(game));
  show(game, "That is undone");
  niblick_game_free(game);
}
