package dev.bloomery.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java block of a page.
 *
 * @param line the line of the page that its code starts on
 */
record Snippet(String page, int line, String code) {

  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^[ \\t]*```+ *java\\b[^\\n]*\\n(.*?)(?:^[ \\t]*```|\\z)");

  private static final Pattern HEADER = Pattern.compile("(?:\\s++|//.*+\\n|import\\s[^;]*+;)*+");

  /** A call whose comment states its result. */
  private static final Pattern CLAIM =
      Pattern.compile(
          "(?m)^[ \\t]*(?:System\\.out\\.println(\\(.*\\))|(\\w+\\.\\w+\\(.*\\))); *// (true|false)(?:[:,].*)?$");

  private static final Pattern REDIS_URL = Pattern.compile("rediss?://[^\\s\",/#]+");

  /** Other ways to reach a server, including a client's default address. */
  private static final Pattern OTHER_SERVER =
      Pattern.compile(
          "\\b6379\\b|\\bnodes\\b\\s*[=\"]|HostAndPort|jdbc:(?!h2:mem:)|\"https?://|\"rediss?://\""
              + "|(?:new Jedis\\w*|Redis\\w*Client\\.\\w+)\\((?!\\s*(?:URI\\.create\\()?\"redis)");

  static List<Snippet> in(String page, String markdown) {
    List<Snippet> snippets = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(markdown); block.find(); ) {
      int line = 1 + (int) markdown.substring(0, block.start(1)).lines().count();
      snippets.add(new Snippet(page, line, block.group(1)));
    }
    return snippets;
  }

  boolean needsRedis() {
    return REDIS_URL.matcher(code).find();
  }

  /** Refuses a block that could reach a server that the test didn't start. */
  void requireNoOtherServer() {
    Matcher other = OTHER_SERVER.matcher(withRedisAt("redis://test").code);
    if (other.find()) {
      throw new AssertionError(this + " may reach a server of its own: " + other.group());
    }
  }

  Snippet withRedisAt(String url) {
    return new Snippet(page, line, REDIS_URL.matcher(code).replaceAll(url));
  }

  /** Returns the code as it is, with its claims as assertions and on its lines of the page. */
  String asClasses() {
    return "\n".repeat(line - 1)
        + CLAIM.matcher(code).replaceAll("assert ($1$2) == $3 : \"the comment says $3\";");
  }

  /** Returns that source with what follows its imports inside a main method. */
  String asStatements() {
    String source = asClasses();
    Matcher header = HEADER.matcher(source);
    int end = header.lookingAt() ? header.end() : 0;
    return source.substring(0, end)
        + "class Line%s { public static void main(String[] $args) throws Throwable { "
            .formatted(line)
        + source.substring(end)
        + "}}";
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}
