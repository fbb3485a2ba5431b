/** Stops cache penetration. Start at {@link dev.bloomery.guard.CacheGuard}. */
@NullMarked
package dev.bloomery.guard;

import org.jspecify.annotations.NullMarked;
