/** An expense claim, from the policy check through its approval to the ledger. */
@NullMarked
package dev.fermata.samples.expense;

import org.jspecify.annotations.NullMarked;
