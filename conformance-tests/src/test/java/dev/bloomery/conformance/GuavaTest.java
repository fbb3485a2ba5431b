package dev.bloomery.conformance;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guava's own filter under the kit. Its keys are the 64-bit hashes, which it hashes again. */
class GuavaTest {

  private static final FilterConformance SUITE =
      new Kit.Suite(new Guava()) {
        @Override
        Effort effort() {
          return Effort.requested(false);
        }
      };

  @ParameterizedTest
  @EnumSource(names = {"F01", "F02", "F03", "F04", "F05", "F06"})
  void losesNoKey(Rule rule) {
    Kit.run(SUITE, rule);
  }

  @Test
  void missesTheRateOfSmallFilters() {
    Kit.assertBreaks(SUITE, Rule.F10, "capacity=100, fpp=0.000001");
  }

  /** Also completes Guava's line in the plot. */
  @Test
  @EnabledIfSystemProperty(named = Effort.THOROUGH_PROPERTY, matches = "true")
  void missesLowRatesAtAThousandKeysToo() {
    Kit.assertBreaks(SUITE, Rule.F09, "capacity=1000, fpp=0.000001");
  }

  @AfterAll
  static void writeReport() throws IOException {
    SUITE.writeReport();
  }

  private static final class Guava implements FilterProvider {
    @Override
    public String name() {
      return "guava";
    }

    /** Guava keeps its size to itself, so these are the formulas that it documents. */
    @Override
    public Cost cost(FilterConfig config) {
      double hashes = -Math.log(config.fpp()) / Math.log(2);
      long bits = (long) (config.capacity() * hashes / Math.log(2));
      return new Cost(bits, (int) Math.round(hashes), config.fpp());
    }

    @Override
    public HashFilter create(FilterConfig config) {
      BloomFilter<Long> guava =
          BloomFilter.create(Funnels.longFunnel(), config.capacity(), config.fpp());
      return new Wrapped(config, guava, cost(config).sizeInBits());
    }
  }

  private record Wrapped(FilterConfig config, BloomFilter<Long> guava, long bits)
      implements HashFilter {

    @Override
    public boolean add(long hash) {
      return guava.put(hash);
    }

    @Override
    public boolean mightContain(long hash) {
      return guava.mightContain(hash);
    }

    @Override
    public Usage usage() {
      double rate = guava.expectedFpp();
      return new Usage(bits, guava.approximateElementCount(), rate, rate > config.fpp());
    }
  }
}
