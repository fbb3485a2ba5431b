package dev.bloomery.conformance;

/**
 * The control: the filter that the faulty ones extend passes, so each of them fails for its own
 * fault. Its mean rate is the target itself, with no margin, so this also tries the bounds.
 */
class SoundFilterTest extends Kit.Suite {
  SoundFilterTest() {
    super(new SlicedProvider());
  }
}
