/** The answers that clients got and what instances did, in files that no fault touches. */
@NullMarked
package dev.fermata.faults.ledger;

import org.jspecify.annotations.NullMarked;
