package dev.bloomery.scalable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.scalable.Schedule.Shape;
import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest extends ScalableFixtures {

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void theMeasuredRateIsWithinTargetAtTheEndOfEveryStage(int capacity) throws IOException {
    LongBloomFilter filter = filter("capacity=" + capacity);
    long[] absent = range(-200_000, 0);
    long added = 0;
    while (added < 10_000_000) {
      for (long room = room(filter); room > 0; room = room(filter)) {
        filter.addAll(range(added, added + room));
        added += room;
      }
      filter = reloaded(filter);
      assertThat(filter.mightContainAll(absent, new boolean[absent.length]) / 2e5)
          .as("the rate with %s keys", added)
          .isLessThanOrEqualTo(0.01);
      while (room(filter) == 0) {
        filter.add(added++);
      }
    }
    assertThat(filter.stats().overCapacity()).isFalse();
    assertThat(filter.stats().estimatedCount()).isCloseTo(added, withinPercentage(1));
    assertThat(filter.mightContainAll(range(0, added), new boolean[(int) added])).isEqualTo(added);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.01, 1e-12})
  void theBudgetsSumToTheTargetHoweverFarItGrows(double fpp) {
    Schedule schedule = new Schedule(1, fpp, 2);
    double budgets = 0;
    Shape shape = schedule.first();
    for (int stage = 0; stage < 200; stage++, shape = schedule.after(shape)) {
      budgets += shape.budget();
      assertThat(shape.capacity()).isPositive();
    }
    assertThat(budgets).isBetween(0.9 * fpp, fpp);
  }

  @Test
  void itsSizeStaysWithinItsLimits() {
    Schedule schedule = new Schedule(100_000, 0.01, 2);
    Shape shape = schedule.first();
    assertThat(shape.layout().probes()).isOne();
    assertThat(shape.layout().sizeInBits() / 1e5).isLessThanOrEqualTo(12.5);

    // The worst moment is just after a stage is added.
    double bits = 0;
    for (long keys = 0; keys < 1000 * 100_000; shape = schedule.after(shape)) {
      bits += (double) shape.layout().sizeInBits();
      if (keys >= 100 * 100_000) {
        assertThat(bits / keys).isLessThanOrEqualTo(45);
      }
      keys += shape.capacity();
    }
  }

  @Test
  void itHoldsItsCapacityAndDuplicatesCauseNoGrowth() throws IOException {
    LongBloomFilter filter = filter("capacity=1000");
    filter.addAll(range(0, 1000));
    assertThat(stages(filter)).isOne();

    filter.addAll(range(0, 20_000));
    byte[] before = bytes(filter);
    filter.addAll(range(0, 20_000));
    assertThat(LongStream.range(0, 20_000).filter(filter::add)).isEmpty();
    assertThat(bytes(filter)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"capacity=1", "capacity=3000", "capacity=700, fpp=1e-5, growth=1.5, seed=9"})
  void batchesSavesAndSingleAddsGiveOneResult(String spec) throws IOException {
    long[] keys = LongStream.range(0, 60_000).map(i -> i * i % 50_021).toArray();
    LongBloomFilter single = filter(spec);
    LongStream.of(keys).forEach(single::add);
    LongBloomFilter batched = filter(spec);
    batched.addAll(keys, 0, 9000);
    batched = reloaded(batched);
    batched.addAll(keys, 9000, keys.length - 9000);

    assertThat(stages(single)).isGreaterThan(2);
    assertThat(bytes(batched)).isEqualTo(bytes(single));
  }

  @Test
  void racingThreadsGrowItOnceAndOverfillNoStage() {
    for (int trial = 0; trial < 20; trial++) {
      LongBloomFilter filter = filter("capacity=1000, seed=" + trial);
      race(t -> LongStream.range(t * 25_000L, (t + 1) * 25_000L).forEach(filter::add));

      // 100,000 keys lie well inside the seventh stage, which runs from 63,000 to 127,000.
      assertThat(stages(filter)).isEqualTo(7);
      assertThat(filter.mightContainAll(range(0, 100_000), new boolean[100_000]))
          .isEqualTo(100_000);
      for (Stage stage : filter.unwrap(ScalableFilter.class).newest().chain()) {
        assertThat(stage.bits().measure().rate()).isLessThanOrEqualTo(stage.shape().budget());
      }
    }
  }

  @Test
  void racingDuplicatesCauseNoGrowth() {
    for (int trial = 0; trial < 10; trial++) {
      LongBloomFilter filter = filter("capacity=200_000, seed=" + trial);
      race(t -> LongStream.range(0, 200_000).forEach(filter::add));
      assertThat(stages(filter)).isOne();
    }
  }

  @Test
  void theDefaultSpecNeedsNothing() {
    assertThat(BloomFilters.createForLongs(FilterSpec.defaults()).spec())
        .hasToString("type=scalable, capacity=1024, fpp=0.01, hash=xxh3, seed=0, growth=2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter("growth=1"))
        .withMessageContainingAll("growth=1", "1.25 to 16");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> filter("capacity=9223372036854775807"))
        .withMessageContaining("capacity=9223372036854775807");
  }

  @Test
  void pastTheFloorOfTheHashItGoesOnAndSaysSo() {
    LongBloomFilter filter = filter("capacity=4_000_000, fpp=1e-12");
    // 2^64 * 1e-12 is 18.4 million keys.
    for (long added = 0; added < 19_000_000; added += 1_000_000) {
      filter.addAll(range(added, added + 1_000_000));
    }
    assertThat(filter.stats().overCapacity()).isTrue();
    assertThat(filter.mightContain(18_999_999L)).isTrue();
  }
}
