/** What is left of an execution's records once its personal data has been erased. */
@NullMarked
package dev.fermata.internal.retention.erasure;

import org.jspecify.annotations.NullMarked;
