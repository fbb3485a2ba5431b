package dev.bloomery.docs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows that a stale block does fail, and is named. */
class PageTest {

  @TempDir Path scratch;

  @Test
  void aBlockThatDoesNotCompile() {
    assertFails("module app { requires dev.bloomery; }\n```\n```java\nnope();", "p.md:7", "nope");
  }

  @Test
  void aResultThatIsNotWhatItsCommentSays() {
    assertFails(
        "import java.util.*; // lists\n\nvar list = List.of(1);\nlist.contains(1); // true\nlist.contains(2); // true",
        "p.md:8",
        "the comment says true");
  }

  @Test
  void aJUnitClassThatFails() {
    assertFails(
        "class T { @org.junit.jupiter.api.Test void sums() { assert 1 + 1 == 3; } }",
        "T fails sums()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"new Jedis()", "\"localhost:6379\"", "\"jdbc:postgresql:shop\""})
  void aServerOfItsOwn(String text) {
    assertFails("// " + text, "p.md:4 may reach a server");
  }

  private void assertFails(String code, String... parts) {
    String page = "# Title\n\n```java\n" + code + "\n```\n";
    assertThatThrownBy(() -> new Page("p.md", page).run(scratch))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(parts)
        .hasMessageContaining("imports, then either statements or whole classes");
  }
}
