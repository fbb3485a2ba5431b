package dev.bloomery.stress;

import static dev.bloomery.stress.Filters.A;
import static dev.bloomery.stress.Filters.B;
import static dev.bloomery.stress.Filters.C;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bloomery.spi.HashFilter;
import dev.bloomery.standard.BlockedBits;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.WriteGate;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Mode;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Signal;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** Two writers race on the same words, and both keys must be there afterwards. */
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both keys are present.")
@Outcome(expect = FORBIDDEN, desc = "A key was lost.")
public final class Races {

  private Races() {}

  /** The gate's two ways to write, with no heuristic choosing between them. */
  @JCStressTest
  @JCStressMeta(Races.class)
  @State
  public static class SharedAgainstAlone {
    final BlockedBits bits = new BlockedBits(new BlockedLayout(1, 1));
    final WriteGate gate = new WriteGate();

    @Actor
    public void shared(ZZ_Result result) {
      gate.addShared(bits, A);
      result.r1 = bits.contains(A);
    }

    @Actor
    public void alone() {
      gate.enter();
      bits.addAlone(B);
      gate.exit();
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r2 = bits.contains(A) && bits.contains(B);
    }
  }

  /** The same race without the gate, to show that these tests can see a lost key. */
  @JCStressTest
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both keys are present.")
  @Outcome(expect = ACCEPTABLE_INTERESTING, desc = "A key was lost, as it can be with no gate.")
  @State
  public static class ControlWithoutGate {
    final BlockedBits bits = new BlockedBits(new BlockedLayout(1, 1));

    @Actor
    public void shared() {
      bits.addAtomically(A);
    }

    @Actor
    public void alone() {
      bits.addAlone(B);
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r1 = bits.contains(A);
      result.r2 = bits.contains(B);
    }
  }

  @JCStressTest
  @JCStressMeta(Races.class)
  @State
  public static class AddAgainstBatch {
    final HashFilter filter = Filters.BLOCKED.make();

    @Actor
    public void single(ZZ_Result result) {
      filter.add(A);
      filter.add(C);
      result.r1 = filter.mightContain(A) && filter.mightContain(C);
    }

    @Actor
    public void batch() {
      filter.addAll(new long[] {B}, 1);
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r2 = filter.mightContain(A) && filter.mightContain(B) && filter.mightContain(C);
    }
  }

  @JCStressTest
  @JCStressMeta(Races.class)
  @State
  public static class AddAgainstMerge {
    final HashFilter filter = Filters.STANDARD.make();
    final HashFilter other = Filters.STANDARD.make();

    public AddAgainstMerge() {
      other.add(B);
    }

    @Actor
    public void single() {
      filter.add(A);
    }

    @Actor
    public void merge() {
      ((HashFilter.Mergeable) filter).merge(other);
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r1 = filter.mightContain(A);
      result.r2 = filter.mightContain(B);
    }
  }

  /** The first stage holds one key, so the second add grows the filter. */
  @JCStressTest
  @JCStressMeta(Races.class)
  @State
  public static class AddAgainstGrowth {
    final HashFilter filter = Filters.SCALABLE.make();

    @Actor
    public void first() {
      filter.add(A);
    }

    @Actor
    public void second() {
      filter.add(B);
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r1 = filter.mightContain(A);
      result.r2 = filter.mightContain(B);
    }
  }

  /** One thread adds and removes a key while another reads it and adds its neighbour. */
  @JCStressTest
  @JCStressMeta(Races.class)
  @State
  public static class AddAgainstRemove {
    final HashFilter.Removable filter = (HashFilter.Removable) Filters.COUNTING.make();

    public AddAgainstRemove() {
      filter.add(A);
    }

    @Actor
    public void churn() {
      filter.add(A);
      filter.remove(A);
    }

    @Actor
    public void neighbour(ZZ_Result result) {
      filter.add(B);
      result.r1 = filter.mightContain(A);
    }

    @Arbiter
    public void check(ZZ_Result result) {
      result.r2 = filter.remove(A) && !filter.mightContain(A) && filter.mightContain(B);
    }
  }

  /** Each thread adds to one filter and then asks the other, so one of them must find a key. */
  @JCStressTest
  @Outcome(id = "false, false", expect = FORBIDDEN, desc = "An add that had returned was missed.")
  @Outcome(expect = ACCEPTABLE, desc = "At least one add was seen.")
  @State
  public static class AddThenAskTheOther {
    final HashFilter left = Filters.BLOCKED.make();
    final HashFilter right = Filters.BLOCKED.make();

    @Actor
    public void first(ZZ_Result result) {
      left.add(A);
      result.r1 = right.mightContain(A);
    }

    @Actor
    public void second(ZZ_Result result) {
      right.add(A);
      result.r2 = left.mightContain(A);
    }
  }

  /** A thread that polls, with no other synchronisation, must come to see an add. */
  @JCStressTest(Mode.Termination)
  @Outcome(id = "TERMINATED", expect = ACCEPTABLE, desc = "The add became visible.")
  @Outcome(expect = FORBIDDEN, desc = "The lookup was hoisted out of the loop.")
  @State
  public static class PollingSeesAdd {
    final HashFilter filter = Filters.BLOCKED.make();

    @Actor
    public void poll() {
      while (!filter.mightContain(A)) {
        // No spin hint: it would be a barrier of its own.
      }
    }

    @Signal
    public void add() {
      filter.add(A);
    }
  }
}
