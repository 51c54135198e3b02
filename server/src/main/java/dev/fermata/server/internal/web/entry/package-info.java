/** Turns a JSON Schema or a payload into the controls of a form, and what was typed back into JSON. */
@NullMarked
package dev.fermata.server.internal.web.entry;

import org.jspecify.annotations.NullMarked;
