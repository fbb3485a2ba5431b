package dev.bloomery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.cli.keys.KeyHasher;
import dev.bloomery.cli.keys.Lines;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Reads keys from files or standard input. */
final class KeyInput {

  private static final Path STANDARD_INPUT = Path.of("-");

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      order = 50,
      description = "The keys' encoding, where no byte-order mark gives it. Default: UTF-8.")
  String encoding = UTF_8.name();

  /** Opens a file of text, which may be a named pipe. */
  static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    return Files.newInputStream(file);
  }

  static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "there is no encoding '%s': try UTF-8, UTF-16LE or windows-1252".formatted(name), e);
    }
  }

  /** Returns whether {@link #read} would read a file, if only as a redirected standard input. */
  static boolean wouldRead(List<Path> files, Path other) throws IOException {
    for (Path source : sources(files)) {
      Path file = source.equals(STANDARD_INPUT) ? Path.of("/dev/stdin") : source;
      if (Files.exists(file) && Files.exists(other) && Files.isSameFile(file, other)) {
        return true;
      }
    }
    return false;
  }

  private static List<Path> sources(List<Path> files) {
    return files.isEmpty() ? List.of(STANDARD_INPUT) : files;
  }

  /** Reads each file in turn. No file, or "-", means standard input. */
  void read(List<Path> files, KeyHasher hasher, InputStream stdin, Progress progress)
      throws IOException {
    for (Path file : sources(files)) {
      if (file.equals(STANDARD_INPUT)) {
        read(stdin, "standard input", 0, hasher, progress);
      } else {
        try (InputStream in = open(file)) {
          read(in, file.toString(), Files.size(file), hasher, progress);
        }
      }
    }
  }

  private void read(InputStream in, String name, long size, KeyHasher hasher, Progress progress)
      throws IOException {
    progress.begin("reading " + name, size);
    InputStream watched =
        new FilterInputStream(in) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              int count = super.read(bytes, offset, length);
              progress.advance(Math.max(0, count));
              return count;
            } catch (IOException e) {
              throw new IOException(name + ": " + e.getMessage(), e);
            }
          }
        };
    hasher.read(new Lines(watched, name, charset(encoding), "--encoding"));
  }
}
