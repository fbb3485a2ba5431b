package dev.bloomery.conformance;

import static dev.bloomery.conformance.Trial.answers;
import static dev.bloomery.conformance.Trial.requireNone;
import static dev.bloomery.conformance.Trial.requirePresent;
import static dev.bloomery.conformance.Trial.requireSame;

import dev.bloomery.LongBloomFilter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;

/** What racing threads see. Filters are small, so that threads often meet on one word. */
final class RaceChecks {

  private static final int KEYS_PER_STEP = 32;
  private static final int STEPS_PER_FILTER = 64;
  private static final int KEYS_PER_FILTER = KEYS_PER_STEP * STEPS_PER_FILTER;

  private RaceChecks() {}

  static void writers(Trial trial) throws Exception {
    raceWriters(trial, KEYS_PER_FILTER);
  }

  static void growth(Trial trial) throws Exception {
    int keys = trial.effort.pick(20_000, 300_000, 5_000_000);
    requirePresent(trial.filled(1, keys), 0, keys, "after growth");
    raceWriters(trial, 4);
  }

  /** A third of the filters get single adds, a third batches, and a third both. */
  private static void raceWriters(Trial trial, int capacity) throws Exception {
    List<LongBloomFilter> filters =
        Stream.generate(() -> trial.longs(capacity, 0.01))
            .limit(trial.effort.pick(3, 600, 6_000))
            .toList();
    Race.run(
        filters.size() * STEPS_PER_FILTER,
        step -> {
          int number = step / STEPS_PER_FILTER;
          write(filters.get(number), step, number % 3 == 2 ? step % 2 == 0 : number % 3 == 0);
        });
    long lost = 0;
    for (int i = 0; i < filters.size(); i++) {
      long first = (long) i * KEYS_PER_FILTER;
      lost += KEYS_PER_FILTER - Keys.SEQUENTIAL.hits(filters.get(i), first, KEYS_PER_FILTER);
    }
    requireNone(lost, (long) filters.size() * KEYS_PER_FILTER, "keys absent after racing adds");
  }

  static void readers(Trial trial) throws Exception {
    LongBloomFilter filter = trial.filled(KEYS_PER_FILTER / 2, KEYS_PER_FILTER / 2);
    boolean[] alone = answers(filter, Keys.range(0, KEYS_PER_FILTER));
    Race.run(
        trial.effort.pick(200, 30_000, 300_000),
        step -> {
          // An odd stride gives neighbouring steps a mix of present and absent keys.
          int from = step * 37 % STEPS_PER_FILTER * KEYS_PER_STEP;
          boolean[] racing = new boolean[KEYS_PER_STEP];
          if (step / STEPS_PER_FILTER % 2 == 0) {
            filter.mightContainAll(Keys.range(from, KEYS_PER_STEP), racing);
          } else {
            for (int i = 0; i < KEYS_PER_STEP; i++) {
              racing[i] = filter.mightContain(from + i);
            }
          }
          boolean[] expected = Arrays.copyOfRange(alone, from, from + KEYS_PER_STEP);
          requireSame(expected, racing, "between a lone and a racing reader");
        });
  }

  static void saves(Trial trial) throws Exception {
    for (int round = trial.effort.pick(1, 30, 300); round > 0; round--) {
      int steps = 8 * STEPS_PER_FILTER;
      // A growing filter grows during the saves, and a fixed one still has clear bits to lose.
      LongBloomFilter filter = trial.longs(steps * KEYS_PER_STEP / 4, 1e-6);
      AtomicIntegerArray returned = new AtomicIntegerArray(steps);
      byte[][] files = new byte[steps / STEPS_PER_FILTER][];
      int[] stepsSaved = new int[files.length];
      Race.run(
          steps,
          step -> {
            write(filter, step, step % 2 == 0);
            returned.set(step, 1);
            if (step % STEPS_PER_FILTER == STEPS_PER_FILTER / 2) {
              int save = step / STEPS_PER_FILTER;
              while (stepsSaved[save] < steps && returned.get(stepsSaved[save]) == 1) {
                stepsSaved[save]++;
              }
              files[save] = Trial.bytesOf(filter);
            }
          });
      for (int save = 0; save < files.length; save++) {
        long keys = (long) stepsSaved[save] * KEYS_PER_STEP;
        requirePresent(trial.read(files[save]), 0, keys, "from a save beside writers");
      }
      trial.discardFilters();
    }
  }

  /** Every other step merges its keys in from a filter of their own. */
  static void merges(Trial trial) throws Exception {
    for (int round = trial.effort.pick(1, 100, 1_000); round > 0; round--) {
      LongBloomFilter target = trial.longs(2 * KEYS_PER_FILTER, 0.01);
      List<LongBloomFilter> sources =
          Stream.generate(() -> trial.longs(2 * KEYS_PER_FILTER, 0.01))
              .limit(STEPS_PER_FILTER / 2)
              .toList();
      Race.run(
          STEPS_PER_FILTER,
          step -> {
            if (step % 2 == 0) {
              write(target, step, step % 4 == 0);
            } else {
              write(sources.get(step / 2), step, /* singly= */ false);
              target.merge(sources.get(step / 2));
            }
          });
      requirePresent(target, 0, KEYS_PER_FILTER, "after merges beside writers");
      trial.discardFilters();
    }
  }

  /** Adds a step's own keys, which must then be present at once. */
  private static void write(LongBloomFilter filter, int step, boolean singly) {
    long[] keys = Keys.range((long) step * KEYS_PER_STEP, KEYS_PER_STEP);
    if (singly) {
      for (long key : keys) {
        filter.add(key);
      }
    } else {
      filter.addAll(keys);
    }
    requirePresent(filter, keys[0], keys.length, "just after their add returned");
  }
}
