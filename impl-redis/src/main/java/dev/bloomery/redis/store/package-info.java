/** Internal: the keys and the protocol that docs/redis.md specifies. */
@NullMarked
package dev.bloomery.redis.store;

import org.jspecify.annotations.NullMarked;
