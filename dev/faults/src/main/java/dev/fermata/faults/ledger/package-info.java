/** What clients were told and what nodes did, in files that no fault touches. */
@NullMarked
package dev.fermata.faults.ledger;

import org.jspecify.annotations.NullMarked;
