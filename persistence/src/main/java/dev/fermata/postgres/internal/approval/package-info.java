/** Stores suspensions, decisions and substitutions, and indexes who may see them. */
@NullMarked
package dev.fermata.postgres.internal.approval;

import org.jspecify.annotations.NullMarked;
