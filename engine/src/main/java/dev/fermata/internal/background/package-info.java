/** Background threads and Quartz jobs that survive any failure, their settings, and their health. */
@NullMarked
package dev.fermata.internal.background;

import org.jspecify.annotations.NullMarked;
