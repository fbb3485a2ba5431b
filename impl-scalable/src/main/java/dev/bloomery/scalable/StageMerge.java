package dev.bloomery.scalable;

import dev.bloomery.scalable.Schedule.Shape;
import dev.bloomery.standard.Fill;
import java.lang.invoke.VarHandle;
import java.util.List;

/** Merges one chain of stages into another. The caller holds both gates. */
final class StageMerge {

  private StageMerge() {}

  /** Returns the newest stage of the result, or throws with nothing changed. */
  static Stage merge(Stage newest, Stage otherNewest) {
    List<Stage> mine = newest.chain();
    List<Stage> theirs = otherNewest.chain();
    int shared = Math.min(mine.size(), theirs.size());
    for (int i = 0; i < shared; i++) {
      requireAlike(mine.get(i).shape(), theirs.get(i).shape());
    }
    // Counts that fit spare a pass over the bits. Those of earlier stages aren't kept.
    boolean countsFit =
        mine.size() == 1 && theirs.size() == 1 && roomAfter(newest, otherNewest) >= 0;
    for (int i = 0; i < shared && !countsFit; i++) {
      if (wouldOverfill(mine.get(i), theirs.get(i))) {
        throw new IllegalArgumentException(
            ("can't merge: together the filters are too full to keep their rate. Build every part"
                    + " with capacity=%s or more, enough for all of the keys")
                .formatted(capacityFor(keys(mine) + keys(theirs))));
      }
    }
    // Allocation comes first, so that running out of memory changes nothing either.
    for (Stage extra : theirs.subList(shared, theirs.size())) {
      newest = newest.followedBy(extra.shape());
    }
    mine = newest.chain();
    // Room is taken before the bits are set, so that a save in between never counts too few.
    for (int i = 0; i < theirs.size(); i++) {
      Stage stage = mine.get(i);
      stage.room().cancelAllowances();
      stage.room().set(Math.max(0, roomAfter(stage, theirs.get(i))));
    }
    VarHandle.storeStoreFence();
    for (int i = 0; i < theirs.size(); i++) {
      mine.get(i).bits().mergeAlone(theirs.get(i).bits());
    }
    return newest;
  }

  /** Returns the room that a merged stage has if the two share no key. */
  private static long roomAfter(Stage mine, Stage theirs) {
    return mine.room().get() + theirs.room().get() - mine.shape().capacity();
  }

  private static void requireAlike(Shape mine, Shape theirs) {
    mine.layout().requireSame(theirs.layout());
    if (mine.capacity() != theirs.capacity() || mine.budget() != theirs.budget()) {
      throw new IllegalArgumentException(
          ("can't merge filters that differ in stage %s (%s keys at a rate of %s here, %s at %s in"
                  + " the other): build both with the same capacity, fpp and growth")
              .formatted(
                  mine.index(),
                  mine.capacity(),
                  mine.budget(),
                  theirs.capacity(),
                  theirs.budget()));
    }
  }

  private static boolean wouldOverfill(Stage mine, Stage theirs) {
    Fill merged =
        mine.shape().layout().measure(word -> mine.bits().word(word) | theirs.bits().word(word));
    // A stage that is over its budget by bad luck can still merge with a subset of itself.
    return merged.rate() > mine.shape().budget()
        && merged.rate() > mine.bits().measure().rate()
        && merged.rate() > theirs.bits().measure().rate();
  }

  private static double keys(List<Stage> chain) {
    return chain.stream().mapToDouble(stage -> stage.bits().measure().keys()).sum();
  }

  /** Rounds an estimate up, past its own error, to two digits. */
  private static long capacityFor(double keys) {
    double enough = 1.05 * keys + 3 * Math.sqrt(keys);
    double unit = Math.pow(10, Math.max(0, Math.floor(Math.log10(enough)) - 1));
    return (long) (Math.ceil(enough / unit) * unit);
  }
}
