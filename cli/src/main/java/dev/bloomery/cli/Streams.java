package dev.bloomery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;

/**
 * A command's standard streams.
 *
 * @param outIsFile whether standard output goes to a file
 * @param errIsTerminal whether someone is watching standard error
 */
record Streams(
    InputStream in, Output out, PrintStream err, boolean outIsFile, boolean errIsTerminal) {

  /** Java can't ask where a stream leads, so the launcher says. */
  static Streams standard() {
    return new Streams(
        new FileInputStream(FileDescriptor.in),
        new Output(new FileOutputStream(FileDescriptor.out)),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("bloomery.stdout.file"),
        Boolean.getBoolean("bloomery.stderr.terminal"));
  }

  /** Writes one line to standard error, whatever a file's name or a key has put in it. */
  void report(String message) {
    err.println("bloomery: " + Output.printable(message));
  }

  /** Tells a person at a terminal what was done. Scripts get silence. */
  void inform(String message) {
    if (errIsTerminal) {
      err.println(Output.printable(message));
    }
  }

  Progress progress() {
    return new Progress(err, errIsTerminal);
  }
}
