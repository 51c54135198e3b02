/** Who may vote on a suspension, and when the votes decide it. Pure. */
@NullMarked
package dev.fermata.internal.approval.ballot;

import org.jspecify.annotations.NullMarked;
