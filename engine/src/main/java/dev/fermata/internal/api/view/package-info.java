/** Stored rows as the public API shows them. Their {@code toString} leaves out states and payloads. */
@NullMarked
package dev.fermata.internal.api.view;

import org.jspecify.annotations.NullMarked;
