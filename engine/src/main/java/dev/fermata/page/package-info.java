/** Reading long lists a page at a time. */
@NullMarked
package dev.fermata.page;

import org.jspecify.annotations.NullMarked;
