package dev.bloomery.cli;

import dev.bloomery.cli.keys.KeyHasher;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What check, add and remove work on: a filter, and keys from arguments, files or a pipe. */
final class Operands {

  @Parameters(index = "0", paramLabel = "FILTER", description = "The filter's file.")
  String filter;

  @Parameters(
      index = "1..*",
      paramLabel = "KEY",
      description = "Keys. With none and no --file, they are read from standard input.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      order = 40,
      description = "Read keys from this file, one a line; - is standard input.")
  List<Path> files = new ArrayList<>();

  @Mixin KeyInput input = new KeyInput();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  void readKeys(KeyHasher hasher, InputStream stdin, Progress progress) throws IOException {
    hasher.read(keys);
    if (keys.isEmpty() || !files.isEmpty()) {
      input.read(files, hasher, stdin, progress);
    }
  }

  /** Describes a key that was probably meant as a file of keys. After "--", keys are keys. */
  Optional<String> mistakenFile() {
    if (command.commandLine().getParseResult().originalArgs().contains("--")) {
      return Optional.empty();
    }
    for (String key : keys) {
      if (key.equals("-") || new File(key).isFile()) {
        return Optional.of(
            "'%s' names a file: put -f before it to read its keys, or -- if the name is the key"
                .formatted(key));
      }
    }
    return Optional.empty();
  }
}
