package dev.bloomery.scalable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchIllegalArgumentException;

import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.Snapshot;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StageMergeTest extends ScalableFixtures {

  private static LongBloomFilter holding(String spec, long from, long to) {
    LongBloomFilter filter = filter(spec);
    filter.addAll(range(from, to));
    return filter;
  }

  @ParameterizedTest
  @ValueSource(longs = {10, 1000, 100_000})
  void overlappingPartsOfOneDataSetMergeAndGoOnGrowing(long n) {
    LongBloomFilter whole = filter("capacity=" + n);
    for (int part = 0; part < 9; part++) {
      whole.merge(holding("capacity=" + n, n / 10 * part, n / 10 * (part + 2)));
    }
    assertThat(stages(whole)).isOne();
    assertThat(whole.mightContainAll(range(0, n), new boolean[(int) n])).isEqualTo(n);

    whole.addAll(range(n, 10 * n));
    Stage first = whole.unwrap(ScalableFilter.class).newest().chain().get(0);
    assertThat(first.bits().measure().rate()).isLessThanOrEqualTo(0.005);
  }

  @Test
  void aRefusalChangesNothingAndNamesACapacityThatWorks() throws IOException {
    LongBloomFilter first = holding("", 0, 30_000);
    byte[] before = bytes(first);
    String message =
        catchIllegalArgumentException(() -> first.merge(holding("", 30_000, 50_000))).getMessage();
    assertThat(bytes(first)).isEqualTo(before);

    String spec = message.replaceAll(".*(capacity=\\d+).*", "$1");
    LongBloomFilter rebuilt = holding(spec, 0, 30_000);
    rebuilt.merge(holding(spec, 30_000, 50_000));
    assertThat(rebuilt.spec().capacity()).isBetween(50_000L, 60_000L);
    assertThat(rebuilt.mightContainAll(range(0, 50_000), new boolean[50_000])).isEqualTo(50_000);
  }

  @Test
  void aGrownFilterMergesWithAnEarlierCopyEitherWay() {
    LongBloomFilter later = holding("", 0, 5000);
    LongBloomFilter earlier = later.copy();
    later.addAll(range(5000, 40_000));

    later.merge(earlier);
    earlier.merge(later);
    assertThat(earlier.stats()).isEqualTo(later.stats());
    assertThat(earlier.mightContainAll(range(0, 40_000), new boolean[40_000])).isEqualTo(40_000);

    earlier.add(-1L);
    assertThat(earlier.stats()).as("the stages were copied").isNotEqualTo(later.stats());
  }

  @Test
  void aCopyMadeDuringAMergeCountsTheKeysThatItGot() {
    LongBloomFilter part = holding("capacity=1e6", 0, 900_000);
    for (int round = 0; round < 100; round++) {
      LongBloomFilter target = filter("capacity=1e6");
      CompletableFuture<Void> merge = CompletableFuture.runAsync(() -> target.merge(part));
      while (!merge.isDone()) {
        LongBloomFilter copy = target.copy();
        assertThat(room(copy) < 200_000 || copy.stats().estimatedCount() == 0).isTrue();
      }
      merge.join();
    }
  }

  @Test
  void aSaveThatAMergeOutgrowsHasNoRoomLeft() {
    LongBloomFilter target = filter("");
    Snapshot begun = target.unwrap(ScalableFilter.class).snapshot();
    target.merge(holding("", 0, 5000));

    List<LongBuffer> payload = new ArrayList<>();
    begun.payload().forEach(payload::add);
    assertThat(payload.get(payload.size() - 1).get()).isZero();
  }

  @Test
  void unlikeSchedulesAreRefusedEvenWhereTheBitsFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter("capacity=2").merge(filter("capacity=3")))
        .withMessageContainingAll("2 keys", "3 at");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void opposingMergesDoNotDeadlock() {
    LongBloomFilter[] pair = {holding("", 0, 100), holding("", 100, 200)};
    race(t -> IntStream.range(0, 2000).forEach(i -> pair[t % 2].merge(pair[1 - t % 2])));
    assertThat(pair[0].stats()).isEqualTo(pair[1].stats());
  }
}
