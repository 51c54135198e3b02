/** The demo: the samples, served over HTTP on a local PostgreSQL. */
@NullMarked
package dev.fermata.samples.demo;

import org.jspecify.annotations.NullMarked;
