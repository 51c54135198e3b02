/** What Fermata's own tests share: a database, faults on the way to it, and JVMs to kill. */
@NullMarked
package dev.fermata.testsupport;

import org.jspecify.annotations.NullMarked;
