/** A shop whose refunds wait for a manager. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
