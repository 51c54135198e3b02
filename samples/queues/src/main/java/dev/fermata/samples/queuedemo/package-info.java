/** Runs the invoice sample on the emulators. It is apart from the samples to keep them out of the demo jar. */
@NullMarked
package dev.fermata.samples.queuedemo;

import org.jspecify.annotations.NullMarked;
