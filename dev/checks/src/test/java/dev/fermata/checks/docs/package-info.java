/**
 * Tests of the manual: its Java examples, its tutorial and its links.
 *
 * <p>To add one, write a test, in this package or in the module whose fixtures it needs. Put the lines to show between
 * {@code // example:} with the page's path and {@code // end of example}, format the file, and copy those lines into a
 * Java block of the page. {@code ExamplesAreTestedTest} fails for a block that no test or sample contains.
 *
 * <p>The formatter leaves alone what stands between its own off and on comments, as in {@code ExpenseWorkflow}.
 */
package dev.fermata.checks.docs;
