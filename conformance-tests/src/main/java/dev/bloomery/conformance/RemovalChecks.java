package dev.bloomery.conformance;

import static dev.bloomery.conformance.Trial.answers;
import static dev.bloomery.conformance.Trial.requireNone;
import static dev.bloomery.conformance.Trial.requirePresent;
import static dev.bloomery.conformance.Trial.requireSame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.LongCountingBloomFilter;
import dev.bloomery.spi.Capability;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Removing keys. */
final class RemovalChecks {

  private static final int KEYS = 1_000;

  private RemovalChecks() {}

  static void keepsOthers(Trial trial) throws Exception {
    for (int load : new int[] {KEYS, trial.effort.pick(3, 30, 100) * KEYS}) {
      LongCountingBloomFilter filter = filled(trial, KEYS, load);
      remove(filter, 0, load / 2);
      requirePresent(filter, load / 2, load / 2, "after other keys were removed");
      requirePlainAgrees(trial, filter);
    }

    LongCountingBloomFilter shared = filled(trial, KEYS, KEYS / 2);
    int keysPerStep = 16;
    Race.run(
        trial.effort.pick(100, 20_000, 200_000),
        step -> {
          long first = KEYS + (long) step * keysPerStep;
          if (step % 2 == 0) {
            shared.addAll(Keys.range(first, keysPerStep));
          } else {
            LongStream.range(first, first + keysPerStep).forEach(shared::add);
          }
          requirePresent(shared, step % (KEYS / 4), keysPerStep, "during racing removals");
          remove(shared, first, keysPerStep);
        });
    requirePresent(shared, 0, KEYS / 2, "after racing removals");
  }

  private static void requirePlainAgrees(Trial trial, LongCountingBloomFilter filter) {
    long[] probes = Keys.range(0, 20 * KEYS);
    boolean[] plain;
    try {
      plain = answers(trial.adopt(filter.toPlain()), probes);
    } catch (UnsupportedOperationException e) {
      return; // A plain form is optional.
    }
    requireSame(answers(filter, probes), plain, "in the plain form");
  }

  /** Each number of adds is just where a counter of 2, 4, 8 or 16 bits would wrap. */
  static void counts(Trial trial) throws IOException {
    long key = KEYS;
    int capacity = 2 * KEYS; // A growing type may refuse a merge that would overfill it.
    for (int adds : new int[] {2, 4, 15, 16, 17, 256, trial.effort.pick(257, 65_536, 65_536)}) {
      LongCountingBloomFilter filter = filled(trial, capacity, KEYS);
      for (int added = 1; added <= adds; added++) {
        if (added % 2 == 0) {
          filter.add(key);
        } else {
          filter.addAll(new long[] {key});
        }
        assertThat(filter.mightContain(key)).as("present after %s adds", added).isTrue();
      }
      if (trial.declares(Capability.STORE)) {
        drain((LongCountingBloomFilter) trial.read(Trial.bytesOf(filter)), key, adds);
      }
      if (trial.declares(Capability.MERGE)) {
        LongCountingBloomFilter sum = filled(trial, capacity, 0);
        sum.add(key);
        sum.merge(filter);
        drain(sum, key, adds + 1);
      }
      drain(filter, key, adds);
    }
  }

  private static void drain(LongCountingBloomFilter filter, long key, int adds) {
    for (int removed = 0; removed < adds; removed++) {
      assertThat(filter.mightContain(key) && filter.remove(key))
          .as("present and removable after %s adds and %s removals", adds, removed)
          .isTrue();
    }
    requirePresent(filter, 0, KEYS, "after another key was added and removed " + adds + " times");
  }

  static void absentKeys(Trial trial) {
    LongCountingBloomFilter filter = filled(trial, KEYS, KEYS);
    long[] probes = Keys.range(0, trial.effort.pick(2, 20, 200) * KEYS);
    boolean[] before = answers(filter, probes);
    long[] absent = Arrays.stream(probes).filter(key -> !before[(int) key]).toArray();
    long accepted = Arrays.stream(absent).filter(filter::remove).count();
    requireNone(accepted, absent.length, "removals of absent keys returned true");
    requireSame(before, answers(filter, probes), "after removals of absent keys");
    // A count that was lowered, but not to 0, shows only once the other keys are taken out.
    remove(filter, 0, KEYS);
  }

  private static LongCountingBloomFilter filled(Trial trial, int capacity, int keys) {
    return (LongCountingBloomFilter) trial.filled(capacity, keys);
  }

  private static void remove(LongCountingBloomFilter filter, long from, int count) {
    long refused = LongStream.range(from, from + count).filter(key -> !filter.remove(key)).count();
    requireNone(refused, count, "removals of added keys returned false");
  }
}
