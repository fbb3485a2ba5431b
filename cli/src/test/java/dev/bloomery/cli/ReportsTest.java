package dev.bloomery.cli;

import static dev.bloomery.cli.Shell.keys;
import static dev.bloomery.cli.Shell.pipe;
import static dev.bloomery.cli.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterPlan;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests info, plan, measure and help. */
class ReportsTest {

  @Test
  void infoGivesFiguresThatParseBack(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("f");
    pipe(keys(0, 5000), "build", "-o", file, "-s", "type=blocked, fpp=1e-9, seed=random").ok();
    BloomFilter<String> filter = BloomFilters.load(file, KeyType.STRING);

    JsonObject info = json(run("info", "--json", file).ok());

    assertThat(FilterSpec.parse(info.get("spec").getAsString())).isEqualTo(filter.spec());
    assertThat(info.get("fpp").getAsDouble()).isEqualTo(1e-9);
    assertThat(info.get("seed").getAsLong()).isEqualTo(filter.spec().seed());
    assertThat(info.get("estimatedCount").getAsLong()).isEqualTo(filter.stats().estimatedCount());
    assertThat(info.get("fileBytes").getAsLong()).isEqualTo(Files.size(file));
    assertThat(run("info", file).ok())
        .contains(filter.spec().toString())
        .containsPattern("expected fpp +[\\d.]+e-");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked", "standard", "counting", "scalable"})
  void planSizesEachTypeBeyondTheHeap(String type) {
    FilterPlan plan = BloomFilters.plan(FilterSpec.of(type).withCapacity(3_000_000_000L));

    assertThat(run("plan", "-n", "3e9").ok())
        .containsPattern(
            "%s +%d +%d .* %d "
                .formatted(type, plan.sizeInBits(), plan.sizeInBytes(), plan.hashes()));
  }

  @Test
  void planNeedsACapacityAndAPossibleRate() {
    run("plan").fails("how many keys");
    run("plan", "-n", "10", "-p", "2").fails("fpp=2");
    run("plan", "-n", "1e9", "-p", "1e-12").fails("impossible");
  }

  @Test
  void measureCountsRealLookups() {
    JsonObject result = json(run("measure", "--json", "-s", "type=blocked", "-n", "20_000").ok());

    assertThat(result.get("keysLost").getAsLong()).isZero();
    assertThat(result.get("measuredFpp").getAsDouble()).isLessThan(0.01);
    assertThat(result.get("expectedFpp").getAsDouble())
        .isBetween(
            result.getAsJsonArray("interval").get(0).getAsDouble(),
            result.getAsJsonArray("interval").get(1).getAsDouble());
  }

  @Test
  void measureFailsAnOverfullFilterAndPassesOneThatGrew() {
    Result overfull = run("measure", "--json", "-s", "type=blocked", "-n", 1000, "--keys", "1e4");

    assertThat(overfull.status()).isEqualTo(1);
    assertThat(json(overfull.out()).get("measuredFpp").getAsDouble()).isGreaterThan(0.9);
    run("measure", "-n", 1000, "--keys", "1e4").ok();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "build",
        "check",
        "add",
        "remove",
        "merge",
        "publish",
        "download",
        "info",
        "plan",
        "measure",
        "plugins"
      })
  void everyCommandHasHelp(String command) {
    assertThat(run("--help").ok()).contains("\n  " + command + " ");
    assertThat(run(command, "--help").ok()).startsWith("Usage: bloomery " + command);
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }
}
