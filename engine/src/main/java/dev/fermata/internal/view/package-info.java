/** Stored rows as the public API shows them. No view prints a state or a payload. */
@NullMarked
package dev.fermata.internal.view;

import org.jspecify.annotations.NullMarked;
