/** Defining workflows. */
@NullMarked
package dev.fermata.workflow;

import org.jspecify.annotations.NullMarked;
