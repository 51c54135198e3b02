/**
 * Proof that today's code opens the databases of every release. Each release keeps a dump in {@code
 * src/test/resources/dumps}, which {@link dev.fermata.checks.dumps.WriteDump} makes from the cases.
 *
 * <p>A released dump is never edited, and neither are the workflows and the expectations of the cases in it. To
 * cover something new, add a case.
 */
@NullMarked
package dev.fermata.checks.dumps;

import org.jspecify.annotations.NullMarked;
