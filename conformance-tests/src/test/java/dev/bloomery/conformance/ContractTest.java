package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.conformance.Kit.Suite;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** How rules are documented, chosen and reported. */
class ContractTest {

  @Test
  void theManualListsEveryRuleAndEachHasATest() throws IOException {
    List<String> rows =
        Files.readAllLines(Path.of("../docs/contract.md")).stream()
            .filter(line -> line.matches("\\| [FH]\\d\\d .*"))
            .toList();
    assertThat(rows)
        .zipSatisfy(
            Arrays.asList(Rule.values()),
            (row, rule) -> {
              assertThat(row).startsWith("| " + rule + " | " + rule.statement() + " |");
              rule.capability().ifPresent(needed -> assertThat(row).contains("`" + needed + "`"));
              assertThat(Kit.testOf(rule).isAnnotationPresent(Test.class)).isTrue();
            });
  }

  @Test
  void anAbsentCapabilityIsSkipped() {
    assertThatThrownBy(() -> Kit.run(new Suite(new SlicedProvider()), Rule.F30))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("sliced doesn't declare REMOVE");
  }

  @Test
  void aDeclaredCapabilityThatIsMissingFails() {
    Suite boastful = new Suite(new SlicedProvider(Sliced::new, Capability.REMOVE));
    Kit.assertBreaks(boastful, Rule.F30, "declares REMOVE, but");
  }

  @Test
  void aCapabilityThatIsNotDeclaredFails() {
    Suite shy = new Suite(new SlicedProvider(Sliced::new, Capability.STORE));
    Kit.assertBreaks(shy, Rule.F17, "MERGE declared");
  }

  @Test
  void noHashPluginIsAFailure() {
    assertThatThrownBy(
            () -> Kit.run(new Suite(new SlicedProvider(), new HashStrategy[0]), Rule.F01))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("add bloomery-hash-spi");
  }

  @Test
  void aFailureIsABugReportAndItsCellIsWrittenDown() throws IOException {
    Suite suite =
        new Suite(
            new SlicedProvider() {
              @Override
              public String name() {
                return "twice-over";
              }

              @Override
              double rate(FilterConfig config) {
                return 2 * config.fpp();
              }
            });
    assertThatThrownBy(() -> Kit.run(suite, Rule.F12))
        .hasMessageStartingWith("Rule F12 is broken: The rate holds for any seed.")
        .hasMessageContaining("spec: type=twice-over, capacity=10000, fpp=0.01, hash=xxh3, seed=8")
        .hasMessageFindingMatch(
            "[\\d,]+ false positives in 4,000,000 lookups, .* allowed: [\\d,]+");

    suite.writeReport();
    assertThat(Files.readAllLines(Path.of("target/conformance/twice-over.tsv")))
        .hasSize(5)
        .element(1)
        .asString()
        .startsWith("F12\txxh3\t8\tsequential\t10000\t10000\t0.01\t40\t4000000\t")
        .endsWith("FAIL");
  }
}
