import org.jspecify.annotations.NullMarked;

/** The filter type {@code scalable}. */
@NullMarked
module dev.bloomery.scalable {
  requires dev.bloomery.standard;

  provides dev.bloomery.spi.FilterProvider with
      dev.bloomery.scalable.ScalableProvider;
}
