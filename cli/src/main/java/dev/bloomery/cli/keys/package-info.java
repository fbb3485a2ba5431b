/**
 * Turns text into hashes without making an object for each key: bytes, then UTF-8, then lines, then
 * batches.
 */
@NullMarked
package dev.bloomery.cli.keys;

import org.jspecify.annotations.NullMarked;
