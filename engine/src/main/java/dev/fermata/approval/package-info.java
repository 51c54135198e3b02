/** Approvals that need no workflow of their own. */
@NullMarked
package dev.fermata.approval;

import org.jspecify.annotations.NullMarked;
