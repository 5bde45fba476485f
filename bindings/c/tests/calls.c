// Every call, with good and with bad arguments. scripts/test-c runs it under AddressSanitizer.

#include <niblick.h>
#include <stdio.h>
#include <string.h>

static int failures;

#define EXPECT(condition) \
  if (!(condition)) failures++, fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, niblick_last_error())
#define OK(call) EXPECT((call) == NIBLICK_OK)
#define NULL_POINTER(call) EXPECT((call) == NIBLICK_NULL_POINTER)
#define OUT_OF_RANGE(call) EXPECT((call) == NIBLICK_OUT_OF_RANGE)

static uint32_t length_of(const NiblickGame *game, int32_t player) {
  uint32_t length = 99;
  OK(niblick_game_length(game, player, &length));
  return length;
}

static int32_t holder_of(const NiblickGame *game) {
  int32_t holder = 99;
  OK(niblick_game_holder(game, &holder));
  return holder;
}

static NiblickGame *line_of(int roads) {
  NiblickGame *game = NULL;
  OK(niblick_game_new(5, &game));
  for (int at = 0; at < roads; at++) OK(niblick_game_build_road(game, 0, at, at + 1));
  return game;
}

static void moves(void) {
  NiblickGame *game = line_of(5), *copy = NULL;
  uint32_t length = 0;
  OK(niblick_game_length_with_road(game, 0, 5, INT64_MIN, &length));
  OK(niblick_game_copy(game, &copy));
  OK(niblick_game_place_knight(game, 7, 2));
  EXPECT(length == 6 && length_of(game, 0) == 3 && holder_of(game) == NIBLICK_NOBODY && holder_of(copy) == 0);

  const NiblickChange displace[] = {{NIBLICK_REMOVE_KNIGHT, 7, 2, 0}, {NIBLICK_PLACE_KNIGHT, 0, 2, 0}};
  OK(niblick_game_play(game, displace, 2));
  OK(niblick_game_remove_knight(game, 0, 2));
  OK(niblick_game_build_ship(game, 0, 5, 6));
  EXPECT(length_of(game, 0) == 5);
  OK(niblick_game_build_settlement(game, 0, 5));
  OK(niblick_game_remove_road(game, 0, 1, 0));
  EXPECT(length_of(game, 0) == 5);
  OK(niblick_game_remove_ship(game, 0, 5, 6));

  int64_t path[5];
  size_t count = 0;
  EXPECT(niblick_game_path(game, 0, NULL, 0, &count) == NIBLICK_NO_ROOM && count == 5);
  OK(niblick_game_path(game, 0, path, 5, &count));
  EXPECT(path[2] == 3 && path[0] + path[4] == 6);
  niblick_game_free(game);

  // Each kind of change is read and written under its own number.
  const NiblickChange saved[] = {{NIBLICK_BUILD_ROAD, 0, 1, 2},       {NIBLICK_BUILD_SHIP, 1, 3, 4},
                                 {NIBLICK_BUILD_SETTLEMENT, 0, 1, 1}, {NIBLICK_PLACE_KNIGHT, 1, 4, 4}};
  NiblickChange pieces[4];
  OK(niblick_game_from_pieces(saved, 4, 1, 1, &game));
  EXPECT(holder_of(game) == 1 && niblick_game_undo(game) == NIBLICK_NO_MOVE);
  EXPECT(niblick_game_pieces(game, pieces, 3, &count) == NIBLICK_NO_ROOM && count == 4);
  OK(niblick_game_pieces(game, pieces, 4, &count));
  EXPECT(memcmp(pieces, saved, sizeof saved) == 0);
  niblick_game_free(game);
  niblick_game_free(copy);
}

static void refusals(void) {
  NiblickGame *game = line_of(72), *none = NULL;
  OK(niblick_game_build_ship(game, 1, 1, -1));
  OK(niblick_game_build_settlement(game, 0, 9));
  EXPECT(niblick_game_build_road(game, 1, 4, 4) == NIBLICK_SAME_CORNER);
  EXPECT(niblick_game_build_road(game, 1, 4, 3) == NIBLICK_SIDE_TAKEN);
  EXPECT(niblick_game_build_road(game, 1, 1, -2) == NIBLICK_CORNER_FULL);
  EXPECT(niblick_game_place_knight(game, 1, 9) == NIBLICK_CORNER_TAKEN);
  EXPECT(niblick_game_build_road(game, 0, 72, 73) == NIBLICK_TOO_MANY_ROADS);
  EXPECT(niblick_game_move_ship(game, 0, 1, 2, -5, -6) == NIBLICK_NO_PIECE);
  EXPECT(strcmp(niblick_last_error(), "the player has no ship on that side") == 0);

  for (int32_t kind = -1; kind <= 7; kind += 8) {
    const NiblickChange changes[] = {{NIBLICK_REMOVE_ROAD, 0, 30, 31}, {kind, 0, 1, 2}};
    OUT_OF_RANGE(niblick_game_play(game, changes, 2));
    OUT_OF_RANGE(niblick_game_play(game, changes, SIZE_MAX));
  }
  uint32_t length;
  OUT_OF_RANGE(niblick_game_build_road(game, -1, -5, -6));
  OUT_OF_RANGE(niblick_game_length(game, -1, &length));
  OUT_OF_RANGE(niblick_game_from_pieces(NULL, 0, -2, 5, &none));
  EXPECT(length_of(game, 0) == 72 && none == NULL);
  niblick_game_free(game);
}

