package dev.bloomery.scalable;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import dev.bloomery.standard.BatchAdd;
import dev.bloomery.standard.BatchLookup;
import dev.bloomery.standard.Fill;
import dev.bloomery.standard.WriteGate;
import java.lang.invoke.VarHandle;

/**
 * A filter of type {@code scalable}. A key that no stage has goes into the newest, and uses up room
 * there. One gate covers every stage, and growth happens under it, so it happens once.
 */
final class ScalableFilter implements HashFilter.Storable, HashFilter.Mergeable, WriteGate.Target {

  private final FilterConfig config;
  private final Schedule schedule;
  private final WriteGate gate = new WriteGate();

  private volatile Stage newest;

  ScalableFilter(FilterConfig config, Schedule schedule, Stage newest) {
    this.config = config;
    this.schedule = schedule;
    this.newest = newest;
  }

  Stage newest() {
    return newest;
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean mightContain(long hash) {
    return newest.chainContains(hash);
  }

  @Override
  public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    return BatchLookup.inAny(newest.chainBits(), hashes, count, results, offset);
  }

  @Override
  public boolean add(long hash) {
    if (!gate.tryEnter()) {
      return gate.addShared(this, hash);
    }
    try {
      return addAlone(hash);
    } finally {
      gate.exit();
    }
  }

  @Override
  public boolean addAlone(long hash) {
    Stage stage = newest;
    if (stage.room().get() == 0) {
      if (stage.chainContains(hash)) {
        return false;
      }
      stage = makeRoom(stage);
    } else if (stage.olderContains(hash)) {
      return false;
    }
    boolean changed = stage.bits().addAlone(hash);
    stage.room().set(stage.room().get() - (changed ? 1 : 0));
    return changed;
  }

  @Override
  public boolean addAtomically(long hash) {
    Stage stage = newest;
    if (stage.olderContains(hash)) {
      return foundWithoutWriting();
    }
    if (stage.room().tryDraw()) {
      boolean changed = stage.bits().addAtomically(hash);
      if (!changed) {
        stage.room().giveBack();
      }
      return changed;
    }
    return stage.bits().contains(hash) ? foundWithoutWriting() : addAndGrant(hash);
  }

  private static boolean foundWithoutWriting() {
    VarHandle.fullFence(); // The gate's check must come after the reads that found it.
    return false;
  }

  private boolean addAndGrant(long hash) {
    gate.enter();
    try {
      boolean changed = addAlone(hash);
      newest.room().grant();
      return changed;
    } finally {
      gate.exit();
    }
  }

  @Override
  public void addAll(long[] hashes, int count) {
    gate.enterForBatch();
    try {
      Stage stage = newest;
      long room = stage.room().get();
      if (room < count) {
        for (int i = 0; i < count; i++) {
          addAlone(hashes[i]);
        }
        return;
      }
      int fresh = stage.dropThoseInOlder(hashes, count);
      // Room is taken before the bits are set, so that a save in between never counts too few.
      stage.room().set(room - fresh);
      VarHandle.storeStoreFence();
      stage.room().set(room - new BatchAdd(stage.bits(), hashes, fresh).setAndCount());
    } finally {
      gate.exit();
    }
  }

  /**
   * Returns a stage with room. The count runs high where merged filters overlapped, or where racing
   * writers added one key twice or left allowances unused, so the bits have the last word.
   */
  private Stage makeRoom(Stage full) {
    full.room().cancelAllowances();
    full.room().set(full.shape().roomAt(full.bits().measure().keys()));
    if (full.room().get() > 0) {
      return full;
    }
    newest = full.followedBy(schedule.after(full.shape()));
    return newest;
  }

  @Override
  public void merge(HashFilter other) {
    ScalableFilter source = (ScalableFilter) other;
    if (source != this) {
      gate.holdWith(source.gate, () -> newest = StageMerge.merge(newest, source.newest));
    }
  }

  @Override
  public Usage usage() {
    long sizeInBits = 0;
    Fill fill = new Fill(0, 0);
    for (Stage stage : newest.chain()) {
      sizeInBits += stage.shape().layout().sizeInBits();
      fill = fill.followedBy(stage.bits().measure());
    }
    return fill.usage(sizeInBits, config.fpp(), 0);
  }

  @Override
  public Snapshot snapshot() {
    return StageFormat.write(newest);
  }
}
