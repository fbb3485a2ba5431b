/**
 * The filter types {@code standard} and {@code blocked}. The public classes are for plugins that
 * build on the blocked layout; applications need none of them.
 *
 * <p>Throughout, n is the number of keys, p the target false-positive rate, m the number of bits
 * and k the number of bits that a key sets.
 */
@NullMarked
package dev.bloomery.standard;

import org.jspecify.annotations.NullMarked;
