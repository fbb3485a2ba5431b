import org.jspecify.annotations.NullMarked;

/** Bloomery's filter interfaces, specs, key types, file format and plugin interfaces. */
@NullMarked
module dev.bloomery {
  requires static transitive org.jspecify;

  exports dev.bloomery;
  exports dev.bloomery.spi;

  uses dev.bloomery.spi.FilterProvider;
  uses dev.bloomery.spi.HashStrategy;
}
