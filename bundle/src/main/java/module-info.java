/** The API, with both hashes and every in-memory filter. It has no code of its own. */
module dev.bloomery.bundle {
  requires transitive dev.bloomery;
  requires dev.bloomery.counting;
  requires dev.bloomery.hash;
  requires dev.bloomery.scalable;
  requires dev.bloomery.standard;
}
