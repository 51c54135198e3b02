/** Opens and checks connections: the JDBC URL, the pool and external poolers. */
@NullMarked
package dev.fermata.postgres.internal.connection;

import org.jspecify.annotations.NullMarked;
