/** The values that replace an execution's personal data when it is erased. */
@NullMarked
package dev.fermata.internal.retention.erasure;

import org.jspecify.annotations.NullMarked;
