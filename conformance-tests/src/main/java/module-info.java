import org.jspecify.annotations.NullMarked;

/** JUnit 5 suites that test a filter or hash plugin against Bloomery's contract. */
@NullMarked
@SuppressWarnings("requires-automatic") // Commons Statistics names its module in its manifest.
open module dev.bloomery.conformance {
  requires transitive dev.bloomery;
  requires transitive org.junit.jupiter.api;
  requires jdk.management;
  requires org.apache.commons.statistics.distribution;
  requires org.assertj.core;

  exports dev.bloomery.conformance;
}
