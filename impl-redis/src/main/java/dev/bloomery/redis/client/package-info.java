/** Internal: commands with a deadline, and replies that name the server that gave them. */
@NullMarked
package dev.bloomery.redis.client;

import org.jspecify.annotations.NullMarked;
