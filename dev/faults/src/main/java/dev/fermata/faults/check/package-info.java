/** Compares the ledger with the database, in plain SQL. */
@NullMarked
package dev.fermata.faults.check;

import org.jspecify.annotations.NullMarked;
