/** The engine's store on PostgreSQL. */
@NullMarked
package dev.fermata.postgres;

import org.jspecify.annotations.NullMarked;
