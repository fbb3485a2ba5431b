/**
 * The plugin interfaces. Implement {@link dev.bloomery.spi.HashStrategy} for a hash function, or
 * {@link dev.bloomery.spi.FilterProvider} and {@link dev.bloomery.spi.HashFilter} for a filter
 * type, and register the class with {@link java.util.ServiceLoader}.
 */
@NullMarked
package dev.bloomery.spi;

import org.jspecify.annotations.NullMarked;
