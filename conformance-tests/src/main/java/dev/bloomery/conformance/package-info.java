/**
 * The conformance kit. Extend {@link dev.bloomery.conformance.FilterConformance} or {@link
 * dev.bloomery.conformance.HashConformance} in a test, and name your plugin.
 */
@NullMarked
package dev.bloomery.conformance;

import org.jspecify.annotations.NullMarked;
