/* The baseline: the rule `closest` on deals 1 to N, with nothing else. Prints wins, cards, seconds. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int play(uint64_t state) {
  int deck[52], cards[4][53], height[4] = {0}, up[14] = {4}, score = 0;
  for (int p = 0; p < 4; p++) cards[p][0] = 0;
  for (int i = 0; i < 52; i++) deck[i] = i / 4 + 1;
  for (int i = 51; i > 0; i--) {
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    int j = (z ^ z >> 31) % (i + 1), taken = deck[j];
    deck[j] = deck[i], deck[i] = taken;
  }
  for (int i = 0; i < 52; i++) {
    int card = deck[i], best = 0, least = 99;
    if (up[card] < up[card - 1]) {
      up[card]++, score++;
      for (int p = 0; p < 4; p++) {
        int top = cards[p][height[p]];
        if (top && up[top] < up[top - 1]) up[top]++, score++, height[p]--, p = -1;
      }
      continue;
    }
    for (int p = 0; p < 4; p++) {
      int top = cards[p][height[p]], cost = top ? 40 - top : 20;
      cost = top >= card ? top : cost;
      if (cost < least) best = p, least = cost;
    }
    cards[best][++height[best]] = card;
  }
  return score;
}

int main(int argc, char **argv) {
  long games = atol(argv[1]), wins = 0, cards = 0;
  for (long deal = 1; deal <= games; deal++) {
    int score = play(deal);
    wins += score == 52, cards += score;
  }
  printf("%ld %ld %f\n", wins, cards, (double)clock() / CLOCKS_PER_SEC);
}
