package dev.bloomery.conformance;

import static dev.bloomery.conformance.Kit.assertBreaks;

import dev.bloomery.conformance.Kit.Suite;
import dev.bloomery.conformance.Sliced.Parts;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.HashFilter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of counting and growing filters. */
class RemovalAndGrowthFaultsTest {

  private static Suite suite(Capability capability, Function<Parts, HashFilter> filter) {
    return new Suite(new SlicedProvider(filter, capability));
  }

  @Test
  void soundCountersPass() {
    for (Rule rule : List.of(Rule.F30, Rule.F31, Rule.F32, Rule.F33)) {
      Kit.run(suite(Capability.REMOVE, Counting::new), rule);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 256, 65_536})
  void counterWraps(int modulus) {
    Suite wrapping =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  int step(int count, int by) {
                    return Math.floorMod(count + by, modulus);
                  }
                });
    assertBreaks(wrapping, Rule.F31, "present after");
  }

  @Test
  void saturatedCounterComesDownAgain() {
    Suite forgetful =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  int step(int count, int by) {
                    return Math.min(15, count + by);
                  }
                });
    assertBreaks(forgetful, Rule.F31, "removed");
  }

  @Test
  void removalClearsTheCounter() {
    Suite clearing =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  int step(int count, int by) {
                    return by < 0 ? 0 : count + by;
                  }
                });
    assertBreaks(clearing, Rule.F30, "removals of added keys returned false");
  }

  @Test
  void countersAreNotAtomic() {
    Suite unlocked =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
                  void move(long hash, int by) {
                    moveUnlocked(hash, by);
                  }

                  @Override
                  int step(int count, int by) {
                    Pause.sometimes();
                    return super.step(count, by);
                  }
                });
    assertBreaks(unlocked, Rule.F30, "allowed: 0");
  }

  @Test
  void removingAnAbsentKeySubtracts() {
    Suite subtracting =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  public boolean remove(long hash) {
                    boolean present = mightContain(hash);
                    move(hash, -1);
                    return present;
                  }
                });
    assertBreaks(subtracting, Rule.F32, "after removals of absent keys");
  }

  @Test
  void removalDoesNothing() {
    Suite idle =
        suite(
            Capability.REMOVE,
            parts ->
                new Counting(parts) {
                  @Override
                  public boolean remove(long hash) {
                    return mightContain(hash);
                  }
                });
    assertBreaks(idle, Rule.F33, "times the target");
  }

  @Test
  void growthDropsOldStages() {
    assertBreaks(suite(Capability.GROW, parts -> new Growing(parts, 2)), Rule.F34, "after growth");
  }

  /** Of two threads that both find the newest stage full, the slower drops the other's stage. */
  @Test
  void growthIsNotAtomic() {
    Suite unlocked =
        suite(
            Capability.GROW,
            parts ->
                new Growing(parts, Integer.MAX_VALUE) {
                  @Override
                  void beforeGrowing() {
                    Pause.now();
                  }
                });
    assertBreaks(unlocked, Rule.F34, "keys absent");
  }

  @Test
  void growthSpendsTwiceTheTarget() {
    Suite generous = suite(Capability.GROW, parts -> new Growing(parts, Integer.MAX_VALUE));
    assertBreaks(generous, Rule.F35, "times the target");
  }

  /** Sound: it has a whole int for each counter, and one lock. */
  private static class Counting extends Sliced implements HashFilter.Removable {
    private final int[] counts = new int[(int) bits()];

    Counting(Parts parts) {
      super(parts);
    }

    int step(int count, int by) {
      return Math.max(0, count + by);
    }

    synchronized void move(long hash, int by) {
      moveUnlocked(hash, by);
    }

    void moveUnlocked(long hash, int by) {
      for (int slice = 0; slice < slices; slice++) {
        int at = (int) position(hash, slice);
        counts[at] = step(counts[at], by);
      }
    }

    @Override
    boolean isSet(long bit) {
      return counts[(int) bit] > 0;
    }

    @Override
    public boolean add(long hash) {
      boolean absent = !mightContain(hash);
      move(hash, 1);
      return absent;
    }

    @Override
    public boolean remove(long hash) {
      boolean present = mightContain(hash);
      move(hash, present ? -1 : 0);
      return present;
    }
  }

  /** Gives its stages the rates p, p/2, p/4 and so on, which sum to 2p. It takes no lock. */
  private static class Growing extends Sliced {
    private final int stagesKept;
    private final AtomicLong added = new AtomicLong();
    private volatile HashFilter[] stages = {};

    Growing(Parts parts, int stagesKept) {
      super(parts);
      this.stagesKept = stagesKept;
    }

    void beforeGrowing() {}

    @Override
    public boolean add(long hash) {
      HashFilter[] seen = stages;
      long capacity = config.capacity() << seen.length;
      if (added.getAndIncrement() >= capacity - config.capacity()) {
        double fpp = config.fpp() / (1L << seen.length);
        seen = Arrays.copyOf(seen, seen.length + 1);
        seen[seen.length - 1] =
            new SlicedProvider().create(config.with("capacity", capacity).with("fpp", fpp));
        beforeGrowing();
        stages = seen;
      }
      return seen[seen.length - 1].add(hash);
    }

    @Override
    public boolean mightContain(long hash) {
      HashFilter[] seen = stages;
      for (int i = Math.max(0, seen.length - stagesKept); i < seen.length; i++) {
        if (seen[i].mightContain(hash)) {
          return true;
        }
      }
      return false;
    }
  }
}
