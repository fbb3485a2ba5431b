/**
 * Bloom filters that never report an added key absent, and keep the false-positive rate that you
 * ask for. Start at {@link dev.bloomery.BloomFilters}.
 */
@NullMarked
package dev.bloomery;

import org.jspecify.annotations.NullMarked;
