package dev.bloomery.cli;

import static java.util.stream.Collectors.joining;

import dev.bloomery.FilterFactory;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(description = "List the filter types and hashes, and any plugin that failed to load.")
final class ListPlugins extends Subcommand {

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    Table types = new Table();
    types.add("type", "can", "own settings", "class");
    factory
        .types()
        .forEach(
            (name, type) ->
                types.add(
                    name,
                    words(type.capabilities()).toLowerCase(Locale.ROOT),
                    words(type.options()),
                    type.getClass().getName()));
    types.print(streams.out());
    streams.out().println("");

    Table hashes = new Table();
    hashes.add("hash", "class");
    factory.hashes().forEach((name, hash) -> hashes.add(name, hash.getClass().getName()));
    hashes.print(streams.out());
    streams.out().flush();

    factory.problems().forEach(problem -> streams.report("unusable plugin: " + problem));
    return factory.problems().isEmpty() ? 0 : Main.ERROR;
  }

  private static String words(Set<?> items) {
    return items.isEmpty()
        ? "-"
        : items.stream().map(Object::toString).sorted().collect(joining(", "));
  }
}
