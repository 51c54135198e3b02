/** Part of the build: generates the jOOQ classes. */
@NullMarked
package dev.fermata.codegen;

import org.jspecify.annotations.NullMarked;
