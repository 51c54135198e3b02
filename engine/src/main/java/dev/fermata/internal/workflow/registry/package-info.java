/** The workflows that this instance holds, checked against the stored versions. */
@NullMarked
package dev.fermata.internal.workflow.registry;

import org.jspecify.annotations.NullMarked;
