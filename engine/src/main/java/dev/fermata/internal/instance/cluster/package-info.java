/** What instances share with each other: notifications of due work, and the workflow versions that each works on. */
@NullMarked
package dev.fermata.internal.instance.cluster;

import org.jspecify.annotations.NullMarked;
