import org.jspecify.annotations.NullMarked;

/** The hash plugins {@code xxh3} and {@code murmur3}. */
@NullMarked
module dev.bloomery.hash {
  requires dev.bloomery;
  requires com.dynatrace.hash4j;
  requires org.apache.commons.codec;

  provides dev.bloomery.spi.HashStrategy with
      dev.bloomery.hash.Xxh3,
      dev.bloomery.hash.Murmur3;
}
