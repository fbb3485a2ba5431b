package dev.bloomery.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterPlan;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizingTest {

  @ParameterizedTest
  @CsvSource({"1e-2, 10.5", "1e-3, 15.4", "1e-4, 20.9", "1e-6, 31.3"})
  void aMillionKeysTakeFewBits(double p, double blockedLimit) {
    double optimum = -Math.log(p) / (Math.log(2) * Math.log(2));
    assertThat(bitsPerKey("standard", p)).isBetween(optimum, 1.02 * optimum);
    assertThat(bitsPerKey("blocked", p)).isBetween(optimum, blockedLimit);
  }

  private static double bitsPerKey(String type, double p) {
    FilterSpec spec = FilterSpec.of(type).withCapacity(1_000_000).withFpp(p);
    FilterPlan plan = BloomFilters.plan(spec);
    assertThat(BloomFilters.createForLongs(spec).stats().sizeInBits()).isEqualTo(plan.sizeInBits());
    assertThat(plan.expectedFpp()).isBetween(0.9 * p, 0.95 * p);
    return plan.sizeInBits() / 1e6;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fpp=0.01 | needs a value for capacity",
        "capacity=9223372036854775807 | capacity=9223372036854775807",
        "capacity=2e10 | 16 GiB",
        "capacity=2e7, fpp=1e-12 | 64-bit hash",
        "capacity=1e10 | -Xmx"
      })
  void whatCannotBeKeptIsRefused(String settings, String cause) {
    for (String type : List.of("standard", "blocked")) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () -> BloomFilters.createForLongs(FilterSpec.parse(settings).with("type", type)))
          .withMessageContaining(cause);
    }
  }

  @Test
  void theTextbookExampleHas18BitsAnd3Hashes() {
    BloomFilter<String> filter =
        BloomFilters.create(FilterSpec.parse("type=standard, bits=18, hashes=3"), KeyType.STRING);
    filter.addAll(List.of("x", "y", "z"));

    assertThat(filter.mightContainAll(List.of("x", "y", "z"), new boolean[3])).isEqualTo(3);
    assertThat(filter.stats().sizeInBits()).isEqualTo(18);
    assertThat(filter.stats().expectedFpp()).isBetween(1e-4, Math.pow(9 / 18.0, 3));
    assertThat(filter.stats().overCapacity()).isFalse();
    assertThat(BloomFilters.create(filter.spec(), KeyType.STRING).spec())
        .hasToString("type=standard, capacity=4, hash=xxh3, seed=0, bits=18, hashes=3");

    for (int i = 0; i < 100; i++) {
      filter.add("key" + i);
    }
    assertThat(filter.stats().overCapacity()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bits=18 | needs a value for hashes",
        "bits=18, hashes=3, fpp=0.1 | replace fpp=0.1",
        "bits=0, hashes=3 | bits=0",
        "bits=18, hashes=256 | hashes=256"
      })
  void aBadExplicitGeometryIsRefused(String settings, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BloomFilters.plan(FilterSpec.parse("type=standard, " + settings)))
        .withMessageContaining(cause);
  }
}
