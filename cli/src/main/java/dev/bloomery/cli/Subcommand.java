package dev.bloomery.cli;

import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.spi.SeededHash;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every subcommand has: help, and the user's plugins. */
@Command(abbreviateSynopsis = true, sortOptions = false, separator = " ")
abstract class Subcommand {

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      order = 98,
      description = "Load types and hashes from the jars in this folder.")
  List<Path> pluginFolders = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 99,
      description = "Show this help.")
  boolean help;

  /** Does the work, and returns the exit status. */
  abstract int run(FilterFactory factory, Streams streams) throws IOException;

  final int run(Streams streams) throws IOException {
    if (pluginFolders.isEmpty()) {
      return run(FilterFactory.installed(), streams);
    }
    List<URL> jars = new ArrayList<>();
    for (Path folder : pluginFolders) {
      jars.addAll(jarsIn(folder));
    }
    try (URLClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), Subcommand.class.getClassLoader())) {
      return run(FilterFactory.using(loader), streams);
    }
  }

  static SeededHash hashOf(FilterFactory factory, FilterSpec spec) {
    return factory.hash(spec.hash()).withSeed(spec.seed());
  }

  private static List<URL> jarsIn(Path folder) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path file : files) {
        try {
          new JarFile(file.toFile()).close(); // A class loader passes over a bad jar in silence.
        } catch (ZipException e) {
          throw new IOException(file + ": not a jar: " + e.getMessage(), e);
        }
        jars.add(file.toUri().toURL());
      }
    }
    if (jars.isEmpty()) {
      throw new IOException(folder + ": the --plugins folder holds no .jar file");
    }
    jars.sort(Comparator.comparing(URL::toString));
    return jars;
  }
}
