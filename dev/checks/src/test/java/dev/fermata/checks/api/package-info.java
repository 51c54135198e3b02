/** Holds the public API to that of every release, as listed in {@code src/test/releases}. */
package dev.fermata.checks.api;
