package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.cli.keys.KeyBatch;
import dev.bloomery.cli.keys.KeyFormat;
import dev.bloomery.cli.keys.KeyHasher;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SeededHash;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Print the keys that may be in a filter.",
    footer = {
      RedisOptions.HELP,
      "The exit status is 0 if a key was selected, 1 if none was, and 2 for an error."
    })
final class Check extends Subcommand {

  @Option(
      names = {"-v", "--invert-match"},
      order = 1,
      description = "Select the keys that are certainly absent.")
  boolean invert;

  @Option(
      names = {"-c", "--count"},
      order = 2,
      description = "Print only how many keys were selected.")
  boolean count;

  @Option(
      names = {"-q", "--quiet"},
      order = 3,
      description = "Print nothing, and stop at the first selected key.")
  boolean quiet;

  @Mixin Operands operands = new Operands();

  @Mixin RedisOptions redis = new RedisOptions();

  private long selected;

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    operands.mistakenFile().ifPresent(streams::report);
    try (BloomFilter<?> filter =
        isShared()
            ? redis.open(factory, operands.filter)
            : new FilterFile(Path.of(operands.filter)).load(factory)) {
      select(filter, hashOf(factory, filter.spec()), streams);
    } catch (Answered e) {
      return 0;
    }
    if (count && !quiet) {
      streams.out().println(Long.toString(selected));
    }
    return selected > 0 ? 0 : 1;
  }

  private boolean isShared() {
    return RedisOptions.isAddress(operands.filter);
  }

  private void select(BloomFilter<?> filter, SeededHash hash, Streams streams) throws IOException {
    boolean printing = !count && !quiet;
    boolean shared = isShared();
    HashFilter bits = filter.unwrap(HashFilter.class);
    boolean[] answers = new boolean[bits.batchSize()];
    KeyBatch.Sink selector =
        batch -> {
          int hits = bits.mightContainAll(batch.hashes(), batch.count(), answers, 0);
          if (shared && hits > 0) {
            RedisOptions.requireReady(filter);
          }
          selected += invert ? batch.count() - hits : hits;
          if (printing) {
            print(batch, answers, streams.out());
          } else if (quiet && selected > 0) {
            throw new Answered();
          }
        };
    KeyFormat format = KeyFormat.named(filter.keyType().name());
    // A bar would run into the keys, also when they reach the terminal through a pipe.
    boolean barFits = streams.errIsTerminal() && (!printing || streams.outIsFile());
    try (Progress progress = new Progress(streams.err(), barFits)) {
      operands.readKeys(
          new KeyHasher(format, hash, answers.length, selector), streams.in(), progress);
    }
  }

  private void print(KeyBatch batch, boolean[] answers, Output out) throws IOException {
    for (int i = 0; i < batch.count(); i++) {
      if (answers[i] != invert) {
        batch.printKey(i, out.bytes());
      }
    }
    out.flush();
  }

  /** Stops the reading of keys, which may be endless. */
  private static final class Answered extends IOException {
    private static final long serialVersionUID = 1;
  }
}
