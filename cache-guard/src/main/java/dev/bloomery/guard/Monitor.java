package dev.bloomery.guard;

import dev.bloomery.guard.Generation.Condition;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that watches the filter, and keeps it working unattended. It never queries. */
final class Monitor<K> {

  private record Sighting<K>(@Nullable Generation<K> generation, GuardState state) {}

  /** An outage logs each of its causes once, up to this many. */
  private static final int MAX_CAUSES = 10;

  private final Set<String> reported = new HashSet<>();
  private final CurrentFilter<K> filter;
  private final Writes<K> writes;
  private final Rebuilder<K> rebuilder;
  private final Duration tick;
  private final Thread thread = Threads.create("monitor", this::run);
  private volatile Sighting<K> last = new Sighting<>(null, GuardState.BUILDING);
  private volatile boolean stopped;
  private @Nullable Generation<K> carriedOverTo;

  Monitor(CurrentFilter<K> filter, Writes<K> writes, Rebuilder<K> rebuilder, Timing timing) {
    this.filter = filter;
    this.writes = writes;
    this.rebuilder = rebuilder;
    this.tick = timing.tick();
  }

  void start() {
    thread.start();
  }

  GuardState state() {
    if (stopped) {
      return GuardState.UNAVAILABLE;
    }
    Sighting<K> sighting = last;
    return sighting.generation() == filter.get() ? sighting.state() : GuardState.BUILDING;
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  void stop() {
    stopped = true;
    wake();
  }

  private void run() {
    while (!stopped) {
      try {
        check();
      } catch (RuntimeException | Error e) {
        reportOutage(String.valueOf(e.getMessage()));
      }
      LockSupport.parkNanos(tick.toNanos());
    }
  }

  private void check() {
    Generation<K> generation = filter.get();
    Condition condition = generation == null ? Condition.BROKEN : generation.condition();
    if (generation == null || condition == Condition.BROKEN) {
      filter.replace(generation);
      if (generation == null) {
        wake();
      }
      return;
    }
    if (condition == Condition.UNREACHABLE) {
      reportOutage("a server that holds the filter is down, too slow, or no longer a primary");
      return;
    }
    if (carriedOverTo != generation) {
      writes.carryOver();
      carriedOverTo = generation;
    }
    writes.retrySettling();
    rebuilder.tend(generation, condition, this::wake);
    last =
        new Sighting<>(
            generation, condition == Condition.READY ? GuardState.FILTERING : GuardState.BUILDING);
  }

  private void reportOutage(String problem) {
    if (last.state() != GuardState.UNAVAILABLE) {
      reported.clear();
    }
    if (!stopped && reported.size() < MAX_CAUSES && reported.add(problem)) {
      Threads.warn("The filter is unavailable, so requests pass through: " + problem);
    }
    last = new Sighting<>(filter.get(), GuardState.UNAVAILABLE);
  }
}
