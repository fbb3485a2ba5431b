package dev.bloomery.guard;

import dev.bloomery.guard.KeyForm.RowKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Runs writes, and remembers each one's keys until Redis has heard of its end. */
final class Writes<K> {

  private final KeyForm<K> form;
  private final CurrentFilter<K> filter;
  private final ValueCache<?> cache;
  private final Duration commitDeadline;
  private final Counters counters;
  private final Set<Write> unsettled = ConcurrentHashMap.newKeySet();

  Writes(
      KeyForm<K> form,
      CurrentFilter<K> filter,
      ValueCache<?> cache,
      Duration commitDeadline,
      Counters counters) {
    this.form = form;
    this.filter = filter;
    this.cache = cache;
    this.commitDeadline = commitDeadline;
    this.counters = counters;
  }

  <R extends @Nullable Object, E extends Exception> R run(Transaction<K, R, E> transaction)
      throws E {
    filter.requireOpen();
    Write write = new Write();
    unsettled.add(write);
    boolean returned = false;
    try {
      R result = transaction.run(write);
      returned = true;
      return result;
    } finally {
      write.ended = true;
      // A transaction that threw may still have committed, unless it never got a key registered.
      if (returned || write.acknowledged) {
        write.settle();
      } else {
        unsettled.remove(write);
      }
    }
  }

  /** Adds the keys of open writes to the current filter, whose scan can't see their rows yet. */
  void carryOver() {
    List<RowKey<K>> keys = new ArrayList<>();
    unsettled.forEach(write -> keys.addAll(write.keys));
    addToFilter(keys);
  }

  /** Finishes the writes that couldn't reach Redis after their commit. */
  void retrySettling() {
    unsettled.stream().filter(write -> write.overdue).forEach(Write::settle);
  }

  private void addToFilter(List<RowKey<K>> keys) {
    if (!keys.isEmpty()) {
      filter.addAll(keys.stream().map(RowKey::normal).toList());
    }
  }

  private final class Write implements Transaction.Keys<K> {
    final Queue<RowKey<K>> keys = new ConcurrentLinkedQueue<>();
    final long token = ThreadLocalRandom.current().nextLong();
    volatile boolean acknowledged;
    volatile boolean ended;
    volatile boolean overdue;

    @Override
    public void registerAll(Collection<? extends K> given) {
      if (ended) {
        throw new IllegalStateException("register keys inside the write, before its commit");
      }
      List<RowKey<K>> added = given.stream().map(form::of).toList();
      // Noted first: either the next carry-over sees the keys, or the add sees the next filter.
      keys.addAll(added);
      try {
        addToFilter(added);
        for (List<RowKey<K>> chunk : Chunks.of(added, Chunks.KEYS)) {
          cache.suspend(chunk.stream().map(RowKey::bytes).toList(), token, commitDeadline);
        }
      } catch (RuntimeException e) {
        throw new GuardException("don't commit, for a key wasn't registered: " + e.getMessage(), e);
      }
      acknowledged = true;
      counters.registered.add(added.size());
    }

    /** Never throws, since the caller would take that for a failure of its commit. */
    void settle() {
      List<RowKey<K>> all = List.copyOf(keys);
      try {
        try {
          // The filter may have been replaced, and scanned, while the transaction was open.
          addToFilter(all);
        } finally {
          for (List<RowKey<K>> chunk : Chunks.of(all, Chunks.KEYS)) {
            cache.invalidate(chunk.stream().map(RowKey::bytes).toList(), token);
          }
        }
        unsettled.remove(this);
      } catch (RuntimeException e) {
        // A write that was told not to commit isn't kept, or an outage would pile them up.
        if (acknowledged) {
          overdue = true;
        } else {
          unsettled.remove(this);
        }
      }
    }
  }
}
