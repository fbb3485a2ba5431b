package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.FilterFactory;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashStrategy;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.AssertionFailedError;

/** Runs one of a suite's tests by hand, so that its failure can be examined. */
final class Kit {

  static final HashStrategy XXH3 = FilterFactory.installed().hash("xxh3");

  private Kit() {}

  static void run(Object suite, Rule rule, Path... folder) {
    ReflectionSupport.invokeMethod(testOf(rule), suite, (Object[]) folder);
  }

  /** Checks that a rule fails, and for the reason meant. */
  static void assertBreaks(Object suite, Rule rule, String finding, Path... folder) {
    assertThatThrownBy(() -> run(suite, rule, folder))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageStartingWith("Rule " + rule + " is broken")
        .hasMessageContaining(finding);
  }

  static Method testOf(Rule rule) {
    Class<?> suite = rule.name().startsWith("F") ? FilterConformance.class : HashConformance.class;
    return Arrays.stream(suite.getDeclaredMethods())
        .filter(method -> method.getName().startsWith(rule.name().toLowerCase(Locale.ROOT) + "_"))
        .findAny()
        .orElseThrow();
  }

  /** The suite for a provider that isn't registered. */
  static class Suite extends FilterConformance {
    private final FilterProvider provider;
    private FilterFactory factory;

    /** With one hash, which halves the time of a run. */
    Suite(FilterProvider provider) {
      this(provider, new HashStrategy[] {XXH3});
    }

    Suite(FilterProvider provider, HashStrategy... hashes) {
      this.provider = provider;
      this.factory = FilterFactory.empty().with(provider);
      for (HashStrategy hash : hashes) {
        factory = factory.with(hash);
      }
    }

    @Override
    protected String filterType() {
      return provider.name();
    }

    @Override
    protected FilterFactory factory() {
      return factory;
    }

    @Override
    Effort effort() {
      return isRemote() ? Effort.REMOTE : Effort.DEFAULT;
    }
  }
}
