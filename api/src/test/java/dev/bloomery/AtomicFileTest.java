package dev.bloomery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {

  @TempDir Path folder;

  @Test
  void aWriteThatFailsHalfWayLeavesOnlyTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("filter"), "old");
    assertThatIOException()
        .isThrownBy(
            () ->
                AtomicFile.write(
                    file,
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("disk full");
                    }))
        .withMessage("disk full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("filter");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void replacingKeepsLinksAndPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("filter"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    AtomicFile.write(link, out -> out.write('n'));

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsFollowedEvenToAFileThatIsYetToExist() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("filter"));
    AtomicFile.write(link, out -> out.write('n'));
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("filter")).hasContent("n");

    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatIOException().isThrownBy(() -> AtomicFile.write(loop, out -> {}));
  }

  @Test
  void aBadTargetIsNamed() {
    assertThatIOException()
        .isThrownBy(() -> AtomicFile.write(folder.resolve("a/b"), out -> {}))
        .withMessageContaining("folder doesn't exist");
    assertThatIOException()
        .isThrownBy(() -> AtomicFile.write(folder, out -> {}))
        .withMessageContaining("not a regular file");
  }
}
