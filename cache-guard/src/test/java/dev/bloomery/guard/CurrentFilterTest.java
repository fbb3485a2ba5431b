package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bloomery.FilterSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class CurrentFilterTest {

  @Test
  void writesThatQueueBehindAFailedReplacementDoNotEachRepeatIt() throws Exception {
    StuckHome home = new StuckHome();
    CurrentFilter<Long> filter = new CurrentFilter<>(home, FilterSpec.defaults().withCapacity(9));
    List<Future<Throwable>> writes = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Thread.State state = i == 0 ? Thread.State.WAITING : Thread.State.BLOCKED;
      writes.add(until(state, () -> catchThrowable(() -> filter.addAll(List.of(7L)))));
    }
    home.giveUp.complete(null);
    for (Future<Throwable> write : writes) {
      assertThat(write.get()).hasMessage("attempt 1 failed");
    }
    assertThatThrownBy(() -> filter.addAll(List.of(7L))).hasMessage("attempt 2 failed");
  }

  private static final class StuckHome implements Home<Long, String> {
    final CompletableFuture<Void> giveUp = new CompletableFuture<>();
    private int attempts;

    @Override
    public Generation<Long> successor(Generation<Long> old, FilterSpec spec) {
      return restart(spec);
    }

    @Override
    public Generation<Long> restart(FilterSpec spec) {
      giveUp.join();
      attempts++;
      throw new IllegalStateException("attempt " + attempts + " failed");
    }

    @Override
    public ValueCache<String> cache() {
      return new LocalCache<>(1);
    }

    @Override
    public void close() {}
  }
}
