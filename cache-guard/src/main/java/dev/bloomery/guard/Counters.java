package dev.bloomery.guard;

import java.util.concurrent.atomic.LongAdder;

/** The live form of {@link GuardStats}. */
final class Counters {
  final LongAdder denied = new LongAdder();
  final LongAdder cached = new LongAdder();
  final LongAdder loaded = new LongAdder();
  final LongAdder falsePositives = new LongAdder();
  final LongAdder unknown = new LongAdder();
  final LongAdder overloaded = new LongAdder();
  final LongAdder audits = new LongAdder();
  final LongAdder healed = new LongAdder();
  final LongAdder rebuilds = new LongAdder();
  final LongAdder registered = new LongAdder();

  GuardStats snapshot(GuardState state) {
    return new GuardStats(
        state,
        denied.sum(),
        cached.sum(),
        loaded.sum(),
        falsePositives.sum(),
        unknown.sum(),
        overloaded.sum(),
        audits.sum(),
        healed.sum(),
        rebuilds.sum());
  }
}
