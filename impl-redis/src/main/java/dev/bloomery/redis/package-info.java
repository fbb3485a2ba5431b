/** Filters shared through Redis. Start at {@link dev.bloomery.redis.RedisFilters}. */
@NullMarked
package dev.bloomery.redis;

import org.jspecify.annotations.NullMarked;
