package dev.bloomery.cli;

import dev.bloomery.FilterFactory;
import dev.bloomery.FilterPlan;
import dev.bloomery.FilterSpec;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what each type would cost for a capacity and rate, building none.")
final class Plan extends Subcommand {

  @Mixin SpecOptions specOptions = new SpecOptions();

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterSpec spec = specOptions.read();
    if (spec.get("capacity").isEmpty() && spec.get("type").isEmpty()) {
      throw new IllegalArgumentException("say how many keys, as in: plan -n 1_000_000 -p 0.01");
    }
    Collection<String> types =
        spec.get("type").isPresent() ? List.of(spec.type()) : factory.types().keySet();
    Table table = new Table();
    table.add("type", "bits", "bytes", "size", "bits/key", "hashes", "expected fpp");
    IllegalArgumentException refusal = null;
    boolean planned = false;
    for (String type : types) {
      try {
        addRow(table, factory.plan(spec.with("type", type)));
        planned = true;
      } catch (IllegalArgumentException e) {
        table.add(type, Failures.describe(e));
        refusal = e;
      }
    }
    if (!planned && refusal != null) {
      throw refusal;
    }
    table.print(streams.out());
    return 0;
  }

  private static void addRow(Table table, FilterPlan plan) {
    table.add(
        plan.spec().type(),
        plan.sizeInBits(),
        plan.sizeInBytes(),
        Figures.size(plan.sizeInBytes()),
        Figures.bitsPerKey(plan.sizeInBits(), plan.spec().capacity()),
        plan.hashes(),
        Figures.rate(plan.expectedFpp()));
  }
}
