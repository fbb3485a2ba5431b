package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.spi.Capability;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests a filter type against the contract, with every hash plugin that is installed.
 *
 * <pre>{@code
 * class MyFilterTest extends FilterConformance {
 *   protected String filterType() { return "my-filter"; }
 * }
 * }</pre>
 *
 * <p>The rules for a capability are skipped unless the provider declares it. Measured rates go to
 * {@code target/conformance/<type>.tsv}. {@code -Dbloomery.conformance.thorough=true} adds rates
 * below 1e-6 and filters of more than 2^32 bits.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.MethodName.class)
public abstract class FilterConformance {

  private final RateReport report = new RateReport();

  /** For subclasses. */
  protected FilterConformance() {}

  /** Returns the name of the type to test. */
  protected abstract String filterType();

  /** Returns the plugins to test with. Override it for a plugin that isn't registered. */
  protected FilterFactory factory() {
    return FilterFactory.installed();
  }

  /**
   * Returns a new, empty filter. Override it to add the type's own options to the spec, or to make
   * the filter on a server. Let an {@link IllegalArgumentException} through: some specs are bad.
   */
  protected <T> BloomFilter<T> newFilter(FilterSpec spec, KeyType<T> keyType) {
    return factory().create(spec, keyType);
  }

  /** Disposes of a filter that the kit is done with. Override it to delete one from a server. */
  protected void discard(BloomFilter<?> filter) {
    filter.close();
  }

  /**
   * Returns whether calls cross a network. If so, the same rules run on far fewer keys and filters,
   * and only one cell can tell a rate of 1.1% from 1%.
   */
  protected boolean isRemote() {
    return false;
  }

  @Test
  final void f01_addedKeysArePresent() {
    check(Rule.F01, PresenceChecks::everyKeyType);
  }

  @Test
  final void f02_keysHashAsTheirDocumentedBytes() {
    check(Rule.F02, PresenceChecks::documentedBytes);
  }

  @Test
  final void f03_noKeyIsLostPastCapacity() {
    check(Rule.F03, PresenceChecks::farPastCapacity);
  }

  @Test
  final void f04_anyLongWorksAsAHash() {
    check(Rule.F04, PresenceChecks::extremeHashes);
  }

  @Test
  final void f05_racingWritersLoseNoKey() {
    check(Rule.F05, RaceChecks::writers);
  }

  @Test
  final void f06_racingReadersAgree() {
    check(Rule.F06, RaceChecks::readers);
  }

  @Test
  final void f07_batchEqualsSingle() {
    check(Rule.F07, PresenceChecks::batchEqualsSingle);
  }

  @Test
  final void f08_addTellsIfTheKeyWasAbsent() {
    check(Rule.F08, PresenceChecks::addResult);
  }

  @Test
  final void f09_largeFiltersKeepTheRate() {
    check(Rule.F09, RateChecks::largeFilters);
  }

  @Test
  final void f10_smallFiltersKeepTheRate() {
    check(Rule.F10, RateChecks::smallFilters);
  }

  @Test
  final void f11_everyKeyShapeKeepsTheRate() {
    check(Rule.F11, RateChecks::keyShapes);
  }

  @Test
  final void f12_everySeedKeepsTheRate() {
    check(Rule.F12, RateChecks::seeds);
  }

  @Test
  final void f13_hugeFiltersKeepTheRate() {
    assumeTrue(effort() == Effort.THOROUGH, "needs -D" + Effort.THOROUGH_PROPERTY + "=true");
    check(Rule.F13, RateChecks::hugeFilter);
  }

  @Test
  final void f14_statisticsAreTrue() {
    check(Rule.F14, StatsChecks::truth);
  }

  @Test
  final void f15_overfillShowsInStatistics() {
    check(Rule.F15, StatsChecks::overfilled);
  }

  @Test
  final void f16_badSpecsAreRefused() {
    check(Rule.F16, SpecChecks::badSpecs);
  }

  @Test
  final void f17_filtersAreAsStated() {
    check(Rule.F17, SpecChecks::asStated);
  }

  @Test
  final void f18_loadedFiltersGoOnLikeTheOriginal() {
    check(Rule.F18, StoreChecks::roundTrip);
  }

  @Test
  final void f19_savesBesideWritersKeepKeys() {
    check(Rule.F19, RaceChecks::saves);
  }

  @Test
  final void f20_shortReadsLoad() {
    check(Rule.F20, StoreChecks::shortReads);
  }

  @Test
  final void f21_savesSpareTheOldFile(@TempDir Path folder) {
    check(Rule.F21, trial -> StoreChecks.replacesFile(trial, folder));
  }

  @Test
  final void f22_anotherKeyTypeIsRefused() {
    check(Rule.F22, StoreChecks::otherKeyType);
  }

  @Test
  final void f23_damagedFilesAreRefused() {
    check(Rule.F23, DamageChecks::truncationsAndFlips);
  }

  @Test
  final void f24_falseContentDoesNoHarm() {
    check(Rule.F24, DamageChecks::falseContent);
  }

  @Test
  final void f25_hugeClaimsAllocateNothing() {
    check(Rule.F25, DamageChecks::hugeClaims);
  }

  @Test
  final void f26_indexesReachAllOfALargeFilter() {
    check(Rule.F26, SpreadChecks::likeSmallFilters);
  }

  @Test
  final void f27_mergesKeepKeys() {
    check(Rule.F27, MergeChecks::keepsKeys);
  }

  @Test
  final void f28_mergesKeepRateAndStatistics() {
    check(Rule.F28, MergeChecks::rateAndStats);
  }

  @Test
  final void f29_unlikeMergesAreRefused() {
    check(Rule.F29, MergeChecks::unlike);
  }

  @Test
  final void f30_removalsLoseNoOtherKey() {
    check(Rule.F30, RemovalChecks::keepsOthers);
  }

  @Test
  final void f31_countsNeverWrap() {
    check(Rule.F31, RemovalChecks::counts);
  }

  @Test
  final void f32_removingAnAbsentKeyChangesNothing() {
    check(Rule.F32, RemovalChecks::absentKeys);
  }

  @Test
  final void f33_removalsFreeRoom() {
    check(Rule.F33, RateChecks::afterRemoval);
  }

  @Test
  final void f34_growthLosesNoKey() {
    check(Rule.F34, RaceChecks::growth);
  }

  @Test
  final void f35_growthKeepsTheRate() {
    check(Rule.F35, RateChecks::growth);
  }

  @AfterAll
  final void writeReport() throws IOException {
    report.write(filterType());
  }

  Effort effort() {
    return Effort.requested(isRemote());
  }

  /** No plugin sees the stream, so the kit's own tests put faults of reading in here. */
  <T> BloomFilter<T> read(FilterFactory factory, InputStream in, KeyType<T> keyType)
      throws IOException {
    return factory.readFrom(in, keyType);
  }

  private void check(Rule rule, ThrowingConsumer<Trial> check) {
    FilterFactory factory = factory();
    Set<Capability> declared = factory.type(filterType()).capabilities();
    if (factory.hashes().isEmpty()) {
      fail(
          "No hash plugin was found, so nothing can be tested: add bloomery-hash-spi to the test"
              + " dependencies. Plugins that failed to load: %s",
          factory.problems());
    }
    rule.capability()
        .ifPresent(
            needed ->
                assumeTrue(declared.contains(needed), filterType() + " doesn't declare " + needed));
    for (String hash : factory.hashes().keySet()) {
      try (Trial trial = new Trial(this, factory, rule, hash, report)) {
        rule.enforce(() -> check.accept(trial), trial::describe);
      }
    }
  }
}