static void null_pointers(void) {
  NiblickGame *game = line_of(1), *other;
  uint32_t length;
  int32_t holder;
  int64_t corners[2];
  size_t count;
  NULL_POINTER(niblick_game_new(5, NULL));
  NULL_POINTER(niblick_game_from_pieces(NULL, 1, 0, 5, &other));
  NULL_POINTER(niblick_game_from_pieces(NULL, 0, 0, 5, NULL));
  NULL_POINTER(niblick_game_copy(NULL, &other));
  NULL_POINTER(niblick_game_copy(game, NULL));
  NULL_POINTER(niblick_game_build_road(NULL, 0, 1, 2));
  NULL_POINTER(niblick_game_build_ship(NULL, 0, 1, 2));
  NULL_POINTER(niblick_game_remove_road(NULL, 0, 1, 2));
  NULL_POINTER(niblick_game_remove_ship(NULL, 0, 1, 2));
  NULL_POINTER(niblick_game_move_ship(NULL, 0, 1, 2, 3, 4));
  NULL_POINTER(niblick_game_build_settlement(NULL, 0, 1));
  NULL_POINTER(niblick_game_place_knight(NULL, 0, 1));
  NULL_POINTER(niblick_game_remove_knight(NULL, 0, 1));
  NULL_POINTER(niblick_game_play(NULL, NULL, 0));
  NULL_POINTER(niblick_game_play(game, NULL, 1));
  NULL_POINTER(niblick_game_undo(NULL));
  NULL_POINTER(niblick_game_length(NULL, 0, &length));
  NULL_POINTER(niblick_game_length(game, 0, NULL));
  NULL_POINTER(niblick_game_length_with_road(NULL, 0, 1, 2, &length));
  NULL_POINTER(niblick_game_length_with_road(game, 0, 1, 2, NULL));
  NULL_POINTER(niblick_game_holder(NULL, &holder));
  NULL_POINTER(niblick_game_holder(game, NULL));
  NULL_POINTER(niblick_game_path(NULL, 0, corners, 2, &count));
  NULL_POINTER(niblick_game_path(game, 0, NULL, 2, &count));
  NULL_POINTER(niblick_game_path(game, 0, corners, 2, NULL));
  NULL_POINTER(niblick_game_pieces(NULL, NULL, 0, &count));
  NULL_POINTER(niblick_game_pieces(game, NULL, 1, &count));
  niblick_game_free(game);
  niblick_game_free(NULL);
  niblick_map_free(NULL);
}

static void maps(void) {
  const int64_t ends[] = {30, 10, 10, -20, -20, 10};
  NiblickMap *map = NULL;
  NULL_POINTER(niblick_map_new(NULL, 2, &map));
  NULL_POINTER(niblick_map_new(ends, 2, NULL));
  OUT_OF_RANGE(niblick_map_new(ends, SIZE_MAX, &map));
  EXPECT(niblick_map_new(ends, 0, &map) == NIBLICK_BAD_MAP);
  EXPECT(niblick_map_new(ends, 3, &map) == NIBLICK_BAD_MAP && map == NULL);
  OK(niblick_map_new(ends, 2, &map));

  int64_t names[3];
  size_t count;
  NULL_POINTER(niblick_map_corners(NULL, names, 3, &count));
  OK(niblick_map_corners(map, names, 3, &count));
  EXPECT(count == 3 && names[0] == -20 && names[2] == 30);

  const int8_t sides[] = {1, 1, 1, 1}, corners[] = {0, -1, -1, -1, 0, -1};
  uint32_t lengths[4];
  OK(niblick_map_lengths(map, sides, 4, corners, 6, 2, lengths, 4));
  EXPECT(lengths[0] == 0 && lengths[1] == 2 && lengths[2] == 0 && lengths[3] == 1);
  OK(niblick_map_lengths(map, NULL, 0, NULL, 0, 2, NULL, 0));
  NULL_POINTER(niblick_map_lengths(NULL, sides, 4, corners, 6, 2, lengths, 4));
  NULL_POINTER(niblick_map_lengths(map, NULL, 4, corners, 6, 2, lengths, 4));
  NULL_POINTER(niblick_map_lengths(map, sides, 4, NULL, 6, 2, lengths, 4));
  NULL_POINTER(niblick_map_lengths(map, sides, 4, corners, 6, 2, NULL, 4));
  OUT_OF_RANGE(niblick_map_lengths(map, sides, 3, corners, 6, 2, lengths, 4));
  OUT_OF_RANGE(niblick_map_lengths(map, sides, 4, corners, 6, 4, lengths, 4));
  OUT_OF_RANGE(niblick_map_lengths(map, sides, 4, corners, 6, SIZE_MAX, lengths, 4));
  EXPECT(niblick_map_lengths(map, sides, 4, corners, 6, 1, lengths, 2) == NIBLICK_BAD_OWNER);
  EXPECT(strstr(niblick_last_error(), "state 0: the owner of side 0 is 1") != NULL);
  niblick_map_free(map);
}

int main(void) {
  EXPECT(strcmp(niblick_last_error(), "") == 0);
  moves();
  refusals();
  null_pointers();
  maps();
  return failures != 0;
}
