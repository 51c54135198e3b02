/** The application that each instance runs. It uses only the public API, and nothing else here uses the engine. */
@NullMarked
package dev.fermata.faults.instance;

import org.jspecify.annotations.NullMarked;
