/** Stored rows as the public API shows them. No view prints a state or a payload. */
@NullMarked
package dev.fermata.internal.api.view;

import org.jspecify.annotations.NullMarked;
