/** Which faults happen when, and how each is caused. */
@NullMarked
package dev.fermata.faults.plan;

import org.jspecify.annotations.NullMarked;
