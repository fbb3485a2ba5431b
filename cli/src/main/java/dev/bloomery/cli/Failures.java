package dev.bloomery.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import picocli.CommandLine.ParameterException;

/** Words a failure for someone at a shell. */
final class Failures {

  private Failures() {}

  static String describe(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause());
    }
    if (failure instanceof ParameterException misuse) {
      String command = misuse.getCommandLine().getCommandSpec().qualifiedName();
      return message + ". See '" + command + " --help'";
    }
    if (failure instanceof NoSuchFileException missing && missing.getReason() == null) {
      return missing.getFile() + ": no such file or folder";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (failure instanceof NotDirectoryException file) {
      return file.getFile() + ": not a folder";
    }
    if (failure instanceof OutOfMemoryError) {
      message = "out of memory: raise -Xmx";
    } else if (message == null || !isWrittenForUsers(failure)) {
      return failure.toString();
    }
    return message
        .replace("-Xmx", "-Xmx in JAVA_OPTS")
        .replaceFirst(
            "Is its dependency missing, [^?]*\\?",
            "Load the jars of any other with --plugins DIR.");
  }

  private static boolean isWrittenForUsers(Throwable failure) {
    return failure instanceof IOException
        || failure instanceof IllegalArgumentException
        || failure instanceof IllegalStateException
        || failure instanceof UnsupportedOperationException;
  }
}
