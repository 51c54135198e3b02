/** The versions of workflows: which are in use, and moving executions from one to the next. */
@NullMarked
package dev.fermata.version;

import org.jspecify.annotations.NullMarked;
