/** What one reader may learn of other people, the same in the API and on the pages. */
@NullMarked
package dev.fermata.server.internal.privacy;

import org.jspecify.annotations.NullMarked;
