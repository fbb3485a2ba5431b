package dev.bloomery.conformance;

import dev.bloomery.conformance.Kit.Suite;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sound types that are unlike the built-in ones, under the rules that might wrong them. */
class UnusualFiltersTest {

  /** Its small filters all have one geometry, and room for far more than their capacity. */
  @ParameterizedTest
  @EnumSource(names = {"F15", "F29"})
  void largeMinimumSizePasses(Rule rule) {
    FilterProvider roomy =
        new SlicedProvider() {
          @Override
          long keys(FilterConfig config) {
            return Math.max(super.keys(config), 200_000);
          }
        };
    Kit.run(new Suite(roomy), rule);
  }

  @Test
  void onlyRatesBelowOneInAMillionMayBeRefused() {
    Kit.run(refusingRatesBelow(1e-6), Rule.F01);
    Kit.assertBreaks(refusingRatesBelow(1e-5), Rule.F01, "out of reach");
  }

  private static Suite refusingRatesBelow(double lowest) {
    return new Suite(
        new SlicedProvider() {
          @Override
          double rate(FilterConfig config) {
            if (config.fpp() < lowest) {
              throw new IllegalArgumentException("fpp=" + config.fpp() + " is out of reach");
            }
            return config.fpp();
          }
        });
  }
}
