/** The {@code bloomery} command: one class for each subcommand, and what they share. */
@NullMarked
package dev.bloomery.cli;

import org.jspecify.annotations.NullMarked;
