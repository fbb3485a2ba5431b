package dev.bloomery.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.standard.Words;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The bit-sliced counters against plain ints. */
class CountersTest {

  private static final int WORDS = 130;

  private final Random random = new Random(1);

  @Test
  void countersBehaveAsIntsThatStickAt15() {
    for (int trial = 0; trial < 60; trial++) {
      Model mine = churned(trial);
      mine.check();
      Model theirs = trial % 5 == 0 ? mine : churned(random.nextInt(60));
      mine.counters.add(theirs.counters, 0, WORDS);
      for (int i = 0; i < mine.counts.length; i++) {
        mine.counts[i] = Math.min(15, mine.counts[i] + theirs.counts[i]);
      }
      mine.check();
    }
  }

  private Model churned(int steps) {
    Model model = new Model();
    for (int step = 0; step < steps * WORDS; step++) {
      int first = random.nextInt(WORDS - 1);
      boolean up = random.nextInt(3) > 0;
      long mask = random.nextLong() & (up ? -1 : Words.get(model.counters.flags(), first));
      if (up) {
        model.counters.increment(first, mask, first + 1, 0);
      } else {
        assertThat(model.counters.decrement(first, mask, first + 1, 0)).isTrue();
      }
      for (int bit = 0; bit < 64; bit++) {
        if ((mask >>> bit & 1) != 0 && model.counts[64 * first + bit] < 15) {
          model.counts[64 * first + bit] += up ? 1 : -1;
        }
      }
    }
    return model;
  }

  private static final class Model {
    final int[] counts = new int[64 * WORDS];
    final Counters counters =
        new Counters(Words.allocate(WORDS), Words.allocate(Planes.COUNT * WORDS), new Spill());

    void check() {
      int[] actual = new int[counts.length];
      long saturated = 0;
      for (int i = 0; i < counts.length; i++) {
        int word = i / 64;
        actual[i] =
            (int) (Words.get(counters.flags(), word) >>> i & 1)
                + Planes.get(counters.planes(), Counters.planesAt(word), i % 64)
                + counters.spill().get(word, i % 64);
        saturated += counts[i] == 15 ? 1 : 0;
      }
      assertThat(actual).isEqualTo(counts);
      assertThat(counters.spill().countSaturated()).isEqualTo(saturated);
    }
  }
}
