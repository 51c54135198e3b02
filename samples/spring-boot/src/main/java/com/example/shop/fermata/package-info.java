/** What joins Fermata to Spring. It knows nothing of the shop, so copy it as it is. */
@NullMarked
package com.example.shop.fermata;

import org.jspecify.annotations.NullMarked;
