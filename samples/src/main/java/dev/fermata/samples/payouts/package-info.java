/** A nightly batch of payouts, of which the large ones wait for approval. */
@NullMarked
package dev.fermata.samples.payouts;

import org.jspecify.annotations.NullMarked;
