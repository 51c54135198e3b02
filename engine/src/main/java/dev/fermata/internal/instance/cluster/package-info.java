/** What a node tells the others: hints that there is work, and the versions that it works on. */
@NullMarked
package dev.fermata.internal.instance.cluster;

import org.jspecify.annotations.NullMarked;
