import org.jspecify.annotations.NullMarked;

/** The filter types {@code standard} and {@code blocked}, and the parts that others build on. */
@NullMarked
module dev.bloomery.standard {
  requires transitive dev.bloomery;

  exports dev.bloomery.standard;

  provides dev.bloomery.spi.FilterProvider with
      dev.bloomery.standard.StandardProvider,
      dev.bloomery.standard.BlockedProvider;
}
