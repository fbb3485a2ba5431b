package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.cli.keys.HashSpool;
import dev.bloomery.cli.keys.KeyBatch;
import dev.bloomery.cli.keys.KeyFormat;
import dev.bloomery.cli.keys.KeyHasher;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SeededHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Build a filter from files of keys. Without a capacity, it counts them.")
final class Build extends Subcommand {

  @Parameters(
      paramLabel = "KEYS",
      description = "Files with one key a line. With none, or -, standard input is read.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILTER",
      required = true,
      order = 1,
      description = "The file to write.")
  Path output;

  @Option(
      names = {"-k", "--key-type"},
      paramLabel = "TYPE",
      order = 20,
      description = "What a line holds: string (the default), long, uuid or bytes.")
  String keyType = KeyType.STRING.name();

  @Mixin SpecOptions specOptions = new SpecOptions();
  @Mixin KeyInput input = new KeyInput();
  @Mixin Overfill overfill = new Overfill();

  private long keys;

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterFile target = new FilterFile(output);
    Path folder = target.writableFolder();
    if (KeyInput.wouldRead(files, output)) {
      throw new IOException(output + ": the filter would overwrite its own keys");
    }
    FilterSpec spec = specOptions.read();
    FilterProvider type = factory.type(spec.type());
    if (!type.capabilities().contains(Capability.STORE)) {
      throw new IllegalArgumentException(
          "a filter of type %s can't be saved to a file".formatted(spec.type()));
    }
    BloomFilter<?> filter;
    try (Progress progress = streams.progress()) {
      filter =
          setsItsOwnSize(type, spec)
              ? buildAsGiven(factory, spec, streams, progress)
              : buildToFit(factory, spec, folder, streams, progress);
    }
    if (keys > filter.spec().capacity()) {
      overfill.check(factory, filter, 0, keys);
    }
    target.whileLocked(streams, () -> target.save(filter));
    if (streams.errIsTerminal()) {
      String size = Figures.size(Files.size(output));
      streams.inform(
          "%s: %s in %s (%s)".formatted(output, Figures.keys(keys), size, filter.spec()));
    }
    return 0;
  }

  /** A capacity may follow from other settings, as from bits and hashes. */
  private static boolean setsItsOwnSize(FilterProvider type, FilterSpec spec) {
    return spec.get("capacity").isPresent()
        || (!type.capabilities().contains(Capability.GROW)
            && resolve(type, spec).get("capacity").isPresent());
  }

  private static FilterConfig resolve(FilterProvider type, FilterSpec spec) {
    return type.resolve(spec.toConfig(KeyType.BYTES));
  }

  private BloomFilter<?> buildAsGiven(
      FilterFactory factory, FilterSpec spec, Streams streams, Progress progress)
      throws IOException {
    KeyFormat format = KeyFormat.named(keyType);
    BloomFilter<?> filter = factory.create(spec, format.keyType());
    HashFilter bits = filter.unwrap(HashFilter.class);
    KeyBatch.Sink adder =
        batch -> {
          bits.addAll(batch.hashes(), batch.count());
          keys += batch.count();
        };
    SeededHash hash = hashOf(factory, filter.spec());
    input.read(files, new KeyHasher(format, hash, bits.batchSize(), adder), streams.in(), progress);
    return filter;
  }

  private BloomFilter<?> buildToFit(
      FilterFactory factory, FilterSpec spec, Path folder, Streams streams, Progress progress)
      throws IOException {
    KeyFormat format = KeyFormat.named(keyType);
    // A type that grows keeps its default as the least, so that later adds need few stages.
    long least =
        resolve(factory.type(spec.type()), spec).get("capacity").map(Long::parseLong).orElse(1L);
    // Planning refuses a bad spec before any key is read, and draws a random seed.
    FilterSpec planned = factory.plan(spec.withCapacity(least)).spec();
    try (HashSpool spool = new HashSpool(folder)) {
      KeyHasher hasher =
          new KeyHasher(format, hashOf(factory, planned), HashFilter.DEFAULT_BATCH_SIZE, spool);
      input.read(files, hasher, streams.in(), progress);
      keys = spool.count();
      FilterSpec sized = spec.withSeed(planned.seed()).withCapacity(Math.max(least, keys));
      BloomFilter<?> filter = factory.create(sized, format.keyType());
      Add.addAll(spool, filter, progress);
      return filter;
    }
  }
}
