/** Invoices come from one queue, wait for approval, and leave their result on another. */
@NullMarked
package dev.fermata.samples.invoices;

import org.jspecify.annotations.NullMarked;
