import org.jspecify.annotations.NullMarked;

/** The filter type {@code counting}. */
@NullMarked
module dev.bloomery.counting {
  requires dev.bloomery.standard;

  provides dev.bloomery.spi.FilterProvider with
      dev.bloomery.counting.CountingProvider;
}
