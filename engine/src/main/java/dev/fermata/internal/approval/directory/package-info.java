/** Looks up what an approval needs to know about people, before any transaction begins. */
@NullMarked
package dev.fermata.internal.approval.directory;

import org.jspecify.annotations.NullMarked;
