/** What a person fills in or changes: answers checked against a JSON Schema, and edits to a payload. */
@NullMarked
package dev.fermata.internal.approval.form;

import org.jspecify.annotations.NullMarked;
