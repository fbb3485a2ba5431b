package dev.bloomery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Runs commands in this process. */
final class Shell {

  private Shell() {}

  static Result run(Object... args) {
    return pipe("", args);
  }

  static Result pipe(String input, Object... args) {
    return pipe(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
  }

  static Result pipe(InputStream input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(input, new Output(out), new PrintStream(err, true, UTF_8), false, false);
    int status = Main.run(streams, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Returns the lines key-from to key-to, less the last. */
  static String keys(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "key-" + i + "\n").collect(joining());
  }

  record Result(int status, String out, String err) {

    /** Asserts success with nothing on standard error, and returns the output. */
    String ok() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }

    /** Asserts exit status 2 and one line that holds these parts. */
    void fails(String... parts) {
      assertThat(err).startsWith("bloomery: ").hasLineCount(1).contains(parts);
      assertThat(err).doesNotContainPattern("^bloomery: [\\w.$]+(Exception|Error)");
      assertThat(status).isEqualTo(2);
    }
  }
}
