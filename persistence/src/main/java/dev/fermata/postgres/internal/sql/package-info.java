/** Connections, transactions, set-based statements and the meaning of PostgreSQL's errors. */
@NullMarked
package dev.fermata.postgres.internal.sql;

import org.jspecify.annotations.NullMarked;
